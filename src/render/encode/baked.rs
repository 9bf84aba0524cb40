//! Quads that show what vello bakes: fills, paths and very large text.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::rc::Rc;

use kurbo::{Affine, Point, Rect, Shape as _, Vec2};
use peniko::color::{ColorSpaceTag, PremulColor};
use peniko::{Brush, ColorStop, Fill};

use super::{Binding, Encoder};
use crate::display::{Bounds, Geometry, Layer, Paint, Panel, Path};
use crate::render::atlas::{Sheet, Slot};
use crate::render::bake::{self, Content, Drawing};
use crate::render::pixels::Pixels;
use crate::render::quad::{Flags, Quad};
use crate::render::route::{Bakeable, Placement};

/// A larger bake is cut into tiles, of which only the visible ones are drawn.
const MAX_TILE: u32 = 2048;
/// Equal paths up to this length, such as icons, share a bake. A longer one is known by its address.
const MAX_HASHED_ELEMENTS: usize = 256;

impl Encoder<'_, '_> {
    pub(super) fn baked_fill(
        &mut self,
        panel: &Panel,
        fill: &Bakeable,
        quad: Quad,
        binding: Option<&Binding>,
    ) {
        let compute = self.cx.compute;
        let Placement { area, transform } = fill.placement;
        self.tiles(
            fill.placement,
            fill.key,
            Quad { color: [255; 4], ..quad },
            binding,
            |to_tile, size| {
                // Where the fragment pass owns the edge, the fill covers every pixel that it may read.
                let path = Rc::new(if fill.outlined {
                    bake::outline(&panel.shape, transform.spectral_norm())
                } else {
                    transform.inverse()
                        * area.with_origin(Point::ZERO).inflate(1.0, 1.0).to_path(1.0)
                });
                let color = (panel.color.components[3] > 0.0)
                    .then_some((panel.color.into(), Affine::IDENTITY));
                let layers = panel.layers.iter().flat_map(|layers| layers.iter());
                let brushes = color
                    .into_iter()
                    .chain(layers.filter_map(|layer| brush(layer, panel.shape.rect)));
                let paths = brushes.map(|(brush, brush_transform)| {
                    let (path, transform, bounds) =
                        (path.clone(), Affine::IDENTITY, Bounds::NOTHING);
                    Rc::new(Path {
                        path,
                        transform,
                        brush_transform,
                        brush,
                        stroke: None,
                        rule: Fill::NonZero,
                        bounds,
                    })
                });
                content(Drawing { paths: paths.collect(), transform: to_tile }, size, compute)
            },
        );
    }

    pub(super) fn path(&mut self, path: &Rc<Path>) {
        if !(self.transform * path.transform).is_finite() || !path.brush_transform.is_finite() {
            return;
        }
        let placement = Placement::new(path.bounds.into(), self.transform);
        let mut key = placement.key();
        match path.path.elements() {
            short if short.len() <= MAX_HASHED_ELEMENTS => {
                for &element in short {
                    discriminant(&element).hash(&mut key.0);
                    bake::points(element).for_each(|Point { x, y }| key.doubles(&[x, y]));
                }
            }
            _ => key.0.write_usize(Rc::as_ptr(&path.path).addr()),
        }
        key.doubles(&path.transform.as_coeffs());
        key.0.write_u8(path.rule as u8);
        if let Some(stroke) = &path.stroke {
            key.doubles(&[stroke.width, stroke.miter_limit, stroke.dash_offset]);
            key.doubles(&stroke.dash_pattern);
            key.0.write(&[stroke.join as u8, stroke.start_cap as u8, stroke.end_cap as u8]);
        }
        match &path.brush {
            Brush::Solid(color) => key.floats(&color.components),
            _ => key.0.write_usize(Rc::as_ptr(path).addr()),
        }
        // The compute pipeline mixes colours only in sRGB, and drops images when its atlas is full.
        let compute = self.cx.compute
            && match &path.brush {
                Brush::Solid(_) => true,
                Brush::Gradient(gradient) => gradient.interpolation_cs == ColorSpaceTag::Srgb,
                Brush::Image(_) => false,
            };
        let quad = Quad { bounds: self.visible, ..Quad::new(Flags::PLAIN, [255; 4]) };
        let mut tamed = None;
        self.tiles(placement, key.0.finish(), quad, None, |transform, size| {
            let tamed = tamed.get_or_insert_with(|| bake::tame(path, transform));
            content(Drawing { paths: vec![tamed.clone()], transform }, size, compute)
        });
        if tamed.is_some() {
            self.cx.atlases.pin(Rc::downgrade(path) as _);
            self.cx.atlases.pin(Rc::downgrade(&path.path) as _);
        }
    }

    /// Pushes the part of `quad` over each tile. `make` gives a tile that the atlas lacks, from
    /// the transform to it and its size.
    pub(super) fn tiles(
        &mut self,
        placement: Placement,
        key: u64,
        quad: Quad,
        binding: Option<&Binding>,
        mut make: impl FnMut(Affine, [u32; 2]) -> Content,
    ) {
        let side = f64::from(self.cx.atlases.max_side(Sheet::Bakes).min(MAX_TILE));
        let (area, corner) = (placement.area, placement.area.origin().to_vec2());
        let seen = Rect::from(Bounds::from(quad.bounds)).intersect(area) - corner;
        if !(seen.width() > 0.0 && seen.height() > 0.0) {
            return;
        }
        let range = |from: f64, to: f64| (from / side) as u32..(to / side).ceil() as u32;
        for (column, row) in
            range(seen.y0, seen.y1).flat_map(|y| range(seen.x0, seen.x1).map(move |x| (x, y)))
        {
            let offset = Vec2::new(column.into(), row.into()) * side;
            let tile = (Rect::new(0.0, 0.0, side, side) + offset + corner).intersect(area);
            let key = u128::from(key) << 64 | u128::from(row) << 32 | u128::from(column);
            let slot = self.cx.atlases.get(Sheet::Bakes, key).or_else(|| {
                let size = [tile.width() as u32, tile.height() as u32];
                let to_tile = placement.transform.then_translate(-offset);
                let content = (!self.cx.atlases.is_full()).then(|| make(to_tile, size))?;
                let flags =
                    Flags::BAKED | Flags::STRAIGHT.when(matches!(content, Content::Compute(..)));
                let slot = Slot { texels: Pixels::sized(size), offset: [0; 2], flags };
                self.cx.atlases.insert((Sheet::Bakes, key), slot, content, self.out.quads.len())
            });
            if let Some(Slot { texels, flags, .. }) = slot {
                let to_atlas = [f64::from(texels.x0) - tile.x0, f64::from(texels.y0) - tile.y0]
                    .map(|d| d as i16);
                let bounds = Pixels::touching(tile.into()).intersect(quad.bounds);
                self.push_bound(
                    Quad { bounds, to_atlas, flags: quad.flags | flags, ..quad },
                    binding,
                );
            }
        }
    }
}

/// What is too much for one call to the compute pipeline is drawn on the CPU.
fn content(drawing: Drawing, [width, height]: [u32; 2], compute: bool) -> Content {
    let tiles = f64::from((width / 16 + 2) * (height / 16 + 2));
    let work =
        || drawing.paths.iter().map(|path| tiles + bake::work(path, drawing.transform)).sum();
    match compute.then(work) {
        Some(work) if work <= bake::CALL_WORK => Content::Compute(drawing, work),
        _ => Content::Cpu(drawing),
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
