//! Tells screen readers of the nodes that changed.
//!
//! The accessibility tree has a node for each widget, with hidden ones marked as such. A node that
//! clips also has a holder for its content, so that scrolling changes one transform.

use std::collections::VecDeque;

use accesskit::{NodeId, TreeUpdate};
use kurbo::Affine;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Services;
use super::access_relations::retain_relations;
use crate::style::State;
use crate::tree::{AccessCx, AccessParts, Flags, Node, Role, Tree, WidgetId, WindowId};
use crate::tree::{FIRST_PART_KEY, HOLDER_KEY};

/// Set in the bits of every [`WidgetId`], and clear in the ids of the nodes inside a widget.
const WIDGET_BIT: u64 = 1 << 32;

/// A message stays in the tree until this many more have come, so that a burst is heard whole.
const KEPT_ANNOUNCEMENTS: usize = 8;

fn transform(affine: Affine) -> accesskit::Affine {
    accesskit::Affine::new(affine.as_coeffs())
}

/// What the pass remembers of the accessibility tree that it has sent.
#[derive(Default)]
pub(crate) struct Described {
    /// The widgets that have nodes inside them, by arena slot.
    slots: FxHashMap<u32, WidgetId>,
    /// For each widget, the widgets whose nodes refer to it, as by taking it for their label.
    related_to: FxHashMap<WidgetId, Vec<WidgetId>>,
    /// The latest messages, each with the root that holds it and its key there.
    announcements: VecDeque<(WidgetId, u32, String)>,
}

impl Described {
    /// The widget of a node, and the node's key if it is one inside the widget.
    pub fn widget_of(&self, NodeId(bits): NodeId) -> Option<(WidgetId, Option<u32>)> {
        match bits & WIDGET_BIT {
            0 => Some((*self.slots.get(&(bits as u32))?, Some((bits >> 33) as u32))),
            _ => Some((WidgetId::from_bits(bits), None)),
        }
    }

    /// Each message is a new node, since screen readers pass over a name that stays the same.
    pub fn announce(&mut self, tree: &mut Tree, root: WidgetId, message: String) {
        if tree.accessible {
            let key = self.announcements.back().map_or(0, |last| (last.1 + 1) % FIRST_PART_KEY);
            self.announcements.push_back((root, key, message));
            tree.mark_access(root);
        }
        if self.announcements.len() > KEPT_ANNOUNCEMENTS {
            self.announcements.pop_front().inspect(|oldest| tree.mark_access(oldest.0));
        }
    }

    /// Forgets a widget that has left its window, and queues the widgets that refer to it.
    pub fn forget(&mut self, tree: &mut Tree, id: WidgetId) {
        if !self.related_to.is_empty() {
            self.related_to.remove(&id).into_iter().flatten().for_each(|id| tree.mark_access(id));
        }
    }
}

/// What screen readers are told of a window, beyond its nodes.
pub(crate) struct WindowFacts<'a> {
    pub id: WindowId,
    pub title: &'a str,
    pub focus: Option<WidgetId>,
    pub modals: Vec<WidgetId>,
}

/// The changes since the last update, or the whole tree.
pub(crate) fn run(
    tree: &mut Tree,
    services: Services<'_>,
    described: &mut Described,
    window: WindowFacts<'_>,
    whole: bool,
) -> TreeUpdate {
    tree.accessible = true;
    let root = tree[window.id].root;
    let take_dirty =
        |tree: &mut Tree| tree[window.id].reaccess.take().into_iter().map(|(id, ())| id);
    let mut dirty: Vec<_> = take_dirty(tree).collect();
    dirty.retain(|&id| tree.contains(id));
    for &id in &dirty {
        let mut above = tree[id].parent;
        while let Some(id) = above {
            if tree[id].flags.contains(Flags::NAMED_BY_CONTENT) {
                tree.mark_access(id);
            }
            above = tree[id].parent;
        }
    }
    dirty.extend(take_dirty(tree));
    if whole {
        dirty = tree.subtree(root).collect();
        dirty.iter().for_each(|&id| tree[id].flags.remove(Flags::ANNOUNCED));
    }
    let focus = window.focus.unwrap_or(root).access_id();
    let mut nodes = Vec::with_capacity(dirty.len());
    let mut describer = Describer { tree, services, described, window };
    dirty.into_iter().for_each(|id| describer.describe(id, &mut nodes));
    let tree = whole.then(|| accesskit::TreeInfo {
        root: root.access_id(),
        toolkit_name: Some("Cloisonne".into()),
        toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
    });
    TreeUpdate { nodes, tree, tree_id: accesskit::TreeId::ROOT, focus }
}

