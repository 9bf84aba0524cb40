//! Fields for a number or an integer, which arrows also step.

mod notation;
mod number;
mod spin;

use std::marker::PhantomData;

use cloisonne_core::text::Locale;
use cloisonne_core::{Ui, View};
pub use notation::NumberNotation;
use number::{Number, Unfit};
pub use spin::{NumberInputView, Spin, spin};

use crate::authoring::message;

/// The widget of [`number_input`].
pub type NumberInput = Spin<Plain<f64>>;

/// The widget of [`integer_input`].
pub type IntegerInput = Spin<Plain<i64>>;

/// A [spin button](Spin) for any number, which starts at 0 and steps by 1. It has the
/// [locale](Ui::locale)'s decimal mark.
pub fn number_input() -> View<NumberInput> {
    spin(|ui| Plain::new(ui.locale()))
}

/// A [spin button](Spin) for any `i64`, which starts at 0 and steps by 1. A fraction is invalid.
pub fn integer_input() -> View<IntegerInput> {
    spin(|ui| Plain::new(ui.locale()))
}

/// Numbers with no groups and no unit.
#[derive(Default, PartialEq)]
pub struct Plain<N>(Locale, PhantomData<N>);

impl<N> Plain<N> {
    /// With the locale's decimal mark.
    pub fn new(locale: Locale) -> Self {
        Self(locale, PhantomData)
    }
}

impl<N: Number> NumberNotation for Plain<N> {
    type Number = N;
    type Value = N;

    fn read(&self, ui: &Ui, text: &str) -> Result<N, String> {
        let plain = self.0.plain_number(text).ok_or(Unfit::NoNumber);
        plain.and_then(|plain| N::parse(&plain)).map_err(|unfit| {
            let english = match unfit {
                _ if text.trim().is_empty() => "Enter a number",
                Unfit::NoNumber => "“{}” is not a number",
                Unfit::Fraction => "“{}” is not a whole number",
                Unfit::TooLarge => "“{}” is too large",
            };
            message(ui, english, text)
        })
    }

    fn write(&self, number: N) -> String {
        if number.to_f64().is_nan() {
            return String::new();
        }
        number.to_string().replace('.', &self.0.decimal_mark().to_string())
    }
}
