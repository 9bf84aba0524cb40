//! The controls' part of the theme: rules that name only its tokens.
//!
//! Every rule ends in a control's type or class, so that a plain panel or label is tested against
//! only the two that come with the tokens. A part is always named with what holds it, so that an
//! app's own `knob` or `track` widget is left alone.

#[cfg(test)]
mod tests;

use cloisonne_core::style::Stylesheet;

const RULES: &[&str] = &[
    include_str!("buttons.css"),
    include_str!("inputs.css"),
    include_str!("overlays.css"),
    include_str!("containers.css"),
    include_str!("editors.css"),
    include_str!("commands.css"),
    include_str!("docking.css"),
    include_str!("forms.css"),
    include_str!("documents.css"),
    include_str!("motion.css"),
];

pub(crate) fn rules() -> Stylesheet {
    Stylesheet::parse(&RULES.concat()).0
}
