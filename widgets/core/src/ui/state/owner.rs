//! The tree of lifetimes. Everything that can end has a node in it, and ends with its parent.

use std::cell::RefCell;
use std::pin::Pin;

use slotmap::{Key as _, SlotMap};

use super::graph::Vertex;
use super::hold::Leases;
use super::{Context, Hold};
use crate::tree::{WidgetId, WindowId};
use crate::ui::Timer;
use crate::ui::dispatch::Job;
use crate::ui::window::closing::Veto;

slotmap::new_key_type! {
    pub(in crate::ui) struct OwnerKey;
}

pub(in crate::ui) enum Body {
    /// A widget, or a view that is on its way to being one.
    View,
    /// A view whose context has one more value than its parent's.
    Provider,
    Scope,
    Window(WindowId),
    Timer(Timer),
    Task(Pin<Box<dyn Future<Output = Job>>>),
    Vertex(Box<Vertex>),
    Veto(Veto),
    /// Stands for a popup in the scope or view that opened it. The popup's widgets are under the
    /// node of its owner widget.
    Popup(WidgetId),
    /// The node of a [`Hold`], with the other holds that it keeps alive.
    Hold(Vec<Hold>),
    /// Owns the values of something that has ended, while a hold keeps it.
    Remains,
}

impl Body {
    /// Whether code can run within this node, which then owns what that code makes.
    pub fn is_container(&self) -> bool {
        matches!(self, Self::View | Self::Provider | Self::Scope | Self::Window(_))
    }

    #[inline]
    fn count_in(&self, [values, readers]: &mut [usize; 2], by: isize) {
        if let Self::Vertex(vertex) = self {
            *values = values.wrapping_add_signed(by * isize::from(vertex.is_value()));
            *readers = readers.wrapping_add_signed(by * isize::from(vertex.is_reader()));
        }
    }
}

/// Links are null where there is no such node.
struct Node {
    parent: OwnerKey,
    first_child: OwnerKey,
    previous: OwnerKey,
    next: OwnerKey,
    /// Greater than the depth of the parent and of the code that made the node. Bindings run by
    /// depth.
    depth: u32,
    context: Context,
    /// Keeps alive the signals of the view whose handler made this node.
    hold: Option<Hold>,
    body: Body,
}

/// The environment of running code: who owns what it makes, and what context it sees.
#[derive(Clone)]
pub(in crate::ui) struct Place {
    pub owner: OwnerKey,
    /// The owner of timers, tasks, scopes and vetoes. It differs from `owner` only in a watch.
    pub work_owner: OwnerKey,
    pub context: Context,
    /// Passed on to whatever is made here that will run later.
    pub hold: Option<Hold>,
}

pub(in crate::ui) struct Owners {
    nodes: SlotMap<OwnerKey, Node>,
    /// The root, which never ends.
    pub(super) app: OwnerKey,
    /// Holds what was made for an owner that had just ended, until the code that made it returns.
    orphans: OwnerKey,
    /// The current place. It is a `RefCell` because a memo sets it with only a shared borrow.
    pub place: RefCell<Place>,
    pub(super) leases: Leases,
    /// How many nodes are values that can be read, and how many are closures that read them.
    pub(super) census: [usize; 2],
}

impl Default for Owners {
    fn default() -> Self {
        let mut nodes = SlotMap::with_key();
        let [app, orphans] =
            [(); 2].map(|()| nodes.insert(Node::new(0, Context::default(), Body::View)));
        let place = Place { owner: app, work_owner: app, context: Context::default(), hold: None };
        Self { nodes, app, orphans, place: place.into(), leases: Leases::default(), census: [0; 2] }
    }
}

impl Node {
    fn new(depth: u32, context: Context, body: Body) -> Self {
        let [parent, first_child, previous, next] = [OwnerKey::null(); 4];
        Self { parent, first_child, previous, next, depth, context, hold: None, body }
    }
}

impl Owners {
    /// The number of nodes, not counting the two roots.
    pub fn len(&self) -> usize {
        self.nodes.len() - 2
    }

    #[inline]
    pub fn contains(&self, key: OwnerKey) -> bool {
        self.nodes.contains_key(key)
    }

    #[inline]
    pub fn body(&self, key: OwnerKey) -> Option<&Body> {
        Some(&self.nodes.get(key)?.body)
    }

    #[inline]
    pub fn body_mut(&mut self, key: OwnerKey) -> Option<&mut Body> {
        Some(&mut self.nodes.get_mut(key)?.body)
    }

