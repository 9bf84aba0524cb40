//! Copying, pasting and clearing a range of cells. A change is checked whole before any of it is emitted.

use cloisonne_core::{Cx, EditAction, Ui};
use cloisonne_widgets::authoring::{message, part};
use cloisonne_widgets::controls::label;

use super::columns::Columns;
use super::copying::{block_as_text, read_rows};
use super::cursor::{Block, Selected, Spot};
use super::{CellAddress, CellEdit, CellsEdited, EditRefused, Table};

/// At most this many cells are copied, pasted or cleared at once.
const MAX_CELLS: usize = 1_000_000;

/// At most this much text is pasted at once, counting each cell that one text fills.
const MAX_MEBIBYTES: usize = 64;

fn check_bytes(ui: &Ui, bytes: usize) -> Result<(), EditRefused> {
    if bytes <= MAX_MEBIBYTES << 20 {
        return Ok(());
    }
    let message = message(ui, "That is more than {} MiB of text", &MAX_MEBIBYTES.to_string());
    Err(EditRefused { cell: None, message })
}

fn too_many(ui: &Ui) -> EditRefused {
    EditRefused {
        cell: None,
        message: message(ui, "That is more than {} cells", &MAX_CELLS.to_string()),
    }
}

impl Block {
    fn check_size(&self, ui: &Ui) -> Result<(), EditRefused> {
        let count = self.rows.len().saturating_mul(self.places.len());
        if count > MAX_CELLS { Err(too_many(ui)) } else { Ok(()) }
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.rows.clone().flat_map(|row| self.places.clone().map(move |place| Spot { row, place }))
    }

    fn corners(&self) -> [Spot; 2] {
        let last = Spot { row: self.rows.end - 1, place: self.places.end - 1 };
        [Spot { row: self.rows.start, place: self.places.start }, last]
    }
}

/// The changes that these texts would make, or the first cell that refuses its text. Messages count
/// rows from 1, which stands for `first_row`.
fn edits<'a>(
    ui: &Ui,
    columns: &Columns,
    first_row: usize,
    texts: impl Iterator<Item = (Spot, &'a str)>,
) -> Result<Vec<CellEdit>, EditRefused> {
    let mut cells = Vec::new();
    for (Spot { row, place }, text) in texts {
        let (column, cell) =
            (columns.at(place), CellAddress { row, column: columns.index_at(place) });
        let edit = match &column.values {
            Some(values) => values.edit(ui, ui.locale(), cell, text),
            None => Err(ui.translate("This cell cannot be changed")),
        };
        cells.extend(edit.map_err(|why| {
            let row = message(ui, "Row {}", &(row - first_row + 1).to_string());
            EditRefused {
                cell: Some(cell),
                message: format!("{row}, {}: {why}", column.title.shown(ui)),
            }
        })?);
    }
    Ok(cells)
}

/// The block that pasted text covers, and the changes that it would make.
fn pasted(
    ui: &Ui,
    columns: &Columns,
    whole: &Block,
    range: Block,
    text: &str,
) -> Result<(Block, Vec<CellEdit>), EditRefused> {
    check_bytes(ui, text.len())?;
    let rows = read_rows(text, MAX_CELLS).ok_or_else(|| too_many(ui))?;
    if let [row] = &rows[..]
        && let [only] = &row[..]
    {
        range.check_size(ui)?;
        check_bytes(ui, only.len().saturating_mul(range.rows.len() * range.places.len()))?;
        let texts = range.spots().map(|spot| (spot, only.as_str()));
        let cells = edits(ui, columns, whole.rows.start, texts)?;
        return Ok((range, cells));
    }
    let (top, start) = (range.rows.start, range.places.start);
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if rows.len() > whole.rows.end - top || width > whole.places.end - start {
        let size = format!("{} × {width}", rows.len());
        return Err(EditRefused {
            cell: None,
            message: message(ui, "{} cells do not fit here", &size),
        });
    }
    let texts = rows.iter().zip(top..).flat_map(|(texts, row)| {
        texts.iter().zip(start..).map(move |(text, place)| (Spot { row, place }, text.as_str()))
    });
    let cells = edits(ui, columns, whole.rows.start, texts)?;
    Ok((Block { rows: top..top + rows.len(), places: start..start + width }, cells))
}

