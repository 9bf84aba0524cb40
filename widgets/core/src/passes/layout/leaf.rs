//! Measures a node with no children, by asking its widget.

use taffy::{AvailableSpace, LayoutInput, LayoutOutput, Rect, RunMode, Size, SizingMode};

use super::{Brief, Layout, proportions, sane};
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
    /// Answers for a leaf's content size, and lays out a leaf that has no box styles of its own.
    #[inline(always)]
    pub(super) fn plain_leaf(&mut self, id: WidgetId, input: &LayoutInput) -> Option<Brief> {
        if input.run_mode == RunMode::ComputeSize {
            return Some(Brief::sized(self.content_size(id, input, 0.0)));
        }
        let known = input.known_dimensions;
        let size = Size { width: known.width?, height: known.height? };
        if !(self.tree[id].style.layout.is_simple_item && size.width >= 0.0 && size.height >= 0.0) {
            return None;
        }
        let (content, baseline) = self.content(id, input, Size::ZERO, size.width.into(), 0.0);
        let covered = Rect { right: content.width, bottom: content.height, ..Rect::ZERO };
        Some(Brief { size, covered, baseline })
    }

    /// The size of a leaf's content, with its padding and border.
    #[inline(always)]
    fn content_size(&mut self, id: WidgetId, input: &LayoutInput, aside: f32) -> Size<f32> {
        let inset = self.tree[id].style.layout.edges(input.parent_size.width)[1].sum_axes();
        let room = input.available_space.width.map_definite_value(|all| all - inset.width);
        let (content, _) = self.content(id, input, inset, room, aside);
        input.known_dimensions.unwrap_or(content + inset).f32_max(inset)
    }

    /// `aside` is the width of the generated boxes beside the content.
    pub(super) fn leaf(&mut self, id: WidgetId, input: &LayoutInput, aside: f32) -> LayoutOutput {
        if (input.run_mode, input.sizing_mode) == (RunMode::ComputeSize, SizingMode::ContentSize) {
            return LayoutOutput::from_outer_size(self.content_size(id, input, aside));
        }
        let [_, inset] = self.tree[id].style.layout.edges(input.parent_size.width);
        let inset_size = inset.sum_axes();
        let (style, mut baseline) = (self.tree[id].style.layout.clone(), None);
        let measure = |_, available: Size<AvailableSpace>| {
            let content = self.content(id, input, inset_size, available.width, aside);
            baseline = content.1.map(|baseline| baseline + inset.top);
            content.0
        };
        let mut output =
            taffy::compute_leaf_layout(*input, &style.taffy, LayoutStyle::resolve_calc, measure);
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
            _ => {
                self.ask_widget(id, input, Size { width: inset.width + aside, ..inset }, max_width)
            }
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
        let known = input.known_dimensions;
        let inner = |outer: Option<f32>, inset: f32| Some(f64::from(outer? - inset).max(0.0));
        let (width, height) = (inner(known.width, inset.width), inner(known.height, inset.height));
        let has_inlines = self.tree[id].flags.contains(Flags::HAS_INLINES);
        if has_inlines {
            self.size_inlines(id, width.unwrap_or(max_width));
        }
        let Node { style, flags, cache, .. } = &mut self.tree[id];
        let (fonts, scale) = (&mut *self.services.fonts, self.scale);
        let mut cx =
            MeasureCx { fonts, style, scale, has_read_variables: false, text_answer: None };
        let measured =
            self.services.contents.measure(id, &mut cx, Space { width, height, max_width });
        if cx.has_read_variables {
            flags.insert(Flags::READS_VARIABLES);
        }
        let kurbo::Size { width, height } = measured.size;
        let mut size = Size { width, height }.map(|length| sane(length as f32).max(0.0));
        let baseline = measured.baseline.map(|baseline| sane(baseline as f32));
        if max_width == f64::INFINITY && known == Size::NONE && cx.text_answer == Some(measured) {
            // The size of a view in a line can depend on the room that the line has.
            cache.unbroken_text =
                baseline.filter(|_| !has_inlines).map(|baseline| (size, baseline));
        }
        if measured.keeps_proportions && known == Size::NONE {
            size = proportions::within_bounds(size, &style.layout.taffy, input.parent_size, inset);
        }
        (size, baseline)
    }
}
