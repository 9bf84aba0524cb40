//! Records passes on a stack of surfaces: the target, and the layers above it.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::pipelines::Effect;
use super::pixels::Pixels;
use super::texture::{Surface, begin_pass, size_of_view};
use super::{Gpu, wgpu};

/// The slots in the uniform buffer. Commands are submitted whenever all have been used.
const VIEWS: usize = 256;
/// The bytes per uniform slot. A `View` fits, and no device needs an alignment above half of this.
const VIEW_STRIDE: usize = 512;

/// The uniforms of a render pass. `view.wgsl` mirrors this layout.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct View {
    pub origin: [f32; 2],
    pub extent: [f32; 2],
    pub region: [i32; 4],
    pub corner: [f32; 2],
    pub stride: f32,
    pub amount: f32,
    pub time: f32,
    pub scale: f32,
    pub is_endless: u32,
    pub count: u32,
    pub data: [[f32; 4]; 20],
}

/// The buffer that holds one submission's views.
#[derive(Clone)]
pub(super) struct Views {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl Views {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer(VIEWS * VIEW_STRIDE, wgpu::BufferUsages::UNIFORM);
        let size = wgpu::BufferSize::new(size_of::<View>() as u64);
        let binding =
            wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset: 0, size });
        Self { group: gpu.pipelines().bind(&gpu.pipelines().view_layout, [binding]), buffer }
    }
}

#[derive(Clone)]
pub(super) struct Layer {
    pub surface: Surface,
    /// The target's pixel at the surface's top left. A kept layer's may have moved off the target.
    pub origin: [i32; 2],
    /// The target's pixels that may be drawn.
    pub area: Pixels,
    /// An offset added to x and y of `origin` and `area`, so that pixels above or left of the
    /// target still have unsigned coordinates.
    pub margin: f32,
    /// The colour that the next render pass on this layer clears to, if any.
    pub clear: Option<wgpu::Color>,
}

impl Layer {
    /// A layer that has `area` at the top left of `surface`, and starts out transparent.
    pub fn new(surface: Surface, area: Pixels, margin: f32) -> Self {
        let (origin, clear) = ([area.x0.into(), area.y0.into()], Some(wgpu::Color::TRANSPARENT));
        Self { surface, origin, area, margin, clear }
    }

    /// Where the target's `pixels` are in the surface, as corner and size.
    pub fn region(&self, pixels: Pixels) -> [u32; 4] {
        let ([x, y], [width, height]) = (pixels.origin(), pixels.size());
        [(x as i32 - self.origin[0]) as u32, (y as i32 - self.origin[1]) as u32, width, height]
    }
}

/// The pipeline and source texture that are bound to draw quads.
#[derive(Clone, PartialEq)]
pub(super) struct Tools {
    pub pipeline: wgpu::RenderPipeline,
    pub source: wgpu::BindGroup,
}

pub(super) struct PassRecorder<'a> {
    gpu: &'a Gpu,
    views: Views,
    pub base: View,
    staged: Vec<[u8; VIEW_STRIDE]>,
    // The pass must be dropped before its encoder.
    pass: Option<wgpu::RenderPass<'static>>,
    encoder: Option<wgpu::CommandEncoder>,
    /// What is bound for quads, or `None` if the pass is not set up for them.
    tools: Option<Tools>,
    /// The number of quads drawn since the last submission.
    pub unsent_quads: usize,
    pub top: Layer,
    below: Vec<Layer>,
}

impl<'a> PassRecorder<'a> {
    pub fn new(gpu: &'a Gpu, views: Views, base: View, top: Layer) -> Self {
        let (staged, pass, encoder, tools, below) = Default::default();
        Self { gpu, views, base, staged, pass, encoder, tools, unsent_quads: 0, top, below }
    }

    pub fn push(&mut self, layer: Layer) {
        self.end_pass();
        self.below.push(std::mem::replace(&mut self.top, layer));
    }

    /// Pushes `layer` with its area made transparent. The rest of its surface stays as it is, unless
    /// it is due to be cleared.
    pub fn push_erased(&mut self, layer: Layer, unused: &wgpu::BindGroup) {
        self.push(layer);
        if self.top.clear.is_none() {
            self.erase(self.top.area, wgpu::Color::TRANSPARENT, unused);
        }
    }

    pub fn pop(&mut self) -> Layer {
        self.end_pass();
        std::mem::replace(&mut self.top, self.below.pop().expect("a layer was pushed"))
    }

