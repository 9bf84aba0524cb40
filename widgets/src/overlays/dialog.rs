use cloisonne_core::style::{Display, Styled};
use cloisonne_core::{AnyView, Closed, Panel, Popup, Role, Signal, Ui, View, Widget, panel};

use crate::authoring::part;
use crate::label;

/// The backdrop, which holds the frame.
struct Dialog;

impl Widget for Dialog {
    fn name(&self) -> &'static str {
        "dialog"
    }
}

/// A modal dialog that shows while `open` is true. Put it anywhere in the window: it takes no room.
///
/// It keeps the focus within it, and gives it back when it closes. Escape sets `open` to false.
/// `content` is built each time that it opens.
#[track_caller]
pub fn dialog<V: Into<AnyView>>(
    open: Signal<bool>,
    title: impl Into<String>,
    mut content: impl FnMut(&mut Ui) -> V + 'static,
) -> View<Panel> {
    let title = title.into();
    // The popup lasts as long as this child, which owns it and all that `content` makes.
    let owner = move |ui: &mut Ui| {
        let heading = part("heading").child(label(title.clone()));
        let frame = part("frame").child(heading).child(content(ui));
        let view = View::new(Dialog).role(Role::Dialog).label(&title).child(frame);
        let view = view.on(move |ui, Closed| open.set(ui, false));
        panel().on_mount(|ui, owner| _ = ui.open_popup(owner, Popup::cover().modal(), view))
    };
    panel().display(Display::None).child_if(move |ui| open.get(ui), owner)
}
