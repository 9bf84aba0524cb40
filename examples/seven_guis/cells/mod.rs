//! A spreadsheet made from a table. Double-click a cell, press Enter or just type to edit it.

mod formula;
mod sheet;

use cloisonne::prelude::*;
use cloisonne::{Blurred, Event};
use sheet::{Address, COLUMNS, ROWS, Sheet, Value};

const SAMPLE: [[&str; 4]; 5] = [
    ["Item", "Price", "Count", "Cost"],
    ["Copper", "12.5", "4", "=B1*C1"],
    ["Enamel", "7.2", "10", "=B2*C2"],
    ["Wire", "0.8", "25", "=B3*C3"],
    ["Total", "", "=SUM(C1:C3)", "=SUM(D1:D3)"],
];

#[derive(Clone, Copy)]
struct Cells {
    sheet: Signal<Sheet>,
    /// A signal for each cell, row by row, so that a change wakes only the cells that it reaches.
    shown: Signal<Vec<Signal<Shown>>>,
    /// The table keeps the cursor's row, as its selection.
    row: Signal<Selection>,
    column: Signal<usize>,
    editing: Signal<Option<Address>>,
    draft: Signal<String>,
}

#[derive(Default, PartialEq)]
struct Shown {
    text: String,
    value: Value,
}

impl Cells {
    fn new(ui: &mut Ui) -> Self {
        let shown = (0..ROWS * COLUMNS).map(|_| ui.signal(Shown::default())).collect();
        Self {
            sheet: ui.signal(Sheet::default()),
            shown: ui.signal(shown),
            row: ui.signal(Selection::from(0..1)),
            column: ui.signal(0),
            editing: ui.signal(None),
            draft: ui.signal(String::new()),
        }
    }

    fn shown(self, ui: &Ui, at: Address) -> Signal<Shown> {
        self.shown.read(ui)[at.row * COLUMNS + at.column]
    }

    fn cursor(self, ui: &Ui) -> Address {
        Address { column: self.column.get(ui), row: self.row.read(ui).first().unwrap_or(0) }
    }

    fn source(self, ui: &Ui) -> String {
        self.sheet.read(ui).source(self.cursor(ui)).into()
    }

    fn set(self, ui: &mut Ui, at: Address, source: &str) {
        for at in self.sheet.write(ui).set(at, source) {
            let sheet = self.sheet.read(ui);
            let shown = Shown { text: sheet.text(at), value: sheet.value(at) };
            self.shown(ui, at).set(ui, shown);
        }
    }

    fn edit(self, ui: &mut Ui, draft: String) {
        if self.editing.get(ui).is_none() {
            self.draft.set(ui, draft);
            self.editing.set(ui, Some(self.cursor(ui)));
        }
    }

    fn commit(self, ui: &mut Ui) {
        if let Some(at) = self.editing.write(ui).take() {
            self.set(ui, at, &self.draft.get(ui));
        }
    }

    fn step(self, ui: &mut Ui, by: isize) {
        self.column.set(ui, self.column.get(ui).saturating_add_signed(by).min(COLUMNS - 1));
    }
}

pub fn cells(ui: &mut Ui) -> View<Panel> {
    let cells = Cells::new(ui);
    for (row, sources) in SAMPLE.iter().enumerate() {
        for (column, source) in sources.iter().enumerate() {
            cells.set(ui, Address { column, row }, source);
        }
    }
    let number = |_: &mut Ui, row: usize| label(row.to_string()).css("color: var(--text-muted)");
    let lettered = (0..COLUMNS).map(|column| {
        let build = move |ui: &mut Ui, row| cell(ui, cells, Address { column, row });
        TableColumn::new(Address::letter(column), build).width(104)
    });
    let columns = [TableColumn::new("", number).width(44).align_end()].into_iter().chain(lettered);
    let grid = table(|_| 0..ROWS, columns)
        .id("sheet")
        .label("Sheet")
        .grow(1.0)
        .selection_mode(SelectionMode::Single)
        .value(cells.row)
        .on(move |ui, Activated(_)| cells.edit(ui, cells.source(ui)))
        .on_event(move |cx, event| {
            if let Event::Text(typed) = event {
                cells.edit(cx.ui(), typed.clone());
            }
        })
        .shortcut(Key::Left, move |ui| cells.step(ui, -1))
        .shortcut(Key::Right, move |ui| cells.step(ui, 1))
        .shortcut(Key::Delete, move |ui| cells.set(ui, cells.cursor(ui), ""));
    let bar = row()
        .gap(12)
        .child(text(move |ui| cells.cursor(ui).to_string()).width(32).font_weight(700))
        .child(text(move |ui| cells.source(ui)).id("source").ellipsis());
    column().css("flex: 1; gap: 12px; min-height: 0").child(bar).child(grid)
}

fn cell(ui: &mut Ui, cells: Cells, at: Address) -> View<Panel> {
    let shown = cells.shown(ui, at);
    let look = move |ui: &Ui| {
        let (align, color) = match shown.read(ui).value {
            Value::Number(Ok(_)) => (TextAlign::End, ColorValue::CURRENT),
            Value::Number(Err(_)) => (TextAlign::End, ColorValue::var("--danger-text")),
            _ => (TextAlign::Start, ColorValue::CURRENT),
        };
        Style::new().text_align(align).color(color)
    };
    let value = text(move |ui| shown.read(ui).text.clone()).ellipsis().bind_style(look);
    let cover = || Style::new().position(Position::Absolute).inset(0);
    let frame = move |_: &mut Ui| {
        let frame = panel().styled(&cover()).border(2, ColorValue::var("--accent"));
        frame.on_mount(|ui, frame| ui.reveal(frame))
    };
    panel()
        .id(at.to_string())
        .styled(&cover())
        .css("align-items: center; padding: 0 8px; border-right: 1px solid var(--border)")
        .child(value.grow(1.0))
        .child_if(move |ui| cells.cursor(ui) == at, frame)
        .child_if(
            move |ui| cells.editing.get(ui) == Some(at),
            move |_| editor(cells, at).styled(&cover()),
        )
        .on_event(move |cx, event| {
            if let Event::PointerDown(_) = event {
                cells.column.set(cx.ui(), at.column);
            }
        })
}

fn editor(cells: Cells, at: Address) -> View<TextInput> {
    let return_to = |ui: &mut Ui, row| {
        if let Some(table) = ui.find("sheet") {
            ui.update(table.typed::<Table>(), |table, cx| table.go_to_row(cx, row));
        }
    };
    text_input()
        .label(at.to_string())
        .css("width: auto; height: auto; min-height: 0; padding: 0 8px; border-radius: 0")
        .value(cells.draft)
        .autofocus()
        .on(move |ui, Blurred| cells.commit(ui))
        .on_submit(move |ui, _| return_to(ui, at.row + 1))
        .shortcut(Key::Escape, move |ui| {
            cells.editing.set(ui, None);
            return_to(ui, at.row);
        })
}
