//! The long documents, in plain containers, which lay out all and paint what is in view.

use egui::epaint::{RectShape, Shadow};
use egui::{Align, Button, Color32, ColorImage, Context, FontId, Frame, Label, Layout};
use egui::{Rect, RichText, Sense, Shape, TextureHandle, TextureId, TextureOptions, Ui, Vec2};
use egui::{pos2, vec2};

use super::views::{scroller, wrap_cards};
use super::{bold, color};
use crate::scene::board::{self, Card, Kind};
use crate::scene::{paper, prose, table};

const LINE: f32 = paper::FONT_SIZE * paper::LINE_HEIGHT;

fn body(words: impl Into<String>) -> RichText {
    RichText::new(words).line_height(Some(LINE))
}

fn small(words: &str) -> RichText {
    let line = paper::SMALL_FONT_SIZE * paper::LINE_HEIGHT;
    body(words).size(paper::SMALL_FONT_SIZE).line_height(Some(line)).color(color(paper::MUTED))
}

/// A texel for each corner, between which the GPU blends.
pub fn featured_fill(context: &Context) -> TextureHandle {
    let [from, to] = [paper::ACCENT_SOFT, paper::SURFACE].map(color);
    let between = from.lerp_to_gamma(to, 0.5);
    let image = ColorImage::new([2, 2], vec![from, between, between, to]);
    context.load_texture("featured", image, TextureOptions::LINEAR)
}

/// It is measured first, because a wrapping row cannot wrap a `Frame`.
fn tag(ui: &mut Ui, word: &str) {
    let (font, ink) = (FontId::proportional(paper::FONT_SIZE), color(paper::INK));
    let galley = ui.painter().layout_no_wrap(word.to_owned(), font, ink);
    let (rect, _) =
        ui.allocate_exact_size(vec2(galley.size().x + 16.0, LINE + 4.0), Sense::hover());
    if ui.is_rect_visible(rect) {
        ui.painter().rect_filled(rect, 9, color(paper::BORDER));
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
    }
}

fn card_contents(ui: &mut Ui, card: &Card) {
    let width = ui.available_width();
    ui.spacing_mut().item_spacing = vec2(8.0, board::SPACING);
    // The price comes first, so that the title wraps in what it leaves.
    ui.allocate_ui_with_layout(vec2(width, LINE), Layout::right_to_left(Align::Min), |ui| {
        ui.label(small(&card.price));
        ui.vertical(|ui| ui.label(body(&card.title).family(bold())));
    });
    ui.label(small(&card.note));
    if !card.tags.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            card.tags.iter().for_each(|word| tag(ui, word));
        });
    }
    if card.has_button {
        let open = Button::new("Open").fill(color(paper::SURFACE)).corner_radius(6);
        ui.add_sized([width, board::BUTTON_HEIGHT], open.stroke((1.0, color(paper::BORDER))));
    }
}

pub fn board(ui: &mut Ui, cards: &[Card], featured: TextureId, frame: usize) {
    let plain = Frame::new()
        .inner_margin(board::PADDING)
        .corner_radius(board::RADIUS)
        .stroke((1.0, color(paper::BORDER)));
    let card = |ui: &mut Ui, index: usize| {
        let (card, fill) = (&cards[index], board::fill(&cards[index], index, frame));
        let shadow = |color, offset, blur| Shadow { color, offset, blur, spread: 0 };
        let shadow = match card.kind {
            Kind::Raised => shadow(Color32::from_black_alpha(18), [0, 1], 2),
            // A stroke is the same on all sides, and a hard shadow needs no other widget.
            Kind::Late => shadow(color(paper::DANGER), [-3, 0], 0),
            Kind::Plain | Kind::Featured => Shadow::NONE,
        };
        let beneath = fill.is_none().then(|| ui.painter().add(Shape::Noop));
        let outer = plain.shadow(shadow).fill(fill.map_or(Color32::TRANSPARENT, color));
        let rect = outer.show(ui, |ui| card_contents(ui, card)).response.rect;
        if let Some(beneath) = beneath.filter(|_| ui.is_rect_visible(rect)) {
            let texel_centres = Rect::from_min_max(pos2(0.25, 0.25), pos2(0.75, 0.75));
            let shape = RectShape::filled(rect, board::RADIUS, Color32::WHITE);
            ui.painter().set(beneath, shape.with_texture(featured, texel_centres));
        }
    };
    scroller().content_margin(board::MARGIN).show(ui, |ui| {
        wrap_cards(ui, cards.len(), board::WIDTH, board::GAP, card);
    });
}

/// The cells are placed by their widths, which saves the pass in which a `Grid` measures them.
pub fn table(ui: &mut Ui, rows: &[table::Row], frame: usize) {
    let link =
        |words: &str| Label::new(body(words).color(color(paper::ACCENT))).sense(Sense::click());
    let record = |ui: &mut Ui, row: &table::Row, percent: f32| {
        let labels = [Label::new(body(row.id.to_string())), link(&row.name), link("x")];
        for (label, share) in labels.into_iter().zip(table::COLUMNS) {
            let used = ui.add(label).rect.width();
            ui.add_space(f32::from(share) * percent - used);
        }
        ui.take_available_width();
    };
    scroller().show(ui, |ui| {
        let percent = ui.available_width() / 100.0;
        for row in rows {
            let (_, line) = ui.allocate_space(vec2(ui.available_width(), 1.0));
            if ui.is_rect_visible(line) {
                ui.painter().rect_filled(line, 0, color(paper::BORDER));
            }
            let fill = table::fill(row.id, frame).map_or(Color32::TRANSPARENT, color);
            Frame::new().fill(fill).inner_margin(table::PADDING).show(ui, |ui| {
                let size = vec2(ui.available_width(), LINE);
                let layout = Layout::left_to_right(Align::Center);
                ui.allocate_ui_with_layout(size, layout, |ui| record(ui, row, percent));
            });
        }
    });
}

pub fn prose(ui: &mut Ui, paragraphs: &[String]) {
    let [above, beside] = prose::MARGINS;
    scroller().show(ui, |ui| {
        // A `Margin` is at most 127 points wide.
        let column = ui.available_rect_before_wrap().shrink2(vec2(beside, above));
        ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
            ui.spacing_mut().item_spacing.y = prose::GAP;
            for paragraph in paragraphs {
                ui.label(body(paragraph));
            }
        });
        ui.add_space(above);
    });
}
