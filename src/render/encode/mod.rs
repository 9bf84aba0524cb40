//! Turns a draw into quads, and into the records that they point to.

mod baked;
mod panel;
pub(super) mod records;
mod text;

use std::sync::Arc;

use kurbo::Affine;

use super::RenderStats;
use super::atlas::Atlases;
use super::bake::Rasterizer;
use super::images::Images;
use super::pixels::Pixels;
use super::quad::{Flags, Quad, rgba8};
use crate::Image;
use crate::Program;
use crate::display::{Backdrop, Bounds, Draw, Effect, Item, Scope, Shadow, Shape};
use records::Records;

/// A blur wider than this is drawn at this width.
const MAX_SIGMA: f32 = 2048.0;
/// A smaller hole in a quad is not worth three more quads.
const MIN_HOLE: usize = 64 * 64;

/// Which fills go to vello in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Baking {
    Nothing,
    Gradients,
    Everything,
}

/// Something that must be bound or drawn before a quad is.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Binding {
    Image(Image),
    Shader { program: Arc<Program>, animated: bool },
    Backdrop { sigma: f32, stride: f32 },
}

/// What one draw became.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub first: u32,
    pub end: u32,
    /// The number of opacity groups around it.
    pub groups: u16,
    pub vello_fills: u16,
    pub fragment_fills: u16,
    pub has_bindings: bool,
}

#[derive(Default)]
pub(super) struct Stream {
    pub quads: Vec<Quad>,
    pub records: Records,
    /// Those of the latest draw, with the quad that each is for.
    pub bindings: Vec<(u32, Binding)>,
}

/// What all draws of a frame are encoded with.
pub(super) struct Context<'a> {
    pub atlases: &'a mut Atlases,
    pub rasterizer: &'a mut Rasterizer,
    pub images: &'a Images,
    pub stats: &'a mut RenderStats,
    pub target: Pixels,
    pub baking: Baking,
    /// Whether bakes use the compute pipeline.
    pub compute: bool,
    /// That of the latest text.
    pub face: Option<text::Face>,
}

struct Encoder<'a, 'b> {
    cx: &'a mut Context<'b>,
    out: &'a mut Stream,
    transform: Affine,
    /// The transform, where it is only a translation.
    shift: Option<[f32; 2]>,
    visible: Pixels,
    clip: Option<u32>,
    span: Span,
}

impl Stream {
    /// Appends `draw`, and returns its span and the pixels that it can touch.
    #[inline]
    pub fn encode(&mut self, cx: &mut Context<'_>, draw: &Draw) -> (Span, Pixels) {
        let visible = Pixels::touching(draw.bounds).intersect(cx.target);
        if visible.is_empty() {
            return (Span::default(), Pixels::NONE);
        }
        let span = Span { first: self.quads.len() as u32, ..Span::default() };
        let (transform, shift) = (draw.transform, shift_of(draw.transform));
        let mut encoder = Encoder { cx, out: self, transform, shift, visible, clip: None, span };
        if let Some(scope) = &draw.scope {
            encoder.scopes(scope);
        }
        for item in draw.items.iter() {
            match item {
                Item::Panel(panel) => encoder.panel(panel),
                Item::Shadow(shadow) => encoder.shadow(shadow, item.bounds()),
                Item::Backdrop(backdrop) => encoder.backdrop(backdrop),
                Item::Glyphs(glyphs) => encoder.glyphs(glyphs),
                Item::Path(path) => encoder.path(path),
            }
        }
        let span = encoder.span;
        (
            Span { end: self.quads.len() as u32, has_bindings: !self.bindings.is_empty(), ..span },
            visible,
        )
    }
}

#[inline]
fn shift_of(transform: Affine) -> Option<[f32; 2]> {
    match transform.as_coeffs() {
        [1.0, 0.0, 0.0, 1.0, x, y] => Some([x as f32, y as f32]),
        _ => None,
    }
}

impl Encoder<'_, '_> {
    /// Counts the groups, and records the clips that cut more than `visible` already does.
    fn scopes(&mut self, innermost: &Scope) {
        let mut previous = None;
        for scope in std::iter::successors(Some(innermost), |scope| scope.parent.as_deref()) {
            match &scope.effect {
                Effect::Group { .. } => self.span.groups = self.span.groups.saturating_add(1),
                Effect::Clip { shape, transform }
                    if cuts(shape, *transform, self.visible.into()) =>
                {
                    let at = self.out.records.spot(*transform);
                    self.out.records.shape(shape);
                    match previous.replace(at) {
                        Some(previous) => self.out.records.set_extra(previous, [1, 0]),
                        None => self.clip = Some(at),
                    }
                }
                Effect::Clip { .. } => {}
            }
        }
    }

