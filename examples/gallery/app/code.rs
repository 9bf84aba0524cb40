//! Shows and copies Rust, CSS and WGSL, coloured by the look of each word. Code is light on dark in
//! both themes.

use std::time::Duration;

use cloisonne::prelude::*;
use cloisonne::text::Span;

use super::icons;

/// How long a button shows that it has copied.
const NOTICE: Duration = Duration::from_millis(1500);

const KEYWORDS: [&str; 14] = [
    "as", "const", "else", "false", "fn", "for", "if", "let", "match", "move", "mut", "return",
    "true", "use",
];

const COMMENT: Color = Color::from_rgb8(0x8d, 0x95, 0xb0);
const KEYWORD: Color = Color::from_rgb8(0xd2, 0xa6, 0xff);
const STRING: Color = Color::from_rgb8(0x8f, 0xe0, 0xb4);
const VALUE: Color = Color::from_rgb8(0xff, 0xb0, 0x86);
const TYPE: Color = Color::from_rgb8(0xff, 0xdb, 0x8a);
const CALL: Color = Color::from_rgb8(0x8c, 0xbc, 0xff);

pub fn listing(code: impl Fn(&Ui) -> String + 'static) -> View<ScrollView> {
    let spans = move |ui: &Ui| highlighted(code(ui).trim_end());
    scroll_view(label("").selectable().bind(Label::set_spans, spans)).class("code")
}

pub fn copy_button(
    ui: &mut Ui,
    name: &str,
    code: impl Fn(&Ui) -> String + 'static,
) -> View<Button> {
    copier(ui, "Copy", move |ui| Some(code(ui))).label(name)
}

/// A button that copies the text that `make` gives, if any.
pub fn copier(
    ui: &mut Ui,
    words: &str,
    make: impl Fn(&mut Ui) -> Option<String> + 'static,
) -> View<Button> {
    let notice = ui.signal(None);
    let caption = row().class("captioned").child_for(
        move |ui| notice.get(ui).is_some(),
        |_, &has_copied| icons::drawn(if has_copied { icons::DONE } else { icons::COPY }),
    );
    button(caption.child(label(words))).on_click(move |ui| {
        let Some(text) = make(ui) else { return };
        ui.set_clipboard_text(&text);
        ui.announce("Copied");
        let timer = ui.after(NOTICE, move |ui| notice.set(ui, None));
        notice.write(ui).replace(timer).into_iter().for_each(|earlier| ui.cancel_timer(earlier));
    })
}

fn highlighted(mut code: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    while !code.is_empty() {
        let (length, color) = token(code);
        let (token, rest) = code.split_at(length);
        spans.push(color.into_iter().fold(span(token), Span::color));
        code = rest;
    }
    spans
}

/// The length and colour of the first token of `code`, which is not empty.
fn token(code: &str) -> (usize, Option<Color>) {
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '#' | '-' | '%');
    let until = |stop: &dyn Fn(char) -> bool| {
        code.char_indices().skip(1).find(|&(_, c)| stop(c)).map_or(code.len(), |(at, _)| at)
    };
    if code.starts_with("//") {
        (until(&|c| c == '\n'), Some(COMMENT))
    } else if code.starts_with('"') {
        (code.len().min(until(&|c| c == '"') + 1), Some(STRING))
    } else if code.starts_with(in_word) {
        let (word, rest) = code.split_at(until(&|c| !in_word(c)));
        let color = match word.trim_start_matches('-').chars().next() {
            _ if KEYWORDS.contains(&word) => Some(KEYWORD),
            Some('0'..='9' | '#') => Some(VALUE),
            Some('A'..='Z') if word.contains(char::is_lowercase) => Some(TYPE),
            Some('A'..='Z') => Some(VALUE),
            _ if rest.starts_with(['(', '!']) => Some(CALL),
            _ if rest.starts_with(": ") => Some(KEYWORD),
            _ => None,
        };
        (word.len(), color)
    } else {
        (until(&|c| in_word(c) || matches!(c, '"' | '/')), None)
    }
}
