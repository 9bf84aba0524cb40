//! The tray icon on macOS and Windows.

use std::cell::RefCell;
use std::error::Error;

use tray_icon::menu::{Menu, PredefinedMenuItem};
use tray_icon::{Icon, MouseButton, MouseButtonState, TrayIcon, TrayIconEvent};

use crate::driver::{Answer, TrayItem, TrayRequest};
use crate::shell::platform::menu_events::Route;
use crate::shell::window_options::icon_pixels;
use crate::system::ServiceError;

/// The route of a click on the icon itself.
const ICON: &str = "tray-icon";

#[derive(Default)]
pub(super) struct SystemTray(RefCell<Option<TrayIcon>>);

impl SystemTray {
    pub fn set(&self, request: Option<TrayRequest>) -> Answer<()> {
        let failed = |error| ServiceError::Failed(format!("cannot show a tray icon: {error}"));
        let outcome = match request {
            Some(request) => icon_pixels(&request.icon)
                .map_err(ServiceError::Refused)
                .and_then(|pixels| self.show(request, pixels).map_err(failed)),
            None => {
                self.0.take();
                Ok(())
            }
        };
        Box::pin(std::future::ready(outcome))
    }

    fn show(&self, request: TrayRequest, pixels: Vec<u8>) -> Result<(), Box<dyn Error>> {
        let TrayRequest { icon, tooltip, items, choose } = request;
        let (menu, choose_item) = (Menu::new(), choose.clone());
        let route = Route::new("tray", move |index| choose_item(Some(index)));
        for (index, item) in items.iter().enumerate() {
            match item {
                TrayItem::Command(text) => menu.append(&route.item(index, text, true)),
                TrayItem::Check(text, checked) => {
                    menu.append(&route.check_item(index, text, true, *checked))
                }
                TrayItem::Separator => menu.append(&PredefinedMenuItem::separator()),
            }?;
        }
        // tray-icon keeps the first handler that is set, so the handler looks up the latest route.
        Route::new(ICON, move |_| choose(None));
        TrayIconEvent::set_event_handler(Some(|event| {
            use {MouseButton::Left, MouseButtonState::Up};
            if let TrayIconEvent::Click { button: Left, button_state: Up, .. } = event {
                Route::choose(ICON, 0);
            }
        }));
        let icon = Icon::from_rgba(pixels, icon.width(), icon.height())?;
        match &mut *self.0.borrow_mut() {
            Some(shown) => {
                shown.set_menu(Some(Box::new(menu)));
                shown.set_icon(Some(icon))?;
                shown.set_tooltip(Some(tooltip))?;
            }
            none => {
                let new = TrayIcon::builder()
                    .with_menu(Box::new(menu))
                    .with_icon(icon)
                    .with_tooltip(tooltip);
                *none = Some(new.with_menu_on_left_click(cfg!(target_os = "macos")).build()?);
            }
        }
        Ok(())
    }
}
