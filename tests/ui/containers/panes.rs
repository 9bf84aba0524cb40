use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::Vec2;
use cloisonne::prelude::*;
use cloisonne::style::Direction;
use cloisonne::{Axis, Input, PointerButton};

use super::{named, top};

#[test]
fn the_wheel_goes_to_the_innermost_view_that_can_move() {
    let mut harness = Harness::new(|_| {
        let list = virtual_list(|_| 0..15, |_, _| panel().height(20));
        let sideways = scroll_view(panel().size(2000, 100)).id("sideways");
        let page = column().child(list.id("list").height(200)).child(sideways);
        scroll_view(page.child(panel().height(2000))).id("outer")
    });
    let offsets = |harness: &Harness| {
        ["list", "sideways", "outer"].map(|id| harness.ui().scroll_offset(named(harness, id)))
    };
    let down = |y| Vec2::new(0.0, y);
    harness.move_to((100.0, 100.0));
    harness.wheel(down(100.0));
    assert_eq!(offsets(&harness), [down(100.0), Vec2::ZERO, Vec2::ZERO]);
    harness.wheel(down(30.0));
    assert_eq!(offsets(&harness), [down(100.0), Vec2::ZERO, down(30.0)]);
    harness.move_to((100.0, 220.0));
    harness.wheel((7.0, 10.0));
    assert_eq!(offsets(&harness), [down(100.0), Vec2::new(7.0, 0.0), down(40.0)]);
}

#[test]
fn a_scroll_view_follows_its_bar_the_keys_and_the_focus() {
    let mut harness = Harness::new(|_| {
        let field = text_input().id("field").height(30).min_height(0);
        scroll_view(column().child(panel().id("top").height(1170)).child(field))
    });
    harness.drag((795.0, 100.0), (795.0, 200.0));
    assert_eq!(top(&harness, "top"), -200.0);
    harness.press(Key::Tab);
    harness.press(Key::Home);
    assert_eq!(top(&harness, "top"), 0.0);
    harness.press(Key::Tab);
    assert_eq!(top(&harness, "field"), 570.0);
}

#[test]
fn tab_skips_a_scroll_view_whose_content_fits() {
    let mut harness = Harness::new(|_| scroll_view(text_input().id("field")));
    harness.press(Key::Tab);
    let field = named(&harness, "field");
    assert_eq!(harness.focused(), Some(field));
    harness.edit(|ui| ui.merge_style(field, &Style::new().height(700)));
    harness.press(Key::Tab);
    assert_eq!(harness.focused(), harness.ui().parent(field));
}

/// A splitter with 1,000 pixels to share either way.
fn split(axis: Axis, direction: Direction) -> (Harness, Signal<f64>) {
    let mut signal = None;
    let mut harness = Harness::new(|ui| {
        let view = splitter(axis, panel().id("first"), panel());
        view.limits(0.2..=0.8).direction(direction).value(*signal.insert(ui.signal(0.25)))
    });
    harness.resize([1001, 1001], 1.0);
    (harness, signal.unwrap())
}

fn first_pane(harness: &Harness) -> (f64, f64) {
    harness.ui().bounds(named(harness, "first")).unwrap().size().round().into()
}

#[test]
fn a_divider_follows_the_pointer_within_its_limits() {
    let (mut harness, share) = split(Axis::Horizontal, Direction::Ltr);
    assert_eq!(first_pane(&harness), (250.0, 1001.0));
    harness.drag((253.0, 9.0), (403.0, 90.0));
    assert_eq!((first_pane(&harness).0, share.get(harness.ui())), (400.0, 0.4));
    harness.drag((400.0, 9.0), (5000.0, 9.0));
    assert_eq!(share.get(harness.ui()), 0.8);

    harness.move_to((800.0, 9.0));
    harness.input(Input::PointerDown(PointerButton::Primary));
    harness.input(Input::Active(false));
    harness.move_to((300.0, 9.0));
    assert_eq!(share.get(harness.ui()), 0.8, "the drag ended with the window's focus");

    let (mut harness, _) = split(Axis::Horizontal, Direction::Rtl);
    harness.drag((750.0, 9.0), (650.0, 9.0));
    assert_eq!(first_pane(&harness).0, 350.0);
}

#[test]
fn a_divider_follows_the_keyboard_screen_readers_and_its_signal() {
    let (mut harness, share) = split(Axis::Vertical, Direction::Ltr);
    harness.press(Key::Tab);
    let keys = [Key::Down, Key::Left, Key::Enter, Key::Enter, Key::End, Key::Home];
    for (key, height) in keys.into_iter().zip([270.0, 270.0, 200.0, 270.0, 800.0, 200.0]) {
        harness.press(key);
        assert_eq!(first_pane(&harness), (1001.0, height), "after {key:?}");
    }
    let divider = harness.find(Role::Splitter, "Resize");
    harness.request(divider, Request::SetNumber(0.5));
    assert_eq!(share.get(harness.ui()), 0.5);
    for (value, shown) in [(0.7, 0.7), (f64::NAN, 0.7), (f64::NEG_INFINITY, 0.2)] {
        harness.edit(|ui| share.set(ui, value));
        assert_eq!(harness.describe(divider).number, Some(shown));
    }
}
