//! Gradients that turn for ever at one speed. The list turns them itself, so that a frame of such
//! an animation touches no style and no widget.

use super::Geometry;

/// An angle that goes from `from` to `from + by` degrees in each period, and then starts again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub from: f32,
    pub by: f32,
    /// In microseconds, as is `period`.
    pub since: f64,
    pub period: f64,
}

/// A rotation, with the tile geometry needed to apply it to a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Turning {
    pub(crate) turn: Turn,
    /// `None` for a conic gradient.
    pub(crate) line: Option<Line>,
}

impl Turning {
    #[inline]
    pub(super) fn move_on(&self, geometry: &mut Geometry, now: f64) {
        let Turn { from, by, since, period } = self.turn;
        let runs = (now - since) / period;
        let degrees = from + by * (runs - runs as i64 as f64) as f32;
        match (&self.line, geometry) {
            (Some(line), geometry) => *geometry = line.between([0.0, 1.0], line.at(degrees)),
            (None, Geometry::Conic { from, .. }) => *from = (degrees / 360.0).rem_euclid(1.0),
            (None, _) => {}
        }
    }
}

/// How a linear gradient's line follows from its angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    pub slant: Slant,
    /// The tile's size and centre. The line's midpoint is there.
    pub size: [f32; 2],
    pub center: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slant {
    /// Clockwise from straight up, and reaching the corners.
    Css,
    /// Counter-clockwise in the unit square, which is stretched over the tile.
    Stretched,
    /// As `Stretched`, but at that angle on screen.
    True,
}

impl Line {
    /// The vector from offset 0 to offset 1.
    #[inline]
    pub fn at(&self, degrees: f32) -> [f32; 2] {
        let degrees = if degrees.abs() < 1e4 { degrees } else { degrees % 360.0 };
        // Right angles come out exact, so that the ramp is the same in every row or column.
        let quarters = (degrees / 90.0 + 0.5f32.copysign(degrees)) as i32;
        let (sin, cos) = (degrees - 90.0 * quarters as f32).to_radians().sin_cos();
        let [sin, cos] =
            [[sin, cos], [cos, -sin], [-sin, -cos], [-cos, sin]][quarters as usize % 4];
        let [width, height] = self.size;
        let [sin, cos] = match self.slant {
            Slant::Css => return self.to_corners([sin, -cos]),
            Slant::Stretched => [sin, cos],
            Slant::True => unit([width * sin, height * cos]),
        };
        // The offset's slope in pixels, and then the step along it that raises the offset by 1.
        let [x, y] = [-sin / width, -cos / height];
        unit([x, y]).map(|n| n / x.hypot(y))
    }

    /// The vector along `direction` whose ends are level with two of the tile's corners.
    pub fn towards(&self, direction: [f32; 2]) -> [f32; 2] {
        self.to_corners(unit(direction))
    }

    #[inline]
    fn to_corners(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let length = (self.size[0] * x).abs() + (self.size[1] * y).abs();
        [x * length, y * length]
    }

    /// The part of `vector` between two offsets.
    #[inline]
    pub fn between(&self, offsets: [f32; 2], vector: [f32; 2]) -> Geometry {
        let point = |t: f32| [0, 1].map(|axis| self.center[axis] + (t - 0.5) * vector[axis]);
        Geometry::Linear { start: point(offsets[0]), end: point(offsets[1]) }
    }
}

fn unit([x, y]: [f32; 2]) -> [f32; 2] {
    [x / x.hypot(y), y / x.hypot(y)]
}
