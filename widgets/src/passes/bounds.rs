//! Keeps each subtree's extent, which lets painting and hit testing skip it.

use kurbo::Rect;

use crate::tree::{Extent, Flags, WidgetId};
use crate::ui::Ui;

impl Ui {
    pub(crate) fn bounds_pass(&mut self) {
        while let Some(level) = self.tree.rebound.take_deepest() {
            for id in level {
                if self.tree.get(id).is_some() {
                    self.refresh_extent(id);
                }
            }
        }
    }

    fn refresh_extent(&mut self, id: WidgetId) {
        self.clamp_scroll(id);
        let children = self.tree.refresh_children_extent(id);
        let node = &mut self.tree[id];
        if node.flags.contains(Flags::MOVED) {
            self.windows[node.window.0].pointer.stale = true;
        }
        node.flags.remove(Flags::BOUNDS);
        node.flags.set(Flags::HOLDS_Z, children.reorders);
        let mut extent = Extent::NOTHING;
        if node.is_displayed() {
            let mut rect = node.style.look.ink(node.placed.size());
            if !node.clips() {
                let [left, top, right, bottom] = node.overflow.map(f64::from);
                let inside = node.placed.padding_box().origin().to_vec2();
                rect = rect.union(Rect::new(left, top, right, bottom) + inside);
                rect = rect.union(children.rect);
            }
            if let Some(transform) = node.transform() {
                rect = transform.transform_rect_bbox(rect);
            }
            let reorders =
                node.z_index() != 0 || (children.reorders && !node.is_stacking_context());
            extent = Extent { rect: rect + node.origin(), reorders };
        }
        if std::mem::replace(&mut node.extent, extent) != extent
            && let (Some(parent), index) = (node.parent, node.index)
        {
            if let Some(siblings) = &mut self.tree[parent].child_index {
                siblings.invalidate(index);
            }
            self.tree.mark_bounds(parent);
        }
    }
}
