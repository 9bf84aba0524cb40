//! taffy's flex layout, compiled a second time for items whose lengths are all pixels or `auto`.
//!
//! Most boxes have only such items. Their styles here are built so that the compiler can see it, and
//! it then drops the handling of percentages, ratios and offsets, which is much of taffy's time.

use taffy::{AlignSelf, BoxGenerationMode, CoreStyle, Dimension, Direction, FlexboxItemStyle};
use taffy::{CompactLength, LayoutInput, LayoutOutput, LengthPercentage, LengthPercentageAuto};
use taffy::{NodeId, Overflow, Point, Position, Rect, Size};

use super::Layout;

pub(super) struct PlainFlex<'pass, 'a, 'b>(pub &'pass mut Layout<'a, 'b>);

/// A style for which `LayoutStyle::is_plain_item` holds.
pub(super) struct PlainItem<'a>(&'a taffy::Style);

#[inline(always)]
fn pixels(length: CompactLength) -> Option<f32> {
    (!length.is_auto()).then(|| length.value())
}

#[inline(always)]
fn dimension(size: Dimension) -> Dimension {
    pixels(size.into_raw()).map_or(Dimension::auto(), Dimension::length)
}

#[inline(always)]
fn limits(size: Size<LengthPercentageAuto>) -> Size<LengthPercentageAuto> {
    let limit = |own: LengthPercentageAuto| {
        pixels(own.into_raw()).map_or(LengthPercentageAuto::auto(), LengthPercentageAuto::length)
    };
    Size { width: limit(size.width), height: limit(size.height) }
}

#[inline(always)]
fn edges(sides: Rect<LengthPercentage>) -> Rect<LengthPercentage> {
    sides.map(|side| LengthPercentage::length(side.into_raw().value()))
}

impl CoreStyle for PlainItem<'_> {
    type CustomIdent = String;

    #[inline(always)]
    fn box_generation_mode(&self) -> BoxGenerationMode {
        self.0.box_generation_mode()
    }

    #[inline(always)]
    fn direction(&self) -> Direction {
        self.0.direction
    }

    #[inline(always)]
    fn overflow(&self) -> Point<Overflow> {
        self.0.overflow
    }

    #[inline(always)]
    fn position(&self) -> Position {
        Position::Static
    }

    // taffy's defaults for the next two build and drop a whole style.
    #[inline(always)]
    fn inset(&self) -> Rect<LengthPercentageAuto> {
        Rect::auto()
    }

    #[inline(always)]
    fn aspect_ratio(&self) -> Option<f32> {
        None
    }

    #[inline(always)]
    fn size(&self) -> Size<Dimension> {
        Size { width: dimension(self.0.size.width), height: dimension(self.0.size.height) }
    }

    #[inline(always)]
    fn min_size(&self) -> Size<LengthPercentageAuto> {
        limits(self.0.min_size)
    }

    #[inline(always)]
    fn max_size(&self) -> Size<LengthPercentageAuto> {
        limits(self.0.max_size)
    }

    #[inline(always)]
    fn margin(&self) -> Rect<LengthPercentageAuto> {
        self.0.margin.map(|side| LengthPercentageAuto::length(side.into_raw().value()))
    }

    #[inline(always)]
    fn padding(&self) -> Rect<LengthPercentage> {
        edges(self.0.padding)
    }

    #[inline(always)]
    fn border(&self) -> Rect<LengthPercentage> {
        edges(self.0.border)
    }
}

impl FlexboxItemStyle for PlainItem<'_> {
    #[inline(always)]
    fn flex_basis(&self) -> Dimension {
        dimension(self.0.flex_basis)
    }

    #[inline(always)]
    fn flex_grow(&self) -> f32 {
        self.0.flex_grow
    }

    #[inline(always)]
    fn flex_shrink(&self) -> f32 {
        self.0.flex_shrink
    }

    #[inline(always)]
    fn align_self(&self) -> Option<AlignSelf> {
        self.0.align_self
    }
}

impl<'a, 'b> taffy::TraversePartialTree for PlainFlex<'_, 'a, 'b> {
    type ChildIter<'own>
        = <Layout<'a, 'b> as taffy::TraversePartialTree>::ChildIter<'own>
    where
        Self: 'own;

    #[inline]
    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.0.child_ids(parent)
    }

    #[inline]
    fn child_count(&self, parent: NodeId) -> usize {
        self.0.child_count(parent)
    }

    #[inline]
    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        self.0.get_child_id(parent, index)
    }
}

impl taffy::LayoutPartialTree for PlainFlex<'_, '_, '_> {
    type CustomIdent = String;
    type CoreContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_core_container_style(&self, id: NodeId) -> &taffy::Style {
        self.0.style(id)
    }

    fn resolve_calc_value(&self, handle: taffy::CalcHandle, basis: f32) -> f32 {
        self.0.resolve_calc_value(handle, basis)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        self.0.set_unrounded_layout(id, layout);
    }

    /// Inlining lets each of taffy's calls fold its constant part of the cache's key.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        self.0.child_layout(super::widget_id(id), &input)
    }
}

impl taffy::LayoutFlexboxContainer for PlainFlex<'_, '_, '_> {
    type FlexboxContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = PlainItem<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> &taffy::Style {
        self.0.style(id)
    }

    #[inline]
    fn get_flexbox_child_style(&self, id: NodeId) -> PlainItem<'_> {
        PlainItem(self.0.style(id))
    }
}
