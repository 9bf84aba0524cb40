//! Turns display lists into pixels.
//!
//! A [`Renderer`] keeps a [`Target`] up to date with a [`DisplayList`](crate::DisplayList), and
//! copies it to a window or to a texture of the app's. Apps that use `run` need none of this.
//!
//! A frame has three steps. The draws that changed are *encoded* as quads, unless new rows in the
//! tables of paints and records are enough. What the quads lack in the atlases is *baked*, by vello.
//! Then the quads near the damage are *painted*, in order.

mod adapters;
mod atlas;
mod backdrop;
mod bake;
mod bakeable;
mod batch;
mod budget;
mod encode;
mod error;
mod fill_analysis;
mod filters;
mod frame;
mod gpu;
mod groups;
mod holdings;
mod images;
mod index;
mod layer_cache;
mod layer_contents;
mod lease;
mod options;
mod painter;
mod pass_recorder;
mod picture;
mod pipelines;
mod pixels;
mod placement;
mod present;
mod quad;
mod renderer;
mod source;
mod store;
mod stream;
mod table;
mod target;
mod texture;
#[cfg(test)]
mod translations;
mod validations;
mod warm_up;

pub(crate) use adapters::Adapters;
pub(crate) use bake::Refusal;
pub use error::RenderError;
pub use gpu::Gpu;
pub use options::{Fills, ParseFillsError, RenderOptions, RenderStats};
pub use picture::Picture;
pub use present::Composite;
pub use renderer::Renderer;
pub use target::Target;
pub use wgpu;
