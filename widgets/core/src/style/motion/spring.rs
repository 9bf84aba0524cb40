//! A damped spring with a unit mass, solved exactly, so that no frame rate can upset it.

use crate::style::limits::finite;

/// A spring that is still moving after this many seconds is put at rest.
const LONGEST: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spring {
    pub stiffness: f32,
    pub damping: f32,
}

impl Spring {
    pub const fn new(stiffness: f32, damping: f32) -> Self {
        Self { stiffness: finite(stiffness).clamp(1.0, 1e6), damping: finite(damping).max(0.0) }
    }

    /// Half the damping, and the squared angular frequency, which is negative if overdamped.
    fn terms(self) -> (f64, f64) {
        let half = f64::from(self.damping) / 2.0;
        (half, f64::from(self.stiffness) - half * half)
    }

    /// The seconds until it stays within 0.05% of its travel: what is left is at most
    /// `(1 + x) / e^x`, where `x` is the time multiplied by the slowest rate of decay.
    pub fn seconds(self) -> f64 {
        let (half, square) = self.terms();
        let rate = half - (-square).max(0.0).sqrt();
        10.0 / rate.max(10.0 / LONGEST)
    }

    /// After `seconds`: the part of its travel that it has made from rest, and how far a starting
    /// velocity of one unit a second has carried it. Any motion is a sum of the two.
    pub fn at(self, seconds: f64) -> [f64; 2] {
        let (half, square) = self.terms();
        let (frequency, decay) = (square.abs().sqrt(), (-half * seconds).exp());
        let (even, odd) = if frequency < 1e-6 {
            (decay, decay * seconds)
        } else if square > 0.0 {
            let (sin, cos) = (frequency * seconds).sin_cos();
            (decay * cos, decay * sin / frequency)
        } else {
            let [slow, fast] = [frequency, -frequency].map(|f| ((f - half) * seconds).exp());
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * frequency))
        };
        [1.0 - even - half * odd, odd]
    }
}
