//! Fingers, pens, pinches, steps of a wheel and side buttons.

use std::time::Duration;

use super::*;
use cloisonne::{Input, PointerButton, PointerKind};

const FRAME: Duration = Duration::from_millis(16);
const A_WHILE: Duration = Duration::from_secs(5);

/// A list of rows 40 high: a button, a field, a slider and a pad, and then room to scroll.
fn list(log: &Log) -> Harness {
    let drags = log.listener(|event| matches!(event, Event::PointerDown(_)).then_some("pad"));
    let rows = column()
        .child(log.button("button").context_menu(|_| menu().child(menu_item("Rename"))))
        .child(text_input().id("field").initial_text("some words").height(40))
        .child(slider(0.0..=100.0).id("slider").height(40))
        .child(boxed("pad", "height: 40px").on_event(drags))
        .child(panel().height(9000));
    Harness::new(|_| column().child(scroll_view(rows).id("list").size(300, 400)))
}

fn offset(app: &Harness) -> f64 {
    app.ui().scroll_offset(app.id("list")).y
}

/// Moves a finger by `step` in each of five frames, and leaves it down.
fn stroke(app: &mut Harness, from: (f64, f64), step: (f64, f64)) {
    app.touch(from);
    for count in (1..=5).map(f64::from) {
        app.wait(FRAME);
        app.move_to((from.0 + step.0 * count, from.1 + step.1 * count));
    }
}

#[test]
fn a_finger_scrolls_from_anywhere_and_presses_nothing() {
    for y in [30.0, 60.0, 100.0, 140.0] {
        let log = Log::default();
        let mut app = list(&log);
        stroke(&mut app, (50.0, y), (0.0, -5.0));
        app.wait(A_WHILE);
        app.lift();
        app.wait(A_WHILE);
        assert_eq!((offset(&app), app.focused(), log.take()), (25.0, None, String::new()));
        assert_eq!(app.describe(app.id("slider")).number, Some(0.0));
    }
}

#[test]
fn a_list_coasts_to_a_stop_unless_a_tap_stops_it_first() {
    let log = Log::default();
    let mut app = list(&log);
    stroke(&mut app, (50.0, 300.0), (0.0, -16.0));
    app.lift();
    app.wait(A_WHILE);
    // A thousand pixels a second go on for another 325.
    assert!((offset(&app) - 405.0).abs() < 0.01, "{}", offset(&app));
    assert_eq!((app.needs_frame(), app.host_mut().next_wake()), (false, None));

    let list = app.id("list");
    app.edit(|ui| ui.scroll_to(list, (0.0, 0.0)));
    stroke(&mut app, (50.0, 300.0), (0.0, -16.0));
    app.lift();
    app.wait(FRAME);
    let stopped = offset(&app);
    app.touch((50.0, 140.0 - stopped));
    app.lift();
    app.wait(A_WHILE);
    assert_eq!((offset(&app), log.take()), (stopped, String::new()));
}

#[test]
fn a_list_can_be_removed_under_a_finger_or_while_it_coasts() {
    for lifts_first in [false, true] {
        let mut app = list(&Log::default());
        let list = app.id("list");
        stroke(&mut app, (50.0, 300.0), (0.0, -16.0));
        lifts_first.then(|| app.lift());
        app.edit(|ui| ui.remove(list));
        app.move_to((50.0, 100.0));
        app.lift();
        app.wait(A_WHILE);
        assert_eq!(app.ui().census().timers, 0);
    }
}

#[test]
fn a_finger_taps_and_drags_what_goes_across_the_list_or_asks_for_it() {
    let log = Log::default();
    let mut app = list(&log);
    stroke(&mut app, (50.0, 20.0), (1.0, 1.0));
    assert!(app.ui().has_state(app.id("button"), State::Pressed));
    app.lift();
    stroke(&mut app, (50.0, 100.0), (60.0, -2.0));
    app.lift();
    assert_eq!(app.describe(app.id("slider")).number, Some(100.0));
    let pad = app.id("pad");
    app.edit(|ui| ui.set_takes_finger_drags(pad, true));
    stroke(&mut app, (50.0, 140.0), (0.0, -5.0));
    app.lift();
    assert_eq!((log.take().as_str(), offset(&app)), ("button pad", 0.0));
}

#[test]
fn a_long_press_opens_the_context_menu_or_else_presses() {
    for (y, items, pressed) in [(20.0, 1, ""), (60.0, 4, ""), (140.0, 0, "pad")] {
        let log = Log::default();
        let mut app = list(&log);
        app.touch((50.0, y));
        app.wait(A_WHILE);
        app.lift();
        assert_eq!((app.find_all(Role::MenuItem).len(), log.take().as_str()), (items, pressed));
    }
}

#[test]
fn a_pen_selects_text_where_a_finger_would_scroll() {
    let mut app = list(&Log::default());
    app.input(Input::PointerKind(PointerKind::Pen));
    app.drag((200.0, 75.0), (150.0, 0.0));
    app.drag((200.0, 60.0), (2.0, 60.0));
    let selection = app.ui().widget(app.id("field").typed::<TextInput>()).unwrap().selection();
    assert_eq!((selection, offset(&app)), (0..10, 0.0));
}

#[test]
fn steps_of_a_wheel_glide_and_add_up_unless_motion_is_reduced() {
    let mut app = list(&Log::default());
    app.move_to((50.0, 300.0));
    for _ in 0..2 {
        app.input(Input::WheelSteps((0.0, 56.0).into()));
        app.wait(FRAME);
    }
    assert!((1.0..111.0).contains(&offset(&app)));
    app.wait(A_WHILE);
    assert!((offset(&app) - 112.0).abs() < 1e-6 && app.host_mut().next_wake().is_none());
    app.host_mut().set_reduced_motion(true);
    app.input(Input::WheelSteps((0.0, -200.0).into()));
    assert_eq!(offset(&app), 0.0);
}

#[test]
fn a_pinch_bubbles_and_a_side_button_is_a_key_that_moves_no_focus() {
    let log = Log::default();
    let (pinched, went) = (log.clone(), log.clone());
    let map = row().margin_left(10).child(log.button("a").autofocus()).child(log.button("b"));
    let map = map.shortcut(Key::Back, move |_| went.push("back")).on_event(move |_, event| {
        if let Event::Pinch(pinch) = event {
            pinched.push(format!("{}@{}", pinch.factor, pinch.position.x));
        }
    });
    let mut app = Harness::new(|_| map);
    app.move_to((150.0, 20.0));
    [1.5, f64::NAN, 0.0, -1.0].into_iter().for_each(|factor| app.input(Input::Pinch(factor)));
    [PointerButton::Back, PointerButton::Forward]
        .into_iter()
        .for_each(|button| app.press_and_release(button));
    assert_eq!((log.take().as_str(), app.focused_id()), ("1.5@140 back", "a"));
}

#[test]
fn a_finger_flings_a_virtual_list_past_the_row_that_it_touched() {
    let mut app = Harness::new(|_| {
        let rows = virtual_list(|_| 0..10_000, |_, row| label(format!("Row {row}")));
        let rows = rows.selection_mode(SelectionMode::Single);
        rows.id("list").on_change(|_, rows| panic!("selected {rows:?}"))
    });
    stroke(&mut app, (50.0, 500.0), (0.0, -80.0));
    app.lift();
    app.wait(A_WHILE);
    assert!(offset(&app) > 1500.0 && app.try_find(Role::Label, "Row 20").is_none());
}
