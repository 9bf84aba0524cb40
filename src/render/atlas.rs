//! Where glyphs and bakes are kept, and what happens when there is no room.
//!
//! Bakes that no target shows are evicted one by one. When that is not enough, and always for
//! glyphs, the atlas starts again. That begins a new *epoch*, and a draw that read the atlas in an
//! earlier one is encoded again when it is next painted. If one frame alone is too much for an
//! atlas at its largest, the frame is split into *stages*, between which the atlas is emptied.

use std::any::Any;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use etagere::{AllocId, AtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::bake::Content;
use super::lease::{Clock, Lease, Usage};
use super::pixels::Pixels;
use super::quad::Flags;

/// An atlas that fills within this many frames grows.
const YOUNG: u32 = 4;
const SMALLEST_SIDE: u32 = 256;
const FIRST_SIDE: u32 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sheet {
    Glyphs,
    Bakes,
}

/// An entry of an atlas.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub texels: Pixels,
    /// From a glyph's origin to its first texel.
    pub offset: [i16; 2],
    /// How a quad reads the texels.
    pub flags: Flags,
}

/// Weak references to the allocations whose addresses are in a cache key, so that no other value
/// can reuse those addresses while the entry lives.
pub(super) type Pins = Option<Rc<[Weak<dyn Any>]>>;

struct Bake {
    slot: Slot,
    room: AllocId,
    usage: Usage,
    _pins: Pins,
}

/// What must be put in the atlases before some quads are drawn.
pub(super) struct Stage {
    /// The first quad that belongs to a later stage.
    pub end: u32,
    /// For each [`Sheet`], its side and the content that it lacks.
    pub sheets: [(u32, Vec<(Pixels, Content)>); 2],
}

struct Atlas {
    space: AtlasAllocator,
    max_side: u32,
    pending: Vec<(Pixels, Content)>,
    /// The epoch that began when this atlas was last emptied.
    epoch: u32,
    age: u32,
    full: bool,
}

impl Atlas {
    fn new(side: u32, max_side: u32, epoch: u32) -> Self {
        let side = side.min(max_side) as i32;
        let space = AtlasAllocator::new(size2(side, side));
        Self { space, max_side, pending: Vec::new(), epoch, age: 0, full: false }
    }

    fn side(&self) -> u32 {
        self.space.size().width as u32
    }
}

pub(super) struct Atlases {
    atlases: [Atlas; 2],
    glyphs: FxHashMap<u128, Slot>,
    bakes: FxHashMap<u128, Bake>,
    clock: Clock,
    /// Eviction candidates, as (idle since, key). The bake that has been idle longest is last.
    idle: Vec<(u64, u128)>,
    /// Leases that keep new bakes from being evicted before they are drawn into the atlas.
    undrawn: Vec<Lease>,
    stages: VecDeque<Stage>,
    splitting: bool,
    epoch: u32,
}

impl Atlases {
    pub fn new(max_sides: [u32; 2], device_side: u32) -> Self {
        let largest = |side: u32| 1 << side.min(device_side).max(SMALLEST_SIDE).ilog2();
        let atlases = max_sides.map(|side| Atlas::new(FIRST_SIDE, largest(side), 0));
        let (glyphs, bakes, clock, idle, undrawn, stages) = Default::default();
        Self { atlases, glyphs, bakes, clock, idle, undrawn, stages, splitting: false, epoch: 0 }
    }

    #[inline]
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    /// Whether each [`Sheet`] that `reads` marks still holds what it held in `epoch`.
    #[inline]
    pub fn have_kept(&self, reads: [bool; 2], epoch: u32) -> bool {
        (0..2).all(|sheet| !reads[sheet] || self.atlases[sheet].epoch <= epoch)
    }

    pub fn max_side(&self, sheet: Sheet) -> u32 {
        self.atlases[sheet as usize].max_side
    }

    /// Whether an atlas has run out of room. The frame must then be encoded again, so further
    /// encoding is wasted.
    pub fn is_full(&self) -> bool {
        self.atlases.iter().any(|atlas| atlas.full)
    }

    /// Whether this frame is split into stages. If so, it must be encoded again in paint order.
    pub fn is_splitting(&self) -> bool {
        self.splitting
    }

    #[inline]
    pub fn glyph(&self, key: u128) -> Option<Slot> {
        self.glyphs.get(&key).copied()
    }

