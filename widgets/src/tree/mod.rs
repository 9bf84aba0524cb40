//! The arena that owns every widget, and the queues that say which need work.

mod index;
mod node;
mod queue;

use std::ops::{Index, IndexMut};

use slotmap::SlotMap;

pub(crate) use index::{ChildIndex, Extent, visit_children};
pub(crate) use node::{Extra, Flags, Group, Node, NodeKey, Painted, Placed, Span};
pub use node::{Handle, WidgetId};
pub(crate) use queue::DepthQueue;

use crate::style::Reach;

/// How deeply widgets can nest. Layout recurses, so this bounds the stack.
pub(crate) const MAX_DEPTH: usize = 256;

/// A node is in a queue exactly when it has that queue's flag. Queues may hold removed nodes.
#[derive(Default)]
pub(crate) struct Tree {
    pub nodes: SlotMap<NodeKey, Node>,
    /// Parents whose children may be removed or misnumbered, until [`Tree::tidy`].
    untidy: Vec<WidgetId>,
    pub restyle: DepthQueue,
    pub relayout: DepthQueue,
    pub rebound: DepthQueue,
    pub hooks: Vec<WidgetId>,
    pub repaint: Vec<WidgetId>,
    pub reaccess: Vec<WidgetId>,
    /// Whether anything reads the accessibility tree. Until then its queue stays empty.
    pub accessible: bool,
}

impl Index<WidgetId> for Tree {
    type Output = Node;

    fn index(&self, id: WidgetId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<WidgetId> for Tree {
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
    fn raise(&mut self, id: WidgetId, flag: Flags) -> Option<u16> {
        let node = self.get_mut(id).filter(|node| !node.flags.contains(flag))?;
        node.flags.insert(flag);
        Some(node.depth)
    }

    /// Clears `flag`, and says whether the node is still there and had it.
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
        if let Some(depth) = self.raise(id, Flags::STYLE) {
            self.restyle.push(depth, id);
        }
    }

    /// The node's content changed, which may change its size.
    pub fn mark_layout(&mut self, id: WidgetId) {
        if let Some(depth) = self.raise(id, Flags::LAYOUT) {
            self.relayout.push(depth, id);
        }
    }

    /// The node moved or changed size, or what it holds did.
    pub fn mark_bounds(&mut self, id: WidgetId) {
        if let Some(depth) = self.raise(id, Flags::BOUNDS) {
            self.rebound.push(depth, id);
        }
    }

    pub fn mark_hook(&mut self, id: WidgetId) {
        if self.raise(id, Flags::HOOK).is_some() {
            self.hooks.push(id);
        }
    }

    /// The node looks different.
    pub fn mark_paint(&mut self, id: WidgetId) {
        self.raise(id, Flags::STALE);
        self.mark_drawn(id);
    }

    /// The node, with all that it holds, is somewhere else or in another scope.
    pub fn mark_moved(&mut self, id: WidgetId) {
        self.raise(id, Flags::MOVED);
        self.mark_drawn(id);
        self.mark_bounds(id);
        self.mark_access(id);
    }

    fn mark_drawn(&mut self, id: WidgetId) {
        if self.raise(id, Flags::PAINT).is_some() {
            self.repaint.push(id);
        }
    }

    pub fn mark_access(&mut self, id: WidgetId) {
        if self.accessible && self.raise(id, Flags::ACCESS).is_some() {
            self.reaccess.push(id);
        }
    }

    /// Children came, went or changed order.
    pub fn mark_children(&mut self, id: WidgetId) {
        if self.raise(id, Flags::UNTIDY).is_some() {
            self.untidy.push(id);
        }
        self.mark_layout(id);
        self.mark_bounds(id);
        self.mark_access(id);
    }

    pub fn push_child(&mut self, parent: WidgetId, child: WidgetId) {
        let node = &mut self[parent];
        let (index, is_new) = (node.children.len(), !node.flags.contains(Flags::STYLED));
        node.children.push(child);
        self[child].index = index as u32;
        // A new parent has every pass before it, and needs tidying only for its `ChildIndex`.
        if !is_new || index >= index::FAN_OUT {
            self.mark_children(parent);
        }
    }

    /// Drops removed children and renumbers the rest, once for any number of edits.
    pub fn tidy(&mut self) {
        while let Some(id) = self.untidy.pop() {
            if !self.lower(id, Flags::UNTIDY) {
                continue;
            }
            let mut children = std::mem::take(&mut self[id].children);
            children.retain(|child| self.contains(*child));
            if children.len() < children.capacity() / 4 {
                children.shrink_to_fit();
            }
            for (index, &child) in children.iter().enumerate() {
                self[child].index = index as u32;
            }
            let node = &mut self[id];
            node.child_index = ChildIndex::for_count(children.len());
            node.children = children;
        }
    }

    /// Whether style, layout or a hook has work.
    pub fn is_unsettled(&self) -> bool {
        !(self.restyle.is_empty()
            && self.relayout.is_empty()
            && self.rebound.is_empty()
            && self.hooks.is_empty())
    }
}
