//! Lengths, and the sides and corners that they are given for.

use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use super::limits::finite;

/// A sum of logical pixels, a percentage and ems, or a keyword such as [`Length::AUTO`].
///
/// Plain numbers convert to pixels, and lengths add up as in CSS's `calc()`:
/// `Length::percent(100.0) - Length::px(16.0)`. A keyword counts as zero where it has no meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    pub(crate) px: f32,
    /// The percentage, where 1 is 100%.
    pub(crate) fraction: f32,
    pub(crate) em: f32,
    pub(crate) kind: LengthKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub(crate) enum LengthKind {
    #[default]
    Fixed,
    /// Has a percentage, even if it is 0%.
    Relative,
    Auto,
    /// The `auto` of a maximum size.
    None,
    MinContent,
    MaxContent,
    FitContent,
}

impl Length {
    /// No length.
    pub const ZERO: Self = Self::of(LengthKind::Fixed);
    /// Left to the layout.
    pub const AUTO: Self = Self::of(LengthKind::Auto);
    /// The least size that the content fits in.
    pub const MIN_CONTENT: Self = Self::of(LengthKind::MinContent);
    /// The size of the content with no wrapping.
    pub const MAX_CONTENT: Self = Self::of(LengthKind::MaxContent);
    /// The size of the content, wrapped to the room that there is.
    pub const FIT_CONTENT: Self = Self::of(LengthKind::FitContent);
    pub(crate) const NONE: Self = Self::of(LengthKind::None);
    pub(crate) const HALF: Self = Self::fraction(0.5);

    const fn of(kind: LengthKind) -> Self {
        Self { px: 0.0, fraction: 0.0, em: 0.0, kind }
    }

    /// Logical pixels.
    pub const fn px(px: f32) -> Self {
        Self { px: finite(px), ..Self::ZERO }
    }

    /// Hundredths of what CSS measures the property against, usually the parent's size.
    pub const fn percent(percent: f32) -> Self {
        Self::fraction(percent / 100.0)
    }

    /// A multiple of the font size.
    pub const fn em(em: f32) -> Self {
        Self { em: finite(em), ..Self::ZERO }
    }

    /// A multiple of 16 pixels.
    pub const fn rem(rem: f32) -> Self {
        Self::px(rem * 16.0)
    }

    pub(crate) const fn fraction(fraction: f32) -> Self {
        Self { fraction: finite(fraction), ..Self::of(LengthKind::Relative) }
    }

    /// The logical pixels that this comes to, where 100% is `basis` and an em is `font_size`.
    pub fn to_px(self, basis: f32, font_size: f32) -> f32 {
        finite(self.px + self.fraction * basis + self.em * font_size)
    }

    pub(crate) fn is_keyword(self) -> bool {
        self.kind > LengthKind::Relative
    }

    /// As a maximum size, for which any keyword means none.
    pub(crate) fn as_maximum(self) -> Self {
        if self.is_keyword() { Self::NONE } else { self }
    }

    /// With ems turned to pixels.
    pub(crate) fn computed(self, font_size: f32) -> Self {
        Self { px: finite(self.px + self.em * font_size), em: 0.0, ..self }
    }

    /// A computed length in device pixels, which `basis` is in too.
    pub(crate) fn device(self, basis: f32, scale: f32) -> f32 {
        finite(self.px * scale + self.fraction * basis)
    }

    fn sum(self, other: Self, weight: f32) -> Self {
        let relative = self.kind == LengthKind::Relative || other.kind == LengthKind::Relative;
        Self {
            px: finite(self.px + other.px * weight),
            fraction: finite(self.fraction + other.fraction * weight),
            em: finite(self.em + other.em * weight),
            kind: if relative { LengthKind::Relative } else { LengthKind::Fixed },
        }
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.sum(other, 1.0)
    }
}

impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.sum(other, -1.0)
    }
}

impl Mul<f32> for Length {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::ZERO.sum(self, factor)
    }
}

impl Neg for Length {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}

impl From<f32> for Length {
    fn from(px: f32) -> Self {
        Self::px(px)
    }
}

impl From<f64> for Length {
    fn from(px: f64) -> Self {
        Self::px(px as f32)
    }
}

impl From<i32> for Length {
    fn from(px: i32) -> Self {
        Self::px(px as f32)
    }
}

/// Lengths for four sides: from one length, `[vertical, horizontal]` or
/// `[top, right, bottom, left]`. For corners, the order is clockwise from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edges(pub(crate) [Length; 4]);

impl<T: Into<Length>> From<T> for Edges {
    fn from(all: T) -> Self {
        Self([all.into(); 4])
    }
}

impl<T: Into<Length>> From<[T; 2]> for Edges {
    fn from(pair: [T; 2]) -> Self {
        let [vertical, horizontal] = pair.map(Into::into);
        Self([vertical, horizontal, vertical, horizontal])
    }
}

impl<T: Into<Length>> From<[T; 4]> for Edges {
    fn from(each: [T; 4]) -> Self {
        Self(each.map(Into::into))
    }
}

/// A side of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

/// A corner of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

/// The radii of a corner, in the space of one length.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Radius {
    Equal(Length),
    Unequal(Rc<[Length; 2]>),
}

impl Radius {
    pub fn new(x: Length, y: Length) -> Self {
        if x == y { Self::Equal(x) } else { Self::Unequal(Rc::new([x, y])) }
    }

    pub fn get(&self) -> [Length; 2] {
        match self {
            Self::Equal(both) => [*both; 2],
            Self::Unequal(pair) => **pair,
        }
    }
}
