//! Drag and drop within a window: what views declare, and then the ways of carrying it.

mod by_keyboard;
mod by_pointer;
mod carried;
mod rest;
mod spot;
mod zone;

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

pub(super) use by_keyboard::{PICK_UP, pick_up_by_keyboard, takes_key};
pub(super) use by_pointer::{Grip, aim, grip, pull};
pub(super) use carried::{Carried, cancel, finish, follow_layout};
pub use zone::DropZone;

use super::{AnyView, Ui, View, Widget};
use crate::tree::{Axis, WidgetId};

pub(super) type StartDrag = Rc<RefCell<dyn FnMut(&mut Ui) -> Option<Drag>>>;

pub(super) fn is_source(ui: &Ui, id: WidgetId) -> bool {
    ui.widgets.behaviour(id).is_some_and(|own| own.start_drag.is_some())
}

/// What a drag carries, for [`View::draggable`].
#[must_use]
pub struct Drag {
    payload: Rc<dyn Any>,
    preview: Option<AnyView>,
}

impl Drag {
    /// A drag of any value. Only the targets for its type see it.
    pub fn new<T: 'static>(payload: T) -> Self {
        Self { payload: Rc::new(payload), preview: None }
    }

    /// With this beside the pointer, in place of the dragged widget's name.
    pub fn preview(self, view: impl Into<AnyView>) -> Self {
        Self { preview: Some(view.into()), ..self }
    }
}

type Accepts<T> = Box<dyn Fn(&Ui, &T, DropZone) -> bool>;
/// A drop handler. It receives the zone, and the index among the children.
type Take<T> = Box<dyn FnMut(&mut Ui, &T, DropZone, usize)>;
type Rested<T> = Rc<dyn Fn(&mut Ui, &T, DropZone)>;
type Name = Box<dyn Fn(&Ui) -> String>;

/// How a target is divided.
enum Places {
    Zones(Vec<DropZone>),
    AmongChildren(Axis),
}

/// What a widget does with a dragged `T`, for [`View::drop_target`].
#[must_use]
pub struct DropTarget<T> {
    places: Places,
    accepts: Accepts<T>,
    take: Take<T>,
    rested: Option<Rested<T>>,
    name: Option<Name>,
}

impl<T: 'static> DropTarget<T> {
    /// A target that takes any `T`, anywhere inside it.
    pub fn new(mut take: impl FnMut(&mut Ui, &T, DropZone) + 'static) -> Self {
        let take = Box::new(move |ui: &mut Ui, payload: &T, zone, _| take(ui, payload, zone));
        Self::with_places(Places::Zones(vec![DropZone::Inside]), take)
    }

    fn with_places(places: Places, take: Take<T>) -> Self {
        Self { places, accepts: Box::new(|_, _, _| true), take, rested: None, name: None }
    }

    /// A row or column that takes any `T` among its children, at the gap nearest to the pointer.
    /// `take` gets the item's final index, so an item that comes from this same target should be
    /// removed first. If the item's widget had the focus and is rebuilt, the new widget gets the
    /// focus.
    ///
    /// Where it has [keyed](View::keyed) children, they alone count, and a heading or a placeholder
    /// beside them does not.
    pub fn among(axis: Axis, mut take: impl FnMut(&mut Ui, &T, usize) + 'static) -> Self {
        let take = Box::new(move |ui: &mut Ui, payload: &T, _, index| take(ui, payload, index));
        Self::with_places(Places::AmongChildren(axis), take)
    }

    /// Divided into these zones. The pointer is in the nearest edge's, unless there is an inside
    /// and it is over a quarter of the way in.
    pub fn zones(self, zones: impl IntoIterator<Item = DropZone>) -> Self {
        Self { places: Places::Zones(zones.into_iter().collect()), ..self }
    }

    /// Takes only the drops that `accepts` approves. A refused edge counts as the inside, and a
    /// drop that is refused there is offered to the enclosing targets.
    pub fn accepts(self, accepts: impl Fn(&Ui, &T, DropZone) -> bool + 'static) -> Self {
        Self { accepts: Box::new(accepts), ..self }
    }

    /// Calls `handler` when a drag has stayed in one zone for 0.7 s, even a drag that the target
    /// would refuse. A folder can open then.
    pub fn on_rest(self, handler: impl Fn(&mut Ui, &T, DropZone) + 'static) -> Self {
        Self { rested: Some(Rc::new(handler)), ..self }
    }

    /// Sets the name that screen readers use during a drag by keyboard, in place of the widget's.
    pub fn named(self, name: impl Fn(&Ui) -> String + 'static) -> Self {
        Self { name: Some(Box::new(name)), ..self }
    }
}

/// A [`DropTarget`] for a payload of any type.
pub(super) struct AnyDropTarget {
    places: Places,
    accepts: Accepts<dyn Any>,
    take: RefCell<Take<dyn Any>>,
    rested: Option<Rested<dyn Any>>,
    name: Option<Name>,
}

/// Drag and drop.
impl<W: Widget> View<W> {
    /// Lets the user drag the widget, or pick it up with Ctrl+M. `start` runs each time, and may give
    /// `None` to refuse. The widget is `:dragged` meanwhile, and removing it cancels the drag.
    pub fn draggable<D: Into<Option<Drag>>>(
        mut self,
        mut start: impl FnMut(&mut Ui) -> D + 'static,
    ) -> Self {
        self.behaviour().start_drag =
            Some(Rc::new(RefCell::new(move |ui: &mut Ui| start(ui).into())));
        if self.is_clickable() { self } else { self.focusable() }
    }

    /// Lets the user drop things on the widget. While it would take what is over it, it is
    /// `:drop-target`, and its attribute `drop` names the zone, as in `[drop=top]`.
    pub fn drop_target<T: 'static>(mut self, target: DropTarget<T>) -> Self {
        let DropTarget { places, accepts, mut take, rested, name } = target;
        let rested = rested.map(|rested| -> Rested<dyn Any> {
            Rc::new(move |ui, payload, zone| {
                if let Some(payload) = payload.downcast_ref() {
                    rested(ui, payload, zone);
                }
            })
        });
        self.behaviour().drop_targets.push(Rc::new(AnyDropTarget {
            places,
            rested,
            name,
            accepts: Box::new(move |ui, payload, zone| {
                payload.downcast_ref().is_some_and(|payload| accepts(ui, payload, zone))
            }),
            take: RefCell::new(Box::new(move |ui, payload, zone, index| {
                payload
                    .downcast_ref()
                    .into_iter()
                    .for_each(|payload| take(ui, payload, zone, index));
            })),
        }));
        self
    }
}
