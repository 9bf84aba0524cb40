//! Tells screen readers of the nodes that changed, and carries out what they ask for.
//!
//! The accessibility tree has a node for each widget, with hidden ones marked as such. A node that
//! clips also has a holder for its content, so that scrolling changes one transform.

use accesskit::{ActionData, ActionRequest, NodeId, TreeUpdate};
use kurbo::{Affine, Vec2};

use crate::input::{Action, Event};
use crate::style::State;
use crate::tree::{Flags, Node, WidgetId};
use crate::ui::{Ui, WindowId};
use crate::widget::{AccessCx, Role};

/// Set in the bits of every [`WidgetId`], and clear in the ids of the nodes inside a widget.
const WIDGET_BIT: u64 = 1 << 32;

/// The key of the node that holds a clipping widget's content.
const HOLDER: u32 = u32::MAX >> 1;

impl WidgetId {
    pub(crate) fn access_id(self) -> NodeId {
        NodeId(self.to_bits())
    }

    /// The id of a node inside this widget: 31 bits of key above the widget's slot.
    pub(crate) fn inner_access_id(self, key: u32) -> NodeId {
        NodeId(u64::from(key) << 33 | u64::from(self.to_bits() as u32))
    }
}

fn transform(affine: Affine) -> accesskit::Affine {
    accesskit::Affine::new(affine.as_coeffs())
}

