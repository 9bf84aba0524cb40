//! The inspector's widgets, and the signals that they show.

use std::time::Duration;

use cloisonne_core::driver::inspect::{Boxes, Row};
use cloisonne_core::kurbo::Rect;
use rustc_hash::FxHashSet;

use super::marks::{BOX_COLORS, paint_boxes, paint_flashes};
use crate::prelude::*;

/// Counts, each with its name.
pub(super) type Counts = Vec<(&'static str, usize)>;

#[derive(Clone, Copy)]
pub(super) struct Model {
    /// The app's widget that is described.
    pub subject: Signal<Option<WidgetId>>,
    pub follows: Signal<bool>,
    pub title: Signal<String>,
    pub boxes: Signal<Boxes>,
    pub css: Signal<String>,
    pub unfolded: Signal<FxHashSet<WidgetId>>,
    pub rows: Signal<Vec<Row>>,
    pub selection: Signal<Selection>,
    /// The row that was last scrolled into view.
    pub revealed: Signal<Option<usize>>,
    pub work: Signal<Counts>,
    pub drawing: Signal<Counts>,
    pub shows_flashes: Signal<bool>,
    /// What was redrawn, and when, newest first.
    pub flashes: Signal<Vec<(Rect, Duration)>>,
    /// The current time. It is updated only while there are flashes to fade.
    pub now: Signal<Duration>,
}

impl Model {
    pub fn new(ui: &mut Ui) -> Self {
        Self {
            subject: ui.signal(None),
            follows: ui.signal(true),
            title: ui.signal(String::new()),
            boxes: ui.signal(Boxes::default()),
            css: ui.signal(String::new()),
            unfolded: ui.signal(FxHashSet::default()),
            rows: ui.signal(Vec::new()),
            selection: ui.signal(Selection::new()),
            revealed: ui.signal(None),
            work: ui.signal(Counts::new()),
            drawing: ui.signal(Counts::new()),
            shows_flashes: ui.signal(true),
            flashes: ui.signal(Vec::new()),
            now: ui.signal(Duration::ZERO),
        }
    }

    fn fold(self, ui: &mut Ui, row: usize) {
        if let Some(id) = self.rows.read(ui).get(row).map(|row| row.id)
            && !self.unfolded.write(ui).remove(&id)
        {
            self.unfolded.write(ui).insert(id);
        }
    }
}

pub(super) fn view(ui: &mut Ui, model: Model) -> View<Panel> {
    ui.set_color_scheme(Some(ColorScheme::Dark));
    ui.set_theme(Theme::new().font_size(12.0));
    ui.set_stylesheet(Stylesheet::parse(include_str!("panel.css")).0);
    let on_left = ui.signal(false);
    let ages = move |ui: &Ui| {
        let age = |&(rect, since): &(Rect, Duration)| (rect, model.now.get(ui) - since);
        model.flashes.read(ui).iter().map(age).collect::<Vec<_>>()
    };
    let tools = row()
        .class("tools")
        .child(checkbox("Follow pointer").value(model.follows))
        .child(checkbox("Flash").value(model.shows_flashes))
        .child(button("Move").on_click(move |ui| *on_left.write(ui) ^= true));
    let side = column().id("side").child(tools).child(tree(model)).child(details(model));
    row()
        .id("over")
        .class_if("left", move |ui| on_left.get(ui))
        .child(canvas_of(move |ui| model.boxes.read(ui).rects, paint_boxes))
        .child(canvas_of(ages, |cx, flashes| paint_flashes(cx, flashes)))
        .child(side.child(row().id("counts").children([model.work, model.drawing].map(counts))))
}

fn tree(model: Model) -> View<VirtualList> {
    let line = move |_: &mut Ui, number: usize| {
        let at = move |ui: &Ui| model.rows.read(ui).get(number).cloned();
        let mark = move |ui: &Ui| match at(ui).filter(|row| row.children > 0) {
            Some(row) if model.unfolded.read(ui).contains(&row.id) => "–",
            Some(_) => "+",
            None => "",
        };
        let count = move |ui: &Ui| at(ui).filter(|row| row.children > 1).map(|row| row.children);
        let indent = move |ui: &Ui| at(ui).map_or(0, |row| i32::from(row.depth.min(20)) * 10);
        row()
            .bind_style(move |ui| Style::new().padding_left(indent(ui)))
            .child(
                text(mark).class("fold").on_click(move |ui| model.fold(ui, number)).unfocusable(),
            )
            .child(text(move |ui| at(ui).map(|row| row.title).unwrap_or_default()))
            .child(text(move |ui| count(ui).map_or(String::new(), |n| format!("{n}"))).class("dim"))
    };
    let reveal = |list: &mut VirtualList, cx: &mut crate::Cx<'_>, row: Option<usize>| {
        row.into_iter().for_each(|row| list.reveal_row(cx, row));
    };
    virtual_list(move |ui| 0..model.rows.read(ui).len(), line)
        .selection_mode(SelectionMode::Single)
        .value(model.selection)
        .bind(reveal, move |ui| model.revealed.get(ui))
        .on(move |ui, &Activated(row)| model.fold(ui, row))
        .on_change(move |ui, selection| {
            let id = selection.first().and_then(|row| Some(model.rows.read(ui).get(row)?.id));
            model.follows.set(ui, false);
            model.subject.set(ui, id);
        })
}

fn details(model: Model) -> View<Panel> {
    let round = |length: f64| format!("{}", (length * 100.0).round() / 100.0);
    let size = move |ui: &Ui| {
        let size = model.boxes.read(ui).size;
        format!("{} × {}", round(size.width), round(size.height))
    };
    let sides = ["Margin", "Border", "Padding"].into_iter().enumerate().map(|(index, name)| {
        let widths =
            move |ui: &Ui| model.boxes.read(ui).sides[index].map(|side| round(side.into()));
        pair(label(name).color(BOX_COLORS[index]), text(move |ui| widths(ui).join("   ")))
    });
    column()
        .id("details")
        .child(pair(text(move |ui| model.title.get(ui)).font_weight(700), text(size)))
        .children(sides)
        .child(text(move |ui| model.css.get(ui)).id("css"))
}

fn counts(counts: Signal<Counts>) -> View<Panel> {
    let names = move |ui: &Ui| counts.read(ui).iter().map(|count| count.0).collect();
    column().keyed(names, move |_, &name| {
        let value = move |ui: &Ui| counts.read(ui).iter().find(|count| count.0 == name).copied();
        let value = text(move |ui| value(ui).map_or(0, |count| count.1).to_string());
        pair(label(name).class("dim"), value.id(name))
    })
}

fn pair(name: View<Label>, value: View<Label>) -> View<Panel> {
    row().class("pair").child(name).child(value)
}
