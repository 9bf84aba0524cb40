//! Finds the topmost widget at a point, through transforms, clips, corners and `z-index`.

use kurbo::Point;
use smallvec::SmallVec;

use super::{Extent, Flags, Tree, WidgetId, visit_children, with_stack};

/// A widget, and the `z-index` that it is painted at in the enclosing stacking context.
type Hit = (i32, WidgetId);

impl Tree {
    /// `point` is in the content of `id`'s parent.
    pub fn hit(&self, id: WidgetId, point: Point, scale: f64) -> Option<Hit> {
        self.hit_within(id, point, scale, 0)
    }

    /// `cut` is one more than the number of clips between the node and the outermost one that
    /// hides the point, or zero if none does.
    fn hit_within(&self, id: WidgetId, point: Point, scale: f64, cut: u16) -> Option<Hit> {
        let node = &self[id];
        let local = node.to_parent().inverse() * point;
        if node.flags.contains(Flags::INERT) || !node.clip_path_contains(local, scale) {
            return None;
        }
        let cut = if cut <= node.pin().escaped { 0 } else { cut };
        let cut_inside = match cut {
            0 => node.content_under(local, scale).is_none().into(),
            _ => cut + u16::from(node.clips()),
        };
        let mut inner: Option<Hit> = None;
        if cut_inside == 0 || node.extent.escapes {
            let point = local + node.scroll_offset();
            let may_hold = |e: &Extent| e.escapes || cut_inside == 0 && e.rect.contains(point);
            let mut near = SmallVec::<[WidgetId; 8]>::new();
            visit_children(self, node, may_hold, |c| near.push(c));
            for child in near.into_iter().rev() {
                if inner.is_none_or(|(z, _)| z < 0 || self[child].extent.reorders)
                    && let Some(hit) =
                        with_stack(|| self.hit_within(child, point, scale, cut_inside))
                    && inner.is_none_or(|(z, _)| hit.0 > z)
                {
                    inner = Some(hit);
                }
            }
        }
        let own = || {
            let solid = node.style.inherited.pointer_events && node.style.inherited.visible;
            let target = node.parent.filter(|_| node.flags.contains(Flags::GENERATED));
            (solid && cut == 0 && node.box_contains(local, scale))
                .then_some((0, target.unwrap_or(id)))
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
