//! Layers and filtered backdrops are kept between frames, within a budget.

use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderOptions, RenderStats};
use proptest::prelude::*;
use proptest::sample::select;

use crate::screen::*;

const SIZE: [u32; 2] = [240, 160];

const GROUPS: [&str; 6] = [
    "opacity: 0.9",
    "opacity: 0.9; overflow: hidden; border-radius: 12px",
    "opacity: 0.9; filter: blur(9px)",
    "opacity: 0.9; filter: drop-shadow(3px 4px 2px blue) saturate(2)",
    "opacity: 0.9; filter: sepia(1); mix-blend-mode: multiply",
    "opacity: 0.9; mask: linear-gradient(red, #0000)",
];

fn card(look: &str, at: [u32; 2]) -> View<cloisonne::Panel> {
    let spot = styled("background: red").styled(&place([4, 28, 6, 6])).id("spot");
    styled(&format!("background: linear-gradient(gold, teal); {look}"))
        .styled(&place([at[0], at[1], 60, 40]))
        .child(label("Kept"))
        .child(spot)
}

/// Draws a frame, which must be that of a renderer that has kept nothing.
#[track_caller]
fn checked(screen: &mut Screen) -> RenderStats {
    let (stats, fills) = (screen.draw(), screen.renderer.fills());
    // A bake's rounding depends on where in vello's target it was drawn.
    let levels = if fills == Fills::Fragment { 0 } else { 2 };
    assert_alike(&screen.picture(), &screen.afresh(fills), levels);
    stats
}

#[test]
fn a_group_that_only_moves_or_fades_keeps_its_layer() {
    for (fills, look) in MODES.into_iter().flat_map(|fills| GROUPS.map(|look| (fills, look))) {
        let mut screen = Screen::new(fills, SIZE, panel().child(card(look, [60, 50]).id("card")));
        assert!(screen.draw().layers > 0);
        for change in ["translate: 7px 3px", "opacity: 0.4", "left: 110px; opacity: 0.7"] {
            screen.restyle("card", change);
            let stats = checked(&mut screen);
            assert_eq!([stats.layers, stats.quads, stats.draws_encoded], [0; 3], "{look} {change}");
            assert!(stats.layers_reused > 0);
        }
    }
}

#[test]
fn groups_that_were_drawn_side_by_side_are_each_kept() {
    let cards = (0..3).map(|nth| card(GROUPS[0], [10 + 70 * nth, 10]).id(nth.to_string()));
    let mut screen = Screen::new(Fills::Fragment, SIZE, panel().children(cards));
    assert_eq!(screen.draw().layers, 1);
    for nth in 0..3 {
        screen.restyle(&nth.to_string(), &format!("opacity: 0.5; top: {}px", 20 + 30 * nth));
    }
    let stats = checked(&mut screen);
    assert_eq!([stats.layers, stats.quads], [0, 0]);
}

#[test]
fn a_change_within_a_kept_group_redraws_only_its_own_pixels() {
    let mut screen = Screen::new(Fills::Fragment, SIZE, panel().child(card(GROUPS[0], [60, 50])));
    screen.draw();
    screen.restyle("spot", "background: blue");
    let stats = checked(&mut screen);
    assert_eq!([stats.layers, stats.quads, stats.damaged_area], [1, 2, 36]);
}

#[test]
fn a_group_that_slides_into_view_is_drawn_as_it_appears() {
    for look in GROUPS {
        let view = panel().child(card(look, [0, 50]).id("card").left(-45));
        let mut screen = Screen::new(Fills::Fragment, SIZE, view);
        screen.draw();
        for left in [-30, -5, 40, 200, 215, 100] {
            screen.restyle("card", &format!("left: {left}px"));
            checked(&mut screen);
        }
    }
}

