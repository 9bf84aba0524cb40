//! Rows as the text that spreadsheets paste: tabs between cells, and a line for each row.

use std::borrow::Cow;

use cloisonne_core::Ui;

use super::columns::Columns;
use cloisonne_widgets::controls::Selection;

pub(super) fn as_text(ui: &Ui, columns: &Columns, rows: &Selection) -> String {
    let readers =
        Vec::from_iter(columns.in_order().filter_map(|(_, column)| column.copied.as_ref()));
    let line = |row| {
        Vec::from_iter(readers.iter().map(|read| cell(&read(ui, row)).into_owned())).join("\t")
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

/// The characters that some locale uses as a digit group separator or decimal mark.
const SEPARATORS: &str = ".,'’_ \u{a0}\u{2009}\u{202f}٫٬．，";
/// Percent, per-mille and currency signs, besides those in Unicode's Currency Symbols block.
const UNITS: &str = "%‰٪％$¢£¤¥֏؋৳฿៛﷼＄￠￡￥￦";

/// Whether text is a signed number, in the digits and separators of any locale, with any exponent
/// and unit sign. It then has no letter, bracket or operator that a formula could be made of.
fn is_signed_number(text: &str) -> bool {
    let Some(number) = text.strip_prefix(['-', '+', '－', '＋']) else { return false };
    let is_unit = |each: char| UNITS.contains(each) || ('\u{20a0}'..='\u{20cf}').contains(&each);
    let number = number.trim_matches(|each: char| each.is_whitespace() || is_unit(each));
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let exponent = exponent.strip_prefix(['-', '+', '−']).unwrap_or(exponent);
    digits.contains(char::is_numeric)
        && digits.chars().all(|each| each.is_numeric() || SEPARATORS.contains(each))
        && !exponent.is_empty()
        && exponent.chars().all(char::is_numeric)
}

/// Escapes a cell. Text that a spreadsheet would take for a formula gets a leading apostrophe,
/// unless it is only a signed number. Text with a tab, line break or quote is quoted.
fn cell(text: &str) -> Cow<'_, str> {
    let start = text.trim_start_matches(|each: char| each.is_whitespace() || each.is_control());
    let is_number = is_signed_number(start);
    let text = match start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number
    {
        true => Cow::Owned(format!("'{text}")),
        false => Cow::Borrowed(text),
    };
    match text.contains(['\t', '\n', '\r', '"']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        false => text,
    }
}
