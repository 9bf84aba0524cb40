//! The transforms between two others.

use std::rc::Rc;

use super::{Blend, Mix};
use crate::style::limits::finite;
use crate::style::{Length, Transform};

/// Steps of the same kind pair up in order. Each of the others comes from, or goes to, nothing.
impl Mix for Rc<[Transform]> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let (mut rest, mut steps) = (to.iter().peekable(), Vec::new());
        for a in self.iter() {
            let b = rest.next_if(|b| identity(b) == identity(a)).copied();
            steps.push(a.mix(&b.unwrap_or(identity(a)), blend)?);
        }
        for b in rest {
            steps.push(identity(b).mix(b, blend)?);
        }
        Some(steps.into())
    }
}

fn identity(like: &Transform) -> Transform {
    match like {
        Transform::Translate(..) => Transform::Translate(Length::ZERO, Length::ZERO),
        Transform::Rotate(_) => Transform::Rotate(0.0),
        Transform::Scale(..) => Transform::Scale(1.0, 1.0),
        Transform::Skew(..) => Transform::Skew(0.0, 0.0),
        Transform::Matrix(_) => Transform::Matrix([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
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
            (Matrix(a), Matrix(b)) => {
                let (mut a, b) = (unturned(a), unturned(b));
                a[0] += ((b[0] - a[0]) / std::f32::consts::TAU).round() * std::f32::consts::TAU;
                let [angle, wide, slant, tall, x, y] = a.mix(&b, blend)?;
                let (sin, cos) = angle.sin_cos();
                let (c, d) = (slant * cos - tall * sin, slant * sin + tall * cos);
                Matrix([wide * cos, wide * sin, c, d, x, y].map(finite))
            }
            _ => return None,
        })
    }
}

/// A matrix as a turn, the triangular matrix that acts before it, and a translation.
fn unturned([a, b, c, d, x, y]: [f32; 6]) -> [f32; 6] {
    let angle = b.atan2(a);
    let (sin, cos) = angle.sin_cos();
    [angle, a.hypot(b), c * cos + d * sin, d * cos - c * sin, x, y]
}
