//! Of the system's services, a page has only links.

use std::future::ready;
use std::path::PathBuf;
use std::sync::Arc;

use winit::window::Window;

use super::{Platform, System, dom};
use crate::driver::{Answer, DialogRequest, MenuBarRequest, Services, TrayRequest};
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

    fn choose_files(&self, _: DialogRequest, _: WindowId) -> Answer<Vec<PathBuf>> {
        missing("show a file dialog")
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
