//! Quads that show what vello bakes, and the bakes of panels' fills.

use std::rc::Rc;

use kurbo::{Affine, Point, Rect, Shape as _, Vec2};
use peniko::color::PremulColor;
use peniko::{Brush, ColorStop};

use super::{Binding, Encoder, Progress, Purpose};
use crate::display::{Bounds, Geometry, Layer, Paint, Panel, Path};
use crate::render::atlas::{Pins, Sheet, Slot};
use crate::render::bake::{self, Content, Drawing};
use crate::render::bakeable::Bakeable;
use crate::render::pixels::Pixels;
use crate::render::placement::Placement;
use crate::render::quad::{Flags, Quad};

/// Something to bake. It is cut into tiles, of which only those that are painted are baked.
pub(super) struct Subject {
    pub placement: Placement,
    pub key: u64,
    pub max_tile: u32,
}

impl Subject {
    pub const MAX_TILE: u32 = 2048;
}

impl Encoder<'_, '_> {
    pub(super) fn baked_fill(
        &mut self,
        panel: &Panel,
        fill: &Bakeable,
        quad: Quad,
        binding: Option<&Binding>,
    ) {
        let (compute, gpu) = (self.cx.compute, self.cx.gpu);
        let (placement @ Placement { area, transform }, key) = (fill.placement, fill.key);
        let subject = Subject { placement, key, max_tile: Subject::MAX_TILE };
        self.tiles(subject, quad, binding, |to_tile, size| {
            // Where the fragment pass owns the edge, the fill covers every pixel that it may read.
            let path = Rc::new(if fill.outlined {
                bake::outline(&panel.shape, transform.spectral_norm())
            } else {
                transform.inverse() * area.with_origin(Point::ZERO).inflate(1.0, 1.0).to_path(1.0)
            });
            let bounds = path.control_box().into();
            let color =
                (panel.color.components[3] > 0.0).then_some((panel.color.into(), Affine::IDENTITY));
            let layers = panel.layers.iter().flat_map(|layers| layers.iter());
            let brushes =
                color.into_iter().chain(layers.filter_map(|layer| brush(layer, panel.shape.rect)));
            let paths = brushes.map(|(brush, brush_transform)| {
                Rc::new(Path { brush_transform, ..Path::filled(path.clone(), brush, bounds) })
            });
            let drawing = Drawing { paths: paths.collect(), transform: to_tile };
            (Content::of(drawing, size, compute, gpu), None)
        });
    }

    /// Pushes the part of `quad` that lies over each tile. For a tile that is not in the atlas,
    /// `make` gets the transform into the tile and its size, and returns the content.
    pub(super) fn tiles(
        &mut self,
        Subject { placement, key, max_tile }: Subject,
        quad: Quad,
        binding: Option<&Binding>,
        mut make: impl FnMut(Affine, [u32; 2]) -> (Content, Pins),
    ) {
        let side = f64::from(self.cx.atlases.max_side(Sheet::Bakes).min(max_tile));
        let (area, corner) = (placement.area, placement.area.origin().to_vec2());
        let seen = Rect::from(Bounds::from(quad.bounds)).intersect(area) - corner;
        if !(seen.width() > 0.0 && seen.height() > 0.0) {
            return;
        }
        self.span.reads[Sheet::Bakes as usize] = true;
        let range = |from: f64, to: f64| (from / side) as u32..(to / side).ceil() as u32;
        for (column, row) in
            range(seen.y0, seen.y1).flat_map(|y| range(seen.x0, seen.x1).map(move |x| (x, y)))
        {
            let offset = Vec2::new(column.into(), row.into()) * side;
            let tile = (Rect::new(0.0, 0.0, side, side) + offset + corner).intersect(area);
            let bounds = Pixels::touching(tile.into()).intersect(quad.bounds);
            let key = u128::from(key) << 64 | u128::from(row) << 32 | u128::from(column);
            let found = self.cx.atlases.bake(key).or_else(|| {
                let on_layer = bounds.moved(self.site.offset);
                let is_painted = self.site.has_margin
                    || self.cx.areas.iter().any(|area| area.overlaps(on_layer));
                if !is_painted || self.purpose == Purpose::Recolor || self.cx.atlases.is_full() {
                    return None;
                }
                let size = [tile.width() as u32, tile.height() as u32];
                let (content, pins) = make(placement.transform.then_translate(-offset), size);
                let flags =
                    Flags::BAKED | Flags::STRAIGHT.when(matches!(content, Content::Compute(..)));
                let slot = Slot { texels: Pixels::sized(size), offset: [0; 2], flags };
                self.cx.atlases.add_bake((key, pins), slot, content, self.out.quads.len())
            });
            let Some((Slot { texels, flags, .. }, lease)) = found else {
                self.span.progress = Progress::Partial;
                continue;
            };
            self.holding.leases.push(lease);
            let to_atlas =
                [f64::from(texels.x0) - tile.x0, f64::from(texels.y0) - tile.y0].map(|d| d as i16);
            self.push_bound(Quad { bounds, to_atlas, flags: quad.flags | flags, ..quad }, binding);
        }
    }
}

/// The layer's paint, and its transform to coordinates that start at the top left of `panel`.
fn brush(layer: &Layer, panel: Bounds) -> Option<(Brush, Affine)> {
    let point = |[x, y]: [f32; 2]| Point::new(x.into(), y.into());
    let to_panel =
        Affine::translate(point([layer.tile.x0 - panel.x0, layer.tile.y0 - panel.y0]).to_vec2());
    let gradient = match &layer.paint {
        Paint::Solid(color) => return Some(((*color).into(), to_panel)),
        Paint::Gradient(gradient) => gradient,
        Paint::Image(_) | Paint::Shader(_) => return None,
    };
    let (mut brush, transform) = match gradient.geometry {
        Geometry::Linear { start, end } => {
            (peniko::Gradient::new_linear(point(start), point(end)), to_panel)
        }
        Geometry::Radial { center, radii: [x, y], span: [from, to] } => (
            peniko::Gradient::new_two_point_radial(Point::ZERO, from * x, Point::ZERO, to * x),
            to_panel
                .pre_translate(point(center).to_vec2())
                .pre_scale_non_uniform(1.0, (y / x).into()),
        ),
        Geometry::Conic { .. } => return None,
    };
    brush.stops.extend(gradient.stops.iter().map(|stop| {
        let color = PremulColor::<peniko::color::Srgb>::new(stop.color).un_premultiply();
        ColorStop::from((stop.offset, color))
    }));
    Some((brush.into(), transform))
}
