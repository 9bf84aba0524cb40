//! Resolves bidi levels, from a short pattern that stands for the text.
//!
//! Letters of one direction, with only neutral characters between them, all get one level, and act
//! on the rest of the text as one letter would. So do the digits of a number. The pattern has one
//! character for each such stretch, which lets most labels share a few patterns.

use icu_properties::props::{BidiClass, GeneralCategory};
use parley_data::Properties;
use parley_engine::{Analysis, AnalysisDataSources, AnalysisOptions, Analyzer, BaseDirection};
use rustc_hash::FxHashMap;

/// The cache is cleared when it reaches this many patterns.
const MAX_PATTERNS: usize = 1024;
/// Longer patterns are not cached, as they seldom recur.
const MAX_PATTERN_CHARS: usize = 32;

/// A stretch of text with one level, from the end of the stretch before it to the byte `end`.
#[derive(Clone, Copy)]
pub(super) struct LevelRun {
    pub end: usize,
    pub level: u8,
}

#[derive(Default)]
pub(super) struct Bidi {
    /// The level of each character of a pattern, in a left-to-right and a right-to-left paragraph.
    known: [FxHashMap<Box<[char]>, Box<[u8]>>; 2],
    pattern: Vec<char>,
    /// Where the stretch of each of the pattern's characters starts in the text.
    starts: Vec<usize>,
}

impl Bidi {
    /// Appends the runs of `text` to `out`.
    pub fn resolve(&mut self, text: &str, rtl: bool, out: &mut Vec<LevelRun>) {
        self.reduce(text);
        let mut append = |levels: &[u8]| {
            let ends = self.starts.iter().skip(1).copied().chain([text.len()]);
            for (&level, end) in levels.iter().zip(ends) {
                match out.last_mut().filter(|last| last.level == level) {
                    Some(last) => last.end = end,
                    None => out.push(LevelRun { end, level }),
                }
            }
        };
        let known = &mut self.known[usize::from(rtl)];
        if let Some(levels) = known.get(&self.pattern[..]) {
            return append(levels);
        }
        let levels = levels(&self.pattern, rtl);
        append(&levels);
        if self.pattern.len() > MAX_PATTERN_CHARS {
            (self.pattern, self.starts) = Default::default();
            return;
        }
        if known.len() == MAX_PATTERNS {
            known.clear();
        }
        known.insert(self.pattern[..].into(), levels);
    }

    fn reduce(&mut self, text: &str) {
        self.pattern.clear();
        self.starts.clear();
        // This is the pattern's last letter and its length up to there, if only neutrals follow.
        let mut open: Option<(char, usize)> = None;
        for (start, each) in text.char_indices() {
            let role = Role::of(each);
            let stand_in = match role {
                Role::Letter(stand_in) | Role::Digit(stand_in) => stand_in,
                Role::Neutral | Role::Other => each,
            };
            match (role, open) {
                (Role::Letter(_), Some((letter, length))) if letter == stand_in => {
                    self.pattern.truncate(length);
                    self.starts.truncate(length);
                    continue;
                }
                (Role::Digit(_), _) if self.pattern.last() == Some(&stand_in) => continue,
                (Role::Letter(_), _) => open = Some((stand_in, self.pattern.len() + 1)),
                (Role::Digit(_) | Role::Other, _) => open = None,
                (Role::Neutral, _) => {}
            }
            self.pattern.push(stand_in);
            self.starts.push(start);
        }
    }
}

/// What a character does in the algorithm. Letters and digits have a stand-in of their bidi class.
#[derive(Clone, Copy)]
enum Role {
    Letter(char),
    Digit(char),
    /// Between two letters of one direction, it takes that direction.
    Neutral,
    /// A bracket, a separator of paragraphs or an explicit control.
    Other,
}

impl Role {
    #[inline]
    fn of(each: char) -> Self {
        use GeneralCategory::{ClosePunctuation, OpenPunctuation};
        let properties = Properties::get(each);
        match properties.bidi_class() {
            BidiClass::LeftToRight => Self::Letter('a'),
            BidiClass::RightToLeft => Self::Letter('\u{5D0}'),
            BidiClass::ArabicLetter => Self::Letter('\u{627}'),
            BidiClass::EuropeanNumber => Self::Digit('0'),
            BidiClass::ArabicNumber => Self::Digit('\u{660}'),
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
}

fn levels(pattern: &[char], rtl: bool) -> Box<[u8]> {
    let base_direction = if rtl { BaseDirection::Rtl } else { BaseDirection::Ltr };
    let options = AnalysisOptions { base_direction, ..Default::default() };
    let (text, mut analysis) = (String::from_iter(pattern), Analysis::new());
    Analyzer::new().analyze(&text, &options, &mut analysis, &AnalysisDataSources::default());
    let level = |index: usize| analysis.bidi_levels().get(index).map_or(0, |level| level.to_u8());
    (0..pattern.len()).map(level).collect()
}
