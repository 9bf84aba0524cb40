//! Stylesheet files, saved as editors save them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::*;
use cloisonne::css::CssError;

struct Watching {
    app: Harness,
    errors: Signal<Vec<CssError>>,
    file: PathBuf,
    _folder: tempfile::TempDir,
}

impl Watching {
    fn new(prepare: impl FnOnce(&PathBuf)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("app.css");
        prepare(&file);
        let mut app = Harness::new(|ui| {
            ui.set_stylesheet(Stylesheet::parse("#box { width: 1px; height: 7px }").0);
            row().child(boxed("box", "")).child(text_input().id("field").autofocus())
        });
        let errors = app.edit(|ui| ui.watch_stylesheet(&file));
        Self { app, errors, file, _folder: folder }
    }

    fn of(css: impl AsRef<[u8]>) -> Self {
        Self::new(|file| std::fs::write(file, css).unwrap())
    }

    fn width(&self) -> f64 {
        self.app.ui().bounds(self.app.id("box")).unwrap().width()
    }

    fn errors(&self) -> Vec<String> {
        self.errors.read(self.app.ui()).iter().map(ToString::to_string).collect()
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed().as_secs() < 60, "the save was not noticed");
            std::thread::sleep(Duration::from_millis(10));
            self.app.wait(Duration::from_millis(10));
        }
    }
}

#[test]
fn saving_in_place_or_by_rename_restyles_and_keeps_state() {
    let mut live = Watching::of("#box { width: 10px }");
    live.app.type_text("half");
    assert_eq!(live.width(), 10.0);
    std::fs::write(&live.file, "#box { width: 20px }").unwrap();
    live.until(|live| live.width() == 20.0);
    for width in [30.0, 40.0] {
        let draft = live.file.with_extension("tmp");
        std::fs::write(&draft, format!("#box {{ width: {width}px }}")).unwrap();
        std::fs::rename(&draft, &live.file).unwrap();
        live.until(|live| live.width() == width);
    }
    std::fs::write(&live.file, "").unwrap();
    live.until(|live| live.width() == 1.0);
    assert_eq!(live.app.describe(live.app.id("field")).value.unwrap(), "half");
    assert_eq!(live.app.ui().bounds(live.app.id("box")).unwrap().height(), 7.0);
}

#[test]
fn the_valid_rules_of_every_version_apply_and_a_missing_file_keeps_the_look() {
    let mut live = Watching::of("#box {\n  width: 10px;\n  colr: red }");
    assert_eq!(live.width(), 10.0);
    assert!(live.errors()[0].starts_with(&format!("{}:3:3: colr", live.file.display())));
    std::fs::write(&live.file, "#box { width: 20px; hight: 1px }").unwrap();
    live.until(|live| live.errors().concat().contains("hight"));
    assert_eq!(live.width(), 20.0);
    std::fs::remove_file(&live.file).unwrap();
    live.until(|live| live.errors().concat().contains("cannot be read"));
    assert_eq!(live.width(), 20.0);
    std::fs::write(&live.file, "#box { width: 30px }").unwrap();
    live.until(|live| live.width() == 30.0 && live.errors().is_empty());
    // The end of the file closes a rule, as it would at the start.
    std::fs::write(&live.file, "#box { width: 40px").unwrap();
    live.until(|live| live.width() == 40.0);
}

#[test]
fn a_slow_save_never_shows_the_app_unstyled() {
    let css = |width| format!("label {{ color: teal }}\n#box {{ width: {width}px }}\n");
    let mut live = Watching::of(css(10));
    let parts = [None, Some(""), Some("label { color: teal }\n"), Some("label { color: red }#b")];
    for (part, width) in parts.into_iter().zip(11..) {
        match part {
            Some(part) => std::fs::write(&live.file, part).unwrap(),
            None => std::fs::remove_file(&live.file).unwrap(),
        }
        for _ in 0..10 {
            std::thread::sleep(Duration::from_millis(10));
            live.app.wait(Duration::from_millis(40));
            assert_eq!((live.width(), live.errors()), (f64::from(width - 1), vec![]), "{part:?}");
        }
        std::fs::write(&live.file, css(width)).unwrap();
        // The app's clock stands still while the watcher's thread gets its turn.
        std::thread::sleep(Duration::from_millis(100));
        live.until(|live| live.width() == f64::from(width));
    }
}

#[test]
fn bytes_that_are_not_text_give_an_error_that_says_where() {
    let mut live = Watching::of(b"#box { width: 10px }\n.price::after { content: '\xa3' }");
    let cause = "`'\u{fffd}'` has bytes that are not UTF-8; save the file as UTF-8";
    assert_eq!(live.errors(), [format!("{}:2:26: {cause}", live.file.display())]);
    assert_eq!(live.width(), 10.0);
    let unpaired = "\u{feff}.a".encode_utf16().chain([0xd800]).chain(" {}".encode_utf16());
    std::fs::write(&live.file, Vec::from_iter(unpaired.flat_map(u16::to_be_bytes))).unwrap();
    live.until(|live| live.errors().concat().contains("not UTF-16BE"));
}

#[cfg(unix)]
#[test]
fn a_link_follows_its_target() {
    let elsewhere = tempfile::tempdir().unwrap();
    let target = elsewhere.path().join("real.css");
    std::fs::write(&target, "#box { width: 10px }").unwrap();
    let mut live = Watching::new(|file| std::os::unix::fs::symlink(&target, file).unwrap());
    std::fs::write(&target, "#box { width: 20px }").unwrap();
    live.until(|live| live.width() == 20.0);
}

#[test]
fn files_as_people_save_them_read_alike() {
    let marked = "\u{feff}/* caf\u{e9} */\r\n#box {\r\n\tWIDTH: 10PX;;\r\n}\r\n";
    let utf_16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &utf_16, b"/* caf\xe9 */ #box { width: 10px }"] {
        let live = Watching::of(bytes);
        assert_eq!((live.width(), live.errors()), (10.0, vec![]));
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let live = Watching::of(format!("#box {{ width: 10px }}{}", " ".repeat(limits::MAX_CSS_BYTES)));
    assert_eq!(live.width(), 1.0);
    assert!(live.errors()[0].contains("limit"));
}
