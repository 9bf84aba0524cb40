//! Cloisonne with its default options, used as an app uses it and drawn as its own window draws it.

use cloisonne::display::{self, Bounds, DisplayList, Draw, Item};
use cloisonne::host::{FontSource, Host};
use cloisonne::kurbo::Affine;
use cloisonne::prelude::*;
use cloisonne::render::{Composite, RenderOptions, Renderer, Target};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{self, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS};
use crate::scene::{FRAME_TIME, TURN_TIME, page, rows};
use crate::screen::{FORMAT, Screen};

pub struct Cloisonne {
    scene: Scene,
    grid: Grid,
    screen: Screen,
    renderer: Renderer,
    target: Target,
    lists: [DisplayList; 2],
    host: Host,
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
            screen,
            renderer,
            target: Target::new(),
            lists,
            host: window(scene),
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

/// An empty window, with the fonts and the theme.
fn window(scene: Scene) -> Host {
    Host::new(FontSource::BuiltIn, "Cards", |ui| {
        let root = ui.root(ui.main_window()).expect("the window is open");
        ui.merge_style(root, &Style::new().background(color(scene::BACKGROUND)));
        if scene == Scene::Page {
            ui.add_font(page::font().to_vec()).expect("the font is sound");
        }
        panel().display(Display::None)
    })
}

/// What an app would keep, and change.
struct Model {
    view: WidgetId,
    frame: Signal<usize>,
    /// For each card, in the scene that changes them.
    numbers: Vec<Signal<usize>>,
    marks: Vec<Signal<bool>>,
}

impl Model {
    fn mount(ui: &mut Ui, scene: Scene, grid: Grid, icon: &Svg) -> Self {
        let root = ui.root(ui.main_window()).expect("the window is open");
        let cards_in = |wanted| 0..if scene == wanted { grid.n } else { 0 };
        let numbers = cards_in(Scene::Label).map(|number| ui.signal(number)).collect();
        let marks = cards_in(Scene::Mount).map(|_| ui.signal(false)).collect();
        let mut model = Self { view: root, frame: ui.signal(0), numbers, marks };
        let view = match scene {
            Scene::Scroll => list(grid.n).any(),
            Scene::Page => cards_of_prose(grid.n, icon).any(),
            _ => model.cards(scene, grid).any(),
        };
        model.view = ui.insert(root, usize::MAX, view.color(color(scene::INK)));
        model
    }

    fn cards(&self, scene: Scene, grid: Grid) -> View<cloisonne::Panel> {
        let style = Style::new()
            .size(grid.size[0], grid.size[1])
            .shrink(0.0)
            .align_items(Align::Center)
            .justify_content(Justify::Center)
            .radius(grid.radius)
            .border(scene::CARD_BORDER, color(scene::BORDER))
            .background(color(scene::CARD));
        let frame = self.frame;
        let gradient = |index, frame, turned: f32| {
            let stop = |at: usize| (OFFSETS[at], color(Grid::color(index, at, frame)));
            Style::new()
                .background(Gradient::css_linear(Grid::degrees(index) + turned, (0..5).map(stop)))
        };
        let card = |index: usize| {
            let card = panel().styled(&style);
            match scene {
                Scene::Label => {
                    let number = self.numbers[index];
                    card.child(text(move |ui| number.get(ui).to_string()))
                }
                Scene::Mount => {
                    let (is_marked, mark) = (self.marks[index], |_: &mut Ui| {
                        panel().size(2, 2).shrink(0.0).background(color(scene::INK))
                    });
                    card.child(index.to_string()).child_if(move |ui| is_marked.get(ui), mark)
                }
                Scene::Colours => card.bind_style(move |ui| {
                    Style::new().background(color(Grid::color(index, 2, frame.get(ui))))
                }),
                Scene::Gradients => card.bind_style(move |ui| gradient(index, frame.get(ui), 0.0)),
                Scene::Motion => {
                    let turn = Keyframes::new()
                        .at(0.0, gradient(index, 0, 0.0))
                        .at(1.0, gradient(index, 0, 360.0));
                    card.animation(Animation::new(turn, TURN_TIME).easing(Easing::LINEAR).forever())
                }
                _ => card.child(index.to_string()),
            }
        };
        let all = row().wrap().gap(grid.gap).align_content(Justify::Start);
        all.font_size(grid.font_size).children((0..grid.n).map(card))
    }

