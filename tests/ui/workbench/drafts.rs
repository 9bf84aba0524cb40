//! Text that has not become a value: when it settles, and how its errors are shown and found.

use cloisonne::Event;

use super::*;

struct Order {
    form: Form,
    count: Signal<i64>,
    saved: Signal<Option<i64>>,
}

/// A number of 0 to 100, with a Save that refuses an invalid form.
fn order(wrap: fn(View<IntegerInput>) -> AnyView) -> (Harness, Order, WidgetId) {
    let (app, order) = start(|ui| {
        let (form, count, saved) = (Form::new(ui), ui.signal(70), ui.signal(None));
        let save = move |ui: &mut Ui| {
            if !form.focus_invalid(ui) {
                saved.set(ui, Some(count.get(ui)));
            }
        };
        let field = integer_input().range(0..=100).value(count).label("Count").autofocus();
        let view = (stack().form(form).child(wrap(field)).child(button("Save").on_click(save)))
            .child(button("Send").disabled(move |ui| !form.is_valid(ui)))
            .shortcut(Shortcut::command('s'), save);
        (Order { form, count, saved }, view)
    });
    let field = app.focused().unwrap();
    (app, order, field)
}

#[test]
fn a_form_field_shows_the_error_once_the_text_settles_and_the_click_still_counts() {
    let (mut app, Order { count, saved, .. }, field) =
        order(|field| form_field("Count", field).any());
    retype(&mut app, "250");
    assert_eq!((count.get(app.ui()), app.try_find(Role::Label, "Must be at most 100")), (70, None));
    assert!(app.describe(app.find(Role::Button, "Send")).disabled);

    // The note pushes the button from under the pointer.
    let top = point(&app, app.find(Role::Button, "Save"), 0.5, 0.1);
    app.click_at(top);
    assert_eq!((saved.get(app.ui()), app.focused()), (None, Some(field)));
    assert_eq!(app.labels(Role::Label).iter().filter(|text| text.contains("at most")).count(), 1);
    assert_eq!(app.take_announcements(), ["Must be at most 100"]);
    assert_eq!((&*value(&app, field), app.labels(Role::Tooltip)), ("250", vec![]));

    retype(&mut app, "25");
    assert_eq!(app.try_find(Role::Label, "Must be at most 100"), None);
    assert!(!app.describe(app.find(Role::Button, "Send")).disabled);
    app.press(Shortcut::command('s'));
    assert_eq!(saved.get(app.ui()), Some(25));
}

#[test]
fn a_bare_field_shows_a_translated_tip_until_escape_or_the_form_discards_its_text() {
    let (mut app, Order { form, .. }, field) = order(View::any);
    app.edit(|ui| ui.set_translations([("“{}” is not a number", "{} ist keine Zahl")]));
    retype(&mut app, "$5");
    assert_eq!(app.labels(Role::Tooltip), [""; 0]);
    app.press(Shortcut::command('s'));
    assert_eq!(app.labels(Role::Tooltip), ["$5 ist keine Zahl"]);
    press_all(&mut app, &[Key::Escape, Key::Escape]);
    assert_eq!((&*value(&app, field), form.is_valid(app.ui())), ("70", true));

    app.type_text("x\t");
    app.edit(|ui| form.discard_drafts(ui));
    assert_eq!((&*value(&app, field), app.labels(Role::Tooltip)), ("70", vec![]));
}

#[test]
fn a_form_follows_fields_that_are_marked_disabled_and_removed() {
    let (mut app, (is_there, is_off, is_marked)) = start(|ui| {
        let (form, flags) = (Form::new(ui), (ui.signal(true), ui.signal(false), ui.signal(false)));
        let field = move |_: &mut Ui| {
            (number_input().label("Size").disabled(move |ui| flags.1.get(ui)))
                .state_if(State::Invalid, move |ui| flags.2.get(ui))
        };
        let send = button("Send").disabled(move |ui| !form.is_valid(ui));
        (
            flags,
            stack().child(send).child(row().form(form).child_if(move |ui| flags.0.get(ui), field)),
        )
    });
    let is_blocked = |app: &Harness| app.describe(app.find(Role::Button, "Send")).disabled;
    app.type_text("\t\tx");
    for (flag, to, blocks) in [
        (is_marked, true, true),
        (is_marked, false, true),
        (is_off, true, false),
        (is_off, false, true),
        (is_there, false, false),
    ] {
        app.edit(|ui| flag.set(ui, to));
        assert_eq!(is_blocked(&app), blocks);
    }
}

#[test]
fn a_value_from_code_waits_for_the_typing_and_a_late_echo_is_no_news() {
    let (mut app, Order { count, .. }, field) = order(View::any);
    retype(&mut app, "4");
    app.edit(|ui| count.set(ui, 9));
    app.type_text("2");
    assert_eq!(count.get(app.ui()), 42);
    app.edit(|ui| count.set(ui, 4));
    app.type_text("x");
    assert_eq!((count.get(app.ui()), &*value(&app, field)), (9, "42x"));
    app.press(Key::Tab);
    app.edit(|ui| count.set(ui, 200));
    assert_eq!(app.describe(field).description.unwrap(), "Must be at most 100");
    assert_eq!((&*value(&app, field), app.ui().has_state(field, State::OutOfRange)), ("200", true));
}

