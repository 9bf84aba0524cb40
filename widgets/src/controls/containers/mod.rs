//! Widgets that hold others: scroll views, splitters, and virtual lists and tables.

mod column;
mod divider;
mod heading;
mod heights;
mod list;
mod list_row;
mod list_scrolling;
mod list_selecting;
mod scroll_view;
mod selection;
mod splitter;
mod table;

pub use column::TableColumn;
pub use list::{VirtualList, VirtualListView, virtual_list};
pub use list_selecting::Activated;
pub use scroll_view::{ScrollView, scroll_view};
pub use selection::{Selection, SelectionMode};
pub use splitter::{Splitter, SplitterView, splitter};
pub use table::{Sort, Table, TableView, table};
