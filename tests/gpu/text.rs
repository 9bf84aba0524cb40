//! Text, scale factors, and lines far down a list.

use cloisonne::Input;
use cloisonne::kurbo::Vec2;
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Picture};

use crate::screen::*;

fn written(words: &str, size: f64, scale: f64) -> Picture {
    let view = row().padding(7.3).child(label(words).font_size(size));
    let mut screen = Screen::new(Fills::Auto, [1, 1], view);
    screen.resize([160, 100], scale);
    screen.picture()
}

#[test]
fn text_is_rasterised_for_the_scale_and_stands_on_a_pixel_edge() {
    for scale in [1.25, 1.5, 1.75, 2.333] {
        let picture = written("E", 16.0, scale);
        let [left, top, right, bottom] = ink(&picture);
        let native = ink(&written("E", 16.0 * scale, 1.0));
        assert_eq!(bottom - top, native[3] - native[1]);
        // Stretched or misplaced text has a grey row along its top and bottom bars.
        for y in [top, bottom] {
            assert_pixel(&picture, [(left + right) / 2, y], BLACK, 12);
        }
    }
}

#[test]
fn text_takes_a_gradient_at_any_size() {
    let stops = [Color::from_rgb8(255, 0, 0), Color::from_rgb8(0, 0, 255)];
    // The larger is baked as a path is, and the smaller comes from the glyph atlas.
    for size in [60, 200] {
        let words = || label("HHH").font_size(size).text_wrap(cloisonne::style::TextWrap::NoWrap);
        let plain = picture(Fills::Auto, [510, 300], words());
        let filled =
            picture(Fills::Auto, [510, 300], words().text_fill(Gradient::css_linear(90.0, stops)));
        assert!(pixels(&plain).filter(|(_, pixel)| *pixel == BLACK).count() > 500);
        for ([x, y], pixel) in pixels(&plain) {
            let along = (x / 2) as u8;
            match pixel {
                BLACK => assert_pixel(&filled, [x, y], [255 - along, 0, along, 255], 2),
                WHITE => assert_pixel(&filled, [x, y], WHITE, 1),
                _ => {}
            }
        }
    }
}

#[test]
fn after_a_change_of_scale_the_pixels_are_those_of_a_fresh_start() {
    let start = |fills, scale: f64| {
        let card = styled(
            "margin: 5.5px; padding: 7px; border: 1.5px solid; border-radius: 9px; \
             background: linear-gradient(gold, teal); box-shadow: 0 2px 4px gray",
        );
        let view = column().child(card.child(label("Words that wrap in a card of this width")));
        let mut screen = Screen::new(fills, [1, 1], view);
        screen.resize([(200.0 * scale) as u32, (100.0 * scale) as u32], scale);
        screen
    };
    for (fills, (from, to)) in
        MODES.into_iter().flat_map(|fills| [(1.5, 1.0), (1.0, 1.5)].map(|pair| (fills, pair)))
    {
        let mut screen = start(fills, from);
        screen.draw();
        screen.resize([(200.0 * to) as u32, (100.0 * to) as u32], to);
        assert_alike(&screen.picture(), &start(fills, to).picture(), 0);
    }
}

#[test]
fn far_down_five_million_rows_each_step_moves_crisp_lines_one_pixel() {
    let row = |_: &mut Ui, row: usize| {
        styled("height: 20px; border-top: 1px solid black; padding-left: 9px; font-size: 12px")
            .child(label(row.to_string()))
    };
    let list = virtual_list(|_| 0..5_000_000, row)
        .id("list")
        .css("padding: 0; border: none; border-radius: 0");
    let mut screen = Screen::new(Fills::Auto, [160, 100], list);
    screen.draw();
    let list = screen.id("list");
    screen.ui().scroll_to(list, Vec2::new(0.0, 90_000_000.0));
    screen.input(Input::PointerMoved((50.0, 50.0).into()));
    let first = screen.picture();
    for step in 1..=10 {
        screen.input(Input::Wheel(Vec2::new(0.0, 1.0)));
        let picture = screen.picture();
        for y in 0..90 {
            assert_pixel(&picture, [4, y], if (y + step) % 20 == 0 { BLACK } else { WHITE }, 0);
            (0..100).for_each(|x| assert_pixel(&picture, [x, y], first.pixel(x, y + step), 0));
        }
    }
}
