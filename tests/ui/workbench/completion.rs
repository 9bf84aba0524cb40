//! Completion, and popups that follow a caret.

use super::*;

type People = Vec<(usize, String)>;

struct Chat {
    app: Harness,
    field: Handle<TextInput>,
    people: Signal<People>,
    /// What the handlers have heard, in order.
    log: Signal<Vec<String>>,
}

fn people(names: &[&str]) -> People {
    names.iter().map(|&name| (name.len(), name.into())).collect()
}

fn chat(field: View<TextInput>) -> Chat {
    let (app, (people, log)) = start(|ui| {
        let all = ui.signal(people(&["Ada", "Adam", "Grace", "山田"]));
        let log = ui.signal(Vec::<String>::new());
        let mentions = completion('@', move |ui, _| all.get(ui))
            .on_query(move |ui, query| log.write(ui).push(format!("query {query}")))
            .on_accept(move |ui, id| log.write(ui).push(format!("accept {id}")));
        let emoji = completion(':', |_, _| vec![("🎉", "tada".into())])
            .icon(|_| panel().id("icon"))
            .inserts(|emoji, _| emoji.to_string());
        let field = (field.id("field").width(300).autofocus().complete(mentions).complete(emoji))
            .on_submit(move |ui, text| log.write(ui).push(format!("submit {text}")));
        ((all, log), stack().child(field).child(button("Next")))
    });
    Chat { field: app.ui().find("field").unwrap().typed(), app, people, log }
}

fn both_fields() -> [Chat; 2] {
    [text_input(), text_area()].map(chat)
}

impl Chat {
    fn text(&self) -> String {
        self.app.ui().widget(self.field).unwrap().text()
    }

    fn options(&self) -> Vec<String> {
        self.app.labels(Role::ListBoxOption)
    }

    fn heard(&mut self) -> Vec<String> {
        assert_eq!(self.app.host_mut().take_errors(), []);
        self.app.edit(|ui| std::mem::take(self.log.write(ui)))
    }

    fn offer(&mut self, names: &[&str]) {
        self.app.edit(|ui| self.people.set(ui, people(names)));
    }

    /// The caret's rectangle in the window.
    fn caret(&mut self) -> Rect {
        let caret = self.app.edit(|ui| ui.update(self.field, TextInput::caret_rect)).unwrap();
        caret + bounds(&self.app, self.field.id()).origin().to_vec2()
    }
}

#[test]
fn enter_and_tab_accept_in_one_step_and_neither_submit_nor_leave() {
    for key in [Key::Enter, Key::Tab] {
        for mut chat in both_fields() {
            chat.app.type_text("hi @ad");
            assert_eq!(chat.options(), ["Ada", "Adam"]);
            press_all(&mut chat.app, &[Key::Down, key]);
            assert_eq!((chat.text(), chat.options()), ("hi @Adam ".into(), vec![]));
            assert_eq!(chat.heard(), ["query ", "query a", "query ad", "accept 4"]);
            chat.app.press(Shortcut::command('z'));
            assert_eq!(chat.text(), "hi @ad");
            chat.app.press(Key::Enter);
            chat.app.type_text("ok\n");
            assert_eq!(chat.heard(), ["query ad", "accept 3", "submit hi @Ada ok"]);
        }
    }
}

#[test]
fn escape_closes_the_list_for_the_rest_of_the_word() {
    for mut chat in both_fields() {
        chat.app.type_text("@a");
        chat.app.press(Key::Escape);
        chat.app.type_text("d");
        assert_eq!((chat.text(), chat.options()), ("@ad".into(), vec![]));
        chat.app.type_text(" @g");
        assert_eq!(chat.options(), ["Grace"]);
        chat.app.type_text("zz\n");
        assert_eq!(chat.heard().last().unwrap(), "submit @ad @gzz");
        press_all(&mut chat.app, &[Key::Backspace, Key::Backspace]);
        assert_eq!(chat.options(), ["Grace"]);
    }
}

#[test]
fn only_a_trigger_that_the_user_types_at_the_start_of_a_word_opens_the_list() {
    let long = format!("@{}", "a".repeat(65));
    for (typed, opens) in
        [("x@a", false), ("(@a", true), ("你好＠a", true), ("@a ", false), (&long, false)]
    {
        let mut chat = chat(text_input());
        chat.offer(&[&"a".repeat(99)]);
        chat.app.type_text(typed);
        assert_eq!(!chat.options().is_empty(), opens, "{typed}");
    }
    let mut secret = chat(text_input().password());
    secret.app.type_text("@a");
    assert_eq!((secret.options(), secret.heard()), (vec![], vec![]));

    let mut chat = chat(text_area());
    chat.app.edit(|ui| ui.update(chat.field, |field, cx| field.replace(cx, 0..0, "@ad")));
    chat.app.press(Key::Left);
    assert_eq!((chat.options(), chat.heard()), (vec![], vec![]));
}

