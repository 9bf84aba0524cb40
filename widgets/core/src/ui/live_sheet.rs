//! A stylesheet that follows its file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::state::Signal;
use super::{Poster, Timer, Ui};
use crate::log_error;
use crate::style::Stylesheet;
use crate::style::css::{CssError, SheetFile};
use crate::ui::look;

/// How long to wait after a change. A save takes several steps, between which the file is missing
/// or empty.
const QUIET: Duration = Duration::from_millis(50);
/// How much longer a file that is missing or looks half written is given, for a slow save to end.
const GRACE: Duration = Duration::from_millis(650);

pub(crate) struct LiveSheet {
    path: PathBuf,
    /// The version that is in use.
    text: String,
    errors: Signal<Vec<CssError>>,
    reload: Option<Timer>,
    _watcher: Option<RecommendedWatcher>,
}

impl Ui {
    /// Applies a stylesheet file, as if written after the app's own sheet, and again whenever it
    /// is saved. It takes the place of any file that was being watched.
    ///
    /// The valid rules of each version apply, whatever else it holds. A file that cannot be read
    /// leaves the look as it is. Errors are [logged](crate::log_error), and the signal
    /// holds those of the latest version.
    pub fn watch_stylesheet(&mut self, path: impl Into<PathBuf>) -> Signal<Vec<CssError>> {
        let path = path.into();
        // Watching comes first, so that no save is missed.
        let watcher = watch(&path, self.poster());
        let (text, (sheet, mut errors)) = match SheetFile::read(&path) {
            Ok(file) => (file.text.clone(), file.parse()),
            Err(error) => (String::new(), (Stylesheet::default(), vec![error])),
        };
        errors.extend(
            watcher
                .as_ref()
                .err()
                .map(|error| CssError::about_file(&path, format!("cannot be watched: {error}"))),
        );
        errors.iter().for_each(log_error);
        let errors = self.signal(errors);
        self.look.live =
            Some(LiveSheet { path, text, errors, reload: None, _watcher: watcher.ok() });
        set_file_sheet(self, sheet);
        errors
    }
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
            poster.post(|ui| reload_after(ui, QUIET, reload_if_whole));
        }
    })?;
    for folder in files.iter().filter_map(|file| file.parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok(watcher)
}

/// Calls `reload` later, in place of any reload that was waiting.
fn reload_after(ui: &mut Ui, delay: Duration, reload: fn(&mut Ui)) {
    let timer = ui.after(delay, reload);
    if let Some(earlier) = ui.look.live.as_mut().and_then(|live| live.reload.replace(timer)) {
        ui.cancel_timer(earlier);
    }
}

fn reload_if_whole(ui: &mut Ui) {
    let Some(live) = &ui.look.live else { return };
    let path = live.path.clone();
    match SheetFile::read(&path) {
        Ok(file) if !looks_half_written(&file.text, &live.text) => take_version(ui, Ok(file)),
        _ => reload_after(ui, GRACE, reload_as_it_is),
    }
}

fn reload_as_it_is(ui: &mut Ui) {
    if let Some(path) = ui.look.live.as_ref().map(|live| live.path.clone()) {
        take_version(ui, SheetFile::read(&path));
    }
}

/// Whether a text stops short of the version before it, or anywhere but after a rule or a comment.
fn looks_half_written(text: &str, earlier: &str) -> bool {
    let (text, earlier) = (text.trim_end(), earlier.trim_end());
    let stops_short = text.len() < earlier.len() && earlier.starts_with(text);
    stops_short || !(text.ends_with('}') || text.ends_with("*/"))
}

fn take_version(ui: &mut Ui, file: Result<SheetFile, CssError>) {
    let Some(live) = &mut ui.look.live else { return };
    let signal = live.errors;
    let errors = match file {
        Ok(file) => {
            let (sheet, errors) = file.parse();
            live.text = file.text;
            set_file_sheet(ui, sheet);
            errors
        }
        Err(error) => vec![error],
    };
    errors.iter().for_each(log_error);
    signal.set(ui, errors);
}

fn set_file_sheet(ui: &mut Ui, sheet: Stylesheet) {
    if ui.look.file_sheet != sheet {
        ui.look.file_sheet = sheet;
        look::apply(ui);
    }
}
