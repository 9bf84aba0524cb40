//! The grid of cards, the list and the page.

use egui::epaint::{RectShape, Shadow};
use egui::{Align, Align2, Color32, FontId, Frame, Layout, Mesh, Rect, ScrollArea, Sense, Shape};
use egui::{StrokeKind, Ui, Vec2, vec2};

use super::{Gradients, color};
use crate::scene::{self, Grid, Scene, page, rows};

pub fn bordered(rect: Rect, grid: Grid, fill: Color32, width: f32) -> RectShape {
    RectShape::new(rect, grid.radius, fill, (width, color(scene::BORDER)), StrokeKind::Inside)
}

/// A card is allocated and painted, as egui's docs show for a custom widget, which is quicker than
/// a `Frame` around a `Label`.
pub fn cards(
    ui: &mut Ui,
    scene: Scene,
    grid: Grid,
    words: &[&str],
    gradients: &mut Gradients,
    frame: usize,
) {
    ui.spacing_mut().item_spacing = Vec2::splat(grid.gap);
    ui.spacing_mut().interact_size = grid.size.into();
    let shading = match scene {
        Scene::Gradients => Some((frame, 0.0)),
        Scene::Motion => Some((0, scene::turned(frame))),
        _ => None,
    };
    let (beneath, ink) = (ui.painter().add(Shape::Noop), color(scene::INK));
    ui.horizontal_wrapped(|ui| {
        for (index, word) in words.iter().enumerate() {
            let (rect, _) = ui.allocate_exact_size(grid.size.into(), Sense::hover());
            let fill = match shading {
                Some((frame, turned)) => {
                    let stops = std::array::from_fn(|at| color(Grid::color(index, at, frame)));
                    gradients.add(grid, rect, Grid::degrees(index) + turned, stops);
                    Color32::TRANSPARENT
                }
                None if scene == Scene::Colours => color(Grid::color(index, 2, frame)),
                None => color(scene::CARD),
            };
            let (painter, font) = (ui.painter(), FontId::proportional(grid.font_size));
            painter.add(bordered(rect, grid, fill, scene::CARD_BORDER));
            let text = painter.text(rect.center(), Align2::CENTER_CENTER, word, font, ink);
            if scene == Scene::Mount && grid.marked(frame) == Some(index) {
                let mark = Align2::LEFT_CENTER.anchor_size(text.right_center(), Vec2::splat(2.0));
                painter.rect_filled(mark, 0, ink);
            }
        }
    });
    if shading.is_some() {
        ui.painter().set(beneath, gradients.take());
    }
}

/// A scroller that fills the window.
pub fn scroller() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false)
}

pub fn list(ui: &mut Ui, n: usize, frame: usize) {
    let (height, offset) = (rows::HEIGHT as f32, rows::offset(n, frame) as f32);
    scroller().vertical_scroll_offset(offset).show_rows(ui, height, n, |ui, in_view| {
        for at in in_view {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let (painter, font) = (ui.painter(), FontId::proportional(rows::FONT_SIZE));
            painter.rect_filled(rect, 0, color(rows::color(at)));
            painter.text(
                rect.left_center(),
                Align2::LEFT_CENTER,
                rows::text(at),
                font,
                color(scene::INK),
            );
        }
    });
}

/// Shows `count` cards in as many columns as fit. A wrapping row cannot wrap a `Frame`, whose size
/// is known only after it is placed.
pub fn wrap_cards(
    ui: &mut Ui,
    count: usize,
    width: f32,
    gap: f32,
    mut card: impl FnMut(&mut Ui, usize),
) {
    let columns = ((ui.available_width() + gap) / (width + gap)) as usize;
    ui.spacing_mut().item_spacing = Vec2::splat(gap);
    for first in (0..count).step_by(columns) {
        ui.horizontal_top(|ui| {
            for index in first..count.min(first + columns) {
                ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                    card(ui, index)
                });
            }
        });
    }
}

/// egui reads no SVG without another crate, so the icon is a fan of triangles.
fn star(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
    let (mut mesh, corners) = (Mesh::default(), page::STAR.len() as u32);
    for (at, corner) in (0..).zip(page::STAR) {
        mesh.colored_vertex(rect.min + corner.map(f32::from).into(), color(page::GOLD));
        mesh.add_triangle(corners, at, (at + 1) % corners);
    }
    mesh.colored_vertex(rect.center(), color(page::GOLD));
    ui.painter().add(mesh);
}

pub fn cards_of_prose(ui: &mut Ui, n: usize) {
    let shadow =
        Shadow { offset: [0, 4], blur: 12, spread: 0, color: Color32::from_black_alpha(128) };
    let frame = Frame::new().inner_margin(page::SPACE).corner_radius(8).shadow(shadow);
    let card = |ui: &mut Ui, at: usize| {
        frame.fill(color(scene::CARD)).show(ui, |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing = Vec2::splat(8.0);
            ui.horizontal(|ui| {
                star(ui);
                ui.label(page::title(at));
            });
            ui.label(page::prose(at));
            _ = ui.button("Open");
        });
    };
    scroller().content_margin(page::SPACE).show(ui, |ui| {
        wrap_cards(ui, page::cards(n).len(), page::WIDTH, page::SPACE, card);
    });
}
