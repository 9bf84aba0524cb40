//! Highlights, cut at line ends. Each piece is kept in its paragraph, so an edit moves only those of
//! the paragraphs that it touches.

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
    /// Whether this piece continues a highlight from the previous paragraph.
    is_continued: bool,
    pub highlight: Highlight,
}

impl Mark {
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
                style.weight = look.bold.then_some(700.0).or(style.weight);
                style.italic |= look.italic;
                style.underline |= look.underline;
                style.strikethrough |= look.strikethrough;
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
                let piece =
                    Mark { bytes, is_continued: mark.is_continued || at != first, ..mark.clone() };
                let place = paragraph.marks.partition_point(|own| own.layer <= mark.layer);
                paragraph.marks.insert(place, piece);
                if mark.highlight.0.styles_text() {
                    paragraph.unshape();
                }
            }
            next = self.next(at);
        }
        first
    }

    /// The marks of consecutive paragraphs, in document offsets, with their pieces joined again.
    pub fn joined_marks(&self, paragraphs: impl Iterator<Item = At>) -> Vec<Mark> {
        // `open` has the indices of the marks that reach the start of this paragraph.
        let (mut all, mut open) = (Vec::<Mark>::new(), Vec::<usize>::new());
        for at in paragraphs {
            let mut reaching = Vec::new();
            for piece in &self[at].marks {
                let bytes = at.start + piece.bytes.start..at.start + piece.bytes.end;
                let joins = |&index: &usize| {
                    piece.is_continued
                        && all[index].layer == piece.layer
                        && all[index].highlight == piece.highlight
                };
                let index =
                    open.iter().position(joins).map(|found| open.remove(found)).unwrap_or_else(
                        || {
                            all.push(Mark { bytes: bytes.clone(), ..piece.clone() });
                            all.len() - 1
                        },
                    );
                all[index].bytes.end = bytes.end;
                reaching.extend((piece.bytes.end == self[at].len()).then_some(index));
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
            let removed = paragraph.marks.extract_if(.., is_within);
            if removed.filter(|mark| mark.highlight.0.styles_text()).count() > 0 {
                paragraph.unshape();
            }
            next = self.next(at);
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
