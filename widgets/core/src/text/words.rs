//! Shapes a run word by word, and remembers the words.
//!
//! The font says what a word is. A *separator* is a character at which none of its rules starts, as
//! spaces, digits and Han characters mostly are, so its glyph needs no shaping. A word is what lies
//! between two separators. It is shaped with them on either side, and the result counts only if
//! they stay as they were and no rule looks past them. Otherwise the word takes in the text around
//! it, up to the whole run. So the glyphs are those that shaping the whole run would give.

use std::hash::Hasher;
use std::ops::Range;

use harfrust::Buffer;
use rustc_hash::{FxHashMap, FxHasher};

use super::char_map::CharMap;
use super::graphemes::{Flags, Grapheme, offset};
use super::shaped::{Break, Cluster, PlacedGlyph};
use super::shaper::{Letter, Letters, Piece, Shaper};
use crate::display::Glyph;

/// The cache is cleared when the words of all fonts take this many bytes.
pub(super) const MAX_BYTES: usize = 4 << 20;
/// Longer words are not cached, as they seldom recur.
const MAX_WORD_BYTES: usize = 96;

/// A text that is being shaped. It has a cluster for each grapheme.
pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    pub graphemes: &'a mut [Grapheme],
    pub clusters: &'a mut [Cluster],
    pub placed: &'a mut Vec<PlacedGlyph>,
}

#[derive(Default)]
pub(super) struct Words {
    /// The keys are hashes. Of two words with the same hash, the later replaces the earlier.
    known: FxHashMap<u64, Word>,
    /// The texts and the results of all the known words, end to end.
    texts: Vec<u8>,
    results: Letters,
    /// The scratch space of a miss.
    buffer: Buffer,
    fresh: Letters,
    /// How many graphemes have been given to a shaper.
    pub misses: usize,
}

struct Word {
    shaper: u32,
    /// Whether the text starts, and ends, with a separator that is not part of the word.
    is_open: [bool; 2],
    text: Range<u32>,
    /// False if the word depends on more than its text, and so has no letters.
    is_settled: bool,
    letters: Range<u32>,
    placed: Range<u32>,
}

type Separators = CharMap<Option<Letter>>;

/// The letter of a grapheme if it is a separator, or `None` if it has yet to be tried.
#[inline(always)]
fn known_separator<'a>(all: &'a Separators, grapheme: &Grapheme) -> Option<&'a Option<Letter>> {
    if grapheme.flags.contains(Flags::MAY_SEPARATE) { all.get(grapheme.first) } else { Some(&None) }
}

#[inline]
fn hash(shaper: u32, [before, after]: [bool; 2], text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write_u32(shaper << 2 | u32::from(before) << 1 | u32::from(after));
    hasher.write(text);
    hasher.finish()
}

fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Words {
    /// Fills in the advances and glyphs of the clusters `run`. `scale` is pixels to a font unit.
    pub fn shape(&mut self, shaper: &Shaper, scale: f32, run: Range<usize>, out: &mut Paragraph) {
        let separators = &mut *shaper.separators.borrow_mut();
        let mut at = run.start;
        loop {
            at += out.fill_separators(at..run.end, separators, scale);
            if at == run.end {
                break;
            } else if self.separator(shaper, separators, &out.graphemes[at]).is_some() {
                continue;
            }
            let mut word = at..at + 1;
            loop {
                word.end =
                    self.next_separator(shaper, separators, word.end..run.end, out.graphemes);
                if self.add_word(shaper, separators, scale, &word, &run, out) {
                    break;
                }
                word = self.widen(shaper, separators, word, &run, out);
            }
            at = word.end;
        }
        if run.len() > 1 << 14 {
            (self.buffer, self.fresh) = Default::default();
        }
    }

    /// Takes in text on each side. The word at least doubles, whatever it has taken in before it,
    /// which keeps the work on a run in proportion to its length.
    #[cold]
    fn widen(
        &mut self,
        shaper: &Shaper,
        separators: &mut Separators,
        word: Range<usize>,
        run: &Range<usize>,
        out: &mut Paragraph,
    ) -> Range<usize> {
        let mut start = word.start.saturating_sub(word.len()).max(run.start);
        while start > run.start
            && self.separator(shaper, separators, &out.graphemes[start - 1]).is_none()
        {
            start -= 1;
        }
        let wider = start..run.end.min(word.end + (word.end - start));
        // What a word has taken in must not end a later word, since rules have looked across it.
        for at in wider.clone() {
            out.graphemes[at].flags -= Flags::MAY_SEPARATE;
            out.clusters[at].before = out.graphemes[at].before;
        }
        out.placed.truncate(out.placed.partition_point(|own| (own.cluster as usize) < start));
        wider
    }

    /// The first separator in `range`, or else its end.
    #[inline]
    fn next_separator(
        &mut self,
        shaper: &Shaper,
        separators: &mut Separators,
        Range { mut start, end }: Range<usize>,
        graphemes: &[Grapheme],
    ) -> usize {
        loop {
            let is_in_word = |own: &&Grapheme| known_separator(separators, own) == Some(&None);
            start += graphemes[start..end].iter().take_while(is_in_word).count();
            if start == end || self.separator(shaper, separators, &graphemes[start]).is_some() {
                return start;
            }
        }
    }

    /// The letter of a grapheme, if it is a separator.
    #[inline(always)]
    fn separator(
        &mut self,
        shaper: &Shaper,
        separators: &mut Separators,
        grapheme: &Grapheme,
    ) -> Option<Letter> {
        match known_separator(separators, grapheme) {
            Some(known) => *known,
            None => *separators.insert(grapheme.first, self.try_separator(shaper, grapheme)),
        }
    }

    #[cold]
    fn try_separator(&mut self, shaper: &Shaper, grapheme: &Grapheme) -> Option<Letter> {
        if shaper.needs_whole_runs {
            return None;
        }
        let (text, graphemes) =
            (&grapheme.first.to_string(), &[Grapheme { start: 0, ..*grapheme }]);
        let piece =
            Piece { graphemes, text, end: text.len(), is_open: [true; 2], joins_outside: false };
        self.misses += 1;
        let is_separator = shaper.shape(&piece, &mut self.buffer, &mut self.fresh)
            && !self.buffer.glyph_infos().iter().any(|glyph| glyph.unsafe_to_concat());
        Some(self.fresh.letters[0]).filter(|letter| is_separator && letter.glyph.is_some())
    }

    /// Fills in the clusters of `word`, unless it depends on more than the separators beside it.
    #[inline]
    fn add_word(
        &mut self,
        shaper: &Shaper,
        separators: &Separators,
        scale: f32,
        word: &Range<usize>,
        run: &Range<usize>,
        out: &mut Paragraph,
    ) -> bool {
        let is_open = [word.start > run.start, word.end < run.end];
        let outer = word.start - usize::from(is_open[0])..word.end + usize::from(is_open[1]);
        let [start, end] = [outer.start, outer.end].map(|at| offset(out.text, out.graphemes, at));
        let joins =
            |at: usize| out.graphemes.get(at).is_some_and(|g| g.flags.contains(Flags::JOINS));
        let joins_across = |at: usize| at > 0 && joins(at) && joins(at - 1);
        let joins_outside = joins_across(word.start) || joins_across(word.end);

        let text = &out.text.as_bytes()[start..end];
        let is_cached = text.len() <= MAX_WORD_BYTES && !joins_outside;
        let hash = is_cached.then(|| hash(shaper.id, is_open, text));
        if let Some(known) = hash.and_then(|hash| self.known.get(&hash))
            && (known.shaper, known.is_open) == (shaper.id, is_open)
            && self.texts[wide(&known.text)] == *text
        {
            let Letters { letters, placed } = &self.results;
            out.fill(
                word.start,
                &letters[wide(&known.letters)],
                &placed[wide(&known.placed)],
                scale,
            );
            return known.is_settled;
        }

        let graphemes = &out.graphemes[outer];
        let piece = Piece { graphemes, text: out.text, end, is_open, joins_outside };
        let is_settled = self.shape_word(shaper, separators, &piece);
        if let Some(hash) = hash {
            self.remember(hash, shaper.id, is_open, text, is_settled);
        }
        out.fill(word.start, &self.fresh.letters, &self.fresh.placed, scale);
        is_settled
    }

    /// Leaves the word's letters in `fresh`, without its separators, or none if it is not settled.
    #[inline(never)]
    fn shape_word(&mut self, shaper: &Shaper, separators: &Separators, piece: &Piece) -> bool {
        self.misses += piece.graphemes.len();
        let is_clear = shaper.shape(piece, &mut self.buffer, &mut self.fresh);
        let Letters { letters, placed } = &mut self.fresh;
        let is_unchanged =
            |at: usize| separators.get(piece.graphemes[at].first) == Some(&Some(letters[at]));
        // Scripts that are shaped by syllables flag no more than the breaks inside each.
        let is_tied_to_start = || {
            let mut glyphs = self.buffer.glyph_infos().iter();
            glyphs
                .find(|glyph| glyph.cluster > 1)
                .is_none_or(|first| first.cluster != 2 || first.unsafe_to_break())
        };
        let [has_before, has_after] = piece.is_open;
        let is_settled = is_clear
            && (!has_before || is_unchanged(0) && !is_tied_to_start())
            && (!has_after || is_unchanged(letters.len() - 1));
        if !is_settled {
            letters.clear();
            placed.clear();
            return false;
        }
        if has_after {
            letters.pop();
        }
        if has_before {
            letters.remove(0);
            placed.iter_mut().for_each(|own| own.cluster -= 1);
        }
        true
    }

    /// Keeps the word that is in `fresh`.
    fn remember(
        &mut self,
        hash: u64,
        shaper: u32,
        is_open: [bool; 2],
        text: &[u8],
        is_settled: bool,
    ) {
        fn append<T: Copy>(all: &mut Vec<T>, own: &[T]) -> Range<u32> {
            all.extend_from_slice(own);
            (all.len() - own.len()) as u32..all.len() as u32
        }
        if self.bytes() >= MAX_BYTES {
            (self.known, self.texts, self.results) = Default::default();
        }
        let text = append(&mut self.texts, text);
        let letters = append(&mut self.results.letters, &self.fresh.letters);
        let placed = append(&mut self.results.placed, &self.fresh.placed);
        self.known.insert(hash, Word { shaper, is_open, text, is_settled, letters, placed });
    }

    /// The size of the known words, without the room that their collections have to grow.
    pub fn bytes(&self) -> usize {
        self.known.len() * size_of::<(u64, Word)>()
            + self.texts.len()
            + size_of_val(&self.results.letters[..])
            + size_of_val(&self.results.placed[..])
    }
}

