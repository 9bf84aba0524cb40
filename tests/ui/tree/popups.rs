use cloisonne::kurbo::{Point, Rect};

use super::*;
use cloisonne::{Closed, Popup};

fn app_with_owner(log: &Log, css: &str) -> Harness {
    let owner = log.button("owner").css(css);
    Harness::new(|_| {
        row()
            .child(boxed("", "overflow: hidden; z-index: 9").child(owner))
            .child(log.button("other"))
    })
}

fn open(app: &mut Harness, options: impl Fn(WidgetId) -> Popup, view: View<Panel>) -> WidgetId {
    let owner = app.id("owner");
    app.edit(|ui| ui.open_popup(owner, options(owner), view))
}

fn below(owner: WidgetId) -> Popup {
    Popup::beside(owner, Side::Bottom)
}

#[test]
fn a_popup_escapes_clips_and_flips_at_the_edge() {
    let log = Log::default();
    let mut app = app_with_owner(&log, "");
    let menu = open(&mut app, below, log.button("menu"));
    assert_eq!(app.ui().bounds(menu), Some(Rect::new(0.0, 40.0, 100.0, 80.0)));
    app.click(menu);
    assert_eq!(log.take(), "menu");
    app.restyle("owner", "margin-top: 540px");
    assert_eq!(app.ui().bounds(menu).unwrap().y1, 540.0);
    let corner = open(&mut app, |_| Popup::at(Point::new(790.0, 590.0)), log.button("corner"));
    assert_eq!(app.ui().bounds(corner), Some(Rect::new(690.0, 550.0, 790.0, 590.0)));
}

#[test]
fn a_menu_closes_in_each_way_and_gives_the_focus_back() {
    let ways: [fn(&mut Harness); 4] = [
        |app| app.press(Key::Escape),
        |app| app.click(app.id("owner")),
        |app| app.input(cloisonne::Input::Active(false)),
        |app| {
            let menu = app.id("menu");
            app.edit(|ui| ui.close_popup(menu));
        },
    ];
    for close in ways {
        let log = Log::default();
        let mut app = app_with_owner(&log, "");
        app.press(Key::Tab);
        let closed = log.clone();
        open(
            &mut app,
            below,
            log.button("menu").autofocus().on(move |_, Closed| closed.push("closed")),
        );
        assert_eq!(app.focused_id(), "menu");
        close(&mut app);
        assert_eq!((log.take().as_str(), app.focused_id()), ("closed", "owner"));
        assert_eq!(app.ui().find("menu"), None);
    }
}

#[test]
fn a_popup_goes_with_its_owner() {
    let log = Log::default();
    let mut app = app_with_owner(&log, "");
    let menu = open(&mut app, below, log.button("menu"));
    let inner = app.edit(|ui| ui.open_popup(menu, below(menu), log.button("inner")));
    let owner = app.id("owner");
    app.edit(|ui| ui.remove(owner));
    assert!(!app.ui().contains(menu) && !app.ui().contains(inner));
}

#[test]
fn a_modal_popup_traps_the_focus_blocks_the_pointer_and_restores() {
    let log = Log::default();
    let mut app = app_with_owner(&log, "");
    app.press(Key::Tab);
    let dialog = row().child(log.button("yes")).child(log.button("no"));
    open(&mut app, |_| Popup::at(Point::new(300.0, 300.0)).modal(), dialog);
    for expected in ["yes", "no", "yes"] {
        assert_eq!(app.focused_id(), expected);
        app.press(Key::Tab);
    }
    app.click(app.id("other"));
    assert_eq!(log.take(), "");
    app.press(Key::Escape);
    assert_eq!(app.focused_id(), "owner");
}
