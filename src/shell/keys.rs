//! winit's keys and cursors, in our terms.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::CursorIcon;

use super::platform::{Platform, System};
use crate::driver::Keymap;
use crate::style::Cursor;
use crate::{Key, Modifiers};

const FUNCTION_KEYS: [NamedKey; 12] = {
    use NamedKey::*;
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
};

/// The physical keys that type a character. `US_CHARACTERS` has each one's on a US keyboard.
const PLACES: [KeyCode; 47] = {
    use KeyCode::*;
    [
        KeyA,
        KeyB,
        KeyC,
        KeyD,
        KeyE,
        KeyF,
        KeyG,
        KeyH,
        KeyI,
        KeyJ,
        KeyK,
        KeyL,
        KeyM,
        KeyN,
        KeyO,
        KeyP,
        KeyQ,
        KeyR,
        KeyS,
        KeyT,
        KeyU,
        KeyV,
        KeyW,
        KeyX,
        KeyY,
        KeyZ,
        Digit0,
        Digit1,
        Digit2,
        Digit3,
        Digit4,
        Digit5,
        Digit6,
        Digit7,
        Digit8,
        Digit9,
        Backquote,
        Minus,
        Equal,
        BracketLeft,
        BracketRight,
        Backslash,
        Semicolon,
        Quote,
        Comma,
        Period,
        Slash,
    ]
};
const US_CHARACTERS: &str = r"abcdefghijklmnopqrstuvwxyz0123456789`-=[]\;',./";

/// The parts of winit's `KeyEvent` that are used, since tests cannot construct that type.
pub(super) struct Stroke {
    logical: keyboard::Key,
    /// The same key with no modifier held.
    bare: keyboard::Key,
    place: PhysicalKey,
    text: Option<String>,
}

impl Stroke {
    pub fn of(event: &KeyEvent) -> Self {
        let bare = System::bare_key(event);
        let text = event.text.as_ref().map(ToString::to_string);
        Self { logical: event.logical_key.clone(), bare, place: event.physical_key, text }
    }
}

pub(super) struct Meaning {
    pub key: Key,
    /// A second key that this press also matches in shortcuts.
    pub alias: Option<Key>,
    pub text: Option<String>,
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// Whether the last letter came from a layout with no Latin ones. winit does not name layouts.
    lacks_latin: bool,
}

fn character(key: &keyboard::Key) -> Option<char> {
    let keyboard::Key::Character(text) = key else { return None };
    text.chars().flat_map(char::to_lowercase).next()
}

fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{2FF}' | '\u{1E00}'..='\u{1EFF}')
}

impl Keyboard {
    pub fn meaning(&mut self, stroke: Stroke, modifiers: Modifiers) -> Meaning {
        let Stroke { logical, bare, place, text } = stroke;
        let (typed, bare) = (character(&logical), character(&bare));
        let held = modifiers.without(Modifiers::SHIFT);
        // With Alt held, a key types only if Alt changed its character: as Option, or with Control
        // as AltGr.
        let has_level = match Keymap::current() {
            // A browser does not tell the bare key, and Option changes every character.
            Keymap::BrowserOnMac => held == Modifiers::ALT,
            _ => cfg!(any(target_os = "macos", target_os = "windows")) && typed != bare,
        };
        let text = text.filter(|_| held == Modifiers::NONE || has_level);
        if let keyboard::Key::Named(named) = logical {
            return Meaning { key: named_key(named), alias: None, text };
        }
        if let Some(letter) = bare.filter(|bare| bare.is_alphabetic()) {
            self.lacks_latin = !is_latin(letter);
        }
        let us =
            US_CHARACTERS.chars().zip(PLACES).find(|&(_, code)| place == code).map(|(us, _)| us);
        let portable = self.portable(bare, us);
        // A character typed with AltGr, such as the @ on a German Q, gets no alias.
        let is_shifted =
            [Modifiers::SHIFT, Modifiers::ALT].into_iter().any(|one| modifiers.contains(one));
        let portable = portable.filter(|_| typed == bare || is_shifted);
        let (key, alias) = match portable {
            // Widgets match Ctrl+C by `key` alone, so the Latin letter is the key, not the alias.
            Some(letter)
                if held != Modifiers::NONE
                    && letter.is_ascii_alphabetic()
                    && (portable != bare || typed.is_none_or(|typed| !typed.is_ascii())) =>
            {
                (portable, typed)
            }
            _ => (typed, portable),
        };
        let alias = alias.filter(|_| alias != key).map(Key::from);
        Meaning { key: key.map_or(Key::Other, Key::from), alias, text }
    }

