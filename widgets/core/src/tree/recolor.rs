//! Writes a node's new colours and corners into the items that its window's display list has.
//!
//! The widget is not painted again, and the renderer need only write to its table of paints.

use std::rc::Rc;

use super::{Flags, Node, Span, Tree, WidgetId};
use crate::display::{DisplayList, Item};
use crate::style::{Affects, Changes, NameSet, boxes};

impl Tree {
    /// Shows `changes` to a node's style, none of which [needs paint](Changes::need_paint).
    #[inline]
    pub fn recolor(&mut self, id: WidgetId, changes: Changes) {
        // A stale node is either queued or not drawn, and no colour brings it into view.
        let node = &mut self.nodes[id.0];
        if node.flags.contains(Flags::STALE) {
            return;
        }
        let drawing = &mut self.viewports[node.window.0].drawing;
        let Some(span) = drawing.follow(id, node.span) else {
            return node.flags.insert(Flags::STALE);
        };
        // The list logs each change, and a minimised window's frame may never come.
        let has_room = drawing.recolored < 4 * drawing.owners.len();
        match has_room.then(|| write_paints(node, &mut drawing.list, span, changes)).flatten() {
            Some(has_written) => drawing.recolored += usize::from(has_written),
            None => self.mark_paint(id),
        }
    }
}

/// Says whether there was anything to write, or gives `None` if the node must be painted anew.
#[inline(always)]
fn write_paints(
    node: &mut Node,
    list: &mut DisplayList,
    span: Span,
    changes: Changes,
) -> Option<bool> {
    let Node { style, painted, placed, .. } = node;
    let (has_box, has_ink) = (changes.alter_panel(), changes.has(Affects::Color));
    // A root's box may be drawn as the list's background colour, and not as a panel.
    let is_plain = node.depth > 0 && !painted.has_groups;
    let follows_corners = changes.has(Affects::Corners) && painted.has_shapes;
    let has_read_ink = has_ink && style.variables_read.get().contains(NameSet::CURRENT_COLOR);
    let needs_groups = has_box && style.look.layers.are_blended();
    if !is_plain || needs_groups || follows_corners || has_read_ink {
        return None;
    }

    let has_ink = has_ink && painted.has_text;
    let write_ink = |items: &mut [Item]| {
        for item in items {
            if let Item::Glyphs(glyphs) = item {
                glyphs.color = style.inherited.fill_color.unwrap_or(style.inherited.color);
            }
        }
    };
    let has_ink_behind = has_ink && painted.clipped.is_none();
    if has_ink && !has_ink_behind {
        edit(list, span.clipped?, &mut painted.clipped, write_ink)?;
    }
    if has_box || has_ink_behind {
        let panel = if has_box { Some(usize::from(painted.panel?)) } else { None };
        let (scale, mut shows) = (list.scale(), true);
        edit(list, span.start, &mut painted.back, |items| {
            if let Some(Item::Panel(panel)) = panel.map(|at| &mut items[at]) {
                shows = boxes::update_panel(panel, style, changes, scale, &placed.padding);
            }
            if has_ink_behind {
                write_ink(items);
            }
        })?;
        if !shows {
            return None;
        }
    }
    Some(has_box || has_ink)
}

/// Changes a node's `items`, if they are those of the draw at `index`.
#[inline(always)]
fn edit(
    list: &mut DisplayList,
    index: u32,
    items: &mut Option<Rc<[Item]>>,
    change: impl FnOnce(&mut [Item]),
) -> Option<()> {
    // The node lets go of the items first, so that the list can change them without a copy.
    drop(items.take_if(|items| Rc::ptr_eq(items, &list.draws()[index as usize].items))?);
    *items = Some(list.recolor(index as usize, change));
    Some(())
}
