//! A header above a virtual list whose rows are cells.

mod column;
mod columns;
mod copying;
mod heading;
mod keyed;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use cloisonne_core::style::{FlexDirection, Overflow, Styled};
use cloisonne_core::{AccessCx, Control, Cx, Event, Handle, Role, Scrolled, Signal};
use cloisonne_core::{Changed, EditAction, EventType, SortOrder, Ui, View, Widget};
use cloisonne_widgets::authoring::part;
use cloisonne_widgets::controls::{Activated, RowsMoved, Selection, SelectionMode};
use cloisonne_widgets::controls::{VirtualList, VirtualListView};
pub use column::TableColumn;
use columns::{Body, Columns, ColumnsMoved, movable};
use copying::as_text;
use heading::{Heading, heading};
pub use keyed::KeyedTable;

use crate::sealed::Sealed;

/// Gives keyed rows to a table's body.
type Feed = Box<dyn FnOnce(View<VirtualList>) -> View<VirtualList>>;

/// How a table's rows are ordered. A table emits this when the user asks for it, and the app sorts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sort {
    /// The column's index.
    pub column: usize,
    /// Which way it goes.
    pub order: SortOrder,
}

/// A table of any length under a header that stays in view. Its value is its [`Selection`].
///
/// In stylesheets it is a `table`. That holds a `table-header` of `table-heading`s, which may be
/// `.sortable` and `.sorted`, and a `virtual-list` whose rows hold `table-cell`s.
pub struct Table {
    columns: Rc<RefCell<Columns>>,
    feed: Option<Feed>,
    mode: SelectionMode,
    sort: Option<Sort>,
    row_count: usize,
    /// Indexed by column, not by display order.
    headings: Vec<Handle<Heading>>,
    body: Option<Handle<VirtualList>>,
}

/// Shows the rows whose numbers `rows` gives, as a [`virtual_list`](cloisonne_widgets::controls::virtual_list) does.
#[track_caller]
pub fn table(
    rows: impl Fn(&Ui) -> Range<usize> + 'static,
    columns: impl IntoIterator<Item = TableColumn>,
) -> View<Table> {
    Table::view(columns, None).bind(Table::set_rows, rows)
}

/// The builder methods of a [`table`].
pub trait TableView: Sealed {
    /// Lets the user select rows.
    fn selection_mode(self, mode: SelectionMode) -> Self;

    /// Binds the order that the header shows to a signal, both ways.
    fn sorted_by(self, sort: Signal<Option<Sort>>) -> Self;

    /// Keeps so many of the first columns in view while the others scroll.
    fn frozen_columns(self, count: usize) -> Self;

    /// Lets the user drag columns by their headings, and binds their indices, in the order that they
    /// show in, to a signal. It may start empty. A [`Sort`] still names a column by its index.
    fn column_order(self, order: Signal<Vec<usize>>) -> Self;

    /// Lets the user select rows and drag them elsewhere in the table. `moved` moves the items.
    fn on_reorder(self, moved: impl FnMut(&mut Ui, &RowsMoved) + 'static) -> Self;
}

impl TableView for View<Table> {
    fn selection_mode(mut self, mode: SelectionMode) -> Self {
        self.widget_mut().mode = mode;
        self
    }

    #[track_caller]
    fn sorted_by(self, sort: Signal<Option<Sort>>) -> Self {
        self.bind(Table::set_sort, move |ui| sort.get(ui))
            .on(move |ui, &wanted: &Sort| sort.set(ui, Some(wanted)))
    }

    fn frozen_columns(mut self, count: usize) -> Self {
        self.widget_mut().columns.borrow_mut().frozen = count;
        self
    }

    #[track_caller]
    fn column_order(self, order: Signal<Vec<usize>>) -> Self {
        self.bind(Table::set_column_order, move |ui| order.get(ui))
            .on(move |ui, ColumnsMoved(wanted)| order.set(ui, wanted.clone()))
    }

    fn on_reorder(self, moved: impl FnMut(&mut Ui, &RowsMoved) + 'static) -> Self {
        self.on(moved)
    }
}

impl Table {
    fn view(columns: impl IntoIterator<Item = TableColumn>, feed: Option<Feed>) -> View<Self> {
        let all = Vec::from_iter(columns);
        let columns =
            Rc::new(RefCell::new(Columns { order: Vec::from_iter(0..all.len()), all, frozen: 0 }));
        let (mode, headings) = (SelectionMode::None, Vec::new());
        View::new(Self { columns, feed, mode, sort: None, row_count: 0, headings, body: None })
            .default_stylesheet(include_str!("table.css"))
            .flex_direction(FlexDirection::Column)
            .overflow(Overflow::Hidden)
    }

    /// Sets the numbers of the rows, as [`VirtualList::set_rows`] does.
    pub fn set_rows(&mut self, cx: &mut Cx<'_>, rows: Range<usize>) {
        let count = self.with_body(cx, |body, cx| {
            body.set_rows(cx, rows);
            body.rows().len()
        });
        self.set_row_count(cx, count.unwrap_or(0));
    }

