//! Highlights, kept as a mark in each paragraph that they cover, so an edit moves only those of the
//! paragraphs that it touches.

use std::ops::Range;

use peniko::Color;

use super::Editor;
use super::document::{At, Document, Paragraph};
use crate::style::ColorValue;
use crate::text::span::{SpanStyle, StyledRange};
use crate::text::{Highlight, HighlightLayer};

#[derive(Clone)]
pub(super) struct Mark {
    /// Never empty. It may cover the line end.
    pub bytes: Range<usize>,
    layer: HighlightLayer,
    /// Whether this mark continues a highlight from the previous paragraph.
    is_continued: bool,
    pub highlight: Highlight,
}

impl Mark {
    fn is_like(&self, other: &Self) -> bool {
        self.layer == other.layer && self.highlight == other.highlight
    }

    /// Adjusts the mark after `old` is replaced by `len` bytes, and says whether any of it is left.
    /// New text joins the mark only if there is marked text on both sides.
    pub fn follow(&mut self, old: &Range<usize>, len: usize) -> bool {
        let Range { start, end } = self.bytes;
        let after = |offset: usize| offset.max(old.end) - old.len() + len;
        let stays = start < old.start || self.is_continued && start == old.start;
        let start = if stays { start } else { after(start) };
        self.bytes = start..if end <= old.end { end.min(old.start) } else { after(end) };
        !self.bytes.is_empty()
    }
}

impl Paragraph {
    /// Styled ranges that cover the paragraph's whole text, or none if it is all plain.
    pub fn spans(&self, resolve: &dyn Fn(&ColorValue) -> Color) -> Vec<StyledRange> {
        let len = self.text.len();
        let marks = self
            .marks
            .iter()
            .filter(|mark| mark.highlight.0.styles_text() && mark.bytes.start < len);
        let edges = marks.clone().flat_map(|mark| [mark.bytes.start, mark.bytes.end.min(len), len]);
        let mut ends = Vec::from_iter(edges.filter(|&end| end > 0));
        ends.sort_unstable();
        ends.dedup();
        let mut spans = Vec::from_iter(
            ends.iter().map(|&end| StyledRange { end, style: SpanStyle::default() }),
        );
        for Mark { bytes, highlight: Highlight(look), .. } in marks {
            let [first, last] =
                [bytes.start, bytes.end].map(|at| ends.partition_point(|&end| end <= at));
            let color = look.color.as_ref().map(resolve);
            for StyledRange { style, .. } in &mut spans[first..last] {
                style.color = color.or(style.color);
                look.lay_over(style);
            }
        }
        spans
    }
}

impl Document {
    /// Adds a mark whose range is in document offsets. `at` is a hint for the search, which is
    /// short if `at` is what the previous call returned.
    pub fn add_mark(&mut self, at: At, mark: Mark) -> At {
        let first = self.seek(at, mark.bytes.start);
        let mut next = Some(first);
        while let Some(at) = next.filter(|at| at.start < mark.bytes.end) {
            let paragraph = &mut self[at];
            let within = |offset: usize| match offset.saturating_sub(at.start) {
                offset if offset > paragraph.text.len() => paragraph.len(),
                offset => paragraph.text.floor_char_boundary(offset),
            };
            let bytes = within(mark.bytes.start)..within(mark.bytes.end);
            if !bytes.is_empty() {
                let part =
                    Mark { bytes, is_continued: mark.is_continued || at != first, ..mark.clone() };
                let place = paragraph.marks.partition_point(|own| own.layer <= mark.layer);
                paragraph.marks.insert(place, part);
                if mark.highlight.0.styles_text() {
                    paragraph.unshape();
                }
            }
            next = self.next(at);
        }
        first
    }

