use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Cx, EventType, Role, View, Widget};

use crate::Content;

/// The widget of [`button`].
#[derive(Debug)]
pub struct Button {
    toggled: Option<bool>,
}

/// A button that the pointer, Space, Enter and screen readers can press. Give it
/// [`View::on_click`].
///
/// The classes `primary`, `ghost` and `danger` choose its variant. Further children follow the
/// content, as in `button(icon(DISK)).child(label("Save"))`. One with no text needs a
/// [`View::label`].
pub fn button(content: impl Into<Content>) -> View<Button> {
    View::new(Button { toggled: None }).clickable().children(content.into().into_view())
}

impl Button {
    /// Makes it a button that stays down, and says whether it is. It is `:checked` while it is down.
    /// With `None` it is a plain button.
    pub fn set_toggled(&mut self, cx: &mut Cx<'_>, toggled: Option<bool>) {
        if std::mem::replace(&mut self.toggled, toggled) != toggled {
            cx.set_state(State::Checked, toggled == Some(true));
            cx.request_access();
        }
    }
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
        if let Some(is_down) = self.toggled {
            cx.toggled(is_down);
        }
    }
}
