#[path = "../../examples/chat/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;

use std::time::Duration;

use example::Chat;

use super::*;

fn open(messages: usize) -> (Harness, Chat) {
    let mut chat = None;
    let mut app = start(|ui| {
        let chat = *chat.insert(Chat::new(ui, messages));
        example::window(ui, chat)
    });
    app.resize([1040, 780], 1.0);
    (app, chat.unwrap())
}

fn list(app: &Harness) -> WidgetId {
    app.ui().find("messages").unwrap()
}

/// The first widget of this class in each row that is built.
fn of_class(app: &Harness, class: &str) -> Vec<WidgetId> {
    app.ui().children(list(app)).into_iter().filter_map(|row| app.ui().part(row, class)).collect()
}

#[track_caller]
fn assert_in_view(app: &Harness, id: WidgetId) {
    let [view, own] = [list(app), id].map(|id| app.ui().bounds(id).unwrap());
    assert!(view.y0 <= own.y0 && own.y1 <= view.y1, "{own:?} is not within {view:?}");
}

fn last_text(app: &Harness, chat: Chat, back: usize) -> String {
    chat.text(app.ui(), chat.entries.read(app.ui()).len() - 1 - back)
}

#[test]
fn fifty_thousand_messages_open_at_the_last_with_few_widgets() {
    let (app, chat) = open(50_000);
    let messages = chat.entries.read(app.ui()).iter().filter(|entry| entry.author.is_some());
    assert_eq!(messages.count(), 50_000);
    assert_in_view(&app, app.find(Role::Label, "@Kiln how should we retry a failed upload?"));
    assert!(app.ui().census().widgets < 400, "{:?}", app.ui().census());
}

#[test]
fn a_reply_streams_has_code_to_copy_and_then_the_chat_rests() {
    let (mut app, chat) = open(500);
    app.edit(|ui| chat.answer(ui));
    app.wait(Duration::from_millis(100));
    assert_eq!(last_text(&app, chat, 0), "Wait **twice as ");
    app.wait(Duration::from_secs(10));
    assert!(last_text(&app, chat, 0).ends_with("on the way home."));
    assert_in_view(&app, *of_class(&app, "bubble").last().unwrap());
    press_button(&mut app, "Copy");
    let copied = app.edit(|ui| ui.clipboard_text()).unwrap();
    assert!(copied.starts_with("// Half a second") && copied.ends_with("\n}"), "{copied}");
    app.click(app.find_all(Role::MultilineTextInput)[0]);
    app.wait(Duration::from_secs(30));
    assert_eq!((app.needs_frame(), app.host_mut().next_wake()), (false, None));
}

#[test]
fn a_streamed_word_runs_the_same_few_bindings_at_any_size() {
    let work = |messages| {
        let (mut app, chat) = open(messages);
        app.edit(|ui| chat.answer(ui));
        app.edit(|ui| chat.reply.write(ui).push_str("a "));
        (app.stats().bindings_run, app.stats().laid_out)
    };
    let small = work(500);
    assert_eq!(work(5000), small);
    assert!((1..=3).contains(&small.0), "{small:?}");
}

#[test]
fn a_name_is_completed_and_sent_as_a_chip() {
    let (mut app, chat) = open(500);
    app.press(Key::Enter);
    assert_eq!(chat.arriving.get(app.ui()), None, "a blank message is not sent");
    app.type_text("Thanks @har");
    assert_eq!(app.find_all(Role::ListBoxOption).len(), 1);
    app.press(Key::Enter);
    app.type_text("and @Haruto, not @Nobody");
    app.press(Key::Enter);
    assert_eq!(last_text(&app, chat, 1), "Thanks @Haruto and @Haruto, not @Nobody");
    let line = app.ui().parent(*of_class(&app, "mention").last().unwrap()).unwrap();
    let chips = app.ui().children(line).into_iter().map(|id| app.describe(id).label);
    assert_eq!(Vec::from_iter(chips), ["@Haruto", "@Haruto"]);
}

#[test]
fn sending_from_the_past_returns_to_the_end_and_stops_an_earlier_reply() {
    let (mut app, chat) = open(500);
    app.edit(|ui| chat.answer(ui));
    app.hover(list(&app));
    app.wheel((0.0, -3000.0));
    app.type_text("Wait");
    app.press(Key::Enter);
    app.wait(Duration::from_secs(10));
    assert!(last_text(&app, chat, 2).len() < 40);
    assert!(last_text(&app, chat, 0).ends_with("| Friday |"));
    assert_in_view(&app, app.find(Role::Label, "Friday"));
}

#[test]
fn history_loads_at_the_top_under_a_heading_that_sticks() {
    let (mut app, chat) = open(500);
    assert_in_view(&app, app.find(Role::Heading, "Today"));
    assert!(chat.oldest.get(app.ui()) > 250);
    app.hover(list(&app));
    (0..4).for_each(|_| app.wheel((0.0, -1e6)));
    app.wait(Duration::from_secs(1));
    assert_eq!(chat.oldest.get(app.ui()), 0);
}

#[test]
fn search_ignores_case_marks_its_hits_and_steps_through_all_of_history() {
    let (mut app, chat) = open(500);
    app.press(Shortcut::command('f'));
    app.type_text("TIME zones");
    assert_shows(&app, "1 of 7");
    let line = app.ui().parent(of_class(&app, "hit")[0]).unwrap();
    assert_eq!(app.ui().children(line).len(), 2, "each of its two hits has a box");
    app.press(Key::Enter);
    assert_shows(&app, "2 of 7");
    (0..2).for_each(|_| press_button(&mut app, "Newer hit"));
    assert_shows(&app, "7 of 7");
    assert_eq!(chat.oldest.get(app.ui()), 0);
    assert_in_view(&app, of_class(&app, "current")[0]);

    fill(&mut app, "Search", "İß.*(");
    assert_shows(&app, "0 found");
    assert!(!can_press(&app, "Older hit"));
    fill(&mut app, "Search", "الترجمة");
    assert_in_view(&app, of_class(&app, "hit")[0]);
    app.press(Key::Escape);
    assert_eq!((of_class(&app, "hit"), of_class(&app, "current")), (vec![], vec![]));
}

#[test]
fn a_selection_crosses_messages_and_outlasts_a_streaming_reply() {
    let (mut app, chat) = open(500);
    let from = app.find(Role::Label, "Same here, though upload() gives up at the first tunnel.");
    let to = app.find(Role::Label, "@Kiln how should we retry a failed upload?");
    let [from, to] = [from, to].map(|id| app.ui().bounds(id).unwrap());
    app.drag((from.x0 + 1.0, from.center().y), (to.x1 - 1.0, to.center().y));
    app.edit(|ui| chat.answer(ui));
    app.wait(Duration::from_secs(10));
    app.press(Shortcut::command('c'));
    assert_eq!(
        app.edit(|ui| ui.clipboard_text()).unwrap(),
        "Same here, though upload() gives up at the first tunnel.\nYou  16:00\n\
         @Kiln how should we retry a failed upload?"
    );
}

#[test]
fn nothing_is_wider_than_a_phone() {
    let (mut app, chat) = open(500);
    app.resize([360, 700], 1.0);
    app.edit(|ui| chat.answer(ui));
    app.wait(Duration::from_secs(10));
    for id in [of_class(&app, "bubble"), app.find_all(Role::Button)].concat() {
        assert!(app.ui().bounds(id).unwrap().x1 <= 360.0, "{:?}", app.describe(id));
    }
}
