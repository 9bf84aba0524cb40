//! What a view tells screen readers.

use super::View;
use crate::tree::Role;
use crate::ui::{Ui, Widget};

/// Screen readers.
impl<W: Widget> View<W> {
    /// Tells screen readers what the widget is.
    pub fn role(mut self, role: Role) -> Self {
        self.parts.extra().role = Some(role);
        self
    }

    /// Tells screen readers what the widget is called.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.parts.extra().label = Some(label.into().into());
        self
    }

    /// Keeps what screen readers call the widget at what `read` gives.
    #[track_caller]
    pub fn bind_label<T: AsRef<str>>(self, read: impl Fn(&Ui) -> T + 'static) -> Self {
        self.follow(read, |ui, id, label| ui.set_label(id, label.as_ref()))
    }

    /// Tells screen readers more about the widget, as a tooltip would.
    pub fn description(mut self, description: impl Into<String>) -> Self {
        self.parts.extra().description = Some(description.into().into());
        self
    }
}
