//! What a shell or the harness implements to bring the system's services.

use std::any::Any;
use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use super::{Address, ServiceError};
use crate::display::Image;
use crate::tree::WindowId;
use crate::ui::input::Shortcut;

pub type Answer<T> = Pin<Box<dyn Future<Output = Result<T, ServiceError>>>>;

pub(in crate::ui) type Slot = Rc<RefCell<Rc<dyn Services>>>;

fn missing<T: 'static>(what: &str, feature: &str) -> Answer<T> {
    let reason = format!(
        "cannot {what}: that needs the cargo feature `{feature}`, and in an event loop of the \
         app's own, `shell::connect_services`"
    );
    Box::pin(async { Err(ServiceError::Missing(reason)) })
}

fn unconnected<T: 'static>(what: &str) -> Answer<T> {
    let reason = format!("cannot {what}: that needs `shell::connect_services`");
    Box::pin(async { Err(ServiceError::Missing(reason)) })
}

/// The error of a service that could not read or write a file, as `verb` says.
pub fn file_error(verb: &str, path: &Path, error: &std::io::Error) -> ServiceError {
    let reason = format!("cannot {verb} {}: {error}", path.display());
    match error.kind() {
        ErrorKind::FileTooLarge => ServiceError::Refused(reason),
        _ => ServiceError::Failed(reason),
    }
}

/// Each service is missing unless it is implemented.
pub trait Services: Any {
    fn choose_files(&self, _: DialogRequest, _parent: WindowId) -> Answer<Vec<PathBuf>> {
        missing("show a file dialog", "file-dialogs")
    }

    fn read_file(&self, _: PathBuf, _limit: u64) -> Answer<Vec<u8>> {
        unconnected("read a file")
    }

    fn write_file(&self, _: PathBuf, _: Vec<u8>) -> Answer<()> {
        unconnected("write a file")
    }

    fn load(&self, _: StorageKey) -> Answer<Option<String>> {
        missing("load a stored text", "storage")
    }

    fn store(&self, _: StorageKey, _: Option<String>) -> Answer<()> {
        missing("store a text", "storage")
    }

    fn open_link(&self, _: String) -> Answer<()> {
        missing("open a link", "links")
    }

    fn copy_image(&self, _: Image) -> Answer<()> {
        missing("copy an image", "clipboard-images")
    }

    fn paste_image(&self) -> Answer<Option<Image>> {
        missing("paste an image", "clipboard-images")
    }

    /// Shows, replaces or removes the app's one tray icon.
    fn set_tray(&self, _: Option<TrayRequest>) -> Answer<()> {
        missing("show a tray icon", "tray")
    }

    /// Replaces the app's menus in a menu bar that belongs to the system.
    fn set_menu_bar(&self, _: MenuBarRequest) -> Answer<()> {
        Box::pin(async { Err(ServiceError::Missing("this system has no menu bar".into())) })
    }
}

/// The addresses that the user can go back and forward to.
pub trait History {
    fn current(&self) -> Address;

    fn push(&mut self, address: Address);

    fn replace(&mut self, address: Address);

    /// A history that moves later reports the address then.
    fn go(&mut self, steps: isize);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StorageKey {
    pub app_id: Option<String>,
    /// It is safe as part of a file's name.
    pub name: String,
}

pub struct NoServices;

impl Services for NoServices {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Open,
    OpenSeveral,
    Save,
    Folder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DialogRequest {
    pub kind: DialogKind,
    pub title: Option<String>,
    pub folder: Option<PathBuf>,
    pub name: Option<String>,
    /// A name, and extensions with no dot.
    pub filters: Vec<(String, Vec<String>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TrayItem {
    Command(String),
    Check(String, bool),
    Separator,
}

#[derive(Clone)]
pub struct TrayRequest {
    pub icon: Image,
    pub tooltip: String,
    pub items: Vec<TrayItem>,
    /// To call, from any thread, with the index of a chosen item, or with none for the icon itself.
    pub choose: Arc<dyn Fn(Option<usize>) + Send + Sync>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SystemMenuItem {
    Command {
        index: usize,
        name: String,
        keys: Option<Shortcut>,
        enabled: bool,
        checked: Option<bool>,
    },
    Menu(String, Vec<SystemMenuItem>),
    Separator,
}

#[derive(Clone)]
pub struct MenuBarRequest {
    pub menus: Vec<SystemMenuItem>,
    /// To call, from any thread, with the index of a chosen command.
    pub choose: Arc<dyn Fn(usize) + Send + Sync>,
}
