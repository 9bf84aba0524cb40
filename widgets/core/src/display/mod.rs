//! The display list: all that the renderer knows of a window.
//!
//! Lengths are device pixels, with y down. Colours are sRGB-encoded, within gamut, and finite, as
//! is all geometry. This module is the seam to the renderer, which is released with it. Only what the
//! crate's root exports is part of the API.

mod artwork;
mod bounds;
mod damage;
mod diff;
mod image;
mod item;
mod layer_effects;
mod list;
mod paint;
mod scope;
mod scroller;
mod shader;
mod shape;
mod shift;
mod turn;

pub use self::image::*;
pub use artwork::{Artwork, Figure, Mark, MarkGroup, Mask, Pen, PlacedArtwork};
pub use bounds::Bounds;
pub use damage::Damage;
pub use diff::PatchKind;
pub use item::{
    Backdrop, Border, BorderSides, CornerShape, Glyph, GlyphFace, GlyphRun, Glyphs, Item, Layer,
    LineStyle, Nested, Panel, Path, Shadow, Shape,
};
pub use layer_effects::{
    BlendMode, ColorMatrix, Filter, FilterFrame, ItemGroup, Join, LayerEffects,
};
pub use list::{Changes, DisplayList, Draw, Splice};
pub use paint::{Geometry, Gradient, Paint, Stop};
pub use scope::{Effect, GroupId, Scope};
pub use scroller::Scroller;
pub use shader::*;
pub(crate) use shift::Scrolled;
pub use shift::Shift;
pub use turn::Turning;
pub(crate) use turn::{Line, Slant, Turn};

/// The offset of a transform that only moves by whole pixels.
#[inline]
pub fn whole_translation(transform: kurbo::Affine) -> Option<[f32; 2]> {
    let [1.0, 0.0, 0.0, 1.0, x, y] = transform.as_coeffs() else { return None };
    // Past this, sums in f32 are no longer exact.
    let is_whole = |n: f64| f64::from(n as i32) == n && n.abs() < f64::from(1 << 22);
    (is_whole(x) && is_whole(y)).then_some([x as f32, y as f32])
}

/// How far `new` is from `old`, if the two differ only by a move of whole pixels.
#[inline]
pub fn whole_move(old: kurbo::Affine, new: kurbo::Affine) -> Option<kurbo::Vec2> {
    // Every `f64` of this size is whole, so adding it rounds a smaller one.
    const WHOLE: f64 = (3u64 << 51) as f64;
    // Composing transforms leaves errors far below this.
    const SLACK: f64 = 1e-9;
    let ([a, b, c, d, x, y], [e, f, g, h, to_x, to_y]) = (old.as_coeffs(), new.as_coeffs());
    let exact = [to_x - x, to_y - y];
    let [x, y] = exact.map(|by| by + WHOLE - WHOLE);
    let is_whole = (exact[0] - x).abs() < SLACK && (exact[1] - y).abs() < SLACK;
    (is_whole && [a, b, c, d] == [e, f, g, h]).then_some(kurbo::Vec2::new(x, y))
}

/// Runs `level` with enough stack for one level of a recursive tree walk. A thread may have as
/// little as 1 MiB, and in unoptimised builds taffy's grids take tens of KiB for each level.
#[inline]
pub fn with_stack<R>(level: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}
