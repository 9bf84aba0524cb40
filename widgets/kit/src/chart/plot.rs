//! Fits the axes to the data and to the room, and hands each series its shapes.

use cloisonne_core::kurbo::{Point, Rect, Size};
use cloisonne_core::style::{ClipPath, Direction, Display, Style, Styled};
use cloisonne_core::text::TextLayout;
use cloisonne_core::{Cx, PaintCx, Ui};
use cloisonne_widgets::authoring::OwnId;

use super::interval::{Interval, Projection};
use super::marks::{Marks, whole_pixels};
use super::{Chart, ChartStats, Kind, Viewport, thinning};

/// The room between the plot and its labels, in pixels.
const GAP: f64 = 8.0;
/// The share of the distance between two xs that their bars fill, and the widest that one gets.
const BAR_SHARE: f64 = 0.72;
const WIDEST_BAR: f64 = 56.0;

/// What the plot was fitted to.
#[derive(Clone, Copy, PartialEq)]
struct Room {
    area: Rect,
    /// The size of a digit, which follows the font.
    digit: Size,
    scale: f64,
}

struct TickLabel {
    text: TextLayout,
    rect: Rect,
}

#[derive(Default)]
pub(super) struct Plot {
    /// `None` once the data or the view has changed.
    room: Option<Room>,
    /// Where the series are drawn, within the chart.
    pub rect: Rect,
    /// `None` while there is no room to draw in.
    pub view: Option<Projection>,
    pub stats: ChartStats,
    digit: TextLayout,
    labels: Vec<TickLabel>,
    /// The heights of the grid's lines, and that of the baseline.
    grid: Vec<f64>,
    baseline: f64,
}

impl Plot {
    pub fn paint(&mut self, cx: &mut PaintCx<'_>) {
        if self.view.is_none() {
            return;
        }
        let variables = cx.variables();
        let color = |names: [&str; 2]| names.into_iter().find_map(|name| variables.color(name));
        let faint = cx.color().multiply_alpha(0.2);
        let grid = color(["--chart-grid", "--border"]).unwrap_or(faint);
        let axis = color(["--chart-axis", "--border-strong"]).unwrap_or(cx.color());
        let lines = self.grid.iter().filter(|&&y| (y - self.baseline).abs() > 0.5);
        let thickness = whole_pixels(1.0, cx.scale());
        for (&y, color) in lines.map(|y| (y, grid)).chain([(&self.baseline, axis)]) {
            let top = whole_pixels(y - thickness / 2.0, cx.scale());
            cx.fill_rect(Rect::new(self.rect.x0, top, self.rect.x1, top + thickness), 0.0, color);
        }
        for label in &mut self.labels {
            label.text.set_width(label.rect.width());
            cx.text(&mut label.text, label.rect.origin());
        }
    }
}

/// Shows a part with a style, or hides it.
pub(super) fn show(ui: &mut Ui, part: &OwnId, style: Option<Style>) {
    let display = if style.is_some() { Display::Flex } else { Display::None };
    if let Some(id) = part.get() {
        ui.merge_style(id, &style.unwrap_or_default().display(display));
    }
}

pub(super) fn placed(rect: Rect) -> Style {
    Style::new().left(rect.x0).top(rect.y0).width(rect.width()).height(rect.height())
}

/// Keeps a minus sign before its digits. Right-to-left text would otherwise show it after them.
pub(super) fn keep_sign(text: &str, direction: Direction) -> String {
    let is_at_risk = direction == Direction::Rtl && text.starts_with('-');
    [if is_at_risk { "\u{200e}" } else { "" }, text].concat()
}

/// Measures a label. One of `spare` that has the same text is reused, which saves shaping it.
fn measure(cx: &mut Cx<'_>, spare: &mut Vec<TickLabel>, text: String) -> TickLabel {
    let text = keep_sign(&text, cx.direction());
    let kept = spare.iter().position(|label| label.text.text() == text);
    let mut text = kept.map_or_else(|| TextLayout::new(text), |at| spare.swap_remove(at).text);
    let rect = text.size_at(cx, f64::INFINITY).ceil().to_rect();
    TickLabel { text, rect }
}

impl Chart {
    /// Has the shapes worked out again, once, before the next frame.
    pub(super) fn invalidate(&mut self, cx: &mut Cx<'_>) {
        self.plot.room = None;
        cx.request_layout();
    }

