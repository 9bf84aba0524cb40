//! Widgets that move in and out, and the event at the end of a motion.

use cloisonne::{MotionEnded, Popup};

use super::*;

const SHEET: &str = ".moves { height: 40px; transition: height 400ms linear;
    @starting-style { height: 0 } &:leaving { height: 0 } }";

#[test]
fn a_row_grows_in_and_shrinks_out_after_its_state_has_gone() {
    let log = Log::default();
    let rows = log.clone();
    let (mut app, keys) = start(|ui| {
        ui.set_stylesheet(Stylesheet::parse(SHEET).0);
        let keys = ui.signal(Vec::new());
        let build = move |ui: &mut Ui, &id: &&'static str| {
            let ticks = rows.clone();
            ui.after(TICK * 6, move |_| ticks.push("late"));
            let clicks = rows.clone();
            panel().id(id).class("moves").focusable().on_click(move |_| clicks.push(id))
        };
        (keys, column().keyed(move |ui| keys.get(ui), build).child(boxed("below", "")))
    });
    app.edit(|ui| keys.set(ui, vec!["a"]));
    app.wait(TICK);
    assert_eq!(app.bounds("below").y0, 10.0);
    app.wait(TICK * 3);
    app.click_at((5.0, 5.0));
    let row = app.id("a");
    assert_eq!((log.take().as_str(), app.focused()), ("a", Some(row)));

    app.edit(|ui| keys.set(ui, vec![]));
    app.wait(TICK);
    app.click_at((5.0, 5.0));
    assert_eq!(
        (app.bounds("below").y0, app.ui().contains(row), app.focused()),
        (30.0, false, None)
    );
    // The same key comes back as a new row, beside the one that is leaving.
    app.edit(|ui| keys.set(ui, vec!["a"]));
    app.wait(TICK * 2);
    assert_eq!((app.bounds("below").y0, app.bounds("a").height()), (30.0, 20.0));
    app.wait(TICK * 3);
    assert_eq!((app.bounds("below").y0, log.take().as_str(), app.needs_frame()), (40.0, "", false));
}

#[test]
fn a_popup_is_closed_at_once_and_seen_until_it_has_left() {
    let log = Log::default();
    let mut app = with_sheet(SHEET, log.button("owner"));
    let (owner, at_rest) = (app.id("owner"), app.display_list().draws().len());
    let menu = boxed("menu", "width: 90px; background: red").class("moves");
    app.edit(|ui| ui.open_popup(owner, Popup::at((0.0, 0.0).into()).modal(), menu));
    app.wait(TICK * 5);
    app.press(Key::Escape);
    app.wait(TICK);
    assert!(app.ui().find("menu").is_none() && app.display_list().draws().len() > at_rest);
    app.click_at((5.0, 5.0));
    app.wait(TICK * 5);
    assert_eq!(
        (log.take().as_str(), app.display_list().draws().len(), app.needs_frame()),
        ("owner", at_rest, false)
    );
}

#[test]
fn nothing_lingers_with_less_motion_or_once_its_parent_has_gone() {
    for is_reduced in [true, false] {
        let card = boxed("card", "width: 9px; background: red").class("moves");
        let mut app = with_sheet(SHEET, boxed("parent", "").child(card));
        app.host_mut().set_reduced_motion(is_reduced);
        app.wait(TICK * 5);
        let ([parent, card], before) =
            (["parent", "card"].map(|id| app.id(id)), app.display_list().draws().len());
        app.edit(|ui| ui.remove(card));
        assert_eq!(app.display_list().draws().len(), before - usize::from(is_reduced));
        app.edit(|ui| ui.remove(parent));
        app.wait(TICK);
        assert_eq!((app.display_list().draws().len(), app.needs_frame()), (before - 2, false));
    }
}

#[test]
fn each_motion_reports_its_end_once_wherever_it_is() {
    let css = "@keyframes pulse { to { opacity: 0 } }
        #it { transition: opacity 100ms; &:open { opacity: 0.5 } &:checked { animation: pulse 100ms 2 } }";
    for (place, is_reduced) in [("", false), ("margin-top: 5000px", false), ("", true)] {
        let log = Log::default();
        let heard = log.clone();
        let view = boxed("it", "width: 9px; height: 9px").css(place);
        let mut app = with_sheet(
            css,
            view.on(move |_, end: &MotionEnded| {
                heard.push(format!("{}:{}", end.name(), end.is_animation()))
            }),
        );
        let id = app.id("it");
        app.host_mut().set_reduced_motion(is_reduced);
        app.edit(|ui| ui.set_state(id, State::Open, true));
        app.wait(TICK * 2);
        assert_eq!(log.take(), "opacity:false", "{place}");
        app.edit(|ui| ui.set_state(id, State::Checked, true));
        app.wait(TICK * 3 / 2);
        assert_eq!(log.take(), "");
        app.wait(TICK * 5);
        assert_eq!(log.take(), "pulse:true", "{place}");
    }
}
