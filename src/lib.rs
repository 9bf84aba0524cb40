//! A retained-mode UI toolkit that draws styled panels on the GPU.
//!
//! ```no_run
#![doc = include_str!("../examples/counter.rs")]
//! ```
//!
//! An app describes its widgets once, as [`View`]s, and binds them to [`Signal`]s. After that a
//! change costs only what it changed. [`style`] says how panels look, [`controls`] has the standard
//! widgets, [`Widget`] is for your own, and [`harness`] tests it all with no window.

pub mod harness;
pub mod host;
#[cfg(feature = "inspector")]
mod inspector;
pub mod render;
pub mod shell;

pub use cloisonne_core::Playback;
pub use cloisonne_core::{
    AccessCx, Axis, Cx, LayoutCx, MeasureCx, Measured, PaintCx, Role, SortOrder, Space,
};
pub use cloisonne_core::{
    Action, Event, Input, Pinch, Pointer, PointerButton, PointerKind, Preedit, TextSelection,
};
pub use cloisonne_core::{AnyView, View, column, grid, inline_view, panel, row};
pub use cloisonne_core::{Blurred, Changed, Clicked, Closed, FilesDropped, Focused, Scrolled};
pub use cloisonne_core::{
    Census, FrameStats, MotionEnded, Popup, Poster, Task, Timer, Ui, UiError,
};
pub use cloisonne_core::{Command, CommandMenu, EditAction, FocusEntered, Form, MenuEntry};
pub use cloisonne_core::{Control, EventType, Handle, Panel, Widget, WidgetId};
pub use cloisonne_core::{DisplayList, Image, ImageError, StyleVariables, Theme, log_error};
pub use cloisonne_core::{Drag, DropTarget, DropZone};
pub use cloisonne_core::{Key, KeyPress, Modifiers, Shortcut, TextCommand};
pub use cloisonne_core::{ListSignal, Memo, Scope, Signal, Watch};
pub use cloisonne_core::{PlacementError, WindowId, WindowMode, WindowOptions, WindowPlacement};
pub use cloisonne_core::{Shader, ShaderError, ShaderValue};
pub use cloisonne_core::{accesskit, css, files, kurbo, motion, peniko, style, system, text};
#[doc(hidden)]
pub use cloisonne_core::{display, driver};
pub use cloisonne_widgets::authoring;
pub use shell::{App, Error, run};

/// The standard controls.
pub mod controls {
    pub use cloisonne_core::text::{Highlight, HighlightLayer, span};
    #[cfg(feature = "svg")]
    pub use cloisonne_core::{Svg, SvgError};
    pub use cloisonne_kit::*;
    pub use cloisonne_widgets::controls::*;
}

/// What most apps use: `use cloisonne::prelude::*`.
pub mod prelude {
    pub use cloisonne_core::prelude::*;

    pub use crate::controls::*;
}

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
#[doc = include_str!("../docs/completion.md")]
#[doc = include_str!("../docs/theme.md")]
#[doc = include_str!("../docs/commands.md")]
#[doc = include_str!("../docs/dragging.md")]
#[doc = include_str!("../docs/docks.md")]
#[doc = include_str!("../docs/custom-controls.md")]
#[doc = include_str!("../docs/translation.md")]
struct ControlDocs;

#[cfg(all(doctest, feature = "charts"))]
#[doc = include_str!("../docs/charts.md")]
struct ChartDocs;

#[cfg(all(doctest, feature = "formats"))]
#[doc = include_str!("../docs/formats.md")]
struct FormatDocs;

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
#[doc = include_str!("../docs/grid.md")]
#[doc = include_str!("../docs/text.md")]
#[doc = include_str!("../docs/inline.md")]
#[doc = include_str!("../docs/selection.md")]
#[doc = include_str!("../docs/fonts.md")]
#[doc = include_str!("../docs/input.md")]
#[doc = include_str!("../docs/windows.md")]
#[doc = include_str!("../docs/services.md")]
#[doc = include_str!("../docs/accessibility.md")]
struct GuideDocs;
