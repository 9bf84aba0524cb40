//! File dialogs on Linux. `rfd` would report a missing portal as if the user had cancelled.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::Weak;

use ashpd::desktop::ResponseError;
use ashpd::desktop::file_chooser::{FileFilter, SelectedFiles};
use ashpd::{Error, WindowIdentifier};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use crate::driver::{DialogKind, DialogRequest};
use crate::system::ServiceError;

pub(super) async fn show(
    request: DialogRequest,
    parent: Weak<Window>,
) -> Result<Vec<PathBuf>, ServiceError> {
    match ask(request, identify(parent).await).await {
        Ok(chosen) => chosen.uris().iter().map(|uri| path_of(uri.as_str())).collect(),
        // GTK's portal answers `Other` when its dialog is closed, as by Escape.
        Err(Error::Response(ResponseError::Cancelled | ResponseError::Other)) => Ok(Vec::new()),
        Err(
            error @ (Error::PortalNotFound(_)
            | Error::Zbus(_)
            | Error::Portal(ashpd::PortalError::ZBus(_))),
        ) => Err(ServiceError::Missing(format!(
            "cannot show a file dialog: it needs xdg-desktop-portal and a backend of that ({error})"
        ))),
        Err(error) => Err(ServiceError::Failed(format!("cannot show a file dialog: {error}"))),
    }
}

async fn identify(parent: Weak<Window>) -> Option<WindowIdentifier> {
    let window = parent.upgrade()?;
    let (own, display) = (window.window_handle().ok()?, window.display_handle().ok()?);
    WindowIdentifier::from_raw_handle(&own.as_raw(), Some(&display.as_raw())).await
}

async fn ask(
    request: DialogRequest,
    parent: Option<WindowIdentifier>,
) -> Result<SelectedFiles, Error> {
    let DialogRequest { kind, title, folder, name, filters } = request;
    let filters = filters.iter().map(|(name, extensions)| {
        extensions
            .iter()
            .fold(FileFilter::new(name), |filter, extension| filter.glob(&glob(extension)))
    });
    let sent = match kind {
        DialogKind::Save => {
            let dialog = SelectedFiles::save_file().current_name(name.as_deref()).filters(filters);
            let dialog = dialog
                .title(title.as_deref().unwrap_or("Save"))
                .current_folder::<PathBuf>(folder)?;
            dialog.identifier(parent).modal(true).send().await
        }
        _ => {
            let dialog = SelectedFiles::open_file().filters(filters);
            let dialog = dialog
                .multiple(kind == DialogKind::OpenSeveral)
                .directory(kind == DialogKind::Folder);
            let dialog = dialog
                .title(title.as_deref().unwrap_or("Open"))
                .current_folder::<PathBuf>(folder)?;
            dialog.identifier(parent).modal(true).send().await
        }
    };
    sent?.response()
}

/// Matches an extension in any case, as the other systems do.
fn glob(extension: &str) -> String {
    let either = |letter: char| match letter.is_ascii_alphabetic() {
        true => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
        false => letter.into(),
    };
    match extension {
        "*" => "*".into(),
        _ => format!("*.{}", extension.chars().map(either).collect::<String>()),
    }
}

fn path_of(uri: &str) -> Result<PathBuf, ServiceError> {
    let remote = || ServiceError::Failed(format!("{uri} is not a file on this machine"));
    let path =
        uri.strip_prefix("file://").filter(|path| path.starts_with('/')).ok_or_else(remote)?;
    Ok(OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into())
}
