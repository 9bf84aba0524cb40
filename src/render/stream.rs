//! Quads and the records that they point to, in CPU memory and on the GPU.

use super::encode::Span;
use super::encode::records::{Records, WIDTH};
use super::quad::Quad;
use super::texture::{size_of_view, texels};
use super::{Gpu, RenderError, wgpu};

/// The stream is append-only between restarts, so a frame's additions are one upload.
#[derive(Default)]
pub(super) struct Stream {
    pub quads: Vec<Quad>,
    pub records: Records,
    /// The quads and records from before the last `restart`.
    earlier: (Vec<Quad>, Records),
    uploaded: [usize; 2],
    pub buffer: Option<wgpu::Buffer>,
    pub texture: Option<wgpu::TextureView>,
}

impl Stream {
    /// The numbers of quads and of record texels.
    #[inline]
    pub fn lengths(&self) -> [usize; 2] {
        [self.quads.len(), self.records.0.len()]
    }

    /// Empties the stream. [`Stream::carry_over`] can copy the old contents until the next restart.
    pub fn restart(&mut self) {
        std::mem::swap(&mut self.quads, &mut self.earlier.0);
        std::mem::swap(&mut self.records, &mut self.earlier.1);
        self.quads.clear();
        self.records.0.clear();
        self.uploaded = [0; 2];
    }

    /// Appends a span from before the restart. Records use relative offsets, so need no fixing up.
    #[inline]
    pub fn carry_over(&mut self, span: &mut Span) {
        let ([first, start], (quads, records)) = (self.lengths(), &self.earlier);
        self.quads.extend_from_slice(&quads[span.first as usize..span.end as usize]);
        let [from, to] = span.records;
        if from < to {
            self.records.0.extend_from_slice(&records.0[from as usize..to as usize]);
            let moved = (start as u32).wrapping_sub(from);
            for quad in &mut self.quads[first..] {
                (quad.record, quad.clip) =
                    (quad.record.wrapping_add(moved), quad.clip.wrapping_add(moved));
            }
        }
        (span.first, span.end) = (first as u32, self.quads.len() as u32);
        span.records = [start as u32, self.records.0.len() as u32];
    }

    /// Sends what the device lacks, and returns the number of bytes.
    pub fn upload(&mut self, gpu: &Gpu) -> Result<usize, RenderError> {
        let ([quads, records], width) = (self.lengths(), WIDTH as usize);
        let most_quads = (gpu.limits().max_buffer_size / size_of::<Quad>() as u64) as usize;
        let most_rows = gpu.max_side() as usize;
        if quads > most_quads || records > most_rows * width {
            let limits = format!("{most_quads} quads and {} stops", most_rows * width);
            return Err(RenderError::Device(format!("the frame is past this device's {limits}")));
        }
        let roomy = |needed: usize| needed + needed / 2 + 2048;

        if self
            .buffer
            .as_ref()
            .is_none_or(|buffer| buffer.size() < (quads * size_of::<Quad>()) as u64)
        {
            let size = roomy(quads).min(most_quads) * size_of::<Quad>();
            (self.buffer, self.uploaded[0]) =
                (Some(gpu.buffer(size, wgpu::BufferUsages::VERTEX)), 0);
        }
        let new: &[u8] = bytemuck::cast_slice(&self.quads[self.uploaded[0]..]);
        let mut bytes = new.len();
        if let Some(buffer) = self.buffer.as_ref().filter(|_| bytes > 0) {
            gpu.queue().write_buffer(buffer, (self.uploaded[0] * size_of::<Quad>()) as u64, new);
        }

        if self
            .texture
            .as_ref()
            .is_none_or(|view| (size_of_view(view)[1] as usize) * width < records)
        {
            let size = [WIDTH, roomy(records).div_ceil(width).min(most_rows) as u32];
            let texture = gpu.texture(
                size,
                wgpu::TextureFormat::Rgba32Uint,
                1,
                wgpu::TextureUsages::COPY_DST,
            );
            (self.texture, self.uploaded[1]) = (Some(texture), 0);
        }
        // New records go up in one write: part of a row if they fit, or else whole rows.
        let first = self.uploaded[1];
        if let Some(texture) = self.texture.as_ref().filter(|_| first < records) {
            let (row, rows) = (first / width, records.div_ceil(width) - first / width);
            let (x, across) = if rows == 1 { (first % width, records - first) } else { (0, width) };
            let (all, start) = (&mut self.records.0, row * width + x);
            all.resize(start + rows * across, [0; 4]);
            let to = texels(texture, [x as u32, row as u32]);
            bytes +=
                gpu.write(to, [across as u32, rows as u32], bytemuck::cast_slice(&all[start..]));
            all.truncate(records);
        }
        self.uploaded = [quads, records];
        Ok(bytes)
    }
}
