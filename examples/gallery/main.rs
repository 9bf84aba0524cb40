//! The toolkit's shop window: composed screens, a panel studio, and a page for each family of features.

mod app;
mod flags;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod launch;

use app::{Gallery, Meter, TITLE};
use cloisonne::App;
use cloisonne::prelude::*;
use flags::Flags;

fn main() -> std::process::ExitCode {
    launch::main()
}

fn start(ui: &mut Ui, flags: &Flags) -> Gallery {
    let gallery = Gallery::new(ui, flags.page);
    gallery.scheme.set(ui, flags.scheme);
    gallery.fills.set(ui, flags.fills);
    if let Some(file) = &flags.style {
        let errors = ui.watch_stylesheet(file);
        ui.watch(
            move |ui| errors.read(ui).first().map(ToString::to_string),
            move |ui, error| gallery.fault.set(ui, error),
        );
    }
    gallery
}

/// `connect` joins the gallery to what is around its window.
fn window(flags: &Flags, connect: impl FnOnce(&mut Ui, Gallery)) -> Result<(), cloisonne::Error> {
    let [width, height] = flags.size.map(f64::from);
    let app = App::new(WindowOptions::new(TITLE).size(width, height)).render_options(flags.fills);
    let graphics = app.graphics();
    app.run(|ui| {
        let gallery = start(ui, flags);
        let meter = Meter::new(ui, gallery.stats);
        graphics.on_frame(move |ui, stats| {
            if gallery.shows_counters.get(ui) {
                meter.record(ui, stats);
            }
        });
        let mut in_use = flags.fills;
        ui.watch(
            move |ui| gallery.fills.get(ui),
            move |ui, fills| match graphics.set_fills(fills) {
                Ok(()) => in_use = fills,
                Err(error) => {
                    gallery.fault.set(ui, Some(error.to_string()));
                    gallery.fills.set(ui, in_use);
                }
            },
        );
        connect(ui, gallery);
        gallery.view(ui)
    })
}
