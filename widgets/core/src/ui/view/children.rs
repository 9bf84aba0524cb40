//! A view's children: fixed, keyed and conditional.

use std::hash::Hash;

use super::{AnyView, Parts, Source, View};
use crate::tree::{Group, MAX_DEPTH};
use crate::ui::state::{Keys, Kind, ListSignal, Rows};
use crate::ui::{Ui, Widget};

impl Parts {
    fn add_child(&mut self, child: AnyView) {
        if matches!(child.source, Source::Nothing) && child.parts.lifetime.is_none() {
            return;
        }
        self.height = self.height.max(child.parts.height + 1).min(MAX_DEPTH);
        if self.height < MAX_DEPTH {
            self.descendants += child.parts.descendants + 1;
            self.children.push((self.group, child));
        }
    }
}

/// Children.
impl<W: Widget> View<W> {
    /// Adds a child: a view, a string for a label, or an `Option` of either.
    pub fn child(mut self, child: impl Into<AnyView>) -> Self {
        self.parts.add_child(child.into());
        self
    }

    /// Adds children.
    pub fn children(mut self, children: impl IntoIterator<Item: Into<AnyView>>) -> Self {
        let children = children.into_iter();
        self.parts.children.reserve(children.size_hint().0);
        children.fold(self, Self::child)
    }

    /// Adds a child for each key, and keeps them in step as the keys change. A child keeps its
    /// state for as long as its key is in the list, wherever it moves.
    #[track_caller]
    pub fn keyed<K: Eq + Hash + 'static, V: Into<AnyView>>(
        self,
        keys: impl Fn(&Ui) -> Vec<K> + 'static,
        build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        self.with_items_next().rows(move |ui| Keys::All(keys(ui)), build)
    }

    /// As [`View::keyed`], with the items of a list as the keys. An edit compares only the keys
    /// that it touched.
    #[track_caller]
    pub fn keyed_list<K: Clone + Eq + Hash + 'static, V: Into<AnyView>>(
        self,
        list: ListSignal<K>,
        build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        self.with_items_next().rows(list.changes(), build)
    }

    /// Says that the next run of keyed children is a list, among whose items a drop can land.
    fn with_items_next(mut self) -> Self {
        let group = Group(self.parts.group.0 + 1);
        self.parts.extra().rare.get_or_insert_default().item_groups.push(group);
        self
    }

    #[track_caller]
    fn rows<K: Eq + Hash + 'static, V: Into<AnyView>>(
        mut self,
        keys: impl Fn(&Ui) -> Keys<K> + 'static,
        mut build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        let group = Group(self.parts.group.0 + 1);
        self.parts.group = Group(group.0 + 1);
        self.parts.follow(Kind::OfWidget, keys, move |id| {
            let mut rows = Rows::new(id, group);
            move |ui, keys| rows.update(ui, keys, &mut |ui, key| build(ui, key).into())
        });
        self
    }

    /// Adds one child, and builds it anew whenever `key` gives something else.
    #[track_caller]
    pub fn child_for<K: Eq + Hash + 'static, V: Into<AnyView>>(
        self,
        key: impl Fn(&Ui) -> K + 'static,
        build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        self.rows(move |ui| Keys::All(vec![key(ui)]), build)
    }

    /// Adds a child that exists only while `condition` holds.
    #[track_caller]
    pub fn child_if<V: Into<AnyView>>(
        self,
        condition: impl Fn(&Ui) -> bool + 'static,
        mut build: impl FnMut(&mut Ui) -> V + 'static,
    ) -> Self {
        let keys = move |ui: &Ui| Keys::All(Vec::from_iter(condition(ui).then_some(())));
        self.rows(keys, move |ui, ()| build(ui))
    }
}
