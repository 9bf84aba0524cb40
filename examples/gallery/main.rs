//! The toolkit's shop window: a panel studio, and a page for each family of features.

mod app;
mod flags;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use app::{Gallery, Meter};
use cloisonne::App;
use cloisonne::harness::Harness;
use cloisonne::host::{FontSource, Host};
use cloisonne::prelude::*;
use cloisonne::render::{Gpu, Renderer, Target};
use flags::Flags;

type Outcome = Result<(), Box<dyn Error>>;

const TITLE: &str = "Cloisonne gallery";

fn main() -> ExitCode {
    let outcome = match Flags::parse(lexopt::Parser::from_env()) {
        Ok(Some(flags)) => run(&flags),
        Ok(None) => {
            println!("{}", flags::help());
            Ok(())
        }
        Err(error) => Err(format!("{error}\n--help lists the flags.").into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gallery: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: &Flags) -> Outcome {
    if let Some(file) = &flags.style {
        Stylesheet::open(file)?;
    }
    match &flags.screenshot {
        Some(file) => screenshot(flags, file),
        None => window(flags),
    }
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

fn window(flags: &Flags) -> Outcome {
    let [width, height] = flags.size.map(f64::from);
    let app = App::new(WindowOptions::new(TITLE).size(width, height)).render_options(flags.fills);
    let graphics = app.graphics();
    Ok(app.run(|ui| {
        let gallery = start(ui, flags);
        let meter = Meter::new(ui, gallery.stats);
        graphics.on_frame(move |ui, stats| meter.record(ui, stats));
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
        gallery.view(ui)
    })?)
}

fn screenshot(flags: &Flags, file: &Path) -> Outcome {
    let mut renderer = Renderer::new(&Gpu::new()?, flags.fills)?;
    let mut shown = None;
    let mut app = Harness::with_host(Host::new(FontSource::System, TITLE, |ui| {
        let gallery = start(ui, flags);
        shown = Some(gallery.stats);
        gallery.view(ui)
    }));
    let pixels = flags.size.map(|side| (f64::from(side) * flags.scale).ceil() as u32);
    app.resize(pixels, flags.scale);
    app.wait(Duration::from_millis(400));

    // The picture shows the statistics of its own first frame.
    let mut target = Target::new();
    let stats = renderer.render(&mut target, app.display_list())?;
    app.edit(|ui| shown.inspect(|shown| shown.set(ui, stats)));
    renderer.render(&mut target, app.display_list())?;
    target.read()?.save_png(file)?;
    println!("wrote {} ({}x{})", std::path::absolute(file)?.display(), pixels[0], pixels[1]);
    println!(
        "fills: {} by vello, {} by the fragment pass; {} vello calls, {} quads; {} mode on {}",
        stats.vello_fills,
        stats.fragment_fills,
        stats.vello_calls,
        stats.quads,
        flags.fills,
        renderer.gpu().name(),
    );
    Ok(())
}
