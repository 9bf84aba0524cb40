//! Reads a typed date. ICU4X only writes them, so the words to expect come from what it writes.

use cloisonne_core::text::ascii_digits;

use super::MAX_TYPED_BYTES;
use crate::date_picker::conventions::{DateParts, Misread};

/// The order of the numbers in a locale's short dates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Ymd,
    Dmy,
    Mdy,
}

/// A tab or a line end parts two cells of a spreadsheet, and never the numbers of one date.
fn is_separator(letter: char) -> bool {
    matches!(letter, '-' | '/' | '.' | ',' | '،') || letter.is_whitespace() && !letter.is_control()
}

fn normalized(text: &str) -> String {
    ascii_digits(text).trim().to_lowercase()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_ascii_digit() || is_separator(letter))
        .filter(|word| !word.is_empty())
}

/// The months in whose spellings all the words of `text` occur. A word that is no month's name,
/// such as the Spanish "de", occurs in all twelve.
fn months_named(text: &str, spellings: impl Fn(u8) -> String) -> Vec<u8> {
    let fits = |&month: &u8| {
        words(text).next().is_none() || {
            let known = normalized(&spellings(month));
            words(text).all(|typed| words(&known).any(|word| word == typed))
        }
    };
    let mut months = Vec::from_iter((1..=12).filter(fits));
    // Where a name has several words, as in Thai, those of others may occur among them.
    if (2..12).contains(&months.len()) {
        let typed = Vec::from_iter(words(text));
        let has_them_in_a_row =
            |known: &str| Vec::from_iter(words(known)).windows(typed.len()).any(|run| run == typed);
        months.retain(|&month| has_them_in_a_row(&normalized(&spellings(month))));
    }
    months
}

/// The year must have four digits, so that no half-typed one is a date. `spellings` gives the ways
/// in which the locale writes a day of a month.
pub(super) fn read(
    text: &str,
    order: Order,
    spellings: impl Fn(u8) -> String,
) -> Result<DateParts, Misread> {
    if text.len() > MAX_TYPED_BYTES {
        return Err(Misread::Malformed);
    }
    let text = normalized(text);
    let runs = text.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
    let numbers = Vec::from_iter(runs.map(Number::new));
    use Number::{Short, Year};
    match (&numbers[..], &months_named(&text, spellings)[..]) {
        (&[Year(year), Short(day)] | &[Short(day), Year(year)], &[month]) => Ok((year, month, day)),
        (&[Short(_), Short(_)], &[_]) => Err(Misread::Ambiguous),
        (_, months) if months.len() < 12 => Err(Misread::Malformed),
        (&[Year(year), Short(month), Short(day)], _) => Ok((year, month, day)),
        (&[Short(first), Short(second), Year(year)], _) => match order {
            Order::Dmy if second <= 12 => Ok((year, second, first)),
            Order::Mdy if first <= 12 => Ok((year, first, second)),
            Order::Ymd if first.max(second) <= 12 && first != second => Err(Misread::Ambiguous),
            _ => Err(Misread::Malformed),
        },
        (&[Short(_), Short(_), Short(_)], _) => Err(Misread::Ambiguous),
        _ => Err(Misread::Malformed),
    }
}

/// A run of digits, by what its length lets it be.
enum Number {
    Year(u16),
    Short(u8),
    Other,
}

impl Number {
    fn new(digits: &str) -> Self {
        match digits.len() {
            1 | 2 => digits.parse().map_or(Self::Other, Self::Short),
            4 => digits.parse().map_or(Self::Other, Self::Year),
            _ => Self::Other,
        }
    }
}
