//! Calls to vello's compute pipeline, each kept within a budget of memory.
//!
//! vello overwrites the whole of its target, so a call draws into a scratch texture, and each bake
//! is then copied to its slot.

use etagere::{AtlasAllocator, size2};
use kurbo::{Affine, Rect, Vec2};
use peniko::{Brush, Fill, GradientKind};

use super::Drawing;
use super::demand::Demand;
use super::workspace::Workspace;
use crate::render::pixels::Pixels;
use crate::render::texture::{extent, texels};
use crate::render::{Gpu, RenderError, RenderStats, wgpu};

/// The most paths in one call. Each gradient takes a row of vello's ramp texture, and every device
/// allows this many rows.
pub(in crate::render) const CALL_PATHS: usize = 2048;
const CALL_SIZE: [u32; 2] = [4096, 2048];
/// The most overlapping paths that surely fit the initial command list of a 16-pixel vello tile.
/// Longer lists spill into a buffer that a call must also find room for.
pub(in crate::render) const SHALLOW: usize = 8;

pub(super) struct Call<'a> {
    gpu: &'a Gpu,
    atlas: &'a wgpu::TextureView,
    workspace: &'a mut Option<Workspace>,
    load: Option<Load>,
}

struct Load {
    scene: vello::Scene,
    space: AtlasAllocator,
    /// Each bake's origin in the scratch texture, and the atlas slot to copy it to.
    copies: Vec<([u32; 2], Pixels)>,
    size: [u32; 2],
    paths: usize,
    demand: Demand,
}

impl<'a> Call<'a> {
    pub fn new(
        gpu: &'a Gpu,
        atlas: &'a wgpu::TextureView,
        workspace: &'a mut Option<Workspace>,
    ) -> Self {
        Self { gpu, atlas, workspace, load: None }
    }

    /// Adds `drawing` to the pending call, first running that call if it has no room left.
    pub fn add(
        &mut self,
        drawing: &Drawing,
        demand: Demand,
        slot: Pixels,
        stats: &mut RenderStats,
    ) -> Result<(), RenderError> {
        if !self.load.as_mut().is_some_and(|load| load.add(drawing, demand, slot)) {
            self.run(stats)?;
            let added = self.load.insert(Load::new(self.gpu.max_side())).add(drawing, demand, slot);
            debug_assert!(added, "one bake fits in a call");
        }
        Ok(())
    }

    pub fn run(&mut self, stats: &mut RenderStats) -> Result<(), RenderError> {
        let Some(load) = self.load.take() else { return Ok(()) };
        let gpu = self.gpu;
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let (workspace, capacities) =
            (self.workspace.get_or_insert_default(), load.demand.capacities());
        let scratch = &workspace.draw(gpu, &mut encoder, &load.scene, load.size, capacities)?;
        for &(from, slot) in &load.copies {
            let to = texels(self.atlas, slot.origin());
            encoder.copy_texture_to_texture(texels(scratch, from), to, extent(slot.size()));
        }
        gpu.queue().submit([encoder.finish()]);
        stats.vello_calls += 1;
        stats.vello_bakes += load.copies.len();
        Ok(())
    }
}

impl Load {
    fn new(max_side: u32) -> Self {
        let [width, height] = CALL_SIZE.map(|side| side.min(max_side) as i32);
        let space = AtlasAllocator::new(size2(width, height));
        Self {
            scene: vello::Scene::new(),
            space,
            copies: Vec::new(),
            size: [0; 2],
            paths: 0,
            demand: Demand::default(),
        }
    }

    fn add(&mut self, drawing: &Drawing, demand: Demand, slot: Pixels) -> bool {
        self.paths += drawing.paths.len();
        self.demand = self.demand + demand;
        let [width, height] = slot.size();
        let room = self.space.allocate(size2(width as i32, height as i32));
        let Some(room) = room.filter(|_| self.paths <= CALL_PATHS && self.demand.fits_a_call())
        else {
            return false;
        };
        let [x, y] = [room.rectangle.min.x as u32, room.rectangle.min.y as u32];
        self.size = [self.size[0].max(x + width), self.size[1].max(y + height)];
        self.copies.push(([x, y], slot));

        let to_room = Affine::translate((f64::from(x), f64::from(y)));
        let edge = Rect::new(0.0, 0.0, width.into(), height.into());
        self.scene.push_clip_layer(Fill::NonZero, to_room, &edge);
        for path in &drawing.paths {
            let transform = to_room * drawing.transform * path.transform;
            let brush = corrected(&path.brush, transform * path.brush_transform);
            let brush = Some(transform.inverse() * brush).filter(Affine::is_finite);
            match &path.stroke {
                Some(stroke) => {
                    self.scene.stroke(stroke, transform, &path.brush, brush, &*path.path)
                }
                None => self.scene.fill(path.rule, transform, &path.brush, brush, &*path.path),
            }
        }
        self.scene.pop_layer();
        true
    }
}

/// The transform to give vello for it to draw `brush` as `to_pixels` places it.
fn corrected(brush: &Brush, mut to_pixels: Affine) -> Affine {
    // vello transforms only a linear gradient's end points, so its bands stay perpendicular to the
    // line between them. A rotation and uniform scale onto the true bands' normal give the same
    // offsets as the full transform.
    if let Brush::Gradient(peniko::Gradient { kind: GradientKind::Linear(line), .. }) = brush {
        let (along, [a, b, c, d, ..]) = (line.end - line.start, to_pixels.inverse().as_coeffs());
        let slope = Vec2::new(along.dot((a, b).into()), along.dot((c, d).into()));
        to_pixels = Affine::translate(-line.start.to_vec2())
            .then_rotate(slope.angle() - along.angle())
            .then_scale(along.length() / slope.length())
            .then_translate((to_pixels * line.start).to_vec2());
    }
    // vello samples a brush at a pixel's corner, not its centre.
    to_pixels.then_translate(Vec2::splat(-0.5))
}
