//! Ticks on the clock and the calendar. Times are seconds since 1970 began in UTC.

use cloisonne_core::Ui;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, Unit};

use super::{Interval, numbers, numbers::multiples};

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const MONTH: f64 = 30.436875 * DAY;
const YEAR: f64 = 12.0 * MONTH;
/// The first Monday of 1970, from which weeks are counted.
const MONDAY: f64 = 4.0 * DAY;
const STEPS: [(f64, &[f64]); 5] = [
    (1.0, &[1.0, 2.0, 5.0, 10.0, 15.0, 30.0]),
    (MINUTE, &[1.0, 2.0, 5.0, 10.0, 15.0, 30.0]),
    (HOUR, &[1.0, 2.0, 3.0, 6.0, 12.0]),
    (DAY, &[1.0, 2.0, 7.0, 14.0]),
    (MONTH, &[1.0, 2.0, 3.0, 6.0]),
];

fn civil(zone: &TimeZone, time: f64) -> Option<DateTime> {
    Some(zone.to_datetime(Timestamp::from_millisecond((time * 1000.0).round() as i64).ok()?))
}

/// The least step of the clock or the calendar that is not much shorter than `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let mut steps = STEPS.iter().flat_map(|&(unit, counts)| counts.iter().map(move |n| n * unit));
    match steps.find(|step| step * 1.2 >= rough) {
        _ if rough < 0.5 => numbers::round_step(rough).max(0.001),
        Some(step) => step,
        None => numbers::round_step(rough / YEAR).max(1.0) * YEAR,
    }
}

/// Ticks at round times on the zone's clocks, whose offset may change within the range.
pub(super) fn ticks(zone: &TimeZone, range: Interval, step: f64) -> Vec<f64> {
    // A week covers any offset, the shift to Monday, and a month's error from the mean length.
    let near = range.padded(7.0 * DAY);
    let instant = |at: Option<DateTime>| Some(zone.to_timestamp(at?).ok()?.as_second() as f64);
    let mut ticks: Vec<f64> = if step <= HOUR {
        // An hour that the clocks repeat has its ticks twice.
        let start = Timestamp::from_second(range.low as i64).unwrap_or_default();
        let offset = f64::from(zone.to_offset(start).seconds()) % HOUR;
        let local = Interval { low: range.low + offset, high: range.high + offset };
        multiples(local, step).map(|local| local - offset).collect()
    } else if step < MONTH {
        multiples(near, step).filter_map(|at| instant(civil(&TimeZone::UTC, at + MONDAY))).collect()
    } else {
        let [low, high] = [near.low, near.high].map(|time| time / MONTH + 1970.0 * 12.0);
        let start = |month: f64| {
            let (year, month) = (month.div_euclid(12.0) as i16, month.rem_euclid(12.0) as i8 + 1);
            DateTime::new(year, month, 1, 0, 0, 0, 0).ok()
        };
        let months = multiples(Interval { low, high }, (step / MONTH).round());
        months.filter_map(|month| instant(start(month))).collect()
    };
    ticks.retain(|&tick| range.contains(tick));
    ticks.dedup();
    ticks
}

/// A tick in the unit of its `step`, unless it starts a day or a year, which it then names. With no
/// step it is a date, and as much of the time of day as is not zero.
pub(super) fn text(ui: &Ui, zone: &TimeZone, time: f64, step: Option<f64>) -> String {
    let Some(at) = civil(zone, time) else { return numbers::text(ui, time) };
    let starts_day = civil(zone, time - 0.001).is_none_or(|before| before.date() != at.date());
    let (_units, english) = match step {
        Some(..1.0) => ([Unit::Hour, Unit::Millisecond], "%H:%M:%S%.3f"),
        Some(..MINUTE) => ([Unit::Hour, Unit::Second], "%H:%M:%S"),
        Some(..DAY) if !starts_day => ([Unit::Hour, Unit::Minute], "%H:%M"),
        Some(..MONTH) => ([Unit::Month, Unit::Day], "%b %-d"),
        Some(_) if at.month() > 1 => ([Unit::Month, Unit::Month], "%b"),
        Some(_) => ([Unit::Year, Unit::Year], "%Y"),
        None if starts_day => ([Unit::Year, Unit::Day], "%b %-d, %Y"),
        None if at.millisecond() > 0 => ([Unit::Year, Unit::Millisecond], "%b %-d, %Y, %T%.3f"),
        None if at.second() > 0 => ([Unit::Year, Unit::Second], "%b %-d, %Y, %T"),
        None => ([Unit::Year, Unit::Minute], "%b %-d, %Y, %H:%M"),
    };
    #[cfg(feature = "formats")]
    if let Some(tag) = ui.locale().date_tag() {
        return crate::formats::LocalDates::of(&tag).units(at, _units).unwrap_or_default();
    }
    at.strftime(english).to_string()
}
