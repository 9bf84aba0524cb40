//! What is open shows the data that has arrived, and never acts on what has gone.

use std::collections::BTreeMap;

use super::*;

type Names = Signal<Vec<&'static str>>;

fn carry(app: &mut Harness, from: Point, to: Point) {
    app.wait(A_WHILE);
    app.move_to(from);
    app.input(Input::PointerDown(PointerButton::Primary));
    app.move_to(to);
}

fn release(app: &mut Harness) {
    app.input(Input::PointerUp(PointerButton::Primary));
}

/// A menu that reads its items while it is built.
fn recent(names: Names, opened: Names) -> impl Fn(&mut Ui) -> View<Menu> + Copy {
    move |ui| {
        let item = |name| menu_item(name).on_click(move |ui| opened.write(ui).push(name));
        menu().children(names.get(ui).into_iter().map(item))
    }
}

#[test]
fn an_open_menu_follows_what_its_builder_read_and_keeps_its_highlight() {
    let openings: [&[Key]; 3] = [
        &[Key::Tab, Key::Down],
        &[Key::Tab, Key::Tab, Key::ContextMenu],
        &[Key::Tab, Key::Tab, Key::Tab, Key::Down, Key::Right],
    ];
    for opening in openings {
        let (mut app, (names, opened)) = start(|ui| {
            let (names, opened) = (ui.signal(vec!["ant", "bee", "cat"]), ui.signal(vec![]));
            let recent = recent(names, opened);
            let view = (row().align_items(Align::Start).child(menu_button("Direct", recent)))
                .child(button("Context").context_menu(recent))
                .child(menu_button("Nested", move |_| menu().child(submenu("Recent", recent))));
            ((names, opened), view)
        });
        let at_rest = app.ui().census();
        press_all(&mut app, opening);
        app.press(Key::Down);
        app.edit(|ui| names.set(ui, vec!["asp", "bat", "bee"]));
        assert!(app.labels(Role::MenuItem).ends_with(&["asp", "bat", "bee"].map(String::from)));
        assert_eq!(focus(&app), "bee");
        app.edit(|ui| names.set(ui, vec!["asp", "bat"]));
        press_all(&mut app, &[Key::Enter, Key::Up, Key::Enter]);
        assert_eq!((opened.get(app.ui()), app.find_all(Role::Menu)), (vec!["bat"], vec![]));
        assert!(app.focused().is_some());
        assert_eq!(app.ui().census(), at_rest);
    }
}

#[test]
fn an_item_that_looks_the_same_acts_on_the_new_data_and_keeps_its_press() {
    let (mut app, names) = start(|ui| {
        let names = ui.signal(vec!["ant", "bee"]);
        let build = move |ui: &mut Ui| {
            let last = names.read(ui).len() - 1;
            menu()
                .child(menu_item("Drop last").on_click(move |ui| _ = names.write(ui).remove(last)))
        };
        (names, row().align_items(Align::Start).child(menu_button("Edit", build)))
    });
    click(&mut app, Role::Button, "Edit");
    app.edit(|ui| names.write(ui).insert(0, "asp"));
    app.hover(app.find(Role::MenuItem, "Drop last"));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.edit(|ui| _ = names.write(ui));
    release(&mut app);
    assert_eq!(names.get(app.ui()), ["asp", "ant"]);
}

#[test]
fn a_menu_keeps_the_keys_when_its_highlighted_item_goes_or_is_disabled() {
    let (mut app, (names, locked)) = start(|ui| {
        let (names, locked) = (ui.signal(vec!["ant", "bee", "cat"]), ui.signal(""));
        let item = move |_: &mut Ui, &name: &&'static str| {
            menu_item(name).disabled(move |ui| locked.get(ui) == name)
        };
        let build = move |_: &mut Ui| menu().keyed(move |ui| names.get(ui), item);
        ((names, locked), row().child(button("Animals").context_menu(build)))
    });
    press_all(&mut app, &[Key::Tab, Key::ContextMenu]);
    app.edit(|ui| _ = names.write(ui).remove(0));
    app.press(Key::Down);
    assert_eq!(focus(&app), "bee");
    app.edit(|ui| locked.set(ui, "bee"));
    app.press(Key::Down);
    assert_eq!(focus(&app), "cat");
}