    #[inline]
    pub(super) fn vertex(&self, key: OwnerKey) -> Option<&Vertex> {
        let Body::Vertex(vertex) = self.body(key)? else { return None };
        Some(vertex)
    }

    #[inline]
    pub(super) fn vertex_mut(&mut self, key: OwnerKey) -> Option<&mut Vertex> {
        let Body::Vertex(vertex) = self.body_mut(key)? else { return None };
        Some(vertex)
    }

    pub(super) fn vertices(&self) -> impl Iterator<Item = &Vertex> {
        self.nodes.keys().filter_map(|key| self.vertex(key))
    }

    #[inline]
    pub(super) fn depth(&self, key: OwnerKey) -> u32 {
        self.nodes.get(key).map_or(0, |node| node.depth)
    }

    #[inline]
    pub(super) fn first_child(&self, key: OwnerKey) -> Option<OwnerKey> {
        Some(self.nodes.get(key)?.first_child).filter(|child| !child.is_null())
    }

    #[inline]
    pub(super) fn orphan(&self) -> Option<OwnerKey> {
        self.first_child(self.orphans)
    }

    pub(super) fn parent(&self, key: OwnerKey) -> OwnerKey {
        self.nodes.get(key).map_or(OwnerKey::null(), |node| node.parent)
    }

    pub(super) fn hold_of(&self, key: OwnerKey) -> Option<Hold> {
        self.nodes.get(key)?.hold.clone()
    }

    pub fn set_hold(&mut self, key: OwnerKey, hold: Option<Hold>) {
        if let Some(node) = self.nodes.get_mut(key) {
            node.hold = hold;
        }
    }

    pub(super) fn lineage(&self, key: OwnerKey) -> impl Iterator<Item = OwnerKey> {
        std::iter::successors(Some(key), |&key| Some(self.nodes.get(key)?.parent))
    }

    pub fn is_within(&self, key: OwnerKey, owner: OwnerKey) -> bool {
        self.lineage(key).any(|above| above == owner)
    }

    /// Whether `key` has an owner other than the app, so that a pending change could end it.
    pub fn is_guarded(&self, key: OwnerKey) -> bool {
        self.nodes.get(key).is_some_and(|node| node.parent != self.app)
    }

    /// `top` and all that it owns, owners first.
    pub(super) fn subtree(&self, top: OwnerKey) -> Vec<OwnerKey> {
        let (mut all, mut at) = (Vec::from_iter(self.contains(top).then_some(top)), 0);
        while let Some(&key) = all.get(at) {
            let next =
                |&child: &OwnerKey| Some(self.nodes[child].next).filter(|next| !next.is_null());
            all.extend(std::iter::successors(self.first_child(key), next));
            at += 1;
        }
        all
    }

    pub fn context(&self) -> Context {
        self.place.borrow().context.clone()
    }

    /// The place of code that builds `key`, and so makes things for it.
    #[inline]
    pub fn inside(&self, key: OwnerKey) -> Place {
        let context = self.nodes.get(key).map_or_else(|| self.context(), |n| n.context.clone());
        Place { owner: key, work_owner: key, context, hold: None }
    }

    /// The place of the running code with the context of `key`, unless it has that context already.
    /// The outer `None` means that `key` has ended.
    #[inline]
    pub fn with_context_of(&mut self, key: OwnerKey) -> Option<Option<Place>> {
        let (context, place) = (&self.nodes.get(key)?.context, self.place.get_mut());
        let differs = !context.is_same(&place.context);
        Some(differs.then(|| Place { context: context.clone(), ..place.clone() }))
    }

    /// The place of the running code, once it has entered a scope.
    pub fn entering(&self, scope: OwnerKey) -> Place {
        Place { hold: self.place.borrow().hold.clone(), ..self.inside(scope) }
    }

    /// The place that a binding or memo runs in. What it makes belongs to its own owner.
    #[inline]
    pub(super) fn beside(&self, key: OwnerKey) -> Place {
        let Some(Node { parent: owner, context, hold, .. }) = self.nodes.get(key) else {
            return self.inside(key);
        };
        Place { owner: *owner, work_owner: *owner, context: context.clone(), hold: hold.clone() }
    }

    /// A place in which the app owns whatever is made.
    pub fn detached(&self, context: Context) -> Place {
        Place { owner: self.app, work_owner: self.app, context, hold: None }
    }

