//! Drawings of shapes that keep their own clips, masks and translucent groups, as SVG's do.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kurbo::{Affine, BezPath, Size, Stroke};
use peniko::{Brush, Color, Fill};

use super::{Bounds, Shape};

/// A vector drawing, clipped to its `size`.
#[derive(Debug)]
pub struct Artwork {
    /// Unique among all artworks.
    pub id: u64,
    pub size: Size,
    pub marks: Vec<Mark>,
    /// Whether each figure can be drawn on its own: there are no groups, and every figure lies
    /// within `size`.
    pub is_plain: bool,
}

impl Artwork {
    /// Stands for the text's colour in a brush.
    pub const CURRENT: Color = Color::from_rgb8(3, 251, 7);

    pub fn new(size: Size, marks: Vec<Mark>, is_plain: bool) -> Arc<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { id: NEXT.fetch_add(1, Ordering::Relaxed), size, marks, is_plain })
    }
}

impl PartialEq for Artwork {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all are figures")]
pub enum Mark {
    Figure(Figure),
    Group(Box<MarkGroup>),
}

/// One fill or stroke.
#[derive(Debug)]
pub struct Figure {
    pub path: BezPath,
    /// From the space of `path`, which for a gradient is the gradient's own, to the artwork's.
    pub transform: Affine,
    pub pen: Pen,
    pub brush: Brush,
    pub opacity: f32,
}

#[derive(Debug)]
pub enum Pen {
    Fill(Fill),
    Stroke(Box<Stroke>),
}

/// Marks that are drawn as one picture, and then masked and faded.
#[derive(Debug)]
pub struct MarkGroup {
    pub marks: Vec<Mark>,
    pub masks: Vec<Mask>,
    pub opacity: f32,
}

/// A clip is a mask of opaque figures.
#[derive(Debug)]
pub struct Mask {
    pub marks: Vec<Mark>,
    pub by_luminance: bool,
}

impl Figure {
    /// The brush, with `current` for [`Artwork::CURRENT`], and faded.
    pub fn brush_in(&self, current: Color) -> Brush {
        let tint = |color: Color| match color.with_alpha(1.0) == Artwork::CURRENT {
            true => current.multiply_alpha(color.components[3]),
            false => color,
        };
        let mut brush = self.brush.clone();
        match &mut brush {
            Brush::Solid(color) => *color = tint(*color),
            Brush::Gradient(gradient) => {
                for stop in gradient.stops.iter_mut() {
                    stop.color = tint(stop.color.to_alpha_color()).into();
                }
            }
            Brush::Image(_) => {}
        }
        brush.multiply_alpha(self.opacity)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedArtwork {
    pub artwork: Arc<Artwork>,
    /// The rectangle that the artwork is stretched over.
    pub area: Bounds,
    /// The shape that the artwork is clipped to.
    pub shape: Shape,
    pub color: Color,
}
