//! The small cards or panels of the scenes in which all `n` are in view.

use super::{CARD_BORDER, HEIGHT, Rgb, Scene, WIDTHS, words};

/// The distance between the cards that one frame and the next change. It is a prime.
const STRIDE: usize = 7919;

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
        let [room, tall] = size.map(|side| side - 2.0 * CARD_BORDER);
        let font_size = (0.7 * tall).min(0.98 * room / words::WIDEST);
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

    /// The card that a frame of `label` changes, and its new word, which is never its old one.
    pub fn change(&self, frame: usize) -> (usize, &'static str) {
        let index = frame * STRIDE % self.n;
        let period = if self.n.is_multiple_of(STRIDE) { self.n / STRIDE } else { self.n };
        (index, words::word(index + frame.div_ceil(period)))
    }

    /// The word that each card starts with.
    pub fn words(&self) -> Vec<&'static str> {
        (0..self.n).map(words::word).collect()
    }

    /// The card that has a second child in a frame of `mount`: each other frame, another.
    pub fn marked(&self, frame: usize) -> Option<usize> {
        (frame % 2 == 1).then_some(frame * STRIDE % self.n)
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
        [0, 1].map(|parity| (0..n).map(|index| describe(self.panel(index, parity, 0.0))).collect())
    }

    /// Its gradient has `turned` by so many degrees.
    pub fn panel(&self, index: usize, frame: usize, turned: f32) -> Panel {
        let color = |stop| Self::color(index, stop, frame);
        let angle = (Self::degrees(index) + turned).to_radians();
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
