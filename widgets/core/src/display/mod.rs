//! The display list: all that the renderer knows of a window.
//!
//! Lengths are device pixels, with y down. Colours are sRGB-encoded, within gamut, and finite, as
//! is all geometry. This module is the seam to the renderer, which is released with it. Only what the
//! crate's root exports is part of the API.

mod bounds;
mod image;
mod item;
mod list;
mod paint;
mod shader;
mod shape;

pub use self::image::*;
pub use bounds::Bounds;
pub use item::{
    Backdrop, Border, BorderSides, CornerShape, Glyph, GlyphRun, Glyphs, Item, Layer, LineStyle,
    Panel, Path, Shadow, Shape,
};
pub use list::{Changes, DisplayList, Draw, Effect, Scope, Splice};
pub use paint::{Geometry, Gradient, Paint, Stop};
pub use shader::*;
