//! What stands around a number's digits: its sign, and a unit or a currency.

use cloisonne_core::text::ascii_digits;

/// The text before and after the digits.
#[derive(Clone, Default)]
pub(super) struct Affixes {
    before: String,
    after: String,
}

impl Affixes {
    /// Those of a sample that ICU4X has written.
    pub fn of_sample(sample: &str) -> Self {
        let mut parts = sample.split(char::is_numeric).map(str::to_owned);
        Self {
            before: parts.next().unwrap_or_default(),
            after: parts.next_back().unwrap_or_default(),
        }
    }

    /// With a unit between these and the digits, as in -$5.
    pub fn with_unit(self, unit: &str) -> Self {
        let (before, after) = match unit.split_once("{}") {
            Some((before, after)) => (before, after.to_owned()),
            None if unit.is_empty() => return self,
            None => ("", format!("\u{A0}{unit}")),
        };
        Self { before: self.before + before, after: after + &self.after }
    }

    pub fn around(&self, digits: &str) -> String {
        [&*self.before, digits, &self.after].concat()
    }

    /// Each side as it could be typed, or nothing for a side that is blank.
    pub fn typed(&self) -> impl Iterator<Item = String> {
        let sides = [&self.before, &self.after].map(|side| ascii_digits(side).trim().to_owned());
        sides.into_iter().filter(|side| !side.is_empty())
    }
}

/// A typed number without any of `units`, which may stand on either side of it. Its sign comes first.
pub(super) fn without_units(text: &str, units: &[String]) -> String {
    let text = ascii_digits(text);
    let text = text.trim();
    let mut rest = text.trim_start_matches(['-', '+']);
    let sign = &text[..text.len() - rest.len()];
    for unit in units {
        rest = rest.trim();
        rest = rest.strip_prefix(unit).or(rest.strip_suffix(unit)).unwrap_or(rest);
    }
    match rest.trim().strip_suffix('-') {
        Some(digits) if sign.is_empty() => format!("-{digits}"),
        _ => format!("{sign}{}", rest.trim()),
    }
}
