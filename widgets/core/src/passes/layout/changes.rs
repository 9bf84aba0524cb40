//! Finds how far up a change of one node's content reaches.

use taffy::{AlignItemsKeyword, FlexDirection, LayoutOutput, ResolveOrZero, Size};

use super::Layout;
use crate::style::LayoutStyle;
use crate::tree::{DirtyNode, Flags, LayoutKey, Viewport, WidgetId};

impl Layout<'_, '_> {
    /// Lays out a changed node again, and passes the change to its parent if a cached result
    /// differs.
    pub(super) fn relayout(&mut self, id: WidgetId) {
        let node = &mut self.tree[id];
        let (before, parent) = (std::mem::take(&mut node.cache), node.parent);
        if !node.is_displayed() {
            return;
        }
        let Viewport { scale, size, .. } = *self.tree.viewport_of(id);
        (self.scale, self.requester.tries_layouts) = (scale, before.keeps_layouts());
        match parent {
            None => self.root(id, size),
            Some(parent) if before.holds(&mut Changed { pass: self, id, parent }) => {}
            Some(parent) => self.tell_parent(parent, id),
        }
        self.repay_layouts();
    }

    /// Lays out again each node whose children are not where its last layout put them.
    pub(super) fn repay_layouts(&mut self) {
        self.requester.tries_layouts = false;
        while let Some(level) = self.disarranged.take_shallowest() {
            for id in level {
                self.tree[id].cache.owed_layout().map(|key| self.compute(id, key));
            }
        }
    }

    /// Passes a child's change to its parent `id`. An absolute child takes no room, so it is placed
    /// alone, and only a change in overflow goes further up.
    fn tell_parent(&mut self, id: WidgetId, child: WidgetId) {
        if self.tree[id].tail().is_some_and(|tail| self.tree[child].index as usize >= tail.placed) {
            return;
        }
        let node = &mut self.tree[id];
        let is_due = node.flags.contains(Flags::LAYOUT) || !node.is_displayed();
        let Some((mut absolutes, key, before)) = node.cache.take_absolutes().filter(|_| !is_due)
        else {
            return self.tree.mark_layout(id);
        };
        self.requester.tries_layouts = node.cache.keeps_layouts();
        if !self.place_absolute(id, child, &mut absolutes) {
            return self.tree.mark_layout(id);
        }
        let mut output =
            LayoutOutput { scrollable_overflow_rect: absolutes.covered(), ..before.clone() };
        self.finish(id, &mut output);
        let node = &mut self.tree[id];
        node.cache.store(key, &output, self.requester);
        node.cache.set_absolutes(Some(absolutes));
        if let Some(parent) = node.parent
            && output.scrollable_overflow_rect != before.scrollable_overflow_rect
        {
            self.tell_parent(parent, id);
        }
    }
}

struct Changed<'pass, 'a, 'b> {
    pass: &'pass mut Layout<'a, 'b>,
    id: WidgetId,
    parent: WidgetId,
}

impl DirtyNode for Changed<'_, '_, '_> {
    fn answer(&mut self, key: LayoutKey) -> LayoutOutput {
        self.pass.answer(self.id, key)
    }

    /// A column that stretches its rows depends only on the width of the widest.
    fn is_immaterial(&self, key: &LayoutKey, old: Size<f32>, new: Size<f32>) -> bool {
        let [row, column] = [self.id, self.parent].map(|id| &self.pass.tree[id]);
        let (own, outer) = (&row.style.layout.taffy, &column.style.layout.taffy);
        let align = own.align_self.unwrap_or(outer.align_items).keyword;
        let is_stretched = outer.display == taffy::Display::Flex
            && !column.flags.contains(Flags::CUSTOM_LAYOUT)
            && matches!(outer.flex_direction, FlexDirection::Column | FlexDirection::ColumnReverse)
            && outer.flex_wrap == taffy::FlexWrap::NoWrap
            && matches!(align, AlignItemsKeyword::Normal | AlignItemsKeyword::Stretch)
            && own.position == taffy::Position::Relative
            && own.size.width.is_auto()
            && own.aspect_ratio.is_none()
            && !(own.margin.left.is_auto() || own.margin.right.is_auto())
            && !(row.style.layout.has_percentages || column.style.layout.has_percentages);
        let around = own.margin.resolve_or_zero(None, LayoutStyle::resolve_calc)
            + outer.padding.resolve_or_zero(None, LayoutStyle::resolve_calc)
            + outer.border.resolve_or_zero(None, LayoutStyle::resolve_calc);
        // The 0.1 is a tolerance, since the sums round differently.
        let reach = old.width.max(new.width) + around.left + around.right + 0.1;
        is_stretched
            && old.height == new.height
            && column.cache.least_intrinsic_width(key).is_some_and(|widest| reach < widest)
    }
}
