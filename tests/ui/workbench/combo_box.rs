use super::*;

fn fruit() -> (Harness, Signal<Option<usize>>, WidgetId) {
    let (app, chosen) = start(|ui| {
        let (chosen, names) = (ui.signal(Some(1)), ["Apple", "Banana", "Blackberry", "Cherry"]);
        let combo =
            combo_box(chosen, move |_| names.map(String::from).into_iter().enumerate().collect());
        (chosen, stack().child(combo.label("Fruit")).child(button("Next")))
    });
    let field = app.find(Role::EditableComboBox, "Fruit");
    (app, chosen, field)
}

#[test]
fn a_combo_box_narrows_its_options_and_keeps_the_focus() {
    let (mut app, chosen, field) = fruit();
    app.press(Key::Tab);
    app.type_text("err");
    assert_eq!(app.labels(Role::ListBoxOption), ["Cherry", "Blackberry"]);
    assert_eq!((app.describe(field).expanded, app.focused()), (Some(true), Some(field)));
    press_all(&mut app, &[Key::Down, Key::Enter]);
    assert_eq!(
        (chosen.get(app.ui()), value(&app, field), app.describe(field).expanded),
        (Some(2), "Blackberry".into(), Some(false))
    );
    app.click_at(point(&app, field, 0.95, 0.5));
    assert_eq!(app.describe(app.find(Role::ListBoxOption, "Blackberry")).selected, Some(true));
    click(&mut app, Role::ListBoxOption, "Apple");
    assert_eq!(
        (chosen.get(app.ui()), app.focused(), app.labels(Role::ListBox)),
        (Some(0), Some(field), vec![])
    );
    app.edit(|ui| chosen.set(ui, Some(3)));
    assert_eq!(value(&app, field), "Cherry");
}

#[test]
fn text_that_is_no_option_stays_and_leaves_the_value() {
    for (typed, last, outcome, text, is_invalid) in [
        ("xyz", Key::Tab, Some(1), "xyz", true),
        ("xyz", Key::Enter, Some(1), "xyz", true),
        ("che", Key::Tab, Some(1), "che", true),
        ("che", Key::Escape, Some(1), "Banana", false),
        ("cherry ", Key::Tab, Some(3), "Cherry", false),
        (" ", Key::Tab, None, "", false),
        (" ", Key::Enter, None, "", false),
    ] {
        let (mut app, chosen, field) = fruit();
        app.press(Key::Tab);
        app.type_text(typed);
        app.press(last);
        assert_eq!(
            (chosen.get(app.ui()), &*value(&app, field), app.labels(Role::ListBox)),
            (outcome, text, vec![])
        );
        let why = is_invalid.then(|| format!("“{typed}” is not one of the options"));
        assert_eq!(app.describe(field).description, why);
    }
}

type Names = Signal<Vec<&'static str>>;

fn towns(names: &[&'static str]) -> (Harness, (Names, Signal<Option<&'static str>>)) {
    start(|ui| {
        let (all, chosen) = (ui.signal(names.to_vec()), ui.signal(None));
        let options = move |ui: &Ui| all.read(ui).iter().map(|&name| (name, name.into())).collect();
        let combo = combo_box(chosen, options).label("Town").autofocus();
        ((all, chosen), stack().child(combo).child(button("Next")))
    })
}

#[test]
fn the_whole_text_comes_first_by_case_and_then_by_accents() {
    let all = ["Joanna", "Jo Ann", "POLISH", "polish", "Zürich", "Łódź", "Gießen", "Sète", "Sete"];
    for (typed, meant) in [
        ("Jo Ann", "Jo Ann"),
        ("polish", "polish"),
        ("POLISH", "POLISH"),
        ("zurich", "Zürich"),
        ("Zu\u{308}rich", "Zürich"),
        ("lodz", "Łódź"),
        ("GIESSEN", "Gießen"),
        ("sète", "Sète"),
        ("sete", "Sete"),
    ] {
        for last in [Key::Enter, Key::Tab] {
            let (mut app, (_, chosen)) = towns(&all);
            app.type_text(typed);
            app.press(last);
            assert_eq!(chosen.get(app.ui()), Some(meant), "{typed}");
        }
    }
    let (mut app, (_, chosen)) = towns(&all);
    app.type_text("Polish\t");
    assert_eq!(chosen.get(app.ui()), None, "either may be meant");
}

