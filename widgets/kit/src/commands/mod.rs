//! The controls that show commands: their menus, the menu bar, buttons and the tool bar.

mod menu;
mod menu_bar;
mod tool_bar;

pub use menu::{command_item, command_menu};
pub use menu_bar::{MenuBar, menu_bar};
pub use tool_bar::{ToolBar, command_button, tool_bar};

static RULES: &str = include_str!("commands.css");
