//! A header above a virtual list whose rows are cells.

mod body;
mod clipboard;
mod column;
mod columns;
mod copying;
mod cursor;
mod editing;
mod field;
mod header;
mod heading;
mod input;
mod keyed;
mod layout;
mod notation;
mod resuming;
mod strip;
mod values;

use std::ops::Range;
use std::rc::Rc;

use body::{Body, Shared};
use cloisonne_core::style::{FlexDirection, Overflow, Styled};
use cloisonne_core::{AccessCx, Control, Cx, Event, Handle, Role, Scrolled, Signal};
use cloisonne_core::{Changed, EditAction, EventType, SortOrder, Ui, View, Widget, WidgetId};
use cloisonne_widgets::authoring::part;
use cloisonne_widgets::controls::{Activated, RowsMoved, Selection, SelectionMode};
use cloisonne_widgets::controls::{VirtualList, VirtualListView};
pub use column::TableColumn;
use columns::{Columns, Slot};
use copying::as_text;
pub use cursor::{CellAddress, CellsSelected};
use editing::Editing;
use header::{ColumnsMoved, LayoutChanged};
use heading::Heading;
use input::Sweep;
pub use keyed::KeyedTable;
pub use layout::{ColumnLayout, ColumnLayoutError};
pub use values::{CellEdit, CellEditor, CellValue, CellsEdited, EditRefused};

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
    shared: Rc<Shared>,
    feed: Option<Feed>,
    mode: SelectionMode,
    sort: Option<Sort>,
    row_count: usize,
    header: Option<WidgetId>,
    /// The headings that are built, in the order that they show in.
    headings: Vec<(Slot, WidgetId)>,
    /// The column whose heading is the header's stop for Tab, once the arrow keys have chosen one.
    tab_column: Option<usize>,
    moves_columns: bool,
    editing: Option<Editing>,
    sweep: Option<Sweep>,
    /// The note that says why an edit was refused.
    refusal: Option<WidgetId>,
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

    /// Lets the user drag columns, and binds their order, their widths and which are hidden to a
    /// signal, both ways. Use it in place of [`column_order`](Self::column_order).
    fn column_layout(self, layout: Signal<ColumnLayout>) -> Self;

    /// Replaces the columns with those that `read` gives, whenever a signal that it reads changes.
    fn columns(self, read: impl Fn(&Ui) -> Vec<TableColumn> + 'static) -> Self;

    /// Lets the user move among cells, and select and copy ranges of them. The table then emits
    /// [`CellsSelected`], and its rows can be neither selected nor dragged.
    fn cell_cursor(self) -> Self;

    /// Gives the table a [cell cursor](Self::cell_cursor), and lets the user type and paste in its
    /// columns of [values](TableColumn::values). `edited` changes the data.
    fn on_edit(self, edited: impl FnMut(&mut Ui, &CellsEdited) + 'static) -> Self;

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
        self.widget_mut().shared.columns.borrow_mut().frozen = count;
        self
    }

    #[track_caller]
    fn column_order(self, order: Signal<Vec<usize>>) -> Self {
        self.bind(Table::set_column_order, move |ui| order.get(ui))
            .on(move |ui, ColumnsMoved(wanted)| order.set(ui, wanted.clone()))
    }

    #[track_caller]
    fn column_layout(self, layout: Signal<ColumnLayout>) -> Self {
        self.bind(Table::set_column_layout, move |ui| layout.get(ui))
            .on(move |ui, LayoutChanged(wanted)| layout.set(ui, wanted.clone()))
    }

    #[track_caller]
    fn columns(self, read: impl Fn(&Ui) -> Vec<TableColumn> + 'static) -> Self {
        self.bind(Table::set_columns, read)
    }

    fn cell_cursor(mut self) -> Self {
        self.widget_mut().shared.cursor.is_on.set(true);
        self
    }

    fn on_edit(self, edited: impl FnMut(&mut Ui, &CellsEdited) + 'static) -> Self {
        self.cell_cursor().on(edited)
    }

    fn on_reorder(self, moved: impl FnMut(&mut Ui, &RowsMoved) + 'static) -> Self {
        self.on(moved)
    }
}

impl Table {
    fn view(columns: impl IntoIterator<Item = TableColumn>, feed: Option<Feed>) -> View<Self> {
        let table = Self {
            shared: Rc::new(Shared::new(Columns::new(Vec::from_iter(columns)))),
            feed,
            mode: SelectionMode::None,
            sort: None,
            row_count: 0,
            header: None,
            headings: Vec::new(),
            tab_column: None,
            moves_columns: false,
            editing: None,
            sweep: None,
            refusal: None,
            body: None,
        };
        View::new(table)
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
            for &(Slot { column, .. }, heading) in &self.headings {
                let order = sort.filter(|sort| sort.column == column).map(|sort| sort.order);
                cx.ui()
                    .update(heading.typed::<Heading>(), |heading, cx| heading.set_order(cx, order));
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
        self.moves_columns = cx.has_handler::<ColumnsMoved>() || cx.has_handler::<LayoutChanged>();
        let has_cursor = self.shared.cursor.is_on.get();
        if has_cursor {
            self.mode = SelectionMode::None;
        }
        let moves_rows = cx.has_handler::<RowsMoved>() && !has_cursor;
        let (this, shared) = (cx.id().typed::<Self>(), self.shared.clone());
        let header = part("table-header").role(Role::Row).overflow(Overflow::Hidden).shrink(0.0);
        self.header = Some(cx.ui().append(this, header).id());
        shared.columns.borrow_mut().arrange();
        self.update_header(cx);
        let total = shared.columns.borrow().total_width();
        let mut body = VirtualList::view(move |ui, number, row| shared.fill_row(ui, number, row))
            .selection_mode(self.mode)
            .grow(1.0)
            .set(VirtualList::set_least_width, total)
            .on(move |ui, Scrolled(_)| _ = ui.update(this, Self::follow_body));
        let list = body.widget_mut();
        list.set_delegate(Body { table: this, shared: self.shared.clone() });
        if moves_rows {
            list.make_reorderable();
        }
        if has_cursor {
            self.shared.cursor.is_editable.set(cx.has_handler::<CellsEdited>());
            body = cursor::with_cursor(this, body, self.shared.clone());
        }
        if let Some(feed) = self.feed.take() {
            body = feed(body);
        }
        self.body = Some(cx.ui().append(this, body));
    }

    fn copy_rows(&self, cx: &mut Cx<'_>) {
        let ui = cx.ui();
        let rows = self.body.and_then(|body| ui.widget(body)).map(VirtualList::value);
        if let Some(rows) = rows.filter(|rows| !rows.is_empty()) {
            let text = as_text(ui, &self.shared.columns.borrow(), rows);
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
            || event.is::<LayoutChanged>()
            || event.is::<CellsSelected>()
            || event.is::<CellsEdited>()
            || event.is::<EditRefused>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Mounted => self.add_parts(cx),
            _ if self.shared.cursor.is_on.get() => self.cursor_event(cx, event),
            Event::EditAction(EditAction::Copy) => self.copy_rows(cx),
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Grid);
        cx.table_size(self.row_count.saturating_add(1), self.shared.columns.borrow().count());
        if self.mode == SelectionMode::Multiple || self.shared.cursor.is_on.get() {
            cx.multiselectable();
        }
    }
}
