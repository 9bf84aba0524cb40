//! An app's state: signals, the bindings that carry their changes to widgets, and the one tree of
//! lifetimes that all of them belong to.

mod binding;
mod context;
mod due;
mod field;
mod graph;
mod hold;
mod keyed;
mod list;
mod memo;
mod owner;
mod scope;
mod signal;
mod watch;

pub(super) use binding::{Kind, bind, run_bindings};
pub(super) use context::Context;
pub(super) use hold::{Hold, Lease};
pub(super) use keyed::{Keys, Rows};
pub use list::ListSignal;
pub use memo::Memo;
pub(super) use owner::{Body, OwnerKey, Place};
pub use scope::Scope;
pub(super) use scope::{Halt, end, halt, within};
pub use signal::Signal;
pub use watch::Watch;

use graph::{Freshness, Graph, Role};
use owner::Owners;

#[derive(Default)]
pub(super) struct State {
    pub owners: Owners,
    graph: Graph,
    flush: binding::Flush,
}

impl State {
    pub fn has_due(&self) -> bool {
        !self.graph.due.borrow().is_empty() || self.owners.orphan().is_some()
    }

    /// Whether something that a binding within `key` has read may have changed since it ran.
    pub fn is_out_of_date(&self, key: OwnerKey) -> bool {
        let mut within =
            self.owners.subtree(key).into_iter().filter_map(|key| self.owners.vertex(key));
        within.any(|vertex| {
            matches!(vertex.role, Role::Binding(_)) && vertex.freshness.get() != Freshness::Fresh
        })
    }

    /// Forgets the displaced holds. Call it when the job queue is empty, which ends the current
    /// change.
    pub fn finish_change(&mut self) {
        self.owners.leases.displaced.clear();
    }

    /// How many bindings and memos have run since the last call.
    pub fn take_runs(&mut self) -> usize {
        self.graph.runs.take()
    }

    /// How many values can be read, and how many closures read them. A memo is both.
    pub fn census(&self) -> (usize, usize) {
        self.owners.census.into()
    }

    /// Gives `key` another owner. Its bindings are reordered for their new depth, and resume if
    /// halted.
    pub fn transfer(&mut self, key: OwnerKey, owner: OwnerKey) {
        self.owners.attach(key, owner);
        for key in self.owners.subtree(key) {
            if let Some(binding) = self.owners.binding_mut(key)
                && std::mem::take(&mut binding.is_halted)
            {
                self.graph.due.get_mut().push(binding.turn, key);
            }
        }
        self.graph.due.get_mut().sort_anew(|key| self.owners.depth(key));
    }
}
