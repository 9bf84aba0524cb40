//! How the values of a column are shown, typed and copied.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;

use cloisonne_core::style::{Direction, Numerals, Styled, UnicodeBidi};
use cloisonne_core::text::Locale;
use cloisonne_core::{Ui, View};
use cloisonne_widgets::authoring::{NumberNotation, Plain, Refusal, message};
use cloisonne_widgets::controls::Label;
use rustc_hash::FxHashMap;

use super::{CellEditor, CellValue};
#[cfg(feature = "dates")]
use crate::date_picker::conventions;

pub(super) struct CellNotation {
    pub editor: CellEditor,
    /// Whether the options of a choice are translated.
    pub is_translated: Cell<bool>,
    /// The options that showed as each text in lower case, when they were last listed.
    indices: RefCell<FxHashMap<String, Vec<usize>>>,
}

fn number_within(
    ui: &Ui,
    numerals: impl NumberNotation<Number = f64>,
    text: &str,
    range: &RangeInclusive<f64>,
) -> Result<CellValue, String> {
    let read = numerals.read_within(ui, text, range).map(CellValue::Number);
    read.map_err(|(Refusal::Unreadable(why) | Refusal::OutOfRange(why))| why)
}

impl CellNotation {
    pub fn new(editor: CellEditor) -> Self {
        Self { editor, is_translated: Cell::new(false), indices: RefCell::default() }
    }

    pub fn is_numeric(&self) -> bool {
        match self.editor {
            #[cfg(feature = "formats")]
            CellEditor::Formatted(..) => true,
            CellEditor::Number(_) => true,
            _ => false,
        }
    }

    /// A value keeps its own direction in a table of the other. Digits alone run from the left.
    pub fn dress(&self, label: View<Label>) -> View<Label> {
        let label = label.unicode_bidi(UnicodeBidi::Plaintext);
        if self.has_figures() {
            label.direction(Direction::Ltr).numerals(Numerals::TABULAR)
        } else {
            label
        }
    }

    /// Whether its values are numbers or dates.
    pub fn has_figures(&self) -> bool {
        !matches!(self.editor, CellEditor::Text | CellEditor::Choice(_))
    }

    pub fn option(&self, ui: &Ui, option: &str) -> String {
        if self.is_translated.get() { ui.translate(option) } else { option.into() }
    }

    pub fn format(&self, ui: &Ui, value: &CellValue) -> String {
        match (value, &self.editor) {
            (CellValue::Text(text), _) => text.clone(),
            #[cfg(feature = "formats")]
            (&CellValue::Number(number), CellEditor::Formatted(format, _)) => {
                format.format(ui, number)
            }
            #[cfg(feature = "formats")]
            (&CellValue::Number(number), _) => crate::NumberFormat::new().format(ui, number),
            #[cfg(not(feature = "formats"))]
            (&CellValue::Number(number), _) => Plain::new(ui.locale()).write(number),
            #[cfg(feature = "dates")]
            (&CellValue::Date(date), _) => conventions::of(ui.locale()).write(date),
            (&CellValue::Choice(index), CellEditor::Choice(options)) => {
                options.get(index).map(|option| self.option(ui, option)).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    /// The text that any spreadsheet in this locale reads as the value: a number has ASCII digits
    /// and no groups or unit, and a date is ISO's.
    pub fn for_copying(&self, ui: &Ui, value: &CellValue) -> String {
        match (value, &self.editor) {
            #[cfg(feature = "formats")]
            (&CellValue::Number(number), CellEditor::Formatted(format, _)) => {
                let digits = format
                    .localized(ui, ui.locale())
                    .digits(number)
                    .map(|digits| digits.to_string());
                let mark = ui.locale().decimal_mark().to_string();
                digits.map_or_else(
                    || Plain::new(ui.locale()).write(number),
                    |own| own.replace('.', &mark),
                )
            }
            (&CellValue::Number(number), _) => Plain::new(ui.locale()).write(number),
            #[cfg(feature = "dates")]
            (CellValue::Date(date), _) => date.to_string(),
            _ => self.format(ui, value),
        }
    }

    pub fn parse(&self, ui: &Ui, locale: Locale, text: &str) -> Result<CellValue, String> {
        let trimmed = text.trim();
        match &self.editor {
            CellEditor::Text => Ok(CellValue::Text(text.into())),
            _ if trimmed.is_empty() => Ok(CellValue::Empty),
            #[cfg(not(feature = "formats"))]
            CellEditor::Number(range) => number_within(ui, Plain::new(locale), text, range),
            #[cfg(feature = "formats")]
            CellEditor::Number(range) => {
                number_within(ui, crate::NumberFormat::new().localized(ui, locale), text, range)
            }
            #[cfg(feature = "formats")]
            CellEditor::Formatted(format, range) => {
                number_within(ui, format.localized(ui, locale), text, range)
            }
            #[cfg(feature = "dates")]
            CellEditor::Date => conventions::of(locale).read(ui, text).map(CellValue::Date),
            CellEditor::Choice(options) => {
                let unknown = || message(ui, "“{}” is not one of the options", text);
                self.index_of(ui, options, text).map(CellValue::Choice).ok_or_else(unknown)
            }
        }
    }

    /// The option that shows as the text, or else as that in another case, or else that was given so.
    fn index_of(&self, ui: &Ui, options: &[String], text: &str) -> Option<usize> {
        let fold = |text: &str| text.trim().to_lowercase();
        let folded = fold(text);
        let look_up = |indices: &FxHashMap<String, Vec<usize>>| {
            let alike = indices.get(&folded)?.iter().map(|&at| (at, self.option(ui, &options[at])));
            let alike = alike.filter(|(_, shown)| fold(shown) == folded);
            alike.min_by_key(|(_, shown)| shown != text).map(|(at, _)| at)
        };
        let mut indices = self.indices.borrow_mut();
        // A miss may mean that the language has changed. A true one ends a paste, so this is rare.
        look_up(&indices).or_else(|| {
            indices.clear();
            for (at, option) in options.iter().enumerate() {
                indices.entry(fold(&self.option(ui, option))).or_default().push(at);
            }
            look_up(&indices).or_else(|| options.iter().position(|option| fold(option) == folded))
        })
    }
}
