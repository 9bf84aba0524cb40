//! Turns a draw into quads, and into the records that they point to.

mod artwork;
mod baked;
mod moved;
mod panel;
mod paths;
pub(super) mod records;
mod shadow;
mod text;

use std::sync::Arc;

use kurbo::Affine;

use super::atlas::Atlases;
use super::bake::Rasterizer;
use super::holdings::{Holding, HoldingId, Holdings};
use super::images::Images;
use super::pixels::Pixels;
use super::quad::{Flags, Quad, sides};
use super::stream::Stream;
use super::{Gpu, RenderStats};
use crate::Image;
use crate::display::Program;
use crate::display::{
    Backdrop, Bounds, Draw, Effect, Filter, Item, Panel, Scope, Shape, whole_translation,
};

/// The least area for which a quad's interior is split off. The interior is often cheaper to draw
/// than the edge, but a smaller one is not worth the extra quads.
const MIN_CORE: usize = 64 * 64;

/// Which fills go to vello in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Baking {
    Nothing,
    Gradients,
    Everything,
}

impl Baking {
    /// Whether a panel's fill stays with the fragment pass, whatever it is made of.
    #[inline]
    fn spares(self, panel: &Panel) -> bool {
        self == Self::Nothing || (self == Self::Gradients && panel.layers.is_none())
    }
}

/// Something that must be bound or drawn before a quad is.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Binding {
    Image(Image),
    Shader {
        program: Arc<Program>,
        animated: bool,
        image: Option<Image>,
    },
    /// A filtered backdrop. `is_on_target` is false if the quad's coordinates are those of a layer
    /// with a margin.
    Backdrop {
        is_on_target: bool,
    },
}

/// How far a draw has been encoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Progress {
    /// The draw has changed since it was last encoded, and has no quads.
    #[default]
    Pending,
    /// Some quads are missing, because an atlas was full or they lay outside the damage.
    Partial,
    Complete,
}

/// The encoded form of one draw: its ranges in the stream, and what it depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    /// The draw's quads are `first..end`.
    pub first: u32,
    pub end: u32,
    /// The draw's range of record texels, with the end exclusive.
    pub records: [u32; 2],
    pub holding: Option<HoldingId>,
    /// The atlas epoch when the draw's encoding began. `reads` marks the atlases that it samples.
    pub epoch: u32,
    pub reads: [bool; 2],
    /// The number of groups that enclose the draw.
    pub groups: u16,
    pub vello_fills: u16,
    pub fragment_fills: u16,
    pub has_bindings: bool,
    pub progress: Progress,
    /// The draw's translation when it was encoded, if its transform was a whole-pixel translation.
    pub origin: Option<[f32; 2]>,
}

impl Span {
    /// Whether its quads can be painted as they are.
    #[inline]
    pub fn is_usable(&self, atlases: &Atlases) -> bool {
        self.progress == Progress::Complete && atlases.have_kept(self.reads, self.epoch)
    }
}

/// The state that is shared while a frame's draws are encoded.
pub(super) struct Context<'a> {
    pub atlases: &'a mut Atlases,
    pub rasterizer: &'a mut Rasterizer,
    pub images: &'a mut Images,
    pub gpu: &'a Gpu,
    pub software: bool,
    pub stats: &'a mut RenderStats,
    /// The damage rectangles that this frame redraws. Nothing is baked outside them.
    pub areas: &'a [Pixels],
    pub whole: Pixels,
    pub baking: Baking,
    /// Whether bakes use the compute pipeline.
    pub compute: bool,
    /// The last glyph run's face, which caches its hash for the next run.
    pub face: Option<text::Face>,
}

struct Encoder<'a, 'b> {
    cx: &'a mut Context<'b>,
    out: &'a mut Stream,
    holding: &'a mut Holding,
    transform: Affine,
    /// The transform, where it is only a translation.
    shift: Option<[f32; 2]>,
    visible: Pixels,
    /// The margin of the draw's scope. `transform` and `visible` are already offset by it.
    margin: f32,
    clip: Option<u32>,
    /// Pixels that no clip touches.
    unclipped: Pixels,
    span: Span,
}

impl Context<'_> {
    /// Whether a plain panel is large enough to give its interior a separate flat draw call, which
    /// skips the shape's coverage.
    #[inline]
    fn has_flat_core(&self, visible: Pixels) -> bool {
        self.software && visible.area() >= 1 << 14
    }
}

