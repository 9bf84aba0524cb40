//! Turns a draw into quads, and into the paints and records that they index.

mod artwork;
mod baked;
mod panel;
mod paths;
mod read_ahead;
pub(super) mod records;
mod shadow;
mod site;
mod span;
mod text;
mod update;

use std::sync::Arc;

pub(super) use read_ahead::{BLOCK, read_ahead};
use site::{Enclosure, Site};
pub(super) use span::{Progress, Span};

use super::atlas::Atlases;
use super::bake::Rasterizer;
use super::budget::Unsettled;
use super::holdings::{Holding, Holdings};
use super::images::Images;
use super::pixels::Pixels;
use super::quad::{Colors, Flags, PaintRow, Quad};
use super::stream::Stream;
use super::{Gpu, RenderStats};
use crate::Image;
use crate::display::{Backdrop, Bounds, Draw, Filter, Item, Panel, Program, Shape};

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
    /// A filtered backdrop.
    Backdrop,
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
    /// Fills that stay with the fragment pass for now, since they keep changing.
    pub unsettled: &'a Unsettled,
    /// Whether bakes use the compute pipeline.
    pub compute: bool,
    /// The last glyph run's face, which caches its hash for the next run.
    pub face: Option<text::Face>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Encode,
    /// Only the paints and records are wanted, so glyphs get no quads and nothing is baked.
    Recolor,
}

struct Encoder<'a, 'b> {
    cx: &'a mut Context<'b>,
    out: &'a mut Stream,
    holding: &'a mut Holding,
    purpose: Purpose,
    site: Site,
    enclosure: Enclosure,
    span: &'a mut Span,
}

impl Stream {
    /// Appends `draw`, which can touch the `visible` pixels, in place of what `span` had.
    #[inline(always)]
    pub fn encode(
        &mut self,
        cx: &mut Context<'_>,
        holdings: &mut Holdings,
        span: &mut Span,
        draw: &Draw,
        visible: Pixels,
    ) {
        cx.stats.draws_encoded += 1;
        holdings.release(span.holding);
        let mut holding = Holding::default();
        Encoder::run(cx, self, &mut holding, span, draw, visible, Purpose::Encode);
        span.summarize(&self.quads[span.quads.range()]);
        span.has_bindings = !holding.bindings.is_empty();
        span.holding = holdings.keep(holding, visible);
    }
}

impl<'a, 'b> Encoder<'a, 'b> {
    #[inline(always)]
    fn run(
        cx: &'a mut Context<'b>,
        out: &'a mut Stream,
        holding: &'a mut Holding,
        span: &'a mut Span,
        draw: &Draw,
        visible: Pixels,
        purpose: Purpose,
    ) {
        let (starts, site) = (out.lengths(), Site::of(draw, visible, cx.whole));
        let enclosure = site.enclose(draw, &mut out.records);
        holding.has_animated_filter = enclosure.is_animated;
        *span = Span {
            clip_texels: out.records.next() - starts[2],
            crop: site.crop(),
            epoch: cx.atlases.epoch(),
            groups: enclosure.groups,
            progress: Progress::Complete,
            ..Span::default()
        };
        span.set_runs(starts, starts);
        let mut encoder = Self { cx, out, holding, purpose, site, enclosure, span };
        if !site.visible.is_empty() {
            encoder.items(&draw.items);
        }
        encoder.span.set_runs(starts, encoder.out.lengths());
    }

    #[inline(always)]
    fn items(&mut self, mut items: &[Item]) {
        while let [item, ..] = items {
            let mut count = 1;
            match item {
                Item::Panel(panel) => self.panel(panel),
                Item::Shadow(shadow) => self.shadow(shadow, item.bounds(), items),
                Item::Backdrop(backdrop) => self.backdrop(backdrop),
                Item::Glyphs(glyphs) => self.glyphs(glyphs),
                Item::Path(_) => count = self.leading_paths(items),
                Item::Artwork(placed) => self.artwork(placed, item.bounds()),
                Item::ItemGroup(_) | Item::Nested(_) => {
                    debug_assert!(false, "its items have draws of their own")
                }
            }
            items = &items[count..];
        }
    }

    /// Adds a paint, and returns a quad that uses it.
    #[inline(always)]
    fn quad(&mut self, bounds: Pixels, flags: Flags, colors: Colors, record: u32) -> Quad {
        let paint = self.out.paints.len() as u32;
        self.out.paints.push(PaintRow { offset: self.site.offset, colors, record });
        Quad { bounds, to_atlas: [0; 2], flags, paint, clip: 0 }
    }

    /// As [`Encoder::quad`], for one that fills its bounds and so has no record.
    #[inline(always)]
    fn edgeless_quad(&mut self, bounds: Pixels, colors: Colors) -> Quad {
        self.quad(bounds, Flags::PLAIN, colors, self.out.records.next())
    }

    /// The visible pixels that `rect` touches.
    #[inline(always)]
    fn reach(&self, rect: Bounds) -> Pixels {
        let placed = match self.site.shift {
            Some([x, y]) => rect.translate(x, y),
            None => rect.transform(self.site.transform).inflate(1.0),
        };
        Pixels::touching(placed).intersect(self.site.visible)
    }

    #[inline(always)]
    fn push(&mut self, quad: Quad) {
        if !quad.bounds.is_empty() {
            self.out.quads.push(quad);
            self.clip_last();
        }
    }

    #[inline(always)]
    fn clip_last(&mut self) {
        if let Some(clip) = self.enclosure.clip {
            self.split_last(clip);
        }
    }

    /// Splits off the part of the last quad that no clip touches, so only the rest evaluates clips.
    #[inline(never)]
    fn split_last(&mut self, clip: u32) {
        let Some(quad) = self.out.quads.pop() else { return };
        let core = quad.bounds.intersect(self.enclosure.unclipped);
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
            .push((self.out.quads.len() as u32 - self.span.quads.start, binding.clone()));
        let flags = quad.flags | Flags::CLIP.when(self.enclosure.clip.is_some());
        self.out.quads.push(Quad { flags, clip: self.enclosure.clip.unwrap_or(0), ..quad });
    }

    /// The part of `bounds` that is more than `depths` inside `shape`, if it is large enough to
    /// split off.
    fn core(&self, bounds: Pixels, shape: &Shape, depths: [f32; 4]) -> Option<Pixels> {
        Some(site::core(shape, depths, self.site.shift).intersect(bounds))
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
            let record =
                self.out.records.panel_head(self.site.transform, &backdrop.shape, [0.0; 4]);
            self.out.records.end_panel(record, None);
            let quad = self.quad(bounds, Flags::PANEL | Flags::BACKDROP, Colors::CLEAR, record);
            let to_atlas = [bounds.x0, bounds.y0].map(|at| (at as i16).wrapping_neg());
            self.holding.has_animated_backdrop |= backdrop.filters.iter().any(Filter::is_animated);
            self.push_bound(Quad { to_atlas, ..quad }, Some(&Binding::Backdrop));
        }
    }
}
