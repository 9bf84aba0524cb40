//! Adds, finds, changes and removes widgets.

use std::borrow::Cow;

use kurbo::{Rect, Vec2};

use super::{Ui, UiError, WindowId};
use crate::input::Event;
use crate::style::{Change, Reach, State, States, Style};
use crate::tree::{Extent, Flags, Group, Handle, MAX_DEPTH, Node, NodeKey, WidgetId};
use crate::view::{AnyView, Parts, View};
use crate::widget::Widget;

impl Ui {
    /// Builds a view that owns the signals, memos, watches, timers and tasks made meanwhile. They
    /// end when its widget is removed.
    pub fn build<V: Into<AnyView>>(&mut self, build: impl FnOnce(&mut Ui) -> V) -> AnyView {
        let outer = self.reactive.building.replace(Vec::new());
        let mut view = build(self).into();
        let owned = std::mem::replace(&mut self.reactive.building, outer).unwrap_or_default();
        view.parts.owned.extend(owned);
        view
    }

    /// Adds a widget after the other children of `parent`.
    pub fn append<W: Widget>(&mut self, parent: impl Into<WidgetId>, view: View<W>) -> Handle<W> {
        self.insert(parent, usize::MAX, view).typed()
    }

    /// Adds a widget among the children of `parent`, at `index` or else at the end.
    pub fn insert(
        &mut self,
        parent: impl Into<WidgetId>,
        index: usize,
        view: impl Into<AnyView>,
    ) -> WidgetId {
        let parent = parent.into();
        let count = self.tree.get(parent).map_or(0, |node| node.children.len());
        let next = (index < count).then(|| self.tree.children(parent).nth(index)).flatten();
        let id = self.mount(
            parent,
            next.map_or(Group::APPENDED, |next| self.tree[next].group),
            view.into(),
        );
        if let Some(node) = self.tree.get_mut(parent)
            && let Some(to) = next.and_then(|next| node.children.iter().position(|&c| c == next))
            && let Some(from) = node.children.iter().rposition(|&child| child == id)
            && to < from
        {
            node.children[to..=from].rotate_right(1);
            self.tree.mark_children(parent);
        }
        id
    }

    /// Removes a widget, with its descendants, their popups, and all that they own.
    pub fn remove(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        let Some((Some(parent), window)) = self.tree.get(id).map(|node| (node.parent, node.window))
        else {
            return;
        };
        self.remove_popups_with(window, id);
        if self.focused(window).is_some_and(|focus| self.tree.is_within(focus, id)) {
            self.move_focus(window, None);
        }
        let Some(shown) = self.windows.get_mut(window.0) else { return };
        if shown.focus.resume.is_some_and(|resume| self.tree.is_within(resume, id)) {
            shown.focus.resume = Some(parent);
        }
        (shown.drawing.reordered, shown.pointer.stale) = (true, true);
        self.free(id);
        self.tree.mark_children(parent);
    }

    pub(crate) fn free(&mut self, id: WidgetId) {
        let Some(node) = self.tree.nodes.remove(id.0) else { return };
        self.windows[node.window.0].forget(id);
        self.named_by.remove(&id).into_iter().flatten().for_each(|id| self.tree.mark_access(id));
        self.motions.take(id);
        node.children.iter().for_each(|&child| self.free(child));
        node.owned.into_iter().for_each(|owned| self.release(owned));
    }

    /// Adds a view as the last child of `parent`. A view that is refused gets an id of nothing.
    pub(crate) fn mount(&mut self, parent: WidgetId, group: Group, view: AnyView) -> WidgetId {
        self.mount_with(parent, group, view, |_, _| {})
    }

