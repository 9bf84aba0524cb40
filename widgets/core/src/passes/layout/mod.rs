//! Runs taffy's flex, grid and block algorithms on the arena.
//!
//! Every node is the containing block of its absolute children, so positions are always relative
//! to the parent.

mod absolute;
mod beside;
mod changes;
mod custom;
mod flex;
mod grid_limit;
mod inline;
mod leaf;
mod only_child;
mod plain_flex;
mod proportions;
mod taffy_tree;
mod tail;

use rustc_hash::FxHashMap;
use taffy::{AlignItemsKeyword, ScrollableOverflow, Size};
use taffy::{LayoutInput, LayoutOutput, NodeId, Rect, RequestedAxis, RunMode};

use flex::{breaking_columns, line_room};
pub(crate) use grid_limit::MAX_GRID_TRACKS;
use plain_flex::PlainFlex;
pub(crate) use tail::{next_rehearsal, rehearse};

use super::Services;
use crate::style::{ContainerType, LayoutStyle};
use crate::tree::{DepthQueue, Flags, LayoutKey, LayoutRequester, Node, Placed};
use crate::tree::{Tree, WidgetId, with_stack};

/// Positions and sizes are clamped to this many logical pixels.
const MAX_LENGTH: f32 = 1e9;

#[cfg(test)]
thread_local! {
    /// How many sizes and layouts have been requested, counting both cache hits and misses.
    pub(crate) static ASKED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Works upward from the dirty nodes, and stops wherever a node's size is unaffected. It gives the
/// grids that have just outgrown their limit.
pub(crate) fn run(tree: &mut Tree, services: Services<'_>) -> Vec<WidgetId> {
    let mut pass = Layout::new(tree, services);
    pass.run();
    pass.overfull
}

/// As [`run`], but it gives each node whose box changed, with the old box and the new.
pub(super) fn run_and_watch(
    tree: &mut Tree,
    services: Services<'_>,
) -> Vec<(WidgetId, [Placed; 2])> {
    let mut pass = Layout { moved: Some(Vec::new()), ..Layout::new(tree, services) };
    pass.run();
    // A later pass of the usual kind reports these.
    pass.overfull.into_iter().for_each(|id| pass.tree[id].flags.remove(Flags::OVERFULL));
    pass.moved.unwrap_or_default()
}

struct Layout<'a, 'b> {
    tree: &'a mut Tree,
    services: Services<'b>,
    scale: f64,
    requester: LayoutRequester,
    /// How many times a layout has been asked for, and not just a size.
    layouts_asked: usize,
    /// The length of a line in the flex container at hand, if it wraps rows in a known width.
    line_room: Option<f32>,
    /// Nodes whose children may be misplaced, since a layout came from the cache or a measurement
    /// moved them. Each is laid out again if it still needs to be.
    disarranged: DepthQueue,
    /// The children, sorted by `order`, of each container in which some child has one.
    reordered: FxHashMap<WidgetId, Vec<WidgetId>>,
    overfull: Vec<WidgetId>,
    /// The changes of boxes, if the caller wants them.
    moved: Option<Vec<(WidgetId, [Placed; 2])>>,
    /// The parent of the fixed child that is being placed. Its grid areas do not apply to that
    /// child.
    placing_fixed: Option<WidgetId>,
}

/// The part of a `LayoutOutput` that a box with no absolute children or joined margins has.
#[derive(Clone, Copy)]
struct Brief {
    size: Size<f32>,
    covered: Rect<f32>,
    baseline: Option<f32>,
}

impl Brief {
    #[inline]
    fn sized(size: Size<f32>) -> Self {
        Self { size, covered: Rect::ZERO, baseline: None }
    }

    #[inline(always)]
    fn output(self) -> LayoutOutput {
        let size = Size { width: sane(self.size.width), height: sane(self.size.height) };
        let overflow = ScrollableOverflow::new(self.covered, Default::default());
        LayoutOutput::from_sizes_and_baselines(
            size,
            overflow,
            taffy::Baselines::from_first(self.baseline),
        )
    }
}

#[inline]
fn widget_id(id: NodeId) -> WidgetId {
    WidgetId::from_bits(id.into())
}

fn taffy_id(id: &WidgetId) -> NodeId {
    id.to_bits().into()
}

#[inline]
fn sane(length: f32) -> f32 {
    if length.abs() <= MAX_LENGTH { length } else { clamped(length) }
}

#[cold]
fn clamped(length: f32) -> f32 {
    if length.is_nan() { 0.0 } else { length.clamp(-MAX_LENGTH, MAX_LENGTH) }
}

#[inline(always)]
fn is_leaf(node: &Node) -> bool {
    let style = &node.style.layout.taffy;
    let has_tracks = || {
        style.display == taffy::Display::Grid
            && !(style.grid_template_rows.is_empty() && style.grid_template_columns.is_empty())
    };
    node.children.is_empty() && !has_tracks()
}

impl<'a, 'b> Layout<'a, 'b> {
    fn new(tree: &'a mut Tree, services: Services<'b>) -> Self {
        tree.layout_passes = tree.layout_passes.wrapping_add(1);
        Self {
            requester: LayoutRequester { pass: tree.layout_passes, tries_layouts: false },
            tree,
            services,
            scale: 1.0,
            layouts_asked: 0,
            line_room: None,
            disarranged: DepthQueue::default(),
            reordered: FxHashMap::default(),
            overfull: Vec::new(),
            moved: None,
            placing_fixed: None,
        }
    }

    fn run(&mut self) {
        while let Some(level) = self.tree.relayout.take_deepest() {
            for id in level {
                let is_due = self.tree.get(id).is_some_and(|own| own.flags.contains(Flags::LAYOUT));
                if is_due && self.tree.park(id).is_none() {
                    self.tree[id].flags.remove(Flags::LAYOUT);
                    self.tree.deferral.is_unchecked |= !self.tree.is_in_tail(id);
                    self.relayout(id);
                }
            }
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
        self.answer(
            id,
            LayoutKey::new(&input, &self.tree[id].style.layout, is_leaf(&self.tree[id])),
        );
        self.place(id, Placed { size: [size.width, size.height], ..Placed::default() });
    }

    #[inline(always)]
    fn place(&mut self, id: WidgetId, placed: Placed) {
        let node = &mut self.tree[id];
        let old = node.placed;
        if node.flags.contains(Flags::UNPLACED)
            || (Placed { origin: placed.origin, ..old }) != placed
        {
            return self.resize(id, placed);
        }
        if old.origin != placed.origin {
            self.moved.iter_mut().for_each(|moved| moved.push((id, [old, placed])));
            self.tree.move_to(id, placed.origin);
        }
    }

    #[inline(never)]
    fn resize(&mut self, id: WidgetId, placed: Placed) {
        let node = &mut self.tree[id];
        let (old, flags) = (std::mem::replace(&mut node.placed, placed), node.flags);
        node.flags.remove(Flags::UNPLACED);
        if node.style.layout.container != ContainerType::Normal
            && old.content_box().size() != placed.content_box().size()
        {
            self.tree.resized.push((id, old.size != [0.0; 2]));
        }
        self.moved.iter_mut().for_each(|moved| moved.push((id, [old, placed])));
        if flags.contains(Flags::UNPLACED | Flags::STALE) && self.tree[id].depth > 0 {
            // It has never been drawn, and its parent is queued to draw it.
            self.tree.mark_bounds(id);
            self.tree.mark_access(id);
        } else {
            self.tree.mark_moved(id);
            self.tree.mark_paint(id);
        }
        if !flags.contains(Flags::PANEL) {
            self.tree.mark_hook(id);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn answer(&mut self, id: WidgetId, key: LayoutKey) -> LayoutOutput {
        #[cfg(test)]
        ASKED.set(ASKED.get() + 1);
        self.layouts_asked += usize::from(key.is_layout());
        let node = &mut self.tree[id];
        match node.cache.get(&key, self.requester) {
            Some(output) => {
                if key.is_layout() && node.cache.owed_layout().is_some() {
                    self.disarranged.push(node.depth, id);
                }
                output
            }
            None => self.compute(id, key),
        }
    }

    #[inline(never)]
    fn compute(&mut self, id: WidgetId, key: LayoutKey) -> LayoutOutput {
        let Some(brief) = self.compute_directly(id, &key) else {
            return self.compute_in_full(id, key);
        };
        let mut output = brief.output();
        if key.is_layout() {
            self.tree[id].cache.set_absolutes(None);
            self.finish(id, &mut output);
        }
        self.tree[id].cache.store(key, &output, self.requester);
        output
    }

    /// The commonest results, which need none of taffy's algorithms.
    #[inline(always)]
    fn compute_directly(&mut self, id: WidgetId, key: &LayoutKey) -> Option<Brief> {
        let node = &self.tree[id];
        if !key.is_of_content() || node.style.layout.container != ContainerType::Normal {
            return None;
        } else if let Some(rare) = node.rare()
            && (rare.aside != [0.0; 2] || node.generated() != [None; 2])
        {
            return None;
        }
        if is_leaf(node) {
            self.plain_leaf(id, &key.input())
        } else {
            self.around_only_child(id, &key.input())
        }
    }

    #[inline(never)]
    fn compute_in_full(&mut self, id: WidgetId, key: LayoutKey) -> LayoutOutput {
        let (mut input, node) = (key.input(), &self.tree[id]);
        let (is_leaf, requester, asked_before) =
            (is_leaf(node), self.requester, self.layouts_asked);
        self.requester.tries_layouts |= node.cache.keeps_layouts();
        let has_generated = node.generated() != [None; 2];
        if node.style.layout.container != ContainerType::Normal {
            input = self.contained(id, input);
        }
        if key.is_layout() && node.rare().is_some_and(|rare| rare.aside != [0.0; 2]) {
            self.set_aside(id, [0.0; 2]);
        }
        let mut output = if is_leaf {
            self.leaf(id, &input, 0.0)
        } else if has_generated && let Some(output) = with_stack(|| self.beside_content(id, input))
        {
            output
        } else {
            with_stack(|| self.container(id, input))
        };
        output.size = output.size.map(sane);
        if key.is_layout() {
            self.place_absolutes(id, &mut output);
            self.finish(id, &mut output);
        } else if self.layouts_asked != asked_before {
            self.tree[id].cache.disarrange();
            self.disarranged.push(self.tree[id].depth, id);
        }
        self.requester = requester;
        self.tree[id].cache.store(key, &output, requester);
        output
    }

    /// Applies size containment: along each contained axis, a query container is sized as if empty.
    #[cold]
    fn contained(&self, id: WidgetId, mut input: LayoutInput) -> LayoutInput {
        let layout = &self.tree[id].style.layout;
        let asked =
            LayoutInput { run_mode: RunMode::ComputeSize, axis: RequestedAxis::Both, ..input };
        let no_content = |_, _| Size::ZERO;
        let empty =
            taffy::compute_leaf_layout(asked, &layout.taffy, LayoutStyle::resolve_calc, no_content)
                .size;
        let known = &mut input.known_dimensions;
        known.width.get_or_insert(empty.width);
        known.height =
            known.height.or((layout.container == ContainerType::Size).then_some(empty.height));
        input
    }

    #[inline(never)]
    fn container(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
        self.note_order(id);
        let flags = self.tree[id].flags;
        if flags.contains(Flags::CUSTOM_LAYOUT) {
            if flags.contains(Flags::HAS_INLINES) {
                return self.text_with_inlines(id, input);
            } else if let Some(output) = self.custom(id, input) {
                return output;
            }
        }
        if self.tree[id].flags.contains(Flags::FLOW) {
            self.tree.open_tail(id);
            if self.tree[id].tail().is_some() {
                return self.without_tail(id, input);
            }
        }
        self.by_style(id, input)
    }

    /// Runs the algorithm of taffy's that the node's `display` names.
    fn by_style(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
        let tried_layouts = self.requester.tries_layouts;
        let (of_items, mut are_plain) = (self.style(taffy_id(&id)).align_items, true);
        let mut aligns_baselines = false;
        for &child in self.children(taffy_id(&id)) {
            let own = &*self.tree[child].style.layout;
            aligns_baselines |=
                own.taffy.align_self.unwrap_or(of_items).keyword == AlignItemsKeyword::Baseline;
            are_plain &= own.is_plain_item;
        }
        self.requester.tries_layouts |= aligns_baselines;
        let style = &*self.tree[id].style.layout;
        let outer_room = std::mem::replace(&mut self.line_room, line_room(style, &input));
        let output = match style.taffy.display {
            taffy::Display::Grid => taffy::compute_grid_layout(self, taffy_id(&id), input),
            taffy::Display::Block | taffy::Display::FlowRoot => {
                taffy::compute_block_layout(self, taffy_id(&id), input, None)
            }
            _ => {
                let input = breaking_columns(&style.taffy, input);
                match are_plain {
                    true => {
                        taffy::compute_flexbox_layout(&mut PlainFlex(self), taffy_id(&id), input)
                    }
                    false => taffy::compute_flexbox_layout(self, taffy_id(&id), input),
                }
            }
        };
        (self.line_room, self.requester.tries_layouts) = (outer_room, tried_layouts);
        output
    }

    #[inline(always)]
    fn finish(&mut self, id: WidgetId, output: &mut LayoutOutput) {
        self.services.stats.laid_out += 1;
        let node = &mut self.tree[id];
        let rect = output.scrollable_overflow_rect.rect();
        let overflow = [sane(rect.left), sane(rect.top), sane(rect.right), sane(rect.bottom)];
        let overflow_changed = std::mem::replace(&mut node.overflow, overflow) != overflow;

        // Overflow that cannot affect the parent is dropped, so that it does not invalidate the
        // parent.
        let [border, _] = node.style.layout.edges(None);
        let escaping = |end: f32, inside: f32| if end > inside { end } else { 0.0 };
        let right = escaping(rect.right, output.size.width - border.left);
        let bottom = escaping(rect.bottom, output.size.height - border.top);
        let (clips, is_panel) = (node.clips(), node.flags.contains(Flags::PANEL));
        let rect = if clips { Rect::ZERO } else { Rect { right, bottom, ..rect } };
        output.scrollable_overflow_rect = ScrollableOverflow::new(rect, Default::default());
        if clips && overflow_changed {
            self.tree.mark_paint(id);
        }
        self.tree.mark_bounds(id);
        if !is_panel {
            self.tree.mark_hook(id);
        }
    }

    #[inline]
    fn note_order(&mut self, id: WidgetId) {
        let (node, order) =
            (&self.tree[id], |child: &WidgetId| self.tree[*child].style.layout.order);
        if !node.flags.contains(Flags::HAS_STRAY_CHILD) {
            return;
        }
        let is_reordered =
            node.tail().is_none() && node.children.iter().any(|child| order(child) != 0);
        if is_reordered {
            let mut children = node.children.to_vec();
            children.sort_by_key(order);
            self.reordered.insert(id, children);
        }
        self.tree[id].flags.set(Flags::REORDERED, is_reordered);
    }

    /// The children that take part in layout, in their order for it.
    #[inline(always)]
    fn children(&self, parent: NodeId) -> &[WidgetId] {
        let node = &self.tree[widget_id(parent)];
        match node.flags.intersects(Flags::HAS_TAIL | Flags::REORDERED) {
            true => self.chosen_children(widget_id(parent)),
            false => &node.children,
        }
    }

    #[inline(never)]
    fn chosen_children(&self, parent: WidgetId) -> &[WidgetId] {
        let node = &self.tree[parent];
        match node.tail() {
            Some(tail) => &node.children[tail.window.clone()],
            None => self.reordered.get(&parent).map_or(&node.children, |sorted| sorted),
        }
    }

    #[inline]
    fn style(&self, id: NodeId) -> &taffy::Style {
        &self.tree[widget_id(id)].style.layout.taffy
    }
}
