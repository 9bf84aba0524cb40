//! Textures that stand in for a window, for the toolkits that share a version of wgpu.

use cloisonne::render::{Gpu, wgpu};

use crate::Result;
use crate::scene::{HEIGHT, Rgb, WIDTHS};

/// What desktops give a window.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

pub struct Screen {
    pub gpu: Gpu,
    /// One for each of [`WIDTHS`].
    pub views: [wgpu::TextureView; 2],
}

impl Screen {
    pub fn window() -> Result<Self> {
        Self::new(FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_DST)
    }

    pub fn new(format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> Result<Self> {
        let gpu = Gpu::new()?;
        // A frame that the device refuses is a failure, and not a quick frame.
        gpu.device().on_uncaptured_error(std::sync::Arc::new(|error| panic!("{error}")));
        let views = WIDTHS.map(|width| {
            let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height: HEIGHT, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        Ok(Self { gpu, views })
    }

    pub fn wait(&self) -> Result<()> {
        self.gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// The rows of both widths are multiples of 256 bytes, so they need no padding.
    pub fn read(&self, window: usize) -> Result<Vec<Rgb>> {
        let (device, texture) = (self.gpu.device(), self.views[window].texture());
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(4 * texture.width() * HEIGHT),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bytes_per_row = Some(4 * texture.width());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        self.gpu.queue().submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        let swapped = texture.format() == FORMAT;
        let rgb = |&[r, g, b, _]: &[u8; 4]| if swapped { [b, g, r] } else { [r, g, b] };
        Ok(buffer.get_mapped_range(..)?.as_chunks().0.iter().map(rgb).collect())
    }
}
