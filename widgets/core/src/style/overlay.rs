//! Writes [standalone](Prop::is_standalone) inline declarations straight over a computed style.
//!
//! Inline declarations beat all rules, so this gives what the cascade would.

use super::{Affects, Changes, Computed, Declaration, Prop, each_slot};

impl Computed {
    /// Whether a change to a property can be written over this style, and need not be a transition.
    #[inline]
    pub fn takes_overlay(&self, prop: Prop) -> bool {
        prop.is_standalone() && !self.look.motion.eases(prop)
    }

    /// Writes declarations, weakest first, and says what changed. Those that reset a property are
    /// skipped unless there is an `initial` style to take the value from.
    #[inline(always)]
    pub fn overlay(&mut self, declarations: &[Declaration], initial: Option<&Self>) -> Changes {
        let (mut changes, direction) = (Changes::default(), self.text.direction);
        self.inherited.variables.asked.take();
        for declaration in declarations {
            match (declaration, initial) {
                (Declaration::Set(longhand), _) => {
                    let (prop, head) = longhand.key();
                    if prop.is_standalone()
                        && longhand.apply(prop.physical(head.slots, direction), self)
                    {
                        changes.add(prop.row().affects);
                    }
                    self.declares_color |= prop == Prop::Color;
                }
                (Declaration::Wide { .. }, Some(initial)) if declaration.is_standalone() => {
                    self.reset(declaration, initial, &mut changes);
                }
                _ => {}
            }
        }
        self.variables_used = self.variables_used | self.inherited.variables.asked.take();
        if changes.need_paint() || changes.has(Affects::Border) {
            self.finish_look();
        }
        changes
    }

    #[inline(never)]
    fn reset(&mut self, declaration: &Declaration, initial: &Self, changes: &mut Changes) {
        for (prop, slots) in declaration.parts() {
            for slot in each_slot(prop.physical(slots, self.text.direction)) {
                if prop.copy(slot, initial, self) {
                    changes.add(prop.row().affects);
                }
            }
            self.declares_color |= prop == Prop::Color;
        }
    }
}
