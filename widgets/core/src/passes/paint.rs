//! Brings a window's display list up to date, by patching it where its order still holds.

use std::time::Duration;

use super::Services;
use super::emit::Emitter;
use crate::tree::{Drawing, Flags, Place, Tree, Viewport, WidgetId, WindowId};

pub(crate) fn run(tree: &mut Tree, services: Services<'_>, window: WindowId, now: Duration) {
    let Viewport { root, pixels, scale, .. } = tree[window];
    let mut drawing = std::mem::replace(&mut tree[window].drawing, Drawing::new());
    let mut rebuild = std::mem::take(&mut drawing.reordered);
    let dirty = tree[window].repaint.take();
    // Past this, finding each node's place costs more than one walk of all that is in view.
    rebuild |= dirty.len() > 16 + drawing.owners.len() / 8;

    // A plain window background is the list's, which costs a clear rather than a draw.
    drawing.list.set_target(pixels, scale as f32, Emitter::background(&tree[root], scale));
    drawing.list.set_time(now.as_secs_f32());

    let viewport = Place::viewport(pixels, scale);
    let draws = std::mem::take(&mut drawing.spare);
    let mut emitter = Emitter::new(tree, services, viewport.clone(), draws);
    for (id, ()) in dirty {
        if emitter.tree.lower(id, Flags::PAINT) {
            let moved = emitter.tree.lower(id, Flags::MOVED);
            rebuild = rebuild || patch(&mut drawing, &mut emitter, id, moved).is_none();
        }
    }
    if rebuild {
        emitter.start_at(0);
        emitter.owners = std::mem::take(&mut drawing.owners);
        emitter.owners.clear();
        emitter.subtree(root, &viewport);
        drawing.list.replace(&mut emitter.draws);
        drawing.owners = emitter.owners;
    }
    drawing.spare = emitter.draws;
    drawing.list.seal();
    tree[window].drawing = drawing;
}

/// Patches the draws of one dirty node, or returns `None` if the list needs another shape.
fn patch(
    drawing: &mut Drawing,
    emitter: &mut Emitter<'_, '_>,
    id: WidgetId,
    moved: bool,
) -> Option<()> {
    let place = emitter.place_of(id);
    let Some(span) = drawing.span_of(emitter.tree, id) else {
        let in_view = place.is_some_and(|place| place.shows(&emitter.tree[id].extent));
        return (!in_view).then_some(());
    };
    // A translucent node's box may be more than one draw.
    if !moved && emitter.tree[id].style.look.opacity == 1.0 {
        let draws = emitter.own_draws(id, &place?)?;
        for (index, draw) in [Some(span.start), span.clipped, span.front].into_iter().zip(draws) {
            match (index, draw) {
                (Some(index), Some(draw)) => drawing.list.patch(index as usize, draw),
                (None, None) => {}
                _ => return None,
            }
        }
        return Some(());
    }
    let node = &emitter.tree[id];
    if node.flags.contains(Flags::HOLDS_Z) && !node.is_stacking_context() {
        // Some of its descendants are drawn elsewhere in the list.
        return None;
    }
    let range = span.start as usize..span.end as usize;
    emitter.start_at(span.start);
    emitter.subtree(id, &place?);
    (emitter.draws.len() == range.len()).then_some(())?;
    drawing.owners[range.clone()].copy_from_slice(&emitter.owners);
    range.zip(emitter.draws.drain(..)).for_each(|(index, draw)| drawing.list.patch(index, draw));
    Some(())
}
