use crate::host::Clipboard;

/// The system's clipboard. Where there is none, text can still be copied within the app.
#[derive(Default)]
pub struct SystemClipboard {
    /// Opened at first use, and then kept: on Linux, copied text is lost when this handle is
    /// dropped.
    system: Option<arboard::Clipboard>,
    private: Option<String>,
}

impl SystemClipboard {
    /// A clipboard that connects when it is first used.
    pub fn new() -> Self {
        Self::default()
    }

    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.system.is_none() {
            let opened = arboard::Clipboard::new();
            self.system = opened.inspect_err(|error| tracing::warn!("no clipboard: {error}")).ok();
        }
        self.system.as_mut()
    }
}

/// On Wayland, arboard waits for the owner with no limit. All its handles share one clipboard.
#[cfg(target_os = "linux")]
fn read(kind: arboard::LinuxClipboardKind) -> Option<String> {
    use arboard::GetExtLinux;
    crate::shell::platform::time_limit::read_in_time(move || {
        arboard::Clipboard::new().ok()?.get().clipboard(kind).text().ok()
    })
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        match self.system() {
            #[cfg(target_os = "linux")]
            Some(_) => read(arboard::LinuxClipboardKind::Clipboard),
            #[cfg(not(target_os = "linux"))]
            Some(system) => system.get_text().ok(),
            None => self.private.text(),
        }
    }

    fn set_text(&mut self, text: &str) {
        match self.system().map(|system| system.set_text(text)) {
            Some(Ok(())) => {}
            Some(Err(error)) => tracing::warn!("cannot copy: {error}"),
            None => self.private.set_text(text),
        }
    }

    #[cfg(target_os = "linux")]
    fn primary_text(&mut self) -> Option<String> {
        self.system()?;
        read(arboard::LinuxClipboardKind::Primary)
    }

    #[cfg(target_os = "linux")]
    fn set_primary_text(&mut self, text: &str) {
        use arboard::{LinuxClipboardKind::Primary, SetExtLinux};
        // Only a debug message: some compositors have no primary selection, and the user did not
        // ask to copy.
        if let Some(Err(error)) =
            self.system().map(|system| system.set().clipboard(Primary).text(text))
        {
            tracing::debug!("cannot offer the selection: {error}");
        }
    }
}
