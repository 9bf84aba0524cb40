//! Large paths are baked once, and a chart that changes costs only itself.

use std::ops::Range;

use cloisonne::PaintCx;
use cloisonne::kurbo::{BezPath, Circle, Line, Stroke};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};

use crate::screen::*;

fn bakes(stats: RenderStats) -> usize {
    stats.cpu_bakes + stats.vello_bakes
}

/// Each of the `series` is a line that reaches all four sides.
fn plot(cx: &mut PaintCx<'_>, series: Range<u32>) {
    let size = cx.size();
    for nth in series {
        let mut path = BezPath::new();
        path.move_to((0.0, size.height));
        for step in 1..=50 {
            let y = f64::from((step * 7 + nth * 3) % 50);
            path.line_to((size.width * f64::from(step) / 50.0, size.height * y / 50.0));
        }
        let color = Color::from_rgba8((nth * 70) as u8, 0, (nth * 110) as u8, 200);
        cx.stroke(&path, &Stroke::new(1.5), color);
    }
}

fn chart(series: Range<u32>, rect: [u32; 4]) -> AnyView {
    sketch(move |cx| plot(cx, series.clone())).styled(&place(rect)).any()
}

/// A chart for each series, all in one place.
fn overlaid(series: Range<u32>, rect: [u32; 4]) -> impl Iterator<Item = AnyView> {
    series.map(move |nth| chart(nth..nth + 1, rect))
}

#[test]
fn the_series_of_a_chart_share_a_bake_and_look_as_they_do_apart() {
    let rect = [0, 0, 300, 200];
    for fills in [Fills::Auto, Fills::Vello] {
        let mut screen = Screen::new(fills, [300, 200], panel().child(chart(0..12, rect)));
        let stats = screen.draw();
        assert_eq!([bakes(stats), stats.quads], [1, 1]);
        assert!(fills != Fills::Vello || stats.vello_bakes == 1);
        let apart = picture(fills, [300, 200], panel().children(overlaid(0..12, rect)));
        // Each series that crosses a pixel rounds it again.
        assert_alike(&screen.picture(), &apart, 4);
    }
}

/// Each of vello's tiles holds more commands than its first list has room for.
#[test]
fn a_deep_stack_of_fills_is_drawn_to_its_last_pixel() {
    let side = if std::env::var_os("CLOISONNE_FULL_SIZE").is_some() { 4000 } else { 200 };
    let view = sketch(move |cx| {
        for nth in 0..100 {
            let disc = Circle::new((f64::from(nth), 0.0), 2.0 * f64::from(side));
            cx.fill(&disc, Color::BLACK.with_alpha(0.1));
        }
    });
    let picture = picture(Fills::Vello, [side, side], view);
    assert!(pixels(&picture).all(|(_, pixel)| distance(pixel, BLACK) <= 10));
}

#[test]
fn a_change_beside_or_over_a_chart_bakes_nothing() {
    let words = |name: &'static str, at| label("10").id(name).styled(&place(at));
    let view = (panel().id("page").child(chart(0..12, [0, 30, 1400, 870])))
        .child(words("beside", [0, 0, 40, 20]))
        .child(words("over", [500, 500, 40, 20]));
    let mut screen = Screen::new(Fills::Auto, [1, 1], view);
    screen.resize([2800, 1800], 2.0);
    assert_eq!(screen.draw().splits, 0);
    for name in ["beside", "over"] {
        screen.reword(name, "11");
        let stats = screen.draw();
        assert_eq!([bakes(stats), stats.draws_encoded], [0, 1]);
    }
    let page = screen.id("page");
    screen.ui().insert(page, 0, words("new", [100, 0, 40, 20]));
    let stats = screen.draw();
    assert_eq!([bakes(stats), stats.draws_encoded], [0, 1]);
}

#[test]
fn a_change_beside_charts_that_outgrow_the_atlas_costs_only_itself() {
    let view = panel().id("page").child(label("10").id("count"));
    let view = view.children(overlaid(0..6, [0, 40, 300, 160]));
    let mut screen = Screen::new(cramped(Fills::Auto), [300, 200], view);
    assert!(screen.draw().splits > 0);
    for count in 11..14 {
        screen.reword("count", &count.to_string());
        let stats = screen.draw();
        assert_eq!([bakes(stats), stats.draws_encoded, stats.splits], [0, 1, 0]);
    }
    // Of two tiles for each series, only the one under the change is needed.
    let page = screen.id("page");
    screen.ui().append(page, styled("background: #f008").styled(&place([280, 50, 9, 9])));
    assert!((1..=6).contains(&bakes(screen.draw())));
    assert_alike(&screen.picture(), &screen.afresh(Fills::Auto), 2);
}

#[test]
fn a_live_chart_encodes_and_bakes_only_itself() {
    let icon = |nth: u32| {
        sketch(move |cx| cx.fill(&Circle::new((8.0, 8.0), 3.0 + f64::from(nth)), Color::BLACK))
            .styled(&place([210 + 20 * nth, 20, 16, 16]))
    };
    let view = (panel().id("page").child(chart(0..3, [205, 5, 190, 140])))
        .children((0..5).map(icon))
        .child(chart(0..4, [5, 5, 190, 140]))
        .child(label("Title"));
    let mut screen = Screen::new(Fills::Auto, [400, 150], view);
    screen.draw();
    let page = screen.id("page");
    // Together these are several times the atlas.
    for step in 1..50 {
        let old = screen.ui().children(page)[0];
        screen.ui().remove(old);
        screen.ui().insert(page, 0, chart(step..step + 3, [205, 5, 190, 140 - step % 7]));
        let stats = screen.draw();
        assert_eq!([bakes(stats), stats.draws_encoded, stats.glyphs_rasterized], [1, 1, 0]);
    }
    assert_alike(&screen.picture(), &screen.afresh(Fills::Auto), 2);
    screen.resize([401, 150], 1.0);
    assert_eq!(bakes(screen.draw()), 0);
}

#[test]
fn a_cursor_that_moves_over_a_chart_is_baked_alone() {
    let view = sketch(|cx| {
        plot(cx, 0..4);
        let x = f64::from(cx.color().to_rgba8().r);
        cx.stroke(&Line::new((x, 0.0), (x, 200.0)), &Stroke::new(1.0), Color::BLACK);
    });
    let mut screen = Screen::new(Fills::Fragment, [300, 200], view.id("chart"));
    screen.draw();
    screen.restyle("chart", "color: #800");
    let stats = screen.draw();
    assert!(bakes(stats) == 1 && stats.bytes_uploaded < 8 * 4 * 200, "{stats:?}");
}

#[cfg(feature = "charts")]
#[test]
fn a_hover_over_the_kits_chart_bakes_nothing() {
    use cloisonne::render::{Renderer, Target};

    let mut app = cloisonne::harness::Harness::new(|ui| {
        let points = ui.signal(Points::from_values((0..5000).map(|x| f64::from(x % 700))));
        cloisonne::controls::chart([Series::area("Load", move |ui| points.read(ui))]).grow(1.0)
    });
    let (mut renderer, mut target) = (Renderer::new(&GPU, Fills::Auto).unwrap(), Target::new());
    assert!(bakes(renderer.render(&mut target, app.display_list()).unwrap()) > 0);
    for x in [100.0, 200.0, 500.0] {
        app.move_to((x, 100.0));
        let stats = renderer.render(&mut target, app.display_list()).unwrap();
        assert!(stats.damaged_area > 0);
        assert_eq!(bakes(stats), 0);
    }
}
