//! Shapes the paragraphs that are in view, and draws them.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use kurbo::{Rect, Size, Vec2};
use peniko::Color;
use unicode_segmentation::UnicodeSegmentation;

use super::Editor;
use super::document::{At, Estimate, LINE_ENDS, find_line_end};
use crate::display::Item;
use crate::style::{ColorValue, Inherited};
use crate::style::{TextOverflow, TextWrap};
use crate::text::draw::Pen;
use crate::text::shaped::Shaped;
use crate::text::{BULLET, TextContext, TextStyle};

/// In logical pixels.
const CARET_WIDTH: f64 = 1.0;

/// After this many paragraphs have been shaped, those out of view are forgotten.
const KEPT: usize = 2048;

/// What is drawn behind the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Behind {
    Nothing,
    Highlights,
    HighlightsAndSelection,
}

#[derive(Default)]
pub(super) struct View {
    /// What is shown, in the coordinates of the text.
    pub rect: Rect,
    /// The style that paragraphs are shaped in, and the generation of the fonts.
    style: Option<(Rc<TextStyle>, u32)>,
    /// The widest line yet seen.
    pub widest: f32,
    /// How many paragraphs have been shaped since any were last forgotten.
    shaped: usize,
    /// The scroll anchor: the offset of the first paragraph in view, and where its top was before
    /// code changed the text.
    still: Option<(usize, f64)>,
}

impl View {
    /// Sets the scroll anchor. A view at the very top gets none, so it shows text inserted there.
    pub fn keep_still(&mut self, offset: Option<usize>, top: f64) {
        self.still = offset.filter(|_| self.rect.y0 > 0.0).map(|offset| (offset, top));
    }

    pub fn forget_style(&mut self) {
        self.style = None;
    }

    /// Leaves room for a caret after the longest line.
    fn line_width(&self) -> f32 {
        (self.rect.width() - CARET_WIDTH).max(0.0) as f32
    }
}

/// Text that does not wrap is never cut off at its start, where no scrolling would reach it.
fn fit(shaped: &mut Shaped, width: f32) {
    shaped.set_width(if shaped.style.wraps { width } else { width.max(shaped.natural.width) });
}

/// Replaces line ends with spaces of the same length in bytes, so that offsets stay valid.
fn on_one_line(text: &str) -> Cow<'_, str> {
    if find_line_end(text).is_none() {
        return text.into();
    }
    const EN_SPACE: &str = "\u{2002}";
    text.replace(['\n', '\r'], " ").replace(LINE_ENDS, EN_SPACE).into()
}

impl Editor {
    /// The height of one line.
    pub fn line_height(&mut self, cx: &mut impl TextContext) -> f64 {
        self.restyle(cx);
        self.document.estimate.line_height.into()
    }

    /// The distance from the top of the text to its first baseline.
    pub fn baseline(&mut self, cx: &mut impl TextContext) -> f64 {
        let (fonts, style) = cx.parts();
        fonts.strut(style).above.into()
    }

    /// The height that the text would have in a view `width` wide, or `limit` if that is less.
    pub fn height_at(&mut self, cx: &mut impl TextContext, width: f64, limit: f64) -> f64 {
        self.restyle(cx);
        let (mut next, mut height) = (Some(At::default()), 0.0);
        while let Some(at) = next.filter(|_| height < limit) {
            height += f64::from(self.shape(cx, at).extent((width - CARET_WIDTH) as f32).height);
            next = self.document.next(at);
        }
        height.min(limit)
    }

    /// The size of the whole text, as of the latest [`Editor::arrange`]. Paragraphs that have not
    /// been in view are estimated.
    pub fn size(&self) -> Size {
        let wraps = self.view.style.as_ref().is_some_and(|(style, _)| style.wrap == TextWrap::Wrap);
        let width = if wraps { 0.0 } else { f64::from(self.view.widest) + CARET_WIDTH };
        Size::new(width.max(self.view.rect.width()), self.document.height())
    }

