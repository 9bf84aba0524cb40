//! Translates the few words that the toolkit shows or says by itself.

use std::collections::BTreeMap;

use super::Ui;

pub(super) type Translations = BTreeMap<String, String>;

impl Ui {
    /// Replaces the translations of the words that controls show or say by themselves, such as
    /// "Close". Each pair is the English and its translation. What is left out stays English.
    pub fn set_translations<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) {
        let pairs = pairs.into_iter().map(|(english, other)| (english.into(), other.into()));
        if let Some(translations) = self.translations {
            translations.set(self, pairs.collect());
        }
    }

    /// The translation of some English, or else that. A binding that calls this follows changes.
    pub fn translate(&self, english: &str) -> String {
        let found = self.translations.and_then(|all| all.read(self).get(english));
        found.map_or(english, String::as_str).to_owned()
    }
}
