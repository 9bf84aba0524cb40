//! Runs the commands that vello records for a scene, in buffers that are sized to that scene.
//!
//! vello's own renderer takes 165 MiB for any scene, and keeps it.

use peniko::Color;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use vello::low_level::vello_encoding::{
    ConfigUniform, LineSoup, PathSegment, Resolver, SegmentCount, Tile,
};
use vello::low_level::{BufferProxy, Command, Render, ResourceId, ResourceProxy};

use super::demand::Capacities;
use super::kernels::Kernel;
use crate::render::texture::{FORMAT, size_of_view, texels};
use crate::render::{Gpu, RenderError, wgpu};

/// What calls to vello need on the device while they run. None of it outlives a call's results.
#[derive(Default)]
pub(super) struct Workspace {
    resolver: Resolver,
    /// By vello's name for each, which stands for one use within a call.
    buffers: FxHashMap<&'static str, wgpu::Buffer>,
    ramps: Option<wgpu::TextureView>,
    output: Option<wgpu::TextureView>,
}

impl Workspace {
    /// Encodes the drawing of `scene` into the top left of the returned texture. The commands must
    /// be submitted before the next call, which writes to the same buffers.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &vello::Scene,
        [width, height]: [u32; 2],
        capacities: Capacities,
    ) -> Result<wgpu::TextureView, RenderError> {
        let kernels = gpu.vello().kernels();
        let parameters = vello::RenderParams {
            base_color: Color::TRANSPARENT,
            width,
            height,
            antialiasing_method: vello::AaConfig::Area,
        };
        let mut render = Render::new();
        let (scene, resolver, ids) = (scene.encoding(), &mut self.resolver, &kernels.ids);
        let mut recording =
            render.render_encoding_coarse(scene, resolver, ids, &mut None, &parameters, false);
        let output_id = render.out_image().id;
        render.record_fine(ids, &mut recording);

        use wgpu::TextureUsages as Usages;
        let size = [width, height].map(|side| side.next_multiple_of(256).min(gpu.max_side()));
        let output = grown(gpu, &mut self.output, size, Usages::STORAGE_BINDING | Usages::COPY_SRC);
        let ramps = grown(gpu, &mut self.ramps, [1, 1], Usages::COPY_DST);
        let buffers = &mut self.buffers;
        let mut run = Run { gpu, buffers, config: None, output_id, output, ramps };
        let mut pass = None;
        for command in recording.into_commands() {
            match command {
                Command::Upload(proxy, bytes) => {
                    gpu.queue().write_buffer(&run.buffer(proxy), 0, &bytes);
                }
                Command::UploadUniform(proxy, bytes) => {
                    let config = resized(bytemuck::pod_read_unaligned(&bytes), capacities);
                    gpu.queue().write_buffer(&run.buffer(proxy), 0, bytemuck::bytes_of(&config));
                    run.config = Some(config);
                }
                Command::UploadImage(proxy, bytes) => {
                    let size = [proxy.width, proxy.height];
                    run.ramps = grown(gpu, &mut self.ramps, size, Usages::COPY_DST);
                    gpu.write(texels(&run.ramps, [0; 2]), size, &bytes);
                }
                Command::Clear(proxy, offset, size) => {
                    pass = None;
                    encoder.clear_buffer(&run.buffer(proxy), offset, size);
                }
                Command::Dispatch(id, (x, y, z), resources) => {
                    let pass = pass.get_or_insert_with(|| begin_pass(encoder));
                    run.bind(pass, kernels.get(id), &resources);
                    pass.dispatch_workgroups(x, y, z);
                }
                Command::DispatchIndirect(id, counts, offset, resources) => {
                    let pass = pass.get_or_insert_with(|| begin_pass(encoder));
                    run.bind(pass, kernels.get(id), &resources);
                    pass.dispatch_workgroups_indirect(&run.buffer(counts), offset);
                }
                Command::FreeBuffer(_) | Command::FreeImage(_) => {}
                _ => return Err(RenderError::Device("vello asked for an image or a read".into())),
            }
        }
        Ok(run.output)
    }

    pub fn bytes(&self) -> usize {
        let textures = [&self.ramps, &self.output].into_iter().flatten().map(size_of_view);
        let texels: u64 = textures.map(|[width, height]| u64::from(width * height)).sum();
        (4 * texels + self.buffers.values().map(wgpu::Buffer::size).sum::<u64>()) as usize
    }
}

