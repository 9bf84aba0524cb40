//! The encoded form of each of a target's draws, cached from frame to frame.
//!
//! A draw that has only moved or changed colour is *updated*: it keeps its quads, and its rows of
//! the tables are overwritten.
//!
//! A draw is encoded when it is to be painted, if it has otherwise changed or an atlas has lost what
//! it reads. A few such draws are *patched*: they go at the end of the stream, and their old quads
//! are left behind. Many, or too much left behind, make the stream be *rewritten* in paint order,
//! which copies the quads of all other draws.

use std::iter::repeat_n;

use super::encode::{BLOCK, Binding, Context, Progress, Span, read_ahead};
use super::holdings::Holdings;
use super::index::Index;
use super::pixels::Pixels;
use super::stream::Stream;
use crate::display::{Draw, Item, PatchKind, Splice};

#[derive(Default)]
pub(super) struct Store {
    pub stream: Stream,
    pub spans: Vec<Span>,
    pub index: Index,
    /// The target's pixels.
    pub whole: Pixels,
    pub holdings: Holdings,
    /// For each draw, a number that no other has. It changes with the draw's look, but not with its
    /// place or its scope.
    pub versions: Vec<u64>,
    last_version: u64,
    /// The number of draws invalidated since the last patch or rewrite.
    forgotten: usize,
    /// The atlas epoch, if every visible draw is known to be usable during it.
    usable_in: Option<u32>,
    /// The lengths past which the stream is due to be rewritten.
    limits: [u32; 3],
}

/// The pixels of `target` that `draw` can touch.
#[inline]
fn reach(draw: &Draw, target: Pixels) -> Pixels {
    let pixels = Pixels::nearest(draw.bounds).intersect(target);
    if pixels.is_empty() { Pixels::NONE } else { pixels }
}

impl Store {
    /// Updates the `changed` draws, or else invalidates them. An index may repeat.
    pub fn update(
        &mut self,
        cx: &mut Context<'_>,
        draws: &[Draw],
        changed: &[u32],
        kinds: &[PatchKind],
    ) {
        let mut moved = 0;
        for (changed, kinds) in changed.chunks(BLOCK).zip(kinds.chunks(BLOCK)) {
            let block = changed.iter().map(|&index| index as usize).zip(kinds.iter().copied());
            let recolored = block.clone().filter(|&(_, kind)| kind == PatchKind::Recolored);
            read_ahead(recolored.map(|(index, _)| &draws[index]));
            for (index, kind) in block {
                if self.update_draw(cx, index, &draws[index], kind, &mut moved) {
                    cx.stats.draws_updated += 1;
                } else {
                    self.forget(index);
                }
            }
        }
    }

    /// Returns false if the draw must be encoded again. `moved` counts the changes to the index.
    #[inline(always)]
    fn update_draw(
        &mut self,
        cx: &mut Context<'_>,
        index: usize,
        draw: &Draw,
        kind: PatchKind,
        moved: &mut usize,
    ) -> bool {
        if kind != PatchKind::Moved {
            self.last_version += 1;
            self.versions[index] = self.last_version;
        }
        let is_usable = kind != PatchKind::Replaced && self.spans[index].is_usable(cx.atlases);
        if is_usable
            && kind == PatchKind::Recolored
            && self.stream.recolor_plain(cx.baking, &self.spans[index], &draw.items)
        {
            return true;
        }
        let visible = reach(draw, cx.whole);
        if self.index.draws[index] != visible {
            *moved += 1;
            if !self.are_few(*moved) {
                self.index.flatten();
            }
            self.index.set(index, visible);
        }
        let (span, holdings) = (&mut self.spans[index], &mut self.holdings);
        is_usable
            && !visible.is_empty()
            && self.stream.follow(cx, holdings, span, draw, visible)
            && (kind == PatchKind::Moved || self.stream.recolor(cx, holdings, span, draw, visible))
    }

    fn forget(&mut self, index: usize) {
        self.holdings.release(std::mem::take(&mut self.spans[index]).holding);
        if !self.index.draws[index].is_empty() {
            (self.forgotten, self.usable_in) = (self.forgotten + 1, None);
        }
    }

    /// Has `draws`, which look as they did, encoded again when they are next painted.
    pub fn expire(&mut self, draws: &[u32]) {
        for &index in draws {
            let span = &mut self.spans[index as usize];
            if span.progress == Progress::Complete {
                (span.progress, self.usable_in) = (Progress::Partial, None);
            }
        }
    }

    /// Invalidates the draws whose visible pixels change with the target's new size.
    pub fn resize(&mut self, draws: &[Draw], target: Pixels) {
        self.whole = target;
        self.index.flatten();
        for (index, draw) in draws.iter().enumerate() {
            let visible = reach(draw, target);
            if std::mem::replace(&mut self.index.draws[index], visible) != visible {
                self.forget(index);
            }
        }
    }

    pub fn forget_all(&mut self, draws: &[Draw], target: Pixels) {
        (self.whole, self.holdings) = (target, Holdings::default());
        self.spans.clear();
        self.spans.resize(draws.len(), Span::default());
        self.versions.clear();
        self.versions.extend((self.last_version + 1..).take(draws.len()));
        self.last_version += draws.len() as u64;
        self.index.flatten();
        self.index.draws.clear();
        self.index.draws.extend(draws.iter().map(|draw| reach(draw, target)));
        (self.forgotten, self.usable_in, self.limits) = (draws.len(), None, [0; 3]);
    }

