//! A scroll copies what it has only moved, and the picture is still that of a fresh start.

use cloisonne::prelude::*;
use cloisonne::render::Fills;
use proptest::prelude::*;
use proptest::sample::select;

use crate::screen::*;

const SIZE: [u32; 2] = [400, 300];

const ROWS: &[&str] = &[
    "",
    "background: linear-gradient(20deg, #333, #383840); color: white; border-radius: 8px",
    "background: conic-gradient(#333, #383840); border: 2px dashed red",
    "box-shadow: 0 3px 9px black; margin: 4px; background: #fff8",
    "opacity: 0.5; background: teal; overflow: hidden; border-radius: 9px",
];
/// Rows that spread their pixels, or read those behind them.
const FILTERED_ROWS: &[&str] =
    &["filter: blur(2px)", "mix-blend-mode: difference; color: red", "backdrop-filter: invert(1)"];
const LISTS: &[&str] = &[
    "",
    "background: white; border: 3px solid; border-radius: 14px; box-shadow: 0 2px 8px black",
    "background: #08f4; outline: 2px solid; opacity: 0.8",
    "background: linear-gradient(gold, tan)",
    "backdrop-filter: blur(3px); border-radius: 14px; opacity: 0.9",
    "background: radial-gradient(gold, tan); border-radius: 14px; opacity: 0.8",
    "rotate: 2deg",
];
const OVERLAYS: &[&str] = &[
    "display: none",
    "background: #f008",
    "backdrop-filter: blur(4px)",
    "z-index: -1; background: red",
];

fn start([row_look, list_look, overlay]: [&str; 3]) -> Screen {
    let line = |index: usize| {
        let look = format!("height: 21.5px; width: 500px; flex-shrink: 0; {row_look}");
        styled(&look).id(format!("row{index}")).child(format!("Row number {index}"))
    };
    let list = styled(&format!("flex: 1; flex-direction: column; overflow: auto; {list_look}"));
    let over = styled(overlay).styled(&place([40, 90, 50, 30])).id("over");
    let page =
        styled("padding: 6px; height: 100%").child(list.id("list").children((0..80).map(line)));
    let mut screen = Screen::new(Fills::Fragment, SIZE, page.child(over));
    screen.draw();
    screen
}

#[test]
fn a_step_redraws_little_more_than_what_it_uncovers() {
    for (row_look, list_look) in
        ROWS.iter().flat_map(|row| LISTS[..3].iter().map(move |list| (row, list)))
    {
        let mut screen = start([row_look, list_look, OVERLAYS[1]]);
        let list = screen.id("list");
        for step in [[0.0, 12.0], [0.0, 24.0], [9.0, 24.0], [9.0, 10.0]] {
            screen.ui().scroll_to(list, (step[0], step[1]));
            let area = screen.draw().damaged_area;
            assert!(area < 400 * 300 / 3, "{area} pixels for {row_look:?} in {list_look:?}");
            assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 0);
        }
    }
}

#[test]
fn a_step_over_a_still_picture_draws_only_the_text_that_it_uncovers() {
    for list_look in &LISTS[3..5] {
        let mut screen = start([ROWS[0], list_look, OVERLAYS[0]]);
        let list = screen.id("list");
        screen.ui().scroll_to(list, (0.0, 5.0));
        let all = screen.draw().quads;
        for y in [12.0, 24.0, 36.0, 50.0, 41.0] {
            screen.ui().scroll_to(list, (0.0, y));
            let stats = screen.draw();
            assert!(stats.quads < all / 2 && stats.draws_encoded <= 6, "{list_look}: {stats:?}");
            assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 0);
        }
        screen.restyle("list", "display: none");
        screen.draw();
        assert_eq!(screen.target.kept_layer_bytes(), 0);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn other_changes_in_the_same_frame_are_drawn(
        looks in [select([ROWS, FILTERED_ROWS].concat()), select(LISTS.to_vec()), select(OVERLAYS.to_vec())],
        scale in select(&[1.0, 1.25]),
        steps in prop::collection::vec((0.0..30.0, 0.0..150.0, 0..16usize, 0..4u8), 1..8),
    ) {
        let mut screen = start(looks);
        screen.resize(SIZE, scale);
        let list = screen.id("list");
        for (x, y, index, change) in steps {
            let row = screen.id(&format!("row{index}"));
            let (before, after) = (change == 1, change == 2);
            let recolor = Style::new().background(Color::from_rgb8(y as u8, 90, 200));
            if before {
                screen.ui().merge_style(row, &recolor);
            }
            screen.ui().scroll_to(list, (x, y));
            if after {
                let over = screen.id("over");
                screen.ui().set_offset(over, (x, x).into());
            }
            if change == 3 {
                screen.ui().insert(row, 0, label("New"));
            }
            screen.draw();
            assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 0);
        }
    }
}
