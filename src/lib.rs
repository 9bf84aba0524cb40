//! A retained-mode UI toolkit that draws styled panels on the GPU.
//!
//! ```no_run
#![doc = include_str!("../examples/counter.rs")]
//! ```
//!
//! An app describes its widgets once, as [`View`]s, and binds them to [`Signal`]s. After that a
//! change costs only what it changed. [`style`] says how panels look, [`controls`] has the standard
//! widgets, [`Widget`] is for your own, and [`harness`] tests it all with no window.

pub mod render;
pub mod shell;

pub use cloisonne_widgets::*;
pub use shell::{App, Error, run};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/styling.md")]
#[doc = include_str!("../docs/stylesheets.md")]
#[doc = include_str!("../docs/shaders.md")]
struct StyleDocs;

#[cfg(doctest)]
#[doc = include_str!("../docs/controls.md")]
#[doc = include_str!("../docs/forms.md")]
#[doc = include_str!("../docs/theme.md")]
#[doc = include_str!("../docs/commands.md")]
#[doc = include_str!("../docs/dragging.md")]
#[doc = include_str!("../docs/docks.md")]
struct ControlDocs;

#[cfg(all(doctest, feature = "live-reload"))]
#[doc = include_str!("../docs/live-reload.md")]
#[doc = include_str!("../docs/embedding.md")]
struct ShellDocs;

#[cfg(all(doctest, feature = "images", feature = "markdown"))]
#[doc = include_str!("../docs/markdown.md")]
struct MarkdownDocs;

#[cfg(doctest)]
#[doc = include_str!("../docs/rendering.md")]
#[doc = include_str!("../docs/shader-paints.md")]
struct RenderDocs;

#[cfg(doctest)]
#[doc = include_str!("../docs/motion.md")]
#[doc = include_str!("../docs/effects.md")]
struct MotionDoc;

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
#[doc = include_str!("../docs/state.md")]
#[doc = include_str!("../docs/lists.md")]
#[doc = include_str!("../docs/text.md")]
#[doc = include_str!("../docs/input.md")]
#[doc = include_str!("../docs/windows.md")]
#[doc = include_str!("../docs/services.md")]
#[doc = include_str!("../docs/accessibility.md")]
struct GuideDocs;
