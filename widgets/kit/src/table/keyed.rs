//! Tables whose rows are known by their items' keys.

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::style::Styled;
use cloisonne_core::{AnyView, Ui, View};
use cloisonne_widgets::controls::{KeyedRows, LabelView, text};

use super::values::Values;
use super::{CellEdit, CellEditor, CellValue, CellsEdited, Table, TableColumn};
use crate::editable_label;
use crate::sealed::Sealed;

/// Makes a table of [`KeyedRows`], and its columns.
pub trait KeyedTable<K>: Sealed {
    /// A [table](super::table()) of the rows, with columns that these rows have made.
    fn table(self, columns: impl IntoIterator<Item = TableColumn>) -> View<Table>;

    /// A column whose cells `build` makes from their row's key.
    fn column<V: Into<AnyView>>(
        self,
        title: impl Into<String>,
        build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> TableColumn;

    /// A column of one line of text a row, which follows the signals that `read` reads.
    fn text_column(
        self,
        title: impl Into<String>,
        read: impl Fn(&Ui, &K) -> String + 'static,
    ) -> TableColumn;

    /// A column of [text that the user can edit](editable_label). `commit` gets what they typed.
    fn editable_column(
        self,
        title: impl Into<String>,
        read: impl Fn(&Ui, &K) -> String + 'static,
        commit: impl Fn(&mut Ui, &K, &str) + 'static,
    ) -> TableColumn;

    /// A column of [values](TableColumn::values) that the user can type and paste over.
    fn value_column(
        self,
        title: impl Into<String>,
        editor: CellEditor,
        read: impl Fn(&Ui, &K) -> CellValue + 'static,
    ) -> TableColumn;

    /// An edit with keys in place of its row numbers. Call it before changing the data, which may
    /// renumber the rows.
    fn by_key(self, ui: &Ui, edit: &CellsEdited) -> CellsEdited<K>;
}

impl<K> Sealed for KeyedRows<K> {}

impl<K: Clone + Eq + Hash + 'static> KeyedTable<K> for KeyedRows<K> {
    #[track_caller]
    fn table(self, columns: impl IntoIterator<Item = TableColumn>) -> View<Table> {
        Table::view(columns, Some(Box::new(move |body| self.feed(body))))
            .bind(Table::set_row_count, move |ui| self.count(ui))
    }

    fn column<V: Into<AnyView>>(
        self,
        title: impl Into<String>,
        mut build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> TableColumn {
        TableColumn::new(title, move |ui, row| self.key(ui, row).map(|key| build(ui, &key)))
    }

    fn text_column(
        self,
        title: impl Into<String>,
        read: impl Fn(&Ui, &K) -> String + 'static,
    ) -> TableColumn {
        copied_column(self, title, read, |read, _| text(read).ellipsis().min_width(0).any())
    }

    fn editable_column(
        self,
        title: impl Into<String>,
        read: impl Fn(&Ui, &K) -> String + 'static,
        commit: impl Fn(&mut Ui, &K, &str) + 'static,
    ) -> TableColumn {
        let commit = Rc::new(commit);
        copied_column(self, title, read, move |read, key| {
            let commit = commit.clone();
            let commit = move |ui: &mut Ui, text: &str| {
                if self.contains(ui, &key) {
                    commit(ui, &key, text);
                }
            };
            editable_label(read, commit).any()
        })
    }

    fn value_column(
        self,
        title: impl Into<String>,
        editor: CellEditor,
        read: impl Fn(&Ui, &K) -> CellValue + 'static,
    ) -> TableColumn {
        let read = Rc::new(read);
        let by_number = read.clone();
        let values = Values::new(editor, move |ui, row| {
            self.key(ui, row).map_or(CellValue::Empty, |key| by_number(ui, &key))
        });
        let notation = values.notation.clone();
        let column = self.column(title, move |_, key| {
            let (own, read, key) = (notation.clone(), read.clone(), key.clone());
            notation.dress(text(move |ui| own.format(ui, &read(ui, &key))).ellipsis().min_width(0))
        });
        column.with_values(values)
    }

    fn by_key(self, ui: &Ui, edit: &CellsEdited) -> CellsEdited<K> {
        let keyed = edit.cells.iter().cloned().filter_map(|CellEdit { row, column, old, new }| {
            Some(CellEdit { row: self.key(ui, row)?, column, old, new })
        });
        CellsEdited { cells: keyed.collect() }
    }
}

fn copied_column<K: Clone + Eq + Hash + 'static>(
    rows: KeyedRows<K>,
    title: impl Into<String>,
    read: impl Fn(&Ui, &K) -> String + 'static,
    cell: impl Fn(Box<dyn Fn(&Ui) -> String>, K) -> AnyView + 'static,
) -> TableColumn {
    let read = Rc::new(read);
    let copied = read.clone();
    let column = rows.column(title, move |_, key| {
        let (read, own) = (read.clone(), key.clone());
        cell(Box::new(move |ui| read(ui, &own)), key.clone())
    });
    column
        .copied_as(move |ui, row| rows.key(ui, row).map(|key| copied(ui, &key)).unwrap_or_default())
}
