//! Brings a window's display list up to date, by patching and splicing the runs of what changed.

use std::ops::Range;
use std::time::Duration;

use super::Services;
use super::emit::Emitter;
use crate::display::Splice;
use crate::tree::{DeviceBox, Drawing, Flags, Node, Place, Span, Tree, Viewport};
use crate::tree::{WidgetId, WindowId, visit_children};

/// Each splice moves the rest of the list. Past this many in a frame, one walk costs less.
const MAX_SPLICES: usize = 32;

/// The `time` of shaders. An `f32` of many days' seconds is too coarse to tell frames apart, so
/// after the first day the time wraps within the hours where its steps are 2 ms or less. The wrap
/// skips the first hour, so that a shader which plays once at the start does not play again.
fn shader_time(now: Duration) -> f32 {
    const HOUR: f64 = 3600.0;
    match now.as_secs_f64() - 24.0 * HOUR {
        ..0.0 => now.as_secs_f32(),
        past_first_day => (HOUR + past_first_day % (8.0 * HOUR)) as f32,
    }
}

pub(crate) fn run(tree: &mut Tree, services: Services<'_>, window: WindowId, now: Duration) {
    let Viewport { root, pixels, scale, .. } = tree[window];
    let mut drawing = std::mem::replace(&mut tree[window].drawing, Drawing::new());
    let mut rebuild = std::mem::take(&mut drawing.reordered);

    // A plain window background becomes the list's clear colour, which is cheaper than a draw.
    drawing.list.set_target(pixels, scale as f32, Emitter::background(&tree[root], scale));
    drawing.list.set_time(shader_time(now));

    services.stats.painted += std::mem::take(&mut drawing.recolored);
    let dirty = tree[window].repaint.take();
    // With this many dirty nodes, patching each costs more than one walk of all that is in view.
    rebuild |= dirty.len() > 16 + drawing.owners.len() / 8;

    let viewport = Place::viewport(pixels, scale);
    let draws = std::mem::take(&mut drawing.spare);
    let mut emitter = Emitter::new(tree, services, viewport.clone(), draws);
    let mut patcher =
        Patcher { drawing: &mut drawing, emitter: &mut emitter, splices_left: MAX_SPLICES };
    for (id, ()) in dirty {
        let Some(node) = patcher.emitter.tree.get_mut(id) else { continue };
        let flags = node.flags;
        node.flags -= Flags::PAINT | Flags::MOVED | Flags::RESTACKED;
        rebuild = rebuild || flags.contains(Flags::PAINT) && patcher.patch(id, flags).is_none();
    }
    if rebuild {
        drawing.forget_splices();
        emitter.start_at(0, drawing.splices());
        emitter.owners = std::mem::take(&mut drawing.owners);
        emitter.owners.clear();
        emitter.subtree(root, &viewport);
        match (&emitter.scrolled, 0..drawing.list.draws().len()) {
            (Some(scrolled), all) => drawing.list.scroll(all, &mut emitter.draws, scrolled),
            (None, _) => drawing.list.replace(&mut emitter.draws),
        }
        (drawing.owners, drawing.owners_changed) = (emitter.owners, true);
    }
    drawing.renumber_if_due(emitter.tree);
    drawing.spare = emitter.draws;
    if drawing.has_animated() {
        drawing.list.turn(now);
    }
    drawing.list.seal();
    tree[window].drawing = drawing;
}

/// Patches the display list in place. Its methods return `None` if the list must be rebuilt.
struct Patcher<'pass, 'a, 'b> {
    drawing: &'pass mut Drawing,
    emitter: &'pass mut Emitter<'a, 'b>,
    splices_left: usize,
}