#[test]
fn the_list_closes_when_the_caret_the_focus_or_the_word_goes() {
    let ways: [fn(&mut Chat); 5] = [
        |chat| chat.app.press(Key::Home),
        |chat| chat.app.press(Shortcut::command('a')),
        |chat| chat.app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab)),
        |chat| _ = chat.app.edit(|ui| ui.update(chat.field, |field, cx| field.set_text(cx, ""))),
        |chat| {
            chat.app.click_at(point(&chat.app, chat.field.id(), 0.01, 0.5));
            assert_eq!(chat.app.ui().widget(chat.field).unwrap().selection(), 0..0);
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let mut chat = chat(text_input());
        chat.app.type_text("to @a");
        way(&mut chat);
        chat.offer(&["Al"]);
        assert_eq!(chat.options(), [""; 0], "way {index}");
    }
}

#[test]
fn a_click_accepts_within_a_text_and_keeps_what_follows() {
    let mut chat = chat(text_area().initial_text("ask  now"));
    chat.app.edit(|ui| ui.update(chat.field, |field, cx| field.select(cx, 4..4)));
    chat.app.type_text("@");
    click(&mut chat.app, Role::ListBoxOption, "Grace");
    chat.app.type_text(":t");
    assert!(chat.app.ui().find("icon").is_some());
    chat.app.press(Key::Enter);
    assert_eq!(chat.text(), "ask @Grace 🎉now");
    assert_eq!(chat.heard(), ["query ", "accept 5"]);
}

#[test]
fn options_may_arrive_move_and_go_while_the_word_is_typed() {
    let mut chat = chat(text_input());
    chat.offer(&[]);
    chat.app.type_text("@a");
    assert_eq!(chat.options(), [""; 0]);
    chat.offer(&["Ada", "Adam"]);
    chat.app.press(Key::Down);
    chat.offer(&["Al", "Ada", "Adam"]);
    chat.app.press(Key::Enter);
    assert_eq!(chat.text(), "@Adam ");

    chat.app.type_text("@a");
    chat.app.press(Key::Down);
    chat.heard();
    chat.offer(&["Al", "Adam"]);
    chat.app.press(Key::Enter);
    assert_eq!((chat.text(), chat.options(), chat.heard()), ("@Adam @a".into(), vec![], vec![]));
}

#[test]
fn an_input_method_keeps_its_keys_and_what_it_commits_narrows_the_list() {
    for mut chat in both_fields() {
        chat.app.type_text("@");
        chat.app.preedit("やま");
        press_all(&mut chat.app, &[Key::Down, Key::Enter, Key::Escape]);
        assert_eq!((chat.text(), chat.options().len()), ("@".into(), 4));
        chat.app.commit("山");
        assert_eq!(chat.options(), ["山田"]);
        chat.app.press(Key::Enter);
        assert_eq!(chat.text(), "@山田 ");
        assert_eq!(chat.heard(), ["query ", "query 山", "accept 6"]);
    }
}

#[test]
fn a_screen_reader_follows_the_active_option_while_the_field_keeps_its_role() {
    for (mut chat, role) in
        both_fields().into_iter().zip([Role::TextInput, Role::MultilineTextInput])
    {
        let active = |chat: &Chat| {
            let field = chat.app.access_node(chat.field).unwrap();
            field.data().active_descendant()
        };
        chat.app.type_text("@ad");
        chat.app.press(Key::Down);
        let adam = chat.app.find(Role::ListBoxOption, "Adam");
        assert_eq!(active(&chat), Some(chat.app.access_node(adam).unwrap().locate().0));
        assert_eq!(chat.app.find_all(role), [chat.field.id()]);
        chat.app.request(adam, Request::Click);
        assert_eq!((chat.text(), active(&chat)), ("@Adam ".into(), None));
        assert_eq!(chat.app.take_announcements(), [""; 0]);
        chat.app.type_text("@z");
        assert_eq!(chat.app.take_announcements(), ["No matches"]);
    }
}

#[test]
fn a_popup_follows_the_caret_through_wrapping_and_scrolling() {
    for mut chat in both_fields() {
        let (field, frame) = (chat.field, bounds(&chat.app, chat.field.id()));
        let place = Popup::at_caret(field, Side::Bottom).gap(2.0);
        let popup = chat.app.edit(|ui| ui.open_popup(field, place, panel().size(50, 20)));
        let first = chat.caret();
        for _ in 0..12 {
            chat.app.type_text("some more words here ");
            let (caret, corner) = (chat.caret(), bounds(&chat.app, popup).origin());
            assert!(frame.contains_rect(caret) && caret != first, "{caret:?} in {frame:?}");
            assert!(corner.distance(Point::new(caret.x0, caret.y1 + 2.0)) < 0.01, "{corner:?}");
        }
        chat.app.edit(|ui| ui.scroll_to(field, (0.0, 0.0)));
        assert!(!frame.contains_rect(chat.caret()));
        assert!(frame.inflate(0.0, 2.5).contains(bounds(&chat.app, popup).origin()));
    }
}
