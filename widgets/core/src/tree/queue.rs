use rustc_hash::FxHashSet;
use slotmap::SlotMap;

use super::{Node, NodeKey, WidgetId};

/// Nodes waiting for a pass that may be long in coming, as a minimised window's frame is. Removed
/// nodes are dropped as it fills, so that it never outgrows the tree.
pub(crate) struct NodeQueue<T = ()>(Vec<(WidgetId, T)>);

impl<T> Default for NodeQueue<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> NodeQueue<T> {
    #[inline]
    pub fn push(&mut self, entry: (WidgetId, T), nodes: &SlotMap<NodeKey, Node>) {
        if self.0.len() == self.0.capacity() {
            self.make_room(nodes);
        }
        self.0.push(entry);
    }

    #[cold]
    fn make_room(&mut self, nodes: &SlotMap<NodeKey, Node>) {
        if self.0.len() > nodes.len() {
            self.0.retain(|(id, _)| nodes.contains_key(id.0));
        }
        self.0.reserve(self.0.len());
    }

    #[cfg(any(feature = "inspector", feature = "probe"))]
    pub fn ids(&self) -> impl Iterator<Item = WidgetId> {
        self.0.iter().map(|(id, _)| *id)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn remove_all(&mut self, ids: &FxHashSet<WidgetId>) {
        self.0.retain(|(id, _)| !ids.contains(id));
    }

    pub fn take(&mut self) -> Vec<(WidgetId, T)> {
        std::mem::take(&mut self.0)
    }
}

/// Nodes waiting for a pass, by their depth in the tree.
#[derive(Default)]
pub(crate) struct DepthQueue {
    /// The last level is never empty.
    levels: Vec<Vec<WidgetId>>,
}

impl DepthQueue {
    #[inline]
    pub fn push(&mut self, depth: u16, id: WidgetId) {
        let depth = usize::from(depth);
        if self.levels.len() <= depth {
            self.levels.resize_with(depth + 1, Vec::new);
        }
        self.levels[depth].push(id);
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn take_deepest(&mut self) -> Option<Vec<WidgetId>> {
        let level = self.levels.pop();
        self.trim();
        level
    }

    pub fn take_shallowest(&mut self) -> Option<Vec<WidgetId>> {
        let level = self.levels.iter_mut().find(|level| !level.is_empty()).map(std::mem::take);
        self.trim();
        level
    }

    pub fn remove_all(&mut self, ids: &FxHashSet<WidgetId>) {
        self.levels.iter_mut().for_each(|level| level.retain(|id| !ids.contains(id)));
        self.trim();
    }

    fn trim(&mut self) {
        while self.levels.pop_if(|level| level.is_empty()).is_some() {}
    }
}
