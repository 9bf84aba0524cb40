use super::*;

fn back() -> Shortcut {
    Shortcut::new(Modifiers::SHIFT, Key::Tab)
}

fn tab_order(app: &mut Harness, keys: impl Into<Shortcut> + Copy, presses: usize) -> String {
    let stops = (0..presses).map(|_| {
        app.press(keys);
        app.focused_id().to_owned()
    });
    stops.collect::<Vec<_>>().join(" ")
}

#[test]
fn tab_skips_what_is_disabled_or_hidden_and_wraps() {
    let log = Log::default();
    let mut app = Harness::new(|_| {
        row()
            .child(log.button("a"))
            .child(panel().disabled(|_| true).child(log.button("disabled")))
            .child(boxed("", "display: none").child(log.button("hidden")))
            .child(panel().child(log.button("b")).child(log.button("c")))
    });
    assert_eq!(tab_order(&mut app, Key::Tab, 4), "a b c a");
    assert_eq!(tab_order(&mut app, back(), 3), "c b a");
    app.click(app.id("disabled"));
    assert_eq!(log.take(), "");
}

#[test]
fn space_and_enter_click_and_only_the_keyboard_shows_the_ring() {
    let log = Log::default();
    let mut app = Harness::new(|_| row().child(log.button("a")));
    app.click(app.id("a"));
    assert!(!app.ui().has_state(app.id("a"), State::FocusVisible));
    app.press(Key::Space);
    app.press(Key::Enter);
    assert_eq!(log.take(), "a a a");
    assert!(app.ui().has_state(app.id("a"), State::FocusVisible));
}

#[test]
fn hiding_disabling_or_removing_the_parent_blurs_once() {
    let ways: [fn(&mut Ui, WidgetId); 3] = [
        |ui, id| ui.merge_style(id, &styled("display: none")),
        |ui, id| ui.set_state(id, State::Disabled, true),
        |ui, id| ui.remove(id),
    ];
    for take_away in ways {
        let log = Log::default();
        let listener = log.listener(|event| match event {
            Event::FocusLost => Some("blur"),
            Event::Text(_) => Some("text"),
            _ => None,
        });
        let field = boxed("field", "").focusable().autofocus().on_event(listener);
        let mut app = Harness::new(|_| {
            row().child(boxed("parent", "").child(field)).child(log.button("next"))
        });
        let parent = app.id("parent");
        app.edit(|ui| take_away(ui, parent));
        app.type_text("x");
        assert_eq!(log.take(), "blur");
        assert_eq!(tab_order(&mut app, Key::Tab, 2), "next next");
    }
}

#[test]
fn the_innermost_shortcut_wins_and_typing_beats_a_bare_one() {
    let log = Log::default();
    let note = |entry| {
        let log = log.clone();
        move |_: &mut Ui| log.push(entry)
    };
    let field = boxed("field", "").focusable().shortcut(Shortcut::command('s'), note("inner"));
    let field = field.on_event(|cx, event| {
        if matches!(event, Event::Text(_)) {
            cx.handled();
        }
    });
    let mut app = Harness::new(|_| {
        row()
            .shortcut(Shortcut::command('s'), note("outer"))
            .shortcut(Key::Char('/'), note("slash"))
            .child(field)
    });
    for _ in 0..2 {
        app.press(Shortcut::command('s'));
        app.type_text("/");
        app.press(Key::Tab);
    }
    assert_eq!(log.take(), "outer slash inner");
}

fn with_editor(log: &Log) -> Harness {
    Harness::new(|_| {
        let stop = |id| boxed(id, "width: 100px; height: 40px").focusable();
        boxed("page", "")
            .child(stop("editor").autofocus())
            .child(stop("notes"))
            .child(log.button("last"))
    })
}

fn open_bar(app: &mut Harness, log: &Log, id: &'static str) -> WidgetId {
    let field = boxed(id, "width: 100px; height: 40px").focusable().autofocus();
    let (page, bar) = (app.id("page"), row().child(field).child(log.button("close")));
    app.edit(|ui| ui.append(page, bar)).id()
}

#[test]
fn the_focus_goes_back_when_a_bar_that_took_it_is_removed_or_hidden() {
    let closings: [fn(&mut Ui, WidgetId); 2] =
        [|ui, bar| ui.remove(bar), |ui, bar| ui.merge_style(bar, &styled("display: none"))];
    type Visit = fn(&mut Harness);
    let visits: [(Visit, &str); 4] = [
        (|_| {}, "editor"),
        (|app| app.press(Key::Tab), "editor"),
        (|app| app.click(app.id("last")), "last"),
        (|app| ["notes", "find"].into_iter().for_each(|id| app.click(app.id(id))), "notes"),
    ];
    for (close, (visit, expected)) in
        closings.into_iter().flat_map(|close| visits.map(|visit| (close, visit)))
    {
        let log = Log::default();
        let mut app = with_editor(&log);
        let bar = open_bar(&mut app, &log, "find");
        visit(&mut app);
        app.edit(|ui| close(ui, bar));
        assert_eq!(app.focused_id(), expected);
    }
}

#[test]
fn the_way_back_passes_over_a_bar_that_has_gone() {
    let log = Log::default();
    let mut app = with_editor(&log);
    for bar in ["find", "go-to"].map(|id| open_bar(&mut app, &log, id)) {
        app.edit(|ui| ui.remove(bar));
    }
    assert_eq!(app.focused_id(), "editor");
}

#[test]
fn the_focus_does_not_go_back_from_what_the_user_went_to() {
    let log = Log::default();
    let mut app = with_editor(&log);
    app.press(Key::Tab);
    let notes = app.id("notes");
    app.edit(|ui| ui.remove(notes));
    assert_eq!(app.focused(), None);
}

#[test]
fn a_panel_that_takes_the_focus_is_named_by_its_first_texts() {
    let app = Harness::new(|_| {
        let rows = ["One", "Two", "Three", "Four"];
        column().child(column().focusable().children(rows)).child(panel().focusable().label("Own"))
    });
    assert_eq!(app.labels(Role::Group), ["One Two Three", "Own"]);
}

#[test]
fn a_group_is_one_stop_whichever_of_its_children_can_take_the_focus() {
    let log = Log::default();
    let group = row().one_tab_stop().children(["a", "b", "c"].map(|id| log.button(id)));
    let mut app = with_sheet("", column().child(group).child(log.button("after")));
    let round = |app: &mut Harness| {
        let stops = [(); 2].map(|()| {
            app.press(Key::Tab);
            app.focused_id().to_owned()
        });
        stops.join(" ")
    };
    assert_eq!(round(&mut app), "a after");
    let [a, c, after] = ["a", "c", "after"].map(|id| app.id(id));
    app.edit(|ui| [c, after].map(|id| ui.focus(id)));
    assert_eq!(round(&mut app), "c after");
    app.edit(|ui| ui.set_state(c, State::Disabled, true));
    assert_eq!(round(&mut app), "a after");
    app.edit(|ui| ui.remove(a));
    assert_eq!(round(&mut app), "b after");
}

#[test]
fn a_hidden_widget_does_not_take_the_focus_from_a_shown_one() {
    let log = Log::default();
    let mut app = with_sheet(
        "",
        row().child(log.button("a")).child(log.button("b").css("visibility: hidden")),
    );
    app.press(Key::Tab);
    let hidden = app.id("b");
    app.edit(|ui| ui.focus(hidden));
    assert_eq!(app.focused_id(), "a");
}
