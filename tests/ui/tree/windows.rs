//! An app's windows: their options, placements, title bars and closing.

use cloisonne::driver::{self, WindowDrag};
use cloisonne::harness::Harness;
use cloisonne::kurbo::{Point, Size};
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton, WindowId, WindowPlacement};

use super::Log;

fn change(app: &mut Harness, change: impl FnOnce(WindowOptions) -> WindowOptions) {
    app.edit(|ui| ui.change_window(ui.main_window(), change));
}

fn now(app: &Harness) -> &WindowOptions {
    app.ui().window_options(app.ui().main_window()).unwrap()
}

#[test]
fn a_binding_follows_the_window_and_the_placement_keeps_the_normal_size() {
    let mut app = Harness::new(|ui| {
        let window = ui.main_window();
        text(move |ui| {
            format!("{:?}", ui.window_options(window).map(|now| (now.mode, now.size.width)))
        })
    });
    change(&mut app, |window| window.size(300.0, 200.0).position(-5.0, 7.0));
    assert_eq!(app.labels(Role::Label), ["Some((Normal, 300.0))"]);
    for mode in [WindowMode::Maximized, WindowMode::Minimized, WindowMode::Hidden] {
        change(&mut app, |window| window.mode(mode));
        let saved = app.ui().window_placement(app.ui().main_window()).unwrap().to_string();
        assert_eq!(saved, "window-placement 1 size=300x200 position=-5,7 mode=maximized");
    }
    app.edit(|ui| ui.raise_window(ui.main_window()));
    assert_eq!(app.labels(Role::Label), ["Some((Maximized, 1920.0))"]);
    change(&mut app, |window| window.mode(WindowMode::Normal));
    assert_eq!(
        (now(&app).size, now(&app).position),
        (Size::new(300.0, 200.0), Some(Point::new(-5.0, 7.0)))
    );
    assert_eq!(app.window_state().unwrap().options.size, Size::new(800.0, 600.0));
}

#[test]
fn a_size_that_comes_before_its_mode_is_not_kept_as_the_normal_one() {
    let mut app = Harness::new(|_| panel());
    let window = app.ui().main_window();
    app.resize([1000, 900], 1.0);
    app.edit(|ui| driver::report_window(ui, window, None, WindowMode::Maximized));
    let saved = app.ui().window_placement(window).unwrap().to_string();
    assert_eq!(saved, "window-placement 1 size=800x600 mode=maximized");
}

#[test]
fn another_window_takes_the_apps_id_and_its_watchers_see_it_close() {
    let log = Log::default();
    let mut app = Harness::new(|_| panel());
    change(&mut app, |window| window.app_id("org.example.App"));
    let before = app.ui().census();
    let (other, watch) = app.edit(|ui| {
        let (other, log) = (ui.open_window("Other", |_, _| panel()), log.clone());
        let id = move |ui: &Ui| ui.window_options(other).map(|now| now.app_id.clone());
        (other, ui.start_watch(id, move |_, id| log.push(format!("{id:?}"))))
    });
    app.edit(|ui| ui.close_window(other));
    assert_eq!(log.take(), "Some(Some(\"org.example.App\")) None");
    app.edit(|ui| ui.cancel_watch(watch));
    assert_eq!(app.ui().census(), before);
}

