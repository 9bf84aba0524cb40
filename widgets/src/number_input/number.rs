//! The arithmetic of the two kinds of number that a field can hold.

use std::ops::RangeInclusive;

/// Why some text is not a number of one kind.
pub enum Unfit {
    NoNumber,
    Fraction,
    TooLarge,
}

pub trait Number: Copy + Default + PartialOrd + ToString + 'static {
    const ALL: RangeInclusive<Self>;

    /// Reads what [`Locale::plain_number`](cloisonne_core::text::Locale::plain_number) gives.
    fn parse(plain: &str) -> Result<Self, Unfit>;

    /// Makes a range valid. An inverted range collapses to its start.
    fn tamed(range: RangeInclusive<Self>) -> RangeInclusive<Self>;

    fn within(self, range: &RangeInclusive<Self>) -> Self;

    fn moved(self, steps: i8, step: Self) -> Self;

    /// The size of a step, unless it is of no use as one.
    fn as_step(self) -> Option<Self>;

    fn nearest(number: f64) -> Self;

    fn to_f64(self) -> f64;
}

fn decimals(number: f64) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

impl Number for f64 {
    const ALL: RangeInclusive<f64> = f64::MIN..=f64::MAX;

    /// Adding zero turns -0 into 0.
    fn parse(plain: &str) -> Result<f64, Unfit> {
        let number: f64 = plain.parse().map_err(|_| Unfit::NoNumber)?;
        if number.is_finite() { Ok(number + 0.0) } else { Err(Unfit::TooLarge) }
    }

    /// An end that is NaN is unbounded.
    fn tamed(range: RangeInclusive<f64>) -> RangeInclusive<f64> {
        let start = f64::MIN.max(*range.start()).min(f64::MAX);
        start..=f64::MAX.min(*range.end()).max(start)
    }

    /// Adding zero turns -0 into 0.
    fn within(self, range: &RangeInclusive<f64>) -> f64 {
        self.clamp(*range.start(), *range.end()) + 0.0
    }

    /// The sum is rounded to the decimals of its terms, so that 0.2 and 0.1 make 0.3.
    fn moved(self, steps: i8, step: f64) -> f64 {
        let (to, decimals) = (self + f64::from(steps) * step, decimals(self).max(decimals(step)));
        Self::parse(&format!("{to:.decimals$}")).unwrap_or(to)
    }

    fn as_step(self) -> Option<f64> {
        self.is_normal().then_some(self.abs())
    }

    fn nearest(number: f64) -> f64 {
        number
    }

    fn to_f64(self) -> f64 {
        self
    }
}

impl Number for i64 {
    const ALL: RangeInclusive<i64> = i64::MIN..=i64::MAX;

    fn parse(plain: &str) -> Result<i64, Unfit> {
        let number = f64::parse(plain)?;
        let whole = match plain.split_once('.') {
            Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
            _ => plain,
        };
        let is_too_large = number.abs() >= i64::MAX as f64;
        whole.parse().map_err(|_| if is_too_large { Unfit::TooLarge } else { Unfit::Fraction })
    }

    fn tamed(range: RangeInclusive<i64>) -> RangeInclusive<i64> {
        *range.start()..=*range.end().max(range.start())
    }

    fn within(self, range: &RangeInclusive<i64>) -> i64 {
        self.clamp(*range.start(), *range.end())
    }

    fn moved(self, steps: i8, step: i64) -> i64 {
        self.saturating_add(step.saturating_mul(steps.into()))
    }

    fn as_step(self) -> Option<i64> {
        (self != 0).then_some(self.saturating_abs())
    }

    fn nearest(number: f64) -> i64 {
        number.round() as i64
    }

    fn to_f64(self) -> f64 {
        self as f64
    }
}
