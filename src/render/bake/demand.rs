//! Bounds on what vello's stages write for a drawing, from which its buffers are sized.
//!
//! A stage that runs out of room draws nothing and reports nothing, so every count errs upwards.

use std::f64::consts::TAU;
use std::ops::Add;

use kurbo::{Affine, CubicBez, Join, ParamCurve, PathEl, PathSeg, Point, Rect, Stroke};

use super::Drawing;
use crate::display::Path;

/// The side of one of vello's tiles, in pixels.
const TILE: f64 = 16.0;
/// The most that the buffers of one call may take.
const MAX_BYTES: f64 = (96 << 20) as f64;
/// vello flattens in `f32`. Farther out than this many pixels, rounding makes it split even a
/// straight line without useful bound.
const MAX_REACH: f64 = (1 << 18) as f64;
/// Each buffer has room for this many more elements than are expected.
const SPARE: f64 = 4096.0;

/// The words of a tile's first command list, and of each list that it spills into.
const FIRST_LIST: f64 = 64.0;
const SPILL_LIST: f64 = 256.0;
/// The most words that one path or clip adds to the command list of a tile.
const COMMAND: f64 = 8.0;

/// Upper bounds on the intermediate results of some drawings.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::render) struct Demand {
    /// Straight lines, once curves are flattened and strokes expanded.
    lines: f64,
    /// The length of those lines, in pixels.
    length: f64,
    /// The tiles in the bounding box of each path and clip, summed.
    tiles: f64,
    /// The tiles of the pictures themselves.
    area: f64,
}

/// The elements that each of vello's growing buffers must hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capacities {
    pub lines: u32,
    pub segments: u32,
    pub tiles: u32,
    /// Words of the command lists that tiles spill into.
    pub spill: u32,
}

impl Demand {
    /// The demand of baking `drawing` at `size`, or `None` if that is too much for one call.
    pub(super) fn of(drawing: &Drawing, size: [u32; 2]) -> Option<Self> {
        let whole = Rect::new(0.0, 0.0, size[0].into(), size[1].into());
        let area = tiles_of(whole);
        // A clip begins and ends, so it counts twice.
        let mut demand =
            Self { lines: 4.0, length: 2.0 * (whole.x1 + whole.y1), tiles: 2.0 * area, area };
        for path in &drawing.paths {
            let bounds = drawing.transform.transform_rect_bbox(path.bounds.into());
            demand.tiles += tiles_of(bounds.intersect(whole));
            demand = demand + Self::of_outline(path, drawing.transform * path.transform)?;
        }
        demand.fits_a_call().then_some(demand)
    }

    fn of_outline(path: &Path, transform: Affine) -> Option<Self> {
        let scale = transform.spectral_norm();
        let corner = path.path.control_box();
        let farthest = [corner.x0, corner.y0, corner.x1, corner.y1].map(f64::abs);
        let reach = farthest.into_iter().fold(0.0, f64::max) * scale;
        if reach.max(transform.translation().length()) > MAX_REACH {
            return None;
        }
        let mut outline = Outline::default();
        path.path.segments().for_each(|segment| outline.add(segment, path.stroke.is_some()));
        let subpaths = path.path.iter().filter(|part| matches!(part, PathEl::MoveTo(_)));
        outline.subpaths = subpaths.count() as f64;
        Some(match &path.stroke {
            Some(stroke) => outline.stroked(stroke, scale),
            None => outline.filled(scale),
        })
    }

    pub(super) fn fits_a_call(self) -> bool {
        let Capacities { lines, segments, tiles, spill } = self.capacities();
        let parts = [(lines, 24.0), (segments, 32.0), (tiles, 12.0), (spill, 4.0)];
        let bytes: f64 = parts.iter().map(|&(count, size)| f64::from(count) * size).sum();
        self.lines.is_finite() && self.length.is_finite() && bytes <= MAX_BYTES
    }

