use std::any::Any;
use std::cell::{Ref, RefCell};
use std::marker::PhantomData;
use std::panic::Location;

use super::OwnerKey;
use super::graph::{self, Role, Vertex};
use super::signal::ended;
use crate::ui::Ui;

/// A value computed from signals, once for each change, however many bindings read it.
///
/// After a change it is recomputed when it is next read, so it never runs for a row or a dialog
/// that the same change removes.
pub struct Memo<T> {
    key: OwnerKey,
    origin: &'static Location<'static>,
    value: PhantomData<fn() -> T>,
}

pub(super) trait Derived: Any {
    /// Recomputes the value, and says whether it changed.
    fn recompute(&self, ui: &Ui) -> bool;
}

struct Memoized<T> {
    /// `None` only until the value is first computed.
    value: RefCell<Option<T>>,
    compute: Box<dyn Fn(&Ui) -> T>,
}

impl<T: PartialEq + 'static> Derived for Memoized<T> {
    fn recompute(&self, ui: &Ui) -> bool {
        let new = Some((self.compute)(ui));
        let differs = *self.value.borrow() != new;
        if differs {
            self.value.replace(new);
        }
        differs
    }
}

impl Ui {
    /// Makes a memo. Its readers run again only when its value differs.
    #[track_caller]
    pub fn memo<T: PartialEq + 'static>(
        &mut self,
        compute: impl Fn(&Ui) -> T + 'static,
    ) -> Memo<T> {
        let origin = Location::caller();
        let memoized = Memoized { value: RefCell::new(None), compute: Box::new(compute) };
        let key = self.state.owners.adopt(Vertex::body(Role::Memo(Box::new(memoized)), origin));
        if let Some(Vertex { role: Role::Memo(memo), .. }) = self.state.owners.vertex(key) {
            graph::track(self, key, |ui| memo.recompute(ui));
        }
        Memo { key, origin, value: PhantomData }
    }
}

impl<T: 'static> Memo<T> {
    /// A copy of the value.
    ///
    /// # Panics
    /// If the memo has ended, which it does as a [`Signal`](crate::Signal) would.
    #[track_caller]
    pub fn get(self, ui: &Ui) -> T
    where
        T: Clone,
    {
        self.read(ui).clone()
    }

    /// Lends the value to `read`.
    ///
    /// # Panics
    /// If the memo has ended.
    #[track_caller]
    pub fn with<R>(self, ui: &Ui, read: impl FnOnce(&T) -> R) -> R {
        read(&self.read(ui))
    }

    /// Borrows the value, which saves copying a large one.
    ///
    /// # Panics
    /// If the memo has ended.
    #[track_caller]
    pub fn read(self, ui: &Ui) -> Ref<'_, T> {
        graph::read(ui, self.key);
        if let Some(Vertex { role: Role::Memo(memo), .. }) = ui.state.owners.vertex(self.key)
            && let Some(memoized) = (&**memo as &dyn Any).downcast_ref::<Memoized<T>>()
            && let Ok(value) = Ref::filter_map(memoized.value.borrow(), Option::as_ref)
        {
            return value;
        }
        ended("memo", self.origin)
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Memo<T> {}
