//! Gradients on round cards, which egui lacks. As in its colour picker, a texture holds the stops.

use egui::epaint::tessellator::path::rounded_rectangle;
use egui::epaint::{RoundedRect, Vertex};
use egui::{Color32, ColorImage, Context, Mesh, Pos2, Rect, Shape, TextureHandle, TextureOptions};

use crate::scene::{Grid, OFFSETS};

const STOPS: usize = OFFSETS.len();

/// How many cards have their stops in a row of the texture.
const PER_ROW: usize = 200;

/// The fills of all cards are one mesh with one texture, so that they are one draw.
pub struct Gradients {
    texture: TextureHandle,
    texels: Vec<Color32>,
    mesh: Mesh,
    outline: Vec<Pos2>,
}

impl Gradients {
    pub fn new(context: &Context) -> Self {
        let blank = ColorImage::filled([1, 1], Color32::WHITE);
        let texture = context.load_texture("stops", blank, TextureOptions::LINEAR);
        Self { texture, texels: Vec::new(), mesh: Mesh::default(), outline: Vec::new() }
    }

    /// Adds the next card. Its edge is not smoothed, so it stops halfway under the border.
    pub fn add(&mut self, grid: Grid, rect: Rect, degrees: f32, stops: [Color32; STOPS]) {
        let index = self.texels.len() / STOPS;
        self.texels.extend(stops);
        let direction = egui::Vec2::angled((degrees - 90.0).to_radians());
        let step = direction * (STOPS - 1) as f32 / rect.size().dot(direction.abs());
        let middle = (index % PER_ROW * STOPS) as f32 + STOPS as f32 / 2.0;
        let v = ((index / PER_ROW) as f32 + 0.5) / grid.n.div_ceil(PER_ROW) as f32;

        rounded_rectangle(&mut self.outline, RoundedRect::new(rect.shrink(0.5), grid.radius - 0.5));
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(self.outline.iter().map(|&pos| {
            let u = (middle + step.dot(pos - rect.center())) / (PER_ROW * STOPS) as f32;
            Vertex { pos, uv: Pos2::new(u, v), color: Color32::WHITE }
        }));
        for corner in first + 2..self.mesh.vertices.len() as u32 {
            self.mesh.add_triangle(first, corner - 1, corner);
        }
    }

    /// Uploads the stops of the cards that were added, and gives their fills.
    pub fn take(&mut self) -> Shape {
        let size = [PER_ROW * STOPS, self.texels.len().div_ceil(PER_ROW * STOPS)];
        let mut texels = std::mem::take(&mut self.texels);
        texels.resize(size[0] * size[1], Color32::WHITE);
        self.texture.set(ColorImage::new(size, texels), TextureOptions::LINEAR);
        self.mesh.texture_id = self.texture.id();
        Shape::mesh(std::mem::take(&mut self.mesh))
    }
}