/// The resources of one call.
struct Run<'a> {
    gpu: &'a Gpu,
    buffers: &'a mut FxHashMap<&'static str, wgpu::Buffer>,
    config: Option<ConfigUniform>,
    output_id: ResourceId,
    output: wgpu::TextureView,
    ramps: wgpu::TextureView,
}

impl Run<'_> {
    fn buffer(&mut self, proxy: BufferProxy) -> wgpu::Buffer {
        let size = self.config.and_then(|config| bytes_for(proxy.name, &config));
        let size = size.unwrap_or(proxy.size as usize);
        if let Some(held) = self.buffers.get(proxy.name).filter(|held| held.size() >= size as u64) {
            return held.clone();
        }
        use wgpu::BufferUsages as Usages;
        let usage = Usages::STORAGE | Usages::UNIFORM | Usages::INDIRECT;
        // The slack lets a scene grow a little from frame to frame in the same buffers.
        let buffer = self.gpu.buffer((size + size / 4).next_multiple_of(256), usage);
        self.buffers.insert(proxy.name, buffer.clone());
        buffer
    }

    fn bind(&mut self, pass: &mut wgpu::ComputePass<'_>, kernel: &Kernel, all: &[ResourceProxy]) {
        let buffers = all.iter().map(|resource| Some(self.buffer(*resource.as_buf()?)));
        let buffers: SmallVec<[_; 9]> = buffers.collect();
        let entries = (0..).zip(all).zip(&buffers).map(|((binding, proxy), buffer)| {
            let is_output = proxy.as_image().is_some_and(|image| image.id == self.output_id);
            let resource = match buffer {
                Some(buffer) => buffer.as_entire_binding(),
                None if is_output => wgpu::BindingResource::TextureView(&self.output),
                // No scene has images, so the ramps also stand in for vello's atlas of those.
                None => wgpu::BindingResource::TextureView(&self.ramps),
            };
            wgpu::BindGroupEntry { binding, resource }
        });
        let (layout, entries) = (&kernel.layout, &entries.collect::<SmallVec<[_; 9]>>());
        let group = wgpu::BindGroupDescriptor { label: None, layout, entries };
        pass.set_pipeline(&kernel.pipeline);
        pass.set_bind_group(0, &self.gpu.device().create_bind_group(&group), &[]);
    }
}

fn resized(config: ConfigUniform, capacities: Capacities) -> ConfigUniform {
    ConfigUniform {
        lines_size: capacities.lines,
        // A path is in no more bins than tiles.
        binning_size: capacities.tiles,
        tiles_size: capacities.tiles,
        seg_counts_size: capacities.segments,
        segments_size: capacities.segments,
        // Only nests of more than four clips spill.
        blend_size: 1,
        ptcl_size: capacities.commands(config.width_in_tiles * config.height_in_tiles),
        ..config
    }
}

/// The size that `config` implies for a buffer that vello gives a fixed one.
fn bytes_for(name: &str, config: &ConfigUniform) -> Option<usize> {
    let (count, size) = match name {
        "vello.lines_buf" => (config.lines_size, size_of::<LineSoup>()),
        "vello.info_bin_data_buf" => (config.layout.bin_data_start + config.binning_size, 4),
        "vello.tile_buf" => (config.tiles_size, size_of::<Tile>()),
        "vello.seg_counts_buf" => (config.seg_counts_size, size_of::<SegmentCount>()),
        "vello.segments_buf" => (config.segments_size, size_of::<PathSegment>()),
        "vello.blend_spill" => (config.blend_size, 4),
        "vello.ptcl_buf" => (config.ptcl_size, 4),
        _ => return None,
    };
    Some(count as usize * size)
}

/// The texture in `held`, which is first replaced if it is smaller than `size`.
fn grown(
    gpu: &Gpu,
    held: &mut Option<wgpu::TextureView>,
    size: [u32; 2],
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let old = held.as_ref().map_or([0; 2], size_of_view);
    let size = [0, 1].map(|axis| size[axis].max(old[axis]));
    held.take_if(|_| size != old);
    held.get_or_insert_with(|| gpu.texture(size, FORMAT, 1, usage)).clone()
}

fn begin_pass(encoder: &mut wgpu::CommandEncoder) -> wgpu::ComputePass<'static> {
    encoder.begin_compute_pass(&Default::default()).forget_lifetime()
}
