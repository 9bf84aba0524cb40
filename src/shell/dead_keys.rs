//! Puts accents on letters where the system does not: on macOS with input methods off, as they are in
//! a password.

use icu_normalizer::ComposingNormalizerBorrowed;
use winit::keyboard::{Key, NamedKey};

/// Each accent as a dead key names it, and as a combining mark.
const MARKS: [(&str, char); 5] =
    [("`", '\u{300}'), ("´'", '\u{301}'), ("ˆ^", '\u{302}'), ("˜~", '\u{303}'), ("¨\"", '\u{308}')];

#[derive(Default)]
pub(super) struct DeadKeys {
    waiting: Option<char>,
}

impl DeadKeys {
    /// What a key press types.
    pub fn compose(&mut self, key: &Key, text: Option<String>) -> Option<String> {
        let accent = match *key {
            Key::Dead(accent) => {
                return std::mem::replace(&mut self.waiting, accent).map(String::from);
            }
            Key::Named(NamedKey::Shift | NamedKey::Alt | NamedKey::CapsLock) => return text,
            _ => self.waiting.take(),
        };
        let (Some(accent), Some(typed)) = (accent, &text) else { return text };
        let mark =
            MARKS.iter().find(|(names, _)| names.contains(accent)).map_or(accent, |found| found.1);
        let joined = ComposingNormalizerBorrowed::new_nfc()
            .normalize(&format!("{typed}{mark}"))
            .into_owned();
        Some(match typed.as_str() {
            " " => accent.into(),
            _ if typed.contains(char::is_control) => return text,
            _ if joined.chars().count() == 1 => joined,
            _ => format!("{accent}{typed}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_joins_the_next_letter_or_stands_alone() {
        let mut keys = DeadKeys::default();
        for (accent, letter, typed) in
            [('´', "e", "é"), ('^', "O", "Ô"), ('˜', "n", "ñ"), ('`', " ", "`"), ('¨', "q", "¨q")]
        {
            assert_eq!(keys.compose(&Key::Dead(Some(accent)), None), None);
            assert_eq!(keys.compose(&Key::Named(NamedKey::Shift), None), None);
            let mut press = || keys.compose(&Key::Character(letter.into()), Some(letter.into()));
            assert_eq!([press(), press()], [Some(typed.into()), Some(letter.into())]);
        }
    }
}
