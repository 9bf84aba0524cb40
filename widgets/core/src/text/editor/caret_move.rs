//! Moves the caret, by key and by pointer.

use std::ops::Range;

use kurbo::Point;

use super::document::At;
use super::{Editor, Selection};
use crate::style::Direction;
use crate::text::boundary::{next_grapheme, next_word, previous_grapheme, previous_word};
use crate::text::caret::Caret;
use crate::text::{TextContext, Unit};

/// A movement of the caret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaretMove {
    /// One grapheme to the left on the screen, whichever way the text runs.
    Left,
    /// One grapheme to the right on the screen.
    Right,
    /// One grapheme towards the start of the text.
    Previous,
    /// One grapheme towards the end of the text.
    Next,
    /// [`CaretMove::PreviousWord`], or the next where paragraphs run from right to left.
    WordLeft,
    /// [`CaretMove::NextWord`], or the previous where paragraphs run from right to left.
    WordRight,
    /// To the start of this word or the one before.
    PreviousWord,
    /// To the end of this word or the one after.
    NextWord,
    /// To the line above.
    Up,
    /// To the line below.
    Down,
    /// Up by the height of the view.
    PageUp,
    /// Down by the height of the view.
    PageDown,
    /// To the start of the line, as it is wrapped.
    LineStart,
    /// To the end of the line, as it is wrapped.
    LineEnd,
    /// To the start of the text.
    Start,
    /// To the end of the text.
    End,
}

impl Editor {
    /// Moves the caret. With `extend`, the other end of the selection stays where it is.
    pub fn move_caret(&mut self, cx: &mut impl TextContext, motion: CaretMove, extend: bool) {
        self.set_preedit("", None);
        self.history.close();
        let (range, rtl) = (self.selection(), cx.parts().1.direction == Direction::Rtl);
        let collapses = !extend && !range.is_empty();
        let focus = match motion {
            CaretMove::Left | CaretMove::Right
                if collapses && (motion == CaretMove::Right) != rtl =>
            {
                Caret::after(range.end)
            }
            CaretMove::Next if collapses => Caret::after(range.end),
            CaretMove::Left | CaretMove::Right | CaretMove::Previous if collapses => {
                Caret::before(range.start)
            }
            _ => self.target(cx, motion),
        };
        let vertical = matches!(
            motion,
            CaretMove::Up | CaretMove::Down | CaretMove::PageUp | CaretMove::PageDown
        );
        self.goal = self.goal.filter(|_| vertical);
        let anchor = if extend { self.selection.anchor } else { focus.offset };
        self.selection = Selection { anchor, focus };
    }

    /// Selects the `unit` at `point`, or with `extend`, all from the selection's anchor to it.
    pub fn press(&mut self, cx: &mut impl TextContext, point: Point, unit: Unit, extend: bool) {
        self.set_preedit("", None);
        let anchor = self.selection.anchor;
        let range = if extend { anchor..anchor } else { self.unit_at(cx, point, unit).0 };
        self.grabbed = (range, unit);
        self.drag(cx, point);
    }

    /// Selects from what the latest [`Editor::press`] selected to `point`, in the same units.
    pub fn drag(&mut self, cx: &mut impl TextContext, point: Point) {
        self.set_preedit("", None);
        self.history.close();
        // The text may have changed since the press.
        let (grabbed, unit) = self.grabbed.clone();
        let grabbed = self.floor(grabbed.start)..self.floor(grabbed.end);
        let (range, caret) = self.unit_at(cx, point, unit);
        let (anchor, focus) = if range.start < grabbed.start {
            (grabbed.end, Caret::before(range.start))
        } else {
            (grabbed.start, Caret::after(range.end.max(grabbed.end)))
        };
        self.place(Selection { anchor, focus: if unit == Unit::Caret { caret } else { focus } });
    }

    fn unit_at(
        &mut self,
        cx: &mut impl TextContext,
        to: Point,
        unit: Unit,
    ) -> (Range<usize>, Caret) {
        self.restyle(cx);
        let (at, top) = self.document.at_height(to.y);
        self.shape(cx, at);
        let (text, shaped) = (&self.document[at].text, self.shaped(at));
        let unit = if self.masked && unit == Unit::Word { Unit::Paragraph } else { unit };
        let (range, caret) = shaped.unit_at(text, Point::new(to.x, to.y - top), unit);
        (at.start + range.start..at.start + range.end, self.global(at, caret))
    }

