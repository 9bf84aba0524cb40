//! Of the system's services, a page has links, the user's files, and local storage.

use std::future::ready;
use std::path::PathBuf;
use std::sync::Arc;

use wasm_bindgen::JsValue;
use web_sys::Storage;
use winit::window::Window;

use super::{Platform, System, dom, files};
use crate::driver::{Answer, DialogRequest, MenuBarRequest, Services, StorageKey, TrayRequest};
use crate::system::ServiceError;
use crate::{Image, WindowId};

#[derive(Default)]
pub(in crate::shell) struct SystemServices(());

impl SystemServices {
    pub fn introduce(&self, _: WindowId, _: &Arc<Window>) {}
}

fn missing<T: 'static>(what: &str) -> Answer<T> {
    Box::pin(ready(Err(ServiceError::Missing(format!("cannot {what} in a browser")))))
}

/// Uses an item of the site's storage, which the user may have turned off or filled.
fn with_storage<T: 'static>(
    verb: &str,
    StorageKey { app_id, name }: StorageKey,
    work: impl FnOnce(&Storage, &str) -> Result<T, JsValue>,
) -> Answer<T> {
    let item = format!("{}/{name}", app_id.as_deref().unwrap_or("cloisonne"));
    let reason = |cause: &str| format!("cannot {verb} {name:?}: {cause}");
    Box::pin(ready(match dom::window().local_storage() {
        Ok(Some(storage)) => {
            work(&storage, &item).map_err(|error| ServiceError::Failed(reason(&dom::cause(error))))
        }
        _ => Err(ServiceError::Missing(reason("the browser lets this site store nothing"))),
    }))
}

impl Services for SystemServices {
    fn open_link(&self, link: String) -> Answer<()> {
        let opened =
            dom::window().open_with_url_and_target_and_features(&link, "_blank", "noopener");
        let failed =
            |thrown| ServiceError::Failed(format!("cannot open a link: {}", dom::cause(thrown)));
        Box::pin(ready(opened.map(drop).map_err(failed)))
    }

    fn set_menu_bar(&self, request: MenuBarRequest) -> Answer<()> {
        Box::pin(ready(System::set_menu_bar(request)))
    }

    fn choose_files(&self, dialog: DialogRequest, _: WindowId) -> Answer<Vec<PathBuf>> {
        Box::pin(files::choose(dialog))
    }

    fn read_file(&self, path: PathBuf, limit: u64) -> Answer<Vec<u8>> {
        Box::pin(files::read(path, limit))
    }

    fn write_file(&self, path: PathBuf, bytes: Vec<u8>) -> Answer<()> {
        Box::pin(ready(files::download(&path, &bytes)))
    }

    fn load(&self, key: StorageKey) -> Answer<Option<String>> {
        with_storage("load", key, Storage::get_item)
    }

    fn store(&self, key: StorageKey, text: Option<String>) -> Answer<()> {
        with_storage("store", key, |storage, item| match text {
            Some(text) => storage.set_item(item, &text),
            None => storage.remove_item(item),
        })
    }

    fn copy_image(&self, _: Image) -> Answer<()> {
        missing("copy an image")
    }

    fn paste_image(&self) -> Answer<Option<Image>> {
        missing("paste an image")
    }

    fn set_tray(&self, _: Option<TrayRequest>) -> Answer<()> {
        missing("show a tray icon")
    }
}
