//! Styles that change over time: transitions, keyframe animations and springs.

mod active_animation;
mod active_transition;
mod active_variable;
mod animation;
pub(crate) mod css;
mod easing;
mod mix;
mod mix_paint;
mod mix_transform;
mod spring;
#[cfg(test)]
mod tests;
mod transition;
mod widget_motion;

pub use animation::{Animation, Keyframes};
pub use easing::{Easing, StepPosition};
pub use transition::{Animated, Transition};

pub(crate) use animation::{Fill, PlayDirection, PlayState, Runs, Source};
#[cfg(feature = "inspector")]
pub(crate) use mix::length_of;
pub(crate) use mix::{Blend, Mix};
pub(crate) use transition::{Seconds, Target};
pub(crate) use widget_motion::{Ending, Micros, Motion, Reveal, micros};
