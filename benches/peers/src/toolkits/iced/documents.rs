//! The long documents, in plain containers. Their views borrow the text.

use iced_wgpu::Renderer;
use iced_wgpu::core::gradient::Linear;
use iced_wgpu::core::text::IntoFragment;
use iced_wgpu::core::{Alignment, Border, Color, Degrees, Font, Length, Shadow, Theme, font};
use iced_widget::{
    Column, Row, Text, button, container, mouse_area, rule, scrollable, space, text,
};

use super::{Message, View, color, filled};
use crate::scene::board::{self, Card, Kind};
use crate::scene::{paper, prose, table};

const BOLD: Font = Font { weight: font::Weight::Bold, ..Font::with_name("Noto Sans") };

fn body(words: impl IntoFragment<'static>) -> Text<'static, Theme, Renderer> {
    text(words).line_height(paper::LINE_HEIGHT)
}

fn outline(radius: f32) -> Border {
    Border::default().color(color(paper::BORDER)).width(1).rounded(radius)
}

fn card_style(card: &Card, index: usize, frame: usize) -> container::Style {
    let gradient = || {
        let start = Linear::new(Degrees(135.0)).add_stop(0.0, color(paper::ACCENT_SOFT));
        start.add_stop(1.0, color(paper::SURFACE)).into()
    };
    let shadow =
        |color, offset: [f32; 2], blur_radius| Shadow { color, offset: offset.into(), blur_radius };
    container::Style {
        background: Some(
            board::fill(card, index, frame).map_or_else(gradient, |fill| color(fill).into()),
        ),
        border: outline(board::RADIUS),
        shadow: match card.kind {
            Kind::Raised => shadow(Color::BLACK.scale_alpha(0.07), [0.0, 1.0], 2.0),
            // A border is the same on all sides, and a hard shadow needs no other widget.
            Kind::Late => shadow(color(paper::DANGER), [-3.0, 0.0], 0.0),
            Kind::Plain | Kind::Featured => Shadow::default(),
        },
        ..Default::default()
    }
}

fn open_button() -> View {
    let style = |_: &Theme, status| {
        let fill =
            if status == button::Status::Hovered { paper::BACKGROUND } else { paper::SURFACE };
        let plain = button::Style {
            text_color: color(paper::INK),
            border: outline(6.0),
            ..Default::default()
        };
        plain.with_background(color(fill))
    };
    let open = button(body("Open").width(Length::Fill).center()).padding([6, 12]);
    open.height(board::BUTTON_HEIGHT).style(style).on_press(Message::Pressed).into()
}

pub fn board(cards: &'static [Card], frame: usize) -> View {
    let small =
        |words: &'static str| body(words).size(paper::SMALL_FONT_SIZE).color(color(paper::MUTED));
    let tag = |tag: &'static String| {
        let style = |_: &Theme| filled(paper::BORDER).border(Border::default().rounded(9));
        container(body(tag)).padding([2, 8]).style(style).into()
    };
    let card = |(index, card): (usize, &'static Card)| {
        let title = body(&card.title).font(BOLD).width(Length::Fill);
        let head =
            Row::new().spacing(8).align_y(Alignment::Center).push(title).push(small(&card.price));
        let mut all = Column::new().spacing(board::SPACING).push(head).push(small(&card.note));
        if !card.tags.is_empty() {
            all = all.push(Row::with_children(card.tags.iter().map(tag)).spacing(4).wrap());
        }
        if card.has_button {
            all = all.push(open_button());
        }
        // The border lies within the padding.
        let padded = container(all).width(board::WIDTH).padding(board::PADDING + 1.0);
        padded.style(move |_| card_style(card, index, frame)).into()
    };
    let all = Row::with_children(cards.iter().enumerate().map(card));
    scrollable(all.spacing(board::GAP).padding(board::MARGIN).wrap()).width(Length::Fill).into()
}

/// The rows have no state for keys to keep, and a keyed column would draw those out of view too.
pub fn table(rows: &'static [table::Row], frame: usize) -> View {
    let link = |words: &'static str| {
        mouse_area(body(words).color(color(paper::ACCENT))).on_press(Message::Pressed).into()
    };
    let record = |row: &'static table::Row| {
        let contents: [View; 4] = [body(row.id).into(), link(&row.name), link("x"), space().into()];
        let cells = contents.into_iter().zip(table::COLUMNS).map(|(content, share)| {
            container(content).width(Length::FillPortion(share)).padding(table::PADDING).into()
        });
        let all = Row::with_children(cells).width(Length::Fill).align_y(Alignment::Center);
        let stripe = move |_: &Theme| table::fill(row.id, frame).map(filled).unwrap_or_default();
        let line =
            |theme: &Theme| rule::Style { color: color(paper::BORDER), ..rule::default(theme) };
        [rule::horizontal(1).style(line).into(), container(all).style(stripe).into()]
    };
    let mut all = Vec::with_capacity(2 * rows.len());
    all.extend(rows.iter().flat_map(record));
    scrollable(Column::from_vec(all).width(Length::Fill)).into()
}

pub fn prose(paragraphs: &'static [String]) -> View {
    let all = Column::with_children(paragraphs.iter().map(|paragraph| body(paragraph).into()));
    scrollable(all.width(Length::Fill).spacing(prose::GAP).padding(prose::MARGINS)).into()
}
