//! Transforms. There is no perspective, so what turns in depth is seen from straight ahead.

use kurbo::{Affine, Size};

use super::*;

properties! {
    table transform in look.effects: Effects;

    Transform(Rc<[Transform]>) ["transform"] => placing.steps,
        parse: none_or(transforms),
        compute: |v, style| v.iter().map(|v| v.computed(style)).collect::<Rc<_>>(),
        mix: Transform in ANY, affects: Transform, rust: as_is();
        /// `transform`. The last step acts first.
        .transform(steps: impl IntoIterator<Item = Transform>)
            = limited(steps, MAX_LIST, "transforms");
    TransformOrigin(Rc<[Length; 2]>) ["transform-origin"] => placing.origin,
        parse: shared(transform_origin), compute: |v, style| resolve::point(v, style),
        mix: All in ANY, affects: Position, rust: Arguments(x_and_y);
        .transform_origin(x: impl Into<Length>, y: impl Into<Length>)
            = Rc::new([x.into(), y.into()]);
    Translate(Rc<[Length; 2]>) ["translate"] => placing.translate,
        parse: shared(none_or(translate)),
        compute: |v, style| resolve::point(v, style), mix: Transform in ANY, affects: Position,
        rust: Arguments(x_and_y);
        .translate(x: impl Into<Length>, y: impl Into<Length>) = Rc::new([x.into(), y.into()]);
    Rotate(Degrees) ["rotate"] => placing.rotate,
        parse: rotate, compute: |v, _| v.0, mix: Transform in ANY, affects: Presence,
        rust: Arguments(|v| v.0.rust());
        /// `rotate`, clockwise.
        .rotate(degrees: f32) = Degrees(degrees);
    Scale([f32; 2]) ["scale"] => placing.scale,
        parse: scale,
        compute: |v, _| v.map(finite), mix: Transform in ANY, affects: Presence,
        rust: Arguments(|[x, y]| x.rust().filter(|_| x == y));
        .scale(factor: f32) = [factor; 2];
    Backface(Backface) ["backface-visibility"] => placing.shows_back,
        parse: keyword, compute: |v, _| *v == Backface::Visible, mix: never, affects: Presence,
        rust: Arguments(|v| (*v == Backface::Visible).rust());
        /// `backface-visibility`: whether a panel shows when its transform turns it around.
        .backface_visible(shows: bool) = if shows { Backface::Visible } else { Backface::Hidden };
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placing {
    pub steps: Rc<[Transform]>,
    origin: [Length; 2],
    pub translate: [Length; 2],
    pub rotate: f32,
    pub scale: [f32; 2],
    shows_back: bool,
}

impl Default for Placing {
    fn default() -> Self {
        let (origin, translate) = ([Length::HALF; 2], [Length::ZERO; 2]);
        Self {
            steps: Rc::default(),
            origin,
            translate,
            rotate: 0.0,
            scale: [1.0; 2],
            shows_back: true,
        }
    }
}

impl Placing {
    #[inline]
    pub fn is_transformed(&self) -> bool {
        !self.steps.is_empty()
            || self.rotate != 0.0
            || self.scale != [1.0; 2]
            || self.translate != [Length::ZERO; 2]
    }

    #[inline(never)]
    pub(super) fn product(&self, size: Size) -> Affine {
        let ([x, y], [scale_x, scale_y]) = (self.translate, self.scale);
        let own = [
            Transform::Translate(x, y),
            Transform::Rotate(self.rotate),
            Transform::Scale(scale_x, scale_y),
        ];
        let origin = Transform::Translate(self.origin[0], self.origin[1]).affine(size);
        let (steps, is_turned_around) = Transform::flattened(&self.steps, size);
        let product =
            own.iter().fold(origin, |all, step| all * step.affine(size)) * steps * origin.inverse();
        let in_range = product.as_coeffs().iter().all(|c| c.abs() <= f64::from(MAX_LENGTH));
        if in_range && (self.shows_back || !is_turned_around) {
            product
        } else {
            Affine::scale(0.0)
        }
    }
}

/// One of CSS's transform functions. Angles are in degrees, clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transform {
    /// Moves along x and y. Percentages are of the panel's own size.
    Translate(Length, Length),
    /// Turns.
    Rotate(f32),
    /// Stretches along x and y.
    Scale(f32, f32),
    /// Slants along x and y.
    Skew(f32, f32),
    /// Any affine map, in the order of CSS's `matrix()`.
    Matrix([f32; 6]),
    /// Turns about an axis in space, whose z points at the viewer.
    Rotate3d([f32; 3], f32),
    /// Moves along z, which is visible only if an earlier step in the list rotates in 3D.
    TranslateZ(Length),
    /// Stretches in depth.
    ScaleZ(f32),
}

