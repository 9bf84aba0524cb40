//! Lays a paint on a tile, and reduces every kind of gradient to the display list's three.

use std::f32::consts::SQRT_2;
use std::rc::Rc;

use peniko::Color;

use super::ramp::Ramp;
use crate::display::{self, Geometry, Line, Slant, Turning};
use crate::style::{
    Corner, Extent, Gradient, GradientData, GradientKind, Length, Paint, RadialSize,
};

/// A radius of zero is drawn as this, and the other radius of such an ellipse as its inverse.
const TINY: f32 = 1e-4;

/// `paint` is a computed one, and `size` is not empty.
pub(super) fn paint(paint: &Paint, size: [f32; 2], scale: f32) -> display::Paint {
    match paint {
        Paint::Color(color) => {
            display::Paint::Solid(color.to_color().unwrap_or(Color::TRANSPARENT))
        }
        Paint::Gradient(gradient) => lay(gradient, size, scale),
        Paint::Image(image) => display::Paint::Image(image.clone()),
        Paint::Shader(shader) => display::Paint::Shader(shader.clone()),
        Paint::Asset(_) => display::Paint::Solid(Color::TRANSPARENT),
    }
}

fn lay(gradient: &Gradient, size: [f32; 2], scale: f32) -> display::Paint {
    let (data, [width, height]) = (&*gradient.0, size);
    let center = || {
        let [x, y] = [0, 1].map(|axis| data.center[axis].device(size[axis], scale));
        [x, if gradient.is_css() { y } else { height - y }]
    };
    let ready = gradient.ready_stops();
    // `length` is the device pixels from offset 0 to 1, and `seen` the offsets that can show.
    let mut ramp = None;
    let mut span = |length: f32, seen: [f32; 2]| {
        if ready.is_some() {
            return [0.0, 1.0];
        }
        let offset = |position: Length| match position.count {
            0.0 => position.fraction + position.px * scale / length,
            _ => position.device(length, scale) / length,
        };
        let ramp = ramp.insert(Ramp::new(gradient, offset).fitted(data.repeating, length, seen));
        if data.kind == GradientKind::Angle {
            ramp.reverse();
        }
        ramp.span
    };
    let mut line = None;
    let geometry = match data.kind {
        GradientKind::Linear | GradientKind::LinearTrueAngle | GradientKind::CssLinear => {
            let slant = match data.kind {
                GradientKind::Linear => Slant::Stretched,
                GradientKind::LinearTrueAngle => Slant::True,
                _ => Slant::Css,
            };
            let line = line.insert(Line { slant, size, center: size.map(|side| side / 2.0) });
            let vector @ [x, y] = vector(data, line);
            let seen = if gradient.is_css() { [0.0, 1.0] } else { [f32::MIN, f32::MAX] };
            line.between(span((x * x + y * y).sqrt(), seen), vector)
        }
        GradientKind::Radial | GradientKind::CssRadial => {
            let center = center();
            let radii = radii(data.size, center, size, scale);
            let [from, to] = span(radii[0], [0.0, f32::MAX]);
            let radii = radii.map(|radius| radius * to);
            Geometry::Radial { center, radii, span: [from / to, 1.0] }
        }
        GradientKind::CssConic | GradientKind::Angle => {
            // An angle gradient starts at the left, and turns the other way.
            let from = match data.kind {
                GradientKind::Angle => 0.75,
                _ => (data.degrees / 360.0).rem_euclid(1.0),
            };
            Geometry::Conic {
                center: center(),
                from,
                span: span(2.0 * (width + height), [0.0, 1.0]),
            }
        }
    };
    let is_sound = match geometry {
        Geometry::Linear { start, end } => {
            start != end && start.iter().chain(&end).all(|n| n.abs() < 1e15)
        }
        Geometry::Radial { radii, span, .. } => {
            span[0] < span[1] && radii.iter().all(|radius| (1e-9..1e15).contains(radius))
        }
        Geometry::Conic { span, .. } => span[0] < span[1],
    };
    let stops = match ready {
        Some(ready) if is_sound => ready.clone(),
        _ => {
            let ramp = ramp.unwrap_or_else(|| Ramp::new(gradient, Length::own_fraction));
            if let Some(color) = ramp.solid().or_else(|| (!is_sound).then(|| ramp.average())) {
                return display::Paint::Solid(color);
            }
            ramp.stops[..].into()
        }
    };
    let turning = data.turn.as_deref().map(|&turn| Rc::new(Turning { turn, line }));
    let repeating = data.repeating;
    display::Paint::Gradient(display::Gradient { geometry, stops, repeating, turning })
}

/// The vector from offset 0 to offset 1 of a linear gradient.
fn vector(data: &GradientData, line: &Line) -> [f32; 2] {
    // Towards a corner, the halfway line joins the two corners beside it.
    let [width, height] = line.size;
    match data.corner.filter(|_| data.kind == GradientKind::CssLinear) {
        None => line.at(data.degrees),
        Some(Corner::TopLeft) => line.towards([-height, -width]),
        Some(Corner::TopRight) => line.towards([height, -width]),
        Some(Corner::BottomRight) => line.towards([height, width]),
        Some(Corner::BottomLeft) => line.towards([-height, width]),
    }
}

fn radii(given: RadialSize, center: [f32; 2], size: [f32; 2], scale: f32) -> [f32; 2] {
    let is_closest = |extent| matches!(extent, Extent::ClosestSide | Extent::ClosestCorner);
    let is_corner = |extent| matches!(extent, Extent::ClosestCorner | Extent::FarthestCorner);
    let pick = |extent, a: f32, b: f32| if is_closest(extent) { a.min(b) } else { a.max(b) };
    let sides = |extent| [0, 1].map(|i| pick(extent, center[i].abs(), (size[i] - center[i]).abs()));
    let [x, y] = match given {
        RadialSize::Aspect(aspect) => [0, 1].map(|i| size[i] / (2.0 * aspect[i].abs().max(TINY))),
        RadialSize::Radii(radii) => [0, 1].map(|i| radii[i].device(size[i], scale)),
        RadialSize::Ellipse(extent) if is_corner(extent) => sides(extent).map(|side| side * SQRT_2),
        RadialSize::Ellipse(extent) => sides(extent),
        RadialSize::Circle(extent) => {
            let [x, y] = sides(extent);
            [if is_corner(extent) { x.hypot(y) } else { pick(extent, x, y) }; 2]
        }
    };
    match [x > TINY, y > TINY] {
        [true, true] => [x, y],
        [false, false] => [TINY; 2],
        [false, true] => [TINY, 1.0 / TINY],
        [true, false] => [1.0 / TINY, TINY],
    }
}
