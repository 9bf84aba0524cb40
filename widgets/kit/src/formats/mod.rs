//! Dates and numbers as the user's locale writes them, from ICU4X's data.

mod affixes;
#[cfg(feature = "currencies")]
mod currency;
mod date;
mod date_reader;
mod number;

pub use date::DateFormat;
pub(crate) use date::LocalDates;
use icu_locale_core::{LanguageIdentifier, langid};
pub use number::{NumberField, NumberFormat, number_field};

/// Longer text is no date or number. The widest `f64` takes under 2,000 bytes in any script.
const MAX_TYPED_BYTES: usize = 4096;

/// Why text is no date or number. It prints as a message for the user, in the app's language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(String);

/// Wraps text in Unicode's isolates, so that it keeps its own order within text of either direction.
///
/// Without them, right-to-left text puts the sign of an English `-5` after the digit.
pub fn bidi_isolate(text: &str) -> String {
    format!("\u{2068}{text}\u{2069}")
}

/// The language of a locale's tag. One that has no tag is English.
fn language(tag: Option<&str>) -> LanguageIdentifier {
    tag.and_then(|tag| tag.parse().ok()).unwrap_or(langid!("en"))
}
