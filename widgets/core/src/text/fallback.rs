//! Chooses the font of each grapheme, and remembers the choice.

use std::cell::{RefCell, RefMut};
use std::mem::replace;
use std::ops::Range;
use std::rc::Rc;

use fontique::{Attributes, FallbackKey, FamilyId, FontStyle, FontWeight, GenericFamily};
use fontique::{Language, QueryFamily, QueryFont, QueryStatus};
use icu_normalizer::properties::{CanonicalComposition, CanonicalDecomposition, Decomposed};
use icu_properties::PropertyNamesShort;
use icu_properties::props::{GeneralCategory, Script};
use parley_data::Properties;
use rustc_hash::FxHashMap;

use super::Fonts;
use super::char_map::CharMap;
use super::declared::DeclaredFace;
use super::fonts::EMBEDDED;
use super::presentation::{EMOJI_SELECTOR, Presentation, TEXT_SELECTOR, is_emoji};
use super::shaper::{Font, Settings};
use super::typeface::Request;
use crate::style::{FontFace, FontFeatures, FontVariations};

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

/// What a font counts for if it draws an emoji the other way than asked. It is still better than
/// one that lacks a character.
const OTHER_PRESENTATION: f32 = 0.99;

/// The families that answer a request, shared by all its sizes.
pub(super) struct FontStack {
    names: Rc<[Box<str>]>,
    attributes: Attributes,
    features: FontFeatures,
    variations: FontVariations,
    /// Families that exist, best first. The embedded one is always among them.
    pub families: Vec<FamilyId>,
    /// How many of `families` the style names. The rest are fallbacks.
    named: usize,
    /// The faces of `@font-face`, best first, each with the number of `families` that precede it.
    declared: Vec<(usize, Rc<DeclaredFace>)>,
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

    /// What is asked of a font, which `rule` declares if any does.
    fn settings(&self, rule: Option<&FontFace>) -> Settings {
        let mut settings =
            Settings { style_features: self.features.clone(), ..Settings::default() };
        if let Some(FontFace { weights, features, variations, .. }) = rule {
            let range = weights.as_ref().filter(|range| range.start() < range.end());
            let wanted = self.attributes.weight.value();
            let held = range.map(|range| (*b"wght", wanted.clamp(*range.start(), *range.end())));
            settings.variations.extend(held.iter().chain(variations.all()));
            settings.rule_features = features.clone();
        }
        settings.variations.extend(self.variations.all());
        settings
    }
}

struct Candidate {
    font: QueryFont,
    rule: Option<Rc<FontFace>>,
    /// The share of the grapheme that the font has glyphs for.
    share: f32,
}

/// A search for the first font that has the greatest share of a grapheme.
struct Search<'a> {
    grapheme: &'a str,
    attributes: Attributes,
    presentation: Option<Presentation>,
    best: Option<Candidate>,
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.share == 1.0)
    }

    fn consider(&mut self, font: &QueryFont, rule: Option<&Rc<FontFace>>) {
        let Some(charmap) = font.charmap() else { return };
        let mut share = coverage(self.grapheme, |each| {
            charmap.map(each).is_some_and(|id| id != 0) && rule.is_none_or(|rule| rule.serves(each))
        });
        if self
            .presentation
            .is_some_and(|asked| asked != Presentation::in_font(font, self.grapheme))
        {
            share *= OTHER_PRESENTATION;
        }
        if self.best.as_ref().is_none_or(|best| share > best.share) {
            self.best = Some(Candidate { font: font.clone(), rule: rule.cloned(), share });
        }
    }
}

impl Fonts {
    pub(super) fn stack(&mut self, request: &Request) -> Rc<FontStack> {
        let attributes = Attributes {
            weight: FontWeight::new(request.weight),
            style: if request.italic { FontStyle::Italic } else { FontStyle::Normal },
            ..Attributes::default()
        };
        let Request { families: names, features, variations, .. } = request;
        let is_same = |known: &FontStack| {
            (known.attributes == attributes && known.names == *names)
                && (known.features == *features && known.variations == *variations)
        };
        if let Some(known) = self.stacks.find(is_same) {
            return known;
        }
        let (mut families, mut declared) = (Vec::new(), Vec::new());
        for name in names.iter() {
            match self.declared.matching(name, request) {
                faces if faces.is_empty() => families.extend(self.family(name)),
                faces => declared.extend(faces.into_iter().map(|face| (families.len(), face))),
            }
        }
        let named = families.len();
        let fallbacks = [EMBEDDED].into_iter().chain(self.added.iter().map(String::as_str));
        families.extend(fallbacks.filter_map(|name| self.collection.family_id(name)));
        self.stacks.insert(FontStack {
            names: names.clone(),
            attributes,
            features: features.clone(),
            variations: variations.clone(),
            families,
            named,
            declared,
            choices: RefCell::default(),
        })
    }

