//! Keeps a virtual list's scroll offset and its anchor in agreement.

use std::collections::BTreeMap;
use std::ops::Range;

use cloisonne_core::Cx;
use cloisonne_core::kurbo::{Rect, Size, Vec2};
use cloisonne_core::style::Direction;

use super::VirtualList;
use super::heights::overlap;

/// Offsets this close to the end count as the end.
pub(super) const NEARLY: f64 = 0.5;

/// Emitted by a [`VirtualList`] when the rows that are at least partly in view have changed, or
/// when its keys have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowsShown(pub Range<usize>);

pub(super) fn top_padding(cx: &Cx<'_>) -> f64 {
    cx.content_box().y0 - cx.padding_box().y0
}

/// The position that stays fixed on screen while rows are measured, added or removed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    /// The view starts this far below the top of this row.
    Top(usize, f64),
    /// The view starts with this row, below the heading that sticks over it.
    Start(usize),
    /// The view ends with this row.
    Bottom(usize),
    /// The view ends with whichever row is last.
    End,
}

impl VirtualList {
    /// Scrolls a row to the top, or as near to it as the list goes.
    pub fn scroll_to_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        self.catch_up(cx);
        self.offset = cx.scroll_offset().y;
        self.anchor = Anchor::Start(row);
        cx.request_layout();
    }

    /// Scrolls just far enough to show a row.
    pub fn reveal_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        self.catch_up(cx);
        self.show_row(cx, row);
    }

    pub(super) fn show_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        self.follow_scroll(cx);
        let Some(row) = self.heights.nearest(row) else { return };
        self.revealed = Some(row);
        if self.heights.top(row) < self.offset + self.covered.max(0.0) {
            self.anchor = Anchor::Start(row);
            cx.request_layout();
        } else if self.heights.top(row + 1) > self.offset + cx.content_box().height() {
            self.anchor = Anchor::Bottom(row);
            cx.request_layout();
        }
    }

    /// The rows that are at least partly in view, as last laid out.
    pub fn rows_in_view(&self, cx: &Cx<'_>) -> Range<usize> {
        let top = self.offset - top_padding(cx);
        let last = self.heights.row_at(top + cx.padding_box().height() - NEARLY);
        overlap(&(self.heights.row_at(top)..last.saturating_add(1)), &self.heights.rows())
    }

    pub(super) fn end_offset(&self, cx: &Cx<'_>) -> f64 {
        (self.heights.total() - cx.content_box().height()).max(0.0)
    }

    /// Takes a new anchor if something else has scrolled the list, or if it must stop following its
    /// end because the user is selecting text in it.
    pub(super) fn follow_scroll(&mut self, cx: &mut Cx<'_>) {
        let (id, offset) = (cx.id(), cx.scroll_offset().y);
        let is_held = cx.ui().is_selecting_in(id);
        // Clamping an offset to the scroll range can change it by a rounding error.
        let is_still = (std::mem::replace(&mut self.offset, offset) - offset).abs() < 1e-3;
        if is_still && !(is_held && self.anchor == Anchor::End) {
            return;
        }
        // New padding shortens the scroll range until the list has set it again, which is no scroll.
        let stays = self.anchor == Anchor::End && offset >= cx.ui().scroll_range(id).y1;
        let is_at_end = stays || offset >= self.end_offset(cx) - NEARLY;
        self.anchor = if offset > 0.0 && is_at_end && !is_held {
            Anchor::End
        } else {
            // Anchor to a built row, since the heights of the rows above it may be only estimates.
            let shown = self.rows_in_view(cx);
            let seen = shown.clone().find(|row| offset > 0.0 && self.live.contains_key(row));
            self.anchor_at(seen.unwrap_or(shown.start))
        };
    }

    /// The anchor after renumbering: the first surviving row in view, unless a reorder has
    /// separated it from the next. A list scrolled to its very top stays there, unless rows were
    /// inserted above.
    pub(super) fn anchor_after(
        &self,
        shown: Range<usize>,
        moved: &BTreeMap<usize, usize>,
        is_new: impl Fn(usize) -> bool,
    ) -> Anchor {
        let mut staying = moved.range(shown.start..shown.end.max(shown.start));
        match (self.anchor, staying.next(), staying.next()) {
            (Anchor::End, ..) if self.follows_end => Anchor::End,
            // History that arrives under the first heading in view moves that heading, not its rows.
            (_, Some((&first, _)), Some((&old, &new)))
                if self.heading == Some(first) && new > 0 && is_new(new - 1) =>
            {
                Anchor::Top(new, self.offset - self.heights.top(old))
            }
            (_, Some((&old, &new)), next)
                if self.offset > 0.0
                    && next.is_none_or(|(&next, &to)| to > new && to - new <= next - old) =>
            {
                Anchor::Top(new, (self.offset - self.heights.top(old)).max(0.0))
            }
            (_, Some((&old, &new)), next)
                if self.offset <= 0.0
                    && new > old
                    && next.is_none_or(|(_, &to)| to > new)
                    && is_new(0) =>
            {
                Anchor::Top(new, -self.heights.top(old))
            }
            _ => self.anchor_at(shown.start),
        }
    }

    pub(super) fn anchor_at(&self, row: usize) -> Anchor {
        Anchor::Top(row, self.offset - self.heights.top(row))
    }

    pub(super) fn scroll_to_anchor(&mut self, cx: &mut Cx<'_>) {
        let (content, end) = (cx.content_box().size(), self.end_offset(cx));
        let offset = match self.anchor {
            Anchor::Top(row, _) if row < self.heights.rows().start => 0.0,
            Anchor::Top(row, below) => self.heights.top(row) + below,
            Anchor::Start(row) => self.heights.top(row) - self.room_for_heading(cx, row),
            Anchor::Bottom(row) => self.heights.top(row + 1) - content.height,
            Anchor::End => end,
        };
        // Rounding error alone must not scroll. The core treats a scroll range under 0.01 as none.
        let offset = if (offset - self.offset).abs() < 1e-3 { self.offset } else { offset };
        self.offset = if end > 0.02 { offset.clamp(0.0, end) } else { 0.0 };
        let padding = cx.padding_box().size() - content;
        let extent = Size::new(self.least_width.max(content.width), self.heights.total()) + padding;
        let rtl = cx.direction() == Direction::Rtl;
        let left = if rtl { cx.padding_box().width() - extent.width } else { 0.0 };
        cx.set_scroll_extent(Rect::from_origin_size((left, 0.0), extent));
        cx.scroll_to(Vec2::new(cx.scroll_offset().x, self.offset));
    }
}
