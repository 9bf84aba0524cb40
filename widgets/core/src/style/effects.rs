//! Shadows and transforms.

use kurbo::{Affine, Size};

use super::limits::finite;
use super::{ColorValue, Length};

/// A shadow of a panel's box.
#[derive(Clone, Debug, PartialEq)]
pub struct Shadow {
    /// The offset along x and y, the blur radius and the spread.
    pub(crate) lengths: [Length; 4],
    pub(crate) color: ColorValue,
    pub(crate) inset: bool,
}

impl Shadow {
    /// A shadow outside the box, moved by `x` and `y`, with CSS's blur radius.
    pub fn new(
        x: impl Into<Length>,
        y: impl Into<Length>,
        blur: impl Into<Length>,
        color: impl Into<ColorValue>,
    ) -> Self {
        let lengths = [x.into(), y.into(), blur.into(), Length::ZERO];
        Self { lengths, color: color.into(), inset: false }
    }

    /// Grows the shadow on every side before it is blurred.
    pub fn spread(mut self, spread: impl Into<Length>) -> Self {
        self.lengths[3] = spread.into();
        self
    }

    /// Casts the shadow inside the box.
    pub fn inset(self) -> Self {
        Self { inset: true, ..self }
    }
}

/// One of CSS's 2D transform functions. Angles are in degrees, clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transform {
    /// Moves along x and y. Percentages are of the panel's own size.
    Translate(Length, Length),
    /// Turns.
    Rotate(f32),
    /// Stretches along x and y.
    Scale(f32, f32),
    /// Slants along x and y.
    Skew(f32, f32),
    /// Any affine map, in the order of CSS's `matrix()`.
    Matrix([f32; 6]),
}

impl Transform {
    pub(crate) fn computed(self, font_size: f32) -> Self {
        match self {
            Self::Translate(x, y) => Self::Translate(x.computed(font_size), y.computed(font_size)),
            Self::Rotate(degrees) => Self::Rotate(finite(degrees)),
            Self::Scale(x, y) => Self::Scale(finite(x), finite(y)),
            Self::Skew(x, y) => Self::Skew(finite(x), finite(y)),
            Self::Matrix(matrix) => Self::Matrix(matrix.map(finite)),
        }
    }

    pub(crate) fn affine(self, size: Size) -> Affine {
        let radians = |degrees: f32| f64::from(degrees % 360.0).to_radians();
        let along = |length: Length, side: f64| f64::from(length.device(side as f32, 1.0));
        match self {
            Self::Translate(x, y) => {
                Affine::translate((along(x, size.width), along(y, size.height)))
            }
            Self::Rotate(degrees) => Affine::rotate(radians(degrees)),
            Self::Scale(x, y) => Affine::scale_non_uniform(x.into(), y.into()),
            Self::Skew(x, y) => Affine::skew(radians(x).tan(), radians(y).tan()),
            Self::Matrix(matrix) => Affine::new(matrix.map(f64::from)),
        }
    }
}

/// The capsule border's radius and width, as fractions of the quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub radius: f32,
    pub width: f32,
}

impl Capsule {
    pub fn new(radius: f32, width: f32) -> Self {
        Self { radius: finite(radius).clamp(0.01, 1.0), width: finite(width).clamp(0.0, 1.0) }
    }
}