impl Paragraph<'_> {
    /// Fills in the known separators that `range` starts with, and counts them.
    #[inline]
    fn fill_separators(&mut self, range: Range<usize>, all: &Separators, scale: f32) -> usize {
        let mut count = 0;
        for (cluster, own) in self.clusters[range.clone()].iter_mut().zip(&self.graphemes[range]) {
            let Some(Some(letter)) = known_separator(all, own) else { break };
            (cluster.advance, cluster.glyph) = (letter.advance * scale, letter.glyph);
            count += 1;
        }
        count
    }

    /// Scales the letters of a word into the clusters from `first` on.
    #[inline(always)]
    fn fill(&mut self, first: usize, letters: &[Letter], placed: &[PlacedGlyph], scale: f32) {
        for (cluster, letter) in self.clusters[first..].iter_mut().zip(letters) {
            (cluster.advance, cluster.glyph) = (letter.advance * scale, letter.glyph);
            if letter.is_joined {
                cluster.before = Break::Never;
            }
        }
        for &PlacedGlyph { cluster, glyph } in placed {
            let glyph = Glyph { id: glyph.id, x: glyph.x * scale, y: glyph.y * scale };
            self.placed.push(PlacedGlyph { cluster: first as u32 + cluster, glyph });
        }
    }
}
