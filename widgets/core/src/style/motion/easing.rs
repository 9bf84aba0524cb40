//! The curves that say how far a change has come at each moment.

use std::rc::Rc;

use super::spring::Spring;
use crate::style::keywords;
use crate::style::limits::finite;

/// How a change speeds up and slows down. The default is [`EASE`](Self::EASE).
#[derive(Clone, Debug, PartialEq)]
pub struct Easing(pub(crate) Curve);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Curve {
    Linear,
    Bezier([f32; 4]),
    Steps(u32, StepPosition),
    /// CSS's `linear()`: two or more pairs of a time and a progress, in order of time.
    Points(Rc<[[f32; 2]]>),
    Spring(Spring),
}

keywords! {
    /// Where the jumps of [`Easing::steps`] fall.
    pub enum StepPosition {
        #[default] End = "jump-end" | "end", Start = "jump-start" | "start", Both = "jump-both",
        Neither = "jump-none",
    }
}

impl Easing {
    /// An even speed.
    pub const LINEAR: Self = Self(Curve::Linear);
    /// A quick start and a slow end.
    pub const EASE: Self = Self::cubic_bezier(0.25, 0.1, 0.25, 1.0);
    /// A slow start.
    pub const EASE_IN: Self = Self::cubic_bezier(0.42, 0.0, 1.0, 1.0);
    /// A slow end.
    pub const EASE_OUT: Self = Self::cubic_bezier(0.0, 0.0, 0.58, 1.0);
    /// A slow start and a slow end.
    pub const EASE_IN_OUT: Self = Self::cubic_bezier(0.42, 0.0, 0.58, 1.0);

    /// CSS's `cubic-bezier()`. `x1` and `x2` are clamped to `0..=1`.
    pub const fn cubic_bezier(x1: f32, y1: f32, x2: f32, y2: f32) -> Self {
        let (x1, x2) = (finite(x1).clamp(0.0, 1.0), finite(x2).clamp(0.0, 1.0));
        Self(Curve::Bezier([x1, finite(y1), x2, finite(y2)]))
    }

    /// CSS's `steps()`: holds `count` values in turn.
    pub const fn steps(count: u32, position: StepPosition) -> Self {
        let least = if matches!(position, StepPosition::Neither) { 2 } else { 1 };
        let count = if count > i32::MAX as u32 { i32::MAX as u32 } else { count };
        Self(Curve::Steps(if count < least { least } else { count }, position))
    }

    /// A spring with a unit mass. It overshoots if `damping` is under `2 * sqrt(stiffness)`.
    ///
    /// A transition with a spring lasts until it settles, whatever its duration, and at most 10 s.
    pub const fn spring(stiffness: f32, damping: f32) -> Self {
        Self(Curve::Spring(Spring::new(stiffness, damping)))
    }

    /// The progress when `time`, in `0..=1`, of the duration has passed. It may leave `0..=1`.
    pub fn progress(&self, time: f32) -> f32 {
        self.at(finite(time).clamp(0.0, 1.0).into()) as f32
    }

    pub(crate) fn at(&self, time: f64) -> f64 {
        match &self.0 {
            Curve::Bezier(_) | Curve::Spring(_) if time <= 0.0 || time >= 1.0 => time,
            Curve::Linear => time,
            Curve::Bezier(points) => bezier(points.map(f64::from), time),
            Curve::Spring(spring) => spring.at(time * spring.seconds())[0],
            Curve::Steps(count, position) => {
                let (first, extra) = match position {
                    StepPosition::End => (0.0, 0.0),
                    StepPosition::Start => (1.0, 0.0),
                    StepPosition::Both => (1.0, 1.0),
                    StepPosition::Neither => (0.0, -1.0),
                };
                let count = f64::from(*count);
                // The epsilon keeps a rounding error from leaving a time just short of its step.
                (((time * count + 1e-6).floor() + first) / (count + extra)).min(1.0)
            }
            Curve::Points(points) => {
                let next = points.partition_point(|point| f64::from(point[0]) <= time);
                let next = next.clamp(1, points.len() - 1);
                let [[x0, y0], [x1, y1]] = [next - 1, next].map(|i| points[i].map(f64::from));
                if x0 < x1 { y0 + (y1 - y0) * (time - x0) / (x1 - x0) } else { y1 }
            }
        }
    }

    pub(crate) fn as_spring(&self) -> Option<Spring> {
        if let Curve::Spring(spring) = self.0 { Some(spring) } else { None }
    }
}

impl Default for Easing {
    fn default() -> Self {
        Self::EASE
    }
}

/// The curve's `x` never falls, so halving finds the parameter at which it reaches `time`.
fn bezier([x1, y1, x2, y2]: [f64; 4], time: f64) -> f64 {
    let along = |a: f64, b: f64, t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * a + t * b) + t * t * t;
    let found = (2..26).fold(0.5, |t, halving| {
        t + (1.0 / f64::from(1 << halving)).copysign(time - along(x1, x2, t))
    });
    along(y1, y2, found)
}
