//! Moves a widget to another parent.

use super::input::{focus, pointer};
use super::{Ui, UiError, attributes, popup};
use crate::style::State;
use crate::tree::{MAX_DEPTH, WidgetId, WindowId};

impl Ui {
    /// Moves a widget among the children of `parent`, at `index` or else at the end, and says
    /// whether it could. The parent may be in another window.
    ///
    /// It keeps its descendants, bindings, handlers, scroll offsets and focus, and what was made
    /// for it in [`Ui::build`]. From then on it ends with its new parent, and has that one's
    /// context. A row of a keyed list still ends when its key goes, too.
    pub fn reparent(
        &mut self,
        id: impl Into<WidgetId>,
        parent: impl Into<WidgetId>,
        index: usize,
    ) -> bool {
        let (id, parent) = (id.into(), parent.into());
        let Some([from, to]) = windows_if_movable(self, id, parent) else { return false };
        let focus = self.focused(from).filter(|&focus| self.tree.is_within(focus, id));
        if from != to {
            popup::remove_with(self, from, id);
            pointer::leave(self, from, id);
            focus::leave(self, from, id);
            // The widgets that got events from the calls above may have changed the tree.
            if windows_if_movable(self, id, parent) != Some([from, to]) {
                return false;
            }
        }
        let keeps_focus = from == to && focus.is_some();
        show_focus_above(self, id, keeps_focus, false);
        self.tree.move_node(id, parent, index);
        show_focus_above(self, id, keeps_focus, true);
        attributes::inherit_disabled(self, id);
        if let (Some(entry), Some(owner)) = (self.widgets.get(id), self.widgets.owner(parent)) {
            self.state.transfer(entry.lifetime.outer, owner);
        }
        if from != to {
            self.tree
                .subtree(id)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| self.described.forget(&mut self.tree, id));
            for animating in self.windows[from.0].animating.take() {
                let window = self.window_of(animating.0).unwrap_or(from);
                self.windows[window.0].animating.push(animating, &self.tree.nodes);
            }
            if let Some(focus) = focus.filter(|&focus| self.may_take_focus(focus)) {
                self.focus(focus);
            }
        }
        true
    }
}

/// The window that `id` is in, and the one that it would go to.
fn windows_if_movable(ui: &Ui, id: WidgetId, parent: WidgetId) -> Option<[WindowId; 2]> {
    let (node, target) = (ui.tree.get(id)?, ui.tree.get(parent)?);
    let deepest = ui.tree.subtree(id).map(|id| ui.tree[id].depth).max()?;
    let error = if node.parent.is_none() || popup::is_popup(ui, id) {
        UiError::RootMoved
    } else if ui.state.owners.is_within(ui.widgets.owner(parent)?, ui.widgets.owner(id)?) {
        UiError::MovedIntoItself
    } else if usize::from(target.depth + 1 + deepest - node.depth) > MAX_DEPTH {
        UiError::TooDeep
    } else {
        return Some([node.window, target.window]);
    };
    ui.report(error);
    None
}

fn show_focus_above(ui: &mut Ui, id: WidgetId, has_focus: bool, on: bool) {
    for above in ui.tree.lineage(id).skip(1).filter(|_| has_focus).collect::<Vec<_>>() {
        attributes::put_state(ui, above, State::FocusWithin, on);
    }
}
