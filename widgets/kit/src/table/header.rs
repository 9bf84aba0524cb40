//! A table's row of headings, and the changes to its columns.

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::State;
use cloisonne_core::{Cx, Drag, DropTarget, DropZone, Focused, Handle, Ui, View};

use super::columns::{Columns, Slot};
use super::heading::{Heading, heading};
use super::strip::{self, Outcome};
use super::{ColumnLayout, Table, TableColumn};

/// Emitted by a table, for its own binding, with the order that the user asks for.
pub(super) struct ColumnsMoved(pub Vec<usize>);

/// Emitted by a table, for its own binding, when the user moves or resizes a column.
pub(super) struct LayoutChanged(pub ColumnLayout);

struct DraggedColumn(Handle<Table>, usize);

/// Lets a heading be dragged to either side of another.
fn movable(table: Handle<Table>, column: usize, heading: View<Heading>) -> View<Heading> {
    let moved = move |ui: &Ui, &DraggedColumn(from, dragged): &DraggedColumn, zone: DropZone| {
        let own = ui.widget(table).filter(|_| from == table && dragged != column)?;
        let columns = own.shared.columns.borrow();
        let mut order = Vec::from_iter(columns.order.iter().copied().filter(|&own| own != dragged));
        let place = order.iter().position(|&own| own == column)? + usize::from(zone.is_after());
        order.insert(place, dragged);
        (order != columns.order && order.len() == columns.order.len()).then_some(order)
    };
    let target = DropTarget::new(move |ui, dragged, zone| {
        if let Some(order) = moved(ui, dragged, zone) {
            ui.update(table, |table, cx| table.ask_for_order(cx, order));
        }
    });
    let target = target.zones([DropZone::Start, DropZone::End]);
    (heading.draggable(move |_| Drag::new(DraggedColumn(table, column))))
        .drop_target(target.accepts(move |ui, dragged, zone| moved(ui, dragged, zone).is_some()))
}

impl Table {
    /// Replaces the columns, and builds every cell again. Those with the names of earlier columns
    /// take their widths.
    pub fn set_columns(&mut self, cx: &mut Cx<'_>, columns: Vec<TableColumn>) {
        let edit = self.note_open_edit(cx);
        // The cells go at once, before their bindings can read data that has gone.
        self.with_body(cx, |body, cx| {
            for (_, row) in body.built_rows() {
                for cell in cx.ui().children(row) {
                    cx.ui().remove(cell);
                }
            }
        });
        for (_, heading) in self.headings.drain(..) {
            cx.ui().remove(heading);
        }
        self.rearrange(cx, |own| own.all = columns);
        Self::resume_later(cx, edit);
    }

    /// Sets a column's width. The others keep the widths that they have grown to.
    pub fn set_column_width(&mut self, cx: &mut Cx<'_>, column: usize, width: f64) {
        let columns = self.shared.columns.borrow();
        let (names, mut layout) = (columns.names(), columns.layout.clone());
        drop(columns);
        for (slot, heading) in self.headings.iter().filter(|(slot, _)| slot.shape.grow > 0.0) {
            let shown = cx.ui().layout_box(*heading).map_or(0.0, |placed| placed.width());
            layout.set_width(&names[slot.column], shown.max(slot.shape.width));
        }
        if let Some(name) = names.get(column) {
            layout.set_width(name, width);
        }
        self.set_column_layout(cx, layout.clone());
        cx.emit(LayoutChanged(layout));
    }

    pub(super) fn set_column_layout(&mut self, cx: &mut Cx<'_>, layout: ColumnLayout) {
        if self.shared.columns.borrow().layout != layout {
            self.rearrange(cx, |own| own.layout = layout);
        }
    }

    /// Shows the columns with these indices first, in this order, and then any others. An index that
    /// no column has is passed over.
    pub(super) fn set_column_order(&mut self, cx: &mut Cx<'_>, first: Vec<usize>) {
        if self.shared.columns.borrow().first != first {
            self.rearrange(cx, |own| own.first = first);
        }
    }

    fn ask_for_order(&self, cx: &mut Cx<'_>, order: Vec<usize>) {
        let columns = self.shared.columns.borrow();
        let (names, mut layout) = (columns.names(), columns.layout.clone());
        layout.set_order(order.iter().map(|&column| names[column].as_str()));
        cx.emit(LayoutChanged(layout));
        cx.emit(ColumnsMoved(order));
    }

