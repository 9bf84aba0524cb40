//! Selecting the rows of a virtual list, as WAI-ARIA's listbox and grid patterns describe.

use std::ops::Range;

use cloisonne_core::style::State;
use cloisonne_core::{Changed, Control, Cx, Event, Key, KeyPress, Modifiers, PointerButton};

use super::list::VirtualList;
use super::selection::{Selection, SelectionMode};

/// Emitted by a selectable list or table when the user double-clicks this row or presses Enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activated(pub usize);

#[derive(Default)]
pub(super) struct Selecting {
    pub mode: SelectionMode,
    selection: Selection,
    /// The row that keys act on and that Tab comes back to.
    pub cursor: Option<usize>,
    /// The row that Shift selects from.
    pivot: Option<usize>,
}

fn between(a: usize, b: usize) -> Range<usize> {
    a.min(b)..a.max(b) + 1
}

impl Control for VirtualList {
    type Value = Selection;

    fn set_value(&mut self, cx: &mut Cx<'_>, selection: Selection) {
        let state = &mut self.selecting;
        if selection != state.selection && state.mode != SelectionMode::None {
            let first = selection.first().and_then(|row| self.heights.nearest(row));
            (state.cursor, state.pivot) = (first.or(state.cursor), first);
            state.selection = selection;
            cx.request_layout();
        }
    }
}

impl VirtualList {
    /// The selected rows.
    pub fn value(&self) -> &Selection {
        &self.selecting.selection
    }

    /// Selects a row, shows it and gives it the focus, as the arrow keys would. Like them, it
    /// emits the new selection. In a list with no selection it only shows the row.
    pub fn go_to_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        match self.selecting.mode {
            SelectionMode::None => self.reveal_row(cx, row),
            _ => self.go_to(cx, row, Modifiers::NONE),
        }
        cx.request_layout();
    }

    /// Marks the selected rows, and makes one row the stop for Tab.
    pub(super) fn show_selection(&mut self, cx: &mut Cx<'_>) {
        let stop = self.selecting.cursor.unwrap_or_else(|| self.rows_in_view(cx).start);
        for (&number, &row) in &self.live {
            cx.ui().set_state(row, State::Selected, self.value().contains(number));
            cx.ui().update(row, |row, cx| row.set_tab_stop(cx, number == stop));
        }
    }

    /// Brings the cursor within the rows, with the focus if its row has just gone.
    pub(super) fn rows_changed(&mut self, cx: &mut Cx<'_>, had_focus: bool) {
        let Selecting { cursor, pivot, .. } = &mut self.selecting;
        for row in [&mut *cursor, pivot] {
            *row = row.and_then(|row| self.heights.nearest(row));
        }
        if let Some(number) = cursor.filter(|_| had_focus) {
            let row = self.row(cx, number);
            cx.ui().focus(row);
        }
    }

    /// Acts on an event of one row, and says whether it is used up.
    pub(super) fn row_event(&mut self, cx: &mut Cx<'_>, row: usize, event: &Event) -> bool {
        if self.selecting.mode == SelectionMode::None {
            return false;
        }
        self.selecting.cursor = Some(row);
        cx.request_layout();
        match event {
            Event::Key(press) => return self.row_key(cx, row, press),
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                self.choose(cx, row, pointer.modifiers);
                if pointer.clicks == 2 && pointer.modifiers == Modifiers::NONE {
                    self.emit(cx, Activated(row));
                }
            }
            // A context menu acts on the whole selection, if it is opened within it.
            Event::PointerDown(_) if !self.value().contains(row) => {
                self.choose(cx, row, Modifiers::NONE);
            }
            Event::Click => self.choose(cx, row, Modifiers::COMMAND),
            _ => {}
        }
        false
    }

    fn row_key(&mut self, cx: &mut Cx<'_>, row: usize, press: &KeyPress) -> bool {
        let KeyPress { key, modifiers, .. } = *press;
        if modifiers.without(Modifiers::SHIFT | Modifiers::COMMAND) != Modifiers::NONE {
            return false;
        }
        let multiple = self.selecting.mode == SelectionMode::Multiple;
        let page = self.rows_in_view(cx).len().saturating_sub(1).max(1);
        match key {
            Key::Up => self.go_to(cx, row.saturating_sub(1), modifiers),
            Key::Down => self.go_to(cx, row + 1, modifiers),
            Key::PageUp => self.go_to(cx, row.saturating_sub(page), modifiers),
            Key::PageDown => self.go_to(cx, row.saturating_add(page), modifiers),
            Key::Home => self.go_to(cx, 0, modifiers),
            Key::End => self.go_to(cx, usize::MAX, modifiers),
            Key::Space => self.choose(cx, row, modifiers | Modifiers::COMMAND),
            Key::Enter if modifiers == Modifiers::NONE => self.emit(cx, Activated(row)),
            Key::Char('a') if multiple && modifiers == Modifiers::COMMAND => {
                self.select(cx, self.heights.rows().into());
            }
            _ => return false,
        }
        true
    }

    fn go_to(&mut self, cx: &mut Cx<'_>, number: usize, modifiers: Modifiers) {
        let Some(number) = self.heights.nearest(number) else { return };
        let from = self.selecting.cursor.replace(number);
        self.selecting.pivot = self.selecting.pivot.or(from);
        // Control alone leaves the selection as it is, for Space to add to.
        if modifiers != Modifiers::COMMAND || self.selecting.mode != SelectionMode::Multiple {
            self.choose(cx, number, modifiers);
        }
        self.reveal_row(cx, number);
        let row = self.row(cx, number);
        cx.ui().focus(row);
    }

    /// Selects as a click on `row` does while `modifiers` are held.
    fn choose(&mut self, cx: &mut Cx<'_>, row: usize, modifiers: Modifiers) {
        let multiple = self.selecting.mode == SelectionMode::Multiple;
        let [extends, keeps] =
            [Modifiers::SHIFT, Modifiers::COMMAND].map(|key| multiple && modifiers.contains(key));
        let pivot = self.selecting.pivot.filter(|_| extends).unwrap_or(row);
        self.selecting.pivot = Some(pivot);
        let mut selection = if keeps { self.value().clone() } else { Selection::new() };
        if !extends && selection.contains(row) {
            selection.remove(between(row, row));
        } else {
            selection.insert(between(pivot, row));
        }
        self.select(cx, selection);
    }

    fn select(&mut self, cx: &mut Cx<'_>, mut selection: Selection) {
        let rows = self.heights.rows();
        selection.remove(0..rows.start);
        selection.remove(rows.end..usize::MAX);
        if selection != self.selecting.selection {
            self.selecting.selection = selection.clone();
            self.emit(cx, Changed(selection));
        }
    }

    fn emit<E: 'static>(&self, cx: &mut Cx<'_>, event: E) {
        let id = self.table.unwrap_or(cx.id());
        cx.ui().emit(id, event);
    }
}
