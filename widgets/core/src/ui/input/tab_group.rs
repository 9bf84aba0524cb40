//! Groups of children that together are one stop for Tab, as the items of a tool bar are.
//!
//! The stop is worked out when Tab is pressed, so children can come, go, hide or be disabled with
//! no bookkeeping by their container.

use super::focus::is_operable;
use crate::tree::{Flags, FocusScope, WidgetId};
use crate::ui::{Ui, View, Widget};

impl<W: Widget> View<W> {
    /// Has Tab reach only one of the view's children: the one that last had the focus, or else the
    /// first that can take it. The view is to move the focus among them with the arrow keys.
    pub fn one_tab_stop(self) -> Self {
        self.on_mount(|ui, own| {
            ui.tree[own.id()].rare_mut().tab_group = Some(FocusScope { last_focused: None });
        })
    }
}

/// Notes, in each group around the focus, which child holds it.
pub(super) fn remember(ui: &mut Ui, focused: WidgetId) {
    for child in Vec::from_iter(ui.tree.lineage(focused)) {
        if let Some((parent, _)) = group_of(ui, child) {
            ui.tree[parent].rare_mut().tab_group = Some(FocusScope { last_focused: Some(child) });
        }
    }
}

fn group_of(ui: &Ui, child: WidgetId) -> Option<(WidgetId, FocusScope)> {
    let parent = ui.tree[child].parent?;
    Some((parent, ui.tree[parent].rare()?.tab_group?))
}

/// Whether Tab can come to a widget now.
pub(super) fn is_tab_stop(ui: &Ui, id: WidgetId) -> bool {
    let is_open = |id| {
        ui.tree.get(id).is_some_and(|node| node.flags.contains(Flags::TAB_STOP))
            && is_operable(ui, id)
    };
    if !is_open(id) {
        return false;
    }
    let Some((parent, group)) = group_of(ui, id) else { return true };
    match group.last_focused.filter(|&last| ui.parent(last) == Some(parent) && is_open(last)) {
        Some(last) => last == id,
        // Looking back ends at the nearest open sibling, so a walk over all the children is linear.
        None => {
            let earlier = ui.tree[parent].children.iter().take(ui.tree[id].index as usize);
            !earlier.rev().any(|&sibling| is_open(sibling))
        }
    }
}
