//! Reads and writes the numbers of a range, as a locale does.

use std::ops::RangeInclusive;

use cloisonne_core::Ui;
use cloisonne_core::text::Locale;

use super::number::{Number, Unfit};
use crate::authoring::{Notation, Refusal, message};

pub(super) struct Numerals<N> {
    pub locale: Locale,
    pub range: RangeInclusive<N>,
}

impl<N: Number> Numerals<N> {
    /// The number that some text is, within the range or not.
    pub fn number(&self, text: &str) -> Result<N, Unfit> {
        N::parse(&self.locale.plain_number(text).ok_or(Unfit::NoNumber)?)
    }
}

impl<N: Number> Notation for Numerals<N> {
    type Value = N;

    fn parse(&self, ui: &Ui, text: &str) -> Result<N, Refusal> {
        let (least, most) = (self.range.start(), self.range.end());
        let unreadable = |english| Err(Refusal::Unreadable(message(ui, english, text)));
        let beyond = |english, limit| {
            Err(Refusal::OutOfRange(message(ui, english, &self.format(ui, limit))))
        };
        match self.number(text) {
            _ if text.trim().is_empty() => unreadable("Enter a number"),
            Ok(number) if number < *least => beyond("Must be at least {}", least),
            Ok(number) if number > *most => beyond("Must be at most {}", most),
            Ok(number) => Ok(number),
            Err(Unfit::NoNumber) => unreadable("“{}” is not a number"),
            Err(Unfit::Fraction) => unreadable("“{}” is not a whole number"),
            Err(Unfit::TooLarge) => unreadable("“{}” is too large"),
        }
    }

    fn format(&self, _: &Ui, number: &N) -> String {
        if number.to_f64().is_nan() {
            return String::new();
        }
        number.to_string().replace('.', &self.locale.decimal_mark().to_string())
    }

    fn has_limits(&self) -> bool {
        self.range != N::ALL
    }
}
