//! Moves the caret, by key and by pointer.

use std::ops::Range;

use kurbo::Point;

use super::document::At;
use super::{Editor, Selection};
use crate::text::boundary::{next_grapheme, next_word, previous_grapheme, previous_word, word_at};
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
        self.restyle(cx);
        let (range, at) = (self.selection(), self.local(self.selection.focus).0);
        let collapses = !extend && !range.is_empty();
        let focus = match motion {
            CaretMove::Left | CaretMove::Right
                if collapses && (motion == CaretMove::Right) != self.is_rtl(at) =>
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
        let at = self.shape_piece_at(cx, at, to.x);
        let (text, shaped) = (&self.document[at].text, self.shaped(at));
        let unit = if self.masked && unit == Unit::Word { Unit::Paragraph } else { unit };
        let (range, caret) = shaped.unit_at(text, to - (self.left(at), top), unit);
        let range = match unit {
            Unit::Paragraph if self.document[at].is_piece() => self.document.line_bytes(at),
            Unit::Word if self.document[at].is_piece() => {
                let (text, start) = self.document.surroundings(at);
                let offset = at.start + caret.offset - start;
                let word = word_at(&text, offset.saturating_sub(caret.trailing.into()));
                start + word.start..start + word.end
            }
            _ => at.start + range.start..at.start + range.end,
        };
        (range, self.global(at, caret))
    }

    /// Where `motion` leads from the caret.
    pub(super) fn target(&mut self, cx: &mut impl TextContext, motion: CaretMove) -> Caret {
        self.restyle(cx);
        let (at, caret) = self.local(self.selection.focus);
        let (start, end) = (Caret::before(0), Caret::after(self.document.len()));
        match motion {
            CaretMove::Start => start,
            CaretMove::End => end,
            CaretMove::Previous | CaretMove::Next => {
                self.by_grapheme(at, motion == CaretMove::Next)
            }
            CaretMove::PreviousWord | CaretMove::NextWord => {
                self.by_word(at, motion == CaretMove::NextWord)
            }
            CaretMove::WordLeft | CaretMove::WordRight => {
                self.by_word(at, (motion == CaretMove::WordRight) != self.is_rtl(at))
            }
            CaretMove::Left | CaretMove::Right => self.sideways(cx, motion == CaretMove::Right),
            CaretMove::LineStart if self.shares_row(at) => {
                Caret::before(self.document.line_bytes(at).start)
            }
            CaretMove::LineEnd if self.shares_row(at) => {
                Caret::after(self.document.line_bytes(at).end)
            }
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

    /// The place beyond the line end that follows a paragraph, or the one that precedes it.
    fn past_line_end(&self, at: At, forwards: bool) -> Caret {
        match forwards {
            true => Caret::before(at.start + self.document[at].len()),
            false => Caret::after(self.floor(at.start.saturating_sub(1))),
        }
    }

    fn by_grapheme(&self, at: At, forwards: bool) -> Caret {
        let (text, start) = self.document.surroundings(at);
        let offset = self.selection.focus.offset - start;
        let found = match forwards {
            true => next_grapheme(&text, offset).map(|to| Caret::after(start + to)),
            false => previous_grapheme(&text, offset).map(|to| Caret::before(start + to)),
        };
        found.unwrap_or_else(|| self.past_line_end(at, forwards))
    }

    fn by_word(&self, at: At, forwards: bool) -> Caret {
        let (text, start) = self.document.surroundings(at);
        let offset = self.selection.focus.offset - start;
        match forwards {
            _ if offset == if forwards { text.len() } else { 0 } => {
                self.past_line_end(at, forwards)
            }
            // Moving by word must not reveal where a password's words end.
            true if self.masked => Caret::after(self.document.line_bytes(at).end),
            false if self.masked => Caret::before(self.document.line_bytes(at).start),
            true => Caret::after(start + next_word(&text, offset)),
            false => Caret::before(start + previous_word(&text, offset)),
        }
    }

    fn sideways(&mut self, cx: &mut impl TextContext, right: bool) -> Caret {
        let (mut at, mut caret) = self.local(self.selection.focus);
        let forwards = right != self.is_rtl(at);
        loop {
            while let Some(next) = self.shape(cx, at).step(caret, right) {
                // A change of font or script can split a grapheme into several clusters.
                let to = self.global(at, next);
                if to.offset == at.start + next.offset || next == caret {
                    // As at any other wrap, a step over a row's last space leads to the next row.
                    let own = &self.document[at];
                    let is_at_cut = own.is_cut && next.offset == own.text.len();
                    let is_past_space = forwards && is_at_cut && own.text.ends_with(' ');
                    return Caret { trailing: to.trailing && !is_past_space, ..to };
                }
                caret = next;
            }
            // A cut is not a character, so a step across one goes on in the next piece.
            let crosses_cut = self.document.across_cut(at, forwards).is_some();
            let Some(next) = self.neighbour(at, forwards) else { return self.selection.focus };
            let from_left = forwards != self.is_rtl(next);
            let shaped = self.shape(cx, next);
            let line = &shaped.lines[if forwards { 0 } else { shaped.lines.len() - 1 }];
            (at, caret) =
                (next, shaped.caret_at(line, if from_left { f32::MIN } else { f32::MAX }));
            if !crosses_cut {
                return self.global(at, caret);
            }
        }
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
        let (mut index, x) = (shaped.line_index(caret), shaped.caret_rect(caret).x0);
        let x = self.left(at) + x;
        let goal = *self.goal.get_or_insert(x);
        let mut left = distance;
        loop {
            let next = if down { index + 1 } else { index.wrapping_sub(1) };
            if next < self.shaped(at).lines.len() {
                index = next;
            } else {
                at = self.shape_piece_at(cx, self.next_row(at, down)?, goal);
                let lines = self.shaped(at).lines.len();
                index = if down { 0 } else { lines - 1 };
            }
            let shaped = self.shaped(at);
            let line = &shaped.lines[index];
            let height = f64::from(line.bottom() - line.top).max(1.0);
            left -= height;
            if left < height {
                return Some(self.global(at, shaped.caret_at(line, (goal - self.left(at)) as f32)));
            }
        }
    }

    /// A paragraph that lies straight below or above one.
    pub(super) fn next_row(&self, at: At, down: bool) -> Option<At> {
        match (self.shares_row(at), down) {
            (false, _) => self.neighbour(at, down),
            (true, true) => self.document.next(self.document.last_piece(at)),
            (true, false) => self.document.previous(self.document.first_piece(at)),
        }
    }

    fn neighbour(&self, at: At, next: bool) -> Option<At> {
        if next { self.document.next(at) } else { self.document.previous(at) }
    }

    /// The paragraph that holds a caret, and the caret relative to that paragraph. At a cut, it is
    /// the piece that the caret touches.
    pub(super) fn local(&self, caret: Caret) -> (At, Caret) {
        let mut at = self.document.at_offset(caret.offset);
        if caret.trailing && caret.offset == at.start {
            at = self.document.across_cut(at, false).unwrap_or(at);
        }
        (at, Caret { offset: caret.offset - at.start, ..caret })
    }

    fn global(&self, at: At, caret: Caret) -> Caret {
        Caret { offset: self.floor(at.start + caret.offset), ..caret }
    }
}
