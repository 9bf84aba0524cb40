use proptest::prelude::*;

use super::*;

pub(super) type Layout = DockLayout<String>;

fn saved(layout: &Layout) -> String {
    layout.save(|key| Some(key.clone())).replace("dock-layout 1 ", "")
}

pub(super) fn restored(text: &str) -> Layout {
    DockLayout::restore(&format!("dock-layout 1 {text}"), |name| Some(name.into())).unwrap()
}

fn editors(ui: &mut Ui, text: &str) -> (Signal<Layout>, View<Dock<String>>) {
    let layout = ui.signal(restored(text));
    let page = |ui: &mut Ui, _: &String| {
        let key = ui.context::<TabKey<String>>();
        text_area().bind_label(move |ui| format!("{} text", key.get(ui)))
    };
    (layout, dock(layout, |_, key| key.clone(), page))
}

fn drag_tab(app: &mut Harness, tab: &str, onto: WidgetId, x: f64, y: f64) {
    app.wait(A_WHILE);
    app.drag(point(app, app.find(Role::Tab, tab), 0.3, 0.5), point(app, onto, x, y));
}

#[test]
fn a_dragged_tab_splits_a_pane_or_joins_one_and_keeps_its_state() {
    let (mut app, layout) = start(|ui| editors(ui, "active-pane shown=a tab=b"));
    let at_rest = app.ui().census().widgets;
    click(&mut app, Role::Tab, "a");
    let area = app.find(Role::MultilineTextInput, "a text");
    app.edit(|ui| ui.set_clipboard_text(&"line\n".repeat(200)));
    app.press(Shortcut::command('v'));
    let scrolled = app.ui().scroll_offset(area);
    click(&mut app, Role::Tab, "b");
    assert_eq!(focus(&app), "b text");
    let page = app.find(Role::TabPanel, "b");
    drag_tab(&mut app, "a", page, 0.9, 0.5);
    assert_eq!(saved(layout.read(app.ui())), "row=0.5 pane shown=b active-pane shown=a");
    assert_eq!((app.focused(), app.ui().scroll_offset(area)), (Some(area), scrolled));
    assert!(scrolled.y > 0.0 && bounds(&app, area).x0 >= 400.0);

    app.request(app.find(Role::Splitter, "Resize"), Request::SetNumber(0.25));
    app.click(app.find(Role::MultilineTextInput, "b text"));
    assert_eq!(saved(layout.read(app.ui())), "row=0.25 active-pane shown=b pane shown=a");
    let tab = app.find(Role::Tab, "b");
    drag_tab(&mut app, "a", tab, 0.1, 0.5);
    assert_eq!(saved(layout.read(app.ui())), "active-pane shown=a tab=b");
    app.press(Shortcut::command('z'));
    assert_eq!(value(&app, area), "");
    assert_eq!(app.ui().census().widgets, at_rest + 2);
}

#[test]
fn tabs_are_chosen_moved_split_and_closed_by_keys() {
    let (mut app, layout) = start(|ui| editors(ui, "active-pane shown=a tab=b tab=c"));
    press_all(&mut app, &[Key::Tab, Key::Right]);
    assert_eq!((focus(&app), app.labels(Role::TabPanel)), ("b".into(), vec!["b".into()]));
    pick_up(&mut app);
    press_all(&mut app, &[Key::Left, Key::Enter, Key::Delete]);
    assert_eq!(
        (saved(layout.read(app.ui())), focus(&app)),
        ("active-pane shown=a tab=c".into(), "a".into())
    );
    pick_up(&mut app);
    while app.take_announcements().last().is_none_or(|said| !said.starts_with("Below")) {
        app.press(Key::Down);
        assert!(app.frames() < 40);
    }
    app.press(Key::Enter);
    assert_eq!(saved(layout.read(app.ui())), "column=0.5 pane shown=c active-pane shown=a");
    app.edit(|ui| layout.write(ui).open("d".into()));
    app.press(Shortcut::new(Modifiers::CONTROL, Key::Tab));
    assert_eq!(focus(&app), "a text");
}

#[test]
fn the_app_may_refuse_to_close_a_tab() {
    let (mut app, layout) = start(|ui| {
        let (layout, dock) = editors(ui, "active-pane tab=a shown=b");
        (
            layout,
            dock.on_close(move |ui, key| {
                if key == "b" {
                    layout.write(ui).close(key)
                }
            }),
        )
    });
    app.click(app.find(Role::Button, "Close"));
    app.hover(app.find(Role::Tab, "b"));
    app.press_and_release(PointerButton::Middle);
    assert_eq!(
        (saved(layout.read(app.ui())), focus(&app)),
        ("active-pane shown=a".into(), "a text".into())
    );
}

