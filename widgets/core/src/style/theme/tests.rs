use peniko::color::{Hsl, OpaqueColor};

use super::accent::contrast;
use super::*;
use crate::prelude::*;
use crate::tests::Rig;

const SCHEMES: [ColorScheme; 2] = [ColorScheme::Light, ColorScheme::Dark];
/// WCAG's level AA: for text, and for the marks that show a control or its focus.
const TEXT: f32 = 4.5;
const MARK: f32 = 3.0;

fn over(top: Color, ground: Color) -> Color {
    let (top, alpha) = (top.components, top.components[3]);
    let mix = |i: usize| top[i] * alpha + ground.components[i] * (1.0 - alpha);
    Color::new([mix(0), mix(1), mix(2), 1.0]).to_rgba8().into()
}

/// Greys, and every hue from dull to pure and from nearly black to nearly white.
fn accents() -> impl Iterator<Item = Color> {
    let hsl = |h: u16, s: u8, l: u8| OpaqueColor::<Hsl>::new([h.into(), s.into(), l.into()]);
    let shades = move |h| {
        [(100, 8), (100, 27), (100, 50), (45, 50), (90, 62), (100, 93)].map(|(s, l)| hsl(h, s, l))
    };
    let greys = (0..=100).step_by(5).map(move |l| hsl(0, 0, l));
    (0..360).step_by(15).flat_map(shades).chain(greys).map(|c| c.convert().with_alpha(1.0))
}

#[track_caller]
fn check_tokens(ui: &Ui, case: &str) {
    let root = &ui.tree[ui.root(ui.main_window()).unwrap()].style;
    let token = |name: &str| {
        let color = ColorValue::var(name).resolve(&root.inherited);
        assert!(color.components[3] > 0.0, "--{name} is not a colour");
        color
    };
    let check = |ink: &str, layers: &[&str], least: f32| {
        let ground = layers.iter().fold(Color::BLACK, |ground, name| over(token(name), ground));
        let ratio = contrast(over(token(ink), ground), ground);
        assert!(ratio >= least, "{case}: --{ink} on {layers:?} is {ratio}");
    };
    for ground in ["background", "surface", "surface-raised"] {
        for ink in
            ["text", "text-muted", "accent-text", "danger-text", "warning-text", "success-text"]
        {
            check(ink, &[ground], TEXT);
            for tint in ["hover", "pressed", "accent-soft"] {
                check(ink, &[ground, tint], TEXT);
            }
        }
        check("text", &[ground, "selection"], TEXT);
        check("accent-mark", &[ground], MARK);
        check("focus-ring", &[ground], MARK);
        check("border-strong", &[ground], MARK);
    }
    for fill in ["accent", "accent-hover", "accent-pressed"] {
        check("on-accent", &[fill], TEXT);
    }
    check("on-danger", &["danger"], TEXT);
    let fills = ["accent", "accent-hover", "accent-pressed"].map(|name| token(name).to_rgba8());
    assert!(fills[0] != fills[1] && fills[1] != fills[2], "{case}: {fills:?}");
}

#[test]
fn more_contrast_gives_the_strongest_text_and_borders_that_show() {
    let mut app = Rig::new(|_| panel());
    app.edit(|ui| crate::driver::set_high_contrast(ui, true));
    for scheme in SCHEMES {
        app.edit(|ui| ui.set_color_scheme(Some(scheme)));
        check_tokens(app.ui(), &format!("{scheme:?}"));
        let root = &app.ui().tree[app.ui().root(app.ui().main_window()).unwrap()].style;
        let token = |name: &str| ColorValue::var(name).resolve(&root.inherited);
        for (ink, least) in
            [("text", 20.0), ("text-muted", 14.0), ("border", TEXT), ("track", MARK)]
        {
            assert!(contrast(token(ink), token("background")) >= least, "{scheme:?} {ink}");
        }
    }
}

#[test]
fn the_tokens_parse_whole() {
    assert_eq!(Stylesheet::parse(TOKENS).1, []);
}

#[test]
fn tokens_keep_their_contrast_with_any_accent() {
    let mut app = Rig::new(|_| panel());
    for scheme in SCHEMES {
        app.edit(|ui| ui.set_color_scheme(Some(scheme)));
        for accent in accents().chain([Color::new([f32::NAN, -4.0, f32::INFINITY, 0.0])]) {
            app.edit(|ui| ui.set_theme(Theme::new().accent(accent)));
            check_tokens(app.ui(), &format!("{scheme:?}, typed {:x}", accent.to_rgba8()));
        }
        for accent in accents() {
            let css = format!(":root {{ --accent: {:x} }}", accent.to_rgba8());
            app.edit(|ui| ui.set_stylesheet(Stylesheet::parse(&css).0));
            check_tokens(app.ui(), &format!("{scheme:?}, {css}"));
        }
        app.edit(|ui| ui.set_stylesheet(Stylesheet::default()));
    }
}
