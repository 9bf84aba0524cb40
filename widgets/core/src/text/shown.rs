//! Lays the styles of boxes, and highlights, over the spans that a text was given.

use std::ops::Range;
use std::rc::Rc;

use super::span::{Part, SpanStyle, StyledRange};
use super::{Highlight, HighlightLayer, TextStyle};
use crate::style::ColorValue;

/// What shaping needs of a box's computed style.
#[derive(Clone, PartialEq)]
pub(crate) struct BoxStyle {
    pub text: Rc<TextStyle>,
    /// Whether the box or an ancestor has `display: none`.
    pub is_hidden: bool,
    pub is_visible: bool,
    /// Whether it has a margin, border or padding at either end.
    pub takes_room: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Marked {
    pub layer: HighlightLayer,
    /// As they were given, so they may be past the text's end or within a character.
    pub bytes: Range<usize>,
    pub highlight: Highlight,
}

impl Marked {
    pub fn bytes_in(&self, text: &str) -> Range<usize> {
        text.floor_char_boundary(self.bytes.start)..text.floor_char_boundary(self.bytes.end)
    }
}

/// The ranges that are shaped and drawn.
pub(super) struct Shown {
    pub ranges: Vec<StyledRange>,
    /// The ranges that a highlight colours. Those colours are resolved each time they are painted.
    pub tints: Vec<(usize, ColorValue)>,
}

impl Shown {
    /// Without `styles`, the boxes have no nodes, and their text shows as any other does.
    pub fn new(text: &str, given: &[StyledRange], styles: &[BoxStyle], marks: &[Marked]) -> Self {
        let marks = marks.iter().filter(|mark| mark.highlight.0.styles_text());
        let cuts =
            marks.clone().map(|mark| mark.bytes_in(text)).flat_map(|own| [own.start, own.end]);
        let mut cuts = Vec::from_iter(cuts);
        cuts.sort_unstable();
        cuts.dedup();

        let whole = [StyledRange { end: text.len(), style: SpanStyle::default() }];
        let (mut ranges, mut cuts, mut start) = (Vec::new(), cuts.into_iter().peekable(), 0);
        for span in if given.is_empty() { &whole } else { given } {
            let style = with_box_style(&span.style, styles);
            while let Some(end) = cuts.next_if(|&cut| cut < span.end) {
                if end > start && style.part == Part::Text {
                    ranges.push(StyledRange { end, style: style.clone() });
                }
            }
            start = span.end;
            ranges.push(StyledRange { end: span.end, style });
        }

        let mut tints = Vec::new();
        for mark in marks {
            let (bytes, look) = (mark.bytes_in(text), &mark.highlight.0);
            let [first, end] =
                [bytes.start, bytes.end].map(|at| ranges.partition_point(|own| own.end <= at));
            for (index, range) in ranges.iter_mut().enumerate().take(end).skip(first) {
                look.lay_over(&mut range.style);
                tints.extend(look.color.clone().map(|color| (index, color)));
            }
        }
        Self { ranges, tints }
    }
}

fn with_box_style(given: &SpanStyle, styles: &[BoxStyle]) -> SpanStyle {
    if styles.is_empty() {
        return SpanStyle { part: Part::Text, owner: None, ..given.clone() };
    }
    let owner = given.owner.map(|index| &styles[index as usize]);
    let inner =
        if let Part::View(index) = given.part { Some(&styles[index as usize]) } else { owner };
    let part = match (given.part, inner) {
        (_, Some(inner)) if inner.is_hidden => {
            return SpanStyle { part: Part::Hidden, ..SpanStyle::default() };
        }
        (Part::Edge { is_start, .. }, Some(inner)) => {
            Part::Edge { is_start, takes_room: inner.takes_room }
        }
        (part, _) => part,
    };
    SpanStyle { part, base: owner.map(|owner| owner.text.clone()), ..given.clone() }
}
