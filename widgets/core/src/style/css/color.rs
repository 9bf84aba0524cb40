//! The colours of CSS Color 4, with `color-mix()` and `light-dark()`.

use cssparser::Token;
use peniko::color::{
    self, ColorSpaceTag as Space, DynamicColor, Flags, HueDirection, Missing, Srgb,
};

use super::CssError;
use super::input::{A_COLOR, Fault, Input, Parsed, invalid, keyword};
use super::number::{Quantity, Unit, percentage, quantity};
use crate::style::limits::finite;
use crate::style::{Absolute, ColorExpr, ColorValue, Interpolation, Keyword, keywords};

keywords! {
    impl Space {
        Srgb = "srgb", LinearSrgb = "srgb-linear", DisplayP3 = "display-p3", A98Rgb = "a98-rgb",
        ProphotoRgb = "prophoto-rgb", Rec2020 = "rec2020", XyzD50 = "xyz-d50",
        XyzD65 = "xyz-d65" | "xyz", Lab = "lab", Oklab = "oklab", Lch = "lch", Oklch = "oklch",
        Hsl = "hsl", Hwb = "hwb",
    }
    impl HueDirection {
        Shorter = "shorter", Longer = "longer", Increasing = "increasing", Decreasing = "decreasing",
    }
}

/// How many of the spaces above, from the first, `color()` takes.
const PREDEFINED_SPACES: usize = 9;
/// A space that the `color` crate lacks. It mixes as any linear space does.
const LINEAR_P3: &str = "display-p3-linear";

#[derive(Clone, Copy, PartialEq)]
enum Channel {
    Hue,
    /// The value of 100%, and the least and greatest values.
    Scalar(f32, f32, f32),
    /// A channel of `rgb()`, whose numbers run to 255.
    Byte,
}

const fn bounded(full: f32) -> Channel {
    Channel::Scalar(full, 0.0, full)
}

const fn positive(full: f32) -> Channel {
    Channel::Scalar(full, 0.0, f32::MAX)
}

const fn signed(full: f32) -> Channel {
    Channel::Scalar(full, f32::MIN, f32::MAX)
}

const FUNCTIONS: &[(&[&str], Space, [Channel; 3])] = &[
    (&["rgb", "rgba"], Space::Srgb, [Channel::Byte; 3]),
    (&["hsl", "hsla"], Space::Hsl, [Channel::Hue, bounded(100.0), bounded(100.0)]),
    (&["hwb"], Space::Hwb, [Channel::Hue, positive(100.0), positive(100.0)]),
    (&["lab"], Space::Lab, [bounded(100.0), signed(125.0), signed(125.0)]),
    (&["lch"], Space::Lch, [bounded(100.0), positive(150.0), Channel::Hue]),
    (&["oklab"], Space::Oklab, [bounded(1.0), signed(0.4), signed(0.4)]),
    (&["oklch"], Space::Oklch, [bounded(1.0), positive(0.4), Channel::Hue]),
];

/// The system colours in the light scheme and the dark, each with the older names for it.
const SYSTEM_COLORS: &[(&str, [u32; 2])] = &[
    (
        "Canvas ActiveCaption AppWorkspace Background InactiveCaption InfoBackground Menu Scrollbar \
         Window",
        [0xffffff, 0x121212],
    ),
    ("CanvasText CaptionText InfoText MenuText WindowText ButtonText FieldText", [0, 0xffffff]),
    ("ButtonFace ButtonHighlight ButtonShadow ThreeDFace", [0xefefef, 0x6b6b6b]),
    (
        "ButtonBorder ActiveBorder InactiveBorder ThreeDDarkShadow ThreeDHighlight \
         ThreeDLightShadow ThreeDShadow WindowFrame",
        [0x767676, 0x858585],
    ),
    ("Field", [0xffffff, 0x3b3b3b]),
    ("GrayText InactiveCaptionText", [0x808080; 2]),
    ("AccentColor Highlight SelectedItem", [0x0075ff; 2]),
    ("AccentColorText HighlightText SelectedItemText", [0xffffff; 2]),
    ("LinkText", [0x0000ee, 0x9e9eff]),
    ("VisitedText", [0x551a8b, 0xd0adf0]),
    ("ActiveText", [0xff0000; 2]),
    ("Mark", [0xffff00; 2]),
    ("MarkText", [0; 2]),
];

