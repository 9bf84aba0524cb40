//! The order of a table's columns, their widths, and those that stay in view.

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::{Position, Styled};
use cloisonne_core::{AccessCx, Cx, Drag, DropTarget, DropZone, Handle, Role, Ui, View, Widget};

use cloisonne_core::WidgetId;
use cloisonne_widgets::authoring::ListDelegate;
use cloisonne_widgets::controls::VirtualList;

use super::Table;
use super::column::TableColumn;
use super::heading::Heading;

/// The columns, which the table shares with its body. One is known by its index among those that
/// the app gave, and its *place* is where it shows.
pub(super) struct Columns {
    pub all: Vec<TableColumn>,
    /// The index of the column in each place.
    pub order: Vec<usize>,
    /// The number of leading columns that stay in view while the others scroll.
    pub frozen: usize,
}

impl Columns {
    pub fn in_order(&self) -> impl Iterator<Item = (usize, &TableColumn)> {
        self.order.iter().map(|&index| (index, &self.all[index]))
    }

    pub fn cells(&mut self, ui: &mut Ui, row: usize) -> Vec<View<Cell>> {
        let cell = |(place, &index): (usize, &usize)| {
            let column = &mut self.all[index];
            let cell = View::new(Cell { column: index, place }).position(Position::Relative);
            let cell = if place < self.frozen { cell.class("frozen") } else { cell };
            cell.styled(&column.shape.style()).child((column.build)(ui, row))
        };
        self.order.iter().enumerate().map(cell).collect()
    }
}

/// Makes a virtual list the body of a table.
pub(super) struct Body {
    pub table: WidgetId,
    /// How many of each row's first cells stay in view.
    pub frozen: usize,
}

impl ListDelegate for Body {
    fn roles(&self) -> (Role, Role) {
        (Role::RowGroup, Role::Row)
    }

    fn emitter(&self) -> Option<WidgetId> {
        Some(self.table)
    }

    fn copies_rows(&self) -> bool {
        true
    }

    fn rows_placed(&self, list: &VirtualList, cx: &mut Cx<'_>) {
        if self.frozen == 0 {
            return;
        }
        let (shift, ui) = (Vec2::new(cx.scroll_offset().x, 0.0), cx.ui());
        for (_, row) in list.built_rows() {
            for (place, cell) in ui.children(row).into_iter().enumerate() {
                ui.set_offset(cell, if place < self.frozen { shift } else { Vec2::ZERO });
            }
        }
    }
}

/// Emitted by a table, for its own binding, with the order that the user asks for.
pub(super) struct ColumnsMoved(pub Vec<usize>);

struct DraggedColumn(Handle<Table>, usize);

/// Lets a heading be dragged to either side of another.
pub(super) fn movable(
    table: Handle<Table>,
    column: usize,
    heading: View<Heading>,
) -> View<Heading> {
    let moved = move |ui: &Ui, &DraggedColumn(from, dragged): &DraggedColumn, zone: DropZone| {
        let columns =
            ui.widget(table).filter(|_| from == table && dragged != column)?.columns.borrow();
        let mut order = Vec::from_iter(columns.order.iter().copied().filter(|&own| own != dragged));
        let place = order.iter().position(|&own| own == column)? + usize::from(zone.is_after());
        order.insert(place, dragged);
        (order != columns.order).then_some(ColumnsMoved(order))
    };
    let target = DropTarget::new(move |ui, dragged, zone| {
        moved(ui, dragged, zone).into_iter().for_each(|moved| ui.emit(table, moved));
    });
    let target = target.zones([DropZone::Start, DropZone::End]);
    (heading.draggable(move |_| Drag::new(DraggedColumn(table, column))))
        .drop_target(target.accepts(move |ui, dragged, zone| moved(ui, dragged, zone).is_some()))
}

impl Table {
    /// Sets a column's width. The others keep the widths that they have grown to.
    pub fn set_column_width(&mut self, cx: &mut Cx<'_>, column: usize, width: f64) {
        let mut columns = self.columns.borrow_mut();
        for (index, (each, &heading)) in columns.all.iter_mut().zip(&self.headings).enumerate() {
            let shown = cx.ui().layout_box(heading).map_or(0.0, |placed| placed.width());
            let grown = if each.shape.grow > 0.0 { shown } else { 0.0 }.max(each.shape.width);
            each.shape.set_width(if index == column { width } else { grown });
            each.shape.grow = 0.0;
            cx.ui().merge_style(heading, &each.shape.style());
        }
        let styles = Vec::from_iter(columns.in_order().map(|(_, column)| column.shape.style()));
        let total = columns.all.iter().map(|column| column.shape.width).sum();
        self.with_body(cx, |body, cx| {
            body.set_least_width(cx, total);
            for (_, row) in body.built_rows() {
                let cells = cx.ui().children(row).into_iter().zip(&styles);
                cells.for_each(|(cell, style)| cx.ui().merge_style(cell, style));
            }
        });
    }

