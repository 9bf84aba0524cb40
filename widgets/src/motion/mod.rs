//! Styles that change over time: transitions, keyframe animations and springs.
//!
//! ```
//! use std::time::Duration;
//! use cloisonne_widgets::prelude::*;
//!
//! let card = panel()
//!     .hover(Style::new().opacity(0.8).scale(1.05))
//!     .transitions([
//!         Transition::new(Animated::Opacity, Duration::from_millis(150)),
//!         Transition::spring(Animated::Transform, 300.0, 20.0),
//!     ]);
//!
//! let turn = Keyframes::new().at(1.0, Style::new().rotate(360.0));
//! let spinner = panel()
//!     .animation(Animation::new(turn, Duration::from_secs(1)).easing(Easing::LINEAR).forever());
//! ```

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
pub(crate) use player::{Micros, Motion, Motions, Sway, Timing, micros};
pub(crate) use transition::{Seconds, Target};
