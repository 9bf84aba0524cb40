//! Which tabs a dock has, and where.

use std::sync::atomic::{AtomicUsize, Ordering};

use cloisonne_core::{Axis, DropZone};

/// The deepest nesting of splits.
pub(super) const DEEPEST: usize = 16;

/// Names a pane or a split for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(pub u64);

/// The panes of a [`dock`](super::dock()) and their tabs, each known by a key.
///
/// A pane goes with its last tab, unless it is the only one. One pane is the *active* one, which the
/// user was last in.
#[derive(Clone, Debug, PartialEq)]
pub struct DockLayout<K> {
    pub(super) root: Node<K>,
    pub(super) active: Id,
    /// The last id that was given out.
    pub(super) made: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node<K> {
    Pane(Pane<K>),
    /// `share` is the fraction of the room that the first half gets.
    Split {
        id: Id,
        axis: Axis,
        share: f64,
        halves: Box<[Node<K>; 2]>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pane<K> {
    pub id: Id,
    pub tabs: Vec<TabEntry<K>>,
    /// The index of the tab that shows.
    pub shown: usize,
}

/// Identifies a tab while it is open, even if its key changes. Ids are unique across layouts,
/// copies aside, so a dock that is given another layout never mistakes a new tab for a renamed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TabId(usize);

#[derive(Clone, Debug)]
pub(super) struct TabEntry<K> {
    pub key: K,
    pub id: TabId,
}

impl<K> TabEntry<K> {
    pub fn new(key: K) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        Self { key, id: TabId(MADE.fetch_add(1, Ordering::Relaxed)) }
    }
}

/// Ignores `id`, so that layouts that look the same are equal.
impl<K: PartialEq> PartialEq for TabEntry<K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<K> Pane<K> {
    pub fn empty(id: Id) -> Self {
        Self { id, tabs: Vec::new(), shown: 0 }
    }

    pub fn current(&self) -> Option<&K> {
        Some(&self.tabs.get(self.shown)?.key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.tabs.iter().map(|tab| &tab.key)
    }
}

impl<K> Node<K> {
    /// This node and its descendants in pre-order, each with its depth.
    pub fn all(&self) -> impl Iterator<Item = (&Self, usize)> {
        let mut open = vec![(self, 0)];
        std::iter::from_fn(move || {
            let (node, depth) = open.pop()?;
            if let Self::Split { halves, .. } = node {
                open.extend(halves.iter().rev().map(|half| (half, depth + 1)));
            }
            Some((node, depth))
        })
    }

    pub fn id(&self) -> Id {
        let (Self::Pane(Pane { id, .. }) | Self::Split { id, .. }) = self;
        *id
    }

    fn find(&mut self, id: Id) -> Option<&mut Self> {
        match self {
            _ if self.id() == id => Some(self),
            Self::Split { halves, .. } => halves.iter_mut().find_map(|half| half.find(id)),
            Self::Pane(_) => None,
        }
    }

    fn is_empty(&self) -> bool {
        matches!(self, Self::Pane(pane) if pane.tabs.is_empty())
    }

    /// Replaces each split that has an empty half with its other half. If the active pane is
    /// removed, `active` moves to the first pane of that other half.
    fn prune(&mut self, active: &mut Id) {
        let Self::Split { halves, .. } = self else { return };
        halves.iter_mut().for_each(|half| half.prune(active));
        if let Some(gone) = halves.iter().position(Self::is_empty) {
            let kept = std::mem::replace(&mut halves[1 - gone], Self::Pane(Pane::empty(Id(0))));
            let first = kept.all().find(|(node, _)| matches!(node, Self::Pane(_)));
            *active = first
                .filter(|_| halves[gone].id() == *active)
                .map_or(*active, |(node, _)| node.id());
            *self = kept;
        }
    }
}

impl<K> Default for DockLayout<K> {
    fn default() -> Self {
        Self { root: Node::Pane(Pane::empty(Id(0))), active: Id(0), made: 0 }
    }
}

impl<K> DockLayout<K> {
    /// One pane with no tabs.
    pub fn new() -> Self {
        Self::default()
    }

    /// The keys of all the tabs, pane by pane.
    pub fn tabs(&self) -> impl Iterator<Item = &K> {
        self.panes().flat_map(Pane::keys)
    }

    /// The tab that shows in the active pane.
    pub fn current(&self) -> Option<&K> {
        self.pane(self.active)?.current()
    }

    pub(super) fn panes(&self) -> impl Iterator<Item = &Pane<K>> {
        self.root
            .all()
            .filter_map(|(node, _)| if let Node::Pane(pane) = node { Some(pane) } else { None })
    }

    pub(super) fn pane(&self, id: Id) -> Option<&Pane<K>> {
        self.panes().find(|pane| pane.id == id)
    }

    fn pane_mut(&mut self, id: Id) -> Option<&mut Pane<K>> {
        if let Node::Pane(pane) = self.root.find(id)? { Some(pane) } else { None }
    }

    pub(super) fn new_id(&mut self) -> Id {
        self.made += 1;
        Id(self.made)
    }

    pub(super) fn prune(&mut self) {
        self.root.prune(&mut self.active);
    }

    pub(super) fn set_share(&mut self, split: Id, to: f64) {
        if let Some(Node::Split { share, .. }) = self.root.find(split) {
            *share = to;
        }
    }

    pub(super) fn can_split(&self, pane: Id) -> bool {
        self.root.all().any(|(node, depth)| node.id() == pane && depth < DEEPEST)
    }
}

impl<K: PartialEq> DockLayout<K> {
    /// Whether there is a tab with this key.
    pub fn contains(&self, key: &K) -> bool {
        self.place_of(key).is_some()
    }

    /// Shows a tab, and makes its pane the active one. A new one goes after the current one.
    pub fn open(&mut self, key: K) {
        let after_current =
            || (self.active, self.pane(self.active).map_or(0, |pane| pane.shown + 1));
        let (pane, index) = self.place_of(&key).unwrap_or_else(after_current);
        self.put(key, pane, index);
    }

    /// Opens or moves a tab to a new pane at an edge of the pane of `other`, or with
    /// [`DropZone::Inside`] into that pane. Without such a tab, it is the active pane.
    pub fn open_beside(&mut self, key: K, other: &K, zone: DropZone) {
        self.put_at(key, self.place_of(other).map_or(self.active, |place| place.0), zone);
    }

    /// Removes a tab, if it is there. The one after it then shows, or else the one before.
    pub fn close(&mut self, key: &K) {
        self.take_out(key);
        self.prune();
    }

    /// Gives a tab another key, as when its file is renamed. It keeps its page, which finds the
    /// new key as a [`TabKey`](super::TabKey). A tab that had that key is closed.
    pub fn rename(&mut self, old: &K, new: K) {
        if *old != new && self.contains(old) {
            self.close(&new);
            if let Some((pane, index)) = self.place_mut(old) {
                pane.tabs[index].key = new;
            }
        }
    }

    fn place_of(&self, key: &K) -> Option<(Id, usize)> {
        self.panes().find_map(|pane| Some((pane.id, pane.keys().position(|own| own == key)?)))
    }

    fn place_mut(&mut self, key: &K) -> Option<(&mut Pane<K>, usize)> {
        let (id, index) = self.place_of(key)?;
        Some((self.pane_mut(id)?, index))
    }

    fn take_out(&mut self, key: &K) -> Option<TabId> {
        let (pane, index) = self.place_mut(key)?;
        let tab = pane.tabs.remove(index);
        pane.shown =
            (pane.shown - usize::from(index < pane.shown)).min(pane.tabs.len().saturating_sub(1));
        Some(tab.id)
    }

    /// Shows a tab at an index of a pane, or else at its end.
    pub(super) fn put(&mut self, key: K, pane: Id, index: usize) {
        if self.pane(pane).is_none() {
            return;
        }
        let tab = match self.take_out(&key) {
            Some(id) => TabEntry { key, id },
            None => TabEntry::new(key),
        };
        if let Some(own) = self.pane_mut(pane) {
            own.shown = index.min(own.tabs.len());
            own.tabs.insert(own.shown, tab);
        }
        self.active = pane;
        self.prune();
    }

    pub(super) fn put_at(&mut self, key: K, pane: Id, zone: DropZone) {
        let axis = match zone {
            DropZone::Start | DropZone::End if self.can_split(pane) => Axis::Horizontal,
            DropZone::Top | DropZone::Bottom if self.can_split(pane) => Axis::Vertical,
            _ => return self.put(key, pane, usize::MAX),
        };
        let (id, new) = (self.new_id(), self.new_id());
        if let Some(node) = self.root.find(pane) {
            let old = std::mem::replace(node, Node::Pane(Pane::empty(new)));
            let mut halves = Box::new([old, Node::Pane(Pane::empty(new))]);
            halves.rotate_left(usize::from(!zone.is_after()));
            *node = Node::Split { id, axis, share: 0.5, halves };
        }
        self.put(key, new, 0);
    }
}
