//! Short texts that outlast the app, each under a name.

use super::seam::{Answer, Services, StorageKey};
use super::{ServiceError, ask};
use crate::ui::{Task, Ui};

/// The most bytes that [`store`] keeps under one name.
pub const MAX_STORED: usize = 1 << 20;

const MAX_NAME: usize = 64;

/// Gives the text that was last [stored](store) under a name, in this run of the app or an earlier
/// one. The user can change or damage it, so check it as any input.
pub fn load(
    ui: &mut Ui,
    name: &str,
    done: impl FnOnce(&mut Ui, Result<Option<String>, ServiceError>) + 'static,
) -> Task {
    let key = key(ui, name);
    ask(ui, |services| key.map_or_else(refuse, |key| services.load(key)), done)
}

/// Keeps a text for later runs of the app, or with `None` forgets it. That happens even if the
/// caller's view ends first. A name has up to 64 of `a-z`, `0-9`, `-` and `_`, and a text up to
/// [`MAX_STORED`] bytes.
///
/// A browser keeps it in the site's local storage. A desktop keeps it in a file, which needs the
/// cargo feature `storage` and an [app id](crate::WindowOptions::app_id).
pub fn store(
    ui: &mut Ui,
    name: &str,
    text: Option<&str>,
    done: impl FnOnce(&mut Ui, Result<(), ServiceError>) + 'static,
) {
    let request = match text.map_or(0, str::len) {
        ..=MAX_STORED => key(ui, name).map(|key| (key, text.map(String::from))),
        _ => Err(format!("cannot store {name:?}: it is over the limit of {MAX_STORED} bytes")),
    };
    let question = |services: &dyn Services| {
        request.map_or_else(refuse, |(key, text)| services.store(key, text))
    };
    super::ask_for_good(ui, question, done);
}

fn refuse<T: 'static>(reason: String) -> Answer<T> {
    Box::pin(async { Err(ServiceError::Refused(reason)) })
}

/// A name is also that of a file, on systems that ignore case.
fn key(ui: &Ui, name: &str) -> Result<StorageKey, String> {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if !(1..=MAX_NAME).contains(&name.len()) || !name.bytes().all(is_allowed) {
        return Err(format!(
            "{name:.80?} cannot name a stored text: use 1 to {MAX_NAME} of a-z, 0-9, - and _"
        ));
    }
    let mut windows = [ui.main_window()].into_iter().chain(ui.window_ids());
    let app_id = windows.find_map(|window| ui.window_options(window)?.app_id.clone());
    Ok(StorageKey { app_id, name: name.into() })
}
