//! The system's services: files and their dialogs, stored texts, the address, links, images on the
//! clipboard, a tray icon and a menu bar.
//!
//! No service blocks. Each calls `done` later, unless the request has ended first, as a [`Task`]
//! made in the same place would.

mod address;
mod file_dialog;
pub(super) mod history;
mod link;
mod menu_bar;
#[allow(missing_docs, reason = "it is reached only through the driver")]
pub(super) mod seam;
mod storage;
mod tray;
mod user_files;

pub use address::Address;
pub use file_dialog::FileDialog;
pub use menu_bar::offer_menu_bar;
pub use storage::{MAX_STORED, load, store};
pub use tray::Tray;
pub(super) use tray::TrayHandlers;
pub use user_files::{read_file, write_file};

use super::{Task, Ui};
use crate::display::Image;
use seam::{Answer, Services};

/// Why a service of the system did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ServiceError {
    /// This desktop, or this build of the app, lacks the service.
    #[error("{0}")]
    Missing(String),
    /// The service is there, and failed.
    #[error("{0}")]
    Failed(String),
    /// What was asked for is not allowed.
    #[error("{0}")]
    Refused(String),
}

/// Systems take titles and labels as C strings.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Calls a service once the running code has returned, so that a shell can install its services
/// first.
fn ask<T: 'static>(
    ui: &mut Ui,
    question: impl FnOnce(&dyn Services) -> Answer<T> + 'static,
    done: impl FnOnce(&mut Ui, Result<T, ServiceError>) + 'static,
) -> Task {
    let slot = ui.services.clone();
    let answer = async move {
        let services = slot.borrow().clone();
        question(&*services).await
    };
    ui.spawn(answer, done)
}

/// As [`ask`], for work that must not be lost. Only `done` ends with the caller.
fn ask_for_good<T: 'static>(
    ui: &mut Ui,
    question: impl FnOnce(&dyn Services) -> Answer<T> + 'static,
    done: impl FnOnce(&mut Ui, Result<T, ServiceError>) + 'static,
) {
    let (sender, answer) = futures_channel::oneshot::channel();
    let pass_on = |_: &mut Ui, outcome| {
        if let Err(Err(unheard)) = sender.send(outcome) {
            crate::log_error(unheard);
        }
    };
    ui.detached(|ui| ask(ui, question, pass_on));
    ui.spawn(answer, |ui, outcome| {
        if let Ok(outcome) = outcome {
            done(ui, outcome);
        }
    });
}

/// Opens a link in the user's browser or mail program. It must start with `https://`, `http://`,
/// `mailto:` or `tel:`, and a mail link may not attach a file. On a desktop it needs the cargo feature
/// `links`.
pub fn open_link(
    ui: &mut Ui,
    link: &str,
    done: impl FnOnce(&mut Ui, Result<(), ServiceError>) + 'static,
) -> Task {
    match link::checked(link) {
        Ok(link) => ask(ui, move |services| services.open_link(link), done),
        Err(reason) => ui.spawn(async { Err(ServiceError::Refused(reason)) }, done),
    }
}

/// Puts an image on the clipboard. It needs the cargo feature `clipboard-images`.
pub fn copy_image(
    ui: &mut Ui,
    image: Image,
    done: impl FnOnce(&mut Ui, Result<(), ServiceError>) + 'static,
) -> Task {
    ask(ui, |services| services.copy_image(image), done)
}

/// Gives the image on the clipboard, if it holds one. It needs the cargo feature
/// `clipboard-images`.
pub fn paste_image(
    ui: &mut Ui,
    done: impl FnOnce(&mut Ui, Result<Option<Image>, ServiceError>) + 'static,
) -> Task {
    ask(ui, |services| services.paste_image(), done)
}
