//! Turns usvg's tree into an artwork.

use std::sync::Arc;

use crate::display::{Artwork, Figure, Mark, MarkGroup, Mask, Pen};
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Shape, Size, Stroke};
use peniko::{Brush, Color, Extend, Fill, Gradient};
use usvg::tiny_skia_path::PathSegment;

use super::budget::{Budget, Cause, too_deep};
use super::{Svg, SvgError};

/// usvg resolves `currentColor` as it parses, so it is given this unlikely colour, to be found
/// again in the result.
pub const CURRENT: usvg::Color = {
    let [red, green, blue, _] = Artwork::CURRENT.components;
    const fn byte(channel: f32) -> u8 {
        (channel * 255.0 + 0.5) as u8
    }
    usvg::Color { red: byte(red), green: byte(green), blue: byte(blue) }
};

/// A stroke with more dashes than this is drawn solid.
const MAX_DASHES: f64 = 10_000.0;
/// Once a drawing has this many dashes, its remaining strokes are drawn solid too.
const MAX_DASHES_IN_ALL: f64 = 500_000.0;
/// What each group and mask is charged, which keeps them to a number that can be drawn.
const LAYER_BYTES: f64 = 16_384.0;
/// Room for the outline of one stroked segment or dash, with its joins and caps.
const OUTLINE_BYTES: f64 = 16.0 * size_of::<PathEl>() as f64;

fn rgb(color: usvg::Color) -> Color {
    Color::from_rgb8(color.red, color.green, color.blue)
}

fn rect(own: usvg::Rect) -> Rect {
    Rect::new(own.left().into(), own.top().into(), own.right().into(), own.bottom().into())
}

pub fn artwork(tree: &usvg::Tree, budget: &mut Budget) -> Result<Arc<Artwork>, SvgError> {
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let mut all =
        Flattening { marks: Vec::new(), budget, dashes_left: MAX_DASHES_IN_ALL, depth: 0 };
    all.add_group(tree.root(), Affine::IDENTITY, 1.0)?;
    let covered = tree.root().abs_stroke_bounding_box().map_or(Rect::ZERO, rect);
    let slack = size.max_side() * 1e-4;
    let is_plain = size.to_rect().inflate(slack, slack).contains_rect(covered)
        && all.marks.iter().all(|mark| matches!(mark, Mark::Figure(_)));
    all.marks.shrink_to_fit();
    Ok(Artwork::new(size, all.marks, is_plain))
}

/// Whether a group paints any pixel more than once, as far as its number of fills and strokes tells.
fn may_overlap(group: &usvg::Group) -> bool {
    match group.children() {
        [] => false,
        [usvg::Node::Group(only)] => may_overlap(only),
        [usvg::Node::Path(only)] => only.fill().is_some() && only.stroke().is_some(),
        _ => true,
    }
}

struct Flattening<'a> {
    marks: Vec<Mark>,
    budget: &'a mut Budget,
    dashes_left: f64,
    /// The number of groups and masks that enclose the current mark.
    depth: u32,
}

impl Flattening<'_> {
    fn add_group(
        &mut self,
        group: &usvg::Group,
        outer: Affine,
        opacity: f32,
    ) -> Result<(), SvgError> {
        let (transform, opacity) =
            (outer * affine(group.transform()), opacity * group.opacity().get());
        let mut masks = Vec::new();
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let space = transform * affine(clip.transform());
            masks.push(Mask { marks: self.apart(clip.root(), space)?, by_luminance: false });
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let path = rect(mask.rect().to_rect()).to_path(1.0);
            let area = Figure {
                path,
                transform,
                pen: Pen::Fill(Fill::NonZero),
                brush: Color::BLACK.into(),
                opacity: 1.0,
            };
            masks.push(Mask { marks: vec![Mark::Figure(area)], by_luminance: false });
            let by_luminance = mask.kind() == usvg::MaskType::Luminance;
            masks.push(Mask { marks: self.apart(mask.root(), transform)?, by_luminance });
        }
        if masks.is_empty() && (opacity == 1.0 || !may_overlap(group)) {
            return self.add_children(group, transform, opacity);
        }
        self.budget.spend_bytes(Cause::Masks, (1 + masks.len()) as f64 * LAYER_BYTES)?;
        self.depth += masks.len() as u32;
        let marks = self.apart(group, transform)?;
        self.depth -= masks.len() as u32;
        self.marks.push(Mark::Group(MarkGroup { marks, masks, opacity }.into()));
        Ok(())
    }

    /// The marks of a group's children.
    fn apart(&mut self, group: &usvg::Group, transform: Affine) -> Result<Vec<Mark>, SvgError> {
        if self.depth >= Svg::MAX_DEPTH {
            return Err(too_deep());
        }
        let outer = std::mem::take(&mut self.marks);
        self.depth += 1;
        self.add_children(group, transform, 1.0)?;
        self.depth -= 1;
        Ok(std::mem::replace(&mut self.marks, outer))
    }

    fn add_children(
        &mut self,
        group: &usvg::Group,
        transform: Affine,
        opacity: f32,
    ) -> Result<(), SvgError> {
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
                Figure { path, transform, pen, brush: Brush::default(), opacity },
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
                path = kurbo::stroke(&path, &stroke, &options, tolerance);
                let taken = size_of_val(path.elements()) as f64;
                self.budget.spend_bytes(Cause::Gradients, 2.0 * taken - room)?;
                Pen::Fill(Fill::NonZero)
            };
            self.add(
                Figure { path, transform, pen, brush: Brush::default(), opacity },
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

    fn add(&mut self, mark: Figure, paint: &usvg::Paint) -> Result<(), SvgError> {
        let Some(mark) = painted(mark, paint) else { return Ok(()) };
        if let Brush::Gradient(gradient) = &mark.brush {
            self.budget.spend_bytes(Cause::Gradients, size_of_val(&gradient.stops[..]) as f64)?;
        }
        self.budget.spend_bytes(Cause::Shapes, size_of::<Mark>() as f64)?;
        self.marks.push(Mark::Figure(mark));
        Ok(())
    }
}

fn painted(mut mark: Figure, paint: &usvg::Paint) -> Option<Figure> {
    let point = |x: f32, y: f32| Point::new(x.into(), y.into());
    let (gradient, base): (_, &usvg::BaseGradient) = match paint {
        &usvg::Paint::Color(color) => {
            return Some(Figure { brush: rgb(color).into(), ..mark });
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
    Some(Figure { transform: mark.transform * space, brush: gradient.into(), ..mark })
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
