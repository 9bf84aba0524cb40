//! The one device and renderer that all windows share, and each window's surface.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use web_time::Instant;
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::Window;

use super::Error;
use super::early_device::EarlyDevice;
use super::platform::{Platform, System};
use crate::render::{
    Adapters, Composite, Fills, Gpu, Refusal, RenderError, RenderOptions, RenderStats, Renderer,
    Target, wgpu,
};
use crate::{DisplayList, Ui};

/// How often the last working adapter is retried after a device loss, since a driver that is being
/// reset takes a while to come back.
const TRIES_AFTER_A_LOSS: u32 = 6;

/// How long after its last bake vello gives its memory back.
const REST_AFTER: Duration = Duration::from_millis(300);

/// A handle to the renderer of an [`App`](super::App).
#[derive(Clone, Default)]
pub struct Graphics(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    options: RenderOptions,
    /// Absent until the first frame, and after the device is lost.
    device: Option<(Gpu, Renderer)>,
    early: Option<EarlyDevice>,
    /// The pending device request, on platforms that open devices asynchronously.
    request: Option<Request>,
    /// The adapter that last drew, and how often it will be opened again before others are tried.
    proven: Option<(wgpu::AdapterInfo, u32)>,
    /// The backend that transparent windows need, from the first frame of the first such window.
    transparency_backend: Option<wgpu::Backend>,
    /// Goes up when the device or the options change, which makes every window's picture stale.
    generation: u64,
    stats: RenderStats,
    rest_at: Option<Instant>,
    /// Whether `stats` has yet to be passed to `listener`.
    unheard: bool,
    listener: Option<Listener>,
}

enum Request {
    Made(Pin<Box<dyn Future<Output = Result<Gpu, RenderError>>>>),
    Answered(Result<Gpu, RenderError>),
}

type Listener = Box<dyn FnMut(&mut Ui, RenderStats)>;

/// What one window is drawn to.
#[derive(Default)]
pub(super) struct WindowSurface {
    target: Target,
    surface: Option<Surface>,
    generation: u64,
    is_transparent: bool,
}

struct Surface {
    surface: wgpu::Surface<'static>,
    /// The device that it presents from.
    device: wgpu::Device,
    /// `None` when the surface needs configuring.
    config: Option<wgpu::SurfaceConfiguration>,
}

/// How a frame went.
pub(super) enum Drawn {
    Shown,
    /// The window cannot be seen, and will ask for a frame when it can.
    Hidden,
    /// The surface or the device was not ready. It is worth trying again soon.
    Retry,
}

impl Graphics {
    /// Changes who draws fills, from the next frame.
    pub fn set_fills(&self, fills: Fills) -> Result<(), RenderError> {
        let state = &mut *self.0.borrow_mut();
        if let Some((_, renderer)) = &mut state.device {
            renderer.set_fills(fills)?;
        }
        state.options.fills = fills;
        state.generation += 1;
        Ok(())
    }

    /// What the last frame of any window took.
    pub fn stats(&self) -> RenderStats {
        self.0.borrow().stats
    }

    /// Calls `listener`, in place of any other, after each frame that redraws any pixel. If it
    /// changes what a window shows, that takes a frame too.
    pub fn on_frame(&self, listener: impl FnMut(&mut Ui, RenderStats) + 'static) {
        self.0.borrow_mut().listener = Some(Box::new(listener));
    }

    pub(super) fn report_frame(&self, ui: &mut Ui) {
        let mut state = self.0.borrow_mut();
        let unheard = std::mem::take(&mut state.unheard);
        if let Some(mut listener) = state.listener.take_if(|_| unheard) {
            // Release the borrow first, since the listener may use this handle.
            drop(state);
            listener(ui, self.stats());
            self.0.borrow_mut().listener.get_or_insert(listener);
        }
    }

    /// The device, once the first frame has opened it.
    pub fn gpu(&self) -> Option<Gpu> {
        self.0.borrow().device.as_ref().map(|(gpu, _)| gpu.clone())
    }