    fn set_row_count(&mut self, cx: &mut Cx<'_>, count: usize) {
        if std::mem::replace(&mut self.row_count, count) != count {
            cx.request_access();
        }
    }

    /// Sets the order that the header shows.
    pub fn set_sort(&mut self, cx: &mut Cx<'_>, sort: Option<Sort>) {
        if std::mem::replace(&mut self.sort, sort) != sort {
            for (column, &heading) in self.headings.iter().enumerate() {
                let order = sort.filter(|sort| sort.column == column).map(|sort| sort.order);
                cx.ui().update(heading, |heading, cx| heading.set_order(cx, order));
            }
        }
    }

    /// Scrolls a row to the top, or as near to it as the table goes.
    pub fn scroll_to_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        self.with_body(cx, |body, cx| body.scroll_to_row(cx, row));
    }

    /// Scrolls just far enough to show a row.
    pub fn reveal_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        self.with_body(cx, |body, cx| body.reveal_row(cx, row));
    }

    /// Moves the selection and the focus, as [`VirtualList::go_to_row`] does.
    pub fn go_to_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        self.with_body(cx, |body, cx| body.go_to_row(cx, row));
    }

    /// Handles a click on a heading. Updating the headings is deferred, as that one is still
    /// running.
    fn sort_by(&mut self, cx: &mut Cx<'_>, column: usize) {
        let ascending = Sort { column, order: SortOrder::Ascending };
        let order =
            if self.sort == Some(ascending) { SortOrder::Descending } else { ascending.order };
        let (this, sort) = (cx.id().typed::<Self>(), Sort { column, order });
        cx.ui().defer(move |ui| _ = ui.update(this, |table, cx| table.set_sort(cx, Some(sort))));
        cx.emit(sort);
    }

    fn with_body<R>(
        &self,
        cx: &mut Cx<'_>,
        update: impl FnOnce(&mut VirtualList, &mut Cx<'_>) -> R,
    ) -> Option<R> {
        cx.ui().update(self.body?, update)
    }

    fn add_parts(&mut self, cx: &mut Cx<'_>) {
        let (moves_columns, moves_rows) =
            (cx.has_handler::<ColumnsMoved>(), cx.has_handler::<RowsMoved>());
        let (this, ui, columns) = (cx.id().typed::<Self>(), cx.ui(), self.columns.clone());
        let header = part("table-header").role(Role::Row).overflow(Overflow::Hidden).shrink(0.0);
        let header = ui.append(this, header);
        let (mut total, frozen) = (0.0, columns.borrow().frozen);
        for (index, column) in columns.borrow().in_order() {
            let view = heading(this, index, &column.title).styled(&column.shape.style());
            let view = if column.sortable { view.class("sortable").clickable() } else { view };
            let view = if moves_columns { movable(this, index, view) } else { view };
            self.headings.push(ui.append(header, view));
            ui.set_tab_stop(self.headings[index], index == 0);
            ui.set_class(self.headings[index], "frozen", index < frozen);
            total += column.shape.width;
        }
        let mut body = VirtualList::view(move |ui, number, row| {
            // Frozen cells have a z-index. A stacking context per row keeps them under the focus
            // ring.
            let row = if frozen > 0 { row.z_index(0) } else { row };
            row.children(columns.borrow_mut().cells(ui, number))
        })
        .selection_mode(self.mode)
        .grow(1.0)
        .set(VirtualList::set_least_width, total)
        .on(move |ui, Scrolled(_)| _ = ui.update(this, Self::follow_body));
        let list = body.widget_mut();
        list.set_delegate(Body { table: this.id(), frozen });
        if moves_rows {
            list.make_reorderable();
        }
        if let Some(feed) = self.feed.take() {
            body = feed(body);
        }
        self.body = Some(ui.append(this, body));
    }

    fn copy(&self, cx: &mut Cx<'_>) {
        let ui = cx.ui();
        let rows = self.body.and_then(|body| ui.widget(body)).map(VirtualList::value);
        if let Some(rows) = rows.filter(|rows| !rows.is_empty()) {
            let text = as_text(ui, &self.columns.borrow(), rows);
            ui.set_clipboard_text(&text);
            cx.handled();
        }
    }
}

impl Control for Table {
    type Value = Selection;

    fn set_value(&mut self, cx: &mut Cx<'_>, selection: Selection) {
        self.with_body(cx, |body, cx| body.set_value(cx, selection));
    }
}

impl Widget for Table {
    fn name(&self) -> &'static str {
        "table"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<Selection>>()
            || event.is::<Activated>()
            || event.is::<Sort>()
            || event.is::<RowsMoved>()
            || event.is::<ColumnsMoved>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Mounted => self.add_parts(cx),
            Event::EditAction(EditAction::Copy) => self.copy(cx),
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Grid);
        cx.table_size(self.row_count.saturating_add(1), self.headings.len());
        if self.mode == SelectionMode::Multiple {
            cx.multiselectable();
        }
    }
}
