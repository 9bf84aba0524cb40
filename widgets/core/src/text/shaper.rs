//! Shapes graphemes in one font, with harfrust. Lengths are in the font's units, so that all sizes
//! share the results.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use fontique::{Language, QueryFont, Synthesis};
use harfrust::font::Variation;
use harfrust::{Buffer, BufferFlags, ClusterLevel, Direction, Feature, GlyphInfo, GlyphPosition};
use harfrust::{ShapeOptions, ShapePlan, ShaperFont, Tag};
use icu_properties::props::Script;
use peniko::FontData;
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::metrics::Metrics;
use skrifa::{FontRef, MetadataProvider};

use super::Fonts;
use super::char_map::CharMap;
use super::fallback::script_tag;
use super::graphemes::Grapheme;
use super::lru::Lru;
use super::shaped::{Kind, PlacedGlyph, PlainGlyph};
use crate::display::Glyph;
use crate::style::{FontFeatures, Numerals};

/// Stands for unknown text. It is a noncharacter, so no font has a rule for it.
const GUARD: char = '\u{FFFF}';

const OPTIONAL_LIGATURES: [&[u8; 4]; 4] = [b"liga", b"clig", b"dlig", b"hlig"];

/// What a style and an `@font-face` rule ask of a font, besides its weight and slant.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Settings {
    /// These come after the axes of the weight and slant. Of two for one axis, the later counts.
    pub variations: Vec<([u8; 4], f32)>,
    /// The rule's features give way to numerals and letter spacing, and those to the style's.
    pub rule_features: FontFeatures,
    pub style_features: FontFeatures,
}

/// One face of a font file, with its variations, features and synthetic styles, at any size.
pub(super) struct Font {
    pub data: FontData,
    pub synthesis: Synthesis,
    settings: Settings,
    /// The font with no variations. Its instances share the tables that harfrust builds for it.
    base: harfrust::Font,
    instance: harfrust::Font,
    /// Whether the font has Apple's table of spacings, which depend on the size.
    pub has_tracking: bool,
    shapers: RefCell<Lru<Shaper>>,
}

impl Fonts {
    /// No two fonts that are alive are alike, so fonts can be compared by their addresses.
    pub(super) fn font(&mut self, found: &QueryFont, settings: Settings) -> Rc<Font> {
        let data = FontData::new(found.blob.clone(), found.index);
        let alike = || self.fonts.iter().filter_map(Weak::upgrade).filter(|own| own.data == data);
        if let Some(known) =
            alike().find(|known| known.synthesis == found.synthesis && known.settings == settings)
        {
            return known;
        }
        let base = alike().next().map(|known| known.base.clone());
        let base = base
            .or_else(|| harfrust::Font::new(data.data.clone().into_raw_parts().0, data.index))
            .expect("the font's character map has been read");
        let variations = found.synthesis.variation_settings().iter().copied();
        let asked = settings.variations.iter().map(|(tag, value)| (Tag::new(tag), *value));
        let variations = variations.chain(asked).map(|(tag, value)| Variation { tag, value });
        let tables = FontRef::from_index(data.data.data(), data.index);
        let font = Rc::new(Font {
            has_tracking: tables.is_ok_and(|own| own.table_data(Tag::new(b"trak")).is_some()),
            instance: base.instance_builder().variations(variations).build(),
            base,
            data,
            synthesis: found.synthesis,
            settings,
            shapers: RefCell::default(),
        });
        self.fonts.retain(|font| font.strong_count() > 0);
        self.fonts.push(Rc::downgrade(&font));
        font
    }
}

impl Font {
    pub fn units_per_em(&self) -> f32 {
        self.instance.units_per_em().max(1).into()
    }

    pub fn coords(&self) -> &[NormalizedCoord] {
        self.instance.normalized_coords()
    }

    pub fn metrics(&self, size: f32) -> Metrics {
        let tables = FontRef::from_index(self.data.data.data(), self.data.index);
        tables.map(|tables| tables.metrics(Size::new(size), self.coords())).unwrap_or_default()
    }

    /// Whether shaping finds glyphs for `text`. It makes up some that a font lacks, such as spaces.
    pub fn can_draw(&self, text: &str) -> bool {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        harfrust::shape(&ShaperFont::new(&self.instance), &mut buffer, ShapeOptions::new()).is_ok()
            && buffer.glyph_infos().iter().all(|glyph| glyph.glyph_id != 0)
    }

