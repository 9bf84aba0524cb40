//! The clips and transforms that a widget applies to its own painting.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use cloisonne::PaintCx;
use cloisonne::kurbo::{Affine, Circle, Point, Rect, Shape, Triangle};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Picture};
use cloisonne::text::TextLayout;

use crate::screen::*;

const SIZE: [u32; 2] = [100, 100];
const ALL: Rect = Rect::new(0.0, 0.0, 100.0, 100.0);

fn painted(fills: Fills, paint: impl Fn(&mut PaintCx<'_>) + 'static) -> Picture {
    picture(fills, SIZE, canvas(paint).size(100, 100))
}

/// One of each kind of item.
fn scene(cx: &mut PaintCx<'_>) {
    cx.fill_rect(Rect::new(10.0, 10.0, 60.0, 30.0), 5.0, Color::from_rgb8(255, 0, 0));
    cx.fill(&Circle::new((40.0, 50.0), 15.0), Color::from_rgb8(0, 0, 255));
    let green = Image::from_rgba(1, 1, vec![0, 255, 0, 255]).unwrap();
    cx.image(Rect::new(60.0, 40.0, 80.0, 60.0), &green);
    cx.text(&mut TextLayout::new("Text"), Point::new(20.0, 66.0));
}

#[test]
fn a_transform_gives_what_the_same_one_in_a_style_does() {
    let turn = Affine::scale_about(1.2, (50.0, 50.0)).then_rotate_about(0.5, (50.0, 50.0));
    for fills in MODES {
        let styled = canvas(scene).size(100, 100).css("scale: 1.2; rotate: 0.5rad");
        let own = painted(fills, move |cx| cx.with_transform(turn, scene));
        assert_alike(&own, &picture(fills, SIZE, styled), 3);
    }
}

#[test]
fn what_is_tiny_before_its_transform_is_not_snapped_away() {
    let found = painted(Fills::Auto, |cx| {
        cx.with_transform(Affine::scale(10.0), |cx| {
            cx.with_transform(Affine::scale(10.0), |cx| {
                assert!((cx.visible().x1 - 1.0).abs() < 1e-9);
                cx.fill_rect(Rect::new(0.2, 0.3, 0.4, 0.45), 0.0, Color::BLACK);
            });
        });
    });
    assert_eq!(ink(&found), [20, 30, 39, 44]);
}

/// The share of a pixel that lies within a shape whose features are all wider than a pixel.
fn coverage(shape: &impl Shape, [x, y]: [u32; 2]) -> f64 {
    let sampled = |side: u32| {
        let along =
            |start: u32, step: u32| f64::from(start) + (f64::from(step) + 0.5) / f64::from(side);
        let points =
            (0..side * side).map(|at| Point::new(along(x, at % side), along(y, at / side)));
        points.filter(|&point| shape.contains(point)).count() as f64 / f64::from(side * side)
    };
    match sampled(6) {
        whole @ (0.0 | 1.0) => whole,
        _ => sampled(32),
    }
}

fn assert_clips_to(shape: impl Shape + Copy + 'static) {
    const AFTERWARDS: Rect = Rect::new(95.0, 95.0, 100.0, 100.0);
    for fills in MODES {
        let clipped = painted(fills, move |cx| {
            cx.with_clip(&shape, |cx| cx.fill_rect(ALL, 0.0, Color::BLACK));
            cx.fill_rect(AFTERWARDS, 0.0, Color::BLACK);
        });
        for (at, _) in pixels(&clipped) {
            let grey = (255.0 * (1.0 - coverage(&shape, at) - coverage(&AFTERWARDS, at))) as u8;
            assert_pixel(&clipped, at, [grey, grey, grey, 255], 32);
        }
    }
}

#[test]
fn a_clip_keeps_what_its_shape_covers_and_ends_with_its_call() {
    assert_clips_to(Rect::new(10.0, 20.0, 70.0, 50.0));
    assert_clips_to(Rect::new(10.0, 20.0, 70.0, 80.0).to_rounded_rect((20.0, 0.0, 8.0, 3.0)));
    assert_clips_to(Circle::new((50.0, 50.0), 30.0));
    assert_clips_to(Triangle::new((10.0, 80.0), (50.0, 5.0), (90.0, 70.0)));
}

#[test]
fn clips_nest_and_follow_the_transform_around_them() {
    let found = painted(Fills::Auto, |cx| {
        cx.with_clip(&Rect::new(0.0, 0.0, 60.0, 100.0).to_path(0.1), |cx| {
            cx.with_transform(Affine::translate((40.0, 10.0)), |cx| {
                cx.with_clip(&Rect::new(0.0, 0.0, 50.0, 20.0), |cx| {
                    cx.fill_rect(ALL.inflate(50.0, 50.0), 0.0, Color::BLACK);
                });
            });
        });
    });
    assert_eq!(ink(&found), [40, 10, 59, 29]);
}

#[test]
fn a_clip_or_transform_that_makes_no_sense_paints_nothing() {
    let found = painted(Fills::Auto, |cx| {
        for scale in [0.0, f64::NAN, 1e300, 1e20] {
            cx.with_transform(Affine::scale(scale), scene);
        }
        cx.with_clip(&Rect::new(0.0, 0.0, f64::NAN, 9.0), scene);
        cx.with_clip(&cloisonne::kurbo::BezPath::new(), scene);
    });
    assert!(pixels(&found).all(|(_, pixel)| pixel == WHITE));
}

#[test]
fn a_repainted_clip_leaves_nothing_behind() {
    let (side, text) = (Rc::new(Cell::new(90.0)), RefCell::new(TextLayout::new("Text")));
    let read = side.clone();
    let view = canvas(move |cx| match read.get() {
        0.0 => cx.text(&mut text.borrow_mut(), Point::ZERO),
        side => cx.with_clip(&Triangle::new((0.0, 0.0), (side, 0.0), (0.0, side)), scene),
    });
    let mut screen = Screen::new(Fills::Auto, SIZE, view.id("it").size(100, 100));
    for next in [50.0, 0.0, 99.0] {
        screen.draw();
        side.set(next);
        let it = screen.id("it").typed::<Canvas>();
        screen.ui().update(it, |_, cx| cx.request_paint());
        assert_alike(&screen.picture(), &screen.afresh(Fills::Auto), 1);
    }
}
