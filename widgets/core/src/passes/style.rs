//! Resolves styles, parents first, and passes on to layout and paint only what changed.

use std::rc::Rc;

use super::FrameStats;
use super::invalidate::pass_variables_down;
use super::motion::Motions;
use crate::style::motion::Micros;
use crate::style::{Affects, Cascade, Changes, Computed, Element, Reach, States, Style, boxes};
use crate::tree::{Flags, Node, Tree, WidgetId};

/// A node as selectors see it.
#[derive(Clone, Copy)]
pub(crate) struct TreeElement<'a> {
    tree: &'a Tree,
    node: &'a Node,
}

impl<'a> TreeElement<'a> {
    pub fn new(tree: &'a Tree, id: WidgetId) -> Self {
        Self { tree, node: &tree[id] }
    }
}

impl Element for TreeElement<'_> {
    fn name(&self) -> &'static str {
        self.node.name
    }

    fn id(&self) -> Option<&str> {
        self.node.id()
    }

    fn classes(&self) -> impl Iterator<Item = &str> {
        self.node.extra.iter().flat_map(|extra| &extra.classes).map(|class| &**class)
    }

    fn states(&self) -> States {
        self.node.states
    }

    fn parent(&self) -> Option<Self> {
        Some(Self::new(self.tree, self.node.parent?))
    }
}

/// What styles are resolved with.
pub(crate) struct Styles {
    pub cascade: Cascade,
    pub motions: Motions,
    /// What a window's root inherits from.
    pub initial: Rc<Computed>,
}

impl Default for Styles {
    fn default() -> Self {
        let initial = Computed::initial();
        Self { cascade: Cascade::default(), motions: Motions::default(), initial }
    }
}

/// Why the queued nodes are restyled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Edit,
    /// An ancestor's motion has moved on, which starts no transition.
    Motion,
}

pub(crate) fn run(tree: &mut Tree, styles: &mut Styles, stats: &mut FrameStats, now: Micros) {
    Styler { tree, styles, stats, now }.restyle_queued(Cause::Edit);
    styles.motions.follow_drawings(tree, now);
}

/// Gives a node new fills with no new style, and says whether that could be done. They are those of
/// `given`, or else the last of its own style, where merging leaves them.
#[inline]
pub(crate) fn refill(
    tree: &mut Tree,
    styles: &Styles,
    id: WidgetId,
    given: Option<&Style>,
) -> bool {
    let node = &tree[id];
    node.states == States::default()
        && !node.style.has_important
        && !node.style.look.motion.has_transitions()
        && !styles.motions.all.contains_key(&id)
        && tree.edit_fill(id, |style, own| styles.cascade.refill(style, given.unwrap_or(own)))
}

pub(super) struct Styler<'a> {
    pub tree: &'a mut Tree,
    pub styles: &'a mut Styles,
    pub stats: &'a mut FrameStats,
    pub now: Micros,
}