    /// The visible pixels that `rect` touches.
    #[inline]
    fn reach(&self, rect: Bounds) -> Pixels {
        let placed = match self.shift {
            Some([x, y]) => rect.translate(x, y),
            None => rect.transform(self.transform).inflate(1.0),
        };
        Pixels::touching(placed).intersect(self.visible)
    }

    #[inline]
    fn push(&mut self, mut quad: Quad) {
        if let Some(clip) = self.clip {
            quad.flags |= Flags::CLIP;
            quad.clip = clip;
        }
        if !quad.bounds.is_empty() {
            self.out.quads.push(quad);
        }
    }

    /// Pushes a quad that may need something bound.
    fn push_bound(&mut self, quad: Quad, binding: Option<&Binding>) {
        if let Some(binding) = binding.filter(|_| !quad.bounds.is_empty()) {
            self.out.bindings.push((self.out.quads.len() as u32, binding.clone()));
        }
        self.push(quad);
    }

    /// Pushes a quad that draws nothing further than `depth` inside `shape`.
    fn push_ring(&mut self, quad: Quad, shape: &Shape, depth: f32, binding: Option<&Binding>) {
        let radius = shape.radii.as_flattened().iter().copied().fold(0.0, f32::max);
        let hole = shape.rect.inflate(-(radius + depth + 2.0));
        let hole = self.shift.map_or(Pixels::NONE, |_| self.reach(hole).intersect(quad.bounds));
        if hole.area() < MIN_HOLE {
            return self.push_bound(quad, binding);
        }
        for bounds in quad.bounds.around(hole) {
            self.push_bound(Quad { bounds, ..quad }, binding);
        }
    }

    fn shadow(&mut self, shadow: &Shadow, extent: Bounds) {
        let (bounds, color) = (self.reach(extent), rgba8(shadow.color));
        if bounds.is_empty() || color[3] == 0 || (shadow.shape.rect.is_empty() && !shadow.inset) {
            return;
        }
        let sigma = if shadow.sigma > 0.1 { shadow.sigma } else { 0.0 };
        let record = self.out.records.spot(self.transform);
        self.out.records.set_extra(record, [sigma.to_bits(), shadow.inset.into()]);
        self.out.records.shape(&shadow.shape);
        self.out.records.shape(&shadow.panel);
        let quad = Quad { bounds, record, ..Quad::new(Flags::SHADOW, color) };
        if shadow.inset {
            self.push_ring(quad, &shadow.shape, Shadow::REACH * sigma, None);
        } else {
            self.push_ring(quad, &shadow.panel, 0.0, None);
        }
    }

    /// A panel whose fill is the blur of its own pixels.
    fn backdrop(&mut self, backdrop: &Backdrop) {
        let bounds = self.reach(backdrop.shape.rect);
        let sigma = backdrop.sigma * super::route::scale_of(self.transform);
        if !bounds.is_empty() && sigma > 0.1 {
            let sigma = sigma.min(MAX_SIGMA);
            let stride = (sigma / 3.0).floor().max(1.0);
            let record = self.out.records.panel_head(self.transform, &backdrop.shape, [0.0; 4]);
            self.out.records.end_panel(record, None);
            let ([x, y], [width, height]) = (bounds.origin(), bounds.size());
            let rect = [x, y, width, height].map(|value| value as f32);
            let quad = Quad::new(Flags::PANEL | Flags::BACKDROP, [0; 4]);
            let quad = Quad { bounds, rect, record, border: (16.0 * stride) as u16, ..quad };
            self.push_bound(quad, Some(&Binding::Backdrop { sigma, stride }));
        }
    }
}

/// Whether a clip takes more from `area` than the whole pixels outside its rectangle.
fn cuts(shape: &Shape, transform: Affine, area: Bounds) -> bool {
    let Some([x, y]) = shift_of(transform) else { return true };
    let rect = shape.rect.translate(x, y);
    let Bounds { x0, y0, x1, y1 } = rect;
    let [a, b, c, d] = shape.radii;
    let corners = [
        Bounds::new(x0, y0, x0 + a[0], y0 + a[1]),
        Bounds::new(x1 - b[0], y0, x1, y0 + b[1]),
        Bounds::new(x1 - c[0], y1 - c[1], x1, y1),
        Bounds::new(x0, y1 - d[1], x0 + d[0], y1),
    ];
    rect.intersect(area) != area || corners.iter().any(|corner| corner.overlaps(area))
}
