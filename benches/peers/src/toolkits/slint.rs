//! Slint on a platform of our own, with compiled components, models, and either FemtoVG for wgpu
//! or its software renderer. Its Skia renderer is not measured.

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use slint::platform::femtovg_renderer::FemtoVGWGPURenderer;
use slint::platform::software_renderer::{RepaintBufferType, SoftwareRenderer};
use slint::platform::{Platform, Renderer, WindowAdapter, WindowEvent};
use slint::{Color, Model, ModelRc, PhysicalSize, PlatformError, Rgb8Pixel, VecModel};

use crate::Result;
use crate::measure::Subject;
use crate::scene::words::word;
use crate::scene::{self, Grid, HEIGHT, Rgb, Scene, TURN_TIME, WIDTHS, page, rows};
use crate::screen::{FORMAT, Screen};

slint::slint! {
    import { ListView } from "std-widgets.slint";

    export enum Content { none, words, colours, gradients, motion, rows, page }
    export struct Entry { title: string, prose: string, marked: bool, fill: color }

    export global Given {
        in property <length> width;
        in property <length> height;
        in property <length> gap;
        in property <length> radius;
        in property <color> card;
        in property <color> border;
        in property <image> icon;
        in property <duration> turn-time;
        pure callback stop(int, int, int) -> color;
        pure callback degrees(int) -> angle;
    }

    component Card inherits Rectangle {
        width: Given.width;
        height: Given.height;
        border-radius: Given.radius;
        border-width: 1px;
        border-color: Given.border;
        background: Given.card;
        in property <string> word;
        Text { text: word; color: white; }
    }

    component Shaded inherits Card {
        in property <int> index;
        in property <int> frame;
        in property <angle> turned;
        background: @linear-gradient(Given.degrees(index) + turned, Given.stop(index, 0, frame) 0%,
            Given.stop(index, 1, frame) 25%, Given.stop(index, 2, frame) 50%,
            Given.stop(index, 3, frame) 75%, Given.stop(index, 4, frame) 100%);
    }

    export component Cards inherits Window {
        in property <Content> content;
        in property <[Entry]> entries;
        in property <int> frame;
        in-out property <length> list-y;
        in property <brush> backdrop <=> self.background;
        in property <string> family <=> self.default-font-family;
        in property <length> font-size <=> self.default-font-size;

        if content == Content.words: FlexboxLayout {
            spacing: Given.gap;
            alignment: start;
            cross-axis-line-alignment: start;
            for entry in entries: Card {
                word: entry.title;
                if entry.marked: Rectangle {
                    x: parent.width - 3px;
                    width: 2px;
                    height: 2px;
                    background: white;
                }
            }
        }
        if content == Content.colours: FlexboxLayout {
            spacing: Given.gap;
            alignment: start;
            cross-axis-line-alignment: start;
            for entry[index] in entries: Card {
                word: entry.title;
                background: Given.stop(index, 2, frame);
            }
        }
        if content == Content.gradients || content == Content.motion: FlexboxLayout {
            spacing: Given.gap;
            alignment: start;
            cross-axis-line-alignment: start;
            for entry[at] in entries: Shaded {
                word: entry.title;
                index: at;
                frame: content == Content.motion ? 0 : root.frame;
                turned: content == Content.motion ? 360deg * mod(animation-tick() / Given.turn-time, 1) : 0deg;
            }
        }
        if content == Content.rows: ListView {
            width: root.width;
            height: root.height;
            content-y <=> list-y;
            for entry in entries: Rectangle {
                height: 24px;
                background: entry.fill;
                Text { x: 0; text: entry.title; color: white; }
            }
        }
        if content == Content.page: Flickable {
            content-width: root.width;
            FlexboxLayout {
                spacing: 16px;
                padding: 16px;
                alignment: start;
                cross-axis-alignment: start;
                cross-axis-line-alignment: start;
                for entry in entries: Rectangle {
                    width: 296px;
                    border-radius: 8px;
                    background: Given.card;
                    drop-shadow-offset-y: 4px;
                    drop-shadow-blur: 12px;
                    drop-shadow-color: rgba(0, 0, 0, 0.5);
                    VerticalLayout {
                        padding: 16px;
                        spacing: 8px;
                        alignment: start;
                        HorizontalLayout {
                            spacing: 8px;
                            Image { source: Given.icon; width: 24px; height: 24px; }
                            Text { text: entry.title; color: white; }
                        }
                        Text { text: entry.prose; color: white; wrap: word-wrap; }
                        Rectangle {
                            width: 64px;
                            height: 28px;
                            border-radius: 6px;
                            background: touch.has-hover ? Given.card : Given.border;
                            touch := TouchArea {}
                            Text { text: "Open"; color: white; }
                        }
                    }
                }
            }
        }
    }
}

