//! Context menus over text, which keep the selection that they are about.

use super::*;

fn right_click(app: &mut Harness, id: WidgetId) {
    app.hover(id);
    app.press_and_release(PointerButton::Secondary);
    app.wait(A_WHILE);
}

fn choose(app: &mut Harness, over: WidgetId, item: &str) {
    right_click(app, over);
    app.click(app.find(Role::MenuItem, item));
}

#[test]
fn a_field_cuts_and_pastes_from_its_menu() {
    let (mut app, value) = start("ab".to_owned(), |value| text_input().id("field").value(value));
    let field = app.ui().find("field").unwrap();
    let steps = [("Select all", "ab"), ("Cut", ""), ("Paste", "ab"), ("Paste", "abab")];
    for (item, text) in steps {
        choose(&mut app, field, item);
        assert_eq!((value.get(app.ui()).as_str(), app.focused()), (text, Some(field)), "{item}");
    }
    right_click(&mut app, field);
    app.press(Key::Escape);
    assert_eq!(value.get(app.ui()), "abab");
}

#[test]
fn a_number_field_takes_a_paste_from_its_menu() {
    let (mut app, value) = start(1.0, |value| number_input().id("field").value(value));
    let field = app.ui().find("field").unwrap();
    app.edit(|ui| ui.set_clipboard_text("42"));
    choose(&mut app, field, "Select all");
    choose(&mut app, field, "Paste");
    app.press(Key::Enter);
    assert_eq!(value.get(app.ui()), 42.0);
}

#[test]
fn a_fields_menu_offers_only_what_the_field_allows() {
    let own = text_input().context_menu(|_| menu().child(menu_item("Mine")));
    let cases = [
        (text_input().password(), &["Paste", "Select all"][..]),
        (text_input().read_only(), &["Copy", "Select all"]),
        (own, &["Mine"]),
    ];
    for (field, expected) in cases {
        let (mut app, _) = start((), |_| field.initial_text("secret"));
        app.press(Key::Tab);
        app.press(Key::ContextMenu);
        let mut enabled = app.find_all(Role::MenuItem);
        enabled.retain(|&item| !app.ui().has_state(item, State::Disabled));
        assert_eq!(Vec::from_iter(enabled.iter().map(|&id| app.describe(id).label)), expected);
    }
}

#[test]
fn a_menu_borrows_the_focus_until_it_goes_elsewhere() {
    let (mut app, log) = start(String::new(), |log| {
        let field = text_input().id("field").on(move |ui, Focused| log.write(ui).push('+'));
        let field = field.on(move |ui, Blurred| log.write(ui).push('-'));
        column().child(button("Other")).child(field)
    });
    let field = app.ui().find("field").unwrap();
    choose(&mut app, field, "Paste");
    right_click(&mut app, field);
    app.click_at((700.0, 500.0));
    assert_eq!((log.get(app.ui()).as_str(), app.focused()), ("+", Some(field)));
    right_click(&mut app, field);
    app.click(app.find(Role::Button, "Other"));
    assert_eq!(log.get(app.ui()), "+-");
}

#[test]
fn a_label_keeps_its_selection_under_a_menu_and_its_submenu() {
    let (mut app, _) = start((), |_| {
        let more = |_: &mut Ui| menu().child(menu_item("Quote"));
        let message = panel().child(label("words").selectable().id("words"));
        message.context_menu(move |_| menu().child(submenu("More", more)))
    });
    let words = app.ui().find("words").unwrap();
    let selected =
        |app: &Harness| app.ui().widget(words.typed::<Label>()).unwrap().selected_text().to_owned();
    app.click(words);
    app.press(Shortcut::command('a'));
    choose(&mut app, words, "More");
    assert_eq!(selected(&app), "words");
    app.click(app.find(Role::MenuItem, "Quote"));
    assert_eq!(selected(&app), "words");
    app.input(Input::Active(false));
    app.input(Input::Active(true));
    assert_eq!(selected(&app), "words");
    app.click_at((700.0, 500.0));
    assert_eq!(selected(&app), "");
}

#[test]
fn a_fields_menu_has_the_words_that_are_provided() {
    let mut made = None;
    let mut app = Harness::new(|ui| {
        let words =
            *made.insert(ui.signal(EditMenuText::new("Couper", "Copier", "Coller", "Tout")));
        let german = EditMenuText::new("Ausschneiden", "Kopieren", "Einfügen", "Alles");
        column()
            .child(ui.provide(words, |_| text_input().id("text")))
            .child(ui.provide(german, |_| number_input().id("number")))
    });
    let last_item = |app: &mut Harness, id| {
        right_click(app, app.ui().find(id).unwrap());
        let last = app.labels(Role::MenuItem).pop().unwrap();
        app.press(Key::Escape);
        last
    };
    assert_eq!([last_item(&mut app, "text"), last_item(&mut app, "number")], ["Tout", "Alles"]);
    app.edit(|ui| made.unwrap().set(ui, EditMenuText::default()));
    assert_eq!(last_item(&mut app, "text"), "Select all");
}
