//! The builder methods of styles and views.

use std::rc::Rc;

use super::limits::{MAX_LIST, limited};
use super::*;
use crate::log_error;
use crate::style::motion::{Animation, Transition};

/// Typed setters for every style property. Each has the meaning of the CSS property that it names.
///
/// Plain numbers are logical pixels. Text properties, the cursor and visibility are inherited.
pub trait Styled: Sized {
    /// The style that the other methods add to.
    fn style_mut(&mut self) -> &mut Style;

    /// Adds all of `style`.
    fn styled(mut self, style: &Style) -> Self {
        self.style_mut().merge(style);
        self
    }

    /// Adds CSS declarations. Each one that is invalid is [logged](log_error), and the rest still
    /// apply. [`Style::parse`] returns the errors instead.
    #[track_caller]
    fn css(self, css: &str) -> Self {
        self.styled(&parse_or_log(css))
    }

    /// Adds a style that holds while the widget is in `state`.
    fn when_state(mut self, state: State, style: Style) -> Self {
        self.style_mut().push(Declaration::When(state, style));
        self
    }

    /// Adds a style for while the pointer is over the widget.
    fn hover(self, style: Style) -> Self {
        self.when_state(State::Hover, style)
    }

    /// Adds a style for while the widget is held down.
    fn pressed(self, style: Style) -> Self {
        self.when_state(State::Pressed, style)
    }

    /// Adds a style for while the widget shows that it has the focus.
    fn focus_visible(self, style: Style) -> Self {
        self.when_state(State::FocusVisible, style)
    }

    /// Adds a style for while the widget is disabled.
    fn disabled_style(self, style: Style) -> Self {
        self.when_state(State::Disabled, style)
    }

    /// Adds a style for while the widget is checked.
    fn checked_style(self, style: Style) -> Self {
        self.when_state(State::Checked, style)
    }

    /// Adds a style that the widget's transitions start from when it is first shown.
    fn starting_style(self, style: Style) -> Self {
        self.when_state(State::Starting, style)
    }

    /// Adds a style that the widget moves to once it is removed. Until its transitions and
    /// animations end it is still drawn and keeps its room, but is otherwise gone.
    fn leaving_style(self, style: Style) -> Self {
        self.when_state(State::Leaving, style)
    }

    typed_setters!();
}

impl Styled for Style {
    fn style_mut(&mut self) -> &mut Style {
        self
    }
}

#[track_caller]
fn parse_or_log(css: &str) -> Style {
    let ((style, errors), caller) = (Style::parse(css), std::panic::Location::caller());
    errors.iter().for_each(|error| log_error(format_args!("in the CSS at {caller}: {error}")));
    style
}
