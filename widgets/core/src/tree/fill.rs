//! Changes the colours of a box in place: in its style, and in its window's display list.
//!
//! A pass over many nodes is bound by memory, so both are changed while the node is in cache.

use std::rc::Rc;

use super::{Flags, Node, Tree, WidgetId};
use crate::display::{DisplayList, Item};
use crate::style::{Computed, Style, boxes};

impl Tree {
    /// Has `edit` change the fills of a node's style, given the node's own declarations. This
    /// returns false where another node would be affected, and the node then needs a new style.
    #[inline]
    pub fn edit_fill(&mut self, id: WidgetId, edit: impl FnOnce(&mut Computed, &Style)) -> bool {
        let node = &mut self.nodes[id.0];
        let Some(style) = Rc::get_mut(&mut node.style) else { return false };
        if style.has_explicit_heir.get() || style.look.fills_text() {
            return false;
        }
        edit(style, &node.inline);
        let is_done = !style.look.fills_text();
        if is_done {
            style.finish_look();
        }
        self.viewports[node.window.0].drawing.set_animated(id, boxes::is_animated(style));
        self.show_fill(id);
        is_done
    }

    /// Updates the display list after only the colours of a node's box changed. Usually the widget
    /// is not repainted, and its position is not recomputed.
    pub fn show_fill(&mut self, id: WidgetId) {
        // A stale node is either queued or not drawn, and no fill brings it into view.
        let node = &self[id];
        if node.flags.contains(Flags::STALE) {
            return;
        }
        let span = self[node.window].drawing.span_of(self, id);
        let node = &mut self.nodes[id.0];
        let drawing = &mut self.viewports[node.window.0].drawing;
        let Some(span) = span else { return node.flags.insert(Flags::STALE) };
        // The list logs each change, and a minimised window's frame may never come.
        let has_room = drawing.refilled < 2 * drawing.owners.len();
        if has_room && replace_panel(node, &mut drawing.list, span.start as usize).is_some() {
            drawing.refilled += 1;
        } else {
            self.mark_paint(id);
        }
    }
}

/// Recolours the node's panel within draw `index`. Returns `None` if more than that would change.
#[inline]
fn replace_panel(node: &mut Node, list: &mut DisplayList, index: usize) -> Option<()> {
    let (at, items) = (usize::from(node.painted.panel?), node.painted.back.as_ref()?);
    // A root's box may be drawn as the list's background colour, and not as a panel.
    (node.depth > 0 && Rc::ptr_eq(items, &list.draws()[index].items)).then_some(())?;
    let (Item::Panel(old), scale) = (&items[at], list.scale()) else { return None };
    let new = boxes::refilled(old, &node.style, scale, node.placed.padding.map(|n| n * scale))?;
    if new != *old {
        // Drop the node's reference first, so that the list can edit the items without a copy.
        node.painted.back = None;
        node.painted.back = Some(list.recolor(index, |items| items[at] = Item::Panel(new)));
    }
    Some(())
}
