//! The data of a series, and the index that lets a chart skip most of it.

use std::cell::Cell;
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
    all: Vec<Point>,
    /// The points before this one have been removed, and are dropped once they are the majority.
    pub(super) first: usize,
    /// A Fenwick tree. Entry `i` is the extent in y of the block that ends with point `i`, whose
    /// length is the greatest power of two that divides `i + 1`.
    blocks: Vec<Interval>,
    /// The least distance between two different xs.
    pub(super) pitch: Option<f64>,
    /// Counts the points and blocks that are read, for a chart to take.
    pub(super) reads: Cell<usize>,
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

    /// Adds a point. That takes a search, and time in proportion to the points that follow it.
    pub fn push(&mut self, x: f64, y: f64) {
        self.extend([(x, y)]);
    }

    /// Removes the points whose x is less than `x`, in constant time on average for each.
    pub fn remove_before(&mut self, x: f64) {
        self.first += self.count_before(x);
        if self.first > self.all.len() / 2 {
            self.all.drain(..std::mem::take(&mut self.first));
            self.pitch = None;
            self.index_from(0);
        }
    }

    /// The points, in order of x. Those with equal xs are in the order in which they came.
    pub fn as_slice(&self) -> &[Point] {
        &self.all[self.first..]
    }

    /// Brings the index up to date after a change to the points from `changed` on.
    fn index_from(&mut self, changed: usize) {
        let pairs = self.all[changed.saturating_sub(1)..].windows(2);
        let distances = pairs.map(|pair| pair[1].x - pair[0].x).filter(|&distance| distance > 0.0);
        self.pitch = distances.chain(self.pitch).reduce(f64::min);
        self.blocks.truncate(changed);
        for (index, point) in self.all.iter().enumerate().skip(changed) {
            let parts = (0..index.trailing_ones()).map(|level| self.blocks[index - (1 << level)]);
            self.blocks.push(parts.fold(Interval::EMPTY.including(point.y), Interval::union));
        }
    }

    /// The lowest and highest y in `range`.
    pub(super) fn extent(&self, range: Range<usize>) -> Interval {
        let (start, mut end) = (range.start + self.first, range.end + self.first);
        let mut whole = Interval::EMPTY;
        while end > start {
            self.reads.update(|reads| reads.wrapping_add(1));
            (whole, end) = match end - (1 << end.trailing_zeros()) {
                block if block >= start => (whole.union(self.blocks[end - 1]), block),
                _ => (whole.including(self.all[end - 1].y), end - 1),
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
        let (old, mut least, mut refused) = (self.all.len(), f64::INFINITY, None);
        for (x, y) in points {
            if is_plottable(x) {
                // Adding zero turns -0 into 0, so that the two sort as equals.
                self.all.push(Point::new(x + 0.0, if is_plottable(y) { y } else { f64::NAN }));
                least = least.min(x);
            } else if refused.replace(x).is_none() {
                log_error(format_args!("a chart's point is left out, because its x is {x:e}"));
            }
        }
        let changed = self.first + self.all[self.first..old].partition_point(|at| at.x <= least);
        self.all[changed..].sort_by(|a, b| a.x.total_cmp(&b.x));
        self.index_from(changed);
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
