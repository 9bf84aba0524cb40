//! The few words that controls show or say by themselves.

use std::collections::BTreeMap;
use std::rc::Rc;

use cloisonne_core::{Signal, Ui};

/// Translations of the words that controls show or say by themselves, such as "Close". To use them,
/// [provide](Ui::provide) this, or a [`Signal`] of it, around the controls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Rc<BTreeMap<String, String>>);

impl Words {
    /// Takes pairs of the English and its translation. What is left out stays English.
    pub fn new<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self(Rc::new(pairs.into_iter().map(|(from, to)| (from.into(), to.into())).collect()))
    }

    pub(super) fn provided(ui: &Ui) -> Self {
        let changing = ui.try_context::<Signal<Self>>().map(|words| words.get(ui));
        changing.or_else(|| ui.try_context()).unwrap_or_default()
    }

    pub(super) fn get(&self, english: &str) -> String {
        self.0.get(english).map_or(english, String::as_str).to_owned()
    }
}
