//! Real windows: the event loop, and the pieces of it that an app with its own loop needs.

mod app;
mod bridge;
mod dead_keys;
mod early_device;
mod error;
mod event_loop;
mod file_drops;
mod graphics;
mod keys;
mod monitors;
mod platform;
mod raising;
mod screen_reader;
mod services;
mod touches;
mod watchdog;
mod window_options;
mod xim;

pub use app::{App, run};
pub use bridge::Bridge;
pub use error::Error;
pub use graphics::Graphics;
pub use platform::SystemClipboard;
pub use services::connect_services;
pub use winit;
