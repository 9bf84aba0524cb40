//! The tokens of the default look. The controls bring rules that name only these.

mod accent;
#[cfg(test)]
mod tests;

use peniko::Color;

use rustc_hash::FxHashSet;

use crate::style::{ColorScheme, Declaration, Stylesheet};

const TOKENS: &str = include_str!("tokens.css");

/// How the window and the controls look, in light and in dark. Give it to
/// [`Ui::set_theme`](crate::Ui::set_theme).
///
/// It comes to a stylesheet under the app's own, with tokens such as `--accent` and `--surface` as
/// custom properties of `:root`.
///
/// ```
/// # use cloisonne_core::prelude::*;
/// # fn view(ui: &mut Ui) -> View<Panel> {
/// ui.set_theme(Theme::new().accent(Color::from_rgb8(13, 148, 136)).radius(10.0));
/// panel().background(ColorValue::var("--surface")).css("padding: var(--space-4)")
/// # }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    accent: Color,
    radius: f64,
    font_size: f64,
    is_styled: bool,
    is_shielded: bool,
}

impl Default for Theme {
    fn default() -> Self {
        Self::new()
    }
}

impl Theme {
    /// The theme that an app starts with.
    pub fn new() -> Self {
        let accent = Color::from_rgb8(58, 96, 224);
        Self { accent, radius: 6.0, font_size: 14.0, is_styled: true, is_shielded: false }
    }

    /// No tokens and no rules: the window is transparent, and the controls have only the looks that
    /// the app's sheet gives them.
    pub fn unstyled() -> Self {
        Self { is_styled: false, ..Self::new() }
    }

    /// The colour of what is chosen, focused or most important. Any colour will do: its lightness
    /// is moved as far as contrast needs, and its alpha is ignored.
    #[must_use]
    pub fn accent(self, accent: Color) -> Self {
        let channels = accent.components.map(|channel| within(channel.into(), 1.0) as f32);
        Self { accent: Color::new(channels).with_alpha(1.0), ..self }
    }

    /// The radius of a control's corners, in logical pixels. It is 6 unless set.
    #[must_use]
    pub fn radius(self, radius: f64) -> Self {
        Self { radius: within(radius, 1000.0), ..self }
    }

    /// The size of ordinary text in logical pixels, which the type scale and the height of controls
    /// follow. It is 14 unless set.
    #[must_use]
    pub fn font_size(self, font_size: f64) -> Self {
        Self { font_size: within(font_size, 1000.0).max(1.0), ..self }
    }

    /// Keeps the tokens from the app's stylesheets, for a sheet that has an `--accent` or a `--border`
    /// of its own with another meaning. Where a sheet declares such a name, it is read throughout
    /// as `--app-accent` and so on. Tokens that it only uses are still the theme's.
    #[must_use]
    pub fn shielded(self) -> Self {
        Self { is_shielded: true, ..self }
    }

    /// The app's `sheet`, as it applies beside the theme's `own`.
    pub(crate) fn admit(&self, sheet: Stylesheet, own: &Stylesheet) -> Stylesheet {
        if !self.is_shielded {
            return sheet;
        }
        let [declared, tokens] = [&sheet, own].map(|sheet| {
            let all = sheet.rules.iter().flat_map(|rule| rule.style.declarations());
            FxHashSet::from_iter(all.filter_map(|each| match each {
                Declaration::Custom { variable, .. } => Some(&*variable.name),
                _ => None,
            }))
        });
        sheet.renamed(&|name| match declared.contains(name) && tokens.contains(name) {
            true => format!("--app{}", &name[1..]).into(),
            false => name.into(),
        })
    }

    /// The value of `--accent`.
    pub(crate) fn fill(&self, scheme: ColorScheme) -> Color {
        accent::fill(self.accent, scheme)
    }

    /// Adds the theme's own tokens to [`rules`]. `fill` takes the place of its accent, unchanged.
    pub(crate) fn sheet(
        &self,
        rules: &Stylesheet,
        scheme: ColorScheme,
        fill: Option<Color>,
    ) -> Stylesheet {
        let Self { radius, font_size, is_styled: true, .. } = self else {
            return Stylesheet::default();
        };
        let colors = accent::tokens(fill.unwrap_or_else(|| self.fill(scheme)), scheme);
        let css = format!(":root {{ --radius: {radius}px; --font-size: {font_size}px; {colors} }}");
        let mut sheet = Stylesheet::parse(&css).0;
        sheet.append(rules);
        sheet
    }
}

fn within(value: f64, most: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, most) }
}

/// What all themes share: the tokens that follow from no setting, and then the controls' rules.
pub(crate) fn rules(controls: &Stylesheet) -> Stylesheet {
    let mut rules = Stylesheet::parse(TOKENS).0;
    rules.append(controls);
    rules
}
