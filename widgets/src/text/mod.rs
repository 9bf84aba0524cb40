//! Fonts, shaping and editing.

mod fonts;
mod style;

pub use fonts::FontError;
pub(crate) use fonts::Fonts;
pub(crate) use style::TextStyle;
pub use style::{Direction, LineHeight, TextAlign, TextOverflow, TextWrap};
