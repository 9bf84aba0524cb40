//! Tabs that come and go, the panes that hold them, and the pages that they show.

mod dock;
mod layout;
mod page;
mod pages;
mod saved;
mod tab;
mod tab_bar;
mod tab_panel;

pub use dock::{Dock, DockView, dock};
pub use layout::DockLayout;
pub use page::TabKey;
pub use saved::DockLayoutError;
pub use tab_bar::{TabBar, TabBarView, tab_bar};
pub use tab_panel::{TabPanel, tab_panel};

static RULES: &str = include_str!("docking.css");
