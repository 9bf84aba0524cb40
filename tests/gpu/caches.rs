//! Atlases and caches evict, and never at the cost of content.

use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderOptions, Target};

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
    screen.draw();
    // The atlas has room for four of these.
    for step in 1..=8 {
        screen.restyle("moving", &format!("background: linear-gradient({step}0deg, lime, black)"));
        let stats = screen.draw();
        assert_eq!([stats.vello_bakes, stats.draws_encoded], [1, 1]);
        assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 2);
    }
    screen.resize([201, 100], 1.0);
    assert_eq!(screen.draw().vello_bakes, 0);
    screen.restyle("moving", "background: linear-gradient(10deg, lime, black)");
    assert_eq!(screen.draw().vello_bakes, 1, "nothing was evicted");
}

fn photo(color: [u8; 4], side: u32) -> Image {
    Image::from_rgba(side, side, color.repeat((side * side) as usize)).unwrap()
}

fn show(screen: &mut Screen, name: &str, image: Image) {
    let id = screen.id(name);
    screen.ui().merge_style(id, &Style::new().background(image));
}

#[test]
fn images_that_are_shown_stay_whatever_the_budget() {
    let tiles = [RED, LIME, BLUE].map(|color| panel().width(10).background(photo(color, 32)));
    let view = row().children(tiles).child(panel().id("last").width(10));
    let mut screen = Screen::new(cramped(Fills::Auto), [40, 10], view);
    assert!(screen.draw().bytes_uploaded > 3 * 4096);
    show(&mut screen, "last", photo(BLACK, 1));
    screen.draw();
    let mut other = Screen::new(Fills::Auto, [9, 9], panel().background(photo(RED, 2)));
    screen.renderer.picture(other.host.frame(other.window).unwrap()).unwrap();
    screen.resize([40, 11], 1.0);
    assert!(screen.draw().bytes_uploaded < 4096);
    let picture = screen.picture();
    assert_eq!([5, 15, 25, 35].map(|x| picture.pixel(x, 5)), [RED, LIME, BLUE, BLACK]);
}

#[test]
fn images_that_are_not_shown_stay_within_the_budget_and_the_oldest_goes_first() {
    let photos = [RED, LIME, BLUE].map(|color| photo(color, 32));
    let mut options = RenderOptions::default();
    options.image_cache_bytes = 3 * 4096;
    let mut screen = Screen::new(options, [10, 10], panel().id("frame"));
    // With their smaller levels, two fit.
    let uploads = [0, 1, 0, 2, 0, 1].map(|nth| {
        show(&mut screen, "frame", photos[nth].clone());
        screen.draw().bytes_uploaded > 4096
    });
    assert_eq!(uploads, [true, true, false, true, false, true]);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "Metal keeps no report of its allocations")]
fn the_memory_of_an_image_comes_back_when_it_is_removed_or_its_window_closes() {
    let gpu = own_gpu();
    let mebibytes = || {
        gpu.wait().unwrap();
        let report = gpu.device().generate_allocator_report();
        report.expect("this test needs Vulkan or Direct3D 12").total_allocated_bytes >> 20
    };
    let mut screen = Screen::new(Fills::Auto, [40, 40], row().id("row")).on(&gpu);
    screen.draw();
    let before = mebibytes();
    let view = || image(photo(RED, 1024)).size(10, 10);
    let row = screen.id("row");
    let id = screen.ui().append(row, view());
    screen.draw();
    assert!(mebibytes() >= before + 5);
    screen.ui().remove(id);
    screen.draw();
    assert!(mebibytes() <= before + 1);

    let mut other = Screen::new(Fills::Auto, [9, 9], view());
    screen.renderer.picture(other.host.frame(other.window).unwrap()).unwrap();
    drop(other);
    screen.draw();
    assert!(mebibytes() <= before + 1);
}
