//! Walks the part of a subtree that is in view, and turns it into draws in paint order.
//!
//! Positions add up in f64 and unsnapped; each edge is snapped once, here. The walk recurses, so
//! its steps are inlined only where an optimiser keeps its stack frames small.

use std::rc::Rc;

use kurbo::{Affine, Rect, Vec2};
use peniko::Color;
use smallvec::SmallVec;

use crate::boxes;
use crate::display::{Bounds, Draw, Effect, Item, Scope};
use crate::style::Computed;
use crate::text::Fonts;
use crate::tree::{Extent, Flags, Node, Painted, Span, Tree, WidgetId, visit_children};
use crate::ui::FrameStats;
use crate::widget::PaintCx;

/// Snapping and anti-aliasing move an edge by less than this many device pixels.
const CULL_MARGIN: f64 = 2.0;

/// Where a node's children go.
#[derive(Clone)]
pub(super) struct Place {
    /// The origin of their coordinates, in device pixels before `transform`.
    offset: Vec2,
    scale: f64,
    transform: Option<Affine>,
    scope: Option<Rc<Scope>>,
    /// What can be seen, in their coordinates.
    view: Rect,
}

impl Place {
    pub fn viewport(pixels: [u32; 2], scale: f64) -> Self {
        let view = Rect::new(0.0, 0.0, pixels[0].into(), pixels[1].into());
        let view = view.inflate(CULL_MARGIN, CULL_MARGIN).scale_from_origin(scale.recip());
        Self { offset: Vec2::ZERO, scale, transform: None, scope: None, view }
    }

    #[inline]
    pub fn shows(&self, extent: &Extent) -> bool {
        self.view.overlaps(extent.rect) && !extent.is_nothing() && self.view.x0 < self.view.x1
    }
}

/// A node's border box on the target.
struct Frame {
    size: [f32; 2],
    to_target: Affine,
    /// The scope of the box itself, and the place of all that is inside it.
    scope: Option<Rc<Scope>>,
    inside: Place,
}

/// As browsers do: to the nearest 1/64, then half up.
#[inline]
fn snap(edge: f64) -> f64 {
    // A cast is quicker than `floor`, which baseline x86-64 lacks.
    let raised = edge + 32.5 / 64.0;
    let whole = raised as i64 as f64;
    if whole > raised { whole - 1.0 } else { whole }
}

impl Frame {
    /// `None` if nothing of the node can show.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(id: WidgetId, node: &Node, place: &Place) -> Option<Self> {
        let look = &node.style.look;
        if look.opacity <= 0.0 || !node.is_displayed() {
            return None;
        }
        let (scale, origin) = (place.scale, node.origin());
        let near = place.offset + origin * scale;
        let far = near + node.placed.size().to_vec2() * scale;
        let corner = Vec2::new(snap(near.x), snap(near.y));
        let size = [(snap(far.x) - corner.x) as f32, (snap(far.y) - corner.y) as f32];

        let (mut transform, mut view) = (place.transform, place.view - origin);
        if let Some(own) = node.transform() {
            let inverse = Some(own.inverse()).filter(Affine::is_finite)?;
            let margin = CULL_MARGIN / scale;
            view = inverse.transform_rect_bbox(view).inflate(margin, margin);
            let from_local = Affine::scale(scale).then_translate(corner);
            let own = from_local * own * from_local.inverse();
            transform = Some(transform.map_or(own, |outer| outer * own));
        }
        let to_target = match transform {
            None => Affine::translate(corner),
            Some(transform) => Some(transform.pre_translate(corner)).filter(is_drawable)?,
        };

