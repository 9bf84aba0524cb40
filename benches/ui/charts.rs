//! A line chart that fills the window, until the GPU is done.

use std::sync::LazyLock;

use cloisonne::prelude::*;
use cloisonne::render::Gpu;

use crate::Suite;
use crate::app::{App, GPU, GPU_WITHOUT_COMPUTE, SIZE, Screen};

fn sample(index: usize) -> (f64, f64) {
    let x = index as f64;
    (x, (x / 900.0).sin() + 0.2 * (x * 1.7).sin())
}

/// `change` gets the points, the viewport, the first number of points, and the step.
fn bench(
    suite: &mut Suite,
    name: &str,
    gpu: &LazyLock<Gpu>,
    change: fn(&mut Ui, Signal<Points>, Signal<Viewport>, usize, usize),
) {
    suite.compare(name, &[10_000, 1_000_000], |count| {
        let mut made = None;
        let mut app = App::new(|ui| {
            let points = ui.signal(Points::from_iter((0..count).map(sample)));
            let viewport = ui.signal(Viewport::Latest(count as f64 - 1.0));
            made = Some((points, viewport));
            let line = Series::line("Signal", move |ui| points.read(ui));
            chart([line]).value(viewport).css("flex: 1; height: auto")
        });
        let (points, viewport) = made.expect("the view was built");
        let mut screen = Screen::new(gpu, SIZE);
        screen.show(&mut app, |_| {});
        move |step| {
            screen.show(&mut app, |app| change(app.0.ui_mut(), points, viewport, count, step))[1]
        }
    });
}

fn pan(ui: &mut Ui, _: Signal<Points>, viewport: Signal<Viewport>, count: usize, step: usize) {
    let start = (count / 1000 * (step % 100)) as f64;
    viewport.set(ui, Viewport::Between(start, start + count as f64 * 0.9));
}

pub fn run(suite: &mut Suite) {
    bench(suite, "chart/pan", &GPU, pan);
    bench(suite, "chart/pan by vello_cpu", &GPU_WITHOUT_COMPUTE, pan);
    bench(suite, "chart/new sample", &GPU, |ui, points, _, count, step| {
        let (x, y) = sample(count + step);
        points.write(ui).push(x, y);
    });
}
