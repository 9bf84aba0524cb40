//! Keeps the shapes and strokes that widgets paint to a bounded amount of work.

use kurbo::{BezPath, PathEl, Shape, Stroke};

use crate::log::log_error;

/// The most segments for a shape that generates them, as an arc does. A stored path has no limit.
const MAX_SEGMENTS: usize = 250_000;
/// The most dashes in one stroke. One over [`PLAIN_DASH_WIDTH`] device pixels wide counts as
/// several.
const MAX_DASHES: f64 = 500_000.0;
const PLAIN_DASH_WIDTH: f64 = 16.0;

/// The path of `shape`, unless it is empty, not finite or past the limit.
///
/// It asks the shape only for its segments: an arc finds even its bounds by walking all of them.
pub(super) fn bounded_path(shape: &impl Shape, tolerance: f64) -> Option<BezPath> {
    if let Some(stored) = shape.as_path_slice() {
        return finite_path(stored.iter().copied(), usize::MAX);
    }
    // A huge circle would take millions of curves at `tolerance`, so a rough one gives its size.
    let rough = finite_path(shape.path_elements(f64::MAX), MAX_SEGMENTS)?;
    let tolerance = tolerance.max(rough.control_box().size().max_side() * 1e-9);
    finite_path(shape.path_elements(tolerance), MAX_SEGMENTS)
}

fn finite_path(elements: impl Iterator<Item = PathEl>, limit: usize) -> Option<BezPath> {
    let mut path = Vec::with_capacity(elements.size_hint().0.min(MAX_SEGMENTS));
    for (count, element) in elements.enumerate() {
        if !element.is_finite() {
            return None;
        } else if count == limit {
            log_error(format_args!(
                "a shape is past the limit of {limit} segments, and is left out"
            ));
            return None;
        } else if path.is_empty() {
            // kurbo panics on a path that starts in any other way.
            path.extend(element.end_point().map(PathEl::MoveTo));
        } else {
            path.push(element);
        }
    }
    (!path.is_empty()).then(|| BezPath::from_vec(path))
}

/// `stroke`, made solid if its pattern is not usable or gives `path` too many dashes.
pub(super) fn bounded_stroke(stroke: &Stroke, path: &BezPath, scale: f64) -> Stroke {
    let mut stroke = stroke.clone();
    let period: f64 = stroke.dash_pattern.iter().sum();
    let is_usable = period > 0.0
        && (period + stroke.dash_offset).is_finite()
        && stroke.dash_pattern.iter().all(|&dash| dash >= 0.0);
    if !is_usable {
        stroke.dash_pattern.clear();
        return stroke;
    }
    let accuracy = (path.control_box().size().max_side() * 1e-3).max(f64::MIN_POSITIVE);
    // The pattern starts again with each subpath.
    let starts = path.iter().filter(|at| matches!(at, PathEl::MoveTo(_) | PathEl::ClosePath));
    let periods = path.perimeter(accuracy) / period + starts.count() as f64;
    let weight = (stroke.width * scale / PLAIN_DASH_WIDTH).sqrt().max(1.0);
    let dashes = periods * stroke.dash_pattern.len() as f64 / 2.0 * weight;
    if dashes > MAX_DASHES || dashes.is_nan() {
        log_error(format_args!(
            "a stroke is past the limit of {MAX_DASHES} dashes, and is drawn solid"
        ));
        stroke.dash_pattern.clear();
    }
    stroke
}
