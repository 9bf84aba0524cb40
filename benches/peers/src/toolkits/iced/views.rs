//! The views of the grid of cards, of the list and of the page.

use iced_wgpu::core::gradient::{ColorStop, Linear};
use iced_wgpu::core::{self, Background, Border, Color, Length, Theme};
use iced_widget::{Column, Row, button, container, scrollable, space, svg, text};

use super::{Message, View, color, filled};
use crate::scene::{self, Grid, HEIGHT, OFFSETS, Scene, page, rows};

pub fn cards(scene: Scene, grid: Grid, words: &[&'static str], frame: usize) -> View {
    let Grid { size: [width, height], radius, gap, .. } = grid;
    let border =
        Border::default().color(color(scene::BORDER)).width(scene::CARD_BORDER).rounded(radius);
    let gradient = |index, frame, turned: f32| {
        let stop = |at: usize| ColorStop {
            offset: OFFSETS[at],
            color: color(Grid::color(index, at, frame)),
        };
        Linear::new((Grid::degrees(index) + turned).to_radians()).add_stops((0..5).map(stop)).into()
    };
    let turned = scene::turned(frame);
    let card = |(index, &word): (usize, &&'static str)| {
        let fill: Background = match scene {
            Scene::Colours => color(Grid::color(index, 2, frame)).into(),
            Scene::Gradients => gradient(index, frame, 0.0),
            Scene::Motion => gradient(index, 0, turned),
            _ => color(scene::CARD).into(),
        };
        let content: View = if scene == Scene::Mount && grid.marked(frame) == Some(index) {
            let mark = container(space()).width(2).height(2).style(|_| filled(scene::INK));
            Row::new().push(text(word)).push(mark).align_y(core::Alignment::Center).into()
        } else {
            text(word).into()
        };
        let style = move |_: &Theme| container::Style {
            background: Some(fill),
            border,
            ..Default::default()
        };
        container(content).center_x(width).center_y(height).style(style).into()
    };
    Row::with_children(words.iter().enumerate().map(card)).spacing(gap).wrap().into()
}

/// iced has no virtual list, so spaces stand in for the rows above and below those in view.
pub fn list(n: usize, offset: f32) -> View {
    let line = |at| {
        let line = container(text(rows::text(at))).width(Length::Fill);
        line.center_y(rows::HEIGHT as f32).style(move |_| filled(rows::color(at))).into()
    };
    let first = offset as usize / rows::HEIGHT;
    let end = (offset as usize + HEIGHT as usize).div_ceil(rows::HEIGHT).min(n);
    let spacer = |count: usize| space().height((count * rows::HEIGHT) as f32);
    let all =
        Column::new().push(spacer(first)).extend((first..end).map(line)).push(spacer(n - end));
    scrollable(all).on_scroll(|viewport| Message::Scrolled(viewport.absolute_offset().y)).into()
}

pub fn cards_of_prose(n: usize, icon: &svg::Handle) -> View {
    let shadow = core::Shadow {
        color: Color::BLACK.scale_alpha(0.5),
        offset: [0.0, 4.0].into(),
        blur_radius: 12.0,
    };
    let style = move |_: &Theme| container::Style {
        border: Border::default().rounded(8),
        shadow,
        ..filled(scene::CARD)
    };
    let card = |at| {
        let head = Row::new()
            .spacing(8)
            .push(svg(icon.clone()).width(24).height(24))
            .push(text(page::title(at)));
        let all = Column::new()
            .spacing(8)
            .push(head)
            .push(text(page::prose(at)))
            .push(button("Open").on_press(Message::Pressed));
        container(all).width(page::WIDTH).padding(page::SPACE).style(style).into()
    };
    let all =
        Row::with_children(page::cards(n).map(card)).spacing(page::SPACE).padding(page::SPACE);
    scrollable(all.wrap()).width(Length::Fill).into()
}
