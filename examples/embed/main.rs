//! A UI over an app's own wgpu scene, with the app's device and event loop. One panel shows a
//! texture that the app draws to. `--srgb` asks for an sRGB surface instead of a plain one.

mod scene;

use std::sync::Arc;
use std::time::Instant;

use cloisonne::host::{FontSource, Host};
use cloisonne::prelude::*;
use cloisonne::render::{Composite, Fills, Gpu, Renderer, Target, wgpu};
use cloisonne::shell::{Bridge, SystemClipboard, winit};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};

use scene::Scene;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn overlay(ui: &mut Ui, speed: Signal<f64>, preview: Image) -> AnyView {
    ui.set_color_scheme(Some(ColorScheme::Dark));
    // The theme would paint the window's background over the scene.
    ui.set_stylesheet(Stylesheet::parse(":root { background: transparent }").0);
    column()
        .css("place-self: start; margin: 20px; padding: 20px; gap: 12px; border-radius: 16px")
        .css("background: #1c2024; box-shadow: 0 8px 24px rgb(0 0 0 / 40%)")
        .child(label("The app's own texture"))
        .child(panel().size(200, 200).radius(24).background(preview))
        .child(text(move |ui| format!("Speed {:.1}", speed.get(ui))))
        .child(slider(0.0..=10.0).label("Speed").value(speed))
        .any()
}

struct Running {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    scene: Scene,
    preview: wgpu::TextureView,
    phase: f32,
    started: Instant,
    // What the UI adds.
    renderer: Renderer,
    target: Target,
    bridge: Bridge,
    host: Host,
    speed: Signal<f64>,
}

impl Running {
    fn new(event_loop: &ActiveEventLoop, srgb: bool) -> Result<Self> {
        // Hidden until the bridge has connected it to screen readers.
        let attributes = winit::window::Window::default_attributes().with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle(display).with_env(),
        );
        let surface = instance.create_surface(window.clone())?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("no surface")?;
        let formats = surface.get_capabilities(&adapter).formats;
        config.format =
            formats.into_iter().find(|f| f.is_srgb() == srgb).ok_or("no such format")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        surface.configure(&device, &config);
        let scene = Scene::new(&device, config.format);
        let preview = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("preview"),
            size: wgpu::Extent3d { width: 400, height: 400, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: config.format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });

        let gpu = Gpu::from_wgpu(instance, adapter, device, queue);
        let mut renderer = Renderer::new(&gpu, Fills::Auto)?;
        let image = renderer.register_texture(&preview)?;
        let mut speed = None;
        let mut host = Host::new(FontSource::System, "Embedded", |ui| {
            let speed = *speed.insert(ui.signal(2.0));
            overlay(ui, speed, image)
        });
        host.set_clipboard(SystemClipboard::new());
        let id = host.ui().main_window();
        Ok(Self {
            bridge: Bridge::new(event_loop, window, &mut host, id),
            preview: preview.create_view(&Default::default()),
            speed: speed.ok_or("the view was not built")?,
            target: Target::new(),
            started: Instant::now(),
            phase: 0.0,
            surface,
            config,
            scene,
            renderer,
            host,
        })
    }

    fn draw(&mut self) -> Result {
        let gpu = self.renderer.gpu().clone();
        let size: [u32; 2] = self.bridge.window().inner_size().into();
        if size.contains(&0) {
            return Ok(());
        }
        let frame = match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame)
                if size == [self.config.width, self.config.height] =>
            {
                frame
            }
            unfit => {
                drop(unfit);
                [self.config.width, self.config.height] = size;
                self.surface.configure(gpu.device(), &self.config);
                return Ok(());
            }
        };
        let view = frame.texture.create_view(&Default::default());
        self.scene.draw(gpu.device(), gpu.queue(), &view, self.phase);
        self.scene.draw(gpu.device(), gpu.queue(), &self.preview, -self.phase);

        self.renderer.textures_changed();
        if let Some(list) = self.host.frame(self.bridge.id()) {
            self.renderer.render(&mut self.target, list)?;
            self.renderer.present(&self.target, &view, self.config.format, Composite::Over)?;
        }
        self.bridge.window().pre_present_notify();
        gpu.queue().present(frame);
        Ok(())
    }
}

struct Game {
    srgb: bool,
    running: Option<Running>,
    outcome: Result,
}

impl winit::application::ApplicationHandler for Game {
    fn new_events(&mut self, _: &ActiveEventLoop, _: winit::event::StartCause) {
        if let Some(Running { host, started, phase, speed, .. }) = &mut self.running {
            let (now, ui) = (started.elapsed(), host.ui());
            *phase += speed.get(ui) as f32 * (now - ui.now()).as_secs_f32();
            host.advance(now);
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.running.is_none() {
            self.outcome = Running::new(event_loop, self.srgb).map(|new| self.running = Some(new));
        }
    }

    fn window_event(
        &mut self,
        _: &ActiveEventLoop,
        _: winit::window::WindowId,
        event: WindowEvent,
    ) {
        let Some(running) = &mut self.running else { return };
        running.bridge.window_event(&mut running.host, &event);
        if event == WindowEvent::RedrawRequested {
            self.outcome = running.draw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.running {
            Some(Running { bridge, host, .. })
                if self.outcome.is_ok() && host.window_state(bridge.id()).is_some() =>
            {
                bridge.update(host);
                // The scene always moves, so this loop never waits for the UI.
                bridge.window().request_redraw();
            }
            _ => event_loop.exit(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}

fn main() -> Result {
    let srgb = std::env::args().any(|argument| argument == "--srgb");
    let mut game = Game { srgb, running: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut game)?;
    game.outcome
}