    /// The layer that has `above` others over it.
    pub fn layer(&self, above: usize) -> &Layer {
        self.below.get(self.below.len().saturating_sub(above)).unwrap_or(&self.top)
    }

    /// Limits drawing to `area`, and fills that with `color`.
    pub fn erase(&mut self, area: Pixels, color: wgpu::Color, unused: &wgpu::BindGroup) {
        self.top.area = area;
        let pipeline = self.gpu.pipelines().effect(Effect::Erase);
        let pass = self.prepare(View::default(), area);
        pass.set_blend_constant(color);
        fill(pass, &pipeline, &[unused]);
    }

    pub fn effect(&mut self, effect: Effect, source: &wgpu::BindGroup, view: View, area: Pixels) {
        let pipeline = self.gpu.pipelines().effect(effect);
        self.fill(&pipeline, &[source], view, area);
    }

    /// Blends `area` of `layer`, which has the margin of the top layer, over that.
    pub fn blend(&mut self, layer: &Layer, opacity: f32, area: Pixels) {
        let [x, y] = [0, 1].map(|axis| self.top.origin[axis] - layer.origin[axis]);
        let view = View { region: [x, y, 0, 0], amount: opacity, ..View::default() };
        self.effect(Effect::BlendGroup, &layer.surface.source, view, area);
    }

    /// Runs a pipeline that takes no quads.
    pub fn fill(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        sources: &[&wgpu::BindGroup],
        view: View,
        area: Pixels,
    ) {
        fill(self.prepare(view, area), pipeline, sources);
    }

    pub fn quads(
        &mut self,
        tools: Tools,
        buffer: &wgpu::Buffer,
        sheets: &wgpu::BindGroup,
        quads: Range<u32>,
    ) {
        let old = self.tools.take();
        if old.is_none() {
            let pass = self.prepare(self.base, self.top.area);
            pass.set_bind_group(2, sheets, &[]);
            pass.set_vertex_buffer(0, buffer.slice(..));
        }
        self.unsent_quads += quads.len();
        let pass = self.pass();
        if old.as_ref() != Some(&tools) {
            pass.set_pipeline(&tools.pipeline);
            pass.set_bind_group(1, &tools.source, &[]);
        }
        pass.draw(0..4, quads);
        self.tools = Some(tools);
    }

    pub fn submit(&mut self) {
        self.end_pass();
        if let Some(encoder) = self.encoder.take() {
            self.gpu.queue().write_buffer(&self.views.buffer, 0, self.staged.as_flattened());
            self.gpu.queue().submit([encoder.finish()]);
            self.staged.clear();
            self.unsent_quads = 0;
        }
    }

    /// Binds `view` as the uniforms for the top surface, and sets the scissor rectangle to `area`.
    fn prepare(&mut self, view: View, area: Pixels) -> &mut wgpu::RenderPass<'static> {
        if self.staged.len() == VIEWS {
            self.submit();
        }
        let origin = self.top.origin.map(|at| at as f32);
        let extent = size_of_view(&self.top.surface.view).map(|side| side as f32);
        let mut slot = [0; VIEW_STRIDE];
        slot[..size_of::<View>()].copy_from_slice(bytemuck::bytes_of(&View {
            origin,
            extent,
            ..view
        }));
        let (offset, group) = (self.staged.len() * VIEW_STRIDE, self.views.group.clone());
        self.staged.push(slot);
        self.tools = None;
        let [x, y, width, height] = self.top.region(area);
        let pass = self.pass();
        pass.set_bind_group(0, &group, &[offset as u32]);
        pass.set_scissor_rect(x, y, width, height);
        pass
    }

    fn pass(&mut self) -> &mut wgpu::RenderPass<'static> {
        self.pass.get_or_insert_with(|| {
            let encoder = self.encoder.get_or_insert_with(|| {
                self.gpu.device().create_command_encoder(&Default::default())
            });
            begin_pass(encoder, &self.top.surface.view, self.top.clear.take())
        })
    }

    /// Ends the render pass. A pending clear still runs if nothing was drawn.
    fn end_pass(&mut self) {
        if self.top.clear.is_some() {
            self.pass();
        }
        (self.pass, self.tools) = (None, None);
    }
}

fn fill(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    sources: &[&wgpu::BindGroup],
) {
    pass.set_pipeline(pipeline);
    (1..).zip(sources).for_each(|(index, source)| pass.set_bind_group(index, *source, &[]));
    pass.draw(0..3, 0..1);
}
