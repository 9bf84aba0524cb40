//! Finds the children near a place without visiting the others.
//!
//! Neighbours in child order tend to be neighbours on screen, so runs of children, and runs of
//! those runs, make a bounding hierarchy that needs no sorting and yields paint order.

use kurbo::Rect;

use super::{Node, Tree, WidgetId};

pub(super) const FAN_OUT: usize = 16;

/// A summary of one or more subtrees, by which painting and hit testing can skip them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    /// The bounds of all that the subtrees can paint, in their parent's unscrolled coordinates.
    pub rect: Rect,
    /// Whether a `z-index` in them reorders the enclosing stacking context.
    pub reorders: bool,
    /// Whether something in them blends with the enclosing stacking context.
    pub blends: bool,
    /// Whether they hold a fixed node that escapes clips, and so may show whatever `rect` says.
    pub escapes: bool,
}

impl Extent {
    pub const NOTHING: Self = Self {
        rect: Rect::new(f64::MAX, f64::MAX, f64::MIN, f64::MIN),
        reorders: false,
        blends: false,
        escapes: false,
    };

    pub fn is_nothing(&self) -> bool {
        self.rect.x0 > self.rect.x1
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self {
            rect: union(self.rect, other.rect),
            reorders: self.reorders | other.reorders,
            blends: self.blends | other.blends,
            escapes: self.escapes | other.escapes,
        }
    }
}

/// As `Rect::union`, which takes several times as long in order to provide for NaN.
#[inline]
pub(super) fn union(a: Rect, b: Rect) -> Rect {
    let (min, max) = (|a, b| if b < a { b } else { a }, |a, b| if b > a { b } else { a });
    Rect { x0: min(a.x0, b.x0), y0: min(a.y0, b.y0), x1: max(a.x1, b.x1), y1: max(a.y1, b.y1) }
}

pub(crate) struct ChildIndex {
    /// How many children it covers. The others are in a tail, and are not shown.
    count: usize,
    /// Level 0 has an entry for each run of children, and the last level has one entry.
    levels: Vec<Vec<Extent>>,
    /// The runs at level 0 that are out of date.
    stale: Vec<usize>,
}

impl ChildIndex {
    /// A wholly stale index, or none for children few enough to scan.
    pub fn for_count(children: usize) -> Option<Box<Self>> {
        (children > FAN_OUT).then(|| Self::new(children))
    }

    /// A wholly stale index of the first `count` children, of which there must be some.
    pub fn new(count: usize) -> Box<Self> {
        let runs = count.div_ceil(FAN_OUT);
        let sizes = std::iter::successors(Some(runs), |&n| (n > 1).then(|| n.div_ceil(FAN_OUT)));
        let levels = sizes.map(|size| vec![Extent::NOTHING; size]).collect();
        Box::new(Self { count, levels, stale: (0..runs).collect() })
    }

    #[inline]
    pub fn covers(&self, child: u32) -> bool {
        (child as usize) < self.count
    }

    #[inline]
    pub fn invalidate(&mut self, child: u32) {
        let run = child as usize / FAN_OUT;
        if self.stale.last() != Some(&run) {
            self.stale.push(run);
        }
    }

    fn refresh(&mut self, tree: &Tree, children: &[WidgetId]) {
        self.stale.sort_unstable();
        for level in 0..self.levels.len() {
            self.stale.dedup();
            for run in &mut self.stale {
                self.levels[level][*run] = match level {
                    0 => extent_of(tree, run_of(children, *run)),
                    _ => run_of(&self.levels[level - 1], *run)
                        .iter()
                        .fold(Extent::NOTHING, |all, &one| all.union(one)),
                };
                *run /= FAN_OUT;
            }
        }
        self.stale.clear();
    }

    fn collect(
        &self,
        level: usize,
        run: usize,
        wanted: &impl Fn(&Extent) -> bool,
        found: &mut impl FnMut(usize),
    ) {
        match self.levels[level].get(run) {
            Some(extent) if wanted(extent) && level == 0 => found(run),
            Some(extent) if wanted(extent) => (run * FAN_OUT..(run + 1) * FAN_OUT)
                .for_each(|run| self.collect(level - 1, run, wanted, found)),
            _ => {}
        }
    }
}

fn run_of<T>(all: &[T], run: usize) -> &[T] {
    &all[run * FAN_OUT..all.len().min((run + 1) * FAN_OUT)]
}

#[inline]
fn extent_of(tree: &Tree, children: &[WidgetId]) -> Extent {
    children.iter().fold(Extent::NOTHING, |all, &child| all.union(tree[child].extent))
}

impl Tree {
    /// Returns the union of the extents of a node's children, which must each be up to date.
    #[inline]
    pub fn refresh_children_extent(&mut self, id: WidgetId) -> Extent {
        match self[id].child_index.take() {
            Some(index) => self.refresh_index(id, index),
            None => extent_of(self, &self[id].children),
        }
    }

    fn refresh_index(&mut self, id: WidgetId, mut index: Box<ChildIndex>) -> Extent {
        index.refresh(self, &self[id].children[..index.count]);
        let all = index.levels[index.levels.len() - 1][0];
        self[id].child_index = Some(index);
        all
    }
}

/// Visits in order each child whose extent is `wanted`, which must also hold for any superset.
pub(crate) fn visit_children(
    tree: &Tree,
    node: &Node,
    wanted: impl Fn(&Extent) -> bool,
    mut visit: impl FnMut(WidgetId),
) {
    let mut scan = |children: &[WidgetId]| {
        children.iter().filter(|&&child| wanted(&tree[child].extent)).for_each(|&c| visit(c));
    };
    match &node.child_index {
        None => scan(&node.children),
        Some(index) => index.collect(index.levels.len() - 1, 0, &wanted, &mut |run| {
            scan(run_of(&node.children[..index.count], run));
        }),
    }
}
