//! winit's keys and cursors, in our terms.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::CursorIcon;

use crate::style::Cursor;
use crate::{Key, Modifiers};

const FUNCTION_KEYS: [NamedKey; 12] = {
    use NamedKey::*;
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
};

const LETTER_KEYS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

pub(super) fn key(event: &KeyEvent, modifiers: Modifiers) -> Key {
    match &event.logical_key {
        keyboard::Key::Named(named) => named_key(*named),
        keyboard::Key::Character(text) => text
            .chars()
            .next()
            .map_or(Key::Other, |typed| character_key(typed, event.physical_key, modifiers)),
        _ => Key::Other,
    }
}

/// In a layout with no Latin letters, Ctrl+C is the key where a US keyboard has its C.
fn character_key(typed: char, place: PhysicalKey, modifiers: Modifiers) -> Key {
    let foreign = !typed.is_ascii()
        && modifiers.contains(Modifiers::COMMAND)
        && !modifiers.contains(Modifiers::ALT);
    let latin = ('a'..='z').zip(LETTER_KEYS).find(|&(_, code)| foreign && place == code);
    latin.map_or(typed, |(letter, _)| letter).into()
}

fn named_key(named: NamedKey) -> Key {
    match named {
        NamedKey::Enter => Key::Enter,
        NamedKey::Space => Key::Space,
        NamedKey::Tab => Key::Tab,
        NamedKey::Escape => Key::Escape,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Insert => Key::Insert,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::ContextMenu => Key::ContextMenu,
        _ => (1..)
            .zip(FUNCTION_KEYS)
            .find(|&(_, key)| key == named)
            .map_or(Key::Other, |(n, _)| Key::Function(n)),
    }
}

pub(super) fn modifiers(state: ModifiersState) -> Modifiers {
    let all = [
        (state.shift_key(), Modifiers::SHIFT),
        (state.control_key(), Modifiers::CONTROL),
        (state.alt_key(), Modifiers::ALT),
        (state.super_key(), Modifiers::META),
    ];
    all.into_iter().filter(|&(held, _)| held).fold(Modifiers::NONE, |all, (_, one)| all | one)
}

/// `None` hides the pointer.
pub(super) fn cursor_icon(cursor: Cursor) -> Option<CursorIcon> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match cursor {
                Cursor::None => None,
                $(Cursor::$name => Some(CursorIcon::$name),)*
                _ => Some(CursorIcon::Default),
            }
        };
    }
    same_names! {
        ContextMenu Help Pointer Progress Wait Cell Crosshair Text VerticalText Alias Copy Move
        NoDrop NotAllowed Grab Grabbing EResize NResize NeResize NwResize SResize SeResize SwResize
        WResize EwResize NsResize NeswResize NwseResize ColResize RowResize AllScroll ZoomIn ZoomOut
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_work_in_a_cyrillic_layout() {
        let place = PhysicalKey::Code(KeyCode::KeyC);
        assert_eq!(character_key('с', place, Modifiers::COMMAND), Key::Char('c'));
        assert_eq!(character_key('с', place, Modifiers::NONE), Key::Char('с'));
        // Dvorak has J there, and means it.
        assert_eq!(character_key('J', place, Modifiers::COMMAND), Key::Char('j'));
    }
}
