//! The tree of the folder.

use std::path::{Path, PathBuf};

use cloisonne::prelude::*;

use super::{Bench, files};

impl Bench {
    pub fn tree(self, ui: &mut Ui) -> View<Tree<PathBuf>> {
        let nodes = TreeNodes::new(ui, move |ui, folder: Option<&PathBuf>| {
            self.disk_changed.read(ui);
            let entries = folder.unwrap_or(self.folder.read(ui)).read_dir().into_iter().flatten();
            let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
            paths.sort_by_cached_key(|path| (!path.is_dir(), files::name(path).to_lowercase()));
            paths
        });
        (tree_view(nodes, |_, path| files::name(path), |_, path| path.is_dir()).label("Files"))
            .on_activate(move |ui, path| self.open(ui, path))
            .on_open(move |ui, path| {
                _ = path
                    .read_dir()
                    .map_err(|why| self.fail(ui, format!("Cannot list the folder: {why}")))
            })
            .on_rename(move |ui, path, name| match self.rename(ui, path, name) {
                Ok(to) => nodes.select(ui, [to]),
                Err(why) => self.fail(ui, format!("Cannot rename {}: {why}", files::name(path))),
            })
    }

    /// Open documents follow their files.
    fn rename(self, ui: &mut Ui, from: &Path, name: &str) -> std::io::Result<PathBuf> {
        let to = files::rename(from, name)?;
        for path in self.documents(ui).into_iter().map(|own| own.path) {
            if let Some(within) = path.get(ui).as_ref().and_then(|own| own.strip_prefix(from).ok())
            {
                path.set(ui, Some(to.iter().chain(within).collect()));
            }
        }
        self.disk_changed.write(ui);
        Ok(to)
    }
}
