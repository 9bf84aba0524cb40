//! The window, and what it remembers.

mod commands;
mod documents;
mod files;
mod folder;
mod pages;

use std::path::{Path, PathBuf};
use std::{collections::HashMap, error::Error, fmt::Display, ops::Range};

use cloisonne::system::{FileDialog, open_link};
use cloisonne::{Cx, FilesDropped, Scope, prelude::*, text::Edit};
use documents::Document;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tab {
    Editor(Document),
    Preview(Document),
}

#[derive(Clone, Copy)]
struct Bench {
    folder: Signal<PathBuf>,
    /// Where the window's placement, the tree's share and the layout are kept, a line for each.
    memory: Signal<PathBuf>,
    share: Signal<f64>,
    layout: Signal<DockLayout<Tab>>,
    disk_changed: Signal<()>,
    /// The tab that is closing, or `None` for the window, and the documents still to ask about.
    closing: Signal<(Option<Tab>, Vec<Document>)>,
    is_asking: Signal<bool>,
    is_finding: Signal<bool>,
    query: Signal<String>,
    toasts: Toasts,
}

pub fn view(ui: &mut Ui, folder: PathBuf, memory: PathBuf) -> View<Panel> {
    let (window, palette) = (ui.main_window(), ui.signal(false));
    ui.set_title(window, format!("{} - Workbench", files::name(&folder)));
    let bench = Bench {
        folder: ui.signal(folder),
        memory: ui.signal(memory),
        share: ui.signal(0.25),
        layout: ui.signal(DockLayout::new()),
        disk_changed: ui.signal(()),
        closing: ui.signal((None, Vec::new())),
        is_asking: ui.signal(false),
        is_finding: ui.signal(false),
        query: ui.signal(String::new()),
        toasts: Toasts::new(ui),
    };
    let recalled = bench.recall(ui);
    bench.check(ui, "The layout is reset", recalled);
    ui.on_close_request(window, move |ui| {
        bench.close(ui, None);
        false
    });
    let title = |ui: &Ui, tab: &Tab| match *tab {
        Tab::Editor(own) => own.name(ui) + if own.is_unsaved(ui) { " •" } else { "" },
        Tab::Preview(own) => format!("Preview of {}", own.name(ui)),
    };
    let panes = dock(bench.layout, title, move |ui, &tab| match tab {
        Tab::Editor(own) => bench.editor(ui, own).any(),
        Tab::Preview(own) => bench.preview(own).any(),
    });
    let panes = panes.grow(1.0).on_close(move |ui, &tab| bench.close(ui, Some(tab)));
    let panes = (column().min_height(0).child(panes))
        .child_if(move |ui| bench.is_finding.get(ui), move |ui| bench.find_bar(ui));
    let hint = "Open a file from the folder, or drop one here";
    let status = text(move |ui| bench.document(ui).map_or(hint.into(), |own| own.caret.get(ui)));
    let (menus, line) = (bench.menus(palette), "1px solid var(--border)");
    let commands = Vec::from_iter(menus.iter().flat_map(CommandMenu::commands));
    (column().min_width(0).min_height(0))
        .child(menu_bar(menus).css(&format!("border-bottom: {line}")))
        .child(splitter(Axis::Horizontal, bench.tree(ui), panes).value(bench.share).grow(1.0))
        .child(status.padding([4, 12]).css(&format!("border-top: {line}")))
        .children([command_palette(palette, move |_| commands.clone()), bench.prompt()])
        .child(bench.toasts.view())
        .on(move |ui, FilesDropped { paths, .. }| paths.iter().for_each(|own| bench.open(ui, own)))
}

impl Bench {
    fn document(self, ui: &Ui) -> Option<Document> {
        self.layout.read(ui).current().map(|(Tab::Editor(own) | Tab::Preview(own))| *own)
    }

    /// Shows the error, if there is one.
    fn check<T>(self, ui: &mut Ui, what: &str, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.map_err(|why| self.toasts.show(ui, Toast::error(format!("{what}: {why}")))).ok()
    }

    fn recall(self, ui: &mut Ui) -> Result<(), Box<dyn Error>> {
        let Ok(text) = files::read(self.memory.read(ui)) else { return Ok(()) };
        let [placement, share, layout] = Vec::from_iter(text.lines())[..].try_into()?;
        let (placement, mut documents) = (placement.parse()?, HashMap::new());
        ui.change_window(ui.main_window(), |options| options.placement(placement));
        self.share.set(ui, share.parse()?);
        *self.layout.write(ui) = DockLayout::restore(layout, |name| {
            let (kind, path) = name.split_once(':')?;
            let open = || Document::open(ui, path.as_ref()).ok();
            let document = (*documents.entry(path.to_owned()).or_insert_with(open))?;
            Some(if kind == "preview" { Tab::Preview(document) } else { Tab::Editor(document) })
        })?;
        Ok(())
    }

    fn leave(self, ui: &mut Ui) {
        let layout = self.layout.read(ui).save(|&tab| {
            let (Tab::Editor(own) | Tab::Preview(own)) = tab;
            let kind = if tab == Tab::Editor(own) { "editor" } else { "preview" };
            Some(format!("{kind}:{}", own.path.read(ui).as_ref()?.to_str()?))
        });
        let (window, memory) = (ui.main_window(), self.memory.get(ui));
        let placement = ui.window_placement(window).map_or(String::new(), |own| own.to_string());
        let text = format!("{placement}\n{}\n{layout}\n", self.share.get(ui));
        let folder = std::fs::create_dir_all(memory.with_file_name(""));
        if let Err(error) = folder.and_then(|()| files::write(&memory, &text)) {
            eprintln!("cannot keep the layout in {}: {error}", memory.display());
        }
        ui.close_window(window);
    }
}
