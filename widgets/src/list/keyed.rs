//! Rows that are known by their items' keys, so that they keep their state wherever they move.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::style::{FlexDirection, Styled};
use cloisonne_core::{AnyView, Cx, Memo, Signal, Ui, View};
use rustc_hash::FxHashMap;

use super::ListRow;
use super::selection::Selection;
use super::{FindRows, Source, VirtualList};

/// The keys of the items of a list or table, in order, and which of them are selected.
///
/// A row lasts for as long as its key is there, so the selection, the focus and an edit in progress
/// follow an item through sorting and renaming. Keys must be unique. This lives as long as a
/// [`Signal`] made in the same place would.
pub struct KeyedRows<K> {
    keys: Memo<Rc<Vec<K>>>,
    chosen: Signal<Chosen<K>>,
    selection: Memo<Selection>,
}

struct Chosen<K> {
    /// The selected keys, each with the row where it was last seen, which saves a search.
    keys: Vec<(K, usize)>,
    /// A count of the `select` and `edit` calls, and what the latest asked for.
    wish: (u64, Wish),
}

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Show,
    Edit,
}

/// Where each key is now. It looks first where the key was, and then once through all the rows.
fn find<'a, K: Eq + Hash + 'a>(
    keys: &[K],
    wanted: impl Iterator<Item = (&'a K, usize)>,
) -> Vec<Option<usize>> {
    let (mut rows, mut lost) = (Vec::new(), FxHashMap::<&K, Vec<usize>>::default());
    for (key, row) in wanted {
        let is_there = keys.get(row) == Some(key);
        if !is_there {
            lost.entry(key).or_default().push(rows.len());
        }
        rows.push(is_there.then_some(row));
    }
    for (row, key) in keys.iter().enumerate() {
        if lost.is_empty() {
            break;
        }
        lost.remove(key).into_iter().flatten().for_each(|index| rows[index] = Some(row));
    }
    rows
}

impl<K: Clone + Eq + Hash + 'static> KeyedRows<K> {
    /// Rows that follow `keys`, with none selected.
    #[track_caller]
    pub fn new(ui: &mut Ui, keys: impl Fn(&Ui) -> Vec<K> + 'static) -> Self {
        Self::shared(ui, move |ui| Rc::new(keys(ui)))
    }

    /// As [`new`](Self::new), for keys that something else keeps too.
    #[track_caller]
    pub fn shared(ui: &mut Ui, keys: impl Fn(&Ui) -> Rc<Vec<K>> + 'static) -> Self {
        let keys = ui.memo(keys);
        let chosen = ui.signal(Chosen { keys: Vec::new(), wish: (0, Wish::Show) });
        let selection = ui.memo(move |ui| {
            let wanted = chosen.read(ui).keys.iter().map(|(key, row)| (key, *row));
            keys.with(ui, |keys| find(keys, wanted).into_iter().flatten().collect())
        });
        Self { keys, chosen, selection }
    }

    /// The key of a row, such as the one in an [`Activated`](super::Activated).
    pub fn key(self, ui: &Ui, row: usize) -> Option<K> {
        self.keys.with(ui, |keys| keys.get(row).cloned())
    }

    /// How many rows there are.
    pub fn count(self, ui: &Ui) -> usize {
        self.keys.read(ui).len()
    }

    /// Whether a key has a row.
    pub fn contains(self, ui: &Ui, key: &K) -> bool {
        self.keys.with(ui, |keys| keys.contains(key))
    }

    /// The selected keys, in the order of their rows. It never gives one that has gone.
    pub fn selected(self, ui: &Ui) -> Vec<K> {
        let keys = self.keys.get(ui);
        self.selection.with(ui, |rows| rows.iter().map(|row| keys[row].clone()).collect())
    }

    /// Selects these keys alone, and scrolls to the first.
    pub fn select(self, ui: &mut Ui, keys: impl IntoIterator<Item = K>) {
        self.wish(ui, keys, Wish::Show);
    }

    /// Selects a key, and begins to edit the first `editable_label` in its row, as F2 would. It only
    /// selects if the row [may not take](Ui::may_take_focus) the focus.
    pub fn edit(self, ui: &mut Ui, key: K) {
        self.wish(ui, [key], Wish::Edit);
    }

    fn wish(self, ui: &mut Ui, keys: impl IntoIterator<Item = K>, wish: Wish) {
        if let Some(chosen) = self.chosen.try_write(ui) {
            chosen.keys = keys.into_iter().map(|key| (key, 0)).collect();
            chosen.wish = (chosen.wish.0 + 1, wish);
        }
    }

    /// A [virtual list](super::virtual_list) of the rows.
    #[track_caller]
    pub fn list<V: Into<AnyView>>(
        self,
        mut build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> View<VirtualList> {
        self.feed(VirtualList::view(move |ui, number, row| {
            row.flex_direction(FlexDirection::Column)
                .child(self.key(ui, number).map(|key| build(ui, &key)))
        }))
    }

    /// What [`sticky_headings`](super::VirtualListView::sticky_headings) needs, where `is_heading`
    /// tells a heading by its key. It is asked about every key when the keys change.
    #[track_caller]
    pub fn headings<F: Fn(&K) -> bool + 'static>(
        self,
        ui: &mut Ui,
        is_heading: F,
    ) -> impl Fn(&Ui, usize) -> Option<usize> + use<K, F> {
        let rows = ui.memo(move |ui| {
            let keys = self.keys.read(ui);
            Vec::from_iter((0..keys.len()).filter(|&row| is_heading(&keys[row])))
        });
        move |ui, row| {
            rows.with(ui, |all| all[..all.partition_point(|&own| own <= row)].last().copied())
        }
    }

    fn follow(self, ui: &Ui) {
        self.keys.with(ui, |_| ());
        self.chosen.read(ui);
    }

    fn source(self) -> Rc<dyn Source> {
        Rc::new(Follower { rows: self, shown: RefCell::default(), wish: Cell::new(0) })
    }

    /// Gives these rows to a list from [`VirtualList::view`].
    #[track_caller]
    pub fn feed(self, mut list: View<VirtualList>) -> View<VirtualList> {
        list.widget_mut().source = Some(self.source());
        list.bind(|list, cx, ()| list.catch_up(cx), move |ui| self.follow(ui))
    }
}

