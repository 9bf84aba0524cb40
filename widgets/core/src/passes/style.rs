//! Resolves styles, parents first, and passes on to layout and paint only what changed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::FrameStats;
use super::generated::Wanted;
use super::invalidate::{follow_changes, pass_variables_down};
use super::motion::Motions;
use super::surroundings::{NodeSite, follow_windows, restyle_users};
use crate::style::motion::Micros;
use crate::style::{
    Affects, Cascade, Changes, Computed, ContainerType, Element, Matched, Pseudo, Reach, State,
    States, Style, StyleLayers, boxes,
};
use crate::text::Fonts;
use crate::tree::{Flags, Node, Tree, TreeElement, WidgetId};

/// What styles are resolved with.
pub(crate) struct Styles {
    pub cascade: Cascade,
    pub motions: Motions,
    /// What a window's root inherits from.
    pub initial: Rc<Computed>,
    pub wanted: Vec<Wanted>,
    pub layers: StyleLayers,
    /// The classes and states that bindings now give each widget, with one entry for each binding.
    pub held: FxHashMap<WidgetId, Vec<Held>>,
    /// Whether the scheme, the theme or a sheet has changed since the last pass.
    pub has_new_look: bool,
}

/// A class or state that a binding gives a widget while its condition holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Held {
    Class(&'static str),
    State(State),
}

impl Styles {
    /// Drops all that is kept for a widget that has gone.
    pub fn forget(&mut self, id: WidgetId) {
        self.motions.take(id);
        self.layers.remove(id.to_bits());
        self.held.remove(&id);
    }
}

impl Default for Styles {
    fn default() -> Self {
        let initial = Computed::initial();
        Self {
            cascade: Cascade::default(),
            motions: Motions::default(),
            initial,
            wanted: Vec::new(),
            layers: StyleLayers::default(),
            held: FxHashMap::default(),
            has_new_look: false,
        }
    }
}

/// Why the queued nodes are restyled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Edit,
    /// An ancestor's motion has moved on, which starts no transition.
    Motion,
}

pub(crate) fn run(
    tree: &mut Tree,
    styles: &mut Styles,
    fonts: &mut Fonts,
    stats: &mut FrameStats,
    now: Micros,
) {
    let mut styler = Styler { tree, styles, fonts, stats, now };
    styler.restyle_queued(Cause::Edit);
    // A container's first size starts no transitions, as its content was never shown without it.
    for (container, had_size) in std::mem::take(&mut styler.tree.resized) {
        restyle_users(styler.tree, container);
        if !had_size {
            styler.restyle_queued(Cause::Motion);
        }
    }
    styler.restyle_queued(Cause::Edit);
    styles.has_new_look = false;
    styles.motions.follow_drawings(tree, now);
}

/// The rules that a node matches, its inline style and its states. A `::before` or `::after` takes
/// its rules and states from its parent.
pub(crate) fn inputs<'a>(
    tree: &'a Tree,
    cascade: &Cascade,
    id: WidgetId,
    also: Option<State>,
) -> (Matched, &'a Style, States) {
    let node = &tree[id];
    let host = node.parent.filter(|_| node.flags.contains(Flags::GENERATED));
    let pseudo = host.map(|host| {
        if tree[host].generated()[0] == Some(id) { Pseudo::Before } else { Pseudo::After }
    });
    let element =
        also.into_iter().fold(TreeElement::new(tree, host.unwrap_or(id)), TreeElement::in_state);
    (
        cascade.index.matching(element, pseudo, &tree[node.window].media),
        &node.inline,
        element.states(),
    )
}

/// What the cascade gives a node, with `inline` in place of its own style if there is one.
pub(crate) fn resolve(
    (tree, cascade, fonts): (&Tree, &mut Cascade, &mut Fonts),
    id: WidgetId,
    inline: Option<&Style>,
    also: Option<State>,
) -> Rc<Computed> {
    let (node, (matched, own, states)) = (&tree[id], inputs(tree, cascade, id, also));
    let (parent, scale) = (node.parent.map(|parent| &*tree[parent].style), tree[node.window].scale);
    cascade.compute(
        (matched, inline.unwrap_or(own), states),
        parent,
        scale,
        &mut NodeSite { tree, fonts, id },
    )
}

/// Updates a node's fills in place, with no cascade, and says whether it could. The fills come from
/// `given`, or else from the end of the inline style, where merging leaves them.
#[inline]
pub(crate) fn refill(
    tree: &mut Tree,
    styles: &Styles,
    id: WidgetId,
    given: Option<&Style>,
) -> bool {
    let node = &tree[id];
    !node.inline.has_block_for(node.states)
        && !node.style.has_important
        && !node.style.look.motion.has_transitions()
        && !styles.motions.all.contains_key(&id)
        && tree.edit_fill(id, |style, own| styles.cascade.refill(style, given.unwrap_or(own)))
        && tree[id].style.uses.get().is_empty()
}

pub(super) struct Styler<'a> {
    pub tree: &'a mut Tree,
    pub styles: &'a mut Styles,
    pub fonts: &'a mut Fonts,
    pub stats: &'a mut FrameStats,
    pub now: Micros,
}

impl Styler<'_> {
    pub(super) fn restyle_queued(&mut self, cause: Cause) {
        self.tree.memo.clear();
        follow_windows(self.tree, &self.styles.cascade);
        follow_changes(self.tree, &self.styles.cascade);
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
        if self.styles.cascade.index.generates || self.tree[id].generated() != [None; 2] {
            self.generate(id);
        }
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

    pub(super) fn resolve_style(&mut self, id: WidgetId, inline: Option<&Style>) -> Rc<Computed> {
        resolve((self.tree, &mut self.styles.cascade, self.fonts), id, inline, None)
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
        if new.layout.is_pinned() {
            tree.pinned.insert(id);
        }
        if first {
            // Mounting has already queued a new node and its children for every pass.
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
        if text && tree[id].own_children().is_empty() || reads_variables && !inherits_same {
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
        let is_container = |style: &Computed| style.layout.container != ContainerType::Normal;
        if (is_container(&old) || is_container(&new))
            && (old.layout.container, &old.layout.container_names, old.text.size)
                != (new.layout.container, &new.layout.container_names, new.text.size)
        {
            self.restyle_children(id, Reach::Subtree);
        } else if old.has_explicit_heir.get() || new.has_explicit_heir.get() {
            self.restyle_children(id, Reach::Itself);
        } else if !inherits_same && !self.tree[id].children.is_empty() {
            let variables_differ = old.inherited.variables != new.inherited.variables;
            let are_handed_down =
                !(old.inherited.variables.has_local || new.inherited.variables.has_local);
            if variables_differ && are_handed_down && old.inherits_same_but_variables(&new) {
                pass_variables_down(self.tree, &self.styles.motions, id, &old);
            } else {
                self.restyle_children(id, Reach::Itself);
            }
        }
    }
}
