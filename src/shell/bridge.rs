use std::sync::Arc;
use std::time::Duration;

use kurbo::{Point, Rect, Vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Theme, Window};

use super::dead_keys::DeadKeys;
use super::file_drops::FileDrops;
use super::keys::{self, Keyboard, Meaning, Stroke};
use super::platform::{Platform, System};
use super::screen_reader::ScreenReader;
use super::touches::Touches;
use super::window_options::OptionsLink;
use super::xim::{Disposition, Xim};
use crate::driver::Keymap;
use crate::host::Host;
use crate::style::{ColorScheme, Cursor};
use crate::{Input, Modifiers, PointerButton, PointerKind, Preedit, WindowId};

/// How far one notch of a wheel scrolls, in logical pixels.
const WHEEL_NOTCH: f64 = 56.0;

/// A commit this soon after the input method was turned off to drop a composition is taken to be
/// that composition, and ignored.
const ANSWER_TIME: Duration = Duration::from_millis(100);

/// Joins a winit window to a window of a [`Host`]: input one way, and the options, cursor, input
/// method and accessibility tree the other. It draws nothing.
pub struct Bridge {
    // Dropped before the window that it watches.
    screen_reader: Option<ScreenReader>,
    window: Arc<Window>,
    id: WindowId,
    scale: f64,
    modifiers: Modifiers,
    /// The latest pointer move that is not yet dispatched. Consecutive moves are coalesced.
    pending_move: Option<Point>,
    keyboard: Keyboard,
    dead_keys: DeadKeys,
    touches: Touches,
    /// The button that the left press was reported as. On macOS, Control makes it the secondary
    /// one.
    left_button: PointerButton,
    options: OptionsLink,
    file_drops: FileDrops,
    system: System,
    cursor: Cursor,
    /// The caret, while input methods are on.
    caret: Option<Rect>,
    composition_serial: u64,
    /// The input method workaround, which is present only on X11.
    xim: Option<Xim>,
    /// When the input method was told to drop a composition, unless it has since begun another.
    dropped_at: Option<Duration>,
}

