//! Turns the points in view into as many shapes as the pixels can show.

use std::ops::Range;

use cloisonne_core::kurbo::{BezPath, Point, Rect};

use super::Points;
use super::interval::{Interval, Projection};

/// The most segments that a `ClipPath` takes.
const CLIP_SEGMENTS: usize = 4096;
/// Of the dots in a square of this many pixels a side, only one is drawn.
const DOT_CELL: f64 = 3.0;

/// Splits the points in `window` into columns `width` wide. Columns start at multiples of that
/// width, so that a pan keeps the same points together and the picture does not shimmer.
fn columns(points: &Points, window: Interval, width: f64) -> impl Iterator<Item = Range<usize>> {
    let Range { mut start, end } = points.within(window);
    std::iter::from_fn(move || {
        let x = points.as_slice()[..end].get(start)?.x;
        let edge = (((x / width).floor() + 1.0) * width).max(x.next_up());
        let next = points.count_before(edge).min(end);
        Some(std::mem::replace(&mut start, next)..next)
    })
}

/// Where a line crosses `x`. The y is NaN if it does not.
pub(super) fn crossing(points: &Points, x: f64) -> Point {
    let after = points.count_before(x);
    match points.as_slice().get(after.saturating_sub(1)..=after) {
        Some(&[a, b]) if b.x > x => Point::new(x, a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x))),
        _ => Point::new(x, f64::NAN),
    }
}

/// The unbroken runs of a line, in pixels. Each column of `pixels` keeps its first, lowest, highest
/// and last value (the M4 method), so no spike is lost.
pub(super) fn runs(points: &Points, view: &Projection, pixels: f64) -> Vec<Vec<Point>> {
    let (all, mut trace) = (points.as_slice(), vec![crossing(points, view.x.low)]);
    for column in columns(points, view.x, view.span_of(pixels)) {
        if column.len() <= 4 {
            trace.extend(&all[column]);
            continue;
        }
        let (first, last, extent) = (all[column.start], all[column.end - 1], points.extent(column));
        trace.push(first);
        if !extent.is_empty() {
            let (low, high) = (extent.low, extent.high);
            let ends = if first.y > last.y { [high, low] } else { [low, high] };
            trace.extend(ends.map(|y| Point::new(first.x.midpoint(last.x), y)));
        }
        trace.push(last);
    }
    trace.push(crossing(points, view.x.high));
    trace.dedup();
    let unbroken = trace.split(|point| point.y.is_nan()).filter(|run| !run.is_empty());
    unbroken.map(|run| run.iter().map(|&point| view.pixel(point)).collect()).collect()
}

/// The outline of the area between a line and the baseline, short enough to be a clip path.
pub(super) fn area(points: &Points, view: &Projection, line: &[Vec<Point>]) -> BezPath {
    let outline = |runs: &[Vec<Point>]| {
        let mut path = BezPath::new();
        for run in runs.iter().filter(|run| run.len() > 1) {
            path.move_to((run[0].x, view.baseline()));
            for point in run.iter().chain([&Point::new(run[run.len() - 1].x, view.baseline())]) {
                path.line_to(*point);
            }
            path.close_path();
        }
        path
    };
    let (mut path, mut pixels) = (outline(line), view.size.width / 1000.0);
    while path.elements().len() > CLIP_SEGMENTS {
        path = outline(&runs(points, view, pixels));
        pixels *= 2.0;
    }
    path
}

/// Bars that cover `slot`, in pixels from their x. Those in one column of `pixels` merge.
pub(super) fn bars(points: &Points, view: &Projection, pixels: f64, slot: Interval) -> Vec<Rect> {
    let window = view.x.padded(view.span_of(slot.high.max(-slot.low)));
    let bar = |column: Range<usize>| {
        let x = view.across(points.as_slice()[column.start].x);
        let extent = Some(points.extent(column)).filter(|extent| !extent.is_empty())?;
        let (extent, right) = (extent.including(0.0), slot.high.max(slot.low + pixels));
        Some(Rect::new(x + slot.low, view.down(extent.high), x + right, view.down(extent.low)))
    };
    columns(points, window, view.span_of(pixels)).filter_map(bar).collect()
}

/// A dot for each cell of the plot that holds a point. A block of points that could fall only in
/// cells that have their dots is not opened.
pub(super) fn dots(points: &Points, view: &Projection) -> Vec<Point> {
    let row = |y: f64| (view.down(y).clamp(0.0, view.size.height) / DOT_CELL) as usize;
    let (mut dots, mut taken) = (Vec::new(), vec![false; row(view.y.low) + 1]);
    for column in columns(points, view.x, view.span_of(DOT_CELL)) {
        taken.fill(false);
        points.search(column, |block, index| {
            let is_in_view = block.high >= view.y.low && block.low <= view.y.high;
            let is_new = is_in_view && taken[row(block.high)..=row(block.low)].contains(&false);
            if let (true, Some(index)) = (is_new, index) {
                taken[row(block.low)] = true;
                dots.push(view.pixel(points.as_slice()[index]));
            }
            is_new
        });
    }
    dots
}
