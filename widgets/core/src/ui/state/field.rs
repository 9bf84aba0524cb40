//! Signals that stand for one field of another's value.
//!
//! A write cannot reach a field that lies in other bytes of the same struct. Any other field that
//! has readers remembers its value before the write, and compares it when it is next wanted.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::panic::Location;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::graph::{Freshness, Role, Vertex};
use super::owner::Owners;
use super::{OwnerKey, Signal, State};
use crate::ui::Ui;

pub(super) struct Field {
    pub whole: OwnerKey,
    lens: Rc<dyn Lens>,
    /// The field's byte range within the whole value, or `None` if it is behind a pointer.
    bytes: Option<Range<usize>>,
}

/// The fields that have been made of one value.
#[derive(Default)]
pub(super) struct Fields {
    pub all: FxHashSet<OwnerKey>,
    /// The fields that have been read, directly or through their own fields, since a write last
    /// reached them. A write need not visit the rest again, so a run of writes costs one pass.
    read: RefCell<FxHashSet<OwnerKey>>,
}

impl Fields {
    pub fn remove(&mut self, key: OwnerKey) {
        self.all.remove(&key);
        self.read.get_mut().remove(&key);
    }
}

trait Lens {
    fn get<'a>(&self, whole: &'a dyn Any) -> Option<&'a dyn Any>;
    fn get_mut<'a>(&self, whole: &'a mut dyn Any) -> Option<&'a mut dyn Any>;
    fn remember(&self, whole: &dyn Any);
    /// Whether the field differs from its remembered value. The remembered value is dropped.
    fn differs(&self, whole: &dyn Any) -> bool;
}

struct Accessors<S, T> {
    read: Box<dyn Fn(&S) -> &T>,
    write: Box<dyn Fn(&mut S) -> &mut T>,
    remembered: Cell<Option<T>>,
}

impl<S: 'static, T: Clone + PartialEq + 'static> Lens for Accessors<S, T> {
    fn get<'a>(&self, whole: &'a dyn Any) -> Option<&'a dyn Any> {
        Some((self.read)(whole.downcast_ref()?))
    }

    fn get_mut<'a>(&self, whole: &'a mut dyn Any) -> Option<&'a mut dyn Any> {
        Some((self.write)(whole.downcast_mut()?))
    }

    fn remember(&self, whole: &dyn Any) {
        self.remembered.set(whole.downcast_ref().map(|whole| (self.read)(whole).clone()));
    }

    fn differs(&self, whole: &dyn Any) -> bool {
        self.remembered.take().as_ref() != whole.downcast_ref().map(&self.read)
    }
}

fn bytes_within<S, T>(whole: &S, part: &T) -> Option<Range<usize>> {
    let start = std::ptr::from_ref(part).addr().checked_sub(std::ptr::from_ref(whole).addr())?;
    Some(start..start + size_of::<T>()).filter(|bytes| bytes.end <= size_of::<S>())
}

impl<S: 'static> Signal<S> {
    /// A signal that is one field of this one's value. It reads, writes and binds as any other.
    ///
    /// Its readers run again only when that field changes, whether through it or through the
    /// whole. Both closures must name the same field, whatever the value is. It ends as a signal
    /// made here would, or with the whole.
    ///
    /// ```
    /// # use cloisonne_core::prelude::*;
    /// struct Person { name: String, age: u32 }
    ///
    /// # fn view(ui: &mut Ui) {
    /// let person = ui.signal(Person { name: "Ada".into(), age: 36 });
    /// let age = person.field(ui, |p| &p.age, |p| &mut p.age);
    /// age.set(ui, 37);
    /// assert_eq!(person.read(ui).age, 37);
    /// # }
    /// ```
    ///
    /// # Panics
    /// If this signal has ended.
    #[track_caller]
    pub fn field<T: Clone + PartialEq + 'static>(
        self,
        ui: &mut Ui,
        read: impl Fn(&S) -> &T + 'static,
        write: impl Fn(&mut S) -> &mut T + 'static,
    ) -> Signal<T> {
        let whole = self.read(ui);
        let bytes = bytes_within(whole, read(whole));
        let (read, write) = (Box::new(read), Box::new(write));
        let lens = Rc::new(Accessors { read, write, remembered: Cell::new(None) });
        let field = Role::Field(Field { whole: self.key, lens, bytes });
        let field = Signal::new(ui, field, Location::caller());
        if let Some(whole) = ui.state.owners.vertex_mut(self.key) {
            whole.fields.get_or_insert_default().all.insert(field.key);
        }
        field
    }
}

impl Field {
    /// Marks the field as read, so that the next write to the whole, or to any value around it,
    /// visits it.
    pub fn note_read(&self, key: OwnerKey, owners: &Owners) {
        if let Some(Vertex { fields: Some(siblings), role, .. }) = owners.vertex(self.whole) {
            siblings.read.borrow_mut().insert(key);
            if let Role::Field(whole) = role {
                whole.note_read(self.whole, owners);
            }
        }
    }

    pub fn has_changed(&self, owners: &Owners) -> bool {
        owners.value(self.whole).is_some_and(|whole| self.lens.differs(whole))
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        matches!((&self.bytes, &other.bytes), (Some(a), Some(b)) if a.end <= b.start || b.end <= a.start)
    }
}

impl Owners {
    /// The value of a signal, which may be a field.
    pub(super) fn value(&self, key: OwnerKey) -> Option<&dyn Any> {
        match &self.vertex(key)?.role {
            Role::Signal(value) => Some(&**value),
            Role::Field(field) => field.lens.get(self.value(field.whole)?),
            Role::Memo(_) | Role::Binding(_) => None,
        }
    }

    pub(super) fn value_mut(&mut self, key: OwnerKey) -> Option<&mut dyn Any> {
        if let Role::Field(Field { whole, lens, .. }) = &self.vertex(key)?.role {
            let (whole, lens) = (*whole, lens.clone());
            return lens.get_mut(self.value_mut(whole)?);
        }
        let Role::Signal(value) = &mut self.vertex_mut(key)?.role else { return None };
        Some(&mut **value)
    }
}

impl State {
    /// Invalidates everything that an imminent write to a signal may change.
    pub(super) fn announce_write(&self, key: OwnerKey) {
        let Some(mut written) = self.owners.vertex(key) else { return };
        self.mark_readers(written, Freshness::Stale);
        self.mark_fields_maybe_dirty(written, None);
        while let Role::Field(field) = &written.role
            && let Some(whole) = self.owners.vertex(field.whole)
        {
            self.mark_readers(whole, Freshness::Stale);
            self.mark_fields_maybe_dirty(whole, Some(field));
            written = whole;
        }
    }

    fn mark_fields_maybe_dirty(&self, whole: &Vertex, written: Option<&Field>) {
        let Some(fields) = &whole.fields else { return };
        for key in fields.read.take() {
            let Some(vertex @ Vertex { role: Role::Field(field), .. }) = self.owners.vertex(key)
            else {
                continue;
            };
            if written.is_some_and(|one| std::ptr::eq(one, field) || one.is_apart_from(field)) {
                fields.read.borrow_mut().insert(key);
                continue;
            }
            if vertex.freshness.get() == Freshness::Fresh
                && !vertex.readers.borrow().is_empty()
                && let Some(whole) = self.owners.value(field.whole)
            {
                field.lens.remember(whole);
                vertex.freshness.set(Freshness::MaybeDirty);
                self.mark_readers(vertex, Freshness::MaybeDirty);
            }
            self.mark_fields_maybe_dirty(vertex, None);
        }
    }
}
