//! Times the same scenes in Cloisonne and other toolkits. See docs/performance.md.

mod check;
mod measure;
mod report;
mod scene;
mod screen;
mod toolkits;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use lexopt::prelude::*;
use report::{Row, name};
use scene::{Grid, Scene};
use toolkits::Toolkit;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: peers [OPTIONS]

  --quick          every scene at 10000, in only cloisonne, iced and egui
  --json           a line of {scene, n, toolkit, ms, cpu_ms, later_ms} for each result, and no table
  --scene LIST     some of label,mount,colours,gradients,resize,first,motion,scroll,page,
                   of board,table,prose, which are the first frames of long documents,
                   of live,pan, which are line charts,
                   and of solid,gradient, which time the renderer alone
  --toolkit LIST   some of cloisonne,iced,gpui,slint,slintcpu,egui,vello,
                   where slint is on FemtoVG for wgpu, and slintcpu on its software renderer
  --n LIST         numbers of panels, cards, rows or points [1000,10000,100000]
  --save FOLDER    write each picture that was read back, as a PPM file
  --in-process     start no other process, for a profiler

`ms` is from the change until the GPU is done, and `cpu_ms` until the work is submitted. `later_ms`
is the UI thread's time after that, until it wants no more turns. The table has it in a line of its
own, where a toolkit has any to speak of.";

struct Options {
    scenes: Vec<Scene>,
    toolkits: Vec<Toolkit>,
    sizes: Vec<usize>,
    json: bool,
    in_process: bool,
    save: Option<PathBuf>,
}

fn list<T: serde::de::DeserializeOwned>(parser: &mut lexopt::Parser) -> Result<Vec<T>> {
    let one = |word: &str| Ok(serde_json::from_value(word.into())?);
    parser.value()?.string()?.split(',').map(one).collect()
}

fn size(word: &str) -> Result<usize> {
    word.parse().map_err(|_| format!("--n takes numbers, not `{word}`").into())
}

fn options() -> Result<Options> {
    let mut options = Options {
        scenes: Scene::ALL.into(),
        toolkits: Toolkit::ALL.into(),
        sizes: vec![1000, 10_000, 100_000],
        json: false,
        in_process: false,
        save: None,
    };
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("quick") => {
                options.toolkits = vec![Toolkit::Cloisonne, Toolkit::Iced, Toolkit::Egui];
                options.sizes = vec![10_000];
            }
            Long("json") => options.json = true,
            Long("in-process") => options.in_process = true,
            Long("scene") => options.scenes = list(&mut parser)?,
            Long("toolkit") => options.toolkits = list(&mut parser)?,
            Long("n") => {
                let words = parser.value()?.string()?;
                options.sizes = words.split(',').map(size).collect::<Result<_>>()?;
            }
            Long("save") => options.save = Some(parser.value()?.into()),
            Long("help") | Short('h') => {
                println!("{USAGE}");
                std::process::exit(0);
            }
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let are_charts = options.scenes.iter().all(|scene| scene.is_chart());
    let most = if are_charts { scene::line::MOST } else { Grid::MOST };
    match options.sizes.iter().find(|n| !(2..=most).contains(n)) {
        Some(n) => {
            Err(format!("--n takes numbers from 2 to {most} for these scenes, not {n}").into())
        }
        None => Ok(options),
    }
}

/// A process of its own keeps each toolkit from the heap, caches and panics of the others.
fn run_one(options: &Options, scene: Scene, n: usize, toolkit: Toolkit) -> Result<Row> {
    if options.in_process {
        let file = format!("{}-{n}-{}.ppm", name(scene), name(toolkit));
        let (grid, save) = (Grid::new(n), options.save.as_ref().map(|folder| folder.join(file)));
        let mut subject = toolkit.start(scene, grid)?;
        let timing = measure::measure(&mut *subject, scene, grid, save.as_deref())?;
        return Ok(Row::new(scene, n, toolkit, timing));
    }
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--in-process", "--json", "--n", &n.to_string()]);
    command.args(["--scene", &name(scene), "--toolkit", &name(toolkit)]);
    if let Some(folder) = &options.save {
        command.arg("--save").arg(folder);
    }
    let output = command.output()?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{}\n{}", output.status, errors.trim()).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// It fails if Cloisonne did, or if nothing could be measured.
fn run(options: &Options) -> Result<ExitCode> {
    let mut software = false;
    if !options.in_process {
        let gpu = cloisonne::render::Gpu::new()?;
        eprintln!("{}: median ms from the change to GPU completion", gpu.name());
        software = gpu.is_software();
    }
    if !options.json {
        report::print_heads(&options.toolkits);
    }
    let (mut measured, mut failed, mut notes) = (false, false, Vec::new());
    for (&scene, &n) in
        options.sizes.iter().flat_map(|n| options.scenes.iter().map(move |s| (s, n)))
    {
        let mut rows = Vec::new();
        for &toolkit in &options.toolkits {
            let result = match toolkit.excuse(scene, n, software) {
                Some(excuse) => Err(format!("left out: {excuse}").into()),
                None => run_one(options, scene, n, toolkit),
            };
            match result {
                Ok(row) => rows.push(row),
                Err(error) => {
                    failed |= toolkit == Toolkit::Cloisonne;
                    notes.push(format!("{} {n} {}: {error}", name(scene), name(toolkit)));
                }
            }
        }
        measured |= !rows.is_empty();
        if options.json {
            for row in &rows {
                println!("{}", serde_json::to_string(row)?);
            }
        } else {
            report::print_rows(scene, n, &options.toolkits, &rows);
        }
    }
    notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(if measured && !failed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn main() -> ExitCode {
    options().and_then(|options| run(&options)).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}
