//! egui with `egui-wgpu`. A card is allocated and painted, as its docs show for a custom widget,
//! which is quicker than a `Frame` around a `Label`.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::epaint::{ClippedShape, RectShape};
use egui::{Align2, Color32, Context, FontFamily, FontId, Pos2, Rect, Sense, StrokeKind, Vec2};
use egui_wgpu::{Renderer, ScreenDescriptor, wgpu};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{self, Grid, HEIGHT, Rgb, Scene, WIDTHS};
use crate::screen::{FORMAT, Screen};

pub struct Egui {
    scene: Scene,
    grid: Grid,
    screen: Screen,
    renderer: Renderer,
    panels: [Vec<RectShape>; 2],
    numbers: Vec<usize>,
    context: Option<Context>,
}

fn color([r, g, b]: Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

fn context() -> Context {
    let (context, font) = (Context::default(), egui::FontData::from_static(ttf_noto_sans::REGULAR));
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Highest });
    context.add_font(FontInsert::new("Noto Sans", font, families.into()));
    context
}

impl Egui {
    pub fn new(scene: Scene, grid: Grid) -> Result<Self> {
        let screen = Screen::window()?;
        let renderer = Renderer::new(screen.gpu.device(), FORMAT, Default::default());
        let panels = grid.panels(scene, |panel| {
            let rect = Rect::from_min_size(panel.origin.into(), grid.size.into());
            bordered(rect, grid, panel.colors[2], scene::PANEL_BORDER)
        });
        let numbers = (0..grid.n).collect();
        Ok(Self { scene, grid, screen, renderer, panels, numbers, context: None })
    }
}

fn bordered(rect: Rect, grid: Grid, fill: Rgb, width: f32) -> RectShape {
    let stroke = (width, color(scene::BORDER));
    RectShape::new(rect, grid.radius, color(fill), stroke, StrokeKind::Inside)
}

fn cards(ui: &mut egui::Ui, grid: Grid, numbers: &[usize]) {
    ui.spacing_mut().item_spacing = Vec2::splat(grid.gap);
    ui.spacing_mut().interact_size = grid.size.into();
    ui.horizontal_wrapped(|ui| {
        for number in numbers {
            let (rect, _) = ui.allocate_exact_size(grid.size.into(), Sense::hover());
            let (painter, font) = (ui.painter(), FontId::proportional(grid.font_size));
            painter.add(bordered(rect, grid, scene::CARD, scene::CARD_BORDER));
            painter.text(rect.center(), Align2::CENTER_CENTER, number, font, color(scene::INK));
        }
    });
}

impl Subject for Egui {
    fn draw(&mut self, frame: usize) -> Result<()> {
        let (scene, grid, window) = (self.scene, self.grid, self.scene.window(frame));
        if scene == Scene::Label {
            let (index, number) = grid.change(frame);
            self.numbers[index] = number;
        }
        let size_in_pixels = [WIDTHS[window], HEIGHT];
        let whole = Rect::from_min_size(Pos2::ZERO, size_in_pixels.map(|side| side as f32).into());
        let input = egui::RawInput { screen_rect: Some(whole), ..Default::default() };
        let context = self.context.get_or_insert_with(context);
        let mut output = context.run_ui(input, |ui| {
            if scene.has_widgets() {
                cards(ui, grid, &self.numbers);
            }
        });
        let panels = self.panels[frame % 2].iter();
        output.shapes.extend(panels.map(|panel| ClippedShape::new(whole, panel.clone())));
        let meshes = context.tessellate(output.shapes, 1.0);

        let (device, queue) = (self.screen.gpu.device(), self.screen.gpu.queue());
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let descriptor = ScreenDescriptor { size_in_pixels, pixels_per_point: 1.0 };
        let mut encoder = device.create_command_encoder(&Default::default());
        let extra = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &descriptor);
        let [r, g, b] = scene::BACKGROUND.map(|channel| f64::from(channel) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.screen.views[window],
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &descriptor);
        queue.submit(extra.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.screen.wait()
    }

    fn forget(&mut self) {
        self.context = None;
    }

    fn read(&mut self, frame: usize) -> Result<Vec<Rgb>> {
        self.screen.read(self.scene.window(frame))
    }
}
