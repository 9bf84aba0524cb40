//! Writes and reads numbers as a locale does, with groups, fixed decimals and a unit.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use cloisonne_core::text::Locale;
use cloisonne_core::{Ui, View};
use cloisonne_widgets::authoring::{NumberNotation, Spin, message, spin};
use fixed_decimal::{Decimal, Sign, SignedRoundingMode, UnsignedRoundingMode};
use icu_decimal::DecimalFormatter;
use icu_decimal::options::GroupingStrategy;

use super::affixes::{Affixes, without_units};
use super::{FormatError, MAX_TYPED_BYTES, language};

/// The widget of [`number_field`].
pub type NumberField = Spin<LocalNumbers>;

/// A [spin button](Spin) for a number in `format`. Its value is an `Option<f64>`, which is `None`
/// while the field is empty, as it is at the start. It needs the cargo feature `formats`.
#[track_caller]
pub fn number_field(format: NumberFormat) -> View<NumberField> {
    spin(move |ui| format.localized(ui, ui.locale()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    None,
    Text(&'static str),
    #[cfg(feature = "currencies")]
    Currency(icu_experimental::dimension::currency::CurrencyType),
}

/// How a number is written in a label, a cell or a [`number_field`].
///
/// The marks, the digits and the sizes of the groups are those of the [locale](Ui::locale).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct NumberFormat {
    grouping: GroupingStrategy,
    decimals: Option<u8>,
    unit: Unit,
}

impl Default for NumberFormat {
    fn default() -> Self {
        Self::new()
    }
}

impl NumberFormat {
    /// Digits in groups, as many decimals as the number has, and no unit.
    pub const fn new() -> Self {
        Self { grouping: GroupingStrategy::Auto, decimals: None, unit: Unit::None }
    }

    /// Amounts of the currency with an ISO 4217 code such as `EUR`, or `None` if the code is not
    /// three letters. The locale gives its sign and place, and the currency its decimals. It needs
    /// the cargo feature `currencies`.
    #[cfg(feature = "currencies")]
    pub const fn currency(code: &str) -> Option<Self> {
        match icu_experimental::dimension::currency::CurrencyType::try_from_str(code) {
            Ok(currency) => Some(Self { unit: Unit::Currency(currency), ..Self::new() }),
            Err(_) => None,
        }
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

    /// Adds a unit. `{}` stands for the number, as in `{}%` or `×{}`. A unit without
    /// that, such as `kg`, follows a no-break space. The unit is [translated](Ui::translate), so
    /// each language can place it. Typing it is optional.
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit: Unit::Text(unit), ..self }
    }

    /// The text of a number, which is empty for NaN. A binding that calls this follows changes of
    /// the locale and the translations.
    pub fn format(self, ui: &Ui, number: f64) -> String {
        self.localized(ui, ui.locale()).write(number)
    }

    /// The finite number that the whole text means.
    pub fn parse(self, ui: &Ui, text: &str) -> Result<f64, FormatError> {
        self.localized(ui, ui.locale()).read(ui, text).map_err(FormatError)
    }

    pub(crate) fn localized(self, ui: &Ui, locale: Locale) -> LocalNumbers {
        /// Loading ICU4X's data costs more than writing a number, so the latest few are kept.
        const KEPT: usize = 16;
        thread_local!(static LATEST: RefCell<VecDeque<Rc<Loaded>>> = RefCell::default());
        let unit =
            if let Unit::Text(unit) = self.unit { ui.translate(unit) } else { String::new() };
        let key = Key { format: self, locale, unit };
        LocalNumbers(LATEST.with_borrow_mut(|latest| {
            if let Some(loaded) = latest.iter().find(|loaded| loaded.key == key) {
                return loaded.clone();
            }
            latest.truncate(KEPT - 1);
            latest.push_front(Rc::new(Loaded::new(key)));
            latest[0].clone()
        }))
    }
}

#[derive(Default, PartialEq)]
struct Key {
    format: NumberFormat,
    locale: Locale,
    /// The translation of the format's unit.
    unit: String,
}

#[derive(Default)]
struct Loaded {
    key: Key,
    formatter: Option<DecimalFormatter>,
    decimals: Option<u8>,
    /// For positive numbers, and for negative ones.
    affixes: [Affixes; 2],
    /// What the user may type beside the digits.
    units: Vec<String>,
}

impl Loaded {
    fn new(key: Key) -> Self {
        let Key { format, locale, unit } = &key;
        let language = language(locale.number_tag().as_deref());
        let formatter = DecimalFormatter::try_new((&language).into(), format.grouping.into()).ok();
        let plain = [1, -1].map(|one| spell(formatter.as_ref(), &one.into()));
        let plain = plain.map(|sample| Affixes::of_sample(&sample).with_unit(unit));
        let (affixes, decimals, code) = match format.unit {
            #[cfg(feature = "currencies")]
            Unit::Currency(currency) => {
                let code = currency.iso_code().to_string();
                let found = super::currency::conventions(&language, currency);
                let (affixes, decimals) =
                    found.unwrap_or_else(|| (plain.map(|each| each.with_unit(&code)), 2));
                (affixes, format.decimals.or(Some(decimals)), Some(code))
            }
            _ => (plain, format.decimals, None),
        };
        let units = (code.into_iter().flat_map(|code: String| [code.to_lowercase(), code]))
            .chain(affixes[0].typed())
            .collect();
        Self { key, formatter, decimals, affixes, units }
    }
}

fn spell(formatter: Option<&DecimalFormatter>, digits: &Decimal) -> String {
    formatter.map_or_else(|| digits.to_string(), |formatter| formatter.format(digits).to_string())
}

/// A format in one locale and language.
#[derive(Default)]
pub struct LocalNumbers(Rc<Loaded>);

impl PartialEq for LocalNumbers {
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key && self.0.formatter.is_some() == other.0.formatter.is_some()
    }
}

