//! The cards of `board`, which differ in text, children and look, and wrap in a scroller.

use super::filler::Filler;
use super::{Rgb, WIDTHS, paper};

/// Around the cards.
pub const MARGIN: f32 = 16.0;
/// Between the cards.
pub const GAP: f32 = 12.0;
/// Between a card's border and its children.
pub const PADDING: f32 = 12.0;
/// Between a card's children.
pub const SPACING: f32 = 6.0;
pub const RADIUS: f32 = 12.0;
pub const LEAST_WIDTH: f32 = 220.0;
pub const BUTTON_HEIGHT: f32 = 32.0;

/// How many cards of [`LEAST_WIDTH`] fit in a line.
pub const COLUMNS: usize = ((WIDTHS[0] as f32 - 2.0 * MARGIN + GAP) / (LEAST_WIDTH + GAP)) as usize;
/// What the cards of a full line grow to, for the toolkits whose wrapping rows grow nothing.
pub const WIDTH: f32 = (WIDTHS[0] as f32 - 2.0 * MARGIN + GAP) / COLUMNS as f32 - GAP;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    /// With a shadow.
    Raised,
    /// With a gradient, unless it is marked.
    Featured,
    /// With a red left edge.
    Late,
}

pub struct Card {
    pub kind: Kind,
    pub title: String,
    pub price: String,
    pub note: String,
    pub tags: Vec<String>,
    pub has_button: bool,
}

pub fn cards(n: usize) -> Vec<Card> {
    let mut filler = Filler(1);
    let card = |_| Card {
        kind: filler.pick(&[Kind::Plain, Kind::Plain, Kind::Raised, Kind::Featured, Kind::Late]),
        title: filler.words(1..=4),
        price: format!("${:.2}", filler.within(0..=89_999) as f64 / 100.0),
        note: filler.words(4..=24),
        tags: (0..filler.within(0..=3)).map(|_| filler.words(1..=1)).collect(),
        has_button: filler.pick(&[true, false, false]),
    };
    (0..n).map(card).collect()
}

/// Every other card is marked, and the others in the next frame, so a picture tells its frame.
pub fn is_marked(index: usize, frame: usize) -> bool {
    index % 2 == frame % 2
}

/// The colour of a card, or `None` if it shows its gradient.
pub fn fill(card: &Card, index: usize, frame: usize) -> Option<Rgb> {
    if is_marked(index, frame) {
        Some(paper::SELECTION)
    } else {
        (card.kind != Kind::Featured).then_some(paper::SURFACE)
    }
}
