//! Runs taffy's flex and grid algorithms on the arena.
//!
//! Every node is the containing block of its absolute children, so positions are always relative
//! to the parent.

use rustc_hash::FxHashMap;
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, NodeId, RequestedAxis, ResolveOrZero};
use taffy::{LengthPercentage, Rect, RunMode, ScrollableOverflow, Size, SizingMode};

use super::Services;
use super::grid_limit::is_overfull;
use super::only_child::OnlyChild;
use crate::style::LayoutStyle;
use crate::tree::{Flags, MeasureCx, Node, Placed, Question, Space, Tree, Viewport};
use crate::tree::{WidgetId, with_stack};

/// Positions and sizes are clamped to this many logical pixels.
const MAX_LENGTH: f32 = 1e9;

/// Works upward from the dirty nodes, and stops wherever a node's size is unaffected. It gives the
/// grids that have just outgrown their limit.
pub(crate) fn run(tree: &mut Tree, services: Services<'_>) -> Vec<WidgetId> {
    let (reordered, overfull) = (FxHashMap::default(), Vec::new());
    let mut pass =
        Layout { tree, services, scale: 1.0, performed: 0, measuring: 0, reordered, overfull };
    while let Some(level) = pass.tree.relayout.take_deepest() {
        for id in level {
            if pass.tree.lower(id, Flags::LAYOUT) {
                pass.ask_again(id);
            }
        }
    }
    pass.overfull
}

struct Layout<'a, 'b> {
    tree: &'a mut Tree,
    services: Services<'b>,
    scale: f64,
    /// How many final layouts have run.
    performed: usize,
    /// How many of the enclosing calls only measure.
    measuring: usize,
    /// The children of those containers in which some child has an `order`.
    reordered: FxHashMap<WidgetId, Vec<WidgetId>>,
    overfull: Vec<WidgetId>,
}

fn widget_id(id: NodeId) -> WidgetId {
    WidgetId::from_bits(id.into())
}

fn taffy_id(id: &WidgetId) -> NodeId {
    id.to_bits().into()
}

fn sane(length: f32) -> f32 {
    if length.is_nan() { 0.0 } else { length.clamp(-MAX_LENGTH, MAX_LENGTH) }
}

fn is_leaf(node: &Node) -> bool {
    let style = &node.style.layout.taffy;
    let has_tracks = style.display == taffy::Display::Grid
        && !(style.grid_template_rows.is_empty() && style.grid_template_columns.is_empty());
    node.children.is_empty() && !has_tracks
}

impl Layout<'_, '_> {
    /// Lays a changed node out anew, and leaves it to its parent if it answers differently.
    fn ask_again(&mut self, id: WidgetId) {
        let node = &mut self.tree[id];
        let (before, parent) = (std::mem::take(&mut node.cache), node.parent);
        if !node.is_displayed() {
            return;
        }
        let Viewport { scale, size, .. } = *self.tree.viewport_of(id);
        self.scale = scale;
        match parent {
            None => self.root(id, size),
            Some(_) if before.holds(|question| self.answer(id, question)) => {}
            Some(parent) => self.tree.mark_layout(parent),
        }
    }

    fn root(&mut self, id: WidgetId, size: kurbo::Size) {
        let size = Size { width: size.width as f32, height: size.height as f32 };
        let input = LayoutInput {
            run_mode: RunMode::PerformLayout,
            known_dimensions: size.map(Some),
            parent_size: size.map(Some),
            ..LayoutInput::HIDDEN
        };
        self.answer(id, Question::new(&input, true, is_leaf(&self.tree[id])));
        self.place(id, Placed { size: [size.width, size.height], ..Placed::default() });
    }

    fn place(&mut self, id: WidgetId, placed: Placed) {
        let old = std::mem::replace(&mut self.tree[id].placed, placed);
        if old != placed {
            self.tree.mark_moved(id);
            if (Placed { origin: placed.origin, ..old }) != placed {
                self.tree.mark_paint(id);
                self.tree.mark_hook(id);
            }
        }
    }

    #[inline]
    fn answer(&mut self, id: WidgetId, question: Question) -> LayoutOutput {
        match self.tree[id].cache.get(&question) {
            Some(output) => output,
            None if self.tree[id].children.is_empty() => self.work_out(id, question),
            None => with_stack(|| self.work_out(id, question)),
        }
    }