fn system_color(name: &str) -> Option<ColorValue> {
    let has = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let [light, dark] = SYSTEM_COLORS.iter().find(|entry| has(entry.0))?.1.map(|rgb| {
        let [_, r, g, b] = rgb.to_be_bytes();
        peniko::Color::from_rgb8(r, g, b)
    });
    Some(ColorValue::light_dark(light, dark))
}

impl std::str::FromStr for ColorValue {
    type Err = CssError;

    fn from_str(css: &str) -> Result<Self, CssError> {
        super::value(css, color)
    }
}

pub(crate) fn color(p: &mut Input) -> Parsed<ColorValue> {
    if p.peek().is_some_and(|node| matches!(node.token, Token::Function(_))) {
        return color_function(p);
    }
    p.take(A_COLOR, |node| {
        let parsed = match &node.token {
            _ if node.is_word("currentcolor") => return Some(ColorValue::CURRENT),
            Token::Ident(name) if name.bytes().all(|c| c.is_ascii_alphabetic()) => {
                color::parse_color(&name.to_ascii_lowercase().replace("grey", "gray"))
            }
            Token::Hash(_) | Token::IDHash(_) => color::parse_color(node.text),
            _ => return None,
        };
        let color = parsed.ok().map(|color| color.to_alpha_color::<Srgb>().into());
        color.or_else(|| system_color(node.ident()?))
    })
}

/// The space that a function other than `color()` gives its channels in.
pub(super) fn space_of(function: &str) -> Option<Space> {
    FUNCTIONS.iter().find(|entry| entry.0.contains(&function)).map(|entry| entry.1)
}

pub(super) fn predefined_space(p: &mut Input) -> Parsed<Space> {
    p.one_of(&Space::WORDS[..PREDEFINED_SPACES])
}

fn color_function(p: &mut Input) -> Parsed<ColorValue> {
    if let Some(color) = super::relative_color::relative_color(p)? {
        return Ok(color);
    }
    for &(names, space, kinds) in FUNCTIONS {
        for name in names {
            if let Some(color) = p.function(name, |p| channels(p, space, kinds))? {
                let legacy = matches!(space, Space::Srgb | Space::Hsl | Space::Hwb);
                return Ok(Absolute { color, legacy }.into());
            }
        }
    }
    type Arguments = fn(&mut Input) -> Parsed<ColorValue>;
    let others: [(&str, Arguments); 3] =
        [("color", predefined), ("color-mix", mix), ("light-dark", light_dark)];
    for (name, arguments) in others {
        if let Some(color) = p.function(name, arguments)? {
            return Ok(color);
        }
    }
    p.mismatch(A_COLOR)
}

fn channels(p: &mut Input, space: Space, [a, b, c]: [Channel; 3]) -> Parsed<DynamicColor> {
    let first = channel(p, a)?;
    let has_commas = (a == Channel::Byte || space == Space::Hsl) && p.mark(",");
    let second = channel(p, b)?;
    if has_commas {
        p.expect_mark(",")?;
    }
    let third = channel(p, c)?;
    let has_alpha = p.mark(if has_commas { "," } else { "/" });
    let alpha = if has_alpha { channel(p, bounded(1.0))? } else { Some((1.0, Unit::Number)) };
    let given = [first, second, third, alpha];
    if has_commas {
        match given.map(|channel| channel.map(|(_, unit)| unit)) {
            [Some(r), Some(g), Some(b), Some(_)] if space == Space::Srgb && r == g && g == b => {}
            [Some(_), Some(Unit::Percent), Some(Unit::Percent), Some(_)] if space == Space::Hsl => {
            }
            units if units.contains(&None) => return invalid("`none` does not go with commas"),
            _ if space == Space::Hsl => {
                return invalid("with commas, the last two are percentages");
            }
            _ => return invalid("with commas, all three are numbers or all are percentages"),
        }
    }
    let mut missing = Missing::default();
    (0..4).filter(|&index| given[index].is_none()).for_each(|index| missing.insert(index));
    let components = given.map(|channel| channel.map_or(0.0, |(value, _)| value));
    Ok(DynamicColor { cs: space, flags: Flags::from_missing(missing), components })
}

