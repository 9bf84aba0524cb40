//! A list that logs its edits.

use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ops::{Bound, Range, RangeBounds};

use super::{Body, Halt, Keys, OwnerKey, Signal, end, halt, within};
use crate::ui::Ui;

/// The log holds this many edits, and one more for every eight items. A view that is further
/// behind, or whose edits lie in more places than this, compares all its keys.
const LOGGED_EDITS: usize = 1024;

/// A [`Signal`] of a list, which logs its edits so that a [`View::keyed_list`](crate::View::keyed_list)
/// looks only at the items that they touched.
///
/// It ends as a signal does, and editing it then does nothing. An index past the end means the end.
pub struct ListSignal<T>(Signal<List<T>>);

struct List<T> {
    items: Vec<T>,
    /// For each item, the scope that it owns.
    scopes: Vec<Option<OwnerKey>>,
    log: VecDeque<Splice>,
    /// How many edits there have ever been.
    revision: u64,
}

struct Splice {
    removed: Range<usize>,
    inserted: usize,
}

/// A run of items that differs between two revisions.
#[derive(Clone)]
struct Difference {
    old: Range<usize>,
    new: Range<usize>,
}

impl<T> List<T> {
    fn take(&mut self, index: usize) -> (T, Option<OwnerKey>) {
        let taken = (self.items.remove(index), self.scopes.remove(index));
        self.record(index..index + 1, 0);
        taken
    }

    fn put(&mut self, index: usize, item: T, scope: Option<OwnerKey>) {
        let index = index.min(self.items.len());
        self.items.insert(index, item);
        self.scopes.insert(index, scope);
        self.record(index..index, 1);
    }

    fn record(&mut self, removed: Range<usize>, inserted: usize) {
        self.revision += 1;
        self.log.push_back(Splice { removed, inserted });
        self.log.drain(..self.log.len().saturating_sub(LOGGED_EDITS + self.items.len() / 8));
    }

    /// The ranges changed since `revision`, sorted and disjoint. `None` if the log no longer
    /// reaches back that far, or there are too many.
    fn differences_since(&self, revision: u64) -> Option<Vec<Difference>> {
        let first = self.log.len().checked_sub(usize::try_from(self.revision - revision).ok()?)?;
        self.log.range(first..).try_fold(Vec::new(), |mut all, splice| {
            add_splice(&mut all, splice);
            (all.len() <= LOGGED_EDITS).then_some(all)
        })
    }
}

/// Merges an edit, whose indices refer to the newer list, with the differences that it touches.
fn add_splice(all: &mut Vec<Difference>, Splice { removed, inserted }: &Splice) {
    let first = all.partition_point(|each| each.new.end < removed.start);
    let last = all.partition_point(|each| each.new.start <= removed.end);
    let touched = &all[first..last];
    let start = touched.first().map_or(removed.start, |each| each.new.start.min(removed.start));
    let end = touched.last().map_or(removed.end, |each| each.new.end.max(removed.end));
    let old = |index: usize, before: &[Difference]| {
        before.last().map_or(index, |each| each.old.end + index - each.new.end)
    };
    let moved = |index: usize| index - removed.len() + inserted;
    let joined = Difference {
        old: old(start, &all[..first])..old(end, &all[..last]),
        new: start..moved(end),
    };
    all[last..].iter_mut().for_each(|each| each.new = moved(each.new.start)..moved(each.new.end));
    all.splice(first..last, [joined]);
}

impl Ui {
    /// Makes a list signal.
    #[track_caller]
    pub fn list_signal<T: 'static>(&mut self, items: impl IntoIterator<Item = T>) -> ListSignal<T> {
        let items = Vec::from_iter(items);
        let scopes = vec![None; items.len()];
        ListSignal(self.signal(List { items, scopes, log: VecDeque::new(), revision: 0 }))
    }
}

