//! The sharing of equal values between styles.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// A value that is copied when written to while shared, and is compared by address first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared<T>(pub Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        same(&self.0, &other.0)
    }
}

/// Equality that is free for shared values.
pub(crate) fn same<T: PartialEq + ?Sized>(a: &Rc<T>, b: &Rc<T>) -> bool {
    Rc::ptr_eq(a, b) || a == b
}

/// The last few distinct values, most recent first.
pub(crate) struct Recent<T>(Vec<Rc<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Recent<T> {
    const CAPACITY: usize = 12;

    /// Replaces a newly made value with an equal recent one, or else remembers it.
    pub fn share(&mut self, value: &mut Rc<T>) {
        if Rc::strong_count(value) > 1 {
            return;
        }
        if let Some(index) = self.0.iter().position(|known| known == value) {
            self.0[..=index].rotate_right(1);
            *value = self.0[0].clone();
        } else {
            self.0.truncate(Self::CAPACITY - 1);
            self.0.insert(0, value.clone());
        }
    }
}
