//! Brings a window's display list up to date, by patching it where its order still holds.

use peniko::Color;
use rustc_hash::FxHashSet;

use super::emit::{Emitter, Place};
use crate::display::{Bounds, DisplayList, Draw};
use crate::tree::{Flags, Span, Tree, WidgetId};
use crate::ui::{Ui, WindowId};

/// A window's display list, and what is needed to patch it. It holds only what is in view.
pub(crate) struct Drawing {
    pub list: DisplayList,
    /// The node of each draw.
    owners: Vec<WidgetId>,
    /// The dirty nodes of this window, moved here from the tree's queue.
    dirty: Vec<WidgetId>,
    /// Whether nodes came, went or changed their paint order.
    pub reordered: bool,
    /// The nodes with an animated shader paint.
    animated: FxHashSet<WidgetId>,
    /// An empty buffer to emit into.
    spare: Vec<Draw>,
}

impl Drawing {
    pub fn new() -> Self {
        Self {
            list: DisplayList::new([0, 0], 1.0, Color::TRANSPARENT),
            owners: Vec::new(),
            dirty: Vec::new(),
            reordered: true,
            animated: FxHashSet::default(),
            spare: Vec::new(),
        }
    }

    fn span_of(&self, tree: &Tree, id: WidgetId) -> Option<Span> {
        let span = tree.get(id)?.span;
        (self.owners.get(span.start as usize) == Some(&id)).then_some(span)
    }

    pub fn set_animated(&mut self, id: WidgetId, animated: bool) {
        if animated {
            self.animated.insert(id);
        } else if !self.animated.is_empty() {
            self.animated.remove(&id);
        }
    }

    /// Whether a node has a draw in the list.
    pub fn shows(&self, tree: &Tree, id: WidgetId) -> bool {
        self.span_of(tree, id).is_some()
    }

    pub fn is_out_of_date(&self, tree: &Tree) -> bool {
        // A node that was patched out of view is still in the list.
        let [width, height] = self.list.size().map(|side| side as f32);
        let is_seen = |draw: &Draw| draw.bounds.overlaps(Bounds::sized(width, height));
        let in_view = |&id: &WidgetId| {
            let draws = |span: Span| &self.list.draws()[span.start as usize..span.end as usize];
            self.span_of(tree, id).is_some_and(|span| draws(span).iter().any(is_seen))
                && tree[id].style.inherited.visible
        };
        self.reordered || !self.dirty.is_empty() || self.animated.iter().any(in_view)
    }

    /// Patches the draws of one dirty node, or returns `None` if the list needs another shape.
    fn patch(&mut self, emitter: &mut Emitter<'_>, id: WidgetId, moved: bool) -> Option<()> {
        let place = emitter.place_of(id);
        let Some(span) = self.span_of(emitter.tree, id) else {
            let in_view = place.is_some_and(|place| place.shows(&emitter.tree[id].extent));
            return (!in_view).then_some(());
        };
        // A translucent node's box may be more than one draw.
        if !moved && emitter.tree[id].style.look.opacity == 1.0 {
            let draws = emitter.own_draws(id, &place?)?;
            for (index, draw) in [Some(span.start), span.clipped, span.front].into_iter().zip(draws)
            {
                match (index, draw) {
                    (Some(index), Some(draw)) => self.list.patch(index as usize, draw),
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
        self.owners[range.clone()].copy_from_slice(&emitter.owners);
        range.zip(emitter.draws.drain(..)).for_each(|(index, draw)| self.list.patch(index, draw));
        Some(())
    }
}

impl Ui {
    /// Hands the tree's dirty nodes to their windows.
    pub(crate) fn sort_repaints(&mut self) {
        for id in self.tree.repaint.drain(..) {
            if let Some(node) = self.tree.nodes.get(id.0) {
                self.windows[node.window.0].drawing.dirty.push(id);
            }
        }
    }

    pub(crate) fn paint_pass(&mut self, window: WindowId) {
        self.sort_repaints();
        let window = &mut self.windows[window.0];
        let drawing = &mut window.drawing;
        let mut rebuild = std::mem::take(&mut drawing.reordered);
        let dirty = std::mem::take(&mut drawing.dirty);
        // Past this, finding each node's place costs more than one walk of all that is in view.
        rebuild |= dirty.len() > 16 + drawing.owners.len() / 8;

        // A plain window background is the list's, which costs a clear rather than a draw.
        let background = Emitter::background(&self.tree[window.root], window.scale);
        drawing.list.set_target(window.pixels, window.scale as f32, background);
        drawing.list.set_time(self.clock.now.as_secs_f32());

        let viewport = Place::viewport(window.pixels, window.scale);
        let draws = std::mem::take(&mut drawing.spare);
        let mut emitter =
            Emitter::new(&mut self.tree, &mut self.fonts, &mut self.stats, viewport.clone(), draws);
        for id in dirty {
            if emitter.tree.lower(id, Flags::PAINT) {
                let moved = emitter.tree.lower(id, Flags::MOVED);
                rebuild = rebuild || drawing.patch(&mut emitter, id, moved).is_none();
            }
        }
        if rebuild {
            emitter.start_at(0);
            emitter.owners = std::mem::take(&mut drawing.owners);
            emitter.owners.clear();
            emitter.subtree(window.root, &viewport);
            drawing.list.replace(&mut emitter.draws);
            drawing.owners = emitter.owners;
        }
        drawing.spare = emitter.draws;
        drawing.list.seal();
    }
}
