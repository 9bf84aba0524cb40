use std::fmt::Display;

#[cfg(any(test, feature = "probe"))]
thread_local! {
    pub(crate) static LOGGED: std::cell::RefCell<Vec<String>> = Default::default();
}

/// Reports a fault that the app has come through, such as a misspelt property.
///
/// It goes to the app's `tracing` subscriber. Where none takes errors, it goes to standard error.
pub fn log_error(error: impl Display) {
    #[cfg(any(test, feature = "probe"))]
    LOGGED.with_borrow_mut(|logged| logged.push(error.to_string()));
    if tracing::enabled!(tracing::Level::ERROR) {
        tracing::error!("{error}");
    } else {
        eprintln!("cloisonne: {error}");
    }
}
