use std::ops::Range;

use cloisonne::Panel;
use cloisonne::harness::Harness;
use cloisonne::kurbo::Vec2;
use cloisonne::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{named, top};

fn uneven(row: usize) -> f64 {
    (10 + row * 7919 % 83) as f64
}

fn item(row: usize, height: f64) -> View<Panel> {
    panel().id(row.to_string()).height(height)
}

/// A list that fills the window, with the pointer over it.
fn start(
    rows: Range<usize>,
    height: fn(usize) -> f64,
    finish: fn(View<VirtualList>) -> View<VirtualList>,
) -> (Harness, Signal<Range<usize>>) {
    let mut signal = None;
    let mut harness = Harness::new(|ui| {
        let rows = *signal.insert(ui.signal(rows));
        let list = virtual_list(move |ui| rows.get(ui), move |_, row| item(row, height(row)));
        finish(list.id("list"))
    });
    harness.move_to((400.0, 300.0));
    (harness, signal.unwrap())
}

fn scroll_to(harness: &mut Harness, y: f64) {
    let list = named(harness, "list");
    harness.edit(|ui| ui.scroll_to(list, Vec2::new(0.0, y)));
}

fn scroll_to_row(harness: &mut Harness, row: usize) {
    let list = named(harness, "list").typed::<VirtualList>();
    harness.edit(|ui| ui.update(list, |list, cx| list.scroll_to_row(cx, row)));
}

#[test]
fn far_down_five_million_rows_each_step_moves_one_pixel() {
    let (mut harness, _) = start(0..5_000_000, |_| 20.0, |list| list);
    scroll_to(&mut harness, 90_000_000.0);
    for step in 0..=10 {
        assert_eq!(top(&harness, "4500001"), f64::from(20 - step));
        let draws = harness.display_list().draws().iter();
        let tops: Vec<_> = draws.map(|draw| draw.transform.translation().y).collect();
        assert!(tops.iter().all(|y| y.fract() == 0.0), "an edge is off the pixel grid");
        assert!((1..30).all(|row| tops.contains(&f64::from(row * 20 - step))));
        harness.wheel((0.0, 1.0));
    }
}

#[test]
fn a_million_rows_scroll_with_the_work_of_a_thousand() {
    let work = |count| {
        let (mut harness, _) = start(0..count, uneven, |list| list);
        let step = |_| {
            harness.wheel((0.0, 45.0));
            (harness.stats(), harness.ui().census())
        };
        (0..50).map(step).collect::<Vec<_>>()
    };
    let million = work(1_000_000);
    assert_eq!(million, work(1_000));
    assert!(million.iter().all(|(stats, census)| stats.laid_out < 20 && census.widgets < 60));
}

#[test]
fn scrolling_within_a_row_runs_no_layout() {
    let (mut harness, _) = start(0..1000, |_| 20.0, |list| list);
    harness.wheel((0.0, 105.0));
    harness.wheel((0.0, 1.0));
    assert_eq!((harness.stats().laid_out, top(&harness, "6")), (0, 14.0));
}

#[test]
fn scrolling_up_into_unmeasured_rows_moves_by_the_wheel_alone() {
    let (mut harness, _) = start(0..100_000, uneven, |list| list);
    scroll_to_row(&mut harness, 50_000);
    assert!(top(&harness, "50000").abs() < 1e-3);
    harness.wheel((0.0, -400.0));
    assert!((top(&harness, "50000") - 400.0).abs() < 1e-3);
}

#[test]
fn the_keys_reach_both_ends() {
    let (mut harness, _) = start(0..100_000, uneven, |list| list);
    harness.press(Key::Tab);
    harness.press(Key::End);
    assert!((top(&harness, "99999") + uneven(99_999) - 600.0).abs() < 1e-3);
    harness.press(Key::Home);
    assert_eq!(top(&harness, "0"), 0.0);
}

