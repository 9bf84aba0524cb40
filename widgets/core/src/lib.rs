//! The widget tree, state, styles and text of the Cloisonne UI toolkit, with no controls, GPU or
//! window.
//!
//! Apps depend on `cloisonne`, which re-exports this crate.

// The layers, from the bottom. Each uses only those before it.

mod log;

pub mod files;

#[doc(hidden)]
#[allow(missing_docs, reason = "the seam to the renderer is not part of the API")]
pub mod display;

#[cfg(feature = "svg")]
mod svg;

pub mod style;

pub mod text;

mod tree;

mod passes;

mod ui;

#[cfg(test)]
mod tests;

pub use {accesskit, kurbo, peniko};

pub use display::{DisplayList, Image, ImageError, Shader, ShaderError, ShaderValue};
pub use log::log_error;
pub use passes::FrameStats;
pub use style::theme::Theme;
#[cfg(feature = "svg")]
pub use svg::{Svg, SvgError};
pub use tree::{AccessCx, Axis, LayoutCx, MeasureCx, Measured, PaintCx, Role, SortOrder, Space};
pub use tree::{StyleVariables, TextSelection, WidgetId, WindowId};
#[doc(hidden)]
pub use ui::driver;
pub use ui::input::{Action, Event, Input, Pinch, Pointer, PointerButton, PointerKind, Preedit};
pub use ui::input::{
    Blurred, Changed, Clicked, Closed, FilesDropped, FocusEntered, FocusLeft, Focused, Scrolled,
};
pub use ui::input::{Key, KeyPress, Modifiers, Shortcut, TextCommand};
pub use ui::state::{ListSignal, Memo, Scope, Signal, Watch};
pub use ui::{AnyView, View, column, grid, inline_view, panel, row};
pub use ui::{Census, MotionEnded, Popup, Poster, Task, Timer, Ui, UiError, WindowOptions};
pub use ui::{Command, CommandMenu, Drag, DropTarget, DropZone, EditAction, MenuEntry};
pub use ui::{Control, Cx, EventType, Form, Handle, Panel, Playback, Widget};
pub use ui::{PlacementError, WindowMode, WindowPlacement, host, system};

/// CSS text, read into and printed from typed styles.
///
/// [`Style::parse`] reads declarations and [`Stylesheet::parse`] reads rules. As in a browser, what
/// is invalid is left out and the rest still applies; unlike there, each fault is a [`CssError`].
///
/// [`CssError`]: crate::css::CssError
/// [`Style::parse`]: crate::style::Style::parse
/// [`Stylesheet::parse`]: crate::style::Stylesheet::parse
pub mod css {
    pub use crate::style::css::CssError;
}

/// Styles that change over time: transitions, keyframe animations and springs.
///
/// ```
/// use std::time::Duration;
/// use cloisonne_core::prelude::*;
///
/// let card = panel()
///     .hover(Style::new().opacity(0.8).scale(1.05))
///     .transitions([
///         Transition::new(Animated::Opacity, Duration::from_millis(150)),
///         Transition::spring(Animated::Transform, 300.0, 20.0),
///     ]);
///
/// let turn = Keyframes::new().at(1.0, Style::new().rotate(360.0));
/// let spinner = panel()
///     .animation(Animation::new(turn, Duration::from_secs(1)).easing(Easing::LINEAR).forever());
/// ```
pub mod motion {
    pub use crate::style::motion::{Animated, Animation, Easing, Keyframes};
    pub use crate::style::motion::{StepPosition, Transition};
}

/// What most apps use of this crate.
pub mod prelude {
    pub use peniko::Color;

    pub use crate::motion::*;
    pub use crate::style::*;
    pub use crate::text::{Span, span};
    pub use crate::{AnyView, Control, Panel, View, column, grid, inline_view, panel, row};
    pub use crate::{Axis, Image, Popup, Shader, SortOrder, Theme, WindowMode, WindowOptions};
    pub use crate::{Blurred, Changed, FocusEntered, FocusLeft, Focused, MotionEnded, Scrolled};
    pub use crate::{Command, CommandMenu, Drag, DropTarget, DropZone, EditAction, Form};
    pub use crate::{
        Handle, Key, ListSignal, Memo, Modifiers, Role, Shortcut, Signal, Ui, WidgetId,
    };
}
