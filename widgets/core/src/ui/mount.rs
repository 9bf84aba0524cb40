//! Brings views into the tree, and takes widgets out of it.

use std::any::Any;

use super::input::{Event, focus};
use super::lost_handlers::check_handlers;
use super::state::{self, Body, Halt, OwnerKey, end, within};
use super::view::{Parts, Source};
use super::widgets::{Entry, Lifetime};
use super::{
    AnyView, Handle, MotionEnded, Panel, Ui, UiError, View, Widget, departure, dispatch, draft,
    popup, selection, validity,
};
use crate::style::State;
use crate::tree::{Flags, Group, MAX_DEPTH, Node, NodeKey, WidgetId, WindowId, with_stack};

/// Mounting a view may mount others, as its rows or from `on_mount`, this many levels deep.
const MAX_NESTING: usize = 4 * MAX_DEPTH;

/// Once one mount has had to leave out this many views, it leaves out the rest. A view that holds
/// two of itself would otherwise try each of its 2²⁵⁶ leaves.
const MAX_REFUSED: usize = 1000;

/// The mount that is under way, with those that it has led to.
#[derive(Default)]
pub(super) struct Mounting {
    nesting: usize,
    refused: usize,
}

impl Ui {
    /// Builds a view that owns the signals, memos, watches, timers, tasks, scopes and windows made
    /// meanwhile. They end when its widget is removed, or when the view is dropped with no widget,
    /// and go along when it is moved.
    pub fn build<V: Into<AnyView>>(&mut self, build: impl FnOnce(&mut Ui) -> V) -> AnyView {
        let key = self.state.owners.add_view(self.state.owners.context(), Body::View);
        AnyView::built_for(self, key, build)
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
        let next = self.tree.child_at(parent, index);
        let id = child(self, parent, self.tree.group_before(next), view.into());
        self.tree.put_before(id, next);
        id
    }

    /// Removes a widget, with its descendants, their popups, and all that they own. One that has a
    /// [style for leaving](crate::style::Styled::leaving_style) stays in view until it has moved.
    pub fn remove(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        let Some(window) = self.parent(id).and(self.window_of(id)).filter(|_| self.contains(id))
        else {
            return;
        };
        draft::settle_before_removing(self, id);
        popup::remove_with(self, window, id);
        selection::leave(self, window, id);
        focus::leave(self, window, id);
        // The widgets that got events from the calls above may have moved or removed this one.
        if self.tree.contains(id) {
            self.tree.viewport_of(id).hover_is_stale = true;
            if !departure::begin(self, id) {
                take_out(self, id);
            }
        }
    }
}

pub(super) fn take_out(ui: &mut Ui, id: WidgetId) {
    let Some(parent) = ui.parent(id) else { return };
    // A descendant with a `z-index` is drawn outside its parent's run, so the list must be rebuilt.
    let is_lifted = ui.tree[id].extent.reorders;
    ui.tree.viewport_of(id).drawing.reordered |= is_lifted;
    free(ui, id);
    ui.tree.mark_children(parent);
}

impl AnyView {
    /// Builds a view whose widget will have `key` as its node in the tree of lifetimes.
    pub(super) fn built_for<V: Into<AnyView>>(
        ui: &mut Ui,
        key: OwnerKey,
        build: impl FnOnce(&mut Ui) -> V,
    ) -> Self {
        let mut view = within(ui, ui.state.owners.inside(key), build).into();
        let nested =
            view.parts.lifetime.inspect(|nested| ui.state.owners.attach(nested.outer, key));
        view.parts.lifetime =
            Some(Lifetime { outer: key, inner: nested.map_or(key, |nested| nested.inner) });
        if let Some(nested) = view.parts.lease.replace(ui.state.owners.lease(key)) {
            nested.forget();
        }
        view
    }
}

/// Stops the bindings of a popup or window that is closing. If input closes it, as a click on a
/// menu does, its watches keep running, to see what that input's handlers change.
pub(super) fn halt(ui: &mut Ui, top: WidgetId) {
    let what = if ui.jobs.follow_an_event() { Halt::Bindings } else { Halt::Everything };
    if let Some(entry) = ui.widgets.get(top) {
        state::halt(ui, entry.lifetime.outer, what);
    }
}

/// Drops a subtree and ends its lifetimes, with no event to any of it.
pub(super) fn free(ui: &mut Ui, top: WidgetId) {
    let above = ui.parent(top);
    let mut open = smallvec::SmallVec::<[_; 8]>::from_iter([top]);
    while let Some(id) = open.pop() {
        let Some(node) = ui.tree.get(id) else { continue };
        let (window, is_invalid) = (node.window, validity::spoils_form(node.states));
        let has_error = node.input_error().is_some();
        node.children.iter().for_each(|&child| open.push(child));
        ui.tree.nodes.remove(id.0);
        ui.tree[window].drawing.set_animated(id, false);
        ui.windows[window.0].focus.on.take_if(|&mut on| on == id);
        ui.described.forget(&mut ui.tree, id);
        ui.styles.forget(id);
        ui.tree.size_users.take(id);
        if is_invalid || has_error {
            validity::note_removed(ui, is_invalid, above.filter(|_| has_error));
        }
        if let Some(Entry { widget, behaviour, lifetime }) = ui.widgets.0.remove(id.0) {
            end(ui, lifetime.outer);
            widget.into_iter().for_each(|widget| ui.discard(widget));
            behaviour.into_iter().for_each(|behaviour| ui.discard(behaviour));
        }
    }
}

