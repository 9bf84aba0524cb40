//! Fills the atlases' textures: with vello's compute pipeline, or with `vello_cpu`.

mod artwork;
mod compute;
mod cpu;
mod demand;
mod kernels;
mod path;
mod shaders;
mod workspace;

use std::rc::Rc;

use kurbo::Affine;
use peniko::Color;

pub(super) use compute::{CALL_PATHS, SHALLOW};
pub(super) use cpu::Rasterizer;
use demand::Demand;
pub(super) use path::{outline, points, tame};
pub(crate) use shaders::Refusal;
pub(super) use shaders::{Readiness, Shaders};
use workspace::Workspace;

use super::atlas::Stage;
use super::texture::{FORMAT, size_of_view, texels};
use super::{Gpu, RenderError, RenderStats, wgpu};
use crate::display::{GlyphRun, Path, PlacedArtwork};

/// Calls to vello that are at most this many frames apart share a workspace.
const KEPT_FRAMES: u32 = 8;

/// The content of one atlas slot. Transforms map into the slot's pixel coordinates.
pub(super) enum Content {
    /// Premultiplied rows.
    Texels(Vec<u8>),
    /// A drawing for the compute pipeline, with the room that it needs there.
    Compute(Drawing, Demand),
    Cpu(Drawing),
    /// Text that is too large to be kept glyph by glyph.
    Text(GlyphRun, Color, Affine),
    Artwork(Rc<PlacedArtwork>, Affine),
}

impl Content {
    /// Chooses the compute pipeline if `compute` allows it. The CPU takes drawings that exceed one
    /// call's budget, and all drawings if the driver refuses the pipeline.
    pub fn of(drawing: Drawing, size: [u32; 2], compute: bool, gpu: &Gpu) -> Self {
        let fits = compute && drawing.paths.len() <= CALL_PATHS;
        match fits.then(|| Demand::of(&drawing, size)).flatten() {
            Some(demand) if gpu.vello().prepare(gpu, Refusal::KeepsDevice) => {
                Self::Compute(drawing, demand)
            }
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
    workspace: Option<Workspace>,
    /// For how many more frames with no call to vello the workspace is kept.
    frames_left: u32,
}

impl Baker {
    pub fn new(gpu: &Gpu) -> Self {
        let textures = [1, 1].map(|side| atlas_texture(gpu, side));
        Self { textures, rasterizer: Rasterizer::new(), workspace: None, frames_left: 0 }
    }

    /// Gives up vello's workspace, unless calls are following one another, as in a pan.
    pub fn end_frame(&mut self, has_called: bool) {
        if self.frames_left == 0 {
            self.rest();
        }
        self.frames_left =
            if has_called { KEPT_FRAMES } else { self.frames_left.saturating_sub(1) };
    }

    pub fn rest(&mut self) {
        (self.workspace, self.frames_left) = (None, 0);
    }

    pub fn workspace_bytes(&self) -> usize {
        self.workspace.as_ref().map_or(0, Workspace::bytes)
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
            let mut call = compute::Call::new(gpu, texture, &mut self.workspace);
            for (place, content) in pending {
                stats.cpu_bakes +=
                    usize::from(!matches!(content, Content::Compute(..) | Content::Texels(_)));
                let bytes = match content {
                    Content::Compute(drawing, demand) => {
                        call.add(&drawing, demand, place, stats)?;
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
