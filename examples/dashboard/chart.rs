//! An area chart on a canvas.

use cloisonne::kurbo::{BezPath, Point, Rect, Stroke};
use cloisonne::prelude::*;
use cloisonne::{PaintCx, peniko};

use super::Traffic;

/// The values that the axis is marked with. The last is the top of the chart.
const MARKS: [f64; 3] = [0.0, 2000.0, 4000.0];

pub fn chart(traffic: Signal<Traffic>) -> View<Panel> {
    let values = move |ui: &Ui| traffic.read(ui).samples().map(|sample| sample.requests).collect();
    let plot = canvas_of(values, |cx, values: &Vec<f64>| paint(cx, values));
    let axis = column()
        .css("flex-direction: column-reverse; justify-content: space-between; align-items: end")
        .css("font-size: 12px; line-height: 16px; color: var(--text-muted)")
        .children(MARKS.map(|mark| label(mark.to_string())));
    let plot =
        plot.label("Requests a second").css("flex: 1; padding: 8px 4px; color: var(--accent-mark)");
    row().gap(6).child(axis).child(plot)
}

fn paint(cx: &mut PaintCx<'_>, values: &[f64]) {
    let (plot, color) = (cx.content_box(), cx.color());
    let y = |value: f64| plot.y1 - plot.height() * value / MARKS[MARKS.len() - 1];
    for y in MARKS.map(y) {
        cx.fill_rect(Rect::new(plot.x0, y, plot.x1, y + 1.0), 0.0, color.multiply_alpha(0.15));
    }

    let pitch = plot.width() / (values.len() - 1) as f64;
    let point = |index: usize| Point::new(plot.x0 + pitch * index as f64, y(values[index]));
    let mut line = BezPath::new();
    line.move_to(point(0));
    (1..values.len()).for_each(|index| line.line_to(point(index)));

    let mut area = line.clone();
    area.line_to((plot.x1, plot.y1));
    area.line_to((plot.x0, plot.y1));
    let fade = peniko::Gradient::new_linear((0.0, plot.y0), (0.0, plot.y1));
    cx.fill(&area, fade.with_stops([color.multiply_alpha(0.45), color.multiply_alpha(0.02)]));
    cx.stroke(&line, &Stroke::new(2.0), color);
    cx.fill_rect(Rect::from_center_size(point(values.len() - 1), (8.0, 8.0)), 4.0, color);
}
