//! Additions to taffy's flex layout: two corrections toward CSS, and a skip of needless measuring.

use taffy::{AvailableSpace, FlexWrap, LayoutInput, LengthPercentage, Rect, RequestedAxis};
use taffy::{ResolveOrZero, Size, SizingMode};

use super::Layout;
use crate::style::LayoutStyle;
use crate::tree::{Node, WidgetId};

/// The padding and border at the left and right, less any percentages.
fn horizontal_edges(style: &taffy::Style) -> f32 {
    let sum = |edges: Rect<LengthPercentage>| {
        edges.resolve_or_zero(None, LayoutStyle::resolve_calc).horizontal_axis_sum()
    };
    sum(style.padding) + sum(style.border)
}

/// The length of a line, if the container wraps its rows in a known width.
pub(super) fn line_room(style: &LayoutStyle, input: &LayoutInput) -> Option<f32> {
    use taffy::FlexDirection::{Row, RowReverse};
    let wraps_rows = matches!(style.taffy.flex_wrap, FlexWrap::Wrap | FlexWrap::WrapReverse)
        && matches!(style.taffy.flex_direction, Row | RowReverse)
        && style.taffy.max_size.width.is_auto()
        && input.known_dimensions_are_definite.width
        && !style.has_percentages;
    Some(input.known_dimensions.width.filter(|_| wraps_rows)? - horizontal_edges(&style.taffy))
}

/// taffy breaks columns only at a definite height, and CSS also at one that a maximum has given.
pub(super) fn breaking_columns(style: &taffy::Style, mut input: LayoutInput) -> LayoutInput {
    use taffy::FlexDirection::{Column, ColumnReverse};
    input.known_dimensions_are_definite.height |= style.flex_wrap != FlexWrap::NoWrap
        && matches!(style.flex_direction, Column | ColumnReverse)
        && !style.max_size.height.is_auto();
    input
}

impl Layout<'_, '_> {
    /// Answers a request for a size without looking inside the node, where that is sound.
    #[inline(always)]
    pub(super) fn evident_size(&self, node: &Node, input: &LayoutInput) -> Option<Size<f32>> {
        if let Size { width: Some(width), height: Some(height) } = input.known_dimensions {
            return Some(Size { width, height });
        }
        // A flex container asks for an item's min-content size to know how far it may shrink it,
        // up to the item's own size. That is of no consequence for one that never shrinks, nor
        // for one that fits on a line of its own where lines wrap.
        let available = match input.axis {
            RequestedAxis::Horizontal => input.available_space.width,
            RequestedAxis::Vertical => input.available_space.height,
            RequestedAxis::Both => return None,
        };
        (available == AvailableSpace::MinContent).then(|| self.rigid_size(node, input))?
    }

    fn rigid_size(&self, node: &Node, input: &LayoutInput) -> Option<Size<f32>> {
        let style = &node.style.layout.taffy;
        let is_width = input.axis == RequestedAxis::Horizontal;
        let size = if is_width { style.size.width } else { style.size.height }.into_option()?;
        let fits = |room: f32| {
            let margins = style.margin.resolve_or_zero(None, LayoutStyle::resolve_calc);
            is_width
                && !node.style.layout.has_percentages
                && size + horizontal_edges(style) + margins.horizontal_axis_sum().max(0.0) <= room
        };
        let rigid = input.sizing_mode == SizingMode::ContentSize
            && (style.flex_shrink == 0.0 || self.line_room.is_some_and(fits))
            && style.flex_basis.is_auto()
            && style.position == taffy::Position::Relative
            && self.tree[node.parent?].style.layout.taffy.display == taffy::Display::Flex;
        rigid.then_some(Size { width: size, height: size })
    }

    /// taffy gives a flex item that overflows its line negative `auto` margins. In CSS they are
    /// zero at the start, so that the overflow can be scrolled to.
    #[inline]
    pub(super) fn origin(&self, id: WidgetId, layout: &taffy::Layout) -> [f32; 2] {
        let (taffy::Point { x, y }, used) = (layout.location, layout.margin);
        if used.left >= 0.0 && used.right >= 0.0 && used.top >= 0.0 {
            return [x, y];
        }
        let node = &self.tree[id];
        let style = &node.style.layout.taffy;
        let excess = |margin: taffy::LengthPercentageAuto, used: f32| {
            if margin.is_auto() && style.position != taffy::Position::Absolute {
                used.min(0.0)
            } else {
                0.0
            }
        };
        let x = match node.parent.map(|parent| self.tree[parent].style.layout.taffy.direction) {
            Some(taffy::Direction::Rtl) => x + excess(style.margin.right, used.right),
            _ => x - excess(style.margin.left, used.left),
        };
        [x, y - excess(style.margin.top, used.top)]
    }
}
