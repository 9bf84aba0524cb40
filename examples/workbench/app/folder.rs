//! The tree of the folder.

use super::*;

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
            .on_open(move |ui, path| _ = self.check(ui, "Cannot list it", path.read_dir()))
            .on_rename(move |ui, from, name| {
                let to = self.check(ui, "Not renamed", files::rename(from, name));
                let Some(to) = to else { return };
                // Open documents follow their files.
                for path in self.documents(ui).into_iter().map(|own| own.path) {
                    if let Some(Ok(rest)) = path.get(ui).as_ref().map(|at| at.strip_prefix(from)) {
                        path.set(ui, Some(to.iter().chain(rest).collect()));
                    }
                }
                self.disk_changed.write(ui);
                nodes.select(ui, [to]);
            })
    }
}