    /// The ASCII character that shortcuts match a key by. It is the layout's own, as in Dvorak. The
    /// US character at that position is used if the key has no ASCII one, is a digit's key, or the
    /// layout lacks Latin letters.
    fn portable(&self, bare: Option<char>, us: Option<char>) -> Option<char> {
        // Only Hebrew has / on Q and ' on W, so these identify the layout before a letter is typed.
        let is_hebrew = matches!((bare, us), (Some('/'), Some('q')) | (Some('\''), Some('w')));
        let goes_by_place =
            self.lacks_latin || is_hebrew || us.is_some_and(|us| us.is_ascii_digit());
        let own = bare.filter(char::is_ascii);
        if goes_by_place { us.or(own) } else { own.or(us) }
    }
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
        NamedKey::BrowserBack => Key::Back,
        NamedKey::BrowserForward => Key::Forward,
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

    /// The key and its alias. `characters` are what it types as it is held, and then bare.
    fn keys(keyboard: &mut Keyboard, held: Modifiers, place: KeyCode, characters: &str) -> String {
        let all = Vec::from_iter(characters.chars().map(String::from));
        let [logical, bare] =
            [0, all.len() - 1].map(|at| keyboard::Key::Character((&all[at]).into()));
        let stroke = Stroke { logical, bare, place: place.into(), text: Some(all[0].clone()) };
        let Meaning { key, alias, .. } = keyboard.meaning(stroke, held);
        let typed = |key| if let Key::Char(typed) = key { typed } else { '?' };
        [key].into_iter().chain(alias).map(typed).collect()
    }

    #[test]
    fn every_layout_has_the_keys_of_shortcuts() {
        use KeyCode::*;
        let (control, alt, shift) = (Modifiers::CONTROL, Modifiers::ALT, Modifiers::SHIFT);
        for (layout, held, place, characters, expected) in [
            ("Russian", control, KeyC, "с", "cс"),
            ("Russian", alt, KeyN, "т", "nт"),
            ("Russian", control, Comma, "б", "б,"),
            ("Russian", Modifiers::NONE, KeyJ, "о", "оj"),
            ("Hebrew", control, KeyW, "'", "w'"),
            ("French", control, Digit1, "&", "&1"),
            ("French", control | shift, Digit1, "1&", "1"),
            ("French", control, KeyM, ",", ","),
            ("US", control | shift, Digit1, "!1", "!1"),
            ("German", control | shift, Digit7, "/7", "/7"),
            ("German with AltGr", Modifiers::NONE, KeyQ, "@q", "@"),
            ("Dvorak", control | shift, KeyC, "Jj", "j"),
            ("Dvorak", control, KeyW, ",", ","),
            ("macOS with Option", alt, KeyF, "ƒf", "fƒ"),
        ] {
            assert_eq!(
                keys(&mut Keyboard::default(), held, place, characters),
                expected,
                "{layout}"
            );
        }
    }

    #[test]
    fn punctuation_goes_by_its_place_once_the_letters_are_not_latin() {
        let keyboard = &mut Keyboard::default();
        for (letter, expected) in [("α", "q;"), ("a", ";")] {
            keys(keyboard, Modifiers::NONE, KeyCode::KeyA, letter);
            assert_eq!(keys(keyboard, Modifiers::CONTROL, KeyCode::KeyQ, ";"), expected);
        }
    }
}