    /// The one family that a CSS name stands for, if there is any.
    fn family(&mut self, name: &str) -> Option<FamilyId> {
        use GenericFamily::*;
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
        let is_emoji = is_emoji(grapheme);
        let will_do =
            |font: &Font| Presentation::selected(grapheme).is_none() && font.can_draw(grapheme);
        if share == 1.0 || !self.wants_system() || !self.has_system() && !is_emoji && will_do(&own)
        {
            return own;
        }
        self.load_system();
        self.remember_fallback(choices.script);
        let key = FallbackKey::new(script_tag(choices.script), choices.language.as_ref());
        let emoji = [QueryFamily::Generic(GenericFamily::Emoji)];
        let more = if is_emoji { &emoji[..] } else { &[] };
        let (fallback, share) = self.best(grapheme, stack, more, Some(key));
        if share == 1.0 || will_do(&fallback) {
            return fallback;
        }
        self.best(grapheme, stack, &SYMBOL_FAMILIES, Some(key)).0
    }

    /// The first font that has the greatest share of `grapheme`, and that share. It looks in the
    /// stack, then in `more`, and then in the system's `fallbacks`.
    fn best(
        &mut self,
        grapheme: &str,
        stack: &FontStack,
        more: &[QueryFamily],
        fallbacks: Option<FallbackKey>,
    ) -> (Rc<Font>, f32) {
        let (attributes, presentation) = (stack.attributes, Presentation::selected(grapheme));
        let mut search = Search { grapheme, attributes, presentation, best: None };
        let own = |range: Range<usize>| stack.families[range].iter().map(|&id| QueryFamily::Id(id));
        let mut start = 0;
        for (before, face) in &stack.declared {
            self.look_in(own(replace(&mut start, *before)..*before), None, None, &mut search);
            if !search.is_over()
                && grapheme.chars().chain(composed(grapheme)).any(|each| face.rule.serves(each))
                && let Some(family) = self.family_of(face)
            {
                self.look_in([QueryFamily::Id(family)], None, Some(&face.rule), &mut search);
            }
        }
        // With no selector, a family that the style names may draw an emoji plain, as icon fonts do.
        // A fallback may not, since the app did not choose it for this text.
        if presentation.is_none() && is_emoji(grapheme) {
            self.look_in(
                own(replace(&mut start, stack.named)..stack.named),
                None,
                None,
                &mut search,
            );
            search.presentation = Some(Presentation::Emoji);
        }
        let rest = own(start..stack.families.len()).chain(more.iter().copied());
        self.look_in(rest, fallbacks, None, &mut search);
        let Candidate { font, rule, share } =
            search.best.expect("the embedded family is in every stack");
        (self.font(&font, stack.settings(rule.as_deref())), share)
    }

    /// Carries a search on through `families` and then `fallbacks`, unless it is over.
    fn look_in<'a>(
        &mut self,
        families: impl IntoIterator<Item = QueryFamily<'a>>,
        fallbacks: Option<FallbackKey>,
        rule: Option<&Rc<FontFace>>,
        search: &mut Search,
    ) {
        if search.is_over() {
            return;
        }
        let mut query = self.collection.query(&mut self.sources);
        query.set_families(families);
        query.set_attributes(search.attributes);
        if let Some(key) = fallbacks {
            query.set_fallbacks(key);
        }
        query.matches_with(|font| {
            search.consider(font, rule);
            if search.is_over() { QueryStatus::Stop } else { QueryStatus::Continue }
        });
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
        _ => composed(grapheme).map(|one| share(&[one])),
    };
    share(&chars).max(normalized.unwrap_or(0.0))
}

/// The one character that a letter and a mark compose to, if there is one.
fn composed(grapheme: &str) -> Option<char> {
    let mut chars = grapheme.chars();
    let (base, mark) = chars.next().zip(chars.next()).filter(|_| chars.next().is_none())?;
    CanonicalComposition::new().compose(base, mark)
}
