//! Pixels read back from the device.

use std::fmt;
use std::path::Path;

use super::texture::{extent, texels};
use super::{Gpu, RenderError, wgpu};

/// Rows of sRGB red, green, blue and straight alpha, from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    rgba: Vec<u8>,
}

impl Picture {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// One pixel.
    ///
    /// # Panics
    /// If it is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width() && y < self.height(), "({x}, {y}) is outside {self:?}");
        self.rgba.as_chunks().0[y as usize * self.width() as usize + x as usize]
    }

    /// Writes a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), RenderError> {
        let save = || {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, self.width(), self.height());
            encoder.set_color(png::ColorType::Rgba);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&self.rgba)?;
            writer.finish()?;
            std::fs::write(&path, file)
        };
        save().map_err(|error| RenderError::Save(path.as_ref().into(), error))
    }

    pub(super) fn empty(size: [u32; 2]) -> Self {
        Self { size, rgba: Vec::new() }
    }

    /// Reads the top left of `view`, in bands that any device's buffers hold.
    pub(super) fn read(
        gpu: &Gpu,
        view: &wgpu::TextureView,
        size: [u32; 2],
    ) -> Result<Self, RenderError> {
        const BAND: u32 = 1024;
        let [width, height] = size;
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer((stride * height.min(BAND)) as usize, wgpu::BufferUsages::MAP_READ);
        let mut rgba = Vec::with_capacity(4 * width as usize * height as usize);
        for top in (0..height).step_by(BAND as usize) {
            let rows = BAND.min(height - top);
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(texels(view, [0, top]), to, extent([width, rows]));
            gpu.queue().submit([encoder.finish()]);
            let (sender, mapped) = std::sync::mpsc::channel();
            buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
            gpu.wait()?;
            // Another thread's poll may be the one that runs the callback.
            mapped.recv().ok().and_then(Result::ok).ok_or(RenderError::DeviceLost)?;
            let band = buffer.get_mapped_range(..).map_err(RenderError::device)?;
            for row in band.chunks(stride as usize).take(rows as usize) {
                rgba.extend_from_slice(&row[..4 * width as usize]);
            }
            drop(band);
            buffer.unmap();
        }
        let is_swapped = view.texture().format() == wgpu::TextureFormat::Bgra8Unorm;
        for [r, g, b, alpha] in rgba.as_chunks_mut().0 {
            if is_swapped {
                std::mem::swap(r, b);
            }
            if let alpha @ 1..255 = u32::from(*alpha) {
                for channel in [r, g, b] {
                    *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
                }
            }
        }
        Ok(Self { size, rgba })
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a picture of {}x{} pixels", self.width(), self.height())
    }
}
