use cloisonne::display::Item;
use proptest::prelude::*;

use super::*;

type People = (Items, KeyedRows<u32>, Signal<Vec<usize>>);
type Items = Signal<Vec<(u32, String)>>;

fn name(items: Items) -> impl Fn(&Ui, &u32) -> String {
    move |ui, key| {
        items.read(ui).iter().find(|own| own.0 == *key).expect("its row has gone").1.clone()
    }
}

/// A table that is always sorted by name.
fn people(ui: &mut Ui, names: &[&str]) -> (People, View<Table>) {
    let (items, order) = (
        ui.signal(Vec::from_iter((0..).zip(names.iter().map(|&own| own.into())))),
        ui.signal(vec![]),
    );
    let rows = KeyedRows::new(ui, move |ui| {
        let mut sorted: Vec<(u32, String)> = items.get(ui);
        sorted.sort_by(|a, b| a.1.cmp(&b.1));
        sorted.into_iter().map(|own| own.0).collect()
    });
    let rename = move |ui: &mut Ui, key: &u32, text: &str| {
        items.write(ui).iter_mut().filter(|own| own.0 == *key).for_each(|own| own.1 = text.into());
    };
    let columns = [
        rows.editable_column("Name", name(items), rename),
        rows.text_column("Id", |_, key| format!("#{key}")).width(400),
        rows.column("Done", |_, _| checkbox("")),
        rows.editable_column("Note", |_, _| "-".into(), |_, _, _| {}).width(400),
    ];
    let table = rows.table(columns).selection_mode(SelectionMode::Multiple).column_order(order);
    ((items, rows, order), table.frozen_columns(1).size(600, 300))
}

fn names(app: &Harness) -> Vec<String> {
    app.labels(Role::GridCell).into_iter().step_by(4).collect()
}

#[test]
fn selection_focus_and_state_follow_an_item_through_renaming_and_removal() {
    let (mut app, (items, rows, _)) = start(|ui| people(ui, &["Ada", "Bo", "Cy"]));
    app.click(app.find_all(Role::CheckBox)[0]);
    click(&mut app, Role::Label, "Ada");
    let row = app.focused();
    app.press(Key::Function(2));
    app.type_text("Zed\n");
    assert_eq!(names(&app), ["Bo", "Cy", "Zed"]);
    assert_eq!((app.focused(), rows.selected(app.ui())), (row, vec![0]));
    assert_eq!(app.describe(app.find_all(Role::CheckBox)[2]).checked, Some(true));
    assert_eq!(app.describe(row.unwrap()).index, Some(3));
    app.press(Key::Up);
    app.edit(|ui| {
        items.write(ui).retain(|own| own.1 != "Cy");
        assert_eq!(rows.selected(ui), []);
    });
    assert_eq!(app.focused(), row);
    app.edit(|ui| items.write(ui).push((2, "Cy".into())));
    assert_eq!(rows.selected(app.ui()), []);
}

#[test]
fn an_edit_ends_by_escape_tab_or_a_click_which_selects_the_row_that_was_under_it() {
    let (mut app, (_, rows, _)) = start(|ui| people(ui, &["Ada", "Bo", "Cy"]));
    let ada = app.find(Role::Label, "Ada");
    app.double_click(ada);
    app.type_text("No");
    app.press(Key::Escape);
    assert_eq!(names(&app), ["Ada", "Bo", "Cy"]);
    app.press(Key::Function(2));
    app.type_text("Al\t");
    assert_eq!(app.focused(), Some(app.find(Role::TextInput, "-")));
    app.press(Key::Escape);
    app.edit(|ui| rows.edit(ui, 0));
    app.type_text("Zed");
    click(&mut app, Role::Label, "Bo");
    assert_eq!(
        (names(&app), rows.selected(app.ui())),
        (["Bo", "Cy", "Zed"].map(String::from).into(), vec![1])
    );
}

#[test]
fn a_selection_of_numbers_loses_the_rows_that_go() {
    let (mut app, (count, selection)) = start(|ui| {
        let (count, selection) = (ui.signal(10), ui.signal(Selection::from(1..9)));
        let list = virtual_list(move |ui| 0..count.get(ui), |_, _| "x")
            .selection_mode(SelectionMode::Multiple);
        ((count, selection), list.value(selection))
    });
    app.edit(|ui| count.set(ui, 3));
    assert_eq!(selection.get(app.ui()), (1..3).into());
    app.edit(|ui| {
        selection.set(ui, (5..7).into());
        count.set(ui, 7);
    });
    assert_eq!(selection.get(app.ui()), (5..7).into());
}

