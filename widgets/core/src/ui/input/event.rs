//! Three vocabularies: [`Input`] goes to a window, [`Event`] to a widget, and the small structs at
//! the end to an app's handlers.

use std::ops::Range;
use std::path::PathBuf;

use kurbo::{Point, Vec2};

use super::{Key, KeyPress, Modifiers};
use crate::tree::{TextSelection, WidgetId};
use crate::ui::{EditAction, Timer};

/// What happens to a window. Positions and distances are logical pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer is now here.
    PointerMoved(Point),
    /// The pointer left the window.
    PointerLeft,
    /// A button went down.
    PointerDown(PointerButton),
    /// A button came up.
    PointerUp(PointerButton),
    /// The system took the pointer away in the middle of a press.
    PointerCancelled,
    /// The wheel or trackpad scrolls by this much. Positive is toward the end of the content.
    Wheel(Vec2),
    /// A key went down, or repeated, and typed this text.
    KeyDown(Key, Option<String>),
    /// A key came up.
    KeyUp(Key),
    /// These modifiers are now held.
    Modifiers(Modifiers),
    /// An input method changed the text that it is composing.
    Preedit(Preedit),
    /// An input method typed this.
    Commit(String),
    /// The window gained or lost the keyboard.
    Active(bool),
    /// The user asks to close the window.
    CloseRequested,
    /// Later presses come from this kind of pointer. The initial kind is a mouse.
    PointerKind(PointerKind),
    /// As [`Input::Wheel`], from a wheel with notches. What it scrolls moves smoothly.
    WheelSteps(Vec2),
    /// Two fingers moved apart by this factor, or together if it is less than 1.
    Pinch(f64),
    /// The next key to go down also runs the shortcuts of this key, if it has none of its own. The
    /// alias is what that key would be without Shift, or on a US keyboard.
    KeyAlias(Key),
    /// Files from another program are being dragged over this point, or have left the window.
    FilesOver(Option<Point>),
    /// Files from another program were dropped on this point.
    FilesDropped(Point, Vec<PathBuf>),
}

/// What moves the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerKind {
    /// A mouse or a trackpad.
    #[default]
    Mouse,
    /// A finger on a screen. It scrolls what can scroll, and a long press opens a context menu.
    Finger,
    /// A pen. It drags as a mouse does, and a long press opens a context menu.
    Pen,
}

/// A step of a pinch, as one widget sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// Its middle, from the top left of the widget's border box.
    pub position: Point,
    /// What to multiply a zoom by.
    pub factor: f64,
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// The left button, for most people, or a touch.
    Primary,
    /// The button that opens context menus.
    Secondary,
    /// The wheel.
    Middle,
    /// The side button that goes back. Unless its press is handled, it acts as [`Key::Back`].
    Back,
    /// The side button that goes forward. Unless its press is handled, it acts as [`Key::Forward`].
    Forward,
}

/// Text that an input method is composing. Empty text ends the composition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preedit {
    /// The text so far.
    pub text: String,
    /// The bytes of `text` that the cursor covers, or `None` to hide it.
    pub cursor: Option<Range<usize>>,
}

impl Preedit {
    /// A cursor that does not lie on character boundaries of `text` is hidden.
    pub fn new(text: impl Into<String>, cursor: Option<Range<usize>>) -> Self {
        let text = text.into();
        Self { cursor: cursor.filter(|cursor| text.get(cursor.clone()).is_some()), text }
    }
}

/// The pointer, as one widget sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// From the top left of the widget's border box.
    pub position: Point,
    /// From the top left of the window, which holds still during a drag.
    pub window_position: Point,
    /// The button that changed, or during a move the one that last went down.
    pub button: PointerButton,
    /// 1 for a single click, 2 for a double, and so on.
    pub clicks: u32,
    /// The modifier keys that are held.
    pub modifiers: Modifiers,
    /// What made the last press.
    pub kind: PointerKind,
}

