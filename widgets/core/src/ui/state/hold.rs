//! Keeps the signals of a view that has gone, for as long as work that it began may read them.
//!
//! A handler runs with a [`Hold`], which is a node under its widget's, and hands a clone to each
//! timer, task or window that it starts. When an owner ends with a hold inside it, its bindings and
//! work stop as usual, but its values move to a separate node, which the hold keeps alive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use slotmap::Key as _;

use super::graph::Role;
use super::owner::Owners;
use super::{Body, Context, OwnerKey, Place};

/// Ends a node when it is dropped. That waits for the next flush, since `drop` has no `Ui`.
pub(in crate::ui) struct Lease {
    key: OwnerKey,
    expiry: Arc<Expiry>,
}

struct Expiry {
    sender: mpsc::Sender<OwnerKey>,
    /// Whether a key may have been sent. Reading it is far quicker than asking the channel.
    has_news: AtomicBool,
}

impl Lease {
    pub fn key(&self) -> OwnerKey {
        self.key
    }

    /// Leaves the node to end with its owner.
    pub fn forget(mut self) {
        self.key = OwnerKey::null();
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if !self.key.is_null() {
            _ = self.expiry.sender.send(self.key);
            self.expiry.has_news.store(true, Ordering::Release);
        }
    }
}

/// A lease that is shared, between threads too.
pub(in crate::ui) type Hold = Arc<Lease>;

pub(super) struct Leases {
    expiry: Arc<Expiry>,
    pub expired: mpsc::Receiver<OwnerKey>,
    /// How many nodes are holds. If there are none, ending an owner can skip the search for them.
    pub holds: usize,
    /// The holds whose owners have ended since the queue of jobs was last empty.
    pub displaced: Vec<OwnerKey>,
}

impl Default for Leases {
    fn default() -> Self {
        let (sender, expired) = mpsc::channel();
        let expiry = Arc::new(Expiry { sender, has_news: AtomicBool::new(false) });
        Self { expiry, expired, holds: 0, displaced: Vec::new() }
    }
}

impl Leases {
    /// Whether any lease has been dropped since this was last asked.
    #[inline]
    pub fn may_have_expired(&self) -> bool {
        let has_news = &self.expiry.has_news;
        has_news.load(Ordering::Relaxed) && has_news.swap(false, Ordering::Acquire)
    }
}

impl Owners {
    pub fn lease(&self, key: OwnerKey) -> Lease {
        Lease { key, expiry: self.leases.expiry.clone() }
    }

    /// The place that a handler of `key` runs in. The app owns what the handler makes, and a hold
    /// keeps the signals around `key` readable for as long as that lasts.
    pub fn handling(&mut self, key: OwnerKey) -> Place {
        let hold = self.hold(key, None);
        Place { hold, ..self.detached(self.inside(key).context) }
    }

    /// The place of work that the running code begins, and that may outlive that code's owner.
    pub fn detached_here(&mut self) -> Place {
        let Place { owner, context, hold, .. } = self.place.get_mut().clone();
        let hold = if owner == self.app { hold } else { self.hold(owner, hold) };
        Place { hold, ..self.detached(context) }
    }

    /// Makes a hold on the values around `key`. It also keeps `also` and the holds of `key`'s
    /// owners alive, so that a window's handlers can read whatever the window can.
    pub(super) fn hold(&mut self, key: OwnerKey, also: Option<Hold>) -> Option<Hold> {
        let above = self.lineage(key).filter_map(|above| self.hold_of(above));
        let kept = Vec::from_iter(above.chain(also));
        let parent = self.nearest_owner(key);
        if parent == self.app && kept.len() <= 1 {
            return kept.into_iter().next();
        }
        self.leases.holds += 1;
        let key = self.insert(parent, Context::default(), Body::Hold(kept));
        Some(Arc::new(self.lease(key)))
    }

    /// The nearest node from `key` up that can own a hold. A watch cannot, for it ends all that it
    /// owns at each run.
    pub(super) fn nearest_owner(&self, key: OwnerKey) -> OwnerKey {
        let is_owner = |&above: &OwnerKey| self.body(above).is_some_and(Body::is_container);
        self.lineage(key).find(is_owner).unwrap_or(self.app)
    }

    /// Moves the values out of `top`, which is about to end, if a hold within it or one of `holds`
    /// is there to keep them.
    pub(super) fn spare_values(&mut self, top: OwnerKey, mut holds: Vec<OwnerKey>) {
        if self.leases.holds == 0 || self.first_child(top).is_none() {
            return;
        }
        let (owned, outside) = (self.subtree(top), self.nearest_owner(self.parent(top)));
        for &key in &owned[1..] {
            if let Some(Body::Hold(_)) = self.body(key) {
                self.relink(key, outside);
                self.leases.displaced.push(key);
                holds.push(key);
            }
        }
        if holds.is_empty() {
            return;
        }
        let remains = self.insert(self.app, Context::default(), Body::Remains);
        for &key in &owned[1..] {
            if self.vertex(key).is_some_and(|vertex| !matches!(vertex.role, Role::Binding(_))) {
                self.relink(key, remains);
                // A memo's own hold is dropped, or it would form a cycle with the hold that keeps
                // the memo.
                self.set_hold(key, None);
            }
        }
        let remains = Arc::new(self.lease(remains));
        for key in holds {
            if let Some(Body::Hold(kept)) = self.body_mut(key) {
                kept.push(remains.clone());
            }
        }
    }
}
