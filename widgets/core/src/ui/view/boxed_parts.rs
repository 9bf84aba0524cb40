//! A view's parts on the heap.

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use super::Parts;

/// A `Box<Parts>` that this crate drops. Each app would otherwise compile the code that drops every
/// type in a view, which is more than a small app's own.
pub(in crate::ui) struct BoxedParts(ManuallyDrop<Box<Parts>>);

impl BoxedParts {
    pub fn new() -> Self {
        Self(ManuallyDrop::default())
    }
}

impl Drop for BoxedParts {
    #[expect(unsafe_code, reason = "a safe `Option` would cost a check at each use")]
    fn drop(&mut self) {
        // SAFETY: Nothing else drops the box, and nothing can use it after this.
        unsafe { ManuallyDrop::drop(&mut self.0) }
    }
}

impl Deref for BoxedParts {
    type Target = Parts;

    #[inline(always)]
    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl DerefMut for BoxedParts {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Parts {
        &mut self.0
    }
}
