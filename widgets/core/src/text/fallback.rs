//! Chooses the font of each grapheme, and remembers the choice.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use fontique::{Attributes, FallbackKey, FamilyId, FontStyle, FontWeight, GenericFamily};
use fontique::{Language, QueryFamily, QueryFont, QueryStatus};
use icu_normalizer::properties::{CanonicalComposition, CanonicalDecomposition, Decomposed};
use icu_properties::PropertyNamesShort;
use icu_properties::props::{GeneralCategory, Script};
use parley_data::Properties;
use rustc_hash::FxHashMap;
use skrifa::{FontRef, Tag};

use super::Fonts;
use super::char_map::CharMap;
use super::fonts::EMBEDDED;
use super::shaper::Font;
use super::typeface::Request;

/// Asked last, for symbols that belong to no script. Elsewhere, `sans-serif` lists every font.
const SYMBOL_FAMILIES: [QueryFamily; 4] = [
    QueryFamily::Generic(GenericFamily::Emoji),
    QueryFamily::Named("Segoe UI Symbol"),
    QueryFamily::Named("Apple Symbols"),
    QueryFamily::Generic(GenericFamily::SansSerif),
];

/// The choices for graphemes of several characters are cleared when there are this many.
const MAX_SEQUENCES: usize = 4096;
/// The choice for a longer grapheme is not kept.
const MAX_SEQUENCE_BYTES: usize = 64;

/// The families that answer a request, shared by all its sizes.
pub(super) struct FontStack {
    names: Rc<[Box<str>]>,
    attributes: Attributes,
    /// Families that exist, best first. The embedded one is always among them.
    pub families: Vec<FamilyId>,
    /// There is an entry for each script and language that has been shaped.
    choices: RefCell<Vec<Choices>>,
}

/// The fonts that a stack has chosen for text of one script and language.
pub(super) struct Choices {
    script: Script,
    language: Option<Language>,
    pub characters: CharMap<Rc<Font>>,
    sequences: FxHashMap<Box<str>, Rc<Font>>,
}

impl FontStack {
    #[inline]
    pub fn choices(&self, script: Script, language: Option<Language>) -> RefMut<'_, Choices> {
        RefMut::map(self.choices.borrow_mut(), |all| {
            let index = all.iter().position(|own| own.script == script && own.language == language);
            let index = index.unwrap_or_else(|| {
                let (characters, sequences) = Default::default();
                all.push(Choices { script, language, characters, sequences });
                all.len() - 1
            });
            &mut all[index]
        })
    }
}

/// A font, and the share of a grapheme that it has glyphs for.
type Candidate = (QueryFont, f32);

impl Fonts {
    pub(super) fn stack(&mut self, request: &Request) -> Rc<FontStack> {
        let attributes = Attributes {
            weight: FontWeight::new(request.weight),
            style: if request.italic { FontStyle::Italic } else { FontStyle::Normal },
            ..Attributes::default()
        };
        let names = &request.families;
        let is_same = |known: &FontStack| known.attributes == attributes && known.names == *names;
        if let Some(known) = self.stacks.find(is_same) {
            return known;
        }
        let mut families = Vec::from_iter(names.iter().filter_map(|name| self.family(name)));
        let fallbacks = [EMBEDDED].into_iter().chain(self.added.iter().map(String::as_str));
        families.extend(fallbacks.filter_map(|name| self.collection.family_id(name)));
        let (names, choices) = (names.clone(), RefCell::default());
        self.stacks.insert(FontStack { names, attributes, families, choices })
    }

    /// The one family that a CSS name stands for, if there is any.
    fn family(&mut self, name: &str) -> Option<FamilyId> {
        use GenericFamily::*;
        if let Some((_, family)) = self.aliases.iter().rfind(|own| own.0.eq_ignore_ascii_case(name))
        {
            return self.collection.family_id(family);
        }
        let generic = GenericFamily::parse(&name.to_ascii_lowercase());
        if matches!(generic, Some(SansSerif | SystemUi | UiSansSerif | UiRounded)) {
            return self.collection.family_id(EMBEDDED);
        }
        if generic.is_some() || self.collection.family_id(name).is_none() {
            self.load_system();
        }
        let collection = &mut self.collection;
        let id = match generic {
            Some(UiMonospace) => collection.generic_families(Monospace).next(),
            Some(UiSerif) => collection.generic_families(Serif).next(),
            Some(generic) => collection.generic_families(generic).next(),
            None => collection.family_id(name),
        };
        // A family that the app added hides the system's of the same name.
        let name = collection.family_name(id?)?.to_owned();
        collection.family_id(&name)
    }

    /// The font to draw `grapheme` with. `choices` are those of `stack`.
    pub(super) fn font_of(
        &mut self,
        grapheme: &str,
        stack: &FontStack,
        choices: &mut Choices,
    ) -> Rc<Font> {
        let mut chars = grapheme.chars();
        let only = chars.next().filter(|_| chars.next().is_none());
        let known = match only {
            Some(only) => choices.characters.get(only),
            None => choices.sequences.get(grapheme),
        };
        if let Some(font) = known {
            return font.clone();
        }
        let font = self.choose(grapheme, stack, choices);
        if let Some(only) = only {
            choices.characters.insert(only, font.clone());
        } else if grapheme.len() <= MAX_SEQUENCE_BYTES {
            if choices.sequences.len() == MAX_SEQUENCES {
                choices.sequences.clear();
            }
            choices.sequences.insert(grapheme.into(), font.clone());
        }
        font
    }

