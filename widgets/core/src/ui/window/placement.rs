//! Where a window is, as a line of text that an app can store.

use std::fmt;
use std::str::FromStr;

use kurbo::{Point, Size};

use super::{WindowMode, WindowOptions};

const NAME: &str = "window-placement";
const VERSION: u32 = 1;
const MODES: [(&str, WindowMode); 3] = [
    ("normal", WindowMode::Normal),
    ("maximized", WindowMode::Maximized),
    ("full-screen", WindowMode::FullScreen),
];

/// The size and position that a window has in its normal mode, and the mode that it last showed in.
///
/// It prints as one line, which every later release parses:
///
/// ```
/// # use cloisonne_core::{WindowOptions, WindowPlacement};
/// let saved = "window-placement 1 size=640x480 position=20,40 mode=maximized";
/// let placement: WindowPlacement = saved.parse()?;
/// assert_eq!(placement.to_string(), saved);
/// let window = WindowOptions::new("Notes").placement(placement);
/// # Ok::<(), cloisonne_core::PlacementError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowPlacement {
    pub(super) size: Size,
    pub(super) position: Option<Point>,
    pub(super) mode: WindowMode,
}

/// Why text is not a [`WindowPlacement`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the window placement: {0}")]
pub struct PlacementError(String);

impl WindowPlacement {
    pub(super) fn of(options: &WindowOptions) -> Self {
        let mode = Some(options.mode).filter(|mode| mode.is_shown()).unwrap_or_default();
        Self { size: options.size, position: options.position, mode }
    }
}

impl fmt::Display for WindowPlacement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{NAME} {VERSION} size={}x{}", self.size.width, self.size.height)?;
        if let Some(Point { x, y }) = self.position {
            write!(f, " position={x},{y}")?;
        }
        let mode = MODES.iter().find(|(_, mode)| *mode == self.mode).unwrap_or(&MODES[0]);
        write!(f, " mode={}", mode.0)
    }
}

fn pair(text: &str, between: char) -> Option<(f64, f64)> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let (first, second) = text.split_once(between)?;
    number(first).zip(number(second))
}

impl FromStr for WindowPlacement {
    type Err = PlacementError;

    fn from_str(text: &str) -> Result<Self, PlacementError> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        match (words.next(), words.next().map(str::parse)) {
            (Some(NAME), Some(Ok(VERSION))) => {}
            (Some(NAME), Some(Ok(other))) => {
                return Err(PlacementError(format!("it is of version {other}, not {VERSION}")));
            }
            _ => return Err(PlacementError(format!("it does not start with `{NAME} {VERSION}`"))),
        }
        let (mut size, mut position, mut mode) = (None, None, WindowMode::Normal);
        for word in words {
            let wrong = || PlacementError(format!("`{word:.40}` is no size, position or mode"));
            match word.split_once('=').ok_or_else(wrong)? {
                ("size", value) => {
                    let sides =
                        pair(value, 'x').filter(|&(width, height)| width.min(height) >= 0.0);
                    size = Some(sides.ok_or_else(wrong)?.into());
                }
                ("position", value) => position = Some(pair(value, ',').ok_or_else(wrong)?.into()),
                ("mode", value) => {
                    mode = MODES.iter().find(|(name, _)| *name == value).ok_or_else(wrong)?.1
                }
                _ => return Err(wrong()),
            }
        }
        let size = size.ok_or_else(|| PlacementError("it has no size".into()))?;
        Ok(Self { size, position, mode })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_size_that_cannot_be_used_gives_way_to_the_apps() {
        let restored = |size: &str, own: (f64, f64)| {
            let saved = format!("{NAME} 1 size={size} mode=maximized").parse().unwrap();
            let options = WindowOptions::new("").size(own.0, own.1).placement(saved);
            assert_eq!(options.mode, WindowMode::Maximized);
            <(f64, f64)>::from(options.size)
        };
        for absurd in ["0x0", "1x1", "900x0.5", "20x700", "1e300x1e300", "500x99999"] {
            assert_eq!(restored(absurd, (640.0, 480.0)), (640.0, 480.0), "{absurd}");
        }
        assert_eq!(restored("200x80", (640.0, 480.0)), (200.0, 80.0));
        assert_eq!(restored("500x32", (300.0, 32.0)), (500.0, 32.0));
    }
}
