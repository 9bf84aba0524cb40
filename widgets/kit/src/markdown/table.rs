//! Lays out a table whose columns fit their content.
//!
//! Screen readers need rows, and a widget can measure only its own children. So each row measures its
//! cells, the table takes the widest of each column, and the rows place their cells by those.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use cloisonne_core::kurbo::Rect;
use cloisonne_core::{Cx, Event, LayoutCx, Measured, Space, Widget, WidgetId};

/// The least and the greatest width that some content can use.
type Widths = [f64; 2];

#[derive(Default)]
pub(super) struct Columns {
    of_rows: HashMap<WidgetId, Vec<Widths>>,
    widest: Vec<Widths>,
    /// Whether a row has measured other widths than `widest` was found from.
    is_stale: bool,
    /// Whether `widest` has changed since the rows were last told.
    has_changed: bool,
}

pub(super) type SharedColumns = Rc<RefCell<Columns>>;

fn total(columns: &[Widths]) -> Widths {
    [0, 1].map(|which| columns.iter().map(|own| own[which]).sum())
}

impl Columns {
    /// The width of each column in a row `width` wide. Those that can wrap give way first.
    fn fitted(&self, width: f64) -> Vec<f64> {
        let [least, most] = total(&self.widest);
        let fit = |&[own_least, own_most]: &Widths| match width >= most {
            true if most > 0.0 => own_most * width / most,
            true => 0.0,
            false if width > least => {
                own_least + (own_most - own_least) * (width - least) / (most - least)
            }
            false => own_least,
        };
        self.widest.iter().map(fit).collect()
    }
}

pub(super) struct CellGrid(SharedColumns);

impl CellGrid {
    pub fn new(columns: &SharedColumns) -> Self {
        Self(columns.clone())
    }
}

impl Widget for CellGrid {
    fn name(&self) -> &'static str {
        "cell-grid"
    }

    fn layout(&mut self, cx: &mut LayoutCx<'_>, space: Space) -> Measured {
        let mut widest = Vec::<Widths>::new();
        for &row in cx.children() {
            cx.measure(row, Space::UNBOUNDED);
            let columns = self.0.borrow();
            let cells = columns.of_rows.get(&row).map_or(&[][..], Vec::as_slice);
            widest.resize(widest.len().max(cells.len()), [0.0; 2]);
            for (all, own) in widest.iter_mut().zip(cells) {
                *all = [all[0].max(own[0]), all[1].max(own[1])];
            }
        }
        let [least, most] = total(&widest);
        let mut columns = self.0.borrow_mut();
        columns.has_changed |= columns.widest != widest;
        (columns.widest, columns.is_stale) = (widest, false);
        drop(columns);

        let width = space.width.unwrap_or(space.max_width.min(most));
        let (row_width, mut y) = (width.max(least), 0.0);
        for &row in cx.children() {
            let height = cx.measure(row, Space::UNBOUNDED.with_width(row_width)).height;
            cx.place(row, Rect::new(0.0, y, row_width, y + height));
            y += height;
        }
        Measured::new((width, y))
    }

    /// The rows that were not laid out anew still have the old columns.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, ui) = (cx.id(), cx.ui());
        if std::mem::take(&mut self.0.borrow_mut().has_changed) {
            self.0.borrow_mut().of_rows.retain(|&row, _| ui.contains(row));
            for row in ui.children(id) {
                ui.handle::<Cells>(row).map(|row| ui.update(row, |_, cx| cx.request_layout()));
            }
        }
    }
}

pub(super) struct Cells {
    columns: SharedColumns,
    id: Option<WidgetId>,
}

impl Cells {
    pub fn new(columns: &SharedColumns) -> Self {
        Self { columns: columns.clone(), id: None }
    }
}

impl Widget for Cells {
    fn name(&self) -> &'static str {
        "cells"
    }

    fn event(&mut self, cx: &mut Cx<'_>, _: &Event) {
        self.id = Some(cx.id());
    }

    fn layout(&mut self, cx: &mut LayoutCx<'_>, space: Space) -> Measured {
        let cells = cx.children();
        let spaces = [Space::UNBOUNDED.with_max_width(0.0), Space::UNBOUNDED];
        let widths = |&cell: &WidgetId| spaces.map(|space| cx.measure(cell, space).width.ceil());
        let own = Vec::from_iter(cells.iter().map(widths));
        let (most, mut columns) = (total(&own)[1], self.columns.borrow_mut());
        if let Some(id) = self.id.filter(|id| columns.of_rows.get(id) != Some(&own)) {
            columns.of_rows.insert(id, own);
            columns.is_stale = true;
        }
        let Some(width) = space.width else { return Measured::new((most, 0.0)) };
        let widths = columns.fitted(width);
        drop(columns);

        let cells = || cells.iter().copied().zip(widths.iter().copied());
        let heights = cells()
            .map(|(cell, width)| cx.measure(cell, Space::UNBOUNDED.with_width(width)).height);
        let (height, mut x) = (heights.fold(0.0, f64::max), 0.0);
        for (cell, width) in cells() {
            cx.place(cell, Rect::from_origin_size((x, 0.0), (width, height)));
            x += width;
        }
        Measured::new((width, height))
    }

    /// A cell's widths can change while the row's size does not, of which the table would not hear.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, ui) = (cx.id(), cx.ui());
        let table = ui.parent(id).filter(|_| self.columns.borrow().is_stale);
        table
            .and_then(|id| ui.handle::<CellGrid>(id))
            .map(|own| ui.update(own, |_, cx| cx.request_layout()));
    }
}
