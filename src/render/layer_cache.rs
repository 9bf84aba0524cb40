//! The layers and filtered backdrops that a target keeps from frame to frame.
//!
//! An entry lasts while its draws are in the list, unless its room is needed and it has not been
//! shown lately. What has no entry is drawn on a surface of the pool, to the same pixels.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::backdrop::Behind;
use super::layer_contents::{Contents, Reuse};
use super::pass_recorder::Layer;
use super::pixels::Pixels;
use super::store::Store;
use super::texture::{Pool, Surface};
use super::{Gpu, wgpu};
use crate::display::{Bounds, DisplayList, GroupId, Item, Splice};

/// Each frame checks that every entry is still wanted, so there are no more than this many.
const MAX_ENTRIES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum LayerId {
    Group(GroupId),
    Scroller,
}

/// The picture of a group or a scroller, after any filters that spread pixels.
pub(super) struct KeptLayer {
    /// Groups that were drawn side by side share a surface.
    pub surface: Rc<Surface>,
    /// The target's pixel at the surface's top left.
    origin: [i32; 2],
    /// The target's pixels that this layer may draw on its surface.
    room: Bounds,
    contents: Contents,
    /// The parts of the contents' area that the surface does not have yet.
    stale: Vec<Pixels>,
    /// Whether the surface has nothing worth keeping.
    is_blank: bool,
    /// The index of one of its draws.
    draw: u32,
    /// The last frame in which the contents were brought up to date.
    used: u64,
}

impl KeptLayer {
    pub fn area(&self) -> Pixels {
        self.contents.area
    }

    pub fn has_room(&self) -> bool {
        self.room.intersect(self.area().into()) == self.area().into()
    }

    /// The part of the area that is on the surface.
    pub fn part_in_room(&self) -> Pixels {
        Pixels::nearest(self.room).intersect(self.area())
    }

    /// `area` of the surface, to draw on or to read.
    pub fn layer(&mut self, area: Pixels) -> Layer {
        let clear = std::mem::take(&mut self.is_blank).then_some(wgpu::Color::TRANSPARENT);
        Layer { surface: (*self.surface).clone(), origin: self.origin, area, margin: 0.0, clear }
    }

    /// Returns the stale parts of `area`, which the caller must draw.
    pub fn take_stale(&mut self, area: Pixels) -> Vec<Pixels> {
        let mut taken = Vec::new();
        for stale in std::mem::take(&mut self.stale) {
            let part = stale.intersect(area);
            if part.is_empty() {
                self.stale.push(stale);
            } else {
                self.stale.extend(stale.around(part).into_iter().filter(|rest| !rest.is_empty()));
                taken.push(part);
            }
        }
        taken
    }

    fn advance(&mut self, contents: Contents, Reuse { by: [x, y], mut stale }: Reuse) {
        for &old in &self.stale {
            stale.add(Bounds::from(old).translate(x, y).intersect(contents.area.into()));
        }
        self.stale = stale.rects.into_iter().map(Pixels::nearest).collect();
        self.origin = [self.origin[0] + x as i32, self.origin[1] + y as i32];
        (self.room, self.contents) = (self.room.translate(x, y), contents);
    }

    /// Puts the area at the top left of another surface, and returns the old one.
    fn move_to(&mut self, surface: Rc<Surface>) -> Rc<Surface> {
        let area = self.area();
        (self.origin, self.room) = ([area.x0.into(), area.y0.into()], area.into());
        self.is_blank = true;
        std::mem::replace(&mut self.surface, surface)
    }
}

struct KeptBackdrop {
    surface: Rc<Surface>,
    behind: Behind,
    /// The last frame in which `is_current` was worked out.
    used: u64,
    is_current: bool,
}

#[derive(Default)]
pub(super) struct LayerCache {
    layers: FxHashMap<LayerId, KeptLayer>,
    /// By the index of the draw.
    backdrops: FxHashMap<u32, KeptBackdrop>,
    account: Account,
    frame: u64,
    /// Whether this frame has found nothing more to evict.
    is_crowded: bool,
}

/// Counts the bytes of the surfaces that entries hold.
#[derive(Default)]
struct Account {
    bytes: usize,
    budget: usize,
}