impl LocalNumbers {
    /// The digits to show, or `None` if the number is not finite. Rounding starts from the shortest
    /// decimal that means the number, so 1.005 rounds up as it reads.
    pub(crate) fn digits(&self, number: f64) -> Option<Decimal> {
        let mut digits = Decimal::try_from_str(&number.to_string()).ok()?;
        if let Some(decimals) = self.0.decimals {
            let mode = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
            digits.round_with_mode(-i16::from(decimals), mode);
            digits.pad_end(-i16::from(decimals));
        }
        if digits.is_zero() {
            digits.sign = Sign::None;
        }
        Some(digits)
    }
}

impl NumberNotation for LocalNumbers {
    type Number = f64;
    type Value = Option<f64>;
    const WIDTH: f64 = 8.0;

    fn write(&self, number: f64) -> String {
        if number.is_nan() {
            return String::new();
        }
        let (is_negative, size) = match self.digits(number) {
            Some(digits) => (
                digits.sign == Sign::Negative,
                spell(self.0.formatter.as_ref(), &digits.with_sign(Sign::None)),
            ),
            None => (number < 0.0, "∞".into()),
        };
        self.0.affixes[usize::from(is_negative)].around(&size)
    }

    fn read(&self, ui: &Ui, text: &str) -> Result<f64, String> {
        let refuse = |english| Err(message(ui, english, text));
        if text.len() > MAX_TYPED_BYTES {
            return refuse("“{}” is not a number");
        }
        let bare = without_units(text, &self.0.units, self.0.affixes[1].has_trailing_minus());
        let plain = self.0.key.locale.plain_number(&bare);
        let decimals_of =
            |number: f64| number.to_string().split_once('.').map_or(0, |(_, rest)| rest.len());
        match (plain.and_then(|plain| plain.parse::<f64>().ok()), self.0.decimals) {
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
