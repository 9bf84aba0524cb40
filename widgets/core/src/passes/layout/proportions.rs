//! Keeps a picture's proportions under minimum and maximum sizes, which taffy takes one axis at a time.

use taffy::{BoxSizing, LengthPercentageAuto, MaybeResolve, Size};

use crate::style::LayoutStyle;

/// A picture's size, scaled as a whole to meet the least and greatest sizes that its style gives.
pub(super) fn within_bounds(
    size: Size<f32>,
    style: &taffy::Style,
    parent: Size<Option<f32>>,
    inset: Size<f32>,
) -> Size<f32> {
    let inset = if style.box_sizing == BoxSizing::BorderBox { inset } else { Size::ZERO };
    let factors = |bounds: Size<LengthPercentageAuto>| {
        let bounds: Size<Option<f32>> = bounds.maybe_resolve(parent, LayoutStyle::resolve_calc);
        let factors = [
            bounds.width.map(|own| (own - inset.width) / size.width),
            bounds.height.map(|own| (own - inset.height) / size.height),
        ];
        factors.into_iter().flatten().filter(|factor| factor.is_finite())
    };
    let factor =
        factors(style.min_size).fold(factors(style.max_size).fold(1.0, f32::min), f32::max);
    size.map(|side| side * factor.max(0.0))
}
