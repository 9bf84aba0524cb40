//! Makes the views of blocks.

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::style::{State, Styled, TextAlign};
use cloisonne_core::text::Span;
use cloisonne_core::{
    AccessCx, AnyView, Handle, Role, Signal, Ui, View, Widget, WidgetId, log_error,
};
use cloisonne_widgets::authoring::{OwnId, part, translated_label};
use cloisonne_widgets::controls::{Label, label, separator, text};

use super::blocks::{Kind, Side};
use super::code::CodeBlock;
use super::spans::Piece;
use super::table::{CellGrid, Cells, SharedColumns};

type Images = dyn FnMut(&mut Ui, &str, &str) -> Option<AnyView>;
type CodeBlocks = dyn FnMut(&mut Ui, CodeBlock) -> AnyView;
type OfText = dyn Fn(&Ui, &str) -> Span;
type OfLine = dyn Fn(&Ui, &str, &str) -> Span;
type OfLink = dyn Fn(&Ui, &str, Span) -> Span;

/// The app's ways to show parts of a document. Each has a cell of its own, since one may call for
/// another.
#[derive(Default)]
pub(super) struct Hooks {
    pub images: RefCell<Option<Box<Images>>>,
    pub code_blocks: RefCell<Option<Box<CodeBlocks>>>,
    pub code_lines: RefCell<Option<Box<OfLine>>>,
    pub inline_code: RefCell<Option<Box<OfText>>>,
    pub links: RefCell<Option<Box<OfLink>>>,
    pub text_runs: RefCell<Option<Box<OfText>>>,
}

#[derive(Clone, Default)]
pub(super) struct Builder {
    pub document: OwnId,
    pub hooks: Rc<Hooks>,
}

/// What a block's view follows.
pub(super) enum Body {
    Inlines(Signal<Vec<Piece>>),
    Text(Signal<String>),
    /// Its children are added once it is mounted. A table and its rows have columns.
    Blocks(Option<SharedColumns>),
}

/// A heading, with its level from 1.
pub(super) struct Heading(usize);

impl Widget for Heading {
    fn name(&self) -> &'static str {
        "heading"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Heading);
        cx.level(self.0 - 1);
    }
}

impl Builder {
    pub fn block(&self, ui: &mut Ui, kind: &Kind, body: &Body) -> AnyView {
        match (kind, body) {
            (&Kind::Heading(level), &Body::Inlines(pieces)) => View::new(Heading(level))
                .attr("level", level.to_string())
                .child(self.text(pieces))
                .any(),
            (&Kind::Cell { is_header, side }, &Body::Inlines(pieces)) => {
                let cell =
                    part("cell").role(if is_header { Role::ColumnHeader } else { Role::Cell });
                let cell = cell.text_align(match side {
                    Side::Start => TextAlign::Start,
                    Side::Middle => TextAlign::Center,
                    Side::End => TextAlign::End,
                });
                cell.child(self.text(pieces)).any()
            }
            (_, &Body::Inlines(pieces)) => part("paragraph").child(self.text(pieces)).any(),
            (Kind::Code(language), &Body::Text(code)) => {
                let block = CodeBlock::new(language, code, self.hooks.clone());
                match self.hooks.code_blocks.borrow_mut().as_mut() {
                    // The app's view is a child, so that it may be nothing.
                    Some(show) => part("code-block").child(show(ui, block)).any(),
                    None => block.view(),
                }
            }
            (_, &Body::Text(source)) => {
                let shown = text(move |ui| source.read(ui).trim_end_matches('\n').to_owned());
                part("verbatim").class("source").role(Role::Code).child(shown).any()
            }
            (Kind::Table, Body::Blocks(Some(columns))) => {
                View::new(CellGrid::new(columns)).role(Role::Table).any()
            }
            (&Kind::Row { is_header }, Body::Blocks(Some(columns))) => {
                let row = View::new(Cells::new(columns)).role(Role::Row);
                if is_header { row.class("header-cells").any() } else { row.any() }
            }
            (Kind::List(_), _) => part("items").role(Role::List).any(),
            (Kind::Item(_), _) => part("item").role(Role::ListItem).any(),
            (Kind::Rule, _) => separator().any(),
            (Kind::Refusal(limit), _) => {
                let notice = format!("This document is shown as plain text: {limit}.");
                log_error(&notice);
                part("quote").role(Role::Alert).child(label(notice)).any()
            }
            _ => part("quote").role(Role::Blockquote).any(),
        }
    }

    /// Gives an item its tick, number or bullet, and returns the label of any number.
    pub fn add_marker(
        &self,
        ui: &mut Ui,
        item: WidgetId,
        done: Option<bool>,
        number: Option<u64>,
    ) -> Option<Handle<Label>> {
        let marker = ui.append(item, part("marker").unselectable());
        match (done, number) {
            (Some(done), _) => {
                let tick = part("indicator").role(Role::Image).child(part("check"));
                let tick = translated_label(tick, if done { "Done" } else { "Not done" });
                ui.append(marker, tick.state_if(State::Checked, move |_| done));
            }
            (None, Some(number)) => return Some(ui.append(marker, label(format!("{number}.")))),
            (None, None) => _ = ui.append(marker, label("•")),
        }
        None
    }
}
