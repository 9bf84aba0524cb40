//! The order of a node's children.

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::FAN_OUT;
use super::{ChildIndex, Flags, Group, Tree, WidgetId};
use crate::style::{Stray, boxes};

/// A change to a node's children, as selectors that go by their order see it.
pub(crate) struct Reordering {
    pub parent: WidgetId,
    /// The children that have a new neighbour.
    pub seams: Vec<WidgetId>,
    /// The other children that have a new index.
    pub renumbered: Vec<WidgetId>,
}

impl Tree {
    #[inline(always)]
    pub fn push_child(&mut self, parent: WidgetId, child: WidgetId) {
        let node = &mut self[parent];
        let (index, is_new) = (node.children.len(), !node.flags.contains(Flags::STYLED));
        node.children.push(child);
        self[child].index = index as u32;
        // A new parent is already queued for every pass, and needs tidying only for its
        // `ChildIndex`.
        if !is_new || index >= FAN_OUT {
            self.mark_children(parent);
        }
    }

    /// Drops removed children and renumbers the rest, once for any number of edits.
    pub fn tidy(&mut self) {
        while let Some(id) = self.untidy.pop() {
            if !self.lower(id, Flags::UNTIDY) {
                continue;
            }
            let mut children = std::mem::take(&mut self[id].children);
            children.retain(|child| self.contains(*child));
            if let generated @ ([Some(_), _] | [_, Some(_)]) = self[id].generated() {
                children.retain(|child| !generated.contains(&Some(*child)));
                children.insert_many(0, generated[0]);
                children.extend(generated[1]);
            }
            if self.minds_order && self[id].flags.contains(Flags::STYLED) {
                self.sibling_changes.push(self.reordering(id, &children));
            }
            if children.len() < children.capacity() / 4 {
                children.shrink_to_fit();
            }
            for (index, &child) in children.iter().enumerate() {
                self[child].index = index as u32;
            }
            let node = &mut self[id];
            node.child_index = ChildIndex::for_count(children.len());
            node.children = children;
            if node.flags.contains(Flags::STYLED) {
                self.note_flow(id);
                self.follow_children(id);
            }
        }
    }

    /// Invalidates the structural selectors of a node whose virtual index changed while its place
    /// among its siblings did not.
    pub fn mark_renumbered(&mut self, id: WidgetId) {
        let is_affected = self.minds_order && self[id].flags.contains(Flags::STYLED);
        let Some(parent) = self[id].parent.filter(|_| is_affected) else { return };
        match self.sibling_changes.last_mut() {
            Some(last) if last.parent == parent => last.seams.push(id),
            _ => self.sibling_changes.push(Reordering {
                parent,
                seams: vec![id],
                renumbered: Vec::new(),
            }),
        }
    }

    /// Compares a node's `children` with their old indices. The last is always a seam, since a
    /// sibling after it may have been removed.
    fn reordering(&self, parent: WidgetId, children: &[WidgetId]) -> Reordering {
        let (mut seams, mut renumbered) = (Vec::new(), Vec::new());
        // Where a `::before` has come or gone, the same index is another place.
        let has_had_generated = self[parent].rare().is_some_and(|rare| rare.has_generated);
        let (mut previous, mut expected) = (None, Some(0));
        for (index, &child) in (0..).zip(children) {
            let node = &self[child];
            let flags = node.flags & (Flags::STYLED | Flags::STYLE_SUBTREE);
            let old_index = (flags == Flags::STYLED).then_some(node.index);
            if old_index.is_none() || old_index != expected {
                seams.extend(previous.into_iter().chain([child]));
            } else if old_index != Some(index) || has_had_generated {
                renumbered.push(child);
            }
            (previous, expected) = (Some(child), old_index.map(|index| index + 1));
        }
        seams
            .extend(children.iter().rfind(|&&child| !self[child].flags.contains(Flags::GENERATED)));
        Reordering { parent, seams, renumbered }
    }

    /// The children that the app can see: all but generated boxes and those that are leaving.
    pub fn present_children(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        self.children(id).filter(|&child| self[child].is_present())
    }

    pub fn child_at(&self, parent: WidgetId, index: usize) -> Option<WidgetId> {
        (index < self.get(parent)?.children.len())
            .then(|| self.present_children(parent).nth(index))?
    }

    /// The group of a child that goes before `next`, or last.
    pub fn group_before(&self, next: Option<WidgetId>) -> Group {
        next.map_or(Group::APPENDED, |next| self[next].group)
    }

