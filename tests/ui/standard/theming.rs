use cloisonne::display::{Layer, Paint};

use super::*;

const TEAL: Color = Color::from_rgb8(0, 110, 110);

fn sheet(css: &str) -> Stylesheet {
    let (sheet, errors) = Stylesheet::parse(css);
    assert_eq!(errors, []);
    sheet
}

/// All that is drawn, once it has come to rest.
fn picture(app: &mut Harness) -> String {
    app.wait(A_WHILE);
    format!("{:?}", (app.display_list().background(), Vec::from_iter(drawn(app))))
}

#[test]
fn the_scheme_follows_the_system_unless_one_is_chosen() {
    let (mut app, _) = start((), |_| button(""));
    let light = picture(&mut app);
    app.host_mut().set_system_color_scheme(ColorScheme::Dark);
    app.run();
    assert_ne!(picture(&mut app), light);
    app.edit(|ui| ui.set_color_scheme(Some(ColorScheme::Light)));
    assert_eq!(picture(&mut app), light);
}

#[test]
fn an_accent_from_a_sheet_recolours_as_the_typed_one_does() {
    let hovered = |restyle: fn(&mut Ui)| {
        let (mut app, _) = start((), |_| button("").class("primary").label("B"));
        app.edit(restyle);
        app.wait(A_WHILE);
        assert!(has_fill(&app, TEAL));
        app.hover(app.find(Role::Button, "B"));
        picture(&mut app)
    };
    assert_eq!(
        hovered(|ui| ui.set_theme(Theme::new().accent(TEAL))),
        hovered(|ui| ui.set_stylesheet(sheet(":root { --accent: rgb(0 110 110) }"))),
    );
}

#[test]
fn a_sheet_beats_the_theme_and_reaches_parts_only_by_their_types() {
    let (mut app, _) = start((), |_| slider(0.0..=1.0));
    app.edit(|ui| ui.set_stylesheet(sheet(".thumb, .track, .fill { background: #006e6e }")));
    app.wait(A_WHILE);
    assert!(!has_fill(&app, TEAL));
    app.edit(|ui| ui.set_stylesheet(sheet("thumb { background: #006e6e }")));
    app.wait(A_WHILE);
    assert!(has_fill(&app, TEAL));
}

#[test]
fn every_control_looks_different_in_each_state() {
    const ONE: [(u8, &str); 1] = [(1, "x")];
    type Build = fn() -> AnyView;
    let controls: [(Role, Build); 15] = [
        (Role::Button, || button("x").any()),
        (Role::Button, || button("x").class("primary").any()),
        (Role::Button, || button("x").class("danger").any()),
        (Role::Button, || button("x").class("ghost").any()),
        (Role::CheckBox, || checkbox("x").any()),
        (Role::CheckBox, || checkbox("x").set(Checkbox::set_mixed, true).any()),
        (Role::Switch, || switch("x").any()),
        (Role::RadioButton, || radio_group(ONE).any()),
        (Role::RadioButton, || radio_group(ONE).class("segmented").any()),
        (Role::Tab, || tabs(ONE).any()),
        (Role::Slider, || slider(0.0..=0.0).any()),
        (Role::TextInput, || text_input().any()),
        (Role::SpinButton, || number_input().any()),
        (Role::ComboBox, || select(ONE).any()),
        (Role::Splitter, || splitter(Axis::Horizontal, row(), row()).size(99, 99).any()),
    ];
    for scheme in [ColorScheme::Light, ColorScheme::Dark] {
        for (role, control) in controls {
            let (mut app, _) = start((), |_| control());
            app.edit(|ui| ui.set_color_scheme(Some(scheme)));
            let id = app.find_all(role)[0];
            let mut looks = vec![picture(&mut app)];
            let mut note = |app: &mut Harness, state: &str| {
                let look = picture(app);
                assert!(!looks.contains(&look), "{role:?} has no {state} look in {scheme:?}");
                looks.push(look);
            };
            app.press(Key::Tab);
            note(&mut app, "focused");
            app.edit(|ui| ui.blur(id));
            app.hover(id);
            note(&mut app, "hover");
            app.input(Input::PointerDown(PointerButton::Primary));
            // A press in a field shows as its focus.
            if ![Role::TextInput, Role::SpinButton].contains(&role) {
                note(&mut app, "pressed");
            }
            app.edit(|ui| ui.set_state(id, State::Disabled, true));
            note(&mut app, "disabled");
        }
    }
}

