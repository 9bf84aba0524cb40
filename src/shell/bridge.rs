use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::{Ime, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Theme, Window};

use super::keys;
use super::screen_reader::ScreenReader;
use crate::host::Host;
use crate::style::{ColorScheme, Cursor};
use crate::{Input, Modifiers, PointerButton, Preedit, WindowId};

/// How far one notch of a wheel scrolls, in logical pixels.
const WHEEL_NOTCH: f64 = 56.0;

/// Joins a winit window to a window of a [`Host`]: input one way, and the title, cursor, input
/// method and accessibility tree the other. It draws nothing.
pub struct Bridge {
    // Dropped before the window that it watches.
    screen_reader: Option<ScreenReader>,
    window: Arc<Window>,
    id: WindowId,
    scale: f64,
    modifiers: Modifiers,
    /// A burst of moves counts as its last.
    pending_move: Option<Point>,
    /// The finger that stands in for the pointer.
    touch: Option<u64>,
    title: String,
    cursor: Cursor,
    /// The focus that input methods are on for, and its caret.
    ime: Option<(u64, Rect)>,
}

impl Bridge {
    /// Joins the two, and shows the window. Create it hidden, or screen readers cannot reach it.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        host: &mut Host,
        id: WindowId,
    ) -> Self {
        let screen_reader = (window.is_visible() != Some(true))
            .then(|| ScreenReader::new(event_loop, &window, host.ui().poster()));
        window.set_visible(true);
        window.theme().into_iter().for_each(|theme| follow_theme(host, theme));
        let bridge = Self {
            screen_reader,
            id,
            scale: window.scale_factor(),
            modifiers: Modifiers::NONE,
            pending_move: None,
            touch: None,
            title: window.title(),
            cursor: Cursor::Auto,
            ime: None,
            window,
        };
        bridge.resize(host, bridge.window.inner_size());
        bridge
    }

    /// The winit window.
    pub fn window(&self) -> &Arc<Window> {
        &self.window
    }

    /// The host's window.
    pub fn id(&self) -> WindowId {
        self.id
    }

    /// Passes on an event. Give it all of the window's, after [`Host::advance`].
    pub fn window_event(&mut self, host: &mut Host, event: &WindowEvent) {
        if let Some(screen_reader) = &mut self.screen_reader {
            screen_reader.window_event(&self.window, event);
        }
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.pending_move = Some(self.logical(*position));
            return;
        }
        self.flush_move(host);
        match *event {
            WindowEvent::Resized(size) => self.resize(host, size),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.scale = scale_factor;
                self.resize(host, self.window.inner_size());
            }
            WindowEvent::ThemeChanged(theme) => follow_theme(host, theme),
            WindowEvent::Touch(touch) => self.touch(host, touch),
            _ => self.translate(event).into_iter().for_each(|input| host.input(self.id, input)),
        }
    }

    /// Brings the window up to date with the UI, and says whether it needs a frame. Call it
    /// before the event loop waits.
    pub fn update(&mut self, host: &mut Host) -> bool {
        self.flush_move(host);
        if let Some(screen_reader) = &mut self.screen_reader {
            screen_reader.update(host, self.id);
        }
        let needs_frame = host.needs_frame(self.id);
        let Some(state) = host.window_state(self.id) else { return false };
        if self.title != state.options.title {
            self.title.clone_from(&state.options.title);
            self.window.set_title(&self.title);
        }
        if std::mem::replace(&mut self.cursor, state.cursor) != state.cursor {
            let icon = keys::cursor_icon(state.cursor);
            self.window.set_cursor_visible(icon.is_some());
            self.window.set_cursor(icon.unwrap_or_default());
        }
        self.set_ime(state.ime_area.map(|caret| (state.focus_serial, caret)));
        needs_frame
    }

    fn set_ime(&mut self, new: Option<(u64, Rect)>) {
        let old = std::mem::replace(&mut self.ime, new);
        let session = |ime: Option<(u64, Rect)>| ime.map(|(focus, _)| focus);
        if session(old) != session(new) {
            // Turning it off makes the input method drop what it was composing for another field.
            self.window.set_ime_allowed(false);
            self.window.set_ime_allowed(new.is_some());
        }
        if let Some((_, caret)) = new.filter(|_| new != old) {
            let size = LogicalSize::new(caret.width(), caret.height());
            self.window.set_ime_cursor_area(LogicalPosition::new(caret.x0, caret.y0), size);
        }
    }

    fn resize(&self, host: &mut Host, size: PhysicalSize<u32>) {
        host.resize(self.id, size.into(), self.scale);
    }

    fn logical(&self, position: PhysicalPosition<f64>) -> Point {
        Point::new(position.x / self.scale, position.y / self.scale)
    }

    fn flush_move(&mut self, host: &mut Host) {
        if let Some(point) = self.pending_move.take() {
            host.input(self.id, Input::PointerMoved(point));
        }
    }

    fn touch(&mut self, host: &mut Host, touch: Touch) {
        if *self.touch.get_or_insert(touch.id) != touch.id {
            return;
        }
        host.input(self.id, Input::PointerMoved(self.logical(touch.location)));
        match touch.phase {
            TouchPhase::Started => host.input(self.id, Input::PointerDown(PointerButton::Primary)),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.touch = None;
                let up = Input::PointerUp(PointerButton::Primary);
                host.input(
                    self.id,
                    if touch.phase == TouchPhase::Ended { up } else { Input::PointerCancelled },
                );
                host.input(self.id, Input::PointerLeft);
            }
        }
    }

    fn translate(&mut self, event: &WindowEvent) -> Option<Input> {
        Some(match event {
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return None,
                };
                if state.is_pressed() {
                    Input::PointerDown(button)
                } else {
                    Input::PointerUp(button)
                }
            }
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel(-match *delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x.into(), y.into()) * WHEEL_NOTCH,
                MouseScrollDelta::PixelDelta(delta) => self.logical(delta).to_vec2(),
            }),
            // Synthetic presses are of keys that were already down when the window became active.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let key = keys::key(event, self.modifiers);
                match event.state.is_pressed() {
                    true => Input::KeyDown(key, event.text.as_ref().map(ToString::to_string)),
                    false => Input::KeyUp(key),
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = keys::modifiers(modifiers.state());
                Input::Modifiers(self.modifiers)
            }
            WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
                Input::Preedit(Preedit::new(text, cursor.map(|(a, b)| a.min(b)..a.max(b))))
            }
            WindowEvent::Ime(Ime::Disabled) => Input::Preedit(Preedit::default()),
            WindowEvent::Ime(Ime::Commit(text)) => Input::Commit(text.clone()),
            WindowEvent::Focused(active) => Input::Active(*active),
            WindowEvent::CloseRequested => Input::CloseRequested,
            _ => return None,
        })
    }
}

fn follow_theme(host: &mut Host, theme: Theme) {
    // On Linux winit knows only the theme of its own decorations; the desktop portal has the answer.
    if !cfg!(target_os = "linux") {
        host.set_system_color_scheme(match theme {
            Theme::Light => ColorScheme::Light,
            Theme::Dark => ColorScheme::Dark,
        });
    }
}