    /// Looks ever further afield, since asking the system is slow and listing its fonts slower.
    #[cold]
    fn choose(&mut self, grapheme: &str, stack: &FontStack, choices: &Choices) -> Rc<Font> {
        let (own, share) = self.best(grapheme, stack, &[], None);
        let own = self.font(&own);
        let will_do = |font: &Font| presentation(grapheme).is_none() && font.can_draw(grapheme);
        if share == 1.0 || !self.wants_system() || !self.has_system() && will_do(&own) {
            return own;
        }
        self.load_system();
        self.remember_fallback(choices.script);
        let key = FallbackKey::new(script_tag(choices.script), choices.language.as_ref());
        let emoji = [QueryFamily::Generic(GenericFamily::Emoji)];
        let more = if is_emoji(grapheme) { &emoji[..] } else { &[] };
        let (fallback, share) = self.best(grapheme, stack, more, Some(key));
        let fallback = self.font(&fallback);
        if share == 1.0 || will_do(&fallback) {
            return fallback;
        }
        let (last_resort, _) = self.best(grapheme, stack, &SYMBOL_FAMILIES, Some(key));
        self.font(&last_resort)
    }

    /// The first font that has the greatest share of `grapheme`, from the stack, then from `more`,
    /// and then from the system's `fallbacks`.
    fn best(
        &mut self,
        grapheme: &str,
        stack: &FontStack,
        more: &[QueryFamily],
        fallbacks: Option<FallbackKey>,
    ) -> Candidate {
        let mut query = self.collection.query(&mut self.sources);
        let families = stack.families.iter().map(|&id| QueryFamily::Id(id));
        query.set_families(families.chain(more.iter().copied()));
        query.set_attributes(stack.attributes);
        if let Some(key) = fallbacks {
            query.set_fallbacks(key);
        }
        let mut best: Option<Candidate> = None;
        query.matches_with(|font| {
            let Some(charmap) = font.charmap() else { return QueryStatus::Continue };
            let mut share = coverage(grapheme, |each| charmap.map(each).is_some_and(|id| id != 0));
            if presentation(grapheme).is_some_and(|asked| asked != Presentation::of(font)) {
                share *= OTHER_PRESENTATION;
            }
            if best.as_ref().is_none_or(|best| share > best.1) {
                best = Some((font.clone(), share));
            }
            if share == 1.0 { QueryStatus::Stop } else { QueryStatus::Continue }
        });
        best.expect("the embedded family is in every stack")
    }

    /// fontique remembers a fallback only for no language, or for one that it expects with the
    /// script. For kana in Japanese it would ask the system again at every query, unless the answer
    /// for no language is there to find.
    fn remember_fallback(&mut self, script: Script) {
        if !self.remembered.contains(&script) {
            self.remembered.push(script);
            let key = FallbackKey::new(script_tag(script), None);
            self.collection.fallback_families(key).for_each(drop);
        }
    }
}

/// The script's code in ISO 15924.
pub(super) fn script_tag(script: Script) -> fontique::Script {
    let name = PropertyNamesShort::new().get(script).unwrap_or_default();
    fontique::Script::parse(name).unwrap_or(fontique::Script::UNKNOWN)
}

/// The share of a grapheme's characters that a font has, as they are or composed or decomposed.
fn coverage(grapheme: &str, has: impl Fn(char) -> bool) -> f32 {
    let is_emoji = grapheme.starts_with(|first| Properties::get(first).is_emoji_or_pictograph());
    let needs_glyph = |&each: &char| {
        let properties = Properties::get(each);
        match properties.general_category() {
            GeneralCategory::Control
            | GeneralCategory::LineSeparator
            | GeneralCategory::ParagraphSeparator => false,
            GeneralCategory::Format => properties.script() == Script::Inherited,
            _ => !(is_emoji && matches!(each, TEXT_SELECTOR | EMOJI_SELECTOR)),
        }
    };
    let share = |chars: &[char]| {
        let needed = || chars.iter().copied().filter(needs_glyph);
        match needed().count() {
            0 => 1.0,
            all => needed().filter(|&each| has(each)).count() as f32 / all as f32,
        }
    };
    let chars = Vec::from_iter(grapheme.chars());
    let normalized = match chars[..] {
        [only] => match CanonicalDecomposition::new().decompose(only) {
            Decomposed::Expansion(base, mark) => Some(share(&[base, mark])),
            _ => None,
        },
        [base, mark] => CanonicalComposition::new().compose(base, mark).map(|one| share(&[one])),
        _ => None,
    };
    share(&chars).max(normalized.unwrap_or(0.0))
}

const TEXT_SELECTOR: char = '\u{FE0E}';
const EMOJI_SELECTOR: char = '\u{FE0F}';

/// What a font counts for if it draws an emoji the other way than asked. It is still better than
/// one that lacks a character.
const OTHER_PRESENTATION: f32 = 0.99;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presentation {
    Text,
    Emoji,
}

impl Presentation {
    fn of(font: &QueryFont) -> Self {
        let has = |tag| {
            FontRef::from_index(font.blob.data(), font.index)
                .is_ok_and(|tables| tables.table_data(Tag::new(tag)).is_some())
        };
        if [b"COLR", b"CBDT", b"sbix"].into_iter().any(has) { Self::Emoji } else { Self::Text }
    }
}

/// What the variation selector after an emoji asks for, if it has one.
fn presentation(grapheme: &str) -> Option<Presentation> {
    let mut chars = grapheme.chars();
    chars.next().filter(|&first| Properties::get(first).is_emoji_or_pictograph())?;
    match chars.next()? {
        TEXT_SELECTOR => Some(Presentation::Text),
        EMOJI_SELECTOR => Some(Presentation::Emoji),
        _ => None,
    }
}

/// Whether a grapheme asks to be shown as a picture and not as text.
fn is_emoji(grapheme: &str) -> bool {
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
