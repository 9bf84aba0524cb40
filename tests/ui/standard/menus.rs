use super::*;

fn file_menu(log: Signal<String>) -> View<Menu> {
    let item =
        move |text: &'static str| menu_item(text).on_click(move |ui| log.set(ui, text.into()));
    menu()
        .child(item("New").hint(Shortcut::command('n')))
        .child(item("Print").disabled(|_| true))
        .child(separator())
        .child(submenu("Recent", move |_| menu().child(item("a.txt")).child(item("b.txt"))))
        .child(check_item("Wrap").on_change(move |ui, on| log.set(ui, format!("Wrap {on}"))))
}

fn with_button() -> (Harness, Signal<String>, WidgetId) {
    let (app, log) = start(String::new(), |log| {
        row().child(menu_button("File", move |_| file_menu(log))).child(button("After"))
    });
    let id = app.find(Role::Button, "File");
    (app, log, id)
}

fn open_menus(app: &Harness) -> usize {
    app.find_all(Role::Menu).len()
}

#[test]
fn keys_go_round_a_menu_and_in_and_out_of_its_submenu() {
    use Key::*;
    let (mut app, log, id) = with_button();
    let before = app.ui().census();
    walk(&mut app, &[(Tab, "File"), (Enter, "New"), (Up, "Wrap"), (Down, "New"), (Down, "Recent")]);
    assert_eq!(
        (app.describe(id).expanded, app.labels(Role::Menu)),
        (Some(true), vec!["File".into()])
    );
    walk(&mut app, &[(Right, "a.txt"), (Left, "Recent"), (Enter, "a.txt"), (Escape, "Recent")]);
    walk(&mut app, &[(Space, "a.txt"), (End, "b.txt"), (Enter, "File")]);
    assert_eq!((log.get(app.ui()), open_menus(&app)), ("b.txt".into(), 0));
    walk(&mut app, &[(Up, "Wrap"), (Space, "File")]);
    assert_eq!(log.get(app.ui()), "Wrap true");
    walk(&mut app, &[(Down, "New"), ('r'.into(), "Recent"), (Right, "a.txt"), (Tab, "After")]);
    assert_eq!((open_menus(&app), app.describe(id).expanded), (0, Some(false)));
    assert_eq!(app.ui().census(), before);
}

#[test]
fn a_submenu_opens_under_a_resting_pointer_which_can_cut_the_corner() {
    let (mut app, log, id) = with_button();
    app.click(id);
    app.click(app.find(Role::MenuItem, "Print"));
    assert_eq!((log.get(app.ui()), open_menus(&app)), ("".into(), 1));
    let recent = app.find(Role::MenuItem, "Recent");
    app.hover(recent);
    app.wait(A_WHILE);
    let (first, from) = (bounds(&app, app.find(Role::MenuItem, "a.txt")), bounds(&app, recent));
    assert!(first.x0 > from.x1 && first.y0 == from.y0, "{first:?} beside {from:?}");
    app.hover(app.find(Role::MenuItemCheckBox, "Wrap"));
    app.hover(app.find(Role::MenuItem, "b.txt"));
    app.wait(A_WHILE);
    assert_eq!(open_menus(&app), 2);
    app.hover(app.find(Role::MenuItem, "New"));
    app.wait(A_WHILE);
    assert_eq!(open_menus(&app), 1);
    app.click(recent);
    app.click(recent);
    app.click(app.find(Role::MenuItem, "a.txt"));
    assert_eq!((log.get(app.ui()), open_menus(&app)), ("a.txt".into(), 0));
}

#[test]
fn a_screen_reader_works_a_menu() {
    let (mut app, log, id) = with_button();
    app.request(id, Request::Expand);
    let recent = app.find(Role::MenuItem, "Recent");
    app.request(recent, Request::Expand);
    assert_eq!(app.describe(recent).expanded, Some(true));
    app.request(app.find(Role::MenuItem, "b.txt"), Request::Click);
    assert_eq!((log.get(app.ui()), open_menus(&app)), ("b.txt".into(), 0));
}

#[test]
fn a_context_menu_escapes_clips_and_flips_at_the_edges() {
    let (mut app, log) = start(String::new(), |log| {
        let target = button("Target").context_menu(move |_| file_menu(log));
        panel().css("position: absolute; right: 0; bottom: 0; overflow: hidden").child(target)
    });
    app.move_to((790.0, 590.0));
    app.press_and_release(PointerButton::Secondary);
    app.wait(A_WHILE);
    let place = bounds(&app, app.find_all(Role::Menu)[0]);
    assert_eq!((place.x1.round(), place.y1.round()), (790.0, 590.0));
    app.click(app.find(Role::MenuItem, "Recent"));
    let last = app.find(Role::MenuItem, "b.txt");
    assert!(bounds(&app, last).x1 < place.x0 + 1.0);
    app.click(last);
    assert_eq!(log.get(app.ui()), "b.txt");

    app.press(Shortcut::new(Modifiers::SHIFT, Key::Function(10)));
    assert_eq!(focus(&app), "New");
    app.click_at((10.0, 10.0));
    assert_eq!(open_menus(&app), 0);
}

