//! Guesses which nodes a pass will need next, and asks for their memory.

use super::{Node, Tree, WidgetId};
use crate::display::prefetch::{LINE, fetch};

impl Node {
    /// Prefetches nodes a little further on in the arena. Nodes are mounted in the order that
    /// passes visit them, so those are needed soon.
    #[inline(always)]
    pub fn prefetch_following(&self) {
        const LINES: usize = size_of::<Node>().div_ceil(LINE);
        fetch(self, 6 * LINES, LINES);
    }
}

impl Tree {
    /// Prefetches the display items of a node and its first child, which are about to be drawn.
    #[inline]
    pub fn prefetch_items(&self, id: WidgetId) {
        let node = &self[id];
        let nodes = [node].into_iter().chain(node.children.first().map(|&child| &self[child]));
        nodes
            .filter_map(|node| node.painted.back.as_ref()?.first())
            .for_each(|item| fetch(item, 0, 2));
    }

    /// Prefetches for the next three siblings, since fills often change on many at once. The nearer
    /// the sibling, the deeper the pointer that is followed, as earlier calls fetched the rest.
    #[inline]
    pub fn prefetch_fills_after(&self, node: &Node) {
        node.prefetch_following();
        let Some(parent) = node.parent else { return };
        let later = self[parent].children.get(node.index as usize + 1..).unwrap_or_default();
        let &[first, second, third, ..] = later else { return };
        if let Some(node) = self.get(third) {
            fetch(&*node.style, 0, 2);
            node.inline.address().inspect(|&list| fetch(list, 0, 2));
            node.painted.back.iter().for_each(|items| fetch(&items[0], 0, 3));
        }
        if let Some(node) = self.get(second) {
            fetch(&*node.style.look, 0, 2);
            node.inline.declarations().iter().rev().take(2).for_each(|last| fetch(last, 0, 1));
        }
        if let Some(node) = self.get(first) {
            fetch(&*node.style.look.layers, 0, 2);
        }
    }
}
