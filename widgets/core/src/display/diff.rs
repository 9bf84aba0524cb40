//! Pairs the draws of a run with those that replace them, and says how each pair differs.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Draw, Item, whole_move};

/// Each splice moves the rest of the list, so one replacement makes no more than this many.
const MAX_GAPS: usize = 16;
/// After this many pairs in a row that differ, a search for the next kept draw takes over.
const MAX_CHANGED_IN_STEP: usize = 8;

/// How a draw differs from the one that had its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchKind {
    /// The items are the same. The draw has moved by whole pixels, or its scope has changed.
    Moved,
    /// The items have the same kinds, glyphs and bounds, but other colours, layers or corner radii.
    /// A draw that has moved too has a patch of each kind.
    Recolored,
    Replaced,
}

impl PatchKind {
    #[inline(always)]
    pub(super) fn between(old: &Draw, new: &Draw) -> Self {
        if whole_move(old.transform, new.transform).is_none() {
            Self::Replaced
        } else if Rc::ptr_eq(&old.items, &new.items) {
            Self::Moved
        } else {
            Self::between_items(&old.items, &new.items)
        }
    }

    #[inline(never)]
    fn between_items(old: &[Item], new: &[Item]) -> Self {
        let is_recolored = |pair: (&Item, &Item)| match pair {
            (Item::Glyphs(old), Item::Glyphs(new)) => {
                (old.origin, old.bounds) == (new.origin, new.bounds) && old.run == new.run
            }
            (old @ Item::Panel(_), new @ Item::Panel(_))
            | (old @ Item::Shadow(_), new @ Item::Shadow(_)) => old.bounds() == new.bounds(),
            (old, new) => old == new,
        };
        if old.len() != new.len() || !old.iter().zip(new).all(is_recolored) {
            Self::Replaced
        } else if old == new {
            Self::Moved
        } else {
            Self::Recolored
        }
    }
}

/// Old draws, and the different number of new ones that take their place.
pub(super) struct Gap {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

#[inline]
fn is_kept((old, new): (&Draw, &Draw)) -> bool {
    Rc::ptr_eq(&old.items, &new.items) || old == new
}

/// Whether two draws are surely one node's: the items are held by them and the node alone.
#[inline]
fn is_same_node((old, new): (&Draw, &Draw)) -> bool {
    Rc::ptr_eq(&old.items, &new.items) && Rc::strong_count(&old.items) <= 3
}

/// How many pairs at the start of two runs are in step. A few draws that differ do not end them,
/// if a node that has kept its items comes next.
fn in_step<'a>(pairs: impl Iterator<Item = (&'a Draw, &'a Draw)>) -> usize {
    let mut count = 0;
    for (index, pair) in pairs.enumerate() {
        if if index == count { is_kept(pair) } else { is_same_node(pair) } {
            count = index + 1;
        } else if index - count == MAX_CHANGED_IN_STEP {
            break;
        }
    }
    count
}

impl Gap {
    /// The gap without the draws that are in step at its two ends.
    fn trimmed(self, old: &[Draw], new: &[Draw]) -> Self {
        let (old, new) = (&old[self.old.clone()], &new[self.new.clone()]);
        let head = in_step(old.iter().zip(new));
        let tail = in_step(old[head..].iter().rev().zip(new[head..].iter().rev()));
        let trim = |run: Range<usize>| run.start + head..run.end - tail;
        Self { old: trim(self.old), new: trim(self.new) }
    }
}

/// The places, in order, where draws have come or gone. Between them the draws pair off.
pub(super) fn gaps(old: &[Draw], new: &[Draw]) -> Vec<Gap> {
    let mut rest = Gap { old: 0..old.len(), new: 0..new.len() }.trimmed(old, new);
    let mut gaps = Vec::new();
    let places = if rest.new.len() > 1 { places(old, rest.old.clone()) } else { Places::default() };
    while !places.is_empty()
        && gaps.len() + 1 < MAX_GAPS
        && let Some([at_old, at_new]) = nearest_pair(&places, new, &rest)
    {
        let gap = Gap { old: rest.old.start..at_old, new: rest.new.start..at_new };
        if gap.old.len() != gap.new.len() {
            gaps.push(gap.trimmed(old, new));
        }
        rest = Gap { old: at_old..rest.old.end, new: at_new..rest.new.end }.trimmed(old, new);
    }
    if rest.old.len() != rest.new.len() {
        gaps.push(rest);
    }
    gaps
}

/// The index of the old draw that has the items at each address, or `None` if several share them.
type Places = FxHashMap<*const Item, Option<usize>>;

fn places(old: &[Draw], run: Range<usize>) -> Places {
    let mut places = Places::default();
    for index in run {
        // Items that only the old draw holds cannot be in a new one.
        let items = &old[index].items;
        if Rc::strong_count(items) > 1 {
            places.entry(items.as_ptr()).and_modify(|place| *place = None).or_insert(Some(index));
        }
    }
    places
}

/// The old and new indices of the kept draw that is reached by passing over the fewest others.
fn nearest_pair(places: &Places, new: &[Draw], rest: &Gap) -> Option<[usize; 2]> {
    let (mut nearest, mut least) = (None, usize::MAX);
    for (passed, index) in rest.new.clone().enumerate() {
        if passed >= least {
            break;
        }
        if let Some(&Some(place)) = places.get(&new[index].items.as_ptr())
            && rest.old.contains(&place)
            && passed + place - rest.old.start < least
        {
            (nearest, least) = (Some([place, index]), passed + place - rest.old.start);
        }
    }
    nearest
}
