//! An app with no window, and a texture to show it on.

use std::sync::LazyLock;
use std::time::Duration;

use cloisonne::host::{FontSource, Host};
use cloisonne::prelude::*;
use cloisonne::render::{Composite, Gpu, RenderOptions, Renderer, Target, wgpu};
use cloisonne::{DisplayList, Input};

pub const SIZE: [u32; 2] = [1920, 1080];

pub static GPU: LazyLock<Gpu> = LazyLock::new(open_gpu);

pub fn open_gpu() -> Gpu {
    Gpu::new().unwrap_or_else(|error| panic!("{error}"))
}

/// A device that is denied what vello's compute pipeline needs, so that `vello_cpu` bakes.
#[cfg(feature = "charts")]
pub static GPU_WITHOUT_COMPUTE: LazyLock<Gpu> = LazyLock::new(|| {
    let adapter = GPU.adapter();
    let limits = wgpu::Limits { max_storage_buffers_per_shader_stage: 4, ..adapter.limits() };
    let descriptor = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
    let (device, queue) =
        pollster::block_on(adapter.request_device(&descriptor)).expect("a device");
    Gpu::from_wgpu(GPU.instance().clone(), adapter.clone(), device, queue)
});

pub struct App(pub Host);

impl App {
    pub fn new<V: Into<AnyView>>(build: impl FnOnce(&mut Ui) -> V) -> Self {
        let mut app = Self(Host::new(FontSource::BuiltIn, "Benchmark", build));
        app.resize(SIZE, 1.0);
        app
    }

    pub fn resize(&mut self, pixels: [u32; 2], scale: f64) {
        self.0.resize(self.0.ui().main_window(), pixels, scale);
    }

    pub fn input(&mut self, input: Input) {
        self.0.input(self.0.ui().main_window(), input);
    }

    /// Runs bindings, style and layout, and paints nothing.
    pub fn lay_out(&mut self) {
        self.0.needs_frame(self.0.ui().main_window());
    }

    pub fn frame(&mut self) -> &DisplayList {
        self.0.frame(self.0.ui().main_window()).expect("the window is open")
    }

    pub fn painted(mut self) -> Self {
        self.frame();
        self
    }
}

/// Draws as a window does.
pub struct Screen {
    renderer: Renderer,
    target: Target,
    view: wgpu::TextureView,
}

impl Screen {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Self::FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let renderer = Renderer::new(gpu, RenderOptions::default()).expect("a renderer");
        Self { renderer, target: Target::new(), view: texture.create_view(&Default::default()) }
    }

    /// Makes a change, which must show, and draws it. Gives the time until the work is submitted,
    /// and until the GPU is done.
    pub fn show(&mut self, app: &mut App, change: impl FnOnce(&mut App)) -> [Duration; 2] {
        let cpu = super::time(|| {
            change(app);
            let Self { renderer, target, view } = self;
            let stats = renderer.render(target, app.frame()).expect("a frame");
            assert!(stats.damaged_area > 0, "the change did not show");
            renderer.present(target, view, Self::FORMAT, Composite::Replace).expect("a copy");
        });
        [cpu, cpu + super::time(|| self.renderer.gpu().wait().expect("a live device"))]
    }
}

/// A scrolling wrap of fixed-size cards, each a panel and a label. The window holds about 300.
/// The signal is the number on the sixth.
pub fn cards(widgets: usize) -> (App, Signal<usize>) {
    let card = Style::new()
        .css("width: 96px; height: 64px; flex-shrink: 0; padding: 8px; border: 1px solid gray")
        .css("border-radius: 8px; background: lavender")
        .hover(Style::new().css("background: gold"));
    let mut sixth = None;
    let app = App::new(|ui| {
        let number = *sixth.insert(ui.signal(5));
        let cards = (0..widgets / 2).map(|index| {
            panel().styled(&card).child(match index {
                5 => text(move |ui| number.get(ui).to_string()),
                _ => label(index.to_string()),
            })
        });
        row().css("flex-wrap: wrap; align-content: start; gap: 2px; overflow: auto").children(cards)
    });
    (app, sixth.expect("the view was built"))
}

/// Times a change, which must need a frame, and that frame.
pub fn shown(app: &mut App, change: impl FnOnce(&mut App)) -> Duration {
    super::time(|| {
        change(app);
        assert!(app.0.needs_frame(app.0.ui().main_window()), "the change did not show");
        app.frame();
    })
}
