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
        let sides = [&self.before, &self.after].map(|side| folded(side));
        sides.into_iter().filter(|side| !side.is_empty())
    }

    /// Whether a minus sign stands after the digits.
    pub fn has_trailing_minus(&self) -> bool {
        ascii_digits(&self.after).contains('-')
    }
}

/// Text in the one form in which units are compared. An Arabic keyboard has its own percent sign.
fn folded(text: &str) -> String {
    ascii_digits(text).trim().replace('٪', "%")
}

/// A typed number without any of `units`, which may stand on either side of it. Its sign comes first,
/// also where an accountant's brackets gave it.
pub(super) fn without_units(text: &str, units: &[String], has_trailing_minus: bool) -> String {
    let text = folded(text);
    let (mut rest, mut sign) = (&*text, String::new());
    // A sign or a bracket may stand on either side of a unit.
    for unit in units.iter().map(String::as_str).chain([""]) {
        if let Some(inner) = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            sign.push('-');
            rest = inner;
        }
        let unsigned = rest.trim_start_matches(['-', '+']);
        sign.push_str(&rest[..rest.len() - unsigned.len()]);
        let bare = unsigned.strip_prefix(unit).or(unsigned.strip_suffix(unit));
        rest =
            bare.unwrap_or(unsigned).trim_matches(|c: char| c.is_whitespace() && !c.is_control());
    }
    match rest.strip_suffix('-') {
        // A dash stands for no cents, as in 5,- €.
        Some(whole) if whole.ends_with([',', '.']) => sign + &whole[..whole.len() - 1],
        Some(digits) if has_trailing_minus => sign + "-" + digits,
        _ => sign + rest,
    }
}
