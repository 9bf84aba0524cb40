//! What is done to a panel's picture as a whole: filters, clip paths and blending.

use super::*;
use crate::display::{self, Shader};
use crate::style::css::{degrees, variant};

properties! {
    table filter in look.effects: Effects;

    Filter(Rc<[Filter]>) ["filter"] => filtering.filters,
        parse: none_or(filters), compute: computed_filters, mix: Filter in ANY, affects: Presence,
        rust: as_is();
        /// `filter`, of the panel and its children as one picture. The first acts first.
        .filter(filters: impl IntoIterator<Item = Filter>) = limited(filters, MAX_LIST, "filters");
    BackdropFilter(Rc<[Filter]>) ["backdrop-filter"] => filtering.backdrop,
        parse: none_or(filters), compute: computed_backdrop, mix: BackdropBlur in ANY,
        affects: Shape, rust: Call(backdrop_call);
        /// `backdrop-filter`, of what lies behind the panel.
        .backdrop_filter(filters: impl IntoIterator<Item = Filter>)
            = limited(filters, MAX_LIST, "filters");
        /// `backdrop-filter: blur()`.
        .backdrop_blur(value: impl Into<Length>) = Rc::from([Filter::blur(value)]);
    ClipPath(Option<ClipPath>) ["clip-path"] => filtering.clip_path,
        parse: none_or(|p| clip_path(p).map(Some)),
        compute: |v, style| v.as_ref().map(|v| v.computed(style)), mix: ClipPath in ANY,
        affects: Presence, rust: Arguments(|v| v.as_ref()?.rust());
        /// `clip-path`: cuts the panel and its children to a shape, for the pointer too.
        .clip_path(shape: ClipPath) = Some(shape);
    BlendMode(BlendMode) ["mix-blend-mode"] => filtering.blend,
        parse: keyword, compute: copied, mix: never, affects: Shape, rust: as_is();
        .mix_blend_mode(value: BlendMode) = value;
    Isolation(Isolation) ["isolation"] => filtering.is_isolated,
        parse: keyword, compute: |v, _| *v == Isolation::Isolate, mix: never, affects: Shape,
        rust: Arguments(|v| (*v == Isolation::Isolate).rust());
        /// `isolation`: whether blend modes within the panel ignore what is behind the panel.
        .isolate(isolates: bool) = if isolates { Isolation::Isolate } else { Isolation::Auto };
}