struct Describer<'a, 'b> {
    tree: &'a mut Tree,
    services: Services<'b>,
    described: &'a mut Described,
    window: WindowFacts<'a>,
}

impl Describer<'_, '_> {
    fn describe(&mut self, id: WidgetId, nodes: &mut Vec<(NodeId, accesskit::Node)>) {
        let Services { contents, fonts, stats } = &mut self.services;
        stats.described += 1;
        let scale = self.tree[self.window.id].scale;
        let node = &mut self.tree[id];
        let mut out = accesskit::Node::new(accesskit::Role::GenericContainer);
        let (fresh, style) = (!node.flags.contains(Flags::ANNOUNCED), &node.style);
        node.flags = (node.flags - Flags::ACCESS) | Flags::ANNOUNCED;
        let (children, parts) = (Vec::new(), AccessParts::default());
        let mut cx =
            AccessCx { node: &mut out, children, parts, inner: nodes, id, fresh, fonts, style };
        contents.access(id, &mut cx);
        let AccessCx { children, mut parts, .. } = cx;
        self.follow_relations(id, &mut out, &children, &mut parts);
        nodes.extend(parts);
        out.clear_children();
        children.into_iter().for_each(|child| out.push_child(child));
        let node = &self.tree[id];
        if !out.children().is_empty() {
            self.described.slots.insert(id.to_bits() as u32, id);
        }
        describe_box(node, &mut out);
        if node.parent.is_none() {
            out.set_role(accesskit::Role::Window);
            out.set_label(self.window.title);
            out.set_transform(transform(Affine::scale(scale)));
        }
        if self.window.modals.contains(&id) {
            out.set_modal();
        }
        node.children.iter().for_each(|child| out.push_child(child.access_id()));
        if node.clips() {
            let holder_id = id.inner_access_id(HOLDER_KEY);
            let mut holder = accesskit::Node::new(accesskit::Role::GenericContainer);
            holder.set_children(out.children().to_vec());
            holder.set_transform(transform(node.content_to_own()));
            out.set_children([holder_id]);
            nodes.push((holder_id, holder));
        }
        if node.parent.is_none() {
            self.add_announcements(id, &mut out, nodes);
        }
        self.name_by_content(id, &mut out);
        nodes.push((id.access_id(), out));
    }

    fn add_announcements(
        &self,
        root: WidgetId,
        out: &mut accesskit::Node,
        nodes: &mut Vec<(NodeId, accesskit::Node)>,
    ) {
        for (_, key, message) in self.described.announcements.iter().filter(|own| own.0 == root) {
            let mut said = accesskit::Node::new(accesskit::Role::Status);
            said.set_label(&**message);
            said.set_live(accesskit::Live::Polite);
            out.push_child(root.inner_access_id(*key));
            nodes.push((root.inner_access_id(*key), said));
        }
    }

    /// AccessKit panics on a relation to a node that is not in its tree. Such relations are left
    /// out, and a widget is described again when one that it is related to is removed.
    fn follow_relations(
        &mut self,
        id: WidgetId,
        out: &mut accesskit::Node,
        children: &[NodeId],
        parts: &mut AccessParts,
    ) {
        let part_ids = FxHashSet::from_iter(parts.keys().copied());
        let mut exists = |target: NodeId| {
            if target.0 & WIDGET_BIT == 0 {
                return part_ids.contains(&target) || children.contains(&target);
            }
            let target = WidgetId::from_bits(target.0);
            let is_here = self.tree.get(target).is_some_and(|node| node.window == self.window.id);
            if is_here {
                let related = self.described.related_to.entry(target).or_default();
                related.retain(|&other| other != id && self.tree.contains(other));
                related.push(id);
            }
            is_here
        };
        for node in parts.values_mut().chain([out]) {
            retain_relations(node, &mut exists);
        }
    }

