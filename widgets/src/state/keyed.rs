//! Keeps a run of children in step with a list of keys.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::tree::{Group, WidgetId};
use crate::ui::Ui;
use crate::view::AnyView;

pub(crate) struct Rows<K> {
    parent: WidgetId,
    group: Group,
    keys: Vec<K>,
    widgets: Vec<WidgetId>,
}

impl<K: Eq + Hash> Rows<K> {
    pub fn new(parent: WidgetId, group: Group) -> Self {
        Self { parent, group, keys: Vec::new(), widgets: Vec::new() }
    }

    /// Only the keys between the unchanged start and end are hashed, so that one edit to a long
    /// list costs a comparison of the keys and no more. Equal keys each get a row.
    pub fn update(
        &mut self,
        ui: &mut Ui,
        keys: Vec<K>,
        build: &mut dyn FnMut(&mut Ui, &K) -> AnyView,
    ) {
        let same = |(old, new): &(&K, &K)| old == new;
        let head = self.keys.iter().zip(&keys).take_while(same).count();
        let (old, new) = (&self.keys[head..], &keys[head..]);
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        if old.is_empty() && new.is_empty() {
            return;
        }

        let changed = head..head + old.len();
        let mut spare = FxHashMap::<&K, SmallVec<[WidgetId; 1]>>::default();
        for (key, &id) in old.iter().zip(&self.widgets[changed.clone()]).rev() {
            spare.entry(key).or_default().push(id);
        }
        let kept: Vec<_> = new.iter().map(|key| spare.get_mut(key)?.pop()).collect();
        spare.into_values().flatten().for_each(|id| ui.remove(id));
        let rows = kept.into_iter().zip(new).map(|(kept, key)| {
            kept.unwrap_or_else(|| {
                let view = ui.build(|ui| build(ui, key));
                ui.mount(self.parent, self.group, view)
            })
        });
        self.widgets.splice(changed, rows.collect::<Vec<_>>());
        self.keys = keys;
        ui.arrange_group(self.parent, self.group, &self.widgets);
    }
}
