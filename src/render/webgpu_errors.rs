//! Reads a browser's errors straight from its `GPUDevice`. wgpu 30 panics on a `GPUInternalError`,
//! which is how a browser says that the driver has refused a valid shader.

use futures_channel::oneshot;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::Promise;

use super::wgpu;

#[wasm_bindgen]
extern "C" {
    type Device;
    #[wasm_bindgen(method, js_name = pushErrorScope)]
    fn push_error_scope(this: &Device, filter: &str);
    #[wasm_bindgen(method, js_name = popErrorScope)]
    fn pop_error_scope(this: &Device) -> Promise;
    #[wasm_bindgen(method, setter = onuncapturederror)]
    fn set_on_uncaptured_error(this: &Device, handler: &JsValue);

    type ErrorEvent;
    #[wasm_bindgen(method, getter)]
    fn error(this: &ErrorEvent) -> DeviceError;

    type DeviceError;
    #[wasm_bindgen(method, getter)]
    fn message(this: &DeviceError) -> String;
}

fn raw(device: &wgpu::Device) -> Option<&Device> {
    device.as_webgpu().map(JsCast::unchecked_ref)
}

/// Logs the errors that no scope catches, in place of wgpu's handler.
pub(super) fn log_uncaptured(device: &wgpu::Device) {
    if let Some(device) = raw(device) {
        let log = |event: ErrorEvent| crate::log_error(event.error().message());
        device.set_on_uncaptured_error(&Closure::<dyn Fn(ErrorEvent)>::new(log).into_js_value());
    }
}

/// Runs `work` in error scopes. The receiver gets the first error's message, or is cancelled if
/// there was none.
pub(super) fn catch<T>(
    device: &wgpu::Device,
    work: impl FnOnce() -> T,
) -> (T, oneshot::Receiver<String>) {
    // An internal error makes a pipeline invalid, so it is the cause of any validation error.
    const OUTER_TO_INNER: [&str; 2] = ["validation", "internal"];
    let (sender, receiver) = oneshot::channel();
    let Some(device) = raw(device) else { return (work(), receiver) };
    for filter in OUTER_TO_INNER {
        device.push_error_scope(filter);
    }
    let result = work();
    let scopes = OUTER_TO_INNER.map(|_| JsFuture::from(device.pop_error_scope()));
    wasm_bindgen_futures::spawn_local(async move {
        for scope in scopes {
            if let Some(error) = scope.await.ok().filter(JsValue::is_object) {
                _ = sender.send(error.unchecked_into::<DeviceError>().message());
                return;
            }
        }
    });
    (result, receiver)
}
