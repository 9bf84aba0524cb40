//! Fields that narrow a list as the user types: the combo box and the command palette.

mod combo_box;
mod folding;
mod matching;
mod palette;
mod suggestions;

pub use combo_box::combo_box;
pub use palette::command_palette;

static RULES: &str = include_str!("search.css");
