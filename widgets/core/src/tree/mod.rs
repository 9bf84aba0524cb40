//! The arena of nodes, where each is, and the queues that say which need work.

mod absolutes;
mod access_cx;
mod access_parts;
mod children;
mod class_users;
mod device_box;
mod drawing;
mod element;
mod geometry;
mod hit;
mod index;
mod layers;
mod layout_cache;
mod layout_cx;
mod layout_key;
mod measure_cx;
mod nested_cx;
mod node;
mod paint_cx;
mod paint_limits;
mod picture_cx;
mod queue;
mod recolor;
mod role;
mod scroll;
mod scroll_bar;
#[cfg(feature = "svg")]
mod svg_cx;
mod tail;
mod text_cx;
mod variables;
mod viewport;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use kurbo::Rect;
use rustc_hash::FxHashSet;
use slotmap::SlotMap;

pub(crate) use absolutes::Absolutes;
pub use access_cx::{AccessCx, Axis, SortOrder};
pub(crate) use access_parts::{AccessParts, FIRST_PART_KEY, HOLDER_KEY, part_key_of};
pub(crate) use children::Reordering;
pub(crate) use class_users::ClassUsers;
pub(crate) use device_box::{DeviceBox, Place, Spot, is_drawable};
pub(crate) use drawing::Drawing;
pub(crate) use element::{SizeUsers, TreeElement};
pub(crate) use geometry::Placed;
pub(crate) use index::{ChildIndex, Extent, visit_children};
pub(crate) use layers::{Cutting, Grouping};
pub(crate) use layout_cache::{DirtyNode, LayoutCache, LayoutRequester};
pub(crate) use layout_cx::Container;
pub use layout_cx::LayoutCx;
pub(crate) use layout_key::LayoutKey;
pub use measure_cx::{MeasureCx, Measured, Space};
pub(crate) use node::InputError;
pub use node::WidgetId;
pub(crate) use node::{
    Classes, Extra, Flags, FocusScope, Group, Node, NodeKey, Painted, Pin, Rare, Span, SpanBox,
};
pub use paint_cx::PaintCx;
pub(crate) use queue::{DepthQueue, NodeQueue};
pub use role::Role;
pub(crate) use scroll::Scroll;
pub(crate) use scroll_bar::BarDrag;
pub(crate) use tail::{Deferral, Deferring, Tail, VIEW_MARGIN};
pub use text_cx::TextSelection;
pub(crate) use text_cx::aligned_text;
pub use variables::StyleVariables;
pub use viewport::WindowId;
pub(crate) use viewport::{Viewport, WindowKey};

pub(crate) use crate::display::with_stack;
use crate::style::{LayoutStyle, Memo, Reach, Step};
use crate::text::TextLayout;

/// How deeply widgets can nest. Layout recurses, so this bounds the stack.
pub(crate) const MAX_DEPTH: usize = 256;