    fn change(&self, ui: &mut Ui, scene: Scene, grid: Grid, frame: usize) {
        match scene {
            Scene::Label => {
                let (index, number) = grid.change(frame);
                self.numbers[index].set(ui, number);
            }
            Scene::Mount => {
                for (frame, is_marked) in [(frame - 1, false), (frame, true)] {
                    grid.marked(frame).inspect(|&index| self.marks[index].set(ui, is_marked));
                }
            }
            Scene::Scroll => ui.scroll_to(self.view, (0.0, rows::offset(grid.n, frame) as f64)),
            _ => self.frame.set(ui, frame),
        }
    }
}

fn list(n: usize) -> View<ScrollView> {
    let style = Style::new().height(rows::HEIGHT as f32).shrink(0.0).align_items(Align::Center);
    let line = |at| row().styled(&style).background(color(rows::color(at))).child(rows::text(at));
    scroll_view(column().children((0..n).map(line))).font_size(rows::FONT_SIZE)
}

fn cards_of_prose(n: usize, star: &Svg) -> View<ScrollView> {
    let style = Style::new()
        .width(page::WIDTH)
        .padding(page::SPACE)
        .gap(8)
        .radius(8)
        .background(color(scene::CARD))
        .css("box-shadow: 0 4px 12px rgb(0 0 0 / 50%)");
    let card = |at| {
        let head = row().gap(8).child(icon(star.clone()).size(24, 24)).child(page::title(at));
        let open = button("Open").align_self(Align::Start);
        column().styled(&style).child(head).child(page::prose(at)).child(open)
    };
    let all = row().wrap().gap(page::SPACE).padding(page::SPACE).align_items(Align::Start);
    let font = format!("font: {}px/1.3 '{}'", page::FONT_SIZE, page::FAMILY);
    scroll_view(all.children(page::cards(n).map(card))).css(&font)
}

impl Cloisonne {
    fn show(&mut self, frame: usize, window: usize) -> Result<()> {
        let list = if self.scene.has_widgets() {
            let main = self.host.ui().main_window();
            self.host.resize(main, [WIDTHS[window], HEIGHT], 1.0);
            self.host.frame(main).ok_or("the window closed")?
        } else {
            &self.lists[frame % 2]
        };
        self.renderer.render(&mut self.target, list)?;
        let view = &self.screen.views[window];
        Ok(self.renderer.present(&self.target, view, FORMAT, Composite::Replace)?)
    }
}

impl Subject for Cloisonne {
    fn draw(&mut self, frame: usize) -> Result<()> {
        let (scene, grid) = (self.scene, self.grid);
        if scene.has_widgets() {
            self.host.advance(FRAME_TIME * frame as u32);
            let ui = self.host.ui_mut();
            let model = self.model.get_or_insert_with(|| Model::mount(ui, scene, grid, &self.icon));
            model.change(ui, scene, grid, frame);
        }
        if scene == Scene::Page {
            self.show(frame, 0)?;
        }
        self.show(frame, scene.window(frame))
    }

    fn wait(&mut self) -> Result<()> {
        self.screen.wait()
    }

    fn forget(&mut self) {
        match (self.model.take(), self.scene) {
            // Its font stays loaded, as the others' and the built-in one do.
            (Some(model), Scene::Page) => {
                self.host.ui_mut().remove(model.view);
                self.host.frame(self.host.ui().main_window());
            }
            _ => self.host = window(self.scene),
        }
    }

    fn read(&mut self, frame: usize) -> Result<Vec<Rgb>> {
        self.screen.read(self.scene.window(frame))
    }
}
