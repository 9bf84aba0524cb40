//! The data of a series, and the index that lets a chart skip most of it.

use std::cell::Cell;
use std::ops::Range;

use cloisonne_core::kurbo::Point;
use cloisonne_core::log_error;

use super::interval::{Interval, is_plottable};

/// How many blocks of one level of the index make a block of the next.
const FAN: usize = 8;

/// The points of a [`Series`](super::Series), in order of x.
///
/// A y that is NaN, infinite or beyond ±10³⁰⁰ is a gap, and reads as NaN. A point with such an x
/// has no place, so it is left out and an error is logged.
#[derive(Clone, Debug, Default)]
pub struct Points {
    all: Vec<Point>,
    /// The points before this one have been removed, and are dropped once they are the majority.
    first: usize,
    /// Entry `i` of level `n` is the extent in y of the `i`th block of `FAN^(n + 1)` points. Only
    /// whole blocks have entries.
    levels: Vec<Vec<Interval>>,
    /// The least distance between two different xs.
    pitch: Option<f64>,
    reads: Cell<usize>,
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

    /// Adds a point. That takes constant time on average at the end, and elsewhere time in
    /// proportion to the points that follow it.
    pub fn push(&mut self, x: f64, y: f64) {
        self.extend([(x, y)]);
    }

    /// Removes the points whose x is less than `x`, in constant time on average for each.
    pub fn remove_before(&mut self, x: f64) {
        self.first += self.as_slice().partition_point(|point| point.x < x);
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
        let (mut level, mut kept, mut blocks) = (0, changed / FAN, self.all.len() / FAN);
        while blocks > 0 {
            if level == self.levels.len() {
                self.levels.push(Vec::new());
            }
            self.levels[level].truncate(kept);
            for block in self.levels[level].len()..blocks {
                let parts = (block * FAN..(block + 1) * FAN).map(|part| self.block(level, part));
                let extent = parts.fold(Interval::EMPTY, Interval::union);
                self.levels[level].push(extent);
            }
            (level, kept, blocks) = (level + 1, kept / FAN, blocks / FAN);
        }
        self.levels.truncate(level);
    }

    /// The extent in y of a block of `FAN^level` points.
    fn block(&self, level: usize, index: usize) -> Interval {
        self.reads.set(self.reads.get().wrapping_add(1));
        match level {
            0 => Interval::EMPTY.including(self.all[index].y),
            _ => self.levels[level - 1][index],
        }
    }

    /// Offers `look` the extent in y of each block in `range`, and opens those for which it gives
    /// true. A block that is a single point comes with its index.
    pub(super) fn search(
        &self,
        range: Range<usize>,
        mut look: impl FnMut(Interval, Option<usize>) -> bool,
    ) {
        let (mut at, end) = (range.start + self.first, range.end + self.first);
        while at < end {
            let (mut level, mut size) = (0, 1);
            while at.is_multiple_of(size * FAN) && at + size * FAN <= end {
                (level, size) = (level + 1, size * FAN);
            }
            while look(self.block(level, at / size), (level == 0).then(|| at - self.first))
                && level > 0
            {
                (level, size) = (level - 1, size / FAN);
            }
            at += size;
        }
    }

    /// The lowest and highest y in `range`.
    pub(super) fn extent(&self, range: Range<usize>) -> Interval {
        let mut whole = Interval::EMPTY;
        self.search(range, |block, _| {
            whole = whole.union(block);
            false
        });
        whole
    }

    /// How many points have an x less than `x`.
    pub(super) fn count_before(&self, x: f64) -> usize {
        self.as_slice().partition_point(|point| {
            self.reads.set(self.reads.get().wrapping_add(1));
            point.x < x
        })
    }

    /// The indices of the points whose x is in `window`.
    pub(super) fn within(&self, window: Interval) -> Range<usize> {
        self.count_before(window.low)..self.count_before(window.high.next_up())
    }

    /// The index of the point whose x is nearest to `x`.
    pub(super) fn nearest(&self, x: f64) -> Option<usize> {
        let (all, after) = (self.as_slice(), self.count_before(x));
        let distance = |&index: &usize| (all[index].x - x).abs();
        (after.saturating_sub(1)..all.len().min(after + 1))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The first and last x.
    pub(super) fn domain(&self) -> Interval {
        let ends = [self.as_slice().first(), self.as_slice().last()].into_iter().flatten();
        ends.fold(Interval::EMPTY, |domain, point| domain.including(point.x))
    }

    pub(super) fn pitch(&self) -> Option<f64> {
        self.pitch
    }

    /// A running count of the points and blocks that have been read, which wraps.
    pub(super) fn reads(&self) -> usize {
        self.reads.get()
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
            } else {
                refused = Some(x);
            }
        }
        if let Some(x) = refused {
            log_error(format_args!("a chart's point is left out, because its x is {x:e}"));
        }
        let changed = match &self.all[self.first..old] {
            [.., last] if last.x <= least => old,
            before => self.first + before.partition_point(|point| point.x <= least),
        };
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

/// Gaps are equal to each other.
impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        let bits = |point: &Point| [point.x.to_bits(), point.y.to_bits()];
        self.as_slice().iter().map(bits).eq(other.as_slice().iter().map(bits))
    }
}
