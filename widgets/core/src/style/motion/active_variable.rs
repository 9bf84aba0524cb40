//! Transitions of the variables that `@property` has given a type.

use std::rc::Rc;

use super::{Easing, Micros, Target};
use crate::style::{Computed, Registered};

/// A variable's name, and its current animated value as text.
pub(crate) type Shown = (Rc<str>, String);

/// A running transition of a variable, which ends at the value in the widget's resolved style.
pub(super) struct VariableTransition {
    pub variable: Rc<Registered>,
    from: String,
    pub start: Micros,
    pub end: Micros,
    easing: Easing,
}

impl VariableTransition {
    pub fn start(
        variable: &Rc<Registered>,
        from: String,
        to: &Computed,
        now: Micros,
    ) -> Option<Self> {
        let covers = |target: &Target| {
            *target == Target::All || *target == Target::Other(variable.name.clone())
        };
        let (duration, easing, delay) = to.look.motion.of_target(covers)?;
        let (variable, start) = (variable.clone(), now + delay);
        Some(Self { variable, from, start, end: start + duration, easing })
            .filter(|own| own.at(to, now).is_some())
    }

    pub fn at(&self, to: &Computed, now: Micros) -> Option<Shown> {
        let elapsed = (now - self.start).max(0.0);
        let progress = match self.easing.as_spring() {
            Some(spring) => spring.at(elapsed / 1e6)[0],
            None => self.easing.at((elapsed / (self.end - self.start).max(1.0)).min(1.0)),
        };
        let (name, variables) = (&self.variable.name, &to.inherited.variables);
        Some((
            name.clone(),
            self.variable.between([&self.from, variables.get(name)?], progress, to)?,
        ))
    }
}
