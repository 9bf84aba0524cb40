//! Dragging a list's selected rows to another place in it.

use cloisonne_core::{AnyView, Drag, DropTarget, DropZone, Handle, Ui, View};

use super::super::label;
use super::super::part::part;
use super::list::VirtualList;
use super::list_row::{ListRow, Number};
use super::selection::{Selection, SelectionMode};

/// The user has dragged some rows of a list or table to another place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowsMoved {
    /// The rows, by the numbers that they still have.
    pub rows: Selection,
    /// They go before the row that has this number, which may be one past the last.
    pub before: usize,
}

impl RowsMoved {
    /// Moves the items, which are those of the rows from zero, and gives the rows that they now are.
    pub fn apply<T>(&self, items: &mut Vec<T>) -> Selection {
        let mut numbers = 0..;
        let is_moved = |_: &mut T| numbers.next().is_some_and(|row| self.rows.contains(row));
        let moved = Vec::from_iter(items.extract_if(.., is_moved));
        let at = (self.before - self.rows.iter().take_while(|&row| row < self.before).count())
            .min(items.len());
        let rows = at..at + moved.len();
        items.splice(at..at, moved);
        rows.into()
    }
}

/// The selected rows of this list.
pub(super) struct DraggedRows(pub Handle<VirtualList>);

impl VirtualList {
    pub(super) fn make_reorderable(&mut self) {
        (self.is_reorderable, self.selecting.drags) = (true, true);
        if self.selecting.mode == SelectionMode::None {
            self.selecting.mode = SelectionMode::Single;
        }
    }
}

/// Lets a row begin a drag of the selection.
pub(super) fn dragging_the_selection(
    list: Handle<VirtualList>,
    mut row: View<ListRow>,
) -> View<ListRow> {
    let number = row.widget_mut().number.clone();
    row.draggable(move |ui| {
        let count = ui.update(list, |list, cx| {
            list.begin_drag(cx, number.get());
            list.value().len()
        })?;
        let several = || -> AnyView { part("count").child(label(count.to_string())).any() };
        Some(
            (count > 1).then(several).into_iter().fold(Drag::new(DraggedRows(list)), Drag::preview),
        )
    })
}

pub(super) fn reorderable(list: Handle<VirtualList>, mut row: View<ListRow>) -> View<ListRow> {
    let [asked, taken] = [&row.widget_mut().number; 2].map(Number::clone);
    let moved = move |ui: &Ui, row: &Number, zone: DropZone| {
        let before = row.get() + usize::from(zone.is_after());
        let rows = ui.widget(list)?.value().clone();
        let mut runs = rows.ranges();
        let stays = runs.next().is_none_or(|run| (run.start..=run.end).contains(&before))
            && runs.next().is_none();
        drop(runs);
        (!stays).then_some(RowsMoved { rows, before })
    };
    let target = DropTarget::new(move |ui, _: &DraggedRows, zone| {
        moved(ui, &taken, zone).and_then(|moved| ui.update(list, |list, cx| list.emit(cx, moved)));
    });
    let target = (target.zones([DropZone::Top, DropZone::Bottom]))
        .accepts(move |ui, dragged, zone| dragged.0 == list && moved(ui, &asked, zone).is_some());
    dragging_the_selection(list, row).drop_target(target)
}
