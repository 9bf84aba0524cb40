//! Stretches of an axis, and the mapping from data to pixels.

use cloisonne_core::kurbo::{Point, Size};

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
    pub const UNIT: Self = Self { low: 0.0, high: 1.0 };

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
        self.union(Self { low: value, high: value })
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn padded(self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    /// The shortest length at this distance from zero in which an `f64` tells all pixels apart.
    pub fn least_length(self) -> f64 {
        (self.low.abs().max(self.high.abs()) * 1e-11).max(1e-290)
    }

    /// The interval, widened if it is too short to be an axis.
    pub fn drawable(self) -> Self {
        match self.length() {
            _ if self.is_empty() => Self::UNIT,
            0.0 if self.low == 0.0 => Self::UNIT,
            0.0 => self.padded((self.low.abs() / 10.0).clamp(1e-290, 1.0).max(self.least_length())),
            length => self.padded((self.least_length() - length).max(0.0) / 2.0),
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

/// What a plot shows, and how large it is. Pixels count from the plot's top left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projection {
    pub x: Interval,
    pub y: Interval,
    pub size: Size,
}

impl Projection {
    pub fn across(&self, x: f64) -> f64 {
        self.x.fraction(x) * self.size.width
    }

    pub fn down(&self, y: f64) -> f64 {
        (1.0 - self.y.fraction(y)) * self.size.height
    }

    pub fn pixel(&self, point: Point) -> Point {
        Point::new(self.across(point.x), self.down(point.y))
    }

    /// How much of the x axis so many pixels cover.
    pub fn span_of(&self, pixels: f64) -> f64 {
        self.x.length() / self.size.width * pixels
    }

    /// Where areas and bars start: at zero, or at the edge that is nearest to it.
    pub fn baseline(&self) -> f64 {
        self.down(0.0).clamp(0.0, self.size.height)
    }
}
