//! The values of a table's cells, how they are written, and the edits that change them.

use std::ops::RangeInclusive;
use std::rc::Rc;

use cloisonne_core::Ui;
use cloisonne_widgets::authoring::message;

use super::CellAddress;

/// What a cell holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum CellValue {
    /// No number, date or choice. A column of text has empty text instead.
    #[default]
    Empty,
    /// Text, which the table never reads as a formula or as markup.
    Text(String),
    /// A number.
    Number(f64),
    /// A day. It needs the cargo feature `dates`.
    #[cfg(feature = "dates")]
    Date(crate::Date),
    /// The index of one of the column's [options](CellEditor::Choice).
    Choice(usize),
}

/// Which values a column takes, and so how they are typed and pasted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CellEditor {
    /// Any text.
    Text,
    /// A finite number within a range, written as the [locale](Ui::locale) does.
    Number(RangeInclusive<f64>),
    /// A day, written as `2027-03-14`. It needs the cargo feature `dates`.
    #[cfg(feature = "dates")]
    Date,
    /// One of these options, which a [combo box](crate::combo_box) offers.
    Choice(Vec<String>),
}

/// A change to one cell. `R` names its row: by number, or [by key](super::KeyedTable::by_key).
#[derive(Clone, Debug, PartialEq)]
pub struct CellEdit<R = usize> {
    /// The row.
    pub row: R,
    /// The column's index.
    pub column: usize,
    /// What the cell holds.
    pub old: CellValue,
    /// What it should hold.
    pub new: CellValue,
}

/// Emitted by a table, once, for all that the user has typed, pasted or cleared in one step.
#[derive(Clone, Debug, PartialEq)]
pub struct CellsEdited<R = usize> {
    /// The cells that change, row by row. All their new values have been checked.
    pub cells: Vec<CellEdit<R>>,
}

impl<R: Clone> CellsEdited<R> {
    /// The edit that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let undo = |edit: CellEdit<R>| CellEdit { old: edit.new, new: edit.old, ..edit };
        Self { cells: self.cells.iter().cloned().map(undo).collect() }
    }
}

/// Emitted by a table that has refused to paste, clear or copy, and has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditRefused {
    /// The first cell at fault, if the fault is a cell's.
    pub cell: Option<CellAddress>,
    /// What the table tells the user.
    pub message: String,
}

impl CellEditor {
    pub(super) fn format(&self, ui: &Ui, value: &CellValue) -> String {
        match (value, self) {
            (CellValue::Text(text), _) => text.clone(),
            (CellValue::Number(number), _) if !number.is_nan() => {
                number.to_string().replace('.', &ui.locale().decimal_mark().to_string())
            }
            #[cfg(feature = "dates")]
            (CellValue::Date(date), _) => date.to_string(),
            (CellValue::Choice(index), Self::Choice(options)) => {
                options.get(*index).cloned().unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    fn parse(&self, ui: &Ui, text: &str) -> Result<CellValue, String> {
        let trimmed = text.trim();
        match self {
            Self::Text => Ok(CellValue::Text(text.into())),
            _ if trimmed.is_empty() => Ok(CellValue::Empty),
            Self::Number(range) => {
                let beyond = |english, &limit| {
                    Err(message(ui, english, &self.format(ui, &CellValue::Number(limit))))
                };
                match ui.locale().plain_number(trimmed).and_then(|plain| plain.parse::<f64>().ok())
                {
                    Some(number) if number < *range.start() => {
                        beyond("Must be at least {}", range.start())
                    }
                    Some(number) if number > *range.end() => {
                        beyond("Must be at most {}", range.end())
                    }
                    Some(number) if number.is_finite() => Ok(CellValue::Number(number)),
                    _ => Err(message(ui, "“{}” is not a number", text)),
                }
            }
            #[cfg(feature = "dates")]
            Self::Date => match trimmed.parse() {
                Ok(date) => Ok(CellValue::Date(date)),
                Err(_) => Err(message(ui, "“{}” is not a date such as 2027-03-14", text)),
            },
            Self::Choice(options) => {
                let exact = options.iter().position(|option| option == text);
                let found = exact.or_else(|| {
                    let folded = trimmed.to_lowercase();
                    options.iter().position(|option| option.trim().to_lowercase() == folded)
                });
                let unknown = || message(ui, "“{}” is not one of the options", text);
                found.map(CellValue::Choice).ok_or_else(unknown)
            }
        }
    }
}

type ReadValue = Rc<dyn Fn(&Ui, usize) -> CellValue>;
type Check = Rc<dyn Fn(&Ui, &CellValue) -> Result<(), String>>;

/// What makes a column editable.
#[derive(Clone)]
pub(super) struct Values {
    pub editor: Rc<CellEditor>,
    pub read: ReadValue,
    pub check: Option<Check>,
}

impl Values {
    pub fn new(editor: CellEditor, read: impl Fn(&Ui, usize) -> CellValue + 'static) -> Self {
        Self { editor: Rc::new(editor), read: Rc::new(read), check: None }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(*self.editor, CellEditor::Number(_))
    }

    pub fn text(&self, ui: &Ui, row: usize) -> String {
        self.editor.format(ui, &(self.read)(ui, row))
    }

    /// The change that `text` would make to a cell, if any, or else why it is refused.
    pub fn edit(&self, ui: &Ui, cell: CellAddress, text: &str) -> Result<Option<CellEdit>, String> {
        let (CellAddress { row, column }, new) = (cell, self.editor.parse(ui, text)?);
        let old = (self.read)(ui, row);
        if old == new || old == CellValue::Empty && text.is_empty() {
            return Ok(None);
        }
        if let Some(check) = &self.check {
            check(ui, &new)?;
        }
        Ok(Some(CellEdit { row, column, old, new }))
    }
}
