//! Turns lines into display items.

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Point, Rect};
use peniko::Color;
use smallvec::SmallVec;

use super::Lines;
use super::caret::Caret;
use super::inlines::Inlines;
use super::lines::Line;
use super::shaped::{Run, Shaped};
use super::span::{Part, StyledRange};
use crate::display::{Border, Bounds, Glyph, GlyphRun, Glyphs, Item, Layer, Panel};

/// The glyphs of a stroke are gathered here, and then copied to an allocation of their exact size.
type Gathered = SmallVec<[Glyph; 128]>;

/// The position, scale and colours that text is drawn with.
#[derive(Clone)]
pub(crate) struct Pen<'a> {
    /// The text's top left, in device pixels.
    pub origin: Point,
    pub scale: f64,
    /// What may be seen, in the text's logical pixels. Nothing far outside it is drawn.
    pub visible: Rect,
    pub color: Color,
    /// Fill layers, bottom first. If present, they replace `color`, but not the colour of a span.
    pub layers: Option<Rc<[Rc<Layer>]>>,
    pub link_color: Color,
    pub lines: Lines,
    pub spans: &'a [StyledRange],
    /// The span box whose own text is drawn, or `None` for the text that is in no box.
    pub owner: Option<u32>,
}

/// The glyphs of one run on one line, placed from `left`.
struct Stroke<'a> {
    run: &'a Run,
    left: f32,
    right: f32,
    glyphs: Rc<[Glyph]>,
}

