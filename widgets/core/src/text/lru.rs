//! A short list of shared values, which drops the one that has gone unused for longest.

use std::rc::Rc;

const CAPACITY: usize = 64;

/// The entries are in the order of their last use, latest first.
pub(super) struct Lru<T>(Vec<Rc<T>>);

impl<T> Default for Lru<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Lru<T> {
    #[inline]
    pub fn find(&mut self, matches: impl Fn(&T) -> bool) -> Option<Rc<T>> {
        let index = self.0.iter().position(|entry| matches(entry))?;
        for later in (0..index).rev() {
            self.0.swap(later, later + 1);
        }
        Some(self.0[0].clone())
    }

    pub fn insert(&mut self, entry: T) -> Rc<T> {
        self.0.truncate(CAPACITY - 1);
        self.0.insert(0, Rc::new(entry));
        self.0[0].clone()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
