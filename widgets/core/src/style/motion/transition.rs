//! Transitions, as they are declared.

use std::rc::Rc;
use std::time::Duration;

use super::Easing;
use crate::style::limits::{MAX_LIST, finite, limited};
use crate::style::{Direction, Longhand, Name, Prop, Shorthand, Style, each_slot};

/// The properties that a [`Transition`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Animated {
    /// Every property that can change smoothly.
    All,
    /// The background's colour, gradients, positions and sizes.
    Background,
    /// The colour and the fill of text.
    Color,
    /// The border's widths, colours and paint, and the capsule.
    Border,
    /// The corners' radii.
    Radius,
    /// The outline's width, colour and offset.
    Outline,
    /// The shadows of the box and of text.
    Shadow,
    /// The filters of the backdrop.
    BackdropBlur,
    /// The opacity.
    Opacity,
    /// `transform`, `translate`, `rotate` and `scale`.
    Transform,
    /// The visibility. A panel that hides stays in view until the transition ends.
    Visibility,
    /// The width, height, their bounds, and the flex basis and factor. Each frame runs layout.
    Size,
    /// The offsets from the four sides. Each frame runs layout.
    Inset,
    /// The margin, padding and gaps. Each frame runs layout.
    Spacing,
    /// The font's size and weight, and the letter spacing. Each frame runs layout.
    Font,
    /// The filters.
    Filter,
    /// The clip path, between shapes of one kind.
    ClipPath,
    /// The mask's gradients, positions and sizes.
    Mask,
}

impl Animated {
    /// The fewest CSS names that cover the properties whose rows name this one.
    fn targets(self) -> Vec<Target> {
        if self == Self::All {
            return vec![Target::All];
        }
        let animated = |prop: Prop| prop.row().mixing.as_ref().map(|mixing| mixing.animated);
        let fits =
            |name: &Name| name.parts().all(|part| animated(part.0).is_none_or(|a| a == self));
        let size = |name: &Name| name.parts().map(|part| part.1.count_ones()).sum::<u32>();
        let mut targets = Vec::<Target>::new();
        for &prop in Prop::ALL.iter().filter(|&&prop| animated(prop) == Some(self)) {
            for slot in each_slot(prop.all_slots()) {
                if !targets.iter().any(|target| target.covers(prop, slot)) {
                    let names = Shorthand::ALL.iter().map(|&shorthand| Name::Shorthand(shorthand));
                    let names = names
                        .filter(|name| name.parts().any(|p| p.0 == prop && p.1 & 1 << slot != 0));
                    let own = Name::Longhand(prop, slot as u8);
                    targets.extend(
                        names.filter(fits).chain([own]).max_by_key(size).map(Target::Property),
                    );
                }
            }
        }
        targets
    }
}

/// An item of `transition-property`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    All,
    Property(Name),
    /// `none`, a variable, or a property that we lack. As in CSS, it keeps its place in the list.
    Other(Rc<str>),
}

impl Target {
    pub fn named(word: &str) -> Self {
        match crate::style::css::find_property(word) {
            Some(name) => Self::Property(name),
            None if word.eq_ignore_ascii_case("all") => Self::All,
            None if word.starts_with("--") => Self::Other(word.into()),
            None => Self::Other(word.to_ascii_lowercase().into()),
        }
    }

    pub fn covers(&self, prop: Prop, slot: usize) -> bool {
        match self {
            Self::All => true,
            Self::Property(name) => name.parts().any(|(own, slots)| {
                let either =
                    own.physical(slots, Direction::Ltr) | own.physical(slots, Direction::Rtl);
                own == prop && either & 1 << slot != 0
            }),
            Self::Other(_) => false,
        }
    }
}

/// Makes some properties move to each new value, rather than jump.
///
/// The transitions of the style that a widget changes *to* are the ones that count.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    pub(super) targets: Vec<Target>,
    pub(super) seconds: Seconds,
    pub(super) easing: Easing,
    pub(super) delay: Seconds,
}

impl Transition {
    /// Takes `duration`, with [`Easing::EASE`] and no delay.
    pub fn new(what: Animated, duration: Duration) -> Self {
        let targets = what.targets();
        Self { targets, seconds: duration.into(), easing: Easing::EASE, delay: Seconds(0.0) }
    }

    /// Follows an [`Easing::spring`], which keeps its velocity when the value changes again.
    pub fn spring(what: Animated, stiffness: f32, damping: f32) -> Self {
        Self::new(what, Duration::ZERO).easing(Easing::spring(stiffness, damping))
    }

    /// Sets the easing.
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Waits before it starts.
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay: delay.into(), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seconds(pub f32);

impl From<Duration> for Seconds {
    fn from(duration: Duration) -> Self {
        Self(finite(duration.as_secs_f64() as f32))
    }
}

impl From<Seconds> for f64 {
    fn from(seconds: Seconds) -> Self {
        seconds.0.into()
    }
}

impl Style {
    pub(crate) fn put_transitions(&mut self, all: impl IntoIterator<Item = Transition>) {
        let one_each = all.into_iter().flat_map(|transition| {
            let Transition { targets, seconds, easing, delay } = transition;
            targets.into_iter().map(move |target| (target, seconds, easing.clone(), delay))
        });
        let mut all = limited(one_each, MAX_LIST, "transitions");
        if all.is_empty() {
            all = [(Target::named("none"), Seconds(0.0), Easing::EASE, Seconds(0.0))].into();
        }
        self.put(Longhand::TransitionProperty, 1, all.iter().map(|t| t.0.clone()).collect());
        self.put(Longhand::TransitionDuration, 1, all.iter().map(|t| t.1).collect());
        self.put(Longhand::TransitionEasing, 1, all.iter().map(|t| t.2.clone()).collect());
        self.put(Longhand::TransitionDelay, 1, all.iter().map(|t| t.3).collect());
    }
}
