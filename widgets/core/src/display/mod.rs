//! The display list: all that the renderer knows of a window.
//!
//! Lengths are device pixels, with y down. Colours are sRGB-encoded, within gamut, and finite, as
//! is all geometry. This module is the seam to the renderer, which is released with it. Only what the
//! crate's root exports is part of the API.

mod bounds;
mod damage;
mod image;
mod item;
mod list;
mod paint;
pub(crate) mod prefetch;
mod shader;
mod shape;
mod shift;
mod turn;

pub use self::image::*;
pub use bounds::Bounds;
pub use item::{
    Backdrop, Border, BorderSides, CornerShape, Glyph, GlyphRun, Glyphs, Item, Layer, LineStyle,
    Panel, Path, Shadow, Shape,
};
pub use list::{Changes, DisplayList, Draw, Effect, Scope, Splice};
pub use paint::{Geometry, Gradient, Paint, Stop};
pub use shader::*;
pub(crate) use shift::Scrolled;
pub use shift::Shift;
pub use turn::Turning;
pub(crate) use turn::{Line, Slant, Turn};

/// The offset of a transform that only moves by whole pixels.
#[doc(hidden)]
#[inline]
pub fn whole_translation(transform: kurbo::Affine) -> Option<[f32; 2]> {
    let [1.0, 0.0, 0.0, 1.0, x, y] = transform.as_coeffs() else { return None };
    // Past this, sums in f32 are no longer exact.
    let is_whole = |n: f64| f64::from(n as i32) == n && n.abs() < f64::from(1 << 22);
    (is_whole(x) && is_whole(y)).then_some([x as f32, y as f32])
}
