//! Keeps a run of children in step with a list of keys.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::tree::{Group, WidgetId};
use crate::ui::{AnyView, Ui, mount};

/// A range of the old keys, and the keys that take its place.
type Edit<K> = (Range<usize>, Vec<K>);

pub(in crate::ui) enum Keys<K> {
    All(Vec<K>),
    /// The edits are sorted, and do not overlap.
    Edits(Vec<Edit<K>>),
}

pub(in crate::ui) struct Rows<K> {
    parent: WidgetId,
    group: Group,
    rows: Vec<(K, WidgetId)>,
}

impl<K: Eq + Hash> Rows<K> {
    pub fn new(parent: WidgetId, group: Group) -> Self {
        Self { parent, group, rows: Vec::new() }
    }

    /// Only the keys that an edit touches are hashed. Equal keys each get a row.
    pub fn update(
        &mut self,
        ui: &mut Ui,
        keys: Keys<K>,
        build: &mut dyn FnMut(&mut Ui, &K) -> AnyView,
    ) {
        let mut edits = match keys {
            Keys::All(keys) => vec![self.edit_to(keys)],
            Keys::Edits(edits) => edits,
        };
        edits.retain(|(old, new)| !old.is_empty() || !new.is_empty());
        let Some(mut at) = edits.first().map(|(old, _)| old.start) else { return };

        let mut spare = FxHashMap::<&K, SmallVec<[WidgetId; 1]>>::default();
        let has_new_keys = edits.iter().any(|(_, new)| !new.is_empty());
        for (key, id) in edits.iter().flat_map(|(old, _)| &self.rows[old.clone()]).rev() {
            if has_new_keys { spare.entry(key).or_default().push(*id) } else { ui.remove(*id) }
        }
        let new_keys = edits.iter().flat_map(|(_, new)| new);
        let kept: Vec<_> = new_keys.map(|key| spare.get_mut(key)?.pop()).collect();
        spare.into_values().flatten().for_each(|id| ui.remove(id));

        let (mut rest, mut kept) = (self.rows.split_off(at).into_iter(), kept.into_iter());
        for (old, new) in edits {
            self.rows.extend(rest.by_ref().take(old.start - at));
            rest.by_ref().take(old.len()).for_each(drop);
            at = old.end;
            for (key, kept) in new.into_iter().zip(&mut kept) {
                let id = kept.unwrap_or_else(|| {
                    let view = ui.build(|ui| build(ui, &key));
                    mount::child(ui, self.parent, self.group, view)
                });
                self.rows.push((key, id));
            }
        }
        self.rows.extend(rest);
        ui.tree.arrange_group(self.parent, self.group, self.rows.iter().map(|row| row.1));
    }

    /// One edit that covers all between the common prefix and suffix. It costs a comparison for
    /// each key.
    fn edit_to(&self, mut keys: Vec<K>) -> Edit<K> {
        let same = |((old, _), new): &(&(K, WidgetId), &K)| old == *new;
        let head = self.rows.iter().zip(&keys).take_while(same).count();
        let ends = self.rows[head..].iter().rev().zip(keys[head..].iter().rev());
        let tail = ends.take_while(same).count();
        keys.truncate(keys.len() - tail);
        keys.drain(..head);
        (head..self.rows.len() - tail, keys)
    }
}
