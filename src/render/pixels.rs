//! Rectangles of whole pixels.

use bytemuck::{Pod, Zeroable};

use crate::display::Bounds;

/// A pixel rectangle in a target or an atlas. Inverted coordinates mean that it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pixels {
    pub x0: u16,
    pub y0: u16,
    pub x1: u16,
    pub y1: u16,
}

/// Rounds each value to a whole number from 0 to `most`. Unlike casts, this is one vector step.
#[inline]
pub(super) fn nearest(values: [f32; 4], most: u16) -> [u16; 4] {
    // Every `f32` of this magnitude is an integer, so adding it leaves the rounded value in the low
    // bits.
    const WHOLE: f32 = (1 << 23) as f32;
    let one = |value: f32| {
        let value = if value > 0.0 { value } else { 0.0 };
        (if value < most.into() { value } else { most.into() } + WHOLE).to_bits() as u16
    };
    [one(values[0]), one(values[1]), one(values[2]), one(values[3])]
}

impl Pixels {
    /// The identity of [`Pixels::union`].
    pub const NONE: Self = Self { x0: u16::MAX, y0: u16::MAX, x1: 0, y1: 0 };

    pub fn sized([width, height]: [u32; 2]) -> Self {
        Self { x0: 0, y0: 0, x1: width as u16, y1: height as u16 }
    }

    /// The pixels that `bounds` touches.
    #[inline]
    pub fn touching(bounds: Bounds) -> Self {
        Self::nearest(bounds.round_out())
    }

    /// Exact for bounds that are in whole pixels, as those of a draw are.
    #[inline]
    pub fn nearest(Bounds { x0, y0, x1, y1 }: Bounds) -> Self {
        bytemuck::cast(nearest([x0, y0, x1, y1], u16::MAX))
    }

    #[inline]
    pub fn moved(self, [x, y]: [u16; 2]) -> Self {
        let (x0, y0) = (self.x0.saturating_add(x), self.y0.saturating_add(y));
        Self { x0, y0, x1: self.x1.saturating_add(x), y1: self.y1.saturating_add(y) }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.x0 >= self.x1 || self.y0 >= self.y1
    }

    #[inline]
    pub fn size(self) -> [u32; 2] {
        [self.x1.saturating_sub(self.x0).into(), self.y1.saturating_sub(self.y0).into()]
    }

    pub fn origin(self) -> [u32; 2] {
        [self.x0.into(), self.y0.into()]
    }

    #[inline]
    pub fn area(self) -> usize {
        let [width, height] = self.size();
        width as usize * height as usize
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        let (x0, y0) = (self.x0.max(other.x0), self.y0.max(other.y0));
        Self { x0, y0, x1: self.x1.min(other.x1), y1: self.y1.min(other.y1) }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x0, y0) = (self.x0.min(other.x0), self.y0.min(other.y0));
        Self { x0, y0, x1: self.x1.max(other.x1), y1: self.y1.max(other.y1) }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// Whether all of `other` lies within this.
    pub fn holds(self, other: Self) -> bool {
        self.intersect(other) == other
    }

    /// The strips that are left around `hole`, which lies within this. Some may be empty.
    pub fn around(self, hole: Self) -> [Self; 4] {
        [
            Self { y1: hole.y0, ..self },
            Self { x0: self.x0, x1: hole.x0, ..hole },
            Self { x0: hole.x1, x1: self.x1, ..hole },
            Self { y0: hole.y1, ..self },
        ]
    }
}

impl From<Pixels> for Bounds {
    fn from(pixels: Pixels) -> Self {
        Self::new(pixels.x0.into(), pixels.y0.into(), pixels.x1.into(), pixels.y1.into())
    }
}
