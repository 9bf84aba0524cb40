//! Tells a cache which of its entries some target still shows.
//!
//! An encoded draw holds a [`Lease`] on each bake and image that its quads read. A cache evicts
//! only entries with no lease, and of those the one that has been idle longest.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A logical clock for one cache, which ticks each time that a lease ends.
#[derive(Clone, Default)]
pub(super) struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn now(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

struct Shared {
    clock: Clock,
    released: AtomicU64,
}

/// Tracks the leases on one cache entry.
pub(super) struct Usage(Arc<Shared>);

impl Usage {
    pub fn new(clock: &Clock) -> Self {
        Self(Arc::new(Shared { clock: clock.clone(), released: clock.now().into() }))
    }

    pub fn lease(&self) -> Lease {
        Lease(self.0.clone())
    }

    /// When the last lease ended, unless one is held.
    pub fn idle_since(&self) -> Option<u64> {
        (Arc::strong_count(&self.0) == 1).then(|| self.0.released.load(Relaxed))
    }
}

pub(super) struct Lease(Arc<Shared>);

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.released.store(self.0.clock.0.fetch_add(1, Relaxed) + 1, Relaxed);
    }
}
