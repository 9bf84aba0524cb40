//! Makes an X11 input method commit the composition that winit does not report.
//!
//! winit ignores what is composed straight after a commit, as every Korean syllable but the first
//! is, and many input methods compose in a window of their own. winit cannot reset an input method
//! either. But a key with no meaning, the *idle key*, makes one commit, and then comes back to the
//! app. So a pointer press is held back until the idle key has returned.

use std::time::Duration;

use winit::event::{Ime, KeyEvent, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{NativeKeyCode, PhysicalKey};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::platform::{Platform, System};
use crate::Ui;

/// The least key code, which no keyboard has. winit counts from it.
const IDLE_KEY: u8 = 8;
/// The key code that makes winit read a commit, such as one that came while the window was away.
const COMMIT_KEY: u8 = 0;

/// How long a press waits for the idle key.
const PATIENCE: Duration = Duration::from_millis(500);
/// The shorter wait while a composition shows. winit then swallows the idle key, but the UI can
/// commit that composition itself.
const PATIENCE_WHILE_SHOWN: Duration = Duration::from_millis(100);

pub(super) struct Xim {
    window: u32,
    /// The keys that the app saw go down.
    down: Vec<PhysicalKey>,
    /// Whether the input method has consumed a key since the idle key was last sent.
    may_be_composing: bool,
    shows_composition: bool,
    /// The input that waits for the idle key, and until when.
    held: Option<(Vec<WindowEvent>, Duration)>,
}

/// What becomes of an event.
pub(super) enum Disposition {
    Passes,
    IsKept,
    /// The event is dropped, and these held events are dispatched instead.
    Frees(Vec<WindowEvent>),
}

impl Xim {
    /// `None` unless the window is X11's.
    pub fn new(window: &Window) -> Option<Self> {
        Some(Self {
            window: x11_id(window)?,
            down: Vec::new(),
            may_be_composing: false,
            shows_composition: false,
            held: None,
        })
    }

    /// Decides whether to dispatch or hold `event`. `is_on` says whether input methods are on.
    pub fn filter(
        &mut self,
        ui: &mut Ui,
        system: &mut System,
        event: &WindowEvent,
        is_on: bool,
    ) -> Disposition {
        use WindowEvent::*;
        match event {
            KeyboardInput { event: key, .. } if is_idle(key) => {
                return Disposition::Frees(self.held.take().unwrap_or_default().0);
            }
            KeyboardInput { event: key, .. } => self.note_key(key),
            Ime(self::Ime::Preedit(text, _)) => {
                self.shows_composition = !text.is_empty();
                self.may_be_composing |= self.shows_composition;
            }
            Focused(true) if is_on && self.may_be_composing => {
                _ = system.press_x11_key(self.window, COMMIT_KEY)
            }
            _ => {}
        }
        let interrupts = match event {
            MouseInput { state, .. } => state.is_pressed(),
            Touch(self::Touch { phase, .. }) => *phase == TouchPhase::Started,
            CloseRequested => true,
            CursorMoved { .. } | CursorLeft { .. } | MouseWheel { .. } => false,
            KeyboardInput { .. } | ModifiersChanged(_) | Focused(_) => false,
            _ => return Disposition::Passes,
        };
        if interrupts
            && self.held.is_none()
            && std::mem::take(&mut self.may_be_composing)
            && is_on
            && system.press_x11_key(self.window, IDLE_KEY)
        {
            let patience = if self.shows_composition { PATIENCE_WHILE_SHOWN } else { PATIENCE };
            // The timer only wakes the event loop.
            ui.after(patience, |_| {});
            self.held = Some((Vec::new(), ui.now() + patience));
        }
        let Some((held, _)) = &mut self.held else { return Disposition::Passes };
        held.push(event.clone());
        Disposition::IsKept
    }

    /// The input that has waited long enough.
    pub fn overdue(&mut self, now: Duration) -> Vec<WindowEvent> {
        self.held.take_if(|(_, until)| *until <= now).unwrap_or_default().0
    }

    /// Detects consumed keys: an input method that consumes a press still lets its release through.
    fn note_key(&mut self, key: &KeyEvent) {
        let was_down = self.down.contains(&key.physical_key);
        self.down.retain(|&down| down != key.physical_key);
        match key.state.is_pressed() {
            true => self.down.push(key.physical_key),
            false => self.may_be_composing |= !was_down,
        }
    }
}

fn is_idle(key: &KeyEvent) -> bool {
    key.physical_key == NativeKeyCode::Xkb(0) && key.text.is_none()
}

/// `None` unless the window is X11's.
pub(super) fn x11_id(window: &Window) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => Some(handle.window as _),
        RawWindowHandle::Xcb(handle) => Some(handle.window.get()),
        _ => None,
    }
}
