//! The list of draws, and the record of how its latest revision differs from the one before.

use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use kurbo::Affine;
use peniko::Color;

use super::diff::gaps;
use super::scope::touched;
use super::{Bounds, Damage, Effect, GroupId, Item, PatchKind, Scope, Scrolled, Scroller, Shift};

/// Items that share a transform and a scope: usually all that one widget paints.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Kept from frame to frame while the widget looks the same, however it moves.
    pub items: Rc<[Item]>,
    /// From the items to the target. It is invertible, and a translation by whole pixels unless a
    /// style transforms the widget.
    pub transform: Affine,
    /// The target's pixels that the items can touch, within the scope's clips. May be empty.
    pub bounds: Bounds,
    pub scope: Option<Rc<Scope>>,
    /// Whether any of the items is a panel with layers.
    pub has_layers: bool,
}

impl Draw {
    #[inline(always)]
    pub fn new(items: Rc<[Item]>, transform: Affine, scope: Option<Rc<Scope>>) -> Self {
        let (mut own, mut has_layers) = (Bounds::NOTHING, false);
        for item in &*items {
            (own, has_layers) = (own.union(item.bounds()), has_layers | item.has_layers());
        }
        let bounds = Scope::cut(scope.as_deref(), touched(own, transform));
        Self { has_layers, items, transform, bounds, scope }
    }

    /// The part of `bounds` that one of the items can touch.
    pub(super) fn bounds_of(&self, item: &Item) -> Bounds {
        Scope::cut(self.scope.as_deref(), touched(item.bounds(), self.transform))
    }

    /// How far beyond the target's edges the draw can affect the result: its scope's margin.
    #[inline]
    pub fn margin(&self) -> f32 {
        self.scope.as_ref().map_or(0.0, |scope| scope.margin)
    }

    /// The pixels that the draw can touch once the filters of its innermost `groups` groups have
    /// spread them. Filters further out are not counted.
    pub fn bounds_past(&self, groups: usize) -> Bounds {
        let own = touched(Item::bounds_of_all(&self.items), self.transform);
        self.scope.as_ref().map_or(own, |scope| scope.carry_out(own, groups))
    }

    /// The scopes that enclose the draw, innermost first.
    pub fn scopes(&self) -> impl Iterator<Item = &Scope> {
        self.scope.iter().flat_map(|scope| scope.lineage())
    }

    pub(super) fn is_within(&self, scope: &Scope) -> bool {
        self.scopes().any(|own| own == scope)
    }

    pub fn is_in_group(&self, group: GroupId) -> bool {
        self.scopes().any(|scope| matches!(scope.effect, Effect::Group { id, .. } if id == group))
    }
}

impl PartialEq for Draw {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.transform == other.transform
            && (Rc::ptr_eq(&self.items, &other.items) || self.items == other.items)
            && self.scope == other.scope
    }
}

/// What a window shows, in paint order. A renderer turns it into pixels.
#[derive(Debug)]
pub struct DisplayList {
    size: [u32; 2],
    scale: f32,
    background: Color,
    time: f32,
    draws: Vec<Draw>,
    revision: u64,
    /// The revision that `patched` and `damage` start from.
    base: Option<u64>,
    splices: Vec<Splice>,
    patched: Vec<u32>,
    /// One for each of `patched`.
    kinds: Vec<PatchKind>,
    damage: Damage,
    shift: Option<Shift>,
    scroller: Option<Scroller>,
    /// The clip of the last scroller to have scrolled over a picture. Sealing finds its draws.
    layered_scope: Option<Rc<Scope>>,
    /// Whether `revision` has been handed out, so that the next edit starts another.
    sealed: bool,
}

/// How a list differs from a revision that a renderer has drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Changes<'a> {
    None,
    /// Only the draws at these indices differ. An index may repeat.
    Patched {
        draws: &'a [u32],
        damage: &'a [Bounds],
    },
    /// Draws were inserted or removed.
    Rebuilt {
        damage: &'a [Bounds],
    },
    /// The list has no record of the changes, so everything must be redrawn.
    All,
}

/// A run of draws that was replaced by a run of a different length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub removed: Range<u32>,
    pub inserted: u32,
}

impl Splice {
    /// Where the draw at `index` is afterwards, unless it was removed.
    pub fn follow(&self, index: u32) -> Option<u32> {
        match index.checked_sub(self.removed.end) {
            Some(after) => Some(self.removed.start + self.inserted + after),
            None => (index < self.removed.start).then_some(index),
        }
    }
}

