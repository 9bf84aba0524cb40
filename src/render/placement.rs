//! Where a baked picture lies on the target, and the key that the atlas knows it by.

use std::hash::{DefaultHasher, Hasher};

use kurbo::{Affine, Rect};

/// Something to bake, on a grid of its own so that it stays the same as it scrolls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// The target's whole pixels that it touches.
    pub area: Rect,
    /// From its own coordinates to the top left of `area`.
    pub transform: Affine,
}

impl Placement {
    pub fn new(bounds: Rect, transform: Affine) -> Self {
        let margin = if transform.as_coeffs()[..4] == [1.0, 0.0, 0.0, 1.0] { 0.0 } else { 1.0 };
        let area = transform.transform_rect_bbox(bounds).inflate(margin, margin).expand();
        let area = area.intersect(Rect::new(-1e7, -1e7, 1e7, 1e7));
        Self { area, transform: transform.then_translate(-area.origin().to_vec2()) }
    }

    /// Starts a key. With 64 bits of SipHash, two contents do not share one in practice.
    pub fn key(&self) -> BakeKey {
        let mut key = BakeKey(DefaultHasher::new());
        key.doubles(&self.transform.as_coeffs());
        key.doubles(&[self.area.width(), self.area.height()]);
        key
    }
}

#[derive(Clone, Default)]
pub(super) struct BakeKey(pub DefaultHasher);

impl BakeKey {
    pub fn floats(&mut self, values: &[f32]) {
        self.0.write(bytemuck::cast_slice(values));
    }

    pub fn doubles(&mut self, values: &[f64]) {
        self.0.write(bytemuck::cast_slice(values));
    }
}
