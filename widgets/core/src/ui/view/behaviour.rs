//! A view's handlers and listeners, and its part in clicks and the focus.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use super::View;
use crate::tree::Flags;
use crate::ui::input::{Clicked, Event, focus_offer};
use crate::ui::widgets::Handler;
use crate::ui::{Cx, Handle, Ui, Widget};

/// Behaviour. Handlers run after the input that caused them has been dispatched.
impl<W: Widget> View<W> {
    /// Handles each `E` that this widget emits. Emitted events do not bubble, and a handler for
    /// one that the widget never emits is reported.
    #[track_caller]
    pub fn on<E: 'static>(mut self, handler: impl FnMut(&mut Ui, &E) + 'static) -> Self {
        self.parts.behaviour().handlers.push(Handler::new(handler));
        self
    }

    /// Says that the app will emit `E` for this widget, with [`Ui::emit`] or from a listener, so
    /// that a handler for it is no mistake.
    pub fn emits<E: 'static>(mut self) -> Self {
        self.parts.behaviour().emitted.push(TypeId::of::<E>());
        self
    }

    /// Makes the widget clickable, and handles its clicks.
    pub fn on_click(self, mut handler: impl FnMut(&mut Ui) + 'static) -> Self {
        self.clickable().on(move |ui, Clicked| handler(ui))
    }

    /// Sees each [`Event`] before the widget does, and may handle it in the widget's place.
    pub fn on_event(mut self, listener: impl FnMut(&mut Cx<'_>, &Event) + 'static) -> Self {
        self.parts.behaviour().listens_widely = true;
        self.on_local_event(listener)
    }

    /// As [`on_event`](Self::on_event), for a listener that asks about no widget out of view. Input
    /// to it does not [finish layout](Ui::finish_layout) first.
    pub fn on_local_event(mut self, listener: impl FnMut(&mut Cx<'_>, &Event) + 'static) -> Self {
        self.parts.behaviour().listeners.push(Rc::new(RefCell::new(listener)));
        self
    }

    /// Runs once the widget and its children are in the tree. What it makes ends with the widget.
    pub fn on_mount(self, mounted: impl FnOnce(&mut Ui, Handle<W>) + 'static) -> Self {
        self.step(|ui, id| mounted(ui, id.typed()))
    }

    /// Lets the pointer, Space, Enter and screen readers click the widget, and Tab reach it.
    pub fn clickable(mut self) -> Self {
        if !self.parts.flags.contains(Flags::CLICKABLE) {
            self.parts.flags |= Flags::CLICKABLE | Flags::FOCUSABLE | Flags::TAB_STOP;
        }
        self
    }

    /// Lets the widget take the focus, and Tab reach it.
    pub fn focusable(mut self) -> Self {
        self.parts.flags |= Flags::FOCUSABLE | Flags::TAB_STOP;
        self
    }

    /// Keeps the focus from a clickable widget, such as a part of a larger control.
    pub fn unfocusable(mut self) -> Self {
        self.parts.flags -= Flags::FOCUSABLE | Flags::TAB_STOP;
        self
    }

    /// Gives the widget the focus when it joins the tree, unless a timer or task adds it while the
    /// user is typing in a field. In a [page](Ui::make_focus_scope) that [may not
    /// take](Ui::may_take_focus) the focus, the widget is focused when the page is.
    pub fn autofocus(self) -> Self {
        self.step(|ui, id| ui.defer(move |ui| focus_offer::autofocus(ui, id)))
    }
}
