//! What the user does, as a window receives it and as widgets are told of it.

mod event;
pub(super) mod focus;
mod key;
mod keyboard;
pub(crate) mod pointer;
pub(super) mod reader;

pub use event::{Action, Event, Input, Pointer, PointerButton, Preedit};
pub use event::{Blurred, Changed, Clicked, Closed, Focused, Scrolled};
pub use key::{Key, KeyPress, Modifiers, Shortcut};

use super::{Ui, dispatch, frame, popup, window};
use crate::tree::WindowId;

/// Dispatches input, and runs the handlers and bindings that follow from it.
pub fn input(ui: &mut Ui, window: WindowId, input: Input) {
    frame::settle_under_pointer(ui, window);
    let Some(shown) = ui.windows.get_mut(window.0) else { return };
    match input {
        Input::PointerMoved(to) => pointer::moved(ui, window, Some(to)),
        Input::PointerLeft => pointer::moved(ui, window, None),
        Input::PointerDown(button) => pointer::down(ui, window, button),
        Input::PointerUp(button) => pointer::up(ui, window, button),
        Input::PointerCancelled => pointer::cancel(ui, window),
        Input::Wheel(delta) => pointer::wheel(ui, window, delta),
        Input::KeyDown(key, text) => keyboard::key_down(ui, window, key, text),
        Input::KeyUp(key) => keyboard::key_up(ui, window, key),
        Input::Modifiers(modifiers) => shown.modifiers = modifiers,
        Input::Preedit(preedit) => focus::send(ui, window, &Event::Preedit(preedit)),
        Input::Commit(text) => focus::send(ui, window, &Event::Text(text)),
        Input::Active(true) => focus::set_active(ui, window, true),
        Input::Active(false) => {
            // The releases will go to another window.
            (shown.modifiers, shown.held_key) = (Modifiers::NONE, None);
            pointer::cancel(ui, window);
            popup::close_passive(ui, window);
            popup::dismiss_without(ui, window, None);
            focus::set_active(ui, window, false);
        }
        Input::CloseRequested => window::request_close(ui, window),
    }
    dispatch::flush(ui);
}
