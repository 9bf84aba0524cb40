//! What motion costs.

use super::*;

fn looping(to: &str) -> Scene {
    let frames = Keyframes::new().at(1.0, css(to));
    Scene::new(Style::new().animation(Animation::new(frames, ms(1000)).forever()))
}

#[test]
fn paint_alone_runs_no_cascade_or_layout() {
    for to in [
        "background: linear-gradient(red, blue)",
        "opacity: 0.1",
        "rotate: 90deg; translate: 10px",
        "border-radius: 20px; box-shadow: 0 0 9px red",
    ] {
        let mut scene = looping(to);
        scene.after(100);
        let stats = scene.0.stats();
        assert_eq!([stats.styled, stats.laid_out], [0, 0], "{to}");
        assert!(
            stats.painted <= 1 && stats.placed <= 2 && stats.painted + stats.placed > 0,
            "{to}: {stats:?}"
        );
    }
}

#[test]
fn a_loop_asks_for_frames_only_while_it_can_be_seen() {
    for to in ["background: red", "rotate: 90deg", "opacity: 0"] {
        for (id, hide, show) in [
            ("it", "display: none", "display: flex"),
            ("it", "visibility: hidden", "visibility: visible"),
            ("it", "margin-top: 900px", "margin-top: 0"),
            ("frame", "display: none", "display: flex"),
            ("frame", "opacity: 0", "opacity: 1"),
        ] {
            let mut scene = looping(to);
            scene.set_on(id, css(hide));
            scene.assert_at_rest();
            scene.set_on(id, css(show));
            assert!(scene.0.needs_frame(), "{to} after {show} on {id}");
        }
        let mut scene = looping(to);
        scene.0.resize([0, 0], 1.0);
        scene.assert_at_rest();
    }
}

#[test]
fn a_panel_can_come_in_from_nowhere() {
    for from in ["opacity: 0", "scale: 0", "translate: -500px", "margin-left: -500px"] {
        let frames = Keyframes::new().at(0.0, css(from));
        let mut scene = Scene::new(Style::new().animation(Animation::new(frames, ms(160))));
        scene.after(1000);
        assert_eq!(scene.0.frames(), 11, "{from}");
        assert_eq!(scene.after(0).look.transform((9.0, 9.0).into()), None);
    }
}

#[test]
fn only_what_is_in_view_makes_a_transition() {
    let rules =
        "#list > * { height: 100px; flex: none; transition: all 1s } .on > * { background: red }";
    let mut app = Rig::new(|ui| {
        ui.set_stylesheet(sheet(rules));
        column().id("list").overflow(Overflow::Auto).children((0..1000).map(|_| panel()))
    });
    let list = app.ui().find("list").unwrap();
    assert!(app.ui().styles.motions.all.is_empty());
    app.edit(|ui| ui.set_class(list, "on", true));
    assert_eq!(app.ui().styles.motions.all.len(), 7);
    app.edit(|ui| ui.remove(list));
    assert!(app.ui().styles.motions.all.is_empty() && !app.needs_frame());
}

#[test]
fn a_class_or_state_restyles_only_what_it_can_affect() {
    let rules = ".own { opacity: 0.5 } .ink { color: red } .open .leaf { opacity: 0.5 }
        .row:checked { opacity: 0.5 } .other:selected .leaf { opacity: 0.5 }";
    let row = || panel().class("row").children((0..3).map(|_| panel().class("leaf")));
    let mut app = Rig::new(|ui| {
        ui.set_stylesheet(sheet(rules));
        ui.set_theme(Theme::unstyled());
        column().id("list").children((0..500).map(|_| row().height(1)))
    });
    let first = app.ui().children(app.ui().find("list").unwrap())[0];
    let mut styled = |change: &dyn Fn(&mut Ui)| {
        change(&mut app.ui);
        let window = app.ui().main_window();
        crate::driver::frame(&mut app.ui, window);
        app.stats().styled
    };
    for (class, count) in [("unknown", 0), ("own", 1), ("ink", 1), ("open", 3)] {
        for on in [true, false] {
            assert_eq!(styled(&|ui| ui.set_class(first, class, on)), count, "{class}");
        }
    }
    for (state, count) in [(State::Checked, 1), (State::Selected, 0)] {
        assert_eq!(styled(&|ui| ui.set_state(first, state, true)), count, "{state:?}");
    }
}

#[test]
fn no_frame_visits_the_loops_that_are_out_of_view() {
    for (to, on_child) in
        [("rotate: 1turn", false), ("background: red", false), ("translate: 9px", true)]
    {
        let animation = Animation::new(Keyframes::new().at(1.0, css(to)), ms(1000)).forever();
        let square = || panel().size(100, 100).shrink(0.0);
        let row = || match on_child {
            true => square().child(square().animation(animation.clone())),
            false => square().animation(animation.clone()),
        };
        let list = column().id("list").overflow(Overflow::Auto).child(square().height(900));
        let mut app = Rig::new(|_| list.children((0..300).map(|_| row())));
        let (list, visited) = (app.id("list"), |app: &Rig| app.ui().styles.motions.active.len());
        assert_eq!((app.needs_frame(), visited(&app)), (false, 0), "{to}");
        app.edit(|ui| ui.scroll_to(list, (0.0, 5050.0)));
        app.wait(ms(100));
        assert!(app.needs_frame() && (7..=9).contains(&visited(&app)), "{to}: {}", visited(&app));
        app.edit(|ui| ui.scroll_to(list, (0.0, 0.0)));
        assert_eq!((app.needs_frame(), visited(&app)), (false, 0), "{to}");
        app.edit(|ui| ui.remove(list));
        let motions = &app.ui().styles.motions;
        assert!(motions.all.is_empty() && !motions.has_parked(), "{to}");
    }
}

#[test]
fn a_paint_takes_a_transition_that_comes_with_it() {
    let mut scene = Scene::with_sheet(".slow { transition: opacity 1s linear }", Style::new());
    let it = scene.id("it");
    scene.0.edit(|ui| {
        ui.merge_style(it, &css("opacity: 0"));
        ui.set_class(it, "slow", true);
    });
    assert_near(scene.after(500).look.opacity, 0.5);
}