#[test]
fn a_chat_follows_new_rows_only_from_the_bottom_and_takes_older_ones_with_no_jump() {
    let (mut harness, rows) = start(1000..1001, uneven, |list| list.anchor_to_bottom());
    for end in [1001, 1003, 1100, 1101] {
        harness.edit(|ui| rows.write(ui).end = end);
        let bottom = top(&harness, &(end - 1).to_string()) + uneven(end - 1);
        assert!((bottom - 600.0).abs() < 1e-3, "{end} rows end at {bottom}");
    }
    harness.wheel((0.0, -200.0));
    let before = top(&harness, "1094");
    harness.edit(|ui| rows.write(ui).end = 1200);
    assert!((top(&harness, "1094") - before).abs() < 1e-3);

    scroll_to(&mut harness, 0.0);
    harness.edit(|ui| rows.write(ui).start = 900);
    assert!(top(&harness, "1000").abs() < 1e-3);
    harness.wheel((0.0, -30.0));
    assert!((top(&harness, "999") + uneven(999) - 30.0).abs() < 1e-3);
}

#[test]
fn a_plain_list_stays_put_when_rows_are_added_below_its_end() {
    let (mut harness, rows) = start(0..100, |_| 20.0, |list| list);
    scroll_to(&mut harness, f64::MAX);
    harness.edit(|ui| rows.write(ui).end = 200);
    assert_eq!(top(&harness, "99"), 580.0);
}

#[test]
fn a_row_that_grows_pushes_the_rest_down() {
    let (mut harness, _) = start(0..100, |_| 20.0, |list| list.padding(10));
    let row = named(&harness, "3");
    harness.edit(|ui| ui.merge_style(row, &Style::new().height(50)));
    let next = harness.ui().bounds(named(&harness, "4")).unwrap();
    assert_eq!((next.x0, next.x1, next.y0), (10.0, 790.0, 120.0));
    scroll_to(&mut harness, f64::MAX);
    assert_eq!(top(&harness, "99"), 570.0);
}

#[test]
fn the_focused_row_outlives_scrolling_and_tab_goes_through_rows_in_order() {
    let field = |_: &mut Ui, row: usize| text_input().height(30).id(row.to_string());
    let mut harness = Harness::new(|_| virtual_list(|_| 0..1000, field).id("list"));
    let third = named(&harness, "2");
    harness.click(third);
    harness.type_text("half");
    harness.wheel((0.0, 9000.0));
    assert!(harness.ui().find("3").is_none());
    harness.type_text(" typed");
    assert_eq!(harness.describe(third).value.as_deref(), Some("half typed"));
    scroll_to(&mut harness, 0.0);
    for row in 3..40 {
        harness.press(Key::Tab);
        assert_eq!(harness.focused(), Some(named(&harness, &row.to_string())));
    }
}

#[test]
fn only_the_row_now_under_a_resting_pointer_is_hovered() {
    let (mut harness, rows) = start(10..100, |_| 20.0, |list| list.anchor_to_bottom());
    let hovered = |harness: &Harness| {
        let is_hovered = |id| harness.ui().has_state(id, State::Hover);
        Vec::from_iter(
            (0..200).filter(|n| harness.ui().find(&n.to_string()).is_some_and(is_hovered)),
        )
    };
    harness.move_to((100.0, 110.0));
    assert_eq!(hovered(&harness), [75]);
    harness.edit(|ui| rows.write(ui).end = 101);
    assert_eq!(hovered(&harness), [76]);
    harness.wheel((0.0, -60.0));
    assert_eq!(hovered(&harness), [73]);
}

#[test]
fn rows_leave_nothing_behind_and_never_read_data_that_has_gone() {
    let mut signal = None;
    let mut harness = Harness::new(|ui| {
        let names = *signal.insert(ui.signal(Vec::<String>::new()));
        let build = move |ui: &mut Ui, row: usize| {
            let own = ui.signal(row);
            text(move |ui| names.read(ui)[own.get(ui)].clone())
        };
        virtual_list(move |ui| 0..names.read(ui).len(), build).id("list")
    });
    let (names, empty) = (signal.unwrap(), harness.ui().census());
    harness.edit(|ui| names.set(ui, vec!["row".into(); 100_000]));
    scroll_to(&mut harness, 1e6);
    harness.edit(|ui| names.write(ui).truncate(3));
    assert_eq!(harness.labels(Role::Label), ["row"; 3]);
    harness.edit(|ui| names.write(ui).clear());
    assert_eq!(harness.ui().census(), empty);
}

