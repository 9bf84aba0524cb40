//! Lays out the `::before` and `::after` of a widget that has content of its own, such as a label.
//!
//! Those that are in the flow stand at its two sides, in room that is added to its padding.

use taffy::{AvailableSpace, Direction, LayoutInput, LayoutOutput, LayoutPartialTree, Position};
use taffy::{Rect, ResolveOrZero, RunMode, Size, SizingMode};

use super::{Layout, taffy_id};
use crate::style::LayoutStyle;
use crate::tree::{Flags, Placed, WidgetId};

/// A `::before` or `::after` box, with its size and margins.
type Beside = Option<(WidgetId, Size<f32>, Rect<f32>)>;

fn natural(run_mode: RunMode, sizing_mode: SizingMode) -> LayoutInput {
    LayoutInput {
        run_mode,
        sizing_mode,
        available_space: Size {
            width: AvailableSpace::MaxContent,
            height: AvailableSpace::MaxContent,
        },
        ..LayoutInput::HIDDEN
    }
}

impl Layout<'_, '_> {
    /// Lays out a widget whose only children are generated boxes and those in its text. Returns
    /// `None` for any other node.
    #[inline(never)]
    pub(super) fn beside_content(
        &mut self,
        id: WidgetId,
        input: LayoutInput,
    ) -> Option<LayoutOutput> {
        let node = &self.tree[id];
        if !(node.own_children().is_empty() || node.flags.contains(Flags::HAS_INLINES)) {
            return None;
        }
        let style = self.tree[id].style.layout.clone();
        let sides = |sides: Rect<_>, whole| -> Rect<f32> {
            sides.resolve_or_zero(whole, LayoutStyle::resolve_calc)
        };
        let edges = |whole| sides(style.taffy.padding, whole) + sides(style.taffy.border, whole);
        let alone = self.leaf(id, &natural(RunMode::ComputeSize, SizingMode::ContentSize), 0.0);
        if alone.size == edges(None).sum_axes() {
            return None;
        }
        let mut both: [Beside; 2] = self.tree[id].generated().map(|child| {
            let (child, own) = child.map(|child| (child, &self.tree[child].style.layout.taffy))?;
            let margin = own.margin.resolve_or_zero(None, LayoutStyle::resolve_calc);
            (self.tree[child].is_displayed() && own.position != Position::Absolute).then_some(())?;
            let asked = natural(RunMode::ComputeSize, SizingMode::InherentSize);
            Some((child, self.compute_child_layout(taffy_id(&child), asked).size, margin))
        });
        if style.taffy.direction == Direction::Rtl {
            both.reverse();
        }
        let gap: f32 = style.taffy.gap.width.resolve_or_zero(None, LayoutStyle::resolve_calc);
        let aside = both.map(|own| {
            own.map_or(0.0, |(_, size, margin)| size.width + margin.horizontal_axis_sum() + gap)
        });
        let output = self.leaf(id, &input, aside[0] + aside[1]);
        if input.run_mode != RunMode::PerformLayout {
            return Some(output);
        }
        self.set_aside(id, aside);
        // Container layout finds the absolute boxes. The in-flow ones are placed again below.
        let (known_dimensions, available_space) =
            (output.size.map(Some), output.size.map(AvailableSpace::Definite));
        let boxes = self.container(id, LayoutInput { known_dimensions, available_space, ..input });
        let edges = edges(input.parent_size.width);
        for (side, own) in both.into_iter().enumerate() {
            let Some((child, size, margin)) = own else { continue };
            let asked = LayoutInput {
                known_dimensions: size.map(Some),
                ..natural(RunMode::PerformLayout, SizingMode::InherentSize)
            };
            let baseline = self.compute_child_layout(taffy_id(&child), asked).baselines.first;
            let x = [
                edges.left + margin.left,
                output.size.width - edges.right - margin.right - size.width,
            ][side];
            let middle = (output.size.height + edges.top - edges.bottom - size.height) / 2.0;
            let y = output.baselines.first.zip(baseline).map_or(middle, |(own, other)| own - other);
            let placed = self.tree[child].placed;
            self.place(child, Placed { origin: [x, y], size: [size.width, size.height], ..placed });
        }
        Some(LayoutOutput { size: output.size, baselines: output.baselines, ..boxes })
    }

    pub(super) fn set_aside(&mut self, id: WidgetId, aside: [f32; 2]) {
        let node = &mut self.tree[id];
        let ([left, right], mut placed) =
            (std::mem::replace(&mut node.rare_mut().aside, aside), node.placed);
        placed.padding[3] += aside[0] - left;
        placed.padding[1] += aside[1] - right;
        self.place(id, placed);
    }
}
