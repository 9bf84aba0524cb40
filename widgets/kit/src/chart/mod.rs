//! Line, area, bar and scatter charts.

mod axis;
mod cursor;
mod input;
mod interval;
mod marks;
mod numbers;
mod plot;
mod points;
mod series;
mod thinning;
mod times;
mod viewport;

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::accesskit::Action;
use cloisonne_core::kurbo::Point;
use cloisonne_core::{AccessCx, Changed, Control, Cx, Event, EventType, PaintCx, Role};
use cloisonne_core::{Ui, View, Widget};
use cloisonne_widgets::authoring::{OwnId, part};
use cloisonne_widgets::controls::{label, text};

pub use axis::{AxisTick, ChartAxis};
pub use points::Points;
pub use series::Series;
pub use viewport::Viewport;

use crate::sealed::Sealed;
use interval::Interval;
use series::Kind;

/// The widget of [`chart()`]. Its value is its [`Viewport`].
#[derive(Default)]
pub struct Chart {
    series: Rc<[Series]>,
    /// The x axis and the y axis. The builder's methods replace them after the binding that follows
    /// their formats has been made.
    axes: Rc<RefCell<[ChartAxis; 2]>>,
    viewport: Viewport,
    /// What a reset goes back to.
    home: Viewport,
    parts: Parts,
    plot: plot::Plot,
    cursor: Option<cursor::Cursor>,
    /// Where the pointer is in the plot, while the cursor follows it.
    hover: Option<Point>,
    /// How far across the window the pointer last was, while it drags.
    dragged: Option<f64>,
    summary: String,
    reading: String,
}

#[derive(Default)]
struct Parts {
    legend: OwnId,
    plot: OwnId,
    empty: OwnId,
    cursor: OwnId,
    readout: OwnId,
    heading: OwnId,
    series: Vec<SeriesParts>,
}

#[derive(Default)]
struct SeriesParts {
    area: OwnId,
    marks: OwnId,
    dot: OwnId,
    /// The series' row in the read-out, and the label in that row.
    entry: OwnId,
    value: OwnId,
}

/// What a chart last drew, and the work that it took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChartStats {
    /// How many times the chart has worked out its shapes.
    pub plots: usize,
    /// The points, and entries of their index, that were read for the latest shapes.
    pub reads: usize,
    /// The vertices and dots in those shapes. A bar counts as two.
    pub vertices: usize,
}

/// A chart of some series, on axes of numbers unless [`ChartView`] gives others. It has a legend if
/// there are several. Name it for screen readers with `.label()`.
#[track_caller]
pub fn chart(series: impl IntoIterator<Item = Series>) -> View<Chart> {
    let (series, mut parts) = (Rc::<[Series]>::from_iter(series), Parts::default());
    let mut legend = parts.legend.of(part("chart-legend"));
    let mut plot = parts.plot.of(part("chart-plot")).child(parts.cursor.of(part("chart-cursor")));
    let mut readout = parts.readout.of(part("chart-readout")).child(parts.heading.of(label("")));
    let mut dots = Vec::new();
    for (index, one) in series.iter().enumerate() {
        let own = SeriesParts::default();
        let entry = || {
            let named = one.clone();
            let swatch = one.classed(index, part("chart-swatch"));
            part("chart-entry").child(swatch).child(text(move |ui| named.name(ui)))
        };
        legend = legend.child(entry());
        readout = readout
            .child(own.entry.of(entry()).child(own.value.of(label("")).class("chart-value")));
        let area = (one.kind == Kind::Area).then(|| own.area.of(part("chart-area")));
        let marks = own.marks.of(View::new(marks::Marks::default()));
        plot = plot.child(one.classed(index, part("chart-series")).child(area).child(marks));
        dots.push(own.dot.of(one.classed(index, part("chart-dot"))));
        parts.series.push(own);
    }
    let empty = parts.empty.of(part("chart-empty")).child(text(|ui| ui.translate("No data")));
    let chart = Chart { series: series.clone(), parts, ..Chart::default() };
    let axes = chart.axes.clone();
    View::new(chart)
        .default_stylesheet(include_str!("chart.css"))
        .focusable()
        .child((series.len() > 1).then_some(legend))
        .child(plot.child(empty).children(dots).child(readout))
        .bind(Chart::set_summary, move |ui| summary(ui, &series, &axes.borrow()))
}

