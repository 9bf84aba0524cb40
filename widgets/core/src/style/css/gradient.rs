//! Gradients, other paints, and positions.

use super::color::{color, interpolation};
use super::input::{Fault, Input, Parsed, invalid, keyword, within};
use super::number::{angle, length, number, percentage, positive_length, turns};
use crate::style::limits::MAX_STOPS;
use crate::style::{
    Argument, Asset, AssetName, Corner, Gradient, GradientData, GradientKind as Kind, Length,
    LengthKind, Paint, RadialSize, Side, Stop, check_url, keywords, string,
};

keywords! { impl Side { Top = "top", Right = "right", Bottom = "bottom", Left = "left" } }

/// Each kind's function, and its repeating form. The `quad` ones are our own.
pub(crate) const GRADIENTS: [(Kind, [&str; 2]); 6] = [
    (Kind::CssLinear, ["linear-gradient", "repeating-linear-gradient"]),
    (Kind::CssRadial, ["radial-gradient", "repeating-radial-gradient"]),
    (Kind::CssConic, ["conic-gradient", "repeating-conic-gradient"]),
    (Kind::Linear, ["quad-linear-gradient", "repeating-quad-linear-gradient"]),
    (Kind::Radial, ["quad-radial-gradient", "repeating-quad-radial-gradient"]),
    (Kind::Angle, ["quad-angle-gradient", "repeating-quad-angle-gradient"]),
];

/// CSS's `<image>`, or `none`.
pub(crate) fn paint(p: &mut Input) -> Parsed<Paint> {
    for (kind, names) in GRADIENTS {
        for (name, repeating) in names.into_iter().zip([false, true]) {
            if let Some(gradient) = p.function(name, |p| gradient(p, kind, repeating))? {
                return Ok(gradient.into());
            }
        }
    }
    if let Some(color) = p.function("image", color)? {
        return Ok(color.into());
    }
    if let Some(asset) = p.maybe(named_shader)? {
        return Ok(Paint::Asset(asset));
    }
    if let Some(url) = p.maybe(url)? {
        return Ok(Paint::Asset(Asset(AssetName::Url(url.into()).into())));
    }
    if p.word("none") { Ok(Paint::NONE) } else { p.mismatch("a gradient") }
}

/// An address that can be read.
pub(crate) fn url(p: &mut Input) -> Parsed<String> {
    let url = any_url(p)?;
    check_url(&url).map_err(|cause| Fault::Invalid(format!("in url(): {cause}")))?;
    Ok(url)
}

pub(crate) fn any_url(p: &mut Input) -> Parsed<String> {
    let bare = match p.peek().map(|node| &node.token) {
        Some(cssparser::Token::UnquotedUrl(url)) => url,
        _ => return Ok(p.function("url", string)?.ok_or(Fault::Mismatch)?.trim().into()),
    };
    p.advance();
    Ok(bare.to_string())
}

/// `shader(name, speed 2, tint red)`.
pub(crate) fn named_shader(p: &mut Input) -> Parsed<Asset> {
    let word = |p: &mut Input| p.take("a name", |node| node.ident().map(Box::from));
    let argument = |p: &mut Input| {
        let name = word(p)?;
        Ok(match p.maybe(|p| p.several(4, number))? {
            Some(numbers) => (name, Argument::Numbers(numbers)),
            None => (name, Argument::Color(color(p)?)),
        })
    };
    let shader = p.function("shader", |p| {
        Ok(AssetName::Shader(word(p)?, if p.mark(",") { p.commas(argument)? } else { Vec::new() }))
    });
    Ok(Asset(shader?.ok_or(Fault::Mismatch)?.into()))
}

