//! Measures a node with no children, by asking its widget.

use taffy::{AvailableSpace, LayoutInput, LayoutOutput, LengthPercentage, Rect, ResolveOrZero};
use taffy::{RunMode, Size, SizingMode};

use super::{Layout, proportions, sane};
use crate::style::LayoutStyle;
use crate::tree::{Flags, MeasureCx, Node, Space, WidgetId};

/// The width that content should fit, as a [`Space`] gives it, when `taken` of it is in other use.
pub(super) fn max_width(available: AvailableSpace, taken: f32) -> f64 {
    match available {
        AvailableSpace::Definite(width) => f64::from((width - taken).max(0.0)),
        AvailableSpace::MinContent => 0.0,
        AvailableSpace::MaxContent => f64::INFINITY,
    }
}

impl Layout<'_, '_> {
    /// `aside` is the width of the generated boxes beside the content.
    #[inline]
    pub(super) fn leaf(&mut self, id: WidgetId, input: LayoutInput, aside: f32) -> LayoutOutput {
        let Node { style, flags, .. } = &mut self.tree[id];
        let boxed = &style.layout.taffy;
        let resolve = |sides: Rect<LengthPercentage>| match sides == Rect::zero() {
            true => Rect::ZERO,
            false => sides.resolve_or_zero(input.parent_size.width, LayoutStyle::resolve_calc),
        };
        let (inset, known) =
            (resolve(boxed.padding) + resolve(boxed.border), input.known_dimensions);
        let mut baseline = None;
        let mut measure = |available: AvailableSpace| {
            let inner = |outer: Option<f32>, inset: f32| Some(f64::from(outer? - inset).max(0.0));
            let space = Space {
                width: inner(known.width, inset.left + inset.right + aside),
                height: inner(known.height, inset.top + inset.bottom),
                max_width: max_width(available, aside),
            };
            let mut cx = MeasureCx {
                fonts: self.services.fonts,
                style,
                scale: self.scale,
                has_read_variables: false,
            };
            let measured = self.services.contents.measure(id, &mut cx, space);
            if cx.has_read_variables {
                flags.insert(Flags::READS_VARIABLES);
            }
            baseline = measured.baseline.map(|baseline| sane(baseline as f32) + inset.top);
            let kurbo::Size { width, height } = measured.size;
            let mut size = Size { width, height }.map(|length| sane(length as f32).max(0.0));
            if measured.keeps_proportions && known == Size::NONE {
                size = proportions::within_bounds(size, boxed, input.parent_size, inset.sum_axes());
            }
            Size { width: size.width + aside, ..size }
        };
        // Most requests are for the content's size alone, which only padding and border add to.
        if (input.run_mode, input.sizing_mode) == (RunMode::ComputeSize, SizingMode::ContentSize) {
            let inset = inset.sum_axes();
            let room = input.available_space.width.map_definite_value(|width| width - inset.width);
            let size = known.unwrap_or(measure(room) + inset);
            return LayoutOutput::from_outer_size(size.f32_max(inset));
        }
        let measure = |_, available: Size<AvailableSpace>| measure(available.width);
        let mut output =
            taffy::compute_leaf_layout(input, boxed, LayoutStyle::resolve_calc, measure);
        output.baselines = taffy::Baselines::from_first(baseline);
        output
    }
}
