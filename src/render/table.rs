//! Keeps a texture equal to an array of 16-byte texels, which shaders index.
//!
//! A table is a texture because some adapters have no storage buffers.

use std::ops::Range;

use bytemuck::Pod;

use super::texture::{size_of_view, texels};
use super::{Gpu, wgpu};

/// Texels in a row of a table's texture.
pub(super) const WIDTH: u32 = 2048;
/// Sending this many unchanged texels costs less than another write.
const MAX_GAP: u32 = 512;
/// Past this many separate runs, changed texels are sent together with all that lies between them.
const MAX_WRITES: usize = 8;

#[derive(Default)]
pub(super) struct Table {
    pub texture: Option<wgpu::TextureView>,
    /// The number of leading texels that the texture has been given.
    sent: u32,
    /// The runs of texels that have been overwritten since the last upload.
    changed: Vec<Range<u32>>,
}

/// Room for `needed` values, and for more to be added.
pub(super) fn roomy(needed: usize) -> usize {
    needed + needed / 2 + 2048
}

impl Table {
    /// Has the next upload send every texel.
    pub fn forget(&mut self) {
        self.sent = 0;
        self.changed.clear();
    }

    /// Has the next upload send the texels of `run`.
    #[inline]
    pub fn mark(&mut self, run: Range<u32>) {
        let is_full = self.changed.len() >= MAX_WRITES;
        match self.changed.last_mut() {
            Some(last)
                if is_full
                    || run.start <= last.end + MAX_GAP && last.start <= run.end + MAX_GAP =>
            {
                *last = last.start.min(run.start)..last.end.max(run.end);
            }
            _ => self.changed.push(run),
        }
    }

    /// Sends the texels that were marked or appended, and returns the number of bytes.
    pub fn upload<T: Pod>(&mut self, gpu: &Gpu, all: &mut Vec<T>) -> usize {
        let length = all.len() as u32;
        if self.texture.as_ref().is_none_or(|view| size_of_view(view)[1] * WIDTH < length) {
            let rows = (roomy(all.len()) as u32).div_ceil(WIDTH).min(gpu.max_side());
            let (format, usage) = (wgpu::TextureFormat::Rgba32Uint, wgpu::TextureUsages::COPY_DST);
            self.texture = Some(gpu.texture([WIDTH, rows], format, 1, usage));
            self.forget();
        }
        self.changed.push(std::mem::replace(&mut self.sent, length)..length);
        self.changed.retain(|run| !run.is_empty());
        self.changed.sort_unstable_by_key(|run| run.start);
        self.changed.dedup_by(|next, last| {
            let is_near = next.start <= last.end + MAX_GAP;
            if is_near {
                last.end = last.end.max(next.end);
            }
            is_near
        });
        let Some(texture) = &self.texture else { return 0 };
        self.changed.drain(..).map(|run| write(gpu, texture, all, run)).sum()
    }
}

/// Sends `run` in one write: part of a row if it fits in one, or else whole rows.
fn write<T: Pod>(
    gpu: &Gpu,
    texture: &wgpu::TextureView,
    all: &mut Vec<T>,
    run: Range<u32>,
) -> usize {
    let (row, length) = (run.start / WIDTH, all.len());
    let rows = run.end.div_ceil(WIDTH) - row;
    let (x, across) = if rows == 1 { (run.start % WIDTH, run.end - run.start) } else { (0, WIDTH) };
    let start = (row * WIDTH + x) as usize;
    let end = start + (rows * across) as usize;
    all.resize(end.max(length), T::zeroed());
    let bytes = bytemuck::cast_slice(&all[start..end]);
    let sent = gpu.write(texels(texture, [x, row]), [across, rows], bytes);
    all.truncate(length);
    sent
}
