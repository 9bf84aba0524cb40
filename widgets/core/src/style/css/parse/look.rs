//! The values of the properties that paint a box.

use std::rc::Rc;

use super::*;
use crate::style::limits::{MAX_BLUR, MAX_LIST};
use crate::style::{
    BackgroundSize, Blur, BorderStyle, BoxArea, Capsule, ColorValue, CornerShape, Degrees, Keyword,
    Length, Radius, Repeat, Shadow, Transform,
};

pub(crate) fn layer_size(p: &mut Input) -> Parsed<BackgroundSize> {
    match p.maybe(|p| p.several(2, min_size))?.as_deref() {
        Some(&[width, height]) => Ok(BackgroundSize::Size(width, height)),
        Some(&[width]) => Ok(BackgroundSize::Size(width, Length::AUTO)),
        _ => p.one_of(&[("cover", BackgroundSize::Cover), ("contain", BackgroundSize::Contain)]),
    }
}

pub(crate) fn layer_repeat(p: &mut Input) -> Parsed<[Repeat; 2]> {
    use Repeat::{NoRepeat, Repeat as Tiled};
    p.one_of(&[("repeat-x", [Tiled, NoRepeat]), ("repeat-y", [NoRepeat, Tiled])])
        .or_else(|_| one_or_two(p, keyword))
}

pub(crate) fn layer_origin(p: &mut Input) -> Parsed<BoxArea> {
    p.one_of(&BoxArea::WORDS[..BoxArea::Text as usize])
}

fn one_or_two<T: Copy>(p: &mut Input, parse: fn(&mut Input) -> Parsed<T>) -> Parsed<[T; 2]> {
    let first = parse(p)?;
    Ok([first, p.maybe(parse)?.unwrap_or(first)])
}

pub(crate) fn radius(p: &mut Input) -> Parsed<Radius> {
    one_or_two(p, positive_length).map(|[x, y]| Radius::new(x, y))
}

pub(crate) fn corner_shape(p: &mut Input) -> Parsed<CornerShape> {
    match p.function("superellipse", number)? {
        Some(0.0) => Ok(CornerShape::Bevel),
        Some(1.0) => Ok(CornerShape::Round),
        Some(2.0) => Ok(CornerShape::Squircle),
        Some(_) => invalid("only superellipse(0), (1) and (2) are supported"),
        None => keyword(p),
    }
}

pub(crate) fn line_width(p: &mut Input) -> Parsed<Length> {
    let named = |p: &mut Input| p.one_of(&[("thin", 1.0), ("medium", 3.0), ("thick", 5.0)]);
    p.maybe(positive_fixed_length)?.map_or_else(|| named(p).map(Length::px), Ok)
}

pub(crate) fn line_style(p: &mut Input) -> Parsed<BorderStyle> {
    let others = ["double", "groove", "ridge", "inset", "outset"];
    match others.into_iter().find(|word| p.peek().is_some_and(|node| node.is_word(word))) {
        Some(word) => invalid(format!("`{word}` lines are not supported")),
        None => keyword(p),
    }
}

pub(crate) fn outline_style(p: &mut Input) -> Parsed<BorderStyle> {
    match p.peek() {
        Some(node) if node.is_word("hidden") => invalid("an outline is taken away with `none`"),
        _ => auto_or(line_style)(p).map(|style| style.unwrap_or(BorderStyle::Solid)),
    }
}

pub(crate) fn capsule(p: &mut Input) -> Parsed<Option<Capsule>> {
    Ok(Some(Capsule::new(number_or_percentage(p)?, number_or_percentage(p)?)))
}

fn blur_radius(p: &mut Input) -> Parsed<Length> {
    let radius = positive_fixed_length(p)?;
    within(radius.to_px(0.0, 16.0).ceil() as usize, MAX_BLUR as usize, "pixels of blur")?;
    Ok(radius)
}