keywords! { pub(crate) enum Isolation { #[default] Auto = "auto", Isolate = "isolate" } }

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Filtering {
    pub filters: Rc<[Filter]>,
    pub backdrop: Rc<[Filter]>,
    pub clip_path: Option<ClipPath>,
    pub blend: BlendMode,
    pub is_isolated: bool,
}

/// One of CSS's filter functions, or an app's own. An amount of 1 is 100%.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Filter {
    /// A Gaussian blur with this standard deviation.
    Blur(Length),
    /// Multiplies the colours.
    Brightness(f32),
    /// Multiplies each colour's distance from mid-grey.
    Contrast(f32),
    /// Goes this much of the way to grey.
    Grayscale(f32),
    /// Turns the hues by so many degrees.
    HueRotate(f32),
    /// Goes this much of the way to the opposite colour.
    Invert(f32),
    /// Multiplies the alpha.
    Opacity(f32),
    /// Multiplies the saturation.
    Saturate(f32),
    /// Goes this much of the way to sepia.
    Sepia(f32),
    /// Lays the picture over its own shadow. As in CSS, the blur is here a standard deviation.
    /// A spread or inset is left out.
    DropShadow(Shadow),
    /// Gives each point the colour that the shader does, which reads the picture with `image_at`.
    /// It sees and draws only within the panel's box and its shadows.
    Shader(Shader),
    /// A shader that CSS named.
    Asset(Asset),
}

/// A filter's name, its constructor, and its default, identity and maximum amounts.
type Amounts = (&'static str, fn(f32) -> Filter, [f32; 3]);

const AMOUNTS: [Amounts; 7] = [
    ("brightness", Filter::Brightness, [1.0, 1.0, MAX_LENGTH]),
    ("contrast", Filter::Contrast, [1.0, 1.0, MAX_LENGTH]),
    ("grayscale", Filter::Grayscale, [1.0, 0.0, 1.0]),
    ("invert", Filter::Invert, [1.0, 0.0, 1.0]),
    ("opacity", Filter::Opacity, [1.0, 1.0, 1.0]),
    ("saturate", Filter::Saturate, [1.0, 1.0, MAX_LENGTH]),
    ("sepia", Filter::Sepia, [1.0, 0.0, 1.0]),
];

impl Filter {
    /// [`Filter::Blur`], from anything that converts to a length.
    pub fn blur(deviation: impl Into<Length>) -> Self {
        Self::Blur(deviation.into())
    }

    /// For a filter that is listed in `AMOUNTS`, its amount and its row there.
    fn amount(&self) -> Option<(f32, &'static Amounts)> {
        use Filter::*;
        let (Brightness(v) | Contrast(v) | Grayscale(v) | Invert(v) | Opacity(v) | Saturate(v)
        | Sepia(v)) = *self
        else {
            return None;
        };
        let is_same =
            |row: &&Amounts| std::mem::discriminant(&row.1(0.0)) == std::mem::discriminant(self);
        Some((v, AMOUNTS.iter().find(is_same)?))
    }

    /// `None` for a shader that cannot be loaded or used as a filter, which is logged.
    fn computed(&self, style: &Computed) -> Option<Self> {
        if let Some((amount, &(_, make, [.., most]))) = self.amount() {
            return Some(make(amount.clamped(0.0..=most)));
        }
        Some(match self {
            Self::Blur(by) => Self::blur(resolve::px(by, style).clamp(0.0, MAX_BLUR)),
            Self::HueRotate(degrees) => Self::HueRotate(finite(*degrees)),
            Self::DropShadow(shadow) => shadow.computed(style).into(),
            Self::Asset(asset) => match asset.paint(style)? {
                Paint::Shader(shader) => Self::Shader(shader).computed(style)?,
                _ => return None,
            },
            Self::Shader(shader)
                if shader.uniform_values().len() > Shader::MAX_FILTER_PARAMETERS =>
            {
                let most = Shader::MAX_FILTER_PARAMETERS;
                crate::log_error(format_args!(
                    "a filter has more than the limit of {most} parameters"
                ));
                return None;
            }
            other => other.clone(),
        })
    }

    /// The filter of the same kind that changes nothing. A shader has none.
    pub(crate) fn identity(&self) -> Option<Self> {
        match self {
            Self::Blur(_) => Some(Self::blur(0)),
            Self::HueRotate(_) => Some(Self::HueRotate(0.0)),
            Self::DropShadow(_) => Some(Self::DropShadow(Shadow::new(0, 0, 0, Color::TRANSPARENT))),
            _ => self.amount().map(|(_, (_, make, [_, none, _]))| make(*none)),
        }
    }

    /// Converts a computed filter to the display list's form, in device pixels.
    pub(crate) fn device(&self, scale: f32) -> display::Filter {
        const IDENTITY: [[f32; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        const GREY: [[f32; 3]; 3] = [[0.2126, 0.7152, 0.0722]; 3];
        const SEPIA: [[f32; 3]; 3] =
            [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];
        // A quarter turn of the hue about the axis of greys.
        const TURN: [[f32; 3]; 3] =
            [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];
        let colors = |parts: &[(f32, [[f32; 3]; 3])], addend: f32, alpha: f32| {
            let factor =
                |row: usize, at: usize| parts.iter().map(|(by, part)| by * part[row][at]).sum();
            let row = |row| [factor(row, 0), factor(row, 1), factor(row, 2), addend];
            display::Filter::Colors([row(0), row(1), row(2), [0.0, 0.0, 0.0, alpha]])
        };
        match *self {
            Self::Blur(by) => display::Filter::Blur(by.px * scale),
            Self::Brightness(v) => colors(&[(v, IDENTITY)], 0.0, 1.0),
            Self::Contrast(v) => colors(&[(v, IDENTITY)], (1.0 - v) / 2.0, 1.0),
            Self::Grayscale(v) => colors(&[(1.0 - v, IDENTITY), (v, GREY)], 0.0, 1.0),
            Self::Saturate(v) => colors(&[(v, IDENTITY), (1.0 - v, GREY)], 0.0, 1.0),
            Self::Sepia(v) => colors(&[(1.0 - v, IDENTITY), (v, SEPIA)], 0.0, 1.0),
            Self::Invert(v) => colors(&[(1.0 - 2.0 * v, IDENTITY)], v, 1.0),
            Self::Opacity(v) => colors(&[(1.0, IDENTITY)], 0.0, v),
            Self::HueRotate(degrees) => {
                let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
                colors(&[(cos, IDENTITY), (1.0 - cos, GREY), (sin, TURN)], 0.0, 1.0)
            }
            Self::DropShadow(Shadow { lengths, ref color, .. }) => {
                let [x, y, sigma, _] = lengths.map(|length| length.px * scale);
                let color = color.to_color().unwrap_or(Color::TRANSPARENT);
                display::Filter::Shadow { offset: [x, y], sigma, color }
            }
            Self::Shader(ref shader) => display::Filter::Shader(shader.clone()),
            Self::Asset(_) => colors(&[(1.0, IDENTITY)], 0.0, 1.0),
        }
    }
}

impl From<ComputedShadow> for Filter {
    fn from(ComputedShadow { offset: [x, y], blur, color, .. }: ComputedShadow) -> Self {
        Self::DropShadow(Shadow::new(x, y, blur, color))
    }
}

impl Mix for Filter {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let style = blend.ends[1];
        let mixed = match (self, to) {
            (Self::Blur(a), Self::Blur(b)) => Self::Blur(a.mix(b, blend)?),
            (Self::HueRotate(a), Self::HueRotate(b)) => Self::HueRotate(a.mix(b, blend)?),
            (Self::DropShadow(a), Self::DropShadow(b)) => {
                a.computed(style).mix(&b.computed(style), blend)?.into()
            }
            (Self::Shader(a), Self::Shader(b)) => Self::Shader(a.mix(b, blend)?),
            _ => {
                let ((a, row), (b, other)) = (self.amount()?, to.amount()?);
                (row.0 == other.0).then(|| row.1(blend.channel(a, b)))?
            }
        };
        mixed.computed(style)
    }
}

/// The shorter list is padded with identity filters.
impl Mix for Rc<[Filter]> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let at = |own: &Self, other: &Self, index: usize| {
            own.get(index).cloned().or_else(|| other[index].identity())
        };
        let indices = 0..self.len().max(to.len());
        indices.map(|index| at(self, to, index)?.mix(&at(to, self, index)?, blend)).collect()
    }
}

fn computed_filters(filters: &Rc<[Filter]>, style: &Computed) -> Rc<[Filter]> {
    filters.iter().filter_map(|filter| filter.computed(style)).collect()
}

/// A lone `blur(0)` computes to no filter, as it is the way to turn a backdrop blur off.
fn computed_backdrop(filters: &Rc<[Filter]>, style: &Computed) -> Rc<[Filter]> {
    Some(computed_filters(filters, style))
        .filter(|all| **all != [Filter::blur(0)])
        .unwrap_or_default()
}

fn filters(p: &mut Input) -> Parsed<Rc<[Filter]>> {
    let filters = p.several(MAX_LIST + 1, one_filter)?;
    within(filters.len(), MAX_LIST, "filters").map(|()| filters.into())
}

fn one_filter(p: &mut Input) -> Parsed<Filter> {
    let amount = |p: &mut Input| {
        let amount = quantity(p, "a number", |q| q.is(Unit::Number) || q.is(Unit::Percent))?;
        amount.not_negative().map(|amount| amount.value() + amount.fraction())
    };
    for (name, make, [unsaid, ..]) in AMOUNTS {
        if let Some(given) = p.function(name, |p| p.maybe(amount))? {
            return Ok(make(given.unwrap_or(unsaid)));
        }
    }
    let others: [(_, fn(&mut Input) -> _); 3] = [
        ("blur", |p| Ok(Filter::Blur(p.maybe(blur_radius)?.unwrap_or_default()))),
        ("hue-rotate", |p| Ok(Filter::HueRotate(p.maybe(angle)?.unwrap_or_default()))),
        ("drop-shadow", |p| flat_shadow(p).map(Filter::DropShadow)),
    ];
    match others.into_iter().find_map(|(name, read)| p.function(name, read).transpose()) {
        Some(found) => found,
        None => p
            .maybe(named_shader)?
            .map_or_else(|| p.mismatch("a filter function"), |asset| Ok(Filter::Asset(asset))),
    }
}

to_css! {
    Filter [" "]: |filter| match (filter, filter.amount()) {
        (_, Some((amount, (name, ..)))) => format!("{name}({})", amount.css()),
        (Filter::Blur(by), _) => format!("blur({})", by.css()),
        (Filter::HueRotate(angle), _) => format!("hue-rotate({})", degrees(*angle)),
        (Filter::DropShadow(shadow), _) => format!("drop-shadow({})", shadow.clone().flat().css()),
        (Filter::Asset(asset), _) => asset.css(),
        _ => "opacity(1) /* a shader */".into(),
    };
}

impl ToRust for Filter {
    fn rust(&self) -> Code {
        match (self, self.amount()) {
            (_, Some((amount, (_, make, _)))) => variant(&make(finite(amount))),
            (Self::Blur(by), _) => call("Filter::blur", &[by]),
            (Self::HueRotate(degrees), _) => call("Filter::HueRotate", &[degrees]),
            (Self::DropShadow(shadow), _) => call("Filter::DropShadow", &[shadow]),
            _ => None,
        }
    }
}

fn backdrop_call(filters: &Rc<[Filter]>, _: usize) -> Code {
    match &**filters {
        [Filter::Blur(by)] => call(".backdrop_blur", &[by]),
        _ => call(".backdrop_filter", &[filters]),
    }
}
