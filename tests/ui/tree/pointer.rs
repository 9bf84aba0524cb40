use super::*;
use cloisonne::{Input, PointerButton::Primary};

#[test]
fn a_click_lands_after_the_window_has_had_no_size() {
    let log = Log::default();
    let mut app = Harness::new(|_| row().child(log.button("a")));
    for size in [[0, 0], [800, 0], [800, 600]] {
        app.resize(size, 1.0);
    }
    app.click_at((50.0, 20.0));
    assert_eq!(log.take(), "a");
}

#[test]
fn a_press_that_leaves_does_not_click() {
    let log = Log::default();
    let mut app = Harness::new(|_| row().child(log.button("a")).child(log.button("b")));
    app.drag((50.0, 20.0), (150.0, 20.0));
    assert_eq!(log.take(), "");
    assert!(!app.ui().has_state(app.id("a"), State::Pressed));
}

#[test]
fn only_what_is_visible_takes_the_pointer() {
    let log = Log::default();
    let mut app = Harness::new(|_| {
        let list = boxed(
            "list",
            "height: 100px; width: 100px; overflow: auto; border-radius: 30px; flex-direction: column",
        );
        column()
            .child(boxed("header", "height: 50px"))
            .child(list.child(log.button("a")).child(boxed("", "height: 500px; flex-shrink: 0")))
    });
    app.click_at((2.0, 52.0));
    assert_eq!(log.take(), "", "past the round corner");
    app.move_to((50.0, 100.0));
    app.wheel((0.0, 30.0));
    app.click_at((50.0, 40.0));
    assert_eq!(log.take(), "", "under the header");
    app.click_at((50.0, 55.0));
    assert_eq!(log.take(), "a");
}

#[test]
fn hits_follow_transforms_and_z_index() {
    let log = Log::default();
    let mut app = Harness::new(|_| {
        let at_corner = |id| log.button(id).css("position: absolute; left: 0; top: 0");
        row()
            .child(panel().child(at_corner("raised").z_index(1)))
            .child(at_corner("later"))
            .child(at_corner("turned").css("transform: translate(200px, 100px) rotate(90deg)"))
    });
    for point in [(50.0, 20.0), (250.0, 160.0), (210.0, 120.0)] {
        app.click_at(point);
    }
    assert_eq!(log.take(), "raised turned");
    app.restyle("raised", "z-index: -1");
    app.click_at((50.0, 20.0));
    app.restyle("later", "pointer-events: none");
    app.click_at((50.0, 20.0));
    assert_eq!(log.take(), "later raised");
}

#[test]
fn hover_follows_rows_that_move_under_a_resting_pointer() {
    let row = || panel().css("height: 20px; flex-shrink: 0");
    let mut app = Harness::new(|_| {
        boxed("list", "flex-direction: column; overflow: auto").children((0..100).map(|_| row()))
    });
    let list = app.id("list");
    let hovered = |app: &Harness| -> Vec<_> {
        let rows = app.ui().children(list).into_iter().enumerate();
        rows.filter(|&(_, id)| app.ui().has_state(id, State::Hover))
            .map(|(index, _)| index)
            .collect()
    };
    app.move_to((10.0, 50.0));
    app.wheel((0.0, 40.0));
    assert_eq!(hovered(&app), [4]);
    app.edit(|ui| ui.insert(list, 0, row()));
    assert_eq!(hovered(&app), [4]);
}

#[test]
fn a_hover_style_that_moves_its_widget_does_not_loop() {
    let mut app = Harness::new(|_| {
        column().child(boxed("shy", "height: 20px").hover(styled("margin-top: 100px")))
    });
    app.move_to((10.0, 10.0));
    assert!(!app.needs_frame());
    assert!(app.ui().has_state(app.id("shy"), State::Hover));
}

#[test]
fn a_capture_follows_the_pointer_and_ends_when_the_window_loses_focus() {
    let log = Log::default();
    let seen = log.clone();
    let mut app = Harness::new(|_| {
        row().padding(10).child(boxed("knob", "width: 20px; height: 20px").on_event(
            move |cx, event| match event {
                Event::PointerDown(_) => cx.capture_pointer(),
                Event::PointerMove(at) => {
                    seen.push(format!("{}:{}", at.position.x, at.modifiers == Modifiers::SHIFT))
                }
                Event::PointerCancel => seen.push("cancel"),
                _ => {}
            },
        ))
    });
    app.move_to((15.0, 15.0));
    app.input(Input::Modifiers(Modifiers::SHIFT));
    app.input(Input::PointerDown(Primary));
    app.move_to((300.0, 300.0));
    app.input(Input::Active(false));
    app.input(Input::Active(true));
    app.move_to((310.0, 300.0));
    app.move_to((16.0, 15.0));
    assert_eq!(log.take(), "5:false 290:true cancel 6:false");
}
