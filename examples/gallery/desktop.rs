//! Starts the gallery from a command line.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use cloisonne::harness::Harness;
use cloisonne::host::{FontSource, Host};
use cloisonne::prelude::*;
use cloisonne::render::{Gpu, Renderer, Target};

use super::flags::{self, Flags};
use super::{TITLE, start, window};

type Outcome = Result<(), Box<dyn Error>>;

pub fn main() -> ExitCode {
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
        None => Ok(window(flags, |_, _| {})?),
    }
}

fn screenshot(flags: &Flags, file: &Path) -> Outcome {
    let mut renderer = Renderer::new(&Gpu::new()?, flags.fills)?;
    let host = Host::new(FontSource::System, TITLE, |ui| start(ui, flags).view(ui));
    let mut app = Harness::with_host(host);
    let pixels = flags.size.map(|side| (f64::from(side) * flags.scale).ceil() as u32);
    app.resize(pixels, flags.scale);
    app.wait(Duration::from_millis(400));

    let mut target = Target::new();
    let stats = renderer.render(&mut target, app.display_list())?;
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
