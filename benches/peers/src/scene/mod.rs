//! What every toolkit is asked to draw, as plain data.

pub mod board;
mod filler;
mod grid;
pub mod line;
pub mod page;
pub mod paper;
pub mod prose;
pub mod rows;
pub mod table;
pub mod words;

use std::time::Duration;

pub use grid::{Grid, Panel};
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
    Board,
    Table,
    Prose,
    Live,
    Pan,
    /// This and the next time the renderer alone, on prebuilt lists, which no app can do.
    Solid,
    Gradient,
}

impl Scene {
    pub const ALL: [Self; 16] = [
        Self::Label,
        Self::Mount,
        Self::Colours,
        Self::Gradients,
        Self::Resize,
        Self::First,
        Self::Motion,
        Self::Scroll,
        Self::Page,
        Self::Board,
        Self::Table,
        Self::Prose,
        Self::Live,
        Self::Pan,
        Self::Solid,
        Self::Gradient,
    ];

    pub fn has_widgets(self) -> bool {
        !matches!(self, Self::Solid | Self::Gradient)
    }

    /// Whether it is a long document on [`paper`], of which one screenful shows.
    pub fn is_document(self) -> bool {
        matches!(self, Self::Board | Self::Table | Self::Prose)
    }

    /// Whether it is a chart of a line.
    pub fn is_chart(self) -> bool {
        matches!(self, Self::Live | Self::Pan)
    }

    /// Whether its widgets are built anew for each frame.
    pub fn starts_afresh(self) -> bool {
        matches!(self, Self::First | Self::Page) || self.is_document()
    }

    /// Whether a toolkit can run out of work after a frame, which an endless animation prevents.
    pub fn comes_to_rest(self) -> bool {
        self.has_widgets() && self != Self::Motion
    }

    /// The index in [`WIDTHS`] of each width that a frame is drawn at, in order.
    pub fn windows(self, frame: usize) -> &'static [usize] {
        match self {
            Self::Resize if frame % 2 == 1 => &[1],
            Self::Page => &[0, 1],
            _ => &[0],
        }
    }

    /// The last of [`windows`](Self::windows).
    pub fn window(self, frame: usize) -> usize {
        self.windows(frame).last().copied().unwrap_or(0)
    }

    pub fn background(self) -> Rgb {
        if self.is_document() { paper::BACKGROUND } else { BACKGROUND }
    }

    pub fn ink(self) -> Rgb {
        if self.is_document() { paper::INK } else { INK }
    }

    pub fn font_size(self, grid: Grid) -> f32 {
        match self {
            Self::Scroll => rows::FONT_SIZE,
            Self::Page => page::FONT_SIZE,
            _ if self.is_chart() => line::FONT_SIZE,
            _ if self.is_document() => paper::FONT_SIZE,
            _ => grid.font_size,
        }
    }
}

/// The data of the documents, which is made outside the timing. Only a scene's own part is filled.
#[derive(Default)]
pub struct Content {
    pub cards: Vec<board::Card>,
    pub rows: Vec<table::Row>,
    pub prose: prose::Prose,
}

impl Content {
    /// It is never freed, so that a kept view can borrow its text, as one borrows an app's state.
    pub fn leak(scene: Scene, n: usize) -> &'static Self {
        let mut content = Self::default();
        match scene {
            Scene::Board => content.cards = board::cards(n),
            Scene::Table => content.rows = table::rows(n),
            Scene::Prose => content.prose = prose::Prose::new(n),
            _ => {}
        }
        Box::leak(Box::new(content))
    }
}

/// The time between the frames of `motion`, and how long its gradients take to go round.
pub const FRAME_TIME: Duration = Duration::from_millis(50);
pub const TURN_TIME: Duration = Duration::from_secs(2);

/// The time from the first frame, whose number is 1, to a frame.
pub fn elapsed(frame: usize) -> Duration {
    FRAME_TIME * frame.saturating_sub(1) as u32
}

/// The degrees by which the gradients of `motion` have turned in a frame.
pub fn turned(frame: usize) -> f32 {
    360.0 * elapsed(frame).div_duration_f32(TURN_TIME).fract()
}
