//! Pieces of text with a look of their own.

use std::rc::Rc;

use peniko::Color;

/// A piece of text that differs from the text around it. What it does not set, it takes from the
/// widget's style.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Span {
    pub(super) text: String,
    pub(super) style: SpanStyle,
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
}

/// A span's style, from the end of the span before it to the byte `end`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StyledRange {
    pub end: usize,
    pub style: SpanStyle,
}

/// A span of `text`, as yet with no look of its own.
pub fn span(text: impl Into<String>) -> Span {
    Span { text: text.into(), style: SpanStyle::default() }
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

    /// Sets the colour.
    pub fn color(mut self, color: Color) -> Self {
        let channel = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        self.style.color = Some(Color::new(color.components.map(channel)));
        self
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
        self.underline()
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
