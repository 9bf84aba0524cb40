#[path = "../../examples/workbench/app/mod.rs"]
mod example;

use std::fs;

use cloisonne::Input;
use tempfile::TempDir;

use super::*;

const MIXED: &str = "\u{feff}one cat\r\ntwo\t \nthree cat\rlast";

fn folder() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir_all(home.path().join("work/docs")).unwrap();
    for (name, bytes) in [
        ("a.txt", MIXED.as_bytes()),
        ("b.bin", &[0xff, 0]),
        ("docs/read me.md", b"# Hi\n\n[a](../a.txt)"),
    ] {
        fs::write(home.path().join("work").join(name), bytes).unwrap();
    }
    home
}

fn launch(home: &TempDir) -> Harness {
    let home = home.path().canonicalize().unwrap();
    start(|ui| example::view(ui, home.join("work"), home.join("state/layout")))
}

fn read(home: &TempDir, name: &str) -> String {
    fs::read_to_string(home.path().join("work").join(name)).unwrap()
}

#[track_caller]
fn open(app: &mut Harness, name: &str) {
    app.wait(std::time::Duration::from_secs(1));
    app.click(app.find(Role::TreeItem, name));
    app.press(Key::Enter);
}

fn run(app: &mut Harness, letters: &str) {
    app.press(Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, 'p'));
    app.type_text(&format!("{letters}\n"));
}

fn has_toast(app: &Harness, part: &str) -> bool {
    app.labels(Role::Group).iter().any(|text| text.contains(part))
}

#[test]
fn an_untouched_line_keeps_its_bytes_through_typing_and_replacing() {
    let home = folder();
    let app = &mut launch(&home);
    open(app, "a.txt");
    app.type_text("0\t");
    assert_eq!(app.labels(Role::Tab), ["a.txt •"]);
    assert_shows(app, "Line 1, column 3");
    app.press(Shortcut::command('f'));
    app.type_text("cat\n\tdog\n");
    app.find(Role::Status, "1 found");
    press_button(app, "Replace all");
    app.press(Key::Escape);
    app.press(Shortcut::command('s'));
    assert_eq!(read(&home, "a.txt"), "\u{feff}0\tone dog\r\ntwo\t \nthree dog\rlast");
    assert_eq!(fs::read_dir(home.path().join("work")).unwrap().count(), 3);
    run(app, "undo");
    assert_eq!(app.labels(Role::Tab), ["a.txt •"]);
    run(app, "redo");
    assert_eq!(app.labels(Role::Tab), ["a.txt"]);
}

#[test]
fn what_cannot_be_opened_saved_or_renamed_says_why_and_loses_nothing() {
    let home = folder();
    let app = &mut launch(&home);
    open(app, "b.bin");
    assert!(has_toast(app, "Cannot open b.bin: stream did not contain valid UTF-8"));
    app.press(Key::Function(2));
    app.type_text("a.txt\n");
    assert!(has_toast(app, "a.txt already exists") && read(&home, "a.txt") == MIXED);

    open(app, "a.txt");
    app.type_text("mine ");
    fs::write(home.path().join("work/a.txt"), "theirs").unwrap();
    app.press(Shortcut::command('s'));
    assert!(has_toast(app, "changed by another program") && read(&home, "a.txt") == "theirs");
    press_button(app, "Overwrite");
    assert!(read(&home, "a.txt").contains("mine one"));

    app.press(Shortcut::command('n'));
    app.type_text("new");
    app.press(Shortcut::command('s'));
    app.choose_files([home.path().join("no such folder/c.txt")]);
    assert!(
        has_toast(app, "Cannot save c.txt") && app.labels(Role::Tab) == ["a.txt", "Untitled •"]
    );
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_whole_and_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = folder();
    let file = home.path().join("work/a.txt");
    fs::set_permissions(&file, PermissionsExt::from_mode(0o750)).unwrap();
    symlink(&file, home.path().join("work/link")).unwrap();
    let (app, reader) = (&mut launch(&home), fs::File::open(&file).unwrap());
    open(app, "link");
    app.type_text("x");
    app.press(Shortcut::command('s'));
    // A program that had it open never sees a part of the new text.
    assert_eq!(std::io::read_to_string(reader).unwrap(), MIXED);
    assert!(read(&home, "link").contains("xone") && home.path().join("work/link").is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn quitting_asks_about_each_unsaved_document() {
    let home = folder();
    let app = &mut launch(&home);
    app.drop_files(app.find(Role::Tree, "Files"), [home.path().join("work/a.txt")]);
    app.type_text("x");
    app.press(Shortcut::command('n'));
    app.type_text("fresh");
    app.input(Input::CloseRequested);
    press_button(app, "Cancel");
    app.press(Shortcut::command('w'));
    assert_shows(app, "Save the changes to Untitled?");
    // Quit works under the prompt.
    app.press(Shortcut::command('q'));
    press_button(app, "Save");
    app.choose_files([home.path().join("work/c.txt")]);
    assert_shows(app, "Save the changes to a.txt?");
    press_button(app, "Don't save");
    assert!(app.window_state().is_none());
    assert_eq!([read(&home, "a.txt"), read(&home, "c.txt")], [MIXED, "fresh"]);
}

#[test]
fn the_layout_is_remembered_without_the_files_that_have_gone() {
    let home = folder();
    let app = &mut launch(&home);
    open(app, "docs");
    open(app, "read me.md");
    run(app, "markdown");
    let link = app.find(Role::Label, "a");
    app.click_at(app.ui().bounds(link).unwrap().origin() + (3.0, 10.0));
    // Its document follows a folder that is renamed.
    app.click(app.find(Role::TreeItem, "docs"));
    app.press(Key::Function(2));
    app.type_text("notes\n");
    assert_eq!(app.describe(app.focused().unwrap()).label, "notes");
    let tabs = ["read me.md", "Preview of read me.md", "a.txt"];
    assert_eq!(app.labels(Role::Tab), tabs);
    app.press(Shortcut::command('q'));
    assert_eq!(launch(&home).labels(Role::Tab), tabs);

    fs::remove_file(home.path().join("work/a.txt")).unwrap();
    let app = &mut launch(&home);
    app.click(app.find(Role::Tab, "read me.md"));
    app.press(Key::End);
    app.type_text("!");
    assert_eq!(app.labels(Role::Heading), ["Hi!"]);
    app.press(Shortcut::command('w'));
    press_button(app, "Don't save");
    assert_eq!(app.labels(Role::Tab), [""; 0]);

    fs::write(home.path().join("state/layout"), "nonsense").unwrap();
    assert!(has_toast(&launch(&home), "The layout is reset"));
}
