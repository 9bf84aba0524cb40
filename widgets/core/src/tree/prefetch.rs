//! Asks for memory before a pass needs it. A wrong guess costs a few instructions.
//!
//! A pass over thousands of nodes waits on memory for most of its time, one pointer after another.

use prefetch_index::prefetch_index;

use super::{Node, Tree};

const LINE: usize = 64;

/// Fetches `lines` cache lines, from the one that is `skipped` lines past the start of `value`.
#[inline(always)]
fn fetch<T>(value: &T, skipped: usize, lines: usize) {
    let start: &[u8] = &[];
    let distance = std::ptr::from_ref(value).addr().wrapping_sub(start.as_ptr().addr());
    (skipped..skipped + lines).for_each(|line| prefetch_index(start, distance + line * LINE));
}

impl Node {
    /// Nodes are mounted in the order that passes visit them, so those next in memory come next.
    #[inline(always)]
    pub fn prefetch_following(&self) {
        const LINES: usize = size_of::<Node>().div_ceil(LINE);
        fetch(self, 6 * LINES, LINES);
    }
}

impl Tree {
    /// Fills change on many siblings at once. Each of the next few gets a pointer deeper.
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
