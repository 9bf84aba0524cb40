use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::Rect;
use cloisonne::prelude::*;

use crate::{RULES, tile, wall};

/// A wall between two buttons. Each tile is known by its height, and they start out like this:
///
/// ```text
/// 100  40  60
///      70  50
///  45
/// ```
struct Fixture {
    app: Harness,
    heights: Signal<Vec<u16>>,
    activated: Signal<Vec<usize>>,
}

impl Fixture {
    fn new() -> Self {
        let mut signals = None;
        let app = Harness::new(|ui| {
            let heights = ui.signal(vec![100_u16, 40, 60, 70, 50, 45]);
            let activated = ui.signal(Vec::new());
            signals = Some((heights, activated));
            let tiles = wall()
                .label("Wall")
                .css("--column-width: 100px; width: 320px; gap: 10px")
                .keyed(
                    move |ui| heights.get(ui),
                    |_, &height| tile().label(height.to_string()).height(f64::from(height)),
                )
                .on(move |ui, &Activated(index)| activated.write(ui).push(index));
            column().child(button("Before")).child(tiles).child(button("After"))
        });
        let (heights, activated) = signals.expect("the harness builds its view at once");
        Self { app, heights, activated }
    }

    fn wall(&self) -> WidgetId {
        self.app.find(Role::List, "Wall")
    }

    fn tile(&self, height: u16) -> WidgetId {
        self.app.find(Role::ListItem, &height.to_string())
    }

    fn place(&self, height: u16) -> Rect {
        self.app.ui().layout_box(self.tile(height)).expect("the tile is laid out")
    }

    fn restyle(&mut self, id: WidgetId, css: &str) {
        self.app.edit(|ui| ui.merge_style(id, &Style::parse(css).0));
    }

    fn show(&mut self, heights: &[u16]) {
        self.app.edit(|ui| self.heights.set(ui, heights.to_vec()));
    }

    /// Presses each key, and gives the label of what then has the focus.
    fn walk<const N: usize>(&mut self, keys: [Key; N]) -> [String; N] {
        keys.map(|key| {
            self.app.press(key);
            self.app.focused().map(|id| self.app.describe(id).label).unwrap_or_default()
        })
    }
}

#[test]
fn the_default_rules_parse() {
    let (_, errors) = Stylesheet::parse(RULES);
    assert!(errors.is_empty(), "{errors:?}");
}

#[test]
fn each_tile_goes_in_the_shortest_column() {
    let it = Fixture::new();
    assert_eq!(it.place(100), Rect::new(0.0, 0.0, 100.0, 100.0));
    assert_eq!(it.place(70), Rect::new(110.0, 50.0, 210.0, 120.0));
    assert_eq!(it.place(50), Rect::new(220.0, 70.0, 320.0, 120.0));
    assert_eq!(it.place(45), Rect::new(0.0, 110.0, 100.0, 155.0));
    assert_eq!(it.app.ui().bounds(it.wall()).unwrap().height(), 155.0);
}

#[test]
fn the_variable_decides_how_many_columns_fit() {
    let mut it = Fixture::new();
    for (value, width) in [("150px", 155.0), ("900px", 320.0), ("0px", 320.0), ("wide", 320.0)] {
        it.restyle(it.wall(), &format!("--column-width: {value}"));
        assert_eq!(it.place(40).width(), width, "{value}");
    }
}

#[test]
fn tab_stops_once_and_comes_back_to_the_same_tile() {
    let mut it = Fixture::new();
    assert_eq!(it.walk([Key::Tab, Key::Tab, Key::Tab]), ["Before", "100", "After"]);
    it.app.click(it.tile(70));
    assert_eq!(it.walk([Key::Tab, Key::Tab, Key::Tab]), ["After", "Before", "70"]);
}

#[test]
fn arrows_go_to_neighbours_and_stop_at_the_edges() {
    let mut it = Fixture::new();
    it.app.click(it.tile(40));
    assert_eq!(it.walk([Key::Up, Key::Down, Key::Right, Key::Right]), ["40", "70", "50", "50"]);
    assert_eq!(it.walk([Key::Up, Key::Left, Key::Left]), ["60", "40", "100"]);
    assert_eq!(it.walk([Key::End, Key::Home]), ["45", "100"]);
}

#[test]
fn right_to_left_text_mirrors_the_wall_and_left_still_goes_left() {
    let mut it = Fixture::new();
    it.restyle(it.wall(), "direction: rtl");
    assert_eq!(it.place(100).x0, 220.0);
    it.app.click(it.tile(60));
    assert_eq!(it.walk([Key::Left, Key::Right, Key::Right, Key::Left]), ["60", "40", "100", "70"]);
}

#[test]
fn keys_pass_over_hidden_and_disabled_tiles() {
    let mut it = Fixture::new();
    let first = it.tile(100);
    it.app.edit(|ui| ui.set_state(first, State::Disabled, true));
    it.restyle(it.tile(45), "display: none");
    assert_eq!(it.walk([Key::Tab, Key::Tab, Key::End, Key::Home]), ["Before", "40", "50", "40"]);
}

#[test]
fn a_wall_that_was_filled_while_disabled_has_a_tab_stop() {
    let mut it = Fixture::new();
    let wall = it.wall();
    it.app.edit(|ui| ui.set_state(wall, State::Disabled, true));
    it.show(&[80, 90]);
    it.app.edit(|ui| ui.set_state(wall, State::Disabled, false));
    assert_eq!(it.walk([Key::Tab, Key::Tab, Key::Tab]), ["Before", "80", "After"]);
}

#[test]
fn clicks_keys_and_screen_readers_activate_a_tile() {
    let mut it = Fixture::new();
    it.app.click(it.tile(60));
    it.walk([Key::Down, Key::Enter, Key::Home, Key::Space]);
    it.app.request(it.tile(45), Request::Click);
    assert_eq!(it.activated.get(it.app.ui()), [2, 4, 0, 5]);
}

#[test]
fn positions_and_the_tab_stop_follow_the_keys() {
    let mut it = Fixture::new();
    it.show(&[50, 80, 40]);
    assert_eq!(it.app.describe(it.wall()).count, Some(3));
    assert_eq!([50, 80, 40].map(|tile| it.app.describe(it.tile(tile)).index), [0, 1, 2].map(Some));
    assert_eq!(it.place(40).origin(), (220.0, 0.0).into());
    assert_eq!(it.walk([Key::Tab, Key::Tab, Key::Tab]), ["Before", "50", "After"]);

    it.show(&[]);
    assert_eq!(it.app.describe(it.wall()).count, Some(0));
    it.show(&[90]);
    assert_eq!(it.walk([Key::Tab, Key::Tab]), ["Before", "90"]);
}

#[test]
fn a_change_to_one_tile_lays_out_no_other() {
    let mut it = Fixture::new();
    it.show(&Vec::from_iter(40..540));
    it.restyle(it.tile(40), "height: 400px");
    let stats = it.app.stats();
    assert_eq!(it.place(40).height(), 400.0);
    assert!(stats.laid_out < 10, "{stats:?}");
}
