//! The field that covers the cursor's cell while the user edits it.
//!
//! An editor is always in the cursor's cell, for the cursor cannot leave until the edit has ended.

use cloisonne_core::style::State;
use cloisonne_core::text::Locale;
use cloisonne_core::{
    Action, Cx, Event, FocusLeft, Handle, Key, Modifiers, View, Widget, WidgetId,
};
use cloisonne_widgets::authoring::{ListRow, OwnId, descendants};
use cloisonne_widgets::controls::TextInput;

use super::body::cells_of;
use super::cursor::{Block, Spot};
use super::field::field_for;
use super::values::Values;
use super::{CellAddress, CellsEdited, Table};
use crate::Popover;

pub(super) struct Editing {
    editor: WidgetId,
    pub field: Handle<TextInput>,
    values: Values,
    pub row: Handle<ListRow>,
    pub column: usize,
    /// The field's text when it opened or last committed. Text equal to this is not committed.
    pub settled: String,
    /// The locale that the field's text is written for, which may lag behind the UI's.
    locale: Locale,
}

/// The box around the field, which holds the draft and takes the keys that end the edit.
struct Editor {
    table: Handle<Table>,
    /// What gives the field its first text, until the field has had it.
    first: Option<Event>,
}

/// What takes the place of the cell's text in a new editor.
pub(super) enum Start {
    Nothing,
    Typed(String),
    /// What an input method is composing.
    Composed,
    /// The text of an earlier editor.
    Resumed(String),
}

impl Editor {
    fn follow_locale(&mut self, cx: &mut Cx<'_>, _: Locale) {
        let table = self.table;
        cx.ui().defer(move |ui| _ = ui.update(table, Table::follow_locale));
    }
}

impl Widget for Editor {
    fn name(&self) -> &'static str {
        "cell-editor"
    }

    /// A combo box opens its list at the first letter, and needs a width by then. Layout comes before
    /// any further input, so the letters stay in order.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, Some(first)) = (cx.id(), self.first.take()) else { return };
        if let Some(&field) = descendants::<TextInput>(cx.ui(), id).first() {
            cx.ui().update(field, |field, cx| field.event(cx, &first));
        }
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        // The table acts later, and so finds an editor gone whose row was being removed.
        let (id, table, ui) = (cx.id(), self.table, cx.ui());
        match event {
            Event::SettleDraft => return ui.defer(move |ui| _ = ui.update(table, Table::commit)),
            Event::DiscardDraft => {
                return ui.defer(move |ui| _ = ui.update(table, Table::close_editor));
            }
            Event::Key(press) if press.key == Key::Escape => {
                ui.defer(move |ui| _ = ui.update(table, Table::close_editor));
            }
            Event::Key(press) if (press.modifiers, press.key) == (Modifiers::ALT, Key::Down) => {
                let Some(&calendar) = descendants::<Popover>(ui, id).first() else { return };
                ui.click(calendar);
            }
            Event::Key(press) if press.modifiers.without(Modifiers::SHIFT) == Modifiers::NONE => {
                let by = if press.modifiers == Modifiers::SHIFT { -1 } else { 1 };
                let (down, across) = match press.key {
                    Key::Enter => (by, 0),
                    Key::Tab => (0, by),
                    Key::Up => (-1, 0),
                    Key::Down => (1, 0),
                    _ => return,
                };
                ui.defer(move |ui| {
                    _ = ui.update(table, |own, cx| own.end_and_step(cx, down, across))
                });
            }
            Event::PointerDown(_) => {}
            _ => return,
        }
        cx.handled();
    }
}

impl Table {
    /// Gives the focus to an editor on the cursor's cell, and says whether that is editable.
    pub(super) fn begin_edit(&mut self, cx: &mut Cx<'_>, start: Start) -> bool {
        let field = self.open_field(cx).or_else(|| self.open_editor(cx, start));
        field.inspect(|&field| cx.ui().focus_with_composition(field)).is_some()
    }

