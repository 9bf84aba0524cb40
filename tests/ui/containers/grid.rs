//! The cell cursor, editing, and the clipboard.

use std::time::Duration;

use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use cloisonne::{EditAction, Input, PointerButton};
use proptest::prelude::*;

use super::click_with;

struct Grid {
    app: Harness,
    /// The name, price and finish of each item, under its id.
    items: Signal<Vec<Option<[CellValue; 3]>>>,
    edits: Signal<Vec<CellsEdited<usize>>>,
    selected: Signal<Option<CellsSelected>>,
    refused: Signal<Option<EditRefused>>,
}

fn words(text: &str) -> CellValue {
    CellValue::Text(text.into())
}

/// A hundred items in order of price, with the cursor on the first name.
fn start() -> Grid {
    let mut signals = None;
    let mut app = Harness::new(|ui| {
        let item = |id: u8| {
            Some([words(&format!("n{id}")), CellValue::Number(id.into()), CellValue::Choice(0)])
        };
        let items = ui.signal(Vec::from_iter((0..100).map(item)));
        let (_, edits, selected, refused) =
            *signals.insert((items, ui.signal(vec![]), ui.signal(None), ui.signal(None)));
        let field = move |column: usize| {
            move |ui: &Ui, &id: &usize| items.read(ui)[id].as_ref().unwrap()[column].clone()
        };
        let rows = KeyedRows::new(ui, move |ui| {
            let mut ids = Vec::from_iter((0..100).filter(|&id| items.read(ui)[id].is_some()));
            ids.sort_by_key(|id| {
                if let CellValue::Number(price) = field(1)(ui, id) { price as usize } else { *id }
            });
            ids
        });
        let columns = [
            rows.value_column("Name", CellEditor::Text, field(0)).check(|_, value| {
                if *value == words("taken") { Err("That name is in use".into()) } else { Ok(()) }
            }),
            rows.value_column("Price", CellEditor::Number(0.0..=500.0), field(1)),
            rows.value_column(
                "Finish",
                CellEditor::Choice(vec!["Matt".into(), "Gloss".into()]),
                field(2),
            ),
            rows.text_column("Id", |_, id| format!("#{id}")),
        ];
        let grid = (rows.table(columns).frozen_columns(1).height(300))
            .on(move |ui, now: &CellsSelected| selected.set(ui, Some(now.clone())))
            .on(move |ui, why: &EditRefused| refused.set(ui, Some(why.clone())))
            .on_edit(move |ui, edit| {
                let edit = rows.by_key(ui, edit);
                for cell in &edit.cells {
                    items.write(ui)[cell.row].as_mut().unwrap()[cell.column] = cell.new.clone();
                }
                edits.write(ui).push(edit);
            });
        column().grow(1.0).child(grid).child(button("Save")).commands([Command::new(
            "Save",
            |_| {},
        )
        .keys(Shortcut::command('s'))])
    });
    app.type_text("\t\t");
    let (items, edits, selected, refused) = signals.unwrap();
    Grid { app, items, edits, selected, refused }
}

impl Grid {
    fn keys(&mut self, modifiers: Modifiers, keys: &[Key]) {
        for &key in keys {
            self.app.press(Shortcut::new(modifiers, key));
        }
    }

    fn cursor(&self) -> (usize, usize) {
        let cursor = self.selected.get(self.app.ui()).unwrap().cursor;
        (cursor.row, cursor.column)
    }

    fn range(&self) -> (std::ops::Range<usize>, Vec<usize>) {
        let selected = self.selected.get(self.app.ui()).unwrap();
        (selected.rows, selected.columns)
    }

    fn value(&self, id: usize, column: usize) -> CellValue {
        self.items.read(self.app.ui())[id].as_ref().unwrap()[column].clone()
    }

    fn edit_count(&self) -> usize {
        self.edits.read(self.app.ui()).len()
    }

    fn cell(&self, text: &str) -> cloisonne::WidgetId {
        self.app.find(Role::GridCell, text)
    }

    fn paste(&mut self, text: &str) {
        self.app.edit(|ui| ui.set_clipboard_text(text));
        self.app.press(Shortcut::command('v'));
    }

    fn copy(&mut self) -> String {
        self.app.press(Shortcut::command('c'));
        self.app.edit(|ui| ui.clipboard_text()).unwrap()
    }
}

