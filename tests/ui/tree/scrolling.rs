use cloisonne::kurbo::Vec2;

use super::*;

fn nested(inner: &str, content: &str) -> Harness {
    let inner = boxed("inner", "height: 100px; flex-shrink: 0; overflow: auto").css(inner);
    let filler = |css| boxed("", "flex-shrink: 0").css(css);
    let outer = boxed("outer", "flex-direction: column; overflow: auto");
    let mut app =
        Harness::new(|_| outer.child(inner.child(filler(content))).child(filler("height: 2000px")));
    app.move_to((50.0, 90.0));
    app
}

fn offsets(app: &Harness) -> [Vec2; 2] {
    ["inner", "outer"].map(|id| app.ui().scroll_offset(app.id(id)))
}

#[test]
fn the_wheel_goes_to_the_innermost_list_that_can_move() {
    let mut app = nested("", "height: 130px; width: 10px");
    app.wheel((0.0, 50.0));
    assert_eq!(offsets(&app), [Vec2::new(0.0, 30.0), Vec2::ZERO]);
    app.wheel((0.0, 5.0));
    assert_eq!(offsets(&app), [Vec2::new(0.0, 30.0), Vec2::new(0.0, 5.0)]);

    let mut app = nested("", "width: 3000px");
    app.wheel((7.0, 5.0));
    assert_eq!(offsets(&app), [Vec2::new(7.0, 0.0), Vec2::new(0.0, 5.0)]);
}

#[test]
fn right_to_left_content_scrolls_toward_the_left() {
    let mut app = nested("direction: rtl", "width: 1000px");
    app.wheel((-500.0, 0.0));
    assert_eq!(offsets(&app)[0], Vec2::new(-200.0, 0.0));
}

#[test]
fn the_bar_drags_and_keys_scroll() {
    let mut app = nested("", "");
    app.drag((795.0, 120.0), (400.0, 5000.0));
    assert_eq!(offsets(&app)[1].y, 1500.0);
    app.press(Key::Home);
    app.press(Key::Down);
    assert_eq!(offsets(&app)[1].y, 40.0);
}

#[test]
fn the_offset_follows_content_that_shrinks_but_survives_a_minimised_window() {
    let mut app = nested("", "");
    app.wheel((0.0, 1400.0));
    app.resize([0, 0], 1.0);
    app.resize([800, 600], 1.0);
    assert_eq!(offsets(&app)[1].y, 1400.0);
    app.resize([800, 1000], 1.0);
    assert_eq!(offsets(&app)[1].y, 1100.0);
}

#[test]
fn the_focus_scrolls_into_view_through_nested_lists() {
    let log = Log::default();
    let spacer = || boxed("", "height: 1000px; flex-shrink: 0");
    let list =
        |id| boxed(id, "flex-direction: column; overflow: auto; flex-shrink: 0").child(spacer());
    let mut app =
        Harness::new(|_| list("outer").child(list("inner").height(100).child(log.button("far"))));
    app.press(Key::Tab);
    assert_eq!(app.ui().bounds(app.id("far")).unwrap().y1, 600.0);
    assert_eq!(offsets(&app).map(|offset| offset.y), [940.0, 500.0]);
}

#[test]
fn a_wheel_event_comes_with_the_modifiers_and_the_place_of_the_pointer() {
    let log = Log::default();
    let heard = log.clone();
    let view =
        boxed("it", "margin: 10px; width: 100px; height: 100px").on_event(move |cx, event| {
            if let (Event::Wheel(_), Some(at)) = (event, cx.pointer_position()) {
                heard.push(format!("{} at {at}", cx.modifiers() == Modifiers::CONTROL));
            }
        });
    let mut app = with_sheet("", view);
    app.move_to((30.0, 40.0));
    app.wheel((0.0, 5.0));
    app.input(cloisonne::Input::Modifiers(Modifiers::CONTROL));
    app.wheel((0.0, 5.0));
    assert_eq!(log.take(), "false at (20, 30) true at (20, 30)");
}
