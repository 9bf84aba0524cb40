//! The primary selection of X11 and Wayland: the text that was last selected in any program.

use crate::ui::Ui;

impl Ui {
    /// The text that a middle click pastes, on systems that have that habit.
    pub fn primary_selection(&mut self) -> Option<String> {
        self.clipboard.primary_text()
    }

    /// Offers text that the user has selected, for a middle click to paste.
    pub fn set_primary_selection(&mut self, text: &str) {
        self.clipboard.set_primary_text(text);
    }
}
