use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::panic::Location;

use super::graph::{self, Role, Vertex};
use super::{OwnerKey, end};
use crate::ui::Ui;

/// A value that the [`Ui`] keeps. Bindings that read it run again when it changes.
///
/// A signal made while a view is being built or mounted, as for a row of
/// [`View::keyed`](crate::View::keyed), ends with that view's widget, and one made in a
/// [`Scope`](crate::Scope) with that. Any other lasts until [`Signal::dispose`]. Where a handler
/// of the view has begun a timer, task or window, the signal lasts as long as that does. Setting
/// an ended signal does nothing, so late results from threads are harmless.
pub struct Signal<T> {
    pub(super) key: OwnerKey,
    origin: &'static Location<'static>,
    value: PhantomData<fn() -> T>,
}

#[cold]
#[track_caller]
pub(super) fn ended(kind: &str, origin: &Location<'_>) -> ! {
    panic!(
        "the {kind} made at {origin} has ended: its widget or scope is gone, or it was disposed of"
    )
}

impl Ui {
    /// Makes a signal.
    #[track_caller]
    pub fn signal<T: 'static>(&mut self, value: T) -> Signal<T> {
        Signal::new(self, Role::Signal(Box::new(value)), Location::caller())
    }
}

impl<T: 'static> Signal<T> {
    pub(super) fn new(ui: &mut Ui, role: Role, origin: &'static Location<'static>) -> Self {
        Self { key: ui.state.owners.adopt(Vertex::body(role, origin)), origin, value: PhantomData }
    }

    /// Borrows the value, or gives `None` if the signal has ended.
    pub fn try_read(self, ui: &Ui) -> Option<&T> {
        graph::read(ui, self.key);
        ui.state.owners.value(self.key)?.downcast_ref()
    }

    /// Borrows the value.
    ///
    /// # Panics
    /// If the signal has ended.
    #[track_caller]
    pub fn read(self, ui: &Ui) -> &T {
        let Some(value) = self.try_read(ui) else { ended("signal", self.origin) };
        value
    }

    /// A copy of the value.
    ///
    /// # Panics
    /// If the signal has ended.
    #[track_caller]
    pub fn get(self, ui: &Ui) -> T
    where
        T: Clone,
    {
        self.read(ui).clone()
    }

    /// Borrows the value to change it, or gives `None` if the signal has ended.
    pub fn try_write(self, ui: &mut Ui) -> Option<&mut T> {
        ui.state.announce_write(self.key);
        ui.state.owners.value_mut(self.key)?.downcast_mut()
    }

    /// Borrows the value to change it. Its readers run again whether or not it does change.
    ///
    /// # Panics
    /// If the signal has ended.
    #[track_caller]
    pub fn write(self, ui: &mut Ui) -> &mut T {
        let Some(value) = self.try_write(ui) else { ended("signal", self.origin) };
        value
    }

    /// Replaces the value. Its readers run again only if the new one differs.
    pub fn set(self, ui: &mut Ui, value: T)
    where
        T: PartialEq,
    {
        if self.try_read(ui).is_some_and(|old| *old != value) {
            *self.write(ui) = value;
        }
    }

    /// Ends the signal and frees its value.
    pub fn dispose(self, ui: &mut Ui) {
        end(ui, self.key);
    }
}

impl<T> Clone for Signal<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Signal<T> {}

/// Signals compare by identity, so a struct of them can be the key of a row.
impl<T> PartialEq for Signal<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Signal<T> {}

impl<T> Hash for Signal<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<T> std::fmt::Debug for Signal<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.key.fmt(f)
    }
}
