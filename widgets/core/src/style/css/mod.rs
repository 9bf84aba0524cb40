//! CSS text, read into and printed from typed styles.

mod by_name;
mod calc;
mod color;
mod declarations;
mod definitions;
mod error;
mod file;
mod gradient;
mod input;
mod number;
mod print;
mod queries;
mod relative_color;
mod rules;
mod selectors;
mod tokens;
mod web_only;

pub use error::CssError;

pub(crate) use declarations::{block, find as find_property, parse_value};
pub(crate) use error::{Errors, excerpt};
#[cfg(feature = "live-reload")]
pub(crate) use file::SheetFile;
pub(crate) use print::{
    Code, ToCss, ToRust, array, call, chain, degrees, exact, identifier, joined,
    percentage as percent, quoted, to_css, variant,
};
pub(crate) use relative_color::RelativeColor;
pub(crate) use tokens::{Node, check};

/// The parsers of values that several properties share.
pub(crate) mod parse {
    pub(crate) use super::color::*;
    pub(crate) use super::gradient::*;
    pub(crate) use super::input::*;
    pub(crate) use super::number::*;
    pub(crate) use crate::style::motion::css::*;
}

/// Reads text that holds one value.
pub(crate) fn value<T>(
    css: &str,
    read: impl FnOnce(&mut parse::Input) -> parse::Parsed<T>,
) -> Result<T, CssError> {
    let nodes = tokens::tokenize(css)?;
    check(&nodes).and_then(|()| parse::Input::entire(&nodes, read)).map_err(CssError::at_start)
}
