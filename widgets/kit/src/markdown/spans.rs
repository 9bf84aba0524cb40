//! Makes the spans of a block's inline content.

use std::cell::Cell;

use cloisonne_core::text::{Span, span};
use cloisonne_core::{AnyView, Role, Signal, Ui, View, inline_view};
use cloisonne_widgets::authoring::part;
use cloisonne_widgets::controls::{Label, LabelView};

use super::Markdown;
use super::blocks::{Form, Inline};
use super::views::{Builder, Hooks};

/// Inline content, with the span of any picture that the app shows for it. That span is kept while
/// the text around it changes, and with it the picture's widget.
pub(super) struct Piece {
    pub inline: Inline,
    picture: Option<Span>,
}

impl Builder {
    /// `old` is what the block had before.
    pub fn pieces(&self, ui: &mut Ui, inlines: Vec<Inline>, old: &[Piece]) -> Vec<Piece> {
        let mut old = old.iter().filter(|own| matches!(own.inline.form, Form::Image(_)));
        let piece = |inline: Inline| {
            let Form::Image(source) = &inline.form else { return Piece { inline, picture: None } };
            let is_same =
                |own: &&Piece| (&own.inline.form, &own.inline.text) == (&inline.form, &inline.text);
            let picture = match old.next().filter(is_same) {
                Some(own) => own.picture.clone(),
                None => self.picture(ui, source, &inline.text),
            };
            Piece { inline, picture }
        };
        inlines.into_iter().map(piece).collect()
    }

    fn picture(&self, ui: &mut Ui, source: &str, text: &str) -> Option<Span> {
        let (hooks, source, name) = (self.hooks.clone(), source.to_owned(), text.to_owned());
        let build = move |ui: &mut Ui| {
            let mut is_shown = false;
            let view = ui.build(|ui| {
                let own =
                    hooks.images.borrow_mut().as_mut().and_then(|show| show(ui, &source, &name));
                is_shown = own.is_some();
                part("picture").role(Role::Image).label(&name).child(own)
            });
            is_shown.then_some(view)
        };
        // The app is asked now whether there is a view, and again only if that one has been used.
        let first: Cell<Option<AnyView>> = Cell::new(Some(build(ui)?));
        Some(inline_view(text, move |ui| first.take().or_else(|| build(ui))))
    }

    pub fn text(&self, pieces: Signal<Vec<Piece>>) -> View<Label> {
        let (document, hooks) = (self.document.clone(), self.hooks.clone());
        let label = View::new(Label::default());
        label.bind(Label::set_spans, move |ui| hooks.spans(ui, pieces.read(ui))).on_link(
            move |ui, target| {
                let document = document.get().and_then(|id| ui.handle::<Markdown>(id));
                document.map(|own| ui.update(own, |own, cx| own.follow(cx, target)));
            },
        )
    }
}

impl Hooks {
    fn spans(&self, ui: &Ui, pieces: &[Piece]) -> Vec<Span> {
        let mut spans = Vec::with_capacity(pieces.len());
        for pieces in pieces.chunk_by(|a, b| a.inline.look.link == b.inline.look.link) {
            let inner = pieces.iter().map(|piece| self.span(ui, piece));
            let Some(target) = &pieces[0].inline.look.link else {
                spans.extend(inner);
                continue;
            };
            let content = span("").children(inner);
            spans.push(match &*self.links.borrow() {
                Some(show) => show(ui, target, content),
                None => content.link(target),
            });
        }
        spans
    }

    fn span(&self, ui: &Ui, Piece { inline, picture }: &Piece) -> Span {
        let Inline { text, form, look } = inline;
        let hook = if *form == Form::Code { &self.inline_code } else { &self.text_runs };
        let mut own = match (picture, &*hook.borrow()) {
            (Some(picture), _) => picture.clone(),
            (None, Some(show)) => show(ui, text),
            (None, None) if *form == Form::Code => span(text).class("inline-code"),
            (None, None) => span(text),
        };
        if look.strong + look.emphasis + look.struck > 0 {
            own = span("").child(own);
            own = if look.strong > 0 { own.bold() } else { own };
            own = if look.emphasis > 0 { own.italic() } else { own };
            own = if look.struck > 0 { own.strikethrough() } else { own };
        }
        own
    }
}
