//! The striped rows of `table`, which are those of js-framework-benchmark.

use super::filler::Filler;
use super::{Rgb, paper};

/// The percentages of the width that go to the id, the name, the link that removes, and nothing.
pub const COLUMNS: [u16; 4] = [8, 34, 8, 50];
/// Within each cell.
pub const PADDING: f32 = 8.0;
/// What a row comes to, with the line of one pixel above it. No toolkit is told this.
pub const ROW_HEIGHT: usize = 37;

pub struct Row {
    pub id: usize,
    pub name: String,
}

pub fn rows(n: usize) -> Vec<Row> {
    const QUALITIES: [&str; 8] =
        ["plain", "quaint", "clean", "elegant", "easy", "handsome", "important", "odd"];
    const COLOURS: [&str; 8] =
        ["white", "black", "amber", "violet", "teal", "grey", "crimson", "olive"];
    const THINGS: [&str; 8] =
        ["car", "cookie", "burger", "pizza", "mouse", "lamp", "notebook", "umbrella"];
    let mut filler = Filler(2);
    let row = |id| Row {
        id,
        name: [QUALITIES, COLOURS, THINGS].map(|words| filler.pick(&words)).join(" "),
    };
    (1..=n).map(row).collect()
}

/// The id of the selected row. It alternates, so a picture tells its frame.
pub fn selected(frame: usize) -> usize {
    1 + frame % 2
}

/// The colour of a row, or `None` if the background shows through it.
pub fn fill(id: usize, frame: usize) -> Option<Rgb> {
    if id == selected(frame) {
        Some(paper::SELECTION)
    } else {
        (id % 2 == 1).then_some(paper::SURFACE)
    }
}
