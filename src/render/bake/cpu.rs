//! Paths and glyphs, drawn by `vello_cpu`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use kurbo::{Affine, Stroke};
use peniko::{Brush, Color};
use vello_cpu::{ImageSource, PaintType, PixmapMut, RenderContext, Resources};

use super::Drawing;
use crate::display::{Glyph, GlyphRun, Path};
use crate::render::atlas::Slot;
use crate::render::pixels::Pixels;
use crate::render::quad::Flags;

pub(in crate::render) struct Rasterizer {
    context: RenderContext,
    resources: Resources,
}

impl Rasterizer {
    pub(super) fn new() -> Self {
        Self { context: RenderContext::new(1, 1), resources: Resources::new() }
    }

    pub(super) fn paths(&mut self, size: [u32; 2], drawing: &Drawing) -> Vec<u8> {
        self.draw(size, "a path", |context, _| {
            drawing.paths.iter().for_each(|path| draw_path(context, path, drawing.transform));
        })
    }

    /// Draws `glyphs` in the font and style of `run`.
    pub(super) fn text(
        &mut self,
        size: [u32; 2],
        run: &GlyphRun,
        glyphs: &[Glyph],
        color: Color,
        transform: Affine,
    ) -> Vec<u8> {
        self.draw(size, "text with a corrupt font", |context, resources| {
            context.set_transform(transform);
            context.set_paint(color);
            context.set_stroke(Stroke::new(f64::from(run.size) / 24.0));
            // Hinting moves outlines only up and down, to sharpen stems that lie along the grid.
            let upright = transform.as_coeffs()[..4] == [1.0, 0.0, 0.0, 1.0];
            let glyphs = glyphs.iter().map(|&Glyph { id, x, y }| vello_cpu::Glyph { id, x, y });
            for outline in [false].into_iter().chain(run.face.embolden.then_some(true)) {
                let pen = context
                    .glyph_run(resources, &run.face.font)
                    .font_size(run.size)
                    .normalized_coords(&run.face.coords)
                    .hint(upright)
                    .glyph_transform(Affine::skew(-f64::from(run.face.skew), 0.0));
                let drawn = if outline {
                    pen.stroke_glyphs(glyphs.clone())
                } else {
                    pen.fill_glyphs(glyphs.clone())
                };
                if let Err(error) = drawn {
                    tracing::debug!("some glyphs were not drawn: {error:?}");
                }
            }
        })
    }

    /// One glyph in white, trimmed to its ink. `transform` moves it by less than a pixel.
    pub fn glyph(
        &mut self,
        run: &GlyphRun,
        id: u32,
        transform: Affine,
        max_side: u32,
    ) -> (Slot, Vec<u8>) {
        let em = (f64::from(run.size) * transform.spectral_norm()) as u32 + 2;
        // Nearly every glyph fits the first bitmap. If ink touches the edge, a larger one is tried.
        let mut side = (3 * em).min(max_side);
        loop {
            let origin = [side / 3, side / 2];
            let placed =
                transform.then_translate((f64::from(origin[0]), f64::from(origin[1])).into());
            let bytes =
                self.text([side; 2], run, &[Glyph { id, x: 0.0, y: 0.0 }], Color::WHITE, placed);
            let rows = || bytes.as_chunks::<4>().0.chunks(side as usize);
            let ink = (0..).zip(rows()).fold(Pixels::NONE, |ink, (y0, row)| {
                let inked = |texel: &[u8; 4]| texel[3] != 0;
                let Some(x0) = row.iter().position(inked) else { return ink };
                let x1 = row.iter().rposition(inked).unwrap_or(x0) + 1;
                ink.union(Pixels { x0: x0 as u16, y0, x1: x1 as u16, y1: y0 + 1 })
            });
            if ink.is_empty() {
                return Default::default();
            }
            if (ink.x0.min(ink.y0) == 0 || u32::from(ink.x1.max(ink.y1)) == side) && side < max_side
            {
                side = (2 * side).min(max_side);
                continue;
            }
            let kept = rows().take(ink.y1.into()).skip(ink.y0.into());
            let texels =
                kept.map(|row| &row[ink.x0.into()..ink.x1.into()]).collect::<Vec<_>>().concat();
            let white = texels.iter().all(|texel| *texel == [texel[3]; 4]);
            let offset = [0, 1].map(|axis| ink.origin()[axis] as i16 - origin[axis] as i16);
            let flags = Flags::GLYPH | Flags::MASK.when(white);
            return (Slot { texels: ink, offset, flags }, texels.into_flattened());
        }
    }

    /// Rasterises `paint`. Bad data can make `vello_cpu` panic, which is caught so that only this
    /// picture is lost.
    pub(super) fn draw(
        &mut self,
        size: [u32; 2],
        subject: &str,
        paint: impl FnOnce(&mut RenderContext, &mut Resources),
    ) -> Vec<u8> {
        let [width, height] = size.map(|side| side as u16);
        let mut bytes = vec![0; 4 * usize::from(width) * usize::from(height)];
        let drawn = catch_unwind(AssertUnwindSafe(|| {
            let size = Some((width, height));
            self.context.reset_with(vello_cpu::ResetOptions { size, ..Default::default() });
            paint(&mut self.context, &mut self.resources);
            self.context.flush();
            if let Some(pixmap) = PixmapMut::new(width, height, &mut bytes) {
                self.context.render(pixmap, &mut self.resources);
            }
        }));
        if drawn.is_err() {
            crate::log_error(format_args!("cannot draw {subject}"));
            *self = Self::new();
        }
        bytes
    }
}

pub(super) fn draw_path(context: &mut RenderContext, path: &Path, transform: Affine) {
    context.set_transform(transform * path.transform);
    context.set_paint_transform(path.brush_transform);
    context.set_paint(match &path.brush {
        Brush::Solid(color) => PaintType::Solid(*color),
        Brush::Gradient(gradient) => PaintType::Gradient(gradient.clone()),
        Brush::Image(brush) => PaintType::Image(vello_cpu::Image {
            image: ImageSource::from_peniko_image_data(&brush.image),
            sampler: brush.sampler,
        }),
    });
    context.set_fill_rule(path.rule);
    match &path.stroke {
        Some(stroke) => {
            context.set_stroke(stroke.clone());
            context.stroke_path(&path.path);
        }
        None => context.fill_path(&path.path),
    }
}
