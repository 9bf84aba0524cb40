//! The controls, theme and test harness of the Cloisonne UI toolkit, with no GPU or window.
//!
//! Apps depend on `cloisonne`, which re-exports this crate, as this one does its core.

pub mod controls;
pub mod harness;
pub mod host;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(feature = "svg")]
mod svg;
mod theme;

pub use cloisonne_core::{
    AccessCx, Axis, Cx, MeasureCx, Measured, PaintCx, Role, SortOrder, Space,
};
pub use cloisonne_core::{
    Action, Event, Input, Pinch, Pointer, PointerButton, PointerKind, Preedit, TextSelection,
};
pub use cloisonne_core::{AnyView, View, column, grid, panel, row};
pub use cloisonne_core::{Blurred, Changed, Clicked, Closed, FilesDropped, Focused, Scrolled};
pub use cloisonne_core::{
    Census, FrameStats, MotionEnded, Popup, Poster, Task, Timer, Ui, UiError,
};
pub use cloisonne_core::{Command, CommandMenu, EditAction, FocusEntered, MenuEntry};
pub use cloisonne_core::{Control, EventType, Handle, Panel, Widget, WidgetId};
pub use cloisonne_core::{DisplayList, Image, ImageError, StyleVariables, Theme, log_error};
pub use cloisonne_core::{Drag, DropTarget, DropZone};
pub use cloisonne_core::{Key, KeyPress, Modifiers, Shortcut};
pub use cloisonne_core::{ListSignal, Memo, Scope, Signal, Watch};
pub use cloisonne_core::{PlacementError, WindowId, WindowMode, WindowOptions, WindowPlacement};
pub use cloisonne_core::{Program, Shader, ShaderError, ShaderValue};
pub use cloisonne_core::{css, files, kurbo, motion, peniko, style, system, text};
#[doc(hidden)]
pub use cloisonne_core::{display, driver};

/// What most apps use: `use cloisonne::prelude::*`.
pub mod prelude {
    pub use cloisonne_core::prelude::*;

    pub use crate::controls::*;
}