#[test]
fn a_placement_is_read_as_people_save_it_and_anything_else_is_named() {
    let clean: WindowPlacement =
        "window-placement 1 size=640.5x480 mode=full-screen".parse().unwrap();
    let saved = "\u{feff}window-placement  1\r\nmode=full-screen\tsize=640.5x480\r\n";
    assert_eq!(saved.parse(), Ok(clean));
    assert_eq!(clean.to_string().parse(), Ok(clean));
    for (text, cause) in [
        ("", "does not start with `window-placement 1`"),
        ("window-placement 2 size=1x1", "of version 2"),
        ("window-placement 1", "no size"),
        ("window-placement 1 size=NaNx4", "`size=NaNx4`"),
        ("window-placement 1 size=-1x4", "`size=-1x4`"),
        ("window-placement 1 size=1x4 mode=maxim", "`mode=maxim`"),
    ] {
        let error = text.parse::<WindowPlacement>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn with_vetoes(
    log: &Log,
    answer: impl Fn(&mut Ui, usize) -> bool + Copy + 'static,
) -> (Harness, Vec<WindowId>) {
    let mut app = Harness::new(|_| panel());
    let windows = app.edit(|ui| {
        (0..2).for_each(|_| _ = ui.open_window("Other", |_, _| panel()));
        for (index, window) in ui.window_ids().into_iter().enumerate() {
            let log = log.clone();
            ui.on_close_request(window, move |ui| {
                log.push(index.to_string());
                answer(ui, index)
            });
        }
        ui.window_ids()
    });
    (app, windows)
}

#[test]
fn one_veto_keeps_every_window_from_quitting_and_is_raised() {
    let log = Log::default();
    let (mut app, windows) = with_vetoes(&log, |_, index| index != 1);
    app.edit(|ui| ui.change_window(windows[1], |window| window.mode(WindowMode::Hidden)));
    app.edit(Ui::quit);
    assert_eq!((log.take(), app.ui().window_ids()), ("0 1".into(), windows.clone()));
    assert_eq!(app.ui().window_options(windows[1]).unwrap().mode, WindowMode::Normal);
    app.edit(|ui| {
        ui.close_window(windows[1]);
        ui.quit();
    });
    assert_eq!(log.take(), "0 2");
    assert_eq!(app.ui().window_ids(), []);
}

#[test]
fn a_veto_that_quits_is_asked_once() {
    let log = Log::default();
    let (mut app, _) = with_vetoes(&log, |ui, index| {
        ui.quit();
        index != 0
    });
    app.input(Input::CloseRequested);
    assert_eq!(log.take(), "0 1 2");
    assert_eq!((app.ui().window_ids(), app.host_mut().take_errors()), (vec![], vec![]));
}

fn dragged(app: &mut Harness, from: (f64, f64)) -> Option<WindowDrag> {
    app.wait(std::time::Duration::from_secs(1));
    app.drag(from, (from.0 + 10.0, from.1));
    let window = app.ui().main_window();
    driver::take_window_drag(app.host_mut().ui_mut(), window)
}

#[test]
fn a_title_bar_drags_but_for_its_controls_and_only_a_bare_window_has_edges() {
    let log = Log::default();
    let mut app = Harness::new(|ui| {
        let log = log.clone();
        ui.on_close_request(ui.main_window(), move |_| {
            log.push("asked");
            false
        });
        ui.set_translations([("Close", "Schließen")]);
        column().child(title_bar(row().child(button("Menu")).child("Title")))
    });
    assert_eq!(dragged(&mut app, (1.0, 300.0)), None);
    change(&mut app, |window| window.decorated(false));
    assert_eq!(dragged(&mut app, (400.0, 20.0)), Some(WindowDrag::Move));
    assert_eq!(dragged(&mut app, (20.0, 20.0)), None);
    assert_eq!(dragged(&mut app, (1.0, 300.0)), Some(WindowDrag::Resize(Cursor::WResize)));
    app.move_to((790.0, 598.0));
    assert_eq!(app.window_state().unwrap().cursor, Cursor::SeResize);

    app.click_at((400.0, 20.0));
    app.press_and_release(PointerButton::Primary);
    assert_eq!(app.labels(Role::Button), ["Menu", "Minimize", "Restore", "Schließen"]);
    assert_eq!(dragged(&mut app, (1.0, 300.0)), None);
    app.click(app.find(Role::Button, "Restore"));
    change(&mut app, |window| window.resizable(false));
    assert_eq!(app.labels(Role::Button), ["Menu", "Minimize", "Schließen"]);
    app.click(app.find(Role::Button, "Schließen"));
    app.click(app.find(Role::Button, "Minimize"));
    assert_eq!((log.take(), now(&app).mode), ("asked".into(), WindowMode::Minimized));
}
