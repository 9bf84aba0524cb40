//! Turns usvg's tree into a flat list of fills and strokes.

use cloisonne_core::PaintCx;
use cloisonne_core::kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Shape, Stroke};
use cloisonne_core::peniko::{Brush, Color, Extend, Fill, Gradient};
use usvg::tiny_skia_path::PathSegment;

use super::SvgError;
use super::budget::{Budget, Cause};

/// usvg resolves `currentColor` as it parses, so it is given this unlikely colour, to be found
/// again in the result.
pub const CURRENT: usvg::Color = usvg::Color { red: 3, green: 251, blue: 7 };

/// A stroke with more dashes than this is drawn solid.
const MAX_DASHES: f64 = 10_000.0;
/// Once a drawing has this many, its other strokes are solid too.
const MAX_DASHES_IN_ALL: f64 = 500_000.0;
/// Room for the outline of one stroked segment or dash, with its joins and caps.
const OUTLINE_BYTES: f64 = 16.0 * size_of::<PathEl>() as f64;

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
    Stroke(Box<Stroke>),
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

pub fn flatten(tree: &usvg::Tree, budget: &mut Budget) -> Result<Vec<Mark>, SvgError> {
    let count = count_marks(tree.root());
    budget.spend_bytes(Cause::Shapes, (count * size_of::<Mark>()) as f64)?;
    let mut flat =
        Flattening { marks: Vec::with_capacity(count), budget, dashes_left: MAX_DASHES_IN_ALL };
    flat.add_group(tree.root(), Affine::IDENTITY, 1.0)?;
    Ok(flat.marks)
}

fn count_marks(group: &usvg::Group) -> usize {
    let marks = group.children().iter().map(|node| match node {
        usvg::Node::Group(group) => count_marks(group),
        usvg::Node::Path(shape) => {
            usize::from(shape.fill().is_some()) + usize::from(shape.stroke().is_some())
        }
        _ => 0,
    });
    marks.sum()
}

struct Flattening<'a> {
    marks: Vec<Mark>,
    budget: &'a mut Budget,
    dashes_left: f64,
}

impl Flattening<'_> {
    /// A group's opacity goes to each of its shapes, so those that overlap show through each other.
    fn add_group(
        &mut self,
        group: &usvg::Group,
        outer: Affine,
        opacity: f32,
    ) -> Result<(), SvgError> {
        let (transform, opacity) =
            (outer * affine(group.transform()), opacity * group.opacity().get());
        group.children().iter().try_for_each(|node| match node {
            usvg::Node::Group(group) => self.add_group(group, transform, opacity),
            usvg::Node::Path(shape) if shape.is_visible() => {
                self.add_shape(shape, transform, opacity)
            }
            _ => Ok(()),
        })
    }

    fn add_shape(
        &mut self,
        shape: &usvg::Path,
        transform: Affine,
        opacity: f32,
    ) -> Result<(), SvgError> {
        let first = self.marks.len();
        if let Some(fill) = shape.fill() {
            let even_odd = fill.rule() == usvg::FillRule::EvenOdd;
            let pen = Pen::Fill(if even_odd { Fill::EvenOdd } else { Fill::NonZero });
            let (path, opacity) = (self.outline(shape)?, opacity * fill.opacity().get());
            self.add(
                Mark { path, transform, pen, brush: Brush::default(), opacity },
                fill.paint(),
            )?;
        }
        if let Some(line) = shape.stroke() {
            let (mut path, opacity) = (self.outline(shape)?, opacity * line.opacity().get());
            let (stroke, dashes) = stroke(line, &path, self.dashes_left);
            self.dashes_left -= dashes;
            let pen = if let usvg::Paint::Color(_) = line.paint() {
                let bytes = size_of::<Stroke>() + size_of_val(&stroke.dash_pattern[..]);
                self.budget.spend_bytes(Cause::Shapes, bytes as f64)?;
                Pen::Stroke(Box::new(stroke))
            } else {
                // The shape will move into the gradient's space, which would distort a stroke.
                let room = (path.elements().len() as f64 + dashes) * OUTLINE_BYTES;
                self.budget.spend_bytes(Cause::Gradients, room)?;
                let size = path.bounding_box().size().max_side().max(stroke.width);
                let (options, tolerance) = (Default::default(), (size * 1e-4).max(1e-9));
                path = cloisonne_core::kurbo::stroke(&path, &stroke, &options, tolerance);
                let taken = size_of_val(path.elements()) as f64;
                self.budget.spend_bytes(Cause::Gradients, 2.0 * taken - room)?;
                Pen::Fill(Fill::NonZero)
            };
            self.add(
                Mark { path, transform, pen, brush: Brush::default(), opacity },
                line.paint(),
            )?;
        }
        if shape.paint_order() == usvg::PaintOrder::StrokeAndFill {
            self.marks[first..].reverse();
        }
        Ok(())
    }

    fn outline(&mut self, shape: &usvg::Path) -> Result<BezPath, SvgError> {
        let bytes = shape.data().len() * size_of::<PathEl>();
        self.budget.spend_bytes(Cause::Shapes, bytes as f64)?;
        Ok(outline(shape.data()))
    }

    fn add(&mut self, mark: Mark, paint: &usvg::Paint) -> Result<(), SvgError> {
        let Some(mark) = painted(mark, paint) else { return Ok(()) };
        if let Brush::Gradient(gradient) = &mark.brush {
            self.budget.spend_bytes(Cause::Gradients, size_of_val(&gradient.stops[..]) as f64)?;
        }
        self.marks.push(mark);
        Ok(())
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
    let space = affine(base.transform());
    mark.path.apply_affine(space.inverse());
    Some(Mark { transform: mark.transform * space, brush: gradient.into(), ..mark })
}

/// The stroke, and how many dashes it has.
fn stroke(line: &usvg::Stroke, path: &BezPath, dashes_left: f64) -> (Stroke, f64) {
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
    if period > 0.0 {
        let accuracy = (path.control_box().size().max_side() * 1e-3).max(f64::MIN_POSITIVE);
        let per_period = dashes.len() as f64 / 2.0;
        let along = path.perimeter(accuracy) / period * per_period;
        // The pattern starts again with each subpath.
        let is_start = |element: &PathEl| matches!(element, PathEl::MoveTo(_) | PathEl::ClosePath);
        let count = along + path.iter().filter(is_start).count() as f64 * per_period;
        if along < MAX_DASHES && count <= dashes_left {
            let offset = f64::from(line.dashoffset()).rem_euclid(period);
            return (stroke.with_dashes(offset, dashes), count);
        }
    }
    (stroke, 0.0)
}

fn outline(data: &usvg::tiny_skia_path::Path) -> BezPath {
    let at = |point: usvg::tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::with_capacity(data.len());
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