        let mut scope = place.scope.clone();
        if look.opacity < 1.0 {
            let group = Effect::Group { id: id.to_bits(), opacity: look.opacity };
            scope = Some(Scope::new(scope, group));
        }
        let mut inside = Place { offset: near, scale, transform, scope: scope.clone(), view };
        if node.clips() {
            let shape = boxes::padding_shape(&node.style, size, scale as f32);
            let clip = Effect::Clip { shape, transform: to_target };
            inside.scope = Some(Scope::new(scope.clone(), clip));
            let margin = CULL_MARGIN / scale;
            let scroll = node.scroll_offset();
            inside.view =
                view.intersect(node.placed.padding_box().inflate(margin, margin)) + scroll;
            // Whole pixels, so that scrolling never changes a snapped size.
            inside.offset -= (scroll * scale).round();
        }
        Some(Self { size, to_target, scope, inside })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw(&self, items: &Rc<[Item]>, scope: &Option<Rc<Scope>>) -> Draw {
        Draw::new(items.clone(), self.to_target, scope.clone())
    }
}

/// Whether a transform and its inverse both fit the renderer's f32.
fn is_drawable(transform: &Affine) -> bool {
    let fits = |transform: Affine| transform.as_coeffs().iter().all(|value| value.abs() < 1e12);
    fits(*transform) && fits(transform.inverse())
}

/// A style, a size and the padding, which is all that a box depends on.
type BoxInputs = (*const Computed, [f32; 2], [f32; 4]);

pub(super) struct Emitter<'a> {
    pub tree: &'a mut Tree,
    fonts: &'a mut Fonts,
    stats: &'a mut FrameStats,
    viewport: Place,
    /// The index in the list of the first of `draws`.
    base: u32,
    pub draws: Vec<Draw>,
    pub owners: Vec<WidgetId>,
    items: Vec<Item>,
    no_items: Rc<[Item]>,
    /// The last box that was painted, which siblings that look alike share. No style is dropped
    /// while an emitter lives, so an address names one.
    last_box: Option<(BoxInputs, Rc<[Item]>)>,
}

impl<'a> Emitter<'a> {
    pub fn new(
        tree: &'a mut Tree,
        fonts: &'a mut Fonts,
        stats: &'a mut FrameStats,
        viewport: Place,
        draws: Vec<Draw>,
    ) -> Self {
        let (owners, items, no_items) = (Vec::new(), Vec::new(), Rc::from([]));
        Self {
            tree,
            fonts,
            stats,
            viewport,
            base: 0,
            draws,
            owners,
            items,
            no_items,
            last_box: None,
        }
    }

    pub fn start_at(&mut self, base: u32) {
        self.base = base;
        self.draws.clear();
        self.owners.clear();
    }

