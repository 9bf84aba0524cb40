//! The list of messages.

use cloisonne::prelude::*;
use cloisonne::system::open_link;

use super::spans::{avatar, code, marked, prose};
use super::state::Chat;

pub fn thread(chat: Chat) -> View<VirtualList> {
    let rows = move |ui: &Ui| chat.oldest.get(ui)..chat.entries.read(ui).len();
    (virtual_list(rows, move |ui, row| entry(ui, chat, row)).id("messages").label("Messages"))
        .anchor_to_bottom()
        .sticky_headings(move |ui, row| chat.heading_of(ui, row))
        .selection_area()
        .on(move |ui, RowsShown(rows)| chat.load_before(ui, rows.start))
}

fn entry(ui: &Ui, chat: Chat, number: usize) -> View<Panel> {
    let entry = &chat.entries.read(ui)[number];
    let Some(author) = entry.author else {
        return row().class("day").child(label(&entry.text).role(Role::Heading));
    };
    let byline = rich_label([span(author).class("author"), span(format!("  {}", entry.time))]);
    let bubble = body(move |ui| chat.text(ui, number), chat.query).class("bubble");
    (row().class("message").class(author))
        .class_if("current", move |ui| chat.current_hit.get(ui) == Some(number))
        .child((author != "You").then(|| avatar(author)))
        .child(column().class("said").child(byline.class("byline")).child(bubble))
}

/// Markdown with chips, coloured code and the hits of `query`.
fn body(source: impl Fn(&Ui) -> String + 'static, query: Signal<String>) -> View<Markdown> {
    markdown(source)
        .text_runs(move |ui, text| prose(ui, text, query))
        .inline_code(move |ui, text| marked(text, query.read(ui)).class("inline-code"))
        .code_lines(move |ui, _, line| code(line, query.read(ui)))
        .code_blocks(|_, block| {
            let (language, lines) = (label(block.language()), block.view());
            let copy = button("Copy").on_click(move |ui| {
                let text = block.text(ui).to_owned();
                ui.set_clipboard_text(&text);
                ui.announce("Copied");
            });
            let bar = row().class("code-bar").unselectable().child(language).child(copy);
            column().class("code").child(bar).child(lines)
        })
        .on_link(|ui, to| {
            _ = open_link(ui, to, |_, done| done.unwrap_or_else(cloisonne::log_error))
        })
}
