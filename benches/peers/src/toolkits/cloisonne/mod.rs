//! Cloisonne with its default options, used as an app uses it and drawn as its own window draws it.

mod documents;
mod model;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use cloisonne::display::{self, Bounds, DisplayList, Draw, Item};
use cloisonne::host::{FontSource, Host};
use cloisonne::kurbo::Affine;
use cloisonne::prelude::*;
use cloisonne::render::{Composite, RenderOptions, Renderer, Target};
use model::Model;

use crate::Result;
use crate::measure::{Subject, take_turns};
use crate::scene::{
    self, Content, FRAME_TIME, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS, page,
};
use crate::screen::{FORMAT, Screen};

/// What Cloisonne's own window gives to a turn.
const TIME_SLICE: Duration = Duration::from_millis(8);

/// Whether the host has asked for another turn.
static WOKEN: AtomicBool = AtomicBool::new(false);

pub struct Cloisonne {
    scene: Scene,
    grid: Grid,
    content: &'static Content,
    screen: Screen,
    renderer: Renderer,
    target: Target,
    lists: [DisplayList; 2],
    host: Host,
    /// The host's clock.
    now: Duration,
    /// The index in [`WIDTHS`] of the window's width.
    window: usize,
    model: Option<Model>,
    icon: Svg,
}

fn color([r, g, b]: Rgb) -> Color {
    Color::from_rgb8(r, g, b)
}

impl Cloisonne {
    pub fn new(scene: Scene, grid: Grid) -> Result<Self> {
        let screen = Screen::window()?;
        let renderer = Renderer::new(&screen.gpu, RenderOptions::default())?;
        let lists = grid.panels(scene, |panel| draw_of(&panel, scene, &grid)).map(|mut draws| {
            let mut list = DisplayList::new([WIDTHS[0], HEIGHT], 1.0, color(scene::BACKGROUND));
            list.replace(&mut draws);
            list.seal();
            list
        });
        Ok(Self {
            scene,
            grid,
            content: Content::leak(scene, grid.n),
            screen,
            renderer,
            target: Target::new(),
            lists,
            host: empty_host(scene),
            now: Duration::ZERO,
            window: 0,
            model: None,
            icon: Svg::parse(page::ICON)?,
        })
    }
}

/// A draw for one panel, as the widget tree gives to the renderer.
fn draw_of(panel: &Panel, scene: Scene, grid: &Grid) -> Draw {
    let rect = Bounds::sized(grid.size[0], grid.size[1]);
    let shape = display::Shape { radii: [[grid.radius; 2]; 4], ..rect.into() };
    let widths = [scene::PANEL_BORDER; 4];
    let border = display::Border { widths, color: color(scene::BORDER), sides: None };
    let (color, layers) = if scene == Scene::Solid {
        (color(panel.colors[2]), None)
    } else {
        let stop = |at: usize| display::Stop {
            offset: OFFSETS[at],
            color: color(panel.colors[at]).components,
        };
        let paint = display::Paint::Gradient(display::Gradient {
            geometry: display::Geometry::Linear { start: panel.line[0], end: panel.line[1] },
            stops: std::array::from_fn::<_, 5, _>(stop).into(),
            repeating: false,
            turning: None,
        });
        let layer = display::Layer { paint, tile: rect, period: [None; 2], inset: [0.0; 4] };
        (Color::TRANSPARENT, Some([layer].into()))
    };
    let [x, y] = panel.origin.map(f64::from);
    let item = Item::Panel(display::Panel { shape, color, layers, border });
    Draw::new([item].into(), Affine::translate((x, y)), None)
}

/// An empty window, with the fonts, the theme and the app's stylesheet.
fn empty_host(scene: Scene) -> Host {
    let mut host = Host::new(FontSource::BuiltIn, "Cards", |ui| {
        let root = ui.root(ui.main_window()).expect("the window is open");
        ui.merge_style(root, &Style::new().background(color(scene.background())));
        if scene == Scene::Page {
            ui.add_font(page::font().to_vec()).expect("the font is sound");
        }
        if scene.is_document() {
            ui.set_stylesheet(documents::stylesheet());
        }
        panel().display(Display::None)
    });
    host.set_time_slice(TIME_SLICE);
    host.set_waker(|| WOKEN.store(true, Relaxed));
    host
}

impl Cloisonne {
    fn show(&mut self, frame: usize) -> Result<()> {
        let list = if self.scene.has_widgets() {
            let main = self.host.ui().main_window();
            self.host.resize(main, [WIDTHS[self.window], HEIGHT], 1.0);
            self.host.frame(main).ok_or("the window closed")?
        } else {
            &self.lists[frame % 2]
        };
        let stats = self.renderer.render(&mut self.target, list)?;
        if self.scene.is_chart() && stats.cpu_bakes > 0 && !self.screen.gpu.is_software() {
            return Err("the line did not go through vello's compute pipeline".into());
        }
        let view = &self.screen.views[self.window];
        Ok(self.renderer.present(&self.target, view, FORMAT, Composite::Replace)?)
    }

    /// A turn of a window's loop. It is a second after the last, so that no transition outlasts it.
    fn turn(&mut self) -> Result<bool> {
        let main = self.host.ui().main_window();
        WOKEN.store(false, Relaxed);
        self.now += Duration::from_secs(1);
        self.host.advance(self.now);
        if self.host.needs_frame(main) {
            self.show(0)?;
        }
        Ok(self.host.needs_frame(main) || WOKEN.load(Relaxed))
    }
}

impl Subject for Cloisonne {
    fn draw(&mut self, frame: usize, window: usize) -> Result<()> {
        let (scene, grid) = (self.scene, self.grid);
        if scene.has_widgets() {
            self.now += FRAME_TIME;
            self.host.advance(self.now);
            let ui = self.host.ui_mut();
            let mount = || Model::mount(ui, scene, grid, self.content, &self.icon, frame);
            self.model.get_or_insert_with(mount).change(ui, scene, grid, frame);
        }
        self.window = window;
        self.show(frame)
    }

    fn wait(&mut self) -> Result<()> {
        self.screen.wait()
    }

    fn settle(&mut self) -> Result<Duration> {
        let time = take_turns(self, Self::turn)?;
        self.host.take_errors().pop().map_or(Ok(time), |error| Err(error.to_string().into()))
    }

    fn forget(&mut self) -> Result<()> {
        match (self.model.take(), self.scene) {
            // Its font stays loaded, as the others' and the built-in one do.
            (Some(model), Scene::Page) => _ = self.host.ui_mut().remove(model.view),
            _ => (self.host, self.now) = (empty_host(self.scene), Duration::ZERO),
        }
        for window in [1, 0] {
            self.window = window;
            self.show(0)?;
        }
        self.settle().map(drop)
    }

    fn read(&mut self, window: usize) -> Result<Vec<Rgb>> {
        self.screen.read(window)
    }
}
