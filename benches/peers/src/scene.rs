//! What every toolkit is asked to draw, as plain data.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const HEIGHT: u32 = 1080;
/// The second is that of every other frame of `resize`.
pub const WIDTHS: [u32; 2] = [1920, 1792];

pub type Rgb = [u8; 3];

pub const BACKGROUND: Rgb = [16, 16, 20];
pub const BORDER: Rgb = [120, 128, 150];
pub const CARD: Rgb = [48, 56, 96];
pub const INK: Rgb = [255, 255, 255];

pub const PANEL_BORDER: f32 = 1.5;
pub const CARD_BORDER: f32 = 1.0;
pub const OFFSETS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The width of a digit of Noto Sans, in ems.
pub const DIGIT_WIDTH: f32 = 0.572;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scene {
    Label,
    Mount,
    Colours,
    Gradients,
    Resize,
    First,
    Motion,
    Scroll,
    Page,
    /// This and the next time the renderer alone, on prebuilt lists, which no app can do.
    Solid,
    Gradient,
}

impl Scene {
    pub const ALL: [Self; 11] = [
        Self::Label,
        Self::Mount,
        Self::Colours,
        Self::Gradients,
        Self::Resize,
        Self::First,
        Self::Motion,
        Self::Scroll,
        Self::Page,
        Self::Solid,
        Self::Gradient,
    ];

    pub fn has_widgets(self) -> bool {
        !matches!(self, Self::Solid | Self::Gradient)
    }

    /// Whether its widgets are built anew for each frame.
    pub fn starts_afresh(self) -> bool {
        matches!(self, Self::First | Self::Page)
    }

    /// The index in [`WIDTHS`] of the width that a frame ends with.
    pub fn window(self, frame: usize) -> usize {
        match self {
            Self::Resize => frame % 2,
            Self::Page => 1,
            _ => 0,
        }
    }
}

/// The time between the frames of `motion`, and how long its gradients take to go round.
pub const FRAME_TIME: Duration = Duration::from_millis(50);
pub const TURN_TIME: Duration = Duration::from_secs(2);

/// The degrees by which the gradients of `motion` have turned in a frame.
pub fn turned(frame: usize) -> f32 {
    360.0 * (FRAME_TIME * frame as u32).div_duration_f32(TURN_TIME).fract()
}

/// The rows of `scroll`.
pub mod rows {
    use super::{BORDER, CARD, HEIGHT as WINDOW, Rgb};

    pub const HEIGHT: usize = 24;
    pub const FONT_SIZE: f32 = 14.0;
    /// Not a whole number of rows, so that each step shows them elsewhere.
    const STEP: usize = 56;

    pub fn text(row: usize) -> String {
        format!("Row {row} of a list that is not virtual")
    }

    pub fn color(row: usize) -> Rgb {
        [CARD, BORDER][row % 2]
    }

    /// How far `n` rows are scrolled in a frame: down to their end, and up again.
    pub fn offset(n: usize, frame: usize) -> usize {
        let steps = (n * HEIGHT).saturating_sub(WINDOW as usize) / STEP;
        STEP * (steps - (frame % (2 * steps).max(1)).abs_diff(steps))
    }
}

/// The cards of `page`, which are as tall as their content.
pub mod page {
    pub const FAMILY: &str = "DejaVu Sans";
    pub const FONT_SIZE: f32 = 14.0;
    pub const WIDTH: f32 = 296.0;
    /// Around the cards, between them and within each.
    pub const SPACE: f32 = 16.0;
    pub const ICON: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>\
        <path d='M12 2l3 7 7 1-5 5 1 7-6-3-6 3 1-7-5-5 7-1z' fill='#fc3'/></svg>";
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
}

/// Cells in whole pixels, as large as lets `n` of them wrap into the narrower window.
#[derive(Clone, Copy)]
pub struct Grid {
    pub n: usize,
    /// Of a panel or card, without the gap.
    pub size: [f32; 2],
    pub gap: f32,
    pub radius: f32,
    pub font_size: f32,
}

