//! The system's services: a real desktop portal, and stand-ins for a tray, a browser and a file
//! manager that speak the real protocols.

use std::os::unix::fs::PermissionsExt;
use std::sync::mpsc;

use zbus::blocking::Proxy;
use zbus::zvariant::{OwnedValue, Value};

use crate::desktop::{Desktop, eventually};
use crate::file_drag::FileDrag;
use crate::screen_reader::Bus;

#[test]
fn files_are_chosen_through_a_real_portal_while_the_app_runs_on() {
    let desktop = Desktop::managed();
    let (bus, folder) = (Bus::new(&desktop), desktop.folder.display());
    std::fs::write(desktop.folder.join("a 100%.txt"), "").unwrap();
    let app = desktop.remote(&[], Some(&bus));
    let answer = |command: &str, keys: &[&str]| {
        app.say(&format!("{command} {folder}"));
        let dialog = desktop.wait_for_window("Choose");
        app.say("placement");
        app.expect_start("window-placement");
        // The dialog takes keys only once it has read the folder.
        eventually("the answer", || {
            desktop.keys_in(&dialog, keys);
            app.lines_for_a_second().into_iter().find(|line| line.starts_with("files"))
        })
    };
    assert_eq!(
        answer(
            "open",
            &["Return", "sleep", "1", "key", "ctrl+l", "ctrl+a", "type", "~/a 100%.txt"]
        ),
        format!("files: Ok([\"{folder}/a 100%.txt\"])")
    );
    assert_eq!(answer("save", &["Return"]), format!("files: Ok([\"{folder}/new one.txt\"])"));
    assert_eq!(answer("open", &["Escape"]), "files: Ok([])");
}

#[test]
fn a_missing_service_says_so() {
    let desktop = Desktop::new();
    let app = desktop.remote(&[("PATH", "/nowhere")], None);
    for (command, outcome) in [
        ("open .", "files: Err(Missing(\"cannot show a file dialog: it needs xdg-desktop-portal"),
        ("tray Quit", "tray: Err(Missing(\"this desktop has no tray"),
        (
            "link https://example.org",
            "link: Err(Missing(\"cannot open a link: no program opens links",
        ),
    ] {
        app.say(command);
        app.expect_start(outcome);
    }
}

#[test]
fn files_and_stored_texts_are_there_for_the_next_run() {
    let desktop = Desktop::new();
    let data = desktop.folder.join("data");
    let start = || desktop.remote(&[("XDG_DATA_HOME", data.to_str().unwrap())], None);
    let app = start();
    app.say("store too soon");
    app.expect_start("store: Err(Missing(\"cannot keep \\\"note\\\": give the main window an");
    for command in ["id org.example.Notes", "store first", "store second", "write a.txt", "load"] {
        app.say(command);
    }
    app.expect("load: Ok(Some(\"second\"))");
    drop(app);
    assert!(data.join("org.example.Notes/stored-note.txt").exists());

    let app = start();
    app.say("id org.example.Notes");
    app.say("load");
    app.expect("load: Ok(Some(\"second\"))");
    app.say("read a.txt");
    app.expect("read: Ok([97, 98, 99])");
    std::fs::write(desktop.folder.join("a.txt"), "abcd").unwrap();
    app.say("read a.txt");
    app.expect_start("read: Err(Refused(\"cannot read a.txt: it is longer than the limit of 3");
}

#[test]
fn a_link_reaches_the_opener_as_one_argument() {
    let desktop = Desktop::new();
    let opener = desktop.folder.join("xdg-open");
    std::fs::write(&opener, "#!/bin/sh\nprintf '%s|' \"$@\" >opened\n").unwrap();
    std::fs::set_permissions(&opener, PermissionsExt::from_mode(0o755)).unwrap();
    let app = desktop.remote(&[("PATH", desktop.folder.to_str().unwrap())], None);
    app.say("link https://example.org/?a=b c&$(d)");
    app.expect("link: Ok(())");
    let opened = std::fs::read_to_string(desktop.folder.join("opened")).unwrap();
    assert_eq!(opened, "https://example.org/?a=b c&$(d)|");
}