    /// The colour that stands in for the box of a window's root, or transparent if none can.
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
            Some(Frame::new(id, &self.tree[id], &place)?.inside)
        })
    }

    /// The draws of the three parts of [`Painted`].
    pub fn own_draws(&mut self, id: WidgetId, place: &Place) -> Option<[Option<Draw>; 3]> {
        let frame = Frame::new(id, &self.tree[id], place)?;
        self.freshen(id, frame.size);
        let Painted { back, clipped, front, .. } = &self.tree[id].painted;
        Some([
            Some(frame.draw(back.as_ref().unwrap_or(&self.no_items), &frame.scope)),
            clipped.as_ref().map(|items| frame.draw(items, &frame.inside.scope)),
            front.as_ref().map(|items| frame.draw(items, &frame.scope)),
        ])
    }

    #[inline]
    fn freshen(&mut self, id: WidgetId, size: [f32; 2]) {
        self.stats.placed += 1;
        let node = &self.tree[id];
        let outgrown = node.painted.merged != (node.children.is_empty() && !node.clips());
        if node.flags.contains(Flags::STALE) || node.painted.size != size || outgrown {
            self.repaint(id, size);
        }
    }

    #[inline(never)]
    fn repaint(&mut self, id: WidgetId, size: [f32; 2]) {
        self.stats.painted += 1;
        let (scale, items) = (self.viewport.scale, &mut self.items);
        let node = &mut self.tree[id];
        node.flags.remove(Flags::STALE);
        node.painted = Painted { size, ..Painted::default() };
        node.painted.merged = !node.clips() && node.children.is_empty();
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
        let mut on_box = |items: &mut Vec<Item>| match boxed.take() {
            Some(boxed) if items.is_empty() => Some(boxed),
            Some(boxed) => Some(boxed.iter().cloned().chain(items.drain(..)).collect()),
            None => take(items),
        };
        let clips = node.clips();
        if clips {
            node.painted.back = on_box(items);
        }
        let scroll = node.scroll_offset();
        if let Some(widget) = &mut node.widget {
            let (style, placed, states) = (&node.style, node.placed, node.states);
            let fonts = &mut *self.fonts;
            widget.paint(&mut PaintCx { fonts, items, style, placed, states, size, scale, scroll });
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, id: WidgetId, draw: Draw) -> u32 {
        self.draws.push(draw);
        self.owners.push(id);
        self.base + self.draws.len() as u32 - 1
    }

    /// Even an empty box has a draw, so that gaining a background is only a patch. A backdrop blur
    /// goes outside the node's own opacity group, which has nothing in it yet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_back(&mut self, id: WidgetId, frame: &Frame, place: &Place) {
        let node = &self.tree[id];
        let items = node.painted.back.as_ref().unwrap_or(&self.no_items);
        if node.style.look.opacity < 1.0
            && let [backdrop @ Item::Backdrop(_), rest @ ..] = &**items
        {
            let (backdrop, rest) = ([backdrop.clone()].into(), rest.into());
            self.push(id, frame.draw(&backdrop, &place.scope));
            self.push(id, frame.draw(&rest, &frame.scope));
        } else {
            self.push(id, frame.draw(items, &frame.scope));
        }
    }

    pub fn subtree(&mut self, id: WidgetId, place: &Place) {
        let Some(frame) = Frame::new(id, &self.tree[id], place) else { return };
        self.freshen(id, frame.size);
        let mut span = Span { start: self.base + self.draws.len() as u32, ..Span::default() };
        self.push_back(id, &frame, place);
        if !self.tree[id].painted.merged {
            self.push_contents(id, &frame, &mut span);
        }
        self.tree[id].span = Span { end: self.base + self.draws.len() as u32, ..span };
    }

    /// All that follows the box of a node that clips or has children.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_contents(&mut self, id: WidgetId, frame: &Frame, span: &mut Span) {
        let (node, mut lifted) = (&self.tree[id], Vec::new());
        if node.flags.contains(Flags::HOLDS_Z) && node.is_stacking_context() {
            self.collect_lifted(node, &frame.inside, &mut lifted);
            lifted.sort_by_key(|&(z, ..)| z);
        }
        let mut children = SmallVec::<[WidgetId; 8]>::new();
        visit_children(self.tree, node, |extent| frame.inside.shows(extent), |c| children.push(c));
        let (below, above) = lifted.split_at(lifted.partition_point(|&(z, ..)| z < 0));

        below.iter().for_each(|(_, id, place)| self.subtree(*id, place));
        if let Some(items) = &self.tree[id].painted.clipped {
            span.clipped = Some(self.push(id, frame.draw(items, &frame.inside.scope)));
        }
        for &child in &children {
            if self.tree[child].z_index() == 0 {
                self.subtree(child, &frame.inside);
            }
        }
        above.iter().for_each(|(_, id, place)| self.subtree(*id, place));
        if let Some(items) = &self.tree[id].painted.front {
            span.front = Some(self.push(id, frame.draw(items, &frame.scope)));
        }
    }

    /// Finds the descendants that a `z-index` takes out of tree order, up to inner contexts.
    fn collect_lifted(&self, node: &Node, place: &Place, out: &mut Vec<(i32, WidgetId, Place)>) {
        let wanted = |extent: &Extent| extent.reorders && place.shows(extent);
        visit_children(self.tree, node, wanted, |id| match &self.tree[id] {
            child if child.z_index() != 0 => out.push((child.z_index(), id, place.clone())),
            child => {
                if let Some(frame) = Frame::new(id, child, place) {
                    self.collect_lifted(child, &frame.inside, out);
                }
            }
        });
    }
}
