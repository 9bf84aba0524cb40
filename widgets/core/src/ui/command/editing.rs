//! The edit commands, such as Copy, which the focused widget carries out itself.

use crate::style::State;
use crate::tree::WindowId;
use crate::ui::input::Action;
use crate::ui::input::{Event, Modifiers, Shortcut, composition, keyboard};
use crate::ui::{Cx, Ui, dispatch, window};

/// What an Edit menu asks of the widget that has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditAction {
    /// Take back the latest change.
    Undo,
    /// Repeat the latest change that was taken back.
    Redo,
    /// Move the selection to the clipboard.
    Cut,
    /// Copy the selection to the clipboard.
    Copy,
    /// Put in what is on the clipboard.
    Paste,
    /// Select everything.
    SelectAll,
}

impl EditAction {
    pub(in crate::ui) const ALL: [Self; 6] =
        [Self::Undo, Self::Redo, Self::Cut, Self::Copy, Self::Paste, Self::SelectAll];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::SelectAll => "Select all",
        }
    }

    pub(in crate::ui) fn shortcut(self) -> Shortcut {
        match self {
            Self::Undo => Shortcut::command('z'),
            Self::Redo => Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, 'z'),
            Self::Cut => Shortcut::command('x'),
            Self::Copy => Shortcut::command('c'),
            Self::Paste => Shortcut::command('v'),
            Self::SelectAll => Shortcut::command('a'),
        }
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The actions that are on offer in the window that last had the keyboard. That window is part of
/// the value, so that readers hear when another comes to the front.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ui) struct Offer {
    window: Option<WindowId>,
    actions: u8,
}

/// Nothing is on offer in a window until the widget with its focus says so again.
pub(in crate::ui) fn withdraw(ui: &mut Ui, window: WindowId) {
    offer(ui, window, 0);
}

fn offer(ui: &mut Ui, window: WindowId, actions: u8) {
    if let Some(signal) = ui.edit_offer.filter(|_| window == window::in_front(ui)) {
        signal.set(ui, Offer { window: Some(window), actions });
    }
}

impl Ui {
    /// Sends an [`Event::EditAction`] to the widget that has the focus, in the window that last had
    /// the keyboard.
    pub fn perform(&mut self, action: EditAction) {
        let window = window::in_front(self);
        if self.windows.contains_key(window.0) {
            composition::finish(self, window);
            let route = keyboard::key_route(self, window);
            _ = route.into_iter().any(|id| dispatch::send(self, id, &Event::EditAction(action)));
        }
    }

    /// Whether the focused widget [offers](Cx::offer_actions) an action. A binding that calls this
    /// runs again when the answer changes.
    pub fn can_perform(&self, action: EditAction) -> bool {
        self.edit_offer.is_some_and(|offer| offer.read(self).actions & action.bit() != 0)
    }

    /// The window that last had the keyboard. A binding that calls this runs again when it changes.
    pub(in crate::ui) fn front_window(&self) -> WindowId {
        self.edit_offer.inspect(|offer| _ = offer.read(self));
        window::in_front(self)
    }
}

impl Cx<'_> {
    /// The clipboard's text, for a Paste. Where a browser has to be asked for it, this gives `None`,
    /// and the text comes to the widget later as an [`Action::ReplaceSelection`].
    pub fn text_to_paste(&mut self) -> Option<String> {
        let id = self.id;
        let Some(answer) = self.ui.clipboard.request_text() else {
            return self.ui.clipboard_text().filter(|text| !text.is_empty());
        };
        self.ui.spawn(answer, move |ui, text| match text {
            Ok(text) if text.is_empty() => {}
            Ok(text) => _ = dispatch::send(ui, id, &Event::Action(Action::ReplaceSelection(text))),
            Err(error) => crate::log_error(error),
        });
        None
    }

    /// Says which [`EditAction`]s the widget could carry out now, for menus to enable. It counts
    /// while the focus is within the widget. Say it again on [`Event::FocusGained`].
    pub fn offer_actions(&mut self, actions: impl IntoIterator<Item = EditAction>) {
        if let Some(window) =
            self.ui.window_of(self.id).filter(|_| self.has_state(State::FocusWithin))
            // While a popup only borrows the focus, the offer of the widget that lent it stays in
            // force.
            && self.ui.windows[window.0].focus.under_menu.is_none()
        {
            offer(self.ui, window, actions.into_iter().fold(0, |all, each| all | each.bit()));
        }
    }
}
