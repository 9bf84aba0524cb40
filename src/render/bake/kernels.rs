//! vello's published compute shaders, as pipelines of one device.

use vello::low_level::{FullShaders, ShaderId};
use vello_shaders::{BindType, ComputeShader, SHADERS};

use crate::render::texture::FORMAT;
use crate::render::{Gpu, wgpu};

pub(super) struct Kernel {
    pub pipeline: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
}

pub(super) struct Kernels {
    /// The names that vello's recordings use for `all`.
    pub ids: FullShaders,
    all: Vec<Kernel>,
}

impl Kernels {
    pub fn compile(gpu: &Gpu, cache: Option<&wgpu::PipelineCache>) -> Self {
        let mut all = Vec::new();
        let mut add = |shader: &ComputeShader<'static>| {
            all.push(Kernel::compile(gpu.device(), shader, cache));
            ShaderId(all.len() - 1)
        };
        let ids = FullShaders {
            pathtag_reduce: add(&SHADERS.pathtag_reduce),
            pathtag_reduce2: add(&SHADERS.pathtag_reduce2),
            pathtag_scan1: add(&SHADERS.pathtag_scan1),
            pathtag_scan: add(&SHADERS.pathtag_scan_small),
            pathtag_scan_large: add(&SHADERS.pathtag_scan_large),
            bbox_clear: add(&SHADERS.bbox_clear),
            flatten: add(&SHADERS.flatten),
            draw_reduce: add(&SHADERS.draw_reduce),
            draw_leaf: add(&SHADERS.draw_leaf),
            clip_reduce: add(&SHADERS.clip_reduce),
            clip_leaf: add(&SHADERS.clip_leaf),
            binning: add(&SHADERS.binning),
            tile_alloc: add(&SHADERS.tile_alloc),
            backdrop: add(&SHADERS.backdrop_dyn),
            path_count_setup: add(&SHADERS.path_count_setup),
            path_count: add(&SHADERS.path_count),
            coarse: add(&SHADERS.coarse),
            path_tiling_setup: add(&SHADERS.path_tiling_setup),
            path_tiling: add(&SHADERS.path_tiling),
            fine_area: Some(add(&SHADERS.fine_area)),
            fine_msaa8: None,
            fine_msaa16: None,
            pathtag_is_cpu: false,
        };
        Self { ids, all }
    }

    pub fn get(&self, id: ShaderId) -> &Kernel {
        &self.all[id.0]
    }
}

impl Kernel {
    fn compile(
        device: &wgpu::Device,
        shader: &ComputeShader<'static>,
        cache: Option<&wgpu::PipelineCache>,
    ) -> Self {
        let label = Some(&*shader.name);
        let source = wgpu::ShaderSource::Wgsl(shader.wgsl.code.clone());
        // SAFETY: These are vello's own shaders, which it too runs unchecked. They keep within the
        // sizes in their configuration, and `Workspace` makes each buffer at least that large.
        #[expect(unsafe_code, reason = "checks on every index and loop slow the stages down")]
        let module = unsafe {
            let descriptor = wgpu::ShaderModuleDescriptor { label, source };
            device.create_shader_module_trusted(descriptor, wgpu::ShaderRuntimeChecks::unchecked())
        };
        let entries = (0..).zip(shader.bindings.iter()).map(|(binding, &kind)| {
            let (visibility, ty) = (wgpu::ShaderStages::COMPUTE, binding_type(kind));
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        });
        let entries = &Vec::from_iter(entries);
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let layouts = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        };
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&layouts)),
            module: &module,
            entry_point: None,
            // The shaders set what they read of a workgroup's memory.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache,
        });
        Self { pipeline, layout }
    }
}

fn binding_type(kind: BindType) -> wgpu::BindingType {
    let buffer =
        |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let view_dimension = wgpu::TextureViewDimension::D2;
    match kind {
        BindType::Buffer => buffer(wgpu::BufferBindingType::Storage { read_only: false }),
        BindType::BufReadOnly => buffer(wgpu::BufferBindingType::Storage { read_only: true }),
        BindType::Uniform => buffer(wgpu::BufferBindingType::Uniform),
        BindType::Image => wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: FORMAT,
            view_dimension,
        },
        BindType::ImageRead => wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension,
            multisampled: false,
        },
    }
}
