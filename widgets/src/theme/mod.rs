//! The controls' part of the theme: rules that name only its tokens.
//!
//! Every rule ends in a control's type or class, so that a plain panel or label is tested against
//! only the two that come with the tokens. A part is always named with what holds it, so that an
//! app's own `thumb` or `track` widget is left alone.

use cloisonne_core::style::Stylesheet;

const RULES: &str = concat!(
    include_str!("buttons.css"),
    include_str!("inputs.css"),
    include_str!("overlays.css"),
    include_str!("lists.css"),
    include_str!("forms.css"),
    include_str!("motion.css"),
);

/// The rules of this crate's controls, which every theme starts with.
pub fn stylesheet() -> Stylesheet {
    Stylesheet::parse(RULES).0
}
