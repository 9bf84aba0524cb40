#[path = "../../examples/seven_guis/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;

use std::time::Duration;

use cloisonne::PointerButton;
use cloisonne::harness::Request;

use super::*;

fn open(task: &str) -> Harness {
    let mut app = start(example::seven_guis);
    app.click(app.find(Role::Tab, task));
    app
}

#[test]
fn the_counter_counts() {
    let app = &mut open("Counter");
    (0..3).for_each(|_| press_button(app, "Count"));
    assert_shows(app, "3");
}

#[test]
fn each_temperature_follows_the_other_while_it_is_a_number() {
    let app = &mut open("Temperature");
    fill(app, "Celsius", "37.");
    assert_eq!([value_of(app, "Celsius"), value_of(app, "Fahrenheit")], ["37.", "98.6"]);
    fill(app, "Fahrenheit", "-40x");
    assert_eq!(value_of(app, "Celsius"), "-40");
    assert!(app.ui().has_state(app.find(Role::TextInput, "Fahrenheit"), State::Invalid));
}

#[test]
fn a_flight_is_booked_only_with_dates_in_order() {
    let app = &mut open("Flight");
    assert!(app.describe(app.find(Role::TextInput, "Return")).disabled);
    for (date, valid) in [("29.02.2031", false), ("1.13.2031", false), ("29.02.2032", true)] {
        fill(app, "Departure", date);
        assert_eq!(can_press(app, "Book"), valid, "{date}");
    }
    app.click(app.find(Role::ComboBox, "Trip"));
    app.click(app.find(Role::ListBoxOption, "Return flight"));
    for (date, valid) in [("28.02.2032", false), ("soon", false), ("01.03.2032", true)] {
        fill(app, "Return", date);
        assert_eq!(can_press(app, "Book"), valid, "{date}");
    }
    press_button(app, "Book");
    assert_shows(app, "You have booked a flight on 29.02.2032, returning on 01.03.2032.");
    press_button(app, "OK");
    assert_eq!(app.find_all(Role::Dialog), []);
}

#[test]
fn the_timer_stops_when_full_and_goes_on_when_given_longer() {
    let app = &mut open("Timer");
    let duration = app.find(Role::Slider, "Duration");
    app.request(duration, Request::SetNumber(1.0));
    app.wait(Duration::from_secs(3));
    assert_shows(app, "1.0 s of 1.0 s");
    assert_eq!(app.ui().census().timers, 0);
    app.request(duration, Request::SetNumber(4.0));
    app.wait(Duration::from_secs(1));
    assert_shows(app, "2.0 s of 4.0 s");
    press_button(app, "Reset");
    assert_shows(app, "0.0 s of 4.0 s");
    app.click(app.find(Role::Tab, "Counter"));
    assert_eq!(app.ui().census().timers, 0);
}

#[test]
fn people_are_created_filtered_updated_and_deleted() {
    let app = &mut open("CRUD");
    fill(app, "Name", "Ada");
    fill(app, "Surname", "Meyer");
    press_button(app, "Create");
    fill(app, "Filter prefix", "m");
    assert_eq!(app.labels(Role::ListBoxOption), ["Mustermann, Max", "Meyer, Ada"]);
    assert!(!can_press(app, "Update") && !can_press(app, "Delete"));
    app.click(app.find(Role::ListBoxOption, "Mustermann, Max"));
    fill(app, "Name", "Erika");
    press_button(app, "Update");
    app.click(app.find(Role::ListBoxOption, "Meyer, Ada"));
    press_button(app, "Delete");
    assert!(!can_press(app, "Delete"));
    fill(app, "Filter prefix", "");
    assert_eq!(
        app.labels(Role::ListBoxOption),
        ["Emil, Hans", "Mustermann, Erika", "Tisch, Roman"]
    );
}

/// Asks to adjust the circle at a point, and gives the slider if there is one there.
fn adjust(app: &mut Harness, x: f64) -> Option<WidgetId> {
    app.move_to((x, 300.0));
    app.press_and_release(PointerButton::Secondary);
    app.click(app.find(Role::MenuItem, "Adjust diameter…"));
    app.try_find(Role::Slider, "Diameter")
}

fn diameter_at(app: &mut Harness, x: f64) -> Option<f64> {
    let diameter = adjust(app, x).and_then(|slider| app.describe(slider).number);
    app.press(Key::Escape);
    diameter
}

