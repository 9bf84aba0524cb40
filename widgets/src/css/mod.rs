//! CSS text, read into and printed from typed styles.

use crate::style::{ColorValue, Name, Style};

impl Style {
    /// Reads declarations. The parser is the next commit: until then all text is refused.
    pub fn parse(_css: &str) -> (Self, Vec<String>) {
        (Self::new(), vec!["CSS text is not read yet".into()])
    }
}

pub(crate) fn parse_color(_text: &str) -> Option<ColorValue> {
    None
}

pub(crate) fn parse_value(_name: Name, _text: &str) -> Result<Style, String> {
    Err("CSS text is not read yet".into())
}
