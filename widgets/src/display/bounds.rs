use kurbo::{Affine, Rect};

/// An axis-aligned rectangle, in half the space of a [`Rect`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub x0: f32,
    pub y0: f32,
    pub x1: f32,
    pub y1: f32,
}

impl Bounds {
    /// The identity of [`Bounds::union`]. It overlaps nothing.
    pub const NOTHING: Self = Self::new(f32::MAX, f32::MAX, f32::MIN, f32::MIN);

    pub const fn new(x0: f32, y0: f32, x1: f32, y1: f32) -> Self {
        Self { x0, y0, x1, y1 }
    }

    pub const fn sized(width: f32, height: f32) -> Self {
        Self::new(0.0, 0.0, width, height)
    }

    pub fn width(self) -> f32 {
        self.x1 - self.x0
    }

    pub fn height(self) -> f32 {
        self.y1 - self.y0
    }

    pub fn is_empty(self) -> bool {
        !(self.x0 < self.x1 && self.y0 < self.y1)
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(
            self.x0.min(other.x0),
            self.y0.min(other.y0),
            self.x1.max(other.x1),
            self.y1.max(other.y1),
        )
    }

    /// The common part, which is inside out where there is none.
    pub fn intersect(self, other: Self) -> Self {
        Self::new(
            self.x0.max(other.x0),
            self.y0.max(other.y0),
            self.x1.min(other.x1),
            self.y1.min(other.y1),
        )
    }

    pub fn inflate(self, by: f32) -> Self {
        Self::new(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)
    }

    pub fn translate(self, x: f32, y: f32) -> Self {
        Self::new(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)
    }

    /// The whole pixels that this touches.
    pub fn round_out(self) -> Self {
        Self::new(self.x0.floor(), self.y0.floor(), self.x1.ceil(), self.y1.ceil())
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
