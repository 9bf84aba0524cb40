//! Resolves styles, parents first, and passes on to layout and paint only what changed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::FrameStats;
use super::generated::Wanted;
use super::inherit::{Inheritance, hand_down};
use super::invalidate::follow_changes;
use super::motion::Motions;
use super::overlay::{self, Edited};
use super::sharing::{Likeness, Sharing, look_alike};
use super::surroundings::{NodeSite, follow_windows, restyle_users};
use crate::style::motion::Micros;
use crate::style::{
    Affects, Cascade, Changes, Computed, ContainerType, Element, Matched, Pseudo, Reach, RuleIndex,
    State, States, Stray, Style, StyleLayers, boxes,
};
use crate::text::Fonts;
use crate::tree::{Flags, Node, Tree, TreeElement, WidgetId, with_stack};

/// What styles are resolved with.
pub(crate) struct Styles {
    pub cascade: Cascade,
    pub motions: Motions,
    /// What a window's root inherits from.
    pub initial: Rc<Computed>,
    pub wanted: Vec<Wanted>,
    pub layers: StyleLayers,
    sharing: Sharing,
    pub(super) last_overlay: overlay::LastOverlay,
    /// The last parked node in this pass that no rule can move far, whatever its ancestors.
    settled: Option<WidgetId>,
    /// When each parked node was due for its style. Its motions start from then.
    parked_at: FxHashMap<WidgetId, Micros>,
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
    #[inline]
    pub fn forget(&mut self, id: WidgetId) {
        if self.motions.has(id) {
            self.motions.take(id);
        }
        self.layers.remove(id.to_bits());
        if !self.held.is_empty() {
            self.held.remove(&id);
        }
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
            sharing: Sharing::default(),
            last_overlay: overlay::LastOverlay::default(),
            settled: None,
            parked_at: FxHashMap::default(),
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
    let mut styler = Styler { tree, styles, fonts, stats, now, since: now };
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
    if styles.parked_at.capacity() > 0 && !tree.has_tails() {
        styles.parked_at = FxHashMap::default();
    }
    styles.motions.follow_drawings(tree, now);
}

/// The rules that a node matches, its inline style and its states. A `::before` or `::after` takes
/// its rules and states from its parent.
#[inline]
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

pub(super) struct Styler<'a> {
    pub tree: &'a mut Tree,
    pub styles: &'a mut Styles,
    pub fonts: &'a mut Fonts,
    pub stats: &'a mut FrameStats,
    pub now: Micros,
    /// When the node at hand was due for its style: earlier than `now` only if it was parked.
    pub since: Micros,
}

