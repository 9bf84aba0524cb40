//! Dragging a tree's selected nodes to another place in it.

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::{DropTarget, DropZone, Handle, Ui, View};

use super::super::list::VirtualList;
use super::super::list_moving::{DraggedRows, dragging_the_selection};
use super::super::list_row::{ListRow, Number};
use super::nodes::Unfolding;
use super::rows::Rows;

/// The user has dragged some nodes of a tree to another place. That is never within one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodesMoved<K> {
    /// The nodes in order, without those that are within another of them.
    pub keys: Vec<K>,
    /// The branch that they go into, or `None` for the top.
    pub parent: Option<K>,
    /// The child of that branch which they go before, or `None` for its end. It is none of `keys`.
    pub before: Option<K>,
}

impl<K: Clone + Eq + Hash + 'static> Rows<K> {
    pub(super) fn movable(
        self: &Rc<Self>,
        list: Handle<VirtualList>,
        mut row: View<ListRow>,
        is_branch: bool,
    ) -> View<ListRow> {
        let [asked, taken] = [&row.widget_mut().number; 2].map(Number::clone);
        let [asking, taking] = [self; 2].map(Rc::clone);
        let zones = [DropZone::Top]
            .into_iter()
            .chain(is_branch.then_some(DropZone::Inside))
            .chain([DropZone::Bottom]);
        let target = DropTarget::new(move |ui, _: &DraggedRows, zone| {
            taking
                .moved(ui, list, taken.get(), zone)
                .into_iter()
                .for_each(|moved| ui.emit(taking.tree, moved));
        });
        let target = target.zones(zones).accepts(move |ui, dragged, zone| {
            dragged.0 == list && asking.moved(ui, list, asked.get(), zone).is_some()
        });
        dragging_the_selection(list, row).drop_target(target)
    }

    fn moved(
        &self,
        ui: &Ui,
        list: Handle<VirtualList>,
        row: usize,
        zone: DropZone,
    ) -> Option<NodesMoved<K>> {
        let selection = ui.widget(list)?.value();
        let moved = self.nodes.flat.with(ui, |flat| {
            let place = flat.places.get(row)?;
            let first_child = Some(row + 1)
                .filter(|&next| flat.places.get(next).is_some_and(|own| own.parent == Some(row)));
            let (parent, before) = match zone {
                DropZone::Inside => (Some(row), None),
                DropZone::Top => (place.parent, Some(row)),
                _ if place.state == Unfolding::Open && first_child.is_some() => {
                    (Some(row), first_child)
                }
                _ => (place.parent, flat.next_sibling(row)),
            };
            let is_moved =
                |row: Option<usize>| flat.lineage(row).any(|row| selection.contains(row));
            if is_moved(parent)
                || selection.contains(row)
                || before.is_some_and(|row| selection.contains(row))
            {
                return None;
            }
            let key = |row: usize| flat.keys[row].clone();
            let rows = selection
                .iter()
                .filter(|&row| flat.places.get(row).is_some_and(|own| !is_moved(own.parent)));
            Some(NodesMoved {
                keys: rows.map(key).collect(),
                parent: parent.map(key),
                before: before.map(key),
            })
        })?;
        self.options.can_move.as_ref().is_none_or(|can_move| can_move(ui, &moved)).then_some(moved)
    }
}
