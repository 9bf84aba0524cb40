//! Render pipelines, each compiled when a frame first needs it.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::pass_recorder::View;
use super::quad::{Flags, Quad};
use super::source::{filter_source, quad_source};
use super::validations::Subject;
use super::{Composite, Gpu, wgpu};
use crate::display::Program;
use crate::display::{BlendMode, Join};

/// Live editing of a shader makes a pipeline per edit, so past this many pipelines those of apps'
/// shaders are evicted.
const MAX_PIPELINES: usize = 256;

pub(super) const EFFECTS: &str = concat!(
    include_str!("shaders/view.wgsl"),
    include_str!("shaders/screen.wgsl"),
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/picture.wgsl"),
    include_str!("shaders/effects.wgsl"),
    include_str!("shaders/blend.wgsl"),
);
pub(super) const PRESENT: &str =
    concat!(include_str!("shaders/screen.wgsl"), include_str!("shaders/present.wgsl"));

/// A pass that fills the scissor rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    Erase,
    BlendGroup,
    Blur,
    /// Applies colour matrices and composites, in any mode that fixed-function blending can do.
    Recolor(Join),
    /// Composites in a blend mode whose shader must read the layer below.
    Blend,
}

/// The source and destination blend factors for `join`.
fn blend_state(join: Join) -> wgpu::BlendState {
    use wgpu::BlendFactor::*;
    let (src_factor, dst_factor) = match join {
        Join::Over(BlendMode::PlusLighter) => (One, One),
        Join::Over(_) => (One, OneMinusSrcAlpha),
        Join::Keep => (Zero, SrcAlpha),
        Join::Erase => (Zero, OneMinusSrcAlpha),
        Join::Outside => (OneMinusDstAlpha, Zero),
        Join::Either => (OneMinusDstAlpha, OneMinusSrcAlpha),
    };
    let both = wgpu::BlendComponent { src_factor, dst_factor, ..wgpu::BlendComponent::REPLACE };
    wgpu::BlendState { color: both, alpha: both }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PipelineKey {
    Quads(Flags),
    Program(Flags, u64),
    Filter(u64),
    Effect(Effect),
    Present(wgpu::TextureFormat, Composite),
}

pub(super) struct Pipelines {
    device: wgpu::Device,
    /// The texture format of every surface.
    pub format: wgpu::TextureFormat,
    pub view_layout: wgpu::BindGroupLayout,
    pub source_layout: wgpu::BindGroupLayout,
    pub sheets_layout: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
    compiled: Mutex<FxHashMap<PipelineKey, wgpu::RenderPipeline>>,
    /// The programs that a browser refused after they had been put to use.
    withdrawn: Mutex<FxHashSet<u64>>,
}

struct Recipe<'a> {
    source: String,
    fragment: Option<&'a str>,
    layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    format: wgpu::TextureFormat,
    blend: Option<wgpu::BlendState>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let layout = |visibility, types: &[wgpu::BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
            device.create_bind_group_layout(&descriptor)
        };
        let texture = |sample_type| wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let colors = texture(wgpu::TextureSampleType::Float { filterable: true });
        let table = texture(wgpu::TextureSampleType::Uint);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let view = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<View>() as u64),
        };
        Self {
            device: device.clone(),
            format,
            view_layout: layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[view]),
            source_layout: layout(wgpu::ShaderStages::FRAGMENT, &[colors, sampler]),
            sheets_layout: layout(
                wgpu::ShaderStages::VERTEX_FRAGMENT,
                &[table, colors, colors, table],
            ),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            compiled: Mutex::default(),
            withdrawn: Mutex::default(),
        }
    }

    /// Binds `resources` in order.
    pub fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }

    /// Compiles a quad pipeline without caching it.
    pub fn compile_quads(
        &self,
        gpu: &Gpu,
        features: Flags,
        program: Option<&Program>,
    ) -> wgpu::RenderPipeline {
        self.compile(Recipe {
            source: quad_source(features, program, gpu.is_software()),
            fragment: None,
            layouts: &[&self.view_layout, &self.source_layout, &self.sheets_layout].map(Some),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &Quad::ATTRIBUTES,
            })],
            format: self.format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        })
    }

    /// The cached quad pipeline. If the device refuses an app's `program`, its paint is grey.
    pub fn quads(
        &self,
        gpu: &Gpu,
        features: Flags,
        program: Option<&Program>,
    ) -> wgpu::RenderPipeline {
        let compile = || self.compile_quads(gpu, features, program);
        let Some(program) = program else {
            return self.cached(PipelineKey::Quads(features), compile);
        };
        self.cached(PipelineKey::Program(features, program.id), || {
            self.compile_for_app(gpu, program, compile)
                .unwrap_or_else(|| self.quads(gpu, features, None))
        })
    }

    /// The cached filter pipeline. If the device refuses `program`, the filter changes nothing.
    pub fn filter(&self, gpu: &Gpu, program: &Program) -> wgpu::RenderPipeline {
        let compile = |program| {
            self.compile(Recipe {
                source: filter_source(program),
                fragment: Some("shader_filter"),
                layouts: &[&self.view_layout, &self.source_layout].map(Some),
                buffers: &[],
                format: self.format,
                blend: None,
            })
        };
        self.cached(PipelineKey::Filter(program.id), || {
            self.compile_for_app(gpu, program, || compile(Some(program)))
                .unwrap_or_else(|| compile(None))
        })
    }

    pub fn effect(&self, effect: Effect) -> wgpu::RenderPipeline {
        let constant = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::Constant,
            ..wgpu::BlendComponent::REPLACE
        };
        let (fragment, blend) = match effect {
            Effect::Erase => ("erase", Some(wgpu::BlendState { color: constant, alpha: constant })),
            Effect::BlendGroup => ("blend_group", Some(blend_state(Join::OVER))),
            Effect::Blur => ("blur", None),
            Effect::Recolor(join) => ("recolor", Some(blend_state(join))),
            Effect::Blend => ("blend", Some(blend_state(Join::OVER))),
        };
        let layouts = [&self.view_layout, &self.source_layout, &self.source_layout].map(Some);
        self.cached(PipelineKey::Effect(effect), || {
            self.compile(Recipe {
                source: EFFECTS.into(),
                fragment: Some(fragment),
                layouts: &layouts[..if effect == Effect::Blend { 3 } else { 2 }],
                buffers: &[],
                format: self.format,
                blend,
            })
        })
    }

    pub fn present(&self, format: wgpu::TextureFormat, how: Composite) -> wgpu::RenderPipeline {
        let over = how == Composite::Over;
        let fragment = match (super::texture::is_linear(format), over) {
            (false, _) => "copy_encoded",
            (true, false) => "copy_linear",
            (true, true) => "blend_linear",
        };
        self.cached(PipelineKey::Present(format, how), || {
            self.compile(Recipe {
                source: PRESENT.into(),
                fragment: Some(fragment),
                layouts: &[Some(&self.source_layout)],
                buffers: &[],
                format,
                blend: over.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            })
        })
    }

    pub fn count(&self) -> usize {
        self.compiled.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// Evicts a program's pipelines, and from now on treats it as having failed to compile.
    pub fn withdraw(&self, program: u64) {
        self.withdrawn.lock().unwrap_or_else(PoisonError::into_inner).insert(program);
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        compiled.retain(
            |key, _| !matches!(*key, PipelineKey::Program(_, id) | PipelineKey::Filter(id) if id == program),
        );
    }

    fn compile_for_app(
        &self,
        gpu: &Gpu,
        program: &Program,
        compile: impl FnOnce() -> wgpu::RenderPipeline,
    ) -> Option<wgpu::RenderPipeline> {
        if self.withdrawn.lock().unwrap_or_else(PoisonError::into_inner).contains(&program.id) {
            return None;
        }
        let subject = Subject::Program(program.id);
        let compiled = gpu.try_compiling(subject, || Ok(Program::with_stack(compile)));
        compiled.inspect_err(|error| subject.log_refusal(gpu, error)).ok()
    }

    fn cached(
        &self,
        key: PipelineKey,
        compile: impl FnOnce() -> wgpu::RenderPipeline,
    ) -> wgpu::RenderPipeline {
        let compiled = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pipeline) = compiled().get(&key) {
            return pipeline.clone();
        }
        let pipeline = compile();
        let mut compiled = compiled();
        if compiled.len() >= MAX_PIPELINES {
            compiled
                .retain(|key, _| !matches!(key, PipelineKey::Program(..) | PipelineKey::Filter(_)));
        }
        compiled.entry(key).or_insert(pipeline).clone()
    }

    fn compile(&self, recipe: Recipe<'_>) -> wgpu::RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(recipe.source.into());
        let module =
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: recipe.layouts,
            ..Default::default()
        });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.fragment.unwrap_or("quads")),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: recipe.buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: recipe.fragment,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: recipe.blend,
                    ..recipe.format.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
