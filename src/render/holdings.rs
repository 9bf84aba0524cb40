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
    pub is_animated: bool,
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
    fn backdrops(&self) -> usize {
        self.bindings.iter().filter(|(_, bound)| matches!(bound, Binding::Backdrop { .. })).count()
    }
}

impl Holdings {
    /// Keeps the holding of a draw within `bounds`, unless it is empty.
    #[inline]
    pub fn keep(&mut self, holding: Holding, bounds: Pixels) -> Option<HoldingId> {
        let is_empty =
            holding.bindings.is_empty() && holding.leases.is_empty() && !holding.is_animated;
        (!is_empty).then(|| self.insert(holding, bounds))
    }

    fn insert(&mut self, holding: Holding, bounds: Pixels) -> HoldingId {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.all.push(Holding::default());
            HoldingId(NonZeroU32::MIN.saturating_add(self.all.len() as u32 - 1))
        });
        let mut live = Live { animated: holding.is_animated, external: false, bounds };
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
