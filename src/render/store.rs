//! A target's quads and records, kept from frame to frame here and on the device.
//!
//! A patched draw is encoded again at the end of the stream, and its old quads are left behind.
//! So a frame's changes are one upload, whether or not a draw has grown. Once enough has been
//! left behind, the whole list is encoded again, in order.

use std::collections::BTreeMap;

use super::encode::records::WIDTH;
use super::encode::{Binding, Context, Span, Stream};
use super::index::Index;
use super::quad::Quad;
use super::texture::{size_of_view, texels};
use super::{Gpu, RenderError, wgpu};
use crate::display::Draw;

#[derive(Default)]
pub(super) struct Store {
    pub stream: Stream,
    pub spans: Vec<Span>,
    pub index: Index,
    /// By draw, for those that have any.
    pub bindings: BTreeMap<u32, Vec<(u32, Binding)>>,
    /// The draws that can change while the list does not.
    pub live: BTreeMap<u32, Live>,
    /// The numbers of quads and record texels past which the stream is due to be compacted.
    limits: [usize; 2],
    uploaded: [usize; 2],
    pub buffer: Option<wgpu::Buffer>,
    pub texture: Option<wgpu::TextureView>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Live {
    pub animated: bool,
    pub external: bool,
}

impl Store {
    /// Whether patching `count` draws is cheaper than starting again.
    pub fn can_patch(&self, count: usize) -> bool {
        count <= self.spans.len() / 2 + 1 && (0..2).all(|i| self.lengths()[i] <= self.limits[i])
    }

    pub fn clear(&mut self) {
        self.stream.quads.clear();
        self.stream.records.0.clear();
        self.spans.clear();
        self.index.clear();
        self.bindings.clear();
        self.live.clear();
        self.uploaded = [0; 2];
    }

    pub fn rebuild(&mut self, cx: &mut Context<'_>, draws: &[Draw]) {
        self.clear();
        self.extend(cx, draws);
    }

    /// Encodes those of `draws` that come after the ones that it holds.
    pub fn extend(&mut self, cx: &mut Context<'_>, draws: &[Draw]) {
        let new = &draws[self.spans.len()..];
        self.spans.reserve(new.len());
        self.index.draws.reserve(new.len());
        for (index, draw) in (self.spans.len() as u32..).zip(new) {
            let (span, bounds) = self.stream.encode(cx, draw);
            self.spans.push(span);
            self.index.draws.push(bounds);
            if span.has_bindings {
                self.keep_bindings(index);
            }
        }
        cx.stats.draws_encoded += new.len();
        // The slack grows with the list, so that compaction costs a patch the same at any size.
        let [quads, records] = self.lengths();
        let slack = (quads + draws.len()) / 8 + 1024;
        self.limits = [quads + slack, records + records / 8 + 4 * slack];
        self.stream.quads.reserve_exact(2 * slack);
    }

    /// `patched` is in order, so that neighbours stay neighbours and share a draw call.
    pub fn patch(&mut self, cx: &mut Context<'_>, draws: &[Draw], patched: &[u32]) {
        for &index in patched {
            let (span, bounds) = self.stream.encode(cx, &draws[index as usize]);
            if std::mem::replace(&mut self.spans[index as usize], span).has_bindings {
                self.bindings.remove(&index);
                self.live.remove(&index);
            }
            self.index.set(index as usize, bounds);
            if span.has_bindings {
                self.keep_bindings(index);
            }
        }
        cx.stats.draws_encoded += patched.len();
    }

    fn keep_bindings(&mut self, index: u32) {
        let bindings = std::mem::take(&mut self.stream.bindings);
        let mut live = Live::default();
        for (_, binding) in &bindings {
            live.animated |= matches!(binding, Binding::Shader { animated: true, .. });
            live.external |= matches!(binding, Binding::Image(image) if image.pixels().is_empty());
        }
        if live != Live::default() {
            self.live.insert(index, live);
        }
        self.bindings.insert(index, bindings);
    }

    pub fn bindings_of(&self, draw: u32) -> &[(u32, Binding)] {
        if self.spans[draw as usize].has_bindings { &self.bindings[&draw] } else { &[] }
    }

    fn lengths(&self) -> [usize; 2] {
        [self.stream.quads.len(), self.stream.records.0.len()]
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
        let new: &[u8] = bytemuck::cast_slice(&self.stream.quads[self.uploaded[0]..]);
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
        // One write: of part of a row, or else of whole rows.
        let first = self.uploaded[1];
        if let Some(texture) = self.texture.as_ref().filter(|_| first < records) {
            let (row, rows) = (first / width, records.div_ceil(width) - first / width);
            let (x, across) = if rows == 1 { (first % width, records - first) } else { (0, width) };
            let (all, start) = (&mut self.stream.records.0, row * width + x);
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
