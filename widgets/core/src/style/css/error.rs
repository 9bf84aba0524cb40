use std::fmt;

use super::tokens::Node;

/// Past this many errors in one text, the rest go unreported.
const MAX_ERRORS: usize = 200;

/// A declaration or rule that is invalid or not supported, and was left out.
///
/// It displays as `theme.css:3:5: colr: unknown property; did you mean `color`?`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CssError {
    file: Option<Box<str>>,
    line: u32,
    column: u32,
    property: Option<Box<str>>,
    cause: String,
}

impl CssError {
    pub(super) fn at_start(cause: String) -> Self {
        Self { file: None, line: 1, column: 1, property: None, cause }
    }

    /// Names the file that the text came from.
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string().into()), ..self }
    }

    /// The file, if one was named.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line where the declaration or rule starts, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column where it starts, counted from 1.
    pub fn column(&self) -> u32 {
        self.column
    }

    /// The property as it was written, if the fault is in a declaration.
    pub fn property(&self) -> Option<&str> {
        self.property.as_deref()
    }

    /// What is wrong, with the nearest known name if one looks misspelt.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for CssError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}:{}:{}: ", self.line, self.column)?,
            None => write!(f, "line {}, column {}: ", self.line, self.column)?,
        }
        if let Some(property) = &self.property {
            write!(f, "{property}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for CssError {}

/// The errors in one text.
#[derive(Default)]
pub(crate) struct Errors(pub Vec<CssError>);

impl Errors {
    pub fn add(&mut self, at: &Node, property: Option<&str>, cause: impl FnOnce() -> String) {
        let (property, cause) = match self.0.len() {
            ..MAX_ERRORS => (property.map(|name| excerpt(name).into()), cause()),
            MAX_ERRORS => (None, format!("there are more errors than the {MAX_ERRORS} reported")),
            _ => return,
        };
        self.0.push(CssError { file: None, line: at.line, column: at.column, property, cause });
    }
}

/// The start of some source text, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let shown: String = line.chars().take(48).collect();
    if shown.len() < text.len() { shown + "…" } else { shown }
}

/// The end of a message that offers the nearest of `known`, or nothing if none is near.
pub(super) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = excerpt(word).to_ascii_lowercase();
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&word, name), name));
    match distances.min_by_key(|(distance, _)| *distance) {
        Some((distance, name)) if (1..=word.len().div_ceil(4).min(3)).contains(&distance) => {
            format!("; did you mean `{name}`?")
        }
        _ => String::new(),
    }
}
