//! Follows the user's wishes for contrast and motion. winit reports only the colour scheme.

use mundy::{Interest, Preferences, Subscription};

use crate::{Poster, driver};

/// Subscribes to the preferences. Call this on the main thread.
pub(super) fn follow(app: Poster) -> Subscription {
    Preferences::subscribe(
        Interest::Contrast | Interest::ReducedMotion,
        move |wanted: Preferences| {
            app.post(move |ui| {
                // Windows has themes of the user's own colours, which are all of high contrast.
                driver::set_high_contrast(
                    ui,
                    wanted.contrast.is_more() || wanted.contrast.is_custom(),
                );
                driver::set_reduced_motion(ui, wanted.reduced_motion.is_reduce());
            });
        },
    )
}