impl Stream {
    /// Appends `draw`, which can touch the `visible` pixels.
    #[inline(always)]
    pub fn encode(
        &mut self,
        cx: &mut Context<'_>,
        holdings: &mut Holdings,
        draw: &Draw,
        visible: Pixels,
    ) -> Span {
        let [first, records] = self.lengths().map(|length| length as u32);
        let (records, progress) = ([records; 2], Progress::Complete);
        let mut span = Span { first, end: first, records, progress, ..Span::default() };
        if visible.is_empty() {
            return span;
        }
        cx.stats.draws_encoded += 1;
        span.origin = whole_translation(draw.transform);
        // Most draws are one plain panel, whose pixels are the draw's.
        if let ([Item::Panel(panel)], Some(shift)) = (&*draw.items, shift_of(draw.transform))
            && draw.scope.is_none()
            && cx.baking.spares(panel)
            && !cx.has_flat_core(visible)
            && self.plain_panel(panel, shift, visible)
        {
            span.fragment_fills = 1;
        } else {
            span = self.encode_items(cx, holdings, draw, visible, span);
        }
        [span.end, span.records[1]] = self.lengths().map(|length| length as u32);
        span
    }

    #[inline(never)]
    fn encode_items(
        &mut self,
        cx: &mut Context<'_>,
        holdings: &mut Holdings,
        draw: &Draw,
        visible: Pixels,
        span: Span,
    ) -> Span {
        let (margin, mut transform, mut own, mut origin) =
            (draw.margin(), draw.transform, visible, span.origin);
        if margin > 0.0 {
            let counted = draw.bounds_past(0).intersect(Bounds::from(cx.whole).inflate(margin));
            (transform, origin) = (with_margin(transform, margin), None);
            own = Pixels::nearest(counted.translate(margin, margin));
        }
        let mut holding = Holding::default();
        let mut encoder = Encoder {
            span: Span { epoch: cx.atlases.epoch(), origin, ..span },
            cx,
            out: self,
            holding: &mut holding,
            transform,
            shift: shift_of(transform),
            visible: own,
            margin,
            clip: None,
            unclipped: own,
        };
        if let Some(scope) = &draw.scope {
            encoder.scopes(scope);
        }
        let mut items = if own.is_empty() { &[] } else { &*draw.items };
        while let [item, ..] = items {
            let mut count = 1;
            match item {
                Item::Panel(panel) => encoder.panel(panel),
                Item::Shadow(shadow) => encoder.shadow(shadow, item.bounds(), items),
                Item::Backdrop(backdrop) => encoder.backdrop(backdrop),
                Item::Glyphs(glyphs) => encoder.glyphs(glyphs),
                Item::Path(_) => count = encoder.leading_paths(items),
                Item::Artwork(placed) => encoder.artwork(placed, item.bounds()),
                Item::ItemGroup(_) | Item::Nested(_) => {
                    debug_assert!(false, "its items have draws of their own")
                }
            }
            items = &items[count..];
        }
        let (span, has_bindings) = (encoder.span, !holding.bindings.is_empty());
        Span { has_bindings, holding: holdings.keep(holding, visible), ..span }
    }
}

pub(super) fn with_margin(transform: Affine, margin: f32) -> Affine {
    transform.then_translate(kurbo::Vec2::splat(margin.into()))
}

#[inline]
fn shift_of(transform: Affine) -> Option<[f32; 2]> {
    match transform.as_coeffs() {
        [1.0, 0.0, 0.0, 1.0, x, y] => Some([x as f32, y as f32]),
        _ => None,
    }
}

impl Encoder<'_, '_> {
    /// Counts the enclosing groups, and records the clips that cut more than `visible` already
    /// does. Clips outside a group that spreads pixels, as a blur does, apply to the group's result
    /// instead of this draw.
    #[inline(never)]
    fn scopes(&mut self, innermost: &Scope) {
        let (mut previous, mut is_outside) = (None, false);
        for scope in innermost.lineage() {
            let Effect::Clip { shape, transform } = &scope.effect else {
                self.span.groups = self.span.groups.saturating_add(1);
                if let Some(effects) = scope.effect.spreading() {
                    is_outside = true;
                    self.holding.is_animated |= effects.filters.iter().any(Filter::is_animated);
                }
                continue;
            };
            let transform = with_margin(*transform, self.margin);
            if !is_outside && cuts(shape, transform, self.visible.into()) {
                self.unclipped =
                    self.unclipped.intersect(core(shape, [0.0; 4], shift_of(transform)));
                let at = self.out.records.spot(transform);
                self.out.records.shape(shape);
                match previous.replace(at) {
                    Some(previous) => self.out.records.set_extra(previous, [1, 0]),
                    None => self.clip = Some(at),
                }
            }
        }
    }

