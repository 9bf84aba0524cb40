//! The widget tree, styles, text and controls of the Cloisonne UI toolkit, with no GPU or window.
//!
//! Apps depend on `cloisonne`, which re-exports this crate.

// Lets `controls` name this crate as an outside one would.
extern crate self as cloisonne_widgets;

mod boxes;
pub mod controls;
pub mod css;
#[doc(hidden)]
#[allow(missing_docs, reason = "the seam between the two crates is not part of the API")]
pub mod display;
pub mod harness;
pub mod host;
mod image;
mod input;
#[cfg(feature = "inspector")]
mod inspector;
mod log;
pub mod motion;
mod passes;
mod shader;
mod state;
pub mod style;
#[cfg(test)]
mod tests;
pub mod text;
mod theme;
mod tree;
mod ui;
mod view;
mod widget;

pub use {kurbo, peniko};

pub use self::image::*;
pub use display::DisplayList;
pub use input::{Action, Event, Input, Pointer, PointerButton, Preedit, TextSelection};
pub use input::{Blurred, Changed, Clicked, Closed, Focused, Scrolled};
pub use input::{Key, KeyPress, Modifiers, Shortcut};
pub use log::log_error;
pub use shader::*;
pub use state::{Memo, Signal};
pub use theme::Theme;
pub use tree::{Handle, WidgetId};
pub use ui::{Census, FrameStats, Popup, Poster, Task, Timer, Ui, UiError};
pub use ui::{WindowId, WindowOptions};
pub use view::{AnyView, View, column, grid, panel, row};
pub use widget::{AccessCx, Axis, Cx, MeasureCx, Measured, PaintCx, Role, SortOrder, Space};
pub use widget::{Control, Panel, Widget};

/// What most apps use: `use cloisonne::prelude::*`.
pub mod prelude {
    pub use peniko::Color;

    pub use crate::controls::*;
    pub use crate::motion::*;
    pub use crate::style::*;
    pub use crate::text::{Direction, LineHeight, TextAlign, TextOverflow, TextWrap};
    pub use crate::{AnyView, Control, Panel, View, column, grid, panel, row};
    pub use crate::{Axis, Image, Shader, SortOrder, Theme, WindowOptions};
    pub use crate::{Blurred, Changed, Focused, Scrolled};
    pub use crate::{Handle, Key, Memo, Modifiers, Role, Shortcut, Signal, Ui, WidgetId};
}