#[test]
fn an_image_is_shared_with_other_programs() {
    let desktop = Desktop::new();
    let app = desktop.remote(&[], None);
    app.say("paste");
    app.expect("paste: Ok(None)");
    app.say("copy");
    app.expect("copy: Ok(())");
    let png = ["-selection", "clipboard", "-target", "image/png", "-out"];
    let copied = desktop.command("xclip").args(png).output().unwrap().stdout;
    assert_eq!(
        cloisonne::Image::decode(&copied).unwrap().pixels().data(),
        [255, 0, 0, 255, 0, 128, 0, 255]
    );
    app.say("paste");
    app.expect("paste: Ok(Some(2))");
}

#[test]
fn files_are_dropped_on_the_widget_under_the_pointer() {
    let desktop = Desktop::new();
    let app = desktop.remote(&[], None);
    let paths = ["a b.txt", "c"].map(|name| desktop.folder.join(name));
    paths.iter().for_each(|path| std::fs::write(path, "").unwrap());
    let drag = FileDrag::enter(&desktop, &app, &paths);
    // The targets are blue, and white while they would take the files.
    for (y, other) in [(70, 130), (130, 70)] {
        app.point_at([200, y]);
        let shade = |y: i32| desktop.screen().pixel(300, 80 + y as usize);
        eventually("the lit target", || {
            ([shade(y), shade(other)] == [crate::WHITE, crate::BLUE]).then_some(())
        });
    }
    drag.drop_files();
    app.expect(&format!("lower: {paths:?}"));
    app.expect_sleep();
}

struct Watcher(mpsc::Sender<String>);

#[zbus::interface(name = "org.kde.StatusNotifierWatcher")]
impl Watcher {
    fn register_status_notifier_item(&self, service: String) {
        self.0.send(service).unwrap();
    }

    #[zbus(property)]
    fn is_status_notifier_host_registered(&self) -> bool {
        true
    }
}

#[test]
fn a_tray_shows_the_menu_and_passes_on_its_clicks() {
    let desktop = Desktop::new();
    let bus = Bus::new(&desktop);
    let (sender, registered) = mpsc::channel();
    bus.session.object_server().at("/StatusNotifierWatcher", Watcher(sender)).unwrap();
    bus.session.request_name("org.kde.StatusNotifierWatcher").unwrap();
    let app = desktop.remote(&[], Some(&bus));
    app.say("tray First\ntray snake_case");
    (0..2).for_each(|_| app.expect("tray: Ok(())"));
    let [service] = &registered.try_iter().collect::<Vec<_>>()[..] else { panic!("not one icon") };
    let proxy = |path, interface| Proxy::new(&bus.session, &**service, path, interface).unwrap();
    proxy("/StatusNotifierItem", "org.kde.StatusNotifierItem")
        .call::<_, _, ()>("Activate", &(0, 0))
        .unwrap();
    app.expect("tray: clicked");

    type Entry = (i32, std::collections::HashMap<String, OwnedValue>, Vec<OwnedValue>);
    let menu = proxy("/MenuBar", "com.canonical.dbusmenu");
    let (_, (_, _, mut items)): (u32, Entry) =
        menu.call("GetLayout", &(0, -1, Vec::<String>::new())).unwrap();
    let (id, properties, _) = Entry::try_from(items.remove(0)).unwrap();
    assert_eq!(*properties["label"], Value::from("snake__case"));
    menu.call::<_, _, ()>("Event", &(id, "clicked", Value::from(0), 0u32)).unwrap();
    app.expect("tray: chosen");
}

struct Settings;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Settings {
    fn read(&self, _group: &str, key: &str) -> OwnedValue {
        u32::from(key == "contrast").into()
    }
}

#[test]
fn the_users_wishes_for_contrast_and_motion_are_followed() {
    let desktop = Desktop::new();
    let (bus, path) = (Bus::new(&desktop), "/org/freedesktop/portal/desktop");
    bus.session.object_server().at(path, Settings).unwrap();
    bus.session.request_name("org.freedesktop.portal.Desktop").unwrap();
    let app = desktop.remote(&[], Some(&bus));
    let comes_to = |wanted: &str| {
        eventually(wanted, || {
            app.say("settings");
            (app.expect_start("settings") == wanted).then_some(())
        })
    };
    comes_to("settings: true false");
    let change = ("org.freedesktop.appearance", "reduced-motion", Value::from(1u32));
    bus.session
        .emit_signal(
            None::<&str>,
            path,
            "org.freedesktop.portal.Settings",
            "SettingChanged",
            &change,
        )
        .unwrap();
    comes_to("settings: true true");
}
