//! Whether an emoji asks to be drawn in colour or as text, and which of those a font would give.

use fontique::QueryFont;
use parley_data::Properties;
use skrifa::{FontRef, MetadataProvider, Tag};

pub(super) const TEXT_SELECTOR: char = '\u{FE0E}';
pub(super) const EMOJI_SELECTOR: char = '\u{FE0F}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presentation {
    Text,
    Emoji,
}

impl Presentation {
    /// What the variation selector after an emoji asks for, if it has one.
    pub fn selected(grapheme: &str) -> Option<Self> {
        let mut chars = grapheme.chars();
        chars.next().filter(|&first| Properties::get(first).is_emoji_or_pictograph())?;
        match chars.next()? {
            TEXT_SELECTOR => Some(Self::Text),
            EMOJI_SELECTOR => Some(Self::Emoji),
            _ => None,
        }
    }

    /// How `font` would draw `grapheme`.
    pub fn in_font(font: &QueryFont, grapheme: &str) -> Self {
        let Ok(tables) = FontRef::from_index(font.blob.data(), font.index) else {
            return Self::Text;
        };
        let has = |tag| tables.table_data(Tag::new(tag)).is_some();
        let mut chars = grapheme.chars().filter(|&c| !matches!(c, TEXT_SELECTOR | EMOJI_SELECTOR));
        // A text font may have layers for a few glyphs alone. Only shaping finds a sequence's glyph.
        let has_layers = match (chars.next(), chars.next()) {
            (Some(only), None) => {
                tables.charmap().map(only).is_some_and(|id| tables.color_glyphs().get(id).is_some())
            }
            _ => has(b"COLR"),
        };
        if has_layers || has(b"CBDT") || has(b"sbix") { Self::Emoji } else { Self::Text }
    }
}

/// Whether a grapheme is shown as a picture and not as text, by a selector or by default.
pub(super) fn is_emoji(grapheme: &str) -> bool {
    let is_sequence_part = |each: char| {
        matches!(each, EMOJI_SELECTOR | '\u{200D}' | '\u{20E3}')
            || Properties::get(each).is_emoji_modifier()
    };
    grapheme.chars().next().map(Properties::get).is_some_and(|first| {
        first.is_emoji_or_pictograph()
            && !grapheme.contains(TEXT_SELECTOR)
            && (first.is_emoji_presentation() || grapheme.contains(is_sequence_part))
    })
}
