//! Quads, and the paints and records that they index, in CPU memory and on the GPU.

use super::encode::Span;
use super::encode::records::Records;
use super::pixels::Pixels;
use super::quad::{PaintRow, Quad};
use super::table::{Table, WIDTH, roomy};
use super::{Gpu, RenderError, wgpu};

/// Quads are only appended between restarts, so a frame's additions are one upload. Paints and
/// records may also be overwritten.
#[derive(Default)]
pub(super) struct Stream {
    pub quads: Vec<Quad>,
    pub paints: Vec<PaintRow>,
    pub records: Records,
    /// The contents from before the last `restart`.
    earlier: (Vec<Quad>, Vec<PaintRow>, Records),
    quads_sent: usize,
    pub buffer: Option<wgpu::Buffer>,
    pub paint_table: Table,
    pub record_table: Table,
}

impl Stream {
    /// The numbers of quads, paints and record texels.
    #[inline]
    pub fn lengths(&self) -> [u32; 3] {
        [self.quads.len() as u32, self.paints.len() as u32, self.records.0.len() as u32]
    }

    /// Drops what was appended since the stream had these lengths, none of which has been sent.
    #[inline]
    pub fn truncate(&mut self, [quads, paints, records]: [u32; 3]) {
        self.quads.truncate(quads as usize);
        self.paints.truncate(paints as usize);
        self.records.0.truncate(records as usize);
    }

    /// The pixels that `quad` shades on its layer.
    pub fn bounds_of(&self, quad: &Quad) -> Pixels {
        quad.bounds.moved(self.paints[quad.paint as usize].offset)
    }

    /// Empties the stream. [`Stream::carry_over`] can copy the old contents until the next restart.
    pub fn restart(&mut self) {
        std::mem::swap(&mut self.quads, &mut self.earlier.0);
        std::mem::swap(&mut self.paints, &mut self.earlier.1);
        std::mem::swap(&mut self.records, &mut self.earlier.2);
        self.truncate([0; 3]);
        self.quads_sent = 0;
        self.paint_table.forget();
        self.record_table.forget();
    }

    /// Appends a span from before the restart. Records use relative offsets, so need no fixing up.
    #[inline]
    pub fn carry_over(&mut self, span: &mut Span) {
        let (starts, (quads, paints, records)) = (self.lengths(), &self.earlier);
        let by = span.distance_to(starts);
        self.quads.extend(quads[span.quads.range()].iter().map(|quad| quad.relocated(by)));
        self.paints.extend(paints[span.paints.range()].iter().map(|paint| paint.relocated(by)));
        if !span.records.is_empty() {
            self.records.0.extend_from_slice(&records.0[span.records.range()]);
        }
        span.set_runs(starts, self.lengths());
    }

    /// Sends what the device lacks, and returns the number of bytes.
    pub fn upload(&mut self, gpu: &Gpu) -> Result<usize, RenderError> {
        let quads = self.quads.len();
        let most_quads = (gpu.limits().max_buffer_size / size_of::<Quad>() as u64) as usize;
        let most_texels = (gpu.max_side() * WIDTH) as usize;
        if quads > most_quads || self.records.0.len().max(self.paints.len()) > most_texels {
            let limits = format!("{most_quads} quads and {most_texels} stops");
            return Err(RenderError::Device(format!("the frame is past this device's {limits}")));
        }

        if self
            .buffer
            .as_ref()
            .is_none_or(|buffer| buffer.size() < (quads * size_of::<Quad>()) as u64)
        {
            let size = roomy(quads).min(most_quads) * size_of::<Quad>();
            (self.buffer, self.quads_sent) =
                (Some(gpu.buffer(size, wgpu::BufferUsages::VERTEX)), 0);
        }
        let first = std::mem::replace(&mut self.quads_sent, quads);
        let new: &[u8] = bytemuck::cast_slice(&self.quads[first..]);
        if let Some(buffer) = self.buffer.as_ref().filter(|_| !new.is_empty()) {
            gpu.queue().write_buffer(buffer, (first * size_of::<Quad>()) as u64, new);
        }
        Ok(new.len()
            + self.paint_table.upload(gpu, &mut self.paints)
            + self.record_table.upload(gpu, &mut self.records.0))
    }
}
