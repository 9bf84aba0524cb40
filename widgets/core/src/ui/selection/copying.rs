//! Gives what is selected as plain text.

use super::walk::{self, Piece};
use super::{pieces, text_of};
use crate::log_error;
use crate::tree::{Role, Tree, WidgetId, WindowId};
use crate::ui::{Ui, dispatch, frame};

/// A copy builds each row that is out of view to read it, so it takes at most this many.
const MAX_UNBUILT: usize = 100_000;
/// The primary selection is set with no request, so it must not keep the user waiting.
const MAX_UNBUILT_UNASKED: usize = 200;

impl Ui {
    /// The text that the user has selected in a window, outside its fields. Each label gives a line,
    /// and so does each row of a table, with tabs between its cells.
    ///
    /// Rows of a virtual list that are out of view are built for a moment to be read. If there are
    /// more than 100,000, the result is empty, and an error is logged.
    pub fn selected_text(&mut self, window: WindowId) -> String {
        self.finish_layout();
        within_limit(self, window, MAX_UNBUILT).unwrap_or_else(|rows| {
            log_error(format_args!(
                "a selection of {rows} rows out of view cannot be copied: the limit is {MAX_UNBUILT}"
            ));
            String::new()
        })
    }

    /// All the text within a widget that the user could select, as it would be copied.
    pub fn selectable_text(&mut self, id: impl Into<WidgetId>) -> String {
        frame::restyle(self);
        let pieces = walk::within(self, id.into());
        joined(self, pieces)
    }
}

/// The selected text, or the number of rows to build if that is more than `most`.
fn within_limit(ui: &mut Ui, window: WindowId, most: usize) -> Result<String, usize> {
    let (mut pieces, mut rows) = (pieces(ui, window), 0);
    for piece in &mut pieces {
        if let Piece::Unbuilt(list, indices) = piece {
            indices.end = indices.end.min(child_count(ui, *list));
            rows += indices.len();
        }
    }
    if rows > most {
        return Err(rows);
    }
    // A selection that only touches a block at either end takes no line from it.
    let first = pieces.iter().position(|own| !own.is_empty()).unwrap_or(pieces.len());
    pieces.drain(..first);
    while pieces.pop_if(|last| last.is_empty()).is_some() {}
    Ok(joined(ui, pieces))
}

fn child_count(ui: &Ui, list: WidgetId) -> usize {
    ui.widgets.get(list).and_then(|own| own.widget.as_ref()).map_or(0, |own| own.virtual_children())
}

fn joined(ui: &mut Ui, pieces: Vec<Piece>) -> String {
    let (mut all, mut last) = (String::new(), None);
    let mut add = |text: &str, cell: Option<[WidgetId; 2]>| {
        match (last.replace(cell), cell) {
            (Some(Some([a, row])), Some([b, same_row])) if a != b && row == same_row => {
                all.push('\t')
            }
            (Some(_), _) => all.push('\n'),
            (None, _) => {}
        }
        // A line end within a cell would start another row in a spreadsheet.
        all.extend(text.chars().map(|own| if own == '\n' && cell.is_some() { ' ' } else { own }));
    };
    for piece in pieces {
        match piece {
            Piece::Text(id, bytes) => {
                let cell = cell_around(&ui.tree, id);
                text_of(ui, id).into_iter().for_each(|text| add(&text.spoken(bytes.clone()), cell));
            }
            Piece::Unbuilt(list, indices) => {
                for index in indices.start..indices.end.min(child_count(ui, list)) {
                    let text =
                        dispatch::with_widget(ui, list, |own, cx| own.text_of_child(cx, index));
                    text.filter(|text| !text.is_empty())
                        .into_iter()
                        .for_each(|text| add(&text, None));
                }
            }
        }
    }
    all
}

/// The table cell that a block is in, and that cell's row.
fn cell_around(tree: &Tree, id: WidgetId) -> Option<[WidgetId; 2]> {
    let role = |id: WidgetId| tree[id].extra.as_ref()?.role;
    let cell =
        tree.lineage(id).find(|&id| matches!(role(id), Some(Role::Cell | Role::ColumnHeader)))?;
    Some([cell, tree[cell].parent?])
}

/// Says whether there was anything to copy.
pub(super) fn copy(ui: &mut Ui, window: WindowId) -> bool {
    let text = ui.selected_text(window);
    if !text.is_empty() {
        ui.set_clipboard_text(&text);
    }
    !text.is_empty()
}

pub(super) fn offer_as_primary(ui: &mut Ui, window: WindowId) {
    if let Some(text) =
        within_limit(ui, window, MAX_UNBUILT_UNASKED).ok().filter(|own| !own.is_empty())
    {
        ui.set_primary_selection(&text);
    }
}
