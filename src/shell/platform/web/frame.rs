//! Where on the page a window's canvas is.

use gloo_events::EventListener;
use kurbo::Size;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, HtmlCanvasElement, HtmlElement, VisualViewport, WheelEvent};
use winit::dpi::{LogicalPosition, PhysicalSize};
use winit::event::{DeviceId, WindowEvent};

use super::{Events, dom};

/// The id of the element that the main window fills. With none, it fills the viewport.
const HOLDER: &str = "cloisonne";

const CANVAS: &str = "position: absolute; inset: 0; width: 100%; height: 100%; touch-action: none; \
    user-select: none; -webkit-tap-highlight-color: transparent";
const INNER: &str = "position: relative; flex: 1";
const PLAIN: &str = "font: 16px/1.5 system-ui, sans-serif; color-scheme: light dark; \
    color: CanvasText; background: Canvas";
const FLOATING: &str = "position: fixed; inset: 0; margin: auto; max-width: 94vw; max-height: 94vh; \
    display: flex; flex-direction: column; overflow: hidden; border: 1px solid GrayText; \
    box-sizing: border-box; border-radius: 8px; box-shadow: 0 12px 40px #0006";
const TITLE_HEIGHT: f64 = 32.0;
/// A phone's keyboard is taller than this, and a scroll bar is not. A window keeps this much height.
const LEAST_HEIGHT: f64 = 64.0;

pub(super) struct WindowFrame {
    outer: HtmlElement,
    canvas: HtmlCanvasElement,
    /// The title bar's text. The main window has none, and uses the page's title.
    title: Option<HtmlElement>,
    listeners: Vec<EventListener>,
}

fn holder() -> Option<HtmlElement> {
    dom::document().get_element_by_id(HOLDER).map(Element::unchecked_into)
}

fn put_in(parent: Option<HtmlElement>, child: &HtmlElement) {
    parent.or_else(|| dom::document().body()).unwrap_throw().append_child(child).unwrap_throw();
}

/// Adds a transparent box over the holder. The holder's own content shows until the app draws.
fn cover(css: &str) -> HtmlElement {
    let holder = holder();
    let style = holder.as_ref().and_then(|holder| dom::window().get_computed_style(holder).ok()?);
    if let Some((holder, style)) = holder.as_ref().zip(style)
        && style.get_property_value("position").unwrap_throw() == "static"
    {
        holder.style().set_property("position", "relative").unwrap_throw();
    }
    // What is covered must not be read out or reached by Tab either.
    let first = holder.as_ref().and_then(|holder| holder.first_element_child());
    for covered in std::iter::successors(first, Element::next_element_sibling) {
        covered.set_attribute("inert", "").unwrap_throw();
    }
    let position = if holder.is_some() { "absolute" } else { "fixed" };
    let cover = dom::element("div", &format!("position: {position}; inset: 0; {css}"));
    put_in(holder, &cover);
    cover
}

/// Shows plain text in place of the app.
pub(super) fn show_message(message: &str) {
    let cover = cover(&format!("{PLAIN}; display: grid; place-content: center; padding: 24px"));
    let text = dom::element("p", "max-width: 34em");
    dom::set_attributes(&text, &[("role", "alert")]);
    text.set_text_content(Some(message));
    put_in(Some(cover), &text);
}

impl WindowFrame {
    pub fn filling(canvas: HtmlCanvasElement, events: Events) -> Self {
        let outer = cover("overflow: clip; display: flex");
        let inner = dom::element("div", INNER);
        put_in(Some(outer.clone()), &inner);
        Self::new(outer, inner, canvas, events)
    }

