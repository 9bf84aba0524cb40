//! What a window is like, apart from its content.

use kurbo::{Point, Size};

use super::WindowPlacement;
use crate::display::Image;

/// A saved side that is shorter than this is restored only to a window that is meant to be that small.
const LEAST_SAVED_SIDE: f64 = 64.0;
/// The longest side that window systems take.
const MAX_SIDE: f64 = 16_384.0;

/// How a window opens, and from [`Ui::window_options`](crate::Ui::window_options) how it is now. A
/// title alone converts to this.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowOptions {
    /// The text in its title bar.
    pub title: String,
    /// The size of its content, in logical pixels.
    pub size: Size,
    /// The least size that the user can give it.
    pub min_size: Size,
    /// The top left of its frame on the desktop: in device pixels, or on macOS in points. `None`
    /// leaves it to the system, as Wayland always does.
    pub position: Option<Point>,
    /// How much of the screen it takes.
    pub mode: WindowMode,
    /// Whether the user can resize it.
    pub resizable: bool,
    /// Whether it stays over other windows.
    pub always_on_top: bool,
    /// Whether the desktop shows wherever the app draws nothing.
    pub transparent: bool,
    /// Whether the system gives it a title bar and a frame.
    pub decorated: bool,
    /// Its picture in title bars and task bars. `None` takes that of the main window.
    pub icon: Option<Image>,
    /// The name of the app's desktop file on Linux. `None` takes that of the main window.
    pub app_id: Option<String>,
}

/// How much of the screen a window takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WindowMode {
    /// Its own size and position.
    #[default]
    Normal,
    /// All that the desktop's own bars leave.
    Maximized,
    /// All of its monitor, with no frame.
    FullScreen,
    /// Only its place in the task bar.
    Minimized,
    /// Not on the screen at all. The window is still open, so the app runs on.
    Hidden,
}

impl WindowMode {
    pub(super) fn is_shown(self) -> bool {
        !matches!(self, Self::Minimized | Self::Hidden)
    }
}

impl WindowOptions {
    /// A window of 800 by 600.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: Size::new(800.0, 600.0),
            min_size: Size::ZERO,
            position: None,
            mode: WindowMode::Normal,
            resizable: true,
            always_on_top: false,
            transparent: false,
            decorated: true,
            icon: None,
            app_id: None,
        }
    }

    /// With this size.
    pub fn size(self, width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), ..self }
    }

    /// With this least size.
    pub fn min_size(self, width: f64, height: f64) -> Self {
        Self { min_size: Size::new(width, height), ..self }
    }

    /// At this position, or in the middle of a monitor if none has that.
    pub fn position(self, x: f64, y: f64) -> Self {
        Self { position: Some(Point::new(x, y)), ..self }
    }

    /// In this mode.
    pub fn mode(self, mode: WindowMode) -> Self {
        Self { mode, ..self }
    }

    /// With the size, position and mode that a window once had. A saved size that is too small to use,
    /// or larger than any window can be, leaves the size as it is.
    pub fn placement(self, placement: WindowPlacement) -> Self {
        let WindowPlacement { size, position, mode } = placement;
        let is_usable =
            |saved: f64, own: f64| (own.min(LEAST_SAVED_SIDE)..=MAX_SIDE).contains(&saved);
        let is_usable =
            is_usable(size.width, self.size.width) && is_usable(size.height, self.size.height);
        Self { size: if is_usable { size } else { self.size }, position, mode, ..self }
    }

    /// Resizable by the user, or not.
    pub fn resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// Over other windows, or not.
    pub fn always_on_top(self, always_on_top: bool) -> Self {
        Self { always_on_top, ..self }
    }

    /// With the desktop showing through in place of the theme's background, or not.
    pub fn transparent(self, transparent: bool) -> Self {
        Self { transparent, ..self }
    }

    /// With the system's title bar and frame, or not. Without them, its edges still resize it.
    pub fn decorated(self, decorated: bool) -> Self {
        Self { decorated, ..self }
    }

    /// With this icon, of at most 1024 pixels a side.
    pub fn icon(self, icon: Image) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// With this application id, such as `org.example.Notes`.
    pub fn app_id(self, app_id: impl Into<String>) -> Self {
        Self { app_id: Some(app_id.into()), ..self }
    }
}

impl From<&str> for WindowOptions {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

impl From<String> for WindowOptions {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}
