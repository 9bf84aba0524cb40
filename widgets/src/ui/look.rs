//! What styles every window: the theme, the stylesheet, the colour scheme and the wish for less motion.

use peniko::Color;

use super::Ui;
use crate::passes::TreeElement;
use crate::style::{ColorScheme, ColorValue, Reach, Style, Stylesheet};
use crate::theme::{self, Theme};

pub(crate) struct Look {
    theme: Theme,
    /// The theme's rules. They name only tokens, so they are parsed once.
    rules: Stylesheet,
    sheet: Stylesheet,
    /// The rules of the watched file.
    pub file_sheet: Stylesheet,
    #[cfg(feature = "live-reload")]
    pub live: Option<super::live_sheet::LiveSheet>,
    chosen_scheme: Option<ColorScheme>,
    pub system_scheme: ColorScheme,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            theme: Theme::new(),
            rules: theme::rules(),
            sheet: Stylesheet::default(),
            file_sheet: Stylesheet::default(),
            #[cfg(feature = "live-reload")]
            live: None,
            chosen_scheme: None,
            system_scheme: ColorScheme::Light,
        }
    }
}

impl Ui {
    /// Replaces the theme, in every window.
    pub fn set_theme(&mut self, theme: Theme) {
        if self.look.theme != theme {
            self.look.theme = theme;
            self.apply_look();
        }
    }

    /// The theme in use.
    pub fn theme(&self) -> &Theme {
        &self.look.theme
    }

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
        self.cascade.reduced_motion
    }

    pub(crate) fn apply_look(&mut self) {
        self.cascade.set_scheme(self.color_scheme());
        self.set_sheets(None);
        if let Some(accent) = self.accent_from_sheet() {
            self.set_sheets(Some(accent));
        }
        for window in self.windows.values() {
            self.tree.mark_style(window.root, Reach::Subtree);
        }
    }

    fn set_sheets(&mut self, accent: Option<Color>) {
        let Look { theme, rules, sheet, file_sheet, .. } = &self.look;
        let mut sheet = sheet.clone();
        sheet.append(file_sheet);
        self.cascade.set_sheets(theme.sheet(rules, self.color_scheme(), accent), sheet);
    }

    /// The `--accent` that the app's sheet gives the root, if that is not the theme's own.
    fn accent_from_sheet(&mut self) -> Option<Color> {
        let root = TreeElement::new(&self.tree, self.windows.values().next()?.root);
        let style = self.cascade.compute(root, &Style::new(), &self.initial_style, 1.0);
        let accent = ColorValue::var("--accent").resolve(&style.inherited);
        let own = self.look.theme.fill(self.color_scheme());
        (accent.to_rgba8() != own.to_rgba8() && accent.components[3] > 0.0).then_some(accent)
    }
}