impl Transform {
    pub(crate) fn computed(self, style: &Computed) -> Self {
        match self {
            Self::Translate(x, y) => Self::Translate(x.computed(style), y.computed(style)),
            Self::Rotate(degrees) => Self::Rotate(finite(degrees)),
            Self::Scale(x, y) => Self::Scale(finite(x), finite(y)),
            Self::Skew(x, y) => Self::Skew(finite(x), finite(y)),
            Self::Matrix(matrix) => Self::Matrix(matrix.map(finite)),
            Self::Rotate3d(axis, degrees) => Self::Rotate3d(axis.map(finite), finite(degrees)),
            Self::TranslateZ(z) => Self::TranslateZ(z.computed(style)),
            Self::ScaleZ(z) => Self::ScaleZ(finite(z)),
        }
    }

    fn affine(self, size: Size) -> Affine {
        let radians = |degrees: f32| f64::from(degrees % 360.0).to_radians();
        let along = |length: Length, side: f64| f64::from(length.device(side as f32, 1.0));
        match self {
            Self::Translate(x, y) => {
                Affine::translate((along(x, size.width), along(y, size.height)))
            }
            Self::Rotate(degrees) => Affine::rotate(radians(degrees)),
            Self::Scale(x, y) => Affine::scale_non_uniform(x.into(), y.into()),
            Self::Skew(x, y) => Affine::skew(radians(x).tan(), radians(y).tan()),
            Self::Matrix(matrix) => Affine::new(matrix.map(f64::from)),
            Self::Rotate3d(..) | Self::TranslateZ(_) | Self::ScaleZ(_) => Affine::IDENTITY,
        }
    }

    /// The rows for x, y and z, each of three factors and an addend.
    fn in_space(self, size: Size) -> [[f64; 4]; 3] {
        let [a, b, c, d, x, y] = self.affine(size).as_coeffs();
        let depth = match self {
            Self::TranslateZ(z) => [0.0, 0.0, 1.0, z.device(0.0, 1.0).into()],
            Self::ScaleZ(z) => [0.0, 0.0, z.into(), 0.0],
            Self::Rotate3d(axis, degrees) if axis != [0.0; 3] => {
                let length = axis.iter().fold(0.0, |all, &part| f64::hypot(all, part.into()));
                let [x, y, z] = axis.map(|part| f64::from(part) / length);
                let (sin, cos) = f64::from(degrees % 360.0).to_radians().sin_cos();
                let rest = 1.0 - cos;
                return [
                    [cos + x * x * rest, x * y * rest - z * sin, x * z * rest + y * sin, 0.0],
                    [x * y * rest + z * sin, cos + y * y * rest, y * z * rest - x * sin, 0.0],
                    [x * z * rest - y * sin, y * z * rest + x * sin, cos + z * z * rest, 0.0],
                ];
            }
            _ => [0.0, 0.0, 1.0, 0.0],
        };
        [[a, c, 0.0, x], [b, d, 0.0, y], depth]
    }

