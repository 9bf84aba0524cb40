//! Writes a style as CSS that a browser draws the same, though it lacks this toolkit's own gradients,
//! capsules and border paints.

use cloisonne::kurbo::Vec2;
use cloisonne::prelude::*;

use super::edge_tab;
use super::layers::{self, Layer, Part, layers};
use super::values::{self, border_width, list, with};

const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];

/// `size` is that of the border box.
pub fn css(style: &Style, size: [f64; 2]) -> String {
    let mut style = Style::new().css("box-sizing: border-box").styled(style);
    if let Some([radius, width]) = edge_tab::capsule(&style) {
        style = without_capsule(style, radius, width, size);
    }
    let widths = SIDES.map(|side| border_width(&style, side));
    let padding_box = [size[0] - widths[1] - widths[3], size[1] - widths[0] - widths[2]];
    style = layers::change(style, |all| {
        for layer in all {
            let area = if layer.get(Part::Origin) == "border-box" { size } else { padding_box };
            *layer = layer.clone().with(Part::Image, &image(layer.get(Part::Image), area));
        }
    });
    let masks =
        Vec::from_iter(list(&style, "mask-image", ',').iter().map(|mask| image(mask, size)));
    if !masks.is_empty() {
        style = with(style, "mask-image", &masks.join(", "));
    }
    let paint =
        style.css_value("border-paint").filter(|paint| paint != "none" && widths != [0.0; 4]);
    let style = style.without("border-paint");
    let Some(paint) = paint.map(|paint| image(&paint, size)) else { return style.to_css() };
    let style = with(style, "border-color", "transparent");
    let is_solid = SIDES.iter().all(|side| {
        style.css_value(&format!("border-{side}-style")).is_none_or(|line| line == "solid")
    });
    if is_solid
        && is_opaque(&style)
        && values::gradient(&paint).is_some_and(|own| is_opaque_gradient(&own))
    {
        // As the lowest layer, it shows where the others stop short.
        let lowest = Layer::of(&paint).with(Part::Origin, "border-box");
        layers::change(within_the_border(style), |all| all.push(lowest)).to_css()
    } else {
        over_the_border(&style, &paint, widths, is_solid)
    }
}

/// A capsule is a box with elliptical corners, and no fill under its border.
fn without_capsule(style: Style, radius: f64, width: f64, [w, h]: [f64; 2]) -> Style {
    let [across, down] = [radius * w, h].map(|end| (width * end / 2.0).round());
    (within_the_border(style).without("capsule").without("corner-shape"))
        .css(&format!(
            "border-radius: {}% / 50%; border-style: solid",
            (radius * 5e3).round() / 100.0
        ))
        .border_width([down, across])
}

fn is_opaque_gradient(gradient: &Gradient) -> bool {
    gradient
        .stops()
        .iter()
        .all(|stop| stop.color().to_color().is_some_and(|color| color.components[3] == 1.0))
}

/// Whether its fill hides all that is under the padding box, and mixes with none of it.
fn is_opaque(style: &Style) -> bool {
    let ground = style.css_value("background-color").and_then(|color| values::color(&color));
    let covers = |layer: &Layer| {
        [layer.get(Part::Repeat), layer.get(Part::Blend)] == ["repeat", "normal"]
            && ["border-box", "padding-box"].contains(&layer.get(Part::Clip))
            && layer.gradient().is_some_and(|own| is_opaque_gradient(&own))
    };
    ground.is_some_and(|color| color.components[3] == 1.0) || layers(style).iter().any(covers)
}

/// The same fill, stopping at the inner edge of the border.
fn within_the_border(style: Style) -> Style {
    let ground = style.css_value("background-color").map(|color| Layer::of(&flat(&color)));
    layers::change(style.without("background-color"), |all| {
        all.extend(ground);
        for layer in all.iter_mut().filter(|layer| layer.get(Part::Clip) == "border-box") {
            *layer = layer.clone().with(Part::Clip, "padding-box");
        }
    })
}

/// The border's paint on a box of its own, cut to the ring of the border.
fn over_the_border(style: &Style, paint: &str, widths: [f64; 4], is_solid: bool) -> String {
    let inset = widths.map(|width| format!("-{width}px")).join(" ");
    let cut = match is_solid {
        true => "mask: linear-gradient(#000 0 0) padding-box exclude, linear-gradient(#000 0 0);",
        false => "background-clip: border-area; /* Older browsers lack this. */",
    };
    let lines = [
        &format!("content: \"\"; position: absolute; inset: {inset}; pointer-events: none;"),
        "border: inherit; border-radius: inherit; corner-shape: inherit;",
        &format!("background: {paint} border-box;"),
        cut,
    ];
    let style = Style::new().position(Position::Relative).styled(style);
    format!("{}&::before {{\n  {}\n}}\n", style.to_css(), lines.join("\n  "))
}

fn flat(color: &str) -> String {
    format!("linear-gradient({color}, {color})")
}

/// A paint that lies on a box of `size`, in CSS's own terms.
fn image(paint: &str, size: [f64; 2]) -> String {
    match values::paint(paint) {
        Some(Paint::Gradient(gradient)) => standard(gradient, size).to_string(),
        Some(Paint::Color(color)) => flat(&color.to_string()),
        _ => paint.into(),
    }
}

fn standard(gradient: Gradient, [width, height]: [f64; 2]) -> Gradient {
    match gradient.kind() {
        kind @ (GradientKind::Linear | GradientKind::LinearTrueAngle) => {
            let mut angle = f64::from(gradient.degrees().unwrap_or(0.0)).to_radians();
            if kind == GradientKind::LinearTrueAngle {
                angle = (width * angle.sin()).atan2(height * angle.cos());
            }
            // How fast the offset grows to the right and upwards. CSS's line is as long as it must be to
            // reach the corners.
            let slope = Vec2::new(-angle.sin() / width, angle.cos() / height);
            let span = slope.x.abs() * width + slope.y.abs() * height;
            let degrees = slope.x.atan2(slope.y).to_degrees().rem_euclid(360.0);
            let stops = moved_stops(&gradient, 1.0 / slope.length(), |at| 0.5 + (at - 0.5) / span);
            (gradient.with_kind(GradientKind::CssLinear).with_stops(stops))
                .with_degrees((degrees * 100.0).round() as f32 / 100.0)
        }
        GradientKind::Radial => {
            let radius = |aspect: f32| Length::percent(50.0 / aspect.abs().max(1e-3));
            let (x, y) = gradient.aspect().unwrap_or((1.0, 1.0));
            gradient.with_kind(GradientKind::CssRadial).with_radii(radius(x), radius(y))
        }
        // It starts at the left, and turns the other way.
        GradientKind::Angle => {
            let stops = moved_stops(&gradient, 1.0, |at| 1.0 - at);
            gradient
                .with_kind(GradientKind::CssConic)
                .with_degrees(270.0)
                .with_stops(stops.into_iter().rev())
        }
        _ => gradient,
    }
}

/// The stops of a gradient that is `length` long, each at the offset that `to` makes of its own.
fn moved_stops(
    gradient: &Gradient,
    length: f64,
    to: impl Fn(f64) -> f64,
) -> Vec<(f64, ColorValue)> {
    let offsets = gradient.offsets(length as f32).into_iter();
    let offsets = offsets.map(|offset| (to(offset.into()) * 1e4).round() / 1e4);
    offsets.zip(gradient.stops().iter().map(|stop| stop.color().clone())).collect()
}
