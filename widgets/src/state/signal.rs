use std::any::Any;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use rustc_hash::FxHashSet;

use super::{BindingKey, Owned};
use crate::ui::Ui;

slotmap::new_key_type! {
    pub(crate) struct SignalKey;
}

pub(crate) struct Slot {
    value: Box<dyn Any>,
    pub(super) readers: FxHashSet<BindingKey>,
}

/// A value that the [`Ui`] keeps. Bindings that read it run again when it changes.
///
/// A signal made while a view is being built, as for a row of [`View::keyed`](crate::View::keyed),
/// ends with that view's widget. Any other lasts until [`Signal::dispose`]. Setting an ended
/// signal does nothing, so late results from threads are harmless.
pub struct Signal<T> {
    key: SignalKey,
    value: PhantomData<fn() -> T>,
}

const ENDED: &str = "this signal has ended: its widget was removed, or it was disposed of";

impl Ui {
    /// Makes a signal.
    pub fn signal<T: 'static>(&mut self, value: T) -> Signal<T> {
        let slot = Slot { value: Box::new(value), readers: FxHashSet::default() };
        let key = self.reactive.signals.insert(slot);
        self.adopt(Owned::Signal(key));
        Signal { key, value: PhantomData }
    }
}

impl<T: 'static> Signal<T> {
    /// Borrows the value, or gives `None` if the signal has ended.
    pub fn try_read(self, ui: &Ui) -> Option<&T> {
        if let Some(reads) = &mut *ui.reactive.reads.borrow_mut()
            && reads.last() != Some(&self.key)
        {
            reads.push(self.key);
        }
        ui.reactive.signals.get(self.key)?.value.downcast_ref()
    }

    /// Borrows the value.
    ///
    /// # Panics
    /// If the signal has ended.
    #[track_caller]
    pub fn read(self, ui: &Ui) -> &T {
        self.try_read(ui).expect(ENDED)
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
        ui.reactive.wake_readers(self.key);
        ui.reactive.signals.get_mut(self.key)?.value.downcast_mut()
    }

    /// Borrows the value to change it. Its readers run again whether or not it does change.
    ///
    /// # Panics
    /// If the signal has ended.
    #[track_caller]
    pub fn write(self, ui: &mut Ui) -> &mut T {
        self.try_write(ui).expect(ENDED)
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
        ui.release(Owned::Signal(self.key));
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
