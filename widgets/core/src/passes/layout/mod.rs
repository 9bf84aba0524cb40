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
mod leaf;
mod only_child;
mod proportions;
mod taffy_tree;

use rustc_hash::FxHashMap;
use taffy::{LayoutInput, LayoutOutput, NodeId, Rect, RequestedAxis, ResolveOrZero, RunMode};
use taffy::{ScrollableOverflow, Size};

use flex::{breaking_columns, line_room};
pub(crate) use grid_limit::MAX_GRID_TRACKS;
use only_child::OnlyChild;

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
    tree.layout_passes = tree.layout_passes.wrapping_add(1);
    let mut pass = Layout {
        requester: LayoutRequester { pass: tree.layout_passes, tries_layouts: false },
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
                pass.relayout(id);
            }
        }
    }
    pass.overfull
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
    /// The parent of the fixed child that is being placed. Its grid areas do not apply to that
    /// child.
    placing_fixed: Option<WidgetId>,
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
        self.answer(id, LayoutKey::new(&input, true, is_leaf(&self.tree[id])));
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
            None if node.children.is_empty() => self.compute(id, key),
            None => with_stack(|| self.compute(id, key)),
        }
    }

    fn compute(&mut self, id: WidgetId, key: LayoutKey) -> LayoutOutput {
        let (input, requester, asked_before) = (key.input(), self.requester, self.layouts_asked);
        self.requester.tries_layouts |= self.tree[id].cache.keeps_layouts();
        let input = self.contained(id, input);
        if key.is_layout() && self.tree[id].rare().is_some_and(|rare| rare.aside != [0.0; 2]) {
            self.set_aside(id, [0.0; 2]);
        }
        let mut output = match is_leaf(&self.tree[id]) {
            true => self.leaf(id, input, 0.0),
            false => self.beside_content(id, input).unwrap_or_else(|| self.container(id, input)),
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

    #[inline(never)]
    fn container(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
        if self.tree[id].flags.contains(Flags::CUSTOM_LAYOUT) {
            self.note_order(id);
            if let Some(output) = self.custom(id, input) {
                return output;
            }
        }
        if let [child] = self.tree[id].children[..]
            && is_leaf(&self.tree[child])
            && let [outer, inner] = [id, child].map(|id| &self.tree[id].style.layout.taffy)
            && let Some(only) = OnlyChild::of(outer, inner, &input)
            && let Some(output) = only.lay_out(self, taffy_id(&child))
        {
            return output;
        }
        self.note_order(id);
        self.requester.tries_layouts |= self.aligns_baselines(id);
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
        // Overflow that cannot affect the parent is dropped, so that it does not invalidate the
        // parent.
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
