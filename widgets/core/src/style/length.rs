//! Lengths, and the sides and corners that they are given for.

use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use super::limits::finite;
use super::{Basis, Computed, LengthUnit, Operation, or_reported};

/// A sum of logical pixels, a percentage and other units, or a keyword such as [`Length::AUTO`].
///
/// Plain numbers convert to pixels, and lengths add up as in CSS's `calc()`:
/// `Length::percent(100.0) - Length::px(16.0)`. A keyword counts as zero where it has no meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Length {
    // If `basis` is a formula, these three fields hold its template's open numbers, and only
    // `terms` can decode them. Either way, `count` is zero only for plain pixels plus a percentage.
    pub(crate) px: f32,
    /// The percentage, where 1 is 100%.
    pub(crate) fraction: f32,
    /// The coefficient of `basis`. If it is zero, `basis` has its default value.
    pub(crate) count: f32,
    pub(crate) basis: Basis,
    pub(crate) kind: LengthKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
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
    Stretch,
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
    /// All the room that there is, less the margins.
    pub const STRETCH: Self = Self::of(LengthKind::Stretch);
    pub(crate) const NONE: Self = Self::of(LengthKind::None);
    pub(crate) const HALF: Self = Self::fraction(0.5);

    const fn of(kind: LengthKind) -> Self {
        Self { px: 0.0, fraction: 0.0, count: 0.0, basis: Basis::unit(LengthUnit::Em), kind }
    }

    pub(crate) const fn counting(count: f32, unit: LengthUnit) -> Self {
        let count = finite(count);
        if count == 0.0 {
            Self::ZERO
        } else {
            Self { count, basis: Basis::unit(unit), ..Self::ZERO }
        }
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
        Self::counting(em, LengthUnit::Em)
    }

    /// A multiple of the font size that the app has given the window's root, or else of 16 pixels.
    pub const fn rem(rem: f32) -> Self {
        Self::counting(rem, LengthUnit::Rem)
    }

    /// A multiple of the width of the font's `0`.
    pub const fn ch(digits: f32) -> Self {
        Self::counting(digits, LengthUnit::Ch)
    }

    /// Hundredths of the window's width.
    pub const fn vw(percent: f32) -> Self {
        Self::counting(percent, LengthUnit::Vw)
    }

    /// Hundredths of the window's height.
    pub const fn vh(percent: f32) -> Self {
        Self::counting(percent, LengthUnit::Vh)
    }

    /// Hundredths of the width of the nearest [container](super::Styled::container_type).
    pub const fn cqw(percent: f32) -> Self {
        Self::counting(percent, LengthUnit::Cqw)
    }

    /// Hundredths of the height of the nearest container that contains its height.
    pub const fn cqh(percent: f32) -> Self {
        Self::counting(percent, LengthUnit::Cqh)
    }

    /// The lesser of the two, wherever it is used: CSS's `min()`.
    pub fn min(self, other: impl Into<Self>) -> Self {
        Self::of_operation(Operation::MIN, &[self * 1.0, other.into() * 1.0])
    }

    /// The greater of the two: CSS's `max()`.
    pub fn max(self, other: impl Into<Self>) -> Self {
        Self::of_operation(Operation::MAX, &[self * 1.0, other.into() * 1.0])
    }

    /// This, but within bounds, of which the lower wins: CSS's `clamp()`.
    pub fn clamp(self, least: impl Into<Self>, most: impl Into<Self>) -> Self {
        Self::of_operation(Operation::CLAMP, &[least.into(), self, most.into()].map(|v| v * 1.0))
    }

    #[inline]
    pub(crate) const fn fraction(fraction: f32) -> Self {
        Self { fraction: finite(fraction), ..Self::of(LengthKind::Relative) }
    }

    /// The logical pixels that this comes to, where 100% is `basis` and an em is `font_size`.
    /// A rem counts as 16 pixels, and a window or container as having no size.
    pub fn to_px(self, basis: f32, font_size: f32) -> f32 {
        self.evaluate(basis, &|unit| unit.assumed(font_size))
    }

    pub(crate) fn is_keyword(self) -> bool {
        self.kind > LengthKind::Relative
    }

    /// As a maximum size, for which any keyword means none.
    pub(crate) fn as_maximum(self) -> Self {
        if self.is_keyword() { Self::NONE } else { self }
    }

    /// With all units turned to pixels.
    #[inline]
    pub(crate) fn computed(self, style: &Computed) -> Self {
        if self.count == 0.0 { self } else { self.in_pixels(&|unit| style.size_of(unit)) }
    }

    /// A computed length in device pixels, which `whole` is in too.
    #[inline]
    pub(crate) fn device(self, whole: f32, scale: f32) -> f32 {
        match self.count {
            0.0 => finite(self.px * scale + self.fraction * whole),
            _ => finite(self.to_px(whole / scale, 0.0) * scale),
        }
    }

    /// Its percentage, where 1 is 100%, apart from any within a formula.
    pub(crate) fn own_fraction(self) -> f32 {
        self.terms().plain.fraction
    }

    #[cold]
    fn sum_of_terms(self, other: Self, weight: f32) -> Self {
        let sum = self.terms().plus(other.terms(), weight);
        or_reported(sum.and_then(|sum| sum.try_length()), self)
    }

    /// This plus `weight` times `other`.
    #[inline]
    pub(super) fn sum(self, other: Self, weight: f32) -> Self {
        let added = finite(other.count * weight);
        let units_differ = self.count != 0.0 && added != 0.0 && self.basis != other.basis;
        if units_differ || self.is_formula() || other.is_formula() {
            return self.sum_of_terms(other, weight);
        }
        let relative = self.kind == LengthKind::Relative || other.kind == LengthKind::Relative;
        let count = finite(self.count + added);
        let basis = if self.count == 0.0 { other.basis } else { self.basis };
        Self {
            px: finite(self.px + other.px * weight),
            fraction: finite(self.fraction + other.fraction * weight),
            count,
            basis: if count == 0.0 { Basis::default() } else { basis },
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
