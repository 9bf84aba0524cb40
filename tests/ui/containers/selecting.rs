use std::collections::BTreeSet;
use std::ops::Range;

use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::click_with;

struct App {
    harness: Harness,
    rows: Signal<Range<usize>>,
    selection: Signal<Selection>,
    opened: Signal<Vec<usize>>,
}

impl App {
    fn new(mode: SelectionMode) -> Self {
        let mut signals = None;
        let harness = Harness::new(|ui| {
            let made = (ui.signal(0..1_000_000), ui.signal(Selection::new()), ui.signal(vec![]));
            let (rows, selection, opened) = *signals.insert(made);
            let list = virtual_list(move |ui| rows.get(ui), |_, n| label(n.to_string()).height(20))
                .selection_mode(mode)
                .value(selection)
                .on(move |ui, &Activated(row)| opened.write(ui).push(row));
            row().child(list.grow(1.0)).child(text_input().label("After"))
        });
        let (rows, selection, opened) = signals.unwrap();
        Self { harness, rows, selection, opened }
    }

    fn row(&self, number: usize) -> WidgetId {
        self.harness.find(Role::ListBoxOption, &number.to_string())
    }

    fn click(&mut self, modifiers: Modifiers, number: usize) {
        let row = self.row(number);
        click_with(&mut self.harness, modifiers, row);
    }

    fn selected(&self) -> Vec<usize> {
        self.selection.read(self.harness.ui()).iter().collect()
    }
}

#[test]
fn shift_extends_a_selection_and_control_adds_to_it() {
    let mut app = App::new(SelectionMode::Multiple);
    app.click(Modifiers::NONE, 4);
    app.click(Modifiers::SHIFT, 6);
    assert_eq!(app.selected(), [4, 5, 6]);
    app.click(Modifiers::SHIFT, 3);
    assert_eq!(app.selected(), [3, 4]);
    app.click(Modifiers::COMMAND, 9);
    app.click(Modifiers::COMMAND | Modifiers::SHIFT, 10);
    app.click(Modifiers::COMMAND, 3);
    assert_eq!(app.selected(), [4, 9, 10]);
    let shown = [3, 4].map(|row| app.harness.describe(app.row(row)).selected);
    assert_eq!(shown, [Some(false), Some(true)]);

    app.harness.press(Key::Down);
    app.harness.press(Shortcut::new(Modifiers::SHIFT, Key::Down));
    app.harness.press(Shortcut::command(Key::Down));
    app.harness.press(Shortcut::command(Key::Down));
    app.harness.press(Key::Space);
    assert_eq!(app.selected(), [4, 5, 7]);
    app.harness.request(app.row(1), Request::Click);
    assert_eq!(app.selected(), [1, 4, 5, 7]);
}

#[test]
fn selecting_a_million_rows_makes_one_range() {
    let mut app = App::new(SelectionMode::Multiple);
    app.harness.press(Key::Tab);
    app.harness.press(Shortcut::command('a'));
    assert_eq!(*app.selection.read(app.harness.ui()), Selection::from(0..1_000_000));
    assert!(app.harness.stats().styled < 100);
}

#[test]
fn a_single_selection_follows_the_keys_and_stays_in_view() {
    let mut app = App::new(SelectionMode::Single);
    app.harness.press(Key::Tab);
    let presses = [
        (Key::Space, 0),
        (Key::Up, 0),
        (Key::PageDown, 29),
        (Key::Down, 30),
        (Key::End, 999_999),
        (Key::Down, 999_999),
        (Key::PageUp, 999_970),
        (Key::Home, 0),
    ];
    for (key, row) in presses {
        app.harness.press(Shortcut::new(Modifiers::SHIFT, key));
        assert_eq!((app.selected(), app.harness.focused()), (vec![row], Some(app.row(row))));
        let bounds = app.harness.ui().bounds(app.row(row)).unwrap();
        assert!(bounds.y0 >= 0.0 && bounds.y1 <= 600.0, "{key:?} left its row at {bounds:?}");
    }
}

#[test]
fn the_list_is_one_tab_stop_that_remembers_its_row() {
    let mut app = App::new(SelectionMode::Single);
    app.click(Modifiers::NONE, 7);
    app.harness.press(Key::Tab);
    assert_eq!(app.harness.focused(), Some(app.harness.find(Role::TextInput, "After")));
    app.harness.wheel((0.0, 5000.0));
    app.harness.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
    assert_eq!(app.harness.focused(), Some(app.row(7)));
    assert!(app.harness.ui().bounds(app.row(7)).unwrap().y0 >= 0.0);
}

#[test]
fn enter_and_a_double_click_activate_a_row() {
    let mut app = App::new(SelectionMode::Multiple);
    app.click(Modifiers::NONE, 2);
    app.click(Modifiers::NONE, 2);
    app.harness.press(Key::Down);
    app.harness.press(Key::Enter);
    assert_eq!((app.opened.get(app.harness.ui()), app.selected()), (vec![2, 3], vec![3]));
}

#[test]
fn code_can_select_and_the_focus_survives_the_loss_of_its_row() {
    let mut app = App::new(SelectionMode::Single);
    app.harness.edit(|ui| app.selection.set(ui, (12..13).into()));
    app.harness.press(Key::Tab);
    assert_eq!(app.harness.focused(), Some(app.row(12)));
    app.harness.edit(|ui| app.rows.set(ui, 0..5));
    assert_eq!(app.harness.focused(), Some(app.row(4)));
    app.harness.edit(|ui| app.rows.set(ui, 0..0));
    assert_eq!(app.harness.focused(), None);
}

#[test]
fn a_row_is_named_by_whatever_text_it_holds_now() {
    let mut signal = None;
    let mut harness = Harness::new(|ui| {
        let unread = *signal.insert(ui.signal(true));
        let build = move |_: &mut Ui, _| {
            let marks = row().child_if(move |ui| unread.get(ui), |_| label("new"));
            row().child(label("Inbox").role(Role::Heading)).child(marks)
        };
        virtual_list(|_| 0..1, build).selection_mode(SelectionMode::Single)
    });
    for (unread, name) in [(true, "Inbox new"), (false, "Inbox"), (true, "Inbox new")] {
        harness.edit(|ui| signal.unwrap().set(ui, unread));
        assert_eq!(harness.labels(Role::ListBoxOption), [name]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_selection_is_a_set(edits in prop::collection::vec((any::<bool>(), 0..40usize, 0..40usize), 0..12)) {
        let (mut selection, mut set) = (Selection::new(), BTreeSet::new());
        for (adds, from, to) in edits {
            if adds {
                selection.insert(from..to);
                set.extend(from..to);
            } else {
                selection.remove(from..to);
                set.retain(|row| !(from..to).contains(row));
            }
        }
        prop_assert!((0..40).all(|row| selection.contains(row) == set.contains(&row)));
        prop_assert_eq!(selection.len(), set.len());
        prop_assert_eq!(selection, Selection::from_iter(set));
    }
}
