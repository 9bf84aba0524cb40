//! Rows as the text that spreadsheets paste: tabs between cells, and a line for each row.

use std::borrow::Cow;

use cloisonne_core::Ui;

use super::Selection;
use super::table_columns::Columns;

pub(super) fn as_text(ui: &Ui, columns: &Columns, rows: &Selection) -> String {
    let readers =
        Vec::from_iter(columns.in_order().filter_map(|(_, column)| column.copied.as_ref()));
    let line = |row| {
        Vec::from_iter(readers.iter().map(|read| cell(&read(ui, row)).into_owned())).join("\t")
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

/// What a spreadsheet would take for a formula gets an apostrophe before it, unless it is only a
/// signed number. What it would take for the end of a cell is put in quotes.
fn cell(text: &str) -> Cow<'_, str> {
    let is_number = text.strip_prefix(['-', '+']).is_some_and(|digits| {
        digits.starts_with(|first: char| first.is_ascii_digit())
            && digits.chars().all(|each| each.is_ascii_digit() || matches!(each, '.' | ','))
    });
    let start = text.trim_start_matches(|each: char| each.is_whitespace() || each.is_control());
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
