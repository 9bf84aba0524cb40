//! The queue of bindings that are due, in run order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::OwnerKey;
use super::binding::Turn;

/// A signal may wake thousands of bindings at once. They mostly come in order, so sorting them is
/// cheaper than a heap. Only those woken while such a batch runs go in the heap.
#[derive(Default)]
pub(super) struct Due {
    woken: Vec<(Turn, OwnerKey)>,
    /// Sorted in reverse, so that the next binding to run is last.
    batch: Vec<(Turn, OwnerKey)>,
    stragglers: BinaryHeap<Reverse<(Turn, OwnerKey)>>,
}

impl Due {
    pub fn is_empty(&self) -> bool {
        self.woken.is_empty() && self.batch.is_empty() && self.stragglers.is_empty()
    }

    pub fn push(&mut self, turn: Turn, key: OwnerKey) {
        self.woken.push((turn, key));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<OwnerKey> {
        if self.batch.is_empty() {
            std::mem::swap(&mut self.batch, &mut self.woken);
            self.batch.sort_unstable_by(|a, b| b.cmp(a));
        } else if !self.woken.is_empty() {
            self.stragglers.extend(self.woken.drain(..).map(Reverse));
        }
        let next = match (self.batch.last(), self.stragglers.peek()) {
            (Some(sorted), Some(Reverse(straggler))) if sorted < straggler => self.batch.pop(),
            (_, Some(_)) => self.stragglers.pop().map(|Reverse(next)| next),
            (_, None) => self.batch.pop(),
        };
        next.map(|(_, key)| key)
    }

    /// Recomputes the order of the queued bindings, after depths in the owner tree have changed.
    pub fn sort_anew(&mut self, depth: impl Fn(OwnerKey) -> u32) {
        self.woken.extend(self.batch.drain(..).chain(self.stragglers.drain().map(|entry| entry.0)));
        self.woken.iter_mut().for_each(|(turn, key)| *turn = turn.at(depth(*key)));
    }
}
