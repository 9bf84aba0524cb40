//! Bindings for the captions that radio groups, tabs and dialogs are given as fixed text.

use std::rc::Rc;

use cloisonne_core::{AnyView, Cx, Panel, Signal, Ui, View, Widget, WidgetId};
use cloisonne_widgets::authoring::{descendants, find_part};
use cloisonne_widgets::controls::{Label, RadioGroup, Tabs, dialog};

use crate::sealed::Sealed;

/// A builder method of radio groups and tabs.
pub trait CaptionsView: Sealed {
    /// Keeps the options' captions at what `read` gives, in order. An option beyond the last of
    /// them keeps its own. The choice and the focus stay as they are.
    fn bind_captions<C>(self, read: impl Fn(&Ui) -> C + 'static) -> Self
    where
        C: IntoIterator<Item = String>;
}

impl<T: Clone + PartialEq + 'static> CaptionsView for View<RadioGroup<T>> {
    #[track_caller]
    fn bind_captions<C>(self, read: impl Fn(&Ui) -> C + 'static) -> Self
    where
        C: IntoIterator<Item = String>,
    {
        self.bind(set_captions, move |ui| Vec::from_iter(read(ui)))
    }
}

impl<T: Clone + PartialEq + 'static> CaptionsView for View<Tabs<T>> {
    #[track_caller]
    fn bind_captions<C>(self, read: impl Fn(&Ui) -> C + 'static) -> Self
    where
        C: IntoIterator<Item = String>,
    {
        self.bind(set_captions, move |ui| Vec::from_iter(read(ui)))
    }
}

fn set_captions<W>(_: &mut W, cx: &mut Cx<'_>, captions: Vec<String>) {
    let (id, ui) = (cx.id(), cx.ui());
    for (option, caption) in ui.children(id).into_iter().zip(captions) {
        ui.set_label(option, &caption);
        show_in(ui, option, caption);
    }
}

fn show_in(ui: &mut Ui, part: WidgetId, text: String) {
    if let Some(&label) = descendants::<Label>(ui, part).first() {
        ui.update(label, |label, cx| label.set_text(cx, text));
    }
}

/// A [`dialog`] whose title follows what `title` gives, also while it is open.
#[track_caller]
pub fn dialog_with_bound_title<W: Widget>(
    open: Signal<bool>,
    title: impl Fn(&Ui) -> String + 'static,
    mut content: impl FnMut(&mut Ui) -> View<W> + 'static,
) -> View<Panel> {
    let title = Rc::new(title);
    dialog(open, "", move |ui| -> AnyView {
        let title = title.clone();
        content(ui).bind(set_title, move |ui| title(ui)).any()
    })
}

/// A dialog's content stands in its frame, after the heading.
fn set_title<W>(_: &mut W, cx: &mut Cx<'_>, title: String) {
    let (content, ui) = (cx.id(), cx.ui());
    let Some(dialog) = ui.parent(content).and_then(|frame| ui.parent(frame)) else { return };
    ui.set_label(dialog, &title);
    if let Some(heading) = find_part(ui, dialog, "heading") {
        show_in(ui, heading, title);
    }
}
