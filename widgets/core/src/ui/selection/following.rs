//! Keeps a selection to its text while the tree changes. An end whose text changes, moves or goes
//! moves inwards, so that nothing old becomes selected that was not.

use std::rc::Rc;

use super::Selection;
use super::position::{Position, rank};
use crate::style::State;
use crate::tree::{Flags, Tree, WidgetId, WindowId};
use crate::ui::{Ui, attributes};

/// Selected text of fewer bytes is not looked for once it has changed, as it may be anywhere.
const LEAST_SOUGHT: usize = 4;

/// A node around one end of the selection, between the siblings before and after it.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    node: WidgetId,
    around: [Option<WidgetId>; 2],
}

impl Neighbours {
    /// Those of each node that holds the `end` and not the `other`, outermost first.
    fn of(tree: &Tree, end: &Position, other: &Position) -> Vec<Self> {
        let own = tree.lineage(end.node()).take_while(|&id| !tree.is_within(other.node(), id));
        let mut all = Vec::from_iter(own.map(|node| {
            let (index, parent) = (tree[node].index as usize, tree[node].parent.unwrap_or(node));
            let around =
                [index.wrapping_sub(1), index + 1].map(|at| tree[parent].children.get(at).copied());
            Self { node, around }
        }));
        all.reverse();
        all
    }

    /// Where the start or the end belongs, if the node has left neighbours that are still in order.
    fn left_behind(self, tree: &Tree, is_start: bool) -> Option<Position> {
        let parent = tree.get(self.node)?.parent?;
        let is_there = |&id: &WidgetId| tree.get(id).is_some_and(|own| own.parent == Some(parent));
        let [before, after] = self.around.map(|own| own.filter(is_there));
        let [low, high] = [(before, 0), (after, usize::MAX)]
            .map(|(own, edge)| own.map_or(edge, |id| rank(tree, id)));
        (low <= high && !(low..=high).contains(&rank(tree, self.node))).then(|| match is_start {
            true => after.map_or(Position::After(parent), Position::Before),
            false => before.map_or(Position::Before(parent), Position::After),
        })
    }
}

impl Selection {
    /// The positions that stand for the start, or for the end.
    fn side(&mut self, is_start: bool) -> &mut [Position; 2] {
        if is_start == self.is_backward { &mut self.reached } else { &mut self.grabbed }
    }

    fn is_now_backward(&self, tree: &Tree) -> bool {
        self.reached[0].key(tree) < self.grabbed[0].key(tree)
    }

    fn follow_moves(&mut self, tree: &Tree) {
        for (all, is_start) in std::mem::take(&mut self.neighbours).into_iter().zip([true, false]) {
            if let Some(position) = all.into_iter().find_map(|own| own.left_behind(tree, is_start))
            {
                *self.side(is_start) = [position.clone(), position];
            }
        }
    }

    /// The block, the offset and the text of a selection that lies within one block.
    fn words(&self) -> Option<(WidgetId, usize, &str)> {
        let [Position::In(block, start, text), Position::In(other, end, same)] = self.ends() else {
            return None;
        };
        (block == other && text == same).then_some((*block, *start, text.get(*start..*end)?))
    }

    /// Selects `sought` where it is nearest to `offset`, if a text that has changed on both sides of
    /// it still has it.
    fn find_again(&mut self, block: WidgetId, offset: usize, sought: &str) {
        let Position::In(_, _, text) = &self.grabbed[0] else { return };
        let (text, found) = (Rc::clone(text), text.match_indices(sought).map(|own| own.0));
        let Some(start) = found.min_by_key(|start| start.abs_diff(offset)) else { return };
        for (offset, is_start) in [(start, true), (start + sought.len(), false)] {
            *self.side(is_start) =
                std::array::from_fn(|_| Position::In(block, offset, text.clone()));
        }
    }
}

/// Brings the positions up to date with their texts, their rows and each other.
pub(super) fn follow_texts(ui: &mut Ui, window: WindowId) {
    ui.tree.tidy();
    let Some(mut own) = ui.windows.get_mut(window.0).and_then(|own| own.selection.take()) else {
        return;
    };
    own.follow_moves(&ui.tree);
    own.is_backward = own.is_now_backward(&ui.tree);
    let words = own.words().filter(|words| words.2.len() >= LEAST_SOUGHT);
    let words = words.map(|(block, offset, text)| (block, offset, text.to_owned()));
    for is_start in [true, false] {
        own.side(is_start).iter_mut().for_each(|position| position.follow_text(ui, is_start));
    }
    if let Some((block, offset, sought)) =
        words.filter(|old| own.words().is_none_or(|new| new.2 != old.2))
    {
        own.find_again(block, offset, &sought);
    }
    if own.is_now_backward(&ui.tree) != own.is_backward {
        // The ends have passed each other, so nothing that was selected is left.
        let only = own.grabbed[0].clone();
        (own.grabbed, own.is_backward) = ([only.clone(), only], false);
        own.reached = own.grabbed.clone();
    }
    let [start, end] = own.ends();
    own.neighbours = [Neighbours::of(&ui.tree, start, end), Neighbours::of(&ui.tree, end, start)];
    ui.windows[window.0].selection = Some(own);
}

/// Moves the ends of the selection out of `id`, which is about to leave the window.
#[inline]
pub(in crate::ui) fn leave(ui: &mut Ui, window: WindowId, id: WidgetId) {
    let Ui { tree, windows, .. } = ui;
    let Some(shown) = windows.get_mut(window.0) else { return };
    let Some(own) = &mut shown.selection else { return };
    if own.ends().iter().all(|end| tree.is_within(end.node(), id)) {
        return ui.clear_text_selection(window);
    }
    for is_start in [true, false] {
        let within = own.side(is_start).iter_mut().filter(|own| tree.is_within(own.node(), id));
        within.for_each(|position| position.leave(tree, id, is_start));
    }
    // The pointer and the keys must still reach the selection.
    let scope = own.scope;
    own.is_stale = true;
    if own.drag.is_some() && shown.pointer.captured.is_some_and(|own| tree.is_within(own, id)) {
        let old = shown.pointer.captured.replace(scope);
        old.into_iter().for_each(|id| attributes::put_state(ui, id, State::Pressed, false));
    }
    if ui.focused(window).is_some_and(|focus| ui.tree.is_within(focus, id)) {
        ui.tree[scope].flags.insert(Flags::FOCUSABLE);
        ui.focus_in_place(scope);
    }
}
