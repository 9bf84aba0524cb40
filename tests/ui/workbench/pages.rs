//! The focus is the user's, and a page keeps its state while it is hidden.

use proptest::prelude::*;

use super::docks::{Layout, restored};
use super::*;

fn next_tab() -> Shortcut {
    Shortcut::new(Modifiers::CONTROL, Key::Tab)
}

/// Two fields. The second asks for the focus if `is_eager`.
fn form(name: &str, is_eager: bool) -> View<Panel> {
    let second = text_input().label(format!("{name} two"));
    column().child(text_input().label(format!("{name} one"))).child(if is_eager {
        second.autofocus()
    } else {
        second
    })
}

/// A password above a dock of forms. Ctrl+N opens another.
fn desk(ui: &mut Ui, layout: &str, is_eager: bool) -> (Signal<Layout>, View<Panel>) {
    let layout = ui.signal(restored(layout));
    let pages = dock(layout, |_, key| key.clone(), move |_, key| form(key, is_eager));
    let view = (column().child(text_input().password().id("pin").label("Pin")))
        .child(pages.grow(1.0))
        .shortcut(Shortcut::command('n'), move |ui| layout.write(ui).open("new".into()));
    (layout, view)
}

fn text_in(app: &Harness, field: WidgetId) -> Option<String> {
    Some(app.ui().widget(field.typed::<TextInput>())?.text())
}

fn field(app: &Harness, label: &str) -> WidgetId {
    app.find(Role::TextInput, label)
}

#[test]
fn a_command_takes_the_focus_from_a_field_and_a_timer_does_not() {
    for is_eager in [false, true] {
        let (mut app, layout) = start(|ui| desk(ui, "active-pane shown=a", is_eager));
        let pin = app.ui().find("pin").unwrap();
        app.click(pin);
        app.edit(|ui| ui.after(A_WHILE / 2, move |ui| layout.write(ui).open("log".into())));
        app.wait(A_WHILE);
        assert_eq!((app.focused(), app.labels(Role::TabPanel)), (Some(pin), vec!["log".into()]));
        app.press(Shortcut::command('n'));
        assert_eq!(focus(&app), if is_eager { "new two" } else { "new one" });
    }
}

#[test]
fn the_pane_whose_field_keeps_the_focus_stays_the_active_one() {
    let (mut app, layout) = start(|ui| desk(ui, "row=0.5 active-pane shown=a pane shown=b", false));
    click(&mut app, Role::TextInput, "a two");
    app.edit(|ui| layout.write(ui).open_beside("log".into(), &"b".into(), DropZone::Inside));
    assert_eq!(app.labels(Role::TabPanel), ["a", "log"]);
    assert_eq!(focus(&app), "a two");
    assert_eq!(layout.read(app.ui()).current().unwrap(), "a");
}

#[test]
fn typing_that_code_interrupts_goes_on_only_in_its_own_field() {
    let (mut app, layout) = start(|ui| desk(ui, "active-pane shown=a tab=b", true));
    click(&mut app, Role::TextInput, "a one");
    app.type_text("sec");
    app.edit(|ui| layout.write(ui).open("b".into()));
    app.type_text("r");
    assert_eq!(app.focused(), Some(app.find(Role::TabPanel, "b")));
    app.edit(|ui| layout.write(ui).close(&"b".into()));
    app.type_text("et");
    assert_eq!(value(&app, field(&app, "a one")), "secet");
}

#[test]
fn a_page_comes_back_with_its_focus_its_selection_and_its_scroll_offset() {
    let (mut app, ()) = start(|ui| {
        let page = |_: &mut Ui, key: &String| {
            let content = form(key, false).child(panel().height(3000).shrink(0.0));
            scroll_view(content).id(key.clone())
        };
        ((), dock(ui.signal(restored("active-pane shown=a tab=b")), |_, key| key.clone(), page))
    });
    click(&mut app, Role::TextInput, "a two");
    app.type_text("kept");
    let view = app.ui().find("a").unwrap();
    app.edit(|ui| ui.scroll_to(view, (0.0, 700.0)));
    app.press(next_tab());
    assert_eq!(app.focused(), app.ui().find("b"));
    app.press(next_tab());
    assert_eq!((focus(&app), app.ui().scroll_offset(view).y), ("a two".into(), 700.0));
    app.type_text("!");
    assert_eq!(value(&app, field(&app, "a two")), "kept!");
}

