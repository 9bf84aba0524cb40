//! Mentions, search hits and the colours of code.

use cloisonne::prelude::*;

use super::history::PEOPLE;

/// The text in lower case, with every letter at the offset that it had.
pub fn fold(text: &str) -> String {
    let lower = |c: char| c.to_lowercase().find(|low| low.len_utf8() == c.len_utf8()).unwrap_or(c);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(lower).collect() }
}

/// The text, with a box around each place that has the query in any case.
pub fn marked(text: &str, query: &str) -> Span {
    let (mut all, mut done) = (span(""), 0);
    for (at, hit) in fold(text).match_indices(&fold(query)).take_while(|_| !query.is_empty()) {
        all = all.child(&text[done..at]).child(span(&text[at..at + hit.len()]).class("hit"));
        done = at + hit.len();
    }
    if done == 0 { span(text) } else { all.child(&text[done..]) }
}

pub fn avatar(name: &'static str) -> View<Panel> {
    panel().class("avatar").class(name).child(label(&name[..1]).unselectable())
}

/// Prose, in which each `@name` of someone in the room is a chip.
pub fn prose(ui: &Ui, text: &str, query: Signal<String>) -> Span {
    let (mut all, mut done) = (span(""), 0);
    for (at, _) in text.match_indices('@') {
        let word = text[at + 1..].split(|c: char| !c.is_alphanumeric()).next();
        let Some(&(name, job)) = PEOPLE.iter().find(|(name, _)| word == Some(name)) else {
            continue;
        };
        let chip = inline_view(format!("@{name}"), move |_| {
            let spans = move |ui: &Ui| vec![marked(&format!("@{name}"), query.read(ui))];
            rich_label([]).bind(Label::set_spans, spans).class("mention").class(name).tooltip(job)
        });
        all = all.child(marked(&text[done..at], query.read(ui))).child(chip.key(name));
        done = at + 1 + name.len();
    }
    all.child(marked(&text[done..], query.read(ui)))
}

/// A line of Rust, coloured by the look of each word.
pub fn code(line: &str, query: &str) -> Span {
    let (mut all, mut rest) = (span(""), line);
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    while let Some(first) = rest.chars().next() {
        let run = rest.find(|c| is_word(c) != is_word(first) || c == '"' || c == '/');
        let (word, after) = rest.split_at(run.unwrap_or(rest.len()).max(first.len_utf8()));
        let (length, color) = match word {
            _ if rest.starts_with("//") => (rest.len(), 0x8f98b8),
            "\"" => (after.find('"').map_or(rest.len(), |end| end + 2), 0x9fe0a4),
            "fn" | "let" | "mut" | "if" | "else" | "for" | "in" | "match" => (word.len(), 0xd2a8ff),
            _ if first.is_ascii_digit() => (word.len(), 0xffb780),
            _ if first.is_uppercase() => (word.len(), 0x7fdbe6),
            _ if is_word(first) && after.starts_with(['(', '!']) => (word.len(), 0x8cb8ff),
            _ => (word.len(), 0xe2e5f3_u32),
        };
        let [_, red, green, blue] = color.to_be_bytes();
        all = all.child(marked(&rest[..length], query).color(Color::from_rgb8(red, green, blue)));
        rest = &rest[length..];
    }
    all
}
