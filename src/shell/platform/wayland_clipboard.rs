//! The clipboard of the app's own Wayland connection, which needs no protocol that GNOME lacks.

use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use crate::host::Clipboard;

pub(super) struct WaylandClipboard {
    // Dropped before the display that it borrows.
    clipboard: smithay_clipboard::Clipboard,
    _display: OwnedDisplayHandle,
}

impl WaylandClipboard {
    /// `None` unless the display is Wayland's.
    pub fn of(display: OwnedDisplayHandle) -> Option<Self> {
        let RawDisplayHandle::Wayland(raw) = display.display_handle().ok()?.as_raw() else {
            return None;
        };
        #[expect(
            unsafe_code,
            reason = "the display must outlive the clipboard, and is kept with it"
        )]
        let clipboard = unsafe { smithay_clipboard::Clipboard::new(raw.display.as_ptr()) };
        Some(Self { clipboard, _display: display })
    }
}

impl Clipboard for WaylandClipboard {
    fn text(&mut self) -> Option<String> {
        self.clipboard.load().ok()
    }

    fn set_text(&mut self, text: &str) {
        self.clipboard.store(text);
    }

    fn primary_text(&mut self) -> Option<String> {
        self.clipboard.load_primary().ok()
    }

    fn set_primary_text(&mut self, text: &str) {
        self.clipboard.store_primary(text);
    }
}