/// Describes all of the data. It reads every series and runs every format, so a binding that calls
/// it hears of each change that the chart must show.
fn summary(ui: &Ui, series: &[Series], [x, y]: &[ChartAxis; 2]) -> String {
    let ends = |axis: &ChartAxis, range: Interval| {
        axis.ticks(ui, range.drawable(), 4.0);
        [axis.text(ui, range.low), axis.text(ui, range.high)]
    };
    for axis in [x, y] {
        // An axis with a range has ticks even while there is no data.
        if let Some(range) = axis.range {
            axis.ticks(ui, range, 4.0);
        }
    }
    let describe = |series: &Series| {
        let points = series.points(ui);
        let count = points.as_slice().len();
        let (domain, extent) = (points.domain(), points.extent(0..count));
        if extent.is_empty() {
            return format!("{}: {}.", series.name(ui), ui.translate("No data"));
        }
        let ([first, last], [low, high]) = (ends(x, domain), ends(y, extent));
        let (pattern, facts) = match count {
            1 => ("{} at {}", vec![low, first]),
            _ => (
                "{} points from {} to {}, lowest {}, highest {}",
                vec![count.to_string(), first, last, low, high],
            ),
        };
        let (pattern, mut facts) = (ui.translate(pattern), facts.into_iter());
        let filled =
            pattern.split("{}").map(|words| [words, &facts.next().unwrap_or_default()].concat());
        format!("{}: {}.", series.name(ui), String::from_iter(filled))
    };
    Vec::from_iter(series.iter().map(describe)).join(" ")
}

/// The builder methods of a [`chart()`].
pub trait ChartView: Sealed {
    /// The axis along the bottom, which the user pans and zooms.
    fn x_axis(self, axis: ChartAxis) -> Self;

    /// The axis up the side, which fits the points in view unless it has a range.
    fn y_axis(self, axis: ChartAxis) -> Self;

    /// What the chart shows at first, and after the user resets it.
    fn viewport(self, viewport: Viewport) -> Self;
}

impl ChartView for View<Chart> {
    fn x_axis(mut self, axis: ChartAxis) -> Self {
        self.widget_mut().axes.borrow_mut()[0] = axis;
        self
    }

    fn y_axis(mut self, axis: ChartAxis) -> Self {
        self.widget_mut().axes.borrow_mut()[1] = axis;
        self
    }

    fn viewport(mut self, viewport: Viewport) -> Self {
        let chart = self.widget_mut();
        (chart.viewport, chart.home) = (viewport, viewport);
        self
    }
}

impl Chart {
    /// The part of the x axis that is in view.
    pub fn value(&self) -> Viewport {
        self.viewport
    }

    /// Counts of the chart's work.
    pub fn stats(&self) -> ChartStats {
        self.plot.stats
    }

    fn set_summary(&mut self, cx: &mut Cx<'_>, summary: String) {
        self.summary = summary;
        self.invalidate(cx);
    }
}

impl Control for Chart {
    type Value = Viewport;

    fn set_value(&mut self, cx: &mut Cx<'_>, viewport: Viewport) {
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            self.invalidate(cx);
        }
    }
}

impl Widget for Chart {
    fn name(&self) -> &'static str {
        "chart-view"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<Viewport>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        self.respond(cx, event);
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        self.update_plot(cx);
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.plot.paint(cx);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Figure);
        cx.description(&self.summary);
        if !self.reading.is_empty() {
            cx.value(&self.reading);
        }
        cx.node().add_action(Action::Increment);
        cx.node().add_action(Action::Decrement);
    }
}
