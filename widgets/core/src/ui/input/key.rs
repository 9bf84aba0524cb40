//! Keys and their combinations.

use std::fmt;
use std::ops::BitOr;

use super::keymap::Keymap;

/// A key, by its meaning in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are those on the keys")]
pub enum Key {
    /// A key that types this character. Letters are in lower case, whatever Shift says.
    Char(char),
    /// F1 and so on.
    Function(u8),
    Enter,
    Space,
    Tab,
    Escape,
    Backspace,
    Delete,
    Insert,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    ContextMenu,
    /// A key with none of these meanings. It may still type text.
    Other,
    /// The key that goes back a page, or a mouse's button for that.
    Back,
    /// The key that goes forward a page, or a mouse's button for that.
    Forward,
}

impl From<char> for Key {
    fn from(typed: char) -> Self {
        match typed {
            ' ' => Self::Space,
            '\t' => Self::Tab,
            '\n' | '\r' => Self::Enter,
            _ => Self::Char(typed.to_lowercase().next().unwrap_or(typed)),
        }
    }
}

/// The modifier keys that are held. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(u8);

impl Modifiers {
    /// No modifier.
    pub const NONE: Self = Self(0);
    /// Shift.
    pub const SHIFT: Self = Self(1);
    /// Control.
    pub const CONTROL: Self = Self(2);
    /// Alt, or Option.
    pub const ALT: Self = Self(4);
    /// The Windows or Command key.
    pub const META: Self = Self(8);
    /// The usual key for shortcuts: Command on macOS, and Control elsewhere. In a browser on a Mac,
    /// the Command key counts as this and as `CONTROL`, and the Control key as `META`.
    pub const COMMAND: Self = if cfg!(target_os = "macos") { Self::META } else { Self::CONTROL };

    /// Whether all of `other` are held.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// These, less `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyPress {
    /// The key.
    pub key: Key,
    /// What is held with it.
    pub modifiers: Modifiers,
    /// Whether this press comes from holding the key down.
    pub repeat: bool,
    pub(crate) alias: Option<Key>,
}

/// A key with exactly these modifiers. It displays as a menu would show it: `Ctrl+S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    pub(crate) modifiers: Modifiers,
    pub(crate) key: Key,
}

/// How closely a key press matches a shortcut, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ui) enum Likeness {
    Exact,
    ShiftedSymbol,
    Alias,
}

impl Shortcut {
    /// `key` while `modifiers` are held.
    pub fn new(modifiers: Modifiers, key: impl Into<Key>) -> Self {
        Self { modifiers, key: key.into() }
    }

    /// `key` with [`Modifiers::COMMAND`].
    pub fn command(key: impl Into<Key>) -> Self {
        Self::new(Modifiers::COMMAND, key)
    }

    /// Whether `press` is this shortcut. Shift is ignored where it only served to type a symbol.
    /// A key also counts as its [alias](crate::Input::KeyAlias), so that every layout has the shortcut.
    pub fn matches(self, press: &KeyPress) -> bool {
        self.likeness(press).is_some()
    }

    pub(in crate::ui) fn likeness(self, press: &KeyPress) -> Option<Likeness> {
        let symbol = matches!(self.key, Key::Char(typed) if !typed.is_alphabetic());
        let but_for_shift = press.modifiers.without(Modifiers::SHIFT) == self.modifiers;
        match (press.key == self.key, press.modifiers == self.modifiers) {
            (true, true) => Some(Likeness::Exact),
            (true, false) if symbol && but_for_shift => Some(Likeness::ShiftedSymbol),
            (false, true) if press.alias == Some(self.key) => Some(Likeness::Alias),
            // A browser on a Mac keeps Cmd+Tab and Cmd+M, so the Control key must do there as well.
            (true, false)
                if press.modifiers.contains(Modifiers::META)
                    && Keymap::current().exchange(press.modifiers) == self.modifiers =>
            {
                Some(Likeness::Alias)
            }
            _ => None,
        }
    }
}

impl From<Key> for Shortcut {
    fn from(key: Key) -> Self {
        Self::new(Modifiers::NONE, key)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = Keymap::current().exchange(self.modifiers);
        let meta = if Keymap::current().is_mac() { "Cmd+" } else { "Super+" };
        let names = [
            (Modifiers::CONTROL, "Ctrl+"),
            (Modifiers::ALT, "Alt+"),
            (Modifiers::SHIFT, "Shift+"),
            (Modifiers::META, meta),
        ];
        for (_, name) in names.iter().filter(|(modifier, _)| held.contains(*modifier)) {
            f.write_str(name)?;
        }
        match self.key {
            Key::Char(typed) => write!(f, "{}", typed.to_uppercase()),
            Key::Function(number) => write!(f, "F{number}"),
            named => write!(f, "{named:?}"),
        }
    }
}
