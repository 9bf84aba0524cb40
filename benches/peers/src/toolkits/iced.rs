//! iced, driven as its own shell drives it: a new view after a message, `relayout` after a resize.

use iced_runtime::user_interface::{Cache, UserInterface};
use iced_wgpu::core::{self, Border, Color, Element, Font, Rectangle, Renderer as _, Size, Theme};
use iced_wgpu::core::{Background, renderer::Quad};
use iced_wgpu::graphics::{Shell, Viewport};
use iced_wgpu::{Engine, Renderer, wgpu};
use iced_widget::{Row, container, text};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{self, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

pub struct Iced {
    scene: Scene,
    grid: Grid,
    device: wgpu::Device,
    views: [wgpu::TextureView; 2],
    renderer: Renderer,
    panels: [Vec<(Quad, Background)>; 2],
    numbers: Vec<usize>,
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
    let stops = stops.map(|(offset, color)| core::gradient::ColorStop { offset, color });
    let background = match scene {
        Scene::Solid => color(panel.colors[2]).into(),
        _ => core::gradient::Linear::new(panel.angle).add_stops(stops).into(),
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
        let fonts = iced_wgpu::graphics::text::font_system();
        fonts.write().expect("no other thread").load_font(ttf_noto_sans::REGULAR.into());
        let engine = Engine::new(&adapter, device.clone(), queue, FORMAT, None, Shell::headless());
        let renderer = Renderer::new(engine, Font::with_name("Noto Sans"), grid.font_size.into());
        let panels = grid.panels(scene, |panel| quad_of(&panel, scene, &grid));
        let numbers = (0..grid.n).collect();
        Ok(Self { scene, grid, device, views, renderer, panels, numbers, interface: None })
    }

    fn view(&self) -> Element<'static, (), Theme, Renderer> {
        let Grid { size: [width, height], radius, gap, .. } = self.grid;
        let style = move |_: &Theme| container::Style {
            background: Some(color(scene::CARD).into()),
            border: Border::default()
                .color(color(scene::BORDER))
                .width(scene::CARD_BORDER)
                .rounded(radius),
            ..Default::default()
        };
        let card = |&number: &usize| {
            container(text(number)).center_x(width).center_y(height).style(style).into()
        };
        Row::with_children(self.numbers.iter().map(card)).spacing(gap).wrap().into()
    }

    fn draw_cards(&mut self, frame: usize) {
        if self.scene == Scene::Label {
            let (index, number) = self.grid.change(frame);
            self.numbers[index] = number;
        }
        let size = viewport(self.scene.window(frame)).logical_size();
        let mut interface = match self.interface.take() {
            Some(kept) if self.scene == Scene::Resize => kept.relayout(size, &mut self.renderer),
            kept => {
                let cache = kept.map_or_else(Cache::new, UserInterface::into_cache);
                UserInterface::build(self.view(), size, cache, &mut self.renderer)
            }
        };
        let style = core::renderer::Style { text_color: color(scene::INK) };
        interface.draw(&mut self.renderer, &Theme::Dark, &style, core::mouse::Cursor::Unavailable);
        self.interface = Some(interface);
    }
}

impl Subject for Iced {
    fn draw(&mut self, frame: usize) -> Result<()> {
        if self.scene.has_cards() {
            self.draw_cards(frame);
        } else {
            self.renderer.reset(Rectangle::with_size(viewport(0).logical_size()));
            for &(quad, background) in &self.panels[frame % 2] {
                self.renderer.fill_quad(quad, background);
            }
        }
        let (window, background) = (self.scene.window(frame), color(scene::BACKGROUND));
        self.renderer.present(Some(background), FORMAT, &self.views[window], &viewport(window));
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
