//! Selecting the rows of a virtual list, as WAI-ARIA's listbox and grid patterns describe.

use std::collections::BTreeMap;
use std::ops::Range;

use cloisonne_core::style::State;
use cloisonne_core::{
    Changed, Control, Cx, EditAction, Event, Key, KeyPress, Modifiers, PointerButton,
};

use super::VirtualList;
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
    pub pivot: Option<usize>,
    /// Whether rows can be dragged. A press then keeps the selection around it until its release.
    pub drags: bool,
    /// Whether the release of this press selects its row alone.
    narrows: bool,
}

impl Selecting {
    /// Renumbers the cursor and pivot, and returns the cursor's row if that still exists. Otherwise
    /// the cursor moves to where its row was.
    pub fn renumber(&mut self, moved: &BTreeMap<usize, usize>) -> Option<usize> {
        let (cursor, follow) = (self.cursor, |row: Option<usize>| moved.get(&row?).copied());
        let after_the_last = |row| moved.range(..row).next_back().map_or(0, |(_, new)| new + 1);
        self.pivot = follow(self.pivot);
        self.cursor = follow(cursor).or(cursor.map(after_the_last));
        follow(cursor)
    }
}

fn between(a: usize, b: usize) -> Range<usize> {
    a.min(b)..a.max(b) + 1
}

impl Control for VirtualList {
    type Value = Selection;

    fn set_value(&mut self, cx: &mut Cx<'_>, selection: Selection) {
        if selection != self.selecting.selection && self.selecting.mode != SelectionMode::None {
            self.catch_up(cx);
            self.source.iter().for_each(|source| source.selected(cx.ui(), &selection));
            let state = &mut self.selecting;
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
    /// emits the new selection. In a list with no selection it only shows the row. It leaves the
    /// focus where it [may not take](cloisonne_core::Ui::may_take_focus) it from.
    pub fn go_to_row(&mut self, cx: &mut Cx<'_>, row: usize) {
        self.catch_up(cx);
        match self.selecting.mode {
            SelectionMode::None => self.show_row(cx, row),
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

    /// Shows the selection that the rows' source holds. The cursor goes to it if it is new.
    pub(super) fn take_selection(&mut self, cx: &mut Cx<'_>, selection: Selection, is_new: bool) {
        if let Some(first) = selection.first().filter(|_| is_new) {
            (self.selecting.cursor, self.selecting.pivot) = (Some(first), Some(first));
            self.show_row(cx, first);
            if self.has_focus_on_a_row(cx) {
                let row = self.row(cx, first);
                cx.ui().focus(row);
            }
        }
        if std::mem::replace(&mut self.selecting.selection, selection.clone()) != selection {
            self.emit(cx, Changed(selection));
        }
        self.offer_actions(cx);
        cx.request_layout();
    }

    fn has_focus_on_a_row(&self, cx: &mut Cx<'_>) -> bool {
        self.live.values().any(|&row| cx.ui().has_state(row, State::Focus))
    }

    fn offer_actions(&self, cx: &mut Cx<'_>) {
        let copies =
            self.delegate.as_ref().is_some_and(|own| own.copies_rows()) && !self.value().is_empty();
        let multiple = self.selecting.mode == SelectionMode::Multiple;
        let actions =
            [copies.then_some(EditAction::Copy), multiple.then_some(EditAction::SelectAll)];
        if self.has_focus_on_a_row(cx) {
            cx.offer_actions(actions.into_iter().flatten());
        }
    }

    /// Takes the rows that have gone out of the selection, and emits that. It waits, in case the app
    /// gives a selection of its own along with the rows.
    pub(super) fn trim_selection_soon(&self, cx: &mut Cx<'_>) {
        let this = cx.id().typed::<Self>();
        if !self.value().is_empty() {
            cx.ui().defer(move |ui| {
                _ = ui.update(this, |list, cx| list.select(cx, list.value().clone()))
            });
        }
    }

    /// Brings the cursor within the rows, with the focus if its row has just gone.
    pub(super) fn rows_changed(&mut self, cx: &mut Cx<'_>, had_focus: bool) {
        let start = self.heights.rows().start;
        for (&number, &row) in &self.live {
            cx.ui().update(row, |row, cx| row.set_place(cx, number, number - start));
        }
        self.scroll_to_anchor(cx);
        cx.request_layout();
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
                self.selecting.narrows = self.selecting.drags
                    && pointer.modifiers == Modifiers::NONE
                    && self.value().contains(row);
                if !self.selecting.narrows {
                    self.choose(cx, row, pointer.modifiers);
                }
                if pointer.clicks == 2 && pointer.modifiers == Modifiers::NONE {
                    self.emit(cx, Activated(row));
                }
            }
            // A context menu acts on the whole selection, if it is opened within it.
            Event::PointerDown(_) if !self.value().contains(row) => {
                self.choose(cx, row, Modifiers::NONE);
            }
            Event::Click => self.choose(cx, row, Modifiers::COMMAND),
            _ => self.offer_actions(cx),
        }
        false
    }

    /// A press on a row has ended as a click, and not as a drag.
    pub(super) fn end_press(&mut self, cx: &mut Cx<'_>, row: usize) {
        if std::mem::take(&mut self.selecting.narrows) {
            self.choose(cx, row, Modifiers::NONE);
        }
    }

    /// A drag carries the selection, so it must start within that.
    pub(super) fn begin_drag(&mut self, cx: &mut Cx<'_>, row: usize) {
        if !self.value().contains(row) {
            self.choose(cx, row, Modifiers::NONE);
        }
    }

    /// Selects every row if the list allows multiple selection, and says whether it does.
    pub(super) fn select_all(&mut self, cx: &mut Cx<'_>) -> bool {
        let multiple = self.selecting.mode == SelectionMode::Multiple;
        if multiple {
            self.select(cx, self.heights.rows().into());
        }
        multiple
    }

    fn row_key(&mut self, cx: &mut Cx<'_>, row: usize, press: &KeyPress) -> bool {
        let KeyPress { key, modifiers, .. } = *press;
        if modifiers.without(Modifiers::SHIFT | Modifiers::COMMAND) != Modifiers::NONE {
            return false;
        }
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
            Key::Char('a') if modifiers == Modifiers::COMMAND => return self.select_all(cx),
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
        self.show_row(cx, number);
        let row = self.row(cx, number);
        if cx.ui().may_take_focus(row) {
            cx.ui().focus(row);
        }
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
        selection.keep_within(self.heights.rows());
        if selection != self.selecting.selection {
            self.selecting.selection = selection.clone();
            self.source.iter().for_each(|source| source.selected(cx.ui(), &selection));
            self.offer_actions(cx);
            cx.request_layout();
            self.emit(cx, Changed(selection));
        }
    }

    pub(super) fn emit<E: 'static>(&self, cx: &mut Cx<'_>, event: E) {
        let id = self.delegate.as_ref().and_then(|own| own.emitter()).unwrap_or(cx.id());
        cx.ui().emit(id, event);
    }
}
