//! Lays the pieces of a long line that does not wrap side by side.
//!
//! Only the pieces near the view are shaped, and the widths of the rest are estimates, as the heights
//! of paragraphs are. Any other paragraph counts here as a line of one piece, whose left is zero.

use kurbo::Rect;

use super::Editor;
use super::document::At;
use crate::text::TextContext;

impl Editor {
    /// Whether a paragraph shares its row with other pieces of its line.
    #[inline]
    pub(super) fn shares_row(&self, at: At) -> bool {
        !self.document.estimate.wraps && self.document[at].is_piece()
    }

    /// The sums of the document's widths before and after the line that a piece is in.
    fn line_extent(&self, at: At) -> (f64, f64) {
        let (first, last) = (self.document.first_piece(at), self.document.last_piece(at));
        let end = self.document.width_before(last) + f64::from(self.document[last].width);
        (self.document.width_before(first), end)
    }

    pub(super) fn width_of_pieces(&self, at: At) -> f64 {
        let (start, end) = self.line_extent(at);
        end - start
    }

    /// The x of a paragraph's left edge.
    #[inline]
    pub(super) fn left(&self, at: At) -> f64 {
        if !self.shares_row(at) {
            return 0.0;
        }
        let ((start, end), before) = (self.line_extent(at), self.document.width_before(at));
        match self.is_rtl(at) {
            true => end - before - f64::from(self.document[at].width),
            false => before - start,
        }
    }

    /// The piece in the row of `at` that is nearest to `x`.
    fn piece_at(&self, at: At, x: f64) -> At {
        if !self.shares_row(at) {
            return at;
        }
        let (first, last) = (self.document.first_piece(at), self.document.last_piece(at));
        let (start, end) = self.line_extent(at);
        match self.document.at_width(if self.is_rtl(at) { end - x } else { start + x }) {
            found if found.start < first.start => first,
            found if found.start > last.start => last,
            found => found,
        }
    }

    /// As [`Self::piece_at`], and shapes the piece. Its true width may put another at `x`.
    pub(super) fn shape_piece_at(&mut self, cx: &mut impl TextContext, at: At, x: f64) -> At {
        loop {
            let found = self.piece_at(at, x);
            let is_final = !self.shares_row(found) || self.document[found].shaped.is_some();
            self.shape(cx, found);
            if is_final {
                return found;
            }
        }
    }

    fn next_on_screen(&self, at: At, right: bool) -> Option<At> {
        self.document.across_cut(at, right != self.is_rtl(at))
    }

    /// Shapes a piece, and `reach` of its line on each side.
    pub(super) fn shape_across(&mut self, cx: &mut impl TextContext, from: At, reach: f64) {
        self.shape(cx, from);
        for forwards in [false, true] {
            let (mut at, mut left) = (from, reach);
            while let Some(next) = self.document.across_cut(at, forwards).filter(|_| left > 0.0) {
                at = next;
                left -= f64::from(self.shape(cx, at).natural.width).max(1.0);
            }
        }
    }

    /// Shapes the pieces that [`Self::pieces_in`] will give.
    pub(super) fn shape_pieces_in(&mut self, cx: &mut impl TextContext, row: At, visible: Rect) {
        let mut at = self.shape_piece_at(cx, row, visible.x0);
        let mut right = self.left(at) + f64::from(self.document[at].width);
        while let Some(next) = self.next_on_screen(at, true).filter(|_| right < visible.x1) {
            at = next;
            right += f64::from(self.shape(cx, at).natural.width);
        }
    }

    /// The pieces of a row that lie between the sides of `visible`, each with its left.
    pub(super) fn pieces_in(&self, row: At, visible: Rect) -> impl Iterator<Item = (At, f64)> {
        let first = self.piece_at(row, visible.x0);
        std::iter::successors(Some((first, self.left(first))), move |&(at, left)| {
            let right = left + f64::from(self.document[at].width);
            Some((self.next_on_screen(at, true).filter(|_| right < visible.x1)?, right))
        })
    }

    /// The piece to hold still while the widths beside it are corrected, and its left. It is the one
    /// at `x` in the caret's row, if that is in view and in pieces, or else in the first that is.
    pub(super) fn anchor_across(&self, view: Rect, x: f64) -> Option<(At, f64)> {
        if self.document.estimate.wraps || !self.document.has_cuts() {
            return None;
        }
        let first = self.document.at_height(view.y0).0;
        let rows = std::iter::successors(Some(first), |&at| self.next_row(at, true));
        let rows = rows.take_while(|&at| self.document.top(at) <= view.y1);
        let lacks_caret = |at: At| {
            let bytes = self.document.line_bytes(at);
            !(bytes.start..=bytes.end).contains(&self.selection.focus.offset)
        };
        let row = rows.filter(|&at| self.shares_row(at)).min_by_key(|&at| lacks_caret(at))?;
        let piece = self.piece_at(row, x);
        Some((piece, self.left(piece)))
    }
}
