use cloisonne_core::{AccessCx, EventType, Role, View, Widget};

use super::Content;

/// The widget of [`button`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Button;

/// A button that the pointer, Space, Enter and screen readers can press. Give it
/// [`View::on_click`].
///
/// The classes `primary`, `ghost` and `danger` choose its variant. Further children follow the
/// content, as in `button(icon(DISK)).child(label("Save"))`. One with no text needs a
/// [`View::label`].
pub fn button(content: impl Into<Content>) -> View<Button> {
    View::new(Button).clickable().children(content.into().0)
}

impl Widget for Button {
    fn name(&self) -> &'static str {
        "button"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Button);
    }
}