enum Painter {
    Gpu(FemtoVGWGPURenderer, Screen),
    Cpu(SoftwareRenderer),
}

struct Adapter {
    window: slint::Window,
    painter: Painter,
    size: Cell<PhysicalSize>,
    now: Cell<Duration>,
}

impl WindowAdapter for Adapter {
    fn window(&self) -> &slint::Window {
        &self.window
    }

    fn size(&self) -> PhysicalSize {
        self.size.get()
    }

    fn renderer(&self) -> &dyn Renderer {
        match &self.painter {
            Painter::Gpu(renderer, _) => renderer,
            Painter::Cpu(renderer) => renderer,
        }
    }
}

struct Headless(Rc<Adapter>);

impl Platform for Headless {
    fn create_window_adapter(&self) -> std::result::Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.0.clone())
    }

    fn duration_since_start(&self) -> Duration {
        self.0.now.get()
    }
}

pub struct Slint {
    scene: Scene,
    grid: Grid,
    adapter: Rc<Adapter>,
    cards: Cards,
    entries: Option<ModelRc<Entry>>,
    /// What the software renderer draws in, with the rows of the wider window.
    pixels: Vec<Rgb8Pixel>,
}

fn color([r, g, b]: Rgb) -> Color {
    Color::from_rgb_u8(r, g, b)
}

impl Slint {
    pub fn on_gpu(scene: Scene, grid: Grid) -> Result<Self> {
        let screen = Screen::window()?;
        let gpu = &screen.gpu;
        let renderer = FemtoVGWGPURenderer::new(
            gpu.instance().clone(),
            gpu.device().clone(),
            gpu.queue().clone(),
        )?;
        Self::new(scene, grid, Painter::Gpu(renderer, screen))
    }

    pub fn on_cpu(scene: Scene, grid: Grid) -> Result<Self> {
        let renderer =
            SoftwareRenderer::new_with_repaint_buffer_type(RepaintBufferType::ReusedBuffer);
        Self::new(scene, grid, Painter::Cpu(renderer))
    }

    fn new(scene: Scene, grid: Grid, painter: Painter) -> Result<Self> {
        let adapter = Rc::new_cyclic(|adapter: &Weak<Adapter>| Adapter {
            window: slint::Window::new(adapter.clone()),
            painter,
            size: Cell::default(),
            now: Cell::default(),
        });
        slint::platform::set_platform(Box::new(Headless(adapter.clone())))?;
        let (font, family) = match scene {
            Scene::Page => (page::font(), page::FAMILY),
            _ => (ttf_noto_sans::REGULAR, "Noto Sans"),
        };
        let font = slint::fontique_011::fontique::Blob::new(Arc::new(font));
        slint::fontique_011::shared_collection().register_fonts(font, None);

        let cards = Cards::new()?;
        cards.set_backdrop(color(scene::BACKGROUND).into());
        cards.set_family(family.into());
        cards.set_font_size(scene.font_size(grid));
        let given = cards.global::<Given>();
        given.set_width(grid.size[0]);
        given.set_height(grid.size[1]);
        given.set_gap(grid.gap);
        given.set_radius(grid.radius);
        given.set_card(color(scene::CARD));
        given.set_border(color(scene::BORDER));
        given.set_icon(slint::Image::load_from_svg_data(page::ICON.as_bytes())?);
        given.set_turn_time(TURN_TIME.as_millis() as i64);
        given.on_stop(|index, at, frame| {
            color(Grid::color(index as usize, at as usize, frame as usize))
        });
        given.on_degrees(|index| Grid::degrees(index as usize));
        cards.show()?;
        let pixels = vec![Rgb8Pixel::default(); (WIDTHS[0] * HEIGHT) as usize];
        Ok(Self { scene, grid, adapter, cards, entries: None, pixels })
    }