#[test]
fn keys_move_the_cursor_and_select_ranges() {
    let mut grid = start();
    assert_eq!(grid.cursor(), (0, 0));
    grid.keys(Modifiers::NONE, &[Key::Up, Key::Left, Key::Down, Key::Right]);
    grid.keys(Modifiers::SHIFT, &[Key::Down, Key::End]);
    assert_eq!((grid.cursor(), grid.range()), ((2, 3), (1..3, vec![1, 2, 3])));
    assert_eq!(grid.copy(), "1\tMatt\t#1\n2\tMatt\t#2");
    let cells = grid.app.find_all(Role::GridCell).into_iter();
    assert_eq!(cells.filter(|&id| grid.app.describe(id).selected == Some(true)).count(), 6);
    grid.keys(Modifiers::COMMAND, &[Key::End]);
    assert!(grid.app.ui().bounds(grid.cell("#99")).unwrap().y1 <= 300.0);
    grid.keys(Modifiers::COMMAND, &[Key::Char('a')]);
    assert_eq!((grid.cursor(), grid.range()), ((99, 3), (0..100, vec![0, 1, 2, 3])));
    grid.app.press(Key::Tab);
    assert_eq!(grid.app.focused(), Some(grid.app.find(Role::Button, "Save")));
}

#[test]
fn a_move_of_the_cursor_restyles_two_cells_and_lays_out_none() {
    let mut grid = start();
    grid.keys(Modifiers::NONE, &[Key::Right, Key::Down, Key::Down]);
    let stats = grid.app.stats();
    assert!(stats.styled <= 6 && stats.laid_out <= 3, "{stats:?}");
}

#[test]
fn the_pointer_selects_ranges_and_scrolls_past_the_edge() {
    let mut grid = start();
    let [from, to] =
        ["n1", "#3"].map(|text| grid.app.ui().bounds(grid.cell(text)).unwrap().center());
    grid.app.drag(to, from);
    assert_eq!((grid.cursor(), grid.range()), ((1, 0), (1..4, vec![0, 1, 2, 3])));
    let five = grid.cell("5");
    click_with(&mut grid.app, Modifiers::SHIFT, five);
    assert_eq!(grid.range(), (3..6, vec![1, 2, 3]));
    grid.app.move_to(from);
    grid.app.input(Input::PointerDown(PointerButton::Primary));
    grid.app.move_to((from.x, 400.0));
    for _ in 0..10 {
        grid.app.wait(Duration::from_millis(50));
    }
    grid.app.input(Input::PointerUp(PointerButton::Primary));
    let range = grid.range();
    assert!(range.0.start == 1 && range.0.end > 20, "{range:?}");
    grid.app.wait(Duration::from_secs(1));
    assert_eq!(grid.range(), range);
}

#[test]
fn a_screen_reader_hears_the_cursor_with_its_headings() {
    let mut grid = start();
    grid.keys(Modifiers::NONE, &[Key::Down, Key::Right]);
    let heard = grid.app.access_tree().focus().unwrap();
    assert_eq!((heard.label(), heard.description()), (Some("1".into()), Some("Price, n1".into())));
    assert!(grid.app.ui().can_perform(EditAction::Paste));
}

#[test]
fn typing_replaces_a_cell_and_enter_edits_it() {
    let mut grid = start();
    grid.app.type_text("=A1\n");
    assert_eq!((grid.value(0, 0), grid.cursor()), (words("=A1"), (1, 0)));
    grid.keys(Modifiers::NONE, &[Key::Enter, Key::End]);
    grid.app.type_text("!\t9");
    grid.keys(Modifiers::NONE, &[Key::Escape, Key::Function(2), Key::Enter]);
    assert_eq!((grid.value(1, 0), grid.value(1, 1)), (words("n1!"), CellValue::Number(1.0)));
    assert_eq!((grid.cursor(), grid.edit_count()), ((2, 1), 2));
    grid.app.double_click(grid.cell("n4"));
    grid.app.type_text("x");
    grid.app.press(Shortcut::command('s'));
    assert_eq!(grid.value(4, 0), words("x"));
    grid.app.type_text("y");
    grid.app.click(grid.app.find(Role::Button, "Save"));
    assert_eq!((grid.value(4, 0), grid.app.find_all(Role::TextInput)), (words("xy"), vec![]));
}

