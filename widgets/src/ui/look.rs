//! What styles every window: the stylesheet, the colour scheme and the wish for less motion.

use super::Ui;
use crate::style::{ColorScheme, Reach, Stylesheet};

pub(crate) struct Look {
    sheet: Stylesheet,
    chosen_scheme: Option<ColorScheme>,
    pub system_scheme: ColorScheme,
    pub reduced_motion: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sheet: Stylesheet::default(),
            chosen_scheme: None,
            system_scheme: ColorScheme::Light,
            reduced_motion: false,
        }
    }
}

impl Ui {
    /// Replaces the app's stylesheet. Its rules beat the theme's, and lose to a widget's own style.
    pub fn set_stylesheet(&mut self, sheet: Stylesheet) {
        self.look.sheet = sheet;
        self.apply_look();
    }

    /// Chooses light or dark, or with `None` follows the system.
    pub fn set_color_scheme(&mut self, scheme: Option<ColorScheme>) {
        self.look.chosen_scheme = scheme;
        self.apply_look();
    }

    /// The scheme in use.
    pub fn color_scheme(&self) -> ColorScheme {
        self.look.chosen_scheme.unwrap_or(self.look.system_scheme)
    }

    /// Whether the user has asked the system for less motion.
    pub fn reduced_motion(&self) -> bool {
        self.look.reduced_motion
    }

    pub(crate) fn apply_look(&mut self) {
        self.cascade.set_sheets(Stylesheet::default(), self.look.sheet.clone());
        self.cascade.set_scheme(self.color_scheme());
        for window in self.windows.values() {
            self.tree.mark_style(window.root, Reach::Subtree);
        }
    }
}
