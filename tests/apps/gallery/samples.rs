//! The code that the gallery shows and copies.

use std::path::PathBuf;
use std::process::Command;

use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;

use super::{open, pages, press_button, set};

#[test]
fn code_unfolds_under_its_row_and_is_what_is_copied() {
    let (mut app, _) = open("Shapes");
    let shown =
        |app: &Harness| app.labels(Role::Label).into_iter().find(|text| text.contains("fn radii("));
    let neighbour = app.ui().find("elliptical_corners").unwrap();
    let place_of = |app: &Harness| app.ui().layout_box(neighbour).unwrap().origin();
    let place = place_of(&app);
    assert_eq!(shown(&app), None);
    press_button(&mut app, "Code of Radii");
    press_button(&mut app, "Copy the code of Radii");
    let copied = app.edit(|ui| ui.clipboard_text()).unwrap();
    assert_eq!((shown(&app).as_deref(), place_of(&app)), (Some(copied.trim_end()), place));
    let source = include_str!("../../../examples/gallery/app/pages/shapes.rs").replace('\r', "");
    assert!(source.contains(&copied[copied.find("fn radii(").unwrap()..]));
}

#[test]
fn the_code_of_a_shading_page_follows_its_dials() {
    let (mut app, _) = open("Linear");
    set(&mut app, "Angle", 123.0);
    press_button(&mut app, "Copy the code of Linear gradient");
    assert!(app.edit(|ui| ui.clipboard_text()).unwrap().contains("Gradient::linear(123.0"));
}

/// The builds of the library that are beside this program, the latest first. Some may lack features.
fn libraries() -> Vec<PathBuf> {
    let folder = std::fs::read_dir(std::env::current_exe().unwrap().parent().unwrap()).unwrap();
    let is_ours = |name: &str| name.starts_with("libcloisonne-") && name.ends_with(".rlib");
    let mut all = Vec::from_iter(
        folder.flatten().filter(|file| file.file_name().to_str().is_some_and(is_ours)),
    );
    all.sort_by_key(|file| std::cmp::Reverse(file.metadata().unwrap().modified().unwrap()));
    Vec::from_iter(all.iter().map(|file| file.path()))
}

#[test]
fn each_sample_compiles_alone_with_no_warning() {
    let (mut app, gallery) = open("Home");
    let mut modules = Vec::new();
    for page in pages() {
        app.edit(|ui| gallery.page.set(ui, page));
        for name in app.labels(Role::Button).iter().filter(|name| name.starts_with("Copy the code"))
        {
            app.request(app.find(Role::Button, name), Request::Click);
            let code = app.edit(|ui| ui.clipboard_text()).unwrap().replace("\nfn ", "\npub fn ");
            modules.push(format!("pub mod sample_{} {{\n{code}}}\n", modules.len()));
        }
    }
    assert!(modules.len() > 70, "{}", modules.len());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("samples.rs"), modules.concat()).unwrap();
    let mut errors = Vec::new();
    let compiles = libraries().into_iter().any(|library| {
        let output = (Command::new("rustc").current_dir(folder.path()))
            .args([
                "samples.rs",
                "--edition=2024",
                "--crate-type=lib",
                "--emit=metadata",
                "-Dwarnings",
            ])
            .arg(format!("--extern=cloisonne={}", library.display()))
            .arg(format!("-Ldependency={}", library.parent().unwrap().display()))
            .output()
            .unwrap();
        errors.push(String::from_utf8_lossy(&output.stderr).into_owned());
        output.status.success()
    });
    assert!(compiles, "{}", errors.first().expect("the library is beside the test"));
}
