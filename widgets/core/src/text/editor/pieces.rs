//! Keeps a long line as several paragraphs, its *pieces*, with a *cut* between each two.
//!
//! All that costs what a paragraph costs is then bounded, however long the line is: an edit, shaping,
//! moving highlights and describing. A cut lies between graphemes, and no piece is empty.

use std::borrow::Cow;
use std::ops::Range;

use super::document::{At, Document, Paragraph};
use crate::text::boundary::ceil_grapheme;

/// A line of up to this many bytes is never cut.
pub(super) const MAX_WHOLE: usize = 4096;

/// Pieces are made with about this many bytes.
const PIECE: usize = 1024;

/// An edit that takes a piece outside these lengths has it cut anew, with its neighbours.
const MIN_PIECE: usize = PIECE / 4;
const MAX_PIECE: usize = 2 * PIECE;

/// Where the first piece of a long text ends. Shaping seldom reaches across a space, so one is
/// preferred. `None` if a single grapheme takes up all the rest.
fn first_cut(text: &str) -> Option<usize> {
    let window = &text.as_bytes()[PIECE - MIN_PIECE..PIECE];
    let space = memchr::memrchr(b' ', window).map(|at| PIECE - MIN_PIECE + at + 1);
    let cut = ceil_grapheme(text, space.unwrap_or_else(|| text.ceil_char_boundary(PIECE)));
    (cut < text.len()).then_some(cut)
}

impl Paragraph {
    pub fn is_piece(&self) -> bool {
        self.is_cut || self.follows_cut
    }

    fn max_len(&self) -> usize {
        if self.is_piece() { MAX_PIECE } else { MAX_WHOLE }
    }

    /// Whether an edit within the text, which starts at `from` and leaves `len` bytes, can keep the
    /// cuts where they are. One at the very start could join the grapheme before the cut.
    #[inline]
    pub fn can_take_edit(&self, from: usize, len: usize) -> bool {
        match self.is_piece() {
            true => (MIN_PIECE..=MAX_PIECE).contains(&len) && (from > 0 || !self.follows_cut),
            false => len <= MAX_WHOLE,
        }
    }

    /// Appends this paragraph, which has no text yet, to `out` with `text`, in pieces if need be.
    pub fn push_with(mut self, mut text: &str, out: &mut Vec<Self>) {
        while text.len() > self.max_len()
            && let Some(cut) = first_cut(text)
        {
            let follows_cut = std::mem::replace(&mut self.follows_cut, true);
            out.push(Self {
                text: text[..cut].into(),
                is_cut: true,
                follows_cut,
                ..Self::default()
            });
            text = &text[cut..];
        }
        out.push(Self { text: text.into(), ..self });
    }

    fn char_count(&self) -> usize {
        if self.chars.get() == 0 {
            self.chars.set(self.text.chars().count() as u32);
        }
        self.chars.get() as usize
    }
}

impl Document {
    /// The paragraph that starts the line which `at` is in.
    pub fn first_piece(&self, at: At) -> At {
        if self[at].follows_cut { self.line_start(self.number(at)).unwrap_or(at) } else { at }
    }

    /// The paragraph that ends the line which `at` is in.
    pub fn last_piece(&self, at: At) -> At {
        if self[at].is_cut { self.line_end(self.number(at)).unwrap_or(at) } else { at }
    }

    /// The next or the previous piece of the same line.
    pub fn across_cut(&self, at: At, forwards: bool) -> Option<At> {
        match forwards {
            true if self[at].is_cut => self.next(at),
            false if self[at].follows_cut => self.previous(at),
            _ => None,
        }
    }

    /// The bytes of the line that `at` is in, without its line end.
    pub fn line_bytes(&self, at: At) -> Range<usize> {
        let last = self.last_piece(at);
        self.first_piece(at).start..last.start + self[last].text.len()
    }

    /// How many characters of its line come before `offset`, which is the start of one.
    pub fn column(&self, offset: usize) -> usize {
        let at = self.at_offset(offset);
        let earlier = self.onwards(self.first_piece(at)).take_while(|own| own.start < at.start);
        let text = &self[at].text;
        earlier.map(|own| self[own].char_count()).sum::<usize>()
            + text[..text.floor_char_boundary(offset - at.start)].chars().count()
    }

    /// A paragraph's text with that of the pieces on each side, so that words can be found across
    /// cuts, and the offset where that starts.
    pub fn surroundings(&self, at: At) -> (Cow<'_, str>, usize) {
        if !self[at].is_piece() {
            return (Cow::from(&self[at].text), at.start);
        }
        let [first, last] = [false, true].map(|way| self.across_cut(at, way).unwrap_or(at));
        (self.slice(first.start..last.start + self[last].text.len()).into(), first.start)
    }

    /// A copy of a line from `first` up to the offset `end`, as one paragraph with its highlights.
    pub fn joined(&self, first: At, end: usize) -> Paragraph {
        let mut marks = self.joined_marks(self.onwards(first).take_while(|at| at.start < end));
        for mark in &mut marks {
            mark.bytes = mark.bytes.start - first.start..mark.bytes.end - first.start;
        }
        let text = self.slice(first.start..self.floor_char(end));
        Paragraph { text, marks, ..Paragraph::default() }
    }

    /// Moves the cut after a piece so that it has `len` bytes, which leaves some to the next.
    pub fn move_cut(&mut self, at: At, len: usize) {
        let Some(next) = self.across_cut(at, true) else { return };
        let marks = self.joined_marks([at, next].into_iter());
        let mut text = std::mem::take(&mut self[at].text) + &self[next].text;
        self[next].text = text.split_off(len);
        text.shrink_to(MAX_PIECE);
        self[at].text = text;
        for own in [at, next] {
            self[own].unshape();
            self[own].marks.clear();
            self.blocks[own.block].recount();
        }
        self.sum_from(at.block);
        for mark in marks {
            self.add_mark(at, mark);
        }
    }
}
