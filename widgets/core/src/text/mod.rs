//! Shaped and editable text, for widgets that show or take it.

#[cfg(test)]
mod awkward;
mod bidi;
mod boundary;
mod breaks;
mod caret;
mod char_map;
mod declared;
mod decoration;
mod draw;
mod editor;
mod fallback;
mod flatten;
mod font_check;
mod fonts;
mod fragments;
mod graphemes;
mod highlight;
mod inlines;
mod layout;
mod lines;
mod locale;
mod lru;
mod presentation;
mod resolved;
mod rewrite;
mod runs;
mod shape;
mod shape_run;
mod shaped;
mod shaper;
#[cfg(test)]
mod shaping_tests;
mod shown;
mod span;
#[cfg(test)]
mod tests;
mod typeface;
mod woff;
mod words;

pub use caret::Unit;
pub(crate) use decoration::Lines;
pub(crate) use draw::Pen;
pub(crate) use editor::Behind;
pub use editor::{CaretMove, Edit, Editor, ShownLine};
pub(crate) use flatten::{BoxContent, InlineBox};
pub use fonts::FontError;
pub(crate) use fonts::Fonts;
pub(crate) use fragments::Fragment;
pub use highlight::{Highlight, HighlightLayer};
pub(crate) use inlines::BoxMetrics;
pub use layout::TextLayout;
pub use locale::{Locale, ascii_digits};
pub(crate) use runs::Nodes;
pub(crate) use shaped::Strut;
pub(crate) use shown::BoxStyle;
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