#[test]
fn a_page_follows_its_tab_through_renames_and_its_key_into_another_layout() {
    let (mut app, layout) = start(|ui| {
        let layout = ui.signal(restored("row=0.5 active-pane shown=a pane shown=b"));
        let page = |ui: &mut Ui, first: &String| {
            let key = ui.context::<TabKey<String>>();
            text_input().initial_text(first).bind_label(move |ui| key.get(ui))
        };
        (layout, dock(layout, |_, key| key.clone(), page))
    });
    let texts = |app: &Harness| {
        let all = app.find_all(Role::TextInput).into_iter();
        Vec::from_iter(all.map(|id| format!("{}:{}", app.describe(id).label, value(app, id))))
    };
    click(&mut app, Role::TextInput, "a");
    let first = app.focused();
    app.edit(|ui| {
        for (old, new) in [("a", "spare"), ("b", "a"), ("spare", "b")] {
            layout.write(ui).rename(&old.into(), new.into());
        }
    });
    assert_eq!((texts(&app), app.focused()), (vec!["b:a".into(), "a:b".into()], first));
    assert_eq!(app.labels(Role::TabPanel), ["b", "a"]);
    app.edit(|ui| layout.set(ui, restored("row=0.5 pane shown=c pane shown=b")));
    assert_eq!(texts(&app), ["c:c", "b:a"]);
    app.edit(|ui| layout.write(ui).rename(&"b".into(), "c".into()));
    assert_eq!(texts(&app), ["c:a"]);
}

#[test]
fn a_tab_panel_keeps_its_pages_and_only_the_one_that_shows_has_keys() {
    let (mut app, (chosen, saved)) = start(|ui| {
        let (chosen, saved) = (ui.signal("a"), ui.signal(vec![]));
        let page = move |_: &mut Ui, &name: &&'static str| {
            let save = Command::new("Save", move |ui| saved.write(ui).push(name));
            (form(name, false).child(panel().height(2000).shrink(0.0)))
                .window_commands([save.clone().keys(Key::Function(3))])
                .commands([save.keys(Key::Function(4)).app_wide()])
        };
        let pages = tab_panel(chosen, page).id("pages").height(200).overflow(Overflow::Auto);
        ((chosen, saved), column().child(button("Aside")).child(pages))
    });
    click(&mut app, Role::TextInput, "a two");
    app.type_text("draft");
    let panel = app.ui().find("pages").unwrap();
    app.edit(|ui| ui.scroll_to(panel, (0.0, 300.0)));
    app.edit(|ui| chosen.set(ui, "b"));
    assert_eq!(app.labels(Role::TextInput), ["b one", "b two"]);
    assert_eq!(app.ui().scroll_offset(panel).y, 0.0);
    app.edit(|ui| chosen.set(ui, "a"));
    assert_eq!((focus(&app), app.ui().scroll_offset(panel).y), ("a two".into(), 300.0));
    assert_eq!(value(&app, field(&app, "a two")), "draft");
    click(&mut app, Role::Button, "Aside");
    press_all(&mut app, &[Key::Function(3), Key::Function(4)]);
    assert_eq!(saved.get(app.ui()), ["a", "a"]);
}

#[test]
fn lists_trees_popovers_and_toasts_leave_the_focus_with_a_field() {
    let (mut app, (rows, nodes, open, toasts)) = start(|ui| {
        let rows = KeyedRows::new(ui, |_| vec![1, 2, 3]);
        let list = rows.list(|_, &n| editable_label(move |_| format!("Row {n}"), |_, _| {}));
        let nodes = TreeNodes::new(ui, |_, _| vec![7]);
        let tree = tree_view(nodes, |_, n| n.to_string(), |_, _| false).on_rename(|_, _, _| {});
        let (open, toasts) = (ui.signal(false), Toasts::new(ui));
        let search = text_input().label("Search").autofocus().on_submit(move |ui, _| {
            rows.edit(ui, 1);
        });
        let view = (column().child(search).child(toasts.view()))
            .child(list.selection_mode(SelectionMode::Single).id("list").height(100))
            .child(tree.height(100))
            .child(popover(open, "More", |_| text_input().label("Inner")));
        ((rows, nodes, open, toasts), view)
    });
    let list = app.ui().find("list").unwrap().typed::<VirtualList>();
    let changes: [&dyn Fn(&mut Ui); 6] = [
        &|ui| rows.select(ui, [2]),
        &|ui| rows.edit(ui, 3),
        &|ui| _ = ui.update(list, |list, cx| list.go_to_row(cx, 1)),
        &|ui| nodes.rename(ui, 7),
        &|ui| toasts.show(ui, Toast::error("Offline")),
        &|ui| open.set(ui, true),
    ];
    for change in changes {
        app.edit(change);
        app.type_text("x");
    }
    assert_eq!(value(&app, field(&app, "Search")), "xxxxxx");
    assert_eq!((rows.selected(app.ui()), nodes.selected(app.ui())), (vec![2], vec![7]));
    app.edit(|ui| open.set(ui, false));
    click(&mut app, Role::Button, "Close");
    assert_eq!(focus(&app), "Search");
    app.press(Key::Enter);
    assert_eq!(focus(&app), "Row 1");
}

