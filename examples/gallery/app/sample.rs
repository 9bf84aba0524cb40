//! Shows a function's view beside its own source.

use cloisonne::Panel;
use cloisonne::prelude::*;

use super::code::highlighted;

/// A page of the named functions in `$file`, each of which takes the `Ui` and gives a view.
macro_rules! samples {
    ($ui:ident, $file:literal: $($name:ident),+) => {
        column().class("samples")
            $(.child(Source::cut(include_str!($file), stringify!($name)).beside($name($ui))))+
    };
}
pub(super) use samples;

/// A function as it is written.
pub struct Source {
    /// Its name, as words.
    title: String,
    /// Its doc comment.
    note: String,
    body: String,
}

impl Source {
    /// Finds a function that rustfmt has laid out at the top level of `file`.
    pub fn cut(file: &str, name: &str) -> Self {
        let (lines, head) = (Vec::from_iter(file.lines()), format!("fn {name}("));
        let at = lines.iter().position(|line| line.starts_with(&head)).expect("it is in this file");
        let mut note: Vec<_> =
            lines[..at].iter().rev().map_while(|line| line.strip_prefix("/// ")).collect();
        note.reverse();
        let body = lines[at + 1..].iter().take_while(|&&line| line != "}");
        let body = Vec::from_iter(body.map(|line| line.strip_prefix("    ").unwrap_or(line)));
        let title = name[..1].to_uppercase() + &name[1..].replace('_', " ");
        Self { title, note: note.join(" "), body: body.join("\n") }
    }

    /// A card with `view` on a stage, and the code beside it.
    pub fn beside(self, view: impl Into<AnyView>) -> View<Panel> {
        self.card(None, panel().class("stage").child(view))
    }

    /// A card with `top` across it, and under that `side` and the code.
    pub fn card(self, top: Option<View<Panel>>, side: View<Panel>) -> View<Panel> {
        let code = rich_label(highlighted(&self.body)).selectable();
        let code = scroll_view(code).class("code").label(format!("Code of {}", self.title));
        (column().class("sample"))
            .child(label(self.title).class("sample-title").role(Role::Heading))
            .child(label(self.note).class("muted"))
            .child(row().class("card").children(top).child(side).child(code))
    }
}
