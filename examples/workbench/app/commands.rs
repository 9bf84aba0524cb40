//! All that the menus, the keys and the palette can do.

use super::*;

impl Bench {
    pub fn menus(self, palette: Signal<bool>) -> [CommandMenu; 3] {
        let shifted = |key| Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        let on_document = |name, run: fn(Self, &mut Ui, Document)| {
            let run = move |ui: &mut Ui| _ = self.document(ui).map(|own| run(self, ui, own));
            Command::new(name, run).enabled(move |ui| self.document(ui).is_some())
        };
        let new = Command::new("New file", move |ui| {
            let document = Document::new(ui, None, String::new());
            self.layout.write(ui).open(Tab::Editor(document));
        });
        let open = Command::new("Open…", move |ui| {
            self.choose(ui, FileDialog::open_several(), move |ui, path| self.open(ui, path))
        });
        let save = on_document("Save", |bench, ui, own| bench.save(ui, own, |_, _| {}));
        let save_as = on_document("Save as…", |bench, ui, own| bench.save_as(ui, own, |_, _| {}));
        let close = on_document("Close tab", |bench, ui, _| {
            bench.close(ui, bench.layout.read(ui).current().copied())
        });
        let find = on_document("Find and replace", |bench, ui, _| {
            bench.is_finding.set(ui, true);
            ui.defer(|ui| ui.find("query").into_iter().for_each(|field| ui.focus(field)));
        });
        let hide = Command::new("Close the find bar", move |ui| self.is_finding.set(ui, false));
        let hide = hide.keys(Key::Escape).enabled(move |ui| self.is_finding.get(ui));
        let preview = on_document("Markdown preview", |bench, ui, own| {
            bench.layout.write(ui).open_beside(Tab::Preview(own), &Tab::Editor(own), DropZone::End);
        });
        let refresh = Command::new("Refresh the folder", move |ui| _ = self.disk_changed.write(ui));
        let search = Command::new("All commands", move |ui| palette.set(ui, true));
        let key = Shortcut::command;
        use EditAction::*;
        [
            (CommandMenu::new("File").group([new.keys(key('n')), open.keys(key('o'))]))
                .group([save.keys(key('s')), save_as.keys(shifted('s')), close.keys(key('w'))])
                .group([Command::new("Quit", Ui::quit).keys(key('q')).app_wide()]),
            (CommandMenu::new("Edit").group([Undo, Redo].map(Command::edit)))
                .group([Cut, Copy, Paste, SelectAll].map(Command::edit))
                .group([find.keys(key('f')), hide]),
            (CommandMenu::new("View").group([search.keys(shifted('p'))]))
                .group([preview.keys(shifted('m')), refresh.keys(Key::Function(5))]),
        ]
    }
}
