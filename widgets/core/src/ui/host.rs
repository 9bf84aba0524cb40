//! What a host and its shell tell each other.

use kurbo::Rect;

use super::WindowOptions;
use crate::style::Cursor;

/// Where copied text goes.
pub trait Clipboard {
    /// The text that it holds.
    fn text(&mut self) -> Option<String>;

    /// Replaces what it holds.
    fn set_text(&mut self, text: &str);

    /// The primary selection, which a middle click pastes. By default there is none.
    fn primary_text(&mut self) -> Option<String> {
        None
    }

    /// Replaces the primary selection, where there is one.
    fn set_primary_text(&mut self, _text: &str) {}

    /// Asks for its text, if [`text`](Self::text) may be out of date.
    #[doc(hidden)]
    fn request_text(&mut self) -> Option<super::system::seam::Answer<String>> {
        None
    }
}

/// A clipboard that no other program sees.
impl Clipboard for Option<String> {
    fn text(&mut self) -> Option<String> {
        self.clone()
    }

    fn set_text(&mut self, text: &str) {
        *self = Some(text.to_owned());
    }
}

/// The fonts that text can use, besides those from [`Ui::add_font`](crate::Ui::add_font).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontSource {
    /// The system's, and the built-in one.
    System,
    /// The built-in one alone, which gives the same pixels on every machine.
    BuiltIn,
}

/// What a window should show outside its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowState<'a> {
    /// Its title, and the other options that it opened with.
    pub options: &'a WindowOptions,
    /// The pointer's shape.
    pub cursor: Cursor,
    /// The caret in logical pixels, while input methods should be on.
    pub ime_area: Option<Rect>,
    /// Changes whenever the focus moves.
    pub focus_serial: u64,
    /// Changes whenever the UI has ended a composition by itself, which the input method must drop.
    pub composition_serial: u64,
}
