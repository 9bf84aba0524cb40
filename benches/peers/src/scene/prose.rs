//! The paragraphs of `prose`. Each is ASCII but for one curly apostrophe.

use super::filler::Filler;

/// Above and below the text, and at each side of it.
pub const MARGINS: [f32; 2] = [24.0, 400.0];
/// Between the paragraphs.
pub const GAP: f32 = 12.0;

/// A short opening, and then the long paragraphs.
#[derive(Default)]
pub struct Prose(Vec<String>);

impl Prose {
    /// One paragraph for each five of the other scenes' cards.
    pub fn new(n: usize) -> Self {
        let mut filler = Filler(3);
        let long = |_| format!("It’s {}, {}.", filler.words(20..=60), filler.words(20..=60));
        let opening = "It’s a short opening.".to_owned();
        Self([opening].into_iter().chain((0..n.div_ceil(5)).map(long)).collect())
    }

    /// Every frame has equally many.
    pub fn paragraphs(&self, frame: usize) -> &[String] {
        &self.0[usize::from(!has_opening(frame))..][..self.0.len() - 1]
    }
}

/// Every other frame starts with the short opening, so a picture tells its frame.
pub fn has_opening(frame: usize) -> bool {
    frame.is_multiple_of(2)
}
