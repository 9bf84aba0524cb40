use std::any::{Any, type_name};
use std::marker::PhantomData;
use std::panic::Location;

use super::{Cx, Ui, UiError, Widget, dispatch};
use crate::tree::WidgetId;

/// A [`WidgetId`] that knows its widget's type.
pub struct Handle<W> {
    id: WidgetId,
    widget: PhantomData<fn() -> W>,
}

impl<W> Handle<W> {
    /// The widget's id.
    pub fn id(self) -> WidgetId {
        self.id
    }
}

impl<W> Clone for Handle<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Handle<W> {}

impl<W> PartialEq for Handle<W> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<W> Eq for Handle<W> {}

impl<W> std::fmt::Debug for Handle<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.id.fmt(f)
    }
}

impl<W> From<Handle<W>> for WidgetId {
    fn from(handle: Handle<W>) -> Self {
        handle.id
    }
}

impl WidgetId {
    /// A handle to the widget as a `W`. If it is of another type, the handle finds nothing,
    /// and its use is reported. To ask what a widget is, use [`Ui::handle`].
    pub fn typed<W: Widget>(self) -> Handle<W> {
        Handle { id: self, widget: PhantomData }
    }
}

impl Ui {
    /// A handle to a widget, if it is a `W` and is not itself the caller.
    pub fn handle<W: Widget>(&self, id: impl Into<WidgetId>) -> Option<Handle<W>> {
        let id = id.into();
        let widget: &dyn Any = self.widgets.get(id)?.widget.as_deref()?;
        widget.is::<W>().then(|| id.typed())
    }

    /// Borrows a widget. A handle of the wrong type finds nothing, and is reported.
    #[track_caller]
    pub fn widget<W: Widget>(&self, handle: Handle<W>) -> Option<&W> {
        let widget = self.widgets.get(handle.id)?.widget.as_deref()?;
        let found = (widget as &dyn Any).downcast_ref();
        if found.is_none() {
            self.report_wrong_handle(widget, type_name::<W>());
        }
        found
    }

    #[cold]
    #[track_caller]
    fn report_wrong_handle(&self, widget: &dyn Widget, handle: &'static str) {
        let (widget, place) = (widget.name(), Location::caller());
        self.report_once(place, || UiError::WrongHandle { widget, handle, place });
    }

    /// Calls a widget's setters. It gives `None` if the widget is removed, or is itself the caller,
    /// or if the handle is of the wrong type, which is reported.
    #[track_caller]
    pub fn update<W: Widget, R>(
        &mut self,
        handle: Handle<W>,
        update: impl FnOnce(&mut W, &mut Cx<'_>) -> R,
    ) -> Option<R> {
        self.widget(handle)?;
        dispatch::with_widget(self, handle.id, |widget, cx| {
            (widget as &mut dyn Any).downcast_mut().map(|widget| update(widget, cx))
        })?
    }
}
