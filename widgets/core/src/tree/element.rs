//! The nodes as selectors and container queries see them.

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, Tree, WidgetId};
use crate::style::{ContainerType, Element, LayoutStyle, Memo, State, States};

/// For each container and window's root, the nodes whose styles have asked for its size.
#[derive(Default)]
pub(crate) struct SizeUsers(RefCell<FxHashMap<WidgetId, FxHashSet<WidgetId>>>);

impl SizeUsers {
    /// Removes and returns the nodes that use the size of `source`. Restyling registers them again.
    pub fn take(&mut self, source: WidgetId) -> FxHashSet<WidgetId> {
        let all = self.0.get_mut();
        if all.is_empty() { FxHashSet::default() } else { all.remove(&source).unwrap_or_default() }
    }
}

impl Tree {
    pub fn note_size_user(&self, source: WidgetId, user: WidgetId) {
        let mut all = self.size_users.0.borrow_mut();
        let users = all.entry(source).or_default();
        if users.len() == users.capacity() {
            users.retain(|&id| self.contains(id));
            users.reserve(users.len());
        }
        users.insert(user);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TreeElement<'a> {
    tree: &'a Tree,
    id: WidgetId,
    node: &'a Node,
    states: States,
}

impl<'a> TreeElement<'a> {
    pub fn new(tree: &'a Tree, id: WidgetId) -> Self {
        let node = &tree[id];
        Self { tree, id, node, states: node.states }
    }

    /// The same element, matched as if it were also in `state`. Its relatives are unaffected.
    pub fn in_state(mut self, state: State) -> Self {
        self.states.set(state, true);
        self
    }
}

impl Element for TreeElement<'_> {
    fn name(&self) -> &'static str {
        self.node.name
    }

    fn id(&self) -> Option<&str> {
        self.node.id()
    }

    fn classes(&self) -> impl Iterator<Item = &str> {
        self.node.classes.iter().map(|class| &**class)
    }

    fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        match name {
            "id" => self.id().map(Cow::from),
            "class" => {
                self.classes().next().map(|_| Vec::from_iter(self.classes()).join(" ").into())
            }
            _ => self.node.attribute(name).map(Cow::from),
        }
    }

    fn states(&self) -> States {
        self.states
    }

    fn parent(&self) -> Option<Self> {
        Some(Self::new(self.tree, self.node.parent?))
    }

    fn child_count(&self) -> usize {
        self.node.own_children().len()
    }

    fn child(&self, index: usize) -> Option<Self> {
        let child = *self.node.own_children().get(index)?;
        self.tree.contains(child).then(|| Self::new(self.tree, child))
    }

    fn place(&self) -> usize {
        let has_before = self.parent().is_some_and(|parent| parent.node.generated()[0].is_some());
        (self.node.index as usize).saturating_sub(has_before.into())
    }

    fn virtual_index(&self) -> Option<u32> {
        self.node.rare()?.virtual_index
    }

    fn key(&self) -> u64 {
        self.id.to_bits()
    }

    fn memo(&self) -> &Memo {
        &self.tree.memo
    }

    fn container(
        &self,
        from_itself: bool,
        suits: impl Fn(&LayoutStyle) -> bool,
    ) -> Option<([f32; 2], f32)> {
        let found = self.tree.lineage(self.id).skip(usize::from(!from_itself)).find(|&id| {
            let layout = &self.tree[id].style.layout;
            layout.container != ContainerType::Normal && suits(layout)
        })?;
        self.tree.note_size_user(found, self.id);
        let (node, size) = (&self.tree[found], self.tree[found].placed.content_box().size());
        Some(([size.width as f32, size.height as f32], node.style.text.size))
    }
}