    /// `joined` runs when the node exists, before its children or any of the view's own code.
    pub(crate) fn mount_with(
        &mut self,
        parent: WidgetId,
        group: Group,
        view: AnyView,
        joined: impl FnOnce(&mut Ui, WidgetId),
    ) -> WidgetId {
        let Some(node) = self.tree.get(parent) else { return self.discard(view) };
        let (window, depth) = (node.window, node.depth + 1);
        if usize::from(depth) + view.parts.height > MAX_DEPTH {
            self.report(UiError::TooDeep);
            return self.discard(view);
        }
        let AnyView { widget, mut parts } = view;
        let disabled = node.is_disabled();
        self.tree.nodes.reserve(parts.descendants + 1);
        let id = self.add_node(widget, &mut parts, window, depth);
        let node = &mut self.tree[id];
        (node.parent, node.group) = (Some(parent), group);
        node.states.set(State::Disabled, disabled);
        node.children.reserve_exact(parts.children.len());
        self.tree.push_child(parent, id);
        joined(self, id);
        for (group, child) in parts.children {
            self.mount(id, group, child);
        }
        self.send(id, &Event::Mounted);
        for step in parts.steps {
            step(self, id);
        }
        id
    }

    pub(crate) fn add_node(
        &mut self,
        widget: Box<dyn Widget>,
        parts: &mut Parts,
        window: WindowId,
        depth: u16,
    ) -> WidgetId {
        let id = WidgetId(self.tree.nodes.insert(Node {
            parent: None,
            children: Default::default(),
            child_index: None,
            index: 0,
            group: Group::default(),
            depth,
            window,
            name: widget.name(),
            widget: Some(widget),
            flags: parts.flags | Flags::STALE,
            states: States::default(),
            inline: std::mem::take(&mut parts.style),
            style: self.initial_style.clone(),
            cache: Default::default(),
            placed: Default::default(),
            overflow: [0.0; 4],
            extent: Extent::NOTHING,
            painted: Default::default(),
            span: Default::default(),
            extra: parts.extra.take(),
            owned: std::mem::take(&mut parts.owned).into(),
        }));
        self.tree.mark_style(id, Reach::Itself);
        self.tree.mark_access(id);
        if let Some(shown) = self.windows.get_mut(window.0) {
            shown.drawing.reordered = true;
        }
        id
    }

    pub(crate) fn discard(&mut self, view: AnyView) -> WidgetId {
        let Parts { owned, children, .. } = *view.parts;
        owned.into_iter().for_each(|owned| self.release(owned));
        children.into_iter().for_each(|(_, child)| _ = self.discard(child));
        WidgetId(NodeKey::default())
    }

    /// Puts the children of one group in this order, between the groups before and after.
    pub(crate) fn arrange_group(&mut self, parent: WidgetId, group: Group, rows: &[WidgetId]) {
        let Some(node) = self.tree.get(parent) else { return };
        self.windows[node.window.0].drawing.reordered = true;
        let members: rustc_hash::FxHashSet<_>;
        let mut others: Vec<_> =
            self.tree.children(parent).filter(|&id| self.tree[id].group != group).collect();
        let live = rows.iter().copied().filter(|&id| self.tree.contains(id));
        if others.len() + live.clone().count() != self.tree.children(parent).count() {
            // Something was inserted among the rows by hand. It stays, just after them.
            members = rows.iter().collect();
            others = self.tree.children(parent).filter(|id| !members.contains(id)).collect();
        }
        let at = others.partition_point(|&id| self.tree[id].group < group);
        others.splice(at..at, live);
        self.tree[parent].children = others.into();
        self.tree.mark_children(parent);
    }

    /// Whether a widget is still in the tree.
    pub fn contains(&self, id: impl Into<WidgetId>) -> bool {
        self.tree.contains(id.into())
    }

    /// A widget's parent.
    pub fn parent(&self, id: impl Into<WidgetId>) -> Option<WidgetId> {
        self.tree.get(id.into())?.parent
    }

    /// A widget's children, in order.
    pub fn children(&self, id: impl Into<WidgetId>) -> Vec<WidgetId> {
        self.tree.children(id.into()).collect()
    }

    /// The first widget with this [`View::id`], by a search of every window.
    pub fn find(&self, id: &str) -> Option<WidgetId> {
        let mut all = self.windows.values().flat_map(|window| self.tree.subtree(window.root));
        all.find(|&widget| self.tree[widget].id() == Some(id))
    }

    /// The first descendant of a widget that has this class.
    pub fn part(&self, id: impl Into<WidgetId>, class: &str) -> Option<WidgetId> {
        self.tree.subtree(id.into()).skip(1).find(|&part| self.tree[part].has_class(class))
    }

