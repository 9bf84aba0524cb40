//! Keyframe animations, as they are declared.

use std::rc::Rc;
use std::time::Duration;

use super::{Easing, Seconds};
use crate::log_error;
use crate::style::limits::{MAX_LIST, finite, limited};
use crate::style::{Longhand, Shared, Style, keywords};

/// The styles that an [`Animation`] passes through. Clones share their memory.
///
/// Where the first or last keyframe does not set a property, the widget's own value stands in.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Keyframes(pub(crate) Shared<Vec<(f32, Style)>>);

impl Keyframes {
    /// No keyframes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a style at `offset`, where a run goes from 0 to 1.
    pub fn at(mut self, offset: f32, style: Style) -> Self {
        let offset = finite(offset).clamp(0.0, 1.0) + 0.0;
        match self.0.binary_search_by(|frame| frame.0.total_cmp(&offset)) {
            Ok(index) => self.0[index].1.merge(&style),
            Err(index) if self.0.len() < MAX_LIST => self.0.insert(index, (offset, style)),
            Err(_) => {
                log_error(format_args!("a keyframe past the limit of {MAX_LIST} is left out"))
            }
        }
        self
    }

    /// Like [`at`](Self::at), with an easing of its own for the way on to the next keyframe.
    pub fn eased_from(self, offset: f32, mut style: Style, easing: Easing) -> Self {
        style.put(Longhand::AnimationEasing, 1, [easing].into());
        self.at(offset, style)
    }
}

/// An item of `animation-name`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    None,
    /// A stylesheet's `@keyframes`.
    Named(Rc<str>),
    Own(Keyframes),
}

/// How many times an animation runs, which may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Runs(pub f32);

keywords! {
    pub(crate) enum PlayDirection {
        #[default] Normal = "normal", Reverse = "reverse", Alternate = "alternate",
        AlternateReverse = "alternate-reverse",
    }

    pub(crate) enum Fill {
        #[default] None = "none", Forwards = "forwards", Backwards = "backwards", Both = "both",
    }

    pub(crate) enum PlayState { #[default] Running = "running", Paused = "paused" }
}

/// Plays [`Keyframes`] over a widget's style, from when the widget gets the animation.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Animation {
    pub(super) source: Source,
    pub(super) seconds: Seconds,
    pub(super) easing: Easing,
    pub(super) delay: Seconds,
    pub(super) count: Runs,
    pub(super) direction: PlayDirection,
    pub(super) fill: Fill,
    pub(super) state: PlayState,
}

impl Animation {
    /// One run that takes `duration`, with [`Easing::EASE`] between keyframes.
    pub fn new(keyframes: Keyframes, duration: Duration) -> Self {
        Self { seconds: duration.into(), ..Self::of(Source::Own(keyframes)) }
    }

    /// Like [`new`](Self::new), with the `@keyframes` of this name in the stylesheet or the theme.
    pub fn named(name: &str, duration: Duration) -> Self {
        Self { seconds: duration.into(), ..Self::of(Source::Named(name.into())) }
    }

    pub(super) fn of(source: Source) -> Self {
        let (seconds, delay, easing, direction, fill, state) = Default::default();
        Self { source, seconds, easing, delay, count: Runs(1.0), direction, fill, state }
    }

    /// Sets the easing between each two keyframes.
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Waits before the first run.
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay: delay.into(), ..self }
    }

    /// Runs this many times. The last run may be a part of one.
    pub fn repeat(self, count: f32) -> Self {
        Self { count: Runs(finite(count).max(0.0)), ..self }
    }

    /// Runs without end.
    pub fn forever(self) -> Self {
        Self { count: Runs(f32::INFINITY), ..self }
    }

    /// Starts from the last keyframe.
    pub fn reverse(self) -> Self {
        use PlayDirection::*;
        let alternates = matches!(self.direction, Alternate | AlternateReverse);
        Self { direction: if alternates { AlternateReverse } else { Reverse }, ..self }
    }

    /// Runs there and back by turns.
    pub fn alternate(self) -> Self {
        use PlayDirection::*;
        let reverses = matches!(self.direction, Reverse | AlternateReverse);
        Self { direction: if reverses { AlternateReverse } else { Alternate }, ..self }
    }

    /// Shows its first values during the delay.
    pub fn fill_backwards(self) -> Self {
        let both = matches!(self.fill, Fill::Forwards | Fill::Both);
        Self { fill: if both { Fill::Both } else { Fill::Backwards }, ..self }
    }

    /// Keeps its last values when it ends.
    pub fn fill_forwards(self) -> Self {
        let both = matches!(self.fill, Fill::Backwards | Fill::Both);
        Self { fill: if both { Fill::Both } else { Fill::Forwards }, ..self }
    }

    /// Holds it still. An animation with equal keyframes that is not paused goes on from there.
    pub fn paused(self, paused: bool) -> Self {
        Self { state: if paused { PlayState::Paused } else { PlayState::Running }, ..self }
    }
}

impl Style {
    pub(crate) fn put_animations(&mut self, all: impl IntoIterator<Item = Animation>) {
        let mut all = limited(all, MAX_LIST, "animations");
        if all.is_empty() {
            all = [Animation::of(Source::None)].into();
        }
        self.put(Longhand::AnimationName, 1, all.iter().map(|a| a.source.clone()).collect());
        self.put(Longhand::AnimationDuration, 1, all.iter().map(|a| a.seconds).collect());
        self.put(Longhand::AnimationEasing, 1, all.iter().map(|a| a.easing.clone()).collect());
        self.put(Longhand::AnimationDelay, 1, all.iter().map(|a| a.delay).collect());
        self.put(Longhand::AnimationCount, 1, all.iter().map(|a| a.count).collect());
        self.put(Longhand::AnimationDirection, 1, all.iter().map(|a| a.direction).collect());
        self.put(Longhand::AnimationFill, 1, all.iter().map(|a| a.fill).collect());
        self.put(Longhand::AnimationState, 1, all.iter().map(|a| a.state).collect());
    }
}
