//! Tabs that come and go, and the panes that hold them.

mod dock;
mod layout;
mod saved;
mod tab;
mod tab_bar;

pub use dock::{Dock, DockView, dock};
pub use layout::DockLayout;
pub use saved::DockLayoutError;
pub use tab_bar::{TabBar, TabBarView, tab_bar};
