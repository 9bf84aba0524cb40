//! Finds the draws near a rectangle without looking at the rest.

use std::ops::Range;

use super::pixels::Pixels;

const FANOUT: usize = 16;

/// The bounds of each draw, then of each run of 16, and so on up. Neighbours in paint order are
/// mostly neighbours on screen, so a search visits few runs, and finds draws in paint order.
#[derive(Default)]
pub(super) struct Index {
    pub draws: Vec<Pixels>,
    runs: Vec<Vec<Pixels>>,
}

fn union(bounds: &[Pixels]) -> Pixels {
    bounds.iter().copied().fold(Pixels::NONE, Pixels::union)
}

impl Index {
    /// Drops the upper levels, which is quicker than updating them while many draws change.
    pub fn flatten(&mut self) {
        self.runs.clear();
    }

    #[inline(always)]
    pub fn set(&mut self, mut index: usize, bounds: Pixels) {
        if std::mem::replace(&mut self.draws[index], bounds) == bounds {
            return;
        }
        let mut below = &self.draws;
        for level in &mut self.runs {
            index /= FANOUT;
            level[index] = union(&below[index * FANOUT..below.len().min((index + 1) * FANOUT)]);
            below = level;
        }
    }

    /// Builds the upper levels, which speed up searches. A full redraw does not need them.
    pub fn build(&mut self) {
        while let top = self.level(self.runs.len())
            && top.len() > FANOUT
        {
            self.runs.push(top.chunks(FANOUT).map(union).collect());
        }
    }

    /// Replaces `found` with the draws that overlap `area`.
    pub fn search(&self, area: Pixels, found: &mut Vec<u32>) {
        found.clear();
        let height = self.runs.len();
        self.visit(height, 0..self.level(height).len(), area, found);
    }

    fn level(&self, height: usize) -> &[Pixels] {
        height.checked_sub(1).map_or(&self.draws, |run| &self.runs[run])
    }

    fn visit(&self, height: usize, run: Range<usize>, area: Pixels, found: &mut Vec<u32>) {
        for (index, bounds) in run.clone().zip(&self.level(height)[run.start..]) {
            match height {
                _ if !bounds.overlaps(area) => {}
                0 => found.push(index as u32),
                _ => self.visit(height - 1, index * FANOUT..(index + 1) * FANOUT, area, found),
            }
        }
    }
}