#[test]
fn a_circle_and_a_whole_adjustment_are_each_one_step_to_undo() {
    let app = &mut open("Circles");
    [100.0, 110.0, 140.0].into_iter().for_each(|x| app.click_at((x, 300.0)));
    let slider = adjust(app, 100.0).unwrap();
    [150.0, 200.0].into_iter().for_each(|to| app.request(slider, Request::SetNumber(to)));
    press_button(app, "Done");
    let diameters = |app: &mut Harness| [100.0, 140.0].map(|x| diameter_at(app, x));
    assert_eq!(diameters(app), [Some(200.0), Some(48.0)], "the nearer centre is selected");
    for (button, expected) in [
        ("Undo", [Some(48.0), Some(48.0)]),
        ("Undo", [Some(48.0), None]),
        ("Undo", [None, None]),
        ("Redo", [Some(48.0), None]),
    ] {
        press_button(app, button);
        assert_eq!(diameters(app), expected);
    }
    app.click_at((400.0, 300.0));
    assert!(!can_press(app, "Redo"));
}

fn cell(app: &Harness, address: &str) -> WidgetId {
    app.ui().find(address).unwrap()
}

fn shown(app: &Harness, address: &str) -> String {
    app.describe(app.ui().children(cell(app, address))[0]).label
}

fn enter(app: &mut Harness, address: &str, source: &str) {
    app.wait(Duration::from_secs(1));
    app.click(cell(app, address));
    app.type_text(source);
    app.press(Key::Enter);
}

#[test]
fn a_change_spreads_to_the_cells_that_depend_on_it() {
    let app = &mut open("Cells");
    assert_eq!(shown(app, "D4"), "142");
    enter(app, "E4", "=d4 + d1 * (1 - -1)");
    enter(app, "B1", "0.1");
    assert_eq!(["D1", "D4", "E4"].map(|at| shown(app, at)), ["0.4", "92.4", "93.2"]);
    for (source, result) in [
        ("=average(B0:C2, 3.7)", "5"),
        ("=MAX(C3:C1) - MIN(C1, 8 / 4 / 2) + Z99", "24"),
        ("=1/0", "#NUMBER"),
        ("=A1 + 1", "#TEXT"),
        ("=SUM(A0:A100)", "#SYNTAX"),
        ("=(1 + é", "#SYNTAX"),
        ("nan", "nan"),
    ] {
        enter(app, "A6", source);
        assert_eq!(shown(app, "A6"), result, "{source}");
    }
}

#[test]
fn a_cycle_is_shown_in_all_that_it_reaches_until_it_is_broken() {
    let app = &mut open("Cells");
    enter(app, "E0", "=D4");
    enter(app, "B1", "=D4");
    enter(app, "E1", "=B1");
    let results = |app: &Harness| ["B1", "D1", "D4", "E0", "E1", "D2"].map(|at| shown(app, at));
    assert_eq!(results(app), ["#CYCLE", "#CYCLE", "#CYCLE", "#CYCLE", "#CYCLE", "72"]);
    enter(app, "D4", "2");
    assert_eq!(results(app), ["2", "8", "2", "2", "2", "72"]);
}

#[test]
fn cells_are_edited_by_double_click_and_by_keyboard() {
    let app = &mut open("Cells");
    app.click(cell(app, "D1"));
    app.press_and_release(PointerButton::Primary);
    assert_eq!(value_of(app, "D1"), "=B1*C1");
    app.type_text("+1");
    app.press(Key::Escape);
    assert_eq!(shown(app, "D1"), "50");
    [Key::Down, Key::Left, Key::Enter].into_iter().for_each(|key| app.press(key));
    app.type_text("0\n");
    app.press(Key::Delete);
    assert_eq!(["C2", "C3", "C4"].map(|at| shown(app, at)), ["100", "", "104"]);
    app.press(Key::End);
    (0..30).for_each(|_| app.press(Key::Right));
    app.type_text("=C4\n");
    assert_eq!(shown(app, "Z99"), "104");
    let last = app.ui().bounds(cell(app, "Z99")).unwrap();
    assert!(last.x1 < 800.0 && last.y1 < 600.0, "the cursor is out of view at {last:?}");
}
