//! Paints one series. It is a widget of its own, so that it keeps its paths while the cursor moves.

use cloisonne_core::kurbo::{BezPath, Cap, Join, PathEl, Point, Rect, Stroke};
use cloisonne_core::{PaintCx, Widget};

const BAR_RADIUS: f64 = 3.0;

/// Rounds down to whole device pixels, and to at least one, so that equal marks look equal.
pub(super) fn whole_pixels(length: f64, scale: f64) -> f64 {
    (length * scale).floor().max(1.0) / scale
}

/// Shapes, in pixels from the plot's top left.
#[derive(Debug, Default)]
pub(super) struct Marks {
    pub runs: Vec<Vec<Point>>,
    pub dots: Vec<Point>,
    pub bars: Vec<Rect>,
    pub baseline: f64,
}

impl Marks {
    pub fn vertices(&self) -> impl Iterator<Item = Point> {
        let corners = self.bars.iter().flat_map(|bar| [bar.origin(), Point::new(bar.x1, bar.y1)]);
        self.runs.iter().flatten().chain(&self.dots).copied().chain(corners)
    }

    /// Rounds only the end that is away from the baseline, by cutting off the other's corners.
    fn paint_bar(&self, cx: &mut PaintCx<'_>, bar: Rect) {
        let color = cx.color();
        if bar.width() < 3.0 * BAR_RADIUS {
            return cx.fill_rect(bar, 0.0, color);
        }
        let longer = match bar.y0 < self.baseline {
            true => Rect { y1: bar.y1 + 2.0 * BAR_RADIUS, ..bar },
            false => Rect { y0: bar.y0 - 2.0 * BAR_RADIUS, ..bar },
        };
        cx.with_clip(&bar, |cx| cx.fill_rect(longer, BAR_RADIUS, color));
    }
}

impl Widget for Marks {
    fn name(&self) -> &'static str {
        "chart-marks"
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        let (plot, color, variables) = (cx.size().to_rect(), cx.color(), cx.variables());
        let width = variables.length("--chart-line-width").unwrap_or(2.0).max(0.0);
        let size = whole_pixels(variables.length("--chart-dot-size").unwrap_or(7.0), cx.scale());
        cx.with_clip(&plot, |cx| {
            for &bar in &self.bars {
                self.paint_bar(cx, bar);
            }
        });
        let (mut line, mut lone) = (BezPath::new(), Vec::new());
        for run in &self.runs {
            match run[..] {
                [first, ref rest @ ..] if !rest.is_empty() => {
                    line.move_to(first);
                    line.extend(rest.iter().map(|&to| PathEl::LineTo(to)));
                }
                _ => lone.extend(run.iter().filter(|at| (0.0..=plot.y1).contains(&at.y))),
            }
        }
        if !line.is_empty() {
            // A line with several vertices to a pixel is drawn thinner, or its detail would blot.
            let is_dense = line.elements().len() as f64 > plot.width();
            let stroke = match is_dense {
                true => Stroke::new(width * 0.625).with_join(Join::Bevel),
                false => Stroke::new(width).with_join(Join::Round),
            };
            let stroke = stroke.with_caps(Cap::Round);
            cx.with_clip(&plot.inflate(width, width), |cx| cx.stroke(&line, &stroke, color));
        }
        for &dot in self.dots.iter().chain(&lone) {
            cx.fill_rect(Rect::from_center_size(dot, (size, size)), size / 2.0, color);
        }
    }
}