    /// Where `motion` leads from the caret.
    pub(super) fn target(&mut self, cx: &mut impl TextContext, motion: CaretMove) -> Caret {
        self.restyle(cx);
        let rtl = cx.parts().1.direction == Direction::Rtl;
        let (at, caret) = self.local(self.selection.focus);
        let (text, offset) = (&self.document[at].text, caret.offset);
        let (start, end) = (Caret::before(0), Caret::after(self.document.len()));
        let line_end_before = Caret::after(self.floor(at.start.saturating_sub(1)));
        let line_end_after = Caret::before(at.start + self.document[at].len());
        match motion {
            CaretMove::Start => start,
            CaretMove::End => end,
            CaretMove::Previous => previous_grapheme(text, offset)
                .map_or(line_end_before, |offset| Caret::before(at.start + offset)),
            CaretMove::Next => next_grapheme(text, offset)
                .map_or(line_end_after, |offset| Caret::after(at.start + offset)),
            CaretMove::PreviousWord if offset == 0 => line_end_before,
            CaretMove::NextWord if offset == text.len() => line_end_after,
            // Moving by word must not reveal where a password's words end.
            CaretMove::PreviousWord if self.masked => Caret::before(at.start),
            CaretMove::NextWord if self.masked => Caret::after(at.start + text.len()),
            CaretMove::PreviousWord => Caret::before(at.start + previous_word(text, offset)),
            CaretMove::NextWord => Caret::after(at.start + next_word(text, offset)),
            CaretMove::WordLeft | CaretMove::WordRight => {
                let forwards = (motion == CaretMove::WordRight) != rtl;
                self.target(
                    cx,
                    if forwards { CaretMove::NextWord } else { CaretMove::PreviousWord },
                )
            }
            CaretMove::Left | CaretMove::Right => self.sideways(cx, motion == CaretMove::Right),
            CaretMove::LineStart | CaretMove::LineEnd => {
                let shaped = self.shape(cx, at);
                let line = &shaped.lines[shaped.line_index(caret)];
                let to_start = motion == CaretMove::LineStart;
                let caret = if to_start { shaped.line_start(line) } else { shaped.line_end(line) };
                self.global(at, caret)
            }
            CaretMove::Up => self.vertically(cx, false, 0.0).unwrap_or(start),
            CaretMove::Down => self.vertically(cx, true, 0.0).unwrap_or(end),
            CaretMove::PageUp => {
                self.vertically(cx, false, self.view.rect.height()).unwrap_or(start)
            }
            CaretMove::PageDown => {
                self.vertically(cx, true, self.view.rect.height()).unwrap_or(end)
            }
        }
    }

    fn sideways(&mut self, cx: &mut impl TextContext, right: bool) -> Caret {
        let (at, mut caret) = self.local(self.selection.focus);
        let forwards = right != self.shape(cx, at).rtl;
        while let Some(next) = self.shaped(at).step(caret, right) {
            // A change of font or script can split a grapheme into several clusters.
            let to = self.global(at, next);
            if to.offset == at.start + next.offset || next == caret {
                return to;
            }
            caret = next;
        }
        let Some(at) = self.neighbour(at, forwards) else { return self.selection.focus };
        let shaped = self.shape(cx, at);
        let line = &shaped.lines[if forwards { 0 } else { shaped.lines.len() - 1 }];
        let caret = shaped.caret_at(line, if right { f32::MIN } else { f32::MAX });
        self.global(at, caret)
    }

    /// Goes one line, and then as many more as fit in `distance`. `None` if the text ends first.
    fn vertically(
        &mut self,
        cx: &mut impl TextContext,
        down: bool,
        distance: f64,
    ) -> Option<Caret> {
        let (mut at, caret) = self.local(self.selection.focus);
        let shaped = self.shape(cx, at);
        let (mut index, x) = (shaped.line_index(caret), shaped.caret_rect(caret).x0 as f32);
        let goal = *self.goal.get_or_insert(x);
        let mut left = distance;
        loop {
            let next = if down { index + 1 } else { index.wrapping_sub(1) };
            if next < self.shaped(at).lines.len() {
                index = next;
            } else {
                at = self.neighbour(at, down)?;
                let lines = self.shape(cx, at).lines.len();
                index = if down { 0 } else { lines - 1 };
            }
            let shaped = self.shaped(at);
            let line = &shaped.lines[index];
            let height = f64::from(line.bottom() - line.top).max(1.0);
            left -= height;
            if left < height {
                return Some(self.global(at, shaped.caret_at(line, goal)));
            }
        }
    }

    pub(super) fn neighbour(&self, at: At, next: bool) -> Option<At> {
        if next { self.document.next(at) } else { self.document.previous(at) }
    }

    /// The paragraph that holds a caret, and the caret relative to that paragraph.
    pub(super) fn local(&self, caret: Caret) -> (At, Caret) {
        let at = self.document.at_offset(caret.offset);
        (at, Caret { offset: caret.offset - at.start, ..caret })
    }

    fn global(&self, at: At, caret: Caret) -> Caret {
        Caret { offset: self.floor(at.start + caret.offset), ..caret }
    }
}
