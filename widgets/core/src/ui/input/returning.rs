//! Where the focus goes back to when a find bar or an inline field closes.
//!
//! Only a widget that code gave the focus to has a way back. After the user has deleted a row that
//! they reached by Tab or the pointer, their keys must not go to some earlier widget.

use super::focus;
use crate::tree::{Flags, WidgetId, WindowId};
use crate::ui::Ui;

/// How many ways back are kept.
const KEPT: usize = 64;

/// A record that the focus moved from `from` to `to`, and returns to `from` when `to` goes away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct WayBack {
    to: WidgetId,
    from: WidgetId,
}

/// Records a way back, just before code gives the focus to `to`.
pub fn note(ui: &mut Ui, to: WidgetId) {
    let Ui { tree, windows, .. } = ui;
    let focus = &mut windows[tree[to].window.0].focus;
    let Some(from) = focus.under_menu.or(focus.on).filter(|&from| from != to) else { return };
    // A move between sibling items, as by arrow keys within a group, records no way back.
    let are_items = [from, to].iter().all(|&id| {
        tree.get(id).is_some_and(|node| {
            node.flags.contains(Flags::CLICKABLE) && node.parent == tree[to].parent
        })
    });
    if !are_items {
        let new = WayBack { to, from };
        focus
            .ways_back
            .retain(|&old| old != new && tree.contains(old.to) && tree.contains(old.from));
        focus.ways_back.drain(..focus.ways_back.len().saturating_sub(KEPT - 1));
        focus.ways_back.push(new);
    }
}

/// Records a new way back before a press focuses `to`, but only if `to` already has one.
pub fn note_press(ui: &mut Ui, to: WidgetId) {
    if ui.windows[ui.tree[to].window.0].focus.ways_back.iter().any(|way| way.to == to) {
        note(ui, to);
    }
}

/// The widget outside `gone` that last gave up the focus to one within it, if it can have it back.
pub fn out_of(ui: &Ui, window: WindowId, gone: WidgetId) -> Option<WidgetId> {
    let is_within = |id| ui.tree.contains(id) && ui.tree.is_within(id, gone);
    let ways = ui.windows[window.0].focus.ways_back.iter().rev();
    ways.filter(|way| is_within(way.to) && !is_within(way.from)).map(|way| way.from).find(|&from| {
        ui.window_of(from) == Some(window) && focus::can_take(ui, from) && ui.tree.is_shown(from)
    })
}

/// `gone` is leaving the window, so the ways back that lead into it are redirected to where the
/// focus would return from `gone`.
pub fn pass_over(ui: &mut Ui, window: WindowId, gone: WidgetId) {
    let leads_in =
        |ui: &Ui, way: &WayBack| ui.tree.contains(way.from) && ui.tree.is_within(way.from, gone);
    for index in 0..ui.windows[window.0].focus.ways_back.len() {
        if leads_in(ui, &ui.windows[window.0].focus.ways_back[index])
            && let Some(beyond) = out_of(ui, window, gone)
        {
            ui.windows[window.0].focus.ways_back[index].from = beyond;
        }
    }
}
