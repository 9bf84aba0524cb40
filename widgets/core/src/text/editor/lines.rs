//! Access to the text by logical line: line ends separate lines, and wrapping does not.

use std::ops::Range;

use super::Editor;
use crate::text::TextContext;

/// Where a line is, for a gutter to stand beside. Lengths are logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownLine {
    /// Which line it is, from zero.
    pub index: usize,
    /// The distance from the top of the view to the top of the line.
    pub top: f64,
    /// The height of the line, including all the rows that it wraps onto.
    pub height: f64,
}

impl Editor {
    /// The length of the text in bytes.
    pub fn len(&self) -> usize {
        self.in_text(self.document.len())
    }

    /// A copy of these bytes, as far as they are whole characters of the text.
    pub fn text_in(&self, bytes: Range<usize>) -> String {
        let Range { start, end } = self.in_document(bytes);
        let (start, end) = (self.document.floor_char(start), self.document.floor_char(end));
        let composed = self.preedit.clone().unwrap_or_default();
        let around = [start..end.min(composed.start), start.max(composed.end)..end];
        let parts = around.into_iter().filter(|bytes| !bytes.is_empty());
        parts.flat_map(|bytes| self.document.chunks(bytes)).collect()
    }

    /// How many lines there are. Empty text has one.
    pub fn line_count(&self) -> usize {
        self.document.line_count()
    }

    /// The line that a byte is in, from zero. Past the text, the last.
    pub fn line_at(&self, offset: usize) -> usize {
        self.document.number(self.document.at_offset(self.in_document(offset..offset).start))
    }

    /// The bytes of a line, without its line end.
    pub fn line_range(&self, line: usize) -> Option<Range<usize>> {
        let bytes = self.document.line_bytes(self.document.line_end(line)?);
        Some(self.in_text(bytes.start)..self.in_text(bytes.end))
    }

    /// The end of the selection that moves.
    pub fn caret(&self) -> usize {
        self.in_text(self.selection.focus.offset)
    }

    /// How many characters of its line come before the caret.
    pub fn column(&self) -> usize {
        self.document
            .column(self.preedit.as_ref().map_or(self.selection.focus.offset, |own| own.start))
    }

    /// The lines in the view that was last [arranged](Editor::arrange), or within `margin` of it.
    pub fn shown_lines(&mut self, cx: &mut impl TextContext, margin: f64) -> Vec<ShownLine> {
        let view = self.view.rect.inflate(0.0, margin);
        self.prepare(cx, view);
        let document = &self.document;
        let first = document.first_piece(document.at_height(view.y0).0);
        let mut bottom = document.top(first);
        let starts =
            std::iter::successors(Some(first), |&at| document.next(document.last_piece(at)));
        let shown = (document.number(first)..).zip(starts).map_while(|(index, at)| {
            let last = document.last_piece(at);
            let above = if last == at { 0.0 } else { document.top(last) - document.top(at) };
            let (top, height) = (bottom, above + f64::from(document[last].height));
            bottom += height.max(1.0);
            (top <= view.y1).then_some(ShownLine { index, top: top - self.view.rect.y0, height })
        });
        shown.collect()
    }

    /// Converts a range of the text to a range of the document, which also holds the preedit.
    pub(super) fn in_document(&self, bytes: Range<usize>) -> Range<usize> {
        let composed = self.preedit.clone().unwrap_or_default();
        let past = |offset: usize, is_past| {
            offset.saturating_add(if is_past { composed.len() } else { 0 })
        };
        let start = past(bytes.start, bytes.start >= composed.start);
        start..past(bytes.end, bytes.end > composed.start).max(start)
    }

    pub(super) fn in_text(&self, offset: usize) -> usize {
        let composed = self.preedit.clone().unwrap_or_default();
        offset - (offset.clamp(composed.start, composed.end) - composed.start)
    }
}
