//! Keeps the heading of the first row in view at the top, until the next heading pushes it out.

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::{Cx, Ui};

use super::VirtualList;
use super::scrolling::top_padding;

pub(super) type HeadingOf = Box<dyn Fn(&Ui, usize) -> Option<usize>>;

impl VirtualList {
    /// The heading that a row is under, or the row itself if it is one.
    pub(super) fn heading_of(&self, cx: &mut Cx<'_>, row: usize) -> Option<usize> {
        let (find, rows) = (self.find_heading.as_ref()?, self.heights.rows());
        let found = if rows.contains(&row) { find(cx.ui(), row) } else { None };
        found.filter(|heading| (rows.start..=row).contains(heading))
    }

    /// How much of the content box a row's heading covers while it sticks. It covers the padding first.
    pub(super) fn room_for_heading(&self, cx: &mut Cx<'_>, row: usize) -> f64 {
        let Some(own) = self.heading_of(cx, row).filter(|&own| own < row) else { return 0.0 };
        (self.heights.top(own + 1) - self.heights.top(own) - top_padding(cx)).max(0.0)
    }

    /// Moves the heading from its place among the rows to the top of the view.
    pub(super) fn stick_heading(&mut self, cx: &mut Cx<'_>) {
        let (mut stuck, shown) = (None, self.rows_in_view(cx));
        self.covered = 0.0;
        if let Some(heading) = self.heading {
            let [place, bottom] = [heading, heading + 1].map(|row| self.heights.top(row));
            let next = shown.skip(1).find(|&row| self.heading_of(cx, row) == Some(row));
            let lowest = next.map_or(f64::MAX, |next| self.heights.top(next) - (bottom - place));
            // Content scrolls by whole device pixels, so a heading at the exact offset would shake.
            let scrolled = (self.offset * cx.scale()).round() / cx.scale();
            let top = (scrolled - top_padding(cx)).min(lowest);
            if top > place {
                cx.ui().set_offset(self.live[&heading], Vec2::new(0.0, top));
                (stuck, self.covered) = (Some(heading), top + bottom - place - self.offset);
            }
        }
        for (&number, &row) in &self.live {
            cx.ui().set_class(row, "stuck", stuck == Some(number));
        }
    }
}
