//! A window's accessibility tree, as its updates leave it.

use accesskit::{Node, NodeId, Role};
use rustc_hash::FxHashMap;

struct Entry {
    node: Node,
    parent: Option<NodeId>,
    /// Whether a parent has it among its children. It is false only in the middle of an update.
    is_listed: bool,
    /// Whether it is a run of text, or a mere container of runs.
    is_text: bool,
}

#[derive(Default)]
pub(super) struct AccessTree(FxHashMap<NodeId, Entry>);

/// What an update did to the tree.
#[derive(Default)]
pub(super) struct Changes {
    /// The nodes to describe again.
    pub changed: Vec<NodeId>,
    /// The nodes that have other children than before.
    pub rearranged: Vec<NodeId>,
    /// The nodes that have another parent than before.
    pub moved: Vec<NodeId>,
    pub removed: Vec<NodeId>,
}

impl AccessTree {
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.0.get(&id).map(|entry| &entry.node)
    }

    pub fn children(&self, id: NodeId) -> &[NodeId] {
        self.node(id).map_or(&[], Node::children)
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.0.get(&id)?.parent
    }

    pub fn is_text(&self, id: NodeId) -> bool {
        self.0.get(&id).is_some_and(|entry| entry.is_text)
    }

    /// A node, and then those around it.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let ids = std::iter::successors(Some(id), |&id| self.parent(id));
        ids.filter_map(|id| Some((id, self.node(id)?)))
    }

    /// Adds the nodes within `top` that are `wanted` to `found`, in order. It does not look in them.
    pub fn find_within(&self, top: NodeId, wanted: fn(&Node) -> bool, found: &mut Vec<NodeId>) {
        let mut open = Vec::from_iter(self.children(top).iter().rev().copied());
        while let Some(id) = open.pop() {
            match self.node(id).is_some_and(wanted) {
                true => found.push(id),
                false => open.extend(self.children(id).iter().rev()),
            }
        }
    }

    /// The nodes of a text must come before those that hold them, as the core sends them.
    pub fn update(&mut self, nodes: Vec<(NodeId, Node)>) -> Changes {
        let (mut changes, mut dropped, mut recounted) =
            (Changes::default(), Vec::new(), Vec::new());
        for (id, node) in nodes {
            let is_container = node.role() == Role::GenericContainer && node.bounds().is_none();
            let children = node.children();
            let is_text = node.role() == Role::TextRun
                || is_container
                    && !children.is_empty()
                    && children.iter().all(|&own| self.is_text(own));
            let old = self.0.remove(&id);
            if old.as_ref().is_none_or(|old| old.node.children() != children) {
                changes.rearranged.push(id);
                dropped.extend_from_slice(old.as_ref().map_or(&[], |old| old.node.children()));
            }
            let (mut parent, mut is_listed) = (None, true);
            if let Some(old) = old {
                (parent, is_listed) = (old.parent, old.is_listed);
                changes.rearranged.extend(parent.filter(|_| old.is_text != is_text));
                if old.node.size_of_set() != node.size_of_set() {
                    recounted.push(id);
                }
            }
            self.0.insert(id, Entry { node, parent, is_listed, is_text });
            changes.changed.push(id);
        }
        for id in &dropped {
            self.0.entry(*id).and_modify(|entry| entry.is_listed = false);
        }
        for &parent in &changes.rearranged {
            for id in self.children(parent).to_vec() {
                let Some(child) = self.0.get_mut(&id) else { continue };
                child.is_listed = true;
                if child.parent.replace(parent).is_some_and(|old| old != parent) {
                    changes.moved.push(id);
                }
            }
        }
        dropped.retain(|id| self.0.get(id).is_some_and(|entry| !entry.is_listed));
        while let Some(id) = dropped.pop() {
            let Some(gone) = self.0.remove(&id) else { continue };
            dropped
                .extend(gone.node.children().iter().filter(|&&own| self.parent(own) == Some(id)));
            changes.removed.push(id);
        }
        // ARIA has each item say how many there are.
        for list in recounted {
            self.find_within(list, |node| node.position_in_set().is_some(), &mut changes.changed);
        }
        changes
    }
}
