//! What it takes to place one absolute child again without looking at its siblings.

use rustc_hash::FxHashMap;
use taffy::{LayoutOutput, OofCandidate, OofPositioningArea, Rect, ScrollableOverflow};

use super::WidgetId;

pub(crate) struct Absolutes {
    area: OofPositioningArea,
    /// The scrollable overflow of the in-flow children.
    in_flow: ScrollableOverflow,
    /// Each absolute child, with the index of its leaf in `covered`.
    children: FxHashMap<WidgetId, (OofCandidate, usize)>,
    /// A binary tree of unions, whose root is at 1 and whose leaves are the second half.
    covered: Vec<Rect<f32>>,
}

impl Absolutes {
    /// Takes the absolute children out of a box's layout, if it has any. None is placed yet.
    pub fn take_from(output: &mut LayoutOutput) -> Option<Self> {
        let area = output.oof_positioning_area.filter(|_| !output.oof_candidates.is_empty())?;
        let (candidates, in_flow) = (output.oof_candidates.take(), output.scrollable_overflow_rect);
        let count = candidates.as_slice().len();
        let entry = |(&child, leaf): (&OofCandidate, _)| {
            (WidgetId::from_bits(child.node.into()), (child, leaf))
        };
        let children = candidates.iter().zip(count..).map(entry).collect();
        Some(Self { area, in_flow, children, covered: vec![Rect::ZERO; 2 * count] })
    }

    /// The box's layout as if `child` were its only absolute one, for taffy to finish.
    pub fn with_only(&self, child: WidgetId) -> Option<LayoutOutput> {
        let mut output = LayoutOutput::HIDDEN;
        (output.oof_positioning_area, output.scrollable_overflow_rect) =
            (Some(self.area), self.in_flow);
        output.oof_candidates.push(self.children.get(&child)?.0);
        Some(output)
    }

    /// Records the overflow of `child`, once taffy has finished the layout from
    /// [`Self::with_only`].
    pub fn set_covered(&mut self, child: WidgetId, finished: &LayoutOutput) {
        let (mut at, mut rect) =
            (self.children[&child].1, finished.scrollable_overflow_rect.rect());
        while std::mem::replace(&mut self.covered[at], rect) != rect && at > 1 {
            let sibling = self.covered[at ^ 1];
            rect = Rect {
                left: rect.left.min(sibling.left),
                right: rect.right.max(sibling.right),
                top: rect.top.min(sibling.top),
                bottom: rect.bottom.max(sibling.bottom),
            };
            at /= 2;
        }
    }

    /// The scrollable overflow of all the box's children.
    pub fn covered(&self) -> ScrollableOverflow {
        ScrollableOverflow::new(self.covered[1], self.in_flow.is_reversed())
    }
}