    /// The visible pixels that `rect` touches.
    #[inline(always)]
    fn reach(&self, rect: Bounds) -> Pixels {
        let placed = match self.shift {
            Some([x, y]) => rect.translate(x, y),
            None => rect.transform(self.transform).inflate(1.0),
        };
        Pixels::touching(placed).intersect(self.visible)
    }

    #[inline(always)]
    fn push(&mut self, quad: Quad) {
        match self.clip {
            Some(clip) => self.push_clipped(quad, clip),
            None if quad.bounds.is_empty() => {}
            None => self.out.quads.push(quad),
        }
    }

    /// Splits off the part of a quad that no clip touches, so only the rest evaluates the clips.
    #[inline(never)]
    fn push_clipped(&mut self, quad: Quad, clip: u32) {
        let core = quad.bounds.intersect(self.unclipped);
        let clipped = |bounds| Quad { bounds, clip, flags: quad.flags | Flags::CLIP, ..quad };
        let shows = |quad: &Quad| !quad.bounds.is_empty();
        if core == quad.bounds || core.area() >= MIN_CORE {
            let edges = quad.bounds.around(core).map(clipped).into_iter();
            self.out.quads.extend(edges.chain([Quad { bounds: core, ..quad }]).filter(shows));
        } else {
            self.out.quads.extend(Some(clipped(quad.bounds)).filter(shows));
        }
    }

    /// Pushes a quad that may need something bound.
    fn push_bound(&mut self, quad: Quad, binding: Option<&Binding>) {
        let Some(binding) = binding.filter(|_| !quad.bounds.is_empty()) else {
            return self.push(quad);
        };
        self.holding
            .bindings
            .push((self.out.quads.len() as u32 - self.span.first, binding.clone()));
        let flags = quad.flags | Flags::CLIP.when(self.clip.is_some());
        self.out.quads.push(Quad { flags, clip: self.clip.unwrap_or(0), ..quad });
    }

    /// The interior of `quad` that is more than `depths` inside `shape`, if it is large enough to
    /// split off.
    fn core(&self, quad: &Quad, shape: &Shape, depths: [f32; 4]) -> Option<Pixels> {
        Some(core(shape, depths, self.shift).intersect(quad.bounds))
            .filter(|core| core.area() >= MIN_CORE)
    }

    /// Pushes the part of a quad that lies around `core`.
    fn push_ring(&mut self, quad: Quad, core: Option<Pixels>, binding: Option<&Binding>) {
        let Some(core) = core else { return self.push_bound(quad, binding) };
        for bounds in quad.bounds.around(core) {
            self.push_bound(Quad { bounds, ..quad }, binding);
        }
    }

    /// Encodes a backdrop filter as a panel that is filled with the filtered pixels behind it.
    #[inline(never)]
    fn backdrop(&mut self, backdrop: &Backdrop) {
        let bounds = self.reach(backdrop.shape.rect);
        if !bounds.is_empty() {
            let record = self.out.records.panel_head(self.transform, &backdrop.shape, [0.0; 4]);
            self.out.records.end_panel(record, None);
            let quad = Quad::new(Flags::PANEL | Flags::BACKDROP, [0; 4]);
            let quad = Quad { bounds, rect: sides(bounds.into()), record, ..quad };
            self.holding.is_animated |= backdrop.filters.iter().any(Filter::is_animated);
            self.push_bound(quad, Some(&Binding::Backdrop { is_on_target: self.margin == 0.0 }));
        }
    }
}

/// Whether a clip needs per-pixel coverage within `area`, beyond the cut to its bounding pixels.
fn cuts(shape: &Shape, transform: Affine, area: Bounds) -> bool {
    shift_of(transform).is_none_or(|[x, y]| !shape.covers([0.0; 4], area.translate(-x, -y)))
}

/// Whole pixels that are further than `depths` inside each side of `shape`, and clear of its corners.
fn core(shape: &Shape, depths: [f32; 4], shift: Option<[f32; 2]>) -> Pixels {
    let Some([x, y]) = shift else { return Pixels::NONE };
    let (Bounds { x0, y0, x1, y1 }, [top, right, bottom, left]) =
        (shape.rect.translate(x, y), depths);
    let (x0, y0, x1, y1, [a, b, c, d]) =
        (x0 + left, y0 + top, x1 - right, y1 - bottom, shape.radii);
    let wide = Pixels::within(Bounds::new(x0, y0 + a[1].max(b[1]), x1, y1 - c[1].max(d[1])));
    let tall = Pixels::within(Bounds::new(x0 + a[0].max(d[0]), y0, x1 - b[0].max(c[0]), y1));
    if wide.area() >= tall.area() { wide } else { tall }
}
