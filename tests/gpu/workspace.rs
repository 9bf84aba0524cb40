//! vello's buffers: that they are large enough for any bake, and that they go.

use cloisonne::kurbo::{BezPath, Cap, Circle, Join, Point, Stroke};
use cloisonne::prelude::*;
use cloisonne::render::Fills;

use crate::screen::*;

#[test]
fn a_gradient_that_fills_a_window_leaves_only_its_bake_on_the_device() {
    let gpu = own_gpu();
    let view = styled("background: linear-gradient(in srgb, red, lime, blue)");
    let mut screen = Screen::new(Fills::Vello, [1000, 800], view).on(&gpu);
    assert!(screen.draw().vello_calls > 0);
    assert_eq!(screen.renderer.workspace_bytes(), 0);
    assert!(mebibytes(&gpu).is_none_or(|held| held < 12), "{:?} MiB", mebibytes(&gpu));
}

#[test]
fn bakes_that_follow_one_another_share_buffers_until_they_stop() {
    let view = styled("background: linear-gradient(red, blue)").id("card");
    let mut screen = Screen::new(Fills::Vello, [200, 100], view);
    let turn = |screen: &mut Screen, degrees: u32| {
        screen.restyle("card", &format!("background: linear-gradient({degrees}deg, red, blue)"));
        assert_eq!(screen.draw().vello_calls, 1);
        screen.renderer.workspace_bytes()
    };
    let [first, second, third] = [10, 20, 30].map(|degrees| turn(&mut screen, degrees));
    assert!(first == 0 && (1..2 << 20).contains(&second) && third == second, "{second}");
    screen.renderer.rest();
    assert_eq!(screen.renderer.workspace_bytes(), 0);

    assert_eq!([40, 50].map(|degrees| turn(&mut screen, degrees)), [0, second]);
    (0..9).for_each(|_| _ = screen.draw());
    assert_eq!(screen.renderer.workspace_bytes(), 0);
}

/// `count` subpaths, each of which `add` makes from points that are scattered `spread` apart.
fn scattered(count: usize, spread: f64, add: fn(&mut BezPath, [Point; 3])) -> BezPath {
    let (mut path, mut turn) = (BezPath::new(), 0.0);
    for index in 0..count {
        let start = Point::new(index as f64 * 37.7 % 256.0, index as f64 * 11.3 % 256.0);
        path.move_to(start);
        let near = [1.0, 0.7, 0.9].map(|share| {
            turn += 2.4 + index as f64;
            start + cloisonne::kurbo::Vec2::from_angle(turn) * spread * share
        });
        add(&mut path, near);
    }
    path
}

/// vello draws nothing at all when a buffer overflows, so the dot that is baked last shows that none did.
#[test]
fn each_kind_of_outline_has_room_in_its_buffers() {
    let kinds: [fn(&mut BezPath, [Point; 3]); 4] = [
        |path, [a, ..]| path.line_to(a),
        |path, points| points.into_iter().for_each(|point| path.line_to(point)),
        |path, [a, b, c]| path.curve_to(a, b, c),
        // This doubles back on itself, in a cusp.
        |path, [a, _, c]| path.curve_to(a, a.midpoint(c), path.current_position().unwrap()),
    ];
    let pens = [
        None,
        Some(Stroke::new(1.0).with_join(Join::Bevel).with_caps(Cap::Butt)),
        Some(Stroke::new(120.0)),
        Some(
            Stroke::new(30.0).with_join(Join::Miter).with_miter_limit(40.0).with_caps(Cap::Square),
        ),
        Some(Stroke::new(6.0).with_dashes(0.0, [9.0, 14.0])),
    ];
    for (kind, add) in kinds.into_iter().enumerate() {
        for (spread, count) in [(0.0001, 1500), (3.0, 1500), (200.0, 300)] {
            for pen in pens.clone() {
                let case = format!("kind {kind}, spread {spread}, {pen:?}");
                let path = scattered(count, spread, add);
                let view = sketch(move |cx| {
                    match &pen {
                        Some(pen) => cx.stroke(&path, pen, Color::BLACK),
                        None => cx.fill(&path, Color::BLACK),
                    }
                    cx.fill(&Circle::new((20.0, 20.0), 5.0), Color::from_rgb8(255, 0, 0));
                });
                let mut screen = Screen::new(Fills::Vello, [256, 256], view);
                let stats = screen.draw();
                assert_eq!([stats.vello_calls, stats.cpu_bakes], [1, 0], "{case}");
                assert_eq!(screen.picture().pixel(20, 20), RED, "{case}");
            }
        }
    }
}
