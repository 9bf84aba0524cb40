//! The data of a series, and the index that lets a chart skip most of it.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use cloisonne_core::kurbo::Point;
use cloisonne_core::log_error;

use super::interval::{Interval, is_plottable};

/// The points of a [`Series`](super::Series), in order of x.
///
/// A y that is NaN, infinite or beyond ±10³⁰⁰ is a gap, and reads as NaN. A point with such an x
/// has no place, so it is left out and an error is logged.
#[derive(Clone, Debug, Default)]
pub struct Points {
    /// The points are here once something has read them, and in `written` until then. So points
    /// that come in any order are sorted together.
    read: OnceCell<Store>,
    written: RefCell<Store>,
    /// Counts the points and blocks that are read, for a chart to take.
    pub(super) reads: Cell<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    all: Vec<Point>,
    /// The points before this one have been removed, and are dropped once they are the majority.
    pub first: usize,
    /// A Fenwick tree over the points that are sorted. Entry `i` is the extent in y of the block that
    /// ends with point `i`, whose length is the greatest power of two that divides `i + 1`.
    blocks: Vec<Interval>,
    /// The least distance between two different xs.
    pub pitch: Option<f64>,
}

impl Store {
    /// Sorts and indexes the points that have been added.
    fn settled(mut self) -> Self {
        let (old, new) = self.all[self.first..].split_at(self.blocks.len() - self.first);
        let least = new.iter().map(|point| point.x).fold(f64::INFINITY, f64::min);
        let changed = self.first + old.partition_point(|at| at.x <= least);
        self.all[changed..].sort_by(|a, b| a.x.total_cmp(&b.x));
        let pairs = self.all[changed.saturating_sub(1)..].windows(2);
        let distances = pairs.map(|pair| pair[1].x - pair[0].x).filter(|&distance| distance > 0.0);
        self.pitch = distances.chain(self.pitch).reduce(f64::min);
        self.blocks.truncate(changed);
        for (index, point) in self.all.iter().enumerate().skip(changed) {
            let parts = (0..index.trailing_ones()).map(|level| self.blocks[index - (1 << level)]);
            self.blocks.push(parts.fold(Interval::EMPTY.including(point.y), Interval::union));
        }
        self
    }
}

impl Points {
    /// No points.
    pub fn new() -> Self {
        Self::default()
    }

    /// Points at x = 0, 1, 2 and so on, as an axis of categories has them.
    pub fn from_values(values: impl IntoIterator<Item = f64>) -> Self {
        values.into_iter().enumerate().map(|(index, y)| (index as f64, y)).collect()
    }

    /// Adds a point. The next reading takes time in proportion to the points that follow it.
    pub fn push(&mut self, x: f64, y: f64) {
        self.extend([(x, y)]);
    }

    /// Removes the points whose x is less than `x`, in constant time on average for each.
    pub fn remove_before(&mut self, x: f64) {
        let (count, store) = (self.count_before(x), self.store_mut());
        store.first += count;
        if store.first > store.all.len() / 2 {
            *store = Store { all: store.all.split_off(store.first), ..Store::default() };
        }
    }

    /// The points, in order of x. Those with equal xs are in the order in which they came.
    pub fn as_slice(&self) -> &[Point] {
        &self.store().all[self.store().first..]
    }

    pub(super) fn store(&self) -> &Store {
        self.read.get_or_init(|| self.written.take().settled())
    }

    fn store_mut(&mut self) -> &mut Store {
        _ = self.read.take().map(|store| self.written.replace(store));
        self.written.get_mut()
    }

    /// The lowest and highest y in `range`.
    pub(super) fn extent(&self, range: Range<usize>) -> Interval {
        let Store { all, first, blocks, .. } = self.store();
        let (start, mut end) = (range.start + first, range.end + first);
        let mut whole = Interval::EMPTY;
        while end > start {
            self.reads.update(|reads| reads.wrapping_add(1));
            (whole, end) = match end - (1 << end.trailing_zeros()) {
                block if block >= start => (whole.union(blocks[end - 1]), block),
                _ => (whole.including(all[end - 1].y), end - 1),
            };
        }
        whole
    }

    /// How many points have an x less than `x`.
    pub(super) fn count_before(&self, x: f64) -> usize {
        self.as_slice().partition_point(|point| {
            self.reads.update(|reads| reads.wrapping_add(1));
            point.x < x
        })
    }

    /// The indices of the points whose x is in `window`.
    pub(super) fn within(&self, window: Interval) -> Range<usize> {
        self.count_before(window.low)..self.count_before(window.high.next_up())
    }

    /// As `within`, with the next point on each side, whose line or bar may reach into `window`.
    pub(super) fn touching(&self, window: Interval) -> Range<usize> {
        let (Range { start, end }, count) = (self.within(window), self.as_slice().len());
        if end == 0 || start == count { 0..0 } else { start.saturating_sub(1)..count.min(end + 1) }
    }

    /// The index of the point whose x is nearest to `x`.
    pub(super) fn nearest(&self, x: f64) -> Option<usize> {
        let (all, after) = (self.as_slice(), self.count_before(x));
        let distance = |&index: &usize| (all[index].x - x).abs().to_bits();
        (after.saturating_sub(1)..all.len().min(after + 1)).min_by_key(distance)
    }

    /// The first and last x.
    pub(super) fn domain(&self) -> Interval {
        let ends = self.as_slice().first().zip(self.as_slice().last());
        ends.map_or(Interval::EMPTY, |(first, last)| Interval { low: first.x, high: last.x })
    }
}

impl Extend<(f64, f64)> for Points {
    fn extend<I: IntoIterator<Item = (f64, f64)>>(&mut self, points: I) {
        let (all, mut refused) = (&mut self.store_mut().all, None);
        for (x, y) in points {
            if is_plottable(x) {
                // Adding zero turns -0 into 0, so that the two sort as equals.
                all.push(Point::new(x + 0.0, if is_plottable(y) { y } else { f64::NAN }));
            } else if refused.replace(x).is_none() {
                log_error(format_args!("a chart's point is left out, because its x is {x:e}"));
            }
        }
    }
}

impl FromIterator<(f64, f64)> for Points {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(points: I) -> Self {
        let mut all = Self::new();
        all.extend(points);
        all
    }
}

impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}
