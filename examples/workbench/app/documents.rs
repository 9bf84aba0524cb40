//! Opening, saving and closing.

use super::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Document {
    pub path: Signal<Option<PathBuf>>,
    /// With any byte order mark, and with its own line ends.
    pub text: Signal<String>,
    saved: Signal<String>,
    pub caret: Signal<String>,
    pub editor: Signal<Option<Handle<TextInput>>>,
    scope: Scope,
}

impl Document {
    pub fn new(ui: &mut Ui, path: Option<PathBuf>, text: String) -> Self {
        ui.scope(|ui, scope| {
            let [text, saved, caret] = [text.clone(), text, "".into()].map(|own| ui.signal(own));
            Self { path: ui.signal(path), text, saved, caret, editor: ui.signal(None), scope }
        })
    }

    pub fn open(ui: &mut Ui, path: &Path) -> std::io::Result<Self> {
        files::read(path).map(|text| Self::new(ui, Some(path.into()), text))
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
        let is_it = |own: &Document| own.path.read(ui).as_ref() == Some(&path);
        let open = self.documents(ui).into_iter().find(is_it);
        let open = open.map_or_else(|| Document::open(ui, &path), Ok);
        if let Some(own) = self.check(ui, &format!("Cannot open {}", files::name(&path)), open) {
            self.layout.write(ui).open(Tab::Editor(own));
        }
    }

    pub fn choose(self, ui: &mut Ui, dialog: FileDialog, then: impl Fn(&mut Ui, &Path) + 'static) {
        dialog.start_in(self.folder.get(ui)).show(ui, move |ui, chosen| {
            self.check(ui, "No dialog", chosen).iter().flatten().for_each(|path| then(ui, path));
        });
    }

    /// Calls `then` if it is saved.
    pub fn save(self, ui: &mut Ui, document: Document, then: fn(Self, &mut Ui)) {
        let Some(path) = document.path.get(ui) else { return self.save_as(ui, document, then) };
        if files::read(&path).is_ok_and(|text| text != *document.saved.read(ui)) {
            let text = format!("{} was changed by another program", document.name(ui));
            let anyway = move |ui: &mut Ui| self.write(ui, document, &path, |_, _| {});
            let toast = Toast::error(text).action(Command::new("Overwrite", anyway));
            return self.toasts.show(ui, toast);
        }
        self.write(ui, document, &path, then);
    }

    pub fn save_as(self, ui: &mut Ui, document: Document, then: fn(Self, &mut Ui)) {
        let dialog = FileDialog::save(&document.name(ui));
        self.choose(ui, dialog, move |ui, path| self.write(ui, document, path, then));
    }

    fn write(self, ui: &mut Ui, document: Document, path: &Path, then: fn(Self, &mut Ui)) {
        let Some(text) = document.text.try_read(ui).cloned() else { return };
        let failure = format!("Cannot save {}", files::name(path));
        if self.check(ui, &failure, files::write(path, &text)).is_some() {
            document.saved.set(ui, text);
            document.path.set(ui, path.canonicalize().ok());
            self.disk_changed.write(ui);
            then(self, ui);
        }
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
            let save = answer("Save").on_click(move |ui| self.save(ui, document, next));
            let discard = answer("Don't save").on_click(move |ui| next(self, ui));
            let answers = [discard, answer("Cancel"), save.class("primary").autofocus()];
            let answers = row().gap(8).justify_content(Justify::End).children(answers);
            let question = format!("Save the changes to {}?", document.name(ui));
            Some(column().gap(16).child(question).child(answers))
        })
    }
}
