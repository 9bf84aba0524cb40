//! Ends things, and lets an app choose what ends together.

use super::{Body, OwnerKey, Place};
use crate::ui::{Ui, draft, popup};

/// A lifetime of the app's own choosing, such as that of an open document.
///
/// It owns the signals, memos, watches, timers, tasks, popups, windows, vetoes and scopes that are
/// made in it, and what its timers and tasks go on to make. It ends as a timer made in the same place would, or by
/// [`Scope::end`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope(pub(super) OwnerKey);

impl Scope {
    /// Runs `make` in the scope again, or gives `None` if it has ended.
    pub fn enter<R>(self, ui: &mut Ui, make: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        let place = ui.state.owners.contains(self.0).then(|| ui.state.owners.entering(self.0))?;
        Some(within(ui, place, make))
    }

    /// Ends all that it owns, at once. Its signals stay for as long as work that was begun within
    /// it, and that outlives it, may read them.
    pub fn end(self, ui: &mut Ui) {
        end(ui, self.0);
    }
}

impl Ui {
    /// Runs `make` in a new [`Scope`].
    pub fn scope<R>(&mut self, make: impl FnOnce(&mut Ui, Scope) -> R) -> R {
        let key = self.state.owners.adopt(Body::Scope);
        within(self, self.state.owners.entering(key), |ui| make(ui, Scope(key)))
    }

    /// Runs `make` as a handler runs: what it makes is the app's, and outlives the view, watch or
    /// scope that this is called in.
    pub fn detached<R>(&mut self, make: impl FnOnce(&mut Ui) -> R) -> R {
        let place = self.state.owners.detached_here();
        within(self, place, make)
    }
}

#[inline]
pub(in crate::ui) fn within<R>(ui: &mut Ui, place: Place, run: impl FnOnce(&mut Ui) -> R) -> R {
    let outer = std::mem::replace(ui.state.owners.place.get_mut(), place);
    let result = run(ui);
    *ui.state.owners.place.get_mut() = outer;
    result
}

/// Ends a node and all that it owns. None of the app's handlers or bindings run meanwhile.
#[inline]
pub(in crate::ui) fn end(ui: &mut Ui, top: OwnerKey) {
    if ui.drafts.are_open() {
        draft::settle_ending(ui, top);
    }
    if ui.state.owners.contains(top) {
        end_within(ui, top);
    }
}

fn end_within(ui: &mut Ui, top: OwnerKey) {
    ui.state.owners.spare_values(top, Vec::new());
    let mut ended = smallvec::SmallVec::<[_; 4]>::new();
    ui.state.owners.remove(top, |key, body| {
        if matches!(body, Body::Vertex(_) | Body::Timer(_) | Body::Window(_) | Body::Popup(_)) {
            ended.push((key, body));
        }
    });
    for (key, body) in ended.drain(..) {
        match body {
            Body::Timer(timer) => ui.clock.remove(timer),
            Body::Window(window) => ui.close_window(window),
            Body::Popup(popup) => popup::end_with_opener(ui, popup),
            Body::Vertex(mut vertex) => {
                let fields = vertex.disconnect(key, &mut ui.state.owners);
                ui.discard(vertex);
                fields.into_iter().for_each(|field| end(ui, field));
            }
            _ => {}
        }
    }
}

/// Which bindings stop early in an owner that is about to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Halt {
    /// The bindings of widgets.
    Bindings,
    /// The bindings of widgets, and watches too.
    Everything,
}

/// Stops the bindings in `top`, but leaves its signals for the handlers that are still queued.
/// `top` ends in this same flush, before any timer or task can run.
pub(in crate::ui) fn halt(ui: &mut Ui, top: OwnerKey, what: Halt) {
    for key in ui.state.owners.subtree(top) {
        if let Some(binding) = ui.state.owners.binding_mut(key) {
            binding.is_halted |= what == Halt::Everything || !binding.is_watch();
        }
    }
}
