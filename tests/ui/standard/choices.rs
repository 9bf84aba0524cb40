use super::*;

const FRUIT: [(u8, &str); 5] =
    [(1, "Apple"), (2, "Banana"), (3, "Blood orange"), (4, "Blood plum"), (5, "Cherry")];

#[test]
fn a_radio_group_is_one_tab_stop_and_arrows_go_round_it() {
    let (mut app, fruit) =
        start(2, |fruit| column().child(radio_group(FRUIT).value(fruit)).child(button("After")));
    walk(&mut app, &[(Key::Tab, "Banana"), (Key::Up, "Apple"), (Key::Left, "Cherry")]);
    assert_eq!(fruit.get(app.ui()), 5);
    walk(&mut app, &[(Key::Down, "Apple"), (Key::Right, "Banana"), (Key::Tab, "After")]);
    app.click(app.find(Role::RadioButton, "Cherry"));
    assert_eq!(fruit.get(app.ui()), 5);
    app.request(app.find(Role::RadioButton, "Apple"), Request::Click);
    let all = app.find_all(Role::RadioButton);
    let checked = Vec::from_iter(all.iter().map(|&id| app.describe(id).checked.unwrap()));
    assert_eq!((fruit.get(app.ui()), &checked[..]), (1, &[true, false, false, false, false][..]));
}

#[test]
fn a_value_that_is_no_option_chooses_none_and_is_kept() {
    let (mut app, fruit) = start(9, |fruit| radio_group(FRUIT).value(fruit));
    app.press(Key::Tab);
    let apple = app.describe(app.focused().unwrap());
    assert_eq!((&*apple.label, apple.checked, fruit.get(app.ui())), ("Apple", Some(false), 9));
    app.press(Key::Space);
    assert_eq!(fruit.get(app.ui()), 1);
}

#[test]
fn arrows_follow_the_direction_of_the_text() {
    let (mut app, _) = start((), |_| tabs(FRUIT).direction(Direction::Rtl));
    walk(&mut app, &[(Key::Tab, "Apple"), (Key::Left, "Banana"), (Key::Right, "Apple")]);
}

#[test]
fn tabs_show_their_pages() {
    let (mut app, _) = start(1, |page| {
        let pages = tab_panel(page, |_, page| label(format!("Page {page}")));
        column().child(tabs(FRUIT).value(page)).child(pages)
    });
    walk(&mut app, &[(Key::Tab, "Apple"), (Key::Down, "Apple"), (Key::End, "Cherry")]);
    assert_eq!(app.describe(app.focused().unwrap()).selected, Some(true));
    assert_eq!(app.labels(Role::Label).last().unwrap(), "Page 5");
    app.press(Key::Tab);
    assert_eq!(Vec::from_iter(app.focused()), app.find_all(Role::TabPanel));
    app.click(app.find(Role::Tab, "Banana"));
    assert_eq!(app.labels(Role::Label)[5..], ["Page 2"]);
}

#[test]
fn no_options_is_no_fault() {
    let none: [(u8, &str); 0] = [];
    let (mut app, value) = start(7, |value| {
        column()
            .child(radio_group(none).value(value))
            .child(tabs(none).value(value))
            .child(select(none).value(value).label("Empty"))
    });
    for key in [Key::Tab, Key::Down, Key::Up, Key::End, Key::PageDown, 'a'.into(), Key::Enter] {
        app.press(key);
    }
    walk(&mut app, &[(Key::Escape, "Empty")]);
    assert_eq!(value.get(app.ui()), 7);
}

fn fruit_select() -> (Harness, Signal<u8>, WidgetId) {
    let (app, fruit) = start(2, |fruit| {
        column().child(select(FRUIT).value(fruit).label("Fruit")).child(button("After"))
    });
    let id = app.find(Role::ComboBox, "Fruit");
    (app, fruit, id)
}

