//! Reads and writes the files that the user has chosen or dropped, on a desktop and in a browser.

use std::path::PathBuf;

use super::{ServiceError, ask, ask_for_good};
use crate::ui::{Task, Ui};

/// Reads a file from a [`FileDialog`](super::FileDialog) or from
/// [`FilesDropped`](crate::FilesDropped). One of over `limit` bytes is
/// [refused](ServiceError::Refused) unread.
///
/// In a browser those paths end in the file's name, and only this function can read them.
pub fn read_file(
    ui: &mut Ui,
    path: impl Into<PathBuf>,
    limit: u64,
    done: impl FnOnce(&mut Ui, Result<Vec<u8>, ServiceError>) + 'static,
) -> Task {
    let path = path.into();
    ask(ui, move |services| services.read_file(path, limit), done)
}

/// Writes a file, such as one from [`FileDialog::save`](super::FileDialog::save), even if the
/// caller's view ends first. If it fails, what was in the file is still there.
///
/// A browser downloads it under the path's last name, and does not say whether the user kept it.
pub fn write_file(
    ui: &mut Ui,
    path: impl Into<PathBuf>,
    bytes: impl Into<Vec<u8>>,
    done: impl FnOnce(&mut Ui, Result<(), ServiceError>) + 'static,
) {
    let (path, bytes) = (path.into(), bytes.into());
    ask_for_good(ui, |services| services.write_file(path, bytes), done);
}
