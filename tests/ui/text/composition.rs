//! What an input method composes is typed once, whatever interrupts it.

use std::time::Duration;

use super::field::{Log, mount, text_of};
use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;
use cloisonne::{Input, Preedit};

struct Form {
    app: Harness,
    fields: [Handle<TextInput>; 2],
    saved: Log<String>,
}

/// The first field holds 한, and is composing 글.
fn composing(in_dialog: bool) -> Form {
    let saved = Log::default();
    let pushed = saved.clone();
    let form = move |ui: &mut Ui| {
        let (name, pushed) = (ui.signal(String::new()), pushed.clone());
        let save = move |ui: &mut Ui| pushed.borrow_mut().push(name.get(ui));
        column()
            .child(text_input().id("first").value(name).autofocus())
            .child(text_input().id("second"))
            .child(button("Save").on_click(save.clone()))
            .shortcut(Shortcut::command('s'), save)
    };
    let mut app = Harness::new(|ui| match in_dialog {
        true => dialog(ui.signal(true), "Name", form),
        false => form(ui),
    });
    app.commit("한");
    app.preedit("글");
    let fields = ["first", "second"].map(|id| app.ui().find(id).unwrap().typed());
    Form { app, fields, saved }
}

impl Form {
    fn texts(&self) -> [String; 2] {
        self.fields.map(|field| text_of(&self.app, field))
    }

    fn serial(&self) -> u64 {
        self.app.window_state().unwrap().composition_serial
    }
}

#[test]
fn a_composition_is_typed_once_in_whichever_order_the_events_come() {
    let moves: [fn(&mut Form); 8] = [
        |form| form.app.click(form.fields[1]),
        |form| form.app.click(form.app.find(Role::Button, "Save")),
        |form| form.app.press(Key::Tab),
        |form| form.app.input(Input::Active(false)),
        |form| form.app.edit(|ui| ui.focus(form.fields[1])),
        |form| form.app.request(form.fields[1], Request::Focus),
        |form| form.app.edit(|ui| ui.set_state(form.fields[0], State::Disabled, true)),
        |form| form.app.click(form.fields[0]),
    ];
    // The move, the emptying of the composition, and its commit.
    for order in ["m", "me", "mc", "mec", "mce", "emc", "ecm", "cm"] {
        for (index, interrupt) in moves.into_iter().enumerate() {
            let form = &mut composing(index % 2 == 1);
            for step in order.chars() {
                match step {
                    'm' => interrupt(form),
                    'e' => form.app.input(Input::Preedit(Preedit::default())),
                    _ => form.app.input(Input::Commit("글".into())),
                }
            }
            assert_eq!(form.texts(), ["한글", ""], "move {index} in the order {order}");
        }
    }
}

#[test]
fn what_saves_sees_the_last_syllable() {
    let ways: [fn(&mut Harness); 3] = [
        |app| app.click(app.find(Role::Button, "Save")),
        |app| app.request(app.find(Role::Button, "Save"), Request::Click),
        |app| app.press(Shortcut::command('s')),
    ];
    for save in ways {
        let form = &mut composing(false);
        save(&mut form.app);
        assert_eq!(*form.saved.borrow(), ["한글"]);
    }
}

#[test]
fn a_composition_stays_where_it_stood_when_the_caret_moves() {
    let ways: [fn(&mut Form); 2] = [
        |form| form.app.click_at((4.0, 15.0)),
        |form| {
            _ = form.app.edit(|ui| ui.update(form.fields[0], |field, cx| field.select(cx, 0..0)))
        },
    ];
    for to_start in ways {
        let form = &mut composing(false);
        to_start(form);
        form.app.commit("글");
        form.app.commit(" ");
        assert_eq!(form.texts()[0], " 한글");
    }
}

#[test]
fn a_window_that_loses_the_keyboard_keeps_what_the_system_has_emptied() {
    for (pause, text) in [(0, "한글"), (1, "한")] {
        let form = &mut composing(false);
        form.app.preedit("");
        form.app.wait(Duration::from_secs(pause));
        form.app.input(Input::Active(false));
        assert_eq!(form.texts()[0], text);
    }
    let form = &mut composing(false);
    form.app.input(Input::Active(false));
    form.app.wait(Duration::from_secs(60));
    form.app.input(Input::Active(true));
    form.app.commit("글");
    assert_eq!(form.texts()[0], "한글");
}

#[test]
fn a_cancelled_composition_is_not_typed_and_the_same_one_can_be_typed_again() {
    let form = &mut composing(false);
    form.app.preedit("");
    form.app.click(form.fields[1]);
    form.app.preedit("글");
    form.app.click(form.fields[0]);
    form.app.preedit("글");
    form.app.commit("글");
    assert_eq!(form.texts(), ["한글", "글"]);
}

#[test]
fn the_input_method_is_restarted_only_to_drop_a_composition() {
    let form = &mut composing(false);
    let before = form.serial();
    form.app.commit("글");
    form.app.press(Key::Tab);
    assert!(form.serial() == before && form.app.window_state().unwrap().ime_area.is_some());
    form.app.preedit("말");
    form.app.edit(|ui| ui.remove(form.fields[1]));
    form.app.press(Key::Tab);
    form.app.edit(|ui| ui.focus(form.fields[0]));
    form.app.commit("말");
    assert_eq!((form.serial(), text_of(&form.app, form.fields[0])), (before + 1, "한글".into()));
}

#[test]
fn a_compositor_that_repeats_itself_scrolls_nothing_and_deletes_nothing() {
    for composed in ["", "ni"] {
        let page = column()
            .child(text_input().initial_text("kept").autofocus())
            .child(panel().height(3000));
        let (h, page) = &mut mount(scroll_view(page).max_height(300));
        h.press(Shortcut::command('a'));
        h.preedit(composed);
        h.edit(|ui| ui.scroll_to(*page, (0.0, 500.0)));
        h.preedit(composed);
        assert_eq!(h.ui().scroll_offset(*page).y, 500.0);
        if composed.is_empty() {
            h.commit("");
            assert_eq!(text_of(h, h.focused().unwrap().typed()), "kept");
        }
    }
}
