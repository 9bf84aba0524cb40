//! Panels. Each takes the cheapest kind of quad that draws it exactly.

use super::records::{self};
use super::{Baking, Binding, Encoder};
use crate::Image;
use crate::display::{Border, CornerShape, Layer, Paint, Panel};
use crate::render::atlas::Sheet;
use crate::render::bakeable::Bakeable;
use crate::render::fill_analysis::{Edges, Ramp, is_opaque, scale_of};
use crate::render::pixels::{Pixels, nearest};
use crate::render::quad::{Flags, Quad, rgba8, sides};
use crate::render::stream::Stream;

fn needs_binding(paint: &Paint) -> bool {
    matches!(paint, Paint::Image(_) | Paint::Shader(_))
}

fn border_paint(panel: &Panel) -> Option<&Paint> {
    panel.border.sides.as_ref()?.paint.as_ref()
}

/// Puts the shape and border in the quad itself, if they are simple enough.
#[inline(always)]
fn make_plain(panel: &Panel, shift: Option<[f32; 2]>, quad: &mut Quad) -> bool {
    const LARGEST: f32 = 4095.0;
    let smaller = |a: f32, b: f32| if a < b { a } else { b };
    let (Some([x, y]), None) = (shift, &panel.border.sides) else { return false };
    let (shape, [width, right, bottom, left]) = (&panel.shape, panel.border.widths);
    let half = 0.5 * smaller(shape.rect.width(), shape.rect.height());
    let half = smaller(half, LARGEST);
    let circular = |[rx, ry]: [f32; 2]| (rx == ry) & (rx <= half);
    let [a, b, c, d] = shape.radii;
    let plain = circular(a)
        & circular(b)
        & circular(c)
        & circular(d)
        & (shape.corners == [CornerShape::Round; 4])
        & (width == right)
        & (width == bottom)
        & (width == left)
        & (width + 0.5 <= half);
    if plain {
        quad.rect = sides(shape.rect.translate(x, y));
        quad.radii = nearest(shape.radii.map(|[radius, _]| 16.0 * radius), u16::MAX);
        quad.border = (16.0 * width + 0.5) as u16;
    }
    plain
}

impl Stream {
    /// Adds the one quad of a filled panel, if that is all that it needs.
    #[inline(always)]
    pub(super) fn plain_panel(&mut self, panel: &Panel, shift: [f32; 2], bounds: Pixels) -> bool {
        let mut quad = Quad::new(Flags::PLAIN, rgba8(panel.color));
        (quad.bounds, quad.border_color) = (bounds, rgba8(panel.border.color));
        let is_plain = make_plain(panel, Some(shift), &mut quad)
            && match panel.layers {
                None => quad.color[3] != 0,
                Some(_) => self.add_ramp(panel, Some(shift), &mut quad),
            };
        if is_plain {
            self.quads.push(quad);
        }
        is_plain
    }

    /// Gives a plain quad its layers, if they are one smooth gradient with no edge of its own.
    #[inline(always)]
    fn add_ramp(&mut self, panel: &Panel, shift: Option<[f32; 2]>, quad: &mut Quad) -> bool {
        let (Some([layer]), Some([x, y])) = (panel.layers.as_deref(), shift) else { return false };
        let Paint::Gradient(gradient) = &layer.paint else { return false };
        let ramp = Ramp::of(gradient, layer.tile, 1.0);
        let smooth = !ramp.hard && Edges::of(layer, panel) == Edges::default();
        if smooth {
            quad.flags |= Flags::RAMP | Flags::DITHER.when(ramp.bands);
            let (rect, tile) = (panel.shape.rect, layer.tile);
            quad.rect = sides(rect.translate(x, y));
            quad.record =
                self.records.smooth_gradient(gradient, [tile.x0 - rect.x0, tile.y0 - rect.y0]);
        }
        smooth
    }
}