    /// What the inspector shows of [`stats`](Self::stats).
    #[cfg(feature = "inspector")]
    pub(super) fn counts(&self) -> [(&'static str, usize); 7] {
        let stats = self.stats();
        [
            ("Quads", stats.quads),
            ("Draw calls", stats.draw_calls),
            ("Fragment fills", stats.fragment_fills),
            ("Vello fills", stats.vello_fills),
            ("Vello calls", stats.vello_calls),
            ("Bytes sent", stats.bytes_uploaded),
            ("Pixels drawn", stats.damaged_area),
        ]
    }

    pub(super) fn set_options(&self, options: RenderOptions) {
        self.0.borrow_mut().options = options;
    }

    /// Starts opening the device that the first frame will need.
    pub(super) fn open_early(&self, display: OwnedDisplayHandle) {
        // A page has no threads.
        if !cfg!(target_family = "wasm") {
            self.0.borrow_mut().early = Some(EarlyDevice::open(display));
        }
    }

    /// Polls shader validations and any pending device request, and returns whether a frame can be
    /// tried. `waker` is woken when there is more to poll.
    pub(super) fn listen(&self, waker: &Waker) -> bool {
        let state = &mut *self.0.borrow_mut();
        if state.device.as_mut().is_some_and(|(_, renderer)| renderer.has_drawn_wrongly(waker)) {
            state.generation += 1;
        }
        if let Some(Request::Made(request)) = &mut state.request {
            let Poll::Ready(answer) = request.as_mut().poll(&mut Context::from_waker(waker)) else {
                return false;
            };
            state.request = Some(Request::Answered(answer));
        }
        true
    }

    /// Lets the renderer rest if it is time to, and otherwise returns when that will be.
    pub(super) fn rest(&self) -> Option<Instant> {
        let state = &mut *self.0.borrow_mut();
        if state.rest_at.take_if(|at| *at <= Instant::now()).is_some()
            && let Some((_, renderer)) = &mut state.device
        {
            renderer.rest();
        }
        state.rest_at
    }

    /// Whether a window must be drawn again although its content is the same.
    pub(super) fn has_outgrown(&self, canvas: &WindowSurface) -> bool {
        let state = self.0.borrow();
        canvas.generation != state.generation
            || state.device.as_ref().is_none_or(|(gpu, _)| gpu.is_lost())
    }

    /// Drops a device that is lost or misbehaving. The next frame opens another.
    pub(super) fn reset(&self) {
        let mut state = self.0.borrow_mut();
        state.device = None;
        state.generation += 1;
        state.early = None;
    }

    pub(super) fn draw(
        &self,
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        canvas: &mut WindowSurface,
        list: &DisplayList,
    ) -> Result<Drawn, Error> {
        let state = &mut *self.0.borrow_mut();
        if canvas.is_transparent {
            state.allow_transparency(System::transparency_backend());
        }
        canvas.generation = state.generation;
        let (drawn, stats) = match &mut state.device {
            Some((_, renderer)) => canvas.draw(renderer, window, list)?,
            None if System::OPENS_DEVICES_LATER => match state.request.take() {
                Some(Request::Answered(gpu)) => state.start_with(gpu?, window, canvas, list)?,
                made => {
                    state.request = made.or_else(|| Some(Request::Made(Box::pin(Gpu::request()))));
                    return Ok(Drawn::Retry);
                }
            },
            None => state.open_and_draw(event_loop, window, canvas, list)?,
        };
        if stats.vello_calls > 0 {
            state.rest_at = Some(Instant::now() + REST_AFTER);
        }
        if stats.damaged_area > 0 {
            (state.stats, state.unheard) = (stats, true);
        }
        Ok(drawn)
    }
}

impl State {
    /// Gives up the device, once, if transparent windows need one that was opened for them.
    fn allow_transparency(&mut self, backend: Option<wgpu::Backend>) {
        if self.transparency_backend != backend {
            (self.transparency_backend, self.device, self.proven) = (backend, None, None);
            self.early = None;
            self.generation += 1;
        }
    }

    fn open_and_draw(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        canvas: &mut WindowSurface,
        list: &DisplayList,
    ) -> Result<(Drawn, RenderStats), Error> {
        // A window takes one surface at a time.
        canvas.release();
        if let Some(gpu) = self.early.take().and_then(|mut early| early.wait()) {
            // After a failure, the search below meets the same one and reports it.
            if let Ok(drawn) = self.start_with(gpu, window, canvas, list) {
                return Ok(drawn);
            }
        }
        let preferred = self.transparency_backend;
        let describe = || {
            let display = Box::new(event_loop.owned_display_handle());
            let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(display);
            if preferred.is_some() {
                descriptor.backend_options.dx12.presentation_system =
                    wgpu::Dx12SwapchainKind::DxgiFromVisual;
            }
            descriptor
        };
        let mut wanted = None;
        if let Some((adapter, tries @ 1..)) = &mut self.proven {
            *tries -= 1;
            wanted = Some(adapter.clone());
        }
        let wanted = wanted.as_ref();
        let adapters =
            Adapters { describe: &describe, window: Some(window.clone()), preferred, wanted };
        adapters.first_that_starts(|gpu| self.start_with(gpu, window, canvas, list))
    }

