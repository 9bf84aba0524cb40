//! A grid in the user's language: its formats, its calendar and input methods.

use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use cloisonne::text::Locale;

const EUROS: NumberFormat = NumberFormat::currency("EUR").unwrap();
const PRICE: usize = 1;
const DUE: usize = 2;

fn day(day: u8) -> CellValue {
    CellValue::Date(Date::new(2027, 3, day).unwrap())
}

/// One row of a name, a price, a day and a finish, with the cursor in the column `at`.
fn start(tag: &str, at: usize) -> (Harness, Signal<[CellValue; 4]>) {
    let mut signal = None;
    let mut app = Harness::new(|ui| {
        ui.set_locale(Locale::new(tag).unwrap());
        let first = [
            CellValue::Text("Vase".into()),
            CellValue::Number(-1234.567),
            day(14),
            CellValue::Choice(0),
        ];
        let values = *signal.insert(ui.signal(first));
        let editors = [
            ("Name", CellEditor::Text),
            ("Price", CellEditor::Formatted(EUROS, -1e4..=1e4)),
            ("Due", CellEditor::Date),
            ("Finish", CellEditor::Choice(vec!["Matt".into(), "Gloss".into()])),
        ];
        let columns = editors.into_iter().enumerate().map(|(at, (title, editor))| {
            TableColumn::values(title, editor, move |ui, _| values.read(ui)[at].clone())
                .translated()
        });
        let grid = table(|_| 0..1, columns).height(200).on_edit(move |ui, edit| {
            edit.cells.iter().for_each(|cell| values.write(ui)[cell.column] = cell.new.clone())
        });
        column().grow(1.0).child(grid).child(button("Next"))
    });
    app.type_text("\t\t");
    (0..at).for_each(|_| app.press(Key::Right));
    (app, signal.unwrap())
}

#[test]
fn cells_show_the_locales_form_and_are_copied_in_one_that_a_spreadsheet_reads() {
    for (tag, shown, copied) in [
        ("en-US", ["-€1,234.57", "3/14/2027"], "Vase\t-1234.57\t2027-03-14\tMatt"),
        ("de-DE", ["-1.234,57\u{A0}€", "14.03.2027"], "Vase\t-1234,57\t2027-03-14\tMatt"),
    ] {
        let (mut app, values) = start(tag, 0);
        assert_eq!(app.labels(Role::GridCell)[PRICE..=DUE], shown);
        let before = values.get(app.ui());
        ['a', 'c', 'v'].into_iter().for_each(|key| app.press(Shortcut::command(key)));
        assert_eq!(app.edit(|ui| ui.clipboard_text()).as_deref(), Some(copied));
        assert_eq!(values.get(app.ui()), before, "a paste of the same text rounds nothing");
    }
}

#[test]
fn what_a_cell_shows_can_be_pasted_in_any_locale() {
    for tag in ["ar-EG", "de-CH", "fa", "fr", "he", "nl", "sv"] {
        let (mut app, values) = start(tag, PRICE);
        let shown = app.labels(Role::GridCell)[PRICE..=DUE].join("\t");
        app.edit(|ui| values.write(ui)[PRICE..=DUE].fill(CellValue::Empty));
        app.edit(|ui| ui.set_clipboard_text(&shown));
        app.press(Shortcut::command('v'));
        assert_eq!(
            values.get(app.ui())[PRICE..=DUE],
            [CellValue::Number(-1234.57), day(14)],
            "{tag}"
        );
    }
}

#[test]
fn titles_and_options_follow_the_language_and_an_open_editor_keeps_its_text() {
    let (mut app, values) = start("en", 0);
    app.type_text("Bo");
    app.edit(|ui| ui.set_translations([("Name", "Nom"), ("Matt", "Mat"), ("Gloss", "Brillant")]));
    assert_eq!(app.labels(Role::ColumnHeader)[0], "Nom");
    assert_eq!(app.focused(), app.try_find(Role::TextInput, "Nom"));
    assert_eq!(app.labels(Role::GridCell)[3], "Mat");
    app.type_text("l\t\t");
    assert_eq!(values.get(app.ui())[0], CellValue::Text("Bol".into()));
}

#[test]
fn a_draft_in_a_cell_keeps_its_meaning_when_the_locale_changes() {
    let (mut app, values) = start("en-US", DUE);
    app.type_text("3/4/2027");
    app.edit(|ui| ui.set_locale(Locale::new("en-GB").unwrap()));
    app.press(Key::Enter);
    assert_eq!(values.get(app.ui())[DUE], day(4));
}

#[test]
fn a_date_is_picked_from_a_calendar() {
    let (mut app, values) = start("en-US", DUE);
    app.press(Key::Enter);
    app.press(Shortcut::new(Modifiers::ALT, Key::Down));
    app.press(Key::Right);
    app.press(Key::Enter);
    assert_eq!(
        (values.get(app.ui())[DUE].clone(), app.find_all(Role::TextInput)),
        (day(15), vec![])
    );

    app.press(Key::Enter);
    app.click(app.find(Role::Button, "Choose a date"));
    app.press(Key::Escape);
    app.click(app.find(Role::Button, "Next"));
    assert_eq!(
        (values.get(app.ui())[DUE].clone(), app.find_all(Role::TextInput)),
        (day(15), vec![])
    );
}

