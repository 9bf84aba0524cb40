//! Where each row of a virtual list lies, in bounded memory.

use std::ops::Range;

/// The height of a row until some have been measured.
const FIRST_GUESS: f64 = 24.0;

/// A row takes up at least this much, so that a screenful is a bounded number of rows.
const MIN_HEIGHT: f64 = 1.0;

/// Past this many runs, some are merged.
const MAX_RUNS: usize = 512;

/// Neighbouring rows of one height, which is `None` until they are measured.
#[derive(Clone, Debug)]
struct Run {
    rows: Range<usize>,
    height: Option<f64>,
}

/// Runs that cover `rows` in order. None is empty.
#[derive(Debug, Default)]
pub(super) struct Heights {
    rows: Range<usize>,
    runs: Vec<Run>,
    /// The height assumed for unmeasured rows: the mean of the first rows measured. It is never
    /// revised, so that offsets stay stable.
    estimate: Option<f64>,
}

pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

impl Heights {
    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// The row nearest to `row`, if there are any.
    pub fn nearest(&self, row: usize) -> Option<usize> {
        (!self.rows.is_empty()).then(|| row.clamp(self.rows.start, self.rows.end - 1))
    }

    /// Keeps what is known of the rows that stay.
    pub fn set_rows(&mut self, rows: Range<usize>) {
        self.runs.insert(0, Run { rows: 0..self.rows.start, height: None });
        self.runs.push(Run { rows: self.rows.end..usize::MAX, height: None });
        self.runs.iter_mut().for_each(|run| run.rows = overlap(&run.rows, &rows));
        self.rows = rows;
        self.join_equal_runs();
    }

    /// Takes the heights of the rows that exist, in order.
    pub fn record(&mut self, measured: &[(usize, f64)]) {
        if measured.is_empty() {
            return;
        }
        let total = || measured.iter().map(|(_, height)| height.max(MIN_HEIGHT)).sum::<f64>();
        self.estimate.get_or_insert_with(|| total() / measured.len() as f64);
        for &(row, height) in measured {
            let height = Some(height.max(MIN_HEIGHT));
            let at = self.runs.partition_point(|run| run.rows.end <= row);
            if let Some(old) = self.runs.get(at).filter(|old| old.height != height).cloned() {
                let before = Run { rows: old.rows.start..row, ..old };
                let after = Run { rows: row + 1..old.rows.end, ..old };
                let parts = [before, Run { rows: row..row + 1, height }, after];
                self.runs.splice(at..=at, parts.into_iter().filter(|run| !run.rows.is_empty()));
            }
        }
        self.join_equal_runs();
        if self.runs.len() > MAX_RUNS + measured.len() {
            self.coarsen(|rows| {
                let next = measured.partition_point(|&(row, _)| row < rows.start);
                measured.get(next).is_none_or(|(row, _)| !rows.contains(row))
            });
        }
    }

    fn join_equal_runs(&mut self) {
        self.runs.retain(|run| !run.rows.is_empty());
        self.runs.dedup_by(|next, run| {
            let equal = next.height == run.height;
            run.rows.end = if equal { next.rows.end } else { run.rows.end };
            equal
        });
    }

    /// Merges pairs of runs into one of their mean height, which moves no row outside the pair.
    fn coarsen(&mut self, may_merge: impl Fn(&Range<usize>) -> bool) {
        let mut runs = Vec::with_capacity(self.runs.len());
        for pair in self.runs.chunks(2) {
            let rows = pair[0].rows.start..pair[pair.len() - 1].rows.end;
            if may_merge(&rows) {
                let total: f64 = pair.iter().map(|run| self.pitch(run) * length(&run.rows)).sum();
                runs.push(Run { height: Some(total / length(&rows)), rows });
            } else {
                runs.extend_from_slice(pair);
            }
        }
        self.runs = runs;
    }

    fn pitch(&self, run: &Run) -> f64 {
        run.height.or(self.estimate).unwrap_or(FIRST_GUESS)
    }

    /// The height of all the rows before `row`.
    pub fn top(&self, row: usize) -> f64 {
        let before = self.runs.iter().take_while(|run| run.rows.start < row);
        before.map(|run| self.pitch(run) * length(&overlap(&run.rows, &(0..row)))).sum()
    }

    pub fn total(&self) -> f64 {
        self.top(self.rows.end)
    }

    /// The row that covers `y`, or else the nearest.
    pub fn row_at(&self, mut y: f64) -> usize {
        for run in &self.runs {
            let within = (y / self.pitch(run)) as usize;
            if within < run.rows.len() {
                return run.rows.start + within;
            }
            y -= self.pitch(run) * length(&run.rows);
        }
        self.nearest(usize::MAX).unwrap_or(self.rows.start)
    }
}

fn length(rows: &Range<usize>) -> f64 {
    rows.len() as f64
}
