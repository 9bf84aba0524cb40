//! A header above a virtual list whose rows are cells.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::{FlexDirection, Overflow, Position, Styled};
use cloisonne_core::{AccessCx, Control, Cx, Event, Handle, Role, Scrolled, Signal};
use cloisonne_core::{Changed, EventType, SortOrder, Ui, View, Widget};

use super::super::part::part;
use super::super::sealed::Sealed;
use super::Activated;
use super::column::TableColumn;
use super::heading::{Heading, heading};
use super::list::{VirtualList, VirtualListView};
use super::selection::{Selection, SelectionMode};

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
    /// Shared with the body, which builds the cells.
    columns: Rc<RefCell<Vec<TableColumn>>>,
    mode: SelectionMode,
    sort: Option<Sort>,
    row_count: usize,
    headings: Vec<Handle<Heading>>,
    body: Option<Handle<VirtualList>>,
}

/// Shows the rows whose numbers `rows` gives, as a [`virtual_list`](super::virtual_list) does.
#[track_caller]
pub fn table(
    rows: impl Fn(&Ui) -> Range<usize> + 'static,
    columns: impl IntoIterator<Item = TableColumn>,
) -> View<Table> {
    let (columns, mode) = (Rc::new(RefCell::new(Vec::from_iter(columns))), SelectionMode::None);
    View::new(Table { columns, mode, sort: None, row_count: 0, headings: Vec::new(), body: None })
        .flex_direction(FlexDirection::Column)
        .overflow(Overflow::Hidden)
        .bind(Table::set_rows, rows)
}

/// The builder methods of a [`table`].
pub trait TableView: Sealed {
    /// Lets the user select rows.
    fn selection_mode(self, mode: SelectionMode) -> Self;

    /// Binds the order that the header shows to a signal, both ways.
    fn sorted_by(self, sort: Signal<Option<Sort>>) -> Self;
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
}

impl Table {
    /// Sets the numbers of the rows, as [`VirtualList::set_rows`] does.
    pub fn set_rows(&mut self, cx: &mut Cx<'_>, rows: Range<usize>) {
        let count = self.with_body(cx, |body, cx| {
            body.set_rows(cx, rows);
            body.heights.rows().len()
        });
        if let Some(count) = count.filter(|&count| count != self.row_count) {
            self.row_count = count;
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

    /// Sets a column's width. The others keep the widths that they have grown to.
    pub fn set_column_width(&mut self, cx: &mut Cx<'_>, column: usize, width: f64) {
        let mut styles = Vec::new();
        let mut columns = self.columns.borrow_mut();
        for (index, (each, &heading)) in columns.iter_mut().zip(&self.headings).enumerate() {
            let shown = cx.ui().layout_box(heading).map_or(0.0, |placed| placed.width());
            let grown = if each.shape.grow > 0.0 { shown } else { 0.0 }.max(each.shape.width);
            each.shape.set_width(if index == column { width } else { grown });
            each.shape.grow = 0.0;
            styles.push(each.shape.style());
            cx.ui().merge_style(heading, &styles[index]);
        }
        let total = columns.iter().map(|column| column.shape.width).sum();
        self.with_body(cx, |body, cx| {
            body.set_least_width(cx, total);
            for &row in body.live.values() {
                let cells = cx.ui().children(row).into_iter().zip(&styles);
                cells.for_each(|(cell, style)| cx.ui().merge_style(cell, style));
            }
        });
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

    /// Acts on a click of a heading, once that is back in the tree.
    pub(super) fn sort_by(&mut self, cx: &mut Cx<'_>, column: usize) {
        let ascending = Sort { column, order: SortOrder::Ascending };
        let order =
            if self.sort == Some(ascending) { SortOrder::Descending } else { ascending.order };
        let (this, sort) = (cx.id().typed::<Self>(), Sort { column, order });
        cx.ui().defer(move |ui| _ = ui.update(this, |table, cx| table.set_sort(cx, Some(sort))));
        cx.emit(sort);
    }

    pub(super) fn focus_heading(&mut self, cx: &mut Cx<'_>, column: usize) {
        let ui = cx.ui();
        let Some(&wanted) = self.headings.get(column).or(self.headings.last()) else { return };
        self.headings.iter().for_each(|&heading| ui.set_tab_stop(heading, heading == wanted));
        ui.focus(wanted);
        // The header scrolls only by following the body.
        if let (Some(placed), Some(body)) = (ui.layout_box(wanted), self.body) {
            let (offset, room) = (ui.scroll_offset(body), ui.layout_box(body).unwrap_or(placed));
            let x = offset.x.max(placed.x1 - room.width()).min(placed.x0);
            ui.scroll_to(body, Vec2::new(x, offset.y));
        }
    }

    fn with_body<R>(
        &self,
        cx: &mut Cx<'_>,
        update: impl FnOnce(&mut VirtualList, &mut Cx<'_>) -> R,
    ) -> Option<R> {
        cx.ui().update(self.body?, update)
    }

    fn add_parts(&mut self, cx: &mut Cx<'_>) {
        let (id, ui) = (cx.id(), cx.ui());
        let header = part("table-header").role(Role::Row).overflow(Overflow::Hidden).shrink(0.0);
        let header = ui.append(id, header);
        let mut total = 0.0;
        for (index, column) in self.columns.borrow().iter().enumerate() {
            let view = heading(id.typed(), index, &column.title).styled(&column.shape.style());
            let view = if column.sortable { view.class("sortable").clickable() } else { view };
            self.headings.push(ui.append(header, view));
            ui.set_tab_stop(self.headings[index], index == 0);
            total += column.shape.width;
        }
        let columns = self.columns.clone();
        let mut body = VirtualList::view(Box::new(move |ui, number, row| {
            let mut columns = columns.borrow_mut();
            row.children(columns.iter_mut().enumerate().map(|(index, column)| {
                let content = (column.build)(ui, number);
                let cell = View::new(Cell(index)).position(Position::Relative);
                cell.styled(&column.shape.style()).child(content)
            }))
        }))
        .selection_mode(self.mode)
        .grow(1.0)
        .set(VirtualList::set_least_width, total)
        .on(move |ui, Scrolled(offset)| ui.scroll_to(header, Vec2::new(offset.x, 0.0)));
        body.widget_mut().table = Some(id);
        self.body = Some(ui.append(id, body));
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
        event.is::<Changed<Selection>>() || event.is::<Activated>() || event.is::<Sort>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if *event == Event::Mounted {
            self.add_parts(cx);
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

/// The cell in the column with this index.
struct Cell(usize);

impl Widget for Cell {
    fn name(&self) -> &'static str {
        "table-cell"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::GridCell);
        cx.column_index(self.0);
    }
}
