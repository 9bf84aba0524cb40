//! Tells typing from commands, so that keystrokes meant for a field never land in another widget
//! that code has just focused.
//!
//! The same binding shows a new page whether the user pressed Ctrl+N or a timer fired. Only the
//! first may take the keyboard from a field, so the core notes what kind of input it is answering.

use std::time::Duration;

use super::{Input, Key, Modifiers, composition, focus, keyboard};
use crate::tree::{WidgetId, WindowId};
use crate::ui::{EditAction, Ui, window};

/// A user who stops typing for this long has had time to see that their field has gone.
const PAUSE: Duration = Duration::from_millis(1500);

/// Why the running handlers run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A timer, a task or another thread.
    #[default]
    Code,
    /// Typing, which asks for nothing but text.
    Typing,
    /// A click, a command or a key that is not text.
    Request,
}

/// What the user is doing in one window.
#[derive(Default)]
pub(crate) struct Intent {
    pub cause: Cause,
    /// Whether an offer from code put the focus where it is, and the user has done nothing since.
    pub is_focus_provisional: bool,
    /// The field that the user has typed in since their last request. It may have gone.
    pub typed_in: Option<WidgetId>,
    /// Text that comes before this time is meant for `typed_in` and no other widget.
    typing_until: Duration,
}

/// Whether the widget with the focus takes text. A password turns input methods off, but it can paste.
pub fn is_in_field(ui: &Ui, window: WindowId) -> bool {
    let shown = &ui.windows[window.0];
    let is_own_offer = shown.focus.under_menu.is_none() && window == window::in_front(ui);
    shown.ime.is_some() || is_own_offer && ui.can_perform(EditAction::Paste)
}

/// Whether the user has typed in a field since their last click or command, so more text may
/// follow.
pub fn is_typing(ui: &Ui, window: WindowId) -> bool {
    ui.windows[window.0].focus.intent.typed_in.is_some()
}

/// Whether the field that is being typed in still has the focus, and can go on having it.
pub fn is_typing_undisturbed(ui: &Ui, window: WindowId) -> bool {
    let focus = &ui.windows[window.0].focus;
    focus.on.is_some_and(|on| focus.intent.typed_in == Some(on) && focus::is_operable(ui, on))
}

fn cause_of(ui: &Ui, window: WindowId, input: &Input) -> Cause {
    let shown = &ui.windows[window.0];
    let is_text = || is_in_field(ui, window) || is_typing(ui, window);
    match input {
        // A late commit finds its own way to the field that has lost the focus.
        Input::Commit(text) => match composition::composed_in(ui, window, text) {
            Some(owner) if shown.focus.on != Some(owner) => Cause::Code,
            _ => Cause::Typing,
        },
        Input::Preedit(preedit) if !preedit.text.is_empty() => Cause::Typing,
        Input::KeyDown(_, Some(text)) if keyboard::may_type(shown.modifiers, text) && is_text() => {
            Cause::Typing
        }
        Input::KeyDown(Key::Other, _) => Cause::Code,
        Input::KeyDown(
            Key::Backspace | Key::Delete | Key::Left | Key::Right | Key::Home | Key::End,
            _,
        ) if shown.modifiers.without(Modifiers::SHIFT) == Modifiers::NONE
            && is_in_field(ui, window) =>
        {
            Cause::Typing
        }
        Input::KeyDown(..) | Input::PointerDown(_) | Input::PointerUp(_) => Cause::Request,
        Input::FilesDropped(..) | Input::CloseRequested => Cause::Request,
        // A button that Space has pressed is clicked when the key comes up.
        Input::KeyUp(Key::Space) if shown.pointer.pressed.is_some() => Cause::Request,
        _ => Cause::Code,
    }
}

/// Notes the cause of the handlers that an input is about to run, and says whether to dispatch it.
/// The rest of some text is dropped if code has taken the focus from its field.
pub fn admit(ui: &mut Ui, window: WindowId, input: &Input) -> bool {
    if !ui.windows.contains_key(window.0) {
        return false;
    }
    match cause_of(ui, window, input) {
        Cause::Code => {}
        Cause::Request => begin_request(ui, window),
        Cause::Typing => return admit_typing(ui, window),
    }
    true
}

fn admit_typing(ui: &mut Ui, window: WindowId) -> bool {
    let (now, holder) = (ui.now(), ui.focused(window));
    let field = holder.filter(|_| is_in_field(ui, window));
    let intent = &mut ui.windows[window.0].focus.intent;
    let is_stray = now < intent.typing_until && intent.typed_in != holder;
    if is_stray || field.is_some() {
        intent.typing_until = now + PAUSE;
    }
    if !is_stray {
        intent.typed_in = field.or(intent.typed_in);
        (intent.cause, intent.is_focus_provisional) = (Cause::Typing, false);
    }
    !is_stray
}

/// The handlers that run from now until [`end_input`] do what the user has asked for.
pub fn begin_request(ui: &mut Ui, window: WindowId) {
    if let Some(shown) = ui.windows.get_mut(window.0) {
        shown.focus.intent = Intent { cause: Cause::Request, ..Intent::default() };
    }
}

/// The handlers of an input have run. If typing itself has moved the focus, as a full box of a
/// one-time code does, the text goes on in the new place.
pub fn end_input(ui: &mut Ui, window: WindowId) {
    let Some(shown) = ui.windows.get_mut(window.0) else { return };
    if std::mem::take(&mut shown.focus.intent.cause) == Cause::Typing
        && !is_typing_undisturbed(ui, window)
    {
        ui.windows[window.0].focus.intent.typing_until = Duration::ZERO;
    }
}

/// Records that the app moved the focus on purpose, so that further typing is not dropped as stray.
pub fn redirect(ui: &mut Ui, window: WindowId, to: Option<WidgetId>) {
    let intent = &mut ui.windows[window.0].focus.intent;
    if intent.typed_in != to {
        intent.typing_until = Duration::ZERO;
    }
}

/// Drops the rest of what is being typed in a field whose text code has replaced.
pub fn interrupt_typing(ui: &mut Ui, field: WidgetId) {
    if let Some(window) = ui.window_of(field).filter(|_| ui.is_typing_in(field)) {
        let intent = &mut ui.windows[window.0].focus.intent;
        if intent.cause == Cause::Code {
            intent.typed_in = Some(WidgetId::nothing());
        }
    }
}
