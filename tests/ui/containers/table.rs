use cloisonne::SortOrder;
use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::{Rect, Vec2};
use cloisonne::prelude::*;

const ROWS: usize = 1_000_000;

fn start(widths: [i32; 3]) -> (Harness, Signal<Option<Sort>>, Signal<Selection>) {
    let mut signals = None;
    let harness = Harness::new(|ui| {
        let (sort, selection) = *signals.insert((ui.signal(None), ui.signal(Selection::new())));
        let number = move |ui: &Ui, row| match sort.get(ui) {
            Some(Sort { order: SortOrder::Descending, .. }) => format!("a{}", ROWS - 1 - row),
            _ => format!("a{row}"),
        };
        let columns = [
            TableColumn::text("A", number).width(widths[0]).sortable(),
            TableColumn::text("B", |_, row| format!("b{row}")).width(widths[1]).grow(1.0),
            TableColumn::new("C", |_, row| label(format!("c{row}"))).width(widths[2]).sortable(),
        ];
        table(|_| 0..ROWS, columns)
            .selection_mode(SelectionMode::Multiple)
            .sorted_by(sort)
            .value(selection)
            .border_width(0)
    });
    let (sort, selection) = signals.unwrap();
    (harness, sort, selection)
}

fn heading(harness: &Harness, title: &str) -> Rect {
    harness.ui().bounds(harness.find(Role::ColumnHeader, title)).unwrap()
}

/// The widths of the columns, once every cell has been found to lie under its heading.
#[track_caller]
fn widths(harness: &Harness) -> [f64; 3] {
    let headings = ["A", "B", "C"].map(|title| heading(harness, title));
    for (cell, heading) in harness.find_all(Role::GridCell).into_iter().zip(headings.iter().cycle())
    {
        let cell = harness.ui().bounds(cell).unwrap();
        assert_eq!((cell.x0, cell.x1), (heading.x0, heading.x1));
    }
    headings.map(|heading| heading.width())
}

#[test]
fn the_header_stays_on_top_and_follows_sideways() {
    let (mut harness, ..) = start([400, 400, 400]);
    harness.move_to((300.0, 300.0));
    harness.wheel((150.0, 5000.0));
    assert_eq!(heading(&harness, "A").origin(), (-150.0, 0.0).into());
    harness.wheel((9000.0, 0.0));
    assert_eq!((heading(&harness, "C").x1, widths(&harness)), (800.0, [400.0; 3]));
}

#[test]
fn a_heading_asks_for_each_order_in_turn() {
    let (mut harness, sort, _) = start([100, 100, 100]);
    let a = harness.find(Role::ColumnHeader, "A");
    for (order, first) in [(SortOrder::Ascending, "a0"), (SortOrder::Descending, "a999999")] {
        harness.click(a);
        assert_eq!(sort.get(harness.ui()), Some(Sort { column: 0, order }));
        assert_eq!(harness.describe(a).sorted, Some(order));
        assert_eq!(harness.labels(Role::Label)[3], first);
    }
    harness.press(Key::Right);
    harness.press(Key::Enter);
    assert_eq!(sort.get(harness.ui()).unwrap().column, 0, "B is not sortable");
    harness.press(Key::Right);
    harness.press(Key::Space);
    assert_eq!(sort.get(harness.ui()), Some(Sort { column: 2, order: SortOrder::Ascending }));
    assert_eq!(harness.describe(a).sorted, None);
}

#[test]
fn columns_resize_by_pointer_keyboard_and_screen_reader() {
    let (mut harness, sort, _) = start([100, 100, 100]);
    assert_eq!(widths(&harness), [100.0, 600.0, 100.0]);
    let edge = harness.ui().bounds(harness.find(Role::Splitter, "A")).unwrap().center();
    assert_eq!(edge.x, 99.5);
    harness.drag(edge, edge + Vec2::new(50.0, 0.0));
    assert_eq!((widths(&harness), sort.get(harness.ui())), ([150.0, 600.0, 100.0], None));
    harness.press(Shortcut::new(Modifiers::SHIFT, Key::Left));
    harness.request(harness.find(Role::Splitter, "C"), Request::SetNumber(-5.0));
    harness.move_to((300.0, 300.0));
    harness.wheel((0.0, 5000.0));
    assert_eq!(widths(&harness), [134.0, 600.0, 32.0]);
}

#[test]
fn the_keyboard_brings_headings_into_view_and_then_selects_rows() {
    let (mut harness, _, selection) = start([400, 400, 400]);
    harness.press(Key::Tab);
    harness.press(Key::End);
    assert_eq!((heading(&harness, "C").x1, widths(&harness)), (800.0, [400.0; 3]));
    harness.press(Key::Tab);
    harness.press(Key::Down);
    harness.press(Shortcut::new(Modifiers::SHIFT, Key::End));
    assert_eq!(selection.get(harness.ui()), Selection::from(1..ROWS));
    assert_eq!(heading(&harness, "C").x1, 800.0);

    let last = harness.focused().unwrap();
    assert_eq!(harness.describe(harness.find_all(Role::Grid)[0]).count, Some(ROWS + 1));
    assert_eq!(harness.describe(last).index, Some(ROWS));
    assert_eq!(harness.describe(harness.ui().children(last)[2]).column, Some(2));
}

#[test]
fn a_wide_right_to_left_table_starts_at_the_right() {
    let (mut harness, ..) = start([400, 400, 400]);
    let table = harness.find_all(Role::Grid)[0];
    harness.edit(|ui| ui.merge_style(table, &Style::new().direction(Direction::Rtl)));
    assert_eq!((heading(&harness, "A").x1, widths(&harness)), (800.0, [400.0; 3]));
    harness.press(Key::Tab);
    harness.press(Key::End);
    assert_eq!((heading(&harness, "C").x0, widths(&harness)), (0.0, [400.0; 3]));
}