/// What a widget is told of. Those that *bubble* go on to each ancestor until one calls
/// [`Cx::handled`](crate::Cx::handled). Disabled widgets get no input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The widget and its children have joined the tree.
    Mounted,
    /// A button went down. Bubbles. Unless it is handled, it may begin a [`Event::Click`].
    PointerDown(Pointer),
    /// The pointer moved. Bubbles, from the widget that has captured it if there is one.
    PointerMove(Pointer),
    /// A button came up, which ends a capture. Bubbles likewise.
    PointerUp(Pointer),
    /// The capture ended with no release, as when the window loses the keyboard.
    PointerCancel,
    /// The pointer came over the widget or a descendant.
    PointerEnter,
    /// The pointer is no longer over the widget or any descendant.
    PointerLeave,
    /// The wheel turned by this many logical pixels. Bubbles, and scrolls unless it is handled.
    /// [`Cx::modifiers`](crate::Cx::modifiers) gives the keys that are held. With Shift, a turn
    /// that is only up or down arrives as one across.
    Wheel(Vec2),
    /// A clickable widget was activated, by pointer, keyboard or screen reader.
    Click,
    /// A context menu is wanted at this point of the window. Bubbles.
    ContextMenu(Point),
    /// A key went down. Bubbles from the focus.
    Key(KeyPress),
    /// Text was typed, by a key that the widget did not handle or by an input method. Bubbles.
    Text(String),
    /// The composition in the focused widget changed.
    Preedit(Preedit),
    /// The widget has the keyboard. Also sent when its window becomes active again.
    FocusGained,
    /// The widget lost the keyboard, or its window did.
    FocusLost,
    /// A timer from [`Cx::start_timer`](crate::Cx::start_timer) is due.
    Timer(Timer),
    /// This popup, which the widget owned, has closed.
    PopupClosed(WidgetId),
    /// A screen reader asks for something.
    Action(Action),
    /// Two fingers pinch, on a screen or a trackpad. Bubbles from under the pointer.
    Pinch(Pinch),
    /// A menu asks for this, or its usual keys have no other use. Bubbles from the focus.
    EditAction(EditAction),
    /// Something may be about to read the widget's value, so its [draft](crate::Ui::begin_draft)
    /// should become that value now, if it can.
    SettleDraft,
    /// The widget should drop any text that has not become its value.
    DiscardDraft,
    /// An [input error](crate::Ui::input_error) within the widget has come, changed or gone.
    /// Bubbles. A widget that shows such errors handles it.
    InputError,
    /// The widget's form is being [checked](crate::Form::focus_invalid), so any error should show.
    FormChecked,
    /// The widget's form [starts afresh](crate::Form::discard_drafts).
    FormReset,
    /// The user must see this hidden descendant. A container that hides it, as a tab does, shows it.
    Reveal(WidgetId),
    /// The app's [translations](crate::Ui::set_translations) have changed. Only a widget that can
    /// take the focus gets this; bindings follow by themselves.
    TranslationsChanged,
}

/// What a screen reader can ask of a widget, beyond clicks, focus and scrolling.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Go up by one step.
    Increment,
    /// Go down by one step.
    Decrement,
    /// Open.
    Expand,
    /// Close.
    Collapse,
    /// Take this value.
    SetNumber(f64),
    /// Take this text.
    SetText(String),
    /// Type this over the selection.
    ReplaceSelection(String),
    /// Select this text.
    Select(TextSelection),
    /// Activate the part with this key, such as a link within text.
    ClickPart(u32),
    /// Any other request, of the widget or of [one of its parts](crate::AccessCx::add_part).
    Other {
        /// The key of the part.
        part: Option<u32>,
        /// What is asked for.
        action: accesskit::Action,
        /// What goes with it, such as the id of a custom action.
        data: Option<accesskit::ActionData>,
    },
}

/// Emitted by a clickable widget when it is activated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clicked;

/// Emitted by a [`Control`](crate::Control) when the user changes its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Changed<T>(pub T);

/// Emitted by a widget that takes the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focused;

/// Emitted by a widget when the focus comes to it, or to anything within it, from elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FocusEntered;

/// Emitted by a widget when the focus leaves it, all within it and the popups that those opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FocusLeft;

/// Emitted by a widget that loses the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blurred;

/// Emitted by a widget that has scrolled to this offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scrolled(pub Vec2);

/// Emitted by a popup just before it is removed, however it was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closed;

/// Emitted by the innermost widget that has a handler for it, when files from another program are
/// dropped there. While they are over it, it is in [`State::DropTarget`](crate::style::State).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FilesDropped {
    /// The files and folders.
    pub paths: Vec<PathBuf>,
    /// From the top left of the widget's border box.
    pub position: Point,
}
