//! What styles every window: the theme, the stylesheet, the colour scheme and the wish for less motion.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use peniko::Color;
use rustc_hash::FxHashSet;

use super::Ui;
use super::playback::{self, Players};
use crate::display::Shader;
use crate::passes::style::resolve;
use crate::style::theme::{self, Theme};
use crate::style::{Assets, ColorScheme, ColorValue, Reach, Style, Stylesheet};
use crate::tree::ClassUsers;

pub(super) struct Look {
    theme: Theme,
    /// The tokens and the standard controls' rules. No setting changes them, so they are parsed once.
    rules: Stylesheet,
    /// The sheets that other widgets have brought. They are in the order of their texts, so that the
    /// cascade does not depend on which widget was mounted first.
    defaults: BTreeMap<&'static str, Stylesheet>,
    /// The address and length of each default sheet's text, so that a repeat needs no string
    /// comparison.
    known_defaults: FxHashSet<*const str>,
    sheet: Stylesheet,
    /// The rules of the watched file.
    pub file_sheet: Stylesheet,
    #[cfg(feature = "live-reload")]
    pub live: Option<super::live_sheet::LiveSheet>,
    has_new_faces: bool,
    /// The animated images, which follow the wish for less motion.
    pub players: Players,
    chosen_scheme: Option<ColorScheme>,
    pub system_scheme: ColorScheme,
}

impl Look {
    pub fn new(controls: &Stylesheet) -> Self {
        Self {
            theme: Theme::new(),
            rules: theme::rules(controls),
            defaults: BTreeMap::new(),
            known_defaults: FxHashSet::default(),
            sheet: Stylesheet::default(),
            file_sheet: Stylesheet::default(),
            #[cfg(feature = "live-reload")]
            live: None,
            has_new_faces: false,
            players: Players::default(),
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

    /// Adds rules to the theme, as a crate of controls does for its own. They come after those of the
    /// standard controls, lose to any rule of the app's, and are off under [`Theme::unstyled`].
    ///
    /// The first call with a text parses it, logs its errors and restyles every window. Later ones
    /// cost a lookup, so [each view](crate::View::default_stylesheet) can bring the same text.
    pub fn add_default_stylesheet(&mut self, css: &'static str) {
        if !self.look.known_defaults.insert(css) || self.look.defaults.contains_key(css) {
            return;
        }
        let (sheet, errors) = Stylesheet::parse(css);
        for error in errors {
            crate::log_error(error.in_file("a default stylesheet"));
        }
        self.look.defaults.insert(css, sheet);
        restyle_all(self);
    }

    /// Names the folder whose files `url()` can read, by their paths within it. Until then it reads
    /// only data URLs. Naming it again has the pictures read anew.
    pub fn set_asset_folder(&mut self, folder: impl Into<PathBuf>) {
        self.change_assets(|assets| assets.folder = Some(folder.into()));
    }

    /// Lets CSS use a shader as a paint or a filter: `shader(name)`, or `shader(name, speed 2)`.
    pub fn name_shader(&mut self, name: &str, shader: Shader) {
        self.change_assets(|assets| _ = assets.shaders.insert(name.into(), shader));
    }

    fn change_assets(&mut self, change: impl FnOnce(&mut Assets)) {
        let mut assets = (*self.styles.cascade.assets).clone();
        change(&mut assets);
        self.styles.cascade.assets = Rc::new(assets);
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
    ui.styles.has_new_look = true;
    restyle_all(ui);
    playback::wake_waiting(ui);
}

fn restyle_all(ui: &mut Ui) {
    set_sheets(ui, None);
    if let Some(accent) = accent_from_sheet(ui) {
        set_sheets(ui, Some(accent));
    }
    let map = &ui.styles.cascade.index.invalidation_map;
    ui.tree.minds_order = !map.structure.is_empty();
    ui.tree.class_users = ClassUsers::of(&map.descendant_classes);
    for window in ui.window_ids() {
        ui.tree[window].styled_for = None;
        ui.tree.mark_style(ui.tree[window].root, Reach::Subtree);
    }
}

fn set_sheets(ui: &mut Ui, accent: Option<Color>) {
    let Look { theme, rules, defaults, sheet, file_sheet, .. } = &ui.look;
    let mut rules = rules.clone();
    for default in defaults.values() {
        rules.append(default);
    }
    let (own, mut sheet) = (theme.sheet(&rules, ui.color_scheme(), accent), sheet.clone());
    sheet.append(file_sheet);
    let sheet = theme.admit(sheet, &own);
    ui.styles.cascade.set_sheets(own, sheet);
    ui.look.has_new_faces = true;
}

/// Gives the fonts the rules of `@font-face`. This waits for a frame, so that the folder may be
/// named later.
pub fn load_fonts(ui: &mut Ui) {
    let cascade = &ui.styles.cascade;
    if std::mem::take(&mut ui.look.has_new_faces)
        && ui.fonts.declare(&cascade.index.font_faces, &cascade.assets)
    {
        ui.measure_all_again();
    }
}

/// The `--accent` that the app's sheet gives the root, if that is not the theme's own.
fn accent_from_sheet(ui: &mut Ui) -> Option<Color> {
    ui.tree.tidy();
    ui.tree.memo.clear();
    let viewport = ui.tree.viewports.values_mut().next()?;
    viewport.media = ui.styles.cascade.index.media(viewport.screen());
    let root = viewport.root;
    let style =
        resolve((&ui.tree, &mut ui.styles.cascade, &mut ui.fonts), root, Some(&Style::new()), None);
    let accent = ColorValue::var("--accent").resolve(&style.inherited);
    let own = ui.look.theme.fill(ui.color_scheme());
    (accent.to_rgba8() != own.to_rgba8() && accent.components[3] > 0.0).then_some(accent)
}
