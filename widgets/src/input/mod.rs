//! What the user does, as a window receives it and as widgets are told of it.

mod event;
mod focus;
mod key;
mod keyboard;
mod pointer;

pub use event::{Action, Event, Input, Pointer, PointerButton, Preedit, TextSelection};
pub use event::{Blurred, Changed, Clicked, Closed, Focused, Scrolled};
pub(crate) use focus::{Focus, Way};
pub use key::{Key, KeyPress, Modifiers, Shortcut};
pub(crate) use pointer::PointerState;
