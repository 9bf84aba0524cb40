//! The parts of a target that a drop can mean.

use kurbo::{Point, Rect};

use crate::style::Direction;

/// If a target has an inside zone, its edge zones reach this share of the way in.
const EDGE: f64 = 0.25;

/// Where on its target something is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DropZone {
    /// On it, or into it.
    Inside,
    /// At its top edge.
    Top,
    /// At its bottom edge.
    Bottom,
    /// At its left edge, or in right-to-left text its right.
    Start,
    /// At the edge opposite that.
    End,
}

impl DropZone {
    /// Whether it is [`Bottom`](Self::Bottom) or [`End`](Self::End), which among items mean "after".
    pub fn is_after(self) -> bool {
        matches!(self, Self::Bottom | Self::End)
    }

    /// The value of the attribute `drop`.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Inside => "inside",
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Start => "start",
            Self::End => "end",
        }
    }

    /// What a screen reader says before the target's name.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Inside => "On",
            Self::Top => "Above",
            Self::Bottom => "Below",
            Self::Start => "Before",
            Self::End => "After",
        }
    }

    /// The middle of this zone's edge of `bounds`, or for the inside, the centre of `bounds`.
    pub(super) fn point_of(self, bounds: Rect, direction: Direction) -> Point {
        let middle = bounds.center();
        match (self, direction) {
            (Self::Inside, _) => middle,
            (Self::Top, _) => Point::new(middle.x, bounds.y0),
            (Self::Bottom, _) => Point::new(middle.x, bounds.y1),
            (Self::Start, Direction::Ltr) | (Self::End, Direction::Rtl) => {
                Point::new(bounds.x0, middle.y)
            }
            _ => Point::new(bounds.x1, middle.y),
        }
    }

    /// The one of `zones` that a point of a box is in.
    pub(super) fn at(
        zones: &[Self],
        point: Point,
        bounds: Rect,
        direction: Direction,
    ) -> Option<Self> {
        let share_of_the_way_in = |zone: &Self| {
            let from_edge = point - zone.point_of(bounds, direction);
            match zone {
                Self::Inside => EDGE,
                Self::Top | Self::Bottom => from_edge.y.abs() / bounds.height(),
                Self::Start | Self::End => from_edge.x.abs() / bounds.width(),
            }
        };
        zones
            .iter()
            .copied()
            .min_by(|a, b| share_of_the_way_in(a).total_cmp(&share_of_the_way_in(b)))
    }
}
