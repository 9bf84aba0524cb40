//! The marked parts of a text: its highlights, its selection, and the places where that can end.

use std::borrow::Cow;
use std::ops::Range;

use kurbo::Rect;

use super::TextLayout;
use crate::display::Item;
use crate::style::{ColorValue, Computed, PartColor};
use crate::text::boundary::{next_grapheme, next_word, previous_grapheme, previous_word};
use crate::text::caret::Caret;
use crate::text::flatten::OBJECT;
use crate::text::shown::Marked;
use crate::text::span::{Part, StyledRange};
use crate::text::{Highlight, HighlightLayer, Pen, TextContext, Unit};

impl TextLayout {
    /// Replaces the highlights of one layer. True if that changed anything. They keep their offsets
    /// when the text changes, and what lies past its end is left out.
    pub fn set_highlights(
        &mut self,
        layer: HighlightLayer,
        highlights: impl IntoIterator<Item = (Range<usize>, Highlight)>,
    ) -> bool {
        let new = highlights.into_iter().filter(|(bytes, _)| !bytes.is_empty());
        let new = Vec::from_iter(new.map(|(bytes, highlight)| Marked { layer, bytes, highlight }));
        if new.is_empty() && self.extras.is_none() {
            return false;
        }
        let marks = &mut self.extras.get_or_insert_default().marks;
        let old = marks.partition_point(|own| own.layer < layer)
            ..marks.partition_point(|own| own.layer <= layer);
        if marks[old.clone()] == new {
            return false;
        }
        if marks[old.clone()].iter().chain(&new).any(|own| own.highlight.0.styles_text()) {
            (self.shaped, self.described) = (None, None);
        }
        marks.splice(old, new);
        true
    }

    /// The bytes that are [selected](crate::Ui::set_text_selectable).
    pub fn selection(&self) -> Range<usize> {
        let Range { start, end } = self.extras.as_ref().map_or(0..0, |own| own.selected.clone());
        self.text.floor_char_boundary(start)..self.text.floor_char_boundary(end)
    }

    /// True if the selection has changed.
    pub(crate) fn set_selection(&mut self, bytes: Range<usize>) -> bool {
        let bytes = if bytes.is_empty() { 0..0 } else { bytes };
        let changed = self.extras.as_ref().map_or(0..0, |own| own.selected.clone()) != bytes;
        if changed {
            self.extras.get_or_insert_default().selected = bytes;
        }
        changed
    }

    /// Marks some bytes as a selection is marked, such as those of a link that has the focus.
    pub fn set_focused_part(&mut self, bytes: Range<usize>) {
        if self.extras.is_some() || !bytes.is_empty() {
            self.extras.get_or_insert_default().focused = bytes;
        }
    }

    /// Some of the text as it is copied or read out: without what is hidden, or what stands for a
    /// view with no text.
    pub fn spoken(&self, bytes: Range<usize>) -> Cow<'_, str> {
        let own = |within: Range<usize>| {
            let part = within.start.max(bytes.start)..within.end.min(bytes.end);
            self.text.get(part).unwrap_or_default()
        };
        if self.boxes().is_empty() {
            return own(0..self.text.len()).into();
        }
        let mut start = 0;
        let parts = self.spans().iter().map(|span| {
            let part = own(std::mem::replace(&mut start, span.end)..span.end);
            let owner =
                span.style.owner.and_then(|at| self.extras.as_ref()?.box_styles.get(at as usize));
            let is_left_out = owner.is_some_and(|own| !own.is_visible)
                || span.style.part == Part::Hidden
                || part.chars().eq([OBJECT]);
            if is_left_out { "" } else { part }
        });
        String::from_iter(parts).into()
    }

    /// Whether there is more to paint than spans: a selection or highlights.
    #[inline]
    pub(crate) fn is_marked(&self) -> bool {
        self.extras.as_ref().is_some_and(|own| {
            !(own.marks.is_empty() && own.selected.is_empty() && own.focused.is_empty())
        })
    }

    /// Resolves the colours of the highlights, and draws their backgrounds and the selection.
    #[inline(never)]
    pub(crate) fn draw_marks(&mut self, pen: &Pen, style: &Computed, push: &mut impl FnMut(Item)) {
        let resolve = |color: &ColorValue| style.reading(|inherited| color.resolve(inherited));
        if let Some(shown) = self.extras.as_mut().and_then(|own| own.shown.as_mut()) {
            for (index, color) in &shown.tints {
                shown.ranges[*index].style.color = Some(resolve(color));
            }
        }
        for mark in self.extras.iter().flat_map(|own| &own.marks) {
            if let Some(color) = &mark.highlight.0.background {
                let (pen, bytes) = (self.own_pen(pen.clone()), mark.bytes_in(&self.text));
                pen.highlight_letters(self.shaped(), &bytes, resolve(color), push);
            }
        }
        let focused = self.extras.iter().map(|own| own.focused.clone());
        for bytes in focused.chain([self.selection()]).filter(|bytes| !bytes.is_empty()) {
            self.highlight(pen.clone(), &bytes, style.part_color(PartColor::Selection), push);
        }
    }

    /// The place of a caret at `offset`: a rectangle of no width, and the height of its line.
    pub(crate) fn caret_rect(&mut self, cx: &mut impl TextContext, offset: usize) -> Rect {
        self.arranged(cx).caret_rect(Caret::before(offset))
    }

    /// Whether the paragraph at `offset` runs from right to left.
    pub(crate) fn is_rtl_at(&mut self, cx: &mut impl TextContext, offset: usize) -> bool {
        let shaped = self.arranged(cx);
        shaped.lines[shaped.line_index(Caret::before(offset))].rtl
    }

    /// The offset one `unit` after or before `offset`, or `None` at that end of the text. A view is
    /// passed as a whole.
    pub(crate) fn step(&self, offset: usize, unit: Unit, forwards: bool) -> Option<usize> {
        let text = &self.text;
        let to = match (unit, forwards) {
            _ if offset == if forwards { text.len() } else { 0 } => return None,
            (Unit::Caret, true) => next_grapheme(text, offset)?,
            (Unit::Caret, false) => previous_grapheme(text, offset)?,
            (_, true) => next_word(text, offset),
            (_, false) => previous_word(text, offset),
        };
        let whole = self.widened_to_views(to..to);
        Some(if forwards { whole.end } else { whole.start })
    }

    /// `bytes`, with all of any view that one of its ends lies within.
    pub(super) fn widened_to_views(&self, bytes: Range<usize>) -> Range<usize> {
        let spans = self.spans();
        let around = |offset: usize| {
            let at = spans.partition_point(|span| span.end <= offset);
            let start = at.checked_sub(1).map_or(0, |before| spans[before].end);
            let is_within = |own: &&StyledRange| own.style.part != Part::Text && start < offset;
            spans.get(at).filter(is_within).map_or(offset..offset, |own| start..own.end)
        };
        around(bytes.start).start..around(bytes.end).end
    }
}