impl<T: 'static> ListSignal<T> {
    /// Borrows the items.
    ///
    /// # Panics
    /// If the list has ended.
    #[track_caller]
    pub fn read(self, ui: &Ui) -> &[T] {
        &self.0.read(ui).items
    }

    /// Adds an item at the end.
    pub fn push(self, ui: &mut Ui, item: T) {
        self.insert(ui, usize::MAX, item);
    }

    /// Adds an item at the end that owns what `make` makes, as a [`Scope`](crate::Scope) does. That
    /// stops running when the item leaves the list, and ends once the current handler has returned.
    pub fn push_with(self, ui: &mut Ui, make: impl FnOnce(&mut Ui) -> T) {
        let owners = &mut ui.state.owners;
        let scope = owners.insert(self.0.key, owners.context(), Body::Scope);
        let item = within(ui, ui.state.owners.entering(scope), make);
        if let Some(list) = self.0.try_write(ui) {
            list.put(usize::MAX, item, Some(scope));
        }
    }

    /// Adds an item at `index`.
    pub fn insert(self, ui: &mut Ui, index: usize, item: T) {
        self.splice(ui, index..index, [item]);
    }

    /// Takes out the item at `index`, if there is one, and ends what it owns. To keep that, use
    /// [`move_item`](Self::move_item) or [`move_to`](Self::move_to).
    pub fn remove(self, ui: &mut Ui, index: usize) -> Option<T> {
        self.splice(ui, index..=index, []).pop()
    }

    /// Puts `items` in place of a range, and gives what was there. With `..` it replaces them all.
    pub fn splice(
        self,
        ui: &mut Ui,
        range: impl RangeBounds<usize>,
        items: impl IntoIterator<Item = T>,
    ) -> Vec<T> {
        let Some(list) = self.0.try_write(ui) else { return Vec::new() };
        let length = list.items.len();
        let range = within_length(range, length);
        let removed: Vec<_> = list.items.splice(range.clone(), items).collect();
        let inserted = list.items.len() + removed.len() - length;
        let scopes = list.scopes.splice(range.clone(), std::iter::repeat_n(None, inserted));
        let scopes = scopes.flatten().collect();
        list.record(range, inserted);
        end_soon(ui, self.0.key, scopes);
        removed
    }

    /// Keeps only the items that `keep` accepts.
    pub fn retain(self, ui: &mut Ui, mut keep: impl FnMut(&Ui, &T) -> bool) {
        let Some(list) = self.0.try_read(ui) else { return };
        let kept: Vec<_> = list.items.iter().map(|item| keep(ui, item)).collect();
        if !kept.contains(&false) {
            return;
        }
        let (list, mut ended) = (self.0.write(ui), Vec::new());
        let old = std::mem::take(&mut list.items).into_iter().zip(std::mem::take(&mut list.scopes));
        for ((item, scope), is_kept) in old.zip(kept) {
            if is_kept {
                list.items.push(item);
                list.scopes.push(scope);
            } else {
                ended.extend(scope);
                list.record(list.items.len()..list.items.len() + 1, 0);
            }
        }
        end_soon(ui, self.0.key, ended);
    }

    /// Moves the item at `from`, with all that it owns, so that it is at `to`.
    pub fn move_item(self, ui: &mut Ui, from: usize, to: usize) {
        self.move_to(ui, from, self, to);
    }

    /// Moves the item at `from`, with all that it owns, so that it is at `to` in `other`. It stays
    /// where it is if `other` has ended, or is among what the item owns.
    pub fn move_to(self, ui: &mut Ui, from: usize, other: Self, to: usize) {
        let Some(&scope) = self.0.try_read(ui).and_then(|list| list.scopes.get(from)) else {
            return;
        };
        let owns_other = scope.is_some_and(|scope| ui.state.owners.is_within(other.0.key, scope));
        if owns_other || other.0.try_read(ui).is_none() {
            return;
        }
        let (item, _) = self.0.write(ui).take(from);
        other.0.write(ui).put(to, item, scope);
        if let Some(scope) = scope.filter(|_| other != self) {
            ui.state.transfer(scope, other.0.key);
        }
    }

    /// Sorts the items. Equal ones keep their order.
    pub fn sort_by(self, ui: &mut Ui, mut compare: impl FnMut(&Ui, &T, &T) -> Ordering) {
        let Some(List { items, .. }) = self.0.try_read(ui) else { return };
        let mut order = Vec::from_iter(0..items.len());
        order.sort_by(|&a, &b| compare(ui, &items[a], &items[b]));
        let list = self.0.write(ui);
        let mut items = Vec::from_iter(list.items.drain(..).map(Some));
        list.items.extend(order.iter().filter_map(|&index| items[index].take()));
        list.scopes = order.iter().map(|&index| list.scopes[index]).collect();
        list.record(0..order.len(), order.len());
    }

    /// A reader that gives what has changed since it last ran.
    pub(in crate::ui) fn changes(self) -> impl Fn(&Ui) -> Keys<T>
    where
        T: Clone,
    {
        let seen = Cell::new(None);
        move |ui| {
            let Some(list) = self.0.try_read(ui) else { return Keys::All(Vec::new()) };
            let edit = |Difference { old, new }| (old, list.items[new].to_vec());
            match seen.replace(Some(list.revision)).and_then(|seen| list.differences_since(seen)) {
                Some(differences) => Keys::Edits(differences.into_iter().map(edit).collect()),
                None => Keys::All(list.items.clone()),
            }
        }
    }
}

fn within_length(range: impl RangeBounds<usize>, length: usize) -> Range<usize> {
    let end = match range.end_bound() {
        Bound::Included(last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => length,
    };
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    start.min(length)..end.max(start).min(length)
}

/// Halts the scopes of removed items now, and ends them later: their signals must last until their
/// rows have gone and the caller is done. Work that those rows began keeps the signals longer
/// still.
fn end_soon(ui: &mut Ui, list: OwnerKey, scopes: Vec<OwnerKey>) {
    if !scopes.is_empty() {
        scopes.iter().for_each(|&scope| halt(ui, scope, Halt::Everything));
        ui.jobs.push_cleanup(move |ui| {
            // The scopes end under one parent, so the holds are scanned once and not for each item.
            let owners = &mut ui.state.owners;
            let all = owners.add_child(owners.nearest_owner(list), Body::Scope);
            for scope in scopes {
                if owners.contains(scope) {
                    owners.relink(scope, all);
                }
            }
            owners.spare_values(all, owners.leases.displaced.clone());
            end(ui, all);
        });
    }
}

impl<T> Clone for ListSignal<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ListSignal<T> {}

/// Lists compare by identity, as signals do.
impl<T> PartialEq for ListSignal<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for ListSignal<T> {}

impl<T> std::hash::Hash for ListSignal<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> std::fmt::Debug for ListSignal<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
