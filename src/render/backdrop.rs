//! Paints what lies behind a panel through its filters, and keeps the result while that is the same.

use std::rc::Rc;

use kurbo::{Affine, Vec2};
use peniko::Color;

use super::batch::Batch;
use super::filters::{Filtering, Patch, with_margin};
use super::layer_contents::Member;
use super::painter::Painter;
use super::pixels::Pixels;
use super::store::Store;
use super::texture::Surface;
use crate::display::{Bounds, DisplayList, Filter, FilterFrame, Item, Shape};

/// All that the result of a backdrop filter depends on.
pub(super) struct Behind {
    setting: Setting,
    members: Vec<Member>,
}

#[derive(PartialEq)]
struct Setting {
    shape: Shape,
    filters: Rc<[Filter]>,
    transform: Affine,
    visible: Pixels,
    /// The nesting of the layer that is read.
    depth: u16,
    background: Color,
}

impl Behind {
    /// Returns `None` if the result for the encoded draw at `index` cannot be kept.
    pub fn of(store: &Store, list: &DisplayList, index: u32) -> Option<Self> {
        let (draws, span) = (list.draws(), &store.spans[index as usize]);
        let (draw, visible) = (&draws[index as usize], store.index.draws[index as usize]);
        // Items before the backdrop would be behind it too.
        let Some(Item::Backdrop(backdrop)) = draw.items.first() else { return None };
        if draw.margin() > 0.0 || backdrop.filters.iter().any(Filter::is_animated) {
            return None;
        }
        // A lower backdrop brings in the draws that are behind any part of it.
        let (mut area, mut found) = (visible, Vec::new());
        loop {
            store.index.search(area, &mut found);
            found.truncate(found.partition_point(|&lower| lower < index));
            let lower = found.iter().filter(|&&at| store.has_backdrop(at, &draws[at as usize]));
            let grown = lower.fold(area, |area, &at| area.union(store.index.draws[at as usize]));
            if std::mem::replace(&mut area, grown) == grown {
                break;
            }
        }
        let member = |at: u32| Member::of(store, list, at, draws[at as usize].scopes().count());
        let setting = Setting {
            shape: backdrop.shape,
            filters: backdrop.filters.clone(),
            transform: draw.transform,
            visible,
            depth: span.groups.saturating_sub(backdrop.own_groups.into()),
            background: list.background(),
        };
        Some(Self { setting, members: found.into_iter().map(member).collect() })
    }

    pub fn is(&self, old: &Self) -> bool {
        self.setting == old.setting
            && self.members.len() == old.members.len()
            && self.members.iter().zip(&old.members).all(|(new, old)| new.follows(old, Vec2::ZERO))
    }
}

impl Painter<'_> {
    /// Draws the quad at `index`, which is the backdrop of `draw`.
    pub fn paint_backdrop(&mut self, draw: u32, index: u32) {
        let (store, list) = (self.store, self.list);
        let quad = &store.stream.quads[index as usize];
        let (batch, pixels) = (Batch::new(index, quad, None), store.stream.bounds_of(quad));
        if !pixels.overlaps(self.recorder.top.area) {
            return;
        }
        if let Some(kept) = self.layers.backdrop(store, list, draw) {
            let source = kept.source.clone();
            self.stats.layers_reused += 1;
            return self.submit_batch(batch, Some(source));
        }
        let filtered = self.filter_backdrop(draw, pixels);
        self.submit_batch(batch, Some(filtered.source.clone()));
        let is_whole = self.recorder.top.area.holds(pixels);
        let behind = || Behind::of(store, list, draw).filter(|_| is_whole);
        self.layers.keep_backdrop(draw, filtered, &mut self.resources.pool, behind);
    }

    /// What lies behind `pixels` of the top layer, through the filters of the draw's backdrop.
    fn filter_backdrop(&mut self, index: u32, pixels: Pixels) -> Surface {
        let draw = &self.list.draws()[index as usize];
        let backdrop = draw.items.iter().find_map(|item| match item {
            Item::Backdrop(backdrop) => Some(backdrop),
            _ => None,
        });
        let backdrop = backdrop.expect("only a backdrop is bound as one");
        let (margin, behind) =
            (self.recorder.top.margin, self.recorder.layer(backdrop.own_groups.into()));
        let by = margin - behind.margin;
        let mut seen = Pixels::nearest(Bounds::from(pixels).translate(-by, -by));
        if behind.margin == 0.0 {
            seen = seen.intersect(self.store.index.draws[index as usize]);
        }
        let seen = Some(seen.intersect(behind.area)).filter(|seen| !seen.is_empty());
        let patch = seen.map(|seen| Patch::of(behind, seen).moved([by; 2]));

        let (shape, transform) = (backdrop.shape, draw.transform);
        let frame = with_margin(FilterFrame { shape, ink: shape.rect, transform }, margin);
        let filters: Vec<_> = backdrop.filters.iter().map(|each| each.placed(transform)).collect();
        let area = Bounds::from(self.fitting(pixels));
        let mut filtering =
            Filtering::new(self.gpu, &mut self.recorder, &mut self.resources.pool, area);
        let patch = patch.and_then(|mut patch| {
            patch.is_endless = true;
            filtering.run(patch, &filters, &frame, area)
        });
        self.stats.layers += 1;
        filtering.into_surface(patch, area)
    }
}
