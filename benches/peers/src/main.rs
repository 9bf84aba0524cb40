//! Times the same scenes in Cloisonne and other toolkits. See docs/performance.md.

mod check;
mod measure;
mod scene;
mod screen;
mod toolkits;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use lexopt::prelude::*;
use scene::{Grid, Scene};
use serde::{Deserialize, Serialize};
use toolkits::Toolkit;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: peers [OPTIONS]

  --quick          only cloisonne and iced, at 10000
  --json           a line of {scene, n, toolkit, ms, cpu_ms} for each result, and no table
  --scene LIST     some of label,mount,colours,gradients,resize,first,motion,scroll,page,
                   and of solid,gradient, which time the renderer alone
  --toolkit LIST   some of cloisonne,iced,gpui,slint,slintcpu,egui,vello
  --n LIST         numbers of panels or cards [1000,10000,100000]
  --save FOLDER    write each picture that was read back, as a PPM file
  --in-process     start no other process, for a profiler";

struct Options {
    scenes: Vec<Scene>,
    toolkits: Vec<Toolkit>,
    sizes: Vec<usize>,
    json: bool,
    in_process: bool,
    save: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    scene: Scene,
    n: usize,
    toolkit: Toolkit,
    /// From the change until the GPU is done.
    ms: f64,
    /// From the change until the work is submitted.
    cpu_ms: f64,
}

fn name(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn list<T: serde::de::DeserializeOwned>(parser: &mut lexopt::Parser) -> Result<Vec<T>> {
    let one = |word: &str| Ok(serde_json::from_value(word.into())?);
    parser.value()?.string()?.split(',').map(one).collect()
}

fn size(word: &str) -> Result<usize> {
    let n = word.parse().ok().filter(|n| (2..=Grid::MOST).contains(n));
    n.ok_or_else(|| format!("--n takes numbers from 2 to {}, not `{word}`", Grid::MOST).into())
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
                options.toolkits = vec![Toolkit::Cloisonne, Toolkit::Iced];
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
    Ok(options)
}

/// A process of its own keeps each toolkit from the heap, caches and panics of the others.
fn run_one(options: &Options, scene: Scene, n: usize, toolkit: Toolkit) -> Result<Row> {
    if options.in_process {
        let file = format!("{}-{n}-{}.ppm", name(scene), name(toolkit));
        let (grid, save) = (Grid::new(n), options.save.as_ref().map(|folder| folder.join(file)));
        let mut subject = toolkit.start(scene, grid)?;
        let [ms, cpu_ms] = measure::measure(&mut *subject, scene, grid, save.as_deref())?;
        return Ok(Row { scene, n, toolkit, ms, cpu_ms });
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

/// Prints a peer's time beside how many times as fast Cloisonne is.
fn print_line(scene: Scene, n: usize, toolkits: &[Toolkit], rows: &[Row]) {
    let time = |toolkit| rows.iter().find(|row| row.toolkit == toolkit).map(|row| row.ms);
    let cell = |&toolkit: &Toolkit| match (time(toolkit), time(Toolkit::Cloisonne)) {
        (None, _) => format!("{:>11}{:10}", "-", ""),
        (Some(ms), Some(ours)) if toolkit != Toolkit::Cloisonne => {
            format!("{ms:>11.2}{:>10}", format!("({:.1}x)", ms / ours))
        }
        (Some(ms), _) => format!("{ms:>11.2}{:10}", ""),
    };
    println!(
        "{:10}{n:>7}{}",
        name(scene),
        toolkits.iter().map(cell).collect::<String>().trim_end()
    );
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
        let heads =
            options.toolkits.iter().map(|&toolkit| format!("{:>11}{:10}", name(toolkit), ""));
        println!("{:10}{:>7}{}", "scene", "n", heads.collect::<String>().trim_end());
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
            print_line(scene, n, &options.toolkits, &rows);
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
