//! Reads and writes the dates of a range.

use std::ops::RangeInclusive;

use cloisonne_core::Ui;
use cloisonne_core::text::Locale;

use super::conventions;
use super::date::Date;
use cloisonne_widgets::authoring::{Notation, Refusal, message};

pub(super) struct Dates {
    pub range: RangeInclusive<Date>,
    /// The locale that the text was written for, which may lag behind the UI's.
    pub locale: Locale,
}

impl Notation for Dates {
    type Value = Option<Date>;

    fn parse(&self, ui: &Ui, text: &str) -> Result<Option<Date>, Refusal> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        let conventions = conventions::of(self.locale);
        let date = conventions.read(ui, text).map_err(Refusal::Unreadable)?;
        let beyond = |english, limit| {
            Err(Refusal::OutOfRange(message(ui, english, &conventions.write(limit))))
        };
        match self.range.clone().into_inner() {
            (first, _) if date < first => beyond("Must be {} or later", first),
            (_, last) if date > last => beyond("Must be {} or earlier", last),
            _ => Ok(Some(date)),
        }
    }

    fn format(&self, _: &Ui, date: &Option<Date>) -> String {
        date.map(|date| conventions::of(self.locale).write(date)).unwrap_or_default()
    }

    fn has_limits(&self) -> bool {
        self.range != (Date::MIN..=Date::MAX)
    }
}