    /// The least distance between two bars of a series, if there are bars.
    pub(super) fn bar_pitch(&self, ui: &Ui) -> Option<f64> {
        let mut bars = self.series.iter().filter(|series| series.kind == Kind::Bar).peekable();
        bars.peek()?;
        let pitch = bars.filter_map(|series| series.points(ui).pitch()).reduce(f64::min);
        Some(pitch.filter(|_| !self.axes.borrow()[0].has_categories()).unwrap_or(1.0))
    }

    /// The whole of the x axis.
    pub(super) fn domain(&self, ui: &Ui) -> Interval {
        let each = self.series.iter().map(|series| {
            let domain = series.points(ui).domain();
            match series.kind {
                _ if domain.is_empty() => domain,
                Kind::Bar => domain.padded(self.bar_pitch(ui).unwrap_or(1.0) / 2.0),
                Kind::Scatter => domain.padded(domain.length() / 40.0),
                Kind::Line | Kind::Area => domain,
            }
        });
        let fixed = self.axes.borrow()[0].range;
        fixed.unwrap_or_else(|| each.fold(Interval::EMPTY, Interval::union).drawable())
    }

    /// The values that show in `window`.
    fn extent(&self, ui: &Ui, window: Interval) -> Interval {
        let each = self.series.iter().map(|series| {
            let points = series.points(ui);
            let reach = self.bar_pitch(ui).filter(|_| series.kind == Kind::Bar).unwrap_or(0.0);
            let mut extent = points.extent(points.within(window.padded(reach * BAR_SHARE / 2.0)));
            if matches!(series.kind, Kind::Line | Kind::Area) {
                let edges = [window.low, window.high].map(|x| thinning::crossing(points, x).y);
                extent = edges.into_iter().fold(extent, Interval::including);
            }
            let is_filled = matches!(series.kind, Kind::Area | Kind::Bar) && !extent.is_empty();
            if is_filled { extent.including(0.0) } else { extent }
        });
        each.fold(Interval::EMPTY, Interval::union)
    }

    fn reads(&self, ui: &Ui) -> usize {
        self.series.iter().fold(0, |sum, series| sum.wrapping_add(series.points(ui).reads()))
    }

    pub(super) fn update_plot(&mut self, cx: &mut Cx<'_>) {
        let mut area = cx.content_box();
        let legend = self.parts.legend.get().filter(|&legend| cx.ui().is_shown(legend));
        if let Some(legend) = legend.and_then(|legend| cx.ui().layout_box(legend)) {
            area.y0 = area.y0.max(legend.y1 + GAP);
        }
        self.plot.digit.set_text("0");
        let digit = self.plot.digit.size_at(cx, f64::INFINITY);
        let room = Room { area, digit, scale: cx.scale() };
        if self.plot.room.replace(room) == Some(room) {
            return;
        }
        let reads = self.reads(cx.ui());
        self.plot.view = self.fit_axes(cx, room);
        let style = placed(self.plot.rect - cx.padding_box().origin().to_vec2());
        show(cx.ui(), &self.parts.plot, self.plot.view.map(|_| style));
        let vertices = self.plot.view.map_or(0, |view| self.update_marks(cx, &view));
        let reads = self.reads(cx.ui()).wrapping_sub(reads);
        self.plot.stats = ChartStats { plots: self.plot.stats.plots + 1, reads, vertices };
        self.update_cursor(cx);
        cx.request_paint();
    }

