//! The chart in `egui_plot`, which borrows its points and is given its bounds.

use egui_plot::{Line, Plot, PlotPoint, PlotPoints};

use super::color;
use crate::scene::{Scene, line};

pub struct Data {
    scene: Scene,
    n: usize,
    points: Vec<PlotPoint>,
}

impl Data {
    pub fn new(scene: Scene, n: usize) -> Self {
        let points = line::first_points(scene, n).map(|(x, y)| PlotPoint::new(x, y)).collect();
        Self { scene, n, points }
    }

    /// Old points are dropped once they are the majority, as Cloisonne's `Points` does.
    pub fn take_arrivals(&mut self, frame: usize) {
        self.points.extend(line::arrivals(self.n, frame).map(|(x, y)| PlotPoint::new(x, y)));
        if self.points.len() > 2 * self.n {
            self.points.drain(..self.points.len() - self.n);
        }
    }

    /// It passes only the points in view, which spares the plot from culling the rest.
    pub fn show(&self, ui: &mut egui::Ui, frame: usize) {
        let view = line::in_view(self.scene, self.n, frame);
        let (from, to) = (view.start as f64, (view.end - 1) as f64);
        let [start, end] = [from, to + 1.0].map(|x| self.points.partition_point(|at| at.x < x));
        let points = PlotPoints::Borrowed(&self.points[start..end]);
        // Its default grid has hundreds of lines, where Cloisonne's has a few that run across.
        let plot = Plot::new("chart").show_grid([false, true]).grid_spacing(60.0..=300.0);
        plot.show_background(false).show(ui, |plot| {
            plot.set_plot_bounds_x(from..=to);
            plot.set_plot_bounds_y(line::Y_AXIS);
            plot.line(Line::new("Signal", points).color(color(line::COLOR)).width(line::WIDTH));
        });
    }
}
