//! Decides whether a control that follows its data may move the focus.

use super::intent::{self, Cause};
use super::{focus, focus_scope};
use crate::style::State;
use crate::tree::{WidgetId, WindowId};
use crate::ui::{Ui, popup};

/// An offer of the focus that waits for the next layout.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    to: WidgetId,
    cause: Cause,
}

impl Ui {
    /// As [`Ui::focus_within`], for a control that shows something because its data changed.
    ///
    /// Unless the change answers a click or a command, the focus stays in a field or a menu that
    /// has it. If the change has taken away the field that was being typed in, `id` itself gets the
    /// focus, so that the rest of the text reaches no other field.
    pub fn offer_focus(&mut self, id: impl Into<WidgetId>) {
        let to = id.into();
        if let Some(window) = self.window_of(to) {
            let focus = &mut self.windows[window.0].focus;
            focus.offer = Some(Offer { to, cause: focus.intent.cause });
        }
    }

    /// Whether a widget could take the focus now without taking it from the user: the running code
    /// answers a click or a command, or no field or menu has the focus.
    pub fn may_take_focus(&self, id: impl Into<WidgetId>) -> bool {
        let id = id.into();
        self.window_of(id).is_some_and(|window| {
            self.windows[window.0].focus.intent.cause == Cause::Request
                || !is_held_from(self, window, id)
        })
    }
}

/// Whether the user is busy with a field, or with a menu that `taker` is no part of.
fn is_held_from(ui: &Ui, window: WindowId, taker: WidgetId) -> bool {
    let focus = &ui.windows[window.0].focus;
    let Some(holder) = focus.on.filter(|&id| focus::is_operable(ui, id)) else { return false };
    let opener = popup::outside_menus(ui, holder);
    let is_in_menu = opener != holder
        && ui.tree.is_shown(opener)
        && popup::popup_around(ui, holder)
            .is_some_and(|menu| !popup::descends_from(ui, taker, menu));
    !focus.intent.is_focus_provisional && (is_in_menu || intent::is_in_field(ui, window))
}

/// Carries out [`Ui::offer_focus`], now that styles say what is shown.
pub fn grant(ui: &mut Ui, window: WindowId) {
    let Some(focus) = ui.windows.get_mut(window.0).map(|shown| &mut shown.focus) else { return };
    let Some(Offer { to, cause }) = focus.offer.take() else { return };
    let (is_request, typed_in) = (cause == Cause::Request, focus.intent.typed_in);
    if !ui.tree.is_shown(to)
        || ui.has_state(to, State::FocusWithin)
        || !is_request && is_held_from(ui, window, to)
    {
        return;
    }
    let entry = focus_scope::entry(ui, to);
    let target = if typed_in.is_none_or(|field| field == entry) { entry } else { to };
    focus_scope::enter(ui, to, target);
    if let Some(shown) = ui.windows.get_mut(window.0) {
        shown.focus.intent.is_focus_provisional = !is_request && typed_in.is_none();
    }
}

/// Carries out [`View::autofocus`](crate::View::autofocus). A control may build a page at any time,
/// so a widget in a page that may not take the focus waits until the page is entered.
pub fn autofocus(ui: &mut Ui, id: WidgetId) {
    let Some(window) = ui.window_of(id) else { return };
    let page = focus_scope::around(ui, id).next();
    if page.is_some_and(|page| {
        !ui.has_state(page, State::FocusWithin)
            && (!ui.tree.is_shown(page) || !ui.may_take_focus(id) || intent::is_typing(ui, window))
    }) {
        return focus_scope::remember(ui, id);
    }
    let cause = ui.windows[window.0].focus.intent.cause;
    if cause != Cause::Code || !intent::is_typing_undisturbed(ui, window) {
        focus::visit(ui, id);
    }
}
