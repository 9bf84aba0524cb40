//! The resolved properties that decide the shape of text. Colours are not among them.

use std::rc::Rc;

/// Lengths are logical pixels, finite and within the limits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextStyle {
    /// Family names and generic families (`sans-serif`, `monospace`), best first.
    pub families: Rc<[Box<str>]>,
    pub size: f32,
    pub weight: f32,
    pub italic: bool,
    pub line_height: LineHeight,
    pub letter_spacing: f32,
    pub align: TextAlign,
    pub direction: Direction,
    pub wrap: TextWrap,
    pub overflow: TextOverflow,
    pub underline: bool,
    pub strikethrough: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            families: Rc::from([Box::from("system-ui")]),
            size: 16.0,
            weight: 400.0,
            italic: false,
            line_height: LineHeight::Normal,
            letter_spacing: 0.0,
            align: TextAlign::Start,
            direction: Direction::Ltr,
            wrap: TextWrap::Wrap,
            overflow: TextOverflow::Clip,
            underline: false,
            strikethrough: false,
        }
    }
}

/// The distance from one baseline to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LineHeight {
    /// What the font asks for.
    Normal,
    /// A multiple of the font size.
    Factor(f32),
    /// Logical pixels.
    Px(f32),
}

/// Where lines sit within their box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextAlign {
    /// At the side where reading starts.
    Start,
    /// At the side where reading ends.
    End,
    /// At the left.
    Left,
    /// At the right.
    Right,
    /// In the middle.
    Center,
    /// Stretched to both sides, but for the last line.
    Justify,
}

/// The way that rows and paragraphs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Left to right.
    Ltr,
    /// Right to left.
    Rtl,
}

/// Whether long lines break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextWrap {
    /// Between words, and inside a word that is wider than the box.
    Wrap,
    /// Only at line ends in the text.
    NoWrap,
}

/// How a line that does not fit ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextOverflow {
    /// It runs on, up to any clip.
    Clip,
    /// With "…".
    Ellipsis,
}
