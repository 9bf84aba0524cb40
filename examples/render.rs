//! Draws cases from a JSON Lines file to PNG files, to be compared with reference pictures.
//!
//! A case is a tree of panels styled in CSS, or one quad with a typed fill:
//!
//! ```json
//! {"name": "card", "size": [96, 64], "scale": 1, "root": {"css": "padding: 8px", "children": []}}
//! {"name": "dot", "size": [64, 64], "scale": 2, "quad": {"fill": {"solid": "#ff7a00"}}}
//! ```
//!
//! A case may have a `"sheet"`. A node may have a `"class"`, `"attrs"`, and a `"scroll"` offset.
//! With `"runs"` in place of children it is a paragraph. A run is a string, a span such as
//! `{"css": "color: red", "runs": []}`, or a node that stands in the line, `{"view": {}}`.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cloisonne::css::CssError;
use cloisonne::host::{FontSource, Host};
use cloisonne::peniko::color::{Srgb, parse_color};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Gpu, Renderer};
use serde::Deserialize;

const USAGE: &str = "usage: render CASES.jsonl OUT_DIR [--fills auto|vello|fragment]

Writes OUT_DIR/NAME.png for each case, or OUT_DIR/NAME.err for one that cannot be drawn.";

/// What a case's own sheet is laid over. The first layer is the weakest.
const PAGE: &str =
    "@layer cloisonne-page { :root { background: white; scrollbar-color: transparent } }";

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Case {
    size: [f64; 2],
    scale: Option<f64>,
    #[serde(default)]
    sheet: String,
    root: Option<Node>,
    quad: Option<Quad>,
}

#[derive(Clone, Deserialize)]
struct Node {
    #[serde(default)]
    css: String,
    #[serde(default)]
    class: String,
    #[serde(default)]
    attrs: BTreeMap<String, String>,
    scroll: Option<[f64; 2]>,
    #[serde(default)]
    children: Vec<Node>,
    runs: Option<Vec<Run>>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged)]
enum Run {
    Text(String),
    View { view: Node },
    Span(Node),
}

#[derive(Deserialize)]
struct Quad {
    fill: Fill,
    capsule: Option<Capsule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Fill {
    Solid(String),
    Linear(Ramp),
    Radial(Ramp),
    Angle(Ramp),
}

#[derive(Deserialize)]
struct Ramp {
    stops: Vec<(f32, String)>,
    #[serde(default)]
    angle: f32,
    #[serde(default)]
    true_angle: bool,
    center: Option<[f32; 2]>,
    aspect: Option<[f32; 2]>,
}

#[derive(Deserialize)]
struct Capsule {
    radius: Option<f32>,
    width: Option<f32>,
    color: Option<String>,
}

fn color(text: &str) -> Outcome<Color> {
    let color = parse_color(text).map_err(|error| format!("the colour `{text}`: {error}"))?;
    Ok(color.to_alpha_color::<Srgb>())
}

/// What was read, unless any of it was refused.
fn whole<T>((read, errors): (T, Vec<CssError>)) -> Outcome<T> {
    let errors = Vec::from_iter(errors.iter().map(ToString::to_string));
    if errors.is_empty() { Ok(read) } else { Err(errors.join("\n").into()) }
}

impl Run {
    fn span(&self) -> Outcome<Span> {
        Ok(match self {
            Self::Text(text) => span(text),
            Self::View { view } => {
                // A view is built once its label is mounted, which is too late for an error.
                drop(view.view()?);
                let node = view.clone();
                inline_view("", move |_| node.view().ok())
            }
            Self::Span(node) => {
                let own = span("").styled(&whole(Style::parse(&node.css))?).children(node.spans()?);
                node.class.split_whitespace().fold(own, |own, class| own.class(class.to_owned()))
            }
        })
    }
}

impl Node {
    fn spans(&self) -> Outcome<Vec<Span>> {
        self.runs.iter().flatten().map(Run::span).collect()
    }

    fn view(&self) -> Outcome<AnyView> {
        if self.runs.is_some() {
            return self.dressed(rich_label(self.spans()?));
        }
        let children = self.children.iter().map(Self::view).collect::<Outcome<Vec<_>>>()?;
        self.dressed(panel().children(children))
    }

    fn dressed<W: cloisonne::Widget>(&self, view: View<W>) -> Outcome<AnyView> {
        let mut view = view.styled(&whole(Style::parse(&self.css))?);
        view = self.class.split_whitespace().fold(view, |view, class| view.class(class.to_owned()));
        view = self.attrs.iter().fold(view, |view, (name, value)| view.attr(name, value));
        if let Some([x, y]) = self.scroll {
            view = view.on_mount(move |ui, id| ui.scroll_to(id, (x, y)));
        }
        Ok(view.any())
    }
}

impl Ramp {
    fn stops(&self) -> Outcome<Vec<(f32, Color)>> {
        self.stops.iter().map(|(offset, text)| Ok((*offset, color(text)?))).collect()
    }

