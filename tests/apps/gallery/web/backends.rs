//! WebGL2, the way to it from WebGPU, and drivers that refuse shaders.

use cloisonne::kurbo::Rect;
use cloisonne::prelude::*;
use serde_json::json;

use super::browser::Backend;
use super::twins::{Tolerance, Twins};

const NO_ADAPTER: &str = "GPU.prototype.requestAdapter = async () => null";
const KEEP_ERRORS: &str = "console.error = (message) => (window.errors ??= []).push(message)";

fn expect_other_shaders(twins: &mut Twins) {
    twins.expect_true("`${window.errors}`.includes('a shader does not compile')");
    let glass = twins.bounds("refracting_glass");
    twins.expect_within("the other shaders", glass, Tolerance { pixels: 40, level: 24 });
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn webgl_sleeps_and_outlives_its_context_and_the_gpu_process() {
    let mut twins = Twins::prepare_on(Backend::WebGl, "Effects");
    twins.visit("#effects");
    twins.expect_same("Effects");
    twins.expect_rest();
    for count in 2..4 {
        twins
            .browser
            .evaluate("spy.contexts.at(-1).getExtension('WEBGL_lose_context').loseContext()");
        twins.expect_true(&format!("spy.contexts.length == {count}"));
        twins.expect_same("a new context");
    }
    twins.browser.call("Browser.crashGpuProcess", json!({}));
    twins.expect_true("spy.contexts.length > 3");
    twins.expect_same("a new GPU process");
    twins.click(Role::Link, "Shapes");
    twins.resize([900, 600], 1.5);
    twins.expect_same("another page and size");
}

/// A real GPU gets other shaders.
#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn webgl_draws_where_webgpu_is_missing_or_gives_no_device() {
    let hardware = "const { getParameter } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.getParameter = function (name) {
            const value = getParameter.call(this, name);
            return typeof value == 'string' ? value.replace(/swiftshader/gi, 'Card') : value;
        }";
    let no_device = "GPUAdapter.prototype.requestDevice = async () => { throw new Error('busy') }";
    for scripts in [["delete Navigator.prototype.gpu", hardware], [no_device, ""]] {
        let mut twins = Twins::prepare("Home");
        scripts.into_iter().for_each(|script| twins.browser.before_each_page(script));
        twins.visit("");
        twins.expect_same(scripts[0]);
        twins.expect_true("spy.contexts.length == 1");
    }
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn webgl_takes_over_when_the_adapter_goes_away() {
    let mut twins = Twins::open("Shapes");
    twins.browser.evaluate(NO_ADAPTER);
    twins.browser.evaluate("spy.devices.at(-1).then((device) => device.destroy())");
    twins.expect_true("spy.contexts.length == 1");
    twins.click(Role::Link, "Borders");
    twins.resize([1000, 600], 1.0);
    twins.expect_same("WebGL, over WebGPU's canvas");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_shader_that_webgl_refuses_is_done_without() {
    let mut twins = Twins::prepare_on(Backend::WebGl, "Shaders");
    twins.browser.before_each_page(KEEP_ERRORS);
    twins.browser.before_each_page(
        "const { shaderSource } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.shaderSource = function (shader, code) {
            shaderSource.call(this, shader, /fold = /.test(code) ? 'refused' : code);
        }",
    );
    twins.visit("#shaders");
    expect_other_shaders(&mut twins);
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn an_internal_error_of_the_driver_does_not_stop_the_app() {
    let mut twins = Twins::prepare("Shaders");
    twins.browser.before_each_page(KEEP_ERRORS);
    twins.browser.before_each_page(
        "const scopes = [], { createShaderModule, pushErrorScope, popErrorScope } = GPUDevice.prototype;
        Object.assign(GPUDevice.prototype, {
            pushErrorScope(filter) { scopes.push({ filter }); pushErrorScope.call(this, filter) },
            popErrorScope() { const { error } = scopes.pop(); return popErrorScope.call(this).then((own) => error ?? own) },
            createShaderModule(about) {
                const scope = /fold = /.test(about.code) && scopes.findLast(({ filter }) => filter == 'internal');
                if (scope) scope.error = new GPUInternalError('too many registers');
                return createShaderModule.call(this, about);
            },
        })",
    );
    twins.visit("#shaders");
    expect_other_shaders(&mut twins);
    twins.browser.evaluate(
        "spy.devices[0].then((device) => device.dispatchEvent(
            new GPUUncapturedErrorEvent('uncapturederror', { error: new GPUInternalError('in no scope') })))",
    );
    twins.expect_true(
        "['too many registers', 'in no scope'].every((words) => `${errors}`.includes(words))",
    );
    twins.click(Role::Link, "Shapes");
    let whole = Rect::new(0.0, 0.0, 1280.0, 800.0);
    twins.expect_within("another page", whole, Tolerance { pixels: 40, level: 24 });
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_browser_with_neither_backend_gets_a_message() {
    for lack in ["delete Navigator.prototype.gpu", NO_ADAPTER] {
        let mut twins = Twins::prepare("Home");
        twins.browser.before_each_page(lack);
        twins.browser.before_each_page("HTMLCanvasElement.prototype.getContext = () => null");
        twins.visit("");
        twins.expect_true(
            "document.elementFromPoint(640, 400)?.textContent.includes('offers neither')",
        );
    }
}
