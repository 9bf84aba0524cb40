//! Fits the axes to the data and to the room, and paints them.

use cloisonne_core::kurbo::{Point, Rect, Size};
use cloisonne_core::style::{Direction, Display, Style, Styled};
use cloisonne_core::text::TextLayout;
use cloisonne_core::{Cx, PaintCx, Ui, WidgetId};
use cloisonne_widgets::authoring::find_part;

use super::marks::whole_pixels;
use super::{Chart, ChartAxis, ChartStats, Interval, Kind, Projection, Scale, Viewport};

/// The room between the plot and its labels, in pixels.
const GAP: f64 = 8.0;

/// A value on an axis, with its label and the place of that.
pub(super) struct Tick {
    value: f64,
    text: TextLayout,
    rect: Rect,
}

/// Shows a part with a style, or hides it.
pub(super) fn show(ui: &mut Ui, part: WidgetId, style: Option<Style>) {
    let display = if style.is_some() { Display::Flex } else { Display::None };
    ui.merge_style(part, &style.unwrap_or_default().display(display));
}

/// Keeps text in its own order where it may differ from the chart's, so that `-5` never reads `5-`.
pub(super) fn isolated(text: &str, direction: Direction) -> String {
    let is_safe = direction == Direction::Ltr && text.is_ascii();
    if is_safe { text.into() } else { format!("\u{2068}{text}\u{2069}") }
}

impl Chart {
    /// The least distance between two bars of a series, if there are bars.
    pub(super) fn bar_pitch(&self, ui: &Ui) -> Option<f64> {
        let mut bars = self.series.iter().filter(|series| series.kind == Kind::Bar).peekable();
        bars.peek()?;
        let pitch = bars.filter_map(|series| series.points(ui).store().pitch).reduce(f64::min);
        Some(pitch.filter(|_| self.axes.borrow()[0].scale != Scale::Category).unwrap_or(1.0))
    }

    /// The whole of the x axis, and the part of it that is in view.
    pub(super) fn domain(&self, ui: &Ui) -> (Interval, Interval) {
        let reach = self.bar_pitch(ui).unwrap_or(1.0) / 2.0;
        let each = self.series.iter().map(|series| match series.points(ui).domain() {
            own if series.kind == Kind::Bar => own.padded(reach.max(own.length() / 400.0)),
            own if series.kind == Kind::Scatter => own.padded(own.length().max(0.0) / 40.0),
            own => own,
        });
        let fitted = each.fold(Interval::EMPTY, Interval::union).drawable();
        let all = self.axes.borrow()[0].range.unwrap_or(fitted);
        (all, self.viewport.window(all))
    }

    /// Works out the axes and the shapes, if the data, the view or the room has changed.
    pub(super) fn update_plot(&mut self, cx: &mut Cx<'_>) {
        let (id, mut area) = (cx.id(), cx.content_box());
        let legend = find_part(cx.ui(), id, "chart-legend").filter(|&part| cx.ui().is_shown(part));
        if let Some(legend) = legend.and_then(|legend| cx.ui().layout_box(legend)) {
            area.y0 = area.y0.max(legend.y1 + GAP);
        }
        let room = (area, TextLayout::new("0").size_at(cx, f64::INFINITY), cx.scale());
        let (is_new, series) = (self.fitted.replace(room) != Some(room), self.series.clone());
        let Some(plot) = find_part(cx.ui(), id, "chart-plot").filter(|_| is_new) else { return };
        let take_reads = |ui: &Ui| series.iter().map(|one| one.points(ui).reads.take()).sum();
        take_reads(cx.ui());
        self.view = self.fit_axes(cx, area, room.1);
        let place = self.view.map(|view| view.rect - cx.padding_box().origin().to_vec2());
        let style = |at: Rect| Style::new().left(at.x0).top(at.y0).size(at.width(), at.height());
        show(cx.ui(), plot, place.map(style));
        let vertices = self.view.map_or(0, |view| self.update_marks(cx, plot, &view));
        self.stats =
            ChartStats { plots: self.stats.plots + 1, reads: take_reads(cx.ui()), vertices };
        let cursor = self.pointer.map_or(self.cursor, |_| self.cursor_under_pointer(cx.ui()));
        self.set_cursor(cx, cursor);
        cx.request_paint();
    }

