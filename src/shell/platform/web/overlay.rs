//! The unseen layer over a window's canvas, through which the keyboard and screen readers reach it.

use std::rc::Rc;

use accesskit::{Action, ActionRequest, NodeId, TreeId};
use gloo_events::EventListener;
use kurbo::{Rect, Vec2};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{CompositionEvent, Event, HtmlCanvasElement, HtmlElement, InputEvent};
use winit::event::WindowEvent;

use super::events::{Events, Message, PageEvent, Typing};
use super::field::Field;
use super::focus::Focus;
use super::mirror::{self, Mirror};
use super::{dom, keyboard};
use crate::host::Host;
use crate::{WindowId, driver};

/// No pointer reaches the layer, so a click on one of its elements is a screen reader's.
const UNSEEN: &str = "position: absolute; inset: 0; overflow: clip; contain: strict; opacity: 0; \
    pointer-events: none; font: 13px/1.2 sans-serif; text-align: start; white-space: pre-wrap";

pub(super) struct Overlay {
    id: WindowId,
    layer: HtmlElement,
    mirror: Mirror,
    /// It takes the text of a widget that asks for an input method and describes no editor.
    spare: Field,
    focus: Rc<Focus>,
    events: Events,
    /// The app's caret, while it wants an input method.
    caret: Option<Rect>,
    /// The field that the browser has typed in since the last update, or is composing in.
    typed_in: Option<NodeId>,
    /// The window's height and the serial of its focus, at the last update.
    seen: Option<(f64, u64)>,
    must_take_focus: bool,
    _listeners: Vec<EventListener>,
}

fn node_of(event: &Event) -> Option<NodeId> {
    mirror::node_of(event.target()?.dyn_ref()?)
}

/// With a listener on the layer itself, readers would call all that is in it clickable.
fn listen_for_clicks(layer: &HtmlElement, events: &Events) -> EventListener {
    let (layer, events) = (layer.clone(), events.clone());
    dom::on(&dom::document(), "click", move |event: &Event| {
        let is_ours = layer.contains(event.target().as_ref().and_then(JsCast::dyn_ref));
        if let Some(id) = node_of(event).filter(|_| is_ours) {
            events.send(PageEvent::Clicked(id));
        }
    })
}

fn listen_to_fields(layer: &HtmlElement, focus: &Rc<Focus>, events: &Events) -> [EventListener; 4] {
    let on = |name, read: fn(&Event) -> Typing| {
        let events = events.clone();
        dom::on(layer, name, move |event| {
            events.send(PageEvent::Typed(node_of(event), read(event)))
        })
    };
    let (focus, sent) = (focus.clone(), events.clone());
    [
        on("input", |event| match event.dyn_ref::<InputEvent>().filter(|own| own.is_composing()) {
            Some(input) => Typing::Composed(input.data().unwrap_or_default()),
            None => Typing::Edited,
        }),
        on("compositionstart", |_| Typing::CompositionBegan),
        on("compositionend", |event| {
            let composed = event.unchecked_ref::<CompositionEvent>().data();
            Typing::CompositionEnded(composed.unwrap_or_default())
        }),
        dom::on(&dom::document(), "selectionchange", move |_: &Event| {
            if let Some(node) = focus.holder().and_then(|element| mirror::node_of(&element)) {
                sent.send(PageEvent::Typed(Some(node), Typing::SelectionChanged));
            }
        }),
    ]
}

impl Overlay {
    pub fn over(
        canvas: &HtmlCanvasElement,
        id: WindowId,
        events: &Events,
        takes_focus: bool,
    ) -> Self {
        let layer = dom::element("div", UNSEEN);
        canvas.remove_attribute("tabindex").unwrap_throw();
        dom::set_attributes(canvas, &[("aria-hidden", "true")]);
        // A translator would replace the nodes that the mirror writes to.
        dom::set_attributes(&layer, &[("translate", "no")]);
        canvas.after_with_node_1(&layer).unwrap_throw();
        let (spare, mirror) = (Field::within(&layer, "textarea"), Mirror::within(&layer));
        spare.element().set_tab_index(-1);
        spare.element().set_hidden(true);
        let focus = Focus::new(&layer, canvas, spare.element());
        let mut listeners = focus.listen(events);
        listeners.extend(keyboard::listen(&layer, canvas, &focus, events));
        listeners.extend(listen_to_fields(&layer, &focus, events));
        listeners.push(listen_for_clicks(&layer, events));
        Self {
            id,
            layer,
            mirror,
            spare,
            focus,
            events: events.clone(),
            caret: None,
            typed_in: None,
            seen: None,
            must_take_focus: takes_focus,
            _listeners: listeners,
        }
    }

    /// Carries out what the page has asked for, up to the next event that is winit's kind.
    pub fn next_event(&mut self, host: &mut Host) -> Option<WindowEvent> {
        loop {
            let (target_node, action, data) = match self.events.pop()? {
                PageEvent::Window(event) => return Some(event),
                PageEvent::Asked(id, action, data) => (id, action, Some(data)),
                PageEvent::Focused(id) if self.supports(id, Action::Focus) => {
                    (id, Action::Focus, None)
                }
                PageEvent::Focused(_) => continue,
                // The click may be on a button's text, and one on a field is not for the row around it.
                PageEvent::Clicked(id) => {
                    let offer = |(id, _)| {
                        let mut actions = [Action::Click, Action::Focus].into_iter();
                        Some((id, actions.find(|&action| self.supports(id, action))?, None))
                    };
                    let mut enabled =
                        self.mirror.tree.lineage(id).take_while(|own| !own.1.is_disabled());
                    let Some(request) = enabled.find_map(offer) else { continue };
                    request
                }
                PageEvent::TabbedIn(way) => {
                    driver::tab_in(host.ui_mut(), self.id, way);
                    self.must_take_focus = true;
                    continue;
                }
                PageEvent::Typed(id, typing) => {
                    self.follow_typing(id, typing);
                    continue;
                }
            };
            host.access_action(ActionRequest {
                action,
                target_tree: TreeId::ROOT,
                target_node,
                data,
            });
        }
    }