impl Styler<'_> {
    pub(super) fn restyle_queued(&mut self, cause: Cause) {
        self.tree.memo.clear();
        follow_windows(self.tree, &self.styles.cascade);
        follow_changes(self.tree, &self.styles.cascade);
        while let Some(level) = self.tree.restyle.take_shallowest() {
            for id in level {
                let due = |node: &Node| node.flags & (Flags::STYLE | Flags::OVERLAY);
                let due = self.tree.get(id).map(due).unwrap_or_default();
                if due.is_empty() {
                    continue;
                } else if let Some(item) = self.tree.park(id) {
                    self.note_parked(id, item);
                    continue;
                }
                self.tree[id].flags.remove(Flags::OVERLAY);
                if due != Flags::OVERLAY
                    || !overlay::apply(self.tree, self.styles, id, Edited::Standalone)
                {
                    self.restyle(id, Likeness(self.tree[id].parent.unwrap_or(id)), cause);
                } else if !self.styles.parked_at.is_empty() {
                    self.styles.parked_at.remove(&id);
                }
            }
        }
        self.styles.sharing.clear();
        self.styles.last_overlay.clear();
        self.styles.settled = None;
    }

    fn restyle(&mut self, id: WidgetId, parent: Likeness, cause: Cause) {
        self.stats.styled += 1;
        let outer = self.since;
        if !self.styles.parked_at.is_empty() {
            self.since = self.styles.parked_at.remove(&id).unwrap_or(outer);
        }
        let flags = self.tree[id].flags;
        self.tree[id].flags -= Flags::STYLE | Flags::OVERLAY | Flags::STYLE_SUBTREE;
        let is_shallow = flags & (Flags::STYLED | Flags::STYLE_SUBTREE) == Flags::STYLED;
        let reach = if is_shallow { Reach::Itself } else { Reach::Subtree };
        let (likeness, shared) = self.styles.sharing.find(self.tree, id, parent);
        let style = shared
            .unwrap_or_else(|| self.resolve_anew(id, (likeness == Likeness(id)).then_some(parent)));
        self.tree.note_stray(id, style.stray);
        self.tree.note_classes(id);
        let style = self.in_motion(id, style, cause);
        self.show_style(id, style, reach);
        if self.styles.cascade.index.generates || self.tree[id].generated() != [None; 2] {
            self.generate(id);
        }
        if !self.tree[id].children.is_empty() {
            self.tree.note_flow(id);
            if !is_shallow {
                with_stack(|| self.restyle_within(id, likeness, cause));
            }
        }
        self.since = outer;
    }

    /// Runs the cascade for a node. If it is the first of its kind under such a parent, later ones
    /// can share the result.
    #[inline(never)]
    fn resolve_anew(&mut self, id: WidgetId, first_under: Option<Likeness>) -> Rc<Computed> {
        let style = self.resolve_style(id, None);
        if let Some(parent) = first_under {
            let is_own =
                self.styles.cascade.index.goes_by_position(TreeElement::new(self.tree, id));
            self.styles.sharing.add(self.tree, id, parent, (!is_own).then_some(&style));
        }
        style
    }

    /// Restyles all of a node's descendants, but for those in a tail, which are parked.
    fn restyle_within(&mut self, id: WidgetId, likeness: Likeness, cause: Cause) {
        let flags = self.tree[id].flags;
        if flags.contains(Flags::FLOW)
            && (self.styles.has_new_look || !flags.contains(Flags::WAS_HURRIED))
        {
            self.tree.open_tail(id);
        }
        let ready = self.tree[id].tail().map_or(usize::MAX, |tail| tail.ready);
        for index in 0..self.tree[id].children.len() {
            let child = self.tree[id].children[index];
            self.tree[child].flags |= Flags::STYLE | Flags::STYLE_SUBTREE;
            if index < ready {
                self.restyle(child, likeness, cause);
            } else {
                self.tree[child].flags |= Flags::HOLDS_PARKED;
                self.note_parked(child, child);
            }
        }
    }

    /// `item` is the child of the flow that holds the node.
    fn note_parked(&mut self, id: WidgetId, item: WidgetId) {
        // A node that has never been styled still enters from the time of its mounting.
        let parked_at = self.styles.parked_at.entry(id).or_insert(self.since);
        if self.tree[id].flags.contains(Flags::STYLED) {
            *parked_at = self.since;
        }
        self.note_strays(id, item);
    }

    /// Looks for what could bring a parked node into view, or its descendants if they await styles
    /// too.
    fn note_strays(&mut self, id: WidgetId, item: WidgetId) {
        let (tree, index) = (&mut *self.tree, &self.styles.cascade.index);
        let least = if id == item { Stray::WithinParent } else { Stray::Anywhere };
        let (mut stray, element) = (tree[id].inline.stray(), TreeElement::new(tree, id));
        if !self.styles.settled.is_some_and(|other| look_alike(&tree[id], &tree[other])) {
            match index.may_stray(element) {
                true => stray = stray.max(index.stray(element, least)),
                false => self.styles.settled = Some(id),
            }
        }
        let is_shallow = tree[id].flags & (Flags::STYLED | Flags::STYLE_SUBTREE) == Flags::STYLED;
        if !is_shallow && index.has_far_strays() && holds_far_stray(tree, index, id) {
            stray = Stray::Anywhere;
        }
        tree.note_stray(id, stray);
    }

    #[inline]
    pub(super) fn resolve_style(&mut self, id: WidgetId, inline: Option<&Style>) -> Rc<Computed> {
        resolve((self.tree, &mut self.styles.cascade, self.fonts), id, inline, None)
    }

    fn restyle_children(&mut self, id: WidgetId, reach: Reach) {
        for index in 0..self.tree[id].children.len() {
            self.tree.mark_style(self.tree[id].children[index], reach);
        }
    }

    /// Makes `new` the style that a node is laid out and painted with. `reach` says whether its
    /// descendants are about to be restyled anyway.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn show_style(&mut self, id: WidgetId, new: Rc<Computed>, reach: Reach) {
        let node = &mut self.tree.nodes[id.0];
        let is_first = !node.flags.contains(Flags::STYLED);
        node.flags.insert(Flags::STYLED);
        if Rc::ptr_eq(&node.style, &new) {
            return;
        }
        self.tree.viewports[node.window.0].drawing.set_animated(id, boxes::is_animated(&new));
        if new.layout.is_pinned() {
            self.tree.pinned.insert(id);
        }
        if is_first {
            // Its parent is already queued to lay it out and draw it.
            node.style = new;
        } else {
            self.change_style(id, new, reach);
        }
    }

    #[inline(never)]
    fn change_style(&mut self, id: WidgetId, new: Rc<Computed>, reach: Reach) {
        let tree = &mut *self.tree;
        let (stacking, was_displayed) = (Stacking::of(&tree[id]), tree[id].is_displayed());
        let old = std::mem::replace(&mut tree[id].style, new.clone());
        // The widget may keep what it painted or measured with the old style.
        new.note_read(old.variables_read.get());
        let (changes, inherits_same) = (Changes::between(&old, &new), old.inherits_same(&new));
        if changes.has(Affects::Layout) {
            tree.mark_box(id, &old.layout);
        }
        let has_text = tree[id].own_children().is_empty()
            || tree[id].flags.intersects(Flags::HAS_INLINES | Flags::SPAN);
        // What a text gives to be copied or read out depends on which of its spans are visible.
        if changes.has(Affects::Text) && has_text
            || changes.has(Affects::Visibility) && tree[id].flags.contains(Flags::SPAN)
            || tree[id].flags.contains(Flags::READS_VARIABLES) && !inherits_same
        {
            tree.mark_layout(id);
        }
        queue_changes(tree, id, changes, stacking);
        if !was_displayed && self.tree[id].is_displayed() {
            self.restart_animations(id);
        }
        if reach == Reach::Subtree || self.tree[id].children.is_empty() {
            return;
        }

        let is_container = |style: &Computed| style.layout.container != ContainerType::Normal;
        if (is_container(&old) || is_container(&new))
            && (old.layout.container, &old.layout.container_names, old.text.size)
                != (new.layout.container, &new.layout.container_names, new.text.size)
        {
            self.restyle_children(id, Reach::Subtree);
        } else if old.has_explicit_heir.get() || new.has_explicit_heir.get() {
            self.restyle_children(id, Reach::Itself);
        } else if !inherits_same {
            let [before, after] = [&old, &new].map(|style| &style.inherited.variables);
            let (motions, group) = (&self.styles.motions, Rc::as_ptr(&old.inherited));
            if old.inherits_same_but_color(&new) {
                hand_down(self.tree, motions, id, group, Inheritance::Color);
            } else if !(before.has_local || after.has_local)
                && old.inherits_same_but_variables(&new)
            {
                let names = before.differences(after);
                hand_down(self.tree, motions, id, group, Inheritance::Variables(&names));
            } else {
                self.restyle_children(id, Reach::Itself);
            }
        }
    }
}

