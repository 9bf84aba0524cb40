//! vello and the fragment pass draw the same panels.

use cloisonne::kurbo::{Affine, Rect};
use cloisonne::peniko::{self, color::ColorSpaceTag};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Picture};
use proptest::prelude::*;
use proptest::sample::select;

use crate::screen::*;

const CELL: u32 = 72;

fn color() -> impl Strategy<Value = String> {
    let alpha = prop_oneof![2 => Just(255u8), 1 => any::<u8>()];
    (any::<[u8; 3]>(), alpha).prop_map(|([r, g, b], a)| format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
}

fn gradient() -> impl Strategy<Value = String> {
    let kind = prop_oneof![
        (0..360).prop_map(|degrees| format!("linear-gradient({degrees}deg")),
        (select(&["circle", "ellipse", "closest-side", "20px 35px"]), -20..120, -20..120)
            .prop_map(|(size, x, y)| format!("radial-gradient({size} at {x}% {y}%")),
    ];
    let stops = prop::collection::vec(color(), 2..6);
    (kind, stops).prop_map(|(kind, stops)| format!("{kind}, {})", stops.join(", ")))
}

fn panel_css() -> impl Strategy<Value = String> {
    let fill = prop_oneof![
        1 => color(),
        4 => gradient(),
        1 => (gradient(), gradient(), color()).prop_map(|(a, b, c)| format!("{a}, {b} {c}")),
    ];
    let radii = prop_oneof![
        (0..30).prop_map(|radius| format!("{radius}px")),
        // Along an ellipse under a pixel thick, distance is a poor guide to area.
        [20..70, 20..70, 20..70, 20..70].prop_map(|[a, b, c, d]| format!("{a}% {b}% / {c}% {d}%")),
    ];
    let border = prop_oneof![
        2 => Just("none".to_owned()),
        1 => (1..6, color()).prop_map(|(width, color)| format!("{width}px solid {color}")),
    ];
    let corners = select(&["round", "round", "squircle", "bevel"]);
    let extra = select(&[
        "",
        "",
        "",
        "rotate: 20deg",
        "scale: 0.7 1.1",
        "opacity: 0.6",
        "translate: 0.3px 0.6px",
        "filter: blur(1px) grayscale(0.5)",
        "clip-path: circle(45%)",
        "mask: radial-gradient(black, transparent)",
        "mix-blend-mode: multiply",
    ]);
    ([8..50, 8..50], fill, radii, border, corners, extra).prop_map(
        |([width, height], fill, radii, border, corners, extra)| {
            format!(
                "width: {width}px; height: {height}px; background: {fill}; border: {border}; \
                 border-radius: {radii}; corner-shape: {corners}; {extra}"
            )
        },
    )
}

/// How far a channel changes among the pixel's neighbours.
fn contrast(picture: &Picture, [x, y]: [u32; 2]) -> u8 {
    let near = |at: u32, size: u32| at.saturating_sub(1)..(at + 2).min(size);
    let around =
        near(y, picture.height()).flat_map(|y| near(x, picture.width()).map(move |x| (x, y)));
    around.map(|(a, b)| distance(picture.pixel(a, b), picture.pixel(x, y))).fold(0, u8::max)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn vello_and_fragment_agree(
        panels in prop::collection::vec(panel_css(), 24),
        scale in select(&[1.0, 1.25, 2.0]),
    ) {
        let cells = (0..).zip(&panels).map(|(index, panel)| {
            let cell = place([index % 6 * CELL, index / 6 * CELL, CELL, CELL]);
            row().styled(&cell).padding(11).child(styled(panel))
        });
        let mut screen = Screen::new(Fills::Vello, [1, 1], panel().children(cells));
        screen.resize([6, 4].map(|cells| (f64::from(cells * CELL) * scale) as u32), scale);
        prop_assert!(screen.draw().vello_fills >= panels.len() / 2);
        let (vello, fragment) = (screen.picture(), screen.afresh(Fills::Fragment));
        let mut strays = [0; 24];
        for ((at, a), (_, b)) in pixels(&vello).zip(pixels(&fragment)).filter(|(a, b)| a != b) {
            // Where a ramp turns, a pixel's centre and its mean differ by up to a quarter of the
// contrast. Area and distance differ by more only at the tip of a sharp corner.
            let contrast = contrast(&fragment, at).max(contrast(&vello, at));
            let [column, row] = at.map(|at| (f64::from(at) / scale) as usize / CELL as usize);
            let index = row * 6 + column;
            strays[index] += u32::from(distance(a, b) > 3 + contrast / 4);
            let agrees = distance(a, b) <= 3 + contrast / 2 && strays[index] <= 4;
            prop_assert!(agrees, "{at:?}: {a:?} and {b:?} in {}", panels[index]);
        }
    }
}

#[test]
fn a_skewed_brush_is_the_same_from_every_baker() {
    let skew = Affine::new([1.5, 0.2, 0.7, 0.6, 3.0, -4.0]);
    let line = peniko::Gradient::new_linear((0.0, 0.0), (30.0, 40.0));
    let ramps = [
        line.clone(),
        line.with_interpolation_cs(ColorSpaceTag::Oklab),
        peniko::Gradient::new_radial((0.0, 0.0), 50.0),
    ];
    for (fills, index) in MODES.into_iter().flat_map(|fills| [0, 1, 2].map(|index| (fills, index)))
    {
        let ramp = ramps[index].clone().with_stops([Color::BLACK, Color::WHITE]);
        let area = Rect::new(-99.0, -99.0, 199.0, 199.0);
        let view = sketch(move |cx| cx.fill_with(skew, peniko::Fill::NonZero, &area, ramp.clone()));
        let picture = picture(fills, [60, 40], view);
        for (x, y) in [(25, 9), (30, 20), (50, 15)] {
            let point = (skew.inverse()
                * cloisonne::kurbo::Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5))
            .to_vec2();
            let along = point.dot((30.0, 40.0).into()) / 2500.0;
            let lightness =
                peniko::color::OpaqueColor::<peniko::color::Oklab>::new([along as f32, 0.0, 0.0]);
            let grey = [
                (255.0 * along).round() as u8,
                lightness.to_rgba8().r,
                (5.1 * point.length()).round() as u8,
            ][index];
            assert_pixel(&picture, [x, y], [grey, grey, grey, 255], 3);
        }
    }
}
