//! Real windows: the event loop, and the pieces of it that an app with its own loop needs.

mod app;
mod bridge;
mod clipboard;
mod error;
mod event_loop;
mod graphics;
mod keys;
#[cfg(target_os = "linux")]
mod portal;
mod screen_reader;
mod touches;
mod xim;

pub use app::{App, run};
pub use bridge::Bridge;
pub use clipboard::SystemClipboard;
pub use error::Error;
pub use graphics::Graphics;
pub use winit;
