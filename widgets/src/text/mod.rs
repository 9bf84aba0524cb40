//! Fonts, shaping and editing.

mod style;

pub(crate) use style::TextStyle;
pub use style::{Direction, LineHeight, TextAlign, TextOverflow, TextWrap};
