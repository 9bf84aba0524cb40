//! Composes dead keys where the system does not: on macOS with input methods off, as in a password
//! field. Only the keyboard layout knows which keys are dead and what they produce.

use winit::keyboard::{Key, NamedKey};

use crate::Modifiers;

#[derive(Default)]
pub(super) struct DeadKeys {
    /// The layout's own record of dead keys. No accent is pending while it is zero.
    state: u32,
}

impl DeadKeys {
    /// What a key press types. `text` is what it would type alone, and `translate` asks the layout.
    pub fn compose(
        &mut self,
        key: &Key,
        held: Modifiers,
        text: Option<String>,
        translate: impl FnOnce(&mut u32) -> Option<String>,
    ) -> Option<String> {
        let is_shortcut = held.contains(Modifiers::CONTROL) || held.contains(Modifiers::META);
        match key {
            Key::Named(NamedKey::Shift | NamedKey::Alt | NamedKey::CapsLock) => text,
            Key::Character(_) | Key::Dead(_) | Key::Named(NamedKey::Space) if !is_shortcut => {
                let had_accent = self.state != 0;
                match translate(&mut self.state) {
                    Some(typed) if typed.is_empty() => None,
                    Some(typed) if had_accent => Some(typed),
                    _ => text,
                }
            }
            _ => {
                self.state = 0;
                text
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A layout with an acute accent on Option+E, and a grave one on Shift and the key `´`.
    fn layout(key: &Key, held: Modifiers, state: &mut u32) -> Option<String> {
        let accent = match key {
            Key::Character(letter) if letter == "e" && held == Modifiers::ALT => '´',
            Key::Dead(_) if held == Modifiers::SHIFT => '`',
            _ => '\0',
        };
        let pending = char::from_u32(std::mem::replace(state, accent.into()))?;
        let typed = match (pending, key.to_text().filter(|_| accent == '\0')) {
            ('´', Some("a")) => "á",
            ('`', Some("a")) => "à",
            ('`', Some(" ")) => "`",
            (_, text) => text.unwrap_or_default(),
        };
        Some(typed.into())
    }

    fn typed(presses: &[(Key, Modifiers)]) -> String {
        let mut keys = DeadKeys::default();
        let press = |(key, held): &(Key, Modifiers)| {
            let is_printed = *held == Modifiers::NONE && *key != NamedKey::Escape;
            let alone = key.to_text().filter(|_| is_printed).map(String::from);
            keys.compose(key, *held, alone, |state| layout(key, *held, state))
        };
        presses.iter().filter_map(press).collect()
    }

    #[test]
    fn the_accent_is_the_layouts_whatever_winit_calls_the_key() {
        let a = || (Key::Character("a".into()), Modifiers::NONE);
        let option_e = || (Key::Character("e".into()), Modifiers::ALT);
        let grave = || (Key::Dead(Some('´')), Modifiers::SHIFT);
        let named = |key| (Key::Named(key), Modifiers::NONE);
        assert_eq!(typed(&[option_e(), a(), a()]), "áa");
        assert_eq!(typed(&[grave(), named(NamedKey::Shift), a()]), "à");
        assert_eq!(typed(&[grave(), named(NamedKey::Space)]), "`");
        assert_eq!(typed(&[grave(), named(NamedKey::Escape), a()]), "a");
        assert_eq!(typed(&[grave(), (Key::Character("c".into()), Modifiers::META), a()]), "a");
    }

    #[test]
    fn a_system_that_composes_by_itself_is_believed() {
        let (key, text) = (Key::Character("é".into()), Some("é".to_owned()));
        let typed = DeadKeys::default().compose(&key, Modifiers::NONE, text.clone(), |_| None);
        assert_eq!(typed, text);
    }
}