    pub(super) fn open_editor(
        &mut self,
        cx: &mut Cx<'_>,
        start: Start,
    ) -> Option<Handle<TextInput>> {
        let spot = self.selected(cx).filter(|_| cx.has_handler::<CellsEdited>())?.cursor;
        let columns = self.shared.columns.borrow();
        let (column, title) = (columns.index_at(spot.place), columns.at(spot.place).title.clone());
        let values = columns.at(spot.place).values.clone()?;
        drop(columns);
        self.move_cursor(cx, spot, None);
        let (this, ui) = (cx.id().typed::<Self>(), cx.ui());
        let (_, row) =
            ui.widget(self.body?)?.built_rows().find(|&(number, _)| number == spot.row)?;
        let (_, cell) = cells_of(ui, row).into_iter().find(|(slot, _)| slot.column == column)?;
        let (coming, first) = match start {
            Start::Nothing => (None, None),
            Start::Composed => (Some(String::new()), None),
            Start::Typed(text) => (Some(text.clone()), Some(Event::Text(text))),
            Start::Resumed(text) => {
                (Some(text.clone()), Some(Event::Action(Action::SetText(text))))
            }
        };
        let own = OwnId::default();
        let view = ui.build(|ui| {
            let field = own.of(field_for(ui, this, &values, spot.row, coming.as_deref()));
            View::new(Editor { table: this, first })
                .on(move |ui, FocusLeft| _ = ui.update(this, Self::end_edit))
                .bind(Editor::follow_locale, |ui| ui.locale())
                .child(field.bind_label(move |ui| title.shown(ui)))
        });
        let editor = ui.insert(cell, usize::MAX, view);
        let field = own.get()?.typed::<TextInput>();
        #[cfg(feature = "dates")]
        if values.notation.editor == super::CellEditor::Date {
            super::field::add_calendar(ui, this, editor, field);
        }
        ui.begin_draft(editor);
        let (settled, locale) = (ui.widget(field)?.text(), ui.locale());
        self.editing = Some(Editing { editor, field, values, row, column, settled, locale });
        ui.update(field, |field, cx| field.select(cx, 0..usize::MAX));
        Some(field)
    }

    /// The editor's field, unless there is none or it has gone with its cell.
    pub(super) fn open_field(&mut self, cx: &mut Cx<'_>) -> Option<Handle<TextInput>> {
        self.editing.take_if(|editing| !cx.ui().contains(editing.field));
        self.editing.as_ref().map(|editing| editing.field)
    }

    /// Emits the editor's value if it has changed, or else shows why its text is refused. It says
    /// whether the editor could now close with nothing lost.
    fn commit(&mut self, cx: &mut Cx<'_>) -> bool {
        let Some(field) = self.open_field(cx) else { return true };
        let (Some(selected), Some(editing)) = (self.selected(cx), &mut self.editing) else {
            return true;
        };
        let text = cx.ui().widget(field).map(TextInput::text).unwrap_or_default();
        if text == editing.settled {
            return true;
        }
        let cell = CellAddress { row: selected.cursor.row, column: editing.column };
        match editing.values.edit(cx.ui(), editing.locale, cell, &text) {
            Ok(edit) => {
                editing.settled = text;
                cx.ui().set_input_error(field, None);
                if let Some(edit) = edit {
                    cx.emit(CellsEdited { cells: vec![edit] });
                }
                true
            }
            Err(why) => {
                cx.ui().set_input_error(field, Some(why));
                cx.ui().end_draft(field);
                false
            }
        }
    }

    /// After a change of locale, a number or a date commits as it was meant. Text that was no value
    /// stays, and is read in the new locale.
    fn follow_locale(&mut self, cx: &mut Cx<'_>) {
        let locale = cx.ui().locale();
        let is_stale = |own: &Editing| own.locale != locale && own.values.notation.has_figures();
        if self.editing.as_ref().is_some_and(is_stale) && !self.end_edit(cx) {
            self.editing.iter_mut().for_each(|editing| editing.locale = locale);
            self.commit(cx);
        }
    }

    pub(super) fn close_editor(&mut self, cx: &mut Cx<'_>) {
        let (Some(editing), Some(body), ui) = (self.editing.take(), self.body, cx.ui()) else {
            return;
        };
        ui.end_draft(editing.editor);
        if ui.has_state(editing.editor, State::FocusWithin) {
            ui.focus_in_place(body);
        }
        ui.remove(editing.editor);
    }

    /// Commits and closes any editor, and says whether none is left.
    pub(super) fn end_edit(&mut self, cx: &mut Cx<'_>) -> bool {
        let is_valid = self.commit(cx);
        if is_valid {
            self.close_editor(cx);
        }
        is_valid
    }

    /// As [`Self::end_edit`], but it takes the user back to text that is refused.
    pub(super) fn leave_cell(&mut self, cx: &mut Cx<'_>) -> bool {
        let has_ended = self.end_edit(cx);
        if let Some(field) = self.open_field(cx) {
            cx.ui().focus(field);
        }
        has_ended
    }

    fn end_and_step(&mut self, cx: &mut Cx<'_>, down: isize, across: isize) {
        if self.end_edit(cx)
            && let Some(selected) = self.selected(cx)
        {
            let (Spot { row, place }, Block { rows, places }) = (selected.cursor, self.whole(cx));
            // A step across that leaves its row goes on in the next, or the next entry would replace this one.
            let to = match place.checked_add_signed(across).filter(|place| places.contains(place)) {
                Some(place) => Spot { row: row.saturating_add_signed(down), place },
                None => match row.checked_add_signed(across).filter(|row| rows.contains(row)) {
                    Some(row) => Spot { row, place: places.end - 1 - place },
                    None => selected.cursor,
                },
            };
            self.move_cursor(cx, to, None);
        }
    }
}