#[test]
fn a_draft_enables_the_command_that_settles_it() {
    type Ask = fn(&mut Harness);
    let asks: [Ask; 4] = [
        |app| app.press(Shortcut::command('s')),
        |app| click(app, Role::Button, "Save"),
        |app| app.request(app.find(Role::Button, "Save"), Request::Focus),
        |app| app.input(Input::CloseRequested),
    ];
    for (index, ask) in asks.into_iter().enumerate() {
        let (mut app, (name, saved)) = start(|ui| {
            let (name, saved) = (ui.signal("old".to_owned()), ui.signal(String::new()));
            let save = Command::new("Save", move |ui| saved.set(ui, name.get(ui)))
                .keys(Shortcut::command('s'))
                .enabled(move |ui| index == 2 || name.read(ui) != "old");
            let asked = save.clone();
            ui.on_close_request(ui.main_window(), move |ui| {
                asked.run(ui);
                false
            });
            let label =
                editable_label(move |ui| name.get(ui), move |ui, new| name.set(ui, new.into()));
            ((name, saved), stack().child(label).child(command_button(&save)).commands([save]))
        });
        app.type_text("\t\nne");
        app.preedit("w");
        ask(&mut app);
        assert_eq!(name.get(app.ui()), "new");
        assert_eq!(saved.get(app.ui()), if index == 2 { "" } else { "new" });
    }
}

#[test]
fn an_edit_in_which_nothing_was_typed_writes_nothing() {
    let (mut app, (name, commits)) = start(|ui| {
        let (name, commits) = (ui.signal("one\r\ntwo".to_owned()), ui.signal(0));
        let label = editable_label(move |ui| name.get(ui), move |ui, _| *commits.write(ui) += 1);
        ((name, commits), stack().child(label).child(button("Next")))
    });
    app.type_text("\t\n");
    app.edit(|ui| name.set(ui, "newer".into()));
    click(&mut app, Role::Button, "Next");
    assert_eq!(commits.get(app.ui()), 0);
}

#[test]
fn removal_commits_an_edit_unless_its_record_has_gone() {
    for is_deleted in [false, true] {
        let (mut app, (is_shown, names, commits)) = start(|ui| {
            let (is_shown, commits) = (ui.signal(true), ui.signal(Vec::new()));
            let names = ui.signal(vec!["oak"]);
            let page = move |ui: &mut Ui| {
                let prefix = ui.signal("own ");
                let commit = move |ui: &mut Ui, text: &str| {
                    let text = format!("{}{text}", prefix.get(ui));
                    commits.write(ui).push(text);
                };
                editable_label(move |ui| names.read(ui)[0].into(), commit)
            };
            let has_page = move |ui: &Ui| is_shown.get(ui) && !names.read(ui).is_empty();
            ((is_shown, names, commits), stack().child_if(has_page, page))
        });
        app.type_text("\t\nash");
        app.edit(|ui| if is_deleted { names.write(ui).clear() } else { is_shown.set(ui, false) });
        assert_eq!(commits.get(app.ui()), Vec::from_iter((!is_deleted).then_some("own ash")));
    }
}

#[test]
fn a_table_commits_no_edit_of_a_row_that_has_gone() {
    let (mut app, (names, commits)) = start(|ui| {
        let (names, commits) = (ui.signal(vec!["oak", "elm"]), ui.signal(0));
        let rows = KeyedRows::new(ui, move |ui| names.get(ui));
        let commit = move |ui: &mut Ui, _: &&str, _: &str| *commits.write(ui) += 1;
        let name = rows.editable_column("Name", |_, name| name.to_string(), commit);
        ((names, commits), rows.table([name]).size(300, 200))
    });
    click(&mut app, Role::Label, "oak");
    app.press(Key::Function(2));
    app.type_text("ash");
    app.edit(|ui| names.set(ui, vec!["elm"]));
    assert_eq!(commits.get(app.ui()), 0);
}

#[test]
fn a_row_that_holds_bad_text_outlives_a_scroll() {
    let (mut app, ()) = start(|ui| {
        let rows = KeyedRows::new(ui, |_| Vec::from_iter(0..500));
        let list = rows.list(|_, row| number_input().label(format!("Row {row}")));
        ((), stack().child(list.id("list").size(300, 200)).child(button("Next")))
    });
    click(&mut app, Role::SpinButton, "Row 1");
    retype(&mut app, "1x");
    click(&mut app, Role::Button, "Next");
    let list = app.ui().find("list").unwrap();
    for y in [9000.0, 0.0] {
        app.edit(|ui| ui.scroll_to(list, (0.0, y)));
    }
    assert_eq!(value(&app, app.find(Role::SpinButton, "Row 1")), "1x");
}

#[test]
fn any_widget_can_hold_a_draft_and_a_command_waits_for_all_that_follows_from_it() {
    let (mut app, (log, save, holder)) = start(|ui| {
        let log = ui.signal(Vec::new());
        let holder = panel().id("holder").on_event(move |cx, event| {
            if let (id, ui, Event::SettleDraft) = (cx.id(), cx.ui(), event) {
                ui.end_draft(id);
                ui.defer(move |ui| ui.defer(move |ui| log.write(ui).push("settled")));
            }
        });
        ((log, Command::new("Save", move |ui| log.write(ui).push("saved")), "holder"), holder)
    });
    app.edit(|ui| {
        ui.begin_draft(ui.find(holder).unwrap());
        save.run(ui);
    });
    assert_eq!(log.get(app.ui()), ["settled", "saved"]);
}
