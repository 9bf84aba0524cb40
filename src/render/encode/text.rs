//! Text: a quad for each glyph, over its entry in the glyph atlas.

use std::hash::Hasher;
use std::rc::Rc;

use kurbo::{Affine, Point, Rect};
use peniko::Color;

use super::baked::Subject;
use super::{Binding, Encoder, Progress, Purpose};
use crate::display::{Border, Bounds, GlyphFace, GlyphRun, Glyphs, Layer, Panel};
use crate::render::atlas::Sheet;
use crate::render::bake::Content;
use crate::render::fill_analysis::{Edges, scale_of};
use crate::render::pixels::Pixels;
use crate::render::placement::{BakeKey, Placement};
use crate::render::quad::{Colors, Flags, Quad, rgba8};

/// The subpixel positions per pixel for glyphs: horizontal, and for transformed text vertical too.
const PHASES: i32 = 4;
/// Text with a larger em is baked a run at a time, as a path is.
const MAX_ATLAS_EM: u32 = 192;
/// No glyph is expected to reach further than this many ems from its origin.
const GLYPH_REACH: u32 = 12;
/// Text with a larger em is not drawn.
const MAX_EM: f32 = 1e6;

/// A face, its size, the linear part of its transform, and their hash. With a glyph's id and subpixel
/// phase, the hash makes up the glyph's cache key.
pub(super) type Face = (Rc<GlyphFace>, f32, [f64; 4], u64);

/// Rounds a point near the target to subpixel phases. Upright baselines snap to whole pixels.
#[inline]
fn snap(Point { x, y }: Point, upright: bool) -> [i32; 2] {
    // Every `f64` of this magnitude is an integer, so adding it leaves the rounded value in the low
    // bits. The 1e-7 makes halves always round up, not to even.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let nearest = |value: f64| (value + 1e-7 + WHOLE).to_bits() as i32;
    let phases = f64::from(PHASES);
    [nearest(x * phases), if upright { nearest(y) * PHASES } else { nearest(y * phases) }]
}

impl Encoder<'_, '_> {
    #[inline(always)]
    pub(super) fn glyphs(&mut self, glyphs: &Glyphs) {
        let scale = if self.site.shift.is_some() { 1.0 } else { scale_of(self.site.transform) };
        let em = glyphs.run.size * scale;
        if self.reach(glyphs.bounds).is_empty() || !(em > 0.0 && em < MAX_EM) {
            return;
        }
        if em > MAX_ATLAS_EM.min(self.cx.atlases.max_side(Sheet::Glyphs) / GLYPH_REACH) as f32 {
            return self.large_text(glyphs);
        }
        let painted = glyphs.layer.as_ref().map(|layer| self.painted_ink(glyphs, layer));
        // Colour glyphs take only the alpha of a solid colour, and nothing of a layer.
        let fill = if painted.is_some() { [255; 4] } else { rgba8(glyphs.color) };
        let solid = self.edgeless_quad(self.site.visible, Colors::fill(fill));
        let flags = painted.as_ref().map_or(Flags::GLYPH, |(ink, _)| ink.flags);
        for word in [solid.paint - self.span.paints.start, flags.0] {
            self.span.inks = (self.span.inks ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15);
        }
        self.span.plain_items += u32::from(painted.is_none());
        if self.purpose == Purpose::Encode {
            self.glyph_quads(glyphs, em, solid, painted.as_ref());
        }
    }

    #[inline(never)]
    fn glyph_quads(
        &mut self,
        glyphs: &Glyphs,
        em: f32,
        solid: Quad,
        painted: Option<&(Quad, Option<Binding>)>,
    ) {
        self.span.reads[Sheet::Glyphs as usize] = true;
        let face = self.face(&glyphs.run);
        let near =
            Rect::from(Bounds::from(self.site.visible).inflate((em + 1.0) * GLYPH_REACH as f32));
        let [right, bottom] = [self.site.visible.x1, self.site.visible.y1].map(i32::from);
        let (transform, upright) = (self.site.transform, self.site.shift.is_some());
        for glyph in &*glyphs.run.glyphs {
            let [x, y] = [glyphs.origin[0] + glyph.x, glyphs.origin[1] + glyph.y].map(f64::from);
            let origin = transform * Point { x, y };
            if !near.contains(origin) {
                continue;
            }
            let [x, y] = snap(origin, upright);
            let phase = [x & (PHASES - 1), y & (PHASES - 1)];
            let (x, y) = (x >> PHASES.ilog2(), y >> PHASES.ilog2());
            let key = u128::from(face) << 64
                | u128::from(glyph.id) << 32
                | (phase[1] * PHASES + phase[0]) as u128;
            let slot = self.cx.atlases.glyph(key).or_else(|| {
                self.rasterize(&glyphs.run, glyph.id, phase, key);
                self.cx.atlases.glyph(key)
            });
            let Some(slot) = slot else {
                self.span.progress = Progress::Partial;
                continue;
            };
            let (x, y) = (x + i32::from(slot.offset[0]), y + i32::from(slot.offset[1]));
            let [width, height] = slot.texels.size();
            let bounds = Pixels {
                x0: x.max(0).min(right) as u16,
                y0: y.max(0).min(bottom) as u16,
                x1: (x + width as i32).max(0).min(right) as u16,
                y1: (y + height as i32).max(0).min(bottom) as u16,
            };
            let to_atlas =
                [(i32::from(slot.texels.x0) - x) as i16, (i32::from(slot.texels.y0) - y) as i16];
            match painted {
                Some((ink, binding)) if slot.flags.any(Flags::MASK) => {
                    let quad = Quad { bounds, to_atlas, flags: ink.flags | slot.flags, ..*ink };
                    self.push_bound(quad, binding.as_ref());
                }
                _ => self.push(Quad { bounds, to_atlas, flags: slot.flags, ..solid }),
            }
        }
    }