/// Adds a view as the last child of `parent`. If the view is refused, the id names no widget.
pub(super) fn child(ui: &mut Ui, parent: WidgetId, group: Group, view: AnyView) -> WidgetId {
    child_owned_by(ui, parent, group, view, parent, |_, _| {})
}

/// As [`child`], with the lifetime and context of `owner`. `joined` runs when the node exists,
/// before its children or any of the view's own code.
pub(super) fn child_owned_by(
    ui: &mut Ui,
    parent: WidgetId,
    group: Group,
    view: AnyView,
    owner: WidgetId,
    joined: impl FnOnce(&mut Ui, WidgetId),
) -> WidgetId {
    let (Some(node), Some(owner)) = (ui.tree.get(parent), dispatch::live_owner(ui, owner)) else {
        return WidgetId::nothing();
    };
    let (window, depth, disabled) = (node.window, node.depth + 1, node.is_disabled());
    if !admits(ui, usize::from(depth) + view.parts.height) {
        return WidgetId::nothing();
    }
    let AnyView { source, mut parts } = view;
    if let Some(lease) = parts.lease.take() {
        lease.forget();
    }
    let lifetime = match parts.lifetime.inspect(|own| ui.state.owners.attach(own.outer, owner)) {
        Some(lifetime) => lifetime,
        None => Lifetime::of(ui.state.owners.add_child(owner, Body::View)),
    };
    if ui.mounting.nesting == 0 {
        ui.tree.nodes.reserve(parts.descendants + 1);
        ui.widgets.0.set_capacity(ui.tree.nodes.capacity());
        ui.state.owners.reserve(parts.descendants);
    }
    let has_behaviour = parts.behaviour.is_some();
    let id = add_node(ui, source, &mut parts, window, depth, lifetime);
    let node = &mut ui.tree[id];
    (node.parent, node.group) = (Some(parent), group);
    node.states.set(State::Disabled, disabled);
    if parts.children.len() > node.children.inline_size() {
        node.children.reserve_exact(parts.children.len());
    }
    let (stray, is_panel) = (node.inline.stray(), node.flags.contains(Flags::PANEL));
    ui.tree.note_stray(id, stray);
    // A new parent's first styling goes on to its children.
    if ui.tree[parent].flags.contains(Flags::STYLED) {
        ui.tree.restyle.push(depth, id);
    }
    ui.tree.push_child(parent, id);
    joined(ui, id);

    ui.mounting.nesting += 1;
    if !parts.children.is_empty() {
        with_stack(|| {
            parts.children.drain(..).for_each(|(group, view)| _ = child(ui, id, group, view))
        });
    }
    if !is_panel || has_behaviour || !parts.steps.is_empty() {
        within(ui, ui.state.owners.inside(lifetime.inner), |ui| {
            dispatch::deliver(ui, id, &Event::Mounted);
            for step in std::mem::take(&mut parts.steps) {
                if ui.contains(id) {
                    with_stack(|| step(ui, id));
                }
            }
        });
    }
    ui.mounting.nesting -= 1;
    if has_behaviour {
        check_handlers(ui, id);
    }
    id
}

/// Whether a view that reaches down to `depth` may be mounted. If not, the cause is reported.
fn admits(ui: &mut Ui, depth: usize) -> bool {
    let Mounting { nesting, refused } = &mut ui.mounting;
    if *nesting == 0 {
        *refused = 0;
    }
    if depth <= MAX_DEPTH && *nesting < MAX_NESTING && *refused < MAX_REFUSED {
        return true;
    }
    *refused += 1;
    match *refused {
        1 if depth > MAX_DEPTH => ui.report(UiError::TooDeep),
        1 | MAX_REFUSED => ui.report(UiError::ViewLoop),
        _ => {}
    }
    false
}

impl WidgetId {
    /// The id of a view that was not mounted. It names no widget.
    pub(super) fn nothing() -> Self {
        Self(NodeKey::default())
    }
}

impl Lifetime {
    pub fn of(key: OwnerKey) -> Self {
        Self { outer: key, inner: key }
    }
}

pub(super) fn add_node(
    ui: &mut Ui,
    source: Source,
    parts: &mut Parts,
    window: WindowId,
    depth: u16,
    lifetime: Lifetime,
) -> WidgetId {
    let widget = match source {
        Source::Widget(widget) => widget,
        Source::Text(text) => (ui.label)(text),
        Source::Nothing => Box::new(Panel),
    };
    let is_panel = (&*widget as &dyn Any).is::<Panel>();
    let mut flags = parts.flags | Flags::STYLE;
    flags |= if is_panel { Flags::PANEL } else { Flags::CUSTOM_LAYOUT };
    if let Some(behaviour) = &parts.behaviour {
        let mut handlers = behaviour.handlers.iter();
        flags.set(Flags::AWAITS_MOTION, handlers.any(|handler| handler.event.is::<MotionEnded>()));
    }
    let (name, style) = (widget.name(), ui.styles.initial.clone());
    let id = WidgetId(ui.tree.nodes.insert_with_key(|_| Node::new(name, window, style)));
    let node = &mut ui.tree[id];
    (node.flags, node.depth) = (node.flags | flags, depth);
    std::mem::swap(&mut node.inline, &mut parts.style);
    std::mem::swap(&mut node.classes, &mut parts.classes);
    std::mem::swap(&mut node.extra, &mut parts.extra);
    let entry = Entry { widget: Some(widget), behaviour: parts.behaviour.take(), lifetime };
    ui.widgets.0.insert(id.0, entry);
    if depth == 0 {
        ui.tree.restyle.push(depth, id);
    }
    ui.tree.mark_access(id);
    id
}
