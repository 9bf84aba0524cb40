//! The system's services, with the harness standing in.

use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use cloisonne::system::{self, FileDialog, ServiceError, Tray};
use cloisonne::{FilesDropped, Input, Popup};

use super::Log;

fn noting<T: std::fmt::Debug>(log: &Log) -> impl FnOnce(&mut Ui, T) + use<T> {
    let log = log.clone();
    move |_, outcome| log.push(format!("{outcome:?}"))
}

fn dot() -> Image {
    Image::from_rgba(1, 1, vec![255; 4]).unwrap()
}

#[test]
fn a_dialog_answers_later_unless_its_owner_has_ended() {
    let log = Log::default();
    let dialog = FileDialog::open().filter("Images", &["*.png", ".jpg"]);
    let mut app = Harness::new(|ui| {
        dialog.clone().show(ui, noting(&log));
        panel()
    });
    assert_eq!(app.file_dialog(), Some(FileDialog::open().filter("Images", &["png", "jpg"])));
    app.choose_files(["a.png"]);
    assert_eq!((log.take(), app.file_dialog()), ("Ok([\"a.png\"])".into(), None));

    let scope = app.edit(|ui| ui.scope(|ui, scope| (dialog.show(ui, noting(&log)), scope).1));
    app.edit(|ui| scope.end(ui));
    app.choose_files(["late.png"]);
    assert!(log.take().is_empty());
}

#[test]
fn only_links_that_start_no_program_are_opened() {
    let (log, mut app) = (Log::default(), Harness::new(|_| panel()));
    for link in [" HTTPS://example.org/a b\n", "mailto:a@example.org"] {
        app.edit(|ui| system::open_link(ui, link, noting(&log)));
        assert_eq!(log.take(), "Ok(())");
    }
    for link in
        ["file:///bin/sh", "calc.exe", "--help", "javascript:1", "https://a\0b", "", "ééééé"]
    {
        app.edit(|ui| system::open_link(ui, link, noting(&log)));
        assert!(log.take().starts_with("Err(Refused("), "{link}");
    }
    assert_eq!(app.opened_links(), ["HTTPS://example.org/a b", "mailto:a@example.org"]);
}

#[test]
fn a_mail_link_attaches_nothing_in_any_spelling() {
    let (log, mut app) = (Log::default(), Harness::new(|_| panel()));
    for rest in [
        "?attach=/key",
        "?subject=Hi&ATTACHMENT=file:///key",
        "?%61ttach=/key",
        "?insert=/key",
        "&attach=/key",
        "?subject=Hi?attach=/key",
        "?subject=Hi;Attach =/key",
        "%3Fattach%3D/key",
        "?body=%2526attach%253D/key",
        "?subject=Hi',attachment='/key",
    ] {
        app.edit(|ui| system::open_link(ui, &format!("MailTo:a@example.org{rest}"), noting(&log)));
        assert!(log.take().contains("may attach nothing"), "{rest}");
    }
    let harmless =
        "mailto:list=join@example.org?Subject=The%20attachment&cc=b@example.org&body=1=1";
    for link in [harmless, "mailto:a\" /a \"key", "https://example.org/?attach=1"] {
        app.edit(|ui| system::open_link(ui, link, |_, opened| opened.unwrap()));
    }
    assert_eq!(
        app.opened_links(),
        [harmless, "mailto:a%22 /a %22key", "https://example.org/?attach=1"]
    );
}

#[test]
fn an_image_is_pasted_as_it_was_copied_and_a_missing_service_names_its_feature() {
    let (image, mut app) = (dot(), Harness::new(|_| panel()));
    let pasted = app.edit(|ui| ui.signal(None));
    app.edit(|ui| {
        system::copy_image(ui, image.clone(), |_, _| {});
        system::paste_image(ui, move |ui, image| pasted.set(ui, Some(image)));
    });
    assert_eq!(pasted.get(app.ui()), Some(Ok(Some(image))));
    app.remove_services();
    app.edit(|ui| system::paste_image(ui, move |ui, image| pasted.set(ui, Some(image))));
    let Some(Err(ServiceError::Missing(reason))) = pasted.get(app.ui()) else { panic!() };
    assert!(reason.contains("`clipboard-images`"), "{reason}");
}

#[test]
fn a_tray_follows_a_signal_and_brings_a_hidden_window_back() {
    let mut app = Harness::new(|ui| {
        let (paused, window) = (ui.signal(false), ui.main_window());
        ui.watch(
            move |ui| paused.get(ui),
            move |ui, is_paused| {
                Tray::new(dot(), "Player")
                    .on_click(move |ui| ui.raise_window(window))
                    .item(if is_paused { "Play" } else { "Pause" }, move |ui| {
                        paused.set(ui, !is_paused)
                    })
                    .separator()
                    .item("Remove", Tray::remove)
                    .show(ui, |_, shown| shown.unwrap())
            },
        );
        ui.change_window(window, |options| options.mode(WindowMode::Hidden));
        panel()
    });
    let mode = |app: &Harness| app.ui().window_options(app.ui().main_window()).unwrap().mode;
    app.click_tray(Some("Pause"));
    assert_eq!(
        (app.tray_items().unwrap(), mode(&app)),
        (vec!["Play".into(), "Remove".into()], WindowMode::Hidden)
    );
    app.click_tray(None);
    app.click_tray(Some("Remove"));
    assert_eq!((app.tray_items(), mode(&app)), (None, WindowMode::Normal));
}

#[test]
fn files_go_to_the_innermost_target_that_can_take_them() {
    let log = Log::default();
    let target = |name: &'static str| {
        let log = log.clone();
        panel()
            .id(name)
            .on(move |_, files: &FilesDropped| log.push(format!("{name} {:?}", files.paths)))
    };
    let mut app = Harness::new(|_| {
        target("outer").child(target("inner").size(100, 100).child(button("Plain")))
    });
    let [outer, inner] = ["outer", "inner"].map(|id| app.ui().find(id).unwrap());
    let lit = |app: &Harness| [outer, inner].map(|id| app.ui().has_state(id, State::DropTarget));
    app.input(Input::FilesOver(Some((10.0, 10.0).into())));
    assert_eq!(lit(&app), [false, true]);
    app.drop_files(app.find(Role::Button, "Plain"), ["a", "b"]);
    assert_eq!(lit(&app), [false, false]);
    app.edit(|ui| ui.set_state(inner, State::Disabled, true));
    app.drop_files(inner, ["c"]);
    app.input(Input::FilesOver(Some((10.0, 10.0).into())));
    app.edit(|ui| ui.open_popup(outer, Popup::cover().modal(), panel().size(10, 10)));
    app.drop_files(inner, ["under a dialog"]);
    assert_eq!(log.take(), "inner [\"a\", \"b\"] outer [\"c\"]");
    assert_eq!((lit(&app), app.host_mut().take_errors()), ([false, false], vec![]));
}

#[test]
fn every_announcement_is_heard_once_even_if_it_repeats() {
    let mut app = Harness::new(|_| panel());
    for _ in 0..10 {
        app.edit(|ui| ["Saved", "Saved", "Sent"].map(|message| ui.announce(message)));
        assert_eq!(app.take_announcements(), ["Saved", "Saved", "Sent"]);
    }
    app.resize([400, 300], 2.0);
    assert!(app.take_announcements().is_empty());
}
