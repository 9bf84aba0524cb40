//! The look that an app gives to a range of text.

use std::rc::Rc;

use super::span::SpanStyle;
use crate::style::ColorValue;

/// How a range of a label's or an [`Editor`](super::Editor)'s text differs from the rest. Colours may
/// be the theme's tokens. A clone shares its data, so make one for each kind of range.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Highlight(pub(super) Rc<Look>);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Look {
    pub color: Option<ColorValue>,
    pub background: Option<ColorValue>,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikethrough: bool,
}

impl Look {
    /// Whether the highlight changes the glyphs, and not only their background.
    pub fn styles_text(&self) -> bool {
        self.color.is_some() || self.bold || self.italic || self.underline || self.strikethrough
    }

    /// Applies all but the colours, which need a style to be resolved with.
    pub fn lay_over(&self, style: &mut SpanStyle) {
        style.weight = self.bold.then_some(700.0).or(style.weight);
        style.italic |= self.italic;
        style.underline |= self.underline;
        style.strikethrough |= self.strikethrough;
    }
}

impl Highlight {
    /// A highlight that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, change: impl FnOnce(&mut Look)) -> Self {
        change(Rc::make_mut(&mut self.0));
        self
    }

    /// Sets the colour of the text.
    pub fn color(self, color: impl Into<ColorValue>) -> Self {
        self.with(|look| look.color = Some(color.into()))
    }

    /// Sets the colour behind the text.
    pub fn background(self, color: impl Into<ColorValue>) -> Self {
        self.with(|look| look.background = Some(color.into()))
    }

    /// Sets the weight to 700.
    pub fn bold(self) -> Self {
        self.with(|look| look.bold = true)
    }

    /// Slants the text.
    pub fn italic(self) -> Self {
        self.with(|look| look.italic = true)
    }

    /// Draws a line under the text.
    pub fn underline(self) -> Self {
        self.with(|look| look.underline = true)
    }

    /// Draws a line through the text.
    pub fn strikethrough(self) -> Self {
        self.with(|look| look.strikethrough = true)
    }
}

/// Names a set of highlights that is replaced apart from the others, such as those of a syntax or of
/// a search. Where they overlap, a greater layer lies over a lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HighlightLayer(pub u8);