impl Table {
    /// Carries out an edit command, and says whether it is one for the range.
    pub(super) fn perform(&mut self, cx: &mut Cx<'_>, action: EditAction) -> bool {
        let (None, Some(selected)) = (self.open_field(cx), self.selected(cx)) else { return false };
        let is_editable = cx.has_handler::<CellsEdited>();
        match action {
            EditAction::SelectAll => {
                let corners = self.whole(cx).corners();
                self.select(cx, Selected { corners, ..selected });
                self.announce_range(cx);
            }
            EditAction::Copy => _ = self.copy(cx, &selected.block()),
            EditAction::Cut if is_editable => {
                _ = self.copy(cx, &selected.block()) && self.clear(cx)
            }
            EditAction::Paste if is_editable => {
                if let Some(text) = cx.text_to_paste() {
                    self.paste(cx, &text);
                }
            }
            _ => return false,
        }
        true
    }

    /// Says whether the block could be copied.
    fn copy(&mut self, cx: &mut Cx<'_>, block: &Block) -> bool {
        if let Err(refusal) = block.check_size(cx.ui()) {
            self.refuse(cx, refusal);
            return false;
        }
        let text = block_as_text(cx.ui(), &self.shared.columns.borrow(), block);
        cx.ui().set_clipboard_text(&text);
        true
    }

    /// The range, if the user may change it now.
    fn editable_range(&mut self, cx: &mut Cx<'_>) -> Option<Selected> {
        let is_editable = cx.has_handler::<CellsEdited>() && self.open_field(cx).is_none();
        self.selected(cx).filter(|_| is_editable)
    }

    /// Pastes from the range's first cell, and selects what that covers. It says whether the table
    /// takes pastes.
    pub(super) fn paste(&mut self, cx: &mut Cx<'_>, text: &str) -> bool {
        let Some(selected) = self.editable_range(cx) else { return false };
        let whole = self.whole(cx);
        let outcome =
            pasted(cx.ui(), &self.shared.columns.borrow(), &whole, selected.block(), text);
        match outcome {
            Ok((block, cells)) => {
                let [first, last] = block.corners();
                self.move_cursor(cx, first, Some(last));
                self.apply(cx, cells);
            }
            Err(refusal) => self.refuse(cx, refusal),
        }
        true
    }

    /// Empties those cells of the range that can be edited. It says whether the table takes edits.
    pub(super) fn clear(&mut self, cx: &mut Cx<'_>) -> bool {
        let Some(block) = self.editable_range(cx).map(Selected::block) else { return false };
        let (first_row, ui) = (self.whole(cx).rows.start, &*cx.ui());
        let outcome = block.check_size(ui).and_then(|()| {
            let columns = self.shared.columns.borrow();
            let spots = block.spots().filter(|spot| columns.at(spot.place).values.is_some());
            edits(ui, &columns, first_row, spots.map(|spot| (spot, "")))
        });
        match outcome {
            Ok(cells) => self.apply(cx, cells),
            Err(refusal) => self.refuse(cx, refusal),
        }
        true
    }

    fn apply(&mut self, cx: &mut Cx<'_>, cells: Vec<CellEdit>) {
        self.clear_refusal(cx);
        if !cells.is_empty() {
            cx.emit(CellsEdited { cells });
        }
    }

    /// Tells the user and the app why nothing has changed.
    pub(super) fn refuse(&mut self, cx: &mut Cx<'_>, refusal: EditRefused) {
        self.clear_refusal(cx);
        let (id, note) = (cx.id(), part("table-message").child(label(refusal.message.as_str())));
        self.refusal = Some(cx.ui().append(id, note).id());
        cx.ui().announce(refusal.message.as_str());
        cx.emit(refusal);
    }

    pub(super) fn clear_refusal(&mut self, cx: &mut Cx<'_>) {
        if let Some(note) = self.refusal.take() {
            cx.ui().remove(note);
        }
    }
}
