//! A change costs the renderer what it changed.

use cloisonne::Input;
use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};

use crate::screen::*;

/// One row of the table of paints.
const PAINT_BYTES: usize = 16;

/// Cards of 40 by 24, 25 to a row, each with a number.
fn cards(count: u32) -> Screen {
    let look = css("width: 40px; height: 24px; border: 1px solid; border-radius: 4px; background: gold; font-size: 12px")
        .hover(css("background: pink"));
    let card = |index: u32| {
        row().styled(&look).child(label((index % 100).to_string()).id(index.to_string()))
    };
    let view = row().wrap().align_content(Justify::Start).children((0..count).map(card));
    let mut screen = Screen::new(Fills::Auto, [1000, 24 * count / 25], view);
    let first = screen.draw();
    assert_eq!(first.fragment_fills, count as usize);
    assert_eq!(first.draw_calls, 1, "cards and their labels share a call");
    screen
}

fn at_both_sizes(change: impl Fn(&mut Screen)) -> RenderStats {
    let [small, large] = [100, 2000].map(|count| {
        let mut screen = cards(count);
        change(&mut screen);
        screen.draw()
    });
    assert_eq!(small, large);
    small
}

#[test]
fn one_label_costs_the_same_among_any_number() {
    let stats = at_both_sizes(|screen| screen.reword("30", "31"));
    assert_eq!([stats.draws_encoded, stats.glyphs_rasterized, stats.vello_calls], [1, 0, 0]);
    assert!(stats.quads <= 16 && stats.bytes_uploaded <= 128, "{stats:?}");
    assert!((1..=2 * 40 * 24).contains(&stats.damaged_area), "{stats:?}");
}

#[test]
fn one_hover_costs_the_same_among_any_number() {
    let stats = at_both_sizes(|screen| screen.input(Input::PointerMoved((235.0, 36.0).into())));
    assert_eq!([stats.draws_encoded, stats.draws_updated, stats.damaged_area], [0, 1, 40 * 24]);
    assert!(stats.quads <= 16 && stats.bytes_uploaded == PAINT_BYTES, "{stats:?}");
}

#[test]
fn one_new_widget_costs_the_same_among_any_number() {
    let stats = at_both_sizes(|screen| {
        let label = screen.id("30");
        let card = screen.ui().parent(label).unwrap();
        screen.ui().append(card, styled("width: 4px; background: red"));
    });
    assert!(stats.draws_encoded <= 3 && stats.bytes_uploaded <= 256, "{stats:?}");
}

#[test]
fn when_every_colour_changes_nothing_is_encoded_and_all_share_a_call() {
    let mut screen = cards(200);
    for index in 0..200 {
        let label = screen.id(&index.to_string());
        let card = screen.ui().parent(label).unwrap();
        screen.ui().merge_style(
            card,
            &css(&format!("background: hsl({index} 90% 50%); color: hsl({index} 90% 20%)")),
        );
    }
    let stats = screen.draw();
    assert_eq!([stats.draws_encoded, stats.draws_updated, stats.draw_calls], [0, 400, 1]);
    assert_eq!(stats.bytes_uploaded, 400 * PAINT_BYTES);
    assert_alike(&screen.picture(), &screen.afresh(Fills::Auto), 0);
}

#[test]
fn a_new_paint_of_the_same_kind_keeps_the_quads() {
    let changes = [
        ("background: linear-gradient(red, blue)", "background: radial-gradient(#333, #343434)"),
        ("background: conic-gradient(red, blue)", "background: conic-gradient(lime, navy)"),
        ("border-bottom: 2px dashed red; background: tan", "border-color: blue; background: gold"),
        ("background: tan; box-shadow: 0 2px 4px black", "background: #f008"),
        ("background: tan; border-radius: 3px", "border-radius: 9px"),
        ("background: tan; rotate: 10deg", "background: gold; color: red"),
        ("background: tan; overflow: hidden; border-radius: 20px", "background: gold; color: red"),
    ];
    for (look, change) in changes {
        let card = styled(look).styled(&place([20, 20, 60, 40])).id("card").child("Words");
        let mut screen = Screen::new(Fills::Fragment, [100, 80], panel().child(card));
        screen.draw();
        screen.restyle("card", change);
        let stats = screen.draw();
        assert!(stats.draws_encoded == 0 && stats.draws_updated > 0, "{change}: {stats:?}");
        assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 0);
    }
}

#[test]
fn a_move_by_whole_pixels_is_a_write_of_offsets_whatever_is_drawn() {
    let looks = [
        "background: linear-gradient(#333, #383840); box-shadow: 0 1px 2px black",
        "background: conic-gradient(red, blue); border: 2px dotted; box-shadow: inset 0 0 5px red",
        "background: tan; overflow: hidden; border-radius: 20px",
        "background: tan; rotate: 10deg",
    ];
    for (fills, look) in MODES.into_iter().flat_map(|fills| looks.map(|look| (fills, look))) {
        let circle = cloisonne::kurbo::Circle::new((4.0, 4.0), 4.0);
        let dot = sketch(move |cx| cx.fill(&circle, Color::BLACK)).size(8, 8);
        let photo = panel().width(8).background(Image::from_rgba(1, 1, RED.to_vec()).unwrap());
        let card = styled(look).styled(&place([20, 20, 80, 40])).id("card").child("Words");
        let mut screen = Screen::new(fills, [140, 90], panel().child(card.child(dot).child(photo)));
        screen.draw();
        screen.restyle("card", "translate: 13px 6px");
        let stats = screen.draw();
        assert_eq!(stats.draws_encoded, 0, "{look}");
        assert!(stats.draws_updated >= 4 && stats.bytes_uploaded <= 8 * PAINT_BYTES, "{stats:?}");
        let levels = if fills == Fills::Fragment { 0 } else { 2 };
        assert_alike(&screen.picture(), &screen.afresh(fills), levels);
    }
}

