//! Colours that may depend on where they are used.

use std::rc::Rc;

use peniko::Color;
use peniko::color::{DynamicColor, Flags, Srgb};

use super::css::RelativeColor;
use super::limits::finite;
use super::{ColorScheme, ColorSpace, HueDirection, Inherited, Keyword, NameSet};

/// A [`Color`], the text colour, a theme's token, or a mix of those. It parses from CSS and displays
/// as CSS.
#[derive(Clone, Debug, PartialEq)]
pub struct ColorValue(pub(crate) ColorRepr);

/// Sixteen bytes, with no allocation for the commonest colours. A whole word for the tag keeps
/// copies aligned.
#[derive(Clone, Debug, PartialEq)]
#[repr(u32)]
pub(crate) enum ColorRepr {
    Opaque([f32; 3]),
    /// A translucent colour that eight bits to a channel hold exactly.
    Bytes([u8; 4]),
    Current,
    Other(Rc<ColorExpr>),
}

#[derive(Debug, PartialEq)]
pub(crate) enum ColorExpr {
    Absolute(Absolute),
    Var(Box<str>),
    LightDark(ColorValue, ColorValue),
    /// The two weights are in `0..=1`. If they sum to less than 1, the remainder is transparent.
    Mix([(ColorValue, f32); 2], Interpolation),
    Relative(RelativeColor),
}

/// A colour in the space that it was written in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Absolute {
    pub color: DynamicColor,
    /// Whether it has one of CSS's older sRGB forms. Gradients of other colours default to Oklab.
    pub legacy: bool,
}

/// How two colours are interpolated: the colour space, and the direction around the hue circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interpolation {
    pub space: ColorSpace,
    pub hue: HueDirection,
}

impl Interpolation {
    pub const SRGB: Self = Self { space: ColorSpace::Srgb, hue: HueDirection::Shorter };
    pub const OKLAB: Self = Self { space: ColorSpace::Oklab, ..Self::SRGB };

    pub fn new(space: ColorSpace, hue: HueDirection) -> Self {
        let hue = if Self::has_hue(space) { hue } else { HueDirection::Shorter };
        // The spaces that CSS has no name for are linear, and all linear spaces mix alike.
        Self { space: if is_named(space) { space } else { ColorSpace::LinearSrgb }, hue }
    }

    pub fn has_hue(space: ColorSpace) -> bool {
        use ColorSpace::{Hsl, Hwb, Lch, Oklch};
        matches!(space, Hsl | Hwb | Lch | Oklch)
    }
}

fn is_named(space: ColorSpace) -> bool {
    ColorSpace::WORDS.iter().any(|entry| entry.1 == space)
}

impl ColorValue {
    /// The text colour: CSS's `currentcolor`.
    pub const CURRENT: Self = Self(ColorRepr::Current);
    pub(crate) const TRANSPARENT: Self = Self(ColorRepr::Bytes([0; 4]));

    /// The colour, if it is plainly the same wherever it is used.
    pub(crate) fn as_fixed(&self) -> Option<Color> {
        match &self.0 {
            ColorRepr::Opaque([r, g, b]) => Some(Color::new([*r, *g, *b, 1.0])),
            ColorRepr::Bytes([r, g, b, a]) => Some(Color::from_rgba8(*r, *g, *b, *a)),
            ColorRepr::Current => None,
            ColorRepr::Other(other) => match &**other {
                ColorExpr::Absolute(own) if own.color.cs == ColorSpace::Srgb => {
                    Some(Color::new(own.color.components.map(|part| part.clamp(0.0, 1.0))))
                }
                _ => None,
            },
        }
    }

    /// A colour in any space, from three components as in CSS and an alpha. Unlike a [`Color`], it
    /// keeps its place outside sRGB while it is mixed, and makes a gradient mix in Oklab.
    pub fn new(space: ColorSpace, [a, b, c, alpha]: [f32; 4]) -> Self {
        let components = [finite(a), finite(b), finite(c), finite(alpha).clamp(0.0, 1.0)];
        let color = DynamicColor { cs: space, flags: Flags::default(), components };
        let color = if is_named(space) { color } else { color.convert(ColorSpace::LinearSrgb) };
        Absolute { color, legacy: matches!(space, ColorSpace::Hsl | ColorSpace::Hwb) }.into()
    }

    /// The colour in a custom property, such as `"--accent"`. It is transparent if there is none.
    pub fn var(name: &str) -> Self {
        ColorExpr::Var(format!("--{}", name.strip_prefix("--").unwrap_or(name)).into()).into()
    }

    /// One colour for the light scheme and another for the dark.
    pub fn light_dark(light: impl Into<Self>, dark: impl Into<Self>) -> Self {
        ColorExpr::LightDark(light.into(), dark.into()).into()
    }

    /// The colour that is `amount`, in `0..=1`, of the way to `other` in Oklab.
    pub fn mix(self, other: impl Into<Self>, amount: f32) -> Self {
        let amount = finite(amount).clamp(0.0, 1.0);
        ColorExpr::Mix([(self, 1.0 - amount), (other.into(), amount)], Interpolation::OKLAB).into()
    }

    /// This colour with its alpha multiplied by `alpha`.
    pub fn faded(self, alpha: f32) -> Self {
        let alpha = finite(alpha).clamp(0.0, 1.0);
        let parts = [(self, alpha), (Self::TRANSPARENT, 1.0 - alpha)];
        ColorExpr::Mix(parts, Interpolation::SRGB).into()
    }

