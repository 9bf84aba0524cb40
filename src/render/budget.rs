//! Counts a display list's bakeable fills, to decide whether `Fills::Auto` gives them to vello.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bakeable::Bakeable;
use crate::display::{Bounds, Draw, Item, Panel, Splice};

/// What `Auto` may give to vello in one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub fills: usize,
    pub area: u64,
    pub max_side: u32,
}

/// Counts the distinct bakeable fills in a prefix of the display list. It reads only as many draws
/// as it needs to decide whether they fit a budget, and updates the count as draws are patched.
#[derive(Default)]
pub(super) struct FillCount {
    surveyed: usize,
    by_draw: FxHashMap<u32, SmallVec<[u64; 1]>>,
    /// Each fill's number of users, and its area.
    fills: FxHashMap<u64, (u32, u64)>,
    area: u64,
}

impl FillCount {
    /// Whether the fills of `draws` fit `budget`. Among the draws already surveyed, only those in
    /// `patched` may have changed.
    pub fn fits(
        &mut self,
        draws: &[Draw],
        patched: &[u32],
        target: Bounds,
        budget: Budget,
    ) -> bool {
        for &index in patched {
            if (index as usize) < self.surveyed {
                self.remove(index);
                self.add(index, &draws[index as usize], target, budget);
            }
        }
        while self.fills.len() <= budget.fills && self.area <= budget.area {
            let Some(draw) = draws.get(self.surveyed) else { return true };
            self.add(self.surveyed as u32, draw, target, budget);
            self.surveyed += 1;
        }
        false
    }

    /// Renumbers the surveyed draws after a splice. The inserted draws arrive later, as patched.
    pub fn splice(&mut self, splice: &Splice) {
        let (start, surveyed) = (splice.removed.start, self.surveyed as u32);
        self.surveyed = splice.follow(surveyed).unwrap_or(start) as usize;
        let gone = self.by_draw.keys().copied().filter(|index| splice.removed.contains(index));
        gone.collect::<Vec<_>>().into_iter().for_each(|index| self.remove(index));
        let kept = self.by_draw.drain();
        self.by_draw =
            kept.filter_map(|(index, fills)| Some((splice.follow(index)?, fills))).collect();
    }

    #[inline(always)]
    fn add(&mut self, index: u32, draw: &Draw, target: Bounds, budget: Budget) {
        if draw.has_layers {
            self.add_fills(index, draw, target, budget);
        }
    }

    #[inline(never)]
    fn add_fills(&mut self, index: u32, draw: &Draw, target: Bounds, budget: Budget) {
        for item in draw.items.iter() {
            if let Item::Panel(panel @ Panel { layers: Some(_), .. }) = item
                && draw.bounds.overlaps(target)
                && let Some(fill) = Bakeable::of(panel, draw.transform, false, budget.max_side)
            {
                let (users, area) =
                    self.fills.entry(fill.key).or_insert((0, fill.placement.area.area() as u64));
                self.area += if *users == 0 { *area } else { 0 };
                *users += 1;
                self.by_draw.entry(index).or_default().push(fill.key);
            }
        }
    }

    fn remove(&mut self, index: u32) {
        for key in self.by_draw.remove(&index).unwrap_or_default() {
            match self.fills.remove(&key) {
                Some((users @ 2.., area)) => _ = self.fills.insert(key, (users - 1, area)),
                last => self.area -= last.map_or(0, |(_, area)| area),
            }
        }
    }
}
