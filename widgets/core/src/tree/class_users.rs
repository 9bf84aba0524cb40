//! The styled nodes that have each class which a descendant rule ends in.
//!
//! When a list of thousands is hovered, `.list:hover .tool` then looks only at the tools.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Tree, WidgetId};

/// The sets may also hold nodes that have since lost the class, or have been removed.
#[derive(Default)]
pub(crate) struct ClassUsers(FxHashMap<Box<str>, FxHashSet<WidgetId>>);

impl ClassUsers {
    /// Empty sets for these classes. Every node must then be restyled.
    pub fn of<'a>(classes: impl IntoIterator<Item = &'a Box<str>>) -> Self {
        Self(classes.into_iter().map(|class| (class.clone(), FxHashSet::default())).collect())
    }

    pub fn get(&self, class: &str) -> Option<&FxHashSet<WidgetId>> {
        self.0.get(class)
    }
}

impl Tree {
    #[inline]
    pub fn note_classes(&mut self, id: WidgetId) {
        if self.class_users.0.is_empty() {
            return;
        }
        for class in &self.nodes[id.0].classes {
            let Some(users) = self.class_users.0.get_mut(&**class) else { continue };
            if users.len() == users.capacity() {
                users.retain(|user| self.nodes.contains_key(user.0));
                users.reserve(users.len());
            }
            users.insert(id);
        }
    }
}