#[test]
fn a_menu_goes_with_its_owner() {
    let (mut app, _, id) = with_button();
    app.click(id);
    app.click(app.find(Role::MenuItem, "Recent"));
    app.edit(|ui| ui.remove(id));
    assert_eq!(open_menus(&app), 0);
    walk(&mut app, &[(Key::Tab, "After")]);
}

#[test]
fn a_select_that_is_disabled_while_open_closes() {
    let (mut app, off) =
        start(false, |off| select([(1, "a"), (2, "b")]).label("S").disabled(move |ui| off.get(ui)));
    app.click(app.find(Role::ComboBox, "S"));
    app.edit(|ui| off.set(ui, true));
    app.wait(A_WHILE);
    assert_eq!(app.find_all(Role::ListBox), []);
}

#[test]
fn a_tooltip_shows_after_a_rest_and_flips_below_at_the_top() {
    let (mut app, _) = start((), |_| button("Save").tooltip("Writes <the> file"));
    let id = app.find(Role::Button, "Save");
    assert_eq!(app.describe(id).description.unwrap(), "Writes <the> file");
    app.hover(id);
    assert_eq!(app.find_all(Role::Tooltip), []);
    app.wait(A_WHILE);
    let tip = bounds(&app, app.find(Role::Tooltip, "Writes <the> file"));
    assert!(tip.y0 >= bounds(&app, id).y1 && tip.x0 >= 0.0, "{tip:?}");
    app.move_to((400.0, 400.0));
    assert_eq!(app.find_all(Role::Tooltip), []);

    app.press(Key::Tab);
    app.wait(A_WHILE);
    assert_eq!(app.find_all(Role::Tooltip).len(), 1);
    walk(&mut app, &[(Key::Escape, "Save")]);
    assert_eq!((app.find_all(Role::Tooltip), app.ui().census().timers), (vec![], 0));
}

#[test]
fn a_menu_that_is_clicked_open_leaves_the_focus_with_the_editor() {
    type Close = fn(&mut Harness);
    let ways: [(Close, &str); 4] = [
        (|app| app.click(app.find(Role::MenuItem, "Copy")), "on the editor"),
        (|app| app.press(Key::Escape), ""),
        (|app| app.click(app.find(Role::Button, "Edit")), ""),
        (
            |app| {
                app.click(app.find(Role::MenuItem, "More"));
                app.click(app.find(Role::MenuItem, "Deeper"));
            },
            "on the editor",
        ),
    ];
    for (close, expected) in ways {
        let (mut app, log) = start(String::new(), |log| {
            let act = move |ui: &mut Ui| {
                let has_focus = ui.focused(ui.main_window()) == ui.find("editor");
                log.write(ui).push_str(if has_focus { "on the editor" } else { "elsewhere" });
            };
            let more = move |_: &mut Ui| menu().child(menu_item("Deeper").on_click(act));
            let items = move |_: &mut Ui| {
                menu().child(menu_item("Copy").on_click(act)).child(submenu("More", more))
            };
            let editor = text_area().id("editor").label("Editor").autofocus();
            column()
                .child(menu_button("Edit", items))
                .child(editor.on(move |ui, Blurred| log.write(ui).push_str("blur")))
        });
        app.click(app.find(Role::Button, "Edit"));
        close(&mut app);
        assert_eq!(
            (focus(&app), log.get(app.ui()), open_menus(&app)),
            ("Editor".into(), expected.into(), 0)
        );
    }
}

#[test]
fn a_menu_follows_its_anchor_until_that_scrolls_out_of_view() {
    let (mut app, _) = start((), |_| {
        let pick = select([(1, "a"), (2, "b")])
            .label("Pick")
            .context_menu(|_| menu().child(menu_item("Reset")));
        let page = column().padding_top(100).child(pick.width(100)).child(panel().height(3000));
        scroll_view(page).size(600, 400).margin_top(100)
    });
    let pick = app.find(Role::ComboBox, "Pick");
    let scroll = |app: &mut Harness, by| {
        app.move_to((500.0, 400.0));
        app.wheel((0.0, by));
        app.wait(A_WHILE);
    };
    let gap = |app: &Harness| {
        app.find_all(Role::ListBox).first().map(|&list| bounds(app, list).y0 - bounds(app, pick).y1)
    };
    app.click(pick);
    scroll(&mut app, 60.0);
    assert_eq!(gap(&app), Some(4.0));
    // It is still in the window, under what is above the page.
    scroll(&mut app, 100.0);
    assert_eq!((gap(&app), app.focused()), (None, Some(pick)));
    app.press(Key::Down);
    app.wait(A_WHILE);
    assert!(gap(&app) == Some(4.0) && bounds(&app, pick).y0 >= 120.0);
    app.press(Key::Escape);
    app.press(Key::ContextMenu);
    assert_eq!(open_menus(&app), 1);
    scroll(&mut app, 5.0);
    assert_eq!(open_menus(&app), 0);
}
