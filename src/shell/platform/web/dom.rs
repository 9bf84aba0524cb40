//! Small DOM helpers for the web platform. None fails on a page's main thread.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{Document, EventTarget, HtmlElement};

pub fn window() -> web_sys::Window {
    web_sys::window().expect_throw("an app runs on a page, not in a worker")
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn is_apple() -> bool {
    window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS"))
}

pub fn element(tag: &str, css: &str) -> HtmlElement {
    let element: HtmlElement = document().create_element(tag).unwrap_throw().unchecked_into();
    element.style().set_css_text(css);
    element
}

pub fn set_attributes(element: &HtmlElement, attributes: &[(&str, &str)]) {
    attributes.iter().for_each(|(name, value)| element.set_attribute(name, value).unwrap_throw());
}

/// The handler runs before the target's own, and may prevent what the browser would do.
pub fn on<E: JsCast>(
    target: &EventTarget,
    name: &'static str,
    mut handler: impl FnMut(&E) + 'static,
) -> EventListener {
    let options =
        EventListenerOptions { passive: false, ..EventListenerOptions::run_in_capture_phase() };
    // Autofill sends plain `Event`s under key event names, so events of the wrong type are skipped.
    EventListener::new_with_options(target, name, options, move |event| {
        event.dyn_ref().into_iter().for_each(&mut handler)
    })
}

pub fn log_error(message: &str) {
    web_sys::console::error_1(&message.into());
}

/// The message of a value that JavaScript threw.
pub fn cause(thrown: JsValue) -> String {
    thrown.unchecked_into::<web_sys::js_sys::Object>().to_string().into()
}
