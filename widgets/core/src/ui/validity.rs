//! Input validation: how a field reports invalid text, and how an app finds such a field.

use super::input::{Event, focus, intent};
use super::state::Signal;
use super::{Popup, Ui, View, Widget, attributes, dispatch};
use crate::style::{Side, State, States, Styled};
use crate::tree::{Flags, InputError, Role, WidgetId};

/// The distance from a field to the tip that shows its error, in logical pixels.
const TIP_GAP: f64 = 6.0;

#[derive(Default)]
pub(super) struct Validity {
    /// Written whenever the set of invalid fields may have changed. It is `None` only while the
    /// `Ui` is being made.
    pub revision: Option<Signal<()>>,
    /// The tooltip for an error that no widget displays, and the field that the error belongs to.
    tip: Option<(WidgetId, WidgetId)>,
}

/// A set of fields that are checked together. [`View::form`] gives it its fields.
///
/// A field is invalid while its text is not a valid value, or while the app has put it in
/// [`State::Invalid`] or [`State::Incomplete`]. Disabled fields do not count. Hidden ones do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form(Signal<Vec<WidgetId>>);

impl<W: Widget> View<W> {
    /// Makes the fields within this view part of a form. A form may be given to several views.
    pub fn form(self, form: Form) -> Self {
        self.on_mount(move |ui, handle| {
            let mut tops = form.0.try_read(ui).cloned().unwrap_or_default();
            tops.retain(|&top| ui.contains(top));
            tops.push(handle.id());
            form.0.set(ui, tops);
        })
    }
}

impl Form {
    /// A form with no fields yet. It ends as a [`Signal`] made here would.
    #[track_caller]
    pub fn new(ui: &mut Ui) -> Self {
        Self(ui.signal(Vec::new()))
    }

    /// Whether no field is invalid. A binding that calls this runs again when the answer changes.
    pub fn is_valid(self, ui: &Ui) -> bool {
        self.first_invalid(ui).is_none()
    }

    /// The first invalid field that is shown, or failing that the first that is hidden. A binding
    /// that calls this runs again when the answer changes.
    pub fn first_invalid(self, ui: &Ui) -> Option<WidgetId> {
        if let Some(revision) = ui.validity.revision {
            revision.read(ui);
        }
        let can_be_mended = |&id: &WidgetId| {
            ui.tree[id].flags.contains(Flags::FOCUSABLE) && !ui.tree[id].is_disabled()
        };
        // A control such as a date picker is invalid as a whole, and its field takes the focus.
        let invalid = self.widgets(ui).filter(|&id| spoils_form(ui.tree[id].states));
        let fields = invalid.filter_map(|id| ui.tree.subtree(id).find(can_be_mended));
        fields.min_by_key(|&id| (!focus::is_operable(ui, id), !ui.tree.is_shown(id)))
    }

    /// Gives the focus to the [first invalid](Self::first_invalid) field, and says whether there is
    /// one. If the field is hidden, the widgets around it get [`Event::Reveal`], so its tab comes
    /// to the front. Errors that were waiting for the user's visit now show.
    pub fn focus_invalid(self, ui: &mut Ui) -> bool {
        self.send(ui, &Event::FormChecked);
        let Some(field) = self.first_invalid(ui) else { return false };
        if ui.tree.is_shown(field) {
            ui.focus(field);
            ui.reveal(field);
            tell(ui, field);
        } else {
            for around in Vec::from_iter(ui.tree.lineage(field).skip(1)) {
                dispatch::send(ui, around, &Event::Reveal(field));
            }
            ui.focus_within(field);
        }
        true
    }

    /// Drops all text that has not become a value, so that each field shows its value again. It
    /// also forgets which fields the user has been to.
    pub fn discard_drafts(self, ui: &mut Ui) {
        let holds_text = |&id: &WidgetId| ui.has_draft(id) || error_of(ui, id).is_some();
        for id in Vec::from_iter(self.widgets(ui).filter(holds_text)) {
            intent::interrupt_typing(ui, id);
            dispatch::send(ui, id, &Event::DiscardDraft);
        }
        self.send(ui, &Event::FormReset);
    }

    fn send(self, ui: &mut Ui, event: &Event) {
        for id in Vec::from_iter(self.widgets(ui)) {
            dispatch::send(ui, id, event);
        }
    }

    fn widgets(self, ui: &Ui) -> impl Iterator<Item = WidgetId> {
        let tops = self.0.try_read(ui).into_iter().flatten();
        tops.flat_map(|&top| ui.tree.subtree(top)).filter(|&id| ui.contains(id))
    }
}

