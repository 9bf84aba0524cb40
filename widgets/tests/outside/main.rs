//! The controls, built and tested from outside the crate.

/// Compiles the controls as another crate would, which proves that they use only the public API.
#[path = "../../src/controls/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only its compiling matters")]
mod controls;

mod color_picker;
mod containers;
mod gradient_editor;
mod standard;