    fn supports(&self, id: NodeId, action: Action) -> bool {
        self.mirror.tree.node(id).is_some_and(|node| node.supports_action(action))
    }

    fn follow_typing(&mut self, id: Option<NodeId>, typing: Typing) {
        let has_focus = id.is_none() || id == self.mirror.focus();
        let found = match id {
            Some(id) => self.mirror.field(id),
            None => Some((&mut self.spare, &self.mirror.tree)),
        };
        let Some((field, tree)) = found else { return };
        let mut messages = Vec::new();
        match typing {
            Typing::Edited => field.follow_edit(tree, has_focus, &mut messages),
            Typing::SelectionChanged => messages.extend(field.follow_selection(tree)),
            Typing::CompositionBegan => field.begin_composition(),
            Typing::Composed(text) => field.follow_composition(tree, text, &mut messages),
            Typing::CompositionEnded(text) => field.end_composition(text, &mut messages),
        }
        self.typed_in = id;
        for message in messages.into_iter().rev() {
            match (message, id) {
                (Message::Window(event), _) => self.events.put_first(PageEvent::Window(event)),
                (Message::Act(action, data), Some(id)) => {
                    self.events.put_first(PageEvent::Asked(id, action, data))
                }
                (Message::Act(..), None) => {}
            }
        }
    }

    pub fn restart_ime(&mut self) {
        self.caret = None;
        self.spare.drop_composition();
        if let Some((field, _)) = self.typed_in.and_then(|id| self.mirror.field(id)) {
            field.drop_composition();
        }
    }

    pub fn place_ime(&mut self, caret: Rect) {
        self.caret = Some(caret);
    }

    /// Brings the elements and the page's focus up to date with the app.
    pub fn update(&mut self, host: &mut Host) {
        if self.seen.is_none() {
            driver::let_tab_leave(host.ui_mut(), self.id);
        }
        if driver::has_tabbed_out(host.ui_mut(), self.id) {
            self.focus.has_tabbed_out.set(true);
        }
        let height = host.ui().window_options(self.id).map(|options| options.size.height);
        let Some(now) = height.zip(host.window_state(self.id).map(|own| own.focus_serial)) else {
            return;
        };
        let before = self.seen.replace(now);
        let in_field = self.caret.is_some() || self.focused_field().is_some();
        // A phone's keyboard has made the window shorter.
        if in_field && before.is_some_and(|before| now.0 < before.0) {
            driver::reveal_focus(host.ui_mut(), self.id);
        }
        // Describing lays out all that is below the view, so it waits for idle time where it can.
        let is_urgent = in_field || self.must_take_focus || before.is_none_or(|own| own.1 != now.1);
        if !is_urgent && driver::has_deferred_layout(host.ui()) {
            return;
        }
        let Some(update) = host.access_update(self.id, before.is_none()) else { return };
        self.focus.clone().follow(|| {
            self.mirror.update(update);
            self.finish_typing();
            // A composition that opens an editor, as in a grid, would end if the focus moved.
            let uses_spare =
                self.spare.is_composing() || self.caret.is_some() && self.focused_field().is_none();
            if self.spare.element().hidden() == uses_spare {
                self.spare.element().set_hidden(!uses_spare);
            }
            let element = self.mirror.focused_element();
            if let Some(widget) = element.filter(|_| uses_spare) {
                // A screen reader then speaks of the widget, and not of an empty text area.
                let (spare, id) = (self.spare.element(), widget.id());
                if spare.get_attribute("aria-controls").as_ref() != Some(&id) {
                    dom::set_attributes(
                        spare,
                        &[("aria-controls", &id), ("aria-activedescendant", &id)],
                    );
                }
            }
            element.filter(|_| !uses_spare).unwrap_or(self.spare.element()).clone()
        });
        if std::mem::take(&mut self.must_take_focus) {
            self.focus.take();
        }
        if let Some((id, (field, tree))) =
            self.mirror.focus().and_then(|id| Some((id, self.mirror.field(id)?)))
            && field.lacks_selection()
        {
            field.show(tree, id);
        }
    }

    fn focused_field(&mut self) -> Option<&mut Field> {
        Some(self.mirror.field(self.mirror.focus()?)?.0)
    }

    /// Undoes what the app has not taken of the browser's edits, or follows a composition's caret.
    fn finish_typing(&mut self) {
        let in_page = |caret: Rect| {
            let corner = self.layer.get_bounding_client_rect();
            caret + Vec2::new(corner.left(), corner.top())
        };
        let place =
            |field: &Field| self.caret.into_iter().for_each(|own| field.move_to(in_page(own)));
        if self.spare.is_composing() {
            place(&self.spare);
        } else if self.caret.is_some() {
            self.spare.write("", [0; 2]);
        }
        let Some(id) = self.typed_in else { return };
        match self.mirror.field(id) {
            Some((field, _)) if field.is_composing() => return place(field),
            Some((field, tree)) => field.show(tree, id),
            None => {}
        }
        self.typed_in = None;
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        self.focus.close();
    }
}
