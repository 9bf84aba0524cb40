//! The fields that edit each kind of value in a cell.

use cloisonne_core::{Handle, Ui, View};
use cloisonne_widgets::controls::{TextInput, TextInputView, text_area, text_input};

use super::values::Values;
use super::{CellEditor, CellValue, Table};
use crate::combo_box;

/// The field for a cell's value, where `coming` will replace its text. To choose an option ends the edit.
pub(super) fn field_for(
    ui: &mut Ui,
    table: Handle<Table>,
    values: &Values,
    row: usize,
    coming: Option<&str>,
) -> View<TextInput> {
    let CellEditor::Choice(options) = &values.notation.editor else {
        let text = values.text(ui, row);
        // A field of one line would lose the line breaks of pasted text.
        let has_lines = coming.unwrap_or(&text).contains(['\n', '\r']);
        let field = if has_lines { text_area() } else { text_input().keep_pasted_cells_apart() };
        return field.initial_text(&text);
    };
    let first = match (values.read)(ui, row) {
        CellValue::Choice(index) => Some(index),
        _ => None,
    };
    let (chosen, options, notation) = (ui.signal(first), options.clone(), values.notation.clone());
    ui.watch(
        move |ui| chosen.get(ui),
        move |ui, now| {
            if now != first {
                ui.defer(move |ui| _ = ui.update(table, Table::end_edit));
            }
        },
    );
    combo_box(chosen, move |ui| {
        options.iter().map(|option| notation.option(ui, option)).enumerate().collect()
    })
}

/// Adds a calendar to the editor of a date. To pick a day ends the edit.
#[cfg(feature = "dates")]
pub(super) fn add_calendar(
    ui: &mut Ui,
    table: Handle<Table>,
    editor: cloisonne_core::WidgetId,
    field: Handle<TextInput>,
) {
    use cloisonne_core::{Action, Event, Widget};

    use crate::Date;
    use crate::date_picker::{calendar_button, conventions};

    let typed =
        move |ui: &Ui| conventions::of(ui.locale()).read(ui, &ui.widget(field)?.text()).ok();
    let choose = move |ui: &mut Ui, date| {
        let text = Action::SetText(conventions::of(ui.locale()).write(date));
        ui.focus(field);
        ui.update(field, |field, cx| field.event(cx, &Event::Action(text)));
        ui.defer(move |ui| _ = ui.update(table, Table::end_edit));
    };
    let button = ui.build(|ui| {
        let open = ui.signal(false);
        calendar_button(open, Date::MIN..=Date::MAX, None, typed, choose).class("ghost")
    });
    ui.insert(editor, usize::MAX, button);
}