    /// Applies a splice of the display list. The caller must then `update` the inserted draws.
    pub fn splice(&mut self, Splice { removed, inserted }: &Splice) {
        let (run, inserted) = (removed.start as usize..removed.end as usize, *inserted as usize);
        for span in self.spans.splice(run.clone(), repeat_n(Span::default(), inserted)) {
            self.holdings.release(span.holding);
        }
        self.versions.splice(run.clone(), repeat_n(0, inserted));
        self.index.flatten();
        self.index.draws.splice(run, repeat_n(Pixels::NONE, inserted));
    }

    /// Whether `count` draws are few enough to patch. A patched draw's quads lie apart from its
    /// neighbours', which can cost two more draw calls.
    fn are_few(&self, count: usize) -> bool {
        count <= self.spans.len() / 8 + 16
    }

    /// The draws in `areas` that need encoding, in order, unless a rewrite is the better way.
    pub fn plan_patch(&mut self, cx: &Context<'_>, found: &mut Vec<u32>) -> Option<Vec<u32>> {
        let (atlases, areas) = (&*cx.atlases, cx.areas);
        if self.usable_in == Some(atlases.epoch()) && !atlases.is_splitting() {
            return Some(Vec::new());
        }
        let has_room = (0..3).all(|part| self.stream.lengths()[part] < self.limits[part]);
        let forgotten = std::mem::take(&mut self.forgotten);
        if !has_room || !self.are_few(forgotten) || atlases.is_splitting() {
            return None;
        }
        let mut patch = Vec::new();
        for &area in areas {
            self.index.search(area, found);
            patch.extend(found.iter().filter(|&&at| !self.spans[at as usize].is_usable(atlases)));
        }
        if patch.is_empty() && areas == [cx.whole] {
            self.usable_in = Some(atlases.epoch());
        }
        patch.sort_unstable();
        patch.dedup();
        self.are_few(patch.len()).then_some(patch)
    }

    pub fn patch(&mut self, cx: &mut Context<'_>, draws: &[Draw], patch: &[u32]) {
        for index in patch.iter().map(|&index| index as usize) {
            let (span, visible) = (&mut self.spans[index], self.index.draws[index]);
            self.stream.encode(cx, &mut self.holdings, span, &draws[index], visible);
        }
    }

    pub fn rewrite(&mut self, cx: &mut Context<'_>, draws: &[Draw]) {
        self.stream.restart();
        let places = self.spans.chunks_mut(BLOCK).zip(self.index.draws.chunks(BLOCK));
        for ((spans, visible), draws) in places.zip(draws.chunks(BLOCK)) {
            let pending =
                draws.iter().zip(&*spans).filter(|(_, span)| span.progress == Progress::Pending);
            read_ahead(pending.map(|(draw, _)| draw));
            for ((span, &visible), draw) in spans.iter_mut().zip(visible).zip(draws) {
                if !span.is_usable(cx.atlases) && cx.areas.iter().any(|area| area.overlaps(visible))
                {
                    self.stream.encode(cx, &mut self.holdings, span, draw, visible);
                } else {
                    self.stream.carry_over(span);
                }
            }
        }
        // The slack grows with the list, so the amortised rewrite cost of a patch is constant.
        let [quads, paints, records] = self.stream.lengths();
        let slack = (quads + draws.len() as u32) / 8 + 1024;
        self.limits = [quads + slack, paints + slack, records + records / 8 + 4 * slack];
        self.stream.quads.reserve_exact(2 * slack as usize);
    }

    pub fn bindings_of(&self, draw: u32) -> &[(u32, Binding)] {
        self.spans[draw as usize].holding.map_or(&[], |id| self.holdings.bindings(id))
    }

    /// Whether the draw at `index` filters what is behind it.
    pub fn has_backdrop(&self, index: u32, draw: &Draw) -> bool {
        let span = &self.spans[index as usize];
        (span.has_bindings || span.progress == Progress::Pending)
            && draw.items.iter().any(|item| matches!(item, Item::Backdrop(_)))
    }

    /// A backdrop filter reads all of its own pixels, so it is redrawn whole or not at all, unless
    /// `is_kept` says that its last result still holds.
    pub fn with_backdrops(
        &self,
        mut area: Pixels,
        draws: &[Draw],
        found: &mut Vec<u32>,
        mut is_kept: impl FnMut(u32) -> bool,
    ) -> Pixels {
        while self.holdings.has_backdrops() {
            self.index.search(area, found);
            let mut grown = area;
            for &draw in &*found {
                for (quad, binding) in self.bindings_of(draw) {
                    if *binding != Binding::Backdrop || is_kept(draw) {
                        continue;
                    }
                    let quad = self.spans[draw as usize].quads.start + quad;
                    grown = grown.union(match draws[draw as usize].margin() {
                        0.0 => self.stream.bounds_of(&self.stream.quads[quad as usize]),
                        _ => self.index.draws[draw as usize],
                    });
                }
            }
            if std::mem::replace(&mut area, grown) == grown {
                break;
            }
        }
        area
    }
}