    /// `last_id` is the id of the latest shaper of any font.
    #[inline]
    pub fn shaper(&self, key: &ShaperKey, last_id: &mut u32) -> Rc<Shaper> {
        let mut all = self.shapers.borrow_mut();
        all.find(|known| known.key == *key).unwrap_or_else(|| {
            *last_id = last_id.wrapping_add(1);
            all.insert(Shaper::new(self, *key, *last_id))
        })
    }
}

/// All but the font and the text that decides the result of shaping.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ShaperKey {
    pub script: Script,
    pub rtl: bool,
    pub numerals: Numerals,
    /// Letter spacing turns optional ligatures off.
    pub is_spaced: bool,
    pub language: Option<Language>,
    /// Only a font with tracking is told its size.
    pub size: Option<f32>,
}

/// The result of shaping one grapheme.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Letter {
    /// The letters of a ligature have equal shares of its advance.
    pub advance: f32,
    pub glyph: Option<PlainGlyph>,
    /// Whether the letter continues a ligature.
    pub is_joined: bool,
}

#[derive(Default)]
pub(super) struct Letters {
    pub letters: Vec<Letter>,
    /// The glyphs of the letters that have no plain one.
    pub placed: Vec<PlacedGlyph>,
}

/// What to shape.
pub(super) struct Piece<'a> {
    /// The graphemes' offsets are into `text`, and the last one ends at `end`.
    pub graphemes: &'a [Grapheme],
    pub text: &'a str,
    pub end: usize,
    /// Whether text of the same run goes on before and after the piece.
    pub is_open: [bool; 2],
    /// Whether a letter at either end may join one in another run.
    pub joins_outside: bool,
}

pub(super) struct Shaper {
    pub id: u32,
    key: ShaperKey,
    font: harfrust::Font,
    plan: ShapePlan,
    features: Vec<Feature>,
    /// The letter of each character that has been tried, if it is a separator.
    pub separators: RefCell<CharMap<Option<Letter>>>,
    /// Text that runs against its script's direction is first turned around, or not, as a whole.
    pub needs_whole_runs: bool,
}

impl Shaper {
    #[cold]
    fn new(font: &Font, key: ShaperKey, id: u32) -> Self {
        let tag = Tag::new(&script_tag(key.script).to_bytes());
        let script = harfrust::Script::from_iso15924_tag(tag).unwrap_or(harfrust::Script::UNKNOWN);
        let language = key.language.and_then(|language| language.as_str().parse().ok());
        let off = OPTIONAL_LIGATURES.into_iter().filter(|_| key.is_spaced).map(|tag| (*tag, 0));
        let Settings { rule_features, style_features, .. } = &font.settings;
        let features = (rule_features.all().iter().copied())
            .chain(off)
            .chain(key.numerals.features().map(|tag| (tag, 1)))
            .chain(style_features.all().iter().copied());
        let features =
            Vec::from_iter(features.map(|(tag, on)| Feature::new(Tag::new(&tag), on.into(), ..)));
        let direction = if key.rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let font = font.instance.clone();
        let plan = ShapePlan::new(&font, direction, Some(script), language.as_ref(), &features);
        let mut guess = Buffer::new();
        guess.set_script(Some(script));
        guess.guess_segment_properties();
        let (separators, needs_whole_runs) = (RefCell::default(), guess.direction() != direction);
        Self { id, key, font, plan, features, separators, needs_whole_runs }
    }

