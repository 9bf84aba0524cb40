//! Design a panel by hand or by pasting CSS, and take it away as CSS or as Rust.

mod design;
mod settings;

use std::time::Duration;

use cloisonne::Panel;
use cloisonne::prelude::*;
pub use design::Design;

use super::code::highlighted;

/// How long a button says that it has copied.
const NOTICE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Css,
    Rust,
}

impl Language {
    const ALL: [(Self, &str); 2] = [(Self::Css, "CSS"), (Self::Rust, "Rust")];

    fn print(self, style: &Style) -> String {
        match self {
            Self::Css => style.to_css(),
            Self::Rust => style.to_rust(),
        }
    }
}

pub fn studio(ui: &mut Ui, design: Design) -> View<Panel> {
    let parts = [easel(design), settings::settings(ui, design), result(ui, design), paste(design)];
    grid().class("studio").children(parts)
}

fn easel(design: Design) -> View<Panel> {
    // The whole style is replaced, so that what is no longer pasted no longer applies.
    let piece = panel().id("piece").role(Role::Image).label("Your panel").bind(
        |_, cx, style| {
            let id = cx.id();
            cx.ui().set_style(id, style);
        },
        move |ui| design.style(ui),
    );
    let presets = design::presets().map(|(name, fill)| {
        (panel().class("preset").background(fill.clone()).role(Role::Button).label(name))
            .tooltip(name)
            .on_click(move |ui| design.fill.set(ui, fill.clone()))
    });
    panel().class("easel").child(piece).child(column().class("presets").children(presets))
}

fn result(ui: &mut Ui, design: Design) -> View<Panel> {
    let (language, copied) = (ui.signal(Language::Css), ui.signal(None));
    let mut timer = None;
    ui.watch(
        move |ui| copied.get(ui),
        move |ui, now_copied| {
            timer.take().inspect(|&timer| ui.cancel_timer(timer));
            timer = now_copied.map(|_| ui.after(NOTICE, move |ui| copied.set(ui, None)));
        },
    );
    let buttons = Language::ALL.map(|(as_language, name)| {
        let caption = move |ui: &Ui| match copied.get(ui) == Some(as_language) {
            true => "Copied".to_owned(),
            false => format!("Copy {name}"),
        };
        button(text(caption)).class("copy").on_click(move |ui| {
            ui.set_clipboard_text(&as_language.print(&design.style(ui)));
            copied.set(ui, Some(as_language));
        })
    });
    let [css, rust] = buttons;
    let shown = radio_group(Language::ALL).class("segmented").label("Language").value(language);
    let code = label("").selectable().bind(Label::set_spans, move |ui| {
        highlighted(language.get(ui).print(&design.style(ui)).trim_end())
    });
    let tools = row().class("tools").child(shown).child(panel().grow(1.0));
    (column().class("result").child(tools.child(css).child(rust.class("primary"))))
        .child(scroll_view(code).class("code").label("Result"))
}

fn paste(design: Design) -> View<Panel> {
    let errors = move |ui: &Ui| Vec::from_iter(design.pasted(ui).1.iter().map(ToString::to_string));
    let field = (text_area().rows(2..=5).label("Paste CSS").value(design.pasted))
        .placeholder("Paste CSS to lay it over the design, such as rotate: -4deg; opacity: 0.9")
        .invalid(move |ui| !errors(ui).is_empty());
    let list = column().class("errors").role(Role::Alert).keyed(errors, |_, error| label(error));
    column().class("paste").child(field).child(list)
}
