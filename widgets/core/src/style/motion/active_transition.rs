//! A transition of one property, under way.

use std::rc::Rc;

use super::easing::Curve;
use super::{Blend, Easing, Micros, Target, micros};
use crate::style::{Computed, Prop, Timing, cycled};

/// The time over which a velocity is measured.
const INSTANT: Micros = 500.0;

/// A running transition. Its end value is in the widget's resolved style, passed as `to`.
pub(super) struct ActiveTransition {
    pub prop: Prop,
    pub slot: usize,
    pub from: Rc<Computed>,
    /// When the value starts to move, after any delay.
    pub start: Micros,
    duration: Micros,
    easing: Easing,
    /// A spring's initial velocity for each channel, in units a second.
    velocity: Vec<f32>,
    /// A transition back to this value is a reversal, shortened to match the progress made so far.
    origin: Rc<Computed>,
    shortening: f64,
}

impl Timing {
    /// The duration, easing and delay of a property's transition, if it has one that takes time.
    pub(super) fn of(&self, prop: Prop, slot: usize) -> Option<(Micros, Easing, Micros)> {
        self.of_target(|target| target.covers(prop, slot))
    }

    pub(super) fn of_target(
        &self,
        covers: impl Fn(&Target) -> bool,
    ) -> Option<(Micros, Easing, Micros)> {
        let index = match &*self.properties {
            [] => 0,
            targets => targets.iter().rposition(covers)?,
        };
        let easing = cycled(&self.transition_easings, index).unwrap_or_default();
        let given = cycled(&self.transition_durations, index).unwrap_or_default();
        let duration = micros(easing.as_spring().map_or(given.into(), |spring| spring.seconds()));
        let delay = micros(cycled(&self.transition_delays, index).unwrap_or_default().into());
        (duration + delay > 0.0).then_some((duration, easing, delay))
    }
}

impl ActiveTransition {
    /// Starts from the value in `from`. `replaced` was on its way to the value in `before`.
    pub fn start(
        (prop, slot): (Prop, usize),
        [before, from, to]: [&Rc<Computed>; 3],
        replaced: Option<Self>,
        now: Micros,
    ) -> Option<Self> {
        let (duration, easing, delay) = to.look.motion.of(prop, slot)?;
        let mut trial = Blend::new(prop, [from, to], 0.5);
        if !prop.differs(slot, from, to) || !prop.mix(slot, &mut trial, &mut (**to).clone()) {
            return None;
        }
        let (mut velocity, mut origin, mut shortening) = (Vec::new(), from.clone(), 1.0);
        match replaced {
            Some(old) if easing.as_spring().is_some() => {
                velocity = old.velocity(before, now);
                if velocity.len() != trial.channels.len() {
                    velocity.clear();
                }
            }
            Some(old) if !prop.differs(slot, &old.origin, to) => {
                let progress = f64::from(old.blend(before, now).progress);
                shortening = (progress * old.shortening + 1.0 - old.shortening).abs().min(1.0);
                origin = before.clone();
            }
            _ => {}
        }
        let start = now + if delay < 0.0 { (delay * shortening).round() } else { delay };
        let (from, duration) = (from.clone(), (duration * shortening).round());
        Some(Self { prop, slot, from, start, duration, easing, velocity, origin, shortening })
    }

    pub fn is_over(&self, now: Micros) -> bool {
        now >= self.end()
    }

    pub fn end(&self) -> Micros {
        self.start + self.duration
    }

    fn blend<'a>(&'a self, to: &'a Computed, now: Micros) -> Blend<'a> {
        let elapsed = now - self.start;
        let [progress, carry] = match self.easing.as_spring() {
            _ if elapsed < 0.0 => [0.0, 0.0],
            _ if self.is_over(now) => [1.0, 0.0],
            Some(spring) => spring.at(elapsed / 1e6),
            None => [self.easing.at(elapsed / self.duration), 0.0],
        };
        let blend = Blend::new(self.prop, [&self.from, to], progress);
        Blend { velocity: &self.velocity, carry: carry as f32, ..blend }
    }

    pub fn apply(&self, to: &Computed, now: Micros, shown: &mut Computed) {
        self.prop.mix(self.slot, &mut self.blend(to, now), shown);
    }

    fn velocity(&self, to: &Computed, now: Micros) -> Vec<f32> {
        if matches!(self.easing.0, Curve::Steps(..)) || self.is_over(now + INSTANT) {
            return Vec::new();
        }
        let [early, late] = [now, now + INSTANT].map(|time| {
            let mut blend = self.blend(to, time);
            self.prop.mix(self.slot, &mut blend, &mut to.clone());
            blend.channels
        });
        early.iter().zip(&late).map(|(a, b)| (b - a) * (1e6 / INSTANT) as f32).collect()
    }
}