#[test]
fn an_input_method_begins_an_edit_and_composes_on_in_it() {
    let (mut app, values) = start("ja", 0);
    let serials = |app: &Harness| {
        let state = app.window_state().unwrap();
        (state.focus_serial, state.composition_serial)
    };
    let before = serials(&app);
    assert!(app.window_state().unwrap().ime_area.is_some());
    app.preedit("か");
    assert_eq!((app.focused(), serials(&app)), (app.try_find(Role::TextInput, "Name"), before));
    app.preedit("かびん");
    app.commit("花瓶");
    app.press(Key::Enter);
    assert_eq!(values.get(app.ui())[0], CellValue::Text("花瓶".into()));

    // Some input methods commit with no composition, and a click settles one that has not ended.
    app.commit("壺");
    app.preedit("つ");
    app.click(app.find(Role::Button, "Next"));
    assert_eq!(values.get(app.ui())[0], CellValue::Text("壺つ".into()));
}

#[test]
fn cells_that_are_pasted_into_an_editor_stay_apart() {
    for (column, pasted, outcome) in [
        (PRICE, "1\r\n234\r\n", CellValue::Number(-1234.567)),
        (PRICE, "12\r\n", CellValue::Number(12.0)),
        (0, "a\r\n", CellValue::Text("a".into())),
    ] {
        let (mut app, values) = start("en", column);
        app.edit(|ui| ui.set_clipboard_text(pasted));
        [Key::Enter.into(), Shortcut::command('v'), Key::Enter.into()]
            .into_iter()
            .for_each(|keys| app.press(keys));
        assert_eq!(values.get(app.ui())[column], outcome);
    }
}

#[test]
fn typing_over_lines_gives_one_line_and_an_arrow_commits_it() {
    let (mut app, values) = start("en", 0);
    for key in [Key::Enter, Key::Down, Key::Up] {
        app.edit(|ui| values.write(ui)[0] = CellValue::Text("a\r\nb".into()));
        app.type_text("x");
        app.press(key);
        assert_eq!(values.get(app.ui())[0], CellValue::Text("x".into()));
    }
}

#[test]
fn numbers_keep_to_the_right_in_right_to_left_text() {
    let (mut app, _) = start("ar-EG", 0);
    app.edit(|ui| {
        ui.merge_style(ui.root(ui.main_window()).unwrap(), &Style::new().direction(Direction::Rtl))
    });
    let (cell, ui) = (app.find_all(Role::GridCell)[PRICE], app.ui());
    assert_eq!(ui.bounds(cell).unwrap().x1 - ui.bounds(ui.children(cell)[0]).unwrap().x1, 12.0);
}

#[test]
fn an_edit_outlasts_any_change_of_the_columns_that_keeps_its_own() {
    type Change = fn(&mut Vec<&'static str>, &mut ColumnLayout);
    let changes: [(Change, &[&str]); 5] = [
        (|names, _| _ = names.pop(), &["B: Kale"]),
        (|names, _| names.rotate_left(1), &["B: Kale"]),
        (|_, layout| layout.hide("A"), &["B: Kale"]),
        (|_, layout| layout.hide("B"), &["B: Ka"]),
        (|names, _| _ = names.remove(1), &[]),
    ];
    for (change, expected) in changes {
        let mut signals = None;
        let mut app = Harness::new(|ui| {
            let made =
                (ui.signal(vec!["A", "B", "C"]), ui.signal(ColumnLayout::new()), ui.signal(vec![]));
            let (names, layout, edits) = *signals.insert(made);
            let column =
                |&name: &&str| TableColumn::values(name, CellEditor::Text, |_, _| CellValue::Empty);
            let grid =
                table(|_| 0..3, []).columns(move |ui| names.read(ui).iter().map(column).collect());
            grid.column_layout(layout).on_edit(move |ui, edit| {
                let CellEdit { column, new: CellValue::Text(text), .. } = &edit.cells[0] else {
                    return;
                };
                let line = format!("{}: {text}", names.read(ui)[*column]);
                edits.write(ui).push(line);
            })
        });
        let (names, layout, edits) = signals.unwrap();
        app.click(app.find_all(Role::GridCell)[1]);
        app.type_text("Ka");
        app.edit(|ui| {
            let (mut new_names, mut new_layout) = (names.get(ui), layout.get(ui));
            change(&mut new_names, &mut new_layout);
            names.set(ui, new_names);
            layout.set(ui, new_layout);
        });
        app.type_text("le\n");
        assert_eq!(edits.get(app.ui()), expected);
    }
}

#[test]
fn tab_goes_on_from_the_last_column_to_the_next_row_and_back() {
    let mut signal = None;
    let mut app = Harness::new(|ui| {
        let cells = *signal.insert(ui.signal(vec![]));
        let column = |name| TableColumn::values(name, CellEditor::Text, |_, _| CellValue::Empty);
        table(|_| 0..2, ["A", "B"].map(column)).on_edit(move |ui, edit| {
            cells.write(ui).push((edit.cells[0].row, edit.cells[0].column))
        })
    });
    app.type_text("\t\ta\tb\tc");
    app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
    app.type_text("d\n");
    assert_eq!(signal.unwrap().get(app.ui()), [(0, 0), (0, 1), (1, 0), (0, 1)]);
}
