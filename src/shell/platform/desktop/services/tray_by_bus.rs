//! The tray icon on Linux, as a StatusNotifierItem. `tray-icon` would hold up the UI while it
//! connects, and say nothing where there is no tray.

use std::rc::Rc;

use futures_util::lock::Mutex;
use ksni::menu::{CheckmarkItem, MenuItem, StandardItem};
use ksni::{Handle, TrayMethods};

use crate::driver::{Answer, TrayItem, TrayRequest};
use crate::shell::window_options::icon_pixels;
use crate::system::ServiceError;

/// The async lock makes updates wait until the icon has been registered.
#[derive(Default)]
pub(super) struct SystemTray(Rc<Mutex<Option<Handle<Shown>>>>);

struct Shown {
    request: TrayRequest,
    icon: ksni::Icon,
}

impl SystemTray {
    pub fn set(&self, request: Option<TrayRequest>) -> Answer<()> {
        let handle = self.0.clone();
        Box::pin(async move {
            let mut handle = handle.lock().await;
            match (request.map(Shown::new).transpose()?, &*handle) {
                (Some(new), Some(handle)) => _ = handle.update(|shown| *shown = new).await,
                (Some(new), None) => {
                    let missing =
                        |error| ServiceError::Missing(format!("this desktop has no tray: {error}"));
                    *handle = Some(new.spawn().await.map_err(missing)?);
                }
                (None, _) => _ = handle.take().map(|handle| handle.shutdown()),
            }
            Ok(())
        })
    }
}

impl Shown {
    fn new(request: TrayRequest) -> Result<Self, ServiceError> {
        let mut data = icon_pixels(&request.icon).map_err(ServiceError::Refused)?;
        // StatusNotifierItem takes ARGB, not RGBA.
        data.chunks_exact_mut(4).for_each(|pixel| pixel.rotate_right(1));
        let (width, height) = (request.icon.width() as i32, request.icon.height() as i32);
        Ok(Self { request, icon: ksni::Icon { width, height, data } })
    }
}

impl ksni::Tray for Shown {
    fn id(&self) -> String {
        let program = std::env::current_exe().unwrap_or_default();
        program.file_name().map_or("app".into(), |name| name.to_string_lossy().into())
    }

    fn title(&self) -> String {
        self.request.tooltip.clone()
    }

    fn tool_tip(&self) -> ksni::ToolTip {
        ksni::ToolTip { title: self.title(), ..Default::default() }
    }

    fn icon_pixmap(&self) -> Vec<ksni::Icon> {
        vec![self.icon.clone()]
    }

    fn activate(&mut self, _: i32, _: i32) {
        (self.request.choose)(None);
    }

    fn menu(&self) -> Vec<MenuItem<Self>> {
        let items = self.request.items.iter().enumerate().map(|(index, item)| {
            let choose = self.request.choose.clone();
            let activate = Box::new(move |_: &mut Self| choose(Some(index)));
            // One underscore would mark a mnemonic.
            let literal = |text: &str| text.replace('_', "__");
            match item {
                TrayItem::Command(text) => {
                    StandardItem { label: literal(text), activate, ..Default::default() }.into()
                }
                &TrayItem::Check(ref text, checked) => {
                    CheckmarkItem { label: literal(text), checked, activate, ..Default::default() }
                        .into()
                }
                TrayItem::Separator => MenuItem::Separator,
            }
        });
        items.collect()
    }
}
