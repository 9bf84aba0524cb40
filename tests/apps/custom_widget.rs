#[path = "../../examples/custom_widget.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;

use std::time::Duration;

use cloisonne::harness::Request;

use super::*;

#[test]
fn the_dial_turns_by_pointer_keyboard_and_screen_reader_and_comes_to_rest() {
    let app = &mut start(example::mixer);
    let dial = app.find(Role::Slider, "Green");
    let middle = app.ui().bounds(dial).unwrap().center();
    app.drag(middle, middle - (0.0, 40.0));
    assert_shows(app, "Green 171");
    app.press(Key::Down);
    assert_shows(app, "Green 170");
    app.press(Key::End);
    app.request(dial, Request::Increment);
    assert_eq!(app.describe(dial).number, Some(255.0));
    app.request(dial, Request::SetNumber(-3.0));
    assert_shows(app, "Green 0");
    app.wait(Duration::from_secs(1));
    assert!(!app.needs_frame());
}