    /// WAI-ARIA names these roles by the text within them, which AccessKit does only for buttons.
    /// A panel that takes the focus would be silent without a name, and may hold any amount of text.
    fn name_by_content(&mut self, id: WidgetId, out: &mut accesskit::Node) {
        use accesskit::Role::{Cell, Document, GridCell, Group, Heading, ListBoxOption, ListItem};
        use accesskit::Role::{ColumnHeader, Row, Tab, TreeItem};
        let most = match out.role() {
            Cell | ColumnHeader | GridCell | Heading | ListBoxOption | Row | Tab | TreeItem => {
                usize::MAX
            }
            Document | Group | ListItem if self.tree[id].flags.contains(Flags::FOCUSABLE) => 3,
            _ => 0,
        };
        let named = most > 0 && out.label().is_none() && out.labelled_by().is_empty();
        self.tree[id].flags.set(Flags::NAMED_BY_CONTENT, named);
        if named {
            let (tree, mut open, mut leaves) = (&*self.tree, vec![id], Vec::new());
            while let Some(next) = open.pop().filter(|_| leaves.len() < most) {
                // The text of a widget has that of the views in its lines.
                let node = &tree[next];
                let is_leaf = node.own_children().is_empty() || !node.inlines().is_empty();
                if next == id || !is_leaf {
                    open.extend(tree.children(next).rev());
                } else if tree.is_shown(next) {
                    leaves.push(next);
                }
            }
            out.set_labelled_by(Vec::from_iter(leaves.into_iter().map(WidgetId::access_id)));
        }
    }
}

/// Adds what the framework knows of a node to what its widget said.
fn describe_box(node: &Node, out: &mut accesskit::Node) {
    use accesskit::{Action, Role as Own};
    if let Some(extra) = &node.extra {
        if let Some(role) = extra.role {
            // A label's text is its value, but in any other role, such as a heading, its name.
            if out.role() == Own::Label
                && role != Role::Label
                && let Some(text) = out.value().map(Box::<str>::from)
            {
                out.clear_value();
                out.set_label(text);
            }
            out.set_role(role.to_accesskit());
        }
        let error = node.input_error().map(|error| &*error.message);
        let description = Vec::from_iter(error.into_iter().chain(extra.description.as_deref()));
        if !description.is_empty() {
            out.set_description(description.join(". "));
        }
        if let Some(label) = &extra.label {
            out.set_label(&**label);
        }
    }
    let size = node.placed.size();
    out.set_bounds(accesskit::Rect::new(0.0, 0.0, size.width, size.height));
    out.set_transform(transform(node.to_parent()));
    if !node.is_displayed() || !node.style.inherited.visible || node.flags.contains(Flags::LEAVING)
    {
        out.set_hidden();
    }
    if node.flags.contains(Flags::CLICKABLE) && out.role() == Own::GenericContainer {
        out.set_role(Role::Button.to_accesskit());
    }
    if node.is_disabled() {
        out.set_disabled();
    } else {
        for (flag, action) in [(Flags::FOCUSABLE, Action::Focus), (Flags::CLICKABLE, Action::Click)]
        {
            if node.flags.contains(flag) {
                out.add_action(action);
            }
        }
    }
    out.add_action(Action::ScrollIntoView);
    let toggles = [Own::CheckBox, Own::Switch, Own::RadioButton, Own::MenuItemCheckBox];
    if toggles.contains(&out.role()) && out.toggled().is_none() {
        out.set_toggled(node.states.has(State::Checked).into());
    }
    let is_selectable = [Own::Tab, Own::ListBoxOption, Own::TreeItem].contains(&out.role())
        || out.role() == Own::Row && node.flags.contains(Flags::CLICKABLE);
    if node.states.has(State::Selected) || is_selectable {
        out.set_selected(node.states.has(State::Selected));
    }
    if node.states.has(State::Invalid) {
        out.set_invalid(accesskit::Invalid::True);
    }
    // No node says that it clips. AccessKit would leave out the children that are out of view, and
    // on Linux does not bring them back when only the holder of the content has moved.
    if node.scrolls().contains(&true) {
        let (offset, range) = (node.scroll_offset(), node.scroll_range());
        if out.role() == Own::GenericContainer {
            out.set_role(Own::ScrollView);
        }
        out.set_scroll_x(offset.x);
        out.set_scroll_x_min(range.x0);
        out.set_scroll_x_max(range.x1);
        out.set_scroll_y(offset.y);
        out.set_scroll_y_min(range.y0);
        out.set_scroll_y_max(range.y1);
        use Action::{ScrollDown, ScrollLeft, ScrollRight, ScrollUp, SetScrollOffset};
        for action in [ScrollUp, ScrollDown, ScrollLeft, ScrollRight, SetScrollOffset] {
            out.add_action(action);
        }
    }
    if out.role() == Own::Image && out.label().or(out.description()).is_none() {
        // A picture with nothing to say is decoration.
        out.set_role(Own::GenericContainer);
    }
    if out.role() == Own::GenericContainer
        && (out.label().is_some() || node.flags.contains(Flags::FOCUSABLE))
    {
        // Screen readers skip generic containers.
        out.set_role(Own::Group);
    }
}
