//! The rules that the controls of both crates bring.

use std::path::PathBuf;
use std::time::Duration;

use cloisonne::driver::probe;
use cloisonne::harness::Harness;
use cloisonne::prelude::*;

const SCHEMES: [ColorScheme; 2] = [ColorScheme::Light, ColorScheme::Dark];
/// WCAG's level AA for text.
const TEXT: f32 = 4.5;

/// The text of every stylesheet in the two crates.
fn all_css() -> String {
    let crates = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("widgets");
    let (mut open, mut css) = (vec![crates.join("src"), crates.join("kit/src")], String::new());
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "css") {
            css += &std::fs::read_to_string(path).unwrap();
        }
    }
    assert!(css.contains("button") && css.contains("table-cell"));
    css
}

fn rules() -> Stylesheet {
    Stylesheet::parse(&all_css()).0
}

fn lineage(ui: &Ui, id: WidgetId) -> Vec<WidgetId> {
    std::iter::successors(Some(id), |&id| ui.parent(id)).collect()
}

/// WCAG's ratio.
fn contrast(a: Color, b: Color) -> f32 {
    let [a, b] = [a, b].map(|color| color.discard_alpha().relative_luminance() + 0.05);
    a.max(b) / a.min(b)
}

fn over(top: Color, ground: Color) -> Color {
    let (top, alpha) = (top.components, top.components[3]);
    let mix = |i: usize| top[i] * alpha + ground.components[i] * (1.0 - alpha);
    Color::new([mix(0), mix(1), mix(2), 1.0]).to_rgba8().into()
}

#[test]
fn the_rules_parse_whole() {
    assert_eq!(Stylesheet::parse(&all_css()).1, []);
}

/// A value with `var()` in it is read only when it is used.
#[test]
fn every_rule_is_valid_with_the_tokens_filled_in() {
    for scheme in SCHEMES {
        Harness::new(|ui| {
            ui.set_color_scheme(Some(scheme));
            panel()
                .children(probe::theme_rules(&rules()).iter().map(|rule| panel().styled(&rule.0)))
        });
        assert_eq!(probe::take_logged(), [""; 0]);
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
                    let all = Vec::from_iter(labels.iter().flat_map(|&id| lineage(ui, id)));
                    all.into_iter().for_each(|id| probe::force_state(ui, id, state, on));
                });
                app.wait(Duration::from_secs(1));
                let ui = app.ui();
                for (index, &id) in labels.iter().enumerate() {
                    let fills =
                        lineage(ui, id).into_iter().rev().map(|id| probe::colors(ui, id)[1]);
                    let ground = fills.fold(Color::BLACK, |ground, fill| over(fill, ground));
                    let ratio = contrast(over(probe::colors(ui, id)[0], ground), ground);
                    assert!(ratio >= TEXT, "{scheme:?}, label {index} {state:?} {on}: {ratio}");
                }
            }
        }
    }
}

#[test]
fn a_plain_panel_or_label_is_tested_against_two_rules() {
    assert_eq!(probe::theme_rules(&rules()).iter().filter(|rule| rule.1).count(), 2);
}

#[test]
fn no_state_or_class_of_a_plain_panel_restyles_its_children() {
    let mut app = Harness::new(|_| {
        panel().id("plain").default_stylesheet(all_css().leak()).child(label("x"))
    });
    let id = app.ui().find("plain").unwrap();
    app.edit(|ui| {
        let states = [State::Hover, State::Pressed, State::Checked, State::Selected, State::Open];
        states.into_iter().for_each(|state| probe::force_state(ui, id, state, true));
        ["mixed", "segmented", "rtl", "active-pane", "vertical", "branch"]
            .into_iter()
            .for_each(|class| ui.set_class(id, class, true));
        ui.merge_style(id, &Style::new().width(99));
    });
    assert_eq!(app.stats().styled, 1);
}

#[test]
fn a_widget_that_shares_the_name_of_a_part_is_left_alone() {
    struct Own(&'static str);
    impl cloisonne::Widget for Own {
        fn name(&self) -> &'static str {
            self.0
        }
    }
    let names = "panel arm calendar check chevron fill frame handle heading indicator knob preview swatch thumb toast track";
    let app = Harness::new(|ui| {
        ui.add_default_stylesheet(all_css().leak());
        panel().id("all").children(names.split(' ').map(|name| View::new(Own(name))))
    });
    let all = app.ui().children(app.ui().find("all").unwrap());
    for (&id, name) in all.iter().zip(names.split(' ')) {
        assert!(probe::have_same_box_style(app.ui(), [id, all[0]]), "{name}");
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