#[test]
fn a_select_works_from_the_pointer() {
    let (mut app, fruit, id) = fruit_select();
    app.click(id);
    assert_eq!(app.describe(id).expanded, Some(true));
    assert_eq!(app.describe(app.find(Role::ListBoxOption, "Banana")).selected, Some(true));
    app.click(app.find(Role::ListBoxOption, "Cherry"));
    let shown = app.describe(id);
    assert_eq!((shown.value.as_deref(), shown.expanded), (Some("Cherry"), Some(false)));
    assert_eq!((fruit.get(app.ui()), app.focused()), (5, Some(id)));
    app.click(id);
    app.click(id);
    assert_eq!(app.find_all(Role::ListBox), []);
    app.edit(|ui| fruit.set(ui, 1));
    assert_eq!(app.labels(Role::Label), ["Apple", "After"]);
}

#[test]
fn a_select_works_from_the_keys() {
    use Key::*;
    let (mut app, fruit, _) = fruit_select();
    walk(&mut app, &[(Tab, "Fruit"), (Down, "Banana"), (Up, "Apple"), (Up, "Apple")]);
    walk(&mut app, &[(Escape, "Fruit")]);
    assert_eq!(fruit.get(app.ui()), 2);
    walk(&mut app, &[(Space, "Banana"), (End, "Cherry"), (Down, "Cherry"), (Enter, "Fruit")]);
    assert_eq!(fruit.get(app.ui()), 5);
    walk(&mut app, &[(Home, "Apple"), (Tab, "After")]);
    assert_eq!((fruit.get(app.ui()), app.find_all(Role::ListBox)), (1, vec![]));
}

#[test]
fn typing_finds_an_option_open_or_closed() {
    let (mut app, fruit, id) = fruit_select();
    app.press(Key::Tab);
    app.type_text("blood p");
    assert_eq!((fruit.get(app.ui()), app.describe(id).expanded), (4, Some(false)));
    app.wait(A_WHILE);
    app.press(Key::Enter);
    app.type_text("BLOOD O");
    assert_eq!(focus(&app), "Blood orange");
    app.wait(A_WHILE);
    app.type_text("bb");
    assert_eq!((focus(&app), fruit.get(app.ui())), ("Banana".into(), 4));
}

#[test]
fn a_screen_reader_opens_a_select_and_chooses() {
    let (mut app, fruit, id) = fruit_select();
    app.request(id, Request::Expand);
    app.request(id, Request::Collapse);
    assert_eq!(app.find_all(Role::ListBox), []);
    app.request(id, Request::Expand);
    app.request(app.find(Role::ListBox, "Fruit"), Request::Focus);
    app.request(app.find(Role::ListBoxOption, "Apple"), Request::Click);
    assert_eq!(fruit.get(app.ui()), 1);
}

#[test]
fn a_long_list_fits_the_window_and_opens_at_its_value() {
    let (mut app, _) =
        start(400, |n| select((0..500).map(|n| (n, n.to_string()))).value(n).label("N"));
    let id = app.find(Role::ComboBox, "N");
    app.click(id);
    app.wait(A_WHILE);
    let list = bounds(&app, app.find_all(Role::ListBox)[0]);
    assert!(list.y0 >= bounds(&app, id).y1 && list.y1 <= 600.0, "{list:?}");
    assert!(list.contains(bounds(&app, app.find(Role::ListBoxOption, "400")).center()));
}

#[test]
fn new_options_keep_the_value_and_show_in_the_open_list() {
    let (mut app, fruit, id) = fruit_select();
    app.click(id);
    let options = vec![(7, "Fig".into()), (2, "Plantain".into())];
    app.edit(|ui| ui.update(id.typed::<Select<u8>>(), |own, cx| own.set_options(cx, options)));
    assert_eq!((fruit.get(app.ui()), app.describe(id).value), (2, Some("Plantain".into())));
    assert_eq!(app.labels(Role::ListBoxOption), ["Fig", "Plantain"]);
    app.edit(|ui| fruit.set(ui, 7));
    assert_eq!(app.describe(app.find(Role::ListBoxOption, "Fig")).selected, Some(true));
    walk(&mut app, &[(Key::End, "Plantain"), (Key::Enter, "Fruit")]);
    assert_eq!((fruit.get(app.ui()), app.find_all(Role::ListBox)), (2, vec![]));
}
