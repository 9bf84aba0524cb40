//! The cell cursor, and the range of cells that is selected.
//!
//! The body keeps the focus, and tells screen readers which cell stands for it. The body also owns
//! the cursor's row, so that the cursor follows a key.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use cloisonne_core::style::State;
use cloisonne_core::{Cx, EditAction, Event, Handle, Ui, View, WidgetId};
use cloisonne_widgets::authoring::message;
use cloisonne_widgets::controls::VirtualList;

use super::Table;
use super::body::{Shared, cells_of};
use super::columns::Columns;
use super::editing::Start;

/// Names a cell of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellAddress {
    /// The row's number.
    pub row: usize,
    /// The column's index among those that the app gave, wherever it shows.
    pub column: usize,
}

/// Emitted by a table when its cell cursor or its selected range has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellsSelected {
    /// The cell that typing edits.
    pub cursor: CellAddress,
    /// The rows of the range.
    pub rows: Range<usize>,
    /// The indices of its columns, in the order that they show in.
    pub columns: Vec<usize>,
}

/// A cell, by where it shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub row: usize,
    pub place: usize,
}

/// A rectangle of cells.
pub(super) struct Block {
    pub rows: Range<usize>,
    pub places: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Selected {
    pub cursor: Spot,
    /// Opposite corners of the range. The first stays put as the range is extended.
    pub corners: [Spot; 2],
}

impl Selected {
    pub fn only(cursor: Spot) -> Self {
        Self { cursor, corners: [cursor; 2] }
    }

    pub fn block(self) -> Block {
        let ([a, b], between) = (self.corners, |a: usize, b: usize| a.min(b)..a.max(b) + 1);
        Block { rows: between(a.row, b.row), places: between(a.place, b.place) }
    }
}

#[derive(Default)]
pub(super) struct Cursor {
    pub is_on: Cell<bool>,
    /// Whether the app takes edits.
    pub is_editable: Cell<bool>,
    /// Whether a finger put it where it is. Asking for text would then bring up a keyboard.
    pub is_from_finger: Cell<bool>,
    /// Its places are always among those that show.
    pub selected: Cell<Option<Selected>>,
    /// The cell that was last marked as the cursor's.
    pub cell: Cell<Option<WidgetId>>,
    reported: RefCell<Option<CellsSelected>>,
}

impl Cursor {
    pub fn spot(&self) -> Option<Spot> {
        self.selected.get().map(|selected| selected.cursor)
    }

    /// Keeps the cursor in its column, and gives up the range, if the columns that show are no longer
    /// those of `before`.
    pub fn follow_columns(&self, before: &[String], columns: &Columns) {
        let Some(Spot { row, place }) = self.spot() else { return };
        let now = columns.shown_names();
        if now != before {
            let nearest = now.len().checked_sub(1).map(|last| place.min(last));
            let place = now.iter().position(|name| *name == before[place]).or(nearest);
            self.selected.set(place.map(|place| Selected::only(Spot { row, place })));
        }
    }

    /// Keeps the cursor in its row, and gives up the range, if that row has moved or part of the range
    /// has gone.
    pub fn follow_rows(&self, list: &VirtualList) -> Option<Selected> {
        let (old, rows) = (self.selected.get()?, list.rows());
        let new = list.cursor_row().map(|row| {
            let is_whole = old.corners.iter().all(|corner| rows.contains(&corner.row));
            if row == old.cursor.row && is_whole {
                old
            } else {
                Selected::only(Spot { row, ..old.cursor })
            }
        });
        self.selected.set(new);
        new
    }
}

/// Makes a table's body take the focus for its cell cursor.
pub(super) fn with_cursor(
    table: Handle<Table>,
    body: View<VirtualList>,
    shared: Rc<Shared>,
) -> View<VirtualList> {
    let is_editable = shared.cursor.is_editable.get();
    body.focusable().on_local_event(move |cx, event| {
        // An input method's text comes only to the widget that has the focus, and does not bubble.
        let start = match event {
            Event::FocusGained => {
                let changes =
                    [EditAction::Cut, EditAction::Paste].into_iter().filter(|_| is_editable);
                cx.offer_actions(changes.chain([EditAction::Copy, EditAction::SelectAll]));
                cx.request_layout();
                return cx.ui().defer(move |ui| _ = ui.update(table, Table::selected));
            }
            Event::Preedit(preedit) if !preedit.text.is_empty() => Start::Composed,
            Event::Text(text) if shared.takes_text() && cx.has_state(State::Focus) => {
                Start::Typed(text.clone())
            }
            _ => return,
        };
        cx.handled();
        cx.ui().defer(move |ui| _ = ui.update(table, |own, cx| own.begin_edit(cx, start)));
    })
}

impl Shared {
    /// Whether typing would edit the cursor's cell.
    fn takes_text(&self) -> bool {
        let has_values = |spot: Spot| self.columns.borrow().at(spot.place).values.is_some();
        self.cursor.is_editable.get() && self.cursor.spot().is_some_and(has_values)
    }

