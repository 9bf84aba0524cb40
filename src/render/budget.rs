//! Counts a display list's bakeable fills, to decide which of them `Fills::Auto` gives to vello.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::bakeable::Bakeable;
use crate::display::{Bounds, Draw, Item, Panel, Splice};

/// With more uses of unsettled fills in one frame, telling them from the others costs more than any
/// bake saves.
const MAX_UNSETTLED_USES: usize = 256;

/// The keys of the fills that are too new to bake, with the frame in which each settles. A new
/// fill that comes soon after another is taken for a step of an animation.
pub(super) type Unsettled = FxHashMap<u64, u64>;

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
    /// The fills that were dropped from the count in this frame, and so are not new if they return.
    departed: FxHashSet<u64>,
    pub unsettled: Unsettled,
    unsettled_uses: usize,
    frame: u64,
    settling_frames: u64,
    /// Whether there has been a survey. The fills of the first are no sign of an animation.
    has_surveyed: bool,
    has_new_fills: bool,
    /// The last frame in which a new fill is unsettled.
    restless_until: u64,
}

impl FillCount {
    /// Counts a frame, whether or not anything changed in it.
    pub fn tick(&mut self, settling_frames: u32) {
        (self.frame, self.settling_frames) = (self.frame + 1, settling_frames.into());
    }

    /// Starts the count again, for a list that has mostly changed.
    pub fn restart(&mut self) {
        self.departed.extend(self.fills.drain().map(|(key, _)| key));
        self.by_draw.clear();
        (self.surveyed, self.area) = (0, 0);
    }

    /// Ends a frame's survey, and returns the draws whose fills have now stayed long enough to bake.
    pub fn settle(&mut self) -> Vec<u32> {
        let has_surveyed = std::mem::replace(&mut self.has_surveyed, true);
        if std::mem::take(&mut self.has_new_fills) && has_surveyed {
            self.restless_until = self.frame + self.settling_frames;
        }
        self.departed.clear();
        self.unsettled_uses = 0;
        self.unsettled.retain(|key, _| self.fills.contains_key(key));
        let settled = self.unsettled.extract_if(|_, frame| *frame <= self.frame);
        let settled: FxHashSet<_> = settled.map(|(key, _)| key).collect();
        if settled.is_empty() {
            return Vec::new();
        }
        let users =
            self.by_draw.iter().filter(|(_, keys)| keys.iter().any(|key| settled.contains(key)));
        users.map(|(&index, _)| index).collect()
    }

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
                if self.unsettled_uses > MAX_UNSETTLED_USES {
                    self.restart();
                    return false;
                }
            }
        }
        while self.fills.len() <= budget.fills
            && self.area <= budget.area
            && self.unsettled_uses <= MAX_UNSETTLED_USES
        {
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
                self.note_use(fill.key);
                let (users, area) =
                    self.fills.entry(fill.key).or_insert((0, fill.placement.area.area() as u64));
                self.area += if *users == 0 { *area } else { 0 };
                *users += 1;
                self.by_draw.entry(index).or_default().push(fill.key);
            }
        }
    }

    fn note_use(&mut self, key: u64) {
        if !self.fills.contains_key(&key) && !self.departed.contains(&key) {
            self.has_new_fills = true;
            if self.frame <= self.restless_until {
                self.unsettled.insert(key, self.frame + self.settling_frames);
            }
        }
        let is_unsettled = self.unsettled.get(&key).is_some_and(|&frame| frame > self.frame);
        self.unsettled_uses += usize::from(is_unsettled);
    }

    fn remove(&mut self, index: u32) {
        for key in self.by_draw.remove(&index).unwrap_or_default() {
            match self.fills.remove(&key) {
                Some((users @ 2.., area)) => _ = self.fills.insert(key, (users - 1, area)),
                last => {
                    self.area -= last.map_or(0, |(_, area)| area);
                    self.departed.insert(key);
                }
            }
        }
    }
}
