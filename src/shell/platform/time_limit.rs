//! A time limit on pasting, so that a frozen clipboard owner cannot freeze this app too.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How long a paste waits for the program that owns the clipboard.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(2);

/// Runs `read` on a thread of its own. Past the limit, that thread is left to end when it can.
pub(super) fn read_in_time(
    read: impl FnOnce() -> Option<String> + Send + 'static,
) -> Option<String> {
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || sender.send(read()).is_ok());
    let answer = answer.recv_timeout(TIME_LIMIT);
    if answer == Err(RecvTimeoutError::Timeout) {
        crate::log_error(format_args!(
            "cannot paste: the program that owns the clipboard has not answered in {TIME_LIMIT:?}"
        ));
    }
    answer.ok()?
}
