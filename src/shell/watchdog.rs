//! Keeps timers and animation going while the system runs a loop of its own.
//!
//! Windows does so while a window is dragged or resized. It still delivers wakes there, so a thread
//! sends one whenever a turn of our loop is late.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use web_time::Instant;

/// How late a turn may be.
const GRACE: Duration = Duration::from_millis(8);

enum Notice {
    /// A loop turn has run. This holds when the next is due, if one is.
    Turned(Option<Instant>),
    /// Something has happened that needs a turn.
    Due,
}

pub(super) struct Watchdog(Sender<Notice>);

impl Watchdog {
    /// Starts the thread, which ends when the watchdog is dropped.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, notices) = mpsc::channel();
        std::thread::spawn(move || {
            let mut late = None::<Instant>;
            loop {
                let now = Instant::now();
                if late.take_if(|late| *late <= now).is_some() {
                    wake();
                }
                match notices.recv_timeout(late.map_or(Duration::MAX, |late| late - now)) {
                    Ok(Notice::Turned(next)) => {
                        late = next.and_then(|next| next.checked_add(GRACE))
                    }
                    Ok(Notice::Due) => {
                        late = late.into_iter().chain([Instant::now() + GRACE]).min()
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }

    pub fn turned(&self, next: Option<Instant>) {
        _ = self.0.send(Notice::Turned(next));
    }

    pub fn expect_turn(&self) {
        _ = self.0.send(Notice::Due);
    }
}
