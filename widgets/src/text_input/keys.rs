//! What each key does in a field, by the platform's habits.

use cloisonne_core::text::CaretMove;
use cloisonne_core::{EditAction, Key, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// With Shift, it extends the selection.
    Move(CaretMove),
    Delete(CaretMove),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
    Enter,
}

impl Command {
    pub fn of(action: EditAction) -> Option<Self> {
        Some(match action {
            EditAction::Undo => Self::Undo,
            EditAction::Redo => Self::Redo,
            EditAction::Cut => Self::Cut,
            EditAction::Copy => Self::Copy,
            EditAction::Paste => Self::Paste,
            EditAction::SelectAll => Self::SelectAll,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keymap {
    Mac,
    Pc,
}

impl Keymap {
    pub const NATIVE: Self = if cfg!(target_os = "macos") { Self::Mac } else { Self::Pc };

    pub fn command(self, key: Key, modifiers: Modifiers) -> Option<Command> {
        use Command::*;
        let (shift, held) =
            (modifiers.contains(Modifiers::SHIFT), modifiers.without(Modifiers::SHIFT));
        let mac = self == Self::Mac;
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
