//! The larger controls of the Cloisonne UI toolkit: tables, trees, docks, pickers and more.
//!
//! Apps depend on `cloisonne`, which re-exports this crate. It uses only what any other crate of
//! controls can, and each control brings its own rules as a default stylesheet.

mod accordion;
mod background;
mod captions;
#[cfg(feature = "charts")]
mod chart;
mod color_picker;
mod commands;
mod cross;
#[cfg(feature = "dates")]
mod date_picker;
mod divider;
mod docking;
mod editable_label;
mod form_panel;
#[cfg(feature = "formats")]
mod formats;
mod gradient_editor;
mod line_numbers;
#[cfg(feature = "markdown")]
mod markdown;
mod popover;
mod progress;
mod sealed;
mod search;
mod small_boxes;
mod splitter;
mod table;
mod title_bar;
mod toast;
mod tree;

pub use accordion::{Accordion, AccordionView, Disclosure, accordion, disclosure};
pub use background::SpawnBlocking;
pub use captions::{CaptionsView, dialog_with_bound_title};
#[cfg(feature = "charts")]
pub use chart::{
    AxisTick, Chart, ChartAxis, ChartStats, ChartView, Points, Series, Viewport, chart,
};
pub use color_picker::{ColorPicker, color_picker};
pub use commands::{
    MenuBar, ToolBar, command_button, command_item, command_menu, menu_bar, tool_bar,
};
#[cfg(feature = "dates")]
pub use date_picker::{Date, DateError, DatePicker, DatePickerView, date_picker};
pub use docking::{
    Dock, DockLayout, DockLayoutError, DockView, TabBar, TabBarView, TabKey, TabPanel,
};
pub use docking::{dock, tab_bar, tab_panel};
pub use editable_label::{EditableLabel, editable_label};
pub use form_panel::{FormPanel, ValidatedView, form_panel, submit_button};
#[cfg(feature = "formats")]
pub use formats::{DateFormat, FormatError, NumberFormat, bidi_isolate};
#[cfg(feature = "formats")]
pub use formats::{NumberField, number_field};
pub use gradient_editor::{GradientEditor, gradient_editor};
pub use line_numbers::{NumberedText, line_numbers};
#[cfg(feature = "markdown")]
pub use markdown::{CodeBlock, Markdown, MarkdownView, markdown};
pub use popover::{Popover, popover};
pub use progress::{Progress, progress_bar, progress_ring};
pub use search::{Completion, CompletionView, combo_box, command_palette, completion};
pub use small_boxes::{avatar, badge, chip, removable_chip, skeleton};
pub use splitter::{Splitter, SplitterView, splitter};
pub use table::{CellAddress, CellEdit, CellEditor, CellValue, CellsEdited, CellsSelected};
pub use table::{ColumnLayout, ColumnLayoutError, EditRefused};
pub use table::{KeyedTable, Sort, Table, TableColumn, TableView, table};
pub use title_bar::{TitleBar, title_bar};
pub use toast::{Toast, Toasts};
pub use tree::{NodesMoved, Tree, TreeNodes, TreeView, tree_view};