#[test]
fn refused_text_stays_in_its_editor_and_holds_the_cursor() {
    let mut grid = start();
    grid.app.type_text("taken\n");
    let field = grid.app.find(Role::TextInput, "Name");
    assert_eq!(grid.app.ui().input_error(field), Some("That name is in use"));
    grid.app.click(grid.cell("#5"));
    assert_eq!((grid.app.focused(), grid.cursor()), (Some(field), (0, 0)));
    grid.app.type_text("2\t501\n");
    let field = grid.app.find(Role::TextInput, "Price");
    assert_eq!(grid.app.ui().input_error(field), Some("Must be at most 500"));
    assert_eq!((grid.value(0, 0), grid.edit_count()), (words("taken2"), 1));
}

#[test]
fn a_choice_is_typed_or_picked() {
    let mut grid = start();
    grid.keys(Modifiers::NONE, &[Key::Right, Key::Right]);
    grid.app.type_text("gl");
    let option = grid.app.find(Role::ListBoxOption, "Gloss");
    assert!(grid.app.ui().bounds(option).unwrap().width() > 100.0);
    grid.app.press(Key::Enter);
    grid.keys(Modifiers::NONE, &[Key::Down, Key::Enter, Key::Down]);
    grid.app.click(grid.app.find(Role::ListBoxOption, "Gloss"));
    grid.keys(Modifiers::NONE, &[Key::Down, Key::Enter, Key::Escape, Key::Down]);
    grid.app.type_text("gloss\t");
    assert_eq!([0, 1, 2, 3].map(|id| grid.value(id, 2)), [1, 1, 0, 1].map(CellValue::Choice));
    assert_eq!((grid.edit_count(), grid.app.find_all(Role::EditableComboBox)), (3, vec![]));
}

#[test]
fn an_edit_follows_its_key_and_goes_with_it() {
    let mut grid = start();
    let items = grid.items;
    grid.app.press(Key::Down);
    grid.app.type_text("moved");
    grid.app.edit(|ui| items.write(ui)[0] = None);
    grid.app.type_text("\nlost");
    grid.app.edit(|ui| items.write(ui)[2] = None);
    assert_eq!(
        (grid.value(1, 0), grid.value(3, 0), grid.edit_count()),
        (words("moved"), words("n3"), 1)
    );
    grid.app.type_text(" rest");
    assert_eq!(grid.app.find_all(Role::TextInput), [], "the rest of the text edits no other row");
    grid.app.wait(Duration::from_secs(2));
    grid.app.press(Key::Right);
    grid.app.type_text("7.5\t");
    assert_eq!((grid.value(3, 1), grid.cursor()), (CellValue::Number(7.5), (4, 2)));
}

#[test]
fn a_paste_is_one_edit_that_can_be_undone() {
    let mut grid = start();
    grid.paste("\"a\t\"\"b\"\"\nc\"\t0.5\tgloss\r\n\"5\" nails\t1\t\r\n");
    assert_eq!([0, 1].map(|id| grid.value(id, 0)), [words("a\t\"b\"\nc"), words("\"5\" nails")]);
    assert_eq!([0, 1].map(|id| grid.value(id, 2)), [CellValue::Choice(1), CellValue::Empty]);
    let edits = grid.edits.get(grid.app.ui());
    assert_eq!((edits.len(), edits[0].cells.len(), grid.range()), (1, 5, (0..2, vec![0, 1, 2])));
    assert_eq!(edits[0].inverse().cells[0].new, words("n0"));
    grid.keys(Modifiers::NONE, &[Key::Enter, Key::Escape]);
    grid.keys(Modifiers::SHIFT, &[Key::Down, Key::Down]);
    grid.paste("'=1+1\n");
    assert_eq!((grid.value(2, 0), grid.copy()), (words("=1+1"), "'=1+1\n'=1+1\n'=1+1".into()));
    grid.keys(Modifiers::SHIFT, &[Key::End]);
    grid.app.press(Shortcut::command('x'));
    assert_eq!(
        (grid.value(2, 0), grid.value(2, 1), grid.edit_count()),
        (words(""), CellValue::Empty, 3)
    );
}

