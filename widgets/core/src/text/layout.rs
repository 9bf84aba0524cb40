//! Text to measure, draw and point at.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use kurbo::{Point, Rect, Size};
use peniko::Color;

use super::boundary::{next_grapheme, next_word, previous_grapheme, previous_word};
use super::caret::Caret;
use super::draw::Pen;
use super::flatten::{Flat, OBJECT};
use super::runs::{Nodes, Runs, Source};
use super::shaped::Shaped;
use super::shown::{Marked, Shown};
use super::span::{Part, StyledRange};
use super::{BoxMetrics, BoxStyle, Fonts, Fragment, Highlight, HighlightLayer, InlineBox};
use super::{Span, TextContext, TextStyle, Unit};
use crate::display::Item;
use crate::style::{ColorValue, Computed, PartColor};

/// Text that a widget shows, in the font and alignment of the widget's style.
///
/// It is shaped when it is first needed, and again only when the text, the style or the fonts have
/// changed. Offsets are bytes of UTF-8. Lengths are logical pixels from the text's top left, and
/// are the same at every scale.
pub struct TextLayout {
    text: String,
    width: f32,
    /// It is stale unless its style and its generation of the fonts are the current ones.
    shaped: Option<Shaped>,
    /// What screen readers were last told.
    pub(crate) described: Option<Box<Described>>,
    extras: Option<Box<Extras>>,
}

/// The parts that a short, plain text does not need.
#[derive(Default)]
struct Extras {
    spans: Vec<StyledRange>,
    boxes: Vec<InlineBox>,
    /// One of each for every box, once layout has seen the boxes' nodes, and until then none.
    box_styles: Vec<BoxStyle>,
    box_metrics: Vec<BoxMetrics>,
    /// Sorted by layer.
    marks: Vec<Marked>,
    /// What `shaped` was made from, where that is more than `spans`.
    shown: Option<Shown>,
    selected: Range<usize>,
    focused: Range<usize>,
    drawn_part: Option<Rect>,
}

pub(crate) struct Described {
    pub runs: Runs,
    /// The text's top left, and the width of its box.
    place: (Point, f32),
}

fn spans_of(extras: &Option<Box<Extras>>) -> &[StyledRange] {
    let Some(extras) = extras else { return &[] };
    extras.shown.as_ref().map_or(&extras.spans, |shown| &shown.ranges)
}

impl Default for TextLayout {
    fn default() -> Self {
        Self::new(String::new())
    }
}

