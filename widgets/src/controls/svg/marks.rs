//! Turns usvg's tree into a flat list of fills and strokes.

use cloisonne_widgets::PaintCx;
use cloisonne_widgets::kurbo::{Affine, BezPath, Cap, Join, Point, Shape, Stroke};
use cloisonne_widgets::peniko::{Brush, Color, Extend, Fill, Gradient};
use usvg::tiny_skia_path::PathSegment;

/// usvg resolves `currentColor` as it parses, so it is given this unlikely colour, to be found
/// again in the result.
pub const CURRENT: usvg::Color = usvg::Color { red: 3, green: 251, blue: 7 };

/// A stroke with more dashes than this is drawn solid.
const MAX_DASHES: f64 = 10_000.0;

/// One fill or stroke.
#[derive(Debug)]
pub struct Mark {
    path: BezPath,
    /// In the space of `path`, which for a gradient is the gradient's own.
    transform: Affine,
    pen: Pen,
    /// It may hold [`CURRENT`].
    brush: Brush,
    opacity: f32,
}

#[derive(Debug)]
enum Pen {
    Fill(Fill),
    Stroke(Stroke),
}

impl Mark {
    pub fn paint(&self, cx: &mut PaintCx<'_>, place: Affine) {
        let brush = tinted(self.brush.clone(), cx.color()).multiply_alpha(self.opacity);
        match &self.pen {
            Pen::Fill(rule) => cx.fill_with(place * self.transform, *rule, &self.path, brush),
            Pen::Stroke(stroke) => {
                cx.stroke_with(place * self.transform, &self.path, stroke, brush)
            }
        }
    }
}

fn rgb(color: usvg::Color) -> Color {
    Color::from_rgb8(color.red, color.green, color.blue)
}

/// Puts `current` in the place of [`CURRENT`].
fn tinted(mut brush: Brush, current: Color) -> Brush {
    let tint = |color: Color| match color.with_alpha(1.0) == rgb(CURRENT) {
        true => current.multiply_alpha(color.components[3]),
        false => color,
    };
    match &mut brush {
        Brush::Solid(color) => *color = tint(*color),
        Brush::Gradient(gradient) => {
            for stop in gradient.stops.iter_mut() {
                stop.color = tint(stop.color.to_alpha_color()).into();
            }
        }
        Brush::Image(_) => {}
    }
    brush
}

/// A group's opacity goes to each of its shapes, so those that overlap show through each other.
pub fn flatten(group: &usvg::Group, outer: Affine, opacity: f32, marks: &mut Vec<Mark>) {
    let (transform, opacity) = (outer * affine(group.transform()), opacity * group.opacity().get());
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => flatten(group, transform, opacity, marks),
            usvg::Node::Path(shape) if shape.is_visible() => {
                let path = outline(shape.data());
                let fill = shape.fill().map(|fill| {
                    let even_odd = fill.rule() == usvg::FillRule::EvenOdd;
                    let rule = if even_odd { Fill::EvenOdd } else { Fill::NonZero };
                    (Pen::Fill(rule), fill.paint(), fill.opacity())
                });
                let stroke = shape.stroke();
                let stroke = stroke.map(|line| (pen(line, &path), line.paint(), line.opacity()));
                let mut both = [fill, stroke];
                if shape.paint_order() == usvg::PaintOrder::StrokeAndFill {
                    both.reverse();
                }
                marks.extend(both.into_iter().flatten().filter_map(|(pen, paint, own)| {
                    let (path, opacity) = (path.clone(), opacity * own.get());
                    painted(Mark { path, transform, pen, brush: Brush::default(), opacity }, paint)
                }));
            }
            _ => {}
        }
    }
}

fn painted(mut mark: Mark, paint: &usvg::Paint) -> Option<Mark> {
    let point = |x: f32, y: f32| Point::new(x.into(), y.into());
    let (gradient, base): (_, &usvg::BaseGradient) = match paint {
        &usvg::Paint::Color(color) => {
            return Some(Mark { brush: rgb(color).into(), ..mark });
        }
        usvg::Paint::LinearGradient(line) => {
            (Gradient::new_linear(point(line.x1(), line.y1()), point(line.x2(), line.y2())), line)
        }
        usvg::Paint::RadialGradient(ring) => {
            let (focus, centre) = (point(ring.fx(), ring.fy()), point(ring.cx(), ring.cy()));
            (Gradient::new_two_point_radial(focus, ring.fr().get(), centre, ring.r().get()), ring)
        }
        usvg::Paint::Pattern(_) => return None,
    };
    let stop = |stop: &usvg::Stop| {
        (stop.offset().get(), rgb(stop.color()).with_alpha(stop.opacity().get()))
    };
    let gradient = gradient.with_stops(&Vec::from_iter(base.stops().iter().map(stop))[..]);
    let gradient = gradient.with_extend(match base.spread_method() {
        usvg::SpreadMethod::Pad => Extend::Pad,
        usvg::SpreadMethod::Reflect => Extend::Reflect,
        usvg::SpreadMethod::Repeat => Extend::Repeat,
    });
    // The shape moves into the gradient's space, which would distort a stroke's width.
    if let Pen::Stroke(stroke) = &mark.pen {
        let tolerance = mark.path.bounding_box().size().max_side().max(stroke.width) * 1e-4;
        let options = Default::default();
        mark.path = cloisonne_widgets::kurbo::stroke(&mark.path, stroke, &options, tolerance);
        mark.pen = Pen::Fill(Fill::NonZero);
    }
    let space = affine(base.transform());
    mark.path.apply_affine(space.inverse());
    Some(Mark { transform: mark.transform * space, brush: gradient.into(), ..mark })
}

fn pen(line: &usvg::Stroke, path: &BezPath) -> Pen {
    let cap = match line.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let join = match line.linejoin() {
        usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Join::Miter,
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
    };
    let stroke = Stroke::new(line.width().get().into()).with_caps(cap).with_join(join);
    let stroke = stroke.with_miter_limit(line.miterlimit().get().into());
    let dashes =
        Vec::from_iter(line.dasharray().into_iter().flatten().map(|&dash| f64::from(dash)));
    let period: f64 = dashes.iter().sum();
    let length = || path.perimeter(path.control_box().size().max_side() * 1e-3);
    if period > 0.0 && length() / period * (dashes.len() as f64) < 2.0 * MAX_DASHES {
        return Pen::Stroke(
            stroke.with_dashes(f64::from(line.dashoffset()).rem_euclid(period), dashes),
        );
    }
    Pen::Stroke(stroke)
}

fn outline(data: &usvg::tiny_skia_path::Path) -> BezPath {
    let at = |point: usvg::tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::new();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(at(to)),
            PathSegment::LineTo(to) => path.line_to(at(to)),
            PathSegment::QuadTo(a, to) => path.quad_to(at(a), at(to)),
            PathSegment::CubicTo(a, b, to) => path.curve_to(at(a), at(b), at(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}

fn affine(by: usvg::Transform) -> Affine {
    Affine::new([by.sx, by.ky, by.kx, by.sy, by.tx, by.ty].map(f64::from))
}
