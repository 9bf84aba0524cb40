//! Plain vello. It has no widgets, so its cards and digits are placed by arithmetic, and its
//! picture is not copied to a window.

use skrifa::MetadataProvider;
use vello::kurbo::{Affine, RoundedRect, Stroke};
use vello::peniko::{Blob, Brush, BrushRef, Color, Fill, FontData, Gradient};
use vello::{AaConfig, AaSupport, Glyph, RenderParams, Renderer, RendererOptions, wgpu};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{self, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS};
use crate::screen::Screen;

pub struct Vello {
    scene: Scene,
    grid: Grid,
    screen: Screen,
    renderer: Renderer,
    encoded: vello::Scene,
    panels: [Vec<([f32; 2], Brush)>; 2],
    numbers: Vec<usize>,
    font: FontData,
    /// The glyph of each digit.
    digits: Vec<u32>,
}

fn color([r, g, b]: Rgb) -> Color {
    Color::from_rgb8(r, g, b)
}

fn point([x, y]: [f32; 2]) -> (f64, f64) {
    (x.into(), y.into())
}

impl Vello {
    pub fn new(scene: Scene, grid: Grid) -> Result<Self> {
        let screen =
            Screen::new(wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::STORAGE_BINDING)?;
        let options =
            RendererOptions { antialiasing_support: AaSupport::area_only(), ..Default::default() };
        let renderer = Renderer::new(screen.gpu.device(), options)?;
        let charmap = skrifa::FontRef::new(ttf_noto_sans::REGULAR)?.charmap();
        let digits = ('0'..='9').filter_map(|digit| Some(charmap.map(digit)?.to_u32())).collect();
        let font = FontData::new(Blob::new(std::sync::Arc::new(ttf_noto_sans::REGULAR)), 0);
        let panels = grid.panels(scene, |Panel { origin, colors, line, .. }| {
            let stops: [_; 5] = std::array::from_fn(|at| (OFFSETS[at], color(colors[at])));
            let gradient = Gradient::new_linear(point(line[0]), point(line[1])).with_stops(stops);
            (origin, if scene == Scene::Solid { stops[2].1.into() } else { gradient.into() })
        });
        let (encoded, numbers) = (vello::Scene::new(), (0..grid.n).collect());
        Ok(Self { scene, grid, screen, renderer, encoded, panels, numbers, font, digits })
    }
}

fn bordered(out: &mut vello::Scene, grid: Grid, origin: [f32; 2], fill: BrushRef, border: f32) {
    // The border's middle line.
    let ((width, height), half) = (point(grid.size), f64::from(border) / 2.0);
    let radius = f64::from(grid.radius) - half;
    let shape = RoundedRect::new(half, half, width - half, height - half, radius);
    let place = Affine::translate(point(origin));
    out.fill(Fill::NonZero, place, fill, None, &shape);
    out.stroke(&Stroke::new(border.into()), place, color(scene::BORDER), None, &shape);
}

impl Subject for Vello {
    fn draw(&mut self, frame: usize) -> Result<()> {
        let (scene, grid, window) = (self.scene, self.grid, self.scene.window(frame));
        let out = &mut self.encoded;
        out.reset();
        if scene == Scene::Label {
            let (index, number) = grid.change(frame);
            self.numbers[index] = number;
        }
        if scene.has_widgets() {
            let (mut glyphs, advance) = (Vec::new(), scene::DIGIT_WIDTH * grid.font_size);
            for (index, number) in self.numbers.iter().enumerate() {
                let (origin, text) = (grid.origin(index, WIDTHS[window]), number.to_string());
                bordered(out, grid, origin, color(scene::CARD).into(), scene::CARD_BORDER);
                let left = origin[0] + (grid.size[0] - advance * text.len() as f32) / 2.0;
                let y = origin[1] + grid.size[1] / 2.0 + 0.36 * grid.font_size;
                glyphs.extend(text.bytes().enumerate().map(|(at, digit)| {
                    let id = self.digits[usize::from(digit - b'0')];
                    Glyph { id, x: left + advance * at as f32, y }
                }));
            }
            let run = out.draw_glyphs(&self.font).font_size(grid.font_size);
            run.brush(color(scene::INK)).draw(Fill::NonZero, glyphs.into_iter());
        } else {
            for (origin, brush) in &self.panels[frame % 2] {
                bordered(out, grid, *origin, brush.into(), scene::PANEL_BORDER);
            }
        }
        let params = RenderParams {
            base_color: color(scene::BACKGROUND),
            width: WIDTHS[window],
            height: HEIGHT,
            antialiasing_method: AaConfig::Area,
        };
        let (gpu, view) = (&self.screen.gpu, &self.screen.views[window]);
        Ok(self.renderer.render_to_texture(gpu.device(), gpu.queue(), out, view, &params)?)
    }

    fn wait(&mut self) -> Result<()> {
        self.screen.wait()
    }

    fn forget(&mut self) {
        self.encoded = vello::Scene::new();
    }

    fn read(&mut self, frame: usize) -> Result<Vec<Rgb>> {
        self.screen.read(self.scene.window(frame))
    }
}
