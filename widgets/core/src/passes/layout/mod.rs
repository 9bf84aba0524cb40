//! Runs taffy's flex, grid and block algorithms on the arena.
//!
//! Every node is the containing block of its absolute children, so positions are always relative
//! to the parent.

mod beside;
mod changes;
mod grid_limit;
mod only_child;
mod proportions;
mod taffy_tree;

use rustc_hash::FxHashMap;
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, NodeId, RequestedAxis, ResolveOrZero};
use taffy::{FlexWrap, LengthPercentage, Rect, RunMode, ScrollableOverflow, Size, SizingMode};

pub(crate) use grid_limit::MAX_GRID_TRACKS;
use only_child::OnlyChild;

use super::Services;
use crate::style::{ContainerType, LayoutStyle, Position};
use crate::tree::{Absolutes, Asker, DepthQueue, Flags, MeasureCx, Node, Placed, Question, Space};
use crate::tree::{Tree, WidgetId, with_stack};

/// Positions and sizes are clamped to this many logical pixels.
const MAX_LENGTH: f32 = 1e9;

#[cfg(test)]
thread_local! {
    /// How many questions have been asked, whether or not their answers were known.
    pub(crate) static ASKED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Works upward from the dirty nodes, and stops wherever a node's size is unaffected. It gives the
/// grids that have just outgrown their limit.
pub(crate) fn run(tree: &mut Tree, services: Services<'_>) -> Vec<WidgetId> {
    tree.layout_passes = tree.layout_passes.wrapping_add(1);
    let mut pass = Layout {
        asker: Asker { pass: tree.layout_passes, tries_layouts: false },
        tree,
        services,
        scale: 1.0,
        layouts_asked: 0,
        line_room: None,
        disarranged: DepthQueue::default(),
        reordered: FxHashMap::default(),
        overfull: Vec::new(),
        placing_fixed: None,
    };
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
    asker: Asker,
    /// How many times a layout has been asked for, and not just a size.
    layouts_asked: usize,
    /// The length of a line in the flex container at hand, if it wraps rows in a known width.
    line_room: Option<f32>,
    /// The nodes that may owe a layout, having given its outcome from memory.
    disarranged: DepthQueue,
    /// The children of those containers in which some child has an `order`.
    reordered: FxHashMap<WidgetId, Vec<WidgetId>>,
    overfull: Vec<WidgetId>,
    /// The parent whose child is being placed, if that is fixed and so in none of its grid areas.
    placing_fixed: Option<WidgetId>,
}

/// The padding and border at the left and right, less any percentages.
fn horizontal_edges(style: &taffy::Style) -> f32 {
    let sum = |edges: Rect<LengthPercentage>| {
        edges.resolve_or_zero(None, LayoutStyle::resolve_calc).horizontal_axis_sum()
    };
    sum(style.padding) + sum(style.border)
}

fn line_room(style: &LayoutStyle, input: &LayoutInput) -> Option<f32> {
    use taffy::FlexDirection::{Row, RowReverse};
    let wraps_rows = matches!(style.taffy.flex_wrap, FlexWrap::Wrap | FlexWrap::WrapReverse)
        && matches!(style.taffy.flex_direction, Row | RowReverse)
        && style.taffy.max_size.width.is_auto()
        && input.known_dimensions_are_definite.width
        && !style.has_percentages;
    Some(input.known_dimensions.width.filter(|_| wraps_rows)? - horizontal_edges(&style.taffy))
}

/// taffy breaks columns only at a definite height, and CSS also at one that a maximum has given.
fn breaking_columns(style: &taffy::Style, mut input: LayoutInput) -> LayoutInput {
    use taffy::FlexDirection::{Column, ColumnReverse};
    input.known_dimensions_are_definite.height |= style.flex_wrap != FlexWrap::NoWrap
        && matches!(style.flex_direction, Column | ColumnReverse)
        && !style.max_size.height.is_auto();
    input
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
            if self.tree[id].style.layout.container != ContainerType::Normal
                && old.content_box().size() != placed.content_box().size()
            {
                self.tree.resized.push((id, old.size != [0.0; 2]));
            }
            self.tree.mark_moved(id);
            if (Placed { origin: placed.origin, ..old }) != placed {
                self.tree.mark_paint(id);
                self.tree.mark_hook(id);
            }
        }
    }

    #[inline]
    fn answer(&mut self, id: WidgetId, question: Question) -> LayoutOutput {
        #[cfg(test)]
        ASKED.set(ASKED.get() + 1);
        self.layouts_asked += usize::from(question.is_layout());
        let node = &mut self.tree[id];
        match node.cache.get(&question, self.asker) {
            Some(output) => {
                if question.is_layout() && node.cache.owed_layout().is_some() {
                    self.disarranged.push(node.depth, id);
                }
                output
            }
            None if node.children.is_empty() => self.work_out(id, question),
            None => with_stack(|| self.work_out(id, question)),
        }
    }

    fn work_out(&mut self, id: WidgetId, question: Question) -> LayoutOutput {
        let (input, asker, asked_before) = (question.input(), self.asker, self.layouts_asked);
        self.asker.tries_layouts |= self.tree[id].cache.keeps_layouts();
        let input = self.contained(id, input);
        if question.is_layout() && self.tree[id].rare().is_some_and(|rare| rare.aside != [0.0; 2]) {
            self.set_aside(id, [0.0; 2]);
        }
        let mut output = match is_leaf(&self.tree[id]) {
            true => self.leaf(id, input, 0.0),
            false => self.beside_content(id, input).unwrap_or_else(|| self.container(id, input)),
        };
        output.size = output.size.map(sane);
        if question.is_layout() {
            self.place_absolutes(id, &mut output);
            self.finish(id, &mut output);
        } else if self.layouts_asked != asked_before {
            self.tree[id].cache.disarrange();
            self.disarranged.push(self.tree[id].depth, id);
        }
        self.asker = asker;
        self.tree[id].cache.store(question, &output, asker);
        output
    }

    /// Gives a container the size that it would have with nothing in it, along what it contains.
    #[inline]
    fn contained(&self, id: WidgetId, mut input: LayoutInput) -> LayoutInput {
        let layout = &self.tree[id].style.layout;
        if layout.container != ContainerType::Normal {
            let asked =
                LayoutInput { run_mode: RunMode::ComputeSize, axis: RequestedAxis::Both, ..input };
            let empty = taffy::compute_leaf_layout(
                asked,
                &layout.taffy,
                LayoutStyle::resolve_calc,
                |_, _| Size::ZERO,
            );
            let known = &mut input.known_dimensions;
            known.width.get_or_insert(empty.size.width);
            known.height = known
                .height
                .or((layout.container == ContainerType::Size).then_some(empty.size.height));
        }
        input
    }

    fn place_absolutes(&mut self, id: WidgetId, output: &mut LayoutOutput) {
        let mut absolutes = Absolutes::take_from(output);
        if let Some(absolutes) = &mut absolutes {
            for index in 0..self.tree[id].children.len() {
                self.place_absolute(id, self.tree[id].children[index], absolutes);
            }
            output.scrollable_overflow_rect = absolutes.covered();
        }
        self.tree[id].cache.set_absolutes(absolutes);
    }

    /// Says whether `child` is one of them.
    fn place_absolute(&mut self, id: WidgetId, child: WidgetId, absolutes: &mut Absolutes) -> bool {
        let Some(mut alone) = absolutes.with_only(child) else { return false };
        let in_flow = alone.scrollable_overflow_rect;
        let is_fixed = self.tree[child].style.layout.position == Position::Fixed;
        if let Some(area) = alone.oof_positioning_area.as_mut().filter(|_| is_fixed) {
            let [width, height] = self.tree[child].pin().room;
            (area.size, area.offset) = (Size { width, height }, taffy::Point::ZERO);
        }
        self.placing_fixed = is_fixed.then_some(id);
        taffy::compute_oof_layout(self, taffy_id(&id), &mut alone);
        if is_fixed {
            alone.scrollable_overflow_rect = in_flow;
        }
        absolutes.set_covered(child, &alone);
        true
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
        self.asker.tries_layouts |= self.aligns_baselines(id);
        let style = &*self.tree[id].style.layout;
        let outer_room = std::mem::replace(&mut self.line_room, line_room(style, &input));
        let output = match style.taffy.display {
            taffy::Display::Grid => taffy::compute_grid_layout(self, taffy_id(&id), input),
            taffy::Display::Block | taffy::Display::FlowRoot => {
                taffy::compute_block_layout(self, taffy_id(&id), input, None)
            }
            _ => {
                let input = breaking_columns(&style.taffy, input);
                taffy::compute_flexbox_layout(self, taffy_id(&id), input)
            }
        };
        self.line_room = outer_room;
        output
    }

    fn finish(&mut self, id: WidgetId, output: &mut LayoutOutput) {
        self.services.stats.laid_out += 1;
        let node = &mut self.tree[id];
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

    /// `aside` is the width of what stands beside the content.
    #[inline]
    fn leaf(&mut self, id: WidgetId, input: LayoutInput, aside: f32) -> LayoutOutput {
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
                max_width: match available {
                    AvailableSpace::Definite(width) => f64::from((width - aside).max(0.0)),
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
            let mut size = Size { width, height }.map(|length| sane(length as f32).max(0.0));
            if measured.keeps_proportions && known == Size::NONE {
                size = proportions::within_bounds(size, boxed, input.parent_size, inset.sum_axes());
            }
            Size { width: size.width + aside, ..size }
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
        // up to the item's own size. That is of no consequence for one that never shrinks, nor
        // for one that fits on a line of its own where lines wrap.
        let style = &node.style.layout.taffy;
        let (size, available) = match input.axis {
            RequestedAxis::Horizontal => (style.size.width, input.available_space.width),
            RequestedAxis::Vertical => (style.size.height, input.available_space.height),
            RequestedAxis::Both => return None,
        };
        let size = size.into_option()?;
        let fits = |room: f32| {
            let margins = style.margin.resolve_or_zero(None, LayoutStyle::resolve_calc);
            input.axis == RequestedAxis::Horizontal
                && !node.style.layout.has_percentages
                && size + horizontal_edges(style) + margins.horizontal_axis_sum().max(0.0) <= room
        };
        let rigid = input.sizing_mode == SizingMode::ContentSize
            && available == AvailableSpace::MinContent
            && (style.flex_shrink == 0.0 || self.line_room.is_some_and(fits))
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

    fn aligns_baselines(&self, id: WidgetId) -> bool {
        let of_items = self.style(taffy_id(&id)).align_items;
        let align = |child| self.style(taffy_id(child)).align_self.unwrap_or(of_items);
        self.tree[id]
            .children
            .iter()
            .any(|child| align(child).keyword == taffy::AlignItemsKeyword::Baseline)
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