impl Pen<'_> {
    /// The same pen for text whose top is `y` further down.
    pub fn below(&self, y: f64) -> Self {
        let origin = self.origin + (0.0, y * self.scale);
        Self { origin, visible: self.visible - kurbo::Vec2::new(0.0, y), ..self.clone() }
    }

    /// The lines in the visible area, and those near enough for their glyphs to reach into it.
    pub(super) fn lines<'a>(&self, shaped: &'a Shaped) -> impl Iterator<Item = &'a Line> + use<'a> {
        let reach = shaped.runs.first().map_or(0.0, |run| run.face.size);
        shaped.lines_in(self.visible.y0 as f32 - reach, self.visible.y1 as f32 + reach)
    }

    pub(super) fn draw(&self, shaped: &Shaped, push: &mut impl FnMut(Item)) {
        for line in self.lines(shaped) {
            self.draw_line(shaped, line, push);
        }
    }

    /// Fills the whole height of the lines where some bytes are, as a selection does.
    pub(super) fn highlight(
        &self,
        shaped: &Shaped,
        bytes: &Range<usize>,
        color: Color,
        push: &mut impl FnMut(Item),
    ) {
        self.cover(shaped, bytes, |_, rect| self.fill_line(rect, color, push));
    }

    /// As [`highlight`](Self::highlight), but no taller for the views that share the line.
    pub(super) fn highlight_letters(
        &self,
        shaped: &Shaped,
        bytes: &Range<usize>,
        color: Color,
        push: &mut impl FnMut(Item),
    ) {
        self.cover(shaped, bytes, |line, rect| {
            let own = shaped.inlines().map(|inlines| inlines.band(line, self.owner));
            let [y0, y1] = own.map_or([rect.y0, rect.y1], |own| own.map(f64::from));
            self.fill_line(Rect { y0, y1, ..rect }, color, push);
        });
    }

    fn cover(&self, shaped: &Shaped, bytes: &Range<usize>, mut visit: impl FnMut(&Line, Rect)) {
        let first = &shaped.lines[shaped.line_index(Caret::before(bytes.start))];
        let below = Rect { y0: self.visible.y0.max(first.top.into()), ..self.visible };
        let lines = Self { visible: below, ..self.clone() }.lines(shaped);
        for line in lines.take_while(|line| shaped.offset(line.clusters.start) < bytes.end) {
            let is_own = |at: u32| shaped.runs_in(at..at + 1).iter().all(|run| self.owns(run));
            // The end of a box may take no room, and a fill is at least a pixel wide.
            shaped.cover_where(line, bytes, is_own, |rect| {
                if rect.width() > 0.0 {
                    visit(line, rect)
                }
            });
        }
    }

    /// A span is drawn only near its own box, but its part of a line is filled whole.
    fn fill_line(&self, rect: Rect, color: Color, push: &mut impl FnMut(Item)) {
        let visible = Rect { y0: rect.y0, y1: rect.y1, ..self.visible };
        match self.owner {
            Some(_) => Self { visible, ..self.clone() }.fill(rect, color, push),
            None => self.fill(rect, color, push),
        }
    }

    #[inline]
    fn owns(&self, run: &Run) -> bool {
        self.spans.get(run.span as usize).is_none_or(|span| span.style.owner == self.owner)
    }

    fn draw_line(&self, shaped: &Shaped, line: &Line, push: &mut impl FnMut(Item)) {
        let (mut x, stretch) = shaped.body_alignment(line);
        let body = line.clusters.start..line.body_end;
        for run in shaped.in_visual_order(body.clone()) {
            let (clusters, span) = (run.part(&body), self.spans.get(run.span as usize));
            if span.is_some_and(|own| (own.style.part, own.style.owner) != (Part::Text, self.owner))
            {
                shaped.place_clusters(clusters, run.is_rtl(), &mut x, stretch).for_each(drop);
            } else if let Some(stroke) = self.stroke(shaped, run, clusters, &mut x, stretch) {
                let own = |inlines: &Inlines| inlines.baseline(line, self.owner);
                self.finish(stroke, shaped.inlines().map_or(line.baseline(), own), push);
            }
        }
        if let Some(ellipsis) = shaped.ellipsis_of(line).filter(|_| self.owner.is_none()) {
            let width = ellipsis.natural.width;
            let left = shaped.alignment(line).0 + if line.rtl { 0.0 } else { line.width - width };
            let (mut glyphs, scale) = (Vec::new(), self.scale as f32);
            ellipsis.for_each_glyph(0, |Glyph { id, x, y }| {
                glyphs.push(Glyph { id, x: x * scale, y: y * scale });
            });
            let (run, glyphs) = (&ellipsis.runs[0], glyphs.into());
            let stroke = Stroke { run, left, right: left + width, glyphs };
            Pen { spans: &[], ..self.clone() }.finish(stroke, line.baseline(), push);
        }
    }

    /// Places some of a run's clusters from `pen_x` on, and gathers the glyphs that may be seen.
    #[inline]
    fn stroke<'a>(
        &self,
        shaped: &Shaped,
        run: &'a Run,
        clusters: Range<u32>,
        pen_x: &mut f32,
        stretch: f32,
    ) -> Option<Stroke<'a>> {
        let (scale, reach) = (self.scale as f32, 4.0 * run.face.size);
        let (from, to) = (self.visible.x0 as f32 - reach, self.visible.x1 as f32 + reach);
        let mut glyphs = Gathered::new();
        let mut edges: Option<(f32, f32)> = None;
        for placed in shaped.place_clusters(clusters, run.is_rtl(), pen_x, stretch) {
            if placed.right < from || placed.left > to {
                continue;
            }
            let left = edges.map_or(placed.left, |(left, _)| left);
            edges = Some((left, placed.right));
            shaped.for_each_glyph(placed.cluster, |Glyph { id, x, y }| {
                glyphs.push(Glyph { id, x: (placed.left - left + x) * scale, y: y * scale });
            });
        }
        edges.map(|(left, right)| Stroke { run, left, right, glyphs: glyphs[..].into() })
    }

    fn finish(&self, stroke: Stroke, baseline: f32, push: &mut impl FnMut(Item)) {
        let span = self.spans.get(stroke.run.span as usize).map(|span| &span.style);
        let own_color =
            span.and_then(|span| span.color.or(span.looks_like_link.then_some(self.link_color)));
        let color = own_color.unwrap_or(self.color);
        let (face, scale) = (&stroke.run.face, self.scale as f32);
        let size = face.size * scale;
        let [x, right] = [stroke.left, stroke.right].map(|x| self.x(x.into()) as f32);
        let baseline = snap(self.y(baseline.into()));
        let mut lines = self.lines;
        lines.underline |= span.is_some_and(|span| span.underline || span.looks_like_link);
        lines.strikethrough |= span.is_some_and(|span| span.strikethrough);
        let has_lines = lines.underline || lines.strikethrough;
        if size <= 0.0 || stroke.glyphs.is_empty() && !has_lines {
            return;
        }

        let origins = origins(&stroke.glyphs);
        let bounds = Bounds::new(
            origins.x0 + face.ink.x0 * scale,
            origins.y0 + face.ink.y0 * scale,
            origins.x1 + face.ink.x1 * scale,
            origins.y1 + face.ink.y1 * scale,
        );
        let run = GlyphRun { face: face.drawn.clone(), size, glyphs: stroke.glyphs };
        let pieces = has_lines.then(|| lines.pieces(&run, right - x, scale));

        if !run.glyphs.is_empty() {
            let glyphs = Glyphs {
                run,
                origin: [x, baseline],
                bounds: bounds.translate(x, baseline),
                color,
                layer: None,
            };
            match self.layers.as_ref().filter(|_| own_color.is_none()) {
                None => push(Item::Glyphs(glyphs)),
                Some(layers) => layers.iter().for_each(|layer| {
                    push(Item::Glyphs(Glyphs { layer: Some(layer.clone()), ..glyphs.clone() }))
                }),
            }
        }
        let Some(pieces) = pieces else { return };
        for piece in pieces.iter().map(|piece| piece.translate(x, baseline)) {
            let piece = Bounds { x0: piece.x0.round(), x1: piece.x1.round(), ..piece };
            push(solid(piece, lines.color.unwrap_or(color)));
        }
    }

    /// Fills a rectangle of the text's logical pixels, snapped, and at least a pixel each way.
    pub fn fill(&self, rect: Rect, color: Color, push: &mut impl FnMut(Item)) {
        let reach = self.visible.inflate(1.0, 1.0);
        if rect.overlaps(reach) {
            let rect = rect.intersect(reach);
            let (x0, y0) = (snap(self.x(rect.x0)), snap(self.y(rect.y0)));
            let (x1, y1) = (snap(self.x(rect.x1)), snap(self.y(rect.y1)));
            push(solid(Bounds::new(x0, y0, x1.max(x0 + 1.0), y1.max(y0 + 1.0)), color));
        }
    }

    fn x(&self, x: f64) -> f64 {
        self.origin.x + x * self.scale
    }

    fn y(&self, y: f64) -> f64 {
        self.origin.y + y * self.scale
    }
}

/// The bounds of the glyphs' origins.
fn origins(glyphs: &[Glyph]) -> Bounds {
    // These take one instruction each, where `f32::min` and `max` also look for NaN.
    let least = |a: f32, b: f32| if a < b { a } else { b };
    let most = |a: f32, b: f32| if a > b { a } else { b };
    glyphs.iter().fold(Bounds::NOTHING, |all, &Glyph { x, y, .. }| Bounds {
        x0: least(all.x0, x),
        y0: least(all.y0, y),
        x1: most(all.x1, x),
        y1: most(all.y1, y),
    })
}

fn snap(value: f64) -> f32 {
    (value + 0.5).floor() as f32
}

fn solid(rect: Bounds, color: Color) -> Item {
    Item::Panel(Panel { shape: rect.into(), color, layers: None, border: Border::NONE })
}
