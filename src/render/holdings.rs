//! The bindings and cache leases that encoded draws hold besides their quads. Most hold none.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::encode::Binding;
use super::lease::Lease;
use super::pixels::Pixels;

#[derive(Default)]
pub(super) struct Holding {
    /// Each binding with the index of its quad, counted from the draw's first quad.
    pub bindings: Vec<(u32, Binding)>,
    pub leases: SmallVec<[Lease; 2]>,
    /// Whether a filter that the draw goes through changes with time.
    pub has_animated_filter: bool,
    pub has_animated_backdrop: bool,
}

/// The holding's index plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HoldingId(NonZeroU32);

impl HoldingId {
    fn place(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A draw that can change while the display list does not: it is animated or shows an app's
/// texture.
#[derive(Clone, Copy)]
pub(super) struct Live {
    pub animated: bool,
    pub external: bool,
    pub bounds: Pixels,
}

#[derive(Default)]
pub(super) struct Holdings {
    all: Vec<Holding>,
    vacant: Vec<HoldingId>,
    live: BTreeMap<HoldingId, Live>,
    backdrops: usize,
}

impl Holding {
    #[inline]
    fn is_empty(&self) -> bool {
        self.bindings.is_empty() && self.leases.is_empty() && !self.has_animated_filter
    }

    fn backdrops(&self) -> usize {
        self.bindings.iter().filter(|(_, bound)| *bound == Binding::Backdrop).count()
    }
}

impl Holdings {
    /// Keeps the holding of a draw within `bounds`, unless it is empty.
    #[inline]
    pub fn keep(&mut self, holding: Holding, bounds: Pixels) -> Option<HoldingId> {
        (!holding.is_empty()).then(|| self.insert(holding, bounds))
    }

    fn insert(&mut self, holding: Holding, bounds: Pixels) -> HoldingId {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.all.push(Holding::default());
            HoldingId(NonZeroU32::MIN.saturating_add(self.all.len() as u32 - 1))
        });
        let animated = holding.has_animated_filter || holding.has_animated_backdrop;
        let mut live = Live { animated, external: false, bounds };
        for (_, binding) in &holding.bindings {
            live.animated |= matches!(binding, Binding::Shader { animated: true, .. });
            live.external |= matches!(
                binding,
                Binding::Image(image) | Binding::Shader { image: Some(image), .. }
                    if image.pixels().is_empty()
            );
        }
        if live.animated || live.external {
            self.live.insert(id, live);
        }
        self.backdrops += holding.backdrops();
        self.all[id.place()] = holding;
        id
    }

    #[inline]
    pub fn release(&mut self, id: Option<HoldingId>) {
        if let Some(id) = id {
            self.remove(id);
        }
    }

    fn remove(&mut self, id: HoldingId) {
        self.backdrops -= std::mem::take(&mut self.all[id.place()]).backdrops();
        self.live.remove(&id);
        self.vacant.push(id);
    }

    /// Notes that the holding's draw is now within `bounds`.
    #[inline]
    pub fn set_bounds(&mut self, id: Option<HoldingId>, bounds: Pixels) {
        if let Some(live) = id.and_then(|id| self.live.get_mut(&id)) {
            live.bounds = bounds;
        }
    }

    #[inline]
    pub fn has_animated_filter(&self, id: Option<HoldingId>) -> bool {
        id.is_some_and(|id| self.all[id.place()].has_animated_filter)
    }

    /// Whether `new` binds the same things in the same order, and changes with time in the same way.
    #[inline]
    pub fn is_like(&self, id: Option<HoldingId>, new: &Holding) -> bool {
        let Some(old) = id.map(|id| &self.all[id.place()]) else { return new.is_empty() };
        old.has_animated_filter == new.has_animated_filter
            && old.has_animated_backdrop == new.has_animated_backdrop
            && old
                .bindings
                .iter()
                .map(|bound| &bound.1)
                .eq(new.bindings.iter().map(|bound| &bound.1))
    }

    pub fn is_live(&self, id: Option<HoldingId>) -> bool {
        id.is_some_and(|id| self.live.contains_key(&id))
    }

    pub fn bindings(&self, id: HoldingId) -> &[(u32, Binding)] {
        &self.all[id.place()].bindings
    }

    pub fn live(&self) -> impl Iterator<Item = Live> {
        self.live.values().copied()
    }

    pub fn has_backdrops(&self) -> bool {
        self.backdrops > 0
    }
}