impl Styler<'_> {
    pub(super) fn restyle_queued(&mut self, cause: Cause) {
        while let Some(level) = self.tree.restyle.take_shallowest() {
            for id in level {
                let Some(node) = self.tree.get_mut(id) else { continue };
                node.prefetch_following();
                let due = node.flags & (Flags::STYLE | Flags::STYLE_PATCH | Flags::STYLE_FILL);
                node.flags -= due;
                if due.contains(Flags::STYLE) {
                    self.restyle(id, cause);
                } else if !(due.is_empty()
                    || due == Flags::STYLE_FILL && refill(self.tree, self.styles, id, None))
                {
                    self.patch(id, cause);
                }
            }
        }
    }

    fn restyle(&mut self, id: WidgetId, cause: Cause) {
        self.stats.styled += 1;
        let style = self.resolve_style(id, None);
        if self.tree.lower(id, Flags::STYLE_SUBTREE) {
            self.restyle_children(id, Reach::Subtree);
        }
        let style = self.in_motion(id, style, cause);
        self.show_style(id, style);
    }

    /// Restyles a node whose own standalone properties are all that changed.
    fn patch(&mut self, id: WidgetId, cause: Cause) {
        let (node, Styles { cascade, motions, .. }) = (&self.tree[id], &mut *self.styles);
        let old = motions.all.get(&id).map_or(&node.style, |motion| &motion.base);
        let Some(style) = cascade.patch(old, &node.inline, node.states) else {
            return self.restyle(id, cause);
        };
        let style = self.in_motion(id, style, cause);
        self.show_style(id, style);
    }

    pub(super) fn parent_style(&self, id: WidgetId) -> &Rc<Computed> {
        self.tree[id].parent.map_or(&self.styles.initial, |parent| &self.tree[parent].style)
    }

    /// What the cascade gives a node, with `inline` in place of its own style if there is one.
    pub(super) fn resolve_style(&mut self, id: WidgetId, inline: Option<&Style>) -> Rc<Computed> {
        let node = &self.tree[id];
        let parent = node.parent.map_or(&self.styles.initial, |parent| &self.tree[parent].style);
        let (element, scale) = (TreeElement::new(self.tree, id), self.tree[node.window].scale);
        self.styles.cascade.compute(element, inline.unwrap_or(&node.inline), parent, scale)
    }

    fn restyle_children(&mut self, id: WidgetId, reach: Reach) {
        for index in 0..self.tree[id].children.len() {
            self.tree.mark_style(self.tree[id].children[index], reach);
        }
    }

    /// Makes `new` the style that a node is laid out and painted with.
    pub(super) fn show_style(&mut self, id: WidgetId, new: Rc<Computed>) {
        let tree = &mut *self.tree;
        let node = &mut tree.nodes[id.0];
        let window = &mut tree.viewports[node.window.0];
        let order = |node: &Node| (node.is_displayed(), node.is_stacking_context(), node.z_index());
        let (old_order, clipped) = (order(node), node.clips());
        let old = std::mem::replace(&mut node.style, new.clone());
        let first = !node.flags.contains(Flags::STYLED);
        node.flags.insert(Flags::STYLED);
        if Rc::ptr_eq(&old, &new) {
            return;
        }
        window.drawing.set_animated(id, boxes::is_animated(&new));
        if first {
            // Mounting has queued it and its children for every pass.
            return;
        }
        // The widget may keep what it painted or measured with the old style.
        new.variables_read.set(new.variables_read.get() | old.variables_read.get());
        window.drawing.reordered |= order(node) != old_order;
        let encloses = clipped || node.clips() || node.is_stacking_context();
        let changes = Changes::between(&old, &new);
        let (layout, text) = (changes.has(Affects::Layout), changes.has(Affects::Text));
        let (shape, inherits_same) = (changes.alter_shape(), old.inherits_same(&new));
        if layout {
            tree.mark_box(id, &old.layout);
        }
        if layout || (shape && (encloses || old.look.is_stacking_context())) {
            tree.mark_moved(id);
        }
        let reads_variables = tree[id].flags.contains(Flags::READS_VARIABLES);
        if text && tree[id].children.is_empty() || reads_variables && !inherits_same {
            tree.mark_layout(id);
        }
        if shape {
            tree.mark_bounds(id);
        }
        if changes.need_paint() {
            tree.mark_paint(id);
        } else if changes.has(Affects::Fill) {
            tree.show_fill(id);
        }
        if text || changes.has(Affects::Visibility) {
            tree.mark_access(id);
        }
        tree.viewport_of(id).hover_is_stale |=
            changes.has(Affects::Visibility) || changes.has(Affects::Pointer);
        if !old_order.0 && self.tree[id].is_displayed() {
            self.restart_animations(id);
        }
        if old.has_explicit_heir.get() || new.has_explicit_heir.get() {
            self.restyle_children(id, Reach::Itself);
        } else if !inherits_same && !self.tree[id].children.is_empty() {
            let variables_differ = old.inherited.variables != new.inherited.variables;
            if variables_differ && old.inherits_same_but_variables(&new) {
                pass_variables_down(self.tree, &self.styles.motions, id, &old);
            } else {
                self.restyle_children(id, Reach::Itself);
            }
        }
    }
}