#[test]
fn frozen_columns_stay_and_others_are_reordered_by_pointer_and_keys() {
    for direction in [Direction::Ltr, Direction::Rtl] {
        let (mut app, (.., order)) = start(|ui| {
            let (state, table) = people(ui, &["Ada"]);
            (state, table.direction(direction))
        });
        let (onward, far) = if direction == Direction::Ltr { (1.0, 0.8) } else { (-1.0, 0.2) };
        let places = |app: &Harness| {
            [
                (Role::ColumnHeader, "Name"),
                (Role::GridCell, "Ada"),
                (Role::ColumnHeader, "Id"),
                (Role::GridCell, "#0"),
            ]
            .map(|(role, name)| bounds(app, app.find(role, name)).x0 * onward)
        };
        let before = places(&app);
        app.hover(app.find(Role::Label, "Ada"));
        app.wheel((100.0 * onward, 0.0));
        assert_eq!(places(&app), [before[0], before[1], before[2] - 100.0, before[3] - 100.0]);
        let [name, id] = ["Name", "Id"].map(|name| app.find(Role::ColumnHeader, name));
        app.drag(point(&app, name, 0.5, 0.5), point(&app, id, far, 0.5));
        assert_eq!(order.get(app.ui()), [1, 0, 2, 3]);
        assert_eq!(app.labels(Role::GridCell)[..2], ["#0", "Ada"]);
        assert_eq!(app.describe(app.find(Role::GridCell, "Ada")).column, Some(1));
        pick_up(&mut app);
        press_all(&mut app, &[if onward > 0.0 { Key::Right } else { Key::Left }, Key::Enter]);
        assert_eq!(app.labels(Role::ColumnHeader), ["Id", "Done", "Name", "Note"]);
        app.edit(|ui| order.set(ui, vec![9, 3, 3]));
        assert_eq!(app.labels(Role::ColumnHeader), ["Note", "Name", "Id", "Done"]);
    }
}

#[test]
fn copied_rows_are_text_to_a_spreadsheet() {
    let texts = [" =1+1", "+cmd|x", "-2+3", "-5.25", "@SUM(A1)", "a\tb", "say \"hi\"\nthen"];
    let (mut app, (.., order)) = start(|ui| people(ui, &texts));
    app.edit(|ui| order.set(ui, vec![1, 0]));
    click(&mut app, Role::Label, "#0");
    assert!(app.ui().can_perform(EditAction::Copy));
    app.edit(|ui| ui.perform(EditAction::SelectAll));
    app.press(Shortcut::command('c'));
    let cells = [
        "' =1+1",
        "'+cmd|x",
        "'-2+3",
        "-5.25",
        "'@SUM(A1)",
        "\"a\tb\"",
        "\"say \"\"hi\"\"\nthen\"",
    ];
    let lines = cells.iter().enumerate().map(|(id, cell)| format!("#{id}\t{cell}\t'-"));
    assert_eq!(clipboard(&mut app), Vec::from_iter(lines).join("\n"));
}

#[test]
fn what_is_in_view_holds_still_when_rows_come_and_go_above_it() {
    let (mut app, (items, rows)) = start(|ui| {
        let items = ui.signal(Vec::from_iter(100..100_000));
        let rows = KeyedRows::new(ui, move |ui| items.get(ui));
        (
            (items, rows),
            rows.list(|_, n: &u32| label(n.to_string()).height(30))
                .selection_mode(SelectionMode::Single),
        )
    });
    app.edit(|ui| rows.select(ui, [5000]));
    app.hover(app.find(Role::Label, "4990"));
    app.wheel((0.0, 7.0));
    let (row, before) = (app.find(Role::Label, "4990"), app.ui().census());
    let place = bounds(&app, row);
    app.edit(|ui| _ = items.write(ui).splice(0..3, 0..50));
    assert_eq!((bounds(&app, row), app.ui().census()), (place, before));
    // Code may name a row by the number that it has just given it.
    let list = std::iter::successors(Some(row), |&id| app.ui().parent(id)).nth(2).unwrap();
    app.edit(|ui| {
        items.write(ui).reverse();
        ui.update(list.typed(), |list: &mut VirtualList, cx| list.go_to_row(cx, 1));
    });
    assert_eq!((focus(&app), rows.selected(app.ui())), ("99998".into(), vec![99_998]));
}

#[test]
fn a_list_at_its_very_top_holds_still_for_new_rows_and_stays_there_for_a_new_order() {
    let (mut app, items) = start(|ui| {
        let items = ui.signal(Vec::from_iter(100..200));
        let rows = KeyedRows::new(ui, move |ui| items.get(ui));
        (items, rows.list(|_, n: &i32| label(n.to_string()).height(20 + n % 3 * 10)))
    });
    app.edit(|ui| items.write(ui).rotate_left(50));
    let first = app.find(Role::Label, "150");
    assert_eq!(bounds(&app, first).y0, 0.0);
    app.edit(|ui| _ = items.write(ui).splice(0..0, 0..40));
    assert_eq!(bounds(&app, first).y0, 0.0);
}

