//! Text that arrives, is typed and scrolls, in the chat example. Each is timed up to the display list.

#[allow(dead_code, unused_imports, reason = "the example's own `main` is not run")]
#[path = "../../examples/chat/main.rs"]
mod example;

use std::time::Duration;

use cloisonne::Input;
use cloisonne::prelude::*;
use example::Chat;

use crate::Suite;
use crate::app::{App, shown};

const MESSAGES: [usize; 2] = [50_000, 500_000];
const LINE_OF_CODE: &str = "let delay = backoff(attempt, 500); // Wait.\n";
const PARAGRAPH: &str = "Wait **twice as long** after each failure, and stop at a `limit`. Add some \
    jitter, so that a whole train of phones does not retry at the same moment.\n\n";
/// After this many steps, what they added is taken away, so that a size stays near its name.
const ROUND: usize = 64;

fn open(messages: usize) -> (App, Chat) {
    let mut made = None;
    let app = App::new(|ui| {
        let chat = *made.insert(Chat::new(ui, messages));
        example::window(ui, chat)
    });
    (app.painted(), made.expect("the view was built"))
}

/// Streams the words of `more`, round and round, at the end of a reply that begins as `start`.
fn stream(messages: usize, start: String, more: &'static str) -> impl FnMut(usize) -> Duration {
    let (mut app, chat) = open(messages);
    let row = chat.post(app.0.ui_mut(), "Kiln", "");
    chat.arriving.set(app.0.ui_mut(), Some(row));
    let words = Vec::from_iter(more.split_inclusive(' '));
    move |step| {
        if step % ROUND == 0 {
            // With spare room, no timed word moves the text to a larger store.
            chat.reply.set(app.0.ui_mut(), start.clone());
            chat.reply.write(app.0.ui_mut()).reserve(4096);
            app.frame();
        }
        let word = words[step % ROUND % words.len()];
        let taken = shown(&mut app, |app| chat.reply.write(app.0.ui_mut()).push_str(word));
        let (ui, list) = (app.0.ui(), app.0.ui().find("messages").expect("the list"));
        let unseen = ui.scroll_range(list).y1 - ui.scroll_offset(list).y;
        assert!(unseen < 1.0, "the word arrived {unseen} pixels out of view");
        taken
    }
}

/// Types letters and spaces into the focused field, and deletes them again between rounds.
fn typing(mut app: App) -> impl FnMut(usize) -> Duration {
    let strike = |app: &mut App, key: Key, text: Option<String>| {
        app.input(Input::KeyDown(key, text));
        app.input(Input::KeyUp(key));
    };
    move |step| {
        if step > 0 && step % ROUND == 0 {
            (0..ROUND).for_each(|_| strike(&mut app, Key::Backspace, None));
            app.frame();
        }
        let typed = char::from(b"retry it "[step % 9]);
        shown(&mut app, |app| strike(app, typed.into(), Some(typed.into())))
    }
}

pub fn run(suite: &mut Suite) {
    suite.compare("chat/streamed word", &MESSAGES, |size| stream(size, "Yes. ".into(), PARAGRAPH));
    suite.compare("chat/key", &MESSAGES, |size| typing(open(size).0));
    suite.compare("chat/scroll step", &MESSAGES, |size| {
        let (mut app, _) = open(size);
        app.input(Input::PointerMoved((1000.0, 500.0).into()));
        move |_| shown(&mut app, |app| app.input(Input::Wheel((0.0, -48.0).into())))
    });

    suite.compare("chat/word after lines of code", &[20, 1000], |lines| {
        stream(100, format!("```rust\n{}", LINE_OF_CODE.repeat(lines)), LINE_OF_CODE)
    });
    suite.compare("chat/word after list items", &[20, 2000], |items| {
        const ITEM: &str = "- Ask for the **next** part again\n";
        stream(100, ITEM.repeat(items), ITEM)
    });
    // The smaller is twenty lines of source.
    suite.compare("chat/word after bytes of prose", &[10 * PARAGRAPH.len(), 1 << 20], |bytes| {
        stream(100, PARAGRAPH.repeat(bytes / PARAGRAPH.len()), PARAGRAPH)
    });

    suite.compare(
        "chat/push_str after bytes of prose",
        &[10 * PARAGRAPH.len(), 1 << 20],
        |bytes| {
            let mut made = None;
            let app = App::new(|ui| {
                let source = *made.insert(ui.signal(PARAGRAPH.repeat(bytes / PARAGRAPH.len())));
                let page = markdown(move |ui| source.get(ui)).id("page");
                column().child(scroll_view(page).id("view").height(200))
            });
            let (mut app, source) = (app.painted(), made.expect("the view was built"));
            let [page, view] =
                ["page", "view"].map(|id| app.0.ui().find(id).expect("it is mounted"));
            let words = Vec::from_iter(PARAGRAPH.split_inclusive(' '));
            move |step| {
                if step % words.len() == 0 {
                    source.write(app.0.ui_mut());
                    app.frame();
                }
                shown(&mut app, |app| {
                    let (ui, word) = (app.0.ui_mut(), words[step % words.len()]);
                    ui.update(page.typed::<Markdown>(), |page, cx| page.push_str(cx, word));
                    ui.scroll_to(view, (0.0, f64::MAX));
                })
            }
        },
    );

    suite.compare("chat/key in a line of bytes", &[2 << 10, 2 << 20], |bytes| {
        // Both sizes fill a field of this size, so that as much is drawn of each.
        let line = "one line".repeat(bytes / 8);
        let field = text_area().initial_text(&line).size(640, 240).autofocus();
        let select = move |ui: &mut Ui, field: Handle<TextInput>| {
            ui.update(field, |field, cx| field.select(cx, bytes / 2..bytes / 2));
        };
        typing(App::new(|_| column().child(field.on_mount(select))).painted())
    });
}