    /// Marks the built cells, and tells the app of any change. `cx` is the body's.
    pub fn show_cursor(&self, table: Handle<Table>, list: &VirtualList, cx: &mut Cx<'_>) {
        let (body, ui, columns) = (cx.id(), cx.ui(), self.columns.borrow());
        ui.set_tab_stop(body, true);
        let selected = self.cursor.follow_rows(list);
        ui.set_class(body, "has-cursor", selected.is_some());
        let Some(selected) = selected else { return };
        let (Block { rows, places }, cursor, mut cell) = (selected.block(), selected.cursor, None);
        for (number, row) in list.built_rows() {
            for (slot, id) in cells_of(ui, row) {
                ui.set_state(
                    id,
                    State::Selected,
                    rows.contains(&number) && places.contains(&slot.place),
                );
                if cursor == (Spot { row: number, place: slot.place }) {
                    cell = Some(id);
                }
            }
        }
        let old = self.cursor.cell.replace(cell);
        if let Some(old) = old.filter(|&old| Some(old) != cell) {
            ui.set_class(old, "cursor", false);
            ui.set_description(old, "");
        }
        if let Some(cell) = cell {
            ui.set_class(cell, "cursor", true);
            let headings = headings_of(ui, &columns, cursor);
            ui.set_description(cell, &headings);
        }
        let now = CellsSelected {
            cursor: CellAddress { row: cursor.row, column: columns.index_at(cursor.place) },
            rows,
            columns: places.map(|place| columns.index_at(place)).collect(),
        };
        if self.cursor.reported.borrow().as_ref() != Some(&now) {
            self.cursor.reported.replace(Some(now.clone()));
            ui.emit(table, now);
        }
        let wants_ime = self.takes_text() && !self.cursor.is_from_finger.get();
        let boxes =
            cell.filter(|_| wants_ime).and_then(|cell| ui.bounds(cell).zip(ui.bounds(body)));
        let scrolled = cx.scroll_offset();
        cx.set_ime_area(boxes.map(|(cell, body)| cell - body.origin().to_vec2() + scrolled));
        if old != cell {
            cx.request_access();
        }
    }
}

/// The title of a cell's column, and the heading of its row, which is its text in the first column
/// if that is frozen.
fn headings_of(ui: &Ui, columns: &Columns, spot: Spot) -> String {
    let title = columns.at(spot.place).title.shown(ui);
    match columns.at(0).copied.as_ref().filter(|_| columns.frozen > 0 && spot.place > 0) {
        Some(read) => format!("{title}, {}", read(ui, spot.row)),
        None => title,
    }
}

impl Table {
    /// Puts the [cell cursor](super::TableView::cell_cursor) on a cell, or on the nearest row of its
    /// column, and scrolls to it. A table with no cursor only scrolls. The focus stays where it is, and
    /// nothing moves if the column is hidden or an editor holds invalid text.
    pub fn go_to_cell(&mut self, cx: &mut Cx<'_>, CellAddress { row, column }: CellAddress) {
        let Some(place) = self.shared.columns.borrow().place_of(column) else { return };
        if self.end_edit(cx) {
            self.reveal_row(cx, row);
            self.reveal_column(cx, column);
            if self.shared.cursor.is_on.get() {
                self.move_cursor(cx, Spot { row, place }, None);
            }
        }
    }

    /// The cursor and the range as they are now. If there is no cursor yet, it starts in view.
    pub(super) fn selected(&mut self, cx: &mut Cx<'_>) -> Option<Selected> {
        let (columns, cursor) = (self.shared.columns.borrow(), &self.shared.cursor);
        self.with_body(cx, |body, cx| {
            if cursor.follow_rows(body).is_none() && columns.count() > 0 {
                body.set_cursor_row(body.rows_in_view(cx).start);
                let place =
                    if columns.frozen > 0 { 0 } else { columns.place_at(columns.view.start) };
                cursor.selected.set(Some(Selected::only(Spot { row: body.cursor_row()?, place })));
                cx.request_layout();
            }
            cursor.selected.get()
        })?
    }

    /// Moves the cursor to the nearest cell and shows that. The range then reaches from `anchor`.
    pub(super) fn move_cursor(&mut self, cx: &mut Cx<'_>, to: Spot, anchor: Option<Spot>) {
        let Some(last) = self.shared.columns.borrow().count().checked_sub(1) else { return };
        let row = self.with_body(cx, |body, cx| {
            body.keep_row_in_view(cx, to.row);
            body.cursor_row()
        });
        let Some(row) = row.flatten() else { return };
        let cursor = Spot { row, place: to.place.min(last) };
        let column = self.shared.columns.borrow().index_at(cursor.place);
        self.reveal_column(cx, column);
        self.select(cx, Selected { cursor, corners: [anchor.unwrap_or(cursor), cursor] });
    }

    /// Sets the range. The body's cursor must already be in the cursor's row.
    pub(super) fn select(&mut self, cx: &mut Cx<'_>, selected: Selected) {
        self.shared.cursor.selected.set(Some(selected));
        self.clear_refusal(cx);
        self.update_cells(cx);
    }

    pub(super) fn announce_range(&self, cx: &mut Cx<'_>) {
        if let Some(Block { rows, places }) = self.shared.cursor.selected.get().map(Selected::block)
        {
            let size = format!("{} × {}", rows.len(), places.len());
            let said = message(cx.ui(), "{} cells selected", &size);
            cx.ui().announce(said);
        }
    }

    /// All the cells of the table.
    pub(super) fn whole(&self, cx: &mut Cx<'_>) -> Block {
        let rows = self.with_body(cx, |body, _| body.rows()).unwrap_or_default();
        Block { rows, places: 0..self.shared.columns.borrow().count() }
    }
}
