//! What styles every window: the theme, the stylesheet, the colour scheme and the wish for less motion.

use peniko::Color;

use super::Ui;
use crate::passes::style::TreeElement;
use crate::style::theme::{self, Theme};
use crate::style::{ColorScheme, ColorValue, Reach, Style, Stylesheet};

pub(super) struct Look {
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

impl Look {
    pub fn new(controls: &Stylesheet) -> Self {
        Self {
            theme: Theme::new(),
            rules: theme::rules(controls),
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
            apply(self);
        }
    }

    /// The theme in use.
    pub fn theme(&self) -> &Theme {
        &self.look.theme
    }

    /// Replaces the app's stylesheet. Its rules beat the theme's, and lose to a widget's own style.
    pub fn set_stylesheet(&mut self, sheet: Stylesheet) {
        self.look.sheet = sheet;
        apply(self);
    }

    /// Chooses light or dark, or with `None` follows the system.
    pub fn set_color_scheme(&mut self, scheme: Option<ColorScheme>) {
        self.look.chosen_scheme = scheme;
        apply(self);
    }

    /// The scheme in use.
    pub fn color_scheme(&self) -> ColorScheme {
        self.look.chosen_scheme.unwrap_or(self.look.system_scheme)
    }

    /// Whether the user has asked the system for less motion.
    pub fn reduced_motion(&self) -> bool {
        self.styles.cascade.preferences.reduced_motion
    }

    /// Whether the user has asked the system for more contrast.
    pub fn high_contrast(&self) -> bool {
        self.styles.cascade.preferences.high_contrast
    }
}

pub fn apply(ui: &mut Ui) {
    ui.styles.cascade.set_scheme(ui.color_scheme());
    set_sheets(ui, None);
    if let Some(accent) = accent_from_sheet(ui) {
        set_sheets(ui, Some(accent));
    }
    for window in ui.window_ids() {
        ui.tree.mark_style(ui.tree[window].root, Reach::Subtree);
    }
}

fn set_sheets(ui: &mut Ui, accent: Option<Color>) {
    let Look { theme, rules, sheet, file_sheet, .. } = &ui.look;
    let mut sheet = sheet.clone();
    sheet.append(file_sheet);
    ui.styles.cascade.set_sheets(theme.sheet(rules, ui.color_scheme(), accent), sheet);
}

/// The `--accent` that the app's sheet gives the root, if that is not the theme's own.
fn accent_from_sheet(ui: &mut Ui) -> Option<Color> {
    let root = TreeElement::new(&ui.tree, ui.tree.viewports.values().next()?.root);
    let style = ui.styles.cascade.compute(root, &Style::new(), &ui.styles.initial, 1.0);
    let accent = ColorValue::var("--accent").resolve(&style.inherited);
    let own = ui.look.theme.fill(ui.color_scheme());
    (accent.to_rgba8() != own.to_rgba8() && accent.components[3] > 0.0).then_some(accent)
}