/// The widgets inside the nodes. The passes reach widgets only through this trait.
pub(crate) trait Contents {
    fn measure(&mut self, id: WidgetId, cx: &mut MeasureCx<'_>, space: Space) -> Measured;
    /// Takes a widget out of its slot, until it is given back.
    fn lend(&mut self, id: WidgetId) -> Option<Box<dyn Container>>;
    fn give_back(&mut self, id: WidgetId, container: Box<dyn Container>);
    fn paint(&mut self, id: WidgetId, cx: &mut PaintCx<'_>);
    fn access(&mut self, id: WidgetId, cx: &mut AccessCx<'_>);
    fn text_layout(&mut self, id: WidgetId) -> Option<&mut TextLayout>;
}

/// A node that has a queue's flag is in that queue, unless it is [parked](tail) or its parent has yet
/// to be styled. Queues may also hold nodes that have lost the flag, or have been removed.
#[derive(Default)]
pub(crate) struct Tree {
    pub nodes: SlotMap<NodeKey, Node>,
    pub viewports: SlotMap<WindowKey, Viewport>,
    /// Parents whose children may be removed or misnumbered, until [`Tree::tidy`].
    untidy: Vec<WidgetId>,
    pub restyle: DepthQueue,
    pub relayout: DepthQueue,
    pub rebound: DepthQueue,
    pub hooks: Vec<WidgetId>,
    /// Pending style invalidations: each changed node, with the path to the nodes that it may
    /// restyle.
    pub changed: Vec<(WidgetId, Rc<Step>)>,
    /// Whether any style rule depends on the order of children.
    pub minds_order: bool,
    /// If `minds_order`, the parents whose children changed.
    pub sibling_changes: Vec<Reordering>,
    pub memo: Memo,
    pub class_users: ClassUsers,
    pub size_users: SizeUsers,
    /// The containers whose size has changed, and whether each had one before.
    pub resized: Vec<(WidgetId, bool)>,
    /// The removed nodes that are still drawn, each with the microsecond when it is freed, once
    /// known.
    pub leaving: Vec<(WidgetId, Option<f64>)>,
    /// The nodes that are sticky or fixed, and any that have been until lately.
    pub pinned: FxHashSet<WidgetId>,
    pub deferral: Deferral,
    /// How many layout passes have begun.
    pub layout_passes: u32,
    /// Whether anything reads the accessibility tree. Until then its queues stay empty.
    pub accessible: bool,
}

impl Index<WidgetId> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, id: WidgetId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<WidgetId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: WidgetId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

impl Tree {
    pub fn get(&self, id: WidgetId) -> Option<&Node> {
        self.nodes.get(id.0)
    }

    pub fn get_mut(&mut self, id: WidgetId) -> Option<&mut Node> {
        self.nodes.get_mut(id.0)
    }

    pub fn contains(&self, id: WidgetId) -> bool {
        self.nodes.contains_key(id.0)
    }

    /// `id` and then each ancestor; nothing if it is removed.
    pub fn lineage(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        std::iter::successors(self.contains(id).then_some(id), |&id| self[id].parent)
    }

    pub fn is_within(&self, id: WidgetId, ancestor: WidgetId) -> bool {
        self.lineage(id).any(|id| id == ancestor)
    }

    pub fn children(&self, id: WidgetId) -> impl DoubleEndedIterator<Item = WidgetId> {
        let children = self.get(id).map_or(&[][..], |node| &node.children[..]);
        children.iter().copied().filter(|&child| self.contains(child))
    }

    /// `id` and all that it holds, parents first.
    pub fn subtree(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        let mut stack = Vec::from_iter(self.contains(id).then_some(id));
        std::iter::from_fn(move || {
            let id = stack.pop()?;
            stack.extend(self.children(id).rev());
            Some(id)
        })
    }

    /// Whether the styles, as last resolved, show this node.
    pub fn is_shown(&self, id: WidgetId) -> bool {
        self.get(id).is_some_and(|node| node.style.inherited.visible)
            && self.lineage(id).all(|id| self[id].is_displayed())
    }

    /// Sets `flag`, and returns the node's depth if it was clear.
    #[inline]
    fn raise(&mut self, id: WidgetId, flag: Flags) -> Option<u16> {
        let node = self.get_mut(id).filter(|node| !node.flags.contains(flag))?;
        node.flags.insert(flag);
        Some(node.depth)
    }

    /// Whether a node has yet to be styled. It then has nothing to bring up to date, and its parent
    /// is already queued to lay it out and draw it.
    #[inline]
    fn is_new(&self, id: WidgetId) -> bool {
        self.get(id).is_none_or(|node| !node.flags.contains(Flags::STYLED) && node.depth > 0)
    }

    /// Clears `flag`, and says whether the node is still there and had it.
    #[inline]
    pub fn lower(&mut self, id: WidgetId, flag: Flags) -> bool {
        self.get_mut(id).is_some_and(|node| {
            let had = node.flags.contains(flag);
            node.flags.remove(flag);
            had
        })
    }

    pub fn mark_style(&mut self, id: WidgetId, reach: Reach) {
        if reach == Reach::Subtree {
            self.raise(id, Flags::STYLE_SUBTREE);
        }
        match self.raise(id, Flags::STYLE) {
            Some(depth) => self.restyle.push(depth, id),
            None => self.requeue_parked(id),
        }
    }

    /// Queues a node for layout, because its content changed and so its size may have.
    #[inline(always)]
    pub fn mark_layout(&mut self, id: WidgetId) {
        if !self.is_new(id)
            && let Some(depth) = self.raise(id, Flags::LAYOUT)
        {
            self.relayout.push(depth, id);
        }
    }

    /// Queues layout after a node's own layout style changed from `old`.
    pub fn mark_box(&mut self, id: WidgetId, old: &LayoutStyle) {
        // Cached results do not cover the node's margins or flex factors, which the parent reads.
        self[id].cache = Default::default();
        // For an absolute child, the parent's layout computes only the static position.
        let place = |style: &taffy::Style| {
            (
                style.position,
                style.align_self,
                style.justify_self,
                style.direction,
                style.grid_row.clone(),
                style.grid_column.clone(),
            )
        };
        let new = &self[id].style.layout.taffy;
        let is_apart = new.position == taffy::Position::Absolute
            && self[id].is_displayed()
            && self[id].style.layout.position == old.position
            && new.display == old.taffy.display
            && place(new) == place(&old.taffy);
        self.mark_layout(self[id].parent.filter(|_| !is_apart).unwrap_or(id));
    }

    /// Queues a node's extent for recomputing, after the node or its contents moved or resized.
    #[inline]
    pub fn mark_bounds(&mut self, id: WidgetId) {
        if let Some(depth) = self.raise(id, Flags::BOUNDS) {
            self.rebound.push(depth, id);
        }
    }

    #[inline]
    pub fn mark_hook(&mut self, id: WidgetId) {
        if self.raise(id, Flags::HOOK).is_some() {
            self.hooks.push(id);
        }
    }

    /// Queues a node to be repainted.
    pub fn mark_paint(&mut self, id: WidgetId) {
        self.mark_drawn(id, Flags::STALE);
    }

    /// As [`mark_paint`](Self::mark_paint), with the spans that paint parts of the node's text.
    #[inline]
    pub fn mark_paint_with_spans(&mut self, id: WidgetId) {
        self.mark_paint(id);
        for at in 0..self.get(id).map_or(0, |node| node.inlines().len()) {
            let inline = self[id].inlines()[at];
            if self.get(inline).is_some_and(|node| node.flags.contains(Flags::SPAN)) {
                self.mark_paint(inline);
            }
        }
    }

    /// Queues the work for a subtree that has moved, or whose clips or groups have changed.
    #[inline]
    pub fn mark_moved(&mut self, id: WidgetId) {
        self.mark_drawn(id, Flags::MOVED);
        self.mark_bounds(id);
        self.mark_access(id);
    }

    /// Gives a node a new place in its parent, and moves its extent along.
    #[inline(always)]
    pub fn move_to(&mut self, id: WidgetId, origin: [f32; 2]) {
        let node = &mut self.nodes[id.0];
        let old = std::mem::replace(&mut node.placed.origin, origin);
        let by = |axis: usize| f64::from(origin[axis]) - f64::from(old[axis]);
        let Rect { x0, y0, x1, y1 } = node.extent.rect;
        node.extent.rect = Rect { x0: x0 + by(0), y0: y0 + by(1), x1: x1 + by(0), y1: y1 + by(1) };
        self.viewports[node.window.0].hover_is_stale = true;
        self.mark_drawn(id, Flags::MOVED);
        self.mark_extent(id);
        self.mark_access(id);
    }

    /// Queues the extent of a node's parent, after the node's own has changed.
    #[inline]
    pub fn mark_extent(&mut self, id: WidgetId) {
        let Node { parent: Some(parent), index, .. } = self[id] else { return };
        match &mut self[parent].child_index {
            Some(siblings) if siblings.covers(index) => siblings.invalidate(index),
            Some(_) => return,
            None => {}
        }
        self.mark_bounds(parent);
    }

    /// Queues the work for a node that shows other children than it did.
    fn mark_restacked(&mut self, id: WidgetId) {
        self.mark_drawn(id, Flags::RESTACKED);
        self.mark_bounds(id);
    }

    /// Queues a node for the paint pass, with the flag that tells that pass why.
    #[inline]
    fn mark_drawn(&mut self, id: WidgetId, cause: Flags) {
        let Some(node) = self.nodes.get_mut(id.0) else { return };
        let is_queued = node.flags.contains(Flags::PAINT);
        if node.flags.contains(Flags::STYLED) || node.depth == 0 {
            node.flags |= cause | Flags::PAINT;
            if !is_queued {
                self.viewports[node.window.0].repaint.push((id, ()), &self.nodes);
            }
        }
    }

    #[inline]
    pub fn mark_access(&mut self, id: WidgetId) {
        if self.accessible && self.raise(id, Flags::ACCESS).is_some() {
            self.viewports[self.nodes[id.0].window.0].reaccess.push((id, ()), &self.nodes);
        }
    }

    /// Queues the work for a node whose children were added, removed or reordered.
    pub fn mark_children(&mut self, id: WidgetId) {
        if self.raise(id, Flags::UNTIDY).is_some() {
            self.untidy.push(id);
        }
        self.mark_restacked(id);
        self.mark_layout(id);
        self.mark_access(id);
    }

    /// Whether style, layout or a hook has work.
    pub fn is_unsettled(&self) -> bool {
        !(self.restyle.is_empty()
            && self.changed.is_empty()
            && self.relayout.is_empty()
            && self.rebound.is_empty()
            && self.hooks.is_empty())
    }
}
