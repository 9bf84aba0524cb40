//! The cards of `page`, which are as tall as their content.

pub const FAMILY: &str = "DejaVu Sans";
pub const FONT_SIZE: f32 = 14.0;
pub const WIDTH: f32 = 296.0;
/// Around the cards, between them and within each.
pub const SPACE: f32 = 16.0;
pub const ICON: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>\
    <path d='M12 2l3 7 7 1-5 5 1 7-6-3-6 3 1-7-5-5 7-1z' fill='#fc3'/></svg>";
/// The corners of the icon's path.
pub const STAR: [[u8; 2]; 10] =
    [[12, 2], [15, 9], [22, 10], [17, 15], [18, 22], [12, 19], [6, 22], [7, 15], [2, 10], [9, 9]];
pub const GOLD: super::Rgb = [255, 204, 51];

pub fn font() -> &'static [u8] {
    dejavu::sans::regular()
}

/// Three for each hundred of the other scenes' cards.
pub fn cards(n: usize) -> std::ops::Range<usize> {
    0..(n * 3).div_ceil(100)
}

pub fn title(card: usize) -> String {
    format!("Report {card}")
}

/// From 12 to 34 words, different for each card.
pub fn prose(card: usize) -> String {
    const WORDS: [&str; 13] = [
        "the", "enamel", "flows", "between", "fine", "copper", "wires,", "and", "is", "fired",
        "until", "it", "shines.",
    ];
    let word = |at: usize| WORDS[(at * (card % 11 + 1) + card / 11) % WORDS.len()];
    Vec::from_iter((0..12 + card % 23).map(word)).join(" ")
}
