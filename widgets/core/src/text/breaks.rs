//! Finds where lines may start: by Unicode's rules, but as browsers have it after a space and
//! between ASCII characters.
//!
//! Most pairs of graphemes settle the matter alone. For the others the segmenter reads the word
//! that they are in, which is enough, since only a rule for the place after a space looks past one.

use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};

use super::graphemes::{Flags, Grapheme};
use super::shaped::{Break, Kind};

/// It forces a break by Unicode's rules, but CSS shows it as a control character.
const NEXT_LINE: char = '\u{85}';

pub(super) struct Breaker {
    segmenter: LineSegmenterBorrowed<'static>,
    /// The opportunities in the word that the segmenter read last, and then the word's end.
    in_word: Vec<usize>,
}

impl Default for Breaker {
    fn default() -> Self {
        #[cfg(feature = "dictionaries")]
        let segmenter = LineSegmenter::new_dictionary(Default::default());
        #[cfg(not(feature = "dictionaries"))]
        let segmenter = LineSegmenter::new_for_non_complex_scripts(Default::default());
        Self { segmenter, in_word: Vec::new() }
    }
}

impl Breaker {
    /// Marks the graphemes that a line may start at. The first is not among them.
    pub fn mark(&mut self, text: &str, graphemes: &mut [Grapheme]) {
        self.in_word.clear();
        let mut word_start = 0;
        for index in 1..graphemes.len() {
            let (last, next) = (&graphemes[index - 1], &graphemes[index]);
            if last.flags.contains(Flags::HOLDS) && next.flags.contains(Flags::STAYS) {
                continue;
            }
            if last.first == ' ' {
                word_start = last.start as usize + 1;
            }
            let at = next.start as usize;
            let is_allowed = last.kind == Kind::LineEnd
                || next.kind != Kind::LineEnd
                    && last.first != NEXT_LINE
                    && next.first != NEXT_LINE
                    && by_pair(&text.as_bytes()[..at], next.first)
                        .unwrap_or_else(|| self.by_word(text, word_start, at));
            if is_allowed {
                graphemes[index].before = Break::Allowed;
            }
        }
    }

    #[inline(never)]
    fn by_word(&mut self, text: &str, word_start: usize, at: usize) -> bool {
        if self.in_word.last().is_none_or(|&end| end <= at) {
            let end = text[at..].find(' ').map_or(text.len(), |length| at + length);
            let lengths = self.segmenter.segment_str(&text[word_start..end]);
            self.in_word.clear();
            self.in_word.extend(lengths.map(|length| word_start + length));
        }
        self.in_word.binary_search(&at).is_ok()
    }
}

/// Whether a line may start at `next`, or `None` where that takes Unicode's rules.
#[inline]
fn by_pair(before: &[u8], next: char) -> Option<bool> {
    let (&last, earlier) = before.split_last()?;
    Some(match (char::from(last), next) {
        (_, ' ') => false,
        (' ', _) => true,
        _ if !(last.is_ascii() && next.is_ascii()) => return None,
        // A hyphen before a digit is a minus sign, unless it follows a word.
        ('-', '0'..='9') => earlier.last().is_some_and(u8::is_ascii_alphanumeric),
        (_, '!' | ')' | ',' | '.' | '/' | ':' | ';' | '?' | ']' | '}') => false,
        ('-', '$') | ('?', '"' | '\'') => false,
        ('-' | '?', _) => true,
        ('$' | '\'' | '(' | '/' | '<' | '@' | '[' | '^' | '_' | '`' | '{', _) => false,
        (_, '(' | '<' | '[' | '{') => !last.is_ascii_alphanumeric(),
        _ => false,
    })
}
