//! What differs between systems, beyond what winit covers. `System` is the build target's
//! `Platform`.

#[cfg(target_os = "linux")]
mod atspi;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
mod macos_keyboard;
#[cfg(target_os = "macos")]
mod macos_menu_bar;
#[cfg(target_os = "macos")]
mod macos_quit;
#[cfg(any(target_os = "macos", all(target_os = "windows", feature = "tray")))]
pub(super) mod menu_events;
#[cfg(target_os = "linux")]
mod portal;
#[cfg(any(target_os = "macos", target_os = "windows"))]
mod preferences;
#[cfg(target_os = "linux")]
mod time_limit;
#[cfg(target_os = "linux")]
mod wayland_clipboard;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(target_os = "windows")]
mod windows;

use std::sync::Arc;

use kurbo::{Point, Rect};
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{EventLoop, EventLoopBuilder, OwnedDisplayHandle};
use winit::keyboard::Key;
use winit::window::{Window, WindowAttributes};

use super::Error;
use super::event_loop::{Shell, Wake};
use super::graphics::DeviceRequest;
use crate::driver::MenuBarRequest;
use crate::host::Host;
use crate::render::wgpu;
use crate::system::ServiceError;
use crate::{Poster, Ui, WindowId};

#[cfg(not(target_family = "wasm"))]
pub use desktop::SystemClipboard;
#[cfg(not(target_family = "wasm"))]
pub(super) use desktop::SystemServices;
#[cfg(target_os = "linux")]
pub(super) use linux::System;
#[cfg(target_os = "macos")]
pub(super) use macos::System;
#[cfg(target_family = "wasm")]
pub use web::SystemClipboard;
#[cfg(target_family = "wasm")]
pub(super) use web::{System, SystemServices};
#[cfg(target_os = "windows")]
pub(super) use windows::System;

#[cfg(not(any(
    target_os = "linux",
    target_os = "macos",
    target_os = "windows",
    target_family = "wasm"
)))]
#[derive(Default)]
pub(super) struct System;

#[cfg(not(any(
    target_os = "linux",
    target_os = "macos",
    target_os = "windows",
    target_family = "wasm"
)))]
impl Platform for System {}

pub(super) trait Platform: Default {
    /// Whether the system runs loops of its own, as while a window is dragged, in which winit
    /// passes on events but never says that it is about to wait.
    const HAS_MODAL_LOOPS: bool = false;

    /// Whether positions on the desktop are in points rather than device pixels.
    const PLACES_IN_POINTS: bool = false;

    /// Whether an app may size, move and maximise its windows.
    const ARRANGES_WINDOWS: bool = true;

    /// Whether redraws come no faster than the display shows them.
    const PACES_FRAMES: bool = false;

    /// Asks for a graphics device, where one comes only some turns later. It is given the backend
    /// that last drew.
    fn request_device(_: Option<wgpu::Backend>) -> Option<DeviceRequest> {
        None
    }

    fn configure<T>(_: &mut EventLoopBuilder<T>) {}

    /// Tells a new UI what the app may ask while it builds its first view.
    fn prepare(_: &mut Ui) {}

    /// Hands the thread to the event loop.
    fn run(event_loop: EventLoop<Wake>, mut shell: Shell) -> Result<(), Error> {
        event_loop.run_app(&mut shell).map_err(Error::window)?;
        shell.finish()
    }

    /// Tells the user why the app ends, where `run` has returned already.
    fn show_failure(_: &Error) {}

    fn connect_clipboard(host: &mut Host, _: OwnedDisplayHandle) {
        host.set_clipboard(SystemClipboard::new());
    }

    fn with_app_id(attributes: WindowAttributes, _: &str) -> WindowAttributes {
        attributes
    }

    /// The backend that a transparent window needs, where the others draw it opaque.
    fn transparency_backend() -> Option<wgpu::Backend> {
        None
    }

    /// Makes a window one that the desktop can show through.
    fn with_transparency(attributes: WindowAttributes) -> WindowAttributes {
        attributes.with_transparent(true)
    }

    /// Follows the user's settings for as long as `self` lives. The event loop has started.
    fn start(&mut self, _: Poster) {}

    /// Called when a turn of the event loop has done all its work.
    fn end_turn(&mut self, _: &Ui) {}

    /// Attaches to a new window, for as long as `self` lives.
    fn adopt(&mut self, _: &Arc<Window>, _: &Host, _: WindowId) {}

    /// Takes the next of the adopted window's events that do not come through winit.
    fn next_event(&mut self, _: &mut Host) -> Option<WindowEvent> {
        None
    }

    /// Called when the adopted window has been brought up to date with the UI.
    fn follow_window(&mut self, _: &mut Host) {}

    /// The size in device pixels of a window that winit says has `size`.
    fn true_size(&self, size: PhysicalSize<u32>, _scale: f64) -> PhysicalSize<u32> {
        size
    }

    fn set_title(&mut self, window: &Window, title: &str) {
        window.set_title(title);
    }

    /// Turns input methods off, which drops a composition, and then on again if they are `wanted`.
    fn restart_ime(&mut self, window: &Window, wanted: bool) {
        window.set_ime_allowed(false);
        window.set_ime_allowed(wanted);
    }

    fn place_ime(&mut self, window: &Window, caret: Rect) {
        let size = LogicalSize::new(caret.width(), caret.height());
        window.set_ime_cursor_area(LogicalPosition::new(caret.x0, caret.y0), size);
    }

    /// A key as it is with no modifier held, where the system tells.
    fn bare_key(event: &KeyEvent) -> Key {
        #[cfg(not(any(target_family = "wasm", target_os = "android", target_os = "ios")))]
        return winit::platform::modifier_supplement::KeyEventExtModifierSupplement::key_without_modifiers(event);
        #[cfg(any(target_family = "wasm", target_os = "android", target_os = "ios"))]
        return event.logical_key.clone();
    }

    /// What a key press types while input methods are off, on a system that then ignores dead keys.
    /// The keyboard layout reads and updates `_dead_key_state`, which starts at zero.
    fn translate_key(_: &KeyEvent, _dead_key_state: &mut u32) -> Option<String> {
        None
    }

    fn is_maximized(window: &Window) -> bool {
        window.is_maximized()
    }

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