#[test]
fn odd_ranges_heights_and_windows_come_to_rest() {
    let (mut harness, rows) = start(0..1_000_000, |_| 0.0, |list| list);
    assert!(!harness.needs_frame() && harness.ui().census().widgets < 1300);

    let (mut harness, _) = start(0..10, |_| 20.0, |list| list);
    let last = usize::MAX - 5;
    harness.edit(|ui| rows.set(ui, 0..usize::MAX));
    assert_eq!(harness.find_all(Role::ListItem).len(), 10, "too many rows are refused");
    harness.edit(|ui| rows.set(ui, Range { start: 9, end: 2 }));
    assert_eq!(harness.find_all(Role::ListItem), []);
    harness.edit(|ui| rows.set(ui, last..usize::MAX));
    harness.resize([0, 0], 1.0);
    scroll_to_row(&mut harness, usize::MAX);
    harness.resize([800, 600], 1.0);
    assert_eq!(top(&harness, &last.to_string()), 0.0);
    assert!(!harness.needs_frame());
}

#[test]
fn a_hidden_list_keeps_its_place() {
    let (mut harness, rows) = start(0..1000, uneven, |list| list);
    let list = named(&harness, "list");
    scroll_to_row(&mut harness, 500);
    harness.edit(|ui| ui.merge_style(list, &Style::new().display(Display::None)));
    harness.edit(|ui| rows.write(ui).end = 2000);
    harness.edit(|ui| ui.merge_style(list, &Style::new().display(Display::Flex)));
    assert!(top(&harness, "500").abs() < 1e-3);
}

#[test]
fn rows_stay_put_once_there_are_too_many_heights_to_keep() {
    let (mut harness, _) = start(0..100_000, uneven, |list| list);
    for way in [1.0, -1.0] {
        for _ in 0..100 {
            let shown = rows_on_screen(&harness);
            let (row, before) = if way > 0.0 { shown[shown.len() - 1] } else { shown[0] };
            harness.wheel((0.0, way * 450.0));
            let moved = before - top(&harness, &row.to_string());
            assert!((moved - way * 450.0).abs() < 0.01 || row < 12, "row {row} moved {moved}");
        }
    }
}

/// The numbers and tops of the rows in the window, in tree order.
fn rows_on_screen(harness: &Harness) -> Vec<(usize, f64)> {
    let row = |id| (harness.describe(id).index.unwrap(), harness.ui().bounds(id).unwrap());
    let rows = harness.find_all(Role::ListItem).into_iter().map(row);
    rows.filter(|(_, r)| r.y1 > 0.0 && r.y0 < 600.0).map(|(row, r)| (row, r.y0)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn rows_tile_the_view_in_order(steps in prop::collection::vec((0..5, 0..3000usize), 1..25)) {
        let (mut harness, rows) = start(1500..4000, uneven, |list| list);
        for (kind, amount) in steps {
            match kind {
                0 => harness.wheel((0.0, amount as f64 - 1500.0)),
                1 => scroll_to(&mut harness, amount as f64 * 60.0),
                2 => scroll_to_row(&mut harness, amount * 2),
                3 => harness.edit(|ui| rows.write(ui).start = amount),
                _ => harness.edit(|ui| rows.write(ui).end = amount + 3100),
            }
            let (shown, first) = (rows_on_screen(&harness), rows.read(harness.ui()).start);
            let mut y = shown[0].1;
            prop_assert!(y < 1e-3);
            for (offset, &(index, top)) in shown.iter().enumerate() {
                prop_assert!(index == shown[0].0 + offset && (top - y).abs() < 1e-3);
                y += uneven(first + index);
            }
            prop_assert!(y > 600.0 - 1e-3 && !harness.needs_frame());
        }
    }
}

#[test]
fn rows_keyed_by_their_data_follow_a_removal() {
    let mut signal = None;
    let mut harness = Harness::new(|ui| {
        let names = *signal.insert(ui.signal(vec!["a", "b", "c"]));
        let row = move |_: &mut Ui, row: usize| {
            column().child_for(move |ui| names.read(ui)[row], |_, &name| label(name))
        };
        virtual_list(move |ui| 0..names.read(ui).len(), row).anchor_to_bottom()
    });
    harness.edit(|ui| signal.unwrap().write(ui).remove(0));
    assert_eq!(harness.labels(Role::Label), ["b", "c"]);
}

#[test]
fn a_padded_list_opens_at_its_end() {
    let list = virtual_list(|_| 800..1000, |_, _| panel().height(70)).anchor_to_bottom();
    let app = Harness::new(|_| list.id("list").padding_bottom(10));
    let list = app.ui().find("list").unwrap();
    assert_eq!(app.ui().scroll_offset(list).y, app.ui().scroll_range(list).y1);
}