    /// Allocates and caches a glyph of the size of `slot.texels`, if there is room. `next_quad` is
    /// the index of the first quad that will sample it.
    pub fn add_glyph(&mut self, key: u128, mut slot: Slot, content: Content, next_quad: usize) {
        if !slot.texels.is_empty() {
            match self.place(Sheet::Glyphs, slot.texels.size(), content, next_quad) {
                Some((texels, _)) => slot.texels = texels,
                None => return,
            }
        }
        self.glyphs.insert(key, slot);
    }

    pub fn bake(&self, key: u128) -> Option<(Slot, Lease)> {
        self.bakes.get(&key).map(|bake| (bake.slot, bake.usage.lease()))
    }

    /// As [`Atlases::add_glyph`]. The bake is not empty, and no larger than the largest side.
    pub fn add_bake(
        &mut self,
        (key, pins): (u128, Pins),
        mut slot: Slot,
        content: Content,
        next_quad: usize,
    ) -> Option<(Slot, Lease)> {
        let room;
        (slot.texels, room) = self.place(Sheet::Bakes, slot.texels.size(), content, next_quad)?;
        let usage = Usage::new(&self.clock);
        self.undrawn.push(usage.lease());
        self.bakes.insert(key, Bake { slot, room, usage, _pins: pins });
        self.bake(key)
    }

    fn place(
        &mut self,
        sheet: Sheet,
        size: [u32; 2],
        content: Content,
        next_quad: usize,
    ) -> Option<(Pixels, AllocId)> {
        let [width, height] = size.map(|side| side as u16);
        loop {
            let atlas = &mut self.atlases[sheet as usize];
            if let Some(room) = atlas.space.allocate(size2(width.into(), height.into())) {
                let (x0, y0) = (room.rectangle.min.x as u16, room.rectangle.min.y as u16);
                let texels = Pixels { x0, y0, x1: x0 + width, y1: y0 + height };
                atlas.pending.push((texels, content));
                return Some((texels, room.id));
            }
            if sheet == Sheet::Bakes && self.evict() {
                continue;
            }
            let atlas = &mut self.atlases[sheet as usize];
            if !self.splitting {
                atlas.full = true;
                return None;
            }
            if atlas.space.is_empty() && atlas.side() == atlas.max_side {
                return None;
            }
            self.end_stage(next_quad as u32);
            self.restart(sheet);
        }
    }

    /// Frees the room of the bake that has been idle longest, if any is idle.
    fn evict(&mut self) -> bool {
        loop {
            if self.idle.is_empty() {
                let idle = |(&key, bake): (_, &Bake)| Some((bake.usage.idle_since()?, key));
                self.idle.extend(self.bakes.iter().filter_map(idle));
                self.idle.sort_unstable_by(|a, b| b.cmp(a));
            }
            let Some((since, key)) = self.idle.pop() else { return false };
            if self.bakes[&key].usage.idle_since() == Some(since)
                && let Some(bake) = self.bakes.remove(&key)
            {
                self.atlases[Sheet::Bakes as usize].space.deallocate(bake.room);
                return true;
            }
        }
    }

    fn restart(&mut self, sheet: Sheet) {
        self.epoch += 1;
        let atlas = &mut self.atlases[sheet as usize];
        let growth = if atlas.age < YOUNG { 2 } else { 1 };
        *atlas = Atlas::new(atlas.side() * growth, atlas.max_side, self.epoch);
        match sheet {
            Sheet::Glyphs => self.glyphs.clear(),
            Sheet::Bakes => (self.bakes, self.idle) = Default::default(),
        }
    }

    /// Empties any atlas that ran out of room, and says whether the frame must be encoded again.
    pub fn make_room(&mut self) -> bool {
        let needed = self.is_full();
        for sheet in [Sheet::Glyphs, Sheet::Bakes] {
            let atlas = &self.atlases[sheet as usize];
            if atlas.full {
                self.splitting |= atlas.age == 0 && atlas.side() == atlas.max_side;
                self.restart(sheet);
            }
        }
        needed
    }

    /// Ends a frame's encoding, and returns its stages in order.
    pub fn finish(&mut self) -> VecDeque<Stage> {
        self.end_stage(u32::MAX);
        self.splitting = false;
        self.undrawn.clear();
        for atlas in &mut self.atlases {
            atlas.age = atlas.age.saturating_add(1);
        }
        std::mem::take(&mut self.stages)
    }

    fn end_stage(&mut self, end: u32) {
        let take = |atlas: &mut Atlas| (atlas.side(), std::mem::take(&mut atlas.pending));
        self.stages.push_back(Stage { end, sheets: self.atlases.each_mut().map(take) });
    }
}
