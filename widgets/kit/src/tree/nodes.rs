//! A tree's open branches, laid flat as rows.

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::{Memo, Signal, Ui};
use rustc_hash::FxHashSet;

use cloisonne_widgets::controls::KeyedRows;

/// The nodes of a [`tree_view`](super::tree_view): which are open, and which are selected. Each has
/// a unique key. This lives as long as a [`Signal`] made in the same place would.
pub struct TreeNodes<K> {
    open: Signal<FxHashSet<K>>,
    pub(super) flat: Memo<Flat<K>>,
    pub(super) rows: KeyedRows<K>,
}

#[derive(PartialEq)]
pub(super) struct Flat<K> {
    pub keys: Rc<Vec<K>>,
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    /// The row of its parent.
    pub parent: Option<usize>,
    pub depth: usize,
    /// The node's index among its siblings, of which there are `count`.
    pub index: usize,
    pub count: usize,
    pub state: Unfolding,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unfolding {
    Closed,
    /// Open, with children that are on their way.
    Loading,
    Open,
}

impl<K> Flat<K> {
    /// A row and the rows of its ancestors.
    pub fn lineage(&self, row: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(row, |&row| self.places[row].parent)
    }

    /// The open branches whose children are yet to come.
    pub fn loading(&self) -> impl Iterator<Item = &K> {
        let all = self.keys.iter().zip(&self.places);
        all.filter(|(_, place)| place.state == Unfolding::Loading).map(|(key, _)| key)
    }
}

fn flatten<K: Eq + Hash>(
    open: &FxHashSet<K>,
    children: impl Fn(Option<&K>) -> Option<Vec<K>>,
) -> Flat<K> {
    let (mut keys, mut places) = (Vec::new(), Vec::new());
    let level =
        |parent: Option<usize>, all: Vec<K>| (parent, all.len(), all.into_iter().enumerate());
    let mut levels = vec![level(None, children(None).unwrap_or_default())];
    // Each branch is expanded at most once, so a cycle in the app's nodes cannot loop for ever.
    let mut unopened = FxHashSet::from_iter(open);
    while let Some((parent, count, rest)) = levels.last_mut() {
        let Some((index, key)) = rest.next() else {
            levels.pop();
            continue;
        };
        let (parent, count, depth) = (*parent, *count, levels.len() - 1);
        let inner = (!unopened.is_empty() && unopened.remove(&key)).then(|| children(Some(&key)));
        let state = match &inner {
            None => Unfolding::Closed,
            Some(None) => Unfolding::Loading,
            Some(Some(_)) => Unfolding::Open,
        };
        levels.extend(inner.flatten().map(|all| level(Some(keys.len()), all)));
        places.push(Place { parent, depth, index, count, state });
        keys.push(key);
    }
    Flat { keys: Rc::new(keys), places }
}

impl<K: Clone + Eq + Hash + 'static> TreeNodes<K> {
    /// A tree with all of its branches closed.
    ///
    /// `children` gives those of a branch, or with `None` the top's. It is asked only of branches that
    /// are open, and again when one opens or closes, or a signal that it read changes. It may give
    /// `None` while they are still [being loaded](super::TreeView::on_open).
    #[track_caller]
    pub fn new<C: Into<Option<Vec<K>>>>(
        ui: &mut Ui,
        children: impl Fn(&Ui, Option<&K>) -> C + 'static,
    ) -> Self {
        let open = ui.signal(FxHashSet::default());
        let flat = ui.memo(move |ui| flatten(open.read(ui), |key| children(ui, key).into()));
        Self {
            open,
            flat,
            rows: KeyedRows::shared(ui, move |ui| flat.with(ui, |flat| flat.keys.clone())),
        }
    }

    /// Whether a branch is open, even if a closed ancestor hides it.
    pub fn is_open(self, ui: &Ui, key: &K) -> bool {
        self.open.read(ui).contains(key)
    }

    /// Opens or closes a branch.
    pub fn set_open(self, ui: &mut Ui, key: K, open: bool) {
        if self.open.try_read(ui).is_some_and(|all| all.contains(&key) != open) {
            let all = self.open.write(ui);
            _ = if open { all.insert(key) } else { all.remove(&key) };
        }
    }

    /// The selected keys, in the order of their rows. It never gives one that has gone or is hidden.
    pub fn selected(self, ui: &Ui) -> Vec<K> {
        self.rows.selected(ui)
    }

    /// Selects these keys alone, and scrolls to the first. Open the branches above them first.
    pub fn select(self, ui: &mut Ui, keys: impl IntoIterator<Item = K>) {
        self.rows.select(ui, keys);
    }

    /// Selects a key, and lets the user [rename](super::TreeView::on_rename) it, as F2 would. It
    /// only selects if the row [may not take](Ui::may_take_focus) the focus.
    pub fn rename(self, ui: &mut Ui, key: K) {
        self.rows.edit(ui, key);
    }
}

impl<K> Clone for TreeNodes<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for TreeNodes<K> {}