impl<K> Clone for KeyedRows<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for KeyedRows<K> {}

/// Keeps one list in step with the keys.
struct Follower<K> {
    rows: KeyedRows<K>,
    /// The keys that the list's numbers stand for.
    shown: RefCell<Rc<Vec<K>>>,
    /// The count in `Chosen::wish` of the last request that was carried out.
    wish: Cell<u64>,
}

impl<K: Clone + Eq + Hash + 'static> Source for Follower<K> {
    fn catch_up(&self, list: &mut VirtualList, cx: &mut Cx<'_>) {
        let KeyedRows { keys, chosen, selection } = self.rows;
        let (keys, selection, (count, wish)) =
            (keys.get(cx.ui()), selection.get(cx.ui()), chosen.read(cx.ui()).wish);
        let old = self.shown.replace(keys.clone());
        if !Rc::ptr_eq(&old, &keys) {
            let known = Vec::from_iter(list.known_rows().filter(|&row| row < old.len()));
            let found = find(&keys, known.iter().map(|&row| (&old[row], row)));
            // If several old rows have equal keys, only one is mapped to the key's new row.
            let by_new = BTreeMap::from_iter(
                found.into_iter().zip(known).filter_map(|(new, old)| Some((new?, old))),
            );
            list.renumber(
                cx,
                keys.len(),
                &by_new.into_iter().map(|(new, old)| (old, new)).collect(),
                |row| keys.get(row).is_some_and(|key| !old.contains(key)),
            );
        }
        // A key that has gone is not selected if it comes back.
        if !chosen.read(cx.ui()).keys.iter().map(|own| own.1).eq(selection.iter()) {
            self.selected(cx.ui(), &selection);
        }
        let (first, is_new) = (selection.first(), self.wish.replace(count) != count);
        list.take_selection(cx, selection, is_new);
        if let Some(first) = first.filter(|_| is_new && wish == Wish::Edit) {
            let row = list.row(cx, first);
            if cx.ui().may_take_focus(row) {
                cx.ui().focus(row);
                cx.ui().update(row, ListRow::edit);
            }
            chosen.write(cx.ui()).wish.1 = Wish::Show;
        }
    }

    fn selected(&self, ui: &mut Ui, selection: &Selection) {
        let keys = self.shown.borrow();
        let rows = selection.iter().map_while(|row| Some((keys.get(row)?.clone(), row)));
        if let Some(chosen) = self.rows.chosen.try_write(ui) {
            chosen.keys = rows.collect();
        }
    }

    fn track(&self, rows: &Selection) -> FindRows {
        let (keys, picked_from, picked) =
            (self.rows.keys, self.shown.borrow().clone(), rows.clone());
        // The search is made once for each change of the keys, however often it is asked for.
        let found = RefCell::new((picked_from.clone(), picked.clone()));
        Box::new(move |ui| {
            let (now, mut found) = (keys.get(ui), found.borrow_mut());
            if !Rc::ptr_eq(&found.0, &now) {
                let wanted = picked.iter().map_while(|row| Some((picked_from.get(row)?, row)));
                let rows = find(&now, wanted).into_iter().flatten().collect();
                *found = (now, rows);
            }
            found.1.clone()
        })
    }
}
