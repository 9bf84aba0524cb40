//! What a control that is built around a virtual list, such as a table or a tree, adds to it.

use std::ops::Range;
use std::rc::Rc;

use cloisonne_core::{Cx, Handle, Role, WidgetId};

use super::{ListRow, VirtualList};

/// Adapts a [`VirtualList`] that is the body of a larger control.
#[allow(unused_variables, reason = "the defaults ignore their arguments")]
pub trait ListDelegate: 'static {
    /// The roles of the list and of its rows. The control around it tells screen readers the rest.
    fn roles(&self) -> (Role, Role);

    /// The widget that emits the list's events in its place.
    fn emitter(&self) -> Option<WidgetId> {
        None
    }

    /// Whether the control handles Copy, so that the list should offer it while rows are selected.
    fn copies_rows(&self) -> bool {
        false
    }

    /// The widget that screen readers take to have the focus while the list has it.
    fn active_descendant(&self) -> Option<WidgetId> {
        None
    }

    /// Runs when the built rows have been laid out, before the list works out how far it scrolls.
    fn rows_measured(&self, list: &mut VirtualList, cx: &mut Cx<'_>) {}

    /// Runs last, when the rows in view have been built and placed, as after each scroll.
    fn rows_placed(&self, list: &VirtualList, cx: &mut Cx<'_>) {}
}

/// For the control that a list is the body of.
impl VirtualList {
    /// Adapts the list. Call it before the list is mounted.
    pub fn set_delegate(&mut self, delegate: impl ListDelegate) {
        self.delegate = Some(Rc::new(delegate));
    }

    /// The numbers of all the rows.
    pub fn rows(&self) -> Range<usize> {
        self.heights.rows()
    }

    /// The rows that exist now, with their numbers, in order.
    pub fn built_rows(&self) -> impl Iterator<Item = (usize, Handle<ListRow>)> {
        self.live.iter().map(|(&number, &row)| (number, row))
    }

    /// Takes the row that was last scrolled into view by keys or by code, once it is built and `is_ready`.
    pub fn take_revealed_row(
        &mut self,
        is_ready: impl FnOnce(Handle<ListRow>) -> bool,
    ) -> Option<Handle<ListRow>> {
        let row = self.live.get(&self.revealed?).copied().filter(|&row| is_ready(row))?;
        self.revealed = None;
        Some(row)
    }

    /// Shows a row and keeps it built, in a list with no selection.
    pub fn keep_row_in_view(&mut self, cx: &mut Cx<'_>, row: usize) -> Option<WidgetId> {
        self.selecting.cursor = self.heights.nearest(row);
        self.show_row(cx, row);
        Some(self.row(cx, self.selecting.cursor?).id())
    }

    /// The row that has the cursor. It stays built, and follows its key.
    pub fn cursor_row(&self) -> Option<usize> {
        self.selecting.cursor
    }

    /// Puts the cursor on the nearest row, with no scrolling, in a list with no selection.
    pub fn set_cursor_row(&mut self, row: usize) {
        self.selecting.cursor = self.heights.nearest(row);
    }

    /// Makes the rows at least this wide, so that the list can scroll across.
    pub fn set_least_width(&mut self, cx: &mut Cx<'_>, width: f64) {
        if std::mem::replace(&mut self.least_width, width) != width {
            cx.request_layout();
        }
    }
}
