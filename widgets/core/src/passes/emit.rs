//! Walks the part of a subtree that is in view, and turns it into draws in paint order.
//!
//! The walk recurses, so its steps are inlined only where an optimiser keeps its stack frames small.

use std::rc::Rc;

use kurbo::Vec2;
use peniko::Color;
use smallvec::SmallVec;

use super::Services;
use crate::display::{Bounds, Draw, Item, Layer, Scope, Scrolled};
use crate::style::{Computed, boxes};
use crate::tree::{DeviceBox, Extent, Flags, Node, PaintCx, Painted, Place, Span, Tree};
use crate::tree::{WidgetId, visit_children, with_stack};

/// A style, a size and the padding, which is all that a box depends on.
type BoxInputs = (*const Computed, [f32; 2], [f32; 4]);

pub(super) struct Emitter<'a, 'b> {
    pub tree: &'a mut Tree,
    services: Services<'b>,
    pub viewport: Place,
    /// The index in the list of the first of `draws`.
    base: u32,
    /// How many splices the list has had.
    splices: u32,
    pub draws: Vec<Draw>,
    pub owners: Vec<WidgetId>,
    /// The largest of the scrollers among `draws` that have scrolled since they were last drawn.
    pub scrolled: Option<Scrolled>,
    items: Vec<Item>,
    no_items: Rc<[Item]>,
    /// The last box that was painted, which siblings that look alike share. No style is dropped
    /// while an emitter lives, so an address names one.
    last_box: Option<(BoxInputs, Rc<[Item]>)>,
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
            last_box: None,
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

    #[inline]
    fn freshen(&mut self, id: WidgetId, size: [f32; 2]) {
        self.services.stats.placed += 1;
        let node = &self.tree[id];
        let outgrown = node.painted.merged != node.is_one_draw();
        if node.flags.contains(Flags::STALE)
            || node.painted.size != size
            || outgrown
            || node.painted.follows_ancestor
        {
            self.repaint(id, size);
        }
    }

    #[inline(never)]
    fn repaint(&mut self, id: WidgetId, size: [f32; 2]) {
        self.services.stats.painted += 1;
        let text_background = self.text_background(id);
        let (scale, items) = (self.viewport.scale, &mut self.items);
        let node = &mut self.tree[id];
        node.flags.remove(Flags::STALE);
        node.painted = Painted { size, ..Painted::default() };
        node.painted.merged = node.is_one_draw();
        node.painted.follows_ancestor = text_background.is_some();
        if !node.style.inherited.visible {
            return;
        }
        let take = |items: &mut Vec<Item>| (!items.is_empty()).then(|| items.drain(..).collect());
        let (padding, mut boxed) = (node.placed.padding.map(|side| side * scale as f32), None);
        let inputs = (Rc::as_ptr(&node.style), size, padding);
        if node.depth > 0 || Self::background(node, scale).components[3] == 0.0 {
            boxed =
                self.last_box.as_ref().filter(|last| last.0 == inputs).map(|last| last.1.clone());
            if boxed.is_none() {
                boxes::paint_box(&node.style, size, scale as f32, padding, items);
                boxed =
                    take(items).inspect(|new: &Rc<_>| self.last_box = Some((inputs, new.clone())));
            }
        }
        let is_panel = |item: &Item| matches!(item, Item::Panel(_));
        node.painted.panel =
            boxed.as_ref().and_then(|boxed| boxed.iter().position(is_panel)?.try_into().ok());
        let mut on_box = |items: &mut Vec<Item>| match boxed.take() {
            Some(boxed) if items.is_empty() => Some(boxed),
            Some(boxed) => Some(boxed.iter().cloned().chain(items.drain(..)).collect()),
            None => take(items),
        };
        let clips = node.clips();
        if clips {
            node.painted.back = on_box(items);
        }
        if !node.flags.contains(Flags::PANEL) {
            let Services { contents, fonts, .. } = &mut self.services;
            let cx = PaintCx::new(node, fonts, items, size, scale);
            contents.paint(id, &mut PaintCx { text_background, ..cx });
        }
        node.painted.has_groups = node.style.look.layers.are_blended();
        for item in &*items {
            let is_text = matches!(item, Item::Glyphs(_));
            node.painted.has_text |= is_text;
            node.painted.has_shapes |= !is_text;
            node.painted.has_groups |= item.has_items();
        }
        if clips {
            node.painted.clipped = take(items);
            node.paint_scroll_bars(scale, items);
        } else if !node.painted.merged {
            node.painted.back = on_box(items);
        }
        boxes::paint_outline(&node.style, size, scale as f32, items);
        if node.painted.merged {
            node.painted.back = on_box(items);
        } else {
            node.painted.front = take(items);
        }
    }

    /// The background of the nearest box with `background-clip: text`, in the pixels of `id`.
    #[inline]
    fn text_background(&self, id: WidgetId) -> Option<Rc<[Rc<Layer>]>> {
        let (inherited, scale) = (&self.tree[id].style.inherited, self.viewport.scale);
        inherited.text_background.as_ref().filter(|_| inherited.text_fill.is_none())?;
        let (mut node, mut corner) = (&self.tree[id], Vec2::ZERO);
        while !node.style.look.fills_text() {
            corner -= node.origin();
            node = &self.tree[node.parent?];
            corner += node.scroll_offset();
        }
        let device = |length: f32| length * scale as f32;
        let corner = [corner.x, corner.y].map(|at| device(at as f32).round());
        let (size, padding) =
            (node.placed.size.map(|side| device(side).round()), node.placed.padding.map(device));
        Some(boxes::text_background(&node.style, corner, size, scale as f32, padding))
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
        let Some(device) = DeviceBox::new(id, &self.tree[id], place) else { return };
        self.freshen(id, device.size);
        self.tree[id].flags -= Flags::PAINT | Flags::MOVED | Flags::RESTACKED;
        let start = self.base + self.draws.len() as u32;
        let mut span = Span { start, splices: self.splices, ..Span::default() };
        self.push_back(id, &device);
        if !self.tree[id].painted.merged {
            with_stack(|| self.push_contents(id, &device, &mut span));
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
        let mut children = SmallVec::<[WidgetId; 8]>::new();
        visit_children(self.tree, node, |extent| device.inside.shows(extent), |c| children.push(c));
        let (below, above) = lifted.split_at(lifted.partition_point(|&(z, ..)| z < 0));

        below.iter().for_each(|(_, id, place)| self.subtree(*id, place));
        match (&self.tree[id].painted.clipped, self.tree[id].painted.has_groups) {
            (Some(items), false) => {
                span.clipped = Some(self.push(id, device.draw(items, &device.inside.scope)))
            }
            (Some(items), true) => self.push_grouped_content(id, device, items.clone()),
            (None, _) => {}
        }
        for &child in &children {
            if self.tree[child].z_index() == 0 {
                self.subtree(child, &device.inside);
            }
        }
        above.iter().for_each(|(_, id, place)| self.subtree(*id, place));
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
