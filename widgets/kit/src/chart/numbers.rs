//! Round numbers for ticks, and the plain way to write numbers.

use super::interval::Interval;

/// The least step of 1, 2 or 5 times a power of ten that is not much shorter than `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|step| step * power * 1.2 >= rough).unwrap_or(10.0)
}

/// The multiples of `step` in `range`, with any that rounding has put just outside.
pub(super) fn multiples(range: Interval, step: f64) -> impl Iterator<Item = f64> {
    let (first, last) = ((range.low / step - 1e-6).ceil(), (range.high / step + 1e-6).floor());
    (first as i64..=last as i64).map(move |index| index as f64 * step)
}

/// The power of ten of a number's first digit.
fn magnitude(number: f64) -> i32 {
    (number.abs().log10() + 1e-9).floor() as i32
}

/// A tick, with as many digits as tell it from the next. All ticks in `range` have the same unit.
pub(super) fn tick_text(value: f64, step: f64, range: Interval) -> String {
    let (largest, finest) = (magnitude(range.high.max(-range.low)), magnitude(step));
    if value == 0.0 {
        return "0".into();
    }
    if !(-5..15).contains(&largest) {
        return format!("{value:.*e}", (magnitude(value) - finest).max(0) as usize);
    }
    let units = [(12, "T"), (9, "B"), (6, "M"), (3, "k")].into_iter();
    let (power, unit) = (units.filter(|_| largest >= 4))
        .find(|&(power, _)| largest >= power && finest >= power - 1)
        .unwrap_or((0, ""));
    format!("{:.*}{unit}", (power - finest).max(0) as usize, value / 10_f64.powi(power))
}

/// A value to six significant digits, or to two decimals if that is more, with no trailing zeros.
pub(super) fn value_text(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let trimmed = |digits: &str| digits.trim_end_matches('0').trim_end_matches('.').to_owned();
    match magnitude(value) {
        power @ -5..15 => trimmed(&format!("{value:.*}", (5 - power).max(2) as usize)),
        _ => format!("{:e}", format!("{value:.5e}").parse().unwrap_or(value)),
    }
}
