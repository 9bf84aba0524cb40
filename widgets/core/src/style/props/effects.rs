//! Outlines, shadows, the backdrop's blur and transforms.

use kurbo::{Affine, Size};

use super::*;

properties! {
    table effects in look.effects: Effects {
        /// What few boxes have. Shadows are top first.
    };

    OutlineWidth(Length) ["outline-width"] => outline_width: f32 = MEDIUM_WIDTH,
        parse: thickness, compute: resolve::px, mix: Outline in POSITIVE, affects: Shape,
        rust: WithOthers;
    OutlineStyle(BorderStyle) ["outline-style"] => outline_style: BorderStyle = BorderStyle::None,
        parse: outline_style, compute: copied, mix: never, affects: Shape, rust: as_is();
        .outline_style(value: BorderStyle) = value;
    OutlineColor(ColorValue) ["outline-color"] => outline_color: Option<Color> = None,
        parse: color, compute: resolve::line_color, mix: Outline in ANY, affects: Paint,
        rust: WithOthers;
    OutlineOffset(Length) ["outline-offset"] => outline_offset: f32 = 0.0,
        parse: fixed_length, compute: resolve::px, mix: Outline in ANY, affects: Shape,
        rust: as_is();
        .outline_offset(value: impl Into<Length>) = value.into();
    Shadows(Rc<[Shadow]>) ["box-shadow"] => shadows: Rc<[ComputedShadow]> = Rc::default(),
        parse: none_or(list(shadow)), compute: computed_shadows, mix: Shadow in ANY, affects: Shape,
        rust: Call(|v, _| call(".shadows", &[v]));
        /// `box-shadow`, with one shadow.
        .shadow(shadow: Shadow) = Rc::from([shadow]);
        /// `box-shadow`, top first.
        .shadows(shadows: impl IntoIterator<Item = Shadow>) = limited(shadows, MAX_LIST, "shadows");
    BackdropBlur(Blur) ["backdrop-filter"] => backdrop_blur: f32 = 0.0,
        parse: backdrop_filter, compute: |v, style| resolve::px(&v.0, style),
        mix: BackdropBlur in 0.0..=MAX_BLUR, affects: Shape, rust: Arguments(|v| v.0.rust());
        /// `backdrop-filter: blur()`.
        .backdrop_blur(value: impl Into<Length>) = Blur(value.into());
    Transform(Rc<[Transform]>) ["transform"] => transforms: Rc<[Transform]> = Rc::default(),
        parse: none_or(transforms),
        compute: |v, style| v.iter().map(|v| v.computed(style.text.size)).collect::<Rc<_>>(),
        mix: Transform in ANY, affects: Transform, rust: as_is();
        /// `transform`. The last step acts first.
        .transform(steps: impl IntoIterator<Item = Transform>)
            = limited(steps, MAX_LIST, "transforms");
    TransformOrigin(Rc<[Length; 2]>) ["transform-origin"]
            => origin: [Length; 2] = [Length::HALF; 2],
        parse: shared(transform_origin), compute: |v, style| resolve::point(v, style),
        mix: All in ANY, affects: Position, rust: Arguments(x_and_y);
        .transform_origin(x: impl Into<Length>, y: impl Into<Length>)
            = Rc::new([x.into(), y.into()]);
    Translate(Rc<[Length; 2]>) ["translate"] => translate: [Length; 2] = [Length::ZERO; 2],
        parse: shared(none_or(|p| Ok([length(p)?, p.maybe(length)?.unwrap_or_default()]))),
        compute: |v, style| resolve::point(v, style), mix: Transform in ANY, affects: Position,
        rust: Arguments(x_and_y);
        .translate(x: impl Into<Length>, y: impl Into<Length>) = Rc::new([x.into(), y.into()]);
    Rotate(Degrees) ["rotate"] => rotate: f32 = 0.0,
        parse: rotate, compute: |v, _| v.0, mix: Transform in ANY, affects: Presence,
        rust: Arguments(|v| v.0.rust());
        /// `rotate`, clockwise.
        .rotate(degrees: f32) = Degrees(degrees);
    Scale([f32; 2]) ["scale"] => scale: [f32; 2] = [1.0; 2],
        parse: |p| if p.word("none") { Ok([1.0; 2]) } else { one_or_two(p, number_or_percentage) },
        compute: |v, _| v.map(finite), mix: Transform in ANY, affects: Presence,
        rust: Arguments(|[x, y]| x.rust().filter(|_| x == y));
        .scale(factor: f32) = [factor; 2];
    ---
    /// A solid line outside the border, which takes up no room.
    fn outline(mut self, width: impl Into<Length>, color: impl Into<ColorValue>) -> Self {
        self.style_mut().put(Longhand::OutlineWidth, 1, width.into());
        self.style_mut().put(Longhand::OutlineStyle, 1, BorderStyle::Solid);
        self.style_mut().put(Longhand::OutlineColor, 1, color.into());
        self
    }
}

