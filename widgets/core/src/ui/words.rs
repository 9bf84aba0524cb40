//! Translates the few words that the toolkit shows or says by itself.

use std::collections::BTreeMap;

use super::input::Event;
use super::{Ui, dispatch};
use crate::tree::{Flags, WidgetId};

pub(super) type Translations = BTreeMap<String, String>;

/// The name of a command or a menu.
#[derive(Clone, Debug)]
pub(super) enum Name {
    /// It may be the user's own text, such as the name of a file.
    Literal(String),
    English(String),
}

impl Name {
    pub fn translated(self) -> Self {
        let (Self::Literal(text) | Self::English(text)) = self;
        Self::English(text)
    }

    pub fn shown(&self, ui: &Ui) -> String {
        match self {
            Self::Literal(text) => text.clone(),
            Self::English(text) => ui.translate(text),
        }
    }
}

impl Ui {
    /// Replaces the translations of the words that controls show or say by themselves, such as
    /// "Close". Each pair is the English and its translation. What is left out stays English.
    pub fn set_translations<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) {
        let pairs = pairs.into_iter().map(|(english, other)| (english.into(), other.into()));
        if let Some(translations) = self.translations {
            translations.set(self, pairs.collect());
        }
        let focusable =
            self.tree.nodes.iter().filter(|(_, node)| node.flags.contains(Flags::FOCUSABLE));
        for id in Vec::from_iter(focusable.map(|(key, _)| WidgetId(key))) {
            dispatch::send(self, id, &Event::TranslationsChanged);
        }
    }

    /// The translation of some English, or else that. A binding that calls this follows changes.
    pub fn translate(&self, english: &str) -> String {
        let found = self.translations.and_then(|all| all.read(self).get(english));
        found.map_or(english, String::as_str).to_owned()
    }

    /// The translations' signal stands for the locale too, since the two seldom change apart.
    pub(super) fn follow_language(&self) {
        if let Some(translations) = self.translations {
            translations.read(self);
        }
    }

    pub(super) fn language_changed(&mut self) {
        if let Some(translations) = self.translations {
            translations.write(self);
        }
    }
}
