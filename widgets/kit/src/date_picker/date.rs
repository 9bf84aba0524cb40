use std::fmt;
use std::str::FromStr;

use cloisonne_core::text::ascii_digits;
use jiff::{Span, civil};

/// A day of the Gregorian calendar. It prints and parses as `2026-12-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Date(civil::Date);

/// Why text is not a [`Date`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a day of the years 1 to 9999, written as 2026-12-31")]
pub struct DateError(String);

impl Date {
    pub(crate) const MIN: Self = Self(civil::date(1, 1, 1));
    pub(crate) const MAX: Self = Self(civil::Date::MAX);

    /// A day of the years 1 to 9999, if there is such a day. Months and days count from 1.
    pub fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        let date =
            civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
        date.ok().map(Self).filter(|&date| date >= Self::MIN)
    }

    /// The day that it is in the system's time zone.
    pub fn today() -> Self {
        Self(jiff::ZonedDateTime::now().date())
    }

    /// From 1 to 9999.
    pub fn year(self) -> u16 {
        self.0.year().unsigned_abs()
    }

    /// From 1 to 12.
    pub fn month(self) -> u8 {
        self.0.month().unsigned_abs()
    }

    /// From 1 to 31.
    pub fn day(self) -> u8 {
        self.0.day().unsigned_abs()
    }

    /// The year, month and day in text that has the form of a date, even if no such day exists.
    pub(crate) fn numbers_in(text: &str) -> Option<(u16, u8, u8)> {
        let text = ascii_digits(text);
        match Vec::from_iter(text.split(['-', '/', '.']).map(str::trim))[..] {
            [year, month, day] if year.len() == 4 && !text.contains('+') => {
                Some((year.parse().ok()?, month.parse().ok()?, day.parse().ok()?))
            }
            _ => None,
        }
    }

    /// The day of the week, where Monday is zero.
    pub(super) fn weekday(self) -> i32 {
        self.0.weekday().to_monday_zero_offset().into()
    }

    /// A later day, or an earlier one if `days` is negative. It is `None` outside the years 1 to 9999.
    pub fn plus_days(self, days: i32) -> Option<Self> {
        let later = self.0.checked_add(Span::new().try_days(days).ok()?);
        later.ok().map(Self).filter(|&date| date >= Self::MIN)
    }

    /// The seconds from the start of 1970 to the start of this day, both in UTC, as on a chart's axis.
    pub fn utc_seconds(self) -> f64 {
        self.0.duration_since(civil::date(1970, 1, 1)).as_secs_f64()
    }

    /// The same day of another month, or the last if that is shorter.
    pub(super) fn plus_months(self, months: i32) -> Self {
        Self(self.0.saturating_add(Span::new().months(months))).max(Self::MIN)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The year must have four digits, so that a half-typed one is refused. Slashes or points may
/// separate the numbers, and a month or day may lack its leading zero. The digits may be of any
/// script.
impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let read = || Self::numbers_in(text).and_then(|(y, m, d)| Self::new(y, m, d));
        read().ok_or_else(|| DateError(text.chars().take(40).collect()))
    }
}
