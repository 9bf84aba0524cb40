use std::fmt;

use crate::render::RenderError;

/// Why an app could not run.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no display, or it refused a window.
    #[error(
        "cannot open a window: {0}\nOn Linux, check that DISPLAY or WAYLAND_DISPLAY is set. X11 \
         also needs libxkbcommon-x11-0, libxcursor1 and libxi6."
    )]
    Window(String),
    /// There is no usable graphics device.
    #[error(transparent)]
    Render(#[from] RenderError),
}

impl Error {
    pub(super) fn window(cause: impl fmt::Display) -> Self {
        Self::Window(cause.to_string())
    }
}

/// The message alone, since this is what `main` prints when it returns an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
