//! A page is handed the clipboard's text when the user pastes, and must ask for it at other times.

use std::cell::{Cell, RefCell};

use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::dom;
use crate::driver::Answer;
use crate::host::Clipboard;
use crate::system::ServiceError;

thread_local! {
    /// What was last copied or pasted in the app.
    static KNOWN: RefCell<Option<String>> = const { RefCell::new(None) };
    /// Whether `KNOWN` came from the last key's paste event, and has yet to be pasted.
    static IS_OFFERED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn offer_paste(text: String) {
    KNOWN.set(Some(text));
    IS_OFFERED.set(true);
}

pub(super) fn forget_paste() {
    IS_OFFERED.set(false);
}

/// The system's clipboard, as far as a browser lets a page see it.
#[derive(Default)]
pub struct SystemClipboard(());

impl SystemClipboard {
    /// A clipboard that connects when it is first used.
    pub fn new() -> Self {
        Self::default()
    }
}

/// The browser's asynchronous clipboard, which a page has only in a secure context.
fn browsers() -> Option<web_sys::Clipboard> {
    Some(dom::window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined())
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        KNOWN.with_borrow(Clone::clone)
    }

    fn set_text(&mut self, text: &str) {
        KNOWN.set(Some(text.into()));
        if let Some(written) =
            browsers().map(|clipboard| JsFuture::from(clipboard.write_text(text)))
        {
            spawn_local(async {
                if let Err(thrown) = written.await {
                    crate::log_error(format_args!("cannot copy: {}", dom::cause(thrown)));
                }
            });
        }
    }

    fn request_text(&mut self) -> Option<Answer<String>> {
        let read = JsFuture::from(browsers().filter(|_| !IS_OFFERED.take())?.read_text());
        Some(Box::pin(async {
            let refused =
                |thrown| ServiceError::Failed(format!("cannot paste: {}", dom::cause(thrown)));
            let text = read.await.map_err(refused)?.as_string().unwrap_or_default();
            KNOWN.set(Some(text.clone()));
            Ok(text)
        }))
    }
}
