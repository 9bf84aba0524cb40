//! Dragging a tree's selected nodes to another place in it.

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::style::{State, Styled};
use cloisonne_core::{DropTarget, DropZone, Event, Handle, Ui, View};

use super::nodes::Flat;
use super::rows::Rows;
use cloisonne_widgets::authoring::{DraggedRows, dragging_the_selection};
use cloisonne_widgets::authoring::{ListRow, RowNumber};
use cloisonne_widgets::authoring::{Part, part};
use cloisonne_widgets::controls::VirtualList;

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

/// What a drop means to the row that takes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Landing {
    OnBranch,
    OnLeaf,
    /// At the foot of the last row of a branch: after the row's ancestor of this depth.
    AfterAncestor(usize),
    /// In the room below the last row: at the end of the top level.
    AtTheEnd,
}

/// A place among the nodes, by the numbers of rows.
struct Gap {
    /// The row that the gap is in or beside. A node cannot be dropped beside itself.
    anchor: usize,
    parent: Option<usize>,
    before: Option<usize>,
}

impl<K> Flat<K> {
    fn gap(&self, row: usize, landing: Landing, zone: DropZone) -> Option<Gap> {
        let (place, next) = (self.places.get(row)?, self.places.get(row + 1));
        let depth = match (landing, zone) {
            (Landing::AfterAncestor(depth), _) => depth,
            (Landing::AtTheEnd, _) => 0,
            (_, DropZone::Inside) => {
                return Some(Gap { anchor: row, parent: Some(row), before: None });
            }
            (_, DropZone::Top) => {
                return Some(Gap { anchor: row, parent: place.parent, before: Some(row) });
            }
            _ if next.is_some_and(|next| next.parent == Some(row)) => {
                return Some(Gap { anchor: row, parent: Some(row), before: Some(row + 1) });
            }
            _ => place.depth,
        };
        let anchor = self.lineage(Some(row)).find(|&above| self.places[above].depth == depth)?;
        let before = next.filter(|next| next.depth == depth).map(|_| row + 1);
        Some(Gap { anchor, parent: self.places[anchor].parent, before })
    }

    /// The extra drop positions at the foot of a row: one for each branch that ends there.
    fn landings_below(&self, row: usize) -> Vec<Landing> {
        let Some(place) = self.places.get(row) else { return Vec::new() };
        let next = self.places.get(row + 1);
        let levels = next.map_or(0, |next| next.depth)..place.depth;
        let end = next.is_none().then_some(Landing::AtTheEnd);
        levels.map(Landing::AfterAncestor).chain(end).collect()
    }
}

impl<K: Clone + Eq + Hash + 'static> Rows<K> {
    pub(super) fn movable(
        self: &Rc<Self>,
        list: Handle<VirtualList>,
        mut row: View<ListRow>,
    ) -> View<ListRow> {
        use DropZone::{Bottom, Inside, Top};
        let number = row.widget_mut().number();
        let (rows, rested) = (self.clone(), number.clone());
        let on_branch = (self
            .target(list, &number, Landing::OnBranch)
            .zones([Top, Inside, Bottom]))
        .on_rest(move |ui, dragged, zone| {
            if zone == Inside && dragged.list == list {
                rows.open_under(ui, dragged, rested.get());
            }
        });
        let on_leaf = self.target(list, &number, Landing::OnLeaf).zones([Top, Bottom]);

        // These drop zones would intercept presses, so they exist only during a drag.
        let (rows, below, flat, is_dragging) =
            (self.clone(), number.clone(), self.nodes.flat, self.is_dragging);
        let landings = move |ui: &Ui| match is_dragging.get(ui) {
            true => flat.with(ui, |flat| flat.landings_below(below.get())),
            false => Vec::new(),
        };
        let row = row.keyed(landings, move |_, &landing| rows.landing(list, &number, landing));
        dragging_the_selection(list, row, move |ui| is_dragging.set(ui, true))
            .on_event(move |cx, event| {
                // The drag's preview is a popup of the row that it began at.
                if matches!(event, Event::PopupClosed(_)) && !cx.has_state(State::Dragged) {
                    is_dragging.set(cx.ui(), false);
                }
            })
            .drop_target(on_branch)
            .drop_target(on_leaf)
    }

    fn landing(
        self: &Rc<Self>,
        list: Handle<VirtualList>,
        number: &RowNumber,
        landing: Landing,
    ) -> View<Part> {
        let (rows, named) = (self.clone(), number.clone());
        let target =
            self.target(list, number, landing).zones([DropZone::Bottom]).named(move |ui| {
                let anchor = rows.nodes.flat.with(ui, |flat| {
                    Some(
                        flat.keys[flat.gap(named.get(), landing, DropZone::Bottom)?.anchor].clone(),
                    )
                });
                anchor.map(|key| (rows.options.text)(ui, &key)).unwrap_or_default()
            });
        let view = match landing {
            Landing::AfterAncestor(depth) => part("level").css(&format!("--depth: {depth}")),
            _ => part("tail").child(part("room")),
        };
        view.child(part("line")).drop_target(target)
    }

    fn target(
        self: &Rc<Self>,
        list: Handle<VirtualList>,
        number: &RowNumber,
        landing: Landing,
    ) -> DropTarget<DraggedRows> {
        let (rows, number, tree) = (self.clone(), number.clone(), self.tree);
        let moved = move |ui: &Ui, dragged: &DraggedRows, zone| {
            (dragged.list == list).then(|| rows.moved(ui, dragged, number.get(), landing, zone))?
        };
        let asked = moved.clone();
        DropTarget::new(move |ui, dragged, zone| {
            if let Some(moved) = moved(ui, dragged, zone) {
                ui.emit(tree, moved);
            }
        })
        .accepts(move |ui, dragged, zone| asked(ui, dragged, zone).is_some())
    }

    /// Opens the branch that a drag rests on, unless that is one of the nodes being dragged.
    fn open_under(&self, ui: &mut Ui, dragged: &DraggedRows, row: usize) {
        let rows = dragged.rows(ui);
        let key = self.nodes.flat.with(ui, |flat| {
            let key = flat.keys.get(row)?;
            (!flat.lineage(Some(row)).any(|row| rows.contains(row))).then(|| key.clone())
        });
        if let Some(key) = key {
            self.set_open(ui, &key, true);
        }
    }

    fn moved(
        &self,
        ui: &Ui,
        dragged: &DraggedRows,
        row: usize,
        landing: Landing,
        zone: DropZone,
    ) -> Option<NodesMoved<K>> {
        let is_branch = (self.options.is_branch)(ui, &self.nodes.rows.key(ui, row)?);
        if landing == if is_branch { Landing::OnLeaf } else { Landing::OnBranch } {
            return None;
        }
        let selection = Some(dragged.rows(ui)).filter(|rows| !rows.is_empty())?;
        let moved = self.nodes.flat.with(ui, |flat| {
            let Gap { anchor, parent, before } = flat.gap(row, landing, zone)?;
            let is_moved =
                |row: Option<usize>| flat.lineage(row).any(|row| selection.contains(row));
            if is_moved(Some(anchor)) || before.is_some_and(|row| selection.contains(row)) {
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
