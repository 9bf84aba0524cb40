//! Walks the part of a subtree that is in view, and turns it into draws in paint order.
//!
//! The walk recurses, so its steps are inlined only where an optimiser keeps its stack frames small.

use std::rc::Rc;

use kurbo::{Affine, Vec2};
use peniko::Color;
use smallvec::SmallVec;

use super::Services;
use super::repaint::Boxes;
use crate::display::{Bounds, Draw, Item, Scope, Scrolled};
use crate::style::boxes;
use crate::tree::{DeviceBox, Extent, Flags, Node, Painted, Place, Span, Spot, Tree};
use crate::tree::{WidgetId, visit_children, with_stack};

pub(super) struct Emitter<'a, 'b> {
    pub tree: &'a mut Tree,
    pub(super) services: Services<'b>,
    pub viewport: Place,
    /// The index in the list of the first of `draws`.
    base: u32,
    /// How many splices the list has had.
    splices: u32,
    pub draws: Vec<Draw>,
    pub owners: Vec<WidgetId>,
    /// The largest of the scrollers among `draws` that have scrolled since they were last drawn.
    pub scrolled: Option<Scrolled>,
    pub(super) items: Vec<Item>,
    no_items: Rc<[Item]>,
    pub(super) boxes: Boxes,
}

impl<'a, 'b> Emitter<'a, 'b> {
    pub fn new(
        tree: &'a mut Tree,
        services: Services<'b>,
        viewport: Place,
        draws: Vec<Draw>,
    ) -> Self {
        let (owners, items, no_items) = (Vec::new(), Vec::new(), Rc::from([]));
        Self {
            tree,
            services,
            viewport,
            base: 0,
            splices: 0,
            draws,
            owners,
            scrolled: None,
            items,
            no_items,
            boxes: Boxes::default(),
        }
    }

    pub fn start_at(&mut self, base: u32, splices: u32) {
        (self.base, self.splices) = (base, splices);
        self.draws.clear();
        self.owners.clear();
        self.scrolled = None;
    }

    /// The colour that the list can clear to in place of drawing the root's box, or else
    /// transparent.
    pub fn background(root: &Node, scale: f64) -> Color {
        let mut items = Vec::new();
        boxes::paint_box(&root.style, [1.0; 2], scale as f32, [0.0; 4], &mut items);
        match &items[..] {
            [Item::Panel(panel)]
                if panel.layers.is_none()
                    && panel.border.widths == [0.0; 4]
                    && panel.shape == Bounds::sized(1.0, 1.0).into()
                    && !root.style.look.is_stacking_context() =>
            {
                panel.color
            }
            _ => Color::TRANSPARENT,
        }
    }

    /// The place that a node's ancestors give it, or `None` if they hide it.
    pub fn place_of(&self, id: WidgetId) -> Option<Place> {
        let ancestors: SmallVec<[_; 16]> = self.tree.lineage(id).skip(1).collect();
        ancestors.into_iter().rev().try_fold(self.viewport.clone(), |place, id| {
            Some(DeviceBox::new(id, &self.tree[id], &place)?.inside)
        })
    }

    /// The draws of the three parts of [`Painted`].
    pub fn own_draws(&mut self, id: WidgetId, place: &Place) -> Option<[Option<Draw>; 3]> {
        let device = DeviceBox::new(id, &self.tree[id], place)?;
        self.freshen(id, device.size);
        let Painted { back, clipped, front, .. } = &self.tree[id].painted;
        Some([
            Some(device.draw(back.as_ref().unwrap_or(&self.no_items), &device.scope)),
            clipped.as_ref().map(|items| device.draw(items, &device.inside.scope)),
            front.as_ref().map(|items| device.draw(items, &device.scope)),
        ])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, id: WidgetId, draw: Draw) -> u32 {
        self.draws.push(draw);
        self.owners.push(id);
        self.base + self.draws.len() as u32 - 1
    }