impl Bridge {
    /// Joins `window` to the host's window `id`, and shows it. Create the window hidden, or screen
    /// readers cannot reach it.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        host: &mut Host,
        id: WindowId,
    ) -> Self {
        let screen_reader = (window.is_visible() != Some(true))
            .then(|| ScreenReader::new(event_loop, &window, host.ui().poster()));
        let mut system = System::default();
        system.adopt(&window, host, id);
        let options = OptionsLink::show(&window, host, id);
        super::services::introduce(host, id, &window);
        window.theme().into_iter().for_each(|theme| follow_theme(host, theme));
        let bridge = Self {
            screen_reader,
            id,
            scale: window.scale_factor(),
            modifiers: Modifiers::NONE,
            pending_move: None,
            keyboard: Keyboard::default(),
            dead_keys: DeadKeys::default(),
            touches: Touches::default(),
            left_button: PointerButton::Primary,
            options,
            file_drops: FileDrops::default(),
            system,
            cursor: Cursor::Auto,
            caret: None,
            composition_serial: 0,
            dropped_at: None,
            xim: Xim::new(&window),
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
        self.pass_on_others(host);
        if let Some(screen_reader) = &mut self.screen_reader {
            screen_reader.window_event(&self.window, event);
        }
        self.options.window_event(event);
        self.file_drops.window_event(event);
        let is_on = self.caret.is_some();
        let filter = |xim: &mut Xim| xim.filter(host.ui_mut(), &mut self.system, event, is_on);
        match self.xim.as_mut().map_or(Disposition::Passes, filter) {
            Disposition::Passes => self.pass_on(host, event),
            Disposition::IsKept => {}
            Disposition::Frees(held) => held.iter().for_each(|event| self.pass_on(host, event)),
        }
    }

    fn pass_on_others(&mut self, host: &mut Host) {
        while let Some(event) = self.system.next_event(host) {
            self.file_drops.window_event(&event);
            self.pass_on(host, &event);
        }
    }

    fn pass_on(&mut self, host: &mut Host, event: &WindowEvent) {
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
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let inputs = self.touches.inputs(id, phase, self.logical(location));
                inputs.into_iter().for_each(|input| host.input(self.id, input));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.mouse_button(host, button, state.is_pressed())
            }
            // The UI has already typed this dropped composition, perhaps in another form.
            WindowEvent::Ime(Ime::Commit(_))
                if self.dropped_at.take().is_some_and(|at| host.ui().now() - at <= ANSWER_TIME) => {
            }
            // Synthetic presses are of keys that were already down when the window became active.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.key(host, event)
            }
            _ => self.translate(event).into_iter().for_each(|input| host.input(self.id, input)),
        }
    }

    /// Brings the window up to date with the UI, and says whether it needs a frame. Call it
    /// before the event loop waits.
    pub fn update(&mut self, host: &mut Host) -> bool {
        for event in self.xim.as_mut().map(|xim| xim.overdue(host.ui().now())).unwrap_or_default() {
            self.pass_on(host, &event);
        }
        self.pass_on_others(host);
        self.flush_move(host);
        let pointer =
            || Some((self.system.pointer_in(&self.window)?.to_vec2() / self.scale).to_point());
        self.file_drops.update(host, self.id, pointer);
        self.options.update(&self.window, &mut self.system, host);
        if let Some(screen_reader) = &mut self.screen_reader {
            screen_reader.update(host, self.id);
        }
        // `needs_frame` runs the app's watches, which may change the window's options.
        let needs_frame = host.needs_frame(self.id);
        self.options.apply(&self.window, &mut self.system, host);
        let Some(state) = host.window_state(self.id) else { return false };
        if std::mem::replace(&mut self.cursor, state.cursor) != state.cursor {
            let icon = keys::cursor_icon(state.cursor);
            self.window.set_cursor_visible(icon.is_some());
            self.window.set_cursor(icon.unwrap_or_default());
        }
        let serial = state.composition_serial;
        let must_drop = std::mem::replace(&mut self.composition_serial, serial) != serial;
        if must_drop {
            self.dropped_at = Some(host.ui().now());
        }
        self.set_ime(state.ime_area, must_drop);
        self.system.follow_window(host);
        needs_frame
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.options.is_hidden
    }

    /// Whether the app has raised the window, and the native window must be recreated to show it.
    pub(super) fn needs_replacing(&self) -> bool {
        self.options.needs_replacing
    }

    /// Ends focus, hover and file drags before the native window closes. The UI's may outlive it.
    pub(super) fn leave(&self, host: &mut Host) {
        if self.is_hidden() {
            crate::driver::report_window(host.ui_mut(), self.id, None, crate::WindowMode::Hidden);
        }
        self.file_drops.stop(host);
        [Input::Active(false), Input::PointerLeft]
            .into_iter()
            .for_each(|input| host.input(self.id, input));
    }

    fn set_ime(&mut self, caret: Option<Rect>, must_drop: bool) {
        let old = std::mem::replace(&mut self.caret, caret);
        // An input method drops its composition only when turned off. Some then forget that the
        // user had turned them on, so otherwise it stays on from one field to the next.
        let restarts = must_drop || old.is_some() != caret.is_some();
        if restarts {
            self.system.restart_ime(&self.window, caret.is_some());
        }
        if let Some(area) = caret.filter(|_| restarts || caret != old) {
            // On X11 winit passes on only the position, which is where the candidates start.
            let y = if self.xim.is_some() { area.y1 } else { area.y0 };
            self.system.place_ime(&self.window, area.with_origin((area.x0, y)));
        }
    }

    fn resize(&self, host: &mut Host, size: PhysicalSize<u32>) {
        host.resize(self.id, self.system.true_size(size, self.scale).into(), self.scale);
    }

    fn logical(&self, position: PhysicalPosition<f64>) -> Point {
        Point::new(position.x / self.scale, position.y / self.scale)
    }

    fn flush_move(&mut self, host: &mut Host) {
        if let Some(point) = self.pending_move.take() {
            host.input(self.id, Input::PointerMoved(point));
        }
    }

    fn key(&mut self, host: &mut Host, event: &KeyEvent) {
        let Meaning { key, alias, text } = self.keyboard.meaning(Stroke::of(event), self.modifiers);
        if !event.state.is_pressed() {
            return host.input(self.id, Input::KeyUp(key));
        }
        let text = if self.caret.is_some() {
            self.dead_keys = DeadKeys::default();
            text
        } else {
            let translate = |state: &mut u32| System::translate_key(event, state);
            self.dead_keys.compose(&event.logical_key, self.modifiers, text, translate)
        };
        alias.into_iter().for_each(|alias| host.input(self.id, Input::KeyAlias(alias)));
        host.input(self.id, Input::KeyDown(key, text));
    }

    fn mouse_button(&mut self, host: &mut Host, button: MouseButton, is_pressed: bool) {
        if button == MouseButton::Left && is_pressed {
            let keymap = Keymap::current();
            let opens_menu =
                keymap.is_mac() && keymap.exchange(self.modifiers) == Modifiers::CONTROL;
            self.left_button =
                if opens_menu { PointerButton::Secondary } else { PointerButton::Primary };
        }
        let button = match button {
            MouseButton::Left => self.left_button,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Back => PointerButton::Back,
            MouseButton::Forward => PointerButton::Forward,
            MouseButton::Other(_) => return,
        };
        if !is_pressed {
            return host.input(self.id, Input::PointerUp(button));
        }
        host.input(self.id, Input::PointerKind(PointerKind::Mouse));
        host.input(self.id, Input::PointerDown(button));
    }

    fn translate(&mut self, event: &WindowEvent) -> Option<Input> {
        Some(match event {
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            &WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
                // X11 and Windows report a trackpad as fractions of a notch, which are smooth already.
                let is_notched = x.fract() == 0.0 && y.fract() == 0.0;
                let delta = Vec2::new(x.into(), y.into()) * -WHEEL_NOTCH;
                if is_notched { Input::WheelSteps(delta) } else { Input::Wheel(delta) }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(delta), .. } => {
                Input::Wheel(-self.logical(*delta).to_vec2())
            }
            WindowEvent::PinchGesture { delta, .. } => Input::Pinch(1.0 + delta),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = Keymap::current().exchange(keys::modifiers(modifiers.state()));
                Input::Modifiers(self.modifiers)
            }
            WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
                self.dropped_at.take_if(|_| !text.is_empty());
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
