use std::ops::Range;

use super::heights::overlap;

/// How many rows of a list or table the user can select.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SelectionMode {
    /// None.
    #[default]
    None,
    /// One at a time.
    Single,
    /// Any number, with Shift and Control.
    Multiple,
}

/// A set of rows. It is kept as ranges, so a million neighbours cost as much as one row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    /// In order. None is empty, and no two touch.
    ranges: Vec<Range<usize>>,
}

impl Selection {
    /// No rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Whether it has this row.
    pub fn contains(&self, row: usize) -> bool {
        let at = self.ranges.partition_point(|range| range.end <= row);
        self.ranges.get(at).is_some_and(|range| range.contains(&row))
    }

    /// Its least row.
    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    /// Its rows, least first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.ranges().flatten()
    }

    /// Its runs of neighbouring rows, least first.
    pub fn ranges(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.ranges.iter().cloned()
    }

    /// Adds rows.
    pub fn insert(&mut self, rows: Range<usize>) {
        if !rows.is_empty() {
            let from = self.ranges.partition_point(|range| range.end < rows.start);
            let to = self.ranges.partition_point(|range| range.start <= rows.end);
            let touching = self.ranges[from..to].iter();
            let joined = touching.fold(rows, |a, b| a.start.min(b.start)..a.end.max(b.end));
            self.ranges.splice(from..to, [joined]);
        }
    }

    /// Takes out all rows but these.
    pub(super) fn keep_within(&mut self, rows: Range<usize>) {
        self.remove(0..rows.start);
        self.remove(rows.end..usize::MAX);
    }

    /// Takes rows out.
    pub fn remove(&mut self, rows: Range<usize>) {
        if !rows.is_empty() {
            let outside = [0..rows.start, rows.end..usize::MAX];
            let parts =
                self.ranges().flat_map(|range| outside.clone().map(|o| overlap(&range, &o)));
            self.ranges = parts.filter(|part| !part.is_empty()).collect();
        }
    }
}

impl From<Range<usize>> for Selection {
    fn from(rows: Range<usize>) -> Self {
        let mut selection = Self::new();
        selection.insert(rows);
        selection
    }
}

impl FromIterator<usize> for Selection {
    fn from_iter<I: IntoIterator<Item = usize>>(rows: I) -> Self {
        let mut rows = Vec::from_iter(rows);
        rows.sort_unstable();
        let mut selection = Self::new();
        rows.into_iter().for_each(|row| selection.insert(row..row.saturating_add(1)));
        selection
    }
}