    fn mount(cards: &Cards, scene: Scene, n: usize) -> ModelRc<Entry> {
        let content = match scene {
            Scene::Colours => Content::Colours,
            Scene::Gradients => Content::Gradients,
            Scene::Motion => Content::Motion,
            Scene::Scroll => Content::Rows,
            Scene::Page => Content::Page,
            _ => Content::Words,
        };
        let entry = |at: usize| match content {
            Content::Rows => Entry {
                title: rows::text(at).into(),
                fill: color(rows::color(at)),
                ..Entry::default()
            },
            Content::Page => Entry {
                title: page::title(at).into(),
                prose: page::prose(at).into(),
                ..Entry::default()
            },
            _ => Entry { title: word(at).into(), ..Entry::default() },
        };
        let all = if scene == Scene::Page { page::cards(n) } else { 0..n };
        let entries = ModelRc::new(all.map(entry).collect::<VecModel<_>>());
        cards.set_entries(entries.clone());
        cards.set_content(content);
        entries
    }

    fn show(&mut self, window: usize) -> Result<()> {
        let size = PhysicalSize::new(WIDTHS[window], HEIGHT);
        if self.adapter.size.replace(size) != size {
            self.adapter.window.dispatch_event(WindowEvent::Resized { size: size.to_logical(1.0) });
        }
        slint::platform::update_timers_and_animations();
        match &self.adapter.painter {
            Painter::Gpu(renderer, screen) => {
                renderer.render_to_texture_view(
                    &screen.views[window],
                    size.width,
                    HEIGHT,
                    FORMAT,
                )?;
            }
            Painter::Cpu(renderer) => drop(renderer.render(&mut self.pixels, WIDTHS[0] as usize)),
        }
        Ok(())
    }
}

impl Subject for Slint {
    fn draw(&mut self, frame: usize, window: usize) -> Result<()> {
        let (scene, grid) = (self.scene, self.grid);
        self.adapter.now.set(scene::elapsed(frame));
        let entries = self.entries.get_or_insert_with(|| Self::mount(&self.cards, scene, grid.n));
        let edit = |index, edit: &dyn Fn(Entry) -> Entry| {
            entries.set_row_data(index, edit(entries.row_data(index).unwrap_or_default()));
        };
        match scene {
            Scene::Label => {
                let (index, word) = grid.change(frame);
                edit(index, &|entry| Entry { title: word.into(), ..entry });
            }
            Scene::Mount => {
                for (frame, marked) in [(frame - 1, false), (frame, true)] {
                    grid.marked(frame)
                        .inspect(|&index| edit(index, &|entry| Entry { marked, ..entry }));
                }
            }
            Scene::Scroll => self.cards.set_list_y(-(rows::offset(grid.n, frame) as f32)),
            _ => self.cards.set_frame(frame as i32),
        }
        self.show(window)
    }

    fn wait(&mut self) -> Result<()> {
        match &self.adapter.painter {
            Painter::Gpu(_, screen) => screen.wait(),
            Painter::Cpu(_) => Ok(()),
        }
    }

    fn forget(&mut self) -> Result<()> {
        self.entries = None;
        self.cards.set_content(Content::None);
        self.cards.set_entries(ModelRc::default());
        self.show(1)?;
        self.show(0)?;
        self.wait()
    }

    fn read(&mut self, window: usize) -> Result<Vec<Rgb>> {
        match &self.adapter.painter {
            Painter::Gpu(_, screen) => screen.read(window),
            Painter::Cpu(_) => {
                let rows = self.pixels.chunks(WIDTHS[0] as usize);
                let shown = rows.flat_map(|row| &row[..WIDTHS[window] as usize]);
                Ok(shown.map(|pixel| [pixel.r, pixel.g, pixel.b]).collect())
            }
        }
    }
}
