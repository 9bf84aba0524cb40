//! The display list: all that the renderer knows of a window.
//!
//! Lengths are device pixels, with y down. Colours are sRGB-encoded, within gamut, and finite, as
//! is all geometry. This module is the seam between the two Cloisonne crates, which are released
//! together; only [`DisplayList`] itself, as an opaque value, is part of the supported API.

mod bounds;
mod item;
mod list;
mod paint;

pub use bounds::Bounds;
pub use item::{
    Backdrop, Border, BorderSides, CornerShape, Glyph, GlyphRun, Glyphs, Item, Layer, LineStyle,
    Panel, Path, Shadow, Shape,
};
pub use list::{Changes, DisplayList, Draw, Effect, Scope};
pub use paint::{Geometry, Gradient, Paint, Stop};