impl Encoder<'_, '_> {
    #[inline]
    pub(super) fn panel(&mut self, panel: &Panel) {
        let bounds = self.reach(panel.shape.rect);
        if bounds.is_empty() {
            return;
        }
        let mut quad = Quad::new(Flags::PLAIN, rgba8(panel.color));
        (quad.bounds, quad.border_color) = (bounds, rgba8(panel.border.color));
        let layers = panel.layers.as_deref().unwrap_or_default();
        let filled = quad.color[3] != 0 || !layers.is_empty();
        if !filled {
            return self.hollow_panel(panel, quad);
        }

        let solids = self.cx.baking == Baking::Everything;
        if (solids || (self.cx.baking == Baking::Gradients && !layers.is_empty()))
            && let max_side = self.cx.atlases.max_side(Sheet::Bakes)
            && let Some(fill) = Bakeable::of(panel, self.transform, solids, max_side)
        {
            self.span.vello_fills = self.span.vello_fills.saturating_add(1);
            let binding = if fill.outlined { None } else { self.edge(panel, &mut quad) };
            return self.baked_fill(panel, &fill, quad, binding.as_ref());
        }
        self.span.fragment_fills = self.span.fragment_fills.saturating_add(1);
        if make_plain(panel, self.shift, &mut quad)
            && (layers.is_empty() || self.out.add_ramp(panel, self.shift, &mut quad))
        {
            let core = (layers.is_empty() && self.cx.has_flat_core(bounds))
                .then(|| self.core(&quad, &panel.shape, panel.border.widths));
            self.push_ring(quad, core.flatten(), None);
            if let Some(Some(bounds)) = core {
                self.push(Quad { bounds, flags: Flags::FLAT, ..quad });
            }
        } else if !self.cored_panel(panel, layers, quad) {
            self.layered_panel(panel, layers, quad);
        }
    }

    /// Draws a large panel whose shape or border alone is unusual, with a plain quad in the middle.
    fn cored_panel(&mut self, panel: &Panel, layers: &[Layer], mut quad: Quad) -> bool {
        let Some(bounds) = self.core(&quad, &panel.shape, panel.border.widths) else {
            return false;
        };
        let mut middle = Quad { bounds, ..Quad::new(Flags::PLAIN, quad.color) };
        let is_plain = layers.is_empty() || self.out.add_ramp(panel, self.shift, &mut middle);
        if is_plain {
            self.push(middle);
            let binding = self.add_record(panel, layers, &mut quad);
            self.push_ring(quad, Some(bounds), binding.as_ref());
        }
        is_plain
    }

    fn hollow_panel(&mut self, panel: &Panel, mut quad: Quad) {
        if panel.border.widths != [0.0; 4] {
            let binding = self.edge(panel, &mut quad);
            self.push_ring(
                quad,
                self.core(&quad, &panel.shape, panel.border.widths),
                binding.as_ref(),
            );
        }
    }

    /// Gives `quad` the panel's shape and border, but none of its layers.
    fn edge(&mut self, panel: &Panel, quad: &mut Quad) -> Option<Binding> {
        if make_plain(panel, self.shift, quad) { None } else { self.add_record(panel, &[], quad) }
    }

    /// A quad can bind one image or shader, so each further one starts another quad on top.
    fn layered_panel(&mut self, panel: &Panel, mut layers: &[Layer], mut quad: Quad) {
        let kept = usize::from(!border_paint(panel).is_some_and(needs_binding));
        loop {
            let mut bound = (1..).zip(layers).filter(|(_, layer)| needs_binding(&layer.paint));
            let Some((end, _)) = bound.next().filter(|_| bound.count() >= kept) else { break };
            // The lower quad ends half way under an opaque border, where its edge cannot show.
            let hidden =
                panel.border.widths.map(|w| if is_opaque(&panel.border) { w / 2.0 } else { 0.0 });
            let moved = |layer: &Layer| {
                let inset = std::array::from_fn(|side| (layer.inset[side] - hidden[side]).max(0.0));
                Layer { inset, ..layer.clone() }
            };
            let lower =
                Panel { shape: panel.shape.inset(hidden), border: Border::NONE, ..panel.clone() };
            let mut lower_quad = quad;
            let lower_layers: Vec<_> = layers[..end].iter().map(moved).collect();
            let binding = self.add_record(&lower, &lower_layers, &mut lower_quad);
            self.push_bound(lower_quad, binding.as_ref());
            (layers, quad.color) = (&layers[end..], [0; 4]);
        }
        let binding = self.add_record(panel, layers, &mut quad);
        self.push_bound(quad, binding.as_ref());
    }

