//! Where glyphs and bakes are kept, and what happens when there is no room.
//!
//! An atlas evicts by starting again. That begins a new *epoch*, in which every target encodes
//! its quads afresh. If one frame alone is too much for an atlas at its largest, the frame is
//! split into *stages*, between which the atlas is emptied.

use std::any::Any;
use std::collections::VecDeque;
use std::rc::Weak;

use etagere::{AtlasAllocator, size2};
use rustc_hash::FxHashMap;

use super::bake::Content;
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
    slots: FxHashMap<u128, Slot>,
    pending: Vec<(Pixels, Content)>,
    /// Keeps the addresses that keys were made from out of reuse.
    pins: Vec<Weak<dyn Any>>,
    age: u32,
    full: bool,
}

impl Atlas {
    fn new(side: u32, max_side: u32) -> Self {
        let side = side.min(max_side) as i32;
        let (slots, pending, pins) = Default::default();
        let space = AtlasAllocator::new(size2(side, side));
        Self { space, max_side, slots, pending, pins, age: 0, full: false }
    }

    fn side(&self) -> u32 {
        self.space.size().width as u32
    }

    fn restart(&mut self) {
        let growth = if self.age < YOUNG { 2 } else { 1 };
        *self = Self::new(self.side() * growth, self.max_side);
    }
}

pub(super) struct Atlases {
    atlases: [Atlas; 2],
    stages: VecDeque<Stage>,
    splitting: bool,
    epoch: u64,
}

impl Atlases {
    pub fn new(max_sides: [u32; 2], device_side: u32) -> Self {
        let largest = |side: u32| 1 << side.min(device_side).max(SMALLEST_SIDE).ilog2();
        let atlases = max_sides.map(|side| Atlas::new(FIRST_SIDE, largest(side)));
        Self { atlases, stages: VecDeque::new(), splitting: false, epoch: 0 }
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    pub fn max_side(&self, sheet: Sheet) -> u32 {
        self.atlases[sheet as usize].max_side
    }

    #[inline]
    pub fn get(&self, sheet: Sheet, key: u128) -> Option<Slot> {
        self.atlases[sheet as usize].slots.get(&key).copied()
    }

    /// Whether this attempt at encoding has already failed, so that more work on it is wasted.
    pub fn is_full(&self) -> bool {
        self.atlases.iter().any(|atlas| atlas.full)
    }

    /// Whether all that has been encoded can be drawn from the atlases as they are.
    pub fn is_ready(&self) -> bool {
        self.atlases.iter().all(|atlas| !atlas.full && atlas.pending.is_empty())
    }

    pub fn pin(&mut self, address: Weak<dyn Any>) {
        self.atlases[Sheet::Bakes as usize].pins.push(address);
    }

    /// Finds room for `content`, whose size is that of `slot.texels` and is at most the largest
    /// side. `next_quad` will be the first to read it.
    pub fn insert(
        &mut self,
        (sheet, key): (Sheet, u128),
        mut slot: Slot,
        content: Content,
        next_quad: usize,
    ) -> Option<Slot> {
        let [width, height] = slot.texels.size().map(|side| side as u16);
        while !slot.texels.is_empty() {
            let atlas = &mut self.atlases[sheet as usize];
            if let Some(room) = atlas.space.allocate(size2(width.into(), height.into())) {
                let (x0, y0) = (room.rectangle.min.x as u16, room.rectangle.min.y as u16);
                slot.texels = Pixels { x0, y0, x1: x0 + width, y1: y0 + height };
                atlas.pending.push((slot.texels, content));
                break;
            }
            if !self.splitting {
                atlas.full = true;
                return None;
            }
            if atlas.slots.is_empty() && atlas.side() == atlas.max_side {
                return None;
            }
            self.end_stage(next_quad as u32);
            self.atlases[sheet as usize].restart();
            self.epoch += 1;
        }
        self.atlases[sheet as usize].slots.insert(key, slot);
        Some(slot)
    }

    /// Empties any atlas that ran out of room, and says whether the frame must be encoded again.
    pub fn make_room(&mut self) -> bool {
        let needed = self.is_full();
        for atlas in self.atlases.iter_mut().filter(|atlas| atlas.full) {
            self.splitting |= atlas.age == 0 && atlas.side() == atlas.max_side;
            atlas.restart();
            self.epoch += 1;
        }
        needed
    }

    /// Ends a frame's encoding, and returns its stages in order.
    pub fn finish(&mut self) -> VecDeque<Stage> {
        self.end_stage(u32::MAX);
        self.splitting = false;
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
