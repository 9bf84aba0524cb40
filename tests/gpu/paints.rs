//! What has no browser reference: dashes, dots and images; and dithering and hard stops.

use cloisonne::prelude::*;
use cloisonne::render::{Fills, Picture};

use crate::screen::*;

/// The lengths of the dark and light runs along a row.
fn runs(picture: &Picture, y: u32) -> Vec<usize> {
    let dark: Vec<_> = (0..picture.width()).map(|x| picture.pixel(x, y)[0] < 128).collect();
    dark.chunk_by(|a, b| a == b).map(<[_]>::len).collect()
}

#[test]
fn dashes_are_even_and_meet_at_the_corners() {
    for fills in MODES {
        let picture =
            picture(fills, [204, 104], styled("border: 4px dashed black; background: white"));
        let runs = runs(&picture, 1);
        assert_eq!(runs[1..20], [8, 12].repeat(10)[..19]);
        assert_eq!([runs[0], runs[20]], [8, 8]);
        for corner in [[0, 0], [203, 0], [203, 103], [0, 103]] {
            assert_pixel(&picture, corner, BLACK, 0);
        }
        assert!(self::runs(&picture, 4).len() <= 3, "the dashes are wider than the border");
    }
}

#[test]
fn dots_are_round_and_show_the_fill_between_them() {
    let picture =
        picture(Fills::Auto, [210, 110], styled("border: 10px dotted black; background: red"));
    assert_eq!(runs(&picture, 5), [10; 21]);
    assert_pixel(&picture, [35, 5], RED, 0);
    let cell = pixels(&picture).filter(|([x, y], _)| (15..35).contains(x) && *y < 10);
    let area: f64 = cell.map(|(_, [r, ..])| 1.0 - f64::from(r) / 255.0).sum();
    assert!((area - std::f64::consts::PI * 25.0).abs() < 1.5, "{area}");
}

#[test]
fn dashes_follow_round_corners() {
    let picture =
        picture(Fills::Auto, [120, 120], styled("border: 4px dashed black; border-radius: 50%"));
    let is_dark = |step: u32| {
        let (sin, cos) = (f64::from(step) / 2.0).to_radians().sin_cos();
        picture.pixel((60.0 + 58.0 * cos) as u32, (60.0 + 58.0 * sin) as u32)[0] < 128
    };
    let ring: Vec<_> = (0..720).map(is_dark).collect();
    let lengths: Vec<_> =
        ring.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[_]>::len).collect();
    assert_eq!(lengths.len(), 20);
    assert!(lengths.iter().all(|length| (18..=25).contains(length)), "{lengths:?}");
}

#[test]
fn a_border_takes_a_gradient() {
    let stops = [Color::from_rgb8(0, 0, 255), Color::from_rgb8(255, 0, 0)];
    for fills in MODES {
        let view = styled("background: lime").border(8, Gradient::css_linear(90.0, stops));
        let picture = picture(fills, [255, 40], view);
        for x in [0, 100, 254] {
            assert_pixel(&picture, [x, 3], [x as u8, 0, 255 - x as u8, 255], 1);
        }
        assert_pixel(&picture, [8, 8], LIME, 0);
    }
}

fn image(side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let texels = (0..side * side).flat_map(|index| texel(index % side, index / side));
    Image::from_rgba(side, side, texels.collect()).unwrap()
}

#[test]
fn an_image_at_its_own_size_is_exact_and_tiles() {
    let texel = |x: u32, y: u32| [(x * 16) as u8, (y * 16) as u8, ((x ^ y) & 1) as u8 * 255, 255];
    for fills in MODES {
        let picture = picture(fills, [40, 40], panel().background_layers([image(16, texel)]));
        pixels(&picture)
            .for_each(|([x, y], _)| assert_pixel(&picture, [x, y], texel(x % 16, y % 16), 1));
    }
}

#[test]
fn an_image_covers_its_panel_within_corners_and_border() {
    let quarters = image(32, |x, y| [RED, LIME, BLUE, BLACK][(x / 16 + y / 16 * 2) as usize]);
    let view = styled("border-radius: 30px; border: 3px solid white").background(quarters);
    let picture = picture(Fills::Auto, [100, 60], view);
    let probes = [
        ([25, 15], RED),
        ([75, 15], LIME),
        ([25, 45], BLUE),
        ([75, 45], BLACK),
        ([5, 5], WHITE),
        ([40, 2], WHITE),
    ];
    probes.into_iter().for_each(|(at, color)| assert_pixel(&picture, at, color, 0));
}

#[test]
fn a_shrunken_image_is_averaged() {
    let stripes = image(500, |x, _| if x % 2 == 0 { BLACK } else { WHITE });
    let picture = picture(Fills::Auto, [37, 37], panel().background(stripes));
    pixels(&picture).for_each(|(at, _)| assert_pixel(&picture, at, [128, 128, 128, 255], 6));
}

#[test]
fn the_colour_of_clear_texels_does_not_bleed() {
    let half = image(2, |x, _| if x == 0 { RED } else { [0, 255, 0, 0] });
    let picture = picture(Fills::Auto, [40, 40], panel().background(half));
    assert!(pixels(&picture).all(|(_, [r, g, b, _])| r == 255 && g == b));
    assert_pixel(&picture, [20, 20], [255, 134, 134, 255], 2);
}

#[test]
fn a_slow_ramp_is_dithered() {
    for fills in MODES {
        let picture = picture(
            fills,
            [512, 128],
            styled("background: linear-gradient(90deg, #202020, #242424)"),
        );
        for x in 0..512 {
            let mean = (0..128).map(|y| f64::from(picture.pixel(x, y)[0])).sum::<f64>() / 128.0;
            let ideal = 32.0 + 4.0 * (f64::from(x) + 0.5) / 512.0;
            assert!((mean - ideal).abs() < 0.15, "column {x} is {mean}, not {ideal}");
        }
    }
}

#[test]
fn hard_stops_are_anti_aliased_and_otherwise_crisp() {
    for fills in MODES {
        let edge = |at: f32| {
            let view =
                styled(&format!("background: linear-gradient(90deg, black {at}px, white 0)"));
            let picture = picture(fills, [40, 4], view);
            [19, 20, 21].map(|x| picture.pixel(x, 2)[0])
        };
        assert_eq!(edge(20.0), [0, 255, 255]);
        assert_eq!(edge(20.25), [0, 191, 255]);
    }
}

#[test]
fn layers_that_meet_along_a_hard_stop_leave_no_seam() {
    for degrees in [45, 90, 155, 333] {
        let half = |degrees| format!("linear-gradient({degrees}deg, black 50%, transparent 0)");
        let view = styled(&format!("background: {}, {}", half(degrees), half(degrees + 180)));
        let picture = picture(Fills::Auto, [41, 41], view);
        pixels(&picture).for_each(|(at, _)| assert_pixel(&picture, at, BLACK, 8));
    }
}
