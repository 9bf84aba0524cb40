//! Fills the atlases' textures: with vello's compute pipeline, or with `vello_cpu`.

mod artwork;
mod compute;
mod cpu;
mod path;
mod shaders;

use std::rc::Rc;

use kurbo::Affine;
use peniko::Color;

pub(super) use compute::{CALL_PATHS, SHALLOW};
pub(super) use cpu::Rasterizer;
pub(super) use path::{outline, points, tame};
pub(super) use shaders::{Readiness, Shaders};

use super::atlas::Stage;
use super::texture::{FORMAT, size_of_view, texels};
use super::{Gpu, RenderError, RenderStats, wgpu};
use crate::display::{GlyphRun, Path, PlacedArtwork};

/// What goes in one slot. Transforms lead to the slot's own pixels.
pub(super) enum Content {
    /// Premultiplied rows.
    Texels(Vec<u8>),
    /// For the compute pipeline, with its share of a call.
    Compute(Drawing, f64),
    Cpu(Drawing),
    /// Text that is too large to be kept glyph by glyph.
    Text(Rc<GlyphRun>, Color, Affine),
    Artwork(Rc<PlacedArtwork>, Affine),
}

impl Content {
    /// The CPU draws what is too much for one call to the compute pipeline, and everything where
    /// the driver refuses that pipeline.
    pub fn of(drawing: Drawing, size: [u32; 2], compute: bool, gpu: &Gpu) -> Self {
        match compute.then(|| compute::work(&drawing, size)).flatten() {
            Some(work) if gpu.vello().prepare(gpu) => Self::Compute(drawing, work),
            _ => Self::Cpu(drawing),
        }
    }
}

pub(super) struct Drawing {
    pub paths: Vec<Rc<Path>>,
    pub transform: Affine,
}

pub(super) struct Baker {
    /// One for each [`Sheet`](super::atlas::Sheet).
    pub textures: [wgpu::TextureView; 2],
    pub rasterizer: Rasterizer,
    scratch: Option<wgpu::TextureView>,
}

impl Baker {
    pub fn new(gpu: &Gpu) -> Self {
        let textures = [1, 1].map(|side| atlas_texture(gpu, side));
        Self { textures, rasterizer: Rasterizer::new(), scratch: None }
    }

    /// Whatever reads the atlases as they were must have been submitted.
    pub fn run(
        &mut self,
        gpu: &Gpu,
        stage: Stage,
        stats: &mut RenderStats,
    ) -> Result<(), RenderError> {
        for (texture, (side, pending)) in self.textures.iter_mut().zip(stage.sheets) {
            if !pending.is_empty() && size_of_view(texture) != [side; 2] {
                *texture = atlas_texture(gpu, side);
            }
            let mut call = compute::Call::new(gpu, texture, &mut self.scratch);
            for (place, content) in pending {
                stats.cpu_bakes +=
                    usize::from(!matches!(content, Content::Compute(..) | Content::Texels(_)));
                let bytes = match content {
                    Content::Compute(drawing, work) => {
                        call.add(&drawing, work, place, stats)?;
                        continue;
                    }
                    Content::Texels(bytes) => bytes,
                    Content::Cpu(drawing) => self.rasterizer.paths(place.size(), &drawing),
                    Content::Artwork(placed, transform) => {
                        self.rasterizer.artwork(place.size(), &placed, transform)
                    }
                    Content::Text(run, color, transform) => {
                        self.rasterizer.text(place.size(), &run, &run.glyphs, color, transform)
                    }
                };
                stats.bytes_uploaded +=
                    gpu.write(texels(texture, place.origin()), place.size(), &bytes);
            }
            call.run(stats)?;
        }
        Ok(())
    }
}

fn atlas_texture(gpu: &Gpu, side: u32) -> wgpu::TextureView {
    // As an attachment it can be zeroed on the device, which is quicker than by copies.
    let usage = wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::RENDER_ATTACHMENT;
    gpu.texture([side; 2], FORMAT, 1, usage)
}