impl Account {
    fn release(&mut self, surface: &Rc<Surface>, pool: &mut Pool) {
        if Rc::strong_count(surface) == 1 {
            self.bytes -= surface.bytes();
            pool.give_back((**surface).clone());
        }
    }
}

impl LayerCache {
    pub fn bytes(&self) -> usize {
        self.account.bytes
    }

    pub fn start_frame(&mut self, budget: usize) {
        (self.frame, self.account.budget, self.is_crowded) = (self.frame + 1, budget, false);
    }

    /// Drops the entries whose draws have left `list`.
    pub fn end_frame(&mut self, list: &DisplayList, pool: &mut Pool) {
        let (frame, draw) = (self.frame, |index: u32| list.draws().get(index as usize));
        self.retain_layers(pool, |id, layer| match id {
            _ if layer.used == frame => true,
            LayerId::Group(id) => draw(layer.draw).is_some_and(|draw| draw.is_in_group(id)),
            LayerId::Scroller => list.scroller().is_some(),
        });
        self.retain_backdrops(pool, |index, _| {
            draw(index).is_some_and(|draw| matches!(draw.items.first(), Some(Item::Backdrop(_))))
        });
    }

    pub fn clear(&mut self, pool: &mut Pool) {
        self.retain_layers(pool, |_, _| false);
        self.retain_backdrops(pool, |_, _| false);
    }

    /// Renumbers the entries' draws.
    pub fn follow(&mut self, splices: &[Splice], pool: &mut Pool) {
        for splice in splices {
            for layer in self.layers.values_mut() {
                layer.draw = splice.follow(layer.draw).unwrap_or(splice.removed.start);
            }
            self.retain_backdrops(pool, |index, _| splice.follow(index).is_some());
            let kept = self.backdrops.drain();
            self.backdrops =
                kept.filter_map(|(index, kept)| Some((splice.follow(index)?, kept))).collect();
        }
    }

    /// Whether a layer is kept and has pixels to reuse. The first call in a frame compares it with
    /// `contents`, which gives them and the index of one of their draws.
    pub fn refresh(
        &mut self,
        id: LayerId,
        pool: &mut Pool,
        contents: impl FnOnce() -> Option<(Contents, u32)>,
    ) -> bool {
        let Some(layer) = self.layers.get_mut(&id) else { return false };
        if std::mem::replace(&mut layer.used, self.frame) == self.frame {
            return true;
        }
        if let Some((contents, draw)) = contents()
            && let Some(reuse) = contents.since(&layer.contents)
        {
            layer.advance(contents, reuse);
            layer.draw = draw;
            return true;
        }
        self.account.release(&layer.surface, pool);
        self.layers.remove(&id);
        false
    }

    /// Removes a layer while it is painted. It must then be given to `put_back` or `discard`.
    pub fn take(&mut self, id: LayerId) -> Option<KeptLayer> {
        self.layers.remove(&id)
    }

    pub fn put_back(&mut self, id: LayerId, layer: KeptLayer) {
        self.layers.insert(id, layer);
    }

    /// Gives up a share of a surface that [`LayerCache::hold`] returned.
    pub fn discard(&mut self, surface: Rc<Surface>, pool: &mut Pool) {
        self.account.release(&surface, pool);
    }

    /// A layer for `contents` that is all stale, if the budget has room.
    pub fn create(
        &mut self,
        (contents, draw): (Contents, u32),
        gpu: &Gpu,
        pool: &mut Pool,
    ) -> Option<KeptLayer> {
        let area = contents.area;
        let surface = self.allocate(area, gpu, pool)?;
        let layer = self.layer(surface, [area.x0.into(), area.y0.into()], (contents, draw));
        Some(KeptLayer { stale: vec![area], is_blank: true, ..layer })
    }

    /// Keeps contents that have just been drawn whole on part of a held surface.
    pub fn adopt(
        &mut self,
        id: LayerId,
        contents: (Contents, u32),
        surface: &Rc<Surface>,
        origin: [i32; 2],
    ) {
        if self.layers.len() < MAX_ENTRIES && !self.layers.contains_key(&id) {
            self.layers.insert(id, self.layer(surface.clone(), origin, contents));
        }
    }