    /// Brings a child forward to just before a sibling.
    pub fn put_before(&mut self, id: WidgetId, next: Option<WidgetId>) {
        if let Some((parent, next)) = self.get(id).and_then(|node| node.parent).zip(next)
            && let children = &mut self[parent].children
            && let Some(to) = children.iter().position(|&child| child == next)
            && let Some(from) = children.iter().rposition(|&child| child == id)
            && to < from
        {
            children[to..=from].rotate_right(1);
            self.mark_children(parent);
        }
    }

    /// Puts the children of one group in this order, between the groups before and after. Rows that
    /// have been removed or moved away are left out.
    pub fn arrange_group(
        &mut self,
        parent: WidgetId,
        group: Group,
        rows: impl Iterator<Item = WidgetId>,
    ) {
        if !self.contains(parent) {
            return;
        }
        let is_here = |&id: &WidgetId| {
            self.get(id).is_some_and(|row| (row.parent, row.group) == (Some(parent), group))
        };
        let rows: Vec<_> = rows.filter(is_here).collect();
        let rows = self.with_leaving(parent, group, rows);
        let mut others: Vec<_> =
            self.children(parent).filter(|&id| self[id].group != group).collect();
        if others.len() + rows.len() != self.children(parent).count() {
            // Something was inserted among the rows by hand. It stays, just after them.
            let members: FxHashSet<_> = rows.iter().collect();
            others = self.children(parent).filter(|id| !members.contains(id)).collect();
        }
        let at = others.partition_point(|&id| self[id].group < group);
        others.splice(at..at, rows);
        self[parent].children = others.into();
        self.mark_children(parent);
    }

    /// `rows`, with each leaving row of the group put back after the row that it now follows.
    fn with_leaving(&self, parent: WidgetId, group: Group, rows: Vec<WidgetId>) -> Vec<WidgetId> {
        if self.leaving.is_empty() {
            return rows;
        }
        let (mut after, mut last) = (FxHashMap::<_, Vec<_>>::default(), None);
        let members: FxHashSet<_> = rows.iter().copied().collect();
        for child in self.children(parent).filter(|&child| self[child].group == group) {
            if members.contains(&child) {
                last = Some(child);
            } else if self[child].flags.contains(Flags::LEAVING) {
                after.entry(last).or_default().push(child);
            }
        }
        let heads = [None].into_iter().chain(rows.into_iter().map(Some));
        heads
            .flat_map(|head| head.into_iter().chain(after.remove(&head).unwrap_or_default()))
            .collect()
    }

    /// Moves a node and its subtree to a new parent, which must not be in that subtree.
    pub fn move_node(&mut self, id: WidgetId, parent: WidgetId, index: usize) {
        let Some(old_parent) = self[id].parent else { return };
        self[old_parent].children.retain(|child| *child != id);
        self.mark_children(old_parent);
        let (old_window, old_depth) = (self[id].window, self[id].depth);
        let (window, depth) = (self[parent].window, self[parent].depth + 1);

        // The queues are keyed by depth and by window, which are about to change.
        let moved: FxHashSet<_> = self.subtree(id).collect();
        for queue in [&mut self.restyle, &mut self.relayout, &mut self.rebound] {
            queue.remove_all(&moved);
        }
        self[old_window].repaint.remove_all(&moved);
        self[old_window].reaccess.remove_all(&moved);
        for &id in &moved {
            let node = &mut self[id];
            (node.window, node.depth) = (window, node.depth - old_depth + depth);
            node.flags -= Flags::STYLE
                | Flags::LAYOUT
                | Flags::BOUNDS
                | Flags::PAINT
                | Flags::ACCESS
                | Flags::ANNOUNCED;
            let is_animated = boxes::is_animated(&node.style);
            self[old_window].drawing.set_animated(id, false);
            self[window].drawing.set_animated(id, is_animated);
        }
        for window in [old_window, window] {
            (self[window].drawing.reordered, self[window].hover_is_stale) = (true, true);
        }

        let next = self.child_at(parent, index);
        (self[id].parent, self[id].group) = (Some(parent), self.group_before(next));
        self.push_child(parent, id);
        self.put_before(id, next);
        self.mark_children(parent);
        if self[id].flags.contains(Flags::HOLDS_STRAY) {
            self.note_stray(id, Stray::Anywhere);
        }
        self.mark_subtree(id);
        moved.into_iter().for_each(|id| self.mark_moved(id));
    }
}
