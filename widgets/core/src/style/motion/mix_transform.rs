//! Interpolation between transforms.

use std::rc::Rc;

use kurbo::Size;

use super::{Blend, Mix};
use crate::style::limits::finite;
use crate::style::{Length, Transform};

/// Steps of the same kind pair up from the start, and a list that has ended goes on with steps that
/// do nothing. From the first two that differ, the rest of each list is mixed as one matrix.
impl Mix for Rc<[Transform]> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let mut steps = Vec::new();
        for index in 0..self.len().max(to.len()) {
            let at = |own: &Self, other: &Self| {
                own.get(index).copied().unwrap_or_else(|| identity(&other[index]))
            };
            match at(self, to).mix(&at(to, self), blend) {
                Some(step) => steps.push(step),
                None => {
                    let [a, b] = [self, to].map(|list| list.get(index..).unwrap_or_default());
                    steps.extend(as_one(a).mix(&as_one(b), blend)?);
                    break;
                }
            }
        }
        Some(steps.into())
    }
}

/// Rewrites `steps` as five equivalent steps of fixed kinds. The first four together translate by
/// fractions of the box's size.
fn as_one(steps: &[Transform]) -> [Transform; 5] {
    const SWAP: Transform = Transform::Matrix([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    const SIDE: f64 = 1024.0;
    let [none, wide, tall] = [(0.0, 0.0), (SIDE, 0.0), (0.0, SIDE)]
        .map(|size| Transform::flattened(steps, Size::from(size)).0);
    let [wide, tall] = [wide, tall].map(|map| (map.translation() - none.translation()) / SIDE);
    let by = |x: f64, y: f64| {
        Transform::Translate(Length::fraction(x as f32), Length::fraction(y as f32))
    };
    let rest = Transform::Matrix(none.as_coeffs().map(|value| finite(value as f32)));
    [by(wide.x, tall.y), SWAP, by(wide.y, tall.x), SWAP, rest]
}

fn identity(like: &Transform) -> Transform {
    match like {
        Transform::Translate(..) => Transform::Translate(Length::ZERO, Length::ZERO),
        Transform::Rotate(_) => Transform::Rotate(0.0),
        Transform::Scale(..) => Transform::Scale(1.0, 1.0),
        Transform::Skew(..) => Transform::Skew(0.0, 0.0),
        Transform::Matrix(_) => Transform::Matrix([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
        Transform::Rotate3d(axis, _) => Transform::Rotate3d(*axis, 0.0),
        Transform::TranslateZ(_) => Transform::TranslateZ(Length::ZERO),
        Transform::ScaleZ(_) => Transform::ScaleZ(1.0),
    }
}

/// A rotation as a unit axis and an angle in degrees, or `None` for any other step.
fn about_axis(step: Transform) -> Option<([f32; 3], f32)> {
    match step {
        Transform::Rotate(degrees) => Some(([0.0, 0.0, 1.0], degrees)),
        Transform::Rotate3d(axis, degrees) => {
            let length = axis.iter().fold(0.0, |all, &part| f32::hypot(all, part));
            Some(if length > 0.0 { (axis.map(|part| part / length), degrees) } else { (axis, 0.0) })
        }
        _ => None,
    }
}

impl Mix for Transform {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        use Transform::*;
        Some(match (*self, *to) {
            (Translate(a, b), Translate(c, d)) => Translate(a.mix(&c, blend)?, b.mix(&d, blend)?),
            (Rotate(a), Rotate(b)) => Rotate(blend.channel(a, b)),
            (Scale(a, b), Scale(c, d)) => Scale(blend.channel(a, c), blend.channel(b, d)),
            (Skew(a, b), Skew(c, d)) => Skew(blend.channel(a, c), blend.channel(b, d)),
            (TranslateZ(a), TranslateZ(b)) => TranslateZ(a.mix(&b, blend)?),
            (ScaleZ(a), ScaleZ(b)) => ScaleZ(blend.channel(a, b)),
            (Matrix(a), Matrix(b)) if a == b => Matrix(a),
            (Matrix(a), Matrix(b)) => {
                let (mut a, b) = (taken_apart(a), taken_apart(b));
                a[0] += ((b[0] - a[0]) / std::f32::consts::TAU).round() * std::f32::consts::TAU;
                let [angle, wide, slant, tall, x, y] = a.mix(&b, blend)?;
                let (sin, cos) = angle.sin_cos();
                let (c, d) = (tall * (slant * cos - sin), tall * (slant * sin + cos));
                Matrix([wide * cos, wide * sin, c, d, x, y].map(finite))
            }
            _ => {
                let ((axis, a), (other, b)) = (about_axis(*self)?, about_axis(*to)?);
                (a == 0.0 || b == 0.0 || axis == other).then_some(())?;
                Rotate3d(if a == 0.0 { other } else { axis }, blend.channel(a, b))
            }
        })
    }
}

/// Decomposes a matrix into rotation, x scale, skew, y scale and translation. The scales and skew
/// apply first. A reflection is assigned to the axis that the matrix flips the most.
fn taken_apart([a, b, c, d, x, y]: [f32; 6]) -> [f32; 6] {
    let sign = if a * d < b * c && a < d { -1.0 } else { 1.0 };
    let angle = (sign * b).atan2(sign * a);
    let (sin, cos) = angle.sin_cos();
    let tall = d * cos - c * sin;
    [angle, sign * a.hypot(b), finite((c * cos + d * sin) / tall), tall, x, y]
}