    /// This colour with each of its channels in `space`, and then its alpha, multiplied by a factor
    /// and added to: CSS's relative colours.
    ///
    /// ```
    /// # use cloisonne_core::prelude::*;
    /// let lighter = ColorValue::var("--accent").adjusted(ColorSpace::Oklch, [1.0; 4], [0.1, 0.0, 0.0, 0.0]);
    /// ```
    pub fn adjusted(self, space: ColorSpace, factors: [f32; 4], addends: [f32; 4]) -> Self {
        let space = if is_named(space) { space } else { ColorSpace::LinearSrgb };
        ColorExpr::Relative(RelativeColor::scaled(self, space, factors, addends)).into()
    }

    /// The colour in sRGB, unless it depends on where it is used.
    pub fn to_color(&self) -> Option<Color> {
        self.plain().or_else(|| self.evaluate(None).map(|absolute| in_gamut(absolute.color)))
    }

    fn translucent(color: Color) -> Self {
        let expression = || ColorExpr::Absolute(color.into()).into();
        exact_bytes(color).map_or_else(expression, |bytes| Self(ColorRepr::Bytes(bytes)))
    }

    pub(crate) fn is_absolute(&self) -> bool {
        match &self.0 {
            ColorRepr::Other(expr) => matches!(**expr, ColorExpr::Absolute(_)),
            repr => *repr != ColorRepr::Current,
        }
    }

    #[inline]
    pub(crate) fn resolve(&self, inherited: &Inherited) -> Color {
        self.plain().unwrap_or_else(|| in_gamut(self.absolute(Some(inherited)).color))
    }

    /// The colour, if it is kept as plain sRGB, as the commonest are.
    #[inline]
    pub(crate) fn plain(&self) -> Option<Color> {
        match self.0 {
            ColorRepr::Opaque([r, g, b]) => Some(Color::new([r, g, b, 1.0])),
            ColorRepr::Bytes([r, g, b, a]) => Some(Color::from_rgba8(r, g, b, a)),
            ColorRepr::Current | ColorRepr::Other(_) => None,
        }
    }

    pub(crate) fn absolute(&self, inherited: Option<&Inherited>) -> Absolute {
        self.evaluate(inherited).unwrap_or_else(|| Color::TRANSPARENT.into())
    }

    fn evaluate(&self, inherited: Option<&Inherited>) -> Option<Absolute> {
        let expr = match &self.0 {
            &ColorRepr::Opaque([r, g, b]) => return Some(Color::new([r, g, b, 1.0]).into()),
            &ColorRepr::Bytes([r, g, b, a]) => return Some(Color::from_rgba8(r, g, b, a).into()),
            ColorRepr::Current => {
                inherited?.variables.note_asked(NameSet::CURRENT_COLOR);
                return Some(inherited?.color.into());
            }
            ColorRepr::Other(expr) => &**expr,
        };
        match expr {
            ColorExpr::Absolute(absolute) => Some(*absolute),
            // A variable's text has no `var()` left in it, so this recursion ends.
            ColorExpr::Var(name) => {
                inherited?.variables.get(name)?.parse::<Self>().ok()?.evaluate(inherited)
            }
            ColorExpr::LightDark(light, dark) => match inherited?.scheme {
                ColorScheme::Light => light.evaluate(inherited),
                ColorScheme::Dark => dark.evaluate(inherited),
            },
            ColorExpr::Relative(relative) => relative.of(relative.origin.evaluate(inherited)?).ok(),
            ColorExpr::Mix([(a, weight_a), (b, weight_b)], way) => {
                let (a, b) = (a.evaluate(inherited)?.color, b.evaluate(inherited)?.color);
                let sum = weight_a + weight_b;
                let amount = if sum > 0.0 { weight_b / sum } else { 0.5 };
                let color = a.interpolate(b, way.space, way.hue).eval(amount);
                Some(Absolute { color: color.multiply_alpha(sum.min(1.0)), legacy: false })
            }
        }
    }
}

/// Converts to sRGB and clips each channel, as browsers do.
pub(crate) fn in_gamut(color: DynamicColor) -> Color {
    clipped(color.to_alpha_color::<Srgb>())
}

#[inline]
pub(crate) fn clipped(color: Color) -> Color {
    let clip = |channel: f32| {
        let positive = if channel > 0.0 { channel } else { 0.0 };
        if positive < 1.0 { positive } else { 1.0 }
    };
    let [r, g, b, a] = color.components;
    Color::new([clip(r), clip(g), clip(b), clip(a)])
}

impl From<Color> for Absolute {
    fn from(color: Color) -> Self {
        Self { color: DynamicColor::from_alpha_color(color), legacy: true }
    }
}

impl From<Color> for ColorValue {
    #[inline]
    fn from(color: Color) -> Self {
        match clipped(color).components {
            [r, g, b, 1.0] => Self(ColorRepr::Opaque([r, g, b])),
            translucent => Self::translucent(Color::new(translucent)),
        }
    }
}

/// A colour's channels as bytes, if those hold it exactly.
pub(crate) fn exact_bytes(color: Color) -> Option<[u8; 4]> {
    let [r, g, b, a] = color.to_rgba8().to_u8_array();
    (Color::from_rgba8(r, g, b, a) == color).then_some([r, g, b, a])
}

impl From<Absolute> for ColorValue {
    fn from(absolute: Absolute) -> Self {
        if absolute.legacy && absolute.color.flags.missing().is_empty() {
            return in_gamut(absolute.color).into();
        }
        ColorExpr::Absolute(absolute).into()
    }
}

impl From<ColorExpr> for ColorValue {
    fn from(expr: ColorExpr) -> Self {
        Self(ColorRepr::Other(Rc::new(expr)))
    }
}