#[test]
fn a_bad_paste_names_its_cause_and_changes_nothing() {
    let mut grid = start();
    let at = |row, column| Some(CellAddress { row, column });
    for (text, cell, message) in [
        ("a\t1\nb\t=2*3", at(1, 1), "Row 2, Price: “=2*3” is not a number"),
        ("a\t1\tSatin", at(0, 2), "Row 1, Finish: “Satin” is not one of the options"),
        ("a\nb\ntaken", at(2, 0), "Row 3, Name: That name is in use"),
        ("a\t1\tMatt\t#9", at(0, 3), "Row 1, Id: This cell cannot be changed"),
        (&"a\n".repeat(101), None, "101 × 1 cells do not fit here"),
        (&"\t".repeat(1_000_000), None, "That is more than 1000000 cells"),
    ] {
        grid.paste(text);
        let refused = grid.refused.get(grid.app.ui()).unwrap();
        assert_eq!((refused.cell, &*refused.message), (cell, message));
        assert_eq!(grid.app.take_announcements(), [message]);
        assert!(grid.app.labels(Role::Label).contains(&refused.message));
    }
    grid.keys(Modifiers::COMMAND | Modifiers::SHIFT, &[Key::Down]);
    assert!(!grid.app.labels(Role::Label).iter().any(|text| text.starts_with("That")));
    grid.paste(&"a".repeat(1 << 20));
    assert_eq!(
        grid.app.take_announcements(),
        ["100 × 1 cells selected", "That is more than 64 MiB of text"]
    );
    assert_eq!(grid.edit_count(), 0);
}

#[test]
fn a_range_too_large_to_copy_is_refused_unread() {
    let column = |_| TableColumn::new("", |_, _| label("x")).copied_as(|_, _| unreachable!());
    let mut app = Harness::new(|_| table(|_| 0..1_000_000, (0..1000).map(column)).cell_cursor());
    app.type_text("\t\t");
    app.press(Shortcut::command('a'));
    app.press(Shortcut::command('c'));
    assert_eq!(
        app.take_announcements(),
        ["1000000 × 1000 cells selected", "That is more than 1000000 cells"]
    );
}

#[cfg(feature = "formats")]
#[test]
fn dates_and_numbers_are_read_as_they_are_shown() {
    let mut signal = None;
    let mut app = Harness::new(|ui| {
        ui.set_locale(cloisonne::text::Locale::new("de-DE").unwrap());
        let values = *signal.insert(ui.signal([CellValue::Empty, CellValue::Empty]));
        let editors = [CellEditor::Number(0.0..=9.0), CellEditor::Date].into_iter().enumerate();
        let columns = editors.map(|(at, editor)| {
            TableColumn::values("", editor, move |ui, _| values.read(ui)[at].clone())
        });
        table(|_| 0..1, columns).on_edit(move |ui, edit| {
            values.write(ui)[edit.cells[0].column] = edit.cells[0].new.clone()
        })
    });
    app.type_text("\t\t2,5\t2027-02-30\n");
    assert!(app.ui().input_error(app.focused().unwrap()).unwrap().contains("no such day"));
    // The first Escape closes the tip.
    app.press(Key::Escape);
    app.press(Key::Escape);
    app.type_text("14.03.2027\n");
    let date = CellValue::Date(Date::new(2027, 3, 14).unwrap());
    assert_eq!(signal.unwrap().get(app.ui()), [CellValue::Number(2.5), date]);
    assert_eq!(app.labels(Role::GridCell), ["2,5", "14.03.2027"]);
}

proptest! {
    #![proptest_config(crate::seeded(25, 24))]

    #[test]
    fn any_text_survives_a_copy_and_a_paste(texts in prop::collection::vec("[a1'\"=+ \t\n\r-]{0,4}", 3)) {
        let mut grid = start();
        let items = grid.items;
        grid.app.edit(|ui| {
            for (id, text) in texts.iter().enumerate() {
                items.write(ui)[id].as_mut().unwrap()[0] = words(text);
            }
        });
        grid.keys(Modifiers::SHIFT, &[Key::Down, Key::Down]);
        let copied = grid.copy();
        grid.app.press(Key::Down);
        grid.paste(&copied);
        prop_assert_eq!([3, 4, 5].map(|id| grid.value(id, 0)), [0, 1, 2].map(|id| words(&texts[id])));
    }
}
