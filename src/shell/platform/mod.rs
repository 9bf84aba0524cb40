//! What differs between systems, beyond what winit covers. `System` is the one that is built for.

#[cfg(target_os = "linux")]
mod atspi;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
mod macos_menu_bar;
#[cfg(any(target_os = "macos", all(target_os = "windows", feature = "tray")))]
pub(super) mod menu_events;
#[cfg(target_os = "linux")]
mod portal;
#[cfg(any(target_os = "macos", target_os = "windows"))]
mod preferences;
#[cfg(target_os = "linux")]
mod wayland_clipboard;
#[cfg(target_os = "windows")]
mod windows;

use kurbo::Point;
use winit::dpi::PhysicalPosition;
use winit::event_loop::{EventLoopBuilder, OwnedDisplayHandle};
use winit::window::{Window, WindowAttributes};

use super::SystemClipboard;
use crate::driver::MenuBarRequest;
use crate::host::Host;
use crate::system::ServiceError;
use crate::{Poster, Ui};

#[cfg(target_os = "linux")]
pub(super) use linux::System;
#[cfg(target_os = "macos")]
pub(super) use macos::System;
#[cfg(target_os = "windows")]
pub(super) use windows::System;

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "windows")))]
#[derive(Default)]
pub(super) struct System;

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "windows")))]
impl Platform for System {}

pub(super) trait Platform: Default {
    /// Whether the system runs loops of its own, as while a window is dragged, in which winit
    /// passes on events but never says that it is about to wait.
    const HAS_MODAL_LOOPS: bool = false;

    /// Whether positions on the desktop are in points rather than device pixels.
    const PLACES_IN_POINTS: bool = false;

    /// Whether a dead key changes the next one while input methods are off.
    const COMPOSES_DEAD_KEYS: bool = true;

    fn configure<T>(_: &mut EventLoopBuilder<T>) {}

    fn connect_clipboard(host: &mut Host, _: OwnedDisplayHandle) {
        host.set_clipboard(SystemClipboard::new());
    }

    fn with_app_id(attributes: WindowAttributes, _: &str) -> WindowAttributes {
        attributes
    }

    /// Follows the user's settings for as long as `self` lives. The event loop has started.
    fn start(&mut self, _: Poster) {}

    fn set_menu_bar(_: MenuBarRequest) -> Result<(), ServiceError> {
        Err(ServiceError::Missing("this system has no menu bar".into()))
    }

    /// Changes what screen readers are told, to suit those of this system.
    fn adapt_for_readers(_: &mut accesskit::TreeUpdate, _: &Ui) {}

    /// The top left of a window's frame.
    fn frame_position(&mut self, window: &Window) -> Option<PhysicalPosition<i32>> {
        window.outer_position().ok()
    }

    /// Where the pointer is in a window, in device pixels. winit does not say while files are dragged.
    fn pointer_in(&mut self, _: &Window) -> Option<Point> {
        None
    }

    /// Sends a key press to an X11 window of this app, and says whether it could.
    fn press_x11_key(&mut self, _window: u32, _code: u8) -> bool {
        false
    }
}