    /// Even an empty box has a draw, so that gaining a background is only a patch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_back(&mut self, id: WidgetId, device: &DeviceBox) {
        let painted = &self.tree[id].painted;
        let items = painted.back.as_ref().unwrap_or(&self.no_items);
        if painted.has_groups || device.grouping.is_some() {
            self.push_grouped_back(id, device, items.clone());
        } else {
            self.push(id, device.draw(items, &device.scope));
        }
    }

    pub fn subtree(&mut self, id: WidgetId, place: &Place) {
        self.subtree_at(id, place, &place.spot);
    }

    /// A plain node changes nothing of its place but the spot, so only that is passed down.
    fn subtree_at(&mut self, id: WidgetId, place: &Place, spot: &Spot) {
        let node = &self.tree[id];
        if !node.style.is_plain || node.flags.contains(Flags::HOLDS_Z) || place.transform.is_some()
        {
            return self.subtree_in_full(id, &place.at(*spot));
        }
        let (snapped, inside) = spot.enter(node, place.scale);
        self.freshen(id, snapped.size);
        let node = &mut self.tree[id];
        if node.painted.has_groups || node.depth == 0 {
            self.services.stats.placed -= 1;
            return self.subtree_in_full(id, &place.at(*spot));
        }
        node.flags -= Flags::PAINT | Flags::MOVED | Flags::RESTACKED;
        let items = node.painted.back.as_ref().unwrap_or(&self.no_items).clone();
        let start = self.base + self.draws.len() as u32;
        node.span = Span { start, end: start + 1, splices: self.splices, ..Span::default() };
        let has_children = !node.children.is_empty();
        self.push(id, Draw::new(items, Affine::translate(snapped.corner), place.scope.clone()));
        if has_children {
            self.push_children(id, place, &inside);
            self.tree[id].span.end = self.base + self.draws.len() as u32;
        }
    }

    /// Pushes the children that are in view, but for those that a `z-index` lifts out.
    #[inline(always)]
    fn push_children(&mut self, id: WidgetId, place: &Place, spot: &Spot) {
        let node = &self.tree[id];
        if let [only] = node.children[..]
            && let child = &self.tree[only]
            && child.children.is_empty()
            && child.style.is_plain
        {
            if spot.shows(&child.extent) {
                self.subtree_at(only, place, spot);
            }
            return;
        }
        self.push_each_child(id, place, spot);
    }

    #[inline(never)]
    fn push_each_child(&mut self, id: WidgetId, place: &Place, spot: &Spot) {
        let mut children = SmallVec::<[WidgetId; 8]>::new();
        let is_drawn = |extent: &Extent| spot.shows(extent);
        visit_children(self.tree, &self.tree[id], is_drawn, |child| children.push(child));
        // Siblings are mostly alike, so the first gives an estimate for all.
        let has_children = children.first().is_some_and(|&id| !self.tree[id].children.is_empty());
        let expected = children.len() << u32::from(has_children);
        self.draws.reserve(expected);
        self.owners.reserve(expected);
        let holds_z = self.tree[id].flags.contains(Flags::HOLDS_Z);
        with_stack(|| {
            for &child in &children {
                if !holds_z || self.tree[child].z_index() == 0 {
                    self.subtree_at(child, place, spot);
                }
            }
        });
    }

    #[inline(never)]
    fn subtree_in_full(&mut self, id: WidgetId, place: &Place) {
        let Some(device) = DeviceBox::new(id, &self.tree[id], place) else { return };
        self.freshen(id, device.size);
        self.tree[id].flags -= Flags::PAINT | Flags::MOVED | Flags::RESTACKED;
        let start = self.base + self.draws.len() as u32;
        let mut span = Span { start, splices: self.splices, ..Span::default() };
        self.push_back(id, &device);
        if !self.tree[id].painted.merged {
            self.push_contents(id, &device, &mut span);
        }
        if device.grouping.is_some() {
            self.push_cutters(id, &device);
        }
        self.tree[id].span = Span { end: self.base + self.draws.len() as u32, ..span };
    }

    /// Pushes the draws that follow the box of a node that clips or has children.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_contents(&mut self, id: WidgetId, device: &DeviceBox, span: &mut Span) {
        if self.tree[id].extra.is_some() {
            self.note_scroll(id, &device.inside);
        }
        let (node, mut lifted) = (&self.tree[id], Vec::new());
        if node.flags.contains(Flags::HOLDS_Z) && node.is_stacking_context() {
            self.collect_lifted(node, &device.inside, &mut lifted);
            lifted.sort_by_key(|&(z, ..)| z);
        }
        let (below, above) = lifted.split_at(lifted.partition_point(|&(z, ..)| z < 0));

        below.iter().for_each(|(_, id, place)| with_stack(|| self.subtree(*id, place)));
        match (&self.tree[id].painted.clipped, self.tree[id].painted.has_groups) {
            (Some(items), false) => {
                span.clipped = Some(self.push(id, device.draw(items, &device.inside.scope)))
            }
            (Some(items), true) => self.push_grouped_content(id, device, items.clone()),
            (None, _) => {}
        }
        self.push_each_child(id, &device.inside, &device.inside.spot);
        above.iter().for_each(|(_, id, place)| with_stack(|| self.subtree(*id, place)));
        if let Some(items) = &self.tree[id].painted.front {
            span.front = Some(self.push(id, device.draw(items, &device.scope)));
        }
    }

    #[inline(never)]
    fn note_scroll(&mut self, id: WidgetId, inside: &Place) {
        let scroll = &mut self.tree[id].extra().scroll;
        let offset = (scroll.offset * inside.scale).round();
        let by = std::mem::replace(&mut scroll.drawn_at, offset) - offset;
        let size = |scope: &Scope| scope.bounds.width() * scope.bounds.height();
        if let Some(scope) = inside.scope.as_ref().filter(|_| by != Vec2::ZERO)
            && self.scrolled.as_ref().is_none_or(|other| size(&other.scope) < size(scope))
        {
            self.scrolled = Some(Scrolled { scope: scope.clone(), by });
        }
    }

    /// Finds the descendants that a `z-index` takes out of tree order. It does not look inside
    /// nested stacking contexts.
    fn collect_lifted(&self, node: &Node, place: &Place, out: &mut Vec<(i32, WidgetId, Place)>) {
        let wanted = |extent: &Extent| extent.reorders && place.shows(extent);
        visit_children(self.tree, node, wanted, |id| match &self.tree[id] {
            child if child.z_index() != 0 => out.push((child.z_index(), id, place.clone())),
            child => {
                if let Some(device) = DeviceBox::new(id, child, place) {
                    with_stack(|| self.collect_lifted(child, &device.inside, out));
                }
            }
        });
    }
}
