//! Shapes printable ASCII from what parley said of the same pairs of characters before.
//!
//! In the embedded faces, an ASCII character's glyph and advance, and whether a line may break
//! after it, depend only on the character that follows. They have no ligatures. The two
//! exceptions are never learnt: a hyphen before a digit, and the backtick, which kerning looks
//! past. A property test holds this to parley's own result.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::shaped::{Break, Cluster, Kind, Run, Shaped};
use super::typeface::Face;
use crate::display::Glyph;

/// Follows the last character.
const END: u8 = 0;

#[derive(Default)]
pub(super) struct Pairs {
    face: Option<Rc<Face>>,
    known: FxHashMap<u16, Pair>,
}

/// The first character of a pair.
#[derive(Clone, Copy)]
struct Pair {
    glyph: u32,
    advance: f32,
    after: Break,
}

fn keys(text: &str) -> impl Iterator<Item = [u8; 2]> {
    text.bytes().zip(text.bytes().skip(1).chain([END])).map(Into::into)
}

fn is_simple(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'`')
}

impl Pairs {
    /// Fills in `shaped` if every pair of `text` is known, and otherwise leaves it as it is.
    pub fn shape(&self, text: &str, shaped: &mut Shaped) -> bool {
        let Some(face) = self.face.as_ref().filter(|_| is_simple(text)) else { return false };
        let mut clusters = Vec::with_capacity(text.len());
        let mut glyphs = Vec::with_capacity(text.len());
        let mut before = Break::InWord;
        for (start, key) in (0..).zip(keys(text)) {
            let Some(pair) = self.known.get(&u16::from_le_bytes(key)) else { return false };
            let kind = if key[0] == b' ' { Kind::Space } else { Kind::Ink };
            let first_glyph = glyphs.len() as u32;
            clusters.push(Cluster { start, first_glyph, advance: pair.advance, kind, before });
            if kind == Kind::Ink {
                glyphs.push(Glyph { id: pair.glyph, x: 0.0, y: 0.0 });
            }
            before = pair.after;
        }
        (shaped.clusters, shaped.glyphs) = (clusters, glyphs);
        let (clusters, face, strut) = (0..shaped.len, face.clone(), shaped.strut);
        shaped.runs.push(Run { clusters, face, strut, span: 0, rank: 0, rtl: false });
        true
    }

    pub fn learn(&mut self, text: &str, shaped: &Shaped) {
        let [run] = &shaped.runs[..] else { return };
        if !is_simple(text) || shaped.clusters.len() != text.len() {
            return;
        }
        self.face.get_or_insert_with(|| run.face.clone());
        let before = |index: usize| shaped.clusters.get(index).map_or(Break::InWord, |c| c.before);
        for (index, key) in keys(text).enumerate() {
            if matches!(key, [b'-', b'0'..=b'9']) {
                continue;
            }
            let glyph = match shaped.glyphs_of(index as u32) {
                [] if key[0] == b' ' => 0,
                [Glyph { id, x: 0.0, y: 0.0 }] => *id,
                _ => continue,
            };
            let (advance, after) = (shaped.clusters[index].advance, before(index + 1));
            self.known.insert(u16::from_le_bytes(key), Pair { glyph, advance, after });
        }
    }
}
