//! Runs work that would block the UI on a pool of threads.

use std::panic::{AssertUnwindSafe, catch_unwind};

use cloisonne_core::{Task, Ui, log_error};

/// Lets a [`Ui`] run blocking work, such as reading a file, off its own thread.
pub trait SpawnBlocking {
    /// Runs `work` on another thread, and then `done` on the UI's with the result. The task ends as
    /// one from [`Ui::spawn`] does: `done` is then not called, though work that has begun runs on.
    ///
    /// If `work` panics, that is logged, and `done` is not called. A page in a browser has one thread,
    /// so there `work` blocks it.
    fn spawn_blocking<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        done: impl FnOnce(&mut Ui, T) + 'static,
    ) -> Task;
}

impl SpawnBlocking for Ui {
    #[track_caller]
    fn spawn_blocking<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        done: impl FnOnce(&mut Ui, T) + 'static,
    ) -> Task {
        let (work, caller) =
            (|| catch_unwind(AssertUnwindSafe(work)), std::panic::Location::caller());
        #[cfg(not(target_family = "wasm"))]
        let result = blocking::unblock(work);
        #[cfg(target_family = "wasm")]
        let result = async move { work() };
        self.spawn(result, move |ui, result| match result {
            Ok(result) => done(ui, result),
            Err(_) => log_error(format_args!("the work that was spawned at {caller} panicked")),
        })
    }
}
