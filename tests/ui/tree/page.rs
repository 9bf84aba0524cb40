//! What an app asks of the page around it, with the harness standing in: the address, stored texts,
//! the user's files, and leaving.

use cloisonne::driver::{self, Way};
use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use cloisonne::system::{self, Address, MAX_STORED};

use super::Log;

fn noting<T: std::fmt::Debug>(log: &Log) -> impl FnOnce(&mut Ui, T) + use<T> {
    let log = log.clone();
    move |_, outcome| log.push(format!("{outcome:?}"))
}

#[test]
fn any_text_survives_an_address() {
    let home = Address::default().join("https://example.org/a/b?keep=1+2&n=0#old");
    for text in ["", "a b+c", "100%25", "#?&=/", "窯\n<b>", "https://other.example/"] {
        let written = home.clone().with_query("n", Some(text)).with_fragment(text).to_string();
        let read = Address::default().join(&written);
        assert_eq!((read.query("n").unwrap(), read.fragment()), (text.into(), text.into()));
        assert_eq!((read.path(), read.query("keep")), ("/a/b".into(), Some("1 2".into())));
    }
    for (link, end) in [("#x", "/a/b?keep=1+2&n=0#x"), ("?", "/a/b"), ("c", "/a/c"), ("/", "/")] {
        assert_eq!(home.join(link).to_string(), format!("https://example.org{end}"));
    }
    assert_eq!(home.join("#%ff%").fragment(), "\u{fffd}%");
    assert_eq!(home.with_query("keep", None).to_string(), "https://example.org/a/b?n=0#old");
}

#[test]
fn bindings_follow_the_address_back_and_forward_and_across_a_reload() {
    let view = |_: &mut Ui| text(|ui| ui.address().to_string());
    let mut app = Harness::new(view);
    let shown = |app: &Harness| app.labels(Role::Label).concat();
    assert_eq!(shown(&app), "/");
    for link in ["#one", "#one", "https://other.example/#two"] {
        app.visit(link);
    }
    app.edit(|ui| ui.replace_address(ui.address().join("#three")));
    let steps = [Ui::go_forward, Ui::go_back, Ui::go_back, Ui::go_back, Ui::go_forward];
    let seen = steps.map(|step| (app.edit(step), shown(&app)).1);
    assert_eq!(seen, ["/#three", "/#one", "/", "/", "/#one"]);
    app.visit("?four");
    app.edit(Ui::go_forward);
    app.reload(view);
    assert_eq!(shown(&app), "/?four");
}

#[test]
fn a_stored_text_outlasts_its_view_and_a_reload_and_bad_ones_are_refused() {
    let (log, mut app) = (Log::default(), Harness::new(|_| panel()));
    app.edit(|ui| {
        let store =
            |ui: &mut Ui, scope| (system::store(ui, "a", Some("kept"), noting(&log)), scope);
        ui.scope(store).1.end(ui);
    });
    assert_eq!((log.take(), app.stored("a")), (String::new(), Some("kept".into())));
    let long = "x".repeat(MAX_STORED + 1);
    for (name, text) in [("a", &*long), ("", ""), ("../a", ""), ("A", ""), (&long, "")] {
        app.edit(|ui| system::store(ui, name, Some(text), noting(&log)));
        assert!(log.take().starts_with("Err(Refused("));
    }
    app.reload(|ui| {
        system::load(ui, "a", noting(&log));
        system::store(ui, "a", None, noting(&log));
        system::load(ui, "a", noting(&log));
        panel()
    });
    assert_eq!(log.take(), "Ok(Some(\"kept\")) Ok(()) Ok(None)");
}

#[test]
fn a_file_is_written_whole_and_read_within_its_limit() {
    let (log, mut app) = (Log::default(), Harness::new(|_| panel()));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("note.txt");
    for text in ["a longer one", "abc"] {
        app.edit(|ui| system::write_file(ui, &file, text, noting(&log)));
    }
    app.edit(|ui| system::read_file(ui, &file, 3, noting(&log)));
    assert_eq!(log.take(), "Ok(()) Ok(()) Ok([97, 98, 99])");
    app.edit(|ui| system::read_file(ui, &file, 2, noting(&log)));
    let refusal = log.take();
    assert!(refusal.starts_with("Err(Refused(") && refusal.contains("note.txt: it is longer"));
    for path in [folder.path(), &folder.path().join("none/note.txt")] {
        app.edit(|ui| system::write_file(ui, path, "", noting(&log)));
        assert!(log.take().starts_with("Err(Failed(\"cannot write"));
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_written_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["private", "link"].map(|name| folder.path().join(name));
    std::fs::write(&file, "old").unwrap();
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    cloisonne::files::write(&link, "new").unwrap();
    assert_eq!((std::fs::read(&file).unwrap(), link.is_symlink()), (b"new".into(), true));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn leaving_the_page_settles_drafts_asks_the_vetoes_and_closes_nothing() {
    let mut app = Harness::new(|ui| {
        let count = ui.signal(0.0);
        ui.on_close_request(ui.main_window(), move |ui| count.get(ui) == 0.0);
        number_input().label("Count").value(count).commit_when_settled()
    });
    assert!(app.may_unload());
    app.press(Key::Tab);
    app.press(Shortcut::command('a'));
    app.type_text("7");
    assert!(!app.may_unload());
    assert_eq!(app.ui().window_ids().len(), 1);
}

#[test]
fn tab_leaves_a_window_of_a_page_at_either_end_but_not_a_dialog() {
    let mut app = Harness::new(|_| row().children(["One", "Two", "Three"].map(button)));
    let window = app.ui().main_window();
    let [one, two, three] = ["One", "Two", "Three"].map(|name| app.find(Role::Button, name));
    app.edit(|ui| driver::let_tab_leave(ui, window));
    let tab = |app: &mut Harness, held| {
        app.press(Shortcut::new(held, Key::Tab));
        (app.focused(), app.edit(|ui| driver::has_tabbed_out(ui, window)))
    };
    let (on, back) = (Modifiers::NONE, Modifiers::SHIFT);
    assert_eq!([on, back].map(|way| tab(&mut app, way)), [(Some(one), false), (None, true)]);
    app.edit(|ui| driver::tab_in(ui, window, Way::Backward));
    assert_eq!((app.focused(), tab(&mut app, on)), (Some(three), (None, true)));

    app.click(three);
    app.edit(|ui| ui.remove(three));
    assert_eq!([on, back].map(|way| tab(&mut app, way)), [(None, true), (Some(two), false)]);

    app.edit(|ui| ui.open_popup(one, Popup::cover().modal(), row().child(button("Only"))));
    let only = app.find(Role::Button, "Only");
    assert_eq!([on, on, back].map(|way| tab(&mut app, way)), [(Some(only), false); 3]);
}
