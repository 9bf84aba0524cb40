//! Making, filling and pooling textures.

use super::{Gpu, wgpu};

/// Atlases and images hold sRGB-encoded values, which the device leaves as is. So do surfaces.
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Whether shaders see linear light in a texture of this format.
pub(super) fn is_linear(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
}

pub(super) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

pub(super) fn size_of_view(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// A place in a texture, for copies.
pub(super) fn texels(view: &wgpu::TextureView, [x, y]: [u32; 2]) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x, y, z: 0 };
    wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() }
}

/// The format of surfaces is that of most windows, so that presenting one is a plain copy.
pub(super) fn surface_format(backend: wgpu::Backend) -> wgpu::TextureFormat {
    if backend == wgpu::Backend::Gl { FORMAT } else { wgpu::TextureFormat::Bgra8Unorm }
}

impl Gpu {
    /// A texture that shaders can read, and that has `usage` too.
    pub(super) fn texture(
        &self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        mip_level_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device().create_texture(&wgpu::TextureDescriptor {
            label: Some("cloisonne"),
            size: extent(size),
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    pub(super) fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device().create_buffer(&wgpu::BufferDescriptor {
            label: Some("cloisonne"),
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Writes rows with no padding, and returns the number of bytes.
    pub(super) fn write(
        &self,
        to: wgpu::TexelCopyTextureInfo<'_>,
        size: [u32; 2],
        bytes: &[u8],
    ) -> usize {
        let bytes_per_row = Some((bytes.len() / size[1] as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue().write_texture(to, bytes, layout, extent(size));
        bytes.len()
    }

    /// Makes `view` the `source` that shaders read.
    pub(super) fn bind_source(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let pipelines = self.pipelines();
        let sampler = wgpu::BindingResource::Sampler(&pipelines.sampler);
        pipelines
            .bind(&pipelines.source_layout, [wgpu::BindingResource::TextureView(view), sampler])
    }
}

pub(super) fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'static> {
    let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let color_attachments = &[Some(attachment)];
    let descriptor = wgpu::RenderPassDescriptor { color_attachments, ..Default::default() };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

/// A texture that is drawn to and then read.
#[derive(Clone, Debug)]
pub(super) struct Surface {
    pub view: wgpu::TextureView,
    pub source: wgpu::BindGroup,
}

impl Surface {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usages;
        let usage = Usages::RENDER_ATTACHMENT | Usages::COPY_SRC | Usages::COPY_DST;
        let view = gpu.texture(size, gpu.pipelines().format, 1, usage);
        Self { source: gpu.bind_source(&view), view }
    }

    pub fn bytes(&self) -> usize {
        size_of_view(&self.view).iter().map(|&side| side as usize).product::<usize>() * 4
    }

    /// Whether this holds `size` without much to spare.
    pub fn suits(&self, size: [u32; 2]) -> bool {
        let own = size_of_view(&self.view);
        (0..2).all(|axis| (size[axis]..=size[axis] * 3 / 2 + 64).contains(&own[axis]))
    }
}

/// Surfaces for groups and blurs, with the frame in which each was last used.
#[derive(Default)]
pub(super) struct Pool {
    free: Vec<(Surface, u64)>,
    frame: u64,
}

impl Pool {
    const KEPT_FRAMES: u64 = 60;
    const KEPT_PIXELS: u32 = 32 << 20;

    pub fn take(&mut self, gpu: &Gpu, size: [u32; 2]) -> Surface {
        match self.free.iter().rposition(|(surface, _)| surface.suits(size)) {
            Some(index) => self.free.remove(index).0,
            None => {
                Surface::new(gpu, size.map(|side| side.next_multiple_of(64).min(gpu.max_side())))
            }
        }
    }

    pub fn give_back(&mut self, surface: Surface) {
        self.free.push((surface, self.frame));
    }

    /// Keeps the most recently used surfaces that fit the budget.
    pub fn end_frame(&mut self) {
        let mut pixels = 0u32;
        let stale = self.free.iter().rposition(|(surface, used)| {
            pixels = pixels.saturating_add(size_of_view(&surface.view).iter().product());
            pixels > Self::KEPT_PIXELS || used + Self::KEPT_FRAMES < self.frame
        });
        self.free.drain(..stale.map_or(0, |index| index + 1));
        self.frame += 1;
    }
}