/// A note, a dialog that asks for a pin, and a field that asks for the focus while it is there.
fn interrupted(ui: &mut Ui) -> ((Signal<bool>, Signal<bool>), View<Panel>) {
    let (asks, is_eager) = (ui.signal(false), ui.signal(false));
    let view = (column().child(text_input().label("Note").id("note").autofocus()))
        .child(dialog(asks, "Unlock", |_| text_input().label("Pin")))
        .child_if(move |ui| is_eager.get(ui), |_| text_input().label("Eager").autofocus());
    ((asks, is_eager), view)
}

#[test]
fn the_rest_of_some_text_goes_nowhere_until_the_user_pauses_or_asks() {
    let (mut app, (asks, _)) = start(interrupted);
    let note = app.ui().find("note").unwrap();
    app.type_text("one");
    app.edit(|ui| asks.set(ui, true));
    for _ in 0..3 {
        app.wait(A_WHILE);
        app.type_text(" two");
    }
    assert_eq!((focus(&app), value(&app, field(&app, "Pin"))), ("Pin".into(), String::new()));
    app.wait(2 * A_WHILE);
    app.type_text("12");
    assert_eq!(value(&app, field(&app, "Pin")), "12");
    app.edit(|ui| asks.set(ui, false));
    app.type_text("34");
    app.press(Key::Backspace);
    assert_eq!((app.focused(), value(&app, note)), (Some(note), "one".into()));
    app.click(note);
    app.type_text("!");
    assert_eq!(value(&app, note), "one!");
}

#[test]
fn autofocus_interrupts_typing_only_if_the_typing_caused_it() {
    let (mut app, (_, is_eager)) = start(interrupted);
    app.type_text("one");
    app.edit(|ui| is_eager.set(ui, true));
    assert_eq!(focus(&app), "Note");

    let (mut app, ()) = start(|ui| {
        let first = ui.signal(String::new());
        let second = |_: &mut Ui| text_input().label("Second").autofocus();
        let view = row().child(text_input().value(first).autofocus());
        ((), view.child_if(move |ui| first.read(ui).len() == 2, second))
    });
    app.type_text("1234");
    assert_eq!(value(&app, field(&app, "Second")), "34");
}

proptest! {
    #![proptest_config(crate::seeded(21, 20))]

    #[test]
    fn no_change_of_layout_sends_a_key_to_another_field(
        home in 0..3_usize,
        is_eager: bool,
        steps in prop::collection::vec((0..8_usize, 0..4_u8, 0..4_u8), 1..10),
    ) {
        let (mut app, layout) = start(|ui| desk(ui, "row=0.5 active-pane shown=0 tab=2 pane shown=1", is_eager));
        let home = [app.ui().find("pin").unwrap(), field(&app, "0 one"), field(&app, "1 two")][home];
        app.click(home);
        app.type_text("x");
        let (mut others, mut typed) = (vec![], 1);
        for (step, key, other) in steps {
            let [key, other] = [key, other].map(|own| own.to_string());
            use DropZone::*;
            app.edit(|ui| match step {
                0..4 => layout.write(ui).open_beside(key, &other, [Inside, Bottom, Start, End][step]),
                4 => layout.write(ui).open(key),
                5 => layout.write(ui).rename(&key, other),
                _ => layout.write(ui).close(&key),
            });
            typed += usize::from(app.focused() == Some(home));
            app.type_text("x");
            others.extend(app.find_all(Role::TextInput).into_iter().filter(|&id| id != home));
            prop_assert!(others.iter().all(|&id| text_in(&app, id).is_none_or(|text| text.is_empty())));
            prop_assert!(text_in(&app, home).is_none_or(|text| text.len() == typed));
        }
    }
}
