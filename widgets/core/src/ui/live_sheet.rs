//! A stylesheet that follows its file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::state::Signal;
use super::{Poster, Timer, Ui};
use crate::log_error;
use crate::style::Stylesheet;
use crate::style::css::CssError;
use crate::ui::look;

/// A save takes several steps, and between them the file is missing or empty.
const QUIET: Duration = Duration::from_millis(50);

pub(crate) struct LiveSheet {
    path: PathBuf,
    errors: Signal<Vec<CssError>>,
    reload: Option<Timer>,
    _watcher: Option<RecommendedWatcher>,
}

impl Ui {
    /// Applies a stylesheet file, as if written after the app's own sheet, and again whenever it
    /// is saved. It takes the place of any file that was being watched.
    ///
    /// At first the valid rules apply, whatever else the file holds. After that, a version with
    /// errors leaves the look as it is. Errors are [logged](crate::log_error), and the signal
    /// holds those of the latest version.
    pub fn watch_stylesheet(&mut self, path: impl Into<PathBuf>) -> Signal<Vec<CssError>> {
        let path = path.into();
        // Watching comes first, so that no save is missed.
        let watcher = watch(&path, self.poster());
        let (sheet, mut errors) = read(&path);
        errors.extend(
            watcher
                .as_ref()
                .err()
                .map(|error| CssError::about_file(&path, format!("cannot be watched: {error}"))),
        );
        errors.iter().for_each(log_error);
        let errors = self.signal(errors);
        self.look.live = Some(LiveSheet { path, errors, reload: None, _watcher: watcher.ok() });
        set_file_sheet(self, sheet);
        errors
    }
}

fn read(path: &Path) -> (Stylesheet, Vec<CssError>) {
    Stylesheet::open(path).unwrap_or_else(|error| (Stylesheet::default(), vec![error]))
}

/// Watches folders, since editors save by renaming: the file's, and that of a link's target.
fn watch(path: &Path, poster: Poster) -> notify::Result<RecommendedWatcher> {
    let files: Vec<_> =
        [std::path::absolute(path)?].into_iter().chain(path.canonicalize()).collect();
    let names: Vec<_> =
        files.iter().filter_map(|file| Some(file.file_name()?.to_owned())).collect();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Ok(event) = event else { return };
        let is_ours = |path: &PathBuf| names.iter().any(|name| path.ends_with(name));
        // Reloading reads the file, which must not count as a change.
        let is_write = !event.kind.is_access()
            || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write));
        if event.need_rescan() || is_write && event.paths.iter().any(is_ours) {
            poster.post(reload_when_quiet);
        }
    })?;
    for folder in files.iter().filter_map(|file| file.parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok(watcher)
}

fn reload_when_quiet(ui: &mut Ui) {
    let timer = ui.after(QUIET, reload);
    if let Some(earlier) = ui.look.live.as_mut().and_then(|live| live.reload.replace(timer)) {
        ui.cancel_timer(earlier);
    }
}

fn reload(ui: &mut Ui) {
    let Some(live) = &ui.look.live else { return };
    let (signal, (sheet, errors)) = (live.errors, read(&live.path));
    if errors.is_empty() {
        set_file_sheet(ui, sheet);
    }
    errors.iter().for_each(log_error);
    signal.set(ui, errors);
}

fn set_file_sheet(ui: &mut Ui, sheet: Stylesheet) {
    if ui.look.file_sheet != sheet {
        ui.look.file_sheet = sheet;
        look::apply(ui);
    }
}
