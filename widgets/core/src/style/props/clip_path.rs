//! The shapes of `clip-path`.

use kurbo::{BezPath, PathEl};
use svgtypes::{PathParser, PathSegment};

use super::*;
use crate::style::css::{array, chain, exact, quoted};

/// The most corners of a polygon, and segments of a path.
const MAX_POINTS: usize = 4096;
/// Sentinel radii that stand for `closest-side` and `farthest-side`.
pub(crate) const CLOSEST: Length = Length::MIN_CONTENT;
pub(crate) const FARTHEST: Length = Length::MAX_CONTENT;

/// A shape that a panel is cut to. Percentages are of its border box, from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipPath(pub(crate) Shared<ClipData>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ClipData {
    pub kind: ClipKind,
    pub lengths: Vec<Length>,
    pub is_even_odd: bool,
    pub area: BoxArea,
}

/// The kind of shape. Each variant lists what `ClipData::lengths` holds for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ClipKind {
    /// No lengths: the shape is the reference box itself, with its corners.
    Area,
    /// The four insets, the four horizontal radii, and the four vertical ones.
    Inset,
    /// The centre and the radius.
    Circle,
    /// The centre and the two radii.
    Ellipse,
    /// Each corner's x and y.
    Polygon,
    /// No lengths.
    Path(Rc<BezPath>),
}

impl ClipPath {
    fn new(kind: ClipKind, lengths: impl IntoIterator<Item = Length>) -> Self {
        let lengths = lengths.into_iter().collect();
        Self(Shared::new(ClipData { kind, lengths, is_even_odd: false, area: BoxArea::Border }))
    }

    /// The box, less so much on each side, with corners of these radii.
    pub fn inset(sides: impl Into<Edges>, radii: impl Into<Edges>) -> Self {
        let (sides, radii) = (sides.into().0, radii.into().0);
        Self::new(ClipKind::Inset, [sides, radii, radii].concat().into_iter().map(|v| v * 1.0))
    }

    /// A circle in the middle. A percentage is of the box's diagonal over √2.
    pub fn circle(radius: impl Into<Length>) -> Self {
        Self::new(ClipKind::Circle, [Length::HALF, Length::HALF, radius.into() * 1.0])
    }

    /// An ellipse in the middle.
    pub fn ellipse(x: impl Into<Length>, y: impl Into<Length>) -> Self {
        Self::new(ClipKind::Ellipse, [Length::HALF, Length::HALF, x.into() * 1.0, y.into() * 1.0])
    }

    /// Straight lines through up to 4,096 points.
    pub fn polygon<L: Into<Length>>(points: impl IntoIterator<Item = (L, L)>) -> Self {
        let points = points.into_iter().map(|(x, y)| [x.into() * 1.0, y.into() * 1.0]);
        Self::new(ClipKind::Polygon, limited(points, MAX_POINTS, "points").concat())
    }

    /// Any outline of up to 4,096 segments, in logical pixels.
    pub fn path(path: &BezPath) -> Self {
        let elements = limited(path.iter().filter(PathEl::is_finite), MAX_POINTS, "path segments");
        let from_start = elements.iter().skip_while(|each| !matches!(each, PathEl::MoveTo(_)));
        Self::new(ClipKind::Path(Rc::new(from_start.copied().collect())), [])
    }

    /// Moves the centre of a circle or an ellipse.
    #[must_use]
    pub fn at(mut self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        if matches!(self.0.kind, ClipKind::Circle | ClipKind::Ellipse) {
            self.0.lengths[..2].copy_from_slice(&[x.into() * 1.0, y.into() * 1.0]);
        }
        self
    }

    /// Leaves out of a polygon or a path what it covers an even number of times.
    #[must_use]
    pub fn even_odd(mut self) -> Self {
        self.0.is_even_odd = matches!(self.0.kind, ClipKind::Polygon | ClipKind::Path(_));
        self
    }

    /// Measures the shape in another of the panel's boxes.
    #[must_use]
    pub fn within(mut self, area: BoxArea) -> Self {
        self.0.area = if area == BoxArea::Text { BoxArea::Border } else { area };
        self
    }

    pub(super) fn computed(&self, style: &Computed) -> Self {
        let mut computed = self.clone();
        if self.0.lengths.iter().any(|length| length.count != 0.0) {
            computed.0.lengths.iter_mut().for_each(|length| *length = length.computed(style));
        }
        computed
    }
}

impl Mix for Option<ClipPath> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let (a, b) = (&*self.as_ref()?.0, &*to.as_ref()?.0);
        ((a.lengths.len(), a.is_even_odd, a.area) == (b.lengths.len(), b.is_even_odd, b.area))
            .then_some(())?;
        let kind = match (&a.kind, &b.kind) {
            (ClipKind::Path(a), ClipKind::Path(b)) => {
                ClipKind::Path(mixed_path(a, b, blend)?.into())
            }
            (a, b) => (a == b).then(|| a.clone())?,
        };
        let lengths = a.lengths.iter().zip(&b.lengths).map(|(a, b)| a.mix(b, blend));
        Some(Some(ClipPath(Shared::new(ClipData {
            kind,
            lengths: lengths.collect::<Option<_>>()?,
            ..*a
        }))))
    }
}

