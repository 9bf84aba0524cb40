//! The part of the x axis that is in view, and how panning and zooming change it.

use super::interval::Interval;

/// The part of a chart's x axis that is in view. It is the chart's value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Viewport {
    /// All of the data.
    #[default]
    All,
    /// From one x to another.
    Between(f64, f64),
    /// This much of the axis, up to its end. The view follows new points.
    Latest(f64),
}

impl Viewport {
    /// What it shows of an axis that covers `all`. Numbers that make no range show all of it.
    pub(super) fn window(self, all: Interval) -> Interval {
        let window = match self {
            Self::Between(start, end) => Interval::between(start, end),
            Self::Latest(length) if length > 0.0 => Interval::between(all.high - length, all.high),
            _ => None,
        };
        window.map_or(all, Interval::drawable)
    }

    /// The view that starts at `low` and is `length` long, moved to lie within `all`.
    pub(super) fn within(all: Interval, low: f64, length: f64) -> Self {
        let slack = length * 1e-9;
        if length + slack >= all.length() {
            Self::All
        } else if low + length + slack >= all.high {
            Self::Latest(length)
        } else {
            Self::Between(low.max(all.low), low.max(all.low) + length)
        }
    }
}
