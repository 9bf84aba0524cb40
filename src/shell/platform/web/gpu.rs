//! Opens a device with WebGPU where the browser has an adapter, and with WebGL2 otherwise.

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{
    CanvasRenderingContext2d, Event, HtmlCanvasElement, WebGl2RenderingContext, WebglLoseContext,
};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

use super::dom;
use crate::render::{Adapters, Gpu, RenderError, wgpu};
use crate::shell::graphics::{Opened, Relay};

/// `earlier` is the backend that has drawn before, if any has.
pub(super) async fn open(earlier: Option<wgpu::Backend>) -> Result<Opened, RenderError> {
    // A canvas keeps its first kind of context, so there is no way back from WebGL.
    if earlier != Some(wgpu::Backend::Gl) && wgpu::util::is_browser_webgpu_supported().await {
        match Gpu::request(&instance(wgpu::Backends::BROWSER_WEBGPU), None).await {
            Ok(gpu) => return Ok(Opened { gpu, relay: None }),
            Err(error) => tracing::warn!("cannot draw with WebGPU: {error}"),
        }
    }
    let (instance, canvas) = (instance(wgpu::Backends::GL), new_canvas());
    let surface = (instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone())))
        .map_err(|error| RenderError::NoAdapter(error.to_string()))?;
    let gpu = Gpu::request(&instance, Some(&surface)).await?;
    Ok(Opened { relay: Some(Box::new(WebGl::new(canvas, &gpu))), gpu })
}

fn instance(backends: wgpu::Backends) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = backends;
    // A page cannot wait for a fence, as wgpu does when it configures a surface or drops a device.
    // WebGL itself keeps every object alive while it is in use.
    descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
    Adapters::instance(descriptor)
}

fn new_canvas() -> HtmlCanvasElement {
    dom::element("canvas", "").unchecked_into()
}

fn context<T: JsCast>(canvas: &HtmlCanvasElement, kind: &str) -> Option<T> {
    Some(canvas.get_context(kind).ok()??.unchecked_into())
}

/// A WebGL context draws to one canvas. This one's is off the page, and is copied to each window's.
/// So windows share a device, and a lost context is replaced with no wait for the browser to
/// restore it.
struct WebGl {
    canvas: HtmlCanvasElement,
    context: WebGl2RenderingContext,
    _listeners: [EventListener; 2],
}

impl WebGl {
    fn new(canvas: HtmlCanvasElement, gpu: &Gpu) -> Self {
        let report_loss = || {
            let gpu = gpu.clone();
            move |_: &Event| gpu.report_loss()
        };
        let listeners = [
            dom::on(&canvas, "webglcontextlost", report_loss()),
            // The windows' canvases are lost with the browser's GPU process, and come back blank.
            dom::on(&dom::window(), "contextrestored", report_loss()),
        ];
        let context = context(&canvas, "webgl2").expect_throw("wgpu has made the context");
        Self { canvas, context, _listeners: listeners }
    }
}

impl Relay for WebGl {
    fn target(&self) -> wgpu::SurfaceTarget<'static> {
        wgpu::SurfaceTarget::Canvas(self.canvas.clone())
    }

    fn is_lost(&self) -> bool {
        self.context.is_context_lost()
    }

    fn present(&self, gpu: &Gpu, frame: wgpu::SurfaceTexture, window: &Window) {
        let size = [frame.texture.width(), frame.texture.height()];
        resize(&self.canvas, size);
        gpu.queue().present(frame);
        let Some(shown) = window.canvas().and_then(|canvas| flat_context(&canvas)) else { return };
        shown.canvas().inspect(|canvas| resize(canvas, size));
        shown.set_global_composite_operation("copy").unwrap_throw();
        if let Err(thrown) = shown.draw_image_with_html_canvas_element(&self.canvas, 0.0, 0.0) {
            crate::log_error(format_args!("cannot show a frame: {}", dom::cause(thrown)));
        }
    }
}

impl Drop for WebGl {
    /// A page may have only a few contexts, and the collector is slow to free one.
    fn drop(&mut self) {
        if let Ok(Some(extension)) = self.context.get_extension("WEBGL_lose_context") {
            extension.unchecked_into::<WebglLoseContext>().lose_context();
        }
    }
}

/// Setting a side clears the canvas and allocates it again, even if the length is the same.
fn resize(canvas: &HtmlCanvasElement, [width, height]: [u32; 2]) {
    if [canvas.width(), canvas.height()] != [width, height] {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

/// The 2D context that shows a window. If WebGPU drew the window before its adapter went away, the
/// window's own canvas can give none, and another is laid over it.
fn flat_context(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    context(canvas, "2d").or_else(|| {
        let next = canvas.next_element_sibling().and_then(|next| next.dyn_into().ok());
        let cover = next.unwrap_or_else(|| {
            let cover = new_canvas();
            cover
                .style()
                .set_css_text(&format!("{} pointer-events: none", canvas.style().css_text()));
            dom::set_attributes(&cover, &[("aria-hidden", "true")]);
            canvas.after_with_node_1(&cover).unwrap_throw();
            cover
        });
        context(&cover, "2d")
    })
}
