//! Keeps the page's focus on the element of the widget that has the keyboard, and lets Tab in and out.
//!
//! To the page a window is two empty stops for Tab, with its elements between them. Which of the two
//! is reached tells the way that Tab came, and Tab leaves by going on from one of them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, FocusEvent, FocusOptions, HtmlCanvasElement, HtmlElement};

use super::events::{Events, PageEvent};
use super::{dom, mirror};
use crate::driver::Way;

thread_local! {
    /// One for each window, oldest first.
    static WINDOWS: RefCell<Vec<Rc<Focus>>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Focus {
    /// It holds all of the window's unseen elements.
    layer: HtmlElement,
    canvas: HtmlCanvasElement,
    guards: [HtmlElement; 2],
    /// Where the page's focus belongs while it is in this window.
    target: RefCell<HtmlElement>,
    /// Whether the focus is moving by our own doing, which the app need not hear of.
    is_ours: Cell<bool>,
    /// Whether the key that the app has just heard was a Tab past its first or last stop.
    pub has_tabbed_out: Cell<bool>,
}

impl Focus {
    /// Call it once `layer` has its other children.
    pub fn new(layer: &HtmlElement, canvas: &HtmlCanvasElement, target: &HtmlElement) -> Rc<Self> {
        let guards = [(); 2].map(|()| dom::element("div", ""));
        guards.iter().for_each(|guard| guard.set_tab_index(0));
        layer.prepend_with_node_1(&guards[0]).unwrap_throw();
        layer.append_child(&guards[1]).unwrap_throw();
        let (layer, canvas, target) = (layer.clone(), canvas.clone(), target.clone().into());
        let (is_ours, has_tabbed_out) = Default::default();
        let focus = Rc::new(Self { layer, canvas, guards, target, is_ours, has_tabbed_out });
        WINDOWS.with_borrow_mut(|all| all.push(focus.clone()));
        focus
    }

    pub fn listen(self: &Rc<Self>, events: &Events) -> Vec<EventListener> {
        let (entered, left, events) = (self.clone(), self.clone(), events.clone());
        let mut listeners = vec![
            dom::on(&self.layer, "focusin", move |event| entered.enter(event, &events)),
            dom::on(&self.layer, "focusout", move |event: &FocusEvent| {
                let to = event.related_target();
                let stays = left.layer.contains(to.as_ref().and_then(JsCast::dyn_ref));
                if !stays && !left.is_ours.get() {
                    left.tell_winit("blur");
                }
            }),
        ];
        // A phone shows its keyboard only for a focus that is taken as a finger lifts.
        for name in ["pointerdown", "touchend"] {
            let pressed = self.clone();
            listeners.push(dom::on(&self.canvas, name, move |_: &Event| pressed.take()));
        }
        listeners
    }

    fn enter(&self, event: &Event, events: &Events) {
        self.tell_winit("focus");
        let element = event.target().map(JsCast::unchecked_into::<HtmlElement>);
        let Some(element) = element.filter(|own| !self.is_ours.get() && !self.is_target(own))
        else {
            return;
        };
        if element == self.guards[0] {
            events.send(PageEvent::TabbedIn(Way::Forward));
        } else if element == self.guards[1] {
            events.send(PageEvent::TabbedIn(Way::Backward));
        } else if let Some(node) = mirror::node_of(&element) {
            events.send(PageEvent::Focused(node));
        }
    }

    fn tell_winit(&self, name: &str) {
        self.canvas.dispatch_event(&Event::new(name).unwrap_throw()).unwrap_throw();
    }

    fn is_target(&self, element: &HtmlElement) -> bool {
        *self.target.borrow() == *element
    }

    /// The page's focused element, if it is one of this window's.
    pub fn holder(&self) -> Option<Element> {
        dom::document().active_element().filter(|element| self.layer.contains(Some(element)))
    }

    fn give(&self, element: &HtmlElement) {
        let was_ours = self.is_ours.replace(true);
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        element.focus_with_options(&options).unwrap_throw();
        self.is_ours.set(was_ours);
    }

    /// Brings the page's focus to where the app's is.
    pub fn take(&self) {
        let target = self.target.borrow().clone();
        self.give(&target);
    }

    /// Runs `change`, which may move or remove the focused element, and gives the new target. The
    /// focus is never taken from elsewhere in the page, and is left where a screen reader has put it
    /// until the app moves its own.
    pub fn follow(&self, change: impl FnOnce() -> HtmlElement) {
        let had_focus = self.holder().is_some();
        self.is_ours.set(true);
        let target = change();
        self.is_ours.set(false);
        let has_moved = self.target.replace(target.clone()) != target;
        if had_focus && (has_moved || self.holder().is_none()) {
            self.take();
        }
    }

    /// Has the Tab that is being pressed go on from one end of the window.
    pub fn leave(&self, way: Way) {
        self.give(&self.guards[usize::from(way == Way::Forward)]);
    }

    /// Passes the focus to the newest other window. The page would leave nothing focused.
    pub fn close(self: &Rc<Self>) {
        let newest = WINDOWS.with_borrow_mut(|all| {
            all.retain(|focus| !Rc::ptr_eq(focus, self));
            all.last().cloned()
        });
        let frame = self.layer.parent_element().and_then(|inner| inner.parent_element());
        let focused = dom::document().active_element();
        if frame.is_some_and(|frame| frame.contains(focused.as_deref())) {
            newest.inspect(|focus| focus.take());
        }
    }
}