impl Patcher<'_, '_, '_> {
    fn span_of(&self, id: WidgetId) -> Option<Span> {
        self.drawing.span_of(self.emitter.tree, id)
    }

    fn patch(&mut self, id: WidgetId, flags: Flags) -> Option<()> {
        let (place, tree) = (self.emitter.place_of(id), &*self.emitter.tree);
        let node = &tree[id];
        let Some(span) = self.span_of(id) else {
            if !place.is_some_and(|place| is_drawn(id, node, &place)) {
                return Some(());
            }
            let holder = tree.lineage(id).find(|&id| self.drawing.shows(tree, id))?;
            return self.restack(holder);
        };
        if flags.contains(Flags::MOVED) || has_more_draws(node) {
            return self.redraw(id, span, &place?);
        }
        if flags.contains(Flags::RESTACKED) {
            self.restack(id)?;
        }
        let (span, place) = (self.span_of(id)?, place?);
        let draws = self.emitter.own_draws(id, &place)?;
        let indices = [Some(span.start), span.clipped, span.front];
        if has_more_draws(&self.emitter.tree[id])
            || indices.iter().zip(&draws).any(|(index, draw)| index.is_some() != draw.is_some())
        {
            return self.redraw(id, span, &place);
        }
        let patches = indices.into_iter().zip(draws).filter_map(|(index, draw)| index.zip(draw));
        patches.for_each(|(index, draw)| self.drawing.list.patch(index as usize, draw));
        Some(())
    }

    /// Replaces the draws of a node's whole subtree.
    fn redraw(&mut self, id: WidgetId, span: Span, place: &Place) -> Option<()> {
        let node = &self.emitter.tree[id];
        if node.flags.contains(Flags::HOLDS_Z) && !node.is_stacking_context() {
            // Some of its descendants are drawn elsewhere in the list.
            return None;
        }
        let is_in_view = node.parent.is_none() || place.shows(&node.extent);
        self.replace(span.start..span.end, node.parent, is_in_view.then_some(id).as_slice(), place)
    }

    /// Replaces the draws of a node's children, from the first to the last that was added, removed
    /// or reordered.
    fn restack(&mut self, id: WidgetId) -> Option<()> {
        let (span, place, tree) =
            (self.span_of(id)?, self.emitter.place_of(id)?, &*self.emitter.tree);
        let node = &tree[id];
        let is_plain =
            !has_more_draws(node) && !node.flags.intersects(Flags::HOLDS_Z | Flags::MOVED);
        if !is_plain || node.painted.merged || node.is_one_draw() {
            return self.redraw(id, span, &place);
        }
        let inside = DeviceBox::new(id, node, &place)?.inside;
        let mut children = Vec::new();
        visit_children(tree, node, |extent| inside.shows(extent), |child| children.push(child));
        children.retain(|&child| tree[child].style.look.opacity > 0.0);

        let mut run = span.clipped.unwrap_or(span.start) + 1..span.front.unwrap_or(span.end);
        let mut changed = &children[..];
        while let [first, rest @ ..] = changed
            && let Some(kept) = self.span_of(*first).filter(|kept| kept.start == run.start)
        {
            (run.start, changed) = (kept.end, rest);
        }
        while let [rest @ .., last] = changed
            && let Some(kept) =
                self.span_of(*last).filter(|kept| kept.end == run.end && kept.start >= run.start)
        {
            (run.end, changed) = (kept.start, rest);
        }
        self.replace(run, Some(id), changed, &inside)
    }

    /// Replaces `run`, which lies within the draws of `holder`, with the subtrees of `nodes`.
    fn replace(
        &mut self,
        run: Range<u32>,
        holder: Option<WidgetId>,
        nodes: &[WidgetId],
        place: &Place,
    ) -> Option<()> {
        let Self { drawing, emitter, .. } = self;
        emitter.start_at(run.start, drawing.splices());
        nodes.iter().for_each(|&id| emitter.subtree(id, place));
        if emitter.draws.len() != run.len() {
            self.splices_left = self.splices_left.checked_sub(1)?;
            let splice = Splice { removed: run.clone(), inserted: emitter.draws.len() as u32 };
            drawing.note_splice(emitter.tree, holder, splice);
            emitter.owners.iter().for_each(|&id| emitter.tree[id].span.splices = drawing.splices());
        }
        let run = run.start as usize..run.end as usize;
        drawing.owners_changed |= drawing.owners[run.clone()] != emitter.owners;
        drawing.owners.splice(run.clone(), emitter.owners.drain(..));
        match &emitter.scrolled {
            Some(scrolled) => drawing.list.scroll(run, &mut emitter.draws, scrolled),
            None => drawing.list.splice(run, &mut emitter.draws),
        }
        Some(())
    }
}

fn is_drawn(id: WidgetId, node: &Node, place: &Place) -> bool {
    place.shows(&node.extent) && DeviceBox::new(id, node, place).is_some()
}

/// Whether a node can have draws besides one for each of its lists of items.
fn has_more_draws(node: &Node) -> bool {
    node.is_grouped() || node.painted.has_groups
}
