//! Keeps each subtree's extent, which lets painting and hit testing skip it.

use crate::tree::{Extent, Flags, Tree, WidgetId};

pub(crate) fn run(tree: &mut Tree) {
    while let Some(level) = tree.rebound.take_deepest() {
        for id in level {
            if tree.contains(id) {
                refresh_extent(tree, id);
            }
        }
    }
}

#[inline]
fn refresh_extent(tree: &mut Tree, id: WidgetId) {
    if tree[id].extra.is_some() {
        tree.clamp_scroll(id);
    }
    let inside = tree.refresh_children_extent(id);
    let node = &mut tree.nodes[id.0];
    let flags = node.flags;
    node.flags.remove(Flags::BOUNDS);
    node.flags.set(Flags::HOLDS_Z, inside.reorders);
    node.flags.set(Flags::HOLDS_BLEND, inside.blends);
    let extent = match flags.contains(Flags::CUT_OFF) {
        true => Extent::NOTHING,
        false => node.extent_with(inside),
    };
    let has_changed = std::mem::replace(&mut node.extent, extent) != extent;
    if flags.contains(Flags::MOVED) || has_changed && !flags.contains(Flags::PAINT) {
        tree.viewports[node.window.0].hover_is_stale = true;
    }
    if flags.contains(Flags::HOLDS_BLEND) != inside.blends {
        tree.mark_moved(id);
    }
    if has_changed {
        tree.mark_extent(id);
    }
}