/// A channel's value and the unit that it was given in, or `None` for `none`.
fn channel(p: &mut Input, kind: Channel) -> Parsed<Option<(f32, Unit)>> {
    let other = if kind == Channel::Hue { Unit::Angle } else { Unit::Percent };
    let fits = |q: Quantity| q.is(Unit::Number) || q.is(other);
    let Some(q) = p.maybe(|p| quantity(p, "a number", fits))? else {
        return if p.word("none") { Ok(None) } else { Err(Fault::Mismatch) };
    };
    let value = match kind {
        Channel::Hue => q.value().rem_euclid(360.0) % 360.0,
        Channel::Byte => (q.value() * (1.0 / 255.0) + q.fraction()).clamp(0.0, 1.0),
        Channel::Scalar(full, low, high) => {
            finite(q.value() + q.fraction() * full).clamp(low, high)
        }
    };
    Ok(Some((value, q.unit)))
}

fn predefined(p: &mut Input) -> Parsed<ColorValue> {
    if p.word(LINEAR_P3) {
        // Display P3 has the transfer curve of sRGB.
        let linear = channels(p, Space::LinearSrgb, [signed(1.0); 3])?;
        let mut color = DynamicColor { cs: Space::DisplayP3, ..linear.convert(Space::Srgb) };
        color.components = color.components.map(finite);
        return Ok(Absolute { color, legacy: false }.into());
    }
    let space = predefined_space(p)?;
    Ok(Absolute { color: channels(p, space, [signed(1.0); 3])?, legacy: false }.into())
}

fn mix(p: &mut Input) -> Parsed<ColorValue> {
    let way = p.maybe(interpolation)?;
    if way.is_some() {
        p.expect_mark(",")?;
    }
    let parts = p.commas(|p| {
        let mut weight = p.maybe(percentage)?;
        let color = color(p)?;
        p.fill(&mut weight, percentage)?;
        if weight.is_some_and(|weight| !(0.0..=1.0).contains(&weight)) {
            return invalid("a share runs from 0% to 100%");
        }
        Ok((color, weight))
    })?;
    let Ok([(a, weight_a), (b, weight_b)]) = <[_; 2]>::try_from(parts) else {
        return invalid("it takes two colours");
    };
    let weight = |own: Option<f32>, other: Option<f32>| own.unwrap_or(1.0 - other.unwrap_or(0.5));
    let parts = [(a, weight(weight_a, weight_b)), (b, weight(weight_b, weight_a))];
    Ok(ColorExpr::Mix(parts, way.unwrap_or(Interpolation::OKLAB)).into())
}

fn light_dark(p: &mut Input) -> Parsed<ColorValue> {
    let light = color(p)?;
    p.expect_mark(",")?;
    Ok(ColorValue::light_dark(light, color(p)?))
}

/// `in oklch longer hue` and the like.
pub(crate) fn interpolation(p: &mut Input) -> Parsed<Interpolation> {
    if !p.word("in") {
        return Err(Fault::Mismatch);
    }
    let space = if p.word(LINEAR_P3) { Space::LinearSrgb } else { keyword(p)? };
    let hue = if Interpolation::has_hue(space) { p.maybe(keyword)? } else { None };
    if hue.is_some() && !p.word("hue") {
        return Err(Fault::Mismatch);
    }
    Ok(Interpolation { space, hue: hue.unwrap_or(HueDirection::Shorter) })
}