impl Ui {
    /// The changes since the last update, or the whole tree.
    pub(crate) fn access_pass(&mut self, window: WindowId, whole: bool) -> TreeUpdate {
        self.tree.accessible = true;
        let root = self.windows[window.0].root;
        for at in 0..self.tree.reaccess.len() {
            let id = self.tree.reaccess[at];
            let mut above = self.tree.get(id).and_then(|node| node.parent);
            while let Some(id) = above {
                if self.tree[id].flags.contains(Flags::NAMED_BY_CONTENT) {
                    self.tree.mark_access(id);
                }
                above = self.tree[id].parent;
            }
        }
        let mut dirty = Vec::new();
        self.tree.reaccess.retain(|&id| match self.tree.nodes.get(id.0) {
            Some(node) if node.window == window => {
                dirty.push(id);
                false
            }
            node => node.is_some(),
        });
        if whole {
            dirty = self.tree.subtree(root).collect();
            dirty.iter().for_each(|&id| self.tree[id].flags.remove(Flags::ANNOUNCED));
        }
        let mut nodes = Vec::with_capacity(dirty.len());
        for id in dirty {
            self.describe(id, &mut nodes);
        }
        let tree = whole.then(|| accesskit::TreeInfo {
            root: root.access_id(),
            toolkit_name: Some("Cloisonne".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
        });
        let focus = self.windows[window.0].focus.on.unwrap_or(root).access_id();
        TreeUpdate { nodes, tree, tree_id: accesskit::TreeId::ROOT, focus }
    }

    fn describe(&mut self, id: WidgetId, nodes: &mut Vec<(NodeId, accesskit::Node)>) {
        self.stats.described += 1;
        let node = &mut self.tree[id];
        let (window, scroll) = (&self.windows[node.window.0], node.scroll_offset());
        let mut out = accesskit::Node::new(accesskit::Role::GenericContainer);
        let fresh = !node.flags.contains(Flags::ANNOUNCED);
        node.flags = (node.flags - Flags::ACCESS) | Flags::ANNOUNCED;
        if let Some(widget) = &mut node.widget {
            widget.access(&mut AccessCx {
                node: &mut out,
                inner: nodes,
                id,
                fresh,
                fonts: &mut self.fonts,
                style: &node.style,
            });
        }
        if !out.children().is_empty() {
            self.access_slots.insert(id.to_bits() as u32, id);
        }
        describe_box(node, &mut out);
        if node.parent.is_none() {
            out.set_role(accesskit::Role::Window);
            out.set_label(window.options.title.as_str());
            out.set_transform(transform(Affine::scale(window.scale)));
        }
        if window.popups.iter().any(|popup| popup.id == id && popup.is_modal()) {
            out.set_modal();
        }
        node.children.iter().for_each(|child| out.push_child(child.access_id()));
        if node.clips() {
            let holder_id = id.inner_access_id(HOLDER);
            let mut holder = accesskit::Node::new(accesskit::Role::GenericContainer);
            holder.set_children(out.children().to_vec());
            holder.set_transform(transform(Affine::translate(-scroll)));
            out.set_children([holder_id]);
            nodes.push((holder_id, holder));
        }
        self.follow_names(id, &mut out);
        self.name_by_content(id, &mut out);
        nodes.push((id.access_id(), out));
    }

    /// AccessKit panics on a name that is not in its tree. Such names are left out, and a widget is
    /// described again when one of its names is removed.
    fn follow_names(&mut self, id: WidgetId, out: &mut accesskit::Node) {
        if out.labelled_by().is_empty() {
            return;
        }
        let names = out.labelled_by().iter().map(|name| WidgetId::from_bits(name.0));
        let names =
            Vec::from_iter(names.filter(|&name| self.window_of(name) == self.window_of(id)));
        out.clear_labelled_by();
        for name in names {
            out.push_labelled_by(name.access_id());
            let named = self.named_by.entry(name).or_default();
            named.retain(|&other| other != id && self.tree.contains(other));
            named.push(id);
        }
    }

    /// WAI-ARIA names these roles by the text within them, which AccessKit does only for buttons.
    fn name_by_content(&mut self, id: WidgetId, out: &mut accesskit::Node) {
        use accesskit::Role::{Cell, GridCell, Heading, ListBoxOption, Row, Tab, TreeItem};
        let named =
            matches!(out.role(), Cell | GridCell | Heading | ListBoxOption | Row | Tab | TreeItem)
                && out.label().is_none()
                && out.labelled_by().is_empty();
        self.tree[id].flags.set(Flags::NAMED_BY_CONTENT, named);
        if named {
            let is_leaf =
                |&id: &WidgetId| self.tree[id].children.is_empty() && self.tree.is_shown(id);
            let leaves = self.tree.subtree(id).skip(1).filter(is_leaf);
            out.set_labelled_by(Vec::from_iter(leaves.map(WidgetId::access_id)));
        }
    }

    fn turn_page(&mut self, id: WidgetId, x: f64, y: f64) {
        let page = self.tree[id].page();
        self.scroll_by(id, Vec2::new(x * page.width, y * page.height));
    }

    pub(crate) fn access_action(&mut self, request: ActionRequest) {
        use accesskit::Action as Asked;
        self.settle();
        let NodeId(bits) = request.target_node;
        let part = (bits & WIDGET_BIT == 0).then_some((bits >> 33) as u32);
        let id = match part {
            None => Some(WidgetId::from_bits(bits)),
            Some(_) => self.access_slots.get(&(bits as u32)).copied(),
        };
        let Some(id) = id.filter(|&id| self.is_operable(id)) else { return };
        let action = match (request.action, request.data) {
            (Asked::Click, _) => match part {
                Some(key) => Action::ClickPart(key),
                None => return self.click(id),
            },
            (Asked::Focus, _) => return self.focus_visibly(id),
            (Asked::Blur, _) => return self.blur(id),
            (Asked::ScrollIntoView, _) => return self.reveal(id),
            (Asked::ScrollUp, _) => return self.turn_page(id, 0.0, -1.0),
            (Asked::ScrollDown, _) => return self.turn_page(id, 0.0, 1.0),
            (Asked::ScrollLeft, _) => return self.turn_page(id, -1.0, 0.0),
            (Asked::ScrollRight, _) => return self.turn_page(id, 1.0, 0.0),
            (_, Some(ActionData::SetScrollOffset(to))) => {
                return self.scroll_to(id, Vec2::new(to.x, to.y));
            }
            (Asked::ShowContextMenu, _) => return self.context_menu_of(id),
            (Asked::Increment, _) => Action::Increment,
            (Asked::Decrement, _) => Action::Decrement,
            (Asked::Expand, _) => Action::Expand,
            (Asked::Collapse, _) => Action::Collapse,
            (Asked::SetValue, Some(ActionData::NumericValue(value))) => Action::SetNumber(value),
            (Asked::SetValue, Some(ActionData::Value(text))) => Action::SetText(text.into()),
            (Asked::ReplaceSelectedText, Some(ActionData::Value(text))) => {
                Action::ReplaceSelection(text.into())
            }
            (_, Some(ActionData::SetTextSelection(selection))) => {
                Action::Select(crate::input::TextSelection(selection))
            }
            _ => return,
        };
        self.send(id, &Event::Action(action));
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
        if let Some(description) = &extra.description {
            out.set_description(&**description);
        }
        if let Some(label) = &extra.label {
            out.set_label(&**label);
        }
    }
    let size = node.placed.size();
    out.set_bounds(accesskit::Rect::new(0.0, 0.0, size.width, size.height));
    out.set_transform(transform(node.to_parent()));
    if !node.is_displayed() || !node.style.inherited.visible {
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
    if node.states.has(State::Selected) || [Own::Tab, Own::ListBoxOption].contains(&out.role()) {
        out.set_selected(node.states.has(State::Selected));
    }
    if node.states.has(State::Invalid) {
        out.set_invalid(accesskit::Invalid::True);
    }
    if node.clips() {
        out.set_clips_children();
    }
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
