//! The values of a table's cells, and the edits that change them.

use std::ops::RangeInclusive;
use std::rc::Rc;

use cloisonne_core::Ui;
use cloisonne_core::text::Locale;

use super::CellAddress;
use super::notation::CellNotation;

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
    /// A number within a range, in a format. It needs the cargo feature `formats`.
    #[cfg(feature = "formats")]
    Formatted(crate::NumberFormat, RangeInclusive<f64>),
    /// A day, written as a [date picker](crate::date_picker) does. It needs the cargo feature `dates`.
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

type ReadValue = Rc<dyn Fn(&Ui, usize) -> CellValue>;
type Check = Rc<dyn Fn(&Ui, &CellValue) -> Result<(), String>>;

/// What makes a column editable.
#[derive(Clone)]
pub(super) struct Values {
    pub notation: Rc<CellNotation>,
    pub read: ReadValue,
    pub check: Option<Check>,
}

impl Values {
    pub fn new(editor: CellEditor, read: impl Fn(&Ui, usize) -> CellValue + 'static) -> Self {
        Self { notation: Rc::new(CellNotation::new(editor)), read: Rc::new(read), check: None }
    }

    pub fn text(&self, ui: &Ui, row: usize) -> String {
        self.notation.format(ui, &(self.read)(ui, row))
    }

    /// The change that `text` would make to a cell, if any, or else why it is refused.
    pub fn edit(
        &self,
        ui: &Ui,
        locale: Locale,
        cell: CellAddress,
        text: &str,
    ) -> Result<Option<CellEdit>, String> {
        let (CellAddress { row, column }, new) = (cell, self.notation.parse(ui, locale, text)?);
        let old = (self.read)(ui, row);
        // A number that shows rounded keeps its other digits when its own text comes back.
        let is_as_shown = || locale == ui.locale() && self.notation.for_copying(ui, &old) == text;
        if old == new || old == CellValue::Empty && text.is_empty() || is_as_shown() {
            return Ok(None);
        }
        if let Some(check) = &self.check {
            check(ui, &new)?;
        }
        Ok(Some(CellEdit { row, column, old, new }))
    }
}
