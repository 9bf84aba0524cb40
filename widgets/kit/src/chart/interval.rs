//! Stretches of an axis, and the mapping from data to pixels.

use cloisonne_core::kurbo::{Point, Rect};

/// Whether sums and differences of such numbers stay finite.
pub(super) fn is_plottable(value: f64) -> bool {
    value.abs() <= 1e300
}

/// The numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    /// The interval between two numbers in either order, if both can be plotted.
    pub fn between(a: f64, b: f64) -> Option<Self> {
        (is_plottable(a) && is_plottable(b)).then(|| Self { low: a.min(b), high: a.max(b) })
    }

    pub fn around(middle: f64, reach: f64) -> Self {
        Self { low: middle - reach, high: middle + reach }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// NaN changes nothing.
    pub fn including(self, value: f64) -> Self {
        Self { low: self.low.min(value), high: self.high.max(value) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn padded(self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    /// The interval, widened if it is too short for an `f64` to tell all its pixels apart.
    pub fn drawable(self) -> Self {
        let least = (self.low.abs().max(self.high.abs()) * 1e-11).max(1e-290);
        match self.length() {
            _ if self.is_empty() || self == Self::around(0.0, 0.0) => Self::around(0.0, 1.0),
            0.0 => self.padded((self.low.abs() / 10.0).clamp(1e-290, 1.0).max(least)),
            length => self.padded((least - length).max(0.0) / 2.0),
        }
    }

    /// The value at a fraction of the way up.
    pub fn at(self, fraction: f64) -> f64 {
        self.low + self.length() * fraction
    }

    /// How far up a value is. One that is far outside is pulled in, so that paths stay finite.
    pub fn fraction(self, value: f64) -> f64 {
        ((value - self.low) / self.length()).clamp(-1000.0, 1000.0)
    }
}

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

/// What a plot shows, and where it is in the chart. Pixels count from the plot's top left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projection {
    pub x: Interval,
    pub y: Interval,
    pub rect: Rect,
}

impl Projection {
    pub fn across(&self, x: f64) -> f64 {
        self.x.fraction(x) * self.rect.width()
    }

    pub fn down(&self, y: f64) -> f64 {
        (1.0 - self.y.fraction(y)) * self.rect.height()
    }

    pub fn pixel(&self, point: Point) -> Point {
        Point::new(self.across(point.x), self.down(point.y))
    }

    /// How much of the x axis so many pixels cover.
    pub fn span_of(&self, pixels: f64) -> f64 {
        self.x.length() / self.rect.width() * pixels
    }
}
