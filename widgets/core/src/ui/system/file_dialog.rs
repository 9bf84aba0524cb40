use std::path::PathBuf;

use super::seam::{DialogKind, DialogRequest};
use super::{ServiceError, ask, one_line};
use crate::ui::{Task, Ui};

/// The system's dialog for choosing files or a folder. On a desktop it needs the cargo feature
/// `file-dialogs`. [`read_file`](super::read_file) and [`write_file`](super::write_file) take its
/// paths, in a browser too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a dialog does nothing until it is shown"]
pub struct FileDialog(pub(in crate::ui) DialogRequest);

impl FileDialog {
    fn new(kind: DialogKind) -> Self {
        Self(DialogRequest { kind, title: None, folder: None, name: None, filters: Vec::new() })
    }

    /// Asks for one file that exists.
    pub fn open() -> Self {
        Self::new(DialogKind::Open)
    }

    /// Asks for any number of files that exist.
    pub fn open_several() -> Self {
        Self::new(DialogKind::OpenSeveral)
    }

    /// Asks where to save a file, and suggests this name. The system asks before it gives a file
    /// that exists. A browser gives this name at once, and may ask when the file is written.
    pub fn save(name: &str) -> Self {
        Self(DialogRequest { name: Some(one_line(name)), ..Self::new(DialogKind::Save).0 })
    }

    /// Asks for a folder.
    pub fn folder() -> Self {
        Self::new(DialogKind::Folder)
    }

    /// With this title.
    pub fn title(mut self, title: &str) -> Self {
        self.0.title = Some(one_line(title));
        self
    }

    /// Starts in this folder.
    pub fn start_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.0.folder = Some(folder.into());
        self
    }

    /// Offers to show only files with these extensions. `png`, `.png` and `*.png` are the same, and
    /// `*` is any.
    pub fn filter(mut self, name: &str, extensions: &[&str]) -> Self {
        let bare = |text: &&str| one_line(text.trim_start_matches("*.").trim_start_matches('.'));
        self.0.filters.push((one_line(name), extensions.iter().map(bare).collect()));
        self
    }

    /// Shows it over the window that last had the keyboard. `done` gets what the user chose, which
    /// is nothing if they cancelled.
    pub fn show(
        self,
        ui: &mut Ui,
        done: impl FnOnce(&mut Ui, Result<Vec<PathBuf>, ServiceError>) + 'static,
    ) -> Task {
        let parent = crate::ui::window::in_front(ui);
        ask(ui, move |services| services.choose_files(self.0, parent), done)
    }
}
