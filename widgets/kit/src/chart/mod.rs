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

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::accesskit::Action;
use cloisonne_core::kurbo::{Point, Rect, Size};
use cloisonne_core::{AccessCx, Changed, Control, Cx, Event, EventType, PaintCx, Role};
use cloisonne_core::{Ui, View, Widget};
use cloisonne_widgets::authoring::part;
use cloisonne_widgets::controls::text;

pub use axis::{AxisTick, ChartAxis};
pub use interval::Viewport;
pub use points::Points;
pub use series::Series;

use crate::sealed::Sealed;
use axis::Scale;
use interval::{Interval, Projection};
use series::Kind;

const SUMMARY: &str = "{} points from {} to {}, lowest {}, highest {}";

/// The widget of [`chart()`]. Its value is its [`Viewport`].
#[derive(Default)]
pub struct Chart {
    series: Rc<[Series]>,
    /// The x axis and the y axis. The builder's methods replace them after the binding that follows
    /// their formats has been made.
    axes: Rc<RefCell<[ChartAxis; 2]>>,
    viewport: Viewport,
    /// What a reset goes back to, which is the first viewport that the chart had.
    home: Option<Viewport>,
    /// The room, the size of a digit and the scale that the plot was fitted to. It is `None` once
    /// the data or the view has changed.
    fitted: Option<(Rect, Size, f64)>,
    /// `None` while there is no room to draw in.
    view: Option<Projection>,
    ticks: [Vec<plot::Tick>; 2],
    stats: ChartStats,
    cursor: Option<cursor::Cursor>,
    /// Where the pointer is in the chart, while the cursor follows it.
    pointer: Option<Point>,
    summary: String,
    reading: Option<String>,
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
    let chart = Chart { series: series.into_iter().collect(), ..Chart::default() };
    let (series, axes) = (chart.series.clone(), chart.axes.clone());
    let (mut legend, mut plot) = (part("chart-legend"), part("chart-plot"));
    for (index, one) in series.iter().enumerate() {
        let area = (one.kind == Kind::Area).then(|| part("chart-area"));
        let marks = View::new(marks::Marks::default());
        plot = plot.child(one.part(index, "chart-series").child(area).child(marks));
        legend = legend.child(one.entry(index));
    }
    View::new(chart)
        .default_stylesheet(include_str!("chart.css"))
        .focusable()
        .child((series.len() > 1).then_some(legend))
        .child(plot.child(part("chart-empty").child(text(|ui| ui.translate("No data")))))
        .bind(Chart::set_summary, move |ui| summary(ui, &series, &axes.borrow()))
}

/// Describes all of the data. It reads every series and runs every format, so a binding that calls
/// it hears of each change that the chart must show.
fn summary(ui: &Ui, series: &[Series], [x, y]: &[ChartAxis; 2]) -> String {
    let describe = |series: &Series| {
        let points = series.points(ui);
        let count = points.as_slice().len();
        let (domain, extent) = (points.domain(), points.extent(0..count));
        x.ticks(ui, x.fit(domain, 2.0), 2.0);
        y.ticks(ui, y.fit(extent, 2.0), 2.0);
        if extent.is_empty() {
            return format!("{}: {}.", series.name(ui), ui.translate("No data"));
        }
        let [first, last] = [domain.low, domain.high].map(|end| x.text(ui, end));
        let [low, high] = [extent.low, extent.high].map(|end| y.text(ui, end));
        let (pattern, facts) = match count {
            1 => ("{} at {}", vec![low, first]),
            _ => (SUMMARY, vec![numbers::text(ui, count as f64), first, last, low, high]),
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

    fn viewport(self, viewport: Viewport) -> Self {
        self.set(Chart::set_value, viewport)
    }
}

impl Chart {
    /// The part of the x axis that is in view.
    pub fn value(&self) -> Viewport {
        self.viewport
    }

    /// Counts of the chart's work.
    pub fn stats(&self) -> ChartStats {
        self.stats
    }

    fn set_summary(&mut self, cx: &mut Cx<'_>, summary: String) {
        (self.summary, self.fitted) = (summary, None);
        cx.request_layout();
    }
}

impl Control for Chart {
    type Value = Viewport;

    fn set_value(&mut self, cx: &mut Cx<'_>, viewport: Viewport) {
        self.home.get_or_insert(viewport);
        if self.viewport != viewport {
            (self.viewport, self.fitted) = (viewport, None);
            cx.request_layout();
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
        self.paint_axes(cx);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Figure);
        cx.description(&self.summary);
        if let Some(reading) = &self.reading {
            cx.value(reading);
        }
        cx.node().add_action(Action::Increment);
        cx.node().add_action(Action::Decrement);
    }
}