    /// A box in the middle of the viewport, with a title and a button that closes it.
    pub fn floating(canvas: HtmlCanvasElement, size: Size, events: Events) -> Self {
        // The border is a pixel wide.
        let (width, height) = (size.width + 2.0, size.height + TITLE_HEIGHT + 2.0);
        let css = format!("{PLAIN}; {FLOATING}; width: {width}px; height: {height}px");
        let bar =
            format!("display: flex; align-items: center; padding: 0 8px; height: {TITLE_HEIGHT}px");
        let (outer, bar) = (dom::element("div", &css), dom::element("div", &bar));
        let title = dom::element("span", "flex: 1; overflow: hidden; white-space: nowrap");
        let (close, inner) = (dom::element("button", ""), dom::element("div", INNER));
        close.set_text_content(Some("×"));
        bar.append_with_node_2(&title, &close).unwrap_throw();
        outer.append_with_node_2(&bar, &inner).unwrap_throw();
        put_in(None, &outer);
        let mut frame = Self::new(outer, inner, canvas, events.clone());
        let ask = move |_: &Event| events.push(WindowEvent::CloseRequested);
        frame.listeners.push(dom::on(&close, "click", ask));
        frame.title = Some(title);
        frame
    }

    fn new(
        outer: HtmlElement,
        inner: HtmlElement,
        canvas: HtmlCanvasElement,
        events: Events,
    ) -> Self {
        canvas.style().set_css_text(CANVAS);
        let wheel = dom::on(&inner, "wheel", move |event: &WheelEvent| {
            // Control+wheel zooms the page, and a trackpad's pinch arrives as the same event.
            if event.ctrl_key() {
                return event.stop_propagation();
            }
            // winit's wheel event has no position, and none is known if the page opened under the
            // pointer.
            let at = LogicalPosition::new(event.offset_x(), event.offset_y());
            let position = at.to_physical(dom::window().device_pixel_ratio());
            events.push(WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position });
        });
        put_in(Some(inner), &canvas);
        let mut listeners = vec![wheel];
        if let Some(seen) = dom::window().visual_viewport() {
            listeners.extend(["resize", "scroll"].map(|name| {
                let (outer, viewport) = (outer.clone(), seen.clone());
                EventListener::new(&seen, name, move |_| stay_above_keyboard(&outer, &viewport))
            }));
        }
        Self { outer, canvas, title: None, listeners }
    }

    pub fn set_title(&self, title: &str) {
        match &self.title {
            Some(element) => element.set_text_content(Some(title)),
            None if fills_viewport(&self.outer) => dom::document().set_title(title),
            None => {}
        }
    }

    /// Corrects `size` under the developer tools' phone emulation, where winit still counts the
    /// monitor's pixels.
    pub fn true_size(&self, size: PhysicalSize<u32>, scale: f64) -> PhysicalSize<u32> {
        let laid_out = [self.canvas.client_width(), self.canvas.client_height()];
        let expected = laid_out.map(|side| (f64::from(side) * scale).round() as u32);
        match f64::from(expected[0].abs_diff(size.width)) <= scale.ceil() + 1.0 {
            true => size,
            false => expected.into(),
        }
    }
}

/// Shortens a window that has the focus, where a phone lays its keyboard over the page and does not
/// make the page shorter.
fn stay_above_keyboard(outer: &HtmlElement, seen: &VisualViewport) {
    let page = dom::document().document_element().unwrap_throw();
    let (height, style) = (seen.height() * seen.scale(), outer.style());
    let has_keyboard = f64::from(page.client_height()) - height > LEAST_HEIGHT;
    style.remove_property("padding-bottom").unwrap_throw();
    if has_keyboard && outer.contains(dom::document().active_element().as_deref()) {
        let whole = outer.get_bounding_client_rect();
        let covered = whole.bottom() - (seen.offset_top() + height);
        let covered = covered.min(whole.height() - LEAST_HEIGHT).max(0.0);
        style.set_property("padding-bottom", &format!("{covered}px")).unwrap_throw();
    }
}

/// Whether the app fills the page. An app that is only part of a page must not set its title.
fn fills_viewport(element: &HtmlElement) -> bool {
    let page = dom::document().document_element().unwrap_throw();
    element.client_width() >= page.client_width() && element.client_height() >= page.client_height()
}

impl Drop for WindowFrame {
    fn drop(&mut self) {
        self.outer.remove();
    }
}
