//! What each node of the tree has at this layer: its widget, its handlers and its lifetime.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;

use kurbo::Size;
use slotmap::SecondaryMap;

use super::command::BoundCommand;
use super::drag::{AnyDropTarget, StartDrag};
use super::input::Event;
use super::state::OwnerKey;
use super::{Cx, EventType, Ui, Widget};
use crate::text::TextLayout;
use crate::tree::{AccessCx, Container, Contents, LayoutCx, MeasureCx, Measured, NodeKey};
use crate::tree::{PaintCx, Space, WidgetId};

pub(super) type Listener = Rc<RefCell<dyn FnMut(&mut Cx<'_>, &Event)>>;
pub(super) type AnyHandler = Rc<RefCell<dyn FnMut(&mut Ui, &dyn Any)>>;

pub(super) struct Handler {
    pub event: EventType,
    pub origin: &'static Location<'static>,
    pub run: AnyHandler,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Any,
    /// The handler only writes a control's value to the signal that is bound to it.
    StoreValue,
}

impl Handler {
    #[track_caller]
    pub fn new<E: 'static>(mut handler: impl FnMut(&mut Ui, &E) + 'static) -> Self {
        let run = move |ui: &mut Ui, event: &dyn Any| {
            event.downcast_ref().into_iter().for_each(|event| handler(ui, event));
        };
        let (event, origin) = (EventType::of::<E>(), Location::caller());
        Self { event, origin, run: Rc::new(RefCell::new(run)), purpose: Purpose::Any }
    }
}

/// What an app has attached to a widget.
#[derive(Default)]
pub(super) struct Behaviour {
    pub handlers: Vec<Handler>,
    pub listeners: Vec<Listener>,
    /// Whether a listener may ask where any widget is.
    pub listens_widely: bool,
    pub commands: Vec<BoundCommand>,
    pub start_drag: Option<StartDrag>,
    pub drop_targets: Vec<Rc<AnyDropTarget>>,
    /// The events that the app emits for it.
    pub emitted: Vec<TypeId>,
}

/// A widget's nodes in the tree of lifetimes. The two differ when one view is built by nested calls
/// of `Ui::build` or `Ui::provide`.
#[derive(Clone, Copy)]
pub(super) struct Lifetime {
    /// What ends when the widget is removed.
    pub outer: OwnerKey,
    /// What owns its bindings and its children.
    pub inner: OwnerKey,
}

pub(super) struct Entry {
    /// Absent while one of its methods runs.
    pub widget: Option<Box<dyn Widget>>,
    pub behaviour: Option<Box<Behaviour>>,
    pub lifetime: Lifetime,
}

#[derive(Default)]
pub(super) struct Widgets(pub SecondaryMap<NodeKey, Entry>);

impl Widgets {
    pub fn get(&self, id: WidgetId) -> Option<&Entry> {
        self.0.get(id.0)
    }

    pub fn behaviour(&self, id: WidgetId) -> Option<&Behaviour> {
        self.get(id)?.behaviour.as_deref()
    }

    pub fn handlers<E: 'static>(&self, id: WidgetId) -> impl Iterator<Item = &AnyHandler> {
        let all = self.behaviour(id).into_iter().flat_map(|behaviour| &behaviour.handlers);
        all.filter(|handler| handler.event.is::<E>()).map(|handler| &handler.run)
    }

    /// Whether a handler for `E` does more than write a control's value to its signal.
    pub fn has_handler_of_app<E: 'static>(&self, id: WidgetId) -> bool {
        let mut all = self.behaviour(id).into_iter().flat_map(|behaviour| &behaviour.handlers);
        all.any(|handler| handler.event.is::<E>() && handler.purpose == Purpose::Any)
    }

    /// The owner of all that is within a widget.
    pub fn owner(&self, id: WidgetId) -> Option<OwnerKey> {
        Some(self.get(id)?.lifetime.inner)
    }

    fn widget(&mut self, id: WidgetId) -> Option<&mut dyn Widget> {
        self.0.get_mut(id.0)?.widget.as_deref_mut()
    }
}

struct Lent(Box<dyn Widget>);

impl Container for Lent {
    fn layout(&mut self, cx: &mut LayoutCx<'_>, space: Space) -> Measured {
        self.0.layout(cx, space)
    }
}

impl Contents for Widgets {
    fn measure(&mut self, id: WidgetId, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        self.widget(id).map_or(Measured::new(Size::ZERO), |widget| widget.measure(cx, space))
    }

    fn lend(&mut self, id: WidgetId) -> Option<Box<dyn Container>> {
        Some(Box::new(Lent(self.0.get_mut(id.0)?.widget.take()?)))
    }

    fn give_back(&mut self, id: WidgetId, container: Box<dyn Container>) {
        if let Ok(lent) = (container as Box<dyn Any>).downcast::<Lent>() {
            self.0[id.0].widget = Some(lent.0);
        }
    }

    fn paint(&mut self, id: WidgetId, cx: &mut PaintCx<'_>) {
        self.widget(id).into_iter().for_each(|widget| widget.paint(cx));
    }

    fn access(&mut self, id: WidgetId, cx: &mut AccessCx<'_>) {
        self.widget(id).into_iter().for_each(|widget| widget.access(cx));
    }

    fn text_layout(&mut self, id: WidgetId) -> Option<&mut TextLayout> {
        self.widget(id)?.text_layout()
    }
}
