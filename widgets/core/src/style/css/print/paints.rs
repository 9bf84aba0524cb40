//! Colours and gradients as CSS text.

use std::fmt;

use peniko::Color;

use super::values::{ToCss, degrees, identifier, joined, percentage, quoted, to_css};
use crate::style::css::parse::GRADIENTS;
use crate::style::exact_bytes;
use crate::style::*;

to_css! {
    Paint: |paint| match paint {
        _ if *paint == Paint::NONE => "none".into(),
        Paint::Color(color) => format!("image({})", color.css()),
        Paint::Gradient(gradient) => gradient.css(),
        Paint::Image(_) => "none /* an image */".into(),
        Paint::Shader(_) => "none /* a shader */".into(),
        Paint::Asset(asset) => asset.css(),
    };
    Asset: |asset| match &*asset.0 {
        AssetName::Url(url) => format!("url({})", quoted(url)),
        AssetName::Shader(name, given) => {
            let given = given.iter().map(|(name, value)| match value {
                Argument::Numbers(numbers) => format!(", {} {}", identifier(name), joined(numbers, " ")),
                Argument::Color(color) => format!(", {} {}", identifier(name), color.css()),
            });
            format!("shader({}{})", identifier(name), String::from_iter(given))
        }
    };
    ColorValue: |color| match &color.0 {
        ColorRepr::Current => "currentcolor".into(),
        ColorRepr::Bytes([0, 0, 0, 0]) => "transparent".into(),
        ColorRepr::Bytes(bytes) => format!("#{:08x}", u32::from_be_bytes(*bytes)),
        &ColorRepr::Opaque([r, g, b]) => match exact_bytes(Color::new([r, g, b, 1.0])) {
            Some([r, g, b, _]) => format!("#{r:02x}{g:02x}{b:02x}"),
            None => Absolute::from(Color::new([r, g, b, 1.0])).css(),
        },
        ColorRepr::Other(expr) => expr.css(),
    };
    ColorExpr: |expr| match expr {
        ColorExpr::Absolute(absolute) => absolute.css(),
        ColorExpr::Var(name) => format!("var({})", identifier(name)),
        ColorExpr::LightDark(light, dark) => format!("light-dark({}, {})", light.css(), dark.css()),
        ColorExpr::Relative(relative) => relative.css(),
        ColorExpr::Mix(parts, way) => {
            let [a, b] = parts.each_ref().map(|(c, share)| format!("{} {}", c.css(), percentage(*share)));
            format!("color-mix({}, {a}, {b})", way.css())
        }
    };
    Interpolation: |way| match way.hue {
        HueDirection::Shorter => format!("in {}", way.space.css()),
        hue => format!("in {} {} hue", way.space.css(), hue.css()),
    };
    Stop: |stop| {
        let hint = stop.hint.map_or(String::new(), |hint| hint.css() + ", ");
        let position = stop.position.map_or(String::new(), |position| format!(" {}", position.css()));
        format!("{hint}{}{position}", stop.color.css())
    };
}

impl ToCss for Absolute {
    fn css(&self) -> String {
        use ColorSpace::{Hsl, Hwb, Lab, Lch, Oklab, Oklch, Srgb};
        let (space, values) = (self.color.cs, self.color.components);
        let is_rgb = self.legacy && space == Srgb;
        let bytes = [0, 1, 2].map(|index| (values[index] * 255.0).round());
        let is_whole = (0..3).all(|index| bytes[index] * (1.0 / 255.0) == values[index]);
        let [a, b, c, alpha] = [0, 1, 2, 3].map(|index| match index {
            _ if self.color.flags.missing().contains(index) => "none".into(),
            0..3 if is_rgb && is_whole => bytes[index].css(),
            0..3 if is_rgb => percentage(values[index]),
            _ => values[index].css(),
        });
        let function = match space {
            _ if is_rgb => "rgb(".into(),
            Hsl | Hwb | Lab | Lch | Oklab | Oklch => space.css() + "(",
            _ => format!("color({} ", space.css()),
        };
        let alpha = if alpha == "1" { String::new() } else { format!(" / {alpha}") };
        format!("{function}{a} {b} {c}{alpha})")
    }
}

impl ToCss for Gradient {
    fn css(&self) -> String {
        use GradientKind::{CssConic, CssLinear, Linear, LinearTrueAngle};
        let data = &*self.0;
        let angle = match (data.kind, data.corner) {
            (_, Some(corner)) => {
                let words = ["top left", "top right", "bottom right", "bottom left"];
                Some(format!("to {}", words[corner as usize]))
            }
            (CssLinear, _) if data.degrees == 180.0 => None,
            (CssLinear | Linear, _) => Some(degrees(data.degrees)),
            (LinearTrueAngle, _) => Some(degrees(data.degrees) + " true-angle"),
            (CssConic, _) if data.degrees != 0.0 => Some(format!("from {}", degrees(data.degrees))),
            _ => None,
        };
        let size = match data.size {
            RadialSize::Aspect([1.0, 1.0]) | RadialSize::Ellipse(Extent::FarthestCorner) => None,
            RadialSize::Aspect(aspect) => Some(format!("aspect {}", aspect.css())),
            RadialSize::Circle(Extent::FarthestCorner) => Some("circle".into()),
            RadialSize::Circle(extent) => Some(format!("circle {}", extent.css())),
            RadialSize::Ellipse(extent) => Some(extent.css()),
            RadialSize::Radii(radii) => Some(radii.css()),
        };
        let center =
            (data.center != [Length::HALF; 2]).then(|| format!("at {}", data.center.css()));
        let way = data.interpolation.map(|way| way.css());
        let head = [angle, size, center, way].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let kind = if data.kind == LinearTrueAngle { Linear } else { data.kind };
        let (_, names) = GRADIENTS.iter().find(|known| known.0 == kind).expect("each has a name");
        let comma = if head.is_empty() { "" } else { ", " };
        format!(
            "{}({head}{comma}{})",
            names[usize::from(data.repeating)],
            joined(&data.stops, ", ")
        )
    }
}

/// The colour as CSS, which [`str::parse`] reads back.
impl fmt::Display for ColorValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.css())
    }
}

/// The gradient as CSS.
impl fmt::Display for Gradient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.css())
    }
}