fn gradient(p: &mut Input, kind: Kind, repeating: bool) -> Parsed<Gradient> {
    let mut gradient = Gradient::new(kind, [] as [Stop; 0]);
    let mut way = p.maybe(interpolation)?;
    let has_geometry = match kind {
        Kind::CssLinear => css_direction(p, &mut gradient)?,
        Kind::CssRadial => radial_size(p, &mut gradient.0)? | center(p, &mut gradient.0, position)?,
        Kind::CssConic => {
            let from = p.word("from").then(|| angle(p)).transpose()?;
            gradient.0.degrees = from.unwrap_or(0.0);
            from.is_some() | center(p, &mut gradient.0, position)?
        }
        _ => quad_geometry(p, &mut gradient.0)?,
    };
    p.fill(&mut way, interpolation)?;
    if has_geometry || way.is_some() {
        p.expect_mark(",")?;
    }
    let place = if matches!(kind, Kind::CssConic | Kind::Angle) { turns } else { length };
    (gradient.0.repeating, gradient.0.interpolation) = (repeating, way);
    Ok(gradient.with_stops(stops(p, place)?))
}

fn css_direction(p: &mut Input, gradient: &mut Gradient) -> Parsed<bool> {
    if !p.word("to") {
        let degrees = p.maybe(angle)?;
        gradient.0.degrees = degrees.unwrap_or(180.0);
        return Ok(degrees.is_some());
    }
    let mut sides = p.several(2, keyword::<Side>)?;
    sides.sort_by_key(|side| *side as u8);
    let corner = match sides[..] {
        [side] => {
            gradient.0.degrees = 90.0 * f32::from(side as u8);
            return Ok(true);
        }
        [Side::Top, Side::Left] => Corner::TopLeft,
        [Side::Top, Side::Right] => Corner::TopRight,
        [Side::Right, Side::Bottom] => Corner::BottomRight,
        [Side::Bottom, Side::Left] => Corner::BottomLeft,
        _ => return invalid("the two sides do not make a corner"),
    };
    *gradient = Gradient::css_to_corner(corner, [] as [Stop; 0]);
    Ok(true)
}

fn radial_size(p: &mut Input, data: &mut GradientData) -> Parsed<bool> {
    let shape = |p: &mut Input| p.one_of(&[("circle", true), ("ellipse", false)]);
    let mut is_circle = p.maybe(shape)?;
    let extent = p.maybe(keyword)?;
    let radii = if extent.is_none() { p.maybe(|p| p.several(2, positive_length))? } else { None };
    p.fill(&mut is_circle, shape)?;
    data.size = match (is_circle, radii.as_deref()) {
        (Some(true), None) => RadialSize::Circle(extent.unwrap_or_default()),
        (_, None) => RadialSize::Ellipse(extent.unwrap_or_default()),
        (Some(true) | None, Some(&[r])) if r.kind == LengthKind::Fixed => RadialSize::Radii([r; 2]),
        (Some(false) | None, Some(&[x, y])) => RadialSize::Radii([x, y]),
        _ => return invalid("a circle takes one radius, with no percentage, and an ellipse two"),
    };
    Ok(is_circle.is_some() || extent.is_some() || radii.is_some())
}

fn center(
    p: &mut Input,
    data: &mut GradientData,
    point: fn(&mut Input) -> Parsed<[Length; 2]>,
) -> Parsed<bool> {
    let is_given = p.word("at");
    if is_given {
        data.center = point(p)?;
    }
    Ok(is_given)
}

/// `45deg true-angle` for a linear gradient, and `aspect 1 2 at 50% 50%` for the others.
fn quad_geometry(p: &mut Input, data: &mut GradientData) -> Parsed<bool> {
    if data.kind == Kind::Linear {
        let Some(degrees) = p.maybe(angle)? else { return Ok(false) };
        data.degrees = degrees;
        if p.word("true-angle") {
            data.kind = Kind::LinearTrueAngle;
        }
        return Ok(true);
    }
    let has_aspect = data.kind == Kind::Radial && p.word("aspect");
    if has_aspect {
        data.size = RadialSize::Aspect([number(p)?, number(p)?]);
    }
    Ok(has_aspect
        | center(p, data, |p| Ok([percentage(p)?, percentage(p)?].map(Length::fraction)))?)
}

