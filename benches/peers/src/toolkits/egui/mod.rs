//! egui with `egui-wgpu`, driven as eframe drives it: a pass for each frame that it asks for.

mod documents;
mod gradients;
mod line;
mod views;

use std::time::Duration;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::epaint::{ClippedShape, RectShape};
use egui::{Color32, Context, FontData, FontFamily, FontId, Pos2, Rect, TextureHandle, Vec2};
use egui_wgpu::{Renderer, ScreenDescriptor, wgpu};
use gradients::Gradients;

use crate::Result;
use crate::measure::{Subject, take_turns};
use crate::scene::{self, Content, FRAME_TIME, Grid, HEIGHT, Rgb, Scene, WIDTHS, page};
use crate::screen::{FORMAT, Screen};

pub struct Egui {
    scene: Scene,
    grid: Grid,
    screen: Screen,
    renderer: Renderer,
    context: Context,
    panels: [Vec<RectShape>; 2],
    words: Vec<&'static str>,
    content: &'static Content,
    line: line::Data,
    gradients: Gradients,
    featured: TextureHandle,
    /// `None` while the window is empty.
    frame: Option<usize>,
    /// The index in [`WIDTHS`] of the window's width.
    window: usize,
    now: Duration,
    /// Whether the last pass asked for another at once.
    wants_pass: bool,
}

fn color([r, g, b]: Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// egui has no weights, so a bold face is a family.
fn bold() -> FontFamily {
    FontFamily::Name("Bold".into())
}

fn context(scene: Scene, grid: Grid) -> Context {
    let context = Context::default();
    let add_font = |name: &str, face: &'static [u8], families: &[FontFamily]| {
        let into = |family: &FontFamily| InsertFontFamily {
            family: family.clone(),
            priority: FontPriority::Highest,
        };
        let families = families.iter().map(into).collect();
        context.add_font(FontInsert::new(name, FontData::from_static(face), families));
    };
    let regular = if scene == Scene::Page { page::font() } else { ttf_noto_sans::REGULAR };
    add_font("Regular", regular, &[FontFamily::Proportional, FontFamily::Monospace]);
    add_font("Bold", ttf_noto_sans::BOLD, &[bold()]);
    context.set_theme(if scene.is_document() { egui::Theme::Light } else { egui::Theme::Dark });
    context.all_styles_mut(|style| {
        style
            .text_styles
            .values_mut()
            .for_each(|font| *font = FontId::proportional(scene.font_size(grid)));
        style.visuals.override_text_color = Some(color(scene.ink()));
        style.spacing.item_spacing = Vec2::ZERO;
        // No other toolkit's labels are selectable, and none fades the edges of a scroller.
        style.interaction.selectable_labels = false;
        style.spacing.scroll.fade.strength = 0.0;
    });
    context
}

impl Egui {
    pub fn new(scene: Scene, grid: Grid) -> Result<Self> {
        let (screen, context) = (Screen::window()?, context(scene, grid));
        let panels = grid.panels(scene, |panel| {
            let rect = Rect::from_min_size(panel.origin.into(), grid.size.into());
            views::bordered(rect, grid, color(panel.colors[2]), scene::PANEL_BORDER)
        });
        Ok(Self {
            scene,
            grid,
            renderer: Renderer::new(screen.gpu.device(), FORMAT, Default::default()),
            screen,
            panels,
            words: grid.words(),
            content: Content::leak(scene, grid.n),
            line: line::Data::new(scene, grid.n),
            gradients: Gradients::new(&context),
            featured: documents::featured_fill(&context),
            context,
            frame: None,
            window: 0,
            now: Duration::ZERO,
            wants_pass: false,
        })
    }

    fn pass(&mut self) {
        let size_in_pixels = [WIDTHS[self.window], HEIGHT];
        let whole = Rect::from_min_size(Pos2::ZERO, size_in_pixels.map(|side| side as f32).into());
        let time = Some(self.now.as_secs_f64());
        let input = egui::RawInput { screen_rect: Some(whole), time, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| {
            let (Some(frame), grid, content) = (self.frame, self.grid, self.content) else {
                return;
            };
            match self.scene {
                Scene::Solid | Scene::Gradient => {}
                Scene::Scroll => views::list(ui, grid.n, frame),
                Scene::Page => views::cards_of_prose(ui, grid.n),
                Scene::Board => documents::board(ui, &content.cards, self.featured.id(), frame),
                Scene::Table => documents::table(ui, &content.rows, frame),
                Scene::Prose => documents::prose(ui, content.prose.paragraphs(frame)),
                Scene::Live | Scene::Pan => self.line.show(ui, frame),
                scene => views::cards(ui, scene, grid, &self.words, &mut self.gradients, frame),
            }
        });
        self.wants_pass = output.viewport_output.values().any(|each| each.repaint_delay.is_zero());
        let panels = self.frame.iter().flat_map(|frame| &self.panels[frame % 2]);
        output.shapes.extend(panels.map(|panel| ClippedShape::new(whole, panel.clone())));
        let meshes = self.context.tessellate(output.shapes, 1.0);

        let (device, queue) = (self.screen.gpu.device(), self.screen.gpu.queue());
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let descriptor = ScreenDescriptor { size_in_pixels, pixels_per_point: 1.0 };
        let mut encoder = device.create_command_encoder(&Default::default());
        let extra = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &descriptor);
        let [r, g, b] = self.scene.background().map(|channel| f64::from(channel) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.screen.views[self.window],
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &descriptor);
        queue.submit(extra.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }

    /// It is a second after the last pass, so that no animation outlasts it.
    fn turn(&mut self) -> Result<bool> {
        if self.wants_pass {
            self.now += Duration::from_secs(1);
            self.pass();
        }
        Ok(self.wants_pass)
    }
}

impl Subject for Egui {
    fn draw(&mut self, frame: usize, window: usize) -> Result<()> {
        if self.scene == Scene::Label {
            let (index, word) = self.grid.change(frame);
            self.words[index] = word;
        }
        if self.scene == Scene::Live {
            self.line.take_arrivals(frame);
        }
        (self.frame, self.window) = (Some(frame), window);
        self.now += FRAME_TIME;
        self.pass();
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.screen.wait()
    }

    fn settle(&mut self) -> Result<Duration> {
        take_turns(self, Self::turn)
    }

    /// The fonts stay loaded. Text that was laid out is kept for one pass more.
    fn forget(&mut self) -> Result<()> {
        self.frame = None;
        self.context.data_mut(|data| data.clear());
        for window in [1, 0] {
            self.window = window;
            self.pass();
        }
        self.settle().map(drop)
    }

    fn read(&mut self, window: usize) -> Result<Vec<Rgb>> {
        self.screen.read(window)
    }
}