    /// Chooses the ranges and the ticks, and leaves the plot what room their labels do not need.
    fn fit_axes(&mut self, cx: &mut Cx<'_>, Room { area, digit, .. }: Room) -> Option<Projection> {
        let (axes, mut spare) = (self.axes.clone(), std::mem::take(&mut self.plot.labels));
        let [x_axis, y_axis] = &*axes.borrow();
        let (top, bottom) = (area.y0 + digit.height / 2.0, area.y1 - digit.height - GAP * 0.75);
        let (top, bottom, ui) = (top.round(), bottom.round(), cx.ui());
        let x = self.viewport.window(self.domain(ui));
        let rows = ((bottom - top) / (digit.height * 2.5).max(GAP)).clamp(2.0, 8.0);
        let extent = self.extent(ui, x);
        let y = y_axis.fit(extent, rows);
        let has_points = self.series.iter().any(|series| !series.points(ui).domain().is_empty());
        show(ui, &self.parts.empty, extent.is_empty().then(Style::new));

        let has_scale = !extent.is_empty() || y_axis.range.is_some();
        let ticks = if has_scale { y_axis.ticks(ui, y, rows) } else { Vec::new() };
        let side = ticks.into_iter().map(|(value, text)| (value, measure(cx, &mut spare, text)));
        let side = Vec::from_iter(side);
        let widest = side.iter().map(|(_, label)| label.rect.width() + GAP).fold(0.0, f64::max);
        let mut left = (area.x0 + widest).ceil();
        // The plot would shake during a pan if its edge followed each change of the labels.
        if self.viewport != Viewport::All {
            left = left.max(self.plot.rect.x0.min(left + 4.0 * digit.width));
        }
        let rect = Rect::new(left, top, (area.x1 - GAP / 2.0).floor(), bottom);
        if !(rect.is_finite() && rect.width() >= GAP && rect.height() >= GAP) {
            return None;
        }
        let view = Projection { x, y, size: rect.size() };
        (self.plot.rect, self.plot.baseline) = (rect, top + view.baseline());
        if !y.contains(0.0) {
            self.plot.baseline = bottom;
        }
        self.plot.grid = side.iter().map(|&(value, _)| top + view.down(value)).collect();
        for ((_, mut label), y) in side.into_iter().zip(&self.plot.grid) {
            let origin = (left - GAP - label.rect.width(), y - label.rect.height() / 2.0);
            label.rect = label.rect.with_origin(origin);
            self.plot.labels.push(label);
        }

        // Fewer ticks are tried until their labels stand apart.
        let pitch = digit.width.max(1.0) * if x_axis.has_categories() { 3.0 } else { 12.0 };
        let mut count = (rect.width() / pitch).clamp(2.0, 200.0);
        while count >= 0.5 && (has_points || x_axis.range.is_some()) {
            let mut labels = Vec::new();
            for (value, text) in x_axis.ticks(cx.ui(), x, count) {
                let mut label = measure(cx, &mut spare, text);
                let (middle, width) = (left + view.across(value), label.rect.width());
                let start = (middle - width / 2.0).min(area.x1 - width).max(area.x0);
                label.rect = label.rect.with_origin(Point::new(start, bottom + GAP * 0.75));
                labels.push(label);
            }
            if labels.windows(2).all(|pair| pair[0].rect.x1 + GAP <= pair[1].rect.x0) {
                self.plot.labels.append(&mut labels);
                break;
            }
            spare.append(&mut labels);
            count *= 0.75;
        }
        Some(view)
    }

    /// The pixels, counted from a bar's x, that the bars of the series at `index` cover.
    fn bar_slot(&self, ui: &Ui, view: &Projection, index: usize) -> Interval {
        let bars = |end| self.series[..end].iter().filter(|one| one.kind == Kind::Bar).count();
        let (place, count) = (bars(index) as f64, bars(self.series.len()) as f64);
        let pitch = self.bar_pitch(ui).unwrap_or(1.0) / view.span_of(1.0);
        let width = (pitch * BAR_SHARE / count).min(WIDEST_BAR);
        let gap = if count > 1.0 { (width / 8.0).min(2.0) } else { 0.0 };
        Interval::around((place + 0.5 - count / 2.0) * width, (width - gap) / 2.0)
    }

    /// Gives the number of vertices.
    fn update_marks(&self, cx: &mut Cx<'_>, view: &Projection) -> usize {
        let (pixel, ui, mut vertices) = (cx.scale().recip(), cx.ui(), 0);
        for (index, (series, parts)) in self.series.iter().zip(&self.parts.series).enumerate() {
            let points = series.points(ui);
            let mut marks = Marks { baseline: view.baseline(), ..Marks::default() };
            match series.kind {
                Kind::Line | Kind::Area => marks.runs = thinning::runs(points, view, pixel),
                Kind::Scatter => marks.dots = thinning::dots(points, view),
                Kind::Bar => {
                    marks.bars = thinning::bars(points, view, pixel, self.bar_slot(ui, view, index))
                }
            }
            if series.kind == Kind::Area {
                let outline = Some(thinning::area(points, view, &marks.runs));
                let outline = outline.filter(|outline| !outline.is_empty());
                let style = outline.map(|outline| Style::new().clip_path(ClipPath::path(&outline)));
                show(ui, &parts.area, style);
            }
            vertices += marks.vertices().count();
            if let Some(id) = parts.marks.get() {
                ui.update(id.typed(), |shown: &mut Marks, cx| {
                    *shown = marks;
                    cx.request_paint();
                });
            }
        }
        vertices
    }
}
