//! Sticky, fixed and clipped panels, where the pointer finds them.

use super::*;

#[test]
fn a_heading_sticks_until_its_section_has_gone() {
    let log = Log::default();
    let section = |id| {
        let heading = log.button(id).css("position: sticky; top: 0; z-index: 1");
        column().css("height: 200px; flex-shrink: 0").child(heading).child(log.button("row"))
    };
    let list = boxed("list", "flex-direction: column; height: 100px; overflow: auto");
    let mut app = with_sheet("", list.child(section("a")).child(section("b")));
    let list = app.id("list");
    for (scroll, tops, hit) in
        [(50.0, [0.0, 150.0], "a"), (180.0, [-20.0, 20.0], "a"), (250.0, [-90.0, 0.0], "b")]
    {
        app.edit(|ui| ui.scroll_to(list, (0.0, scroll)));
        assert_eq!((["a", "b"].map(|id| app.bounds(id).y0), app.stats().laid_out), (tops, 0));
        app.click_at((20.0, 10.0));
        assert_eq!(log.take(), hit);
    }
}

#[test]
fn a_fixed_panel_is_placed_in_the_window_and_escapes_clips() {
    let log = Log::default();
    let corner = log.button("corner").css("position: fixed; right: 10px; bottom: 10%");
    let list = boxed("list", "margin: 30px; width: 200px; height: 100px; overflow: auto");
    let mut app = with_sheet("", list.child(boxed("", "height: 900px").child(corner)));
    let list = app.id("list");
    app.edit(|ui| ui.scroll_to(list, (0.0, 300.0)));
    app.resize([400, 300], 1.0);
    assert_eq!(app.bounds("corner"), Rect::new(290.0, 230.0, 390.0, 270.0));
    app.click_at((300.0, 240.0));
    assert_eq!(log.take(), "corner");
    app.edit(|ui| ui.scroll_to(list, (0.0, 0.0)));
    app.restyle("list", "translate: 5px");
    assert_eq!(app.bounds("corner"), Rect::new(125.0, 80.0, 225.0, 120.0));
}

#[test]
fn the_pointer_passes_through_what_a_clip_path_cuts_away() {
    let log = Log::default();
    let cut = boxed("cut", "position: absolute; clip-path: polygon(0 0, 100% 0, 0 100%)");
    let mut app =
        with_sheet("", panel().child(log.button("under")).child(cut.child(log.button("over"))));
    [(10.0, 10.0), (90.0, 30.0)].into_iter().for_each(|at| app.click_at(at));
    assert_eq!(log.take(), "over under");
    app.restyle("cut", "clip-path: circle(15px at 90px 30px)");
    [(10.0, 10.0), (90.0, 30.0)].into_iter().for_each(|at| app.click_at(at));
    assert_eq!(log.take(), "under over");
}

#[test]
fn columns_break_at_a_maximum_height() {
    let cells = ["a", "b", "c"].map(|id| boxed(id, "width: 30px; height: 20px; flex-shrink: 0"));
    let app = with_sheet(
        "",
        boxed("", "position: absolute; flex-flow: column wrap; max-height: 50px").children(cells),
    );
    assert_eq!(app.bounds("c"), Rect::new(30.0, 0.0, 60.0, 20.0));
}
