//! The window, and what it remembers.

mod commands;
mod documents;
mod files;
mod folder;
mod pages;

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;

use cloisonne::FilesDropped;
use cloisonne::prelude::*;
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
    caret: Signal<(usize, usize)>,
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
        caret: ui.signal((1, 1)),
        toasts: Toasts::new(ui),
    };
    _ = bench.recall(ui).map_err(|error| bench.fail(ui, format!("The layout is reset: {error}")));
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
    let panes = column()
        .min_height(0)
        .child(panes.grow(1.0).on_close(move |ui, &tab| bench.close(ui, Some(tab))))
        .child_if(move |ui| bench.is_finding.get(ui), move |ui| bench.find_bar(ui));
    let status = text(move |ui| match (bench.document(ui), bench.caret.get(ui)) {
        (Some(_), (line, column)) => format!("Line {line}, column {column}"),
        (None, _) => "Open a file from the folder, or drop one here".into(),
    });
    let menus = bench.menus(palette);
    let commands = Vec::from_iter(menus.iter().flat_map(CommandMenu::commands));
    (column()
        .min_width(0)
        .min_height(0)
        .child(menu_bar(menus).css("border-bottom: 1px solid var(--border)")))
    .child(splitter(Axis::Horizontal, bench.tree(ui), panes).value(bench.share).grow(1.0))
    .child(
        status.css(
            "padding: 4px 12px; color: var(--text-muted); border-top: 1px solid var(--border)",
        ),
    )
    .child(command_palette(palette, move |_| commands.clone()))
    .child(bench.prompt())
    .child(bench.toasts.view())
    .on(move |ui, FilesDropped { paths, .. }| paths.iter().for_each(|path| bench.open(ui, path)))
}

impl Bench {
    fn document(self, ui: &Ui) -> Option<Document> {
        self.layout.read(ui).current().map(|(Tab::Editor(own) | Tab::Preview(own))| *own)
    }

    fn fail(self, ui: &mut Ui, message: String) {
        self.toasts.show(ui, Toast::error(message));
    }

    fn recall(self, ui: &mut Ui) -> Result<(), Box<dyn Error>> {
        let Ok(text) = files::read(self.memory.read(ui)) else { return Ok(()) };
        let [placement, share, layout] = Vec::from_iter(text.lines())[..].try_into()?;
        let (placement, mut documents) = (placement.parse()?, HashMap::new());
        ui.change_window(ui.main_window(), |options| options.placement(placement));
        self.share.set(ui, share.parse()?);
        *self.layout.write(ui) = DockLayout::restore(layout, |name| {
            let (kind, path) = name.split_once(':')?;
            let open =
                || Some(Document::new(ui, Some(path.into()), files::read(path.as_ref()).ok()?));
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
        let kept = std::fs::create_dir_all(memory.with_file_name(""))
            .and_then(|()| files::write(&memory, &text));
        _ = kept
            .map_err(|error| eprintln!("cannot keep the layout in {}: {error}", memory.display()));
        ui.close_window(window);
    }
}