    /// The marks of consecutive paragraphs, in document offsets, with their parts joined again.
    pub fn joined_marks(&self, paragraphs: impl Iterator<Item = At>) -> Vec<Mark> {
        // `open` has the indices of the marks that reach the start of this paragraph.
        let (mut all, mut open) = (Vec::<Mark>::new(), Vec::<usize>::new());
        for at in paragraphs {
            let mut reaching = Vec::new();
            for part in &self[at].marks {
                let bytes = at.start + part.bytes.start..at.start + part.bytes.end;
                let joins = |&index: &usize| part.is_continued && all[index].is_like(part);
                let index =
                    open.iter().position(joins).map(|found| open.remove(found)).unwrap_or_else(
                        || {
                            all.push(Mark { bytes: bytes.clone(), ..part.clone() });
                            all.len() - 1
                        },
                    );
                all[index].bytes.end = bytes.end;
                reaching.extend((part.bytes.end == self[at].len()).then_some(index));
            }
            open = reaching;
        }
        all
    }

    fn remove_marks(&mut self, layer: HighlightLayer, within: Range<usize>) {
        let mut next = Some(self.at_offset(within.start));
        while let Some(at) = next.filter(|at| at.start < within.end) {
            let paragraph = &mut self[at];
            let is_within = |mark: &mut Mark| {
                let bytes = at.start + mark.bytes.start..at.start + mark.bytes.end;
                mark.layer == layer && bytes.start < within.end && within.start < bytes.end
            };
            let removed = Vec::from_iter(paragraph.marks.extract_if(.., is_within));
            if removed.iter().any(|mark| mark.highlight.0.styles_text()) {
                paragraph.unshape();
            }
            for mark in removed {
                self.remove_across_cuts(at, mark.clone(), false);
                self.remove_across_cuts(at, mark, true);
            }
            next = self.next(at);
        }
    }

    /// Removes the rest of a removed mark's highlight from the later or earlier pieces of its line.
    fn remove_across_cuts(&mut self, mut at: At, mut mark: Mark, forwards: bool) {
        while let Some(next) = self.across_cut(at, forwards) {
            let meets_cut = |mark: &Mark, at: At, at_end: bool| match at_end {
                true => mark.bytes.end == self[at].len(),
                false => mark.is_continued,
            };
            if !meets_cut(&mark, at, forwards) {
                return;
            }
            let is_rest = |own: &Mark| own.is_like(&mark) && meets_cut(own, next, !forwards);
            let Some(index) = self[next].marks.iter().position(is_rest) else { return };
            (at, mark) = (next, self[next].marks.remove(index));
            if mark.highlight.0.styles_text() {
                self[at].unshape();
            }
        }
    }
}

impl Editor {
    /// Removes the highlights of a layer that overlap `within`, and adds `highlights`. A highlight
    /// that spans lines is removed a line at a time. The cost is proportional to the lines touched,
    /// and is lowest if the new highlights are in order.
    ///
    /// Highlights follow edits: one grows when text is typed inside it, and is removed with its
    /// text.
    pub fn set_highlights(
        &mut self,
        layer: HighlightLayer,
        within: Range<usize>,
        highlights: impl IntoIterator<Item = (Range<usize>, Highlight)>,
    ) {
        self.document.remove_marks(layer, self.in_document(within));
        self.has_had_highlights = true;
        let mut at = At::default();
        for (bytes, highlight) in highlights {
            let mark =
                Mark { bytes: self.in_document(bytes), layer, is_continued: false, highlight };
            at = self.document.add_mark(at, mark);
        }
    }

    /// Where the highlights of a layer are now, in the order of their starts.
    pub fn highlights(&self, layer: HighlightLayer) -> Vec<Range<usize>> {
        let all = self.document.joined_marks(self.document.onwards(At::default())).into_iter();
        let all = all.filter(|mark| mark.layer == layer).map(|mark| mark.bytes);
        let mut all =
            Vec::from_iter(all.map(|bytes| self.in_text(bytes.start)..self.in_text(bytes.end)));
        all.sort_by_key(|bytes| bytes.start);
        all
    }
}