    /// Chooses the ranges and the ticks, and leaves the plot what room their labels do not need.
    fn fit_axes(&mut self, cx: &mut Cx<'_>, area: Rect, digit: Size) -> Option<Projection> {
        let (id, ui, [x_axis, y_axis]) = (cx.id(), cx.ui(), &*self.axes.borrow());
        let top = (area.y0 + digit.height / 2.0).round();
        let bottom = (area.y1 - digit.height - GAP * 0.75).round();
        let rows = ((bottom - top) / (digit.height * 2.0).max(GAP)).clamp(2.0, 8.0);
        let ((_, x), digits) = (self.domain(ui), area.width() / digit.width);
        let extent =
            self.series.iter().fold(Interval::EMPTY, |all, one| all.union(one.extent(ui, x)));
        let (y, is_zoomed) = (y_axis.fit(extent, rows), self.viewport != Viewport::All);
        show(ui, find_part(ui, id, "chart-empty")?, extent.is_empty().then(Style::new));

        // A label that was there before is reused, which saves shaping it.
        let mut spare = Vec::from_iter(self.ticks.iter_mut().flat_map(std::mem::take));
        let mut measure = |axis: &ChartAxis, range, count| {
            let has_scale = !extent.is_empty() || axis.range.is_some() || is_zoomed && range == x;
            let ticks = axis.ticks(cx.ui(), range, count).into_iter().filter(|_| has_scale);
            Vec::from_iter(ticks.map(|(value, text)| {
                let text = isolated(&axis.cut_short(text, digits, range), cx.direction());
                let kept = spare.iter().position(|tick| tick.text.text() == text);
                let mut text = kept.map_or(TextLayout::new(text), |at| spare.swap_remove(at).text);
                Tick { value, rect: text.size_at(cx, f64::INFINITY).ceil().to_rect(), text }
            }))
        };
        let mut side = measure(y_axis, y, rows);
        let left = area.x0 + side.iter().map(|tick| tick.rect.width() + GAP).fold(0.0, f64::max);
        // The plot would shake during a pan if its edge followed each change of the labels.
        let before = self.view.filter(|_| is_zoomed).map_or(left, |view| view.rect.x0);
        let left =
            before.min(left + 4.0 * digit.width).max(left).max(area.x0 + y_axis.gutter).ceil();
        let rect = Rect::new(left, top, (area.x1 - GAP / 2.0).floor(), bottom);
        let has_room = rect.is_finite() && rect.size().min_side() >= GAP;
        let view = has_room.then_some(Projection { x, y, rect })?;
        for Tick { value, rect, .. } in &mut side {
            let middle = Point::new(left - GAP - rect.width() / 2.0, top + view.down(*value));
            *rect = Rect::from_center_size(middle, rect.size());
        }

        // Fewer ticks are tried until their labels stand apart.
        let pitch = digit.width.max(1.0) * if x_axis.scale == Scale::Category { 3.0 } else { 12.0 };
        let most = (rect.width() / pitch).clamp(2.0, 200.0);
        let counts = (0..).map(|nth| most * 0.75_f64.powi(nth)).take_while(|&count| count >= 0.5);
        let along = counts.map(|count| measure(x_axis, x, count)).find_map(|mut ticks| {
            for Tick { value, rect, .. } in &mut ticks {
                let start = (left + view.across(*value) - rect.x1 / 2.0).min(area.x1 - rect.x1);
                *rect = rect.with_origin((start.max(area.x0), bottom + GAP * 0.75));
            }
            ticks.is_sorted_by(|a, b| a.rect.x1 + GAP <= b.rect.x0).then_some(ticks)
        });
        self.ticks = [along.unwrap_or_default(), side];
        Some(view)
    }

    pub(super) fn paint_axes(&mut self, cx: &mut PaintCx<'_>) {
        let Some(view @ Projection { rect, .. }) = self.view else { return };
        let (variables, thickness) = (cx.variables(), whole_pixels(1.0, cx.scale()));
        let grid = self.ticks[1].iter().map(|tick| (tick.value, ["--chart-grid", "--border"]));
        let baseline = if view.y.contains(0.0) { 0.0 } else { view.y.low };
        for (value, colors) in grid.chain([(baseline, ["--chart-axis", "--border-strong"])]) {
            let color = colors.iter().find_map(|name| variables.color(name)).unwrap_or(cx.color());
            let top = whole_pixels(rect.y0 + view.down(value) - thickness / 2.0, cx.scale());
            cx.fill_rect(Rect::new(rect.x0, top, rect.x1, top + thickness), 0.0, color);
        }
        for Tick { text, rect, .. } in self.ticks.iter_mut().flatten() {
            text.set_width(rect.width());
            cx.text(text, rect.origin());
        }
    }
}
