//! Shapes and strokes that have no end, or are not finite.

use cloisonne::display::Path;
use cloisonne::kurbo::{Arc, BezPath, Circle, CircleSegment, Ellipse, Line, PathEl};
use cloisonne::kurbo::{Point, RoundedRect, Shape, Stroke};

use super::*;

const WILD: [f64; 7] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 1e300, -1e30, 1e12];

fn painted(paint: impl Fn(&mut cloisonne::PaintCx<'_>) + 'static) -> Vec<Path> {
    let (app, _) = start((), |_| canvas(paint).size(80, 80));
    let path = |item: &Item| match item {
        Item::Path(path) => Some(Path::clone(path)),
        _ => None,
    };
    drawn(&app).filter_map(path).collect()
}

/// The number of segments that are kept of `shape`, which is none if it is left out.
fn segments(shape: impl Shape + 'static) -> usize {
    let paths = painted(move |cx| cx.stroke(&shape, &Stroke::new(1.0), Color::BLACK));
    assert!(paths.iter().all(|path| path.path.is_finite()));
    paths.iter().map(|path| path.path.elements().len()).sum()
}

#[test]
fn an_arc_of_countless_turns_is_left_out() {
    for sweep in WILD {
        assert_eq!(segments(CircleSegment::new((40.0, 40.0), 30.0, 0.0, 0.0, sweep)), 0);
        assert_eq!(segments(Arc::new((40.0, 40.0), (30.0, 30.0), 0.0, sweep, 0.0)), 0);
    }
    assert_eq!(segments(Arc::new((40.0, 40.0), (30.0, 30.0), 0.0, 3.0, 0.0)), 3);
}

#[test]
fn a_wild_size_or_angle_takes_few_segments() {
    for wild in WILD {
        let counts = [
            segments(Circle::new((40.0, 40.0), wild)),
            segments(Ellipse::new((40.0, 40.0), (wild, 9.0), 1.0)),
            segments(Arc::new((40.0, 40.0), (wild, wild), 0.0, 6.0, 0.0)),
            segments(Arc::new((40.0, 40.0), (9.0, 9.0), wild, 6.0, wild)),
            segments(CircleSegment::new((40.0, 40.0), 9.0, wild, 0.0, 6.0)),
            segments(RoundedRect::new(0.0, 0.0, wild, wild, wild)),
        ];
        assert!(counts.iter().all(|&count| count < 100), "{wild}: {counts:?}");
    }
}

#[test]
fn a_shape_of_ones_own_that_never_ends_is_left_out() {
    struct Endless(PathEl);
    impl Shape for Endless {
        type PathElementsIter<'a> = std::iter::Repeat<PathEl>;
        fn path_elements(&self, _: f64) -> Self::PathElementsIter<'_> {
            std::iter::repeat(self.0)
        }
        fn area(&self) -> f64 {
            0.0
        }
        fn perimeter(&self, _: f64) -> f64 {
            f64::INFINITY
        }
        fn winding(&self, _: Point) -> i32 {
            0
        }
        fn bounding_box(&self) -> Rect {
            Rect::new(0.0, 0.0, 9.0, 9.0)
        }
    }
    assert_eq!(segments(Endless(PathEl::LineTo(Point::new(9.0, 9.0)))), 0);
    assert_eq!(segments(Endless(PathEl::ClosePath)), 0);
}

#[test]
fn a_stored_path_is_kept_however_long_and_however_it_starts() {
    let line = |i: u32| PathEl::LineTo(Point::new(f64::from(i % 80), f64::from(i % 7)));
    let long = [PathEl::MoveTo(Point::ZERO)].into_iter().chain((1..300_000).map(line));
    assert_eq!(segments(BezPath::from_iter(long)), 300_000);
    assert_eq!(segments([PathEl::ClosePath, line(1), line(2)]), 2);
}

#[test]
fn a_stroke_with_endless_or_unusable_dashes_is_solid() {
    let is_dashed = |path: &BezPath, stroke: Stroke| {
        let path = path.clone();
        let paths = painted(move |cx| cx.stroke(&path, &stroke, Color::BLACK));
        !paths[0].stroke.as_ref().unwrap().dash_pattern.is_empty()
    };
    let dashes = |offset, pattern: &[f64]| Stroke::new(1.0).with_dashes(offset, pattern);
    let line = Line::new((0.0, 9.0), (80.0, 9.0)).to_path(1.0);
    assert!(is_dashed(&line, dashes(1e300, &[0.0, 0.01])));
    for pattern in [[1e-9; 2], [0.0; 2], [-1.0, 2.0], [f64::NAN, 1.0], [f64::INFINITY, 1.0]] {
        assert!(!is_dashed(&line, dashes(0.0, &pattern)), "{pattern:?}");
    }
    assert!(!is_dashed(&line, dashes(f64::NAN, &[1.0, 1.0])));
    assert!(!is_dashed(&line, dashes(0.0, &[&[0.0; 100_000][..], &[1.0]].concat())));
    assert!(!is_dashed(&line, Stroke { width: 1e6, ..dashes(0.0, &[0.001, 0.001]) }));
    let there_and_back = BezPath::from_svg(&format!("M0 0{}", "L80 9Z".repeat(1000))).unwrap();
    assert!(!is_dashed(&there_and_back, dashes(0.0, &[0.01, 0.01])));
}
