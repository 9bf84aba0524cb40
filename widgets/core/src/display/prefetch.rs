//! Asks for memory before a pass needs it. A wrong guess costs a few instructions.
//!
//! A pass over thousands of nodes mostly waits on memory, one pointer after another.

use prefetch_index::prefetch_index;

pub(crate) const LINE: usize = 64;

/// Fetches `lines` cache lines, from the one that is `skipped` lines past the start of `value`.
#[inline(always)]
pub(crate) fn fetch<T>(value: &T, skipped: usize, lines: usize) {
    let start: &[u8] = &[];
    let distance = std::ptr::from_ref(value).addr().wrapping_sub(start.as_ptr().addr());
    (skipped..skipped + lines).for_each(|line| prefetch_index(start, distance + line * LINE));
}