    fn work_out(&mut self, id: WidgetId, question: Question) -> LayoutOutput {
        let input = question.input();
        let performs = input.run_mode == RunMode::PerformLayout;
        let performed_before = self.performed;
        let mut output = match is_leaf(&self.tree[id]) {
            true => self.leaf(id, input),
            false => self.container(id, input),
        };
        output.size = output.size.map(sane);
        if performs {
            taffy::compute_oof_layout(self, taffy_id(&id), &mut output);
            self.finish(id, &mut output);
        } else if self.performed != performed_before {
            // Measuring baselines lays children out for real.
            self.tree[id].cache.forget_performed();
        }
        self.tree[id].cache.store(question, &output);
        output
    }

    #[inline(never)]
    fn container(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
        if let [child] = self.tree[id].children[..]
            && is_leaf(&self.tree[child])
            && let [outer, inner] = [id, child].map(|id| &self.tree[id].style.layout.taffy)
            && let Some(only) = OnlyChild::of(outer, inner, &input)
            && let Some(output) = only.lay_out(self, taffy_id(&child))
        {
            return output;
        }
        self.note_order(id);
        let measures = usize::from(input.run_mode != RunMode::PerformLayout);
        self.measuring += measures;
        let output = match self.tree[id].style.layout.taffy.display {
            taffy::Display::Grid => taffy::compute_grid_layout(self, taffy_id(&id), input),
            _ => taffy::compute_flexbox_layout(self, taffy_id(&id), input),
        };
        self.measuring -= measures;
        output
    }

    fn finish(&mut self, id: WidgetId, output: &mut LayoutOutput) {
        self.performed += 1;
        self.services.stats.laid_out += 1;
        let node = &mut self.tree[id];
        if self.measuring > 0 {
            node.cache.mark_incomplete();
        }
        let rect = output.scrollable_overflow_rect.rect();
        let overflow = [rect.left, rect.top, rect.right, rect.bottom].map(sane);
        let overflow_changed = std::mem::replace(&mut node.overflow, overflow) != overflow;
        // What the parent has no use for must not make two answers differ.
        let border =
            node.style.layout.taffy.border.resolve_or_zero(None, LayoutStyle::resolve_calc);
        let escaping = |end: f32, inside: f32| if end > inside { end } else { 0.0 };
        let right = escaping(rect.right, output.size.width - border.left);
        let bottom = escaping(rect.bottom, output.size.height - border.top);
        let rect = if node.clips() { Rect::ZERO } else { Rect { right, bottom, ..rect } };
        output.scrollable_overflow_rect = ScrollableOverflow::new(rect, Default::default());
        if node.clips() && overflow_changed {
            self.tree.mark_paint(id);
        }
        self.tree.mark_bounds(id);
        self.tree.mark_hook(id);
    }

    #[inline]
    fn leaf(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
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
                width: inner(known.width, inset.left + inset.right),
                height: inner(known.height, inset.top + inset.bottom),
                max_width: match available {
                    AvailableSpace::Definite(width) => f64::from(width.max(0.0)),
                    AvailableSpace::MinContent => 0.0,
                    AvailableSpace::MaxContent => f64::INFINITY,
                },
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
            Size { width, height }.map(|length| sane(length as f32).max(0.0))
        };
        // Most questions are of the content alone, where no other style has a say.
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

    /// Answers a request for a size without looking inside the node, where that is sound.
    #[inline]
    fn evident_size(&self, node: &Node, input: &LayoutInput) -> Option<Size<f32>> {
        if let Size { width: Some(width), height: Some(height) } = input.known_dimensions {
            return Some(Size { width, height });
        }
        // A flex container asks for an item's min-content size to know how far it may shrink it,
        // up to the item's own size. That is of no consequence for one that never shrinks.
        let style = &node.style.layout.taffy;
        let (size, available) = match input.axis {
            RequestedAxis::Horizontal => (style.size.width, input.available_space.width),
            RequestedAxis::Vertical => (style.size.height, input.available_space.height),
            RequestedAxis::Both => return None,
        };
        let size = size.into_option()?;
        let rigid = input.sizing_mode == SizingMode::ContentSize
            && available == AvailableSpace::MinContent
            && style.flex_shrink == 0.0
            && style.flex_basis.is_auto()
            && style.position == taffy::Position::Relative
            && self.tree[node.parent?].style.layout.taffy.display == taffy::Display::Flex;
        rigid.then_some(Size { width: size, height: size })
    }

