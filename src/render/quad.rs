//! The per-instance vertex data of the quad pipelines, and the table of paints that it indexes.

use std::ops::{BitOr, BitOrAssign};

use bytemuck::{Pod, Zeroable};
use peniko::Color;

use super::pixels::{Pixels, nearest};
use super::wgpu;
use crate::display::Bounds;

/// One instanced quad: which pixels are shaded, and by what code. Its colours, its place and its
/// shape are in the tables. With no flags it fills its bounds. `quad.wgsl` mirrors this layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// The pixels that are shaded, from the paint's offset, already cut by rectangular clips.
    pub bounds: Pixels,
    /// From one of those pixels to its texel in an atlas.
    pub to_atlas: [i16; 2],
    pub flags: Flags,
    /// The index of a [`PaintRow`].
    pub paint: u32,
    /// The texel offset of the record of its clips, if it has [`Flags::CLIP`]. Otherwise it is 0.
    pub clip: u32,
}

/// One texel of the table of paints, which the quads of an item share. `quad.wgsl` mirrors this
/// layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PaintRow {
    /// The layer's pixel that the quads and the record are measured from.
    pub offset: [u16; 2],
    pub colors: Colors,
    /// The texel offset of the record, for quads whose flags need one.
    pub record: u32,
}

/// Both have straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Colors {
    pub fill: [u8; 4],
    /// A shadow keeps the alpha of its panel's edge here.
    pub border: [u8; 4],
}

impl Colors {
    pub const CLEAR: Self = Self::fill([0; 4]);
    /// The fill that leaves an atlas's texels as they are.
    pub const WHITE: Self = Self::fill([255; 4]);

    #[inline]
    pub const fn fill(fill: [u8; 4]) -> Self {
        Self { fill, border: [0; 4] }
    }
}

/// The amounts, which wrap, that are added to indices when a draw's paints and records move within
/// their tables.
#[derive(Clone, Copy)]
pub(super) struct Relocation {
    pub paints: u32,
    pub records: u32,
}

impl Quad {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 2] =
        wgpu::vertex_attr_array![0 => Uint16x4, 1 => Uint32x4];

    #[inline]
    pub fn relocated(&self, by: Relocation) -> Self {
        let clip = if self.flags.any(Flags::CLIP) { self.clip.wrapping_add(by.records) } else { 0 };
        Self { paint: self.paint.wrapping_add(by.paints), clip, ..*self }
    }
}

impl PaintRow {
    #[inline]
    pub fn relocated(&self, by: Relocation) -> Self {
        Self { record: self.record.wrapping_add(by.records), ..*self }
    }
}

#[inline]
pub(super) fn sides(rect: Bounds) -> [f32; 4] {
    [rect.x0, rect.y0, rect.x1, rect.y1]
}

#[inline]
pub(super) fn rgba8(color: Color) -> [u8; 4] {
    nearest(color.components.map(|channel| 255.0 * channel), 255).map(|level| level as u8)
}

/// What a quad uses. The low bits are *features*: code that a pipeline has or lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Flags(pub u32);

impl Flags {
    pub const PLAIN: Self = Self(0);
    /// The fill comes from the glyph atlas.
    pub const GLYPH: Self = Self(1);
    /// The fill comes from the bake atlas.
    pub const BAKED: Self = Self(1 << 1);
    /// The fill is one smooth gradient.
    pub const RAMP: Self = Self(1 << 2);
    pub const CLIP: Self = Self(1 << 3);
    pub const SHADOW: Self = Self(1 << 4);
    /// The shape and layers are in a record. The next five features come only with this one.
    pub const PANEL: Self = Self(1 << 5);
    pub const SIDES: Self = Self(1 << 6);
    pub const IMAGE: Self = Self(1 << 7);
    pub const BACKDROP: Self = Self(1 << 8);
    pub const SHADER: Self = Self(1 << 9);
    /// Several layers have edges, which may meet.
    pub const SEAMS: Self = Self(1 << 10);
    /// A shadow whose parameters fit in the record of a plain box.
    pub const SOFT: Self = Self(1 << 11);
    pub const FEATURES: Self = Self((1 << 12) - 1);
    /// The atlas holds coverage, not the fill.
    pub const MASK: Self = Self(1 << 12);
    /// The atlas holds straight alpha.
    pub const STRAIGHT: Self = Self(1 << 13);
    pub const DITHER: Self = Self(1 << 14);
    /// The quad has one colour and no edge, so a minimal pipeline can draw it.
    pub const FLAT: Self = Self(1 << 15);
    /// The record starts with a plain box: one with circular corners and an even border.
    pub const BOXED: Self = Self(1 << 16);

    /// The flags that are declared as constants in the WGSL source, by name.
    pub const NAMED: [(&str, Self); 17] = [
        ("GLYPH", Self::GLYPH),
        ("BAKED", Self::BAKED),
        ("RAMP", Self::RAMP),
        ("CLIP", Self::CLIP),
        ("SHADOW", Self::SHADOW),
        ("PANEL", Self::PANEL),
        ("SIDES", Self::SIDES),
        ("IMAGE", Self::IMAGE),
        ("BACKDROP", Self::BACKDROP),
        ("SHADER", Self::SHADER),
        ("SEAMS", Self::SEAMS),
        ("SOFT", Self::SOFT),
        ("MASK", Self::MASK),
        ("STRAIGHT", Self::STRAIGHT),
        ("DITHER", Self::DITHER),
        ("FLAT", Self::FLAT),
        ("BOXED", Self::BOXED),
    ];

    #[inline]
    pub fn features(self) -> Self {
        Self(self.0 & Self::FEATURES.0)
    }

    #[inline]
    pub fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    #[inline]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::PLAIN }
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
