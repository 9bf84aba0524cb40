//! The arena, as taffy's algorithms see it.

use taffy::{DetailedLayoutInfo, LayoutInput, LayoutOutput, NodeId, Rect, RunMode};

use super::grid_limit::is_overfull;
use super::{Layout, MAX_LENGTH, is_leaf, sane, taffy_id, widget_id};
use crate::style::LayoutStyle;
use crate::tree::{Flags, LayoutKey, Placed, WidgetId};

pub(super) struct ChildIds<'a>(std::slice::Iter<'a, WidgetId>);

impl Iterator for ChildIds<'_> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        self.0.next().map(taffy_id)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn fold<B, F: FnMut(B, NodeId) -> B>(self, first: B, step: F) -> B {
        taffy::Dimension::fold_beside(self, first, step)
    }
}

/// rustc compiles a method in the same unit as its type's module, and inlines taffy's small functions
/// for lengths only within that unit. As a method of a length, the loop in which taffy resolves each
/// child's style takes half the instructions, however the rest of the crate is divided.
trait BesideLengths {
    fn fold_beside<B>(ids: ChildIds<'_>, first: B, step: impl FnMut(B, NodeId) -> B) -> B;
}

impl BesideLengths for taffy::Dimension {
    #[inline(never)]
    fn fold_beside<B>(ids: ChildIds<'_>, first: B, mut step: impl FnMut(B, NodeId) -> B) -> B {
        let mut folded = first;
        for id in ids {
            folded = step(folded, id);
        }
        folded
    }
}

impl taffy::TraversePartialTree for Layout<'_, '_> {
    type ChildIter<'a>
        = ChildIds<'a>
    where
        Self: 'a;

    #[inline]
    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        ChildIds(self.children(parent).iter())
    }

    #[inline]
    fn child_count(&self, parent: NodeId) -> usize {
        self.children(parent).len()
    }

    #[inline]
    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        taffy_id(&self.children(parent)[index])
    }
}

impl taffy::LayoutPartialTree for Layout<'_, '_> {
    type CustomIdent = String;
    type CoreContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_core_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn resolve_calc_value(&self, handle: taffy::CalcHandle, basis: f32) -> f32 {
        LayoutStyle::resolve_calc(handle, basis)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let sides = |rect: Rect<f32>| [rect.top, rect.right, rect.bottom, rect.left];
        let mut placed = Placed {
            origin: self.origin(widget_id(id), layout),
            size: [layout.size.width, layout.size.height],
            border: sides(layout.border),
            padding: sides(layout.padding),
        };
        // One sum finds any length that is out of range, or is not a number.
        let [[x, y], [width, height]] = [placed.origin, placed.size];
        let edges = (layout.border + layout.padding).sum_axes();
        let sum = x.abs() + y.abs() + width.abs() + height.abs() + edges.width + edges.height;
        if !(sum <= MAX_LENGTH && width >= 0.0 && height >= 0.0) {
            placed = within_limits(placed);
        }
        if let Some(rare) = self.tree[widget_id(id)].rare() {
            placed.padding[3] += rare.aside[0];
            placed.padding[1] += rare.aside[1];
        }
        self.place(widget_id(id), placed);
    }

    #[inline(never)]
    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        self.child_layout(widget_id(id), &input)
    }
}

impl Layout<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn child_layout(&mut self, id: WidgetId, input: &LayoutInput) -> LayoutOutput {
        let node = &self.tree[id];
        if input.run_mode == RunMode::PerformHiddenLayout || !node.is_displayed() {
            return LayoutOutput::HIDDEN;
        }
        if input.run_mode == RunMode::ComputeSize
            && let Some(size) = self.evident_size(node, input)
        {
            return LayoutOutput::from_outer_size(size);
        }
        self.answer(id, LayoutKey::new(input, &node.style.layout, is_leaf(node)))
    }
}

impl taffy::LayoutContainingBlock for Layout<'_, '_> {
    type OofItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_oof_item_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    // No box is hoisted past its parent, so there is nothing to record.
    fn clear_hoisted_children(&mut self, _: NodeId) {}

    fn add_hoisted_children(&mut self, _: NodeId, _: &[NodeId]) {}

    fn get_detailed_layout_info(&self, id: NodeId) -> &DetailedLayoutInfo<String> {
        match self.placing_fixed == Some(widget_id(id)) {
            true => &DetailedLayoutInfo::None,
            false => self.tree[widget_id(id)].cache.tracks(),
        }
    }
}

impl taffy::LayoutBlockContainer for Layout<'_, '_> {
    type BlockContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type BlockItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_block_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_block_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }
}

impl taffy::LayoutFlexboxContainer for Layout<'_, '_> {
    type FlexboxContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }
}

impl taffy::LayoutGridContainer for Layout<'_, '_> {
    type GridContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_grid_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_grid_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn set_detailed_grid_info(&mut self, id: NodeId, grid: taffy::DetailedGridInfo<String>) {
        let (flags, overfull) = (&mut self.tree[widget_id(id)].flags, is_overfull(&grid));
        self.overfull.extend((overfull && !flags.contains(Flags::OVERFULL)).then(|| widget_id(id)));
        flags.set(Flags::OVERFULL, overfull);
        let is_absolute = |child| self.style(taffy_id(child)).position == taffy::Position::Absolute;
        if self.tree[widget_id(id)].children.iter().any(is_absolute) {
            self.tree[widget_id(id)].cache.set_tracks(DetailedLayoutInfo::Grid(grid.into()));
        }
    }
}

#[cold]
fn within_limits(Placed { origin, size, border, padding }: Placed) -> Placed {
    let size = size.map(|length| sane(length).max(0.0));
    Placed { origin: origin.map(sane), size, border: border.map(sane), padding: padding.map(sane) }
}
