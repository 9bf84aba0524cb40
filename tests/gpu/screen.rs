//! A window with no display, and ways to judge its pixels.

use std::sync::LazyLock;

use cloisonne::host::{FontSource, Host};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Gpu, Picture, RenderOptions, RenderStats, Renderer, Target};
use cloisonne::{Input, PaintCx, Panel, Widget, WindowId};
use proptest::test_runner::{Config, RngSeed};

pub const MODES: [Fills; 3] = [Fills::Fragment, Fills::Auto, Fills::Vello];

pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const LIME: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The device that tests share, since each device compiles its pipelines anew.
pub static GPU: LazyLock<Gpu> = LazyLock::new(own_gpu);

pub fn own_gpu() -> Gpu {
    Gpu::new().unwrap_or_else(|error| panic!("{error}"))
}

/// What the device holds once it is idle. Metal keeps no such report.
pub fn mebibytes(gpu: &Gpu) -> Option<u64> {
    gpu.wait().unwrap();
    gpu.device().generate_allocator_report().map(|report| report.total_allocated_bytes >> 20)
}

/// Runs on a stack as small as that of the main thread on Windows.
pub fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

/// Black text on a white page.
pub struct Screen {
    pub host: Host,
    pub window: WindowId,
    pub renderer: Renderer,
    pub target: Target,
}

impl Screen {
    pub fn new(
        options: impl Into<RenderOptions>,
        size: [u32; 2],
        view: impl Into<AnyView>,
    ) -> Self {
        Self::with_fonts(FontSource::BuiltIn, options, size, view)
    }

    pub fn with_fonts(
        fonts: FontSource,
        options: impl Into<RenderOptions>,
        size: [u32; 2],
        view: impl Into<AnyView>,
    ) -> Self {
        let mut host = Host::new(fonts, "Test", |_| view);
        let window = host.ui().main_window();
        let page = host.ui().root(window).unwrap();
        host.ui_mut().merge_style(page, &css("background: white; color: black; font-size: 16px"));
        host.set_reduced_motion(true);
        host.resize(window, size, 1.0);
        let renderer = Renderer::new(&GPU, options).unwrap();
        Self { host, window, renderer, target: Target::new() }
    }

    pub fn on(mut self, gpu: &Gpu) -> Self {
        self.renderer = Renderer::new(gpu, self.renderer.fills()).unwrap();
        self
    }

    pub fn ui(&mut self) -> &mut Ui {
        self.host.ui_mut()
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> WidgetId {
        self.host.ui().find(name).expect("no widget has this id")
    }

    pub fn restyle(&mut self, name: &str, declarations: &str) {
        let id = self.id(name);
        self.ui().merge_style(id, &css(declarations));
    }

    pub fn reword(&mut self, name: &str, words: &str) {
        let id = self.id(name).typed();
        self.ui().update(id, |label: &mut Label, cx| label.set_text(cx, words));
    }

    pub fn resize(&mut self, size: [u32; 2], scale: f64) {
        self.host.resize(self.window, size, scale);
    }

    pub fn input(&mut self, input: Input) {
        self.host.input(self.window, input);
    }

    /// Runs a frame, and brings the kept target up to date.
    #[track_caller]
    pub fn draw(&mut self) -> RenderStats {
        self.renderer.render(&mut self.target, self.host.frame(self.window).unwrap()).unwrap()
    }

    #[track_caller]
    pub fn picture(&mut self) -> Picture {
        self.draw();
        self.target.read().unwrap()
    }

    /// The latest frame, from a renderer that has kept nothing.
    pub fn afresh(&self, options: impl Into<RenderOptions>) -> Picture {
        let list = self.host.display_list(self.window).unwrap();
        Renderer::new(&GPU, options).unwrap().picture(list).unwrap()
    }
}

pub fn picture(fills: Fills, size: [u32; 2], view: impl Into<AnyView>) -> Picture {
    Screen::new(fills, size, view).picture()
}

/// Unlike [`Styled::css`], this fails on a mistake.
#[track_caller]
pub fn css(declarations: &str) -> Style {
    let (style, errors) = Style::parse(declarations);
    assert!(errors.is_empty(), "{errors:?} in `{declarations}`");
    style
}

#[track_caller]
pub fn styled(declarations: &str) -> View<Panel> {
    panel().styled(&css(declarations))
}

/// One whose `paint` has this body.
pub fn shader(body: &str) -> Shader {
    Shader::new(&format!("fn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f {{ {body} }}"))
        .unwrap()
}

/// A box with this left, top, width and height.
pub fn place([x, y, width, height]: [u32; 4]) -> Style {
    Style::new()
        .position(Position::Absolute)
        .left(x as f32)
        .top(y as f32)
        .size(width as f32, height as f32)
}

/// Options that make a small scene evict and split as a huge one does.
pub fn cramped(fills: Fills) -> RenderOptions {
    let mut options = RenderOptions::from(fills);
    (options.bake_atlas_side, options.glyph_atlas_side, options.image_cache_bytes) = (256, 256, 0);
    options.layer_cache_bytes = 160 << 10;
    options
}

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 40, ..Config::default() }
}

struct Sketch<F>(F);

impl<F: Fn(&mut PaintCx<'_>) + 'static> Widget for Sketch<F> {
    fn name(&self) -> &'static str {
        "sketch"
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.0(cx);
    }
}

pub fn sketch(paint: impl Fn(&mut PaintCx<'_>) + 'static) -> View<impl Widget> {
    View::new(Sketch(paint))
}

pub fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.iter().zip(b).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

#[track_caller]
pub fn assert_pixel(picture: &Picture, [x, y]: [u32; 2], expected: [u8; 4], levels: u8) {
    let found = picture.pixel(x, y);
    assert!(distance(found, expected) <= levels, "({x}, {y}) is {found:?}, not {expected:?}");
}

pub fn pixels(picture: &Picture) -> impl Iterator<Item = ([u32; 2], [u8; 4])> {
    let (width, all) = (picture.width(), picture.rgba().as_chunks().0);
    (0..).zip(all).map(move |(index, &pixel)| ([index % width, index / width], pixel))
}

#[track_caller]
pub fn assert_alike(found: &Picture, expected: &Picture, levels: u8) {
    assert_eq!([found.width(), found.height()], [expected.width(), expected.height()]);
    if found != expected {
        pixels(expected).for_each(|(at, pixel)| assert_pixel(found, at, pixel, levels));
    }
}

/// The left, top, right and bottom of all that is not white, inclusive.
#[track_caller]
pub fn ink(picture: &Picture) -> [u32; 4] {
    let inked =
        pixels(picture).filter(|(_, pixel)| *pixel != WHITE).map(|([x, y], _)| [x, y, x, y]);
    let join =
        |a: [u32; 4], b: [u32; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    inked.reduce(join).expect("the picture is blank")
}
