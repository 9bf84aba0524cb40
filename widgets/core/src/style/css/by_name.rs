//! Reads and removes a style's properties by their CSS names, as an editor of styles must.

use super::declarations::find;
use crate::style::{Declaration, Name, Style, Wide};

impl Style {
    /// The value that it gives a longhand, as CSS. There is none for a shorthand, or for a value
    /// that is `initial`, `inherit` or `unset` or has `var()` in it.
    ///
    /// ```
    /// # use cloisonne_core::prelude::*;
    /// let (style, _) = Style::parse("border: 2pt solid red; border-left: none");
    /// assert_eq!(style.css_value("border-top-color").as_deref(), Some("#ff0000"));
    /// assert_eq!(style.css_value("border-left-color"), None);
    /// assert_eq!(style.css_value("opacity"), None);
    /// ```
    pub fn css_value(&self, property: &str) -> Option<String> {
        let Name::Longhand(prop, slot) = find(property)? else { return None };
        let sets = |each: &&Declaration| {
            each.parts().any(|part| part.0 == prop && part.1 & 1 << slot != 0)
        };
        let winner = self.declarations().iter().filter(sets).max_by_key(|each| each.is_important());
        Some(winner?.longhand()?.value().css())
    }

    /// The style with no value for a longhand, or for any of a shorthand's. The styles of its states
    /// are kept whole.
    ///
    /// ```
    /// # use cloisonne_core::prelude::*;
    /// let (style, _) = Style::parse("opacity: 0.5; border: 2px solid red !important");
    /// assert_eq!(style.without("border").to_css(), "opacity: 0.5;\n");
    /// ```
    #[must_use]
    pub fn without(&self, property: &str) -> Self {
        let Some(name) = find(property) else { return self.clone() };
        let removal = Declaration::Wide { name, keyword: Wide::Unset, important: true };
        let mut rest = Self::new();
        for mut declaration in self.declarations().iter().cloned() {
            if declaration.survives(&removal) {
                rest.push(declaration);
            }
        }
        rest
    }
}