    /// Gives `layer` a blank surface that fits its area, if the budget has room once the old one has
    /// gone. Returns the old one, to be copied from and then discarded.
    pub fn enlarge(
        &mut self,
        layer: &mut KeptLayer,
        gpu: &Gpu,
        pool: &mut Pool,
    ) -> Option<Rc<Surface>> {
        let freed = if Rc::strong_count(&layer.surface) == 1 { layer.surface.bytes() } else { 0 };
        self.account.bytes -= freed;
        let surface = self.allocate(layer.area(), gpu, pool);
        self.account.bytes += freed;
        Some(layer.move_to(surface?))
    }

    /// The kept result of the backdrop filter of the draw at `index`, if it is still right. The
    /// answer holds for the rest of the frame.
    pub fn backdrop(&mut self, store: &Store, list: &DisplayList, index: u32) -> Option<&Surface> {
        let kept = self.backdrops.get_mut(&index)?;
        if std::mem::replace(&mut kept.used, self.frame) != self.frame {
            kept.is_current =
                Behind::of(store, list, index).is_some_and(|now| now.is(&kept.behind));
        }
        kept.is_current.then_some(&kept.surface)
    }

    /// Keeps a backdrop filter's result if there is room, or else gives it back to the pool.
    pub fn keep_backdrop(
        &mut self,
        index: u32,
        surface: Surface,
        pool: &mut Pool,
        behind: impl FnOnce() -> Option<Behind>,
    ) {
        if let Some(old) = self.backdrops.remove(&index) {
            self.discard(old.surface, pool);
        }
        let Some(surface) = self.hold(surface, pool) else { return };
        let Some(behind) = behind() else { return self.discard(surface, pool) };
        let kept = KeptBackdrop { surface, behind, used: self.frame, is_current: true };
        self.backdrops.insert(index, kept);
    }

    /// Counts `surface` against the budget, or else gives it back to the pool.
    pub fn hold(&mut self, surface: Surface, pool: &mut Pool) -> Option<Rc<Surface>> {
        if !self.make_room(surface.bytes(), pool) {
            pool.give_back(surface);
            return None;
        }
        self.account.bytes += surface.bytes();
        Some(Rc::new(surface))
    }

    /// Whether another entry of this size fits, once those that have been idle longest are evicted.
    /// Those of the last frame stay, since this one will probably show them too.
    pub fn make_room(&mut self, bytes: usize, pool: &mut Pool) -> bool {
        while self.account.bytes + bytes > self.account.budget
            || self.layers.len() + self.backdrops.len() >= MAX_ENTRIES
        {
            if self.is_crowded || bytes > self.account.budget {
                return false;
            }
            let layers = self.layers.values().map(|layer| layer.used);
            match layers.chain(self.backdrops.values().map(|kept| kept.used)).min() {
                Some(oldest) if oldest + 1 < self.frame => {
                    self.retain_layers(pool, |_, layer| layer.used > oldest);
                    self.retain_backdrops(pool, |_, kept| kept.used > oldest);
                }
                _ => self.is_crowded = true,
            }
        }
        true
    }

    fn allocate(&mut self, area: Pixels, gpu: &Gpu, pool: &mut Pool) -> Option<Rc<Surface>> {
        let surface = self.make_room(4 * area.area(), pool).then(|| pool.take(gpu, area.size()))?;
        self.hold(surface, pool)
    }

    fn layer(
        &self,
        surface: Rc<Surface>,
        origin: [i32; 2],
        (contents, draw): (Contents, u32),
    ) -> KeptLayer {
        let (room, stale, used) = (contents.area.into(), Vec::new(), self.frame);
        KeptLayer { surface, origin, room, contents, stale, is_blank: false, draw, used }
    }

    fn retain_layers(&mut self, pool: &mut Pool, stays: impl Fn(LayerId, &KeptLayer) -> bool) {
        for (_, layer) in self.layers.extract_if(|&id, layer| !stays(id, layer)) {
            self.account.release(&layer.surface, pool);
        }
    }

    fn retain_backdrops(&mut self, pool: &mut Pool, stays: impl Fn(u32, &KeptBackdrop) -> bool) {
        for (_, kept) in self.backdrops.extract_if(|&index, kept| !stays(index, kept)) {
            self.account.release(&kept.surface, pool);
        }
    }
}