#[test]
fn text_that_a_row_hands_to_the_app_outlasts_the_row() {
    let (mut app, ()) = start(|ui| {
        let notes = ui.signal(vec![String::new(); 500]);
        let list = KeyedRows::new(ui, |_| Vec::from_iter(0..500_usize)).list(move |_, &id| {
            text_input().label(id.to_string()).controlled(
                move |ui| notes.read(ui)[id].clone(),
                move |ui, text| notes.write(ui)[id] = text.clone(),
            )
        });
        ((), column().child(button("Aside")).child(list.height(200)))
    });
    let field = app.find(Role::TextInput, "1");
    app.click(field);
    app.type_text("milk");
    click(&mut app, Role::Button, "Aside");
    app.hover(field);
    app.wheel((0.0, 4000.0));
    assert!(!app.ui().contains(field));
    app.wheel((0.0, -4000.0));
    assert_eq!(value(&app, app.find(Role::TextInput, "1")), "milk");
}

#[test]
fn a_copied_number_is_unchanged_in_any_spelling() {
    let numbers =
        ["-12 %", "+6.02E+23", "-,25", "-1\u{202f}000,5 €", "-$1'200", "-٣٫٥", " -7", "－３"];
    let formulas = ["-1e", "-E1", "-1E1+A1", "+1-2", "-(3)", "-5%*2", "--1", "-$A$1", "=1", "-%"];
    let (mut app, ()) = start(|_| {
        let cells = Vec::from_iter(numbers.into_iter().chain(formulas));
        let count = cells.len();
        let columns = [TableColumn::text("Amount", move |_, row| cells[row].into())];
        ((), table(move |_| 0..count, columns).selection_mode(SelectionMode::Multiple))
    });
    click(&mut app, Role::Label, numbers[0]);
    app.press(Shortcut::command('a'));
    app.press(Shortcut::command('c'));
    let lines = numbers.map(String::from).into_iter().chain(formulas.map(|own| format!("'{own}")));
    assert_eq!(clipboard(&mut app), Vec::from_iter(lines).join("\n"));
}

#[test]
fn the_focus_ring_of_a_row_or_a_table_is_drawn_over_frozen_cells() {
    for mode in [SelectionMode::Single, SelectionMode::None] {
        let ink = Color::from_rgb8(1, 2, 3);
        let (mut app, ()) = start(|_| {
            let columns = [
                TableColumn::new("Name", move |_, _| panel().size(20, 20).background(ink)),
                TableColumn::text("Note", |_, _| "-".into()).width(900),
            ];
            ((), table(|_| 0..1, columns).selection_mode(mode).frozen_columns(1).size(600, 300))
        });
        press_all(&mut app, &[Key::Tab, Key::Tab]);
        let items = app.display_list().draws().iter().flat_map(|draw| &*draw.items);
        let panels = Vec::from_iter(items.filter_map(|item| match item {
            Item::Panel(panel) => Some(panel),
            _ => None,
        }));
        let cell = panels.iter().position(|panel| panel.color == ink).unwrap();
        let ring = panels.iter().position(|panel| panel.border.widths == [2.0; 4]).unwrap();
        assert!(cell < ring, "{mode:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(14, 40))]

    #[test]
    fn rows_always_show_their_keys_in_order(steps in prop::collection::vec((prop::collection::vec(0..40_u8, 0..40), 0..6_usize), 1..8)) {
        let (mut app, (items, rows)) = start(|ui| {
            let items = ui.signal(vec![]);
            let rows = KeyedRows::new(ui, move |ui| items.get(ui));
            ((items, rows), rows.list(|_, n: &u8| label(n.to_string()).height(12)).selection_mode(SelectionMode::Multiple))
        });
        for (keys, key) in steps {
            let before = rows.selected(app.ui());
            app.edit(|ui| items.set(ui, keys.clone()));
            prop_assert_eq!(app.labels(Role::ListBoxOption), Vec::from_iter(keys.iter().map(u8::to_string)));
            let selected = rows.selected(app.ui());
            prop_assert!(before.iter().all(|own| selected.contains(own) == keys.contains(own)));
            let marked = app.find_all(Role::ListBoxOption).into_iter().map(|id| app.describe(id)).filter(|own| own.selected == Some(true));
            prop_assert_eq!(Vec::from_iter(marked.map(|own| own.label)), Vec::from_iter(selected.iter().map(u8::to_string)));
            if app.focused().is_none() {
                app.press(Key::Tab);
            }
            app.press(Shortcut::new(Modifiers::SHIFT, [Key::Down, Key::Up, Key::End, Key::Home, Key::Space, Key::Down][key]));
        }
    }
}