    /// A widget's border box in its window, as last laid out, scrolled and transformed.
    pub fn bounds(&self, id: impl Into<WidgetId>) -> Option<Rect> {
        let id = id.into();
        let own = self.tree.get(id)?.placed.size().to_rect();
        Some(self.tree.to_window(id).transform_rect_bbox(own))
    }

    /// A widget's border box from its parent's, as layout alone last placed it.
    pub fn layout_box(&self, id: impl Into<WidgetId>) -> Option<Rect> {
        let placed = self.tree.get(id.into())?.placed;
        let [x, y] = placed.origin.map(f64::from);
        Some(Rect::from_origin_size((x, y), placed.size()))
    }

    /// Moves a widget from where layout put it, at full precision and with no new layout.
    pub fn set_offset(&mut self, id: impl Into<WidgetId>, offset: Vec2) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id).filter(|_| offset.is_finite())
            && std::mem::replace(&mut node.extra().shift, offset) != offset
        {
            self.tree.mark_moved(id);
        }
    }

    /// Replaces a widget's own style.
    pub fn set_style(&mut self, id: impl Into<WidgetId>, style: Style) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id).filter(|node| node.inline != style) {
            node.inline = style;
            self.tree.mark_style(id, Reach::Itself);
        }
    }

    /// Lays `style` over a widget's own.
    pub fn merge_style(&mut self, id: impl Into<WidgetId>, style: &Style) {
        let id = id.into();
        if let Some(mut merged) = self.tree.get(id).map(|node| node.inline.clone()) {
            merged.merge(style);
            self.set_style(id, merged);
        }
    }

    /// Gives a widget a class, or takes it away.
    pub fn set_class(
        &mut self,
        id: impl Into<WidgetId>,
        class: impl Into<Cow<'static, str>>,
        on: bool,
    ) {
        let (id, class) = (id.into(), class.into());
        if self.tree.get(id).is_none_or(|node| node.has_class(&class) == on) {
            return;
        }
        let classes = &mut self.tree[id].extra().classes;
        classes.retain(|own| *own != class);
        classes.extend(on.then(|| class.clone()));
        self.restyle_affected(id, Change::Class(&class));
    }

    /// Sets what screen readers call a widget.
    pub fn set_label(&mut self, id: impl Into<WidgetId>, label: &str) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id) {
            node.extra().label = Some(label.into());
            self.tree.mark_access(id);
        }
    }

    /// Whether a widget is in a state.
    pub fn has_state(&self, id: impl Into<WidgetId>, state: State) -> bool {
        self.tree.get(id.into()).is_some_and(|node| node.states.has(state))
    }

    /// Puts a widget in a state or takes it out. Disabling it disables all that it holds. The
    /// states of hover and focus are the framework's, and cannot be set.
    pub fn set_state(&mut self, id: impl Into<WidgetId>, state: State, on: bool) {
        let id = id.into();
        let Some(node) = self.tree.get_mut(id) else { return };
        match state {
            State::Hover | State::Focus | State::FocusVisible | State::FocusWithin => {}
            State::Disabled => {
                node.flags.set(Flags::DISABLED, on);
                self.windows[node.window.0].pointer.stale = true;
                self.inherit_disabled(id);
            }
            _ => self.put_state(id, state, on),
        }
    }

    fn inherit_disabled(&mut self, id: WidgetId) {
        let node = &self.tree[id];
        let above = node.parent.is_some_and(|parent| self.tree[parent].is_disabled());
        let disabled = above || node.flags.contains(Flags::DISABLED);
        if disabled != node.is_disabled() {
            self.put_state(id, State::Disabled, disabled);
            self.children(id).into_iter().for_each(|child| self.inherit_disabled(child));
        }
    }

    pub(crate) fn put_state(&mut self, id: WidgetId, state: State, on: bool) {
        let Some(node) = self.tree.get_mut(id).filter(|node| node.states.has(state) != on) else {
            return;
        };
        node.states.set(state, on);
        self.restyle_affected(id, Change::State(state));
        if matches!(state, State::Disabled | State::Checked | State::Selected | State::Invalid) {
            self.tree.mark_access(id);
        }
    }
}
