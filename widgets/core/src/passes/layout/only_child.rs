//! Flex layout of the commonest box: one of known size, around one unstyled leaf.
//!
//! A card, cell or button with its label needs one measurement, where the general algorithm makes
//! three. A property test holds the result to taffy's.

use taffy::{AlignContentKeyword as Justify, AlignItemsKeyword as Align};
use taffy::{AvailableSpace, Baselines, Direction, FlexDirection, LayoutInput, LayoutOutput};
use taffy::{LayoutPartialTree, NodeId, Point, Rect, ResolveOrZero, RunMode};
use taffy::{ScrollableOverflow, Size, SizingMode, Style};

use crate::style::LayoutStyle;

pub(super) struct OnlyChild {
    size: Size<f32>,
    border: Rect<f32>,
    inset: Rect<f32>,
    is_row: bool,
    /// The share of the free space that comes before the child, along the main axis.
    along: f32,
    /// The same share along the cross axis, or `None` where the child is stretched.
    across: Option<f32>,
}

/// Whether nothing limits, clips or mirrors the box.
fn is_free(style: &Style) -> bool {
    (style.min_size, style.max_size) == (Size::auto(), Size::auto())
        && style.aspect_ratio.is_none()
        && style.overflow == Style::<String>::DEFAULT.overflow
        && style.direction == Direction::Ltr
}

fn is_unstyled(style: &Style) -> bool {
    is_free(style)
        && style.display != taffy::Display::None
        && style.position == taffy::Position::Relative
        && (style.inset, style.margin) == (Rect::auto(), Rect::zero())
        && (style.padding, style.border) == (Rect::zero(), Rect::zero())
        && style.size == Size::auto()
        && style.flex_basis.is_auto()
        && style.flex_grow == 0.0
}

impl OnlyChild {
    /// `child` is the style of a leaf.
    #[inline]
    pub fn of(parent: &Style, child: &Style, input: &LayoutInput) -> Option<Self> {
        let known = input.known_dimensions;
        let size = Size { width: known.width?, height: known.height? };
        let applies = input.run_mode == RunMode::PerformLayout
            && parent.display == taffy::Display::Flex
            && parent.flex_wrap == taffy::FlexWrap::NoWrap
            && is_free(parent)
            && is_unstyled(child);
        let is_row = match parent.flex_direction {
            FlexDirection::Row if applies => true,
            FlexDirection::Column if applies => false,
            _ => return None,
        };
        let along = match parent.justify_content.keyword {
            Justify::Center | Justify::SpaceAround | Justify::SpaceEvenly => 0.5,
            Justify::End | Justify::FlexEnd => 1.0,
            _ => 0.0,
        };
        let align = child.align_self.unwrap_or(parent.align_items);
        let across = match align.keyword {
            _ if align.is_safe() => return None,
            Align::Normal | Align::Stretch => None,
            Align::Center => Some(0.5),
            Align::End | Align::FlexEnd | Align::SelfEnd => Some(1.0),
            Align::Start | Align::FlexStart | Align::SelfStart | Align::Baseline => Some(0.0),
        };
        let [border, padding] = [parent.border, parent.padding]
            .map(|sides| sides.resolve_or_zero(input.parent_size.width, LayoutStyle::resolve_calc));
        Some(Self { size, border, inset: border + padding, is_row, along, across })
    }

    /// Places `child`, unless it would have to shrink.
    #[inline]
    pub fn lay_out(self, tree: &mut impl LayoutPartialTree, child: NodeId) -> Option<LayoutOutput> {
        let room = self.size - self.inset.sum_axes();
        if room.width.min(room.height) <= 0.0 {
            return None;
        }
        let shares = match self.is_row {
            true => Size { width: Some(self.along), height: self.across },
            false => Size { width: self.across, height: Some(self.along) },
        };
        let width = if self.is_row { AvailableSpace::MaxContent } else { room.width.into() };
        let mut input = LayoutInput {
            run_mode: RunMode::ComputeSize,
            sizing_mode: SizingMode::ContentSize,
            known_dimensions: room.zip_map(shares, |room, share| share.is_none().then_some(room)),
            available_space: Size { width, height: AvailableSpace::MaxContent },
            ..LayoutInput::HIDDEN
        };
        let size = tree.compute_child_layout(child, input).size;
        let free = room - size;
        if (if self.is_row { free.width } else { free.height }) < 0.0 {
            return None;
        }
        (input.run_mode, input.known_dimensions) = (RunMode::PerformLayout, size.map(Some));
        let output = tree.compute_child_layout(child, input);
        let offset = free.zip_map(shares, |free, share| free * share.unwrap_or(0.0));
        let location =
            Point { x: self.inset.left + offset.width, y: self.inset.top + offset.height };
        tree.set_unrounded_layout(child, &taffy::Layout { location, size, ..Default::default() });

        let content = output.scrollable_overflow_rect.rect();
        let reach = size.f32_max(Size { width: content.right, height: content.bottom });
        let (left, top) = (location.x - self.border.left, location.y - self.border.top);
        let (right, bottom) = (left + reach.width, top + reach.height);
        let covered = Rect {
            left: left.min(0.0),
            top: top.min(0.0),
            right: right.max(0.0),
            bottom: bottom.max(0.0),
        };
        let is_empty = reach.width.min(reach.height) <= 0.0;
        Some(LayoutOutput::from_sizes_and_baselines(
            self.size,
            ScrollableOverflow::new(
                if is_empty { Rect::ZERO } else { covered },
                Default::default(),
            ),
            Baselines::from_first(Some(location.y + output.baselines.first.unwrap_or(size.height))),
        ))
    }
}
