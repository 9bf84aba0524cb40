//! The conditions that a style can depend on.

use super::keywords;

/// A condition of a widget that has styles of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// The pointer is over it: `:hover`.
    Hover,
    /// It is held down: `:active`.
    Pressed,
    /// It takes the keys: `:focus`.
    Focus,
    /// It has the focus, and should show it: `:focus-visible`.
    FocusVisible,
    /// It or a descendant has the focus: `:focus-within`.
    FocusWithin,
    /// It takes no input: `:disabled`.
    Disabled,
    /// It is ticked or switched on: `:checked`.
    Checked,
    /// Its value is refused: `:invalid`.
    Invalid,
    /// Its popup or content is showing: `:open`.
    Open,
    /// It is a chosen row, tab or option: `:selected`.
    Selected,
    /// It would take what is being dragged over it: `:drop-target`.
    DropTarget,
    /// Its transitions start from this when it is first shown: `:starting`, or `@starting-style`.
    Starting,
    /// It has been removed, and stays in view until the motions that this starts end: `:leaving`.
    Leaving,
    /// It is what the user is dragging: `:dragged`.
    Dragged,
}

// Where a style has blocks for several states that hold, the later one here wins.
keywords! {
    impl State {
        Checked = "checked", Selected = "selected", Open = "open", Hover = "hover",
        FocusWithin = "focus-within", Focus = "focus", FocusVisible = "focus-visible",
        Invalid = "invalid", Pressed = "active", DropTarget = "drop-target", Dragged = "dragged",
        Disabled = "disabled",
        Starting = "starting", Leaving = "leaving",
    }
}

/// A set of [`State`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct States(u16);

impl States {
    pub fn has(self, state: State) -> bool {
        self.0 & 1 << state as u16 != 0
    }

    pub fn set(&mut self, state: State, on: bool) {
        self.0 = self.0 & !(1 << state as u16) | u16::from(on) << state as u16;
    }
}

/// Whether the theme is light or dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ColorScheme {
    /// Dark text on light panels.
    #[default]
    Light,
    /// Light text on dark panels.
    Dark,
}

keywords! { impl ColorScheme { Light = "light", Dark = "dark" } }
