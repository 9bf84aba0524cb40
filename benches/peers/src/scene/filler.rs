//! Choices and made-up text that are the same in every run.

use std::ops::RangeInclusive;

/// The vocabulary has two to this power of words, so that a cache of words meets new ones
/// throughout a document, as it would in a real one.
const VOCABULARY_BITS: f64 = 14.0;

const SYLLABLES: [&str; 32] = [
    "a", "the", "to", "of", "it", "and", "in", "we", "as", "o", "be", "or", "la", "ne", "ri", "so",
    "ter", "i", "ca", "mi", "du", "fl", "es", "po", "ly", "ve", "gh", "ks", "ent", "an", "ju",
    "ct",
];

/// A linear congruential generator, made from its seed.
pub struct Filler(pub u64);

impl Filler {
    /// At least 0 and less than 1.
    fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(0x1405_7B7E_F767_814F);
        (self.0 >> 32) as f64 / (1u64 << 32) as f64
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let choices = range.end() - range.start() + 1;
        range.start() + (self.fraction() * choices as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() - 1)]
    }

    /// Words of ASCII with spaces between. They follow Zipf's law, and the commonest are shortest.
    pub fn words(&mut self, count: RangeInclusive<usize>) -> String {
        let mut text = String::new();
        for _ in 0..self.within(count) {
            if !text.is_empty() {
                text.push(' ');
            }
            let mut rank = (VOCABULARY_BITS * self.fraction()).exp2() as usize - 1;
            loop {
                text += SYLLABLES[rank % SYLLABLES.len()];
                rank /= SYLLABLES.len();
                if rank == 0 {
                    break;
                }
            }
        }
        text
    }
}