fn mixed_path(a: &BezPath, b: &BezPath, blend: &mut Blend) -> Option<BezPath> {
    let mut at = |a: kurbo::Point, b: kurbo::Point| {
        let [x, y] =
            [(a.x, b.x), (a.y, b.y)].map(|(a, b)| blend.channel(a as f32, b as f32).into());
        kurbo::Point { x, y }
    };
    let elements = a.iter().zip(b).map(|pair| match pair {
        (PathEl::MoveTo(a), PathEl::MoveTo(b)) => Some(PathEl::MoveTo(at(a, b))),
        (PathEl::LineTo(a), PathEl::LineTo(b)) => Some(PathEl::LineTo(at(a, b))),
        (PathEl::QuadTo(a, c), PathEl::QuadTo(b, d)) => Some(PathEl::QuadTo(at(a, b), at(c, d))),
        (PathEl::CurveTo(a, c, e), PathEl::CurveTo(b, d, f)) => {
            Some(PathEl::CurveTo(at(a, b), at(c, d), at(e, f)))
        }
        (PathEl::ClosePath, PathEl::ClosePath) => Some(PathEl::ClosePath),
        _ => None,
    });
    elements.collect::<Option<_>>().filter(|_| a.elements().len() == b.elements().len())
}

pub(super) fn clip_path(p: &mut Input) -> Parsed<ClipPath> {
    let (mut shape, mut area) = (None, None);
    while p.fill(&mut shape, basic_shape)? || p.fill(&mut area, layer_origin)? {}
    match (shape, area) {
        (None, None) => Err(Fault::Mismatch),
        (shape, _) => {
            Ok(shape.unwrap_or(ClipPath::new(ClipKind::Area, [])).within(area.unwrap_or_default()))
        }
    }
}

fn basic_shape(p: &mut Input) -> Parsed<ClipPath> {
    const WHOLE: Length = Length::fraction(1.0);
    let shapes: [(_, fn(&mut Input) -> _); 7] = [
        ("inset", |p| {
            let given = p.several(4, length)?;
            rounded(p, [0, 1, 2, 3].map(|side| given[spread(side, given.len())]))
        }),
        ("rect", |p| {
            let mut edge = || auto_or(length)(p);
            let [top, right, bottom, left] = [edge()?, edge()?, edge()?, edge()?];
            let [right, bottom] = [right, bottom].map(|edge| edge.map(|edge| WHOLE - edge));
            rounded(p, [top, right, bottom, left].map(Option::unwrap_or_default))
        }),
        ("xywh", |p| {
            let [x, y, width, height] =
                [length(p)?, length(p)?, positive_length(p)?, positive_length(p)?];
            rounded(p, [y, WHOLE - x - width, WHOLE - y - height, x])
        }),
        ("circle", |p| {
            let radius = p.maybe(radius)?.unwrap_or(CLOSEST);
            centered(p, ClipKind::Circle, &[radius])
        }),
        ("ellipse", |p| {
            let radii = p.maybe(|p| Ok([radius(p)?, radius(p)?]))?.unwrap_or([CLOSEST; 2]);
            centered(p, ClipKind::Ellipse, &radii)
        }),
        ("polygon", |p| filled(p, polygon)),
        ("path", |p| filled(p, path)),
    ];
    let found = shapes.into_iter().find_map(|(name, read)| p.function(name, read).transpose());
    found.unwrap_or_else(|| p.mismatch("a shape"))
}

fn radius(p: &mut Input) -> Parsed<Length> {
    length_or(p, &[("closest-side", CLOSEST), ("farthest-side", FARTHEST)])
}

fn rounded(p: &mut Input, sides: [Length; 4]) -> Parsed<ClipPath> {
    let radii = if p.word("round") { corner_radii(p)? } else { Default::default() };
    Ok(ClipPath::new(ClipKind::Inset, [sides, radii[0], radii[1]].concat()))
}

fn centered(p: &mut Input, kind: ClipKind, radii: &[Length]) -> Parsed<ClipPath> {
    let center = if p.word("at") { position(p)? } else { [Length::HALF; 2] };
    Ok(ClipPath::new(kind, [&center, radii].concat()))
}

fn filled(p: &mut Input, outline: fn(&mut Input) -> Parsed<ClipPath>) -> Parsed<ClipPath> {
    let rule = p.maybe(|p| p.one_of(&[("nonzero", false), ("evenodd", true)]))?;
    rule.map_or(Ok(()), |_| p.expect_mark(","))?;
    outline(p).map(|shape| if rule == Some(true) { shape.even_odd() } else { shape })
}

