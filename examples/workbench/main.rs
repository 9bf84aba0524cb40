//! A text editor for a folder: `cargo run --example workbench --features file-dialogs,links FOLDER`.

mod app;

use std::path::{Component, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let given = std::env::args_os().nth(1).map_or(".".into(), PathBuf::from);
    let folder = given.read_dir().and_then(|_| given.canonicalize());
    let folder = folder.map_err(|error| format!("cannot open {}: {error}", given.display()))?;
    // Each folder has its own layout, kept at its own path within the user's data.
    let mut saved =
        dirs::data_local_dir().ok_or("there is no home folder")?.join("cloisonne-workbench");
    saved.extend(folder.components().filter(|part| matches!(part, Component::Normal(_))));
    Ok(cloisonne::run("Workbench", |ui| app::view(ui, folder, saved.join(".layout")))?)
}