impl Ui {
    /// Says why a field's text is not a valid value, or with `None` clears the error. While it has
    /// an error, the field is in [`State::Invalid`], and screen readers get the message.
    ///
    /// The message is not shown during a [draft](Ui::begin_draft), unless one is showing already.
    /// It shows in the widget that handles [`Event::InputError`], or else in a tip beside the field.
    pub fn set_input_error(&mut self, id: impl Into<WidgetId>, message: Option<String>) {
        let id = id.into();
        let old = error_of(self, id);
        if !self.contains(id) || old.map(|old| &old.message) == message.as_ref() {
            return;
        }
        let was_shown = old.is_some_and(|old| old.is_shown);
        let is_marked = old.map_or(self.has_state(id, State::Invalid), |old| old.is_marked);
        let is_shown = was_shown || !self.has_draft(id);
        let error = message.map(|message| Box::new(InputError { message, is_shown, is_marked }));
        let is_invalid = is_marked || error.is_some();
        self.tree[id].rare_mut().input_error = error;
        self.tree.mark_access(id);
        attributes::put_state(self, id, State::Invalid, is_invalid);
        if let Some((tip, _)) = self.validity.tip.take_if(|&mut (_, field)| field == id) {
            self.close_popup(tip);
        }
        if is_shown {
            bubble_change(self, id);
        }
    }

    /// The first [input error](Ui::set_input_error) within a widget that is ready to be shown. A
    /// disabled field has none.
    pub fn input_error(&self, within: impl Into<WidgetId>) -> Option<&str> {
        let enabled = self.tree.subtree(within.into()).filter(|&id| !self.tree[id].is_disabled());
        let mut errors = enabled.filter_map(|id| error_of(self, id));
        errors.find(|error| error.is_shown).map(|error| &*error.message)
    }
}

pub(super) fn spoils_form(states: States) -> bool {
    states.has(State::Invalid) || states.has(State::Incomplete)
}

fn error_of(ui: &Ui, id: WidgetId) -> Option<&InputError> {
    ui.tree.get(id)?.input_error()
}

/// Whether a field has an error in text that the user typed, and not in a value from code.
pub(super) fn holds_typed_error(ui: &Ui, id: WidgetId) -> bool {
    error_of(ui, id).is_some() && ui.has_state(id, State::Edited)
}

/// Records whether the app marks a widget invalid. An input error keeps it invalid either way.
pub(super) fn mark(ui: &mut Ui, id: WidgetId, is_invalid: bool) {
    let has_error = error_of(ui, id).is_some();
    if has_error && let Some(error) = &mut ui.tree[id].rare_mut().input_error {
        error.is_marked = is_invalid;
    }
    attributes::put_state(ui, id, State::Invalid, is_invalid || has_error);
}

/// Wakes the bindings that have asked a form about its fields.
pub(super) fn note_change(ui: &mut Ui) {
    if let Some(revision) = ui.validity.revision {
        revision.write(ui);
    }
}

/// Updates forms and displayed errors for an invalid field that has been disabled or enabled.
pub(super) fn note_disabled(ui: &mut Ui, id: WidgetId) {
    note_change(ui);
    if error_of(ui, id).is_some() {
        ui.jobs.push_cleanup(move |ui| _ = ui.contains(id) && bubble_change(ui, id));
    }
}

/// Updates forms and displayed errors for a freed node. `above` is the parent of the removed
/// subtree.
pub(super) fn note_removed(ui: &mut Ui, was_invalid: bool, above_error: Option<WidgetId>) {
    if was_invalid {
        note_change(ui);
    }
    if let Some(above) = above_error {
        ui.jobs.push_cleanup(move |ui| _ = bubble_change(ui, above));
    }
}

/// Bubbles an `InputError` event from `id`, and says whether a widget handled it, to show the
/// error.
fn bubble_change(ui: &mut Ui, id: WidgetId) -> bool {
    let route = Vec::from_iter(ui.tree.lineage(id));
    route.into_iter().any(|id| dispatch::send(ui, id, &Event::InputError))
}

/// Shows a field's error, if it has one, and announces it to screen readers.
pub(super) fn tell(ui: &mut Ui, id: WidgetId) {
    if error_of(ui, id).is_none() {
        return;
    }
    let Some(error) = &mut ui.tree[id].rare_mut().input_error else { return };
    let (message, was_shown) =
        (error.message.clone(), std::mem::replace(&mut error.is_shown, true));
    if !was_shown {
        ui.announce(&message);
    }
    // This is deferred, since the field may be the caller, and may be about to be removed.
    ui.jobs.push_cleanup(move |ui| {
        if !bubble_change(ui, id) {
            show_tip(ui, id);
        }
    });
}

struct Tip;

impl Widget for Tip {
    fn name(&self) -> &'static str {
        "tooltip"
    }
}

fn show_tip(ui: &mut Ui, field: WidgetId) {
    let Some(error) = error_of(ui, field).filter(|_| focus::is_operable(ui, field)) else { return };
    let tip = View::new(Tip).class("input-error").role(Role::Tooltip).label(&error.message);
    let tip = tip.direction(ui.tree[field].style.text.direction).child(error.message.clone());
    if let Some((earlier, _)) = ui.validity.tip {
        ui.close_popup(earlier);
    }
    let place = Popup::beside(field, Side::Bottom).gap(TIP_GAP).passive();
    ui.validity.tip = Some((ui.detached(|ui| ui.open_popup(field, place, tip)), field));
}
