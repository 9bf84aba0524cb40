//! iced, driven as its own shell drives it: a new view after a message, `relayout` after a resize.

use iced_runtime::user_interface::{Cache, UserInterface};
use iced_wgpu::core::gradient::{ColorStop, Linear};
use iced_wgpu::core::{self, Border, Color, Element, Font, Rectangle, Renderer as _, Size, Theme};
use iced_wgpu::core::{Background, Length, renderer::Quad};
use iced_wgpu::graphics::{Shell, Viewport};
use iced_wgpu::{Engine, Renderer, wgpu};
use iced_widget::{Column, Row, button, container, scrollable, space, svg, text};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{self, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS};
use crate::scene::{page, rows};

type View = Element<'static, (), Theme, Renderer>;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

pub struct Iced {
    scene: Scene,
    grid: Grid,
    device: wgpu::Device,
    views: [wgpu::TextureView; 2],
    renderer: Renderer,
    panels: [Vec<(Quad, Background)>; 2],
    numbers: Vec<usize>,
    icon: svg::Handle,
    interface: Option<UserInterface<'static, (), Theme, Renderer>>,
}

fn color([r, g, b]: Rgb) -> Color {
    Color::from_rgb8(r, g, b)
}

fn viewport(window: usize) -> Viewport {
    Viewport::with_physical_size(Size::new(WIDTHS[window], HEIGHT), 1.0)
}

fn quad_of(panel: &Panel, scene: Scene, grid: &Grid) -> (Quad, Background) {
    let (width, radius) = (scene::PANEL_BORDER, grid.radius.into());
    let border = Border { color: color(scene::BORDER), width, radius };
    let bounds = Rectangle::new(panel.origin.into(), grid.size.into());
    let stops = OFFSETS.into_iter().zip(panel.colors.map(color));
    let stops = stops.map(|(offset, color)| ColorStop { offset, color });
    let background = match scene {
        Scene::Solid => color(panel.colors[2]).into(),
        _ => Linear::new(panel.angle).add_stops(stops).into(),
    };
    (Quad { bounds, border, ..Default::default() }, background)
}