pub(crate) fn shadow(p: &mut Input) -> Parsed<Shadow> {
    let lengths = |p: &mut Input| {
        let (x, y) = (fixed_length(p)?, fixed_length(p)?);
        let blur = p.maybe(blur_radius)?.unwrap_or_default();
        Ok([x, y, blur, p.maybe(fixed_length)?.unwrap_or_default()])
    };
    let (mut given, mut tint, mut inset) = (None, None, None);
    while p.fill(&mut given, lengths)?
        || p.fill(&mut tint, color)?
        || p.fill(&mut inset, |p| p.one_of(&[("inset", ())]))?
    {}
    let color = tint.unwrap_or(ColorValue::CURRENT);
    Ok(Shadow { lengths: given.ok_or(Fault::Mismatch)?, color, inset: inset.is_some() })
}

pub(crate) fn backdrop_filter(p: &mut Input) -> Parsed<Blur> {
    let blur =
        if p.word("none") { Some(None) } else { p.function("blur", |p| p.maybe(blur_radius))? };
    match blur {
        Some(radius) if p.is_done() => Ok(Blur(radius.unwrap_or_default())),
        _ => invalid("only `none` and a single blur() are supported"),
    }
}

pub(crate) fn transforms(p: &mut Input) -> Parsed<Rc<[Transform]>> {
    let steps = p.several(MAX_LIST + 1, transform)?;
    within(steps.len(), MAX_LIST, "transforms")?;
    Ok(steps.into())
}

fn transform(p: &mut Input) -> Parsed<Transform> {
    use Transform::{Matrix, Rotate, Scale, Skew, Translate};
    fn second<T>(p: &mut Input, parse: fn(&mut Input) -> Parsed<T>, or: T) -> Parsed<T> {
        if p.mark(",") { parse(p) } else { Ok(or) }
    }
    type Arguments = fn(&mut Input) -> Parsed<Transform>;
    const FUNCTIONS: &[(&str, Arguments)] = &[
        ("translate", |p| Ok(Translate(length(p)?, second(p, length, Length::ZERO)?))),
        ("translatex", |p| Ok(Translate(length(p)?, Length::ZERO))),
        ("translatey", |p| Ok(Translate(Length::ZERO, length(p)?))),
        ("translatez", |p| fixed_length(p).map(|_| Translate(Length::ZERO, Length::ZERO))),
        ("translate3d", |p| match p.commas(length)?[..] {
            [x, y, _] => Ok(Translate(x, y)),
            _ => invalid("it takes three lengths"),
        }),
        ("rotate", |p| angle(p).map(Rotate)),
        ("rotatez", |p| angle(p).map(Rotate)),
        ("scale", |p| {
            let x = number_or_percentage(p)?;
            Ok(Scale(x, second(p, number_or_percentage, x)?))
        }),
        ("scalex", |p| Ok(Scale(number_or_percentage(p)?, 1.0))),
        ("scaley", |p| Ok(Scale(1.0, number_or_percentage(p)?))),
        ("skew", |p| Ok(Skew(angle(p)?, second(p, angle, 0.0)?))),
        ("skewx", |p| Ok(Skew(angle(p)?, 0.0))),
        ("skewy", |p| Ok(Skew(0.0, angle(p)?))),
        ("matrix", |p| {
            p.commas(number)?.try_into().map(Matrix).or(invalid("it takes six numbers"))
        }),
    ];
    for &(name, arguments) in FUNCTIONS {
        if let Some(step) = p.function(name, arguments)? {
            return Ok(step);
        }
    }
    p.mismatch("a 2D transform function")
}

pub(crate) fn translate(p: &mut Input) -> Parsed<[Length; 2]> {
    none_or(|p| Ok([length(p)?, p.maybe(length)?.unwrap_or_default()]))(p)
}

pub(crate) fn rotate(p: &mut Input) -> Parsed<Degrees> {
    none_or(|p| Ok(quantity(p, "an angle", |q| q.is(Unit::Angle))?.value()))(p).map(Degrees)
}

pub(crate) fn scale(p: &mut Input) -> Parsed<[f32; 2]> {
    if p.word("none") { Ok([1.0; 2]) } else { one_or_two(p, number_or_percentage) }
}

/// A position of one or two values, and perhaps a depth, which a flat picture has no use for.
pub(crate) fn transform_origin(p: &mut Input) -> Parsed<[Length; 2]> {
    let point = short_position(p)?;
    p.maybe(fixed_length)?;
    Ok(point)
}
