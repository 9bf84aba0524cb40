//! A currency's sign, place and decimals in a locale.

use fixed_decimal::Decimal;
use icu_experimental::dimension::currency::CurrencyType;
use icu_experimental::dimension::currency::formatter::CurrencyFormatter;
use icu_locale_core::LanguageIdentifier;

use super::affixes::Affixes;

/// The affixes of positive and negative amounts, and the usual number of decimals.
pub(super) fn conventions(
    language: &LanguageIdentifier,
    currency: CurrencyType,
) -> Option<([Affixes; 2], u8)> {
    let formatter =
        CurrencyFormatter::try_new_symbol(language.into(), currency, Default::default()).ok()?;
    let samples =
        [1, -1].map(|one| formatter.format_fixed_decimal(&Decimal::from(one)).to_string());
    let decimals = samples[0].matches(char::is_numeric).count().checked_sub(1)?;
    Some((samples.map(|sample| Affixes::of_sample(&sample)), decimals.try_into().ok()?))
}
