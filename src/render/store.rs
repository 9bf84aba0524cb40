//! The encoded form of each of a target's draws, cached from frame to frame.
//!
//! A draw is encoded when it is to be painted, if it has changed or an atlas has lost what it
//! reads. A few such draws are *patched*: they go at the end of the stream, and their old quads
//! are left behind. Many, or too much left behind, make the stream be *rewritten* in paint order,
//! which copies the quads of all other draws.

use std::iter::repeat_n;

use super::atlas::Atlases;
use super::encode::{Binding, Context, Span};
use super::holdings::Holdings;
use super::index::Index;
use super::pixels::Pixels;
use super::stream::Stream;
use crate::display::{Draw, Splice};

#[derive(Default)]
pub(super) struct Store {
    pub stream: Stream,
    pub spans: Vec<Span>,
    pub index: Index,
    pub holdings: Holdings,
    /// The number of draws invalidated since the last patch or rewrite.
    forgotten: usize,
    /// The number of leading draws that the latest rewrite has reached.
    rewritten: usize,
    /// The numbers of quads and record texels past which the stream is due to be rewritten.
    limits: [usize; 2],
}

/// The pixels of `target` that `draw` can touch.
#[inline]
fn reach(draw: &Draw, target: Pixels) -> Pixels {
    let pixels = Pixels::nearest(draw.bounds).intersect(target);
    if pixels.is_empty() { Pixels::NONE } else { pixels }
}

impl Store {
    /// Invalidates the encoding of the `changed` draws. An index may repeat. If so many changed
    /// that a rewrite is due, draws marked in `kept_items` have their quads translated instead.
    pub fn forget(&mut self, draws: &[Draw], changed: &[u32], kept_items: &[bool], target: Pixels) {
        self.forgotten += changed.len();
        // Translating quads in place needs a rewrite, since only that uploads them again.
        let will_rewrite = !self.are_few(self.forgotten);
        if will_rewrite {
            self.index.flatten();
        }
        for (index, &kept_items) in changed.iter().map(|&index| index as usize).zip(kept_items) {
            let (draw, span) = (&draws[index], &mut self.spans[index]);
            let reaches = [self.index.draws[index], reach(draw, target)];
            if !(will_rewrite && kept_items && self.stream.follow(span, draw, reaches).is_some()) {
                self.holdings.release(std::mem::take(span).holding);
            }
            self.index.set(index, reaches[1]);
        }
    }

    /// Invalidates the draws whose visible pixels change with the target's new size.
    pub fn resize(&mut self, draws: &[Draw], target: Pixels) {
        self.index.flatten();
        for ((draw, span), known) in draws.iter().zip(&mut self.spans).zip(&mut self.index.draws) {
            if std::mem::replace(known, reach(draw, target)) != *known {
                self.holdings.release(std::mem::take(span).holding);
                self.forgotten += 1;
            }
        }
    }

    pub fn forget_all(&mut self, draws: &[Draw], target: Pixels) {
        self.holdings = Holdings::default();
        self.spans.clear();
        self.spans.resize(draws.len(), Span::default());
        self.index.flatten();
        self.index.draws.clear();
        self.index.draws.extend(draws.iter().map(|draw| reach(draw, target)));
        (self.forgotten, self.limits) = (draws.len(), [0; 2]);
    }

    /// Applies a splice of the display list. The caller must then `forget` the inserted draws.
    pub fn splice(&mut self, Splice { removed, inserted }: &Splice) {
        let (run, inserted) = (removed.start as usize..removed.end as usize, *inserted as usize);
        for span in self.spans.splice(run.clone(), repeat_n(Span::default(), inserted)) {
            self.holdings.release(span.holding);
        }
        self.index.flatten();
        self.index.draws.splice(run, repeat_n(Pixels::NONE, inserted));
    }

    /// Whether `count` draws are few enough to patch. A patched draw's quads lie apart from its
    /// neighbours', which can cost two more draw calls.
    fn are_few(&self, count: usize) -> bool {
        count <= self.spans.len() / 8 + 16
    }

    /// The draws in `areas` that need encoding, in order, unless a rewrite is the better way.
    pub fn plan_patch(
        &mut self,
        atlases: &Atlases,
        areas: &[Pixels],
        found: &mut Vec<u32>,
    ) -> Option<Vec<u32>> {
        let has_room = (0..2).all(|part| self.stream.lengths()[part] < self.limits[part]);
        let forgotten = std::mem::take(&mut self.forgotten);
        if !has_room || !self.are_few(forgotten) || atlases.is_splitting() {
            return None;
        }
        let mut patch = Vec::new();
        for &area in areas {
            self.index.search(area, found);
            patch.extend(found.iter().filter(|&&at| !self.spans[at as usize].is_usable(atlases)));
        }
        patch.sort_unstable();
        patch.dedup();
        self.are_few(patch.len()).then_some(patch)
    }

    pub fn patch(&mut self, cx: &mut Context<'_>, draws: &[Draw], patch: &[u32]) {
        for index in patch.iter().map(|&index| index as usize) {
            let (span, visible) = (&mut self.spans[index], self.index.draws[index]);
            self.holdings.release(span.holding);
            *span = self.stream.encode(cx, &mut self.holdings, &draws[index], visible);
        }
    }

    pub fn start_rewrite(&mut self) {
        self.stream.restart();
        self.rewritten = 0;
    }

    /// Goes on with a rewrite, to the end of `draws`.
    pub fn rewrite(&mut self, cx: &mut Context<'_>, draws: &[Draw]) {
        let start = std::mem::replace(&mut self.rewritten, draws.len());
        let places = self.spans[start..].iter_mut().zip(&self.index.draws[start..]);
        for (index, (span, &visible)) in (start..draws.len()).zip(places) {
            if !span.is_usable(cx.atlases) && cx.areas.iter().any(|area| area.overlaps(visible)) {
                self.holdings.release(span.holding);
                Draw::prefetch(&draws[index + 1..]);
                *span = self.stream.encode(cx, &mut self.holdings, &draws[index], visible);
            } else {
                self.stream.carry_over(span);
            }
        }
        // The slack grows with the list, so the amortised rewrite cost of a patch is constant.
        let [quads, records] = self.stream.lengths();
        let slack = (quads + draws.len()) / 8 + 1024;
        self.limits = [quads + slack, records + records / 8 + 4 * slack];
        self.stream.quads.reserve_exact(2 * slack);
    }

    pub fn bindings_of(&self, draw: u32) -> &[(u32, Binding)] {
        self.spans[draw as usize].holding.map_or(&[], |id| self.holdings.bindings(id))
    }

    /// A backdrop filter reads all of its own pixels, so it is redrawn whole or not at all.
    pub fn with_backdrops(&self, mut area: Pixels, found: &mut Vec<u32>) -> Pixels {
        while self.holdings.has_backdrops() {
            self.index.search(area, found);
            let mut grown = area;
            for &draw in &*found {
                for (quad, binding) in self.bindings_of(draw) {
                    let quad = self.spans[draw as usize].first + quad;
                    grown = grown.union(match binding {
                        Binding::Backdrop { is_on_target: true } => {
                            self.stream.quads[quad as usize].bounds
                        }
                        Binding::Backdrop { .. } => self.index.draws[draw as usize],
                        _ => continue,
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
