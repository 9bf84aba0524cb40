//! Draws one series. It has widgets of its own, so that it keeps its paths while the cursor moves.

use cloisonne_core::kurbo::{BezPath, Join, Point, Rect, Stroke};
use cloisonne_core::style::{ClipPath, Style, Styled};
use cloisonne_core::{Cx, PaintCx, Widget, WidgetId};

use super::{Chart, Interval, Kind, Projection, plot::show, thinning};

const BAR_RADIUS: f64 = 3.0;
/// The share of the distance between two xs that their bars fill, and the widest that one gets.
const BAR_SHARE: f64 = 0.72;
const WIDEST_BAR: f64 = 56.0;

/// Rounds down to whole device pixels, and to at least one, so that equal marks look equal.
pub(super) fn whole_pixels(length: f64, scale: f64) -> f64 {
    (length * scale).floor().max(1.0) / scale
}

impl Chart {
    /// Hands each series its shapes, and gives the number of their vertices.
    pub(super) fn update_marks(&self, cx: &mut Cx<'_>, plot: WidgetId, view: &Projection) -> usize {
        let (pixel, ui, mut vertices) = (cx.scale().recip(), cx.ui(), 0);
        let bars = self.series.iter().filter(|series| series.kind == Kind::Bar).count() as f64;
        let pitch = self.bar_pitch(ui).unwrap_or(1.0) / view.span_of(1.0);
        let width = (pitch * BAR_SHARE / bars).min(WIDEST_BAR);
        let gap = if bars > 1.0 { (width / 8.0).min(2.0) } else { 0.0 };
        let inside = view.rect.size().to_rect().inflate(0.5, 0.5);
        let mut middle = (1.0 - bars) / 2.0 * width;
        for (series, layer) in self.series.iter().zip(ui.children(plot)) {
            let points = series.points(ui);
            let mut marks = Marks { baseline: view.down(0.0), ..Marks::default() };
            match series.kind {
                Kind::Line | Kind::Area => {
                    let runs = thinning::runs(points, view, pixel);
                    let lone = runs.iter().filter(|run| run.len() == 1).map(|run| run[0]);
                    marks.dots.extend(lone.filter(|&at| inside.contains(at)));
                    marks.line = thinning::path(&runs, None);
                }
                Kind::Scatter => marks.dots = thinning::dots(points, view),
                Kind::Bar => {
                    let slot = Interval::around(middle, (width - gap) / 2.0);
                    marks.bars = thinning::bars(points, view, pixel, slot);
                    middle += width;
                }
            }
            let parts = ui.children(layer);
            if series.kind == Kind::Area {
                let outline = thinning::area(points, view).map(|path| ClipPath::path(&path));
                show(ui, parts[0], outline.map(|outline| Style::new().clip_path(outline)));
            }
            vertices += marks.line.elements().len() + marks.dots.len() + 2 * marks.bars.len();
            ui.update(parts[parts.len() - 1].typed(), |shown: &mut Marks, cx| {
                *shown = marks;
                cx.request_paint();
            });
        }
        vertices
    }
}

/// Shapes, in pixels from the plot's top left.
#[derive(Default)]
pub(super) struct Marks {
    line: BezPath,
    dots: Vec<Point>,
    bars: Vec<Rect>,
    baseline: f64,
}

impl Widget for Marks {
    fn name(&self) -> &'static str {
        "chart-marks"
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        let (plot, color, variables) = (cx.size().to_rect(), cx.color(), cx.variables());
        let width = variables.length("--chart-line-width").unwrap_or(2.0).max(0.0);
        let size = whole_pixels(variables.length("--chart-dot-size").unwrap_or(7.0), cx.scale());
        for &bar in &self.bars {
            // Only the end that is away from the baseline is round: the clip cuts off the other.
            let radius = if bar.width() < 3.0 * BAR_RADIUS { 0.0 } else { BAR_RADIUS };
            let past = self.baseline + (2.0 * radius).copysign(self.baseline - bar.center().y);
            let longer = bar.union_pt((bar.x0, past));
            cx.with_clip(&bar.intersect(plot), |cx| cx.fill_rect(longer, radius, color));
        }
        if !self.line.is_empty() {
            // A line with several vertices to a pixel is drawn thinner, or its detail would blot.
            let stroke = match self.line.elements().len() as f64 > plot.width() {
                true => Stroke::new(width * 0.625).with_join(Join::Bevel),
                false => Stroke::new(width),
            };
            cx.with_clip(&plot.inflate(width, width), |cx| cx.stroke(&self.line, &stroke, color));
        }
        for &dot in &self.dots {
            cx.fill_rect(Rect::from_center_size(dot, (size, size)), size / 2.0, color);
        }
    }
}
