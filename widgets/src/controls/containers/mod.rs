//! Widgets that hold others: scroll views, splitters, and virtual lists, tables and trees.

mod column;
mod divider;
mod editable;
mod heading;
mod heights;
mod keyed;
mod list;
mod list_indent;
mod list_moving;
mod list_row;
mod list_scrolling;
mod list_selecting;
mod scroll_view;
mod selection;
mod splitter;
mod table;
mod table_columns;
mod table_copying;
mod tree;

pub use column::TableColumn;
pub use editable::{EditableLabel, editable_label};
pub use keyed::KeyedRows;
pub use list::{VirtualList, VirtualListView, virtual_list};
pub use list_moving::RowsMoved;
pub use list_selecting::Activated;
pub use scroll_view::{ScrollView, scroll_view};
pub use selection::{Selection, SelectionMode};
pub use splitter::{Splitter, SplitterView, splitter};
pub use table::{Sort, Table, TableView, table};
pub use tree::{NodesMoved, Tree, TreeNodes, TreeView, tree_view};
