//! Panels. Each takes the cheapest kind of quad that draws it exactly.

use super::records::{self, PlainBox};
use super::{Baking, Binding, Encoder};
use crate::Image;
use crate::display::{Border, CornerShape, Gradient, Layer, Paint, Panel};
use crate::render::atlas::Sheet;
use crate::render::bakeable::Bakeable;
use crate::render::fill_analysis::{Edges, Ramp, is_opaque, scale_of};
use crate::render::pixels::{Pixels, nearest};
use crate::render::quad::{Colors, Flags, Quad, rgba8};

/// The least area for which a software adapter draws a plain panel's interior in a call of its own,
/// which skips the shape's coverage.
const MIN_FLAT_AREA: usize = 1 << 14;

fn needs_binding(paint: &Paint) -> bool {
    matches!(paint, Paint::Image(_) | Paint::Shader(_))
}

#[inline(always)]
pub(super) fn colors_of(panel: &Panel) -> Colors {
    Colors { fill: rgba8(panel.color), border: rgba8(panel.border.color) }
}

fn border_paint(panel: &Panel) -> Option<&Paint> {
    panel.border.sides.as_ref()?.paint.as_ref()
}

/// The panel's shape and border, if they are simple enough.
#[inline(always)]
pub(super) fn plain_box(panel: &Panel, shift: Option<[f32; 2]>) -> Option<PlainBox> {
    const LARGEST: f32 = 4095.0;
    let smaller = |a: f32, b: f32| if a < b { a } else { b };
    let (Some([x, y]), None) = (shift, &panel.border.sides) else { return None };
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
    plain.then(|| PlainBox {
        rect: shape.rect.translate(x, y),
        radii: nearest(shape.radii.map(|[radius, _]| 16.0 * radius), u16::MAX),
        border: (16.0 * width + 0.5) as u16,
    })
}

/// Layers that a plain box can draw.
pub(super) enum PlainLayers<'a> {
    None,
    /// One smooth gradient with no edge of its own. `origin` is its tile's, within the panel.
    Smooth {
        gradient: &'a Gradient,
        origin: [f32; 2],
        bands: bool,
    },
}

impl<'a> PlainLayers<'a> {
    #[inline(always)]
    pub fn of(panel: &Panel, layers: &'a [Layer]) -> Option<Self> {
        let [layer] = layers else { return layers.is_empty().then_some(Self::None) };
        let Paint::Gradient(gradient) = &layer.paint else { return None };
        let (rect, tile) = (panel.shape.rect, layer.tile);
        let Ramp { hard, bands, .. } = Ramp::of(gradient, tile, 1.0);
        let origin = [tile.x0 - rect.x0, tile.y0 - rect.y0];
        let is_smooth = !hard && Edges::of(layer, panel) == Edges::default();
        is_smooth.then_some(Self::Smooth { gradient, origin, bands })
    }
}

/// The pixels and colours of a quad that has no kind yet.
#[derive(Clone, Copy)]
struct Face {
    bounds: Pixels,
    colors: Colors,
}

impl Encoder<'_, '_> {
    #[inline(always)]
    pub(super) fn panel(&mut self, panel: &Panel) {
        let bounds = self.reach(panel.shape.rect);
        if bounds.is_empty() {
            return;
        }
        let colors = colors_of(panel);
        let (face, layers) = (Face { bounds, colors }, panel.layers.as_deref().unwrap_or_default());
        if colors.fill[3] == 0 && layers.is_empty() {
            return self.hollow_panel(panel, face);
        }
        if !self.cx.baking.spares(panel) && self.baked_panel(panel, face) {
            return;
        }
        self.span.fragment_fills = self.span.fragment_fills.saturating_add(1);
        if let Some(shape) = plain_box(panel, self.site.shift)
            && let Some(plain) = PlainLayers::of(panel, layers)
        {
            let quad = self.plain_quad(shape, plain, face);
            self.out.quads.push(quad);
            if self.cx.software && layers.is_empty() && bounds.area() >= MIN_FLAT_AREA {
                self.split_off_flat_core(panel);
            } else {
                self.span.plain_items += 1;
                self.clip_last();
            }
        } else if !self.cored_panel(panel, layers, face) {
            self.layered_panel(panel, layers, face);
        }
    }

    /// Whether a gradient is dithered is in its record, so that another one needs no other quad.
    #[inline(always)]
    fn plain_quad(&mut self, shape: PlainBox, layers: PlainLayers<'_>, face: Face) -> Quad {
        let records = &mut self.out.records;
        let (record, flags) = match layers {
            PlainLayers::None => (records.plain_box(shape, Flags::PLAIN), Flags::BOXED),
            PlainLayers::Smooth { gradient, origin, bands } => {
                let record = records.plain_box(shape, Flags::DITHER.when(bands));
                records.0.extend(records::smooth_head(gradient, origin));
                records.0.extend(records::stops(gradient));
                (record, Flags::BOXED | Flags::RAMP)
            }
        };
        self.quad(face.bounds, flags, face.colors, record)
    }

    /// Splits the last quad, which is all of `panel`.
    #[inline(never)]
    fn split_off_flat_core(&mut self, panel: &Panel) {
        let Some(quad) = self.out.quads.pop() else { return };
        let core = self.core(quad.bounds, &panel.shape, panel.border.widths);
        self.push_ring(quad, core, None);
        if let Some(bounds) = core {
            self.push(Quad { bounds, flags: Flags::FLAT, ..quad });
        }
    }

