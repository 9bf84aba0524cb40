//! Shaped and editable text, for widgets that show or take it.

#[cfg(test)]
mod awkward;
mod bidi;
mod boundary;
mod breaks;
mod caret;
mod case;
mod char_map;
mod decoration;
mod draw;
mod editor;
mod fallback;
mod font_check;
mod fonts;
mod graphemes;
mod highlight;
mod layout;
mod lines;
mod locale;
mod lru;
mod resolved;
mod runs;
mod shape;
mod shape_run;
mod shaped;
mod shaper;
#[cfg(test)]
mod shaping_tests;
mod span;
#[cfg(test)]
mod tests;
mod typeface;
mod words;

pub use caret::Unit;
pub(crate) use decoration::Lines;
pub(crate) use draw::Pen;
pub(crate) use editor::Behind;
pub use editor::{CaretMove, Edit, Editor, ShownLine};
pub use fonts::FontError;
pub(crate) use fonts::Fonts;
pub use highlight::{Highlight, HighlightLayer};
pub use layout::TextLayout;
pub use locale::{Locale, ascii_digits};
pub(crate) use runs::Nodes;
pub use span::{Span, span};

use crate::style::TextStyle;

/// Stands for each grapheme of a password.
const BULLET: &str = "•";

/// Any of a widget's contexts: they all know its font.
#[expect(private_bounds, reason = "only the toolkit's contexts have fonts")]
pub trait TextContext: Typesetter {}

impl<T: Typesetter> TextContext for T {}

pub(crate) trait Typesetter {
    fn parts(&mut self) -> (&mut Fonts, &std::rc::Rc<TextStyle>);
}
