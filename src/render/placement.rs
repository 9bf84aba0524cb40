//! Where a baked picture lies on the target, and its cache key in the atlas.

use std::hash::{DefaultHasher, Hasher};

use kurbo::{Affine, Rect};

/// The position of a bake. It is relative to its own pixel grid, so scrolling keeps its cache key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// The whole pixels of the target that the bake touches.
    pub area: Rect,
    /// Maps the content's coordinates to pixels from the top left of `area`.
    pub transform: Affine,
}

impl Placement {
    pub fn new(bounds: Rect, transform: Affine) -> Self {
        let margin = if transform.as_coeffs()[..4] == [1.0, 0.0, 0.0, 1.0] { 0.0 } else { 1.0 };
        let area = transform.transform_rect_bbox(bounds).inflate(margin, margin).expand();
        let area = area.intersect(Rect::new(-1e7, -1e7, 1e7, 1e7));
        Self { area, transform: transform.then_translate(-area.origin().to_vec2()) }
    }

    /// Starts a cache key. Keys are 64 bits of SipHash, so collisions are negligible.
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