    /// Has vello draw the fill, if it can do so exactly.
    #[inline(never)]
    fn baked_panel(&mut self, panel: &Panel, mut face: Face) -> bool {
        let solids = self.cx.baking == Baking::Everything;
        let max_side = self.cx.atlases.max_side(Sheet::Bakes);
        let fill = Bakeable::of(panel, self.site.transform, solids, max_side);
        let Some(fill) = fill.filter(|fill| !self.cx.unsettled.contains_key(&fill.key)) else {
            return false;
        };
        self.span.vello_fills = self.span.vello_fills.saturating_add(1);
        face.colors.fill = [255; 4];
        let (quad, binding) = match fill.outlined {
            true => (self.edgeless_quad(face.bounds, Colors::WHITE), None),
            false => self.edge(panel, face),
        };
        self.baked_fill(panel, &fill, quad, binding.as_ref());
        true
    }

    /// Draws a large panel whose shape or border alone is unusual, with a plain quad in the middle.
    #[inline(never)]
    fn cored_panel(&mut self, panel: &Panel, layers: &[Layer], face: Face) -> bool {
        let (Some([x, y]), Some(bounds)) =
            (self.site.shift, self.core(face.bounds, &panel.shape, panel.border.widths))
        else {
            return false;
        };
        let Some(plain) = PlainLayers::of(panel, layers) else { return false };
        let shape = PlainBox { rect: panel.shape.rect.translate(x, y), radii: [0; 4], border: 0 };
        let middle = self.plain_quad(shape, plain, Face { bounds, ..face });
        self.push(middle);
        let (quad, binding) = self.general_quad(panel, layers, face);
        self.push_ring(quad, Some(bounds), binding.as_ref());
        true
    }

    #[inline(never)]
    fn hollow_panel(&mut self, panel: &Panel, face: Face) {
        if panel.border.widths != [0.0; 4] {
            let (quad, binding) = self.edge(panel, face);
            let core = self.core(quad.bounds, &panel.shape, panel.border.widths);
            self.push_ring(quad, core, binding.as_ref());
        }
    }

    /// A quad with the panel's shape and border, but none of its layers.
    fn edge(&mut self, panel: &Panel, face: Face) -> (Quad, Option<Binding>) {
        match plain_box(panel, self.site.shift) {
            Some(shape) => (self.plain_quad(shape, PlainLayers::None, face), None),
            None => self.general_quad(panel, &[], face),
        }
    }

    /// A quad can bind one image or shader, so each further one starts another quad on top.
    #[inline(never)]
    fn layered_panel(&mut self, panel: &Panel, mut layers: &[Layer], mut face: Face) {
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
            let lower_layers: Vec<_> = layers[..end].iter().map(moved).collect();
            let (quad, binding) = self.general_quad(&lower, &lower_layers, face);
            self.push_bound(quad, binding.as_ref());
            (layers, face.colors.fill) = (&layers[end..], [0; 4]);
        }
        let (quad, binding) = self.general_quad(panel, layers, face);
        self.push_bound(quad, binding.as_ref());
    }

    /// A quad whose record has the panel's shape and border, whatever they are, with `layers`.
    fn general_quad(
        &mut self,
        panel: &Panel,
        layers: &[Layer],
        face: Face,
    ) -> (Quad, Option<Binding>) {
        let mut flags = Flags::PANEL;
        let record =
            self.out.records.panel_head(self.site.transform, &panel.shape, panel.border.widths);
        if let Some(sides) = &panel.border.sides {
            flags |= Flags::SIDES;
            self.out.records.sides(panel.border.widths, sides);
        }
        let jumps = |layer: &&Layer| match &layer.paint {
            _ if Edges::of(layer, panel).tiled != [false; 2] => true,
            Paint::Gradient(gradient) => {
                Ramp::of(gradient, layer.tile, scale_of(self.site.transform)).hard
            }
            _ => false,
        };
        flags |= Flags::SEAMS.when(layers.len() > 1 && layers.iter().filter(jumps).count() > 1);
        let mut bound = None;
        for layer in layers {
            bound = self.add_layer(layer, panel, Edges::of(layer, panel), 0, &mut flags).or(bound);
        }
        if let Some(paint) = border_paint(panel) {
            let layer = Layer {
                paint: paint.clone(),
                tile: panel.shape.rect,
                period: [None; 2],
                inset: [0.0; 4],
            };
            bound = self
                .add_layer(&layer, panel, Edges::default(), records::BORDER, &mut flags)
                .or(bound);
        }
        let (at, binding) = bound.unzip();
        self.out.records.end_panel(record, at);
        (self.quad(face.bounds, flags, face.colors, record), binding)
    }

    /// Writes the layer's record, and adds what it uses to `quad_flags`. If it needs a binding,
    /// returns the record's offset and that.
    pub(super) fn add_layer(
        &mut self,
        layer: &Layer,
        panel: &Panel,
        edges: Edges,
        mut options: u32,
        quad_flags: &mut Flags,
    ) -> Option<(u32, Binding)> {
        let (flags, binding) = match &layer.paint {
            Paint::Solid(_) => (Flags::PLAIN, None),
            Paint::Gradient(gradient) => (
                Flags::DITHER
                    .when(Ramp::of(gradient, layer.tile, scale_of(self.site.transform)).bands),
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
        *quad_flags |= flags;
        let at = self.out.records.layer(layer, &panel.shape, edges, options);
        Some((at, binding?))
    }

    /// Uploads and leases the image that shows `image` at the layer's tile size, and returns it.
    fn hold_image(&mut self, image: &Image, layer: &Layer, options: &mut u32) -> Image {
        let size = [layer.tile.width(), layer.tile.height()];
        let size = size.map(|side| side * scale_of(self.site.transform));
        let image = self.cx.images.in_pixels(image, size, self.cx.rasterizer);
        self.holding.leases.extend(self.cx.images.lease(self.cx.gpu, &image, self.cx.stats));
        *options |= if self.cx.images.is_linear(&image) { records::DECODED } else { 0 };
        image
    }
}
