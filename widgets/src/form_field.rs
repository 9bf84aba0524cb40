//! A control with its label, hint and error.

use cloisonne_core::style::State;
use cloisonne_core::{Cx, Event, EventType, Ui, View, Widget};

use crate::authoring::{descendants, find_part, part};
use crate::sealed::Sealed;
use crate::{Label, label};

/// The widget of [`form_field`].
#[derive(Debug)]
pub struct FormField {
    hint: String,
    error: Option<String>,
}

/// Puts a caption over a control, which it also names to screen readers. A press on the caption
/// gives the control the focus. An [input error](Ui::set_input_error) of the control shows under it.
pub fn form_field<W: Widget>(caption: impl Into<String>, control: View<W>) -> View<FormField> {
    let caption = caption.into();
    let control = control.label(&caption);
    let caption = part("caption").child(label(caption)).on_local_event(|cx, event| {
        let (id, ui, Event::PointerDown(_)) = (cx.id(), cx.ui(), event) else { return };
        let control = ui.parent(id).and_then(|field| ui.children(field).get(1).copied());
        control.into_iter().for_each(|control| ui.focus_within(control));
    });
    let note = part("note").child(label(""));
    let field = View::new(FormField { hint: String::new(), error: None });
    field.child(caption).child(control).child(note)
}

/// The builder methods of a [`form_field`].
pub trait FormFieldView: Sealed {
    /// Shows some help under the control, which screen readers get as its description.
    fn hint(self, hint: impl Into<String>) -> Self;

    /// While `read` gives an error, that shows in place of the hint and the control is `:invalid`.
    /// Screen readers say it as it appears.
    fn error(self, read: impl Fn(&Ui) -> Option<String> + 'static) -> Self;
}

impl FormFieldView for View<FormField> {
    fn hint(mut self, hint: impl Into<String>) -> Self {
        self.widget_mut().hint = hint.into();
        self
    }

    #[track_caller]
    fn error(self, read: impl Fn(&Ui) -> Option<String> + 'static) -> Self {
        self.bind(FormField::set_error, read)
    }
}

impl FormField {
    /// Replaces the caption, and with it the control's name.
    pub fn set_caption(&mut self, cx: &mut Cx<'_>, text: impl Into<String>) {
        let (id, ui, text) = (cx.id(), cx.ui(), text.into());
        let [caption, control, ..] = ui.children(id)[..] else { return };
        ui.set_label(control, &text);
        for shown in descendants::<Label>(ui, caption) {
            ui.update(shown, |shown, cx| shown.set_text(cx, &text));
        }
    }

    /// Replaces the [hint](FormFieldView::hint).
    pub fn set_hint(&mut self, cx: &mut Cx<'_>, hint: impl Into<String>) {
        self.hint = hint.into();
        self.show(cx);
    }

    /// Sets the [error](FormFieldView::error), or clears it.
    pub fn set_error(&mut self, cx: &mut Cx<'_>, error: Option<String>) {
        if self.error == error {
            return;
        }
        // An error that is there before the first layout is not announced.
        if let Some(error) = error.as_ref().filter(|_| !cx.size().is_zero_area()) {
            cx.ui().announce(error);
        }
        self.error = error;
        self.show(cx);
    }

    fn show(&self, cx: &mut Cx<'_>) {
        let (id, ui, own) = (cx.id(), cx.ui(), self.error.as_ref().unwrap_or(&self.hint));
        let (Some(&control), Some(note)) = (ui.children(id).get(1), find_part(ui, id, "note"))
        else {
            return;
        };
        ui.set_state(control, State::Invalid, self.error.is_some());
        ui.set_description(control, own);
        // An input error wins, since the app's error is about a value that the text no longer
        // shows.
        let input_error = ui.input_error(control).map(str::to_owned);
        ui.set_state(id, State::Invalid, input_error.is_some() || self.error.is_some());
        let text = input_error.as_ref().unwrap_or(own);
        ui.set_attr(note, "empty", text.is_empty().then_some(""));
        if let Some(shown) = ui.children(note).first().and_then(|&own| ui.handle::<Label>(own)) {
            ui.update(shown, |shown, cx| shown.set_text(cx, text));
        }
    }
}

impl Widget for FormField {
    fn name(&self) -> &'static str {
        "form-field"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if let Event::Mounted | Event::InputError = event {
            self.show(cx);
            cx.handled();
        }
    }
}
