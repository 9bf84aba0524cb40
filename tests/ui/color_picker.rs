use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;

fn start(first: Color) -> (Harness, Signal<Color>) {
    let mut color = None;
    let app = Harness::new(|ui| {
        let color = *color.insert(ui.signal(first));
        column().padding(20).child(color_picker().width(200).value(color))
    });
    (app, color.unwrap())
}

fn hex(app: &Harness, color: Signal<Color>) -> String {
    format!("{:x}", color.get(app.ui()).to_rgba8())
}

fn number(app: &Harness, label: &str) -> f64 {
    app.describe(app.find(Role::Slider, label)).number.unwrap()
}

fn typed(app: &Harness) -> String {
    app.describe(app.find(Role::TextInput, "Colour value")).value.unwrap()
}

fn type_over(app: &mut Harness, text: &str) {
    app.click(app.find(Role::TextInput, "Colour value"));
    app.press(Shortcut::command('a'));
    app.type_text(text);
}

#[test]
fn it_shows_the_apps_colour_and_leaves_it_unrounded() {
    let (mut app, color) = start(Color::BLACK);
    let fine = Color::new([0.2, 0.4001, 0.8, 0.5]);
    app.edit(|ui| color.set(ui, fine));
    let numbers = ["Hue", "Saturation", "Brightness", "Opacity"].map(|name| number(&app, name));
    assert_eq!((numbers, &*typed(&app)), ([220.0, 75.0, 80.0, 50.0], "#3366cc80"));
    assert_eq!(color.get(app.ui()), fine);
}

#[test]
fn a_drag_through_black_and_white_keeps_the_hue() {
    let (mut app, color) = start(Color::from_rgb8(0, 255, 0));
    app.drag((100.0, 60.0), (-50.0, 500.0));
    assert_eq!(hex(&app, color), "#000000");
    app.drag((100.0, 60.0), (-50.0, -50.0));
    assert_eq!(hex(&app, color), "#ffffff");
    app.drag((100.0, 60.0), (700.0, -50.0));
    assert_eq!(hex(&app, color), "#00ff00");
}

#[test]
fn the_keyboard_reaches_every_part() {
    let (mut app, color) = start(Color::from_rgb8(255, 0, 0));
    app.press(Key::Tab);
    app.press(Shortcut::new(Modifiers::SHIFT, Key::Left));
    app.press(Key::Down);
    assert_eq!(app.focused(), Some(app.find(Role::Slider, "Brightness")));
    assert_eq!([number(&app, "Saturation"), number(&app, "Brightness")], [90.0, 99.0]);
    app.press(Key::End);
    app.press(Key::Right);
    app.press(Key::End);
    app.press(Key::Tab);
    (0..5).for_each(|_| app.press(Key::PageUp));
    app.press(Key::Tab);
    app.press(Key::Home);
    assert_eq!(hex(&app, color), "#00ffff00");
}

#[test]
fn a_screen_reader_sets_each_number() {
    let (mut app, color) = start(Color::BLACK);
    let numbers = [("Hue", 240.0), ("Saturation", 1e9), ("Brightness", 40.0)];
    for (name, to) in numbers.into_iter().chain([("Brightness", f64::NAN)]) {
        app.request(app.find(Role::Slider, name), Request::SetNumber(to));
    }
    assert_eq!(hex(&app, color), "#000066");
}

#[test]
fn the_field_takes_colours_as_people_write_them() {
    let (mut app, color) = start(Color::BLACK);
    for (text, expected) in [
        ("FF8800", "#ff8800"),
        (" #08f ", "#0088ff"),
        ("Teal", "#008080"),
        ("rgb(1 2 3)", "#010203"),
    ] {
        type_over(&mut app, text);
        assert_eq!((&*hex(&app, color), &*typed(&app)), (expected, text));
        app.press(Key::Enter);
        assert_eq!(typed(&app), expected);
    }
}

#[test]
fn text_that_is_no_colour_is_marked_and_changes_nothing() {
    let (mut app, color) = start(Color::WHITE);
    type_over(&mut app, "#é1");
    let field = app.find(Role::TextInput, "Colour value");
    assert!(app.ui().has_state(field, State::Invalid));
    app.edit(|ui| ui.blur(field));
    assert_eq!((&*hex(&app, color), &*typed(&app)), ("#ffffff", "#é1"));
    assert_eq!(app.ui().input_error(field), Some("“#é1” is not a colour"));
}
