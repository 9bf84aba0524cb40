//! Opening, saving and closing.

use std::path::{Path, PathBuf};

use cloisonne::Scope;
use cloisonne::prelude::*;
use cloisonne::system::FileDialog;

use super::{Bench, Tab, files};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Document {
    pub path: Signal<Option<PathBuf>>,
    /// With any byte order mark, and with its own line ends.
    pub text: Signal<String>,
    saved: Signal<String>,
    pub editor: Signal<Option<Handle<TextInput>>>,
    scope: Scope,
}

impl Document {
    pub fn new(ui: &mut Ui, path: Option<PathBuf>, text: String) -> Self {
        ui.scope(|ui, scope| {
            let (path, saved, editor) = (ui.signal(path), ui.signal(text.clone()), ui.signal(None));
            Self { path, text: ui.signal(text), saved, editor, scope }
        })
    }

    pub fn name(self, ui: &Ui) -> String {
        self.path.read(ui).as_deref().map_or("Untitled".into(), files::name)
    }

    pub fn is_unsaved(self, ui: &Ui) -> bool {
        self.text.read(ui) != self.saved.read(ui)
    }
}

impl Bench {
    pub fn documents(self, ui: &Ui) -> Vec<Document> {
        let edited = |tab: &Tab| if let Tab::Editor(own) = *tab { Some(own) } else { None };
        self.layout.read(ui).tabs().filter_map(edited).collect()
    }

    pub fn open(self, ui: &mut Ui, path: &Path) {
        let path = path.canonicalize().unwrap_or(path.into());
        let open =
            self.documents(ui).into_iter().find(|own| own.path.read(ui).as_ref() == Some(&path));
        let read = |ui| files::read(&path).map(|text| Document::new(ui, Some(path.clone()), text));
        match open.map_or_else(|| read(&mut *ui), Ok) {
            Ok(document) => self.layout.write(ui).open(Tab::Editor(document)),
            Err(error) => self.fail(ui, format!("Cannot open {}: {error}", files::name(&path))),
        }
    }

    pub fn choose(self, ui: &mut Ui, dialog: FileDialog, then: impl Fn(&mut Ui, &Path) + 'static) {
        dialog.start_in(self.folder.get(ui)).show(ui, move |ui, chosen| match chosen {
            Ok(paths) => paths.iter().for_each(|path| then(ui, path)),
            Err(error) => self.fail(ui, error.to_string()),
        });
    }

    /// Calls `then` if it is saved.
    pub fn save(self, ui: &mut Ui, document: Document, then: fn(Self, &mut Ui)) {
        let Some(path) = document.path.get(ui) else { return self.save_as(ui, document, then) };
        if files::read(&path).is_ok_and(|text| text != *document.saved.read(ui)) {
            let text = format!("{} was changed by another program", document.name(ui));
            let anyway =
                Command::new("Overwrite", move |ui| self.write(ui, document, &path, |_, _| {}));
            return self.toasts.show(ui, Toast::error(text).action(anyway));
        }
        self.write(ui, document, &path, then);
    }

    pub fn save_as(self, ui: &mut Ui, document: Document, then: fn(Self, &mut Ui)) {
        let dialog = FileDialog::save(&document.name(ui));
        self.choose(ui, dialog, move |ui, path| self.write(ui, document, path, then));
    }

    fn write(self, ui: &mut Ui, document: Document, path: &Path, then: fn(Self, &mut Ui)) {
        let Some(text) = document.text.try_read(ui).cloned() else { return };
        if let Err(error) = files::write(path, &text) {
            return self.fail(ui, format!("Cannot save {}: {error}", files::name(path)));
        }
        document.saved.set(ui, text);
        document.path.set(ui, path.canonicalize().ok());
        self.disk_changed.write(ui);
        then(self, ui);
    }

    /// Closes a tab, or with `None` the window, once the user has said what to do with unsaved work.
    pub fn close(self, ui: &mut Ui, tab: Option<Tab>) {
        let mut unsaved = self.documents(ui);
        unsaved.retain(|&own| own.is_unsaved(ui) && tab.is_none_or(|tab| tab == Tab::Editor(own)));
        self.closing.set(ui, (tab, unsaved));
        self.go_on_closing(ui);
    }

    fn go_on_closing(self, ui: &mut Ui) {
        match self.closing.get(ui) {
            (_, unsaved) if !unsaved.is_empty() => self.is_asking.set(ui, true),
            (Some(Tab::Editor(document)), _) => {
                self.layout.write(ui).close(&Tab::Preview(document));
                self.layout.write(ui).close(&Tab::Editor(document));
                ui.defer(move |ui| document.scope.end(ui));
            }
            (Some(preview), _) => self.layout.write(ui).close(&preview),
            (None, _) => self.leave(ui),
        }
    }

    pub fn prompt(self) -> View<Panel> {
        let next: fn(Self, &mut Ui) = |bench, ui| {
            bench.closing.write(ui).1.pop();
            // Once this prompt has gone, for there may be another.
            ui.defer(move |ui| bench.go_on_closing(ui));
        };
        dialog(self.is_asking, "Unsaved work", move |ui| {
            let document = *self.closing.read(ui).1.last()?;
            let answer = |text| button(text).on_click(move |ui| self.is_asking.set(ui, false));
            let answers = (row().gap(8).justify_content(Justify::End))
                .child(answer("Don't save").on_click(move |ui| next(self, ui)))
                .child(answer("Cancel"))
                .child(
                    answer("Save")
                        .class("primary")
                        .autofocus()
                        .on_click(move |ui| self.save(ui, document, next)),
                );
            Some(
                column()
                    .gap(16)
                    .child(format!("Save the changes to {}?", document.name(ui)))
                    .child(answers),
            )
        })
    }
}
