//! Sees that what an input method is composing is typed exactly once, and where it was composed.
//!
//! When the focus, the caret or the window's focus moves, some input methods commit first, some
//! afterwards, and some never. So the composition is typed here at once, and a commit that then
//! repeats it is dropped.

use std::time::Duration;

use super::{Event, Key, Preedit, focus};
use crate::tree::{WidgetId, WindowId};
use crate::ui::{Cx, Ui, dispatch};

/// Events this close together are the system's answer to one act of the user's.
const AT_ONCE: Duration = Duration::from_millis(100);
/// How late an input method may commit a composition that has ended.
const LATE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Composition {
    stage: Stage,
    /// Counts the compositions that the toolkit ended itself, which the input method must then
    /// drop.
    pub serial: u64,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Shown {
        owner: WidgetId,
        preedit: Preedit,
    },
    /// The input method has emptied the preedit: to cancel it, or as it does before each commit.
    Emptied {
        owner: WidgetId,
        text: String,
        at: Duration,
    },
    /// The toolkit has committed the text itself, without waiting for the input method.
    Taken {
        text: String,
        at: Duration,
    },
}

fn state(ui: &mut Ui, window: WindowId) -> &mut Composition {
    &mut ui.windows[window.0].focus.composition
}

/// Compares without spaces and apostrophes, which input methods show between syllables but do not
/// commit.
fn is_same(composed: &str, committed: &str) -> bool {
    let [a, b] =
        [composed, committed].map(|text| text.chars().filter(|c| !matches!(c, ' ' | '\'')));
    a.eq(b)
}

pub fn preedit(ui: &mut Ui, window: WindowId, new: Preedit) {
    let shown = &ui.windows[window.0];
    let Some(owner) = shown.focus.on else { return };
    if shown.ime.is_some() {
        ui.drafts.composer = Some(owner);
        let at = ui.now();
        let stage = &mut state(ui, window).stage;
        // Wayland's compositors repeat themselves each time that they hear where the caret is.
        *stage = match stage {
            Stage::Shown { preedit, .. } if *preedit == new => return,
            _ if !new.text.is_empty() => Stage::Shown { owner, preedit: new.clone() },
            Stage::Shown { preedit, .. } => {
                Stage::Emptied { owner, text: std::mem::take(&mut preedit.text), at }
            }
            _ => return,
        };
    }
    dispatch::send(ui, owner, &Event::Preedit(new));
}

/// The widget that this text was composed in, if the input method has just emptied it there.
pub fn composed_in(ui: &Ui, window: WindowId, committed: &str) -> Option<WidgetId> {
    match &ui.windows[window.0].focus.composition.stage {
        Stage::Emptied { owner, text, at }
            if ui.now() - *at <= LATE && is_same(text, committed) =>
        {
            Some(*owner)
        }
        _ => None,
    }
}

pub fn commit(ui: &mut Ui, window: WindowId, committed: String) {
    preedit(ui, window, Preedit::default());
    if committed.is_empty() {
        return;
    }
    let (now, is_inactive) = (ui.now(), ui.windows[window.0].focus.inactive);
    let owner = composed_in(ui, window, &committed);
    match (std::mem::take(&mut state(ui, window).stage), owner) {
        (Stage::Taken { text, at }, _)
            if now - at <= LATE && (is_inactive || is_same(&text, &committed)) => {}
        (_, Some(owner)) => _ = dispatch::send(ui, owner, &Event::Text(committed)),
        _ => focus::send(ui, window, &Event::Text(committed)),
    }
}

/// A key that cancels or types shows that no commit is on its way.
pub fn key_down(ui: &mut Ui, window: WindowId, key: Key, types: bool) {
    let stage = &mut state(ui, window).stage;
    if (types || matches!(key, Key::Escape | Key::Backspace))
        && !matches!(stage, Stage::Shown { .. })
    {
        *stage = Stage::Idle;
    }
}

/// Ends the composition, and gives its widget and its text.
fn take(ui: &mut Ui, window: WindowId) -> Option<(WidgetId, String)> {
    let (at, composition) = (ui.now(), state(ui, window));
    let Stage::Shown { owner, preedit } = &composition.stage else { return None };
    let (owner, text) = (*owner, preedit.text.clone());
    composition.stage = Stage::Taken { text: text.clone(), at };
    composition.serial += 1;
    Some((owner, text))
}

/// Types what is being composed, if anything is.
pub fn finish(ui: &mut Ui, window: WindowId) {
    if let Some((owner, text)) = take(ui, window) {
        dispatch::send(ui, owner, &Event::Preedit(Preedit::default()));
        dispatch::send(ui, owner, &Event::Text(text));
    }
}

/// The window is about to gain or lose the keyboard.
pub fn set_active(ui: &mut Ui, window: WindowId, active: bool) {
    let now = ui.now();
    let stage = &mut state(ui, window).stage;
    match stage {
        // The commit may have waited for the window to come back.
        Stage::Taken { at, .. } if active => *at = now,
        // The system emptied the preedit because the window was losing the keyboard.
        Stage::Emptied { owner, text, at } if !active && now - *at <= AT_ONCE => {
            *stage = Stage::Shown { owner: *owner, preedit: Preedit::new(&*text, None) };
        }
        _ => {}
    }
    if !active {
        finish(ui, window);
    }
}

impl Ui {
    /// As [`focus`](Self::focus), and what an input method is composing goes on in the widget. It
    /// lets typing open an editor, as in a grid.
    pub fn focus_with_composition(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        let Some(window) = self.window_of(id) else { return };
        let Stage::Shown { preedit, .. } = &state(self, window).stage else {
            return self.focus(id);
        };
        let preedit = preedit.clone();
        state(self, window).stage = Stage::Idle;
        // The input method is reset whenever it sees a new serial.
        let serial = self.windows[window.0].focus.serial;
        self.focus(id);
        let Some(owner) = self.focused(window) else { return };
        self.windows[window.0].focus.serial = serial;
        self.drafts.composer = Some(owner);
        state(self, window).stage = Stage::Shown { owner, preedit: preedit.clone() };
        dispatch::send(self, owner, &Event::Preedit(preedit));
    }
}

impl Cx<'_> {
    /// Ends what an input method is composing in the widget, and gives its text, for the widget to
    /// keep or drop. Call it before code moves the caret. Input that moves the caret or the focus
    /// needs no call: the composition arrives first, as an [`Event::Text`].
    pub fn take_composition(&mut self) -> Option<String> {
        let window = self.ui.window_of(self.id)?;
        let is_own =
            matches!(state(self.ui, window).stage, Stage::Shown { owner, .. } if owner == self.id);
        is_own.then(|| take(self.ui, window))?.map(|(_, text)| text)
    }
}
