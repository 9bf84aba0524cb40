//! Whose habits the keyboard follows. A build for browsers learns that only when it runs.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Modifiers;

static IS_BROWSER_ON_MAC: AtomicBool = AtomicBool::new(false);

/// The conventions of a system's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keymap {
    /// Those of Windows and Linux.
    Pc,
    /// Those of macOS.
    Mac,
    /// As `Mac`, in a build whose [`Modifiers::COMMAND`] is `CONTROL`. So the Command key counts as
    /// `CONTROL`, and the Control key as `META`.
    BrowserOnMac,
}

impl Keymap {
    /// The one in use.
    pub fn current() -> Self {
        if cfg!(target_os = "macos") {
            Self::Mac
        } else if cfg!(target_family = "wasm") && IS_BROWSER_ON_MAC.load(Ordering::Relaxed) {
            Self::BrowserOnMac
        } else {
            Self::Pc
        }
    }

    /// Says that the browser runs on an Apple device. Call it before the app builds its views.
    pub fn use_browser_on_mac() {
        IS_BROWSER_ON_MAC.store(true, Ordering::Relaxed);
    }

    /// Whether Option types, and text has the keys of a Mac.
    pub fn is_mac(self) -> bool {
        self != Self::Pc
    }

    /// Turns the modifiers that are written on the keys into those that they count as, or back.
    pub fn exchange(self, held: Modifiers) -> Modifiers {
        let (control, meta) = (Modifiers::CONTROL, Modifiers::META);
        match (self, held.contains(control), held.contains(meta)) {
            (Self::BrowserOnMac, true, false) => held.without(control) | meta,
            (Self::BrowserOnMac, false, true) => held.without(meta) | control,
            _ => held,
        }
    }
}
