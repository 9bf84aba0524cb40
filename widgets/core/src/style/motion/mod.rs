//! Styles that change over time: transitions, keyframe animations and springs.

mod animation;
mod easing;
mod mix;
mod mix_paint;
mod mix_transform;
pub(crate) mod parse;
mod player;
mod playing;
mod print;
mod running;
mod spring;
#[cfg(test)]
mod tests;
mod transition;

pub use animation::{Animation, Keyframes};
pub use easing::{Easing, StepPosition};
pub use transition::{Animated, Transition};

pub(crate) use animation::{Fill, PlayDirection, PlayState, Runs, Source};
#[cfg(feature = "inspector")]
pub(crate) use mix::length_of;
pub(crate) use mix::{Blend, Mix};
pub(crate) use player::{Micros, Motion, Sway, Timing, micros};
pub(crate) use transition::{Seconds, Target};