    /// Lays out what a view shows. Its origin is the scroll offset, and its width is the one to
    /// wrap at.
    ///
    /// Returns the offset that the view should have now. That differs where estimated heights
    /// above it were corrected, and with `reveal`, where the caret would be out of sight.
    pub fn arrange(&mut self, cx: &mut impl TextContext, view: Rect, reveal: bool) -> Vec2 {
        let view = if view.is_finite() { view.abs() } else { Rect::ZERO };
        if self.view.style.is_none() {
            self.restyle(cx);
        }
        // What was on the screen before stays still, while the heights around it change.
        let y = self.view.rect.y0.clamp(view.y0, view.y1);
        let (anchor, top) = self.anchor(y);
        self.view.still = None;
        let resized = std::mem::replace(&mut self.view.rect, view).width() != view.width();
        self.restyle(cx);
        if resized {
            self.rewrap();
        }
        if self.document.next(At::default()).is_none() {
            self.view.widest = 0.0;
        }
        let mut origin = view.origin().to_vec2();
        self.shape_around(cx, anchor, view.height());
        // Shape the caret's paragraph now. Otherwise a later query for the caret would correct a
        // height above the view, after the scroll offset was adjusted.
        if self.selection.focus.offset < anchor.start {
            self.shape(cx, self.document.at_offset(self.selection.focus.offset));
        }
        origin.y +=
            self.document.top(anchor) + (y - top).min(self.document[anchor].height.into()) - y;
        if reveal {
            let at = self.document.at_offset(self.selection.focus.offset);
            let top = self.document.top(anchor);
            self.shape_around(cx, at, view.height());
            origin.y += self.document.top(anchor) - top;
            let caret = self.caret_rect(cx);
            origin.x = origin.x.max(caret.x1 - view.width()).min(caret.x0);
            origin.y = origin.y.max(caret.y1 - view.height()).min(caret.y0);
        }
        let range = self.size() - view.size();
        origin = Vec2::new(origin.x.min(range.width).max(0.0), origin.y.min(range.height).max(0.0));
        self.view.rect = view.with_origin(origin.to_point());
        if self.view.shaped > KEPT {
            self.forget_unseen();
        }
        origin
    }

    /// The paragraph that was at `y` when the text was last arranged, and where its top was.
    fn anchor(&self, y: f64) -> (At, f64) {
        match self.view.still.filter(|_| (y - self.view.rect.y0).abs() < 0.5) {
            Some((offset, top)) => (self.document.at_offset(offset), top),
            None => self.document.at_height(y),
        }
    }

    /// The bytes of the paragraphs in view, and where the top of the first was.
    pub(super) fn seen(&self) -> (Range<usize>, f64) {
        let (first, top) = self.anchor(self.view.rect.y0);
        let bottom = self.document.top(first) + self.view.rect.y1 - top;
        let last = self.document.at_height(bottom).0;
        (first.start..first.start.max(last.start + self.document[last].text.len()), top)
    }

    /// Where the caret is.
    pub fn caret_rect(&mut self, cx: &mut impl TextContext) -> Rect {
        self.restyle(cx);
        let (at, caret) = self.local(self.selection.focus);
        let rect = self.shape(cx, at).caret_rect(caret) + Vec2::new(0.0, self.document.top(at));
        Rect { x1: rect.x0 + CARET_WIDTH, ..rect }
    }

    /// Shapes all that `draw` will need for `visible`.
    pub(crate) fn prepare(&mut self, cx: &mut impl TextContext, visible: Rect) {
        self.restyle(cx);
        let (first, top) = self.document.at_height(visible.y0);
        let (mut next, mut top) = (Some(first), top);
        while let Some(at) = next.filter(|_| top <= visible.y1) {
            top += f64::from(self.shape(cx, at).height()).max(1.0);
            next = self.document.next(at);
        }
    }

    pub(crate) fn draw(
        &self,
        pen: &Pen,
        inherited: &Inherited,
        behind: Behind,
        push: &mut impl FnMut(Item),
    ) {
        let resolve = |color: &ColorValue| color.resolve(inherited);
        let (first, mut top) = self.document.at_height(pen.visible.y0);
        let mut shown = Vec::new();
        for at in self.document.onwards(first) {
            let Some(shaped) = self.document[at].shaped.as_deref() else { break };
            if top > pen.visible.y1 {
                break;
            }
            shown.push((at, shaped, pen.below(top)));
            top += f64::from(shaped.height());
        }
        let local = |range: &Range<usize>, at: At| {
            range.start.saturating_sub(at.start)..range.end.saturating_sub(at.start)
        };
        let selected = self.selection();
        for (at, shaped, pen) in &shown {
            let marks = self.document[*at].marks.iter().filter(|_| behind != Behind::Nothing);
            for mark in marks {
                if let Some(color) = mark.highlight.0.background.as_ref().map(resolve) {
                    pen.highlight(shaped, &mark.bytes, color, push);
                }
            }
            if behind != Behind::HighlightsAndSelection {
                continue;
            }
            let color = inherited.part_color(crate::style::PartColor::Selection);
            pen.highlight(shaped, &local(&selected, *at), color, push);
            if selected.contains(&(at.start + shaped.len as usize)) {
                pen.fill(shaped.line_end_rect(), color, push);
            }
        }
        for (at, shaped, pen) in &shown {
            let spans = if self.masked { Vec::new() } else { self.document[*at].spans(&resolve) };
            Pen { spans: &spans, ..pen.clone() }.draw(shaped, push);
            let Some(preedit) = &self.preedit else { continue };
            for line in pen.lines(shaped) {
                let y = f64::from(line.baseline()) + 2.0;
                shaped.cover(line, &local(preedit, *at), |rect| {
                    pen.fill(Rect { y0: y, y1: y + 1.0, ..rect }, pen.color, push);
                });
            }
        }
    }

