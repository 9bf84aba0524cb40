//! Outlines, shadows, and other properties that few boxes have.

use super::*;

properties! {
    table effects in look.effects: Effects {
        /// The properties that few boxes have. Shadows are top first.
        filtering: Filtering = Filtering::default() => Nothing,
        masks: Shared<Masks> = Shared::default() => Nothing,
        placing: Placing = Placing::default() => Nothing,
        // The cached result of `needs_layers`.
        is_layered: bool = false => Nothing,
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
    ObjectFit(ObjectFit) ["object-fit"] => object_fit: ObjectFit = ObjectFit::Contain,
        parse: keyword, compute: copied, mix: never, affects: Paint, rust: as_is();
        /// `object-fit`, of an image or an icon. It starts as [`ObjectFit::Contain`].
        .object_fit(value: ObjectFit) = value;
    ObjectPosition(Rc<[Length; 2]>) ["object-position"]
            => object_position: [Length; 2] = [Length::HALF; 2],
        parse: shared(position), compute: |v, style| resolve::point(v, style), mix: All in ANY,
        affects: Paint, rust: Arguments(x_and_y);
        .object_position(x: impl Into<Length>, y: impl Into<Length>)
            = Rc::new([x.into(), y.into()]);
    Content(Content) ["content"] => content: Content = Content::default(),
        parse: content, compute: copied, mix: never, affects: Paint, rust: WithOthers;
    ---
    /// A solid line outside the border, which takes up no room.
    fn outline(mut self, width: impl Into<Length>, color: impl Into<ColorValue>) -> Self {
        self.style_mut().put(Longhand::OutlineWidth, 1, width.into());
        self.style_mut().put(Longhand::OutlineStyle, 1, BorderStyle::Solid);
        self.style_mut().put(Longhand::OutlineColor, 1, color.into());
        self
    }
}

/// A shadow of a panel's box, of text, or of a picture.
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

    /// With no spread, and not inset.
    pub(crate) fn flat(self) -> Self {
        Self { inset: false, ..self.spread(0) }
    }

    pub(super) fn computed(&self, style: &Computed) -> ComputedShadow {
        let [x, y, blur, spread] = self.lengths.map(|length| resolve::px(&length, style));
        let (blur, color) = (blur.clamp(0.0, MAX_BLUR), self.color.resolve(&style.inherited));
        ComputedShadow { offset: [x, y], blur, spread, color, inset: self.inset }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ComputedShadow {
    pub offset: [f32; 2],
    pub blur: f32,
    pub spread: f32,
    pub color: Color,
    pub inset: bool,
}

impl ComputedShadow {
    /// How far from text its shadow shows.
    pub fn reach(&self) -> f64 {
        let [x, y] = self.offset.map(f32::abs);
        (crate::display::Filter::blur_reach(self.blur / 2.0) + x.max(y)).into()
    }
}

pub(super) fn computed_shadows(shadows: &Rc<[Shadow]>, style: &Computed) -> Rc<[ComputedShadow]> {
    shadows.iter().map(|shadow| shadow.computed(style)).collect()
}

impl Effects {
    /// Whether the box and all that it holds are filtered, cut or blended as one picture.
    pub fn needs_layers(&self) -> bool {
        let Filtering { filters, blend, clip_path, .. } = &self.filtering;
        !filters.is_empty()
            || *blend != BlendMode::Normal
            || clip_path.is_some()
            || self.masks.are_any()
    }
}

pub(super) fn x_and_y(point: &Rc<[Length; 2]>) -> Code {
    Some(format!("{}, {}", point[0].rust()?, point[1].rust()?))
}

fn outline_style(p: &mut Input) -> Parsed<BorderStyle> {
    match p.peek() {
        Some(node) if node.is_word("hidden") => invalid("an outline is taken away with `none`"),
        _ => auto_or(line_style)(p).map(|style| style.unwrap_or(BorderStyle::Solid)),
    }
}

pub(super) fn blur_radius(p: &mut Input) -> Parsed<Length> {
    let radius = positive_fixed_length(p)?;
    within(radius.to_px(0.0, 16.0).ceil() as usize, MAX_BLUR as usize, "pixels of blur")?;
    Ok(radius)
}

/// The shadow of text or of a filter, which has no spread and is not inset.
pub(super) fn flat_shadow(p: &mut Input) -> Parsed<Shadow> {
    any_shadow(p, false)
}

fn shadow(p: &mut Input) -> Parsed<Shadow> {
    any_shadow(p, true)
}

fn any_shadow(p: &mut Input, is_of_box: bool) -> Parsed<Shadow> {
    let lengths = |p: &mut Input| {
        let (x, y) = (fixed_length(p)?, fixed_length(p)?);
        let blur = p.maybe(blur_radius)?.unwrap_or_default();
        let spread = if is_of_box { p.maybe(fixed_length)? } else { None };
        Ok([x, y, blur, spread.unwrap_or_default()])
    };
    let (mut given, mut tint, mut inset) = (None, None, None);
    while p.fill(&mut given, lengths)?
        || p.fill(&mut tint, color)?
        || is_of_box && p.fill(&mut inset, |p| p.one_of(&[("inset", ())]))?
    {}
    let color = tint.unwrap_or(ColorValue::CURRENT);
    Ok(Shadow { lengths: given.ok_or(Fault::Mismatch)?, color, inset: inset.is_some() })
}
