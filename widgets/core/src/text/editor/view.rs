//! Shapes the paragraphs that are in view, and draws them.

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Rect, Size, Vec2};

use super::Editor;
use super::document::{At, Estimate};
use crate::display::Item;
use crate::style::{ColorValue, Inherited};
use crate::style::{Direction, TextOverflow, TextWrap};
use crate::text::draw::Pen;
use crate::text::shaped::Shaped;
use crate::text::{TextContext, TextStyle};

/// In logical pixels.
const CARET_WIDTH: f64 = 1.0;

/// After this many paragraphs have been shaped, those out of view are forgotten. A paragraph counts
/// once more for each [`BYTES_PER_PARAGRAPH`] that it has.
const KEPT: usize = 2048;
const BYTES_PER_PARAGRAPH: usize = 256;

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
    pub style: Option<(Rc<TextStyle>, u32)>,
    /// The widest line yet seen.
    pub widest: f64,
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
    pub fn line_width(&self) -> f32 {
        (self.rect.width() - CARET_WIDTH).max(0.0) as f32
    }
}

/// Text that does not wrap is never cut off at its start, where no scrolling would reach it. Nor is
/// a piece of it aligned, which would leave a gap at its cut.
fn fit(shaped: &mut Shaped, width: f32, is_piece: bool) {
    shaped.set_width(match shaped.style.wraps {
        true => width,
        false if is_piece => shaped.natural.width,
        false => width.max(shaped.natural.width),
    });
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
        let width = (width - CARET_WIDTH) as f32;
        while let Some(at) = next.filter(|_| height < limit) {
            height += match self.document[at].is_cut {
                true if self.shares_row(at) => self.row_height(at),
                true => self.height_of_pieces(cx, at, width, limit - height),
                false => self.shape(cx, at).extent(width).height.into(),
            };
            next = self.document.next(self.document.last_piece(at));
        }
        height.min(limit)
    }

    /// The size of the whole text, as of the latest [`Editor::arrange`]. Paragraphs that have not
    /// been in view are estimated.
    pub fn size(&self) -> Size {
        let width = if self.document.estimate.wraps { 0.0 } else { self.view.widest + CARET_WIDTH };
        Size::new(width.max(self.view.rect.width()), self.document.height())
    }

    /// Lays out what a view shows. Its origin is the scroll offset, and its width is the one to
    /// wrap at.
    ///
    /// Returns the offset that the view should have now. That differs where estimated sizes
    /// before it were corrected, and with `reveal`, where the caret would be out of sight.
    pub fn arrange(&mut self, cx: &mut impl TextContext, view: Rect, reveal: bool) -> Vec2 {
        let view = if view.is_finite() { view.abs() } else { Rect::ZERO };
        if self.view.style.is_none() {
            self.restyle(cx);
        }
        if let Some(bytes) = self.document.recut.take() {
            self.measure_recut(cx, bytes);
        }
        // What was on the screen before stays still, while the sizes around it change.
        let across = self.anchor_across(view, self.view.rect.x0.clamp(view.x0, view.x1));
        let y = self.view.rect.y0.clamp(view.y0, view.y1);
        let (anchor, top) = self.anchor(y);
        self.view.still = None;
        let resized = std::mem::replace(&mut self.view.rect, view).width() != view.width();
        self.restyle(cx);
        if resized {
            self.rewrap();
        }
        if self.document.line_count() == 1 {
            self.view.widest = 0.0;
        }
        let mut origin = view.origin().to_vec2();
        self.shape_around(cx, anchor, view.height());
        // Shape the caret's paragraph now. Otherwise a later query for the caret would correct a
        // height above the view, after the scroll offset was adjusted.
        if self.selection.focus.offset < anchor.start || self.document.has_cuts() {
            let at = self.local(self.selection.focus).0;
            let reach = if reveal && self.shares_row(at) { view.width() } else { 0.0 };
            self.shape_across(cx, at, reach);
        }
        if let Some((piece, left)) = across.filter(|&(piece, _)| self.shares_row(piece)) {
            self.shape_across(cx, piece, view.width());
            origin.x += self.left(piece) - left;
        }
        origin.y += self.document.top(anchor) + (y - top).min(self.row_height(anchor)) - y;
        if reveal {
            let at = self.local(self.selection.focus).0;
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

    /// Gives their true sizes to pieces that were made from shaped text. What precedes the edit then
    /// lies where it did, so the anchor is found by the old coordinates.
    fn measure_recut(&mut self, cx: &mut impl TextContext, bytes: Range<usize>) {
        let mut next = Some(self.document.at_offset(bytes.start));
        while let Some(at) = next.filter(|at| at.start < bytes.end) {
            if self.document.estimate.wraps {
                self.fit_cut(cx, at);
            }
            self.shape(cx, at);
            next = self.document.next(at);
        }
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
        let rect = self.shape(cx, at).caret_rect(caret);
        let rect = rect + Vec2::new(self.left(at), self.document.top(at));
        Rect { x1: rect.x0 + CARET_WIDTH, ..rect }
    }

    /// Shapes all that `draw` will need for `visible`.
    pub(crate) fn prepare(&mut self, cx: &mut impl TextContext, visible: Rect) {
        self.restyle(cx);
        let (first, top) = self.document.at_height(visible.y0);
        let (mut next, mut top) = (Some(first), top);
        while let Some(at) = next.filter(|_| top <= visible.y1) {
            if self.shares_row(at) {
                self.shape_pieces_in(cx, at, visible);
            }
            top += self.shape_row(cx, at).max(1.0);
            next = self.next_row(at, true);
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
        let mut next = Some(first);
        while let Some(at) = next.filter(|_| top <= pen.visible.y1) {
            if self.shares_row(at) {
                for (piece, left) in self.pieces_in(at, pen.visible) {
                    let mut pen = pen.below(top);
                    pen.origin.x += left * pen.scale;
                    pen.visible = pen.visible - Vec2::new(left, 0.0);
                    shown.extend(
                        self.document[piece].shaped.as_deref().map(|own| (piece, own, pen)),
                    );
                }
            } else {
                let Some(shaped) = self.document[at].shaped.as_deref() else { break };
                shown.push((at, shaped, pen.below(top)));
            }
            top += self.row_height(at);
            next = self.next_row(at, true);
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
            if selected.contains(&(at.start + shaped.len as usize)) && !self.document[*at].is_cut {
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
        let (width_per_byte, wraps) = (style.size / 2.0, style.wrap == TextWrap::Wrap);
        let lines_per_byte = if wraps { (width_per_byte / width.max(1.0)).min(1.0) } else { 0.0 };
        let estimate = Estimate { lines_per_byte, width_per_byte, wraps, ..self.document.estimate };
        self.document.estimate = estimate;
        for block in &mut self.document.blocks {
            for paragraph in &mut block.paragraphs {
                let is_piece = paragraph.is_piece();
                if let Some(shaped) = &mut paragraph.shaped {
                    fit(shaped, width, is_piece);
                    paragraph.redescribe();
                }
                paragraph.is_fitted = false;
                paragraph.measure(estimate);
            }
            block.recount();
        }
        self.document.sum_from(0);
    }

    /// Shapes `from`, and `reach` of the text on each side of it.
    fn shape_around(&mut self, cx: &mut impl TextContext, mut from: At, reach: f64) {
        if self.document.estimate.wraps && self.document.has_cuts() {
            from = self.fit_cuts(cx, from, reach);
        }
        self.shape_row(cx, from);
        for down in [false, true] {
            let (mut at, mut left) = (from, reach);
            while let Some(next) = self.next_row(at, down).filter(|_| left > 0.0) {
                at = next;
                left -= self.shape_row(cx, at).max(1.0);
            }
        }
    }

    /// Shapes a paragraph and gives its height. Pieces that share a row have that with no shaping.
    fn shape_row(&mut self, cx: &mut impl TextContext, at: At) -> f64 {
        if !self.shares_row(at) {
            return self.shape(cx, at).height().into();
        }
        self.view.widest = self.view.widest.max(self.width_of_pieces(at));
        self.row_height(at)
    }

    fn row_height(&self, at: At) -> f64 {
        let document = &self.document;
        if self.shares_row(at) { document.estimate.line_height } else { document[at].height }.into()
    }

    fn forget_unseen(&mut self) {
        self.view.shaped = 0;
        let kept = self.view.rect.inflate(0.0, 2.0 * self.view.rect.height());
        let mut top = 0.0;
        for paragraph in self.document.blocks.iter_mut().flat_map(|block| &mut block.paragraphs) {
            let bottom = top + f64::from(paragraph.height);
            // A row in view can have any number of pieces, and those that show are soon shaped again.
            let is_unseen = bottom < kept.y0 || top > kept.y1 || paragraph.width > 0.0;
            if is_unseen && paragraph.shaped.is_some() {
                paragraph.forget_shaping();
            }
            top = bottom;
        }
        self.document.blocks.iter_mut().for_each(|block| block.recount());
        self.document.sum_from(0);
    }

    /// Shapes a paragraph if it is not yet shaped. [`Editor::restyle`] must be called first.
    pub(super) fn shape(&mut self, cx: &mut impl TextContext, at: At) -> &Shaped {
        let is_piece = self.document[at].is_piece();
        // An edit in the first piece can change the direction of them all.
        if let Some(shaped) = self.document[at].shaped.as_ref().filter(|_| is_piece)
            && (shaped.style.source.direction == Direction::Rtl) != self.is_rtl(at)
        {
            self.document[at].unshape();
        }
        if self.document[at].shaped.is_none() {
            // A width that was only an estimate must not stay the widest.
            if self.shares_row(at) && self.width_of_pieces(at) >= self.view.widest {
                self.view.widest = 0.0;
            }
            let mut shaped = self.shape_as(cx, at, &self.document[at]);
            fit(&mut shaped, self.view.line_width(), is_piece);
            self.view.shaped += 1 + self.document[at].text.len() / BYTES_PER_PARAGRAPH;
            self.document.set_shaped(at, shaped);
        }
        let width = match self.shares_row(at) {
            true => self.width_of_pieces(at),
            false => self.shaped(at).natural.width.into(),
        };
        self.view.widest = self.view.widest.max(width);
        self.shaped(at)
    }

    pub(super) fn shaped(&self, at: At) -> &Shaped {
        self.document[at].shaped.as_deref().expect("the paragraph was shaped")
    }
}
