//! All that moves on one widget, laid over its resolved style.

use std::rc::Rc;

use super::playing::Playing;
use super::running::Running;
use super::*;
use crate::style::{BorderStyle, Cascade, Computed, Prop, Transform};

/// A whole number of microseconds, so that a duration of 0.1 s ends exactly 100 ms later.
pub(crate) type Micros = f64;

pub(crate) fn micros(seconds: f64) -> Micros {
    (seconds * 1e6).round()
}

/// The `transition` and `animation` longhands. Each list repeats to match the first of its kind,
/// and an empty one has the initial value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Timing {
    pub properties: Rc<[Target]>,
    pub transition_durations: Rc<[Seconds]>,
    pub transition_easings: Rc<[Easing]>,
    pub transition_delays: Rc<[Seconds]>,
    pub names: Rc<[Source]>,
    pub durations: Rc<[Seconds]>,
    pub easings: Rc<[Easing]>,
    pub delays: Rc<[Seconds]>,
    pub counts: Rc<[Runs]>,
    pub directions: Rc<[PlayDirection]>,
    pub fills: Rc<[Fill]>,
    pub states: Rc<[PlayState]>,
}

impl Timing {
    pub fn has_transitions(&self) -> bool {
        self.transition_durations.len()
            + self.transition_easings.len()
            + self.transition_delays.len()
            > 0
    }
}

/// How a motion can come into view by itself, from the least able to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sway {
    /// It shows only where the widget is drawn already.
    Paint,
    /// It can make the widget appear about where layout put it.
    InPlace,
    /// It can bring the widget from anywhere.
    Roams,
    /// It can show even while the widget is invisible.
    Anything,
}

impl Sway {
    pub(super) fn of<'a>(prop: Prop, mut styles: impl Iterator<Item = &'a Computed>) -> Self {
        let roams = |style: &Computed| {
            let roams = |step: &_| matches!(step, Transform::Translate(..) | Transform::Matrix(_));
            style.look.rare.transforms.iter().any(roams)
        };
        match prop {
            Prop::Transform if styles.any(roams) => Self::Roams,
            Prop::Translate | Prop::TransformOrigin => Self::Roams,
            Prop::Transform | Prop::Rotate | Prop::Scale | Prop::Opacity => Self::InPlace,
            Prop::Visibility => Self::Anything,
            _ if prop.is_layout() => Self::Anything,
            _ => Self::Paint,
        }
    }
}

/// Only a widget that has an animation, or a transition under way, has one of these.
pub(crate) struct Motion {
    /// The style that the cascade gives.
    pub base: Rc<Computed>,
    /// The moment that the widget shows.
    pub shown_at: Micros,
    transitions: Vec<Running>,
    animations: Vec<Playing>,
}

impl Motion {
    pub fn new(base: Rc<Computed>) -> Self {
        Self { base, shown_at: 0.0, transitions: Vec::new(), animations: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.transitions.is_empty() && self.animations.is_empty()
    }

    /// Starts, redirects and cancels transitions for a change from `base` to `new`.
    pub fn transition(&mut self, new: &Rc<Computed>, now: Micros, seen: impl Fn(Sway) -> bool) {
        self.drop_finished(now);
        self.transitions.retain(|old| new.look.motion.of(old.prop, old.slot).is_some());
        if Rc::ptr_eq(&self.base, new) || !new.look.motion.has_transitions() {
            return;
        }
        let before = without_absent_lines(&self.base, new);
        let mut current = before.clone();
        for running in &self.transitions {
            running.apply(&self.base, now, Rc::make_mut(&mut current));
        }
        let slots = |&prop: &Prop| (0..prop.names().len()).map(move |slot| (prop, slot));
        let all = Prop::ALL.iter().filter(|prop| prop.mixes()).flat_map(slots);
        let changed: Vec<_> =
            all.filter(|&(prop, slot)| prop.differs(slot, &before, new)).collect();
        // What one property brings into view, the others are seen on too.
        let timed =
            changed.iter().filter(|&&(prop, slot)| new.look.motion.of(prop, slot).is_some());
        let sway = timed.map(|&(prop, _)| Sway::of(prop, [&*current, new].into_iter())).max();
        let is_seen = sway.is_some_and(|sway| seen(sway.max(self.sway())));
        for key in changed {
            let old = self.transitions.iter().position(|old| (old.prop, old.slot) == key);
            let old = old.map(|index| self.transitions.swap_remove(index));
            if is_seen {
                self.transitions.extend(Running::start(key, [&before, &current, new], old, now));
            }
        }
    }

    /// Brings the animations in line with `base`. Those that it still names go on.
    pub fn animate(&mut self, cascade: &Cascade, parent: &Computed, now: Micros) {
        let mut old = std::mem::take(&mut self.animations);
        for given in self.base.look.motion.animations() {
            let same = old.iter().position(|old| old.given.source == given.source);
            let same = same.map(|index| old.remove(index));
            self.animations.extend(Playing::new(given, same, (cascade, parent, &self.base), now));
        }
    }

    pub fn stop_transitions(&mut self) {
        self.transitions.clear();
    }

    pub fn restart_animations(&mut self, now: Micros) {
        self.animations.iter_mut().for_each(|playing| playing.restart(now));
    }

    pub fn drop_finished(&mut self, now: Micros) {
        self.transitions.retain(|running| !running.is_over(now));
    }

    /// `under` with the values of this moment. With `skip`, animations are at their ends.
    pub fn over(&self, under: &Computed, now: Micros, skip: bool) -> Computed {
        let mut shown = under.clone();
        self.transitions.iter().for_each(|running| running.apply(&self.base, now, &mut shown));
        self.animations.iter().for_each(|playing| playing.apply(under, now, skip, &mut shown));
        shown.finish();
        shown
    }

    /// When a value next changes from the one that is shown.
    pub fn due(&self) -> Option<Micros> {
        let now = self.shown_at;
        let transitions = self.transitions.iter().map(|running| running.start.max(now));
        transitions.chain(self.animations.iter().filter_map(|a| a.due(now))).reduce(f64::min)
    }

    /// Whether all that it does is loop.
    pub fn is_endless(&self) -> bool {
        let loops =
            |playing: &Playing| playing.is_endless() || playing.due(self.shown_at).is_none();
        self.transitions.is_empty() && self.animations.iter().all(loops)
    }

    pub fn sway(&self) -> Sway {
        let of =
            |running: &Running| Sway::of(running.prop, [&*running.from, &self.base].into_iter());
        let playing = self.animations.iter().filter(|playing| playing.due(self.shown_at).is_some());
        let sways = self.transitions.iter().map(of).chain(playing.map(|playing| playing.sway));
        sways.max().unwrap_or(Sway::Paint)
    }
}

/// A border or outline that appears grows from no width, whatever width was declared for it.
fn without_absent_lines(old: &Rc<Computed>, new: &Computed) -> Rc<Computed> {
    let appears = |old, new| old == BorderStyle::None && new != BorderStyle::None;
    let mut before = old.clone();
    for side in 0..4 {
        if appears(old.look.frame.styles[side], new.look.frame.styles[side]) {
            Rc::make_mut(&mut Rc::make_mut(&mut before).look).frame.widths[side] = 0.0;
        }
    }
    if appears(old.look.rare.outline_style, new.look.rare.outline_style) {
        Rc::make_mut(&mut Rc::make_mut(&mut before).look).rare.outline_width = 0.0;
    }
    before
}
