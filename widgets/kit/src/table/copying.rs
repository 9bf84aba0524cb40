//! The text that spreadsheets copy and paste: tabs between cells, and a line for each row.

use std::borrow::Cow;

use cloisonne_core::Ui;

use super::columns::Columns;
use super::cursor::Block;
use cloisonne_widgets::controls::Selection;

pub(super) fn as_text(ui: &Ui, columns: &Columns, rows: &Selection) -> String {
    let readers =
        Vec::from_iter(columns.in_order().filter_map(|(_, column)| column.copied.as_ref()));
    let line = |row| {
        Vec::from_iter(readers.iter().map(|read| cell(&read(ui, row)).into_owned())).join("\t")
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

/// The text of a block of cells. A column with no text gives empty cells, so the block keeps its shape.
pub(super) fn block_as_text(ui: &Ui, columns: &Columns, block: &Block) -> String {
    let line = |row| {
        let texts = block.places.clone().map(|place| {
            let read = columns.at(place).copied.as_ref();
            read.map(|read| cell(&read(ui, row)).into_owned()).unwrap_or_default()
        });
        Vec::from_iter(texts).join("\t")
    };
    let mut lines = Vec::from_iter(block.rows.clone().map(line));
    // An empty last line would be read as no row at all.
    if let Some(last) = lines.last_mut().filter(|last| last.is_empty()) {
        last.push_str("\"\"");
    }
    lines.join("\n")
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

/// Whether a spreadsheet would take text for a formula, once any apostrophes before it are gone.
fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let start = text.trim_start_matches(|each: char| each.is_whitespace() || each.is_control());
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_signed_number(start)
}

/// Escapes a cell. Text that a spreadsheet would take for a formula gets a leading apostrophe,
/// unless it is only a signed number. Text with a tab, line break or quote is quoted.
fn cell(text: &str) -> Cow<'_, str> {
    let text = match needs_apostrophe(text) {
        true => Cow::Owned(format!("'{text}")),
        false => Cow::Borrowed(text),
    };
    match text.contains(['\t', '\n', '\r', '"']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        false => text,
    }
}

const CELL_ENDS: [char; 3] = ['\t', '\n', '\r'];

/// Reads the rows of pasted text, or gives `None` once there are more than `most` cells.
pub(super) fn read_rows(text: &str, most: usize) -> Option<Vec<Vec<String>>> {
    let (mut rest, mut rows, mut row) =
        (text.trim_start_matches('\u{feff}'), Vec::new(), Vec::new());
    for _ in 0..most {
        let (mut cell, after) = read_quoted(rest).unwrap_or_else(|| {
            let (cell, after) = rest.split_at(rest.find(CELL_ENDS).unwrap_or(rest.len()));
            (cell.to_owned(), after)
        });
        if cell.starts_with('\'') && needs_apostrophe(&cell) {
            cell.remove(0);
        }
        row.push(cell);
        rest = after.strip_prefix("\r\n").or(after.strip_prefix(CELL_ENDS)).unwrap_or(after);
        if !after.starts_with('\t') {
            rows.push(std::mem::take(&mut row));
            if rest.is_empty() {
                return Some(rows);
            }
        }
    }
    None
}

/// The first cell and the text after it, if quotes enclose that whole cell. Spreadsheets leave a
/// cell such as `"5" nails` unquoted, so any other quote is plain text.
fn read_quoted(text: &str) -> Option<(String, &str)> {
    let (mut cell, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        cell.push_str(part);
        match after.strip_prefix('"') {
            Some(more) => rest = more,
            None if after.is_empty() || after.starts_with(CELL_ENDS) => return Some((cell, after)),
            None => return None,
        }
        cell.push('"');
    }
}
