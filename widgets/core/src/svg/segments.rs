//! Counts the segments that usvg will make of a shape. An arc takes more the larger it is.

use std::str::FromStr;

use kurbo::{Arc, Point, SvgArc, Vec2};
use svgtypes::{Length, LengthUnit, PathParser, PathSegment, PointsParser};

use super::drawing::Drawing;

/// How far usvg lets the curves of an arc stray from it.
const TOLERANCE: f64 = 0.1;
/// Counting stops here, where one arc is already past the limit of steps.
const MOST_CURVES: usize = 1 << 15;

#[derive(Clone, Copy, Default)]
pub struct Segments {
    pub count: f64,
    /// usvg's path parser takes time in the square of an arc's curves.
    pub arc_steps: f64,
}

impl Segments {
    /// `unit` is an upper bound on the sizes that the shape's relative lengths refer to.
    pub fn of(drawing: &Drawing, shape: usize, unit: f64) -> Self {
        let value = |name| drawing.attribute(shape, name).unwrap_or_default();
        let length = |name| longest(value(name), unit);
        let count = |count: f64| Self { count, arc_steps: 0.0 };
        let round = |radius: f64| (12.0 * radius / TOLERANCE).powf(1.0 / 6.0).max(4.0).ceil();
        match drawing.elements[shape].tag {
            "path" => Self::of_path(value("d")),
            "polygon" | "polyline" => count(PointsParser::from(value("points")).count() as f64),
            "line" => count(2.0),
            "rect" => {
                let side = length("width").max(length("height"));
                count(2.0 + round(length("rx").max(length("ry")).min(side)))
            }
            _ => count(2.0 + round(length("r").max(length("rx")).max(length("ry")))),
        }
    }

    fn of_path(data: &str) -> Self {
        let (mut total, mut start, mut pen) = (Self::default(), Point::ZERO, Point::ZERO);
        for segment in PathParser::from(data).map_while(Result::ok) {
            let from = pen;
            let origin = if segment.is_abs() { Point::ZERO } else { from };
            pen = match segment {
                PathSegment::ClosePath { .. } => start,
                PathSegment::HorizontalLineTo { x, .. } => Point::new(origin.x + x, from.y),
                PathSegment::VerticalLineTo { y, .. } => Point::new(from.x, origin.y + y),
                PathSegment::MoveTo { x, y, .. }
                | PathSegment::LineTo { x, y, .. }
                | PathSegment::CurveTo { x, y, .. }
                | PathSegment::SmoothCurveTo { x, y, .. }
                | PathSegment::Quadratic { x, y, .. }
                | PathSegment::SmoothQuadratic { x, y, .. }
                | PathSegment::EllipticalArc { x, y, .. } => origin + Vec2::new(x, y),
            };
            total.count += 1.0;
            match segment {
                PathSegment::MoveTo { .. } => start = pen,
                PathSegment::EllipticalArc {
                    rx, ry, x_axis_rotation, large_arc, sweep, ..
                } => {
                    let (radii, x_rotation) = (Vec2::new(rx, ry), x_axis_rotation.to_radians());
                    let arc = SvgArc { from, to: pen, radii, x_rotation, large_arc, sweep };
                    let curves = Arc::from_svg_arc(&arc)
                        .map_or(0, |arc| arc.append_iter(TOLERANCE).take(MOST_CURVES).count());
                    let curves = curves as f64;
                    total.count += (curves - 1.0).max(0.0);
                    total.arc_steps += curves * (64.0 + 2.0 * curves);
                    if total.arc_steps > super::Svg::MAX_STEPS as f64 {
                        break;
                    }
                }
                _ => {}
            }
        }
        total
    }
}

/// The most that a length can come to, where neither the font nor the viewport exceeds `unit`.
pub fn longest(length: &str, unit: f64) -> f64 {
    let Ok(Length { number, unit: kind }) = Length::from_str(length) else { return 0.0 };
    let scale = match kind {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em | LengthUnit::Ex => unit,
        LengthUnit::Percent => unit / 100.0,
        _ => 96.0,
    };
    // usvg's lengths are `f32`s.
    (number.abs() * scale).min(f32::MAX.into())
}
