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

/// The content of one atlas slot. Transforms map into the slot's pixel coordinates.
pub(super) enum Content {
    /// Premultiplied rows.
    Texels(Vec<u8>),
    /// A drawing for the compute pipeline, with its estimated work.
    Compute(Drawing, f64),
    Cpu(Drawing),
    /// Text that is too large to be kept glyph by glyph.
    Text(GlyphRun, Color, Affine),
    Artwork(Rc<PlacedArtwork>, Affine),
}

impl Content {
    /// Chooses the compute pipeline if `compute` allows it. The CPU takes drawings that exceed one
    /// call's budget, and all drawings if the driver refuses the pipeline.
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

    /// Fills the atlas slots of `stage`. Commands that sample the old contents must already have
    /// been submitted.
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
    // A render attachment can be cleared on the GPU, which is quicker than copying zeros.
    let usage = wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::RENDER_ATTACHMENT;
    gpu.texture([side; 2], FORMAT, 1, usage)
}
