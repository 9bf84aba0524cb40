//! Turns the points in view into as many shapes as the pixels can show.

use std::ops::Range;

use cloisonne_core::kurbo::{BezPath, Point, Rect};

use super::{Interval, Points, Projection};

/// The most segments that a `ClipPath` takes.
const CLIP_SEGMENTS: usize = 4096;
/// Of the dots in a square of this many pixels a side, only one is drawn.
const DOT_CELL: f64 = 3.0;

/// Splits the points that touch the view into columns so many pixels wide. Columns start at
/// multiples of their width, so that a pan keeps the same points together and nothing shimmers.
fn columns(points: &Points, view: &Projection, pixels: f64) -> impl Iterator<Item = Range<usize>> {
    let (Range { mut start, end }, width) = (points.touching(view.x), view.span_of(pixels));
    let (all, density) = (&points.as_slice()[..end], (end - start) as f64 / view.x.length());
    let block = ((density * width / 8.0) as usize).next_power_of_two();
    std::iter::from_fn(move || {
        let (x, first) = (all.get(start)?.x, points.store().first);
        let edge = (((x / width).floor() + 1.0) * width).max(x.next_up());
        // Evenly spaced points need no search, and few reads if the column ends with a whole block.
        let even = start + (((edge - x) * density) as usize).min(end) + 1;
        let next = match (first + even).next_multiple_of(block) - first {
            at if at < end && all[at].x >= edge && all[at - 1].x < edge + width / 4.0 => at,
            _ => points.count_before(edge).min(end),
        };
        Some(std::mem::replace(&mut start, next)..next)
    })
}

/// The unbroken runs of a line, in pixels. A crowded column of `pixels` keeps its lowest and highest
/// value, so no spike is lost. It keeps its first and last too, except where it touches another.
pub(super) fn runs(points: &Points, view: &Projection, pixels: f64) -> Vec<Vec<Point>> {
    let (all, mut trace, mut was_crowded) = (points.as_slice(), Vec::<Point>::new(), false);
    for column in columns(points, view, pixels) {
        let (first, last) = (all[column.start], all[column.end - 1]);
        let may_touch = std::mem::replace(&mut was_crowded, column.len() > 4);
        if column.len() <= 4 {
            trace.extend(&all[column]);
            continue;
        }
        if trace.pop_if(|end| may_touch && first.x - end.x <= view.span_of(pixels)).is_none() {
            trace.push(first);
        }
        let Interval { low, high } = points.extent(column);
        let [a, b] = [low, high].map(|y| Point::new(first.x.midpoint(last.x), y));
        let is_above = trace[trace.len() - 1].y > low.midpoint(high);
        trace.extend(if is_above { [b, a, last] } else { [a, b, last] });
    }
    let unbroken = trace.split(|point| !point.y.is_finite()).filter(|run| !run.is_empty());
    unbroken.map(|run| run.iter().map(|&point| view.pixel(point)).collect()).collect()
}

/// The lines through the runs that have several points. Each starts and ends at any `baseline`.
pub(super) fn path(runs: &[Vec<Point>], baseline: Option<f64>) -> BezPath {
    let mut path = BezPath::new();
    for run in runs.iter().filter(|run| run.len() > 1) {
        let [start, end] = [run[0], run[run.len() - 1]].map(|at| Some(Point::new(at.x, baseline?)));
        for (nth, &point) in start.iter().chain(run).chain(&end).enumerate() {
            if nth == 0 { path.move_to(point) } else { path.line_to(point) }
        }
    }
    path
}

/// The outline of the area between a line and the baseline, short enough to be a clip path.
pub(super) fn area(points: &Points, view: &Projection) -> Option<BezPath> {
    let baseline = Some(view.down(0.0).clamp(0.0, view.rect.height()));
    let widths = [1000.0, 500.0].map(|columns| view.rect.width() / columns).into_iter();
    let mut outlines = widths.map(|width| path(&runs(points, view, width), baseline));
    outlines.find(|path| (1..=CLIP_SEGMENTS).contains(&path.elements().len()))
}

/// Bars that cover `slot`, in pixels from their x. Those in one column of `pixels` merge.
pub(super) fn bars(points: &Points, view: &Projection, pixels: f64, slot: Interval) -> Vec<Rect> {
    let bar = |column: Range<usize>| {
        let x = view.across(points.as_slice()[column.start].x);
        let extent = Some(points.extent(column)).filter(|extent| !extent.is_empty())?;
        let (extent, right) = (extent.including(0.0), slot.high.max(slot.low + pixels));
        Some(Rect::new(x + slot.low, view.down(extent.high), x + right, view.down(extent.low)))
    };
    columns(points, view, pixels).filter_map(bar).collect()
}

/// A dot for each cell of the plot that holds a point.
pub(super) fn dots(points: &Points, view: &Projection) -> Vec<Point> {
    let (all, mut dots) = (points.as_slice(), Vec::new());
    for column in columns(points, view, DOT_CELL) {
        let mut is_free = vec![true; (view.rect.height() / DOT_CELL) as usize + 1];
        let shown = all[column].iter().filter(|at| view.x.contains(at.x) && view.y.contains(at.y));
        let pixels = shown.map(|&point| view.pixel(point));
        dots.extend(pixels.filter(|at| std::mem::take(&mut is_free[(at.y / DOT_CELL) as usize])));
    }
    dots
}
