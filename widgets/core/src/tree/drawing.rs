use peniko::Color;
use rustc_hash::FxHashSet;

use super::{Span, Tree, WidgetId};
use crate::display::{Bounds, DisplayList, Draw};

/// A window's display list, and what is needed to patch it. It holds only what is in view.
pub(crate) struct Drawing {
    pub list: DisplayList,
    /// The node of each draw.
    pub owners: Vec<WidgetId>,
    /// Whether nodes came, went or changed their paint order.
    pub reordered: bool,
    /// The nodes with an animated shader paint.
    animated: FxHashSet<WidgetId>,
    /// An empty buffer to emit into.
    pub spare: Vec<Draw>,
}

impl Drawing {
    pub fn new() -> Self {
        Self {
            list: DisplayList::new([0, 0], 1.0, Color::TRANSPARENT),
            owners: Vec::new(),
            reordered: true,
            animated: FxHashSet::default(),
            spare: Vec::new(),
        }
    }

    pub fn span_of(&self, tree: &Tree, id: WidgetId) -> Option<Span> {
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
        self.reordered || self.animated.iter().any(in_view)
    }
}
