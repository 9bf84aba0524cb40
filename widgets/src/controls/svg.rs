//! Turns an SVG document into a flat list of shapes.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cloisonne_widgets::PaintCx;
use cloisonne_widgets::kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Shape, Size, Stroke};
use cloisonne_widgets::peniko::{Brush, Color, Extend, Fill, Gradient};
use usvg::tiny_skia_path::PathSegment;

/// usvg resolves `currentColor` as it parses, so it is given this unlikely colour, to be found
/// again in the result.
const CURRENT: usvg::Color = usvg::Color { red: 3, green: 251, blue: 7 };

/// A stroke with more dashes than this is drawn solid.
const MAX_DASHES: f64 = 10_000.0;

/// A parsed SVG drawing. Clones share their shapes, and are equal to each other.
///
/// It keeps paths and basic shapes, with their fills, strokes, gradients, transforms and opacity.
/// Text, images, patterns, clip paths, masks and filters are left out. No other file is ever read.
#[derive(Clone, Debug)]
pub struct Svg {
    size: Size,
    marks: Arc<[Mark]>,
}

/// Why an [`Svg`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SvgError {
    /// The text is not an SVG document, or it nests past [`Svg::MAX_DEPTH`].
    #[error("cannot read the SVG: {0}")]
    Parse(String),
    /// The text is longer than [`Svg::MAX_BYTES`].
    #[error("the SVG is longer than the limit of {} bytes", Svg::MAX_BYTES)]
    TooLong,
    /// A file could not be read, or does not hold a usable drawing.
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
}

/// One fill or stroke.
#[derive(Debug)]
struct Mark {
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

impl PartialEq for Svg {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.marks, &other.marks)
    }
}

impl Svg {
    /// The longest document.
    pub const MAX_BYTES: usize = 4 << 20;
    /// How deeply elements can nest.
    pub const MAX_DEPTH: u32 = 128;

    /// Parses a document.
    pub fn parse(text: &str) -> Result<Self, SvgError> {
        if text.len() > Self::MAX_BYTES {
            return Err(SvgError::TooLong);
        }
        let xml = usvg::roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = usvg::roxmltree::Document::parse_with_options(text, xml)
            .map_err(|error| SvgError::Parse(error.to_string()))?;
        let usvg::Color { red, green, blue } = CURRENT;
        let style_sheet = (!document.root_element().has_attribute("color"))
            .then(|| format!("svg:first-child {{ color: rgb({red}, {green}, {blue}) }}"));
        let options =
            usvg::Options { style_sheet, max_depth: Self::MAX_DEPTH, ..Default::default() };
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers).map_err(|error| {
            SvgError::Parse(match error {
                usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => format!(
                    "it is past the limit of {} nested elements, or of a million in all",
                    Self::MAX_DEPTH
                ),
                error => error.to_string(),
            })
        })?;
        let mut marks = Vec::new();
        flatten(tree.root(), Affine::IDENTITY, 1.0, &mut marks);
        let size = Size::new(tree.size().width().into(), tree.size().height().into());
        Ok(Self { size, marks: marks.into() })
    }

    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SvgError> {
        let failed = |cause: String| SvgError::File(path.as_ref().into(), cause);
        let mut text = String::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(Self::MAX_BYTES as u64 + 1).read_to_string(&mut text))
            .map_err(|error| failed(error.to_string()))?;
        Self::parse(&text).map_err(|error| failed(error.to_string()))
    }

    /// The size that the document gives itself.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Paints the drawing, stretched over `area`.
    pub fn paint(&self, cx: &mut PaintCx<'_>, area: Rect) {
        let (x, y) = (area.width() / self.size.width, area.height() / self.size.height);
        let place = Affine::scale_non_uniform(x, y).then_translate(area.origin().to_vec2());
        for Mark { path, transform, pen, brush, opacity } in &*self.marks {
            let brush = tinted(brush.clone(), cx.color()).multiply_alpha(*opacity);
            match pen {
                Pen::Fill(rule) => cx.fill_with(place * *transform, *rule, path, brush),
                Pen::Stroke(stroke) => cx.stroke_with(place * *transform, path, stroke, brush),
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
fn flatten(group: &usvg::Group, outer: Affine, opacity: f32, marks: &mut Vec<Mark>) {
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
