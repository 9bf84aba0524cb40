//! The widget tree, styles, text and controls of the Cloisonne UI toolkit, with no GPU or window.
//!
//! Apps depend on `cloisonne`, which re-exports this crate.

mod boxes;
pub mod css;
#[doc(hidden)]
#[allow(missing_docs, reason = "the seam between the two crates is not part of the API")]
pub mod display;
pub mod image;
pub mod shader;
pub mod style;
pub mod text;

pub use display::DisplayList;
pub use {kurbo, peniko};
