//! File dialogs on macOS and Windows.

use std::path::PathBuf;
use std::sync::Weak;

use winit::window::Window;

use crate::driver::{DialogKind, DialogRequest};
use crate::system::ServiceError;

pub(super) async fn show(
    request: DialogRequest,
    parent: Weak<Window>,
) -> Result<Vec<PathBuf>, ServiceError> {
    let DialogRequest { kind, title, folder, name, filters } = request;
    let add = |dialog: rfd::AsyncFileDialog, (name, extensions): (String, Vec<String>)| {
        dialog.add_filter(name, &extensions)
    };
    let mut dialog = filters.into_iter().fold(rfd::AsyncFileDialog::new(), add);
    dialog = title.into_iter().fold(dialog, rfd::AsyncFileDialog::set_title);
    dialog = folder.into_iter().fold(dialog, rfd::AsyncFileDialog::set_directory);
    dialog = name.into_iter().fold(dialog, rfd::AsyncFileDialog::set_file_name);
    dialog =
        parent.upgrade().into_iter().fold(dialog, |dialog, parent| dialog.set_parent(&*parent));
    let chosen = match kind {
        DialogKind::Open => Vec::from_iter(dialog.pick_file().await),
        DialogKind::OpenSeveral => dialog.pick_files().await.unwrap_or_default(),
        DialogKind::Save => Vec::from_iter(dialog.save_file().await),
        DialogKind::Folder => Vec::from_iter(dialog.pick_folder().await),
    };
    Ok(chosen.into_iter().map(PathBuf::from).collect())
}
