//! Finds the topmost widget at a point, through transforms, clips, corners and `z-index`.

use kurbo::Point;
use smallvec::SmallVec;

use super::{Extent, Flags, Tree, WidgetId, visit_children, with_stack};

/// A widget, and the `z-index` that it is painted at in the enclosing stacking context.
type Hit = (i32, WidgetId);

impl Tree {
    /// `point` is in the content of `id`'s parent.
    pub fn hit(&self, id: WidgetId, point: Point, scale: f64) -> Option<Hit> {
        let node = &self[id];
        if node.flags.contains(Flags::INERT) {
            return None;
        }
        let local = node.to_parent().inverse() * point;
        let mut inner: Option<Hit> = None;
        if let Some(point) = node.content_under(local, scale) {
            let mut near = SmallVec::<[WidgetId; 8]>::new();
            visit_children(self, node, |e: &Extent| e.rect.contains(point), |c| near.push(c));
            for child in near.into_iter().rev() {
                if inner.is_none_or(|(z, _)| z < 0 || self[child].extent.reorders)
                    && let Some(hit) = with_stack(|| self.hit(child, point, scale))
                    && inner.is_none_or(|(z, _)| hit.0 > z)
                {
                    inner = Some(hit);
                }
            }
        }
        let own = || {
            let solid = node.style.inherited.pointer_events && node.style.inherited.visible;
            (solid && node.box_contains(local, scale)).then_some((0, id))
        };
        match inner {
            _ if node.is_stacking_context() => {
                inner.or_else(own).map(|hit| (node.z_index(), hit.1))
            }
            Some((z, _)) if z >= 0 => inner,
            _ => own().or(inner),
        }
    }
}
