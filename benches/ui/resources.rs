//! What an app holds on the heap and on the device.

use cloisonne::prelude::*;
use cloisonne::render::Gpu;

use crate::app::{App, GPU, SIZE, Screen, cards, open_gpu};
use crate::{HEAP, Suite, weigh};

const WIDGETS: usize = 100_000;

/// All the widgets are on screen, so each has its paint, its draw and its quads.
fn bytes_each(widget: impl Fn(usize) -> AnyView) -> String {
    let mut screen = Screen::new(&GPU, SIZE);
    screen.show(&mut App::new(|_| widget(0)), |_| {});
    let bytes = weigh(|| {
        let all =
            row().wrap().align_content(Justify::Start).css("font-size: 1px; line-height: 3px");
        let mut app = App::new(|_| all.children((0..WIDGETS).map(widget)));
        screen.show(&mut app, |_| {});
        app
    });
    format!("{} bytes each, at {WIDGETS}", bytes / WIDGETS)
}

/// A gradient turns and a number counts. The heap's peak over the later frames is compared with
/// its peak over as many before, since caches fill and empty in cycles.
fn animation() -> String {
    const FRAMES: usize = 1500;
    let ((mut app, number), mut screen) = (cards(40), Screen::new(&GPU, [800, 600]));
    app.resize([800, 600], 1.0);
    let ui = app.0.ui_mut();
    let all = ui.children(ui.root(ui.main_window()).expect("a root"))[0];
    let card = ui.children(all)[0];
    let mut peak = |round: usize| {
        let frames = (round * FRAMES..(round + 1) * FRAMES).map(|frame| {
            screen.show(&mut app, |app| {
                let fill = Gradient::linear(frame as f32 * 0.37, [Color::BLACK, Color::WHITE]);
                app.0.ui_mut().merge_style(card, &Style::new().background(fill));
                number.set(app.0.ui_mut(), frame);
            });
            HEAP.allocated() as i64
        });
        frames.max().unwrap_or_default()
    };
    let [_, first, second] = [0, 1, 2].map(&mut peak);
    format!("the peak moves by {:+} bytes in {FRAMES} frames", second - first)
}

/// What a new device has made by the end of an app's first frame.
fn first_frame(view: impl Into<AnyView>) -> String {
    let (gpu, mut app) = (open_gpu(), App::new(|_| view));
    let mut screen = Screen::new(&gpu, SIZE);
    let before = device_bytes(&gpu);
    let [_, done] = screen.show(&mut app, |_| {});
    let memory = match device_bytes(&gpu).zip(before) {
        Some((after, before)) => format!("{:.1} MiB", (after - before) as f64 / f64::from(1 << 20)),
        None => "an unreported amount".to_owned(),
    };
    let report = gpu.instance().generate_report().expect("a native backend");
    let [render, compute] = [&report.hub.render_pipelines, &report.hub.compute_pipelines]
        .map(|pipelines| pipelines.num_allocated);
    format!("{done:.1?}, {render} render and {compute} compute pipelines, {memory} on the device")
}

fn device_bytes(gpu: &Gpu) -> Option<u64> {
    gpu.wait().ok()?;
    Some(gpu.device().generate_allocator_report()?.total_allocated_bytes)
}

pub fn run(suite: &mut Suite) {
    suite.count("heap/panel", || {
        let shade = |n: usize| Color::from_rgb8(n as u8, 90, 200);
        let plain = [0, 80, 160].map(|n| Style::new().size(4.0, 4.0).background(shade(n)));
        bytes_each(|n| panel().styled(&plain[n % 3]).any())
    });
    suite.count("heap/panel with its own colour", || {
        let shade = |n: usize| Color::from_rgb8(n as u8, (n >> 8) as u8, (n >> 16) as u8);
        bytes_each(|n| panel().size(4.0, 4.0).background(shade(n)).any())
    });
    suite.count("heap/label", || bytes_each(|n| label(format!("Item {n:05}")).any()));
    suite.count("heap/animation", animation);

    let card =
        || panel().css("margin: 20px; border: 1px solid; border-radius: 8px").child(label("Hello"));
    suite.count("start/plain", || first_frame(card().background(Color::WHITE)));
    suite.count("start/gradient", || {
        first_frame(card().size(200.0, 100.0).css("background: linear-gradient(red, blue)"))
    });
}
