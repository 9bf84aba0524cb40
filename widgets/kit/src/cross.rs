//! The sign on a button that closes something.

use cloisonne_core::View;
use cloisonne_widgets::authoring::{Part, part};

pub(crate) fn cross() -> View<Part> {
    part("cross").default_stylesheet(include_str!("cross.css"))
}
