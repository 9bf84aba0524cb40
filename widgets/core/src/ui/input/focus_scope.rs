//! Pages that remember which of their widgets had the focus, for when it comes back.

use super::focus;
use crate::tree::{FocusScope, WidgetId};
use crate::ui::Ui;

impl Ui {
    /// Makes a widget a page that remembers its focus. [`Ui::focus_within`] and [`Ui::offer_focus`]
    /// then go back to the widget within it that last had the focus, and scroll nothing. The page
    /// can take the focus itself, but is no stop for Tab.
    pub fn make_focus_scope(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id) {
            node.rare_mut().focus_scope.get_or_insert(FocusScope { last_focused: None });
            self.set_tab_stop(id, false);
        }
    }
}

fn scope(ui: &Ui, id: WidgetId) -> Option<FocusScope> {
    ui.tree.get(id)?.rare()?.focus_scope
}

pub fn is_scope(ui: &Ui, id: WidgetId) -> bool {
    scope(ui, id).is_some()
}

/// The scopes around a widget, innermost first.
pub fn around(ui: &Ui, id: WidgetId) -> impl Iterator<Item = WidgetId> {
    ui.tree.lineage(id).skip(1).filter(|&above| is_scope(ui, above))
}

/// Makes a widget the one that the focus comes back to, in each scope around it.
pub fn remember(ui: &mut Ui, id: WidgetId) {
    for scope in Vec::from_iter(around(ui, id)) {
        ui.tree[scope].rare_mut().focus_scope = Some(FocusScope { last_focused: Some(id) });
    }
}

/// Whether a scope around `top` would give the focus back to a widget within `top`.
pub fn remembers_within(ui: &Ui, top: WidgetId) -> bool {
    let mut remembered = around(ui, top).filter_map(|id| scope(ui, id)?.last_focused);
    remembered.any(|id| ui.tree.is_within(id, top))
}

/// The widget that takes the focus when it is sent into `top`.
pub fn entry(ui: &Ui, top: WidgetId) -> WidgetId {
    let is_stop = |&id: &WidgetId| super::tab_group::is_tab_stop(ui, id);
    let mut stops = ui.tree.subtree(top).skip(1).filter(is_stop);
    let Some(FocusScope { last_focused }) = scope(ui, top) else {
        return stops.next().unwrap_or(top);
    };
    let last_focused = last_focused.filter(|&id| {
        ui.tree.is_within(id, top) && focus::can_take(ui, id) && ui.tree.is_shown(id)
    });
    // Entering scrolls nothing, so a stop that is out of view would take keys unseen.
    last_focused.or_else(|| stops.find(|&id| ui.tree.has_place_in_view(id))).unwrap_or(top)
}

/// Gives the focus to `target`, which is `top` or within it.
pub fn enter(ui: &mut Ui, top: WidgetId, target: WidgetId) {
    let Some(window) = ui.window_of(top).filter(|_| is_scope(ui, top)) else {
        return focus::visit(ui, target);
    };
    // A field selects its text when the focus comes by Tab, and Ctrl+Tab must not count as that.
    let held_key = ui.windows[window.0].held_key.take();
    ui.focus_in_place(target);
    if let Some(shown) = ui.windows.get_mut(window.0) {
        shown.held_key = held_key;
    }
}
