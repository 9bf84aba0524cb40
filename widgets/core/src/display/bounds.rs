use kurbo::{Affine, Rect};

/// An axis-aligned rectangle, in half the space of a [`Rect`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub x0: f32,
    pub y0: f32,
    pub x1: f32,
    pub y1: f32,
}

// Baseline x86-64 makes `f32::floor` a call, and `f32::min` several steps that provide for NaN,
// which bounds never hold. These are on the path of every draw.

#[inline]
fn floor(value: f32) -> f32 {
    // Every `f32` of this size is whole, so adding it rounds a smaller one.
    const WHOLE: f32 = (1 << 23) as f32;
    let shift = WHOLE.copysign(value);
    let nearest = if value.abs() < WHOLE { value + shift - shift } else { value };
    if nearest > value { nearest - 1.0 } else { nearest }
}

#[inline]
fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

#[inline]
fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

impl Bounds {
    /// The identity of [`Bounds::union`]. It overlaps nothing.
    pub const NOTHING: Self = Self::new(f32::MAX, f32::MAX, f32::MIN, f32::MIN);

    #[inline]
    pub const fn new(x0: f32, y0: f32, x1: f32, y1: f32) -> Self {
        Self { x0, y0, x1, y1 }
    }

    #[inline]
    pub const fn sized(width: f32, height: f32) -> Self {
        Self::new(0.0, 0.0, width, height)
    }

    #[inline]
    pub fn width(self) -> f32 {
        self.x1 - self.x0
    }

    #[inline]
    pub fn height(self) -> f32 {
        self.y1 - self.y0
    }

    #[inline]
    pub(super) fn area(self) -> f32 {
        self.width() * self.height()
    }

    #[inline]
    pub(super) fn holds(self, other: Self) -> bool {
        self.x0 <= other.x0 && self.y0 <= other.y0 && self.x1 >= other.x1 && self.y1 >= other.y1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.x0 < self.x1 && self.y0 < self.y1)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(
            min(self.x0, other.x0),
            min(self.y0, other.y0),
            max(self.x1, other.x1),
            max(self.y1, other.y1),
        )
    }

    /// The intersection, which is inverted (and so empty) if the two do not overlap.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(
            max(self.x0, other.x0),
            max(self.y0, other.y0),
            min(self.x1, other.x1),
            min(self.y1, other.y1),
        )
    }

    #[inline]
    pub fn inflate(self, by: f32) -> Self {
        Self::new(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)
    }

    #[inline]
    pub fn translate(self, x: f32, y: f32) -> Self {
        Self::new(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)
    }

    /// The whole pixels that this touches.
    #[inline]
    pub fn round_out(self) -> Self {
        Self::new(floor(self.x0), floor(self.y0), -floor(-self.x1), -floor(-self.y1))
    }

    /// The bounds of this rectangle once transformed.
    pub fn transform(self, by: Affine) -> Self {
        if self.is_empty() {
            return Self::NOTHING;
        }
        by.transform_rect_bbox(self.into()).into()
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self::new(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32)
    }
}

impl From<Bounds> for Rect {
    fn from(bounds: Bounds) -> Self {
        Self::new(bounds.x0.into(), bounds.y0.into(), bounds.x1.into(), bounds.y1.into())
    }
}

#[test]
fn the_quick_floor_is_exact() {
    for size in [0.0, 1e-9, 0.5, 1.0, 1.5, 2.5, 4095.999, 8_388_607.5, 8_388_609.0, f32::MAX] {
        assert_eq!([floor(size), floor(-size)], [size.floor(), (-size).floor()]);
    }
}
