//! The ways in which dates are written and named, and the one that needs no locale.

use std::rc::Rc;

use cloisonne_core::Ui;
use cloisonne_core::text::Locale;
use cloisonne_widgets::authoring::message;

use super::date::Date;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// A year, a month and a day, which together may be no date.
pub(crate) type DateParts = (u16, u8, u8);

/// Why text does not have the form of a date.
pub(crate) enum Misread {
    Malformed,
    #[cfg(feature = "formats")]
    Ambiguous,
}

pub(crate) struct WeekdayNames {
    pub full: String,
    pub short: String,
}

/// Weekdays count from Monday, which is zero.
pub(crate) trait Conventions {
    /// The text of a date in a field, which `parts_in` reads back.
    fn write(&self, date: Date) -> String;

    fn parts_in(&self, text: &str) -> Result<DateParts, Misread>;

    /// What to type, such as `DD.MM.YYYY`.
    fn form(&self, ui: &Ui) -> String;

    fn first_weekday(&self) -> i32;

    fn weekday_names(&self, ui: &Ui, weekday: i32) -> WeekdayNames;

    /// The month with its year.
    fn month_name(&self, ui: &Ui, date: Date) -> String;

    /// The whole date, as it is said.
    fn day_name(&self, ui: &Ui, date: Date) -> String;

    fn day_number(&self, date: Date) -> String;

    /// The day that the whole text means, or else the reason in the user's language.
    fn read(&self, ui: &Ui, text: &str) -> Result<Date, String> {
        // A spreadsheet or a database often gives a day as its midnight. Any other time would be lost.
        let midnights =
            [" 0:00", " 00:00", " 0:00:00", " 00:00:00", "T00:00:00", " 12:00 AM", " 12:00:00 AM"];
        let text = midnights.iter().find_map(|end| text.trim().strip_suffix(end)).unwrap_or(text);
        let (year, month, day) = self.parts_in(text).map_err(|misread| {
            let english = match misread {
                Misread::Malformed => "Write a date as {}",
                #[cfg(feature = "formats")]
                Misread::Ambiguous => "That could be several days. Write it as {}",
            };
            message(ui, english, &self.form(ui))
        })?;
        Date::new(year, month, day).ok_or_else(|| message(ui, "There is no such day as {}", text))
    }
}

/// The conventions of a locale, which are ISO's if it names no language or `formats` is off.
pub(crate) fn of(locale: Locale) -> Rc<dyn Conventions> {
    match locale.date_tag() {
        #[cfg(feature = "formats")]
        Some(tag) => crate::formats::LocalDates::of(&tag),
        _ => Rc::new(Iso),
    }
}

/// The conventions for the names in a calendar. An app that translates the months keeps its words.
pub(super) fn for_names(ui: &Ui) -> Rc<dyn Conventions> {
    if ui.translate(MONTHS[0]) == MONTHS[0] { of(ui.locale()) } else { Rc::new(Iso) }
}

/// ISO 8601's order and week, with English names that the app may translate.
pub(crate) struct Iso;

impl Conventions for Iso {
    fn write(&self, date: Date) -> String {
        date.to_string()
    }

    fn parts_in(&self, text: &str) -> Result<DateParts, Misread> {
        Date::numbers_in(text).ok_or(Misread::Malformed)
    }

    fn form(&self, ui: &Ui) -> String {
        ui.translate("YYYY-MM-DD")
    }

    fn first_weekday(&self) -> i32 {
        0
    }

    fn weekday_names(&self, ui: &Ui, weekday: i32) -> WeekdayNames {
        let name = WEEKDAYS[weekday as usize];
        WeekdayNames { full: ui.translate(name), short: ui.translate(&name[..2]) }
    }

    fn month_name(&self, ui: &Ui, date: Date) -> String {
        format!("{} {}", ui.translate(MONTHS[usize::from(date.month() - 1)]), date.year())
    }

    fn day_name(&self, ui: &Ui, date: Date) -> String {
        format!("{} {}", date.day(), self.month_name(ui, date))
    }

    fn day_number(&self, date: Date) -> String {
        date.day().to_string()
    }
}