    /// taffy gives a flex item that overflows its line negative `auto` margins. In CSS they are
    /// zero at the start, so that the overflow can be scrolled to.
    fn origin(&self, id: WidgetId, layout: &taffy::Layout) -> [f32; 2] {
        let (node, taffy::Point { x, y }) = (&self.tree[id], layout.location);
        let (style, used) = (&node.style.layout.taffy, layout.margin);
        let excess = |margin: taffy::LengthPercentageAuto, used: f32| {
            if margin.is_auto() && style.position == taffy::Position::Relative {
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

    fn note_order(&mut self, id: WidgetId) {
        let order = |child: &WidgetId| self.tree[*child].style.layout.order;
        if self.tree[id].children.iter().any(|child| order(child) != 0) {
            let mut children = self.tree[id].children.to_vec();
            children.sort_by_key(order);
            self.reordered.insert(id, children);
        }
    }

    fn children(&self, parent: NodeId) -> &[WidgetId] {
        let parent = widget_id(parent);
        self.reordered.get(&parent).map_or(&self.tree[parent].children[..], |sorted| sorted)
    }

    #[inline]
    fn style(&self, id: NodeId) -> &taffy::Style {
        &self.tree[widget_id(id)].style.layout.taffy
    }
}

impl taffy::TraversePartialTree for Layout<'_, '_> {
    type ChildIter<'a>
        = std::iter::Map<std::slice::Iter<'a, WidgetId>, fn(&WidgetId) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.children(parent).iter().map(taffy_id)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        self.tree[widget_id(parent)].children.len()
    }

    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        taffy_id(&self.children(parent)[index])
    }
}

impl taffy::LayoutPartialTree for Layout<'_, '_> {
    type CustomIdent = String;
    type CoreContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_core_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn resolve_calc_value(&self, handle: taffy::CalcHandle, basis: f32) -> f32 {
        LayoutStyle::resolve_calc(handle, basis)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let sides = |rect: Rect<f32>| [rect.top, rect.right, rect.bottom, rect.left].map(sane);
        let placed = Placed {
            origin: self.origin(widget_id(id), layout).map(sane),
            size: [layout.size.width, layout.size.height].map(|length| sane(length).max(0.0)),
            border: sides(layout.border),
            padding: sides(layout.padding),
        };
        self.place(widget_id(id), placed);
    }

    #[inline]
    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let id = widget_id(id);
        let node = &self.tree[id];
        if input.run_mode == RunMode::PerformHiddenLayout || !node.is_displayed() {
            return LayoutOutput::HIDDEN;
        }
        if input.run_mode == RunMode::ComputeSize
            && let Some(size) = self.evident_size(node, &input)
        {
            return LayoutOutput::from_outer_size(size);
        }
        self.answer(id, Question::new(&input, node.style.layout.has_percentages, is_leaf(node)))
    }
}

impl taffy::LayoutContainingBlock for Layout<'_, '_> {
    type OofItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_oof_item_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    // No box is hoisted past its parent, so there is nothing to record.
    fn clear_hoisted_children(&mut self, _: NodeId) {}

    fn add_hoisted_children(&mut self, _: NodeId, _: &[NodeId]) {}
}

impl taffy::LayoutFlexboxContainer for Layout<'_, '_> {
    type FlexboxContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }
}

impl taffy::LayoutGridContainer for Layout<'_, '_> {
    type GridContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;

    fn get_grid_container_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn get_grid_child_style(&self, id: NodeId) -> &taffy::Style {
        self.style(id)
    }

    fn set_detailed_grid_info(&mut self, id: NodeId, grid: taffy::DetailedGridInfo<String>) {
        let (flags, overfull) = (&mut self.tree[widget_id(id)].flags, is_overfull(&grid));
        self.overfull.extend((overfull && !flags.contains(Flags::OVERFULL)).then(|| widget_id(id)));
        flags.set(Flags::OVERFULL, overfull);
    }
}
