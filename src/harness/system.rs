//! The harness's stand-ins for the window manager and the system's services.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;

use cloisonne_core::driver::{self, Answer, DialogRequest, Services, StorageKey};
use cloisonne_core::driver::{TrayItem, TrayRequest, file_error};
use cloisonne_core::kurbo::{Point, Size};
use cloisonne_core::system::FileDialog;
use cloisonne_core::{
    AnyView, Image, Input, Ui, WidgetId, WindowId, WindowMode, WindowOptions, files,
};
use futures_channel::oneshot;

use super::Harness;
use crate::host::{FontSource, Host};

/// The size of a window that is maximised or fills the screen.
const SCREEN: Size = Size::new(1920.0, 1080.0);

#[derive(Default)]
pub(super) struct StandIns {
    dialogs: RefCell<VecDeque<(DialogRequest, oneshot::Sender<Vec<PathBuf>>)>>,
    stored: RefCell<HashMap<String, String>>,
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

    fn read_file(&self, path: PathBuf, limit: u64) -> Answer<Vec<u8>> {
        let read = files::read(&path, limit).map_err(|error| file_error("read", &path, &error));
        Box::pin(async { read })
    }

    fn write_file(&self, path: PathBuf, bytes: Vec<u8>) -> Answer<()> {
        let wrote = files::write(&path, bytes).map_err(|error| file_error("write", &path, &error));
        Box::pin(async { wrote })
    }

    fn load(&self, key: StorageKey) -> Answer<Option<String>> {
        ready(self.stored.borrow().get(&key.name).cloned())
    }

    fn store(&self, key: StorageKey, text: Option<String>) -> Answer<()> {
        match text {
            Some(text) => self.stored.borrow_mut().insert(key.name, text),
            None => self.stored.borrow_mut().remove(&key.name),
        };
        ready(())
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

    /// The text that the app has [stored](crate::system::store) under a name.
    pub fn stored(&self, name: &str) -> Option<String> {
        self.system.stored.borrow().get(name).cloned()
    }

    /// Follows a link within the running app, such as `#settings`, as a browser's user would.
    pub fn visit(&mut self, link: &str) {
        self.edit(|ui| ui.push_address(ui.address().join(link)));
    }

    /// Ends the app without asking its vetoes, and starts it again as [`Harness::new`] does, with
    /// its address and its stored texts.
    pub fn reload<V: Into<AnyView>>(&mut self, build: impl FnOnce(&mut Ui) -> V) {
        let address = self.ui().address().clone();
        let host = Host::new(FontSource::BuiltIn, WindowOptions::new("Test"), |ui| {
            driver::report_address(ui, address);
            build(ui)
        });
        let stored = self.system.stored.clone();
        *self = Self::with_stand_ins(host, StandIns { stored, ..StandIns::default() });
    }

    /// Asks the app's [vetoes](Ui::on_close_request) as a browser does before it closes, reloads or
    /// leaves the page, and says whether they all agree. The app goes on running.
    pub fn may_unload(&mut self) -> bool {
        self.edit(driver::may_unload)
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
