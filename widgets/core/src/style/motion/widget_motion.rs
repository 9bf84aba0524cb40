//! The transitions and animations of one widget, applied over its resolved style.

use std::rc::Rc;

use super::Source;
use super::active_animation::ActiveAnimation;
use super::active_transition::ActiveTransition;
use super::active_variable::{Shown, VariableTransition};
use crate::style::{
    Affects, BorderStyle, Cascade, Computed, Prop, Registry, Site, Timing, Transform,
};

/// A whole number of microseconds, so that a duration of 0.1 s ends exactly 100 ms later.
pub(crate) type Micros = f64;

pub(crate) fn micros(seconds: f64) -> Micros {
    (seconds * 1e6).round()
}

impl Timing {
    /// Whether a change to a property could start a transition.
    #[inline]
    pub fn eases(&self, prop: Prop) -> bool {
        let slots = 0..prop.row().names.len();
        self.has_transitions() && slots.into_iter().any(|slot| self.of(prop, slot).is_some())
    }

    #[inline]
    pub fn has_transitions(&self) -> bool {
        self.transition_durations.len()
            + self.transition_easings.len()
            + self.transition_delays.len()
            > 0
    }
}

/// How far a motion can bring an unseen widget into view, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reveal {
    /// It shows only where the widget is drawn already.
    WhereDrawn,
    /// It can make the widget appear about where layout put it.
    InPlace,
    /// It can bring the widget from anywhere.
    FromAnywhere,
    /// It can show even while the widget is invisible.
    EvenIfHidden,
}

impl Reveal {
    pub(super) fn of<'a>(prop: Prop, mut styles: impl Iterator<Item = &'a Computed>) -> Self {
        let moves = |step: &_| matches!(step, Transform::Translate(..) | Transform::Matrix(_));
        let translates = |style: &Computed| style.look.effects.placing.steps.iter().any(moves);
        match prop.row().affects {
            Affects::Layout | Affects::Visibility => Self::EvenIfHidden,
            Affects::Position => Self::FromAnywhere,
            Affects::Transform if styles.any(translates) => Self::FromAnywhere,
            Affects::Transform | Affects::Presence => Self::InPlace,
            Affects::Paint | Affects::Shape | Affects::Text | Affects::Pointer => Self::WhereDrawn,
            Affects::Fill | Affects::Border | Affects::Corners | Affects::Color => Self::WhereDrawn,
            Affects::Timing | Affects::Nothing => Self::WhereDrawn,
        }
    }
}

/// Only a widget that has an animation, or a transition under way, has one of these.
pub(crate) struct Motion {
    /// The style that the cascade gives.
    pub base: Rc<Computed>,
    /// The time at which the displayed style was sampled.
    pub shown_at: Micros,
    transitions: Vec<ActiveTransition>,
    variables: Vec<VariableTransition>,
    animations: Vec<ActiveAnimation>,
}

/// A transition or an animation that will come to an end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ending {
    pub at: Micros,
    /// The name of the property or of the keyframes.
    pub name: Rc<str>,
    pub is_animation: bool,
}

