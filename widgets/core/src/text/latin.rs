//! Shapes plain Latin text from remembered words, once parley has chosen a face for its characters.
//!
//! Such text needs none of parley's analysis: it has one script, one direction, a character to a
//! cluster, and breaks that follow from each pair. A property test holds this to parley's result.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::Fonts;
use super::shaped::{Break, Cluster, Kind, Run, Shaped};
use super::typeface::{Face, recall, remember};
use super::words::Words;
use crate::display::Glyph;

/// The end of Latin Extended-B.
const END: usize = 0x250;

/// The cache of shaped words for one font, shared by all its sizes.
pub(super) struct Vocabulary {
    face: Rc<Face>,
    words: Option<RefCell<Words>>,
}

/// The characters that a typeface is known to draw with one face.
#[derive(Default)]
pub(super) struct Coverage {
    face: Option<Rc<Face>>,
    characters: [u64; END.div_ceil(64)],
    vocabulary: OnceCell<Rc<Vocabulary>>,
}

fn is_latin(each: char) -> bool {
    matches!(each, ' '..='~') || (0xC0..END).contains(&(each as usize)) && each.is_alphabetic()
}

impl Coverage {
    fn has(&self, each: char) -> bool {
        self.characters
            .get(each as usize / 64)
            .is_some_and(|bits| bits >> (each as usize % 64) & 1 == 1)
    }

    /// Records the characters of `text` as covered, if parley shaped them all with the one face.
    pub fn learn(&mut self, text: &str, shaped: &Shaped) {
        if let [run] = &shaped.runs[..]
            && text.chars().all(is_latin)
            && shaped.glyphs.iter().all(|glyph| glyph.id != 0)
            && *self.face.get_or_insert_with(|| run.face.clone()) == run.face
        {
            text.chars()
                .for_each(|each| self.characters[each as usize / 64] |= 1 << (each as usize % 64));
        }
    }
}

impl Fonts {
    /// Fills in `shaped`, or leaves it as it is and gives `None` where `text` needs parley.
    pub(super) fn shape_latin(
        &mut self,
        text: &str,
        coverage: &Coverage,
        shaped: &mut Shaped,
    ) -> Option<()> {
        let face =
            coverage.face.as_ref().filter(|_| text.chars().all(|each| coverage.has(each)))?;
        let mut words =
            coverage.vocabulary.get_or_init(|| self.vocabulary(face)).words.as_ref()?.borrow_mut();
        words.shape(text, &mut self.letters)?;

        let (scale, count) = (face.size / words.units_per_em(), self.letters.len());
        let (mut clusters, mut glyphs) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut earlier = [' '; 2];
        for ((start, each), letter) in text.char_indices().zip(&self.letters) {
            let before = match (start > 0 && may_break(earlier, each)?, letter.glyph) {
                (true, Some(_)) => Break::Allowed,
                (false, Some(_)) => Break::InWord,
                (false, None) => Break::Never,
                (true, None) => return None,
            };
            let kind = if each == ' ' { Kind::Space } else { Kind::Ink };
            (kind == Kind::Ink || letter.parts == 1).then_some(())?;
            let advance = f32::from(letter.advance) * scale / f32::from(letter.parts);
            let (start, first_glyph) = (start as u32, glyphs.len() as u32);
            clusters.push(Cluster { start, first_glyph, advance, kind, before });
            let glyph = letter.glyph.filter(|_| kind == Kind::Ink);
            glyphs.extend(glyph.map(|id| Glyph { id: id.into(), x: 0.0, y: 0.0 }));
            earlier = [earlier[1], each];
        }
        (shaped.clusters, shaped.glyphs) = (clusters, glyphs);
        let (clusters, face, strut) = (0..count as u32, face.clone(), shaped.strut);
        shaped.runs.push(Run { clusters, face, strut, span: 0, rank: 0, rtl: false });
        Some(())
    }

    fn vocabulary(&mut self, face: &Rc<Face>) -> Rc<Vocabulary> {
        let is_same = |known: &Vocabulary| {
            (&known.face.font, &known.face.coords) == (&face.font, &face.coords)
        };
        recall(&mut self.vocabularies, is_same).unwrap_or_else(|| {
            let words = Words::new(face).map(RefCell::new);
            remember(&mut self.vocabularies, Vocabulary { face: face.clone(), words })
        })
    }
}

/// Whether a line may start at `next`, as browsers have it. `None` where that takes Unicode's rules.
#[inline]
fn may_break([earlier, last]: [char; 2], next: char) -> Option<bool> {
    let is_letter = |each: char| each.is_ascii_alphanumeric() || !each.is_ascii();
    Some(match (last, next) {
        (_, ' ') => false,
        (' ', _) => true,
        _ if is_letter(last) && is_letter(next) => false,
        (_, '!' | ')' | ',' | '.' | '/' | ':' | ';' | '?' | ']' | '}') => false,
        ('\'' | '(' | '[' | '{', _) | ('"', '\u{80}'..) | ('\u{80}'.., '\'' | '"' | '-') => false,
        _ if !(last.is_ascii() && next.is_ascii()) => return None,
        ('-', '0'..='9') => earlier.is_ascii().then(|| is_letter(earlier))?,
        ('$' | '/' | '<' | '@' | '^' | '_' | '`', _) | ('-', '$') | ('?', '"' | '\'') => false,
        (_, '(' | '<' | '[' | '{') => !is_letter(last),
        _ => matches!(last, '-' | '?'),
    })
}