    fn rearrange(&mut self, cx: &mut Cx<'_>, change: impl FnOnce(&mut Columns)) {
        let edit = self.note_open_edit(cx);
        let (this, mut columns) = (cx.id().typed::<Self>(), self.shared.columns.borrow_mut());
        let before = self.shared.cursor.spot().map_or(Vec::new(), |_| columns.shown_names());
        change(&mut columns);
        columns.arrange();
        self.shared.cursor.follow_columns(&before, &columns);
        let total = columns.total_width();
        drop(columns);
        self.shared.mark_rows_stale();
        self.with_body(cx, |body, cx| body.set_least_width(cx, total));
        self.update_header(cx);
        cx.request_access();
        // The same change may have renumbered the rows, which the body has yet to hear of.
        cx.ui().defer(move |ui| _ = ui.update(this, Self::update_cells));
        Self::resume_later(cx, edit);
    }

    /// Builds the headings of the columns that the rows have, and of the stop for Tab.
    pub(super) fn update_header(&mut self, cx: &mut Cx<'_>) {
        let (this, shared, Some(header)) = (cx.id().typed::<Self>(), &self.shared, self.header)
        else {
            return;
        };
        let (mut places, columns) = (shared.wanted(), shared.columns.borrow());
        let stop = self.tab_column.and_then(|column| columns.place_of(column)).unwrap_or(0);
        // The last heading lets the header scroll as far as the body does.
        places.extend(columns.count().checked_sub(1).into_iter().flat_map(|last| [stop, last]));
        drop(columns);
        let moves = self.moves_columns;
        let build = |ui: &mut Ui, slot: Slot| {
            ui.build(|ui| {
                let column = &mut shared.columns.borrow_mut().all[slot.column];
                let content = column.heading.as_mut().map(|build| build(ui));
                let view = slot.dress(heading(this, slot, &column.title, content));
                let view = if column.sortable { view.class("sortable").clickable() } else { view };
                let view = view.on(move |ui, Focused| {
                    ui.update(this, |table, cx| table.show_focused_heading(cx));
                });
                if moves { movable(this, slot.column, view) } else { view }
            })
        };
        let (built, ui) = (std::mem::take(&mut self.headings), cx.ui());
        for (slot, id, outcome) in strip::update(ui, header, &shared.columns, places, built, build)
        {
            let (heading, sort) =
                (id.typed::<Heading>(), self.sort.filter(|sort| sort.column == slot.column));
            match (outcome, sort) {
                (Outcome::Moved, _) => {
                    _ = ui.update(heading, |own, cx| own.set_place(cx, slot.place))
                }
                (Outcome::Built, Some(sort)) => {
                    _ = ui.update(heading, |own, cx| own.set_order(cx, Some(sort.order)))
                }
                _ => {}
            }
            ui.set_tab_stop(id, slot.place == stop);
            self.headings.push((slot, id));
        }
        self.follow_body(cx);
    }

    /// Scrolls the header as far across as the body is, but for the frozen headings.
    pub(super) fn follow_body(&mut self, cx: &mut Cx<'_>) {
        let (ui, Some(header), Some(body)) = (cx.ui(), self.header, self.body) else { return };
        let shift = Vec2::new(ui.scroll_offset(body).x, 0.0);
        ui.scroll_to(header, shift);
        if self.shared.columns.borrow().frozen > 0 {
            for &(slot, heading) in &self.headings {
                ui.set_offset(heading, if slot.is_frozen { shift } else { Vec2::ZERO });
            }
        }
    }

    /// Gives the focus to the heading in a place, or else to the last, and scrolls it clear of those
    /// that are frozen.
    pub(super) fn focus_heading(&mut self, cx: &mut Cx<'_>, place: usize) {
        let Some(last) = self.shared.columns.borrow().count().checked_sub(1) else { return };
        let column = self.shared.columns.borrow().index_at(place.min(last));
        self.tab_column = Some(column);
        self.update_header(cx);
        if let Some(&(_, heading)) = self.headings.iter().find(|(slot, _)| slot.column == column) {
            // The header scrolls only by following the body.
            cx.ui().focus_in_place(heading);
        }
        if let Some(header) = self.header {
            cx.ui().reveal(header);
        }
        self.reveal_column(cx, column);
    }

    /// Scrolls to a heading that Tab has reached, which nothing else would do.
    fn show_focused_heading(&mut self, cx: &mut Cx<'_>) {
        let mut headings = self.headings.iter();
        if let Some(&(slot, _)) = headings.find(|own| cx.ui().has_state(own.1, State::FocusVisible))
        {
            self.reveal_column(cx, slot.column);
        }
    }
}
