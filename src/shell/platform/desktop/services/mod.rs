//! The system's services, each behind its cargo feature.

#[cfg(feature = "clipboard-images")]
mod clipboard_images;
#[cfg(feature = "file-dialogs")]
mod dialog_request;
#[cfg(feature = "file-dialogs")]
#[cfg_attr(target_os = "linux", path = "dialogs_by_portal.rs")]
mod dialogs;
mod disk;
#[cfg(feature = "storage")]
mod storage;
#[cfg(feature = "tray")]
#[cfg_attr(target_os = "linux", path = "tray_by_bus.rs")]
mod tray;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;

use rustc_hash::FxHashMap;
use winit::window::Window;

use crate::driver::{self, Services};
use crate::shell::platform::{Platform, System};
use crate::system::ServiceError;
use crate::{WindowId, files};

#[derive(Default)]
pub(in crate::shell) struct SystemServices {
    windows: RefCell<FxHashMap<WindowId, Weak<Window>>>,
    disk: disk::Disk,
    #[cfg(feature = "clipboard-images")]
    images: clipboard_images::ClipboardImages,
    #[cfg(feature = "tray")]
    tray: tray::SystemTray,
}

impl SystemServices {
    pub fn introduce(&self, id: WindowId, window: &Arc<Window>) {
        let mut windows = self.windows.borrow_mut();
        windows.retain(|_, window| window.strong_count() > 0);
        windows.insert(id, Arc::downgrade(window));
    }
}

/// Does blocking work on a thread of its own.
#[cfg(any(feature = "clipboard-images", feature = "links"))]
fn on_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ServiceError> + Send + 'static,
) -> driver::Answer<T> {
    spawn(work).1
}

fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ServiceError> + Send + 'static,
) -> (JoinHandle<()>, driver::Answer<T>) {
    let (sender, answer) = futures_channel::oneshot::channel();
    let thread = std::thread::spawn(move || _ = sender.send(work()));
    let panicked = |_| Err(ServiceError::Failed("the service panicked".into()));
    (thread, Box::pin(async move { answer.await.unwrap_or_else(panicked) }))
}

impl Services for SystemServices {
    fn set_menu_bar(&self, request: driver::MenuBarRequest) -> driver::Answer<()> {
        Box::pin(std::future::ready(System::set_menu_bar(request)))
    }

    #[cfg(feature = "file-dialogs")]
    fn choose_files(
        &self,
        dialog: driver::DialogRequest,
        parent: WindowId,
    ) -> driver::Answer<Vec<PathBuf>> {
        let parent = self.windows.borrow().get(&parent).cloned().unwrap_or_default();
        let dialog = dialog_request::adapt(dialog, dialog_request::Filters::OF_SYSTEM);
        Box::pin(async { dialogs::show(dialog?, parent).await })
    }

    fn read_file(&self, path: PathBuf, limit: u64) -> driver::Answer<Vec<u8>> {
        self.disk.in_turn(move || {
            files::read(&path, limit).map_err(|error| driver::file_error("read", &path, &error))
        })
    }

    fn write_file(&self, path: PathBuf, bytes: Vec<u8>) -> driver::Answer<()> {
        self.disk.in_turn(move || {
            files::write(&path, bytes).map_err(|error| driver::file_error("write", &path, &error))
        })
    }

    #[cfg(feature = "storage")]
    fn load(&self, key: driver::StorageKey) -> driver::Answer<Option<String>> {
        self.disk.in_turn(move || storage::load(&key))
    }

    #[cfg(feature = "storage")]
    fn store(&self, key: driver::StorageKey, text: Option<String>) -> driver::Answer<()> {
        self.disk.in_turn(move || storage::store(&key, text.as_deref()))
    }

    #[cfg(feature = "links")]
    fn open_link(&self, link: String) -> driver::Answer<()> {
        use crate::system::ServiceError::{Failed, Missing};
        on_thread(move || {
            // On Windows, `that` starts PowerShell, and only `that_detached` asks the shell directly.
            let opened = if cfg!(windows) { open::that_detached(&link) } else { open::that(&link) };
            opened.map_err(|error| match error.kind() {
                std::io::ErrorKind::NotFound if cfg!(target_os = "linux") => {
                    Missing("cannot open a link: no program opens links; install xdg-utils".into())
                }
                _ => Failed(format!("cannot open a link: {error}")),
            })
        })
    }

    #[cfg(feature = "clipboard-images")]
    fn copy_image(&self, image: crate::Image) -> driver::Answer<()> {
        let images = self.images.clone();
        on_thread(move || images.copy(&image))
    }

    #[cfg(feature = "clipboard-images")]
    fn paste_image(&self) -> driver::Answer<Option<crate::Image>> {
        let images = self.images.clone();
        on_thread(move || images.paste())
    }

    #[cfg(feature = "tray")]
    fn set_tray(&self, tray: Option<driver::TrayRequest>) -> driver::Answer<()> {
        self.tray.set(tray)
    }
}
