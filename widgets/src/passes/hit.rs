//! Finds the topmost widget at a point, through transforms, clips, corners and `z-index`.

use kurbo::{Affine, Point};
use smallvec::SmallVec;

use crate::boxes;
use crate::display::Shape;
use crate::tree::{Extent, Flags, Tree, WidgetId, visit_children};

/// A widget, and the `z-index` that it is painted at in the enclosing stacking context.
type Hit = (i32, WidgetId);

impl Tree {
    /// `point` is in the unscrolled coordinates of `id`'s parent.
    pub(crate) fn hit(&self, id: WidgetId, point: Point, scale: f64) -> Option<Hit> {
        let node = &self[id];
        if node.flags.contains(Flags::INERT) {
            return None;
        }
        let local = node.to_parent().inverse() * point;
        let size = node.placed.size.map(|length| length * scale as f32);
        let inside = |shape: Shape| {
            boxes::contains(&shape, (local.x * scale) as f32, (local.y * scale) as f32)
        };
        let mut inner: Option<Hit> = None;
        if !node.clips() || inside(boxes::padding_shape(&node.style, size, scale as f32)) {
            let point = local + node.scroll_offset();
            let mut near = SmallVec::<[WidgetId; 8]>::new();
            visit_children(self, node, |e: &Extent| e.rect.contains(point), |c| near.push(c));
            for child in near.into_iter().rev() {
                if inner.is_none_or(|(z, _)| z < 0 || self[child].extent.reorders)
                    && let Some(hit) = self.hit(child, point, scale)
                    && inner.is_none_or(|(z, _)| hit.0 > z)
                {
                    inner = Some(hit);
                }
            }
        }
        let own = || {
            let solid = node.style.look.pointer_events && node.style.inherited.visible;
            (solid && inside(boxes::border_shape(&node.style, size, scale as f32)))
                .then_some((0, id))
        };
        match inner {
            _ if node.is_stacking_context() => {
                inner.or_else(own).map(|hit| (node.z_index(), hit.1))
            }
            Some((z, _)) if z >= 0 => inner,
            _ => own().or(inner),
        }
    }

    /// From a node's coordinates to its window's.
    pub(crate) fn to_window(&self, id: WidgetId) -> Affine {
        self.lineage(id).fold(Affine::IDENTITY, |inner, at| {
            let node = &self[at];
            let scrolled =
                if at == id { inner } else { inner.then_translate(-node.scroll_offset()) };
            node.to_parent() * scrolled
        })
    }
}
