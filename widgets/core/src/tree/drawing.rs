use peniko::Color;
use rustc_hash::FxHashSet;

use super::{Span, Tree, WidgetId};
use crate::display::{Bounds, DisplayList, Draw, Splice};

const MAX_RECENT: usize = 64;

/// A window's display list, and what is needed to patch it. It holds only what is in view.
pub(crate) struct Drawing {
    pub list: DisplayList,
    /// The node of each draw.
    pub owners: Vec<WidgetId>,
    /// Whether `owners` has changed since the motion pass last checked it.
    pub owners_changed: bool,
    /// The latest splices, and how many came before them.
    recent: Vec<Splice>,
    forgotten: u32,
    /// Whether the whole list must be made again.
    pub reordered: bool,
    /// How many nodes have been recoloured in the list since the last frame.
    pub recolored: usize,
    /// The nodes with a paint that changes with time.
    animated: FxHashSet<WidgetId>,
    /// An empty buffer to emit into.
    pub spare: Vec<Draw>,
}

impl Drawing {
    pub fn new() -> Self {
        Self {
            list: DisplayList::new([0, 0], 1.0, Color::TRANSPARENT),
            owners: Vec::new(),
            recent: Vec::new(),
            forgotten: 0,
            owners_changed: false,
            reordered: true,
            recolored: 0,
            animated: FxHashSet::default(),
            spare: Vec::new(),
        }
    }

    /// The range of draws of a node's subtree, adjusted for later splices, if the node is drawn.
    pub fn span_of(&self, tree: &Tree, id: WidgetId) -> Option<Span> {
        self.follow(id, tree.get(id)?.span)
    }

    /// As [`Self::span_of`], given the span that the node has recorded.
    #[inline]
    pub(super) fn follow(&self, id: WidgetId, old: Span) -> Option<Span> {
        if old.splices == self.splices() {
            return (self.owners.get(old.start as usize) == Some(&id)).then_some(old);
        }
        let later = self.recent.get(old.splices.wrapping_sub(self.forgotten) as usize..)?;
        let start = later.iter().try_fold(old.start, |start, splice| splice.follow(start))?;
        let moved = |index: u32| index - old.start + start;
        (self.owners.get(start as usize) == Some(&id)).then(|| Span {
            start,
            end: moved(old.end),
            clipped: old.clipped.map(moved),
            front: old.front.map(moved),
            splices: self.splices(),
        })
    }

    /// How many splices there have been.
    pub fn splices(&self) -> u32 {
        self.forgotten.wrapping_add(self.recent.len() as u32)
    }

    /// Records that a run of draws within `holder`'s is about to change length. The spans of
    /// `holder` and its ancestors are updated now, and later spans lazily, in `span_of`.
    pub fn note_splice(&mut self, tree: &mut Tree, holder: Option<WidgetId>, splice: Splice) {
        let mut around = holder;
        while let Some(id) = around {
            // A `z-index` may have put the run outside this ancestor's span.
            if let Some(span) = self
                .span_of(tree, id)
                .filter(|span| span.start < splice.removed.start && splice.removed.end <= span.end)
            {
                let moved = |index| splice.follow(index).unwrap_or(index);
                let (clipped, front) = (span.clipped.map(moved), span.front.map(moved));
                let splices = span.splices.wrapping_add(1);
                tree[id].span = Span { end: moved(span.end), clipped, front, splices, ..span };
            }
            around = tree[id].parent;
        }
        self.recent.push(splice);
    }

    /// Updates every node's span, once there are so many splices that replaying them costs more.
    pub fn renumber_if_due(&mut self, tree: &mut Tree) {
        if self.recent.len() >= MAX_RECENT {
            for &id in &self.owners {
                self.span_of(tree, id).into_iter().for_each(|span| tree[id].span = span);
            }
            self.forget_splices();
        }
    }

    /// Clears the log of splices. Every span must be up to date, or about to be rewritten.
    pub fn forget_splices(&mut self) {
        self.forgotten = self.splices();
        self.recent.clear();
    }

    #[inline]
    pub fn set_animated(&mut self, id: WidgetId, animated: bool) {
        if animated {
            self.animated.insert(id);
        } else if !self.animated.is_empty() {
            self.animated.remove(&id);
        }
    }

    pub fn has_animated(&self) -> bool {
        !self.animated.is_empty()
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
