//! The things that can be drawn, in the coordinates of their [`Draw`](super::Draw).
//!
//! Sides are ordered top, right, bottom, left, and corners clockwise from the top left.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Stroke};
use peniko::{Brush, Color, Fill, FontData};

use super::{Bounds, Filter, Gradient, ItemGroup, Paint, PlacedArtwork};

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Panel(Panel),
    Shadow(Shadow),
    Backdrop(Backdrop),
    Glyphs(Glyphs),
    Path(Rc<Path>),
    Artwork(Rc<PlacedArtwork>),
    ItemGroup(Rc<ItemGroup>),
    Nested(Rc<Nested>),
}

impl Item {
    /// Advances the item's rotating gradients to `now`, and returns whether any changed.
    #[inline]
    pub(super) fn turn(&mut self, now: f64) -> bool {
        let Self::Panel(Panel { layers: Some(layers), .. }) = self else { return false };
        let mut has_turned = false;
        for layer in Rc::make_mut(layers) {
            if let Paint::Gradient(Gradient { geometry, turning: Some(turning), .. }) =
                &mut layer.paint
            {
                let before = *geometry;
                turning.move_on(geometry, now);
                has_turned |= *geometry != before;
            }
        }
        has_turned
    }

    #[inline]
    pub(super) fn turns(&self) -> bool {
        let Self::Panel(Panel { layers: Some(layers), .. }) = self else { return false };
        layers.iter().any(Layer::turns)
    }

    #[inline]
    pub(super) fn has_layers(&self) -> bool {
        matches!(self, Self::Panel(Panel { layers: Some(_), .. }))
    }

    /// The bounds of every point that the item paints, not counting anti-aliasing.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Panel(Panel { shape, .. }) | Self::Backdrop(Backdrop { shape, .. }) => shape.rect,
            Self::Shadow(shadow) if shadow.inset => shadow.panel.rect,
            Self::Shadow(shadow) => shadow.shape.rect.inflate(Shadow::REACH * shadow.sigma),
            Self::Glyphs(glyphs) => glyphs.bounds,
            Self::Path(path) => path.bounds,
            Self::Artwork(placed) => placed.area.intersect(placed.shape.rect),
            Self::ItemGroup(apart) => Self::bounds_of_all(&apart.items),
            Self::Nested(nested) => Self::bounds_of_all(&nested.items).transform(nested.transform),
        }
    }

    #[inline(never)]
    pub(super) fn bounds_of_all(items: &[Self]) -> Bounds {
        items.iter().map(Self::bounds).fold(Bounds::NOTHING, Bounds::union)
    }

    /// Whether it holds other items, which get draws of their own.
    #[inline]
    pub(crate) fn has_items(&self) -> bool {
        matches!(self, Self::ItemGroup(_) | Self::Nested(_))
    }
}

/// Items under a transform and a clip of their own. The display list never holds a `Nested`: its
/// items become separate draws.
#[derive(Clone, Debug, PartialEq)]
pub struct Nested {
    pub items: Rc<[Item]>,
    /// From the coordinates of the items to those around them. It is invertible.
    pub transform: Affine,
    /// In the coordinates of the items.
    pub clip: Option<Shape>,
}

/// The curve that joins two sides of a panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CornerShape {
    /// A quarter of an ellipse.
    #[default]
    Round,
    /// A quarter of the superellipse `x⁴ + y⁴ = 1`.
    Squircle,
    /// A straight cut.
    Bevel,
}

/// A box with elliptical corners. The radii along one side never add up to more than the side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    pub rect: Bounds,
    /// Horizontal and vertical radius of each corner. Either both are zero or neither is.
    pub radii: [[f32; 2]; 4],
    pub corners: [CornerShape; 4],
}

impl From<Bounds> for Shape {
    fn from(rect: Bounds) -> Self {
        Self { rect, ..Self::default() }
    }
}

/// A colour, layers over it, and a border over those, with one anti-aliased outer edge for all.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    pub shape: Shape,
    pub color: Color,
    /// Bottom first.
    pub layers: Option<Rc<[Layer]>>,
    pub border: Border,
}

