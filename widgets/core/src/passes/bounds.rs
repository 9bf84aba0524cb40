//! Keeps each subtree's extent, which lets painting and hit testing skip it.

use crate::tree::{Flags, Tree, WidgetId};

pub(crate) fn run(tree: &mut Tree) {
    while let Some(level) = tree.rebound.take_deepest() {
        for id in level {
            if tree.contains(id) {
                refresh_extent(tree, id);
            }
        }
    }
}

fn refresh_extent(tree: &mut Tree, id: WidgetId) {
    tree.clamp_scroll(id);
    let inside = tree.refresh_children_extent(id);
    if tree[id].flags.contains(Flags::MOVED) {
        tree.viewport_of(id).hover_is_stale = true;
    }
    if tree[id].flags.contains(Flags::HOLDS_BLEND) != inside.blends {
        tree[id].flags.toggle(Flags::HOLDS_BLEND);
        tree.mark_moved(id);
    }
    let node = &mut tree[id];
    node.flags.remove(Flags::BOUNDS);
    node.flags.set(Flags::HOLDS_Z, inside.reorders);
    let extent = node.extent_with(inside);
    if std::mem::replace(&mut node.extent, extent) != extent
        && let (Some(parent), index) = (node.parent, node.index)
    {
        match &mut tree[parent].child_index {
            Some(siblings) if siblings.covers(index) => siblings.invalidate(index),
            Some(_) => return,
            None => {}
        }
        tree.mark_bounds(parent);
    }
}
