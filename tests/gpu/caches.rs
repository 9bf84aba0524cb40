//! Atlases and caches evict, and never at the cost of content.

use cloisonne::prelude::*;
use cloisonne::render::{Fills, Target};

use crate::screen::*;

const LETTERS: &str = "ABCDEFGHIJKLM NOPQRSTUVWXYZ abcdefghijklm nopqrstuvwxyz 0123456789";

#[test]
fn glyphs_are_evicted_and_come_back() {
    let view = column().child(label("This stays")).child(label(LETTERS).id("letters"));
    let mut screen = Screen::new(cramped(Fills::Auto), [300, 200], view);
    let first = screen.picture();
    for size in 0..24 {
        screen.restyle("letters", &format!("font-size: {}px", 17.0 + f64::from(size) / 8.0));
        assert_alike(&screen.picture(), &screen.afresh(Fills::Auto), 0);
    }
    screen.restyle("letters", "font-size: 16px");
    assert!(screen.draw().glyphs_rasterized > 50, "nothing was evicted");
    assert_alike(&screen.picture(), &first, 0);
}

#[test]
fn one_window_survives_anothers_evictions() {
    let view = column()
        .child(label("Kept text"))
        .child(styled("height: 40px; margin-top: -40px").id("veil"));
    let mut quiet = Screen::new(cramped(Fills::Auto), [100, 40], view);
    quiet.draw();
    let mut busy = Screen::new(Fills::Auto, [300, 200], label(LETTERS).id("letters"));
    let mut busy_target = Target::new();
    for size in 0..24 {
        busy.restyle("letters", &format!("font-size: {}px", 17.0 + f64::from(size) / 8.0));
        quiet.renderer.render(&mut busy_target, busy.host.frame(busy.window).unwrap()).unwrap();
    }
    quiet.restyle("veil", "background: #f004");
    assert_alike(&quiet.picture(), &quiet.afresh(Fills::Auto), 0);
}

#[test]
fn an_animated_fill_is_evicted_around_a_still_one() {
    let card = || styled("width: 100px; background: linear-gradient(red, blue)");
    let mut screen = Screen::new(
        cramped(Fills::Vello),
        [200, 100],
        row().child(card()).child(card().id("moving")),
    );
    let mut bakes = 0;
    for step in 1..=8 {
        screen.restyle("moving", &format!("background: linear-gradient({step}0deg, lime, black)"));
        bakes += screen.draw().vello_bakes;
        assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 2);
    }
    assert!(bakes > 9, "the still fill was never evicted");
}

#[test]
fn images_past_the_budget_are_drawn_and_then_evicted() {
    let images =
        [RED, LIME, BLUE].map(|color| Image::from_rgba(32, 32, color.repeat(1024)).unwrap());
    for (options, evicts) in [(cramped(Fills::Auto), true), (Fills::Auto.into(), false)] {
        let tiles = images.iter().map(|image| panel().width(10).background(image.clone()));
        let mut screen = Screen::new(
            options,
            [40, 10],
            row().children(tiles).child(panel().id("last").width(10)),
        );
        screen.draw();
        let last = screen.id("last");
        screen.ui().merge_style(
            last,
            &Style::new().background(Image::from_rgba(1, 1, BLACK.into()).unwrap()),
        );
        screen.draw();
        screen.resize([40, 11], 1.0);
        assert_eq!(screen.draw().bytes_uploaded > 3 * 4096, evicts);
        let picture = screen.picture();
        assert_eq!([5, 15, 25, 35].map(|x| picture.pixel(x, 5)), [RED, LIME, BLUE, BLACK]);
    }
}
