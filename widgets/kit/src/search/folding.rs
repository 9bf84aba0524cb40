//! Compares what the user typed with a text, forgiving case and accents where nothing is closer.

use icu_normalizer::DecomposingNormalizerBorrowed;

/// How closely a query equals a whole text, closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Exact,
    IgnoringCase,
    IgnoringAccents,
}

/// The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic. The marks of
/// other scripts make other letters.
fn is_accent(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5BD}' | '\u{5C1}'..='\u{5C2}' | '\u{64B}'..='\u{65F}')
}

/// What people type for a letter that has no decomposition.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ς' => "σ",
        '’' => "'",
        _ => return None,
    })
}

/// Gives `push` the letters that stand for one, in lower case and with no accents.
pub(super) fn fold(letter: char, mut push: impl FnMut(char)) {
    if letter.is_ascii() {
        return push(letter.to_ascii_lowercase());
    }
    let parts = DecomposingNormalizerBorrowed::new_nfkd().normalize_iter(std::iter::once(letter));
    for part in parts.flat_map(char::to_lowercase).filter(|&part| !is_accent(part)) {
        match plain_spelling(part) {
            Some(spelling) => spelling.chars().for_each(&mut push),
            None => push(part),
        }
    }
}

pub(super) fn folded(text: &str) -> String {
    let mut all = String::with_capacity(text.len());
    for letter in text.chars() {
        fold(letter, |part| all.push(part));
    }
    all
}

/// What the user typed, made ready to be compared with many texts.
pub(super) struct Query {
    decomposed: String,
    pub folded: String,
}

impl Query {
    pub fn new(typed: &str) -> Self {
        Self { decomposed: decomposed(typed), folded: folded(typed.trim()) }
    }

    /// `None` unless the query is the whole text.
    pub fn likeness(&self, text: &str) -> Option<Likeness> {
        if folded(text.trim()) != self.folded {
            return None;
        }
        Some(match decomposed(text) {
            text if text == self.decomposed => Likeness::Exact,
            text if text.to_lowercase() == self.decomposed.to_lowercase() => Likeness::IgnoringCase,
            _ => Likeness::IgnoringAccents,
        })
    }
}

/// Trims the text and normalises it to NFD, so that the encoding of accents does not matter.
fn decomposed(text: &str) -> String {
    DecomposingNormalizerBorrowed::new_nfd().normalize(text.trim()).into_owned()
}