    fn centered(&self, gradient: Gradient) -> Gradient {
        let [u, v] = self.center.unwrap_or([0.5; 2]);
        gradient.with_center(u, v)
    }
}

impl Quad {
    fn view(&self) -> Outcome<AnyView> {
        let paint: Paint = match &self.fill {
            Fill::Solid(text) => color(text)?.into(),
            Fill::Linear(ramp) if ramp.true_angle => {
                Gradient::linear_true_angle(ramp.angle, ramp.stops()?).into()
            }
            Fill::Linear(ramp) => Gradient::linear(ramp.angle, ramp.stops()?).into(),
            Fill::Radial(ramp) => {
                let [x, y] = ramp.aspect.unwrap_or([1.0; 2]);
                ramp.centered(Gradient::radial(ramp.stops()?)).with_aspect(x, y).into()
            }
            Fill::Angle(ramp) => ramp.centered(Gradient::angle(ramp.stops()?)).into(),
        };
        let mut view = panel().background(paint);
        if let Some(capsule) = &self.capsule {
            let color = color(capsule.color.as_deref().unwrap_or("white"))?;
            view = view.capsule(capsule.radius.unwrap_or(0.1), capsule.width.unwrap_or(0.1), color);
        }
        Ok(view.any())
    }
}

fn draw(renderer: &mut Renderer, line: &str, file: &Path) -> Outcome<()> {
    let case: Case = serde_json::from_str(line)?;
    let scale = case.scale.unwrap_or(1.0);
    let pixels = case.size.map(|side| (side * scale).round() as u32);
    if pixels.contains(&0) || scale <= 0.0 {
        return Err("the size and scale must be positive".into());
    }
    let view = match (&case.root, &case.quad) {
        (Some(root), None) => root.view()?,
        (None, Some(quad)) => quad.view()?,
        _ => return Err("a case needs either `root` or `quad`".into()),
    };
    let mut host = Host::new(FontSource::BuiltIn, WindowOptions::new("Case"), |_| view);
    let window = host.ui().main_window();
    let mut sheet = whole(Stylesheet::parse(PAGE))?;
    sheet.append(&whole(Stylesheet::parse(&case.sheet))?);
    host.ui_mut().set_theme(Theme::unstyled());
    host.ui_mut().set_stylesheet(sheet);
    host.resize(window, pixels, scale);
    let list = host.frame(window).ok_or("the window has closed")?;
    Ok(renderer.picture(list)?.save_png(file)?)
}

fn run() -> Outcome<()> {
    use lexopt::prelude::*;
    let (mut paths, mut fills) = (Vec::new(), Fills::Auto);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("fills") => fills = parser.value()?.parse()?,
            Long("help") | Short('h') => {
                println!("{USAGE}");
                return Ok(());
            }
            Value(path) => paths.push(PathBuf::from(path)),
            _ => return Err(format!("{}\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let [cases, out] = &paths[..] else { return Err(USAGE.into()) };
    let about = |path: &Path, error: std::io::Error| format!("{}: {error}", path.display());
    let text = std::fs::read_to_string(cases).map_err(|error| about(cases, error))?;
    std::fs::create_dir_all(out).map_err(|error| about(out, error))?;

    let mut renderer = Renderer::new(&Gpu::new()?, fills)?;
    eprintln!("drawing with {}, {fills} fills", renderer.gpu().name());
    let mut unnamed = Vec::new();
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
        let name = match serde_json::from_str(line) {
            Ok(Named { name }) if !name.contains(std::path::is_separator) => name,
            refused => {
                let cause = refused.map_or_else(|e| e.to_string(), |_| "the name is a path".into());
                unnamed.push(format!("{}, case on line {number}: {cause}", cases.display()));
                continue;
            }
        };
        let [picture, report] = ["png", "err"].map(|ending| out.join(format!("{name}.{ending}")));
        let drawn = draw(&mut renderer, line, &picture);
        // An earlier run may have left the other outcome.
        _ = std::fs::remove_file(if drawn.is_ok() { &report } else { &picture });
        if let Err(error) = drawn {
            std::fs::write(&report, format!("{error}\n")).map_err(|error| about(&report, error))?;
        }
    }
    if unnamed.is_empty() { Ok(()) } else { Err(unnamed.join("\n").into()) }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