    pub(super) fn capacities(self) -> Capacities {
        // A line is cut into at most three segments, and one more for each tile edge that it has
        // the length to cross.
        let segments = 3.0 * self.lines + self.length * std::f64::consts::SQRT_2 / TILE;
        // A tile spills only once its first list is full, and wastes at most one list.
        let words = COMMAND * self.tiles;
        let spilling = self.area.min(words / (FIRST_LIST - COMMAND));
        let spill = SPILL_LIST * (spilling + words / (SPILL_LIST - COMMAND));
        // The counts of lines and of tiles rest on estimates, so they are doubled.
        let [lines, segments, tiles, spill] =
            [2.0 * self.lines, segments, 2.0 * self.tiles, spill].map(|n| (n + SPARE) as u32);
        Capacities { lines, segments, tiles, spill }
    }
}

impl Capacities {
    /// The words of all command lists, for a target of `tiles` tiles.
    pub fn commands(self, tiles: u32) -> u32 {
        tiles * FIRST_LIST as u32 + self.spill
    }
}

impl Add for Demand {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            lines: self.lines + other.lines,
            length: self.length + other.length,
            tiles: self.tiles + other.tiles,
            area: self.area + other.area,
        }
    }
}

/// The tiles that `rect` may touch, wherever it lies.
fn tiles_of(rect: Rect) -> f64 {
    (rect.width() / TILE + 2.0) * (rect.height() / TILE + 2.0)
}

/// The parts of a path, and their lengths in its own units.
#[derive(Default)]
struct Outline {
    subpaths: f64,
    straights: f64,
    curves: f64,
    length: f64,
    curved_length: f64,
}

impl Outline {
    fn add(&mut self, segment: PathSeg, is_stroked: bool) {
        // No curve is longer than the line through its control points.
        let length = match segment {
            PathSeg::Line(line) => line.length(),
            PathSeg::Quad(quad) => quad.p0.distance(quad.p1) + quad.p1.distance(quad.p2),
            PathSeg::Cubic(CubicBez { p0, p1, p2, p3 }) => {
                p0.distance(p1) + p1.distance(p2) + p2.distance(p3)
            }
        };
        self.length += length;
        // Rounding gives a very short line a direction that swings, and a stroke follows that.
        let is_noisy = is_stroked && length < 1e-5 * segment.start().distance(Point::ZERO);
        if matches!(segment, PathSeg::Line(_)) && !is_noisy {
            self.straights += 1.0;
        } else {
            self.curves += 1.0;
            self.curved_length += length;
        }
    }

    /// The lines of one side of the outline, at `radius` pixels from it. A curve takes a few, and
    /// more by the square root of its length.
    fn flattened(&self, scale: f64, radius: f64) -> f64 {
        let length = self.curved_length * scale + self.curves * TAU * radius;
        self.straights + 6.0 * self.curves + 2.0 * (self.curves * length).sqrt()
    }

    /// The line that closes a subpath is no longer than the rest of it.
    fn filled(self, scale: f64) -> Demand {
        let lines = self.flattened(scale, 0.0) + self.subpaths;
        Demand { lines, length: 2.0 * self.length * scale, ..Demand::default() }
    }

    fn stroked(mut self, stroke: &Stroke, scale: f64) -> Demand {
        let period: f64 = stroke.dash_pattern.iter().sum();
        if period > 0.0 {
            // Each subpath starts the pattern again, and each dash may cut a part in two.
            let in_a_period = stroke.dash_pattern.len().div_ceil(2) as f64;
            let dashes = (self.length / period + self.subpaths) * in_a_period;
            self.subpaths += dashes;
            *(if self.curves > 0.0 { &mut self.curves } else { &mut self.straights }) += dashes;
        }
        let radius = stroke.width * scale / 2.0;
        // Each part ends in a join or a cap, and each subpath starts with a cap.
        let ends = self.straights + self.curves + self.subpaths;
        let lines_of_an_end = (2.0 + 2.3 * radius.sqrt()).max(3.0);
        let spike = if stroke.join == Join::Miter { 2.0 * stroke.miter_limit.abs() } else { 0.0 };
        let sides = 2.0 * (self.length * scale + self.curves * TAU * radius);
        Demand {
            lines: 2.0 * self.flattened(scale, radius) + ends * lines_of_an_end,
            length: sides + ends * radius * (6.0 + spike),
            ..Demand::default()
        }
    }
}