#[test]
fn controls_have_their_new_colours_in_the_first_frame_of_a_new_look() {
    let (mut app, _) = start((), |_| {
        let buttons = ["plain", "primary", "ghost"].map(|class| button(class).class(class));
        let others = row().child(text_input().initial_text("x")).child(select([(1, "x")]));
        others.child(checkbox("x")).child(tabs([(1, "x")])).children(buttons)
    });
    let changes: [fn(&mut Ui); 4] = [
        |ui| ui.set_color_scheme(Some(ColorScheme::Dark)),
        |ui| ui.set_color_scheme(Some(ColorScheme::Light)),
        |ui| ui.set_theme(Theme::new().accent(Color::from_rgb8(255, 230, 0))),
        |ui| ui.set_stylesheet(sheet(":root { --surface-raised: black; --text: white }")),
    ];
    let is_at_rest = |app: &mut Harness| {
        let first = format!("{:?}", Vec::from_iter(drawn(app)));
        app.wait(A_WHILE);
        first == format!("{:?}", Vec::from_iter(drawn(app)))
    };
    for (index, change) in changes.into_iter().enumerate() {
        // A transition of the pointer's is under way.
        app.hover(app.find(Role::Button, ["plain", "primary"][index % 2]));
        app.edit(change);
        assert!(is_at_rest(&mut app), "change {index}");
    }
    app.host_mut().set_high_contrast(true);
    app.edit(|_| {});
    assert!(is_at_rest(&mut app));
    app.hover(app.find(Role::Button, "plain"));
    assert!(!is_at_rest(&mut app));
}

#[test]
fn a_transition_of_the_apps_own_follows_a_new_look() {
    let (mut app, _) = start((), |_| button("x").css("transition: background-color 1s"));
    app.edit(|ui| ui.set_color_scheme(Some(ColorScheme::Dark)));
    assert!(app.needs_frame());
}

#[test]
fn hovering_restyles_only_the_control() {
    let (mut app, _) = start((), |_| {
        let rows = (0..200).map(|_| row().child(label("plain")));
        column().child(button("B")).child(checkbox("C")).children(rows)
    });
    for id in [app.find(Role::Button, "B"), app.find(Role::CheckBox, "C")] {
        app.hover(id);
        assert!(app.stats().styled <= 6 && app.stats().laid_out == 0, "{:?}", app.stats());
        app.wait(A_WHILE);
        assert!(!app.needs_frame());
    }
}

#[test]
fn with_no_theme_the_controls_have_no_look_of_their_own() {
    let (mut app, _) = start((), |_| {
        let toggles = row().child(checkbox("")).child(switch("")).child(radio_group([(1, "")]));
        toggles.child(button("")).child(slider(0.0..=1.0)).child(progress_ring(|_| 0.5))
    });
    app.edit(|ui| ui.set_theme(Theme::unstyled()));
    app.wait(A_WHILE);
    assert_eq!(drawn(&app).count(), 0);
}

#[test]
fn with_more_contrast_the_thumb_of_a_switch_stands_out_from_its_track() {
    for scheme in [ColorScheme::Light, ColorScheme::Dark] {
        let (mut app, _) = start((), |_| switch(""));
        app.host_mut().set_high_contrast(true);
        app.edit(|ui| ui.set_color_scheme(Some(scheme)));
        app.wait(A_WHILE);
        let fills = drawn(&app).filter_map(|item| match item {
            Item::Panel(panel) => match panel.layers.as_deref() {
                Some([Layer { paint: Paint::Solid(color), .. }]) => Some(*color),
                _ => Some(panel.color),
            },
            _ => None,
        });
        let (track, thumb) = match scheme {
            ColorScheme::Light => (Color::BLACK, Color::WHITE),
            ColorScheme::Dark => (Color::WHITE, Color::BLACK),
        };
        assert_eq!(Vec::from_iter(fills), [track, thumb]);
    }
}