    /// The place that a timer's or task's callback runs in: its scope if it has one, or else as a
    /// handler.
    pub fn after(&mut self, work: OwnerKey) -> Place {
        let scope = self.lineage(work).find(|&key| matches!(self.body(key), Some(Body::Scope)));
        match scope {
            Some(scope) => Place { owner: scope, work_owner: scope, ..self.beside(work) },
            None => self.handling(work),
        }
    }

    pub fn reserve(&mut self, count: usize) {
        self.nodes.reserve(count);
    }

    /// Adds a node for what the running code has made.
    pub fn adopt(&mut self, body: Body) -> OwnerKey {
        let Place { owner, work_owner, context, hold } = self.place.get_mut().clone();
        let is_work = matches!(body, Body::Timer(_) | Body::Task(_) | Body::Scope | Body::Veto(_));
        let runs_code = match &body {
            Body::Vertex(vertex) => vertex.is_reader(),
            Body::Scope => false,
            _ => true,
        };
        let key = self.insert(if is_work { work_owner } else { owner }, context, body);
        self.nodes[key].hold = hold.filter(|_| runs_code);
        key
    }

    /// Adds a node that has the context of its parent.
    pub fn add_child(&mut self, parent: OwnerKey, body: Body) -> OwnerKey {
        self.insert(parent, self.inside(parent).context, body)
    }

    /// Adds the node of a view. The app owns it until the view is mounted.
    pub fn add_view(&mut self, context: Context, body: Body) -> OwnerKey {
        self.insert(self.app, context, body)
    }

    pub(super) fn insert(&mut self, parent: OwnerKey, context: Context, body: Body) -> OwnerKey {
        let maker = self.place.get_mut().work_owner;
        if body.is_container()
            && maker != self.app
            && let Some(watch) = self.binding_mut(maker)
        {
            watch.run_before_what_it_builds();
        }
        let depth = self.depth(parent).max(self.depth(maker)).saturating_add(1);
        body.count_in(&mut self.census, 1);
        let key = self.nodes.insert(Node::new(depth, context, body));
        self.link(key, parent);
        key
    }

    /// Gives a node another parent, whose context it takes.
    pub fn attach(&mut self, key: OwnerKey, parent: OwnerKey) {
        if !self.contains(key) {
            return;
        }
        self.relink(key, parent);
        for key in self.subtree(key) {
            let parent = &self.nodes[self.nodes[key].parent];
            let (depth, outer) = (parent.depth.saturating_add(1), parent.context.clone());
            let node = &mut self.nodes[key];
            node.depth = node.depth.max(depth);
            node.context = match node.body {
                Body::Provider => node.context.with_outer(outer),
                _ => outer,
            };
        }
    }

    /// Takes out a node and all that it owns.
    pub(super) fn remove(&mut self, top: OwnerKey, mut removed: impl FnMut(OwnerKey, Body)) {
        self.unlink(top);
        let mut at = top;
        while let Some(node) = self.nodes.get_mut(at) {
            let child = std::mem::take(&mut node.first_child);
            if !child.is_null() {
                at = child;
            } else if let Some(node) = self.nodes.remove(at) {
                self.leases.holds -= usize::from(matches!(node.body, Body::Hold(_)));
                node.body.count_in(&mut self.census, -1);
                removed(at, node.body);
                at = if node.next.is_null() { node.parent } else { node.next };
            }
        }
    }

    pub(super) fn relink(&mut self, key: OwnerKey, parent: OwnerKey) {
        self.unlink(key);
        self.link(key, parent);
    }

    fn link(&mut self, key: OwnerKey, parent: OwnerKey) {
        let parent = if self.contains(parent) { parent } else { self.orphans };
        let next = std::mem::replace(&mut self.nodes[parent].first_child, key);
        if let Some(next) = self.nodes.get_mut(next) {
            next.previous = key;
        }
        let node = &mut self.nodes[key];
        (node.parent, node.next) = (parent, next);
    }

    fn unlink(&mut self, key: OwnerKey) {
        let Some(node) = self.nodes.get_mut(key) else { return };
        let [parent, previous, next] =
            [&mut node.parent, &mut node.previous, &mut node.next].map(std::mem::take);
        if let Some(next) = self.nodes.get_mut(next) {
            next.previous = previous;
        }
        match self.nodes.get_mut(previous) {
            Some(previous) => previous.next = next,
            None => self.nodes[parent].first_child = next,
        }
    }
}
