//! Places a node's absolute and fixed children, once those in its flow have their places.

use taffy::{LayoutOutput, Size};

use super::{Layout, taffy_id};
use crate::style::Position;
use crate::tree::{Absolutes, WidgetId, with_stack};

impl Layout<'_, '_> {
    #[inline]
    pub(super) fn place_absolutes(&mut self, id: WidgetId, output: &mut LayoutOutput) {
        match output.oof_candidates.is_empty() {
            true => self.tree[id].cache.set_absolutes(None),
            false => with_stack(|| self.place_each_absolute(id, output)),
        }
    }

    fn place_each_absolute(&mut self, id: WidgetId, output: &mut LayoutOutput) {
        let mut absolutes = Absolutes::take_from(output);
        if let Some(absolutes) = &mut absolutes {
            for index in 0..self.tree[id].children.len() {
                self.place_absolute(id, self.tree[id].children[index], absolutes);
            }
            output.scrollable_overflow_rect = absolutes.covered();
        }
        self.tree[id].cache.set_absolutes(absolutes);
    }

    /// Places `child` alone, and says whether it is one of the absolute children.
    pub(super) fn place_absolute(
        &mut self,
        id: WidgetId,
        child: WidgetId,
        absolutes: &mut Absolutes,
    ) -> bool {
        let Some(mut alone) = absolutes.with_only(child) else { return false };
        let in_flow = alone.scrollable_overflow_rect;
        let is_fixed = self.tree[child].style.layout.position == Position::Fixed;
        if let Some(area) = alone.oof_positioning_area.as_mut().filter(|_| is_fixed) {
            let [width, height] = self.tree[child].pin().room;
            (area.size, area.offset) = (Size { width, height }, taffy::Point::ZERO);
        }
        self.placing_fixed = is_fixed.then_some(id);
        taffy::compute_oof_layout(self, taffy_id(&id), &mut alone);
        if is_fixed {
            alone.scrollable_overflow_rect = in_flow;
        }
        absolutes.set_covered(child, &alone);
        true
    }
}
