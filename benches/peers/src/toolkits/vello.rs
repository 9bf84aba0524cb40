//! Plain vello. It has no widgets, so its cards and letters are placed by arithmetic, and its
//! picture is not copied to a window.

use std::collections::HashMap;

use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use vello::kurbo::{Affine, RoundedRect, Stroke};
use vello::peniko::{Blob, Brush, BrushRef, Color, Fill, FontData, Gradient};
use vello::{AaConfig, AaSupport, Glyph, RenderParams, Renderer, RendererOptions, wgpu};

use crate::Result;
use crate::measure::Subject;
use crate::scene::words::WORDS;
use crate::scene::{self, Grid, HEIGHT, OFFSETS, Panel, Rgb, Scene, WIDTHS};
use crate::screen::Screen;

pub struct Vello {
    scene: Scene,
    grid: Grid,
    screen: Screen,
    renderer: Renderer,
    encoded: vello::Scene,
    panels: [Vec<([f32; 2], Brush)>; 2],
    words: Vec<&'static str>,
    font: FontData,
    /// The glyph of each letter, and its advance in pixels.
    letters: HashMap<char, (u32, f32)>,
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
        let face = skrifa::FontRef::new(ttf_noto_sans::REGULAR)?;
        let metrics = face.glyph_metrics(Size::new(grid.font_size), LocationRef::default());
        let letter = |letter: char| {
            let glyph = face.charmap().map(letter)?;
            Some((letter, (glyph.to_u32(), metrics.advance_width(glyph)?)))
        };
        let letters = WORDS.iter().flat_map(|word| word.chars()).map(letter).collect::<Option<_>>();
        let letters = letters.ok_or("the font lacks a letter")?;
        let font = FontData::new(Blob::new(std::sync::Arc::new(ttf_noto_sans::REGULAR)), 0);
        let panels = grid.panels(scene, |Panel { origin, colors, line, .. }| {
            let stops: [_; 5] = std::array::from_fn(|at| (OFFSETS[at], color(colors[at])));
            let gradient = Gradient::new_linear(point(line[0]), point(line[1])).with_stops(stops);
            (origin, if scene == Scene::Solid { stops[2].1.into() } else { gradient.into() })
        });
        let (encoded, words) = (vello::Scene::new(), grid.words());
        Ok(Self { scene, grid, screen, renderer, encoded, panels, words, font, letters })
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
    fn draw(&mut self, frame: usize, window: usize) -> Result<()> {
        let (scene, grid) = (self.scene, self.grid);
        let out = &mut self.encoded;
        out.reset();
        if scene == Scene::Label {
            let (index, word) = grid.change(frame);
            self.words[index] = word;
        }
        if scene.has_widgets() {
            let mut glyphs = Vec::new();
            for (index, word) in self.words.iter().enumerate() {
                let origin = grid.origin(index, WIDTHS[window]);
                bordered(out, grid, origin, color(scene::CARD).into(), scene::CARD_BORDER);
                let letters = word.chars().map(|letter| self.letters[&letter]);
                let width: f32 = letters.clone().map(|(_, advance)| advance).sum();
                let mut x = origin[0] + (grid.size[0] - width) / 2.0;
                let y = origin[1] + grid.size[1] / 2.0 + 0.36 * grid.font_size;
                for (id, advance) in letters {
                    glyphs.push(Glyph { id, x, y });
                    x += advance;
                }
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

    fn forget(&mut self) -> Result<()> {
        self.encoded = vello::Scene::new();
        Ok(())
    }

    fn read(&mut self, window: usize) -> Result<Vec<Rgb>> {
        self.screen.read(window)
    }
}