    /// Points `quad` at a record of the panel's shape and border, with `layers`.
    fn add_record(&mut self, panel: &Panel, layers: &[Layer], quad: &mut Quad) -> Option<Binding> {
        quad.flags |= Flags::PANEL;
        quad.record =
            self.out.records.panel_head(self.transform, &panel.shape, panel.border.widths);
        if let Some(sides) = &panel.border.sides {
            quad.flags |= Flags::SIDES;
            self.out.records.sides(panel.border.widths, sides);
        }
        let jumps = |layer: &&Layer| match &layer.paint {
            _ if Edges::of(layer, panel).tiled != [false; 2] => true,
            Paint::Gradient(gradient) => {
                Ramp::of(gradient, layer.tile, scale_of(self.transform)).hard
            }
            _ => false,
        };
        quad.flags |=
            Flags::SEAMS.when(layers.len() > 1 && layers.iter().filter(jumps).count() > 1);
        let mut bound = None;
        for layer in layers {
            bound = self.add_layer(layer, panel, Edges::of(layer, panel), 0, quad).or(bound);
        }
        if let Some(paint) = border_paint(panel) {
            let layer = Layer {
                paint: paint.clone(),
                tile: panel.shape.rect,
                period: [None; 2],
                inset: [0.0; 4],
            };
            bound =
                self.add_layer(&layer, panel, Edges::default(), records::BORDER, quad).or(bound);
        }
        let (at, binding) = bound.unzip();
        self.out.records.end_panel(quad.record, at);
        binding
    }

    /// Writes the layer's record. If it needs a binding, returns the record's offset and that.
    pub(super) fn add_layer(
        &mut self,
        layer: &Layer,
        panel: &Panel,
        edges: Edges,
        mut options: u32,
        quad: &mut Quad,
    ) -> Option<(u32, Binding)> {
        let (flags, binding) = match &layer.paint {
            Paint::Solid(_) => (Flags::PLAIN, None),
            Paint::Gradient(gradient) => (
                Flags::DITHER.when(Ramp::of(gradient, layer.tile, scale_of(self.transform)).bands),
                None,
            ),
            Paint::Image(image) => {
                (Flags::IMAGE, Some(Binding::Image(self.hold_image(image, layer, &mut options))))
            }
            Paint::Shader(shader) => {
                let (program, animated) = (shader.program().clone(), shader.is_animated());
                let image =
                    shader.sampled_image().map(|image| self.hold_image(image, layer, &mut options));
                (Flags::SHADER, Some(Binding::Shader { program, animated, image }))
            }
        };
        quad.flags |= flags;
        let at = self.out.records.layer(layer, &panel.shape, edges, options);
        Some((at, binding?))
    }

    /// Uploads and leases the image that shows `image` at the layer's tile size, and returns it.
    fn hold_image(&mut self, image: &Image, layer: &Layer, options: &mut u32) -> Image {
        let size = [layer.tile.width(), layer.tile.height()];
        let size = size.map(|side| side * scale_of(self.transform));
        let image = self.cx.images.in_pixels(image, size, self.cx.rasterizer);
        self.holding.leases.extend(self.cx.images.lease(self.cx.gpu, &image, self.cx.stats));
        *options |= if self.cx.images.is_linear(&image) { records::DECODED } else { 0 };
        image
    }
}
