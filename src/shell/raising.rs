//! Finds out whether a window that the app has raised on Wayland can be seen.
//!
//! There a window is not told that it is minimised, and cannot undo that. But a compositor paces
//! frames only for a window that it shows, so one that gets none is out of sight, and a new real
//! window takes its place.

use std::time::Duration;

use web_time::Instant;

/// The first frame is granted at once, and only the second waits for the compositor.
const FRAMES: u32 = 2;

/// How long a compositor may take to ask for the next frame of a window that it shows.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Visibility {
    Unknown,
    Shown,
    OutOfSight,
}

#[derive(Default)]
pub(super) struct Raising {
    frames: u32,
    /// When the wait for the next frame began.
    since: Option<Instant>,
}

impl Raising {
    /// Counts a frame and restarts the wait, so that drawing time does not count as the
    /// compositor's.
    pub fn count_frame(&mut self) {
        (self.frames, self.since) = (self.frames + 1, None);
    }

    pub fn visibility(&mut self, now: Instant) -> Visibility {
        if self.frames >= FRAMES {
            Visibility::Shown
        } else if now - *self.since.get_or_insert(now) >= PATIENCE {
            Visibility::OutOfSight
        } else {
            Visibility::Unknown
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_out_of_sight_only_if_its_frames_stop() {
        let start = Instant::now();
        for (frames, outcome) in [(1, Visibility::OutOfSight), (2, Visibility::Shown)] {
            let mut raising = Raising::default();
            for slow_frame in 0..frames {
                assert_eq!(raising.visibility(start + PATIENCE * slow_frame), Visibility::Unknown);
                raising.count_frame();
            }
            raising.visibility(start + PATIENCE * frames);
            assert_eq!(raising.visibility(start + PATIENCE * (frames + 1)), outcome);
        }
    }
}