#[test]
fn a_builder_that_writes_what_it_reads_is_no_loop() {
    let (mut app, builds) = start(|ui| {
        let builds = ui.signal(0);
        let build = move |ui: &mut Ui| {
            builds.set(ui, builds.get(ui) + 1);
            menu().child(menu_item("Same"))
        };
        (builds, row().child(menu_button("Count", build)))
    });
    click(&mut app, Role::Button, "Count");
    app.edit(|ui| builds.set(ui, 10));
    assert_eq!((builds.get(app.ui()), app.host_mut().take_errors()), (11, vec![]));
}

#[test]
fn the_list_of_all_tabs_follows_the_tabs() {
    let (mut app, keys) = start(|ui| {
        let keys = ui.signal(Vec::from_iter(0..16));
        let bar = tab_bar(ui.signal(Some(0)), move |ui| keys.get(ui), |_, n| format!("Tab {n}"));
        (keys, column().child(bar))
    });
    click(&mut app, Role::Button, "All tabs");
    app.edit(|ui| keys.set(ui, Vec::from_iter(2..17)));
    assert_eq!(app.labels(Role::MenuItemCheckBox), app.labels(Role::Tab));
    assert_eq!(app.describe(app.find(Role::MenuItemCheckBox, "Tab 2")).checked, Some(true));
}

#[test]
fn no_binding_sees_a_chosen_tab_that_has_gone() {
    let (mut app, (pages, chosen)) = start(|ui| {
        let pages = ui.signal(BTreeMap::from([(1, "One"), (2, "Two")]));
        let chosen = ui.signal(Some(2));
        let body = move |ui: &Ui| chosen.get(ui).map_or("Nothing", |key| pages.read(ui)[&key]);
        let keys = move |ui: &Ui| pages.read(ui).keys().copied().collect();
        let bar = row().child(row().child(tab_bar(chosen, keys, |_, _| String::new())));
        ((pages, chosen), column().child(text(body)).child_for(body, |_, _| panel()).child(bar))
    });
    for (gone, next, body) in [(2, Some(1), "One"), (1, None, "Nothing")] {
        app.edit(|ui| pages.write(ui).remove(&gone));
        assert_eq!((chosen.get(app.ui()), &*app.labels(Role::Label)[0]), (next, body));
    }
}

/// A card, and a shelf with a heading and a placeholder around its own.
fn shelf(ui: &mut Ui, cards: &[&'static str]) -> (Names, View<Panel>) {
    let cards = ui.signal(cards.to_vec());
    let card = |name: &'static str| label(name).height(30).draggable(move |_| Drag::new(name));
    let target = DropTarget::among(Axis::Vertical, move |ui, &name: &&'static str, index| {
        cards.write(ui).retain(|&own| own != name);
        cards.write(ui).insert(index, name);
    });
    let shelf = (column().width(200).child(label("Shelf").height(30)))
        .child_if(move |ui| cards.read(ui).is_empty(), |_| label("Empty"))
        .keyed(move |ui| cards.get(ui), move |_, &name| card(name))
        .child(label("Foot"));
    (cards, row().child(card("loose").width(100)).child(shelf.drop_target(target)))
}

#[test]
fn an_index_counts_the_keyed_children_alone() {
    for (before, y, after) in [
        (&[][..], 400.0, &["loose"][..]),
        (&["a", "b"], 5.0, &["loose", "a", "b"]),
        (&["a", "b"], 62.0, &["a", "loose", "b"]),
        (&["a", "b"], 400.0, &["a", "b", "loose"]),
    ] {
        let (mut app, cards) = start(|ui| shelf(ui, before));
        app.drag((10.0, 10.0), (200.0, y));
        assert_eq!(cards.get(app.ui()), after);
    }
}

