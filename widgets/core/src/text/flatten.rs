//! Turns nested spans into one text, its styled ranges, and the boxes among them.

use std::borrow::Cow;

use super::Span;
use super::span::{InlineView, Part, Rare, SpanStyle, StyledRange};
use crate::display::with_stack;
use crate::style::{Style, Styled};

/// Stands in the text for a view that has no text of its own.
pub(super) const OBJECT: char = '\u{FFFC}';

/// A span or a view that needs a node of its own. A box comes after its parent.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InlineBox {
    pub parent: Option<u32>,
    pub content: BoxContent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoxContent {
    Span { classes: Vec<Cow<'static, str>>, style: Style },
    View(InlineView),
}

#[derive(Default)]
pub(super) struct Flat {
    pub text: String,
    pub ranges: Vec<StyledRange>,
    pub boxes: Vec<InlineBox>,
}

impl Flat {
    pub fn of(spans: impl IntoIterator<Item = Span>) -> Self {
        let (mut flat, around) = (Self::default(), SpanStyle::default());
        for span in spans {
            flat.add(span, &around);
        }
        flat
    }

    fn add(&mut self, span: Span, around: &SpanStyle) {
        let mut style = span.style.over(around);
        let Some(rare) = span.rare else { return self.add_text(&span.text, style) };
        // A font or colour reaches the boxes within a span by inheritance, so that their own rules win.
        let is_box = rare.is_styled() || style.has_declarations() && rare.holds_boxes();
        if is_box {
            let mut classes = rare.classes;
            classes.extend(style.looks_like_link.then_some("link".into()));
            let own = style.take_declarations().styled(&rare.style);
            style.owner = Some(self.add_box(style.owner, BoxContent::Span { classes, style: own }));
            self.add_part(Part::Edge { is_start: true, takes_room: false }, &style);
        }
        match rare.view {
            Some(view) => {
                let index = self.add_box(style.owner, BoxContent::View(view));
                self.text.push_str(&span.text);
                self.text.extend(span.text.is_empty().then_some(OBJECT));
                self.add_part(Part::View(index), &style);
            }
            None => self.add_text(&span.text, style.clone()),
        }
        for child in rare.children {
            with_stack(|| self.add(child, &style));
        }
        if is_box {
            self.add_part(Part::Edge { is_start: false, takes_room: false }, &style);
        }
    }

    fn add_text(&mut self, text: &str, style: SpanStyle) {
        if !text.is_empty() {
            self.text.push_str(text);
            self.ranges.push(StyledRange { end: self.text.len(), style });
        }
    }

    fn add_part(&mut self, part: Part, style: &SpanStyle) {
        let style = SpanStyle { part, ..style.clone() };
        self.ranges.push(StyledRange { end: self.text.len(), style });
    }

    fn add_box(&mut self, parent: Option<u32>, content: BoxContent) -> u32 {
        self.boxes.push(InlineBox { parent, content });
        self.boxes.len() as u32 - 1
    }
}

impl Rare {
    fn is_styled(&self) -> bool {
        !(self.classes.is_empty() && self.style.is_empty())
    }

    fn holds_boxes(&self) -> bool {
        let mut inner = self.children.iter().filter_map(|child| child.rare.as_deref());
        self.view.is_some() || inner.any(|own| own.is_styled() || with_stack(|| own.holds_boxes()))
    }
}

impl SpanStyle {
    fn has_declarations(&self) -> bool {
        let has_number = self.size.is_some() || self.weight.is_some();
        has_number || self.italic || self.family.is_some() || self.color.is_some()
    }

    /// This style, with what it does not set taken from the span around it.
    fn over(self, around: &Self) -> Self {
        Self {
            family: self.family.or_else(|| around.family.clone()),
            size: self.size.or(around.size),
            weight: self.weight.or(around.weight),
            italic: self.italic || around.italic,
            color: self.color.or(around.color),
            underline: self.underline || around.underline,
            strikethrough: self.strikethrough || around.strikethrough,
            link: self.link.or_else(|| around.link.clone()),
            looks_like_link: self.looks_like_link || around.looks_like_link,
            owner: around.owner,
            ..self
        }
    }

    /// Moves the font and colour into a box's own style, from which all within it inherits them.
    fn take_declarations(&mut self) -> Style {
        let mut style = Style::new();
        if let Some(family) = self.family.take() {
            style = style.font_family(&Vec::from_iter(family.iter().map(|name| &**name)));
        }
        if let Some(size) = self.size.take() {
            style = style.font_size(size);
        }
        if let Some(weight) = self.weight.take() {
            style = style.font_weight(weight);
        }
        if let Some(color) = self.color.take() {
            style = style.color(color);
        }
        self.looks_like_link = false;
        if std::mem::take(&mut self.italic) { style.italic(true) } else { style }
    }
}