    /// The product of `steps` projected onto the screen, and whether it shows the panel's back.
    pub(crate) fn flattened(steps: &[Self], size: Size) -> (Affine, bool) {
        if !steps.iter().any(|step| matches!(step, Self::Rotate3d(..))) {
            return (
                steps.iter().fold(Affine::IDENTITY, |all, step| all * step.affine(size)),
                false,
            );
        }
        let start = Self::ScaleZ(1.0).in_space(size);
        let [[a, c, e, x], [b, d, f, y], [g, h, i, _]] = steps.iter().fold(start, |all, step| {
            let next = step.in_space(size);
            all.map(|row| {
                let term = |column: usize| (0..3).map(|at| row[at] * next[at][column]).sum::<f64>();
                [term(0), term(1), term(2), term(3) + row[3]]
            })
        });
        let (area, volume) =
            (a * d - b * c, a * (d * i - f * h) - c * (b * i - f * g) + e * (b * h - d * g));
        let flat =
            if area.abs() < 1e-9 { Affine::scale(0.0) } else { Affine::new([a, b, c, d, x, y]) };
        (flat, area * volume < 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Degrees(pub f32);

fn transforms(p: &mut Input) -> Parsed<Rc<[Transform]>> {
    let steps = p.several(MAX_LIST + 1, transform)?;
    within(steps.len(), MAX_LIST, "transforms")?;
    Ok(steps.into_iter().flat_map(|(step, depth)| [step].into_iter().chain(depth)).collect())
}

/// Parses one transform function into a step, and a second step for any z component.
fn transform(p: &mut Input) -> Parsed<(Transform, Option<Transform>)> {
    use Transform::{Matrix, Rotate, Rotate3d, Scale, ScaleZ, Skew, Translate, TranslateZ};
    fn second<T>(p: &mut Input, parse: fn(&mut Input) -> Parsed<T>, or: T) -> Parsed<T> {
        if p.mark(",") { parse(p) } else { Ok(or) }
    }
    fn three<T: Copy>(p: &mut Input, parse: fn(&mut Input) -> Parsed<T>) -> Parsed<[T; 3]> {
        let first = parse(p)?;
        let mut next = || p.expect_mark(",").and_then(|()| parse(p));
        Ok([first, next()?, next()?])
    }
    type Arguments = fn(&mut Input) -> Parsed<Transform>;
    const FUNCTIONS: &[(&str, Arguments)] = &[
        ("translate", |p| Ok(Translate(length(p)?, second(p, length, Length::ZERO)?))),
        ("translatex", |p| Ok(Translate(length(p)?, Length::ZERO))),
        ("translatey", |p| Ok(Translate(Length::ZERO, length(p)?))),
        ("translatez", |p| fixed_length(p).map(TranslateZ)),
        ("rotate", |p| angle(p).map(Rotate)),
        ("rotatex", |p| Ok(Rotate3d([1.0, 0.0, 0.0], angle(p)?))),
        ("rotatey", |p| Ok(Rotate3d([0.0, 1.0, 0.0], angle(p)?))),
        ("rotatez", |p| angle(p).map(Rotate)),
        ("rotate3d", |p| {
            Ok(Rotate3d(three(p, number)?, p.expect_mark(",").and_then(|()| angle(p))?))
        }),
        ("scale", |p| {
            let x = number_or_percentage(p)?;
            Ok(Scale(x, second(p, number_or_percentage, x)?))
        }),
        ("scalex", |p| Ok(Scale(number_or_percentage(p)?, 1.0))),
        ("scaley", |p| Ok(Scale(1.0, number_or_percentage(p)?))),
        ("scalez", |p| number_or_percentage(p).map(ScaleZ)),
        ("skew", |p| Ok(Skew(angle(p)?, second(p, angle, 0.0)?))),
        ("skewx", |p| Ok(Skew(angle(p)?, 0.0))),
        ("skewy", |p| Ok(Skew(0.0, angle(p)?))),
        ("matrix", |p| {
            p.commas(number)?.try_into().map(Matrix).or(invalid("it takes six numbers"))
        }),
        ("matrix3d", |p| match p.commas(number)?[..] {
            [a, b, 0.0, 0.0, c, d, 0.0, 0.0, 0.0, 0.0, _, 0.0, x, y, _, 1.0] => {
                Ok(Matrix([a, b, c, d, x, y]))
            }
            _ => invalid("it takes sixteen numbers, with no turn in depth and no perspective"),
        }),
        ("perspective", |_| invalid("perspective is not supported")),
    ];
    for &(name, arguments) in FUNCTIONS {
        if let Some(step) = p.function(name, arguments)? {
            return Ok((step, None));
        }
    }
    if let Some([x, y, z]) = p.function("translate3d", |p| three(p, length))? {
        return Ok((Translate(x, y), (z != Length::ZERO).then_some(TranslateZ(z))));
    }
    match p.function("scale3d", |p| three(p, number_or_percentage))? {
        Some([x, y, z]) => Ok((Scale(x, y), (z != 1.0).then_some(ScaleZ(z)))),
        None => p.mismatch("a transform function"),
    }
}

/// Here and in `scale` and `transform-origin`, a third value is a depth, which is ignored.
fn translate(p: &mut Input) -> Parsed<[Length; 2]> {
    let point = [length(p)?, p.maybe(length)?.unwrap_or_default()];
    p.maybe(fixed_length).map(|_| point)
}

fn scale(p: &mut Input) -> Parsed<[f32; 2]> {
    if p.word("none") {
        return Ok([1.0; 2]);
    }
    let factors = one_or_two(p, number_or_percentage)?;
    p.maybe(number_or_percentage).map(|_| factors)
}

fn rotate(p: &mut Input) -> Parsed<Degrees> {
    let about_z = |p: &mut Input| {
        let has_axis = p.word("z");
        let degrees = quantity(p, "an angle", |q| q.is(Unit::Angle))?.value();
        _ = has_axis || p.word("z");
        Ok(degrees)
    };
    none_or(about_z)(p).map(Degrees)
}

fn transform_origin(p: &mut Input) -> Parsed<[Length; 2]> {
    let point = short_position(p)?;
    p.maybe(fixed_length).map(|_| point)
}
