//! What Linux, macOS and Windows have in common.

mod clipboard;
mod services;

pub use clipboard::SystemClipboard;
pub(in crate::shell) use services::SystemServices;