/// A paint laid in tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub paint: Paint,
    /// One tile, never empty. The paint's coordinates start at its top left.
    pub tile: Bounds,
    /// The distance from tile to tile along x and y, or `None` for a single one.
    pub period: [Option<f32>; 2],
    /// How far inside the panel's edge the layer is cut, on each side. Radii shrink to match.
    pub inset: [f32; 4],
}

impl Layer {
    /// Whether the layer is a gradient that the display list rotates over time.
    #[inline]
    pub fn turns(&self) -> bool {
        matches!(self.paint, Paint::Gradient(Gradient { turning: Some(_), .. }))
    }
}

/// The band inside a panel's edge. Its inner radii are the outer ones less the widths.
#[derive(Clone, Debug, PartialEq)]
pub struct Border {
    pub widths: [f32; 4],
    /// The colour of a solid border that is the same all round. Unused where there are `sides`.
    pub color: Color,
    pub sides: Option<Rc<BorderSides>>,
}

impl Border {
    pub const NONE: Self = Self { widths: [0.0; 4], color: Color::TRANSPARENT, sides: None };
}

/// The extra data of a border that is not solid and of one colour all round.
#[derive(Clone, Debug, PartialEq)]
pub struct BorderSides {
    pub colors: [Color; 4],
    pub styles: [LineStyle; 4],
    /// Replaces `colors`. Its one tile is the panel's rectangle.
    pub paint: Option<Paint>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineStyle {
    #[default]
    Solid,
    Dashed,
    Dotted,
    Double,
}

/// A box shadow. An outer one is `shape`, blurred and drawn outside `panel`. An inset one is
/// everything outside `shape`, blurred and drawn inside `panel`.
#[derive(Clone, Debug, PartialEq)]
pub struct Shadow {
    /// Already offset and spread. It may be empty.
    pub shape: Shape,
    pub panel: Shape,
    /// The Gaussian's standard deviation: half of CSS's blur radius.
    pub sigma: f32,
    pub color: Color,
    pub inset: bool,
}

impl Shadow {
    /// How many standard deviations a blur is drawn to.
    pub const REACH: f32 = 3.0;
}

/// Draws what lies behind `shape`, filtered. A draw has at most one.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    pub shape: Shape,
    pub filters: Rc<[Filter]>,
    /// How many of the enclosing groups belong to the panel itself. The backdrop is read from the
    /// layer below those.
    pub own_groups: u8,
}

/// Text in one font, size and paint.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyphs {
    pub run: GlyphRun,
    /// Added to each glyph's position.
    pub origin: [f32; 2],
    pub bounds: Bounds,
    pub color: Color,
    /// Replaces `color`, except in colour glyphs.
    pub layer: Option<Rc<Layer>>,
}

#[derive(Clone, Debug)]
pub struct GlyphRun {
    pub face: Rc<GlyphFace>,
    /// Pixels to the em.
    pub size: f32,
    pub glyphs: Rc<[Glyph]>,
}

impl PartialEq for GlyphRun {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && (Rc::ptr_eq(&self.glyphs, &other.glyphs) || self.glyphs == other.glyphs)
            && (Rc::ptr_eq(&self.face, &other.face) || self.face == other.face)
    }
}

/// A font in one of its styles, at any size.
#[derive(Clone, Debug, PartialEq)]
pub struct GlyphFace {
    pub font: FontData,
    /// Normalised coordinates of a variable font, in 2.14 fixed point.
    pub coords: Box<[i16]>,
    /// Synthetic bold and slant, for a family that lacks such a face. The skew is a tangent.
    pub embolden: bool,
    pub skew: f32,
}

/// A glyph, and its origin on the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub id: u32,
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub path: Rc<BezPath>,
    /// From the coordinates of the path and its brush to those of the item.
    pub transform: Affine,
    /// Applied to the brush before `transform`.
    pub brush_transform: Affine,
    pub brush: Brush,
    /// The path is filled by `rule` where there is no stroke.
    pub stroke: Option<Stroke>,
    pub rule: Fill,
    pub bounds: Bounds,
}

impl Path {
    /// Filled where its winding is not zero, in the item's own coordinates.
    pub fn filled(path: Rc<BezPath>, brush: Brush, bounds: Bounds) -> Self {
        let (transform, brush_transform) = (Affine::IDENTITY, Affine::IDENTITY);
        Self { path, transform, brush_transform, brush, stroke: None, rule: Fill::NonZero, bounds }
    }
}
