//! Dragging a list's selected rows to another place in it.

use cloisonne_core::{AnyView, Drag, DropTarget, DropZone, Handle, Ui, View};

use super::row::{ListRow, RowNumber};
use super::selection::{Selection, SelectionMode};
use super::{FindRows, VirtualList};
use crate::authoring::part;
use crate::label;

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
    /// Applies the move to `items`, where item 0 is row 0, and returns the moved items' new rows.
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

/// The rows that were selected when a drag began, whatever is selected since.
pub struct DraggedRows {
    /// The list that the rows belong to.
    pub list: Handle<VirtualList>,
    find: FindRows,
}

impl DraggedRows {
    /// Their numbers now, without those that have gone.
    pub fn rows(&self, ui: &Ui) -> Selection {
        let mut rows = (self.find)(ui);
        rows.keep_within(ui.widget(self.list).map_or(0..0, |list| list.heights.rows()));
        rows
    }
}

impl VirtualList {
    fn track_selection(&self) -> FindRows {
        let rows = self.value().clone();
        match &self.source {
            Some(source) => source.track(&rows),
            None => Box::new(move |_| rows.clone()),
        }
    }

    /// Lets the user drag rows elsewhere in the list, which then emits [`RowsMoved`].
    pub fn make_reorderable(&mut self) {
        self.is_reorderable = true;
        self.make_draggable();
    }

    /// Makes a press on a selected row keep the selection until release, so a drag can carry it
    /// all.
    pub fn make_draggable(&mut self) {
        self.selecting.drags = true;
        if self.selecting.mode == SelectionMode::None {
            self.selecting.mode = SelectionMode::Single;
        }
    }
}

/// Lets a row begin a drag of the selection, and calls `begun` when it does. The payload is
/// [`DraggedRows`]. Call [`VirtualList::make_draggable`] too.
pub fn dragging_the_selection(
    list: Handle<VirtualList>,
    mut row: View<ListRow>,
    begun: impl Fn(&mut Ui) + 'static,
) -> View<ListRow> {
    let number = row.widget_mut().number();
    row.draggable(move |ui| {
        let (count, find) = ui.update(list, |list, cx| {
            list.begin_drag(cx, number.get());
            (list.value().len(), list.track_selection())
        })?;
        begun(ui);
        let several = || -> AnyView { part("count").child(label(count.to_string())).any() };
        Some(
            (count > 1)
                .then(several)
                .into_iter()
                .fold(Drag::new(DraggedRows { list, find }), Drag::preview),
        )
    })
}

pub(super) fn reorderable(list: Handle<VirtualList>, mut row: View<ListRow>) -> View<ListRow> {
    let [asked, taken] = [&row.widget_mut().number(); 2].map(RowNumber::clone);
    let moved = move |ui: &Ui, dragged: &DraggedRows, row: &RowNumber, zone: DropZone| {
        let before = row.get() + usize::from(zone.is_after());
        let rows = (dragged.list == list).then(|| dragged.rows(ui))?;
        let mut runs = rows.ranges();
        let stays = runs.next().is_none_or(|run| (run.start..=run.end).contains(&before))
            && runs.next().is_none();
        drop(runs);
        (!stays).then_some(RowsMoved { rows, before })
    };
    let target = DropTarget::new(move |ui, dragged, zone| {
        moved(ui, dragged, &taken, zone)
            .and_then(|moved| ui.update(list, |list, cx| list.emit(cx, moved)));
    });
    let target = (target.zones([DropZone::Top, DropZone::Bottom]))
        .accepts(move |ui, dragged, zone| moved(ui, dragged, &asked, zone).is_some());
    dragging_the_selection(list, row, |_| {}).drop_target(target)
}
