//! Geometry for vello: panels' outlines, and paths that are safe to draw.

use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};

use crate::display::{CornerShape, Path, Shape};

/// Points are kept within this many device pixels, where flattening a curve is still quick.
const REACH: f64 = 1e7;
/// A stroke with more dashes than this is drawn solid.
const MAX_DASHES: f64 = 1e6;

/// The edge of `shape`, whose top left is at the origin. `scale` sets how fine the curves are.
pub(in crate::render) fn outline(shape: &Shape, scale: f64) -> BezPath {
    let (width, height) = (f64::from(shape.rect.width()), f64::from(shape.rect.height()));
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
    let inwards = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let mut points = Vec::new();
    for index in 0..4 {
        let [rx, ry] = shape.radii[index].map(f64::from);
        // vello's own flattening is too coarse to match the fragment pass's edge.
        let curved = (4.0 * (rx.max(ry) * scale).sqrt()).ceil().clamp(1.0, 1024.0) as u32;
        let steps = if shape.corners[index] == CornerShape::Bevel { 1 } else { curved };
        let power = if shape.corners[index] == CornerShape::Squircle { 4.0 } else { 2.0 };
        for step in 0..=steps {
            let step = if index % 2 == 0 { step } else { steps - step };
            let (y, x) = (FRAC_PI_2 * f64::from(step) / f64::from(steps)).sin_cos();
            let norm = (x.powf(power) + y.powf(power)).powf(1.0 / power);
            let (right, down) = inwards[index];
            let inset = Vec2::new(right * rx * (1.0 - x / norm), down * ry * (1.0 - y / norm));
            points.push(Point::from(corners[index]) + inset);
        }
    }
    let lines = points[1..].iter().map(|&point| PathEl::LineTo(point));
    [PathEl::MoveTo(points[0])].into_iter().chain(lines).chain([PathEl::ClosePath]).collect()
}

/// `path`, without whatever would make a rasteriser hang: NaN, enormous values or endless dashes.
pub(in crate::render) fn tame(path: &Rc<Path>, transform: Affine) -> Rc<Path> {
    let limit = REACH / (transform * path.transform).spectral_norm().max(1e-9);
    let near = |point: Point| point.x.abs() <= limit && point.y.abs() <= limit;
    let mut tamed = Path::clone(path);
    if !path.path.iter().flat_map(points).all(near) {
        let pull = |p: Point| Point::new(p.x.clamp(-limit, limit), p.y.clamp(-limit, limit));
        let elements =
            path.path.iter().filter(|element| !element.is_nan()).map(|element| match element {
                PathEl::MoveTo(a) => PathEl::MoveTo(pull(a)),
                PathEl::LineTo(a) => PathEl::LineTo(pull(a)),
                PathEl::QuadTo(a, b) => PathEl::QuadTo(pull(a), pull(b)),
                PathEl::CurveTo(a, b, c) => PathEl::CurveTo(pull(a), pull(b), pull(c)),
                PathEl::ClosePath => PathEl::ClosePath,
            });
        let mut elements = elements.skip_while(|element| element.end_point().is_none()).peekable();
        let start = elements.peek().and_then(PathEl::end_point).map(PathEl::MoveTo);
        tamed.path = Rc::new(start.into_iter().chain(elements.skip(1)).collect());
    }
    if let Some(stroke) = &mut tamed.stroke {
        stroke.width = if stroke.width > 0.0 { stroke.width.min(limit) } else { 0.0 };
        let period: f64 = stroke.dash_pattern.iter().sum();
        let usable = period.is_finite()
            && stroke.dash_pattern.iter().all(|&dash| dash >= 0.0)
            && period > length(&tamed.path) / MAX_DASHES
            && stroke.dash_offset.is_finite();
        if usable {
            stroke.dash_offset = stroke.dash_offset.rem_euclid(2.0 * period);
        } else {
            stroke.dash_pattern.clear();
        }
    }
    Rc::new(tamed)
}

pub(in crate::render) fn points(element: PathEl) -> impl Iterator<Item = Point> {
    let (points, count) = match element {
        PathEl::MoveTo(a) | PathEl::LineTo(a) => ([a; 3], 1),
        PathEl::QuadTo(a, b) => ([a, b, b], 2),
        PathEl::CurveTo(a, b, c) => ([a, b, c], 3),
        PathEl::ClosePath => ([Point::ZERO; 3], 0),
    };
    points.into_iter().take(count)
}

/// The length of the line through all control points, which no curve exceeds.
fn length(path: &BezPath) -> f64 {
    let all = || path.iter().flat_map(points);
    all().zip(all().skip(1)).map(|(a, b)| a.distance(b)).sum()
}