#[test]
fn a_drag_by_keys_stays_at_its_gap_or_goes_to_the_nearest() {
    for (changed, outcome) in [
        (&["x", "y", "a", "b", "c", "d"][..], &["x", "y", "b", "c", "a", "d"][..]),
        (&["a", "c", "d"], &["c", "a", "d"]),
        (&["c", "b", "a"], &["c", "a", "b"]),
        (&["a", "b"], &["b", "a"]),
        (&["a"], &["a"]),
    ] {
        let (mut app, cards) = start(|ui| shelf(ui, &["a", "b", "c", "d"]));
        click(&mut app, Role::Label, "a");
        pick_up(&mut app);
        press_all(&mut app, &[Key::Down, Key::Down]);
        app.edit(|ui| cards.set(ui, changed.to_vec()));
        app.press(Key::Enter);
        assert_eq!(cards.get(app.ui()), outcome);
    }
}

#[test]
fn a_drag_of_rows_carries_the_items_that_it_began_with() {
    let (mut app, (items, rows)) = start(|ui| {
        let items = ui.signal(Vec::from_iter(0..6));
        let rows = KeyedRows::new(ui, move |ui| items.get(ui));
        let list = rows.list(|_, n: &u32| label(n.to_string()).height(30));
        let list = list.selection_mode(SelectionMode::Multiple);
        ((items, rows), list.on_reorder(move |ui, moved| _ = moved.apply(items.write(ui))))
    });
    app.edit(|ui| rows.select(ui, [0, 1, 2]));
    carry(&mut app, Point::new(50.0, 15.0), Point::new(50.0, 175.0));
    app.edit(|ui| {
        items.set(ui, vec![9, 0, 2, 3, 4, 5]);
        rows.select(ui, [4]);
    });
    release(&mut app);
    assert_eq!(items.get(app.ui()), [9, 3, 4, 5, 0, 2]);
}

#[test]
fn a_row_lives_while_its_popup_is_open_and_no_longer() {
    for opener in ["Ask", "Note", "Menu"] {
        let (mut app, ()) = start(|_| {
            let list = virtual_list(
                |_| 0..500,
                |ui, number| {
                    let (asks, field) =
                        (ui.signal(false), |_: &mut Ui| text_input().label("Answer"));
                    let menu = |_: &mut Ui| menu().child(menu_item("Remove"));
                    (row().id(format!("row-{number}")).child(dialog(asks, "Question", field)))
                        .child(button("Ask").on_click(move |ui| asks.set(ui, true)))
                        .child(popover(ui.signal(false), "Note", field))
                        .child(button("Menu").context_menu(menu))
                },
            );
            ((), list.id("list"))
        });
        let list = app.ui().find("list").unwrap();
        app.hover(app.find(Role::Button, opener));
        app.press_and_release(match opener {
            "Menu" => PointerButton::Secondary,
            _ => PointerButton::Primary,
        });
        let holder = app.focused().unwrap();
        app.edit(|ui| ui.scroll_to(list, (0.0, 5000.0)));
        assert!(app.focused() == Some(holder) && app.ui().find("row-0").is_some(), "{opener}");
        app.press(Key::Escape);
        app.edit(|ui| ui.blur(ui.focused(ui.main_window()).unwrap()));
        app.edit(|ui| ui.scroll_to(list, (0.0, 6000.0)));
        assert_eq!(app.ui().find("row-0"), None);
    }
}

#[test]
fn errors_give_way_to_newer_toasts_and_come_back() {
    let (mut app, toasts) = start(|ui| {
        let toasts = Toasts::new(ui);
        (toasts, row().child(toasts.view()))
    });
    for number in 1..=5 {
        app.edit(|ui| toasts.show(ui, Toast::error(format!("E{number}"))));
    }
    app.edit(|ui| toasts.show(ui, "Done"));
    assert_eq!(app.labels(Role::Group), ["E3", "E4", "E5", "Done"]);
    app.wait(6 * A_WHILE);
    click(&mut app, Role::Button, "Close");
    assert_eq!(app.labels(Role::Group), ["E1", "E3", "E4", "E5"]);
}
