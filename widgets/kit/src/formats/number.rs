//! Writes and reads numbers as a locale does, with groups, fixed decimals and a unit.

use cloisonne_core::Ui;
use cloisonne_core::text::{Locale, ascii_digits};
use cloisonne_widgets::authoring::message;
use fixed_decimal::{Decimal, Sign, SignedRoundingMode, UnsignedRoundingMode};
use icu_decimal::DecimalFormatter;
use icu_decimal::options::GroupingStrategy;

use super::{FormatError, MAX_TYPED_BYTES, language};

/// How a number is written in a label, a cell or a [`number_field`](super::number_field()).
///
/// The marks, the digits and the sizes of the groups are those of the [locale](Ui::locale).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct NumberFormat {
    grouping: GroupingStrategy,
    decimals: Option<u8>,
    unit: Option<&'static str>,
}

impl Default for NumberFormat {
    fn default() -> Self {
        Self::new()
    }
}

impl NumberFormat {
    /// Digits in groups, as many decimals as the number has, and no unit.
    pub const fn new() -> Self {
        Self { grouping: GroupingStrategy::Auto, decimals: None, unit: None }
    }

    /// Leaves the digits ungrouped, as for a year.
    pub const fn ungrouped(self) -> Self {
        Self { grouping: GroupingStrategy::Never, ..self }
    }

    /// Shows exactly so many decimals, with halves rounded away from zero. Text that has more is
    /// refused, so that nothing typed is rounded unseen.
    pub const fn decimals(self, decimals: u8) -> Self {
        Self { decimals: Some(decimals), ..self }
    }

    /// Adds a unit or a currency. `{}` stands for the number, as in `${}` or `{}%`. A unit without
    /// that, such as `kg`, follows a no-break space. The unit is [translated](Ui::translate), so
    /// each language can place it. Typing it is optional.
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// The text of a number, which is empty for NaN. A binding that calls this follows changes of
    /// the locale and the translations.
    pub fn format(self, ui: &Ui, number: f64) -> String {
        self.localized(ui).write(number)
    }

    /// The finite number that the whole text means.
    pub fn parse(self, ui: &Ui, text: &str) -> Result<f64, FormatError> {
        self.localized(ui).read(ui, text).map_err(FormatError)
    }

    pub(super) fn localized(self, ui: &Ui) -> LocalNumbers {
        let unit = self.unit.map(|unit| ui.translate(unit)).unwrap_or_default();
        let (prefix, suffix) = match unit.split_once("{}") {
            Some((prefix, suffix)) => (prefix.to_owned(), suffix.to_owned()),
            None if unit.is_empty() => Default::default(),
            None => (String::new(), format!("\u{A0}{unit}")),
        };
        LocalNumbers { format: self, locale: ui.locale(), prefix, suffix }
    }
}

/// A format in one locale and language.
#[derive(Default, PartialEq)]
pub(super) struct LocalNumbers {
    format: NumberFormat,
    locale: Locale,
    prefix: String,
    suffix: String,
}

pub(super) fn decimals_of(number: f64) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

impl LocalNumbers {
    /// The digits to show, or `None` if the number is not finite. Rounding starts from the shortest
    /// decimal that means the number, so 1.005 rounds up as it reads.
    fn digits(&self, number: f64) -> Option<Decimal> {
        let mut digits = Decimal::try_from_str(&number.to_string()).ok()?;
        if let Some(decimals) = self.format.decimals {
            let mode = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
            digits.round_with_mode(-i16::from(decimals), mode);
            digits.pad_end(-i16::from(decimals));
        }
        if digits.is_zero() {
            digits.sign = Sign::None;
        }
        Some(digits)
    }

    /// The number that the text of `number` means.
    pub fn rounded(&self, number: f64) -> f64 {
        self.digits(number).and_then(|digits| digits.to_string().parse().ok()).unwrap_or(number)
    }

    pub fn write(&self, number: f64) -> String {
        if number.is_nan() {
            return String::new();
        }
        let language = language(self.locale.number_tag().as_deref());
        let formatter = DecimalFormatter::try_new(language.into(), self.format.grouping.into());
        let spell = |digits: &Decimal| match &formatter {
            Ok(formatter) => formatter.format(digits).to_string(),
            Err(_) => digits.to_string(),
        };
        // An infinity borrows the sign of 1 or -1.
        let digits = self.digits(number).unwrap_or_else(|| Decimal::from(number.signum() as i8));
        let (signed, unsigned) = (spell(&digits), spell(&digits.with_sign(Sign::None)));
        let size = if number.is_finite() { &unsigned } else { "∞" };
        // The sign stands outside the unit, as in -$5.
        signed.replace(&unsigned, &format!("{}{size}{}", self.prefix, self.suffix))
    }

    fn without_unit(&self, text: &str) -> String {
        let [text, prefix, suffix] = [text, &self.prefix, &self.suffix].map(ascii_digits);
        let text = text.trim();
        let rest = text.trim_start_matches(['-', '+']);
        let sign = &text[..text.len() - rest.len()];
        let rest = rest.strip_prefix(prefix.trim()).unwrap_or(rest);
        let rest = rest.strip_suffix(suffix.trim()).unwrap_or(rest);
        format!("{sign}{}", rest.trim())
    }

    /// The number that the whole text means, or else the reason in the user's language.
    pub fn read(&self, ui: &Ui, text: &str) -> Result<f64, String> {
        let refuse = |english| Err(message(ui, english, text));
        if text.len() > MAX_TYPED_BYTES {
            return refuse("“{}” is not a number");
        }
        let plain = self.locale.plain_number(&self.without_unit(text));
        match (plain.and_then(|plain| plain.parse::<f64>().ok()), self.format.decimals) {
            _ if text.trim().is_empty() => refuse("Enter a number"),
            (None, _) => refuse("“{}” is not a number"),
            (Some(number), _) if !number.is_finite() => refuse("“{}” is too large"),
            (Some(number), Some(0)) if number.fract() != 0.0 => {
                refuse("“{}” is not a whole number")
            }
            (Some(number), Some(most)) if decimals_of(number) > most.into() => {
                Err(message(ui, "Too many decimals: the most is {}", &most.to_string()))
            }
            // Adding zero turns -0 into 0.
            (Some(number), _) => Ok(number + 0.0),
        }
    }
}
