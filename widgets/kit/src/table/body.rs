//! The rows of a table, and the cells that are built in them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::{Direction, Position, Styled};
use cloisonne_core::{AccessCx, AnyView, Cx, Handle, Role, Ui, View, Widget, WidgetId};
use cloisonne_widgets::authoring::{ListDelegate, ListRow};
use cloisonne_widgets::controls::VirtualList;

use super::Table;
use super::columns::{Columns, Slot};
use super::cursor::Cursor;
use super::strip::{self, Outcome};

/// What a table shares with its body.
pub(super) struct Shared {
    pub columns: RefCell<Columns>,
    pub cursor: Cursor,
    /// The places that the built rows have cells for, or `None` once the columns have changed.
    built: RefCell<Option<Vec<usize>>>,
}

impl Shared {
    pub fn new(columns: Columns) -> Self {
        Self {
            columns: RefCell::new(columns),
            cursor: Cursor::default(),
            built: RefCell::default(),
        }
    }

    pub fn wanted(&self) -> Vec<usize> {
        self.columns.borrow().wanted(self.cursor.spot().map(|spot| spot.place))
    }

    pub fn mark_rows_stale(&self) {
        self.built.take();
    }

    pub fn fill_row(&self, ui: &mut Ui, number: usize, row: View<ListRow>) -> View<ListRow> {
        let places = self.built.borrow().clone().unwrap_or_else(|| self.wanted());
        let slots = self.columns.borrow().slots(&places);
        // Frozen cells have a z-index. A stacking context for each row keeps them under the focus
        // ring and the scroll bars.
        let row = if self.columns.borrow().frozen > 0 { row.z_index(0) } else { row };
        row.children(slots.into_iter().map(|slot| self.cell(ui, number, slot)))
    }

    /// A cell owns what its column makes for it, since it may end before its row does.
    fn cell(&self, ui: &mut Ui, row: usize, slot: Slot) -> AnyView {
        ui.build(|ui| {
            let mut columns = self.columns.borrow_mut();
            let content = (columns.all[slot.column].build)(ui, row);
            slot.dress(View::new(Cell(slot)).position(Position::Relative))
                .child(slot.shape.align(content))
        })
    }

    /// Builds and removes the cells of every row if other columns are wanted, and says whether so.
    fn update_rows(&self, list: &VirtualList, cx: &mut Cx<'_>) -> bool {
        self.columns.borrow_mut().view = view_of(cx);
        let (places, ui) = (self.wanted(), cx.ui());
        if self.built.borrow().as_ref() == Some(&places) {
            return false;
        }
        self.built.replace(Some(places.clone()));
        for (number, row) in list.built_rows() {
            let (built, build) =
                (cells_of(ui, row), |ui: &mut Ui, slot| self.cell(ui, number, slot));
            for (slot, id, outcome) in
                strip::update(ui, row.id(), &self.columns, places.clone(), built, build)
            {
                if outcome == Outcome::Moved {
                    ui.update(id.typed(), |cell: &mut Cell, cx| {
                        cell.0 = slot;
                        cx.request_access();
                    });
                }
            }
        }
        true
    }
}

/// The distances from the starting side that a body shows.
fn view_of(body: &Cx<'_>) -> Range<f64> {
    let start = body.scroll_offset().x.abs();
    start..start + body.content_box().width()
}

pub(super) fn cells_of(ui: &Ui, row: Handle<ListRow>) -> Vec<(Slot, WidgetId)> {
    let slot = |id| Some((ui.widget(ui.handle::<Cell>(id)?)?.0, id));
    ui.children(row).into_iter().filter_map(slot).collect()
}

/// Makes a virtual list the body of a table.
pub(super) struct Body {
    pub table: Handle<Table>,
    pub shared: Rc<Shared>,
}

impl ListDelegate for Body {
    fn roles(&self) -> (Role, Role) {
        (Role::RowGroup, Role::Row)
    }

    fn emitter(&self) -> Option<WidgetId> {
        Some(self.table.id())
    }

    fn copies_rows(&self) -> bool {
        !self.shared.cursor.is_on.get()
    }

    fn active_descendant(&self) -> Option<WidgetId> {
        self.shared.cursor.cell.get()
    }

    fn rows_measured(&self, list: &mut VirtualList, cx: &mut Cx<'_>) {
        if self.shared.update_rows(list, cx) {
            cx.ui().update(self.table, Table::update_header);
        }
    }

    fn rows_placed(&self, list: &VirtualList, cx: &mut Cx<'_>) {
        if self.shared.cursor.is_on.get() {
            self.shared.show_cursor(self.table, list, cx);
        }
        let frozen = self.shared.columns.borrow().frozen;
        if frozen == 0 {
            return;
        }
        cx.set_covered_width(self.shared.columns.borrow().frozen_width());
        let (shift, ui) = (Vec2::new(cx.scroll_offset().x, 0.0), cx.ui());
        for (_, row) in list.built_rows() {
            for (place, cell) in ui.children(row).into_iter().enumerate() {
                ui.set_offset(cell, if place < frozen { shift } else { Vec2::ZERO });
            }
        }
    }
}

impl Table {
    /// Scrolls across just far enough to show a column, clear of those that are frozen.
    pub fn reveal_column(&mut self, cx: &mut Cx<'_>, column: usize) {
        let columns = self.shared.columns.borrow();
        let Some(place) = columns.place_of(column) else { return };
        self.with_body(cx, |_, cx| {
            let distance = columns.scroll_to_show(place, view_of(cx));
            let x = if cx.direction() == Direction::Rtl { -distance } else { distance };
            cx.scroll_to(Vec2::new(x, cx.scroll_offset().y));
        });
    }

    /// Builds the cells and headings that are wanted now, without waiting for a layout. The body's
    /// rows must agree with their keys, so no binding may call this.
    pub(super) fn update_cells(&mut self, cx: &mut Cx<'_>) {
        let has_changed = self.with_body(cx, |body, cx| {
            cx.request_layout();
            self.shared.update_rows(body, cx)
        });
        if has_changed == Some(true) {
            self.update_header(cx);
        }
    }
}

struct Cell(Slot);

impl Widget for Cell {
    fn name(&self) -> &'static str {
        "table-cell"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::GridCell);
        cx.column_index(self.0.place);
    }
}