    /// An adapter counts as working once it has drawn the window.
    fn start_with(
        &mut self,
        gpu: Gpu,
        window: &Arc<Window>,
        canvas: &mut WindowSurface,
        list: &DisplayList,
    ) -> Result<(Drawn, RenderStats), Error> {
        let mut renderer = Renderer::new(&gpu, self.options.clone())?;
        // Only a device that replaces a lost one is guarded, in case vello's shaders were the cause.
        let is_first = self.proven.is_none();
        renderer.expect_warm_up(if is_first {
            Refusal::MayLoseDevice
        } else {
            Refusal::KeepsDevice
        });
        let outcome = canvas.draw(&mut renderer, window, list);
        match outcome {
            Ok(_) => {
                self.proven = Some((gpu.adapter().get_info(), TRIES_AFTER_A_LOSS));
                self.device = Some((gpu, renderer));
            }
            Err(_) => (canvas.surface, canvas.target) = Default::default(),
        }
        outcome
    }
}

impl WindowSurface {
    pub fn new(is_transparent: bool) -> Self {
        Self { is_transparent, ..Self::default() }
    }

    pub fn is_transparent(&self) -> bool {
        self.is_transparent
    }

    /// Lets go of the surface, as a suspended app must.
    pub fn release(&mut self) {
        self.surface = None;
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        window: &Arc<Window>,
        list: &DisplayList,
    ) -> Result<(Drawn, RenderStats), Error> {
        let stats = renderer.render_what_fits(&mut self.target, list)?;
        let drawn = self.present(renderer, window, list)?;
        if matches!(drawn, Drawn::Shown) {
            renderer.warm_up();
        }
        Ok((drawn, stats))
    }

    fn present(
        &mut self,
        renderer: &Renderer,
        window: &Arc<Window>,
        list: &DisplayList,
    ) -> Result<Drawn, Error> {
        let gpu = renderer.gpu();
        self.surface.take_if(|surface| surface.device != *gpu.device());
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(Surface {
                surface: gpu.instance().create_surface(window.clone()).map_err(Error::window)?,
                device: gpu.device().clone(),
                config: None,
            }),
        };
        let format = surface.configure(gpu, self.target.size(), self.is_transparent)?;
        use wgpu::CurrentSurfaceTexture as Acquired;
        let frame = match surface.surface.get_current_texture() {
            Acquired::Success(frame) => frame,
            Acquired::Suboptimal(frame) => {
                // A window larger than the largest texture is always suboptimal, so is not
                // reconfigured.
                surface.config.take_if(|_| self.target.size() == list.size());
                frame
            }
            Acquired::Occluded => return Ok(Drawn::Hidden),
            Acquired::Timeout => return Ok(Drawn::Retry),
            Acquired::Outdated => {
                surface.config = None;
                return Ok(Drawn::Retry);
            }
            Acquired::Lost => {
                self.release();
                return Ok(Drawn::Retry);
            }
            Acquired::Validation => return Err(RenderError::DeviceLost.into()),
        };
        let view = frame.texture.create_view(&wgpu::TextureViewDescriptor::default());
        renderer.present(&self.target, &view, format, Composite::Replace)?;
        window.pre_present_notify();
        gpu.queue().present(frame);
        Ok(Drawn::Shown)
    }
}

impl Surface {
    fn configure(
        &mut self,
        gpu: &Gpu,
        [width, height]: [u32; 2],
        is_transparent: bool,
    ) -> Result<wgpu::TextureFormat, Error> {
        if let Some(config) =
            self.config.as_ref().filter(|old| [old.width, old.height] == [width, height])
        {
            return Ok(config.format);
        }
        let mut config = (self.surface.get_default_config(gpu.adapter(), width, height))
            .ok_or_else(|| Error::window(format_args!("{} cannot draw to it", gpu.name())))?;
        // The picture is already sRGB-encoded, so a non-sRGB format stores it unchanged.
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let offered = self.surface.get_capabilities(gpu.adapter());
        let plain = [Bgra8Unorm, Rgba8Unorm].into_iter().find(|f| offered.formats.contains(f));
        // A browser offers only non-sRGB formats, and adds a copy per frame unless its first is
        // used.
        let is_browser = gpu.adapter().get_info().backend == wgpu::Backend::BrowserWebGpu;
        config.format = plain.filter(|_| !is_browser).unwrap_or(config.format);
        config.usage |= offered.usages & wgpu::TextureUsages::COPY_DST;
        // Metal offers only `PostMultiplied`, but still expects premultiplied pixels.
        use wgpu::CompositeAlphaMode::{Inherit, PostMultiplied, PreMultiplied};
        let mut blending = [PreMultiplied, PostMultiplied, Inherit].into_iter();
        let blending = blending.find(|mode| is_transparent && offered.alpha_modes.contains(mode));
        config.alpha_mode = blending.unwrap_or(config.alpha_mode);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        gpu.guard(|| {
            self.surface.configure(gpu.device(), &config);
            Ok(())
        })?;
        Ok(self.config.insert(config).format)
    }
}
