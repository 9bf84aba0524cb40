//! iced, driven as its own shell drives it: a new view after a message, `relayout` after a resize.

mod documents;
mod views;

use iced_runtime::user_interface::{Cache, UserInterface};
use iced_wgpu::core::gradient::{ColorStop, Linear};
use iced_wgpu::core::{self, Border, Color, Element, Font, Rectangle, Renderer as _, Size, Theme};
use iced_wgpu::core::{Background, renderer::Quad};
use iced_wgpu::graphics::{Shell, Viewport};
use iced_wgpu::{Engine, Renderer, wgpu};
use iced_widget::{container, svg};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{self, Content, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS};
use crate::scene::{page, rows};

type View = Element<'static, Message, Theme, Renderer>;
type Interface = UserInterface<'static, Message, Theme, Renderer>;

#[derive(Clone, Copy)]
enum Message {
    /// The list's new offset.
    Scrolled(f32),
    Pressed,
}

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

pub struct Iced {
    scene: Scene,
    grid: Grid,
    device: wgpu::Device,
    views: [wgpu::TextureView; 2],
    renderer: Renderer,
    panels: [Vec<(Quad, Background)>; 2],
    words: Vec<&'static str>,
    content: &'static Content,
    /// How far the list is scrolled, as it last reported.
    offset: f32,
    icon: svg::Handle,
    interface: Option<Interface>,
}

fn color([r, g, b]: Rgb) -> Color {
    Color::from_rgb8(r, g, b)
}

fn filled(fill: Rgb) -> container::Style {
    container::Style::default().background(color(fill))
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
        let (faces, family): (&[&'static [u8]], _) = match scene {
            Scene::Page => (&[page::font()], page::FAMILY),
            _ => (&[ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD], "Noto Sans"),
        };
        let fonts = iced_wgpu::graphics::text::font_system();
        for &face in faces {
            fonts.write().expect("no other thread").load_font(face.into());
        }
        let engine = Engine::new(&adapter, device.clone(), queue, FORMAT, None, Shell::headless());
        let renderer = Renderer::new(engine, Font::with_name(family), scene.font_size(grid).into());
        let panels = grid.panels(scene, |panel| quad_of(&panel, scene, &grid));
        Ok(Self {
            scene,
            grid,
            device,
            views,
            renderer,
            panels,
            words: grid.words(),
            content: Content::leak(scene, grid.n),
            offset: 0.0,
            icon: svg::Handle::from_memory(page::ICON.as_bytes()),
            interface: None,
        })
    }

    /// A new view, with the state of the widgets of the last.
    fn build(&mut self, last: Option<Interface>, frame: usize, size: Size) -> Interface {
        let cache = last.map_or_else(Cache::new, UserInterface::into_cache);
        let view = match self.scene {
            Scene::Scroll => views::list(self.grid.n, self.offset),
            Scene::Page => views::cards_of_prose(self.grid.n, &self.icon),
            Scene::Board => documents::board(&self.content.cards, frame),
            Scene::Table => documents::table(&self.content.rows, frame),
            Scene::Prose => documents::prose(self.content.prose.paragraphs(frame)),
            scene => views::cards(scene, self.grid, &self.words, frame),
        };
        UserInterface::build(view, size, cache, &mut self.renderer)
    }

    /// Turns the wheel. The list answers with its offset, from which the next view picks its rows.
    fn scroll(&mut self, interface: &mut Interface, frame: usize) {
        let y = self.offset - rows::offset(self.grid.n, frame) as f32;
        let delta = core::mouse::ScrollDelta::Pixels { x: 0.0, y };
        let wheel = core::Event::Mouse(core::mouse::Event::WheelScrolled { delta });
        let cursor = core::mouse::Cursor::Available([900.0, 0.0].into());
        let (clipboard, mut messages) = (&mut core::clipboard::Null, Vec::new());
        interface.update(&[wheel], cursor, &mut self.renderer, clipboard, &mut messages);
        if let Some(Message::Scrolled(offset)) = messages.pop() {
            self.offset = offset;
        }
    }

    fn draw_widgets(&mut self, frame: usize, window: usize) {
        if self.scene == Scene::Label {
            let (index, word) = self.grid.change(frame);
            self.words[index] = word;
        }
        let size = viewport(window).logical_size();
        let mut interface = match (self.interface.take(), self.scene) {
            (Some(kept), Scene::Resize | Scene::Page) => kept.relayout(size, &mut self.renderer),
            (kept, Scene::Scroll) => {
                let mut kept = kept.unwrap_or_else(|| self.build(None, frame, size));
                self.scroll(&mut kept, frame);
                self.build(Some(kept), frame, size)
            }
            (kept, _) => self.build(kept, frame, size),
        };
        let style = core::renderer::Style { text_color: color(self.scene.ink()) };
        let theme = if self.scene.is_document() { Theme::Light } else { Theme::Dark };
        interface.draw(&mut self.renderer, &theme, &style, core::mouse::Cursor::Unavailable);
        self.interface = Some(interface);
    }
}

impl Subject for Iced {
    fn draw(&mut self, frame: usize, window: usize) -> Result<()> {
        if self.scene.has_widgets() {
            self.draw_widgets(frame, window);
        } else {
            self.renderer.reset(Rectangle::with_size(viewport(0).logical_size()));
            for &(quad, background) in &self.panels[frame % 2] {
                self.renderer.fill_quad(quad, background);
            }
        }
        let background = Some(color(self.scene.background()));
        self.renderer.present(background, FORMAT, &self.views[window], &viewport(window));
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    fn forget(&mut self) -> Result<()> {
        self.interface = None;
        self.renderer.reset(Rectangle::default());
        Ok(())
    }

    /// iced's own screenshot, which draws the frame's primitives once more.
    fn read(&mut self, window: usize) -> Result<Vec<Rgb>> {
        let rgba = self.renderer.screenshot(&viewport(window), color(self.scene.background()));
        Ok(rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
    }
}