fn polygon(p: &mut Input) -> Parsed<ClipPath> {
    let mut points = vec![(length(p)?, length(p)?)];
    while p.mark(",") {
        points.push((length(p)?, length(p)?));
        within(points.len(), MAX_POINTS, "points")?;
    }
    Ok(ClipPath::polygon(points))
}

fn path(p: &mut Input) -> Parsed<ClipPath> {
    let text = string(p)?;
    let unsound =
        |error: &dyn std::fmt::Display| Fault::Invalid(format!("the path is not valid: {error}"));
    for (count, segment) in (1..).zip(PathParser::from(&*text)) {
        use PathSegment::*;
        within(count, MAX_POINTS, "path segments")?;
        // An arc becomes more curves the larger it is, and grows until it reaches between its ends.
        let (end, radii) = match segment.map_err(|error| unsound(&error))? {
            EllipticalArc { rx, ry, x, y, .. } => ([x, y], [rx, ry]),
            MoveTo { x, y, .. }
            | LineTo { x, y, .. }
            | CurveTo { x, y, .. }
            | SmoothCurveTo { x, y, .. }
            | Quadratic { x, y, .. }
            | SmoothQuadratic { x, y, .. } => ([x, y], [0.0; 2]),
            HorizontalLineTo { x: to, .. } | VerticalLineTo { y: to, .. } => ([to; 2], [0.0; 2]),
            ClosePath { .. } => continue,
        };
        let is_sound = |size: &f64, least: f64| *size == 0.0 || (least..=1e6).contains(&size.abs());
        if !end.iter().all(|at| is_sound(at, 0.0)) || !radii.iter().all(|by| is_sound(by, 1e-3)) {
            return invalid("a path's numbers go up to 1,000,000, and its radii down to 0.001");
        }
    }
    let path = BezPath::from_svg(&text).map_err(|error| unsound(&error))?;
    within(path.elements().len(), MAX_POINTS, "path segments").map(|()| ClipPath::path(&path))
}

to_css! {
    Option<ClipPath>: |shape| shape.as_ref().map_or_else(|| "none".into(), ClipPath::css);
    ClipPath: |shape| {
        let ClipData { kind, lengths, is_even_odd, area } = &*shape.0;
        let rule = if *is_even_odd { "evenodd, " } else { "" };
        let radius = |length: &Length| match *length {
            CLOSEST => "closest-side".into(),
            FARTHEST => "farthest-side".into(),
            length => length.css(),
        };
        let round = |name: &str| {
            let radii = Vec::from_iter(lengths[2..].iter().map(radius)).join(" ");
            format!("{name}({radii} at {})", joined(&lengths[..2], " "))
        };
        let shape = match kind {
            ClipKind::Area => return area.css(),
            ClipKind::Inset => {
                let [sides, xs, ys] = [0, 4, 8].map(|start| joined(&lengths[start..start + 4], " "));
                match lengths[4..] == [Length::ZERO; 8] {
                    true => format!("inset({sides})"),
                    false if xs == ys => format!("inset({sides} round {xs})"),
                    false => format!("inset({sides} round {xs} / {ys})"),
                }
            }
            ClipKind::Circle => round("circle"),
            ClipKind::Ellipse => round("ellipse"),
            ClipKind::Polygon => format!("polygon({rule}{})", joined(lengths.as_chunks::<2>().0, ", ")),
            ClipKind::Path(path) => format!("path({rule}{})", quoted(&path.to_svg())),
        };
        if *area == BoxArea::Border { shape } else { format!("{shape} {}", area.css()) }
    };
}

impl ToRust for ClipPath {
    fn rust(&self) -> Code {
        let ClipData { kind, lengths, is_even_odd, area } = &*self.0;
        let four = |start: usize| array(lengths[start..start + 4].iter().map(exact));
        let point = |[x, y]: &[Length; 2]| Some(format!("({}, {})", exact(x)?, exact(y)?));
        let start = match kind {
            _ if lengths.iter().any(|length| length.is_keyword()) => None,
            ClipKind::Inset if lengths[4..8] == lengths[8..] => {
                call("ClipPath::inset", &[&four(0), &four(4)])
            }
            ClipKind::Circle => call("ClipPath::circle", &[&lengths[2]]),
            ClipKind::Ellipse => call("ClipPath::ellipse", &[&lengths[2], &lengths[3]]),
            ClipKind::Polygon => {
                call("ClipPath::polygon", &[&array(lengths.as_chunks().0.iter().map(point))])
            }
            _ => None,
        };
        let is_moved = matches!(kind, ClipKind::Circle | ClipKind::Ellipse)
            && lengths[..2] != [Length::HALF; 2];
        chain(
            start,
            [
                is_moved.then(|| call(".at", &[&lengths[0], &lengths[1]])),
                is_even_odd.then(|| call(".even_odd", &[])),
                (*area != BoxArea::Border).then(|| call(".within", &[area])),
            ],
        )
    }
}