    /// Shows the columns with these indices first, in this order, and then any others. An index that
    /// no column has is passed over.
    pub(super) fn set_column_order(&mut self, cx: &mut Cx<'_>, wanted: Vec<usize>) {
        let (count, frozen) = (self.headings.len(), self.columns.borrow().frozen);
        let mut order = Vec::from_iter(0..count);
        order.sort_by_key(|column| {
            wanted.iter().position(|own| own == column).unwrap_or(usize::MAX)
        });
        if std::mem::replace(&mut self.columns.borrow_mut().order, order.clone()) == order {
            return;
        }
        let put_last = |ui: &mut Ui, id, place| {
            ui.parent(id).into_iter().for_each(|parent| _ = ui.reparent(id, parent, usize::MAX));
            ui.set_class(id, "frozen", place < frozen);
        };
        for (place, heading) in order.iter().map(|&column| self.headings[column]).enumerate() {
            put_last(cx.ui(), heading.id(), place);
            cx.ui().update(heading, |heading, cx| heading.set_place(cx, place));
        }
        self.with_body(cx, |body, cx| {
            let cells =
                body.built_rows().flat_map(|(_, row)| cx.ui().children(row)).collect::<Vec<_>>();
            let ui = cx.ui();
            let placed = cells.into_iter().filter_map(|id| {
                let column = ui.widget(ui.handle::<Cell>(id)?)?.column;
                Some((order.iter().position(|&own| own == column)?, id))
            });
            let mut placed = Vec::from_iter(placed);
            placed.sort_by_key(|&(place, _)| place);
            for (place, id) in placed {
                put_last(ui, id, place);
                ui.update(id.typed(), |cell: &mut Cell, cx| {
                    cell.place = place;
                    cx.request_access();
                });
            }
            cx.request_layout();
        });
        self.follow_body(cx);
    }

    /// Scrolls the header as far across as the body is, but for the frozen headings.
    pub(super) fn follow_body(&mut self, cx: &mut Cx<'_>) {
        let (ui, columns, Some(body)) = (cx.ui(), self.columns.borrow(), self.body) else { return };
        let shift = Vec2::new(ui.scroll_offset(body).x, 0.0);
        self.headings
            .first()
            .and_then(|&first| ui.parent(first))
            .into_iter()
            .for_each(|header| ui.scroll_to(header, shift));
        for (place, &column) in columns.order.iter().enumerate().filter(|_| columns.frozen > 0) {
            ui.set_offset(
                self.headings[column],
                if place < columns.frozen { shift } else { Vec2::ZERO },
            );
        }
    }

    /// Gives the focus to the heading in a place, or else to the last, and scrolls it clear of those
    /// that are frozen.
    pub(super) fn focus_heading(&mut self, cx: &mut Cx<'_>, place: usize) {
        let (ui, columns) = (cx.ui(), self.columns.borrow());
        let headings = Vec::from_iter(columns.order.iter().map(|&column| self.headings[column]));
        let Some(&wanted) = headings.get(place).or(headings.last()) else { return };
        headings.iter().for_each(|&heading| ui.set_tab_stop(heading, heading == wanted));
        // The header scrolls only by following the body.
        ui.focus_in_place(wanted);
        ui.parent(wanted).into_iter().for_each(|header| ui.reveal(header));
        let frozen = headings.iter().take(columns.frozen).filter_map(|&own| ui.layout_box(own));
        let frozen = frozen.reduce(|a, b| a.union(b));
        if let (Some(placed), Some(body)) =
            (ui.layout_box(wanted).filter(|_| place >= columns.frozen), self.body)
        {
            let (offset, room) = (ui.scroll_offset(body), ui.layout_box(body).unwrap_or(placed));
            let (left, right) = match frozen {
                Some(frozen) if frozen.x0 > placed.x0 => (0.0, frozen.x0),
                _ => (frozen.map_or(0.0, |frozen| frozen.x1), room.width()),
            };
            let x = offset.x.max(placed.x1 - right).min(placed.x0 - left);
            ui.scroll_to(body, Vec2::new(x, offset.y));
        }
    }
}

pub(super) struct Cell {
    column: usize,
    place: usize,
}

impl Widget for Cell {
    fn name(&self) -> &'static str {
        "table-cell"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::GridCell);
        cx.column_index(self.place);
    }
}