fn stops(p: &mut Input, place: fn(&mut Input) -> Parsed<Length>) -> Parsed<Vec<Stop>> {
    let (mut stops, mut hint) = (Vec::new(), None);
    loop {
        let color = color(p)?;
        let position = p.maybe(place)?;
        stops.push(Stop { color: color.clone(), position, hint });
        if let position @ Some(_) = p.maybe(place)? {
            stops.push(Stop { color, position, hint: None });
        }
        within(stops.len(), MAX_STOPS, "gradient stops")?;
        if !p.mark(",") {
            return Ok(stops);
        }
        hint = p.maybe(place)?;
        if hint.is_some() {
            p.expect_mark(",")?;
        }
    }
}

#[derive(Clone, Copy)]
enum Place {
    Side(Side),
    Center,
    Offset(Length),
}

/// CSS's `<position>`, as offsets from the top left.
pub(crate) fn position(p: &mut Input) -> Parsed<[Length; 2]> {
    match &places(p, 4)?[..] {
        [_, _, _] => invalid("a position has one, two or four values"),
        places => point(places),
    }
}

/// A position that may also have three values.
pub(crate) fn layer_position(p: &mut Input) -> Parsed<[Length; 2]> {
    point(&places(p, 4)?)
}

/// One axis of a layer's position, which runs between two sides.
pub(crate) fn along(p: &mut Input, sides: [&'static str; 2]) -> Parsed<Length> {
    if p.word("center") {
        return Ok(Length::HALF);
    }
    let Some(side) = sides.into_iter().position(|side| p.word(side)) else { return length(p) };
    let by = p.maybe(length)?.unwrap_or(Length::fraction(0.0));
    Ok(if side == 0 { by } else { Length::fraction(1.0) - by })
}

/// A position of one or two values.
pub(crate) fn short_position(p: &mut Input) -> Parsed<[Length; 2]> {
    point(&places(p, 2)?)
}

fn places(p: &mut Input, most: usize) -> Parsed<Vec<Place>> {
    p.several(most, |p| match p.maybe(length)? {
        Some(offset) => Ok(Place::Offset(offset)),
        None if p.word("center") => Ok(Place::Center),
        None => keyword(p).map(Place::Side),
    })
}

fn point(places: &[Place]) -> Parsed<[Length; 2]> {
    use Place::{Center, Offset};
    let zero = Length::fraction(0.0);
    // Each of the two components is an anchor and an offset inwards from it.
    let [a, b] = match *places {
        [a] => [(a, zero), (Center, zero)],
        [a, b] => [(a, zero), (b, zero)],
        [a @ Place::Side(_), Offset(by), b @ (Place::Side(_) | Center)] => [(a, by), (b, zero)],
        [a @ (Place::Side(_) | Center), b @ Place::Side(_), Offset(by)] => [(a, zero), (b, by)],
        [a @ Place::Side(_), Offset(x), b @ Place::Side(_), Offset(y)] => [(a, x), (b, y)],
        _ => return invalid("in a long position, each offset follows a side"),
    };
    let along = |(place, by): (Place, Length), near: Side, far: Side| match place {
        Offset(offset) => Some(offset),
        Center => Some(Length::HALF),
        Place::Side(side) if side == near => Some(by),
        Place::Side(side) => (side == far).then(|| Length::fraction(1.0) - by),
    };
    let ordered =
        |x, y| Some([along(x, Side::Left, Side::Right)?, along(y, Side::Top, Side::Bottom)?]);
    let may_swap = !matches!(a.0, Offset(_)) && !matches!(b.0, Offset(_));
    let point = ordered(a, b).or_else(|| ordered(b, a).filter(|_| may_swap));
    point.ok_or_else(|| Fault::Invalid("a position is horizontal and then vertical".into()))
}