impl Iced {
    pub fn new(scene: Scene, grid: Grid) -> Result<Self> {
        let flags = wgpu::InstanceFlags::empty();
        let descriptor = wgpu::InstanceDescriptor { flags, ..Default::default() }.with_env();
        // The choice that `Gpu::new` makes for the others.
        let preference = wgpu::PowerPreference::from_env();
        let power_preference = preference.unwrap_or(wgpu::PowerPreference::LowPower);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter =
            pollster::block_on(wgpu::Instance::new(&descriptor).request_adapter(&options))?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_limits: adapter.limits(),
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            }))?;
        let views = WIDTHS.map(|width| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height: HEIGHT, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        let (font, family, size) = match scene {
            Scene::Page => (page::font(), page::FAMILY, page::FONT_SIZE),
            _ => (ttf_noto_sans::REGULAR, "Noto Sans", grid.font_size),
        };
        let fonts = iced_wgpu::graphics::text::font_system();
        fonts.write().expect("no other thread").load_font(font.into());
        let engine = Engine::new(&adapter, device.clone(), queue, FORMAT, None, Shell::headless());
        let renderer = Renderer::new(engine, Font::with_name(family), size.into());
        let panels = grid.panels(scene, |panel| quad_of(&panel, scene, &grid));
        let (numbers, icon) =
            ((0..grid.n).collect(), svg::Handle::from_memory(page::ICON.as_bytes()));
        Ok(Self { scene, grid, device, views, renderer, panels, numbers, icon, interface: None })
    }

    fn cards(&self, frame: usize) -> View {
        let (scene, Grid { size: [width, height], radius, gap, .. }) = (self.scene, self.grid);
        let border =
            Border::default().color(color(scene::BORDER)).width(scene::CARD_BORDER).rounded(radius);
        let gradient = |index, frame, turned: f32| {
            let stop = |at: usize| ColorStop {
                offset: OFFSETS[at],
                color: color(Grid::color(index, at, frame)),
            };
            Linear::new((Grid::degrees(index) + turned).to_radians())
                .add_stops((0..5).map(stop))
                .into()
        };
        let turned = scene::turned(frame);
        let card = |(index, &number): (usize, &usize)| {
            let plain = color(scene::CARD).into();
            let (content, fill): (View, Background) = match scene {
                Scene::Colours => (space().into(), color(Grid::color(index, 2, frame)).into()),
                Scene::Gradients => (space().into(), gradient(index, frame, 0.0)),
                Scene::Motion => (space().into(), gradient(index, 0, turned)),
                Scene::Mount if self.grid.marked(frame) == Some(index) => {
                    let mark = container(space()).width(2).height(2).style(|_| filled(scene::INK));
                    (
                        Row::new()
                            .push(text(number))
                            .push(mark)
                            .align_y(core::Alignment::Center)
                            .into(),
                        plain,
                    )
                }
                _ => (text(number).into(), plain),
            };
            let style = move |_: &Theme| container::Style {
                background: Some(fill),
                border,
                ..Default::default()
            };
            container(content).center_x(width).center_y(height).style(style).into()
        };
        Row::with_children(self.numbers.iter().enumerate().map(card)).spacing(gap).wrap().into()
    }

    fn list(&self) -> View {
        let line = |at| {
            let line = container(text(rows::text(at)).size(rows::FONT_SIZE)).width(Length::Fill);
            line.center_y(rows::HEIGHT as f32).style(move |_| filled(rows::color(at))).into()
        };
        scrollable(Column::with_children((0..self.grid.n).map(line))).into()
    }

    fn cards_of_prose(&self) -> View {
        let shadow = core::Shadow {
            color: Color::BLACK.scale_alpha(0.5),
            offset: [0.0, 4.0].into(),
            blur_radius: 12.0,
        };
        let style = move |_: &Theme| container::Style {
            border: Border::default().rounded(8),
            shadow,
            ..filled(scene::CARD)
        };
        let card = |at| {
            let head = Row::new()
                .spacing(8)
                .push(svg(self.icon.clone()).width(24).height(24))
                .push(text(page::title(at)));
            let all = Column::new()
                .spacing(8)
                .push(head)
                .push(text(page::prose(at)))
                .push(button("Open").on_press(()));
            container(all).width(page::WIDTH).padding(page::SPACE).style(style).into()
        };
        let all = Row::with_children(page::cards(self.grid.n).map(card))
            .spacing(page::SPACE)
            .padding(page::SPACE);
        scrollable(all.wrap()).width(Length::Fill).into()
    }

    fn draw_widgets(&mut self, frame: usize, window: usize) {
        if self.scene == Scene::Label {
            let (index, number) = self.grid.change(frame);
            self.numbers[index] = number;
        }
        let size = viewport(window).logical_size();
        let mut interface = match (self.interface.take(), self.scene) {
            (Some(kept), Scene::Resize | Scene::Page) => kept.relayout(size, &mut self.renderer),
            (Some(kept), Scene::Scroll) => kept,
            (kept, scene) => {
                let view = match scene {
                    Scene::Scroll => self.list(),
                    Scene::Page => self.cards_of_prose(),
                    _ => self.cards(frame),
                };
                let cache = kept.map_or_else(Cache::new, UserInterface::into_cache);
                UserInterface::build(view, size, cache, &mut self.renderer)
            }
        };
        let cursor = core::mouse::Cursor::Available([900.0, 0.0].into());
        if self.scene == Scene::Scroll {
            let [from, to] =
                [frame - 1, frame].map(|frame| rows::offset(self.grid.n, frame) as f32);
            let delta = core::mouse::ScrollDelta::Pixels { x: 0.0, y: from - to };
            let wheel = core::Event::Mouse(core::mouse::Event::WheelScrolled { delta });
            interface.update(
                &[wheel],
                cursor,
                &mut self.renderer,
                &mut core::clipboard::Null,
                &mut Vec::new(),
            );
        }
        let style = core::renderer::Style { text_color: color(scene::INK) };
        interface.draw(&mut self.renderer, &Theme::Dark, &style, core::mouse::Cursor::Unavailable);
        self.interface = Some(interface);
    }

    fn present(&mut self, window: usize) {
        self.renderer.present(
            Some(color(scene::BACKGROUND)),
            FORMAT,
            &self.views[window],
            &viewport(window),
        );
    }
}

fn filled(fill: Rgb) -> container::Style {
    container::Style::default().background(color(fill))
}

impl Subject for Iced {
    fn draw(&mut self, frame: usize) -> Result<()> {
        if self.scene == Scene::Page {
            self.draw_widgets(frame, 0);
            self.present(0);
        }
        let window = self.scene.window(frame);
        if self.scene.has_widgets() {
            self.draw_widgets(frame, window);
        } else {
            self.renderer.reset(Rectangle::with_size(viewport(0).logical_size()));
            for &(quad, background) in &self.panels[frame % 2] {
                self.renderer.fill_quad(quad, background);
            }
        }
        self.present(window);
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    fn forget(&mut self) {
        self.interface = None;
        self.renderer.reset(Rectangle::default());
    }

    /// iced's own screenshot, which draws the frame's primitives once more.
    fn read(&mut self, frame: usize) -> Result<Vec<Rgb>> {
        let viewport = viewport(self.scene.window(frame));
        let rgba = self.renderer.screenshot(&viewport, color(scene::BACKGROUND));
        Ok(rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
    }
}
