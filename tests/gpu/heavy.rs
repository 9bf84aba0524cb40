//! Scenes that outgrow vello's buffers are drawn to their last panel and last pixel.
//!
//! By default the largest are scaled down, with budgets that force the same splitting.

use cloisonne::host::FontSource;
use cloisonne::kurbo::{BezPath, Stroke};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Picture, RenderOptions, RenderStats, Renderer};

use crate::screen::*;

fn is_full_size() -> bool {
    std::env::var_os("CLOISONNE_FULL_SIZE").is_some()
}

fn budgets(fills: Fills) -> RenderOptions {
    if is_full_size() { fills.into() } else { cramped(fills) }
}

/// Lays the scene out once, and draws it in each mode.
fn in_every_mode(
    mut screen: Screen,
    options: fn(Fills) -> RenderOptions,
    check: impl Fn(Fills, RenderStats, &Picture),
) {
    for fills in MODES {
        screen.renderer = Renderer::new(&GPU, options(fills)).unwrap();
        let stats = screen.draw();
        check(fills, stats, &screen.target.read().unwrap());
    }
}

#[test]
fn panels_with_distinct_gradients() {
    let [columns, rows] = if is_full_size() { [400, 250] } else { [60, 50] };
    // No two panels have the same first stop.
    let top = |index: u32| [index as u8, (index >> 8) as u8, (index >> 16) as u8 * 90];
    let cells = (0..columns * rows).map(|index| {
        let [r, g, b] = top(index);
        let stops = [(0.25, Color::from_rgb8(r, g, b)), (0.75, Color::WHITE)];
        panel().size(6, 6).background(Gradient::css_linear(180.0, stops))
    });
    let screen = Screen::new(Fills::Auto, [6 * columns, 6 * rows], row().wrap().children(cells));
    in_every_mode(screen, budgets, |fills, stats, picture| {
        let count = (columns * rows) as usize;
        assert_eq!(stats.vello_fills + stats.fragment_fills, count);
        if fills == Fills::Vello {
            assert!(stats.vello_bakes == count && stats.vello_calls > 1, "{stats:?}");
            assert!(is_full_size() || stats.splits > 0);
        }
        for index in 0..columns * rows {
            let [r, g, b] = top(index);
            assert_pixel(
                picture,
                [index % columns * 6 + 5, index / columns * 6],
                [r, g, b, 255],
                1,
            );
        }
    });
}

#[test]
fn overlapping_clipped_panels_with_text() {
    let count = if is_full_size() { 100_000 } else { 3000 };
    let look = css(
        "overflow: hidden; border-radius: 8px; border: 1px solid; background: #fc8; white-space: nowrap",
    );
    let card = |index: u32, [x, y]: [u32; 2]| {
        let words = label(format!("{index} is cut off here")).font_size(12 + index as i32 % 9);
        row().styled(&look).styled(&place([x, y, 64, 24])).child(words)
    };
    let last = || card(count, [736, 576]).background(Color::from_rgb8(0, 255, 0));
    let crowd = (0..count - 1).map(|index| card(index, [index * 37 % 737, index * 101 % 577]));
    let alone = picture(Fills::Fragment, [800, 600], panel().child(last()));
    let screen = Screen::new(Fills::Auto, [800, 600], panel().children(crowd).child(last()));
    in_every_mode(screen, budgets, |_, stats, picture| {
        assert_eq!(stats.vello_fills + stats.fragment_fills, count as usize);
        assert!(is_full_size() || stats.splits > 0, "{stats:?}");
        for at in (744..792).flat_map(|x| (576..600).map(move |y| [x, y])) {
            assert_pixel(picture, at, alone.pixel(at[0], at[1]), 1);
        }
    });
}

#[test]
fn a_window_full_of_cjk_text() {
    let [columns, rows] = if is_full_size() { [192, 108] } else { [40, 30] };
    let line = |row: u32| {
        let han = (0..columns).filter_map(|column| char::from_u32(0x4e00 + row * columns + column));
        label(han.collect::<String>()).styled(&place([0, 20 * row, 20 * columns + 20, 20]))
    };
    let view = styled("font-size: 20px; line-height: 20px").children((0..rows).map(line));
    let screen =
        Screen::with_fonts(FontSource::System, Fills::Auto, [20 * columns, 20 * rows], view);
    in_every_mode(screen, budgets, |_, stats, picture| {
        let count = (columns * rows) as usize;
        assert!(
            stats.glyphs_rasterized >= count * 9 / 10,
            "this needs a CJK font, such as fonts-noto-cjk"
        );
        assert!(is_full_size() || stats.splits > 0);
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let mut cell =
                (3..17).flat_map(|y| (3..17).map(move |x| (20 * column + x, 20 * row + y)));
            assert!(cell.any(|(x, y)| picture.pixel(x, y) != WHITE), "({column}, {row}) is blank");
        }
    });
}

#[test]
fn large_fills_of_many_layers() {
    let side = if is_full_size() { 2048 } else { 128 };
    for (layers, is_baked) in [(8, true), (16, false)] {
        let fill = |degrees: u32| {
            let layer = format!("linear-gradient({degrees}deg, red, blue, red, blue, red)");
            styled(&format!("flex-grow: 1; background: {}", vec![layer; layers].join(",")))
        };
        let screen = Screen::new(Fills::Auto, [2 * side, side], row().children([0, 180].map(fill)));
        in_every_mode(screen, RenderOptions::from, |fills, stats, picture| {
            assert!(fills != Fills::Vello || is_baked == (stats.vello_fills == 2));
            assert_pixel(picture, [0, 0], RED, 5);
            assert_pixel(picture, [2 * side - 1, side - 1], RED, 5);
        });
    }
}

