//! What the standard controls are made of, for writing more of them.

mod part;
mod roving;
mod type_ahead;

pub use part::{OwnId, Part, ancestor, chevron, descendants, find_part, part, translated_label};
pub use roving::{back_and_on, item_for, rove, tab_stop_if};
pub use type_ahead::TypeAhead;

pub use crate::list::dragging_the_selection;
pub use crate::list::{DraggedRows, ListDelegate, ListRow, Nesting, RowNumber};
pub use crate::number_input::{NumberNotation, Plain, Spin, spin};
pub use crate::overlays::{
    ItemKind, MenuBuilder, MenuStart, OpenMenu, decorated_item, mnemonic_label,
};
pub use crate::text_input::{
    Field, FieldOutcome, Notation, Refusal, ValueField, message, one_line, value_field,
};
