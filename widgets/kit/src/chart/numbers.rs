//! Round numbers for ticks, and how numbers are written.

use cloisonne_core::Ui;

use super::interval::Interval;

/// The least step of 1, 2 or 5 times a power of ten that is not much shorter than `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|step| step * power * 1.2 >= rough).unwrap_or(10.0)
}

/// The multiples of `step` in `range`, with any that rounding has put just outside.
pub(super) fn multiples(range: Interval, step: f64) -> impl Iterator<Item = f64> {
    let (first, last) = ((range.low / step - 1e-6).ceil(), (range.high / step + 1e-6).floor());
    // A multiple of a step such as 0.1 is a little off, which its text would show.
    (first as i64..=last as i64).map(move |index| rounded(index as f64 * step, 15))
}

/// Rounds to so many significant digits.
pub(super) fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// A number with as many decimals as it has, or with an exponent if it is huge or tiny.
pub(super) fn text(ui: &Ui, number: f64) -> String {
    let is_usual = number == 0.0 || (1e-5..1e15).contains(&number.abs());
    #[cfg(feature = "formats")]
    if is_usual {
        return crate::NumberFormat::new().format(ui, number);
    }
    let plain = if is_usual { number.to_string() } else { format!("{number:e}") };
    plain.replace('.', &ui.locale().decimal_mark().to_string())
}