    /// Forgets all shaping if the style or the fonts have changed.
    pub(super) fn restyle(&mut self, cx: &mut impl TextContext) {
        let (fonts, style) = cx.parts();
        let wrap = if self.is_multiline() { style.wrap } else { TextWrap::NoWrap };
        let style =
            TextStyle { wrap, overflow: TextOverflow::Clip, line_clamp: 0, ..(**style).clone() };
        let generation = fonts.generation();
        if self.view.style.as_ref().is_none_or(|(old, then)| **old != style || *then != generation)
        {
            let strut = fonts.strut(&style);
            self.document.estimate.line_height = strut.above + strut.below;
            (self.view.style, self.view.widest) = (Some((Rc::new(style), generation)), 0.0);
            let blocks = self.document.blocks.iter_mut();
            blocks.flat_map(|block| &mut block.paragraphs).for_each(|each| each.unshape());
            self.rewrap();
        }
    }

    fn rewrap(&mut self) {
        let Some((style, _)) = &self.view.style else { return };
        let width = self.view.line_width();
        // A character is about half an em wide.
        let per_byte = (style.size / 2.0 / width.max(1.0)).min(1.0);
        let lines_per_byte = if style.wrap == TextWrap::Wrap { per_byte } else { 0.0 };
        let estimate = Estimate { lines_per_byte, ..self.document.estimate };
        self.document.estimate = estimate;
        for block in &mut self.document.blocks {
            for paragraph in &mut block.paragraphs {
                paragraph.height = estimate.height(&paragraph.text);
                if let Some(shaped) = &mut paragraph.shaped {
                    fit(shaped, width);
                    paragraph.height = shaped.height();
                    paragraph.redescribe();
                }
            }
            block.recount();
        }
        self.document.sum_from(0);
    }

    /// Shapes `from`, and `reach` of the text on each side of it.
    fn shape_around(&mut self, cx: &mut impl TextContext, from: At, reach: f64) {
        self.shape(cx, from);
        for down in [false, true] {
            let (mut at, mut left) = (from, reach);
            while let Some(next) = self.neighbour(at, down).filter(|_| left > 0.0) {
                at = next;
                left -= f64::from(self.shape(cx, at).height()).max(1.0);
            }
        }
    }

    fn forget_unseen(&mut self) {
        self.view.shaped = 0;
        let kept = self.view.rect.inflate(0.0, 2.0 * self.view.rect.height());
        let mut top = 0.0;
        for paragraph in self.document.blocks.iter_mut().flat_map(|block| &mut block.paragraphs) {
            let bottom = top + f64::from(paragraph.height);
            if (bottom < kept.y0 || top > kept.y1) && paragraph.shaped.is_some() {
                paragraph.unshape();
            }
            top = bottom;
        }
        self.document.blocks.iter_mut().for_each(|block| block.recount());
        self.document.sum_from(0);
    }

    /// Shapes a paragraph if it is not yet shaped. [`Editor::restyle`] must be called first.
    pub(super) fn shape(&mut self, cx: &mut impl TextContext, at: At) -> &Shaped {
        if self.document[at].shaped.is_none() {
            let (fonts, text) = (cx.parts().0, &self.document[at].text);
            let (style, _) = self.view.style.as_ref().expect("the style was set");
            let mut shaped = if self.masked {
                let starts: Vec<usize> = text.grapheme_indices(true).map(|(at, _)| at).collect();
                let mut shaped = fonts.shape(&BULLET.repeat(starts.len()), style, &[]);
                for cluster in &mut shaped.clusters {
                    cluster.start = starts[cluster.start as usize / BULLET.len()] as u32;
                }
                Shaped { len: text.len() as u32, ..shaped }
            } else {
                // Colours take no part in shaping.
                fonts.shape(&on_one_line(text), style, &self.document[at].spans(&|_| Color::BLACK))
            };
            fit(&mut shaped, self.view.line_width());
            self.view.shaped += 1;
            self.document.set_shaped(at, shaped);
        }
        self.view.widest = self.view.widest.max(self.shaped(at).natural.width);
        self.shaped(at)
    }

    pub(super) fn shaped(&self, at: At) -> &Shaped {
        self.document[at].shaped.as_deref().expect("the paragraph was shaped")
    }
}
