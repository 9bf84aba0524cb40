//! The per-instance vertex data of the quad pipelines.

use std::ops::{BitOr, BitOrAssign};

use bytemuck::{Pod, Zeroable};
use peniko::Color;

use super::pixels::{Pixels, nearest};
use super::wgpu;
use crate::display::Bounds;

/// One instanced quad. With no flags it is a box with circular corners, one colour and one border.
/// `quad.wgsl` mirrors this layout.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// The pixels that are shaded, already cut by rectangular clips.
    pub bounds: Pixels,
    pub rect: [f32; 4],
    /// In sixteenths of a pixel, as is `border`.
    pub radii: [u16; 4],
    pub flags: Flags,
    /// The border's width, or for a shadow the alpha of the panel's edge.
    pub border: u16,
    /// From a pixel of the target to its texel in an atlas.
    pub to_atlas: [i16; 2],
    /// Straight alpha, as is `border_color`.
    pub color: [u8; 4],
    pub border_color: [u8; 4],
    /// The texel offset of the quad's record, if its flags need one. `clip` is that of its clips.
    pub record: u32,
    pub clip: u32,
}

impl Quad {
    /// A box whose edges are beyond every target.
    pub const ENDLESS: Bounds = Bounds::new(-65536.0, -65536.0, 65536.0, 65536.0);

    pub const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        0 => Uint16x4, 1 => Float32x4, 2 => Uint32x4, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Uint32x2,
    ];

    /// A quad that fills all of its `bounds`, which the caller must set.
    #[inline]
    pub fn new(flags: Flags, color: [u8; 4]) -> Self {
        Self { rect: sides(Self::ENDLESS), flags, color, ..Self::zeroed() }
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
pub(super) struct Flags(pub u16);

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
    /// A shadow whose parameters fit in the quad, so that it needs no record.
    pub const SOFT: Self = Self(1 << 11);
    pub const FEATURES: Self = Self((1 << 12) - 1);
    /// The atlas holds coverage, not the fill.
    pub const MASK: Self = Self(1 << 12);
    /// The atlas holds straight alpha.
    pub const STRAIGHT: Self = Self(1 << 13);
    pub const DITHER: Self = Self(1 << 14);
    /// The quad has one colour and no edge, so a minimal pipeline can draw it.
    pub const FLAT: Self = Self(1 << 15);

    /// The flags that are declared as constants in the WGSL source, by name.
    pub const NAMED: [(&str, Self); 16] = [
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
