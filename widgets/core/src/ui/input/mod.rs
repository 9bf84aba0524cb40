//! What the user does, as a window receives it and as widgets are told of it.

pub(super) mod composition;
mod event;
mod files;
pub(super) mod focus;
pub(super) mod focus_offer;
mod focus_scope;
mod gesture;
pub(super) mod glide;
pub(super) mod intent;
mod key;
pub(super) mod keyboard;
pub(super) mod keymap;
pub(crate) mod pointer;
mod primary;
pub(super) mod reader;
mod returning;
mod tab_group;
mod text_command;

pub use event::FocusLeft;
pub use event::{Action, Event, Input, Pinch, Pointer, PointerButton, PointerKind, Preedit};
pub use event::{Blurred, Changed, Clicked, Closed, FilesDropped, FocusEntered, Focused, Scrolled};
pub use key::{Key, KeyPress, Modifiers, Shortcut};
pub use text_command::TextCommand;

use super::command::editing;
use super::{Ui, dispatch, draft, frame, idle, popup, window};
use crate::tree::WindowId;

/// Dispatches input, and runs the handlers and bindings that follow from it.
pub fn input(ui: &mut Ui, window: WindowId, input: Input) {
    // If this input ends a composition, the resulting handlers run first: they may enable the
    // button that is being pressed.
    match input {
        _ if !ui.windows.contains_key(window.0) => return,
        Input::PointerDown(_) => composition::finish(ui, window),
        Input::CloseRequested => {
            intent::begin_request(ui, window);
            draft::settle_all(ui);
        }
        Input::Active(true) => {
            draft::settle_in_other_windows(ui, window);
            composition::set_active(ui, window, true);
        }
        Input::Active(false) => composition::set_active(ui, window, false),
        Input::KeyDown(key, _) if keyboard::ends_composition(ui, window, key) => {
            composition::finish(ui, window)
        }
        _ => {}
    }
    frame::settle_under_pointer(ui, window);
    idle::finish_for_input(ui, window, &input);
    if !intent::admit(ui, window, &input) {
        return;
    }
    let edge = window::edges::edge_under_pointer(ui, window);
    let Some(shown) = ui.windows.get_mut(window.0) else { return };
    match input {
        Input::PointerDown(PointerButton::Primary) if edge.is_some() => {
            shown.drag = edge.map(window::edges::WindowDrag::Resize)
        }
        Input::PointerMoved(to) => gesture::moved(ui, window, Some(to)),
        Input::PointerLeft => gesture::moved(ui, window, None),
        Input::PointerDown(button) => gesture::down(ui, window, button),
        Input::PointerUp(button) => gesture::up(ui, window, button),
        Input::PointerCancelled => gesture::cancel(ui, window),
        Input::Wheel(delta) => pointer::wheel(ui, window, delta, pointer::Travel::Jump),
        Input::WheelSteps(delta) => pointer::wheel(ui, window, delta, pointer::Travel::Glide),
        Input::Pinch(factor) => pointer::pinch(ui, window, factor),
        Input::PointerKind(kind) => shown.pointer.kind = kind,
        Input::KeyAlias(key) => shown.key_alias = Some(key),
        Input::KeyDown(key, text) => keyboard::key_down(ui, window, key, text),
        Input::KeyUp(key) => keyboard::key_up(ui, window, key),
        Input::Modifiers(modifiers) => shown.modifiers = modifiers,
        Input::Preedit(preedit) => composition::preedit(ui, window, preedit),
        Input::Commit(text) => composition::commit(ui, window, text),
        Input::Active(true) => {
            if std::mem::replace(&mut ui.last_active, window) != window {
                editing::withdraw(ui, window);
            }
            focus::set_active(ui, window, true)
        }
        Input::Active(false) => {
            // The releases will go to another window.
            (shown.modifiers, shown.held_key) = (Modifiers::NONE, None);
            gesture::cancel(ui, window);
            popup::close_passive(ui, window);
            popup::dismiss_without(ui, window, None);
            focus::set_active(ui, window, false);
        }
        Input::CloseRequested => window::closing::close_if_agreed(ui, window),
        Input::FilesOver(at) => files::hover(ui, window, at),
        Input::FilesDropped(at, paths) => files::drop(ui, window, at, paths),
    }
    dispatch::flush(ui);
    intent::end_input(ui, window);
}
