//! The renderer alone, from a display list to GPU completion, with the copy that a window needs.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use cloisonne::display::{
    Border, Bounds, DisplayList, Draw, Geometry, Gradient, Item, Layer, Paint, Panel, Shape, Stop,
};
use cloisonne::kurbo::Affine;
use cloisonne::peniko::Color;
use cloisonne::render::{Composite, Fills, Gpu, Renderer, Target, wgpu};
use criterion::{BenchmarkId, Criterion, SamplingMode};

const SIZE: [u32; 2] = [1920, 1080];
const MODES: [Fills; 3] = [Fills::Auto, Fills::Vello, Fills::Fragment];

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Solid,
    Gradient,
}

/// A target, and a texture that stands for its window.
struct Screen {
    renderer: Renderer,
    target: Target,
    window: wgpu::TextureView,
}

impl Screen {
    fn new(gpu: &Gpu, fills: Fills) -> Self {
        let [width, height] = SIZE;
        let window = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Bgra8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let (renderer, window) =
            (Renderer::new(gpu, fills).unwrap(), window.create_view(&Default::default()));
        Self { renderer, target: Target::new(), window }
    }

    fn show(&mut self, list: &DisplayList) {
        let (renderer, format) = (&mut self.renderer, self.window.texture().format());
        let stats = renderer.render(&mut self.target, list).unwrap();
        assert!(stats.quads > 0, "the frame drew nothing");
        renderer.present(&self.target, &self.window, format, Composite::Replace).unwrap();
        renderer.gpu().wait().unwrap();
    }
}

/// `count` rounded panels with a 1.5 px border, which fill the target. No two fills are alike, in
/// one frame or in two.
fn panels(fill: Fill, count: usize, frame: usize) -> DisplayList {
    let columns = (count as f32).sqrt().ceil();
    let cell = SIZE.map(|side| side as f32 / columns);
    let rect = Bounds::sized((cell[0] - 1.0).floor(), (cell[1] - 1.0).floor().max(3.0));
    let panel = |index: usize| {
        let shade = ((frame * count + index) % 1_000_003) as f32 / 1_000_003.0;
        let color = |stop: usize| [shade, (stop % 2) as f32, (0.618 * index as f32).fract(), 1.0];
        let layers = (fill == Fill::Gradient).then(|| {
            let stops = (0..5).map(|stop| Stop { offset: stop as f32 / 4.0, color: color(stop) });
            let geometry = Geometry::Linear { start: [0.0; 2], end: [rect.x1, rect.y1] };
            let paint = Paint::Gradient(Gradient {
                geometry,
                stops: stops.collect(),
                repeating: false,
                turning: None,
            });
            Rc::from([Layer { paint, tile: rect, period: [None; 2], inset: [0.0; 4] }])
        });
        let panel = Panel {
            shape: Shape { radii: [[(rect.y1 / 3.0).min(8.0); 2]; 4], ..rect.into() },
            color: if layers.is_some() { Color::TRANSPARENT } else { Color::new(color(0)) },
            layers,
            border: Border {
                widths: [1.5f32.min(rect.y1 / 3.0); 4],
                color: Color::BLACK,
                sides: None,
            },
        };
        let place = [index as f32 % columns * cell[0], (index as f32 / columns).floor() * cell[1]];
        let transform =
            Affine::translate((f64::from(place[0].floor()), f64::from(place[1].floor())));
        Draw::new(Rc::new([Item::Panel(panel)]), transform, None)
    };
    let mut list = DisplayList::new(SIZE, 1.0, Color::WHITE);
    list.replace(&mut (0..count).map(panel).collect());
    list.seal();
    list
}

/// Times whole frames of panels. Unless they are `new`, vello's bakes are all in the atlas.
fn time_panels(
    criterion: &mut Criterion,
    gpu: &Gpu,
    name: &str,
    fill: Fill,
    counts: &[usize],
    new: bool,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (&count, fills) in counts.iter().flat_map(|count| MODES.map(|fills| (count, fills))) {
        let is_slow = fills == Fills::Vello || count > 10_000;
        if (gpu.is_software() && is_slow) || (fills == Fills::Vello && !gpu.has_compute()) {
            eprintln!("{name}/{fills}/{count} is left out: it needs a hardware GPU");
            continue;
        }
        let (mut screen, mut frame) = (Screen::new(gpu, fills), 0);
        group.bench_function(BenchmarkId::new(fills.to_string(), count), |bencher| {
            let next = || {
                frame += usize::from(new);
                panels(fill, count, frame)
            };
            bencher.iter_batched_ref(
                next,
                |list| screen.show(list),
                criterion::BatchSize::PerIteration,
            );
        });
    }
}

/// Times frames in which `change` has edited every one of 10,000 panels that the target has drawn.
fn time_change(
    criterion: &mut Criterion,
    gpu: &Gpu,
    name: &str,
    change: impl Fn(&mut DisplayList, usize, u8),
) {
    let (mut screen, mut frame) = (Screen::new(gpu, Fills::Auto), 0u8);
    let list = RefCell::new(panels(Fill::Solid, 10_000, 0));
    screen.show(&list.borrow());
    criterion.benchmark_group("changes").sampling_mode(SamplingMode::Flat).bench_function(
        name,
        |bencher| {
            let next = || {
                frame = frame.wrapping_add(1);
                let list = &mut *list.borrow_mut();
                (0..list.draws().len()).for_each(|index| change(list, index, frame));
                list.seal();
            };
            bencher.iter_batched(
                next,
                |()| screen.show(&list.borrow()),
                criterion::BatchSize::PerIteration,
            );
        },
    );
}

fn recolor(list: &mut DisplayList, index: usize, frame: u8) {
    list.recolor(index, |items| {
        if let [Item::Panel(panel)] = items {
            panel.color = Color::from_rgb8(frame, index as u8, 90);
        }
    });
}

fn nudge(list: &mut DisplayList, index: usize, frame: u8) {
    let Draw { items, transform, .. } = list.draws()[index].clone();
    let by = if frame % 2 == 1 { 1.0 } else { -1.0 };
    list.patch(index, Draw::new(items, transform.then_translate((by, 0.0).into()), None));
}

fn main() {
    let gpu = Gpu::new().unwrap_or_else(|error| panic!("{error}"));
    eprintln!("adapter: {}{}", gpu.name(), if gpu.is_software() { " (software)" } else { "" });
    let criterion = &mut Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(1500))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let sizes = [1000, 10_000, 100_000];
    time_panels(criterion, &gpu, "solid", Fill::Solid, &sizes, true);
    time_panels(criterion, &gpu, "gradient", Fill::Gradient, &sizes, true);
    // These set `Auto`'s budget.
    time_panels(criterion, &gpu, "new fills", Fill::Gradient, &[16, 64, 256], true);
    time_panels(criterion, &gpu, "kept fills", Fill::Gradient, &[16, 64, 256], false);
    time_change(criterion, &gpu, "colours", recolor);
    time_change(criterion, &gpu, "moves", nudge);
    criterion.final_summary();
}
