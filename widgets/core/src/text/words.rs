//! Shapes Latin text in one font word by word, and remembers the words.
//!
//! The shaper flags each glyph that any of the font's rules has looked at. A word is remembered
//! only if none looked past the spaces beside it, so no other neighbours could change it. Lengths
//! are in the font's units, so that all sizes share the words.

use harfrust::font::NormalizedCoord;
use harfrust::{Buffer, BufferFlags, ClusterLevel, Direction, Font, Script};
use harfrust::{ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::{FontRef, Tag};
use smallvec::SmallVec;

use super::typeface::Face;

/// The cache is cleared when it reaches this many words.
const MAX_WORDS: usize = 8192;
/// Longer words are not cached, as they seldom recur.
const MAX_WORD_BYTES: usize = 32;

/// The result of shaping one character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Letter {
    /// `None` after the first character of a ligature.
    pub glyph: Option<u16>,
    /// The advance of the whole ligature, which `parts` characters share.
    pub advance: i16,
    pub parts: u8,
}

/// A shaped word, or `None` if the surrounding text can change its shaping.
type Word = Option<SmallVec<[Letter; 6]>>;

pub(super) struct Words {
    shaper: Shaper,
    /// The ASCII characters at which none of the font's rules starts, as digits often are.
    inert: [Option<Option<Letter>>; 128],
    /// The cached words, keyed by their text with any space on either side.
    known: FxHashMap<Box<str>, Word>,
}

impl Words {
    /// `None` for a font with Apple's tables, whose rules flag nothing.
    pub fn new(face: &Face) -> Option<Self> {
        let tables = FontRef::from_index(face.font.data.data(), face.font.index).ok()?;
        if [b"morx", b"kerx", b"trak"].iter().any(|tag| tables.table_data(Tag::new(tag)).is_some())
        {
            return None;
        }
        let coords = face.coords.iter().map(|&bits| NormalizedCoord::from_bits(bits));
        let font = Font::new(face.font.data.clone().into_raw_parts().0, face.font.index)?;
        let font = font.instance_builder().normalized_coords(coords).build();
        let plan = ShapePlan::new(&font, Direction::LeftToRight, Some(Script::LATIN), None, &[]);
        let shaper = Shaper { font, plan, buffer: Buffer::new() };
        Some(Self { shaper, inert: [None; 128], known: FxHashMap::default() })
    }

    pub fn units_per_em(&self) -> f32 {
        self.shaper.font.units_per_em().into()
    }

    /// Gives a letter for each character. `None` where a character is not one plain glyph.
    pub fn shape(&mut self, text: &str, out: &mut Vec<Letter>) -> Option<()> {
        out.clear();
        self.join_words(text, out).or_else(|| {
            out.clear();
            self.shaper.shape(text.chars(), out)
        })
    }

    fn join_words(&mut self, text: &str, out: &mut Vec<Letter>) -> Option<()> {
        let mut start = 0;
        for word in text.split(' ') {
            let (end, space) = (start + word.len(), (start > 0).then(|| self.inert(b' ')));
            out.extend(space.map_or(Some(None), |space| space.map(Some))?);
            let count = out.len();
            if word.bytes().try_for_each(|byte| self.inert(byte).map(|one| out.push(one))).is_none()
            {
                out.truncate(count);
                self.add_word(&text[start.saturating_sub(1)..text.len().min(end + 1)], out)?;
            }
            start = end + 1;
        }
        Some(())
    }

    #[inline]
    fn inert(&mut self, byte: u8) -> Option<Letter> {
        *self.inert.get_mut(usize::from(byte))?.get_or_insert_with(|| {
            let mut twice = Vec::new();
            self.shaper.shape([char::from(byte); 2].into_iter(), &mut twice)?;
            let is_inert = twice[0].parts == 1 && !(0..2).any(|at| self.shaper.has_looked_at(at));
            is_inert.then_some(twice[0])
        })
    }

    fn add_word(&mut self, spaced: &str, out: &mut Vec<Letter>) -> Option<()> {
        let mut add = |word: &Word| word.as_ref().map(|letters| out.extend_from_slice(letters));
        if let Some(word) = self.known.get(spaced) {
            return add(word);
        }
        let word = self.shape_word(spaced);
        let added = add(&word);
        if self.known.len() == MAX_WORDS {
            self.known.clear();
        }
        if spaced.len() <= MAX_WORD_BYTES {
            self.known.insert(spaced.into(), word);
        }
        added
    }

    /// Shapes a word with a second space on each side, to find whether a rule looks past the first.
    fn shape_word(&mut self, spaced: &str) -> Word {
        let [before, after] = [spaced.starts_with(' '), spaced.ends_with(' ')];
        let text =
            before.then_some(' ').into_iter().chain(spaced.chars()).chain(after.then_some(' '));
        let mut letters = Vec::new();
        self.shaper.shape(text, &mut letters)?;
        let last_glyph = self.shaper.buffer.glyph_infos().len() - 1;
        if before && self.shaper.has_looked_at(0) || after && self.shaper.has_looked_at(last_glyph)
        {
            return None;
        }
        let (head, rest) = letters.split_at(2 * usize::from(before));
        let (word, tail) = rest.split_at(rest.len() - 2 * usize::from(after));
        head.iter().chain(tail).all(|&space| Some(space) == self.inert(b' ')).then(|| word.into())
    }
}

struct Shaper {
    font: Font,
    plan: ShapePlan,
    buffer: Buffer,
}

impl Shaper {
    fn shape(&mut self, text: impl Iterator<Item = char>, out: &mut Vec<Letter>) -> Option<()> {
        let Self { font, plan, buffer } = self;
        buffer.clear();
        buffer.set_cluster_level(ClusterLevel::MonotoneCharacters);
        buffer.set_flags(BufferFlags::PRODUCE_UNSAFE_TO_CONCAT);
        let count = text.fold(0, |index, each| {
            buffer.push(each.into(), index);
            index + 1
        });
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(Some(Script::LATIN));
        harfrust::shape(&ShaperFont::new(font), buffer, ShapeOptions::new().plan(Some(plan)))
            .ok()?;

        let (glyphs, places) = (buffer.glyph_infos(), buffer.glyph_positions());
        glyphs.first().filter(|first| first.cluster == 0)?;
        for (index, (glyph, place)) in glyphs.iter().zip(places).enumerate() {
            let next = glyphs.get(index + 1).map_or(count, |next| next.cluster);
            let parts = u8::try_from(next.checked_sub(glyph.cluster)?).ok()?;
            let (id, advance) = (glyph.glyph_id.try_into().ok()?, place.x_advance.try_into().ok()?);
            let is_plain = id != 0 && parts > 0 && advance > 0;
            (is_plain && [place.x_offset, place.y_offset] == [0; 2]).then_some(())?;
            let letter = |part| Letter { glyph: (part == 0).then_some(id), advance, parts };
            out.extend((0..parts).map(letter));
        }
        Some(())
    }

    /// Whether a rule has looked at this glyph of the last text, as part of a longer stretch.
    fn has_looked_at(&self, glyph: usize) -> bool {
        self.buffer.glyph_infos()[glyph].unsafe_to_concat()
    }
}
