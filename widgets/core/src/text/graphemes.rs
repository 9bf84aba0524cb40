//! Cuts text into graphemes, each with the properties that the later steps of shaping ask about.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategoryGroup, GraphemeClusterBreak};
use icu_properties::props::{JoiningType, LineBreak, Script};
use icu_segmenter::GraphemeClusterSegmenter;

use super::bidi::Role;
use super::char_map::CharMap;
use super::shaped::{Break, Kind};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Flags: u16 {
        /// The grapheme is one character.
        const SINGLE = 1;
        /// Two such characters in a row are two graphemes.
        const BASE = 1 << 1;
        /// No line starts at a character with `STAYS` after one with `HOLDS`.
        const HOLDS = 1 << 2;
        const STAYS = 1 << 3;
        /// Line breaking treats the character as a part of the one before it.
        const COMBINES = 1 << 4;
        /// The character takes part in cursive joining, or lets its neighbours join across it.
        const JOINS = 1 << 5;
        /// Only a font's rules could tie the character to its neighbours, and none of Unicode's.
        const MAY_SEPARATE = 1 << 6;
        /// The character can raise a bidi level in a left-to-right paragraph.
        const BIDI = 1 << 7;
        const KANA_OR_HANGUL = 1 << 8;
        /// A tab, or another ASCII control character that ends no line.
        const CONTROL = 1 << 9;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grapheme {
    pub start: u32,
    pub first: char,
    /// `Common` if the grapheme takes the script of the text around it.
    pub script: Script,
    pub flags: Flags,
    pub kind: Kind,
    pub before: Break,
    pub role: Role,
    /// The bidi level.
    pub level: u8,
}

impl Grapheme {
    /// The grapheme of one character at the start of a text.
    #[cold]
    fn of(first: char) -> Self {
        use {GraphemeClusterBreak as Gcb, LineBreak as Lb};
        let properties = parley_data::Properties::get(first);
        let class = CodePointMapData::<LineBreak>::new().get(first);
        let is_letter = matches!(class, Lb::Alphabetic | Lb::HebrewLetter | Lb::Numeric);
        let is_base =
            matches!(properties.grapheme_cluster_break(), Gcb::Other | Gcb::LV | Gcb::LVT);
        let joins = CodePointMapData::<JoiningType>::new().get(first) != JoiningType::NonJoining;
        let is_mark = GeneralCategoryGroup::Mark.contains(properties.general_category());
        let kind = match first {
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => Kind::LineEnd,
            ' ' | '\u{3000}' => Kind::Space,
            _ => Kind::Ink,
        };

        let mut flags = Flags::SINGLE;
        flags.set(Flags::BASE, is_base);
        // Browsers have rules of their own for ASCII's symbols.
        let is_symbol = first.is_ascii() && !first.is_ascii_alphanumeric();
        flags.set(Flags::HOLDS, (is_letter || class == Lb::Quotation) && !is_symbol);
        let is_closing = matches!(class, Lb::ClosePunctuation | Lb::CloseParenthesis);
        let is_stop = matches!(class, Lb::Exclamation | Lb::InfixNumeric | Lb::BreakSymbols);
        let is_other = matches!(class, Lb::Quotation | Lb::Hyphen | Lb::Space);
        flags.set(Flags::STAYS, is_letter || is_closing || is_stop || is_other);
        flags.set(Flags::COMBINES, class == Lb::CombiningMark);
        flags.set(Flags::JOINS, joins);
        let is_tied = joins || is_mark || properties.is_default_ignorable();
        flags.set(Flags::MAY_SEPARATE, (is_base || kind == Kind::LineEnd) && !is_tied);
        let role = Role::of(properties);
        let is_rtl = matches!(role, Role::RightToLeft | Role::ArabicLetter | Role::ArabicDigit);
        let is_explicit = matches!(first, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2068}');
        flags.set(Flags::BIDI, is_rtl || is_explicit);
        flags.set(Flags::KANA_OR_HANGUL, language_of(first).is_some());
        flags.set(Flags::CONTROL, is_control(first));

        let script = match properties.script() {
            Script::Inherited | Script::Unknown => Script::Common,
            script => script,
        };
        Self { start: 0, first, script, flags, kind, before: Break::InWord, role, level: 0 }
    }

    /// Takes in a further character.
    fn extend(&mut self, next: Self) {
        self.flags -= Flags::SINGLE | Flags::MAY_SEPARATE;
        self.flags |= next.flags & Flags::JOINS;
        if !next.flags.contains(Flags::COMBINES) {
            self.flags -= Flags::HOLDS;
        }
        if self.script == Script::Common {
            self.script = next.script;
        }
        if self.kind == Kind::Space {
            self.kind = Kind::Ink;
        }
    }
}

pub(super) fn is_control(each: char) -> bool {
    each.is_ascii_control() && each != '\n' && each != '\r'
}

/// The language that a letter of kana or Hangul reveals.
pub(super) fn language_of(each: char) -> Option<&'static str> {
    match each {
        '\u{3041}'..='\u{30FA}' => Some("ja"),
        '\u{AC00}'..='\u{D7A3}' => Some("ko"),
        _ => None,
    }
}

/// Where the grapheme at `index` starts, or the text's length for the one after the last.
#[inline]
pub(super) fn offset(text: &str, graphemes: &[Grapheme], index: usize) -> usize {
    graphemes.get(index).map_or(text.len(), |grapheme| grapheme.start as usize)
}

#[derive(Default)]
pub(super) struct Scanner(CharMap<Grapheme>);

impl Scanner {
    /// Replaces `out` with the graphemes of `text`, and gives the flags that any character has.
    pub fn scan(&mut self, text: &str, out: &mut Vec<Grapheme>) -> Flags {
        out.clear();
        let (mut seen, mut previous) = (Flags::empty(), Flags::BASE);
        // This is the end of the latest grapheme that the segmenter was asked about.
        let mut end = 0;
        for (start, each) in text.char_indices() {
            let own = match self.0.get(each) {
                Some(known) => known,
                None => self.0.insert(each, Grapheme::of(each)),
            };
            seen |= own.flags;
            let is_certain = (previous & own.flags).contains(Flags::BASE);
            previous = own.flags;
            if !is_certain && let Some(last) = out.last_mut() {
                if end <= last.start as usize {
                    end = grapheme_end(text, last.start as usize);
                }
                if start < end {
                    last.extend(*own);
                    continue;
                }
            }
            out.push_mut(*own).start = start as u32;
        }
        seen
    }
}

#[inline(never)]
fn grapheme_end(text: &str, start: usize) -> usize {
    let mut boundaries = GraphemeClusterSegmenter::new().segment_str(&text[start..]);
    boundaries.nth(1).map_or(text.len(), |length| start + length)
}
