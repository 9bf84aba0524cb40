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
    /// It is a field that shows its hint, having no text: `:placeholder-shown`.
    PlaceholderShown,
    /// It is neither on nor off, or its progress is unknown: `:indeterminate`.
    Indeterminate,
    /// Its number has limits, and is within them: `:in-range`.
    InRange,
    /// Its number is beyond its limits: `:out-of-range`.
    OutOfRange,
    /// It is a modal popup: `:modal`.
    Modal,
    /// It is a popup that is not modal: `:popover-open`.
    PopoverOpen,
    /// Its text is the user's to change: `:editable`. It is `:read-write` unless it is disabled,
    /// and every other widget is `:read-only`.
    Editable,
    /// It holds a value that could be refused: `:validated`. It is `:valid` unless it is invalid or
    /// disabled. Setting [`State::Invalid`], on or off, puts a widget in this state.
    Validated,
    /// The user has changed its value: `:edited`. It is `:user-valid` while it is `:valid`.
    Edited,
    /// It has an error that the user has not been shown yet: `:incomplete`. A
    /// [`Form`](crate::Form) counts it as invalid.
    Incomplete,
}

// Where a style has blocks for several states that hold, the later one here wins.
keywords! {
    impl State {
        Editable = "editable", Validated = "validated", Edited = "edited", Modal = "modal",
        Incomplete = "incomplete",
        PopoverOpen = "popover-open", PlaceholderShown = "placeholder-shown", InRange = "in-range",
        OutOfRange = "out-of-range", Indeterminate = "indeterminate",
        Checked = "checked", Selected = "selected", Open = "open", Hover = "hover",
        FocusWithin = "focus-within", Focus = "focus", FocusVisible = "focus-visible",
        Invalid = "invalid", Pressed = "active", DropTarget = "drop-target", Dragged = "dragged",
        Disabled = "disabled",
        Starting = "starting", Leaving = "leaving",
    }
}

/// A set of [`State`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct States(u32);

impl States {
    fn of(states: &[State]) -> Self {
        Self(states.iter().fold(0, |all, &state| all | 1 << state as u32))
    }

    pub fn has(self, state: State) -> bool {
        self.0 & 1 << state as u32 != 0
    }

    pub fn set(&mut self, state: State, on: bool) {
        self.0 = self.0 & !(1 << state as u32) | u32::from(on) << state as u32;
    }
}

/// A pseudo-class that follows from several states, and so is never set by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DerivedState {
    on: States,
    off: States,
    /// Whether the test of `on` and `off` is inverted.
    is_negated: bool,
}

impl DerivedState {
    pub fn named(name: &str) -> Option<Self> {
        use State::{Disabled, Editable, Edited, Invalid, Validated};
        let all = |on, off| Self { on: States::of(on), off: States::of(off), is_negated: false };
        Some(match &*name.to_ascii_lowercase() {
            "defined" => all(&[], &[]),
            "enabled" => all(&[], &[Disabled]),
            "read-write" => all(&[Editable], &[Disabled]),
            "read-only" => Self { is_negated: true, ..all(&[Editable], &[Disabled]) },
            // No control can be marked as required.
            "optional" => all(&[Validated], &[]),
            "valid" => all(&[Validated], &[Invalid, Disabled]),
            "user-valid" => all(&[Validated, Edited], &[Invalid, Disabled]),
            _ => return None,
        })
    }

    pub fn holds(self, states: States) -> bool {
        (states.0 & (self.on.0 | self.off.0) == self.on.0) != self.is_negated
    }

    pub fn depends_on(self, state: State) -> bool {
        self.on.has(state) || self.off.has(state)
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
