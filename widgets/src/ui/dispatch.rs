//! Calls into widgets and handlers, in such a way that nothing is ever entered twice.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Ui, UiError};
use crate::input::Event;
use crate::tree::{Handle, WidgetId};
use crate::widget::{Cx, Widget};

/// Jobs may queue further jobs to this many generations in one flush.
const MAX_GENERATIONS: usize = 1000;

pub(crate) type Job = Box<dyn FnOnce(&mut Ui)>;
pub(crate) type Callback = Rc<RefCell<dyn FnMut(&mut Ui)>>;
pub(crate) type Listener = Rc<RefCell<dyn FnMut(&mut Cx<'_>, &Event)>>;
type AnyHandler = Rc<RefCell<dyn FnMut(&mut Ui, &dyn Any)>>;

pub(crate) struct Handler {
    event: TypeId,
    run: AnyHandler,
}

impl Handler {
    pub fn new<E: 'static>(mut handler: impl FnMut(&mut Ui, &E) + 'static) -> Self {
        let run = move |ui: &mut Ui, event: &dyn Any| {
            event.downcast_ref().into_iter().for_each(|event| handler(ui, event));
        };
        Self { event: TypeId::of::<E>(), run: Rc::new(RefCell::new(run)) }
    }
}

impl Ui {
    /// Borrows a widget.
    pub fn widget<W: Widget>(&self, handle: Handle<W>) -> Option<&W> {
        let widget: &dyn Any = self.tree.get(handle.id())?.widget.as_deref()?;
        widget.downcast_ref()
    }

    /// Calls a widget's setters. It gives `None` if the widget is removed, or is itself the caller.
    pub fn update<W: Widget, R>(
        &mut self,
        handle: Handle<W>,
        update: impl FnOnce(&mut W, &mut Cx<'_>) -> R,
    ) -> Option<R> {
        self.with_widget(handle.id(), |widget, cx| {
            (widget as &mut dyn Any).downcast_mut().map(|widget| update(widget, cx))
        })?
    }

    /// Runs `job` once the current input has been dispatched, after the handlers queued so far.
    pub fn defer(&mut self, job: impl FnOnce(&mut Ui) + 'static) {
        self.jobs.push_back(Box::new(job));
    }

    /// Queues an event for the handlers on a widget, as if the widget had emitted it.
    pub fn emit<E: 'static>(&mut self, id: impl Into<WidgetId>, event: E) {
        let id = id.into();
        let handlers: SmallVec<[_; 2]> = self.handlers::<E>(id).cloned().collect();
        if !handlers.is_empty() {
            self.defer(move |ui| {
                for handler in handlers {
                    // The signals of a removed widget have ended, so its handlers cannot run.
                    if ui.tree.contains(id) {
                        handler.borrow_mut()(ui, &event);
                    }
                }
            });
        }
    }

    pub(crate) fn handlers<E: 'static>(&self, id: WidgetId) -> impl Iterator<Item = &AnyHandler> {
        let all =
            self.tree.get(id).into_iter().flat_map(|node| &node.extra).flat_map(|e| &e.handlers);
        all.filter(|handler| handler.event == TypeId::of::<E>()).map(|handler| &handler.run)
    }

    /// Lends a widget out of its node for the length of `call`.
    pub(crate) fn with_widget<R>(
        &mut self,
        id: WidgetId,
        call: impl FnOnce(&mut dyn Widget, &mut Cx<'_>) -> R,
    ) -> Option<R> {
        let mut widget = self.tree.get_mut(id)?.widget.take()?;
        let result = call(&mut *widget, &mut Cx { ui: self, id, handled: false });
        if let Some(node) = self.tree.get_mut(id) {
            node.widget = Some(widget);
        }
        Some(result)
    }

    /// Gives an event to a node's listeners and then its widget, and says whether one handled it.
    /// If the widget is lent out, the event waits.
    pub(crate) fn send(&mut self, id: WidgetId, event: &Event) -> bool {
        let Some(node) = self.tree.get(id) else { return false };
        if node.widget.is_none() {
            let event = event.clone();
            self.defer(move |ui| _ = ui.send(id, &event));
            return false;
        }
        let listeners = node.extra.as_ref().map_or(Vec::new(), |extra| extra.listeners.clone());
        let handled = self.with_widget(id, |widget, cx| {
            for listener in listeners {
                if !cx.handled && cx.node().is_some() {
                    listener.borrow_mut()(cx, event);
                }
            }
            if !cx.handled {
                widget.event(cx, event);
            }
            cx.handled
        });
        handled.unwrap_or(false)
    }

    /// Runs queued handlers and due bindings until there are none. Bindings catch up between
    /// handlers, so that each sees a tree that agrees with the signals.
    pub(crate) fn flush(&mut self) {
        for _ in 0..MAX_GENERATIONS {
            self.run_bindings();
            if self.jobs.is_empty() {
                return;
            }
            for job in std::mem::take(&mut self.jobs) {
                job(self);
                self.run_bindings();
            }
        }
        self.jobs.clear();
        self.report(UiError::HandlerLoop);
    }
}
