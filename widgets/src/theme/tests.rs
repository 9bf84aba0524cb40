use std::time::Duration;

use peniko::color::{Hsl, OpaqueColor};

use super::accent::contrast;
use super::*;
use crate::harness::Harness;
use crate::prelude::*;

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
fn the_rules_parse_whole() {
    assert_eq!(Stylesheet::parse(&RULES.concat()).1, []);
}

/// A value with `var()` in it is read only when it is used.
#[test]
fn every_rule_is_valid_with_the_tokens_filled_in() {
    for scheme in SCHEMES {
        Harness::new(|ui| {
            ui.set_color_scheme(Some(scheme));
            panel().children(rules().rules.iter().map(|rule| panel().styled(&rule.style)))
        });
        assert_eq!(crate::log::LOGGED.take(), [""; 0]);
    }
}

#[test]
fn tokens_keep_their_contrast_with_any_accent() {
    let mut app = Harness::new(|_| panel());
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

#[test]
fn the_text_of_each_control_is_readable_in_each_state() {
    let mut app = Harness::new(|ui| {
        let options = [(1, "a"), (2, "b")];
        let items = ["plain", "danger"].map(|class| menu_item("x").hint(Key::Delete).class(class));
        let cells = TableColumn::new("x", |_, _| label("x")).sortable();
        column()
            .children(["plain", "primary", "danger", "ghost"].map(|class| button("x").class(class)))
            .child(row().child(checkbox("x")).child(switch("x")).child(select(options)))
            .child(row().child(radio_group(options)).child(tabs(options)))
            .child(radio_group(options).class("segmented"))
            .child(menu().children(items))
            .child(table(|_| 0..1, [cells]).selection_mode(SelectionMode::Single).height(99))
            .child(dialog(ui.signal(false), "x", |_| label("x")))
    });
    let labels = app.find_all(Role::Label);
    assert!(labels.len() >= 19);
    for scheme in SCHEMES {
        for state in [State::Hover, State::Pressed, State::Focus, State::Open, State::Selected] {
            for on in [true, false] {
                app.edit(|ui| {
                    ui.set_color_scheme(Some(scheme));
                    let all = Vec::from_iter(labels.iter().flat_map(|&id| ui.tree.lineage(id)));
                    all.into_iter().for_each(|id| ui.put_state(id, state, on));
                });
                app.wait(Duration::from_secs(1));
                let tree = &app.ui().tree;
                for &id in &labels {
                    let path = Vec::from_iter(tree.lineage(id).map(|id| &tree[id]));
                    let fills = path.iter().rev().map(|node| node.style.look.background);
                    let ground = fills.fold(Color::BLACK, |ground, fill| over(fill, ground));
                    let ratio = contrast(over(tree[id].style.inherited.color, ground), ground);
                    assert!(ratio >= TEXT, "{scheme:?}, {} {state:?} {on}: {ratio}", path[1].name);
                }
            }
        }
    }
}

#[test]
fn a_plain_panel_or_label_is_tested_against_two_rules() {
    use crate::style::Simple;
    let is_for_plain = |simples: &[Simple]| {
        simples.iter().all(|simple| match simple {
            Simple::Type(name) => ["panel", "label"].contains(&&**name),
            _ => !matches!(simple, Simple::Class(_) | Simple::Root),
        })
    };
    assert_eq!(
        rules().rules.iter().filter(|rule| is_for_plain(&rule.selector.0[0].simples)).count(),
        2
    );
}

#[test]
fn no_state_or_class_of_a_plain_panel_restyles_its_children() {
    let mut app = Harness::new(|_| panel().id("plain").child(label("x")));
    let id = app.ui().find("plain").unwrap();
    app.edit(|ui| {
        let states = [State::Hover, State::Pressed, State::Checked, State::Selected, State::Open];
        states.into_iter().for_each(|state| ui.put_state(id, state, true));
        ["mixed", "segmented", "rtl"].into_iter().for_each(|class| ui.set_class(id, class, true));
        ui.merge_style(id, &Style::new().radius(1));
    });
    assert_eq!(app.stats().styled, 1);
}

#[test]
fn a_widget_that_shares_the_name_of_a_part_is_left_alone() {
    struct Own(&'static str);
    impl crate::Widget for Own {
        fn name(&self) -> &'static str {
            self.0
        }
    }
    let names = "panel arm check chevron fill frame handle heading indicator knob preview swatch thumb track";
    let app = Harness::new(|_| {
        panel().id("all").children(names.split(' ').map(|name| View::new(Own(name))))
    });
    let (tree, all) = (&app.ui().tree, app.ui().children(app.ui().find("all").unwrap()));
    for &id in &all {
        assert!(
            std::rc::Rc::ptr_eq(&tree[id].style.layout, &tree[all[0]].style.layout),
            "{}",
            tree[id].name
        );
        assert!(tree[id].style.look == tree[all[0]].style.look, "{}", tree[id].name);
    }
}

#[test]
fn odd_sizes_give_a_theme_that_still_parses() {
    for size in [f64::NAN, -3.0, f64::INFINITY, 1e-300] {
        let theme = Theme::new().radius(size).font_size(size);
        let app = Harness::new(|ui| {
            ui.set_theme(theme);
            row().align_items(Align::Start).child(button("x"))
        });
        let height = app.ui().bounds(app.find(Role::Button, "x")).unwrap().height();
        assert!((17.0..2000.0).contains(&height), "{size}: {height}");
    }
}