#[test]
fn a_blur_is_not_redone_under_a_caret() {
    let glass = styled("backdrop-filter: blur(6px)").styled(&place([40, 30, 120, 90])).id("glass");
    let views = [
        panel().child(card("filter: blur(6px)", [60, 50])),
        panel().child(card("", [60, 50])).child(glass),
    ];
    for view in views {
        let caret = styled("background: black").styled(&place([80, 60, 2, 16])).id("caret");
        let mut screen = Screen::new(Fills::Fragment, SIZE, view.child(caret));
        screen.draw();
        for color in ["transparent", "black"] {
            screen.restyle("caret", &format!("background: {color}"));
            let stats = checked(&mut screen);
            assert_eq!([stats.layers, stats.layers_reused, stats.damaged_area], [0, 1, 32]);
        }
        screen.restyle("spot", "background: blue");
        assert_eq!(checked(&mut screen).layers, 1);
    }
}

#[test]
fn a_glass_panel_changes_its_own_tint_without_blurring_again() {
    let glass = styled("backdrop-filter: blur(6px); background: #fff4");
    let glass = glass.styled(&place([40, 30, 120, 90])).id("glass");
    let mut screen =
        Screen::new(Fills::Fragment, SIZE, panel().child(card("", [60, 50])).child(glass));
    screen.draw();
    screen.restyle("glass", "background: #f004");
    let stats = checked(&mut screen);
    assert_eq!([stats.layers, stats.draws_encoded], [0, 0]);
}

#[test]
fn kept_layers_stay_within_their_budget_and_go_with_their_groups() {
    let mut options = RenderOptions::from(Fills::Fragment);
    options.layer_cache_bytes = 3 * 4 * 128 * 64;
    let cards = (0..8).map(|nth| card("filter: blur(1px)", [20 * nth, 12 * nth]));
    let mut screen = Screen::new(options.clone(), SIZE, panel().id("page").children(cards));
    let page = screen.id("page");
    for (nth, id) in screen.ui().children(page).into_iter().enumerate() {
        screen.restyle("page", &format!("translate: {nth}px 0"));
        checked(&mut screen);
        assert!((1..=options.layer_cache_bytes).contains(&screen.target.kept_layer_bytes()));
        screen.ui().remove(id);
    }
    screen.draw();
    assert_eq!(screen.target.kept_layer_bytes(), 0);
}

const NESTED: [&str; 10] = [
    "",
    "opacity: 0.7",
    "filter: blur(3px)",
    "filter: drop-shadow(9px 4px 1px blue) invert(1)",
    "overflow: hidden; border-radius: 15px",
    "overflow: hidden; opacity: 0.8; rotate: 8deg",
    "backdrop-filter: blur(2px); background: #fff3",
    "backdrop-filter: invert(1); background: none; opacity: 0.8",
    "mix-blend-mode: difference",
    "mask: linear-gradient(red, #0000)",
];

fn change() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => [-70..110i32, -50..80].prop_map(|[x, y]| format!("translate: {x}px {y}px")),
        2 => [-4..4i32, -4..4].prop_map(|[x, y]| format!("translate: {x}px {y}px")),
        2 => (4..=10u8).prop_map(|tenths| format!("opacity: {tenths}0%")),
        2 => (0..360u16).prop_map(|hue| format!("color: hsl({hue} 90% 40%)")),
        1 => select(&["display: none", "display: flex", "width: 90px"]).prop_map(String::from),
        1 => select(&NESTED).prop_map(String::from),
    ]
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn nested_layers_are_those_of_a_fresh_start_after_any_changes(
        looks in prop::array::uniform5(select(&NESTED)),
        budget in select(&[96usize << 10, 64 << 20, 64 << 20]),
        frames in prop::collection::vec(prop::collection::vec((0..5usize, change()), 1..3), 4..10),
    ) {
        let part = |nth: usize, at| card(looks[nth], at).id(nth.to_string());
        let inner = part(1, [10, 20]).child(part(2, [25, 10]));
        let outer = part(0, [30, 20]).size(140, 100).child(inner).child(part(3, [75, 50]));
        let mut options = RenderOptions::from(Fills::Fragment);
        options.layer_cache_bytes = budget;
        let mut screen = Screen::new(options, SIZE, panel().child(outer).child(part(4, [90, 70])));
        screen.draw();
        for changes in frames {
            for (nth, change) in changes {
                screen.restyle(&nth.to_string(), &change);
            }
            checked(&mut screen);
        }
    }
}
