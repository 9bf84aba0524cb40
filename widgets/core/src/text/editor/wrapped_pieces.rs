//! Hides the cuts of a long line that wraps.
//!
//! Each piece starts on a row of its own, so near the view each cut is *fitted*: moved to where a row
//! would start anyway. A change thus runs on through the pieces in view, and the rest wait until they
//! are scrolled to.

use super::Editor;
use super::document::At;
use crate::text::TextContext;
use crate::text::boundary::floor_grapheme;

/// A piece's last row is as a rule decided by this many bytes of the next piece.
pub(super) const LOOKAHEAD: usize = 256;

/// Rows depend on all the text before them. Fitting starts at most this many pieces above the view,
/// so rows in view shift once for each so many that are scrolled up through.
const MAX_RUN_UP: usize = 32;

/// The height of a line is measured exactly if it has up to this many bytes.
const MAX_MEASURED: usize = 1 << 15;

impl Editor {
    fn needs_fitting(&self, at: At) -> bool {
        self.document[at].is_cut && !self.document[at].is_fitted
    }

    /// Fits the cuts within `reach` above and below a paragraph, and gives it with its new start.
    pub(super) fn fit_cuts(&mut self, cx: &mut impl TextContext, mut from: At, reach: f64) -> At {
        let (mut first, mut left) = (from, reach);
        while let Some(above) = self.document.previous(first).filter(|_| left > 0.0) {
            first = above;
            left -= f64::from(self.shape(cx, above).height()).max(1.0);
        }
        if self.needs_fitting(first) {
            let above = std::iter::successors(Some(first), |&at| self.document.previous(at));
            let run_up = above.take_while(|&at| self.needs_fitting(at)).take(MAX_RUN_UP);
            first = run_up.last().unwrap_or(first);
        }
        let (mut next, mut left, mut is_below) = (Some(first), reach, false);
        while let Some(at) = next {
            self.fit_cut(cx, at);
            if is_below {
                left -= f64::from(self.shape(cx, at).height()).max(1.0);
            } else if (at.block, at.index) == (from.block, from.index) {
                (from, is_below) = (at, true);
            }
            next = self.document.next(at).filter(|_| !is_below || left > 0.0);
        }
        from
    }

    /// Moves the cut after a piece to the nearest start of a row, if there is one.
    pub(super) fn fit_cut(&mut self, cx: &mut impl TextContext, at: At) {
        let Some(next) = self.document.next(at).filter(|_| self.needs_fitting(at)) else { return };
        let (len, more) = (self.document[at].text.len(), self.document[next].text.len());
        let mut starts = self.row_starts(cx, at, next.start + more.min(LOOKAHEAD));
        if more > LOOKAHEAD && starts.last().is_none_or(|&start| start < len) {
            starts = self.row_starts(cx, at, next.start + more);
        }
        let nearest = starts.into_iter().min_by_key(|start| start.abs_diff(len));
        if let Some(nearest) = nearest.filter(|&nearest| nearest != len) {
            self.document.move_cut(at, nearest);
        }
        self.document[at].is_fitted = true;
    }

    /// Where in the text from `first` to the offset `end` each row but the first starts.
    fn row_starts(&self, cx: &mut impl TextContext, first: At, end: usize) -> Vec<usize> {
        let joined = self.document.joined(first, end);
        let mut shaped = self.shape_as(cx, first, &joined);
        shaped.set_width(self.view.line_width());
        let starts = shaped.lines.iter().map(|line| shaped.line_start(line).offset);
        let inside = 1..joined.text.len();
        starts.map(|at| floor_grapheme(&joined.text, at)).filter(|at| inside.contains(at)).collect()
    }

    /// The height of the cut line that starts at `first`, at a width that its cuts may not be fitted
    /// to. Once that is known to pass `limit`, the rest of the line is left out.
    pub(super) fn height_of_pieces(
        &mut self,
        cx: &mut impl TextContext,
        first: At,
        width: f32,
        limit: f64,
    ) -> f64 {
        let row = f64::from(self.document.estimate.line_height);
        let (mut next, mut end, mut sum, mut cuts) = (Some(first), first.start, 0.0, 0.0);
        while let Some(at) = next {
            sum += f64::from(self.shape(cx, at).extent(width).height);
            (end, cuts) = (at.start + self.document[at].text.len(), cuts + 1.0);
            // A cut adds at most one row.
            let is_too_long = end - first.start > MAX_MEASURED;
            if sum - cuts * row >= limit || is_too_long && sum >= limit {
                return limit;
            }
            next = self.document.across_cut(at, true);
        }
        if end - first.start > MAX_MEASURED {
            return sum;
        }
        self.shape_as(cx, first, &self.document.joined(first, end)).extent(width).height.into()
    }
}
