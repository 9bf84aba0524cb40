//! What outlasts a reload, and the studio's links.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;
use cloisonne::system;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::studio::{PRESETS, copied, paste, value};
use super::{Gallery, Page, press_button, start};

fn build(ui: &mut Ui) -> AnyView {
    let gallery = Gallery::new(ui, Page::first());
    gallery.join_the_web(ui);
    gallery.view(ui)
}

fn reload(app: &mut Harness) {
    app.reload(build);
    app.resize([1280, 900], 1.0);
}

fn arrive(link: &str) -> Harness {
    let mut app = start(build);
    app.visit(link);
    reload(&mut app);
    app
}

fn link(app: &mut Harness) -> String {
    press_button(app, "Copy link");
    app.edit(|ui| ui.clipboard_text()).unwrap()
}

fn packed(css: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(css).unwrap();
    format!("1.{}", URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()))
}

#[track_caller]
fn assert_says(app: &Harness, words: &str) {
    let said = app.labels(Role::Label).concat();
    assert!(said.contains(words), "no {words:?} in {said}");
}

#[test]
fn the_design_and_the_scheme_outlast_a_reload() {
    let mut app = arrive("#studio");
    press_button(&mut app, "Appearance");
    app.request(app.find(Role::RadioButton, "Dark"), Request::Click);
    app.press(Key::Escape);
    for preset in PRESETS {
        press_button(&mut app, preset);
        paste(&mut app, "width: 321px; &:hover { opacity: 0.5 }");
        let design = copied(&mut app, "Stylesheet");
        reload(&mut app);
        assert_eq!(copied(&mut app, "Stylesheet"), design);
        assert_eq!(app.ui().color_scheme(), ColorScheme::Dark);
    }
}

#[test]
fn a_link_opens_its_design_which_replaces_the_stored_one_only_when_edited() {
    let mut sender = arrive("?fills=fragment#studio");
    press_button(&mut sender, "Neon");
    let (neon, shared) = (copied(&mut sender, "Stylesheet"), link(&mut sender));
    assert!(shared.starts_with("/#studio/1."), "{shared}");

    let mut app = arrive("#studio");
    press_button(&mut app, "Sunset");
    let (own, stored) = (copied(&mut app, "Stylesheet"), app.stored("gallery-design"));
    app.visit(&shared);
    reload(&mut app);
    assert_eq!((copied(&mut app, "Stylesheet"), app.stored("gallery-design")), (neon, stored));
    press_button(&mut app, "Undo");
    assert_eq!(copied(&mut app, "Stylesheet"), own);
    press_button(&mut app, "Redo");
    paste(&mut app, "opacity: 0.5");
    reload(&mut app);
    assert_eq!(value(&mut app, "opacity"), "0.5");
}

#[test]
fn a_link_of_the_first_version_still_opens() {
    let mut app = arrive(
        "#studio/1.eJwrz0wpybBSMDQyLqiw5spIzUzPKLFSsDQA8ZISk7PTi_JL81J0k_Nz8ousFJQNDCyA0JoLAPa8EQU",
    );
    assert_eq!(
        [value(&mut app, "width"), value(&mut app, "background-color")],
        ["123px", "#008080"]
    );
}

#[test]
fn a_bad_link_gets_a_message_and_changes_nothing() {
    let mut app = arrive("#studio");
    press_button(&mut app, "Prism");
    let (own, stored) = (copied(&mut app, "Stylesheet"), app.stored("gallery-design"));
    let word = stored.clone().unwrap();
    let changed = word.replacen(&word[40..44], "AAAA", 1);
    let cuts = (1..=8).chain([word.len() / 2, word.len()]).map(|by| word[..word.len() - by].into());
    let damaged = cuts.chain([changed, "1.é".into(), packed(b"colr: red"), packed(b"\xff")]);
    let others = [
        (format!("1.{}", "A".repeat(40_000)), "past the limit"),
        (packed(&vec![b' '; 1 << 20]), "past the limit"),
        (word.replacen('1', "2", 1), "newer version"),
    ];
    for (word, message) in damaged.map(|word| (word, "is damaged")).chain(others) {
        app.visit(&format!("#studio/{word}"));
        reload(&mut app);
        assert_says(&app, message);
        assert_eq!(
            (&copied(&mut app, "Stylesheet"), &app.stored("gallery-design")),
            (&own, &stored)
        );
    }
}

#[test]
fn a_link_cannot_put_its_panel_over_the_gallery() {
    let app = arrive(&format!("#studio/{}", packed(b"position: fixed; inset: 0; width: 100vw")));
    let bounds = |id| app.ui().bounds(app.ui().find(id).unwrap()).unwrap();
    assert!(bounds("backdrop").contains_rect(bounds("piece")));
}

#[test]
fn a_stored_design_that_cannot_be_read_is_set_aside() {
    let mut app = arrive("#studio");
    app.edit(|ui| system::store(ui, "gallery-design", Some("7.later"), |_, _| {}));
    reload(&mut app);
    assert_says(&app, "newer version");
    press_button(&mut app, "Plain");
    assert_eq!(app.stored("gallery-design-unread").as_deref(), Some("7.later"));
}

#[test]
fn a_design_too_large_to_keep_says_so_and_stays_on_the_easel() {
    let mut app = arrive("#studio");
    press_button(&mut app, "Plain");
    let stored = app.stored("gallery-design");
    let noise = (0..12_000u32)
        .map(|index| format!("{:x} ", index.wrapping_pow(3).wrapping_mul(2_654_435_761)));
    paste(&mut app, &format!("opacity: 0.5; --noise: \"{}\"", String::from_iter(noise)));
    assert_says(&app, "Your design is not kept: it is past the limit");
    assert_eq!((value(&mut app, "opacity"), app.stored("gallery-design")), ("0.5".into(), stored));
    press_button(&mut app, "Copy link");
    assert_says(&app, "There can be no link");
}
