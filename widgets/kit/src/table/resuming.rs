//! Carries an open edit over a change of the columns, which may take its editor away.

use cloisonne_core::style::State;
use cloisonne_core::{Cx, Handle};
use cloisonne_widgets::authoring::ListRow;
use cloisonne_widgets::controls::TextInput;

use super::editing::Start;
use super::{CellAddress, CellsEdited, Table};

/// An edit, by what lasts: its row's widget, which follows a key, and its column's name.
pub(super) struct OpenEdit {
    row: Handle<ListRow>,
    column: String,
    /// `None` if the user has changed nothing.
    text: Option<String>,
    has_focus: bool,
}

impl Table {
    pub(super) fn note_open_edit(&mut self, cx: &mut Cx<'_>) -> Option<OpenEdit> {
        let field = self.open_field(cx)?;
        let (editing, ui) = (self.editing.as_ref()?, cx.ui());
        let text = ui.widget(field).map(TextInput::text);
        Some(OpenEdit {
            row: editing.row,
            column: self.shared.columns.borrow().names().swap_remove(editing.column),
            text: text.filter(|text| *text != editing.settled),
            has_focus: ui.has_state(field, State::Focus),
        })
    }

    /// This waits until the body has heard of any change to its rows.
    pub(super) fn resume_later(cx: &mut Cx<'_>, edit: Option<OpenEdit>) {
        let this = cx.id().typed::<Self>();
        if let Some(edit) = edit {
            cx.ui().defer(move |ui| _ = ui.update(this, |table, cx| table.resume(cx, edit)));
        }
    }

    /// The edit goes on if its column shows, and is committed if that is hidden.
    fn resume(&mut self, cx: &mut Cx<'_>, edit: OpenEdit) -> Option<()> {
        let (row, _) = cx.ui().widget(self.body?)?.built_rows().find(|own| own.1 == edit.row)?;
        let columns = self.shared.columns.borrow();
        let column = columns.names().iter().position(|name| *name == edit.column)?;
        let (is_shown, values) =
            (columns.place_of(column).is_some(), columns.all[column].values.clone()?);
        drop(columns);
        let cell = CellAddress { row, column };
        if !is_shown {
            self.close_editor(cx);
            let (locale, text) = (cx.ui().locale(), edit.text?);
            match values.edit(cx.ui(), locale, cell, &text) {
                Ok(change) => cx.emit(CellsEdited { cells: vec![change?] }),
                Err(message) => self.refuse(cx, super::EditRefused { cell: Some(cell), message }),
            }
        } else if self.open_field(cx).is_none() {
            let field = self.open_editor(cx, edit.text.map_or(Start::Nothing, Start::Resumed))?;
            if edit.has_focus {
                cx.ui().focus(field);
            }
        }
        Some(())
    }
}
