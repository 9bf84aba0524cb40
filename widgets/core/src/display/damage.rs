//! The damaged region of a target, approximated by a few rectangles.

use super::Bounds;

/// Past this many rectangles, a new piece joins the one that it enlarges least.
const MAX_RECTS: usize = 8;
/// Past this many pieces, choosing a rectangle for each costs more than it can save.
const MAX_SORTED: usize = 256;

#[derive(Debug, Default)]
pub struct Damage {
    /// These rectangles may overlap.
    pub rects: Vec<Bounds>,
    pieces: usize,
    /// Whether the whole target is damaged.
    pub is_full: bool,
}

impl Damage {
    pub fn clear(&mut self) {
        self.rects.clear();
        (self.pieces, self.is_full) = (0, false);
    }

    pub fn fill(&mut self, all: Bounds) {
        self.clear();
        self.add(all);
        self.is_full = true;
    }

    /// Whether `piece` is known to add nothing. Pieces mostly come in paint order, and so near the last.
    #[inline]
    pub fn has(&self, piece: Bounds) -> bool {
        self.is_full || self.rects.last().is_some_and(|last| last.holds(piece))
    }

    #[inline]
    pub fn add(&mut self, piece: Bounds) {
        if piece.is_empty() {
            return;
        }
        self.pieces += 1;
        match self.rects.last_mut() {
            Some(last) if self.pieces > MAX_SORTED => *last = last.union(piece),
            _ => self.sort(piece),
        }
    }

    fn sort(&mut self, new: Bounds) {
        let growth = |rect: &Bounds| rect.union(new).area() - rect.area();
        let full = self.rects.len() == MAX_RECTS;
        match self.rects.iter_mut().min_by(|a, b| growth(a).total_cmp(&growth(b))) {
            Some(nearest) if full || growth(nearest) <= new.area() => *nearest = nearest.union(new),
            _ => self.rects.push(new),
        }
    }
}
