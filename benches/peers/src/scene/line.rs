//! The chart of `live` and `pan`: a noisy wave, of which `n` points are in view.

use std::f64::consts::TAU;
use std::ops::{Range, RangeInclusive};

use super::{Rgb, Scene};

pub const COLOR: Rgb = [255, 160, 0];
/// Cloisonne's default for a line with more vertices than pixels.
pub const WIDTH: f32 = 1.25;
pub const FONT_SIZE: f32 = 12.0;
/// Both toolkits are given the y axis, so that neither has to search for it.
pub const Y_AXIS: RangeInclusive<f64> = -1.25..=1.25;
pub const MOST: usize = 1_000_000;
/// The frames of a pan before it starts again.
const SWEEP: usize = 100;

/// The points by which the view moves in a frame, which is about nine pixels.
fn step(n: usize) -> usize {
    n.div_ceil(200)
}

pub fn sample(n: usize, index: usize) -> (f64, f64) {
    let x = index as f64;
    let noise = ((x * 12.9898).sin() * 43_758.545).fract();
    (x, (6.0 * TAU * x / n as f64).sin() + 0.05 * noise)
}

/// The points that a scene starts with.
pub fn first_points(scene: Scene, n: usize) -> impl Iterator<Item = (f64, f64)> {
    let count = match scene {
        Scene::Live => n,
        Scene::Pan => n + SWEEP * step(n),
        _ => 0,
    };
    (0..count).map(move |index| sample(n, index))
}

/// The indices of the points that a frame shows.
pub fn in_view(scene: Scene, n: usize, frame: usize) -> Range<usize> {
    let start = step(n) * if scene == Scene::Pan { frame % SWEEP } else { frame };
    start..start + n
}

/// The points that arrive in a frame of `live`.
pub fn arrivals(n: usize, frame: usize) -> impl Iterator<Item = (f64, f64)> {
    let end = in_view(Scene::Live, n, frame).end;
    (end - step(n)..end).map(move |index| sample(n, index))
}