#[test]
fn the_list_follows_its_options_and_keeps_to_the_row_that_was_steered_to() {
    let (mut app, (all, chosen)) = towns(&[]);
    app.type_text("l");
    app.edit(|ui| all.set(ui, vec!["Lyon", "Lydd", "Rome"]));
    assert_eq!(app.labels(Role::ListBoxOption), ["Lyon", "Lydd"]);
    app.press(Key::Down);
    app.edit(|ui| all.set(ui, vec!["Lom", "Lier", "Lyon", "Lydd"]));
    app.press(Key::Enter);
    assert_eq!(chosen.get(app.ui()), Some("Lydd"));

    retype(&mut app, "lom");
    app.hover(app.find(Role::ListBoxOption, "Lom"));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.edit(|ui| all.set(ui, vec!["Lome"]));
    app.input(Input::PointerUp(PointerButton::Primary));
    assert_eq!(chosen.get(app.ui()), Some("Lydd"), "what was pressed has gone");
}

#[test]
fn an_option_that_arrives_after_its_text_was_left_is_chosen() {
    let (mut app, (all, chosen)) = towns(&[]);
    let field = app.focused().unwrap();
    app.type_text("oslo\t");
    assert!(app.ui().has_state(field, State::Invalid));
    app.edit(|ui| all.set(ui, vec!["Oslo"]));
    assert_eq!((chosen.get(app.ui()), &*value(&app, field)), (Some("Oslo"), "Oslo"));
    assert!(!app.ui().has_state(field, State::Invalid));
    app.edit(|ui| all.set(ui, vec![]));
    assert_eq!(value(&app, field), "Oslo");
}

#[test]
fn an_open_list_does_not_undo_a_value_from_code() {
    for last in [Key::Tab, Key::Enter, Key::Escape] {
        let (mut app, (_, chosen)) = towns(&["Lima", "Oslo"]);
        app.edit(|ui| chosen.set(ui, Some("Lima")));
        app.press(Key::Down);
        app.edit(|ui| chosen.set(ui, Some("Oslo")));
        app.press(last);
        assert_eq!(chosen.get(app.ui()), Some("Oslo"));
    }
}

#[test]
fn the_palette_follows_its_commands_and_can_be_opened_again_by_one() {
    let (mut app, (open, files, ran)) = start(|ui| {
        let (open, files, ran) = (ui.signal(true), ui.signal(vec![]), ui.signal(""));
        let go = Command::new("Go to file", move |ui| {
            files.set(ui, vec!["table", "Résumé", "tables"]);
            open.set(ui, true);
        });
        let file = move |&name: &&'static str| Command::new(name, move |ui| ran.set(ui, name));
        let commands = move |ui: &Ui| match &files.read(ui)[..] {
            [] => vec![go.clone()],
            names => names.iter().map(file).collect(),
        };
        ui.set_translations([("table", "Tabelle")]);
        ((open, files, ran), command_palette(open, commands))
    });
    app.press(Key::Enter);
    assert_eq!(app.labels(Role::ListBoxOption), ["table", "Résumé", "tables"]);
    app.type_text("resume");
    assert_eq!(app.labels(Role::ListBoxOption), ["Résumé"]);
    app.edit(|ui| files.set(ui, vec!["presumed"]));
    app.press(Key::Enter);
    assert_eq!((ran.get(app.ui()), open.get(app.ui())), ("presumed", false));
}

#[test]
fn a_name_is_translated_only_if_it_says_so() {
    let (mut app, ()) = start(|_| ((), panel()));
    app.edit(|ui| ui.set_translations([("Save", "Sichern"), ("Copy", "Kopieren")]));
    let (save, menu) = (Command::new("Save", |_| {}), CommandMenu::new("Save"));
    let commands = [save.clone(), save.translated(), Command::edit(EditAction::Copy)];
    assert_eq!(commands.map(|own| own.name(app.ui())), ["Save", "Sichern", "Kopieren"]);
    assert_eq!(
        [menu.clone(), menu.translated()].map(|own| own.title(app.ui())),
        ["Save", "Sichern"]
    );
}
