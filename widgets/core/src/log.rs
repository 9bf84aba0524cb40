use std::fmt::Display;
use std::sync::OnceLock;

static CONSOLE: OnceLock<fn(&str)> = OnceLock::new();

#[cfg(any(test, feature = "probe"))]
thread_local! {
    pub(crate) static LOGGED: std::cell::RefCell<Vec<String>> = Default::default();
}

/// Reports a fault that the app has come through, such as a misspelt property.
///
/// It goes to the app's `tracing` subscriber. Where none takes errors, it goes to standard error,
/// or to a browser's console.
pub fn log_error(error: impl Display) {
    log(&error);
}

fn log(error: &dyn Display) {
    #[cfg(any(test, feature = "probe"))]
    LOGGED.with_borrow_mut(|logged| logged.push(error.to_string()));
    if tracing::enabled!(tracing::Level::ERROR) {
        tracing::error!("{error}");
    } else if let Some(console) = CONSOLE.get() {
        console(&format!("cloisonne: {error}"));
    } else {
        eprintln!("cloisonne: {error}");
    }
}

/// Sets, once, what takes the place of standard error.
pub fn set_console(console: fn(&str)) {
    CONSOLE.get_or_init(|| console);
}
