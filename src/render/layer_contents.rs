//! Records what a kept layer was drawn from, and finds the pixels that a later frame can reuse.
//!
//! A pixel may be reused if the draws that touch it are, in order, those that touched it before,
//! and all have moved as far as the layer has.

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Affine, Vec2};

use super::pixels::Pixels;
use super::store::Store;
use crate::display::{Bounds, Damage, DisplayList, Effect, Join, Scope, whole_move};

/// Past this many draws with no match, a layer is drawn anew.
const MAX_UNMATCHED: usize = 64;
/// About this many members vote on how far a layer has moved.
const VOTERS: usize = 8;

/// A draw as it was in one frame.
pub(super) struct Member {
    /// `None` if the draw may look different in any other frame.
    version: Option<u64>,
    transform: Affine,
    bounds: Pixels,
    scope: Option<Rc<Scope>>,
    /// How many of the draw's scopes are within the layer.
    inner: usize,
    /// Whether one of those has the scroller's layer.
    is_scrolled: bool,
}

impl Member {
    pub fn of(store: &Store, list: &DisplayList, index: u32, inner: usize) -> Self {
        let (at, whole) = (index as usize, store.whole.into());
        let draw = &list.draws()[at];
        let is_steady = !store.holdings.is_live(store.spans[at].holding)
            && (draw.margin() == 0.0 || !draw.scopes().any(|scope| scope.is_cropped(whole)));
        let is_scrolled = list.scroller().is_some_and(|scroller| {
            scroller.draws.contains(&index)
                && draw.scopes().take(inner).any(|scope| *scope == *scroller.scope)
        });
        Self {
            version: is_steady.then_some(store.versions[at]),
            transform: draw.transform,
            bounds: store.index.draws[at],
            scope: draw.scope.clone(),
            inner,
            is_scrolled,
        }
    }

    /// Whether this draws what `old` did, moved `by`.
    pub fn follows(&self, old: &Self, by: Vec2) -> bool {
        self.moved_from(old) == Some(by)
            && (self.inner, self.is_scrolled) == (old.inner, old.is_scrolled)
            && self.effects().zip(old.effects()).all(|(new, old)| new.follows(old, by))
    }

    fn moved_from(&self, old: &Self) -> Option<Vec2> {
        let is_same = self.version.is_some() && self.version == old.version;
        is_same.then(|| whole_move(old.transform, self.transform))?
    }

    fn effects(&self) -> impl Iterator<Item = &Effect> {
        let scopes = self.scope.iter().flat_map(|scope| scope.lineage());
        scopes.take(self.inner).map(|scope| &scope.effect)
    }

    fn is_mask(&self) -> bool {
        self.effects().filter_map(Effect::layer_effects).any(|effects| effects.join == Join::Keep)
    }
}

/// The visible draws within a group or a scroller.
pub(super) struct Contents {
    scope: Rc<Scope>,
    members: Vec<Member>,
    /// The pixels that the members paint.
    pub area: Pixels,
}

/// How an old picture becomes a new one.
pub(super) struct Reuse {
    pub by: [f32; 2],
    /// The parts of the new area that the old picture, once moved, does not have right.
    pub stale: Damage,
}

impl Contents {
    /// `run` is all the draws of `scope`. Returns `None` if their picture cannot be kept, because a
    /// backdrop filter reads other pixels, or because they differ in their outer clips.
    pub fn of(
        store: &Store,
        list: &DisplayList,
        scope: &Rc<Scope>,
        run: Range<u32>,
    ) -> Option<Self> {
        let (mut members, mut area) = (Vec::with_capacity(run.len()), Pixels::NONE);
        for index in run.filter(|&index| !store.index.draws[index as usize].is_empty()) {
            let draw = &list.draws()[index as usize];
            if store.has_backdrop(index, draw) {
                return None;
            }
            let inner = draw.scopes().position(|own| *own == **scope)?;
            let member = Member::of(store, list, index, inner);
            if !member.is_mask() {
                area = area.union(member.bounds);
            }
            members.push(member);
        }
        Some(Self { scope: scope.clone(), members, area })
    }

    /// Returns `None` if nothing of the picture of `old` can be reused.
    pub fn since(&self, old: &Self) -> Option<Reuse> {
        let by = self.displacement(old)?;
        let [x, y] = [by.x as f32, by.y as f32];
        let kept = Pixels::nearest(self.shared_area(old, by)?);
        let mut stale = Damage::default();
        for strip in self.area.around(kept) {
            stale.add(strip.into());
        }

        let (kept, mut spare) = (Bounds::from(kept), MAX_UNMATCHED);
        let old_part = |old: &Member| Bounds::from(old.bounds).translate(x, y).intersect(kept);
        let mut old = old.members.iter().filter(|old| !old_part(old).is_empty());
        for new in self.members.iter().filter(|new| kept.overlaps(new.bounds.into())) {
            match old.clone().take(spare + 1).position(|old| new.follows(old, by)) {
                Some(skipped) => {
                    old.by_ref().take(skipped).for_each(|old| stale.add(old_part(old)));
                    old.next();
                    spare -= skipped;
                }
                None => {
                    spare = spare.checked_sub(1)?;
                    stale.add(kept.intersect(new.bounds.into()));
                }
            }
        }
        old.for_each(|old| stale.add(old_part(old)));
        let is_all_stale = stale.rects.contains(&self.area.into());
        (!is_all_stale).then_some(Reuse { by: [x, y], stale })
    }

    /// How far most of the picture has moved.
    fn displacement(&self, old: &Self) -> Option<Vec2> {
        let mut votes = Vec::<(Vec2, usize)>::new();
        for new in self.members.iter().step_by(self.members.len() / VOTERS + 1) {
            let Some(by) = old.members.iter().find_map(|old| new.moved_from(old)) else { continue };
            let weight = if new.is_mask() { 0 } else { new.bounds.area() };
            match votes.iter_mut().find(|vote| vote.0 == by) {
                Some(vote) => vote.1 += weight,
                None => votes.push((by, weight)),
            }
        }
        votes.into_iter().max_by_key(|vote| vote.1).map(|vote| vote.0)
    }

    /// The pixels that both pictures have, and that their own filters and their outer clips treat
    /// alike.
    fn shared_area(&self, old: &Self, by: Vec2) -> Option<Bounds> {
        // Filters that do not spread pixels are applied as the layer is joined, so are not in it.
        let is_filtered_alike = match (old.scope.effect.spreading(), self.scope.effect.spreading())
        {
            (Some(old), Some(new)) => new.follows(old, by),
            (old, new) => old.is_none() && new.is_none(),
        };
        let mut areas = [old.area, self.area].map(Bounds::from);
        let is_clipped_alike = old.clips().count() == self.clips().count()
            && old.clips().zip(self.clips()).all(|(old, new)| new.follows(old, by));
        if !is_clipped_alike {
            areas =
                [old.scope.unclipped_part(areas[0], by)?, self.scope.unclipped_part(areas[1], by)?];
        }
        let shared = areas[0].translate(by.x as f32, by.y as f32).intersect(areas[1]);
        (is_filtered_alike && !shared.is_empty()).then_some(shared)
    }

    fn clips(&self) -> impl Iterator<Item = &Effect> {
        let effects = self.scope.lineage().map(|scope| &scope.effect);
        effects.filter(|effect| matches!(effect, Effect::Clip { .. }))
    }
}