impl Motion {
    pub fn new(base: Rc<Computed>) -> Self {
        Self {
            base,
            shown_at: 0.0,
            transitions: Vec::new(),
            variables: Vec::new(),
            animations: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.transitions.is_empty() && self.variables.is_empty() && self.animations.is_empty()
    }

    /// Starts, redirects and cancels transitions for a change from `base` to `new`.
    pub fn transition(&mut self, new: &Rc<Computed>, now: Micros, seen: impl Fn(Reveal) -> bool) {
        self.drop_finished(now);
        self.transitions.retain(|old| new.look.motion.of(old.prop, old.slot).is_some());
        if Rc::ptr_eq(&self.base, new) || !new.look.motion.has_transitions() {
            return;
        }
        let before = without_absent_lines(&self.base, new);
        let mut current = before.clone();
        for transition in &self.transitions {
            transition.apply(&self.base, now, Rc::make_mut(&mut current));
        }
        let slots = |&prop: &Prop| (0..prop.row().names.len()).map(move |slot| (prop, slot));
        let all = Prop::ALL.iter().filter(|prop| prop.row().mixing.is_some()).flat_map(slots);
        let changed: Vec<_> =
            all.filter(|&(prop, slot)| prop.differs(slot, &before, new)).collect();
        // If one property can bring the widget into view, the other transitions are visible too.
        let timed =
            changed.iter().filter(|&&(prop, slot)| new.look.motion.of(prop, slot).is_some());
        let reveal = timed.map(|&(prop, _)| Reveal::of(prop, [&*current, new].into_iter())).max();
        let is_seen = reveal.is_some_and(|reveal| seen(reveal.max(self.reveal())));
        for key in changed {
            let old = self.transitions.iter().position(|old| (old.prop, old.slot) == key);
            let old = old.map(|index| self.transitions.swap_remove(index));
            if is_seen {
                self.transitions.extend(ActiveTransition::start(
                    key,
                    [&before, &current, new],
                    old,
                    now,
                ));
            }
        }
    }

    /// Starts, redirects and cancels the transitions of variables that `@property` has given a
    /// type.
    pub fn transition_variables(
        &mut self,
        new: &Computed,
        registry: &Registry,
        now: Micros,
        is_seen: impl Fn() -> bool,
    ) {
        let (before, after) = (&self.base.inherited.variables, &new.inherited.variables);
        if !new.look.motion.has_transitions() {
            return self.variables.clear();
        } else if registry.is_empty() || before == after {
            return;
        }
        for variable in
            registry.values().filter(|own| before.get(&own.name) != after.get(&own.name))
        {
            let old = self.variables.iter().position(|old| old.variable == *variable);
            let shown = old.and_then(|index| self.variables.swap_remove(index).at(&self.base, now));
            let from = shown
                .map(|(_, text)| text)
                .or_else(|| Some(before.get(&variable.name)?.to_string()));
            let from = from.filter(|_| is_seen());
            self.variables
                .extend(from.and_then(|from| VariableTransition::start(variable, from, new, now)));
        }
    }

    /// The current values of the variables that are being animated, weakest first.
    pub fn variables(&self, now: Micros, skip: bool) -> impl Iterator<Item = Shown> {
        let animated =
            self.animations.iter().flat_map(move |each| each.variables(&self.base, now, skip));
        self.variables.iter().filter_map(move |each| each.at(&self.base, now)).chain(animated)
    }

    /// The transitions and animations that end after `since`.
    pub fn endings(&self, since: Micros) -> Vec<Ending> {
        let transition = |at, name: Rc<str>| Ending { at, name, is_animation: false };
        let plain = self
            .transitions
            .iter()
            .map(|each| transition(each.end(), each.prop.slot_names(each.slot)[0].into()));
        let variables =
            self.variables.iter().map(|each| transition(each.end, each.variable.name.clone()));
        let animations = self.animations.iter().filter_map(|each| {
            let name = match &each.given.source {
                Source::Named(name) => name.clone(),
                Source::None | Source::Own(_) => "".into(),
            };
            Some(Ending { at: each.end(since)?, name, is_animation: true })
        });
        plain.chain(variables).chain(animations).filter(|ending| ending.at > since).collect()
    }

    /// Updates the animations to match `base`. Those that `base` still names keep their progress.
    pub fn animate(
        &mut self,
        cascade: &Cascade,
        parent: &Computed,
        site: &mut dyn Site,
        now: Micros,
    ) {
        let mut old = std::mem::take(&mut self.animations);
        for given in self.base.look.motion.animations() {
            let same = old.iter().position(|old| old.given.source == given.source);
            let same = same.map(|index| old.remove(index));
            self.animations.extend(ActiveAnimation::new(
                given,
                same,
                (cascade, parent, &self.base),
                site,
                now,
            ));
        }
    }

    pub fn stop_transitions(&mut self) {
        self.transitions.clear();
        self.variables.clear();
    }

    pub fn stop_fill_transitions(&mut self) {
        self.transitions.retain(|transition| !transition.prop.is_fill());
    }

    pub fn restart_animations(&mut self, now: Micros) {
        self.animations.iter_mut().for_each(|animation| animation.restart(now));
    }

    pub fn drop_finished(&mut self, now: Micros) {
        self.transitions.retain(|transition| !transition.is_over(now));
        self.variables.retain(|transition| transition.end > now);
    }

    /// `under` with the values of this moment. With `skip`, animations are at their ends.
    pub fn over(&self, under: &Computed, now: Micros, skip: bool) -> Computed {
        let mut shown = under.clone();
        self.apply(under, now, skip, &mut shown);
        shown.finish();
        shown
    }

    /// Writes the values at `now` to `shown`, which the caller must then finish.
    pub fn apply(&self, under: &Computed, now: Micros, skip: bool, shown: &mut Computed) {
        self.transitions.iter().for_each(|transition| transition.apply(&self.base, now, shown));
        self.animations.iter().for_each(|animation| animation.apply(under, now, skip, shown));
    }

    /// Whether only fills are animated, and nothing has ended. Applying the motion again then
    /// overwrites every value that it set before.
    pub fn moves_only_fills(&self, now: Micros) -> bool {
        self.variables.is_empty()
            && self.transitions.iter().all(|each| each.prop.is_fill() && !each.is_over(now))
            && self.animations.iter().all(|each| each.sets_only_fills && each.due(now).is_some())
    }

    /// When a value next changes from the one that is shown.
    pub fn due(&self) -> Option<Micros> {
        let now = self.shown_at;
        let transitions = self.transitions.iter().map(|transition| transition.start.max(now));
        let transitions = transitions.chain(self.variables.iter().map(|each| each.start.max(now)));
        transitions.chain(self.animations.iter().filter_map(|a| a.due(now))).reduce(f64::min)
    }

    /// Whether the only motion left is animations that loop for ever.
    pub fn is_endless(&self) -> bool {
        let loops = |animation: &ActiveAnimation| {
            animation.is_endless() || animation.due(self.shown_at).is_none()
        };
        self.transitions.is_empty()
            && self.variables.is_empty()
            && self.animations.iter().all(loops)
    }

    pub fn reveal(&self) -> Reveal {
        let of = |transition: &ActiveTransition| {
            Reveal::of(transition.prop, [&*transition.from, &self.base].into_iter())
        };
        let due = self.animations.iter().filter(|animation| animation.due(self.shown_at).is_some());
        let reveals = self.transitions.iter().map(of).chain(due.map(|animation| animation.reveal));
        reveals
            .chain(self.variables.first().map(|_| Reveal::InPlace))
            .max()
            .unwrap_or(Reveal::WhereDrawn)
    }
}

/// A border or outline that appears grows from no width, whatever width was declared for it.
fn without_absent_lines(old: &Rc<Computed>, new: &Computed) -> Rc<Computed> {
    let appears = |old, new| old == BorderStyle::None && new != BorderStyle::None;
    let mut before = old.clone();
    for side in 0..4 {
        if appears(old.look.border.styles[side], new.look.border.styles[side]) {
            Rc::make_mut(&mut Rc::make_mut(&mut before).look).border.widths[side] = 0.0;
        }
    }
    if appears(old.look.effects.outline_style, new.look.effects.outline_style) {
        Rc::make_mut(&mut Rc::make_mut(&mut before).look).effects.outline_width = 0.0;
    }
    before
}
