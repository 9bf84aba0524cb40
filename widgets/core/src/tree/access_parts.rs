//! Lets a widget say anything that AccessKit can, of itself and of the parts that it paints.

use accesskit::{Node, NodeId};
use indexmap::IndexMap;

use super::{AccessCx, WidgetId};

/// The nodes inside a widget have keys of 31 bits. Text takes those below this, and parts the rest.
pub(crate) const FIRST_PART_KEY: u32 = 1 << 30;
/// The key of the node that holds a clipping widget's content.
pub(crate) const HOLDER_KEY: u32 = u32::MAX >> 1;

/// The key that a widget gave to a part, if an inner node's key is that of one.
pub(crate) fn part_key_of(inner_key: u32) -> Option<u32> {
    inner_key.checked_sub(FIRST_PART_KEY).filter(|_| inner_key != HOLDER_KEY)
}

/// The parts that a widget has described, in order.
pub(crate) type AccessParts = IndexMap<NodeId, Node, rustc_hash::FxBuildHasher>;

impl WidgetId {
    pub(crate) fn part_access_id(self, key: u32) -> NodeId {
        self.inner_access_id(FIRST_PART_KEY + key.min(AccessCx::MAX_PART_KEY))
    }
}

impl AccessCx<'_> {
    /// The greatest key that a part can have.
    pub const MAX_PART_KEY: u32 = HOLDER_KEY - FIRST_PART_KEY - 1;

    /// The widget's own node, for all that the other methods cannot say. The framework replaces
    /// its bounds, transform and children, and drops a relation to a node that is not in the window.
    /// A request that it has no meaning for arrives as [`Action::Other`](crate::Action::Other).
    pub fn node(&mut self) -> &mut Node {
        self.node
    }

    /// The id of a widget's node, for relations such as `push_controlled`.
    pub fn id_of(&self, widget: impl Into<WidgetId>) -> NodeId {
        widget.into().access_id()
    }

    /// The id of the node of one of this widget's parts.
    pub fn id_of_part(&self, key: u32) -> NodeId {
        self.id.part_access_id(key)
    }

    /// Describes something that the widget paints, such as a bar of a chart. Its bounds are in the
    /// widget's coordinates. Give every part in each description, under a key that stays the same.
    /// A click on it arrives as [`Action::ClickPart`](crate::Action::ClickPart).
    ///
    /// A part whose key is taken, or is over [`MAX_PART_KEY`](Self::MAX_PART_KEY), is left out.
    pub fn add_part(&mut self, key: u32, node: Node) {
        if let Some(id) = self.insert_part(key, node) {
            self.children.push(id);
        }
    }

    /// As [`add_part`](Self::add_part), within a part that has been added already.
    pub fn add_part_within(&mut self, parent: u32, key: u32, node: Node) {
        let Some(parent) = self.parts.get_index_of(&self.id_of_part(parent)) else {
            return self.add_part(key, node);
        };
        if let Some(id) = self.insert_part(key, node) {
            self.parts[parent].push_child(id);
        }
    }

    fn insert_part(&mut self, key: u32, mut node: Node) -> Option<NodeId> {
        let id = self.id_of_part(key);
        if key > Self::MAX_PART_KEY || self.parts.contains_key(&id) {
            return None;
        }
        node.clear_children();
        self.parts.insert(id, node);
        Some(id)
    }
}
