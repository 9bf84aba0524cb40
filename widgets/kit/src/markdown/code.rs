//! Code blocks. Each label has a few lines, so that a change shapes only those.

use std::rc::Rc;

use cloisonne_core::text::{Span, span};
use cloisonne_core::{AnyView, Cx, Role, Signal, Ui, View, Widget, WidgetId};
use cloisonne_widgets::controls::Label;

use super::runs::{RUN, Runs};
use super::views::Hooks;

const LINES_IN_A_LABEL: usize = 8;

/// A block of code in a document, for [`code_blocks`](super::MarkdownView::code_blocks).
#[derive(Clone)]
pub struct CodeBlock {
    language: Rc<str>,
    text: Signal<String>,
    hooks: Rc<Hooks>,
}

impl CodeBlock {
    pub(super) fn new(language: &str, text: Signal<String>, hooks: Rc<Hooks>) -> Self {
        Self { language: language.into(), text, hooks }
    }

    /// The first word after the opening fence, or an empty string.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// The code as it is now. A binding that reads it runs again as more arrives.
    pub fn text<'a>(&self, ui: &'a Ui) -> &'a str {
        self.text.try_read(ui).map_or("", |text| text.trim_end_matches('\n'))
    }

    /// The usual view of the code, to put within one of your own.
    pub fn view(&self) -> AnyView {
        let (block, lines) =
            (self.clone(), Lines { block: self.clone(), labels: Vec::new(), runs: None });
        View::new(lines)
            .role(Role::Code)
            .bind(|own, cx, ()| own.follow(cx), move |ui| _ = block.text(ui))
            .any()
    }

    fn spans(&self, ui: &Ui, lines: &str) -> Vec<Span> {
        let Some(show) = &*self.hooks.code_lines.borrow() else { return vec![span(lines)] };
        let shown = lines.split('\n').flat_map(|line| [span("\n"), show(ui, &self.language, line)]);
        shown.skip(1).collect()
    }
}

struct Lines {
    block: CodeBlock,
    /// Each label with its lines.
    labels: Vec<(WidgetId, Signal<String>)>,
    runs: Option<Runs>,
}

impl Lines {
    fn follow(&mut self, cx: &mut Cx<'_>) {
        let (id, ui) = (cx.id(), cx.ui());
        let (mut rest, mut kept) = (self.block.text(ui), 0);
        for (_, own) in &self.labels[..self.labels.len().saturating_sub(1)] {
            let after =
                own.try_read(ui).and_then(|own| rest.strip_prefix(&**own)?.strip_prefix('\n'));
            let Some(after) = after else { break };
            (rest, kept) = (after, kept + 1);
        }
        let mut end = self.labels.len();
        while end > kept + 1
            && let Some(own) = self.labels[end - 1].1.try_read(ui)
            && let Some(before) = rest.strip_suffix(&**own).and_then(|rest| rest.strip_suffix('\n'))
        {
            (rest, end) = (before, end - 1);
        }
        // A label that an edit in the middle has made longer keeps its lines, and any selection there.
        let lines = Vec::from_iter(rest.split('\n'));
        let grows =
            end == kept + 1 && end < self.labels.len() && lines.len() <= 4 * LINES_IN_A_LABEL;
        let texts = lines.chunks(if grows { lines.len() } else { LINES_IN_A_LABEL });
        let texts = Vec::from_iter(texts.map(|lines| lines.join("\n")));

        let (runs, new_end) =
            (self.runs.get_or_insert_with(|| Runs::new(id, RUN)), kept + texts.len());
        for (nth, (label, _)) in self.labels.drain(new_end.min(end)..end).enumerate().rev() {
            runs.remove(ui, new_end + nth, label);
        }
        let mut added = Vec::new();
        for (index, text) in (kept..).zip(texts) {
            if index < end {
                self.labels[index].1.set(ui, text);
                continue;
            }
            let (block, mut made) = (self.block.clone(), None);
            let view = ui.build(|ui| {
                let lines = *made.insert(ui.signal(text));
                View::new(Label::default())
                    .bind(Label::set_spans, move |ui| block.spans(ui, lines.read(ui)))
            });
            added.extend(Some(runs.insert(ui, index, view)).zip(made));
        }
        self.labels.splice(new_end.min(end)..new_end.min(end), added);
    }
}

impl Widget for Lines {
    fn name(&self) -> &'static str {
        "verbatim"
    }
}
