//! Artworks, drawn by `vello_cpu` with their groups, clips and masks.

use std::rc::Rc;

use kurbo::{Affine, Rect, Shape as _};
use peniko::{BlendMode, Color, Compose, Fill, Mix};
use vello_cpu::{Pixmap, RenderContext, Resources};

use super::cpu::{Rasterizer, draw_path};
use super::{outline, tame};
use crate::display::{Bounds, Figure, Mark, Mask, Path, Pen, PlacedArtwork};

/// The pixel budget of one bake for luminance masks, each of which is rasterised separately. Masks
/// past the budget fall back to alpha masking.
const MAX_MASK_PIXELS: usize = 1 << 27;

struct ArtworkRasterizer {
    size: [u16; 2],
    transform: Affine,
    color: Color,
    mask_pixels: usize,
}

impl Rasterizer {
    pub fn artwork(&mut self, size: [u32; 2], placed: &PlacedArtwork, to_tile: Affine) -> Vec<u8> {
        let PlacedArtwork { artwork, area, shape, color } = placed;
        let (own, area) = (artwork.size, Rect::from(*area));
        let stretch =
            Affine::scale_non_uniform(area.width() / own.width, area.height() / own.height);
        let transform = to_tile * stretch.then_translate(area.origin().to_vec2());
        let corner = Rect::from(shape.rect).origin().to_vec2();
        let edge = Affine::translate(corner) * outline(shape, to_tile.spectral_norm());
        self.draw(size, "an SVG drawing", |context, _| {
            // Each clip is cut down to the tile's surroundings, so a huge one costs no more.
            let tile = Rect::new(0.0, 0.0, size[0].into(), size[1].into()).inflate(2.0, 2.0);
            let near = area.intersect(to_tile.inverse().transform_rect_bbox(tile));
            context.set_transform(to_tile);
            context.set_fill_rule(Fill::NonZero);
            context.push_clip_layer(&near.to_path(1.0));
            let is_cut = !shape.covers([0.0; 4], near.into());
            if is_cut {
                context.push_clip_layer(&edge);
            }
            let size = size.map(|side| side as u16);
            ArtworkRasterizer { size, transform, color: *color, mask_pixels: 0 }
                .marks(context, &artwork.marks);
            (0..=usize::from(is_cut)).for_each(|_| context.pop_layer());
        })
    }
}

impl ArtworkRasterizer {
    fn marks(&mut self, context: &mut RenderContext, marks: &[Mark]) {
        for mark in marks {
            let group = match mark {
                Mark::Figure(figure) => {
                    self.figure(context, figure);
                    continue;
                }
                Mark::Group(group) => group,
            };
            context.push_opacity_layer(group.opacity);
            self.masked(context, &group.marks, &group.masks);
            context.pop_layer();
        }
    }

    fn masked(&mut self, context: &mut RenderContext, marks: &[Mark], masks: &[Mask]) {
        let Some((mask, others)) = masks.split_first() else { return self.marks(context, marks) };
        let pixels = usize::from(self.size[0]) * usize::from(self.size[1]);
        if let [Mark::Figure(figure)] = &mask.marks[..]
            && let Pen::Fill(rule) = figure.pen
            && !mask.by_luminance
            && (figure.opacity, &figure.brush) == (1.0, &Color::BLACK.into())
        {
            context.set_transform(self.transform * figure.transform);
            context.set_fill_rule(rule);
            context.push_clip_layer(&self.path(figure).path);
            self.masked(context, marks, others);
        } else if mask.by_luminance && self.mask_pixels + pixels <= MAX_MASK_PIXELS {
            self.mask_pixels += pixels;
            let [width, height] = self.size;
            let (mut own, mut picture) =
                (RenderContext::new(width, height), Pixmap::new(width, height));
            self.marks(&mut own, &mask.marks);
            own.flush();
            own.render(&mut picture, &mut Resources::new());
            context.push_mask_layer(vello_cpu::Mask::new_luminance(&picture));
            self.masked(context, marks, others);
        } else {
            self.masked(context, marks, others);
            context.push_blend_layer(BlendMode::new(Mix::Normal, Compose::DestIn));
            self.marks(context, &mask.marks);
        }
        context.pop_layer();
    }

    fn figure(&self, context: &mut RenderContext, figure: &Figure) {
        if (self.transform * figure.transform).inverse().is_finite() {
            draw_path(context, &self.path(figure), self.transform);
        }
    }

    fn path(&self, figure: &Figure) -> Rc<Path> {
        let (rule, stroke) = match &figure.pen {
            Pen::Fill(rule) => (*rule, None),
            Pen::Stroke(stroke) => (Fill::NonZero, Some((**stroke).clone())),
        };
        let plain =
            Path::filled(figure.path.clone().into(), figure.brush_in(self.color), Bounds::NOTHING);
        tame(&Rc::new(Path { transform: figure.transform, stroke, rule, ..plain }), self.transform)
    }
}
