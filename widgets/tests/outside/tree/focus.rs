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
