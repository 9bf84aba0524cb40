//! Text to measure, draw and point at.

mod marks;

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Point, Rect, Size};
use peniko::Color;

use super::caret::Caret;
use super::draw::Pen;
use super::flatten::Flat;
use super::runs::{Nodes, Runs, Source};
use super::shaped::Shaped;
use super::shown::{Marked, Shown};
use super::span::{Part, StyledRange};
use super::{BoxMetrics, BoxStyle, Fonts, Fragment, InlineBox};
use super::{Span, TextContext, TextStyle, Unit};
use crate::display::Item;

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
        self.set_string(text.into())
    }

    fn set_string(&mut self, text: String) -> bool {
        self.replace(Flat { text, ..Flat::default() })
    }

    /// Replaces the text with spans, one after another. True if that changed anything.
    ///
    /// Classes, styles and views need nodes, which only [`Cx::set_spans`](crate::Cx::set_spans)
    /// makes. Here such spans show as their text.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = Span>) -> bool {
        self.set_flat(Flat::of(spans))
    }

    fn set_flat(&mut self, flat: Flat) -> bool {
        self.replace(flat)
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
