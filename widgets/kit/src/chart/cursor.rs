//! The point that the user is on, and the read-out that tells of it.

use cloisonne_core::kurbo::{Point, Rect};
use cloisonne_core::style::{Length, Style, Styled};
use cloisonne_core::{Cx, Ui};
use cloisonne_widgets::authoring::OwnId;
use cloisonne_widgets::controls::Label;

use super::interval::{Interval, Projection};
use super::marks::whole_pixels;
use super::plot::{keep_sign, placed, show};
use super::{Chart, Kind, Points};

/// How far the read-out stands from the cursor, in pixels.
const OFFSET: f64 = 12.0;

/// A point of a series. It is known by its x, which holds as points come and go before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cursor {
    pub series: usize,
    pub x: f64,
    /// Which it is of the points that have this x.
    nth: usize,
}

impl Cursor {
    pub fn at(series: usize, points: &Points, index: usize) -> Self {
        let x = points.as_slice()[index].x;
        Self { series, x, nth: index - points.count_before(x) }
    }

    /// The index of the point, if it is still there.
    pub fn index(self, points: &Points) -> Option<usize> {
        points.within(Interval::around(self.x, 0.0)).nth(self.nth)
    }
}

/// The point that is nearest to `pointer`, of those within `reach` pixels of it across.
fn closest(points: &Points, view: &Projection, pointer: Point, reach: f64) -> Option<usize> {
    let window = Interval::around(view.x.at(pointer.x / view.size.width), view.span_of(reach));
    let (mut best, mut least) = (None, f64::INFINITY);
    points.search(points.within(window), |block, index| {
        let away = (view.down(block.high) - pointer.y).max(pointer.y - view.down(block.low));
        if let Some(index) = index {
            let distance = view.pixel(points.as_slice()[index]).distance(pointer);
            if distance < least {
                (best, least) = (Some(index), distance);
            }
        }
        !block.is_empty() && away.max(0.0) + 0.5 < least
    });
    best
}

fn set_text(ui: &mut Ui, label: &OwnId, text: &str) {
    if let Some(id) = label.get() {
        ui.update(id.typed(), |label: &mut Label, cx| label.set_text(cx, text));
    }
}

impl Chart {
    /// Among crowded points the height of the pointer chooses, so that a spike can be read.
    fn cursor_near(&self, ui: &Ui, view: &Projection, pointer: Point) -> Option<Cursor> {
        let each = self.series.iter().enumerate().filter_map(|(number, series)| {
            let points = series.points(ui);
            let reach = if series.kind == Kind::Scatter { 24.0 } else { 2.0 };
            let index = closest(points, view, pointer, reach)
                .or_else(|| points.nearest(view.x.at(pointer.x / view.size.width)))?;
            let point = Some(points.as_slice()[index]).filter(|at| view.x.contains(at.x))?;
            let at = view.pixel(point);
            // A gap counts as farther than any value at its x.
            let down = if at.y.is_nan() { view.size.height } else { at.y - pointer.y };
            Some((Cursor::at(number, points, index), down.hypot(at.x - pointer.x)))
        });
        each.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cursor, _)| cursor)
    }

    /// The y of each series at the cursor. Dots are read one at a time.
    fn values_at(&self, ui: &Ui, cursor: Cursor) -> Vec<Option<f64>> {
        let is_dot = |number: usize| self.series[number].kind == Kind::Scatter;
        let each = self.series.iter().enumerate().map(|(number, series)| {
            let (points, is_own) = (series.points(ui), number == cursor.series);
            let index = if is_own { cursor } else { Cursor { nth: 0, ..cursor } }.index(points)?;
            let is_read = is_own || !(is_dot(number) || is_dot(cursor.series));
            is_read.then(|| points.as_slice()[index].y)
        });
        each.collect()
    }

    /// Shows the cursor by moving boxes and setting labels, so that no series is painted again.
    pub(super) fn update_cursor(&mut self, cx: &mut Cx<'_>) {
        let (hairline, direction) = (whole_pixels(1.0, cx.scale()), cx.direction());
        let (ui, parts) = (cx.ui(), &self.parts);
        let Some(view) = self.plot.view else { return };
        if let Some(pointer) = self.hover {
            self.cursor = self.cursor_near(ui, &view, pointer);
        }
        self.cursor =
            self.cursor.filter(|at| at.index(self.series[at.series].points(ui)).is_some());
        let [x_axis, y_axis] = &*self.axes.borrow();
        let values = self.cursor.map(|cursor| self.values_at(ui, cursor)).unwrap_or_default();
        let across = self.cursor.filter(|at| view.x.contains(at.x)).map(|at| view.across(at.x));
        let mut said = Vec::new();
        for (number, (series, parts)) in self.series.iter().zip(&parts.series).enumerate() {
            let value = values.get(number).copied().flatten();
            let dotted = value.filter(|&y| series.kind != Kind::Bar && view.y.contains(y));
            let dot = across.zip(dotted).map(|(x, y)| Style::new().left(x).top(view.down(y)));
            show(ui, &parts.dot, dot);
            show(ui, &parts.entry, value.map(|_| Style::new()));
            if let Some(y) = value {
                let text = if y.is_nan() { ui.translate("No data") } else { y_axis.text(ui, y) };
                set_text(ui, &parts.value, &keep_sign(&text, direction));
                // The series that the keys move along is said first.
                let is_own = self.cursor.is_some_and(|cursor| cursor.series == number);
                let place = if is_own { 0 } else { said.len() };
                said.insert(place, format!("{} {text}", series.name(ui)));
            }
        }
        let reading = self.cursor.map_or_else(String::new, |cursor| {
            let heading = x_axis.text(ui, cursor.x);
            set_text(ui, &parts.heading, &keep_sign(&heading, direction));
            format!("{heading}: {}", said.join(", "))
        });

        let (width, height) = (view.size.width, view.size.height);
        let band = self.bar_pitch(ui).map(|pitch| pitch / view.span_of(1.0)).filter(|&w| w > 4.0);
        let reach = band.unwrap_or(hairline) / 2.0;
        let rule = |x: f64| Rect::new((x - reach).max(0.0), 0.0, (x + reach).min(width), height);
        show(ui, &parts.cursor, across.map(|x| placed(rule(x))));
        if let Some(id) = parts.cursor.get() {
            ui.set_class(id, "chart-band", band.is_some());
        }
        let offset = reach.min(width / 8.0) + OFFSET;
        let beside = |x: f64| match x < width / 2.0 {
            true => Style::new().left(x + offset).right(Length::AUTO),
            false => Style::new().left(Length::AUTO).right(width - x + offset),
        };
        show(ui, &parts.readout, across.map(beside));
        if self.reading != reading {
            self.reading = reading;
            cx.request_access();
        }
    }
}
