//! Measures a node with no children, by asking its widget.

use taffy::{AvailableSpace, LayoutInput, LayoutOutput, RunMode, Size, SizingMode};

use super::{Layout, proportions, sane};
use crate::style::LayoutStyle;
use crate::tree::{Flags, MeasureCx, Node, Space, WidgetId};

/// The width that content should fit, as a [`Space`] gives it, when `taken` of it is in other use.
#[inline]
pub(super) fn max_width(available: AvailableSpace, taken: f32) -> f64 {
    match available {
        AvailableSpace::Definite(width) => f64::from((width - taken).max(0.0)),
        AvailableSpace::MinContent => 0.0,
        AvailableSpace::MaxContent => f64::INFINITY,
    }
}

impl Layout<'_, '_> {
    /// `aside` is the width of the generated boxes beside the content.
    #[inline(always)]
    pub(super) fn leaf(&mut self, id: WidgetId, input: &LayoutInput, aside: f32) -> LayoutOutput {
        let [_, inset] = self.tree[id].style.layout.edges(input.parent_size.width);
        let (known, inset_size) = (input.known_dimensions, inset.sum_axes());
        // Most requests are for the content's size alone, which only padding and border add to.
        if (input.run_mode, input.sizing_mode) == (RunMode::ComputeSize, SizingMode::ContentSize) {
            let room = input.available_space.width.map_definite_value(|all| all - inset_size.width);
            let (content, _) = self.content(id, input, inset_size, room, aside);
            return LayoutOutput::from_outer_size(known.unwrap_or(content + inset_size).f32_max(inset_size));
        }
        let (style, mut baseline) = (self.tree[id].style.layout.clone(), None);
        let measure = |_, available: Size<AvailableSpace>| {
            let content = self.content(id, input, inset_size, available.width, aside);
            baseline = content.1.map(|baseline| baseline + inset.top);
            content.0
        };
        let mut output = taffy::compute_leaf_layout(*input, &style.taffy, LayoutStyle::resolve_calc, measure);
        output.baselines = taffy::Baselines::from_first(baseline);
        output
    }

    /// The size and baseline of a leaf's content.
    #[inline(always)]
    fn content(
        &mut self,
        id: WidgetId,
        input: &LayoutInput,
        inset: Size<f32>,
        available: AvailableSpace,
        aside: f32,
    ) -> (Size<f32>, Option<f32>) {
        let (node, max_width) = (&self.tree[id], max_width(available, aside));
        let (size, baseline) = match node.cache.unbroken_text {
            Some((size, baseline)) if max_width >= size.width.into() => (size, Some(baseline)),
            _ if node.flags.contains(Flags::PANEL) => (Size::ZERO, None),
            _ => self.ask_widget(id, input, Size { width: inset.width + aside, ..inset }, max_width),
        };
        (Size { width: size.width + aside, ..size }, baseline)
    }

    #[inline(never)]
    fn ask_widget(
        &mut self,
        id: WidgetId,
        input: &LayoutInput,
        inset: Size<f32>,
        max_width: f64,
    ) -> (Size<f32>, Option<f32>) {
        let Node { style, flags, cache, .. } = &mut self.tree[id];
        let (known, fonts, scale) = (input.known_dimensions, &mut *self.services.fonts, self.scale);
        let inner = |outer: Option<f32>, inset: f32| Some(f64::from(outer? - inset).max(0.0));
        let (width, height) = (inner(known.width, inset.width), inner(known.height, inset.height));
        let mut cx = MeasureCx { fonts, style, scale, has_read_variables: false, text_answer: None };
        let measured = self.services.contents.measure(id, &mut cx, Space { width, height, max_width });
        if cx.has_read_variables {
            flags.insert(Flags::READS_VARIABLES);
        }
        let kurbo::Size { width, height } = measured.size;
        let mut size = Size { width, height }.map(|length| sane(length as f32).max(0.0));
        let baseline = measured.baseline.map(|baseline| sane(baseline as f32));
        if max_width == f64::INFINITY && cx.text_answer == Some(measured) {
            cache.unbroken_text = baseline.map(|baseline| (size, baseline));
        }
        if measured.keeps_proportions && known == Size::NONE {
            size = proportions::within_bounds(size, &style.layout.taffy, input.parent_size, inset);
        }
        (size, baseline)
    }
}
