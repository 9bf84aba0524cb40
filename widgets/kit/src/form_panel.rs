//! A form that submits on Enter, and fields that keep their errors until the user has been there.

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Cx, Event, EventType, FocusLeft, Form, Handle, Key, Role};
use cloisonne_core::{Ui, View, Widget, log_error};
use cloisonne_widgets::authoring::{OwnId, ancestor};
use cloisonne_widgets::controls::{Button, Content, FormField, button};

use crate::sealed::Sealed;

/// The widget of [`form_panel`].
#[derive(Debug)]
pub struct FormPanel(Form);

struct Submit;

/// A column of the fields of `form`. Enter in a field of one line, or a [`submit_button`], runs
/// `submit` if no field is invalid. Otherwise all errors show, and the first takes the focus.
pub fn form_panel(form: Form, mut submit: impl FnMut(&mut Ui) + 'static) -> View<FormPanel> {
    let own = OwnId::default();
    (own.of(View::new(FormPanel(form))).default_stylesheet(include_str!("form_panel.css")))
        .form(form)
        .on(move |ui, Submit| submit(ui))
        .shortcut(Key::Enter, move |ui| {
            _ = own.get().map(|id| ui.update(id.typed(), FormPanel::submit))
        })
}

/// A primary button that submits the [`form_panel`] that it is in.
pub fn submit_button(content: impl Into<Content>) -> View<Button> {
    let own = OwnId::default();
    own.of(button(content)).class("primary").on_click(move |ui| {
        match own.get().and_then(|id| ancestor::<FormPanel>(ui, id)) {
            Some(panel) => _ = ui.update(panel, FormPanel::submit),
            None => log_error("a submit_button is in no form_panel"),
        }
    })
}

impl FormPanel {
    /// Does what Enter does.
    pub fn submit(&mut self, cx: &mut Cx<'_>) {
        let (id, form) = (cx.id(), self.0);
        cx.ui().defer(move |ui| {
            if !form.focus_invalid(ui) {
                ui.emit(id, Submit);
            }
        });
    }
}

impl Widget for FormPanel {
    fn name(&self) -> &'static str {
        "form-panel"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Submit>()
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Form);
    }
}

/// A builder method of a [`form_field`](cloisonne_widgets::controls::form_field).
pub trait ValidatedView: Sealed {
    /// As [`error`](cloisonne_widgets::controls::FormFieldView::error), and in its place. The error
    /// shows only once the user has left the field or its form has been checked. Until then the field
    /// is `:incomplete`, which its form counts as invalid.
    fn validate(self, read: impl Fn(&Ui) -> Option<String> + 'static) -> Self;
}

#[derive(Default)]
struct Verdict {
    error: Option<String>,
    is_due: bool,
}

impl Verdict {
    fn show(&self, field: &mut FormField, cx: &mut Cx<'_>) {
        cx.set_state(State::Incomplete, self.error.is_some() && !self.is_due);
        field.set_error(cx, self.error.clone().filter(|_| self.is_due));
    }
}

impl ValidatedView for View<FormField> {
    #[track_caller]
    fn validate(self, read: impl Fn(&Ui) -> Option<String> + 'static) -> Self {
        let (verdict, own) = (Rc::new(RefCell::new(Verdict::default())), OwnId::default());
        let set_due = {
            let verdict = verdict.clone();
            move |ui: &mut Ui, field: Handle<FormField>, is_due| {
                verdict.borrow_mut().is_due = is_due;
                let verdict = verdict.clone();
                ui.defer(move |ui| {
                    _ = ui.update(field, |field, cx| verdict.borrow().show(field, cx))
                });
            }
        };
        let (visit, view) = (set_due.clone(), own.of(self));
        view.on(move |ui, FocusLeft| _ = own.get().map(|id| visit(ui, id.typed(), true)))
            .on_local_event(move |cx, event| {
                let field = cx.id().typed();
                if matches!(event, Event::FormChecked | Event::FormReset) {
                    set_due(cx.ui(), field, *event == Event::FormChecked);
                }
            })
            .bind(
                move |field, cx, error| {
                    verdict.borrow_mut().error = error;
                    verdict.borrow().show(field, cx);
                },
                read,
            )
    }
}
