use super::*;

pub const SAMPLES: &[Sample] = samples!("files.rs": open_and_save, a_draft_that_is_kept);

/// Open or drop a text file of up to 100 kB. Until a change is saved, closing asks first.
fn open_and_save(ui: &mut Ui) -> View<Panel> {
    use cloisonne::FilesDropped;
    use cloisonne::system::{self, FileDialog};
    use std::path::PathBuf;
    let [note, saved] = [(); 2].map(|()| ui.signal(String::new()));
    let status = ui.signal(String::from("Drop a file here"));
    let read = move |ui: &mut Ui, paths: &[PathBuf]| {
        let Some(path) = paths.first() else { return status.set(ui, "No file".into()) };
        let name = path.file_name().unwrap_or_default().display().to_string();
        system::read_file(ui, path, 100_000, move |ui, bytes| match bytes.map(String::from_utf8) {
            Ok(Ok(text)) => {
                note.set(ui, text.clone());
                saved.set(ui, text);
                status.set(ui, format!("Opened {name}"));
            }
            Ok(Err(_)) => status.set(ui, format!("{name} is not UTF-8 text")),
            Err(error) => status.set(ui, error.to_string()),
        });
    };
    let open = move |ui: &mut Ui| {
        let dialog = FileDialog::open().filter("Text", &["txt", "md"]);
        dialog.show(ui, move |ui, paths| match paths {
            Ok(paths) => read(ui, &paths),
            Err(error) => status.set(ui, error.to_string()),
        });
    };
    let write = move |ui: &mut Ui, path: PathBuf| {
        let text = note.get(ui);
        system::write_file(ui, path, text.clone(), move |ui, written| match written {
            Ok(()) => {
                saved.set(ui, text);
                status.set(ui, "Saved".into());
            }
            Err(error) => status.set(ui, error.to_string()),
        });
    };
    let save = move |ui: &mut Ui| {
        FileDialog::save("note.txt").show(ui, move |ui, paths| match paths {
            Ok(paths) => paths.into_iter().for_each(|path| write(ui, path)),
            Err(error) => status.set(ui, error.to_string()),
        });
    };
    let mut warned_of = None;
    ui.on_close_request(ui.main_window(), move |ui| {
        let text = note.get(ui);
        let may_close = text == *saved.read(ui) || warned_of.replace(text.clone()) == Some(text);
        if !may_close {
            status.set(ui, "Not saved. Close again to lose it".into());
        }
        may_close
    });
    let buttons = [button("Open…").on_click(open), button("Save…").on_click(save)];
    column()
        .css("width: 400px; gap: 12px; padding: 12px; border-radius: 12px")
        .child(text_area().label("Note").placeholder("Note").rows(4..=6).value(note))
        .child(row().gap(8).children(buttons))
        .child(text(move |ui| status.get(ui)).role(Role::Status))
        .when_state(State::DropTarget, Style::new().background(ColorValue::var("--accent-soft")))
        .on(move |ui, files: &FilesDropped| read(ui, &files.paths))
}

/// What you keep is here again after a reload. On a desktop that takes a feature and an app id.
fn a_draft_that_is_kept(ui: &mut Ui) -> View<Panel> {
    use cloisonne::system;
    let [draft, status] = [(); 2].map(|()| ui.signal(String::new()));
    system::load(ui, "draft", move |ui, kept| match kept {
        Ok(kept) => draft.set(ui, kept.unwrap_or_default()),
        Err(error) => status.set(ui, error.to_string()),
    });
    let keep = move |ui: &mut Ui| {
        let text = draft.get(ui);
        system::store(ui, "draft", Some(&text), move |ui, stored| {
            status.set(ui, stored.map_or_else(|error| error.to_string(), |()| "Kept".into()));
        });
    };
    column()
        .width(400)
        .gap(12)
        .child(text_area().label("Draft").placeholder("Draft").rows(4..=6).value(draft))
        .child(row().child(button("Keep").class("primary").on_click(keep)))
        .child(text(move |ui| status.get(ui)).role(Role::Status))
}
