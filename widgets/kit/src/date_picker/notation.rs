//! Reads and writes the dates of a range.

use std::ops::RangeInclusive;

use cloisonne_core::Ui;

use super::date::Date;
use cloisonne_widgets::authoring::{Notation, Refusal, message};

pub(super) struct Dates(pub RangeInclusive<Date>);

impl Notation for Dates {
    type Value = Option<Date>;

    fn parse(&self, ui: &Ui, text: &str) -> Result<Option<Date>, Refusal> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        let Some((year, month, day)) = Date::numbers_in(text) else {
            let form = ui.translate("YYYY-MM-DD");
            return Err(Refusal::Unreadable(message(ui, "Write a date as {}", &form)));
        };
        let beyond = |english, limit: &Date| {
            Err(Refusal::OutOfRange(message(ui, english, &limit.to_string())))
        };
        match Date::new(year, month, day) {
            None => Err(Refusal::Unreadable(message(ui, "There is no such day as {}", text))),
            Some(date) if date < *self.0.start() => beyond("Must be {} or later", self.0.start()),
            Some(date) if date > *self.0.end() => beyond("Must be {} or earlier", self.0.end()),
            date => Ok(date),
        }
    }

    fn format(&self, _: &Ui, date: &Option<Date>) -> String {
        date.map(|date| date.to_string()).unwrap_or_default()
    }

    fn has_limits(&self) -> bool {
        self.0 != (Date::MIN..=Date::MAX)
    }
}
