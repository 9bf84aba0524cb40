//! Cloisonne with its default options, making the calls that its own window makes.

use cloisonne::display::{self, Bounds, DisplayList, Draw, Item};
use cloisonne::host::{FontSource, Host};
use cloisonne::kurbo::Affine;
use cloisonne::prelude::*;
use cloisonne::render::{Composite, RenderOptions, Renderer, Target};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{self, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS};
use crate::screen::{FORMAT, Screen};

pub struct Cloisonne {
    scene: Scene,
    grid: Grid,
    screen: Screen,
    renderer: Renderer,
    target: Target,
    lists: [DisplayList; 2],
    host: Host,
    cards: Option<Vec<WidgetId>>,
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
            screen,
            renderer,
            target: Target::new(),
            lists,
            host: window(),
            cards: None,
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
        });
        let layer = display::Layer { paint, tile: rect, period: [None; 2], inset: [0.0; 4] };
        (Color::TRANSPARENT, Some([layer].into()))
    };
    let [x, y] = panel.origin.map(f64::from);
    let item = Item::Panel(display::Panel { shape, color, layers, border });
    Draw::new([item].into(), Affine::translate((x, y)), None)
}

/// An empty window, with the fonts and the theme.
fn window() -> Host {
    Host::new(FontSource::BuiltIn, "Cards", |ui| {
        let root = ui.root(ui.main_window()).expect("the window is open");
        ui.merge_style(root, &Style::new().background(color(scene::BACKGROUND)));
        panel().display(Display::None)
    })
}

/// Adds the cards, each a panel that holds a label, and gives their ids.
fn add_cards(ui: &mut Ui, grid: Grid) -> Vec<WidgetId> {
    let card = Style::new()
        .size(grid.size[0], grid.size[1])
        .shrink(0.0)
        .align_items(Align::Center)
        .justify_content(Justify::Center)
        .radius(grid.radius)
        .border(scene::CARD_BORDER, color(scene::BORDER))
        .background(color(scene::CARD));
    let cards = (0..grid.n).map(|number| panel().styled(&card).child(label(number.to_string())));
    let all = row().wrap().gap(grid.gap).align_content(Justify::Start);
    let all = all.font_size(grid.font_size).color(color(scene::INK)).children(cards);
    let all = ui.append(ui.root(ui.main_window()).expect("the window is open"), all);
    ui.children(all)
}

impl Subject for Cloisonne {
    fn draw(&mut self, frame: usize) -> Result<()> {
        let (scene, grid, window) = (self.scene, self.grid, self.scene.window(frame));
        let list = if scene.has_cards() {
            let host = &mut self.host;
            let cards = self.cards.get_or_insert_with(|| add_cards(host.ui_mut(), grid));
            if scene == Scene::Label {
                let (index, number) = grid.change(frame);
                let label = host.ui().children(cards[index])[0].typed::<Label>();
                host.ui_mut().update(label, |label, cx| label.set_text(cx, number.to_string()));
            }
            let main = host.ui().main_window();
            host.resize(main, [WIDTHS[window], HEIGHT], 1.0);
            host.frame(main).ok_or("the window closed")?
        } else {
            &self.lists[frame % 2]
        };
        self.renderer.render(&mut self.target, list)?;
        let view = &self.screen.views[window];
        Ok(self.renderer.present(&self.target, view, FORMAT, Composite::Replace)?)
    }

    fn wait(&mut self) -> Result<()> {
        self.screen.wait()
    }

    fn forget(&mut self) {
        (self.host, self.cards) = (window(), None);
    }

    fn read(&mut self, frame: usize) -> Result<Vec<Rgb>> {
        self.screen.read(self.scene.window(frame))
    }
}
