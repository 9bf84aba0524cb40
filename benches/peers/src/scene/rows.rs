//! The rows of `scroll`.

use super::{BORDER, CARD, HEIGHT as WINDOW, Rgb};

pub const HEIGHT: usize = 24;
pub const FONT_SIZE: f32 = 14.0;
/// Not a whole number of rows, so that each step shows them elsewhere.
const STEP: usize = 56;

pub fn text(row: usize) -> String {
    format!("Row {row} of a list that is built as it scrolls")
}

pub fn color(row: usize) -> Rgb {
    [CARD, BORDER][row % 2]
}

/// How far `n` rows are scrolled in a frame: down to their end, and up again.
pub fn offset(n: usize, frame: usize) -> usize {
    let steps = (n * HEIGHT).saturating_sub(WINDOW as usize) / STEP;
    STEP * (steps - (frame % (2 * steps).max(1)).abs_diff(steps))
}
