//! Brings the items of several draws into the cache at once.
//!
//! Each draw's items are an allocation of their own. The encoder's loop is too long for the
//! processor to start on the next draw while it waits for one, and this loop is short enough.

use std::hint::black_box;

use crate::display::{Draw, Item, Paint};

/// The number of draws that are read ahead together.
pub(in crate::render) const BLOCK: usize = 32;

/// Reads the first item of each draw, and its gradient if it has one.
#[inline(never)]
pub(in crate::render) fn read_ahead<'a>(draws: impl Iterator<Item = &'a Draw>) {
    let read = |draw: &Draw| match draw.items.first()? {
        Item::Panel(panel) => {
            let layer = panel.layers.as_deref().and_then(<[_]>::first);
            let stop = layer.and_then(|layer| match &layer.paint {
                Paint::Gradient(gradient) => Some(gradient.stops.last()?.offset + layer.tile.x0),
                _ => None,
            });
            Some(panel.color.components[0] + panel.shape.radii[3][0] + stop.unwrap_or(0.0))
        }
        Item::Glyphs(glyphs) => Some(glyphs.color.components[0]),
        _ => None,
    };
    black_box(draws.filter_map(read).sum::<f32>());
}
