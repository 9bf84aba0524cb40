//! Fields that narrow a list as the user types: the combo box, the command palette and completion.

mod combo_box;
mod completion;
mod folding;
mod matching;
mod palette;
mod suggestions;
mod trigger;

pub use combo_box::combo_box;
pub use completion::{Completion, CompletionView, completion};
pub use palette::command_palette;

static RULES: &str = include_str!("search.css");
