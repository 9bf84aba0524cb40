//! Writes [standalone](Prop::is_standalone) inline declarations straight over a computed style.
//!
//! Inline declarations beat all rules, so this gives what the cascade would.

use super::{Affects, Changes, Computed, Declaration, Prop, each_slot};

impl Computed {
    /// Whether `declaration` can be written over this style. It cannot where it would lose to an
    /// important rule, or where the change should be a transition.
    #[inline]
    pub fn takes_overlay(&self, declaration: &Declaration) -> bool {
        let timing = &self.look.motion;
        declaration.is_standalone()
            && !self.has_important
            && !(timing.has_transitions() && declaration.parts().any(|part| timing.eases(part.0)))
    }

    /// Writes declarations, weakest first, and says what changed. `initial` has the initial values.
    #[inline]
    pub fn overlay<'a>(
        &mut self,
        declarations: impl Iterator<Item = &'a Declaration>,
        initial: &Self,
    ) -> Changes {
        let (mut changes, direction) = (Changes::default(), self.text.direction);
        self.inherited.variables.asked.take();
        for declaration in declarations {
            let mut write = |(prop, slots): (Prop, u8)| {
                let mut has_changed = false;
                for slot in each_slot(prop.physical(slots, direction)) {
                    has_changed |= match declaration {
                        Declaration::Set(longhand) => longhand.apply(slot, self),
                        _ => prop.copy(slot, initial, self),
                    };
                }
                if has_changed {
                    changes.add(prop.row().affects);
                }
                self.declares_color |= prop == Prop::Color;
            };
            match declaration {
                Declaration::Set(longhand) => write((longhand.key().0, longhand.key().1.slots)),
                _ => declaration.parts().for_each(write),
            }
        }
        self.variables_used = self.variables_used | self.inherited.variables.asked.take();
        if changes.need_paint() || changes.has(Affects::Border) {
            self.finish_look();
        }
        changes
    }
}