impl Grid {
    /// The most cells that fit at the least size, which is 4 by 4.
    pub const MOST: usize = (WIDTHS[1] / 4 * (HEIGHT / 4)) as usize;

    pub fn new(n: usize) -> Self {
        let area = (WIDTHS[1] * HEIGHT) as f32 / n as f32;
        let height = ((area / 1.7).sqrt() as u32).max(4);
        let width = WIDTHS[1] / (n as u32).div_ceil(HEIGHT / height);
        let gap = if height >= 8 { 1.0 } else { 0.0 };
        let size = [width as f32 - gap, height as f32 - gap];
        let digits = (n - 1).to_string().len() as f32;
        let [room, tall] = size.map(|side| side - 2.0 * CARD_BORDER);
        let font_size = (0.7 * tall).min(0.98 * room / (digits * DIGIT_WIDTH));
        Self { n, size, gap, radius: (size[1] / 3.0).floor(), font_size }
    }

    /// How many cells a wrapping row puts in a line.
    pub fn columns(&self, width: u32) -> usize {
        ((width as f32 + self.gap) / (self.size[0] + self.gap)) as usize
    }

    /// The top left of a cell, where a wrapping row puts it.
    pub fn origin(&self, index: usize, width: u32) -> [f32; 2] {
        let step = self.size.map(|side| side + self.gap);
        let columns = self.columns(width);
        [(index % columns) as f32 * step[0], (index / columns) as f32 * step[1]]
    }

    /// The card that a frame of `label` changes, and its new number.
    pub fn change(&self, frame: usize) -> (usize, usize) {
        let index = frame * 7919 % self.n;
        (index, (index + 1 + frame % (self.n - 1)) % self.n)
    }

    /// The card that has a second child in a frame of `mount`: each other frame, another.
    pub fn marked(&self, frame: usize) -> Option<usize> {
        (frame % 2 == 1).then_some(frame * 7919 % self.n)
    }

    /// The colour of a stop of a panel's gradient. A solid panel has the middle one.
    pub fn color(index: usize, stop: usize, frame: usize) -> Rgb {
        let seed = (10 * index + 2 * stop + frame % 2 + 1) as u64;
        let [r, g, b, ..] = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).to_be_bytes();
        [r, g, b].map(|channel| 64 + channel / 4 * 3)
    }

    pub fn degrees(index: usize) -> f32 {
        (index * 37 % 360) as f32
    }

    /// The panels of the even and of the odd frames, each different from all the others, in the
    /// form that a toolkit's widgets hand to its renderer. A scene of widgets has none.
    pub fn panels<T>(&self, scene: Scene, describe: impl Fn(Panel) -> T) -> [Vec<T>; 2] {
        let n = if scene.has_widgets() { 0 } else { self.n };
        [0, 1].map(|parity| (0..n).map(|index| describe(self.panel(index, parity))).collect())
    }

    pub fn panel(&self, index: usize, frame: usize) -> Panel {
        let color = |stop| Self::color(index, stop, frame);
        let angle = Self::degrees(index).to_radians();
        // As in CSS and iced: clockwise from up, and long enough to reach the corners.
        let ([w, h], (sin, cos)) = (self.size, angle.sin_cos());
        let half = ((w * sin).abs() + (h * cos).abs()) / 2.0;
        let line = [-half, half].map(|along| [w / 2.0 + along * sin, h / 2.0 - along * cos]);
        let origin = self.origin(index, WIDTHS[0]);
        Panel { origin, colors: std::array::from_fn(color), angle, line }
    }
}

pub struct Panel {
    pub origin: [f32; 2],
    /// A solid panel has the middle one.
    pub colors: [Rgb; 5],
    /// In radians. `line` is the same gradient as a start and an end, from `origin`.
    pub angle: f32,
    pub line: [[f32; 2]; 2],
}
