//! Asks for memory before a pass needs it. A wrong guess costs a few instructions.
//!
//! A pass over thousands of draws or nodes mostly waits on memory, one pointer after another.

use prefetch_index::prefetch_index;

use super::{Draw, Item};

pub(crate) const LINE: usize = 64;

/// Fetches `lines` cache lines, from the one that is `skipped` lines past the start of `value`.
#[inline(always)]
pub(crate) fn fetch<T>(value: &T, skipped: usize, lines: usize) {
    let start: &[u8] = &[];
    let distance = std::ptr::from_ref(value).addr().wrapping_sub(start.as_ptr().addr());
    (skipped..skipped + lines).for_each(|line| prefetch_index(start, distance + line * LINE));
}

impl Draw {
    /// Prefetches for a pass that is about to read `later` in order. The nearer a draw is, the
    /// deeper its pointers are followed.
    #[inline(always)]
    pub fn prefetch(later: &[Self]) {
        let Some([_, near, _, _, middle, _, _, far]) = later.first_chunk() else { return };
        far.items.first().inspect(|&first| fetch(first, 0, 2));
        match middle.items.first() {
            Some(Item::Glyphs(glyphs)) => fetch(&*glyphs.run, 0, 2),
            Some(Item::Panel(panel)) => {
                panel.layers.as_deref().and_then(<[_]>::first).inspect(|&layer| fetch(layer, 0, 2));
            }
            _ => {}
        }
        if let Some(Item::Glyphs(glyphs)) = near.items.first() {
            glyphs.run.glyphs.first().inspect(|&glyph| fetch(glyph, 0, 2));
        }
    }
}