/// A shadow of a panel's box.
#[derive(Clone, Debug, PartialEq)]
pub struct Shadow {
    /// The offset along x and y, the blur radius and the spread.
    pub(crate) lengths: [Length; 4],
    pub(crate) color: ColorValue,
    pub(crate) inset: bool,
}

impl Shadow {
    /// A shadow outside the box, moved by `x` and `y`, with CSS's blur radius.
    pub fn new(
        x: impl Into<Length>,
        y: impl Into<Length>,
        blur: impl Into<Length>,
        color: impl Into<ColorValue>,
    ) -> Self {
        let lengths = [x.into(), y.into(), blur.into(), Length::ZERO];
        Self { lengths, color: color.into(), inset: false }
    }

    /// Grows the shadow on every side before it is blurred.
    pub fn spread(mut self, spread: impl Into<Length>) -> Self {
        self.lengths[3] = spread.into();
        self
    }

    /// Casts the shadow inside the box.
    pub fn inset(self) -> Self {
        Self { inset: true, ..self }
    }
}

/// One of CSS's 2D transform functions. Angles are in degrees, clockwise.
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
}

impl Transform {
    pub(crate) fn computed(self, font_size: f32) -> Self {
        match self {
            Self::Translate(x, y) => Self::Translate(x.computed(font_size), y.computed(font_size)),
            Self::Rotate(degrees) => Self::Rotate(finite(degrees)),
            Self::Scale(x, y) => Self::Scale(finite(x), finite(y)),
            Self::Skew(x, y) => Self::Skew(finite(x), finite(y)),
            Self::Matrix(matrix) => Self::Matrix(matrix.map(finite)),
        }
    }

    pub(crate) fn affine(self, size: Size) -> Affine {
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
        }
    }
}

impl Effects {
    #[inline]
    pub(super) fn is_transformed(&self) -> bool {
        !self.transforms.is_empty()
            || self.rotate != 0.0
            || self.scale != [1.0; 2]
            || self.translate != [Length::ZERO; 2]
    }
}

/// The standard deviation of a backdrop's blur.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blur(pub Length);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Degrees(pub f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ComputedShadow {
    pub offset: [f32; 2],
    pub blur: f32,
    pub spread: f32,
    pub color: Color,
    pub inset: bool,
}

fn computed_shadows(shadows: &Rc<[Shadow]>, style: &Computed) -> Rc<[ComputedShadow]> {
    let computed = |shadow: &Shadow| {
        let [x, y, blur, spread] = shadow.lengths.map(|length| resolve::px(&length, style));
        let (blur, color) = (blur.clamp(0.0, MAX_BLUR), shadow.color.resolve(&style.inherited));
        ComputedShadow { offset: [x, y], blur, spread, color, inset: shadow.inset }
    };
    shadows.iter().map(computed).collect()
}

fn x_and_y(point: &Rc<[Length; 2]>) -> Code {
    Some(format!("{}, {}", point[0].rust()?, point[1].rust()?))
}

fn outline_style(p: &mut Input) -> Parsed<BorderStyle> {
    match p.peek() {
        Some(node) if node.is_word("hidden") => invalid("an outline is taken away with `none`"),
        _ => auto_or(line_style)(p).map(|style| style.unwrap_or(BorderStyle::Solid)),
    }
}

fn blur_radius(p: &mut Input) -> Parsed<Length> {
    let radius = positive_fixed_length(p)?;
    within(radius.to_px(0.0, 16.0).ceil() as usize, MAX_BLUR as usize, "pixels of blur")?;
    Ok(radius)
}

fn shadow(p: &mut Input) -> Parsed<Shadow> {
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

fn backdrop_filter(p: &mut Input) -> Parsed<Blur> {
    let blur =
        if p.word("none") { Some(None) } else { p.function("blur", |p| p.maybe(blur_radius))? };
    match blur {
        Some(radius) if p.is_done() => Ok(Blur(radius.unwrap_or_default())),
        _ => invalid("only `none` and a single blur() are supported"),
    }
}

fn transforms(p: &mut Input) -> Parsed<Rc<[Transform]>> {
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

fn rotate(p: &mut Input) -> Parsed<Degrees> {
    none_or(|p| Ok(quantity(p, "an angle", |q| q.is(Unit::Angle))?.value()))(p).map(Degrees)
}

/// A position of one or two values, and perhaps a depth, which a flat picture has no use for.
fn transform_origin(p: &mut Input) -> Parsed<[Length; 2]> {
    let point = short_position(p)?;
    p.maybe(fixed_length)?;
    Ok(point)
}
