//! The point that the user is on, and the read-out that tells of it.

use cloisonne_core::style::Styled;
use cloisonne_core::{Cx, Ui};
use cloisonne_widgets::authoring::{find_part, part};
use cloisonne_widgets::controls::label;

use super::{Chart, Interval, Kind, Points, Projection, plot::isolated};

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

impl Chart {
    /// The point that is nearest to a pointer in the plot. Among crowded points its height chooses,
    /// so that a spike can be read.
    pub(super) fn cursor_under_pointer(&self, ui: &Ui) -> Option<Cursor> {
        let view @ Projection { rect: plot, .. } = self.view?;
        let pointer = self.pointer.filter(|&at| plot.inflate(4.0, 4.0).contains(at))?;
        let pointer = pointer - plot.origin().to_vec2();
        let x = view.x.at(pointer.x / plot.width());
        let candidates = self.series.iter().enumerate().flat_map(|(number, series)| {
            let points = series.points(ui);
            let reach = view.span_of(if series.kind == Kind::Scatter { 24.0 } else { 2.0 });
            let near = points.within(Interval::around(x, reach)).chain(points.nearest(x));
            let shown = near.filter(move |&index| view.x.contains(points.as_slice()[index].x));
            shown.map(move |index| {
                let away = view.pixel(points.as_slice()[index]) - pointer;
                // A gap, whose y is NaN, counts as farther than any value at its x.
                (away.x.hypot(away.y.abs().min(plot.height())), number, points, index)
            })
        });
        let (_, series, points, index) = candidates.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Cursor::at(series, points, index))
    }

    /// Puts the cursor on a point, or hides it. The series under its boxes keep their paint.
    pub(super) fn set_cursor(&mut self, cx: &mut Cx<'_>, cursor: Option<Cursor>) {
        let (id, ui) = (cx.id(), cx.ui());
        self.cursor = cursor.filter(|at| at.index(self.series[at.series].points(ui)).is_some());
        if let Some(overlay) = find_part(ui, id, "chart-overlay") {
            ui.remove(overlay);
        }
        self.reading = self.cursor.zip(self.view).map(|(at, view)| self.read_out(cx, at, view));
        cx.request_access();
    }

    /// Shows the rule, the dots and the read-out, and gives what a screen reader says instead.
    fn read_out(&self, cx: &mut Cx<'_>, cursor: Cursor, view: Projection) -> String {
        let (id, direction, ui) = (cx.id(), cx.direction(), cx.ui());
        let [x_axis, y_axis] = &*self.axes.borrow();
        let (x, width) = (view.across(cursor.x), view.rect.width());
        let band = self.bar_pitch(ui).map(|pitch| pitch / view.span_of(1.0)).filter(|&w| w > 4.0);
        let reach = band.unwrap_or(1.0) / 2.0;
        let rule = part("chart-cursor").left((x - reach).max(0.0));
        let rule = band.iter().fold(rule, |rule, _| rule.class("chart-band"));
        let mut overlay = part("chart-overlay").child(rule.right((width - x - reach).max(0.0)));
        let (heading, offset) = (x_axis.text(ui, cursor.x), reach.min(width / 8.0) + OFFSET);
        let mut readout = part("chart-readout").child(label(isolated(&heading, direction)));
        let mut said = Vec::new();
        for (number, series) in self.series.iter().enumerate() {
            let (points, is_own) = (series.points(ui), number == cursor.series);
            // Dots are read one at a time.
            let is_dot = [series.kind, self.series[cursor.series].kind].contains(&Kind::Scatter);
            let index = if is_own { cursor } else { Cursor { nth: 0, ..cursor } }.index(points);
            let Some(index) = index.filter(|_| is_own || !is_dot) else { continue };
            let y = points.as_slice()[index].y;
            if series.kind != Kind::Bar && view.y.contains(y) {
                overlay = overlay.child(series.part(number, "chart-dot").left(x).top(view.down(y)));
            }
            let text = if y.is_nan() { ui.translate("No data") } else { y_axis.text(ui, y) };
            let value = label(isolated(&text, direction)).class("chart-value");
            readout = readout.child(series.entry(number).child(value));
            // The series that the keys move along is said first.
            said.insert(if is_own { 0 } else { said.len() }, format!("{} {text}", series.name(ui)));
        }
        if let Some(plot) = find_part(ui, id, "chart-plot").filter(|_| view.x.contains(cursor.x)) {
            let readout = match x < width / 2.0 {
                true => readout.left(x + offset),
                false => readout.right(width - x + offset),
            };
            ui.append(plot, overlay.child(readout));
        }
        format!("{heading}: {}", said.join(", "))
    }
}
