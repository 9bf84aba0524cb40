//! The harness's stand-ins for the window manager and the system's services.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use cloisonne_core::driver::{self, Answer, DialogRequest, Services, TrayItem, TrayRequest};
use cloisonne_core::kurbo::{Point, Size};
use cloisonne_core::system::FileDialog;
use cloisonne_core::{Image, Input, WidgetId, WindowId, WindowMode};
use futures_channel::oneshot;

use super::Harness;

/// The size of a window that is maximised or fills the screen.
const SCREEN: Size = Size::new(1920.0, 1080.0);

#[derive(Default)]
pub(super) struct StandIns {
    dialogs: RefCell<VecDeque<(DialogRequest, oneshot::Sender<Vec<PathBuf>>)>>,
    links: RefCell<Vec<String>>,
    image: RefCell<Option<Image>>,
    tray: RefCell<Option<TrayRequest>>,
}

fn ready<T: 'static>(value: T) -> Answer<T> {
    Box::pin(async { Ok(value) })
}

impl Services for StandIns {
    fn choose_files(&self, dialog: DialogRequest, _: WindowId) -> Answer<Vec<PathBuf>> {
        let (sender, answer) = oneshot::channel();
        self.dialogs.borrow_mut().push_back((dialog, sender));
        Box::pin(async { Ok(answer.await.unwrap_or_default()) })
    }

    fn open_link(&self, link: String) -> Answer<()> {
        self.links.borrow_mut().push(link);
        ready(())
    }

    fn copy_image(&self, image: Image) -> Answer<()> {
        self.image.replace(Some(image));
        ready(())
    }

    fn paste_image(&self) -> Answer<Option<Image>> {
        ready(self.image.borrow().clone())
    }

    fn set_tray(&self, tray: Option<TrayRequest>) -> Answer<()> {
        self.tray.replace(tray);
        ready(())
    }
}

fn text_of(item: &TrayItem) -> Option<&str> {
    match item {
        TrayItem::Command(text) | TrayItem::Check(text, _) => Some(text),
        TrayItem::Separator => None,
    }
}

impl Harness {
    /// Gives each window the size, position and mode that the app has asked for.
    pub(super) fn grant_wishes(&mut self) {
        let ui = self.host.ui_mut();
        for window in ui.window_ids() {
            let Some(wanted) = driver::opening_options(ui, window) else { continue };
            if driver::take_wishes(ui, window) == Default::default() {
                continue;
            }
            let (size, position) = match wanted.mode {
                WindowMode::Maximized | WindowMode::FullScreen => (SCREEN, Some(Point::ZERO)),
                _ => (wanted.size.max(wanted.min_size), wanted.position),
            };
            let scale = driver::scale(ui, window);
            let pixels = [size.width, size.height].map(|length| (length * scale).round() as u32);
            driver::resize(ui, window, pixels, scale);
            driver::report_window(ui, window, position, wanted.mode);
            driver::settle_placement(ui, window);
        }
    }

    /// The file dialog that has waited longest for an answer.
    pub fn file_dialog(&self) -> Option<FileDialog> {
        Some(driver::file_dialog(self.system.dialogs.borrow().front()?.0.clone()))
    }

    /// Answers the oldest open file dialog with these files. An empty list cancels the dialog.
    ///
    /// # Panics
    /// If no file dialog is open.
    #[track_caller]
    pub fn choose_files(&mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) {
        let dialog = self.system.dialogs.borrow_mut().pop_front();
        _ = dialog
            .expect("no file dialog is open")
            .1
            .send(paths.into_iter().map(Into::into).collect());
        self.run();
    }

    /// Drags files from another program to the middle of a widget, and drops them there.
    #[track_caller]
    pub fn drop_files(
        &mut self,
        id: impl Into<WidgetId>,
        paths: impl IntoIterator<Item: Into<PathBuf>>,
    ) {
        let at = self.ui().bounds(id).expect("the widget has been removed").center();
        self.input(Input::FilesOver(Some(at)));
        self.input(Input::FilesDropped(at, paths.into_iter().map(Into::into).collect()));
    }

    /// The links that the app has opened.
    pub fn opened_links(&self) -> Vec<String> {
        self.system.links.borrow().clone()
    }

    /// The items in the menu of the tray icon, or `None` if there is no icon.
    pub fn tray_items(&self) -> Option<Vec<String>> {
        Some(
            self.system
                .tray
                .borrow()
                .as_ref()?
                .items
                .iter()
                .filter_map(text_of)
                .map(Into::into)
                .collect(),
        )
    }

    /// Chooses an item in the menu of the tray icon, or with `None` clicks the icon.
    ///
    /// # Panics
    /// If there is no such icon or item.
    #[track_caller]
    pub fn click_tray(&mut self, item: Option<&str>) {
        let tray = self.system.tray.borrow().clone().expect("there is no tray icon");
        let index = tray.items.iter().position(|own| item.is_some() && text_of(own) == item);
        assert_eq!(index.is_some(), item.is_some(), "no {item:?} is among {:?}", tray.items);
        (tray.choose)(index);
        self.run();
    }

    /// From now on, every service of the system is missing.
    pub fn remove_services(&mut self) {
        driver::set_services(self.host.ui_mut(), Rc::new(driver::NoServices));
    }
}
