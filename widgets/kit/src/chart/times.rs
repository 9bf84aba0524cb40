//! Ticks on the clock and the calendar. Times are seconds since 1970 began in UTC.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::interval::Interval;
use super::numbers::{multiples, round_step};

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

fn timestamp(time: f64) -> Option<Timestamp> {
    Timestamp::from_millisecond((time * 1000.0).round() as i64).ok()
}

fn civil(zone: &TimeZone, time: f64) -> Option<DateTime> {
    Some(zone.to_datetime(timestamp(time)?))
}

/// Ticks about `rough` apart, and their step. It gives `None` outside the years ±9999.
pub(super) fn ticks(zone: &TimeZone, range: Interval, rough: f64) -> Option<(Vec<f64>, f64)> {
    let (first, last) = (civil(zone, range.low)?, civil(zone, range.high)?);
    let mut steps = STEPS.iter().flat_map(|&(unit, counts)| counts.iter().map(move |n| n * unit));
    let step = match steps.find(|step| step * 1.2 >= rough) {
        _ if rough < 0.5 => round_step(rough).max(0.001),
        Some(step) => step,
        None => round_step(rough / YEAR).max(1.0) * YEAR,
    };
    let offset = f64::from(zone.to_offset(timestamp(range.low)?).seconds());
    let instant = |local: DateTime| Some(zone.to_timestamp(local).ok()?.as_second() as f64);
    let mut ticks: Vec<f64> = if step <= HOUR {
        let local = Interval { low: range.low + offset, high: range.high + offset };
        multiples(local, step).map(|local| local - offset).collect()
    } else if step < MONTH {
        // The offset may change within the range, so each tick is looked up by its wall time.
        let local = multiples(range.padded(6.0 * DAY), step).map(|local| local + MONDAY);
        local.filter_map(|local| instant(civil(&TimeZone::UTC, local)?)).collect()
    } else {
        let count = |at: DateTime| f64::from(at.year()) * 12.0 + f64::from(at.month() - 1);
        let months = Interval { low: count(first), high: count(last) };
        let start = |month: f64| {
            let (year, month) = (month.div_euclid(12.0) as i16, month.rem_euclid(12.0) as i8 + 1);
            instant(DateTime::new(year, month, 1, 0, 0, 0, 0).ok()?)
        };
        multiples(months, (step / MONTH).round()).filter_map(start).collect()
    };
    ticks.retain(|&tick| range.contains(tick));
    ticks.dedup();
    Some((ticks, step))
}

/// A tick in its step's unit. One that starts a day or a year names that instead.
pub(super) fn tick_text(zone: &TimeZone, time: f64, step: f64) -> Option<String> {
    let at = civil(zone, time)?;
    let pattern = match step {
        ..1.0 => "%M:%S%.3f",
        ..MINUTE => "%H:%M:%S",
        ..DAY if at != at.start_of_day() => "%H:%M",
        ..MONTH => "%b %-d",
        _ if at.month() == 1 => "%Y",
        _ => "%b",
    };
    Some(at.strftime(pattern).to_string())
}

/// A date, and as much of the time of day as is not zero.
pub(super) fn value_text(zone: &TimeZone, time: f64) -> Option<String> {
    let at = civil(zone, time)?;
    let pattern = match (at.hour(), at.minute(), at.second(), at.millisecond()) {
        (0, 0, 0, 0) => "%b %-d, %Y",
        (_, _, 0, 0) => "%b %-d, %Y, %H:%M",
        (_, _, _, 0) => "%b %-d, %Y, %H:%M:%S",
        _ => "%b %-d, %Y, %H:%M:%S%.3f",
    };
    Some(at.strftime(pattern).to_string())
}
