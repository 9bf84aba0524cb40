//! Resolves bidi levels, from a short pattern that stands for the text.
//!
//! Letters of one direction, with only neutral characters between them, all get one level, and act
//! on the rest of the text as one letter would. So do the digits of a number. The pattern has one
//! character for each such stretch, which lets most labels share a few patterns.

use icu_properties::props::{BidiClass, GeneralCategory};
use parley_data::Properties;
use parley_engine::{Analysis, AnalysisDataSources, AnalysisOptions, Analyzer, BaseDirection};
use rustc_hash::FxHashMap;

use super::graphemes::Grapheme;

/// The cache is cleared when it reaches this many patterns.
const MAX_PATTERNS: usize = 1024;
/// Longer patterns are not cached, as they seldom recur.
const MAX_PATTERN_CHARS: usize = 32;

/// The level of each character of each pattern.
type Levels = FxHashMap<Box<[char]>, Box<[u8]>>;

#[derive(Default)]
pub(super) struct Bidi {
    /// The patterns of left-to-right paragraphs, and those of right-to-left ones.
    known: [Levels; 2],
    pattern: Vec<char>,
    /// The first grapheme of the stretch that each of the pattern's characters stands for.
    starts: Vec<usize>,
}

impl Bidi {
    /// Gives each grapheme its level, which is that of its first character.
    pub fn resolve(&mut self, graphemes: &mut [Grapheme], rtl: bool) {
        self.reduce(graphemes);
        let mut apply = |levels: &[u8]| {
            let mut end = graphemes.len();
            for (&level, &start) in levels.iter().zip(&self.starts).rev() {
                graphemes[start..end].iter_mut().for_each(|grapheme| grapheme.level = level);
                end = start;
            }
        };
        let known = &mut self.known[usize::from(rtl)];
        if let Some(levels) = known.get(&self.pattern[..]) {
            return apply(levels);
        }
        let levels = levels(&self.pattern, rtl);
        apply(&levels);
        if self.pattern.len() > MAX_PATTERN_CHARS {
            (self.pattern, self.starts) = Default::default();
            return;
        }
        if known.len() == MAX_PATTERNS {
            known.clear();
        }
        known.insert(self.pattern[..].into(), levels);
    }

    fn reduce(&mut self, graphemes: &[Grapheme]) {
        self.pattern.clear();
        self.starts.clear();
        let mut at = 0;
        while let Some(&Grapheme { first, role, .. }) = graphemes.get(at) {
            self.pattern.push(role.stand_in().unwrap_or(first));
            self.starts.push(at);
            at += 1;
            if role.stand_in().is_some() {
                for (index, next) in (at..).zip(&graphemes[at..]) {
                    if next.role == role {
                        at = index + 1;
                    } else if next.role != Role::Neutral || role.is_digit() {
                        break;
                    }
                }
            }
        }
    }
}

/// What a character does in the algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    LeftToRight,
    RightToLeft,
    ArabicLetter,
    EuropeanDigit,
    ArabicDigit,
    /// Between two letters of one direction, it takes that direction.
    Neutral,
    /// A bracket, a separator of paragraphs or an explicit control.
    Other,
}

impl Role {
    pub fn of(properties: Properties) -> Self {
        use GeneralCategory::{ClosePunctuation, OpenPunctuation};
        match properties.bidi_class() {
            BidiClass::LeftToRight => Self::LeftToRight,
            BidiClass::RightToLeft => Self::RightToLeft,
            BidiClass::ArabicLetter => Self::ArabicLetter,
            BidiClass::EuropeanNumber => Self::EuropeanDigit,
            BidiClass::ArabicNumber => Self::ArabicDigit,
            BidiClass::OtherNeutral => match properties.general_category() {
                OpenPunctuation | ClosePunctuation => Self::Other,
                _ => Self::Neutral,
            },
            BidiClass::WhiteSpace
            | BidiClass::NonspacingMark
            | BidiClass::CommonSeparator
            | BidiClass::EuropeanSeparator
            | BidiClass::EuropeanTerminator => Self::Neutral,
            _ => Self::Other,
        }
    }

    /// The character that stands for a stretch of letters or digits.
    fn stand_in(self) -> Option<char> {
        match self {
            Self::LeftToRight => Some('a'),
            Self::RightToLeft => Some('\u{5D0}'),
            Self::ArabicLetter => Some('\u{627}'),
            Self::EuropeanDigit => Some('0'),
            Self::ArabicDigit => Some('\u{660}'),
            Self::Neutral | Self::Other => None,
        }
    }

    fn is_digit(self) -> bool {
        matches!(self, Self::EuropeanDigit | Self::ArabicDigit)
    }
}

/// The direction of a paragraph's first letter that has one. Isolated text is passed over.
pub(super) fn first_strong_is_rtl(paragraph: &[Grapheme]) -> Option<bool> {
    let mut isolates = 0_usize;
    for grapheme in paragraph {
        match (grapheme.first, grapheme.role) {
            ('\u{2066}'..='\u{2068}', _) => isolates += 1,
            ('\u{2069}', _) => isolates = isolates.saturating_sub(1),
            _ if isolates > 0 => {}
            (_, Role::LeftToRight) => return Some(false),
            (_, Role::RightToLeft | Role::ArabicLetter) => return Some(true),
            _ => {}
        }
    }
    None
}

fn levels(pattern: &[char], rtl: bool) -> Box<[u8]> {
    let base_direction = if rtl { BaseDirection::Rtl } else { BaseDirection::Ltr };
    let options = AnalysisOptions { base_direction, ..Default::default() };
    let (text, mut analysis) = (String::from_iter(pattern), Analysis::new());
    Analyzer::new().analyze(&text, &options, &mut analysis, &AnalysisDataSources::default());
    let level = |index: usize| analysis.bidi_levels().get(index).map_or(0, |level| level.to_u8());
    (0..pattern.len()).map(level).collect()
}
