//! The encoded form of one draw.

use std::ops::Range;

use super::site::Crop;
use crate::render::atlas::Atlases;
use crate::render::holdings::HoldingId;
use crate::render::quad::{Flags, Quad, Relocation};

/// Quads of different kinds are batched as one if they have no more pixels than this in all.
const MAX_MIXED_AREA: usize = 64 * 64;

/// How far a draw has been encoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::render) enum Progress {
    /// The draw has changed since it was last encoded, and has no quads.
    #[default]
    Pending,
    /// Some quads are missing, because an atlas was full or they lay outside the damage, or a
    /// fill is now to be baked.
    Partial,
    Complete,
}

/// A range of indices that is `Copy`.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::render) struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    #[inline]
    pub fn indices(self) -> Range<u32> {
        self.start..self.end
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.end - self.start
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A draw's runs in the stream, and what they depend on.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::render) struct Span {
    pub quads: Run,
    pub paints: Run,
    pub records: Run,
    /// How many of the leading record texels are clips.
    pub(super) clip_texels: u32,
    pub(super) crop: Crop,
    /// How many of the quads are not glyphs.
    pub(super) shapes: u32,
    /// A checksum of the flags and paints that the glyph quads were given.
    pub(super) inks: u32,
    /// How many of the items are plain: solid glyphs, or a plain box that is not split. Each has
    /// one paint, and its quads depend on neither its colours nor its radii.
    pub(super) plain_items: u32,
    /// The features of all the quads. It has [`Flags::FLAT`] if they must be batched one by one.
    pub features: Flags,
    /// The pixels of all the quads.
    pub area: u32,
    pub holding: Option<HoldingId>,
    /// The atlas epoch when the draw's encoding began. `reads` marks the atlases that it samples.
    pub(super) epoch: u32,
    pub(super) reads: [bool; 2],
    /// The number of groups that enclose the draw.
    pub groups: u16,
    pub vello_fills: u16,
    pub fragment_fills: u16,
    pub has_bindings: bool,
    pub progress: Progress,
}

impl Span {
    /// Whether its quads can be painted as they are.
    #[inline]
    pub fn is_usable(&self, atlases: &Atlases) -> bool {
        self.progress == Progress::Complete && atlases.have_kept(self.reads, self.epoch)
    }

    /// Sets the runs from the stream's lengths before and after them.
    #[inline]
    pub fn set_runs(&mut self, starts: [u32; 3], ends: [u32; 3]) {
        let run = |part: usize| Run { start: starts[part], end: ends[part] };
        (self.quads, self.paints, self.records) = (run(0), run(1), run(2));
    }

    /// How the span's indices change if its runs come to have these starts.
    #[inline]
    pub fn distance_to(&self, [_, paints, records]: [u32; 3]) -> Relocation {
        Relocation {
            paints: paints.wrapping_sub(self.paints.start),
            records: records.wrapping_sub(self.records.start),
        }
    }

    /// Notes what the painter needs to batch `quads` without reading them.
    #[inline]
    pub(super) fn summarize(&mut self, quads: &[Quad]) {
        let (mut some, mut all, mut area, mut glyphs) = (0, u32::MAX, 0, 0);
        for quad in quads {
            (some, all) = (some | quad.flags.0, all & quad.flags.0);
            area += quad.bounds.area();
            glyphs += u32::from(quad.flags.any(Flags::GLYPH));
        }
        let (some, all) = (Flags(some), Flags(all));
        let is_mixed = some.features() != all.features() && area > MAX_MIXED_AREA;
        self.features = some.features() | Flags::FLAT.when(is_mixed || some.any(Flags::FLAT));
        self.area = area.try_into().unwrap_or(u32::MAX);
        self.shapes = quads.len() as u32 - glyphs;
    }
}
