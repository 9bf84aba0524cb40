//! Makes the views of blocks.

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::style::{State, Styled, TextAlign};
use cloisonne_core::text::Span;
use cloisonne_core::{AccessCx, AnyView, Event, Role, Ui, View, Widget, log_error};

use super::blocks::{Block, Inline, Item, Look, Side};
use cloisonne_core::text::span;
use cloisonne_widgets::authoring::{OwnId, Part, part, translated_label};
use cloisonne_widgets::controls::{Label, LabelView, LinkClicked, label, rich_label, separator};

pub(super) type Images = Box<dyn FnMut(&mut Ui, &str, &str) -> Option<AnyView>>;

#[derive(Clone, Default)]
pub(super) struct Builder {
    pub document: OwnId,
    pub images: Rc<RefCell<Option<Images>>>,
}

/// A heading, with its level from 1.
struct Heading(usize);

impl Widget for Heading {
    fn name(&self) -> &'static str {
        "heading"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Heading);
        cx.level(self.0 - 1);
    }
}

/// A table's row, whose cells are copied with tabs between them.
pub(super) struct Cells;

impl Widget for Cells {
    fn name(&self) -> &'static str {
        "cells"
    }
}

/// A bullet or number, which is not selected.
pub(super) struct Marker;

impl Widget for Marker {
    fn name(&self) -> &'static str {
        "marker"
    }
}

fn styled(text: &str, look: &Look) -> Span {
    let mut span = span(text);
    span = if look.strong > 0 { span.bold() } else { span };
    span = if look.emphasis > 0 { span.italic() } else { span };
    span = if look.struck > 0 { span.strikethrough() } else { span };
    span = if look.is_code { span.family("monospace") } else { span };
    look.link.iter().fold(span, |span, target| span.link(target))
}

impl Builder {
    pub fn block(&self, ui: &mut Ui, block: &Block) -> AnyView {
        match block {
            Block::Paragraph(inlines) => {
                part("paragraph").children(self.inlines(ui, inlines)).any()
            }
            Block::Heading(level, inlines) => {
                let heading = View::new(Heading(*level)).attr("level", level.to_string());
                heading.children(self.inlines(ui, inlines)).any()
            }
            Block::Verbatim(text) => part("verbatim").role(Role::Code).child(label(text)).any(),
            Block::Quote(blocks) => {
                self.holding(ui, part("quote").role(Role::Blockquote), blocks).any()
            }
            Block::List(first, items) => {
                let item = |(index, item)| self.item(ui, first.map(|first| first + index), item);
                part("items").role(Role::List).children((0..).zip(items).map(item)).any()
            }
            Block::Table(sides, rows) => {
                let rows = rows
                    .iter()
                    .enumerate()
                    .map(|(index, row)| self.row(ui, index == 0, sides, row));
                part("cell-grid").role(Role::Table).children(rows).any()
            }
            Block::Rule => separator().any(),
            Block::Refusal(limit) => {
                let notice = format!("This document is shown as plain text: {limit}.");
                log_error(&notice);
                part("quote").role(Role::Alert).child(label(notice)).any()
            }
        }
    }

    fn holding(&self, ui: &mut Ui, holder: View<Part>, blocks: &[Block]) -> View<Part> {
        holder.children(blocks.iter().map(|block| self.block(ui, block)))
    }

    fn item(&self, ui: &mut Ui, number: Option<u64>, item: &Item) -> View<Part> {
        let marker = match (item.done, number) {
            (Some(done), _) => {
                let tick = part("indicator").role(Role::Image).child(part("check"));
                let tick = translated_label(tick, if done { "Done" } else { "Not done" });
                tick.state_if(State::Checked, move |_| done).any()
            }
            (None, Some(number)) => label(format!("{number}.")).any(),
            (None, None) => label("•").any(),
        };
        let content = self.holding(ui, part("blocks"), &item.blocks);
        part("item").role(Role::ListItem).child(View::new(Marker).child(marker)).child(content)
    }

    fn row(
        &self,
        ui: &mut Ui,
        is_header: bool,
        sides: &[Side],
        cells: &[Vec<Inline>],
    ) -> View<Cells> {
        let row = if is_header { View::new(Cells).class("header-cells") } else { View::new(Cells) };
        row.role(Role::Row).children(cells.iter().zip(sides).map(|(inlines, side)| {
            let cell = part("cell").role(if is_header { Role::ColumnHeader } else { Role::Cell });
            let cell = cell.text_align(match side {
                Side::Start => TextAlign::Start,
                Side::Middle => TextAlign::Center,
                Side::End => TextAlign::End,
            });
            cell.children(self.inlines(ui, inlines))
        }))
    }

    /// There is no inline flow, so an image that the app shows parts the text around it.
    fn inlines(&self, ui: &mut Ui, inlines: &[Inline]) -> Vec<AnyView> {
        let (mut views, mut spans) = (Vec::new(), Vec::new());
        for inline in inlines {
            match inline {
                Inline::Text(text, _) if spans.is_empty() && text.trim().is_empty() => {}
                Inline::Text(text, look) => spans.push(styled(text, look)),
                Inline::Image { source, text, look } => {
                    let image =
                        self.images.borrow_mut().as_mut().and_then(|show| show(ui, source, text));
                    let Some(image) = image else {
                        spans.push(styled(text, look));
                        continue;
                    };
                    views.extend(
                        (!spans.is_empty()).then(|| self.text(std::mem::take(&mut spans)).any()),
                    );
                    views.push(self.picture(image, text, look.link.clone()));
                }
            }
        }
        views.extend((!spans.is_empty() || views.is_empty()).then(|| self.text(spans).any()));
        views
    }

    fn follow(&self) -> impl Fn(&mut Ui, &str) + use<> {
        let document = self.document.clone();
        move |ui, target| {
            document.get().into_iter().for_each(|id| ui.emit(id, LinkClicked::new(target)))
        }
    }

    fn text(&self, spans: Vec<Span>) -> View<Label> {
        rich_label(spans).on_link(self.follow())
    }

    fn picture(&self, image: AnyView, text: &str, link: Option<String>) -> AnyView {
        let (picture, follow) = (part("picture").label(text).child(image), self.follow());
        match link {
            Some(target) => {
                // The wrapper handles the press, so that pressing a linked image starts no
                // selection.
                let link = picture.role(Role::Link).on_click(move |ui| follow(ui, &target));
                part("link")
                    .child(link)
                    .on_local_event(|cx, event| {
                        if let Event::PointerDown(_) = event {
                            cx.handled();
                        }
                    })
                    .any()
            }
            None => picture.role(Role::Image).any(),
        }
    }
}