    /// Replaces `out` with a letter for each grapheme, and leaves the glyphs in `buffer`.
    ///
    /// The shaper flags each glyph that a rule has looked at, so a guard at each open end shows
    /// whether the text beyond it could matter. The result is false if so.
    pub fn shape(&self, piece: &Piece, buffer: &mut Buffer, out: &mut Letters) -> bool {
        let Piece { graphemes, text, end, is_open, joins_outside } = *piece;
        let count = graphemes.len();
        let bytes = |index: usize| {
            let next = graphemes.get(index + 1).map_or(end, |next| next.start as usize);
            graphemes[index].start as usize..next
        };
        buffer.clear();
        buffer.set_cluster_level(ClusterLevel::MonotoneCharacters);
        buffer.set_flags(match is_open {
            [false, false] => BufferFlags::empty(),
            _ => BufferFlags::PRODUCE_UNSAFE_TO_CONCAT,
        });
        // The graphemes are clusters 1 to `count`, between those of the guards.
        if is_open[0] {
            buffer.push(GUARD.into(), 0);
        }
        for index in 0..count {
            for each in text[bytes(index)].chars() {
                buffer.push(each.into(), index as u32 + 1);
            }
        }
        if is_open[1] {
            buffer.push(GUARD.into(), count as u32 + 1);
        }
        if joins_outside {
            buffer.set_pre_context(&text[..bytes(0).start]);
            buffer.set_post_context(&text[end..]);
        }
        buffer.set_direction(self.plan.direction());
        buffer.set_script(self.plan.script());
        let font = ShaperFont::new(&self.font);
        let options = ShapeOptions::new().plan(Some(&self.plan)).features(&self.features);
        harfrust::shape(&font, buffer, options.point_size(self.key.size))
            .expect("the buffer has the plan's script and direction");
        if self.key.rtl {
            buffer.reverse_clusters();
        }

        out.letters.clear();
        out.letters.resize(count, Letter::default());
        out.placed.clear();
        let (mut glyphs, mut places) = (buffer.glyph_infos(), buffer.glyph_positions());
        let is_clear = |guard: &GlyphInfo, cluster: usize| {
            guard.cluster as usize == cluster && !guard.unsafe_to_concat()
        };
        if is_open[0] {
            // A rule that matches flags all that it looked at but the first.
            match glyphs {
                [guard, next, ..]
                    if is_clear(guard, 0) && next.cluster == 1 && !next.unsafe_to_break() => {}
                _ => return false,
            }
            (glyphs, places) = (&glyphs[1..], &places[1..]);
        }
        if is_open[1] {
            match glyphs {
                [rest @ .., last, guard]
                    if is_clear(guard, count + 1) && last.cluster != guard.cluster =>
                {
                    glyphs = &glyphs[..=rest.len()];
                }
                _ => return false,
            }
        }
        while let Some(head) = glyphs.first() {
            let length = glyphs.iter().take_while(|glyph| glyph.cluster == head.cluster).count();
            let first = head.cluster as usize - 1;
            let next = glyphs.get(length).map_or(count, |next| next.cluster as usize - 1);
            let letters = first..next.max(first + 1);
            let (own, own_places) = (&glyphs[..length], &places[..length]);
            match (own, own_places) {
                ([_], [place])
                    if place.x_advance == 0 && is_spacing_accent(&text[bytes(first)]) =>
                {
                    let mut place = GlyphPosition::default();
                    place.x_advance = font.glyph_h_advance(head.glyph_id.into());
                    self.add_cluster(letters, own, &[place], out);
                }
                _ => self.add_cluster(letters, own, own_places, out),
            }
            if graphemes[first].kind == Kind::LineEnd {
                out.letters[first].advance = 0.0;
            }
            (glyphs, places) = (&glyphs[length..], &places[length..]);
        }
        true
    }

    /// Gives the glyphs of a cluster, from left to right, to the first of its `letters`.
    #[inline]
    fn add_cluster(
        &self,
        letters: std::ops::Range<usize>,
        glyphs: &[GlyphInfo],
        places: &[GlyphPosition],
        out: &mut Letters,
    ) {
        let total: f32 = places.iter().map(|place| place.x_advance as f32).sum();
        let advance = total / letters.len() as f32;
        // In right-to-left text, a ligature's left edge is that of its last letter.
        let mut pen = if self.key.rtl { advance - total } else { 0.0 };
        let glyph = match (glyphs, places) {
            ([only], [place]) if pen == 0.0 && [place.x_offset, place.y_offset] == [0; 2] => {
                PlainGlyph::new(only.glyph_id)
            }
            _ => None,
        };
        if glyph.is_none() {
            for (glyph, place) in glyphs.iter().zip(places) {
                let (x, y) = (pen + place.x_offset as f32, -(place.y_offset as f32));
                let glyph = Glyph { id: glyph.glyph_id, x, y };
                out.placed.push(PlacedGlyph { cluster: letters.start as u32, glyph });
                pen += place.x_advance as f32;
            }
        }
        out.letters[letters.start] = Letter { advance, glyph, is_joined: false };
        out.letters[letters][1..].fill(Letter { advance, glyph: None, is_joined: true });
    }
}

/// The embedded faces wrongly class these as marks, so shaping takes their width away.
fn is_spacing_accent(grapheme: &str) -> bool {
    grapheme.chars().all(|c| {
        matches!(c, '`' | '¨' | '´' | '¸' | '\u{2B9}'..='\u{2EE}')
            || matches!(c, '\u{374}'..='\u{385}' | '\u{1FBD}'..='\u{1FFE}')
    })
}
