//! Reads and writes files off the UI's thread, in the order in which they were asked for.

use std::cell::Cell;
use std::thread::JoinHandle;

use crate::driver::Answer;
use crate::system::ServiceError;

#[derive(Default)]
pub(super) struct Disk {
    /// The thread of the last request. Later work waits for it, and so does the end of the app.
    last: Cell<Option<JoinHandle<()>>>,
}

impl Disk {
    pub fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, ServiceError> + Send + 'static,
    ) -> Answer<T> {
        let earlier = self.last.take();
        let (thread, answer) = super::spawn(move || {
            _ = earlier.map(JoinHandle::join);
            work()
        });
        self.last.set(Some(thread));
        answer
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        _ = self.last.take().map(JoinHandle::join);
    }
}
