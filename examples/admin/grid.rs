//! The grid of orders, with its filter and its history.

use cloisonne::prelude::*;

use super::orders::{Book, EUROS, ITEMS, PIECES, STATUSES};
use super::words;

pub fn orders(ui: &mut Ui, book: Book) -> View<Panel> {
    let (sort, layout) = (ui.signal(None::<Sort>), ui.signal(ColumnLayout::new()));
    let rows = KeyedRows::new(ui, move |ui| listed(ui, book, sort.get(ui)));
    let choice = |options: [&str; 4]| CellEditor::Choice(options.map(String::from).into());
    let editable = |column: usize, title, editor| {
        let read = move |ui: &Ui, &id: &usize| book.orders.read(ui)[id].0[column].clone();
        rows.value_column(title, editor, read).check(|ui, value| match value {
            CellValue::Empty => Err(ui.translate("This is needed")),
            _ => Ok(()),
        })
    };
    let total = move |ui: &Ui, &id: &usize| EUROS.format(ui, book.orders.read(ui)[id].total());
    let columns = [
        editable(0, "Customer", CellEditor::Text).width(170).grow(1.0),
        editable(1, "Item", choice(ITEMS)).width(100),
        editable(2, "Status", choice(STATUSES))
            .cell(move |ui, row| rows.key(ui, row).map(|id| status(book, id))),
        editable(3, "Date", CellEditor::Date).width(130),
        editable(4, "Quantity", CellEditor::Formatted(PIECES, 1.0..=9999.0)).width(104),
        editable(5, "Price", CellEditor::Formatted(EUROS, 0.0..=1e5)),
        rows.text_column("Total", total).align_right(),
    ];
    let history = ui.signal(Vec::new());
    let apply = move |ui: &mut Ui, edit: CellsEdited| {
        for cell in edit.cells {
            book.orders.write(ui)[cell.row].0[cell.column] = cell.new;
        }
    };
    let undo = Command::new("Undo", move |ui| {
        history.write(ui).pop().into_iter().for_each(|edit| apply(ui, edit))
    })
    .translated()
    .keys(Shortcut::command('z'))
    .enabled(move |ui| !history.read(ui).is_empty());
    let table = (rows.table(columns.map(|column| column.translated().sortable())))
        .bind_label(|ui| ui.translate("Orders"))
        .frozen_columns(1)
        .sorted_by(sort)
        .column_layout(layout)
        .on_edit(move |ui, edit| {
            let edit = rows.by_key(ui, edit);
            history.write(ui).push(edit.inverse());
            apply(ui, edit);
        });
    let period = move |_: &mut Ui| {
        removable_chip(words("Period in view"), move |ui| book.viewport.set(ui, Viewport::All))
    };
    let bar = (row().class("bar").child(words("Order book").class("heading").role(Role::Heading)))
        .child(badge(text(move |ui| PIECES.format(ui, rows.count(ui) as f64))))
        .child_if(move |ui| book.viewport.get(ui) != Viewport::All, period)
        .child(command_button(&undo));
    let loading = |_: &mut Ui| column().class("loading").children([(); 6].map(|()| skeleton()));
    (column().class("card").class("book").child(bar).child(table))
        .child_if(move |ui| book.orders.read(ui).is_empty(), loading)
        .commands([undo])
}

/// The numbers of the orders in the period, with the newest first among equals.
fn listed(ui: &Ui, book: Book, sort: Option<Sort>) -> Vec<usize> {
    let (orders, period) = (book.orders.read(ui), book.period.get(ui));
    let mut ids =
        Vec::from_iter((0..orders.len()).rev().filter(|&id| period.contains(&orders[id].day())));
    let Some(Sort { column, order }) = sort else { return ids };
    ids.sort_by(|&a, &b| {
        let [a, b] =
            if order == SortOrder::Ascending { [a, b] } else { [b, a] }.map(|id| &orders[id]);
        match (a.0.get(column), b.0.get(column)) {
            (Some(CellValue::Text(a)), Some(CellValue::Text(b))) => a.cmp(b),
            (Some(_), _) => a.number(column).total_cmp(&b.number(column)),
            (None, _) => a.total().total_cmp(&b.total()),
        }
    });
    ids
}

fn status(book: Book, id: usize) -> AnyView {
    let status = move |ui: &Ui| book.orders.read(ui)[id].number(2) as usize;
    let shown = badge(text(move |ui| ui.translate(STATUSES[status(ui)])));
    let tones = ["accent", "warning", "success", "danger"].into_iter().enumerate();
    tones.fold(shown, |shown, (at, tone)| shown.class_if(tone, move |ui| status(ui) == at)).any()
}
