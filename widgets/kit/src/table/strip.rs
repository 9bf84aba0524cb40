//! Keeps the children of the header, or of one row, to the columns that are wanted.

use std::cell::RefCell;

use cloisonne_core::style::Styled;
use cloisonne_core::{AnyView, Ui, View, Widget, WidgetId};

use super::columns::{Columns, Slot};

impl Slot {
    /// Gives a new heading or cell the look of this slot.
    pub fn dress<W: Widget>(self, view: View<W>) -> View<W> {
        let view = view.styled(&self.shape.style());
        let view = if self.gap > 0.0 { view.margin_start(self.gap) } else { view };
        if self.is_frozen { view.class("frozen") } else { view }
    }
}

/// What [`update`] has done with a child.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Kept,
    /// It has another slot now.
    Moved,
    Built,
}

/// Makes the children of `parent` those of `places`, and keeps any other that is in use. `built`
/// has the children that are there now.
pub(super) fn update(
    ui: &mut Ui,
    parent: WidgetId,
    columns: &RefCell<Columns>,
    mut places: Vec<usize>,
    built: Vec<(Slot, WidgetId)>,
    mut build: impl FnMut(&mut Ui, Slot) -> AnyView,
) -> Vec<(Slot, WidgetId, Outcome)> {
    let mut kept = Vec::new();
    for (slot, id) in built {
        let place = columns.borrow().place_of(slot.column);
        match place.filter(|place| places.contains(place) || ui.is_in_use(id)) {
            Some(place) => kept.push((place, slot, id)),
            None => ui.remove(id),
        }
    }
    if !kept.is_sorted_by_key(|&(place, ..)| place) {
        kept.sort_by_key(|&(place, ..)| place);
        for &(.., id) in &kept {
            ui.reparent(id, parent, usize::MAX);
        }
    }
    places.extend(kept.iter().map(|&(place, ..)| place));
    places.sort_unstable();
    places.dedup();
    let (slots, mut kept) = (columns.borrow().slots(&places), kept.into_iter().peekable());
    let children = slots.into_iter().enumerate().map(|(index, slot)| {
        match kept.next_if(|&(place, ..)| place == slot.place) {
            Some((_, old, id)) if old == slot => (slot, id, Outcome::Kept),
            Some((.., id)) => {
                ui.merge_style(id, &slot.shape.style().margin_start(slot.gap));
                ui.set_class(id, "frozen", slot.is_frozen);
                (slot, id, Outcome::Moved)
            }
            None => {
                let view = build(ui, slot);
                (slot, ui.insert(parent, index, view), Outcome::Built)
            }
        }
    });
    children.collect()
}
