//! What the user has done to a table's columns, and that as text which an app can store.
//!
//! After the name and the version come the words `column=NAME`, in order, then `width=PIXELS:NAME`
//! and `hidden=NAME`. Names are percent-encoded, and white space parts the words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::column::WIDTHS;

const NAME: &str = "column-layout";
const VERSION: u32 = 1;
const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'%');

/// The order and widths of a table's columns, and which of them are hidden. It knows a column by
/// [name](super::TableColumn::name), and a name that the table lacks has no effect.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnLayout {
    order: Vec<String>,
    widths: BTreeMap<String, f64>,
    hidden: BTreeSet<String>,
}

/// Why text is not a [`ColumnLayout`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the column layout: {0}")]
pub struct ColumnLayoutError(String);

impl ColumnLayout {
    /// The layout that shows the columns as the app gave them.
    pub fn new() -> Self {
        Self::default()
    }

    /// The columns that come first, in order. Any others follow as the app gave them.
    pub fn order(&self) -> &[String] {
        &self.order
    }

    /// Sets the columns that come first.
    pub fn set_order(&mut self, names: impl IntoIterator<Item: Into<String>>) {
        self.order = names.into_iter().map(Into::into).collect();
    }

    /// A column's width, if that has been changed.
    pub fn width(&self, name: &str) -> Option<f64> {
        self.widths.get(name).copied()
    }

    /// Sets a column's width, from 32 to 10,000 pixels. NaN changes nothing.
    pub fn set_width(&mut self, name: &str, width: f64) {
        if !width.is_nan() {
            self.widths.insert(name.into(), width.clamp(*WIDTHS.start(), *WIDTHS.end()));
        }
    }

    /// Whether a column is hidden.
    pub fn is_hidden(&self, name: &str) -> bool {
        self.hidden.contains(name)
    }

    /// Hides a column, which keeps its width and its place in the order.
    pub fn hide(&mut self, name: &str) {
        self.hidden.insert(name.into());
    }

    /// Shows a column again.
    pub fn show(&mut self, name: &str) {
        self.hidden.remove(name);
    }

    /// The layout as one line of text, which every later release reads.
    pub fn save(&self) -> String {
        let mut text = format!("{NAME} {VERSION}");
        for name in &self.order {
            _ = write!(text, " column={}", utf8_percent_encode(name, ENCODED));
        }
        for (name, width) in &self.widths {
            _ = write!(text, " width={width}:{}", utf8_percent_encode(name, ENCODED));
        }
        for name in &self.hidden {
            _ = write!(text, " hidden={}", utf8_percent_encode(name, ENCODED));
        }
        text
    }

    /// Reads what [`save`](Self::save) gave.
    pub fn restore(text: &str) -> Result<Self, ColumnLayoutError> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        match (words.next(), words.next().map(str::parse)) {
            (Some(NAME), Some(Ok(VERSION))) => {}
            (Some(NAME), Some(Ok(other))) => {
                return Err(ColumnLayoutError(format!("it is of version {other}, not {VERSION}")));
            }
            _ => {
                return Err(ColumnLayoutError(format!(
                    "it does not start with `{NAME} {VERSION}`"
                )));
            }
        }
        let mut layout = Self::new();
        for word in words {
            let wrong =
                || ColumnLayoutError(format!("`{word:.40}` is no column, width or hidden column"));
            layout.read_word(word).ok_or_else(wrong)?;
        }
        Ok(layout)
    }

    fn read_word(&mut self, word: &str) -> Option<()> {
        let decoded = |name| percent_decode_str(name).decode_utf8().ok();
        match word.split_once('=')? {
            ("column", name) => self.order.push(decoded(name)?.into()),
            ("hidden", name) => self.hide(&decoded(name)?),
            ("width", rest) => {
                let (width, name) = rest.split_once(':')?;
                let width = width.parse().ok().filter(|width: &f64| width.is_finite())?;
                self.set_width(&decoded(name)?, width);
            }
            _ => return None,
        }
        Some(())
    }
}
