//! What each key does in editable text, by the platform's habits.

use super::keymap::Keymap;
use super::{Key, KeyPress, Modifiers};
use crate::text::CaretMove;
use crate::ui::EditAction;

/// What the user asks of a text, for a widget that edits or selects one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextCommand {
    /// Move the caret. With Shift, it extends the selection.
    Move(CaretMove),
    /// Delete the selection, or else what this move would pass over.
    Delete(CaretMove),
    /// Select all the text.
    SelectAll,
    /// Put the selection on the clipboard.
    Copy,
    /// Copy the selection and delete it.
    Cut,
    /// Replace the selection with the clipboard's text.
    Paste,
    /// Take back the latest step.
    Undo,
    /// Repeat the latest step that was taken back.
    Redo,
    /// Start a line, or submit.
    Enter,
}

impl TextCommand {
    /// What a key does on this platform, if anything.
    pub fn for_key(press: KeyPress) -> Option<Self> {
        Keymap::current().command(press.key, press.modifiers)
    }

    /// What a menu's action asks of a text.
    pub fn for_action(action: EditAction) -> Self {
        match action {
            EditAction::Undo => Self::Undo,
            EditAction::Redo => Self::Redo,
            EditAction::Cut => Self::Cut,
            EditAction::Copy => Self::Copy,
            EditAction::Paste => Self::Paste,
            EditAction::SelectAll => Self::SelectAll,
        }
    }
}

impl Keymap {
    fn command(self, key: Key, modifiers: Modifiers) -> Option<TextCommand> {
        use TextCommand::*;
        let modifiers = self.exchange(modifiers);
        let (shift, held) =
            (modifiers.contains(Modifiers::SHIFT), modifiers.without(Modifiers::SHIFT));
        let mac = self.is_mac();
        let (plain, control) = (held == Modifiers::NONE, held == Modifiers::CONTROL);
        let command = if mac { held == Modifiers::META } else { control };
        let word = if mac { held == Modifiers::ALT } else { control };
        Some(match key {
            Key::Delete if !mac && plain && shift => Cut,
            Key::Insert if !mac && plain && shift => Paste,
            Key::Insert if !mac && control && !shift => Copy,
            Key::Left if plain => Move(CaretMove::Left),
            Key::Right if plain => Move(CaretMove::Right),
            Key::Up if plain => Move(CaretMove::Up),
            Key::Down if plain => Move(CaretMove::Down),
            Key::PageUp if plain => Move(CaretMove::PageUp),
            Key::PageDown if plain => Move(CaretMove::PageDown),
            Key::Home if plain => Move(CaretMove::LineStart),
            Key::End if plain => Move(CaretMove::LineEnd),
            Key::Backspace if plain => Delete(CaretMove::Previous),
            Key::Delete if plain => Delete(CaretMove::Next),
            Key::Enter if plain => Enter,

            Key::Left if word => Move(CaretMove::WordLeft),
            Key::Right if word => Move(CaretMove::WordRight),
            Key::Backspace if word => Delete(CaretMove::PreviousWord),
            Key::Delete if word => Delete(CaretMove::NextWord),

            Key::Home if command => Move(CaretMove::Start),
            Key::End if command => Move(CaretMove::End),
            Key::Char('a') if command && !shift => SelectAll,
            Key::Char('c') if command && !shift => Copy,
            Key::Char('x') if command && !shift => Cut,
            Key::Char('v') if command => Paste,
            Key::Char('z') if command && shift => Redo,
            Key::Char('z') if command => Undo,
            Key::Char('y') if !mac && command && !shift => Redo,

            Key::Left if mac && command => Move(CaretMove::LineStart),
            Key::Right if mac && command => Move(CaretMove::LineEnd),
            Key::Up if mac && command => Move(CaretMove::Start),
            Key::Down if mac && command => Move(CaretMove::End),
            Key::Backspace if mac && command => Delete(CaretMove::LineStart),
            Key::Char('a') if mac && control => Move(CaretMove::LineStart),
            Key::Char('e') if mac && control => Move(CaretMove::LineEnd),
            Key::Char('k') if mac && control => Delete(CaretMove::LineEnd),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_has_its_own_shortcuts() {
        let (control, alt, meta) = (Modifiers::CONTROL, Modifiers::ALT, Modifiers::META);
        for (modifiers, key, mac, pc) in [
            (meta, 'c'.into(), Some(TextCommand::Copy), None),
            (
                control,
                'a'.into(),
                Some(TextCommand::Move(CaretMove::LineStart)),
                Some(TextCommand::SelectAll),
            ),
            (control, 'y'.into(), None, Some(TextCommand::Redo)),
            (alt, Key::Left, Some(TextCommand::Move(CaretMove::WordLeft)), None),
            (control, Key::Left, None, Some(TextCommand::Move(CaretMove::WordLeft))),
            (Modifiers::SHIFT, Key::Insert, None, Some(TextCommand::Paste)),
            // AltGr, which types.
            (control | alt, 'a'.into(), None, None),
        ] {
            assert_eq!([Keymap::Mac, Keymap::Pc].map(|map| map.command(key, modifiers)), [mac, pc]);
            let in_browser = Keymap::BrowserOnMac;
            assert_eq!(in_browser.command(key, in_browser.exchange(modifiers)), mac);
        }
    }
}
