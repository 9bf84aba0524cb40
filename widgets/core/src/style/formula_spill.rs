//! The numbers of the latest formulas that no template fits, each under a serial number.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

type Block = IndexSet<Box<[u32]>, FxBuildHasher>;

/// Keeps an entry until at least `N` newer ones have come, and never more than twice `N` in all.
#[derive(Default)]
pub(super) struct Spill<const N: usize> {
    older: Block,
    newer: Block,
    /// The serial number of the first entry of `older`. Serial numbers are never reused.
    first: u64,
}

impl<const N: usize> Spill<N> {
    /// Numbers that are only in the older block are added again, since that is the next to go.
    pub fn insert(&mut self, numbers: &[u32]) -> u64 {
        if self.newer.len() == N && !self.newer.contains(numbers) {
            self.first += self.older.len() as u64;
            self.older = std::mem::take(&mut self.newer);
        }
        self.first + (self.older.len() + self.newer.insert_full(numbers.into()).0) as u64
    }

    pub fn get(&self, serial: u64) -> Option<&[u32]> {
        let index = serial.checked_sub(self.first)? as usize;
        let entry = match index.checked_sub(self.older.len()) {
            Some(index) => self.newer.get_index(index),
            None => self.older.get_index(index),
        };
        entry.map(|numbers| &**numbers)
    }
}

#[cfg(test)]
mod tests {
    use super::Spill;

    #[test]
    fn an_entry_outlasts_a_block_of_newer_ones_and_is_never_taken_for_another() {
        let mut spill = Spill::<4>::default();
        let mut serials = Vec::new();
        for latest in 0..30 {
            serials.push(spill.insert(&[latest]));
            assert_eq!(spill.insert(&[latest]), serials[latest as usize]);
            for (number, &serial) in (0..).zip(&serials) {
                match spill.get(serial) {
                    Some(found) => assert!(found == [number] && latest - number < 8),
                    None => assert!(latest - number > 4),
                }
            }
        }
    }
}