#[test]
fn tabs_that_do_not_fit_scroll_and_are_listed() {
    for direction in [Direction::Ltr, Direction::Rtl] {
        let (mut app, (keys, chosen)) = start(|ui| {
            let (keys, chosen) = (ui.signal(Vec::from_iter(0..3)), ui.signal(Some(0)));
            let bar = tab_bar(chosen, move |ui| keys.get(ui), |_, n: &u32| format!("Tab {n}"))
                .on_close(move |ui, gone| keys.write(ui).retain(|key| key != gone));
            ((keys, chosen), column().child(bar.direction(direction)))
        });
        assert_eq!(app.try_find(Role::Button, "All tabs"), None);
        app.edit(|ui| keys.set(ui, Vec::from_iter(0..18)));
        click(&mut app, Role::Button, "All tabs");
        click(&mut app, Role::MenuItemCheckBox, "Tab 16");
        let (strip, tab) =
            (bounds(&app, app.find_all(Role::TabList)[0]), app.find(Role::Tab, "Tab 16"));
        assert!(strip.inflate(0.5, 0.5).contains_rect(bounds(&app, tab)));
        app.click(tab);
        app.press(Key::Delete);
        assert_eq!((chosen.get(app.ui()), focus(&app)), (Some(17), "Tab 17".into()));
        app.edit(|ui| keys.set(ui, vec![1]));
        assert_eq!((chosen.get(app.ui()), app.try_find(Role::Button, "All tabs")), (Some(1), None));
    }
}

#[test]
fn a_layout_of_version_1_is_read_as_it_was_stored_or_as_an_editor_leaves_it() {
    let stored = "dock-layout 1 row=0.3 pane shown=a%20b%25 tab=gone column=0.6 active-pane shown=lost pane tab=%C3%A9 shown=z tab=z";
    let read = |text: &str| {
        DockLayout::restore(text, |name| {
            (!["gone", "lost"].contains(&name)).then(|| name.to_owned())
        })
    };
    let layout = read(stored).unwrap();
    assert_eq!(Vec::from_iter(layout.tabs()), ["a b%", "é", "z"]);
    assert_eq!(saved(&layout), "row=0.3 pane shown=a%20b%25 active-pane tab=%C3%A9 shown=z");
    assert_eq!(read(&format!("\u{feff}{}\r\n", stored.replace(" pane", "\r\n  pane"))), Ok(layout));
    for (text, cause) in [
        ("", "does not start"),
        ("dock-layout 2 pane", "version 2"),
        ("dock-layout 1 row=0.5 pane", "ends where"),
        ("dock-layout 1 row=NaN pane pane", "row=NaN"),
        ("dock-layout 1 pane pane", "follows its last"),
        ("dock-layout 1 pane tab=%FF", "UTF-8"),
        (&format!("dock-layout 1{}", " row=0.5".repeat(100_000)), "16 deep"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(15, 30))]

    #[test]
    fn the_dock_shows_any_layout_and_it_survives_saving(steps in prop::collection::vec((0..8_usize, 0..6_u8, 0..6_u8), 1..25)) {
        let (mut app, layout) = start(|ui| editors(ui, "pane"));
        let at_rest = app.ui().census();
        for (step, key, other) in steps {
            let [key, other] = [key, other].map(|own| own.to_string());
            use DropZone::*;
            app.edit(|ui| match step {
                0..5 => layout.write(ui).open_beside(key, &other, [Inside, Top, Bottom, Start, End][step]),
                5 => layout.write(ui).open(key),
                6 => layout.write(ui).rename(&key, other),
                _ => layout.write(ui).close(&key),
            });
            let now = layout.get(app.ui());
            prop_assert_eq!(app.labels(Role::Tab), Vec::from_iter(now.tabs().cloned()));
            prop_assert_eq!(app.labels(Role::TabPanel).len(), saved(&now).matches("shown").count());
            prop_assert_eq!(focus(&app), now.current().map_or(String::new(), |key| format!("{key} text")));
            prop_assert_eq!(saved(&restored(&saved(&now))), saved(&now));
        }
        app.edit(|ui| layout.set(ui, restored("pane")));
        prop_assert_eq!(app.ui().census(), at_rest);
    }
}