#[test]
fn a_path_of_a_million_segments() {
    // Short steps along 100 level lines, of which the last ends in the last pixel.
    let (mut path, steps) = (BezPath::new(), if is_full_size() { 10_000 } else { 1200 });
    for y in (0..100).map(|line| f64::from(4 * line + 3)) {
        path.move_to((0.0, y));
        (1..=steps).for_each(|step| path.line_to((f64::from(800 * step) / f64::from(steps), y)));
    }
    let view = sketch(move |cx| cx.stroke(&path, &Stroke::new(2.0), Color::BLACK));
    in_every_mode(
        Screen::new(Fills::Auto, [800, 400], view),
        RenderOptions::from,
        |_, stats, picture| {
            assert_eq!(stats.cpu_bakes, 1, "it is too long for the compute pipeline");
            for (x, y) in [0, 401, 799].into_iter().flat_map(|x| (0..400).map(move |y| (x, y))) {
                assert_pixel(picture, [x, y], if y % 4 < 2 { WHITE } else { BLACK }, 2);
            }
        },
    );
}

/// Together, but not one by one, these are more than one call to vello holds.
#[test]
fn many_long_paths() {
    let comb = |index: u32| {
        let mut path = BezPath::new();
        path.move_to((0.0, 10.0));
        (0..=40_000)
            .for_each(|step| path.line_to((f64::from(step) * 0.005, f64::from(step % 2) * 0.01)));
        path.line_to((200.0, 10.0));
        sketch(move |cx| cx.fill(&path, Color::BLACK)).styled(&place([0, 10 * index, 200, 10]))
    };
    let count = if is_full_size() { 100 } else { 20 };
    let screen =
        Screen::new(Fills::Auto, [200, 10 * count], panel().children((0..count).map(comb)));
    in_every_mode(screen, RenderOptions::from, |fills, stats, picture| {
        assert!(fills != Fills::Vello || stats.vello_calls > 1, "{stats:?}");
        (0..count).for_each(|index| assert_pixel(picture, [199, 10 * index + 9], BLACK, 1));
    });
}

#[test]
fn sixty_four_nested_clips_and_opacity_groups() {
    let [width, height] = if is_full_size() { [1920, 1080] } else { [320, 200] };
    let level =
        css("flex-grow: 1; padding: 1px; overflow: hidden; border-radius: 20px; opacity: 0.99");
    let core = styled("flex-grow: 1; margin: -100px; background: black");
    let view = (0..64).fold(core, |inner, _| row().styled(&level).child(inner));
    in_every_mode(
        Screen::new(Fills::Auto, [width, height], view),
        RenderOptions::from,
        |_, stats, picture| {
            assert_eq!(stats.layers, 64);
            // Each layer rounds to a whole level.
            let grey = (255.0 * (1.0 - 0.99f32.powi(64))) as u8;
            assert_pixel(picture, [width / 2, height - 64], [grey, grey, grey, 255], 8);
            assert_pixel(picture, [width / 2, height - 63], WHITE, 0);
            assert_pixel(picture, [65, 65], WHITE, 0);
        },
    );
}

#[test]
fn an_8k_target_with_a_panel_of_6000_by_3400() {
    let view = panel()
        .child(
            styled("background: red; border-radius: 40px 0 0").styled(&place([0, 0, 6000, 3400])),
        )
        .child(
            styled("background: linear-gradient(lime, blue 90%)")
                .styled(&place([7580, 4220, 100, 100])),
        );
    let options = |fills| {
        // Baking 20 megapixels takes a software adapter too long.
        let mut options = RenderOptions::from(fills);
        options.bake_atlas_side /= if is_full_size() { 1 } else { 4 };
        options
    };
    in_every_mode(
        Screen::new(Fills::Auto, [7680, 4320], view),
        options,
        |fills, stats, picture| {
            assert!(fills != Fills::Vello || stats.vello_fills == 1 + usize::from(is_full_size()));
            let probes = [
                ([3, 3], WHITE),
                ([2048, 2048], RED),
                ([5999, 3399], RED),
                ([6000, 3399], WHITE),
                ([7679, 4319], BLUE),
            ];
            probes.into_iter().for_each(|(at, color)| assert_pixel(picture, at, color, 0));
        },
    );
}

#[test]
fn a_path_larger_than_the_atlas_has_no_seams() {
    let view =
        sketch(|cx| cx.fill(&cloisonne::kurbo::Circle::new((300.0, 200.0), 340.0), Color::BLACK));
    in_every_mode(Screen::new(Fills::Auto, [600, 400], view), cramped, |_, stats, picture| {
        assert!(stats.splits > 0);
        assert!(pixels(picture).all(|([x, _], pixel)| pixel == BLACK || !(30..570).contains(&x)));
        assert_pixel(picture, [599, 399], WHITE, 0);
    });
}

#[test]
fn the_deepest_nest_of_groups_and_clips_is_drawn_on_a_small_stack() {
    let nest = || {
        let level = || panel().size(16, 16).css("opacity: 0.9999; overflow: hidden").radius(2);
        let innermost = level().css("background: blue");
        (0..250).fold(innermost, |inner, _| level().child(inner))
    };
    let picture = on_small_stack(|| picture(Fills::Fragment, [16, 16], nest()));
    let [red, green, blue, _] = picture.pixel(8, 8);
    assert!(red < 8 && green < 8 && blue == 255, "{red} {green} {blue}");
}
