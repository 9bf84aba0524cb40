//! Flex layout of the commonest box: one around a single leaf that has no box styles of its own.
//!
//! For a cell, chip or button with its label, taffy's general algorithm is most of the cost of a
//! first frame. A property test holds these results to taffy's.

use taffy::{AlignContentKeyword as Justify, AlignItemsKeyword as Align};
use taffy::{AvailableSpace, FlexDirection, LayoutInput, MaybeMath, Rect};
use taffy::{RequestedAxis, RunMode, Size, SizingMode};

use super::{Brief, Layout, is_leaf, sane};
use crate::style::Overflow;
use crate::tree::{Flags, LayoutKey, Placed, WidgetId};

/// A child that is too large by less than this is not shrunk.
const ROUNDING: f32 = 1.0 / 4096.0;

/// The share of the free space that comes before the child, along the main axis and across it. The
/// second is `None` where the child is stretched.
#[inline]
fn shares(style: &taffy::Style) -> (f32, Option<f32>) {
    let along = match style.justify_content.keyword {
        Justify::Center | Justify::SpaceAround | Justify::SpaceEvenly => 0.5,
        Justify::End | Justify::FlexEnd => 1.0,
        _ => 0.0,
    };
    let across = match style.align_items.keyword {
        Align::Normal | Align::Stretch => None,
        Align::Center => Some(0.5),
        Align::End | Align::FlexEnd | Align::SelfEnd => Some(1.0),
        Align::Start | Align::FlexStart | Align::SelfStart | Align::Baseline => Some(0.0),
    };
    (along, across)
}

impl Layout<'_, '_> {
    /// Gives `None` where the general algorithm is needed.
    #[inline(always)]
    pub(super) fn around_only_child(&mut self, id: WidgetId, input: &LayoutInput) -> Option<Brief> {
        let node = &self.tree[id];
        let (&[child], layout) = (&node.children[..], &*node.style.layout) else { return None };
        let applies = layout.is_simple_flex
            && !node.flags.contains(Flags::CUSTOM_LAYOUT)
            && !layout.taffy.align_items.is_safe()
            && self.tree[child].style.layout.is_simple_item
            && is_leaf(&self.tree[child]);
        applies.then(|| self.wrap(id, child, input))?
    }

    #[inline(always)]
    fn wrap(&mut self, id: WidgetId, child: WidgetId, input: &LayoutInput) -> Option<Brief> {
        let layout = &*self.tree[id].style.layout;
        let (style, [border, inset]) = (&layout.taffy, layout.fixed_edges?);
        let (is_row, (along, across)) = (style.flex_direction == FlexDirection::Row, shares(style));
        let limit =
            |own: taffy::LengthPercentageAuto| (!own.is_auto()).then(|| own.into_raw().value());
        let (min, max) = (style.min_size.map(limit), style.max_size.map(limit));
        let (known, edges) = (input.known_dimensions, inset.sum_axes());
        let room = known.maybe_sub(edges);
        let is_free =
            |size: Option<f32>, min, max| size.is_none_or(|own| own.maybe_clamp(min, max) == own);
        if room.width.is_some_and(|room| room <= 0.0)
            || room.height.is_some_and(|room| room <= 0.0)
            || !is_free(known.width, min.width, max.width)
            || !is_free(known.height, min.height, max.height)
        {
            return None;
        }
        let stretched = |room: Option<f32>| room.filter(|_| across.is_none());
        let around = |content: Size<f32>| {
            Brief::sized(known.unwrap_or((content + edges).maybe_clamp(min, max)).f32_max(edges))
        };
        let clips = layout.overflow != [Overflow::Visible; 2];

        let Some(width) = room.width else {
            (is_row
                && input.run_mode == RunMode::ComputeSize
                && input.axis == RequestedAxis::Horizontal)
                .then_some(())?;
            let available = match input.available_space.width {
                AvailableSpace::MinContent => AvailableSpace::MinContent,
                _ => AvailableSpace::MaxContent,
            };
            let content = self.size_of_leaf(child, None, stretched(room.height), available);
            let brief = around(content);
            let is_unconstrained =
                available == AvailableSpace::MaxContent && known.height.is_none();
            if is_unconstrained
                && brief.size.width >= content.width + edges.width
                && self.tree[child].cache.unbroken_text.is_some()
            {
                self.tree[id].cache.unconstrained = Some(brief.size);
            }
            return Some(brief);
        };
        let size = if is_row {
            let height = stretched(room.height);
            let natural = self.size_of_leaf(child, None, height, AvailableSpace::MaxContent);
            // Adding the edges and taking them away again may have lost a last digit.
            if natural.width <= width + ROUNDING {
                natural
            } else {
                let least = self.size_of_leaf(child, None, height, AvailableSpace::MinContent);
                self.size_of_leaf(child, Some(least.width.max(width)), height, width.into())
            }
        } else {
            self.size_of_leaf(child, stretched(Some(width)), None, width.into())
        };
        if input.run_mode == RunMode::ComputeSize {
            return Some(around(size));
        }

        let free = Size { width, height: room.height? } - size;
        if clips || (if is_row { free.width } else { free.height }) < -ROUNDING {
            return None;
        }
        let across = across.unwrap_or(0.0);
        let [x, y] = if is_row { [along, across] } else { [across, along] };
        let origin = [sane(inset.left + x * free.width), sane(inset.top + y * free.height)];
        let asked = LayoutInput {
            run_mode: RunMode::PerformLayout,
            sizing_mode: SizingMode::ContentSize,
            known_dimensions: size.map(Some),
            ..LayoutInput::HIDDEN
        };
        let output =
            self.answer(child, LayoutKey::new(&asked, &self.tree[child].style.layout, true));
        self.place(child, Placed { origin, size: [size.width, size.height], ..Placed::default() });

        let content = output.scrollable_overflow_rect.rect();
        let reach = size.f32_max(Size { width: content.right, height: content.bottom });
        let (left, top) = (origin[0] - border.left, origin[1] - border.top);
        let covered = Rect {
            left: left.min(0.0),
            top: top.min(0.0),
            right: (left + reach.width).max(0.0),
            bottom: (top + reach.height).max(0.0),
        };
        let is_empty = reach.width <= 0.0 || reach.height <= 0.0;
        Some(Brief {
            size: known.unwrap_or(Size::ZERO),
            covered: if is_empty { Rect::ZERO } else { covered },
            baseline: Some(origin[1] + output.baselines.first.unwrap_or(size.height)),
        })
    }

    #[inline(always)]
    fn size_of_leaf(
        &mut self,
        id: WidgetId,
        width: Option<f32>,
        height: Option<f32>,
        available: AvailableSpace,
    ) -> Size<f32> {
        if let Some((size, _)) = self.tree[id].cache.unbroken_text
            && (width, available) == (None, AvailableSpace::MaxContent)
        {
            return Size { height: height.unwrap_or(size.height), ..size };
        }
        let input = LayoutInput {
            run_mode: RunMode::ComputeSize,
            sizing_mode: SizingMode::ContentSize,
            known_dimensions: Size { width, height },
            available_space: Size { width: available, height: AvailableSpace::MaxContent },
            ..LayoutInput::HIDDEN
        };
        self.answer(id, LayoutKey::new(&input, &self.tree[id].style.layout, true)).size
    }
}