impl TextLayout {
    /// Plain text, in a box of any width.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            width: f32::INFINITY,
            shaped: None,
            described: None,
            extras: None,
        }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn has_spans(&self) -> bool {
        !self.spans().is_empty()
    }

    /// Whether any link has the look that links have outside boxes.
    #[inline]
    pub(crate) fn has_plain_links(&self) -> bool {
        self.spans().iter().any(|span| span.style.looks_like_link)
    }

    pub(crate) fn is_shaped(&self) -> bool {
        self.shaped.is_some()
    }

    /// Replaces the text and any spans with plain text. True if that changed anything.
    pub fn set_text(&mut self, text: impl Into<String>) -> bool {
        self.replace(Flat { text: text.into(), ..Flat::default() })
    }

    /// Replaces the text with spans, one after another. True if that changed anything.
    ///
    /// Classes, styles and views need nodes, which only [`Cx::set_spans`](crate::Cx::set_spans)
    /// makes. Here such spans show as their text.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = Span>) -> bool {
        self.replace(Flat::of(spans))
    }

    #[inline]
    fn replace(&mut self, Flat { text, ranges, boxes }: Flat) -> bool {
        let changed = text != self.text || ranges != self.given_spans() || boxes != self.boxes();
        if changed {
            (self.text, self.shaped, self.described) = (text, None, None);
            if !ranges.is_empty() || self.extras.is_some() {
                let extras = self.extras.get_or_insert_default();
                (extras.spans, extras.boxes, extras.shown) = (ranges, boxes, None);
                extras.box_styles.clear();
                extras.box_metrics.clear();
            }
        }
        changed
    }

    /// Replaces the highlights of one layer. True if that changed anything. They keep their offsets
    /// when the text changes, and what lies past its end is left out.
    pub fn set_highlights(
        &mut self,
        layer: HighlightLayer,
        highlights: impl IntoIterator<Item = (Range<usize>, Highlight)>,
    ) -> bool {
        let new = highlights.into_iter().filter(|(bytes, _)| !bytes.is_empty());
        let new = Vec::from_iter(new.map(|(bytes, highlight)| Marked { layer, bytes, highlight }));
        if new.is_empty() && self.extras.is_none() {
            return false;
        }
        let marks = &mut self.extras.get_or_insert_default().marks;
        let old = marks.partition_point(|own| own.layer < layer)
            ..marks.partition_point(|own| own.layer <= layer);
        if marks[old.clone()] == new {
            return false;
        }
        if marks[old.clone()].iter().chain(&new).any(|own| own.highlight.0.styles_text()) {
            (self.shaped, self.described) = (None, None);
        }
        marks.splice(old, new);
        true
    }

    /// The bytes that are [selected](crate::Ui::set_text_selectable).
    pub fn selection(&self) -> Range<usize> {
        let Range { start, end } = self.extras.as_ref().map_or(0..0, |own| own.selected.clone());
        self.text.floor_char_boundary(start)..self.text.floor_char_boundary(end)
    }

    /// True if the selection has changed.
    pub(crate) fn set_selection(&mut self, bytes: Range<usize>) -> bool {
        let bytes = if bytes.is_empty() { 0..0 } else { bytes };
        let changed = self.extras.as_ref().map_or(0..0, |own| own.selected.clone()) != bytes;
        if changed {
            self.extras.get_or_insert_default().selected = bytes;
        }
        changed
    }

    /// Marks some bytes as a selection is marked, such as those of a link that has the focus.
    pub fn set_focused_part(&mut self, bytes: Range<usize>) {
        if self.extras.is_some() || !bytes.is_empty() {
            self.extras.get_or_insert_default().focused = bytes;
        }
    }

    /// Some of the text as it is copied or read out: without what is hidden, or what stands for a
    /// view with no text.
    pub fn spoken(&self, bytes: Range<usize>) -> Cow<'_, str> {
        let own = |within: Range<usize>| {
            let part = within.start.max(bytes.start)..within.end.min(bytes.end);
            self.text.get(part).unwrap_or_default()
        };
        if self.boxes().is_empty() {
            return own(0..self.text.len()).into();
        }
        let mut start = 0;
        let parts = self.spans().iter().map(|span| {
            let part = own(std::mem::replace(&mut start, span.end)..span.end);
            let owner =
                span.style.owner.and_then(|at| self.extras.as_ref()?.box_styles.get(at as usize));
            let is_left_out = owner.is_some_and(|own| !own.is_visible)
                || span.style.part == Part::Hidden
                || part.chars().eq([OBJECT]);
            if is_left_out { "" } else { part }
        });
        String::from_iter(parts).into()
    }

    pub(crate) fn boxes(&self) -> &[InlineBox] {
        self.extras.as_ref().map_or(&[], |extras| &extras.boxes)
    }

    /// Takes what layout has found for each of the boxes.
    pub(crate) fn set_boxes(&mut self, styles: Vec<BoxStyle>, metrics: Vec<BoxMetrics>) {
        let Some(extras) = self.extras.as_mut().filter(|own| own.boxes.len() == styles.len())
        else {
            return;
        };
        if extras.box_styles != styles {
            (extras.box_styles, self.shaped) = (styles, None);
        }
        if let Some(shaped) = &mut self.shaped {
            shaped.set_boxes(&metrics);
        }
        (extras.box_metrics, self.described) = (metrics, None);
    }

    /// The rectangles of each box, at the current width.
    pub(crate) fn fragments(&mut self, cx: &mut impl TextContext) -> Vec<Vec<Fragment>> {
        self.arranged(cx).fragments()
    }

    fn given_spans(&self) -> &[StyledRange] {
        self.extras.as_ref().map_or(&[], |extras| &extras.spans)
    }

    pub(super) fn spans(&self) -> &[StyledRange] {
        spans_of(&self.extras)
    }

    fn drawn_part(&self) -> Option<Rect> {
        self.extras.as_ref()?.drawn_part
    }

    /// Sets the width of the box that the text is wrapped, aligned and cut short in.
    pub fn set_width(&mut self, width: f64) {
        self.width = if width.is_nan() { f32::INFINITY } else { width.max(0.0) as f32 };
    }

    /// Draws only the lines in this part of the text, or with `None` all of them. True if that
    /// changed anything. A long text can keep to [`Cx::near_view`](crate::Cx::near_view).
    pub fn set_drawn_part(&mut self, part: Option<Rect>) -> bool {
        let changed = self.drawn_part() != part;
        if changed {
            self.extras.get_or_insert_default().drawn_part = part;
        }
        changed
    }

    /// The size of the lines in a box `width` wide, which may be infinite.
    pub fn size_at(&mut self, cx: &mut impl TextContext, width: f64) -> Size {
        let extent = self.shape(cx).extent(width as f32);
        Size::new(extent.width.into(), extent.height.into())
    }

    /// The bytes and the target of each link. Neighbouring spans with one target are one link.
    pub fn links(&self) -> impl Iterator<Item = (Range<usize>, &str)> {
        let mut start = 0;
        self.given_spans().chunk_by(|a, b| a.style.link == b.style.link).filter_map(move |spans| {
            let end = spans[spans.len() - 1].end;
            Some((std::mem::replace(&mut start, end)..end, spans[0].style.link.as_deref()?))
        })
    }

    /// The offset of the grapheme that covers `point`, if any does.
    pub fn offset_under(&mut self, cx: &mut impl TextContext, point: Point) -> Option<usize> {
        let shaped = self.arranged(cx);
        let cluster = shaped.cluster_at(point.x as f32, point.y as f32)?.cluster;
        let (offset, span) = (shaped.offset(cluster), shaped.runs_in(cluster..cluster + 1)[0].span);
        // The padding at a box's end counts as its last character.
        let part = self.spans().get(span as usize).map(|own| own.style.part);
        let is_end = matches!(part, Some(Part::Edge { is_start: false, .. }));
        Some(self.text.floor_char_boundary(offset.saturating_sub(is_end.into())))
    }

    /// The bytes of the `unit` that is nearest to `point`.
    pub fn range_at(
        &mut self,
        cx: &mut impl TextContext,
        point: Point,
        unit: Unit,
    ) -> Range<usize> {
        self.arranged(cx);
        self.widened_to_views(self.shaped().unit_at(&self.text, point, unit).0)
    }

    /// The rectangles that some bytes cover: one for each line, and more where directions mix.
    pub fn rects(&mut self, cx: &mut impl TextContext, bytes: Range<usize>) -> Vec<Rect> {
        let (shaped, mut rects) = (self.arranged(cx), Vec::new());
        let first = shaped.line_index(Caret::before(bytes.start));
        let lines = shaped.lines[first..].iter();
        let lines = lines.take_while(|line| shaped.offset(line.clusters.start) < bytes.end);
        lines.for_each(|line| shaped.cover(line, &bytes, |rect| rects.push(rect)));
        rects
    }

    /// The place of a caret at `offset`: a rectangle of no width, and the height of its line.
    pub(crate) fn caret_rect(&mut self, cx: &mut impl TextContext, offset: usize) -> Rect {
        self.arranged(cx).caret_rect(Caret::before(offset))
    }

    /// Whether the paragraph at `offset` runs from right to left.
    pub(crate) fn is_rtl_at(&mut self, cx: &mut impl TextContext, offset: usize) -> bool {
        let shaped = self.arranged(cx);
        shaped.lines[shaped.line_index(Caret::before(offset))].rtl
    }

    /// The offset one `unit` after or before `offset`, or `None` at that end of the text. A view is
    /// passed as a whole.
    pub(crate) fn step(&self, offset: usize, unit: Unit, forwards: bool) -> Option<usize> {
        let text = &self.text;
        let to = match (unit, forwards) {
            _ if offset == if forwards { text.len() } else { 0 } => return None,
            (Unit::Caret, true) => next_grapheme(text, offset)?,
            (Unit::Caret, false) => previous_grapheme(text, offset)?,
            (_, true) => next_word(text, offset),
            (_, false) => previous_word(text, offset),
        };
        let whole = self.widened_to_views(to..to);
        Some(if forwards { whole.end } else { whole.start })
    }

    /// `bytes`, with all of any view that one of its ends lies within.
    fn widened_to_views(&self, bytes: Range<usize>) -> Range<usize> {
        let spans = self.spans();
        let around = |offset: usize| {
            let at = spans.partition_point(|span| span.end <= offset);
            let start = at.checked_sub(1).map_or(0, |before| spans[before].end);
            let is_within = |own: &&StyledRange| own.style.part != Part::Text && start < offset;
            spans.get(at).filter(is_within).map_or(offset..offset, |own| start..own.end)
        };
        around(bytes.start).start..around(bytes.end).end
    }

    /// The size and the first baseline at `width`, or else within `room` as far as words allow.
    #[inline]
    pub(crate) fn measure(
        &mut self,
        cx: &mut impl TextContext,
        width: Option<f64>,
        room: f64,
    ) -> (Size, f64) {
        let shaped = self.shape(cx);
        let width = match (width, room as f32) {
            (Some(width), _) => width as f32,
            (None, room) if room >= shaped.natural.width => room,
            (None, room) => room.max(shaped.min_width()),
        };
        let extent = shaped.extent(width);
        (Size::new(extent.width.into(), extent.height.into()), extent.baseline.into())
    }

    /// Breaks the lines, for `draw` or `describe`.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, cx: &mut impl TextContext) {
        self.arranged(cx);
    }

    #[inline(always)]
    fn own_pen<'a>(&'a self, pen: Pen<'a>) -> Pen<'a> {
        let visible = self.drawn_part().map_or(pen.visible, |part| part.intersect(pen.visible));
        Pen { spans: self.spans(), visible, ..pen }
    }

    #[inline(always)]
    pub(crate) fn draw(&self, pen: Pen, push: &mut impl FnMut(Item)) {
        self.own_pen(pen).draw(self.shaped(), push);
    }

    /// Whether there is more to paint than spans: a selection or highlights.
    #[inline]
    pub(crate) fn is_marked(&self) -> bool {
        self.extras.as_ref().is_some_and(|own| {
            !(own.marks.is_empty() && own.selected.is_empty() && own.focused.is_empty())
        })
    }

    /// Resolves the colours of the highlights, and draws their backgrounds and the selection.
    #[inline(never)]
    pub(crate) fn draw_marks(&mut self, pen: &Pen, style: &Computed, push: &mut impl FnMut(Item)) {
        let resolve = |color: &ColorValue| style.reading(|inherited| color.resolve(inherited));
        if let Some(shown) = self.extras.as_mut().and_then(|own| own.shown.as_mut()) {
            for (index, color) in &shown.tints {
                shown.ranges[*index].style.color = Some(resolve(color));
            }
        }
        for mark in self.extras.iter().flat_map(|own| &own.marks) {
            if let Some(color) = &mark.highlight.0.background {
                let (pen, bytes) = (self.own_pen(pen.clone()), mark.bytes_in(&self.text));
                pen.highlight_letters(self.shaped(), &bytes, resolve(color), push);
            }
        }
        let focused = self.extras.iter().map(|own| own.focused.clone());
        for bytes in focused.chain([self.selection()]).filter(|bytes| !bytes.is_empty()) {
            self.highlight(pen.clone(), &bytes, style.part_color(PartColor::Selection), push);
        }
    }

    pub(crate) fn highlight(
        &self,
        pen: Pen,
        bytes: &Range<usize>,
        color: Color,
        push: &mut impl FnMut(Item),
    ) {
        self.own_pen(pen).highlight(self.shaped(), bytes, color, push);
    }

    /// Sends the runs to screen readers, if they changed since they were last sent or if `fresh`.
    pub(crate) fn describe(&mut self, origin: Point, fresh: bool, out: &mut impl Nodes) -> &Runs {
        let place = (origin, self.width);
        let kept = self.described.take().filter(|old| !fresh && old.place == place);
        let described = kept.unwrap_or_else(|| {
            let (shaped, origin, mut runs) =
                (Some(self.shaped()), origin.to_vec2(), Runs::default());
            let source =
                Source { text: &self.text, shaped, origin, ends_line: false, masked: false };
            runs.describe(&source, out);
            Box::new(Described { runs, place })
        });
        &self.described.insert(described).runs
    }

    #[inline]
    pub(super) fn shape(&mut self, cx: &mut impl TextContext) -> &mut Shaped {
        let (fonts, style) = cx.parts();
        let is_current = self.shaped.as_ref().is_some_and(|shaped| {
            Rc::ptr_eq(&shaped.style.source, style) && shaped.style.generation == fonts.generation()
        });
        if !is_current {
            self.reshape(fonts, style);
        }
        self.shaped.as_mut().expect("the text was shaped")
    }

    /// Shapes the text, unless its style has only been replaced by an equal one.
    #[inline(never)]
    fn reshape(&mut self, fonts: &mut Fonts, style: &Rc<TextStyle>) {
        let is_current = self.shaped.as_ref().is_some_and(|shaped| {
            shaped.style.source == *style && shaped.style.generation == fonts.generation()
        });
        if !is_current {
            self.described = None;
            if let Some(own) = &mut self.extras {
                let is_plain = own.boxes.is_empty() && own.marks.is_empty();
                let show = || Shown::new(&self.text, &own.spans, &own.box_styles, &own.marks);
                own.shown = (!is_plain).then(show);
            }
            let shaped = self.shaped.insert(fonts.shape(&self.text, style, spans_of(&self.extras)));
            if let Some(own) = &self.extras {
                shaped.set_boxes(&own.box_metrics);
            }
        }
    }

    #[inline]
    pub(super) fn arranged(&mut self, cx: &mut impl TextContext) -> &Shaped {
        let width = self.width;
        let shaped = self.shape(cx);
        shaped.set_width(width);
        shaped
    }

    pub(super) fn shaped(&self) -> &Shaped {
        self.shaped.as_ref().expect("the text was arranged")
    }
}