    /// Neighbouring runs mostly share a face, so the last one's key is kept.
    #[inline]
    fn face(&mut self, GlyphRun { face, size, .. }: &GlyphRun) -> u64 {
        let [a, b, c, d, ..] = self.site.transform.as_coeffs();
        if let Some((last, last_size, linear, key)) = &self.cx.face
            && Rc::ptr_eq(last, face)
            && (last_size, *linear) == (size, [a, b, c, d])
        {
            return *key;
        }
        let mut key = BakeKey::default();
        key.doubles(&[a, b, c, d]);
        key.floats(&[*size, face.skew, face.embolden.into()]);
        key.0.write_u64(face.font.data.id());
        key.0.write_u32(face.font.index);
        key.0.write(bytemuck::cast_slice(&face.coords));
        self.cx.face.insert((face.clone(), *size, [a, b, c, d], key.0.finish())).3
    }

    /// Adds a glyph to the atlas, unless that is full.
    #[cold]
    fn rasterize(&mut self, run: &GlyphRun, id: u32, phase: [i32; 2], key: u128) {
        if self.cx.atlases.is_full() {
            return;
        }
        let [x, y] = phase.map(|phase| f64::from(phase) / f64::from(PHASES));
        let transform = self.site.transform.with_translation((x, y).into());
        let (slot, texels) =
            self.cx.rasterizer.glyph(run, id, transform, self.cx.atlases.max_side(Sheet::Glyphs));
        self.cx.stats.glyphs_rasterized += 1;
        self.cx.atlases.add_glyph(key, slot, Content::Texels(texels), self.out.quads.len());
    }

    /// A quad of `layer` alone, for glyphs to mask.
    #[inline(never)]
    fn painted_ink(&mut self, glyphs: &Glyphs, layer: &Layer) -> (Quad, Option<Binding>) {
        let mut flags = Flags::PANEL | Flags::MASK;
        let shape = glyphs.bounds.into();
        let panel = Panel { shape, color: Color::TRANSPARENT, layers: None, border: Border::NONE };
        let room = glyphs.bounds.inflate(glyphs.run.size).into();
        let record = self.out.records.panel_head(self.site.transform, &room, [0.0; 4]);
        // Ink that overhangs a single tile takes the colour of the tile's edge.
        let tiled = Edges::of(layer, &panel).tiled;
        let edges = Edges {
            tiled: [0, 1].map(|axis| tiled[axis] && layer.period[axis].is_some()),
            inset: false,
        };
        let (at, binding) = self.add_layer(layer, &panel, edges, 0, &mut flags).unzip();
        self.out.records.end_panel(record, at);
        (self.quad(self.site.visible, flags, Colors::CLEAR, record), binding)
    }

    #[inline(never)]
    fn large_text(&mut self, glyphs: &Glyphs) {
        let (color, (quad, binding)) = match &glyphs.layer {
            Some(layer) => (Color::WHITE, self.painted_ink(glyphs, layer)),
            None => (glyphs.color, (self.edgeless_quad(self.site.visible, Colors::WHITE), None)),
        };
        let placement = Placement::new(glyphs.bounds.into(), self.site.transform);
        let mut key = placement.key();
        key.0.write_u64(self.face(&glyphs.run));
        for glyph in &*glyphs.run.glyphs {
            key.0.write_u32(glyph.id);
            key.floats(&[glyph.x, glyph.y]);
        }
        key.floats(&glyphs.origin);
        key.floats(&color.components);
        let origin = Affine::translate((f64::from(glyphs.origin[0]), f64::from(glyphs.origin[1])));
        let subject = Subject { placement, key: key.0.finish(), max_tile: Subject::MAX_TILE };
        self.tiles(subject, quad, binding.as_ref(), |to_tile, _| {
            (Content::Text(glyphs.run.clone(), color, to_tile * origin), None)
        });
    }
}