#[test]
fn rows_that_close_a_gap_are_not_encoded_again() {
    let look = css("height: 20px; flex-shrink: 0; background: tan");
    let rows =
        (0..50).map(|nth| row().styled(&look).id(nth.to_string()).child(format!("Row {nth}")));
    let list = styled("flex-direction: column; overflow: hidden").children(rows);
    let mut screen = Screen::new(Fills::Fragment, [100, 400], list);
    screen.draw();
    let removed = screen.id("2");
    screen.ui().remove(removed);
    let stats = screen.draw();
    assert!(stats.draws_encoded <= 4 && stats.draws_updated >= 30, "{stats:?}");
    assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 0);
}

#[test]
fn endless_patches_cost_a_steady_amount_and_stay_right() {
    let mut screen = cards(100);
    let (mut encoded, mut uploaded) = (0, 0);
    for step in 0..600 {
        screen.reword("30", &(10 + step % 90).to_string());
        let stats = screen.draw();
        (encoded, uploaded) = (encoded + stats.draws_encoded, uploaded + stats.bytes_uploaded);
    }
    // Now and then the stream is rewritten, which uploads all of it and encodes no more.
    assert_eq!(encoded, 600);
    assert!((600 * 64..600 * 256).contains(&uploaded), "{uploaded}");
    assert_alike(&screen.picture(), &screen.afresh(Fills::Auto), 0);
}

#[test]
fn what_is_out_of_view_costs_nothing() {
    let hidden = |index: u32| {
        styled("background: radial-gradient(red, blue)").styled(&place([200 + index, 0, 50, 50]))
    };
    let stats =
        Screen::new(Fills::Vello, [100, 100], panel().children((0..100).map(hidden))).draw();
    assert_eq!([stats.quads, stats.vello_calls, stats.bytes_uploaded], [0; 3]);
}

#[test]
fn equal_icons_share_a_bake() {
    let dot = |radius| {
        let circle = cloisonne::kurbo::Circle::new((8.0, 8.0), radius);
        sketch(move |cx| cx.fill(&circle, Color::BLACK)).size(16, 16)
    };
    let dots = (0..50).map(|index| dot(f64::from(5 + index % 2)));
    let stats = Screen::new(Fills::Auto, [160, 80], row().wrap().children(dots)).draw();
    assert_eq!([stats.quads, stats.vello_bakes + stats.cpu_bakes], [50, 2]);
}

#[test]
fn translucent_cards_side_by_side_share_a_layer() {
    let card = |index: u8| {
        let face = styled("flex-grow: 1; background: black");
        styled("width: 10px; height: 10px; background: red")
            .opacity(f32::from(index) / 255.0)
            .child(face)
    };
    let mut screen =
        Screen::new(Fills::Auto, [100, 100], row().wrap().children((1..=100).map(card)));
    assert_eq!(screen.draw().layers, 1);
    let picture = screen.picture();
    for ([x, y], _) in pixels(&picture) {
        let grey = 254 - (y / 10 * 10 + x / 10) as u8;
        assert_pixel(&picture, [x, y], [grey, grey, grey, 255], 0);
    }
}

/// A rotation too small to see takes away the shortcuts that upright panels have.
#[test]
fn the_plain_middle_of_a_panel_matches_its_edge() {
    let looks = [
        "background: #08f8; border-radius: 40px 10px / 20px 30px; border: 3px solid",
        "background: linear-gradient(red, blue); border-bottom: 5px solid; corner-shape: bevel; border-radius: 9px",
        "border: solid #0008; border-width: 1px 9px 0 4px; border-radius: 20px",
        "box-shadow: 0 4px 12px black, inset 3px 2px 9px red; border-radius: 20px",
        "background: gold; margin: -4px",
    ];
    for look in looks {
        let draw = |turn: &str| {
            let inner = styled(&format!("flex-grow: 1; margin: 12px; {look}; {turn}"));
            let outer =
                styled(&format!("margin: 4px; overflow: hidden; border-radius: 50px; {turn}"));
            let mut screen = Screen::new(Fills::Fragment, [260, 200], outer.child(inner));
            (screen.draw().quads, screen.picture())
        };
        let (upright, turned) = (draw(""), draw("rotate: 0.0001deg"));
        assert!(upright.0 > turned.0, "{look}");
        assert_alike(&upright.1, &turned.1, 2);
    }
}

#[test]
fn cards_that_only_move_are_not_encoded_again() {
    let card = |index: usize| {
        let look = "background: linear-gradient(#333, #383840); box-shadow: 0 1px 2px black";
        styled(&format!("width: 30px; height: 20px; border-radius: 4px; {look}"))
            .child(index.to_string())
    };
    let cards =
        styled("flex-wrap: wrap; align-content: start; gap: 8px; padding: 8px; font-size: 9px");
    let mut screen = Screen::new(Fills::Fragment, [400, 300], cards.children((0..120).map(card)));
    screen.draw();
    for width in [360, 400] {
        screen.resize([width, 300], 1.0);
        let encoded = screen.draw().draws_encoded;
        assert!(
            encoded < 50,
            "{encoded} of 200 draws, of which only those at the bottom edge are cut"
        );
        assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 0);
    }
}
