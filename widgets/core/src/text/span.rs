//! Pieces of text with a look of their own.

use std::any::Any;
use std::borrow::Cow;
use std::rc::Rc;

use peniko::Color;

use crate::style::{ColorValue, Style, Styled, TextStyle};

/// A piece of text that differs from the text around it. What it does not set, it takes from the
/// span or widget that holds it.
///
/// A span with a [class](Self::class), or with any style from [`Styled`], is a box in its lines. It
/// has the type `span` in stylesheets, and costs about what a label does. The other methods cost
/// next to nothing.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Span {
    pub(super) text: String,
    pub(super) style: SpanStyle,
    pub(super) rare: Option<Box<Rare>>,
}

/// The parts that most spans lack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rare {
    pub classes: Vec<Cow<'static, str>>,
    pub style: Style,
    /// It is shown in place of the span's own text.
    pub view: Option<InlineView>,
    pub children: Vec<Span>,
}

/// A view that stands in a line.
#[derive(Clone, Debug)]
pub(crate) struct InlineView {
    /// This layer knows no views, so only the layer that made the builder can call it.
    pub builder: Rc<dyn Any>,
    pub key: Option<Rc<str>>,
}

/// Two that are equal can share one widget.
impl PartialEq for InlineView {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && (self.key.is_some() || Rc::ptr_eq(&self.builder, &other.builder))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SpanStyle {
    pub family: Option<Rc<[Box<str>]>>,
    pub size: Option<f32>,
    pub weight: Option<f32>,
    pub italic: bool,
    pub color: Option<Color>,
    pub underline: bool,
    pub strikethrough: bool,
    pub link: Option<Rc<str>>,
    /// Whether the text is underlined in the colour of links. A box takes its look from its style.
    pub looks_like_link: bool,
    pub part: Part,
    /// The index of the innermost span box around the text. That box paints it.
    pub owner: Option<u32>,
    /// The text style of that box, which stands in for the widget's.
    pub base: Option<Rc<TextStyle>>,
}

/// What a range of the text is shown as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Text,
    /// The margin, border and padding at one end of the owner. The range is empty.
    Edge { is_start: bool, takes_room: bool },
    /// The box with this index, which is a view.
    View(u32),
    /// Nothing, since a box around it has `display: none`.
    Hidden,
}

/// A span's style, from the end of the span before it to the byte `end`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StyledRange {
    pub end: usize,
    pub style: SpanStyle,
}

/// A span of `text`, as yet with no look of its own.
pub fn span(text: impl Into<String>) -> Span {
    Span { text: text.into(), style: SpanStyle::default(), rare: None }
}

impl Styled for Span {
    fn style_mut(&mut self) -> &mut Style {
        &mut self.rare.get_or_insert_default().style
    }
}

impl Span {
    const MAX_SIZE: f32 = 4096.0;

    /// Sets the weight to 700.
    pub fn bold(self) -> Self {
        self.weight(700.0)
    }

    /// Sets the weight, from 1 to 1000.
    pub fn weight(mut self, weight: impl Into<f64>) -> Self {
        let weight = weight.into() as f32;
        self.style.weight = (!weight.is_nan()).then(|| weight.clamp(1.0, 1000.0));
        self
    }

    /// Slants the text.
    pub fn italic(mut self) -> Self {
        self.style.italic = true;
        self
    }

    /// Sets the font size, in logical pixels up to 4096.
    pub fn size(mut self, size: impl Into<f64>) -> Self {
        let size = size.into() as f32;
        self.style.size = (!size.is_nan()).then(|| size.clamp(0.0, Self::MAX_SIZE));
        self
    }

    /// Sets the font family: a name, or a generic family such as `monospace`.
    pub fn family(mut self, family: &str) -> Self {
        self.style.family = Some(Rc::from([Box::from(family)]));
        self
    }

    /// Sets the colour, which may be one of the theme's tokens.
    pub fn color(mut self, color: impl Into<ColorValue>) -> Self {
        let color = color.into();
        self.style.color = color.as_fixed();
        if self.style.color.is_some() { self } else { Styled::color(self, color) }
    }

    /// Draws a line under the text.
    pub fn underline(mut self) -> Self {
        self.style.underline = true;
        self
    }

    /// Draws a line through the text.
    pub fn strikethrough(mut self) -> Self {
        self.style.strikethrough = true;
        self
    }

    /// Makes the span an underlined link. The toolkit gives `target` back and never opens it.
    pub fn link(mut self, target: &str) -> Self {
        self.style.link = Some(target.into());
        self.style.looks_like_link = true;
        self
    }

    /// Adds a class for stylesheets.
    pub fn class(mut self, class: impl Into<Cow<'static, str>>) -> Self {
        self.rare.get_or_insert_default().classes.push(class.into());
        self
    }

    /// Adds a span or a string within this one, after its own text.
    pub fn child(mut self, child: impl Into<Span>) -> Self {
        self.rare.get_or_insert_default().children.push(child.into());
        self
    }

    /// Adds spans within this one.
    pub fn children(self, children: impl IntoIterator<Item: Into<Span>>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Names an [inline view](crate::inline_view), so that a label keeps its widget for as long as
    /// its spans have one of that name.
    pub fn key(mut self, key: &str) -> Self {
        if let Some(view) = self.rare.as_mut().and_then(|rare| rare.view.as_mut()) {
            view.key = Some(key.into());
        }
        self
    }

    pub(crate) fn shown_as(mut self, builder: Rc<dyn Any>) -> Self {
        self.rare.get_or_insert_default().view = Some(InlineView { builder, key: None });
        self
    }
}

impl From<&str> for Span {
    fn from(text: &str) -> Self {
        span(text)
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        span(text)
    }
}
