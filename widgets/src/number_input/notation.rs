//! Reads and writes the numbers of a range.

use std::ops::RangeInclusive;

use cloisonne_core::Ui;

use super::number::Number;
use crate::authoring::{Notation, Refusal, message};

/// How a [`Spin`](super::Spin) writes and reads its numbers.
pub trait NumberNotation: Default + PartialEq + 'static {
    /// `f64` or `i64`.
    type Number: Number;
    /// The number itself, or an `Option` of it for a field that may be empty. It starts as the default.
    type Value: Copy + Default + PartialEq + From<Self::Number> + Into<Option<Self::Number>>;
    /// The width of a field that is given none, in ems.
    const WIDTH: f64 = 5.0;

    /// The number that the whole text means, or else the reason in the user's language.
    fn read(&self, ui: &Ui, text: &str) -> Result<Self::Number, String>;

    /// The text of a number, which is empty for NaN.
    fn write(&self, number: Self::Number) -> String;

    /// As [`read`](Self::read), and it also refuses the numbers outside a range.
    fn read_within(
        &self,
        ui: &Ui,
        text: &str,
        range: &RangeInclusive<Self::Number>,
    ) -> Result<Self::Number, Refusal> {
        let beyond =
            |english, &limit| Err(Refusal::OutOfRange(message(ui, english, &self.write(limit))));
        match self.read(ui, text).map_err(Refusal::Unreadable)? {
            number if number < *range.start() => beyond("Must be at least {}", range.start()),
            number if number > *range.end() => beyond("Must be at most {}", range.end()),
            number => Ok(number),
        }
    }
}

pub(super) struct Bounded<S: NumberNotation> {
    pub numerals: S,
    pub range: RangeInclusive<S::Number>,
}

impl<S: NumberNotation> Notation for Bounded<S> {
    type Value = S::Value;

    fn parse(&self, ui: &Ui, text: &str) -> Result<S::Value, Refusal> {
        if text.trim().is_empty() && S::Value::default().into().is_none() {
            return Ok(S::Value::default());
        }
        self.numerals.read_within(ui, text, &self.range).map(S::Value::from)
    }

    fn format(&self, _: &Ui, &value: &S::Value) -> String {
        value.into().map(|number| self.numerals.write(number)).unwrap_or_default()
    }

    fn has_limits(&self) -> bool {
        self.range != S::Number::ALL
    }
}
