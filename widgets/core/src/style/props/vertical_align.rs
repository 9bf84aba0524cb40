//! The values of `vertical-align`.

use super::*;
use crate::style::css::exact;

/// Where a span or a view stands in its line. The parent is the span or label that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// Its baseline is on the parent's. A view with no text stands on its bottom margin.
    Baseline,
    /// Lowered, as a subscript is.
    Sub,
    /// Raised, as a superscript is.
    Super,
    /// Its top is at the top of the parent's font.
    TextTop,
    /// Its bottom is at the bottom of the parent's font.
    TextBottom,
    /// Its middle is at the middle of the parent's small letters.
    Middle,
    /// Its top is at the top of the line.
    Top,
    /// Its bottom is at the bottom of the line.
    Bottom,
    /// Raised by this length. A percentage is of its own line height.
    Raised(Length),
}

const WORDS: [(&str, VerticalAlign); 8] = [
    ("baseline", VerticalAlign::Baseline),
    ("sub", VerticalAlign::Sub),
    ("super", VerticalAlign::Super),
    ("text-top", VerticalAlign::TextTop),
    ("text-bottom", VerticalAlign::TextBottom),
    ("middle", VerticalAlign::Middle),
    ("top", VerticalAlign::Top),
    ("bottom", VerticalAlign::Bottom),
];

impl VerticalAlign {
    pub(super) fn computed(&self, style: &Computed) -> Self {
        match self {
            Self::Raised(length) => Self::Raised(length.computed(style)),
            keyword => *keyword,
        }
    }
}

pub(crate) fn vertical_align(p: &mut Input) -> Parsed<VerticalAlign> {
    p.maybe(length)?.map_or_else(|| p.one_of(&WORDS), |by| Ok(VerticalAlign::Raised(by)))
}

to_css! {
    VerticalAlign: |align| match align {
        VerticalAlign::Raised(by) => by.css(),
        _ => WORDS.iter().filter(|word| word.1 == *align).map(|word| word.0).collect(),
    };
}

impl ToRust for VerticalAlign {
    fn rust(&self) -> Code {
        match self {
            Self::Raised(by) => Some(format!("VerticalAlign::Raised({})", exact(by)?)),
            keyword => Some(format!("VerticalAlign::{keyword:?}")),
        }
    }
}