/// Revisions are unique across lists, so that a renderer cannot mistake one list for another.
fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[doc(hidden)]
impl DisplayList {
    pub fn new(size: [u32; 2], scale: f32, background: Color) -> Self {
        Self {
            size,
            scale,
            background,
            time: 0.0,
            draws: Vec::new(),
            revision: next_revision(),
            base: None,
            splices: Vec::new(),
            patched: Vec::new(),
            kinds: Vec::new(),
            damage: Damage::default(),
            shift: None,
            scroller: None,
            layered_scope: None,
            sealed: false,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Device pixels to a logical one.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// What the target holds before the first draw. It may be translucent.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Seconds for shader paints. A new time is no new revision: the renderer redraws the draws
    /// that have an animated shader.
    pub fn time(&self) -> f32 {
        self.time
    }

    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The revision of the last frame. A change of fill may have started a newer one since.
    pub fn sealed_revision(&self) -> u64 {
        self.base.filter(|_| !self.sealed).unwrap_or(self.revision)
    }

    /// Damage is in whole pixels within the target, and its rectangles may overlap. It leaves out
    /// the spread of backdrop filters.
    pub fn changes_since(&self, revision: u64) -> Changes<'_> {
        debug_assert!(self.sealed, "a list is sealed before it is drawn");
        let damage = &self.damage.rects;
        match self.splices[..] {
            _ if revision == self.revision => Changes::None,
            _ if self.base != Some(revision) => Changes::All,
            [] => Changes::Patched { draws: &self.patched, damage },
            _ => Changes::Rebuilt { damage },
        }
    }

    pub fn set_time(&mut self, seconds: f32) {
        self.time = seconds;
    }

    pub fn set_target(&mut self, size: [u32; 2], scale: f32, background: Color) {
        if (size, scale, background) != (self.size, self.scale, self.background) {
            self.edit();
            self.base = self.base.filter(|_| scale == self.scale);
            (self.size, self.scale, self.background) = (size, scale, background);
            self.damage.fill(self.target());
        }
    }

    /// Replaces one draw.
    pub fn patch(&mut self, index: usize, draw: Draw) {
        let old = std::mem::replace(&mut self.draws[index], draw);
        if old != self.draws[index] {
            let draws = std::mem::take(&mut self.draws);
            self.note_change(index, &old, &draws[index]);
            self.draws = draws;
        }
    }

    /// Has `edit` change how a draw's items are painted, and returns them. It may alter their
    /// colours, layers and corner radii, but not their kinds, glyphs or bounds.
    #[inline]
    pub fn recolor(&mut self, index: usize, edit: impl FnOnce(&mut [Item])) -> Rc<[Item]> {
        let draw = &mut self.draws[index];
        edit(Rc::make_mut(&mut draw.items));
        draw.has_layers = draw.items.iter().any(Item::has_layers);
        let (items, damage) = (draw.items.clone(), draw.bounds);
        self.note_patch(index, &[damage], PatchKind::Recolored);
        items
    }

    /// Advances the rotating gradients to `now`.
    pub(crate) fn turn(&mut self, now: Duration) {
        let now = now.as_micros() as f64;
        for index in 0..self.draws.len() {
            let Draw { items, bounds, has_layers, .. } = &mut self.draws[index];
            if *has_layers && items.iter().any(Item::turns) {
                let (items, bounds) = (Rc::make_mut(items).iter_mut(), *bounds);
                if items.fold(false, |any, item| item.turn(now) | any) {
                    self.note_patch(index, &[bounds], PatchKind::Recolored);
                }
            }
        }
    }

    /// Replaces all draws with those taken from `draws`, and works out the damage. The old buffer
    /// is left in its place, empty.
    pub fn replace(&mut self, draws: &mut Vec<Draw>) {
        if self.base.is_some() || self.sealed {
            self.note_replacement(0..self.draws.len(), draws);
        }
        std::mem::swap(&mut self.draws, draws);
        draws.clear();
    }

    /// Replaces a run of draws with those taken from `draws`.
    pub fn splice(&mut self, run: Range<usize>, draws: &mut Vec<Draw>) {
        self.note_replacement(run.clone(), draws);
        self.draws.splice(run, draws.drain(..));
    }

    /// As [`Self::splice`], where something within the run has scrolled.
    pub(crate) fn scroll(&mut self, run: Range<usize>, draws: &mut Vec<Draw>, scrolled: &Scrolled) {
        let (before, after) = (&self.draws[..run.start], &self.draws[run.end..]);
        let lists =
            [&self.draws[run.clone()], draws].map(|run| before.iter().chain(run).chain(after));
        if scrolled.is_over_picture(lists[1].clone(), self.target()) {
            self.layered_scope = Some(scrolled.scope.clone());
            return self.splice(run, draws);
        }
        self.layered_scope.take_if(|scope| *scope == scrolled.scope);
        let may_shift =
            self.sealed || self.base.is_some() && self.shift.is_none() && !self.damage.is_full;
        let shift = may_shift.then(|| Shift::between(lists, scrolled, self.target())).flatten();
        let Some(mut shift) = shift else { return self.splice(run, draws) };
        self.edit();
        self.damage.rects.iter().for_each(|&earlier| shift.add_outdated(earlier));
        self.splice(run, draws);
        self.damage.rects.iter().for_each(|&damage| shift.add_uncopied(damage));
        self.shift = Some(shift);
    }

    /// A scroll copy that updates the previous revision's picture more cheaply than redrawing the
    /// damage.
    pub fn shift(&self) -> Option<&Shift> {
        self.shift.as_ref()
    }

    /// More about a [`Changes::Rebuilt`]: the runs that changed their length, in turn, and then the
    /// draws that differ, the new ones included.
    pub fn splices(&self) -> (&[Splice], &[u32]) {
        (&self.splices, &self.patched)
    }

    /// For each draw that differs, how it does.
    pub fn patch_kinds(&self) -> &[PatchKind] {
        &self.kinds
    }

    /// The scroller whose content is drawn on a layer of its own, if any is.
    pub fn scroller(&self) -> Option<&Scroller> {
        self.scroller.as_ref()
    }

    fn note_replacement(&mut self, run: Range<usize>, new: &[Draw]) {
        let all = std::mem::take(&mut self.draws);
        let (old, mut at_old, mut at_new) = (&all[run.clone()], 0, 0);
        for gap in gaps(old, new) {
            self.note_patches(run.start + at_new, &old[at_old..gap.old.start], &new[at_new..]);
            (at_old, at_new) = (gap.old.end, gap.new.end);
            self.note_splice(run.start + gap.new.start, &old[gap.old], &new[gap.new]);
        }
        self.note_patches(run.start + at_new, &old[at_old..], &new[at_new..]);
        self.draws = all;
    }

    fn note_patches(&mut self, start: usize, old: &[Draw], new: &[Draw]) {
        for (index, (old, new)) in old.iter().zip(new).enumerate() {
            if old != new {
                self.note_change(start + index, old, new);
            }
        }
    }

    #[inline(always)]
    fn note_change(&mut self, index: usize, old: &Draw, new: &Draw) {
        let kind = PatchKind::between(old, new);
        if kind == PatchKind::Recolored
            && (old.transform != new.transform || old.scope != new.scope)
        {
            self.note_patch(index, &[], PatchKind::Moved);
        }
        self.note_patch(index, &[old.bounds, new.bounds], kind);
    }

    fn note_splice(&mut self, start: usize, old: &[Draw], new: &[Draw]) {
        self.edit();
        old.iter().chain(new).for_each(|draw| self.add_damage(draw.bounds));
        let start = start as u32;
        let splice =
            Splice { removed: start..start + old.len() as u32, inserted: new.len() as u32 };
        let mut stays = self.patched.iter().map(|&index| splice.follow(index).is_some());
        self.kinds.retain(|_| stays.next() == Some(true));
        self.patched.retain_mut(|index| splice.follow(*index).map(|to| *index = to).is_some());
        self.patched.extend(start..start + splice.inserted);
        self.kinds.resize(self.patched.len(), PatchKind::Replaced);
        self.splices.push(splice);
    }

    /// Ends a revision.
    pub fn seal(&mut self) {
        if !std::mem::replace(&mut self.sealed, true) {
            self.find_scroller();
        }
    }

    /// A scroller that gains or loses its layer is damaged, since its pixels may round otherwise.
    fn find_scroller(&mut self) {
        let new = self.layered_scope.take().and_then(|scope| Scroller::find(&scope, &self.draws));
        self.layered_scope = new.as_ref().map(|new| new.scope.clone());
        let old = std::mem::replace(&mut self.scroller, new).map(|old| old.scope);
        if old != self.layered_scope {
            self.shift = None;
            for scope in old.into_iter().chain(self.layered_scope.clone()) {
                self.add_damage(scope.bounds);
            }
        }
    }

    #[inline]
    fn edit(&mut self) {
        if self.sealed {
            self.start_revision();
        }
    }

    #[cold]
    fn start_revision(&mut self) {
        self.sealed = false;
        self.base = Some(std::mem::replace(&mut self.revision, next_revision()));
        self.splices.clear();
        self.patched.clear();
        self.kinds.clear();
        self.damage.clear();
        self.shift = None;
    }

    #[inline(always)]
    fn note_patch(&mut self, index: usize, bounds: &[Bounds], kind: PatchKind) {
        self.edit();
        for &bounds in bounds {
            if self.shift.is_some() || !self.damage.has(bounds) {
                self.add_damage(bounds);
            }
        }
        self.patched.push(index as u32);
        self.kinds.push(kind);
    }

    #[inline(never)]
    fn add_damage(&mut self, bounds: Bounds) {
        if self.base.is_some() && !self.damage.is_full {
            let bounds = bounds.intersect(self.target());
            self.damage.add(bounds);
            if let Some(shift) = &mut self.shift {
                shift.redraw.add(bounds);
            }
        }
    }

    #[inline]
    fn target(&self) -> Bounds {
        Bounds::sized(self.size[0] as f32, self.size[1] as f32)
    }
}