/// Whether a rule could take any descendant of a node far from its place.
fn holds_far_stray(tree: &Tree, index: &RuleIndex, id: WidgetId) -> bool {
    tree[id].children.iter().any(|&child| {
        index.stray(TreeElement::new(tree, child), Stray::Anywhere) == Stray::Anywhere
            || !tree[child].children.is_empty() && holds_far_stray(tree, index, child)
    })
}

/// A node's part in the order of painting.
#[derive(Clone, Copy)]
pub(super) struct Stacking {
    /// Whether it is displayed, whether it is a stacking context, and its `z-index`.
    order: (bool, bool, i32),
    /// Whether its shape or effects apply to its descendants.
    encloses: bool,
}

impl Stacking {
    #[inline]
    pub fn of(node: &Node) -> Self {
        let is_context = node.is_stacking_context();
        let order = (node.is_displayed(), is_context, node.z_index());
        Self { order, encloses: is_context || node.clips() }
    }
}

/// Queues the work after layout that follows from `changes` to a node's style.
#[inline]
pub(super) fn queue_changes(tree: &mut Tree, id: WidgetId, mut changes: Changes, before: Stacking) {
    let after = Stacking::of(&tree[id]);
    let encloses = before.encloses || after.encloses;
    if changes.has(Affects::Corners) && (encloses || tree[id].style.spills) {
        changes.add(Affects::Shape);
    }
    let window = tree.viewport_of(id);
    window.drawing.reordered |= before.order != after.order;
    window.hover_is_stale |= [Affects::Visibility, Affects::Pointer, Affects::Corners]
        .map(|each| changes.has(each))
        != [false; 3];
    if !changes.need_paint() {
        if !changes.is_empty() {
            tree.recolor(id, changes);
        }
        return;
    }
    if changes.has(Affects::Layout) || changes.alter_shape() && encloses {
        tree.mark_moved(id);
    } else if changes.alter_shape() {
        tree.mark_bounds(id);
    }
    tree.mark_paint(id);
    if changes.has(Affects::Text) || changes.has(Affects::Visibility) {
        tree.mark_access(id);
    }
}
