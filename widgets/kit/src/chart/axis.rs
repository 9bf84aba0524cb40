//! What an axis measures, and how its ticks and values are written.

use std::ops::RangeInclusive;

use cloisonne_core::{Ui, log_error};
use jiff::tz::TimeZone;
use unicode_segmentation::UnicodeSegmentation;

use super::{Interval, numbers, times};

type Format<T> = Box<dyn Fn(&Ui, T) -> String>;

/// A mark on an axis, for [`ChartAxis::tick_format`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AxisTick {
    /// Where it is.
    pub value: f64,
    /// How far it is from the next. For months and years this is their mean length in seconds.
    pub step: f64,
}

#[derive(Default, PartialEq)]
pub(super) enum Scale {
    #[default]
    Number,
    Time(TimeZone),
    Category,
}

/// An axis of a [`chart`](super::chart()). The default has numbers.
#[derive(Default)]
#[must_use]
pub struct ChartAxis {
    pub(super) scale: Scale,
    pub(super) range: Option<Interval>,
    pub(super) gutter: f64,
    format: Option<Format<f64>>,
    tick_format: Option<Format<AxisTick>>,
}

impl ChartAxis {
    /// Numbers, with ticks at round ones.
    pub fn number() -> Self {
        Self::default()
    }

    /// Seconds since 1970 began in UTC, shown in the system's time zone.
    pub fn time() -> Self {
        Self { scale: Scale::Time(TimeZone::system()), ..Self::default() }
    }

    /// As [`time`](Self::time), shown in UTC.
    pub fn utc() -> Self {
        Self { scale: Scale::Time(TimeZone::UTC), ..Self::default() }
    }

    /// Names for the values 0, 1, 2 and so on.
    pub fn categories(names: impl IntoIterator<Item: Into<String>>) -> Self {
        let names = Vec::from_iter(names.into_iter().map(Into::into));
        let range = Some(Interval { low: -0.5, high: names.len().max(1) as f64 - 0.5 });
        Self { scale: Scale::Category, range, ..Self::default() }.format(move |ui, value| {
            let name = names.get(value.round() as usize).filter(|_| value >= -0.5);
            name.cloned().unwrap_or_else(|| numbers::text(ui, value))
        })
    }

    /// Gives the labels of a y axis at least so many pixels, so that stacked charts line up.
    pub fn gutter(self, gutter: f64) -> Self {
        Self { gutter, ..self }
    }

    /// Fixes the ends of the axis, which otherwise fit the data. A range that is not finite is
    /// logged and ignored.
    pub fn range(mut self, range: RangeInclusive<f64>) -> Self {
        match Interval::between(*range.start(), *range.end()) {
            Some(range) => self.range = Some(range.drawable()),
            None => log_error(format_args!("a chart's axis cannot have the range {range:?}")),
        }
        self
    }

    /// Writes values for the read-out and for screen readers. Except on an axis of time, it also
    /// writes the ticks. The chart follows the signals that it reads.
    pub fn format(self, format: impl Fn(&Ui, f64) -> String + 'static) -> Self {
        Self { format: Some(Box::new(format)), ..self }
    }

    /// Writes the ticks. The chart follows the signals that it reads.
    pub fn tick_format(self, format: impl Fn(&Ui, AxisTick) -> String + 'static) -> Self {
        Self { tick_format: Some(Box::new(format)), ..self }
    }

    /// The range that shows `data` with about `count` steps. Numbers end at round ones.
    pub(super) fn fit(&self, data: Interval, count: f64) -> Interval {
        let is_blank = data.low >= 0.0 && data.high <= 0.0;
        let data = if is_blank { Interval { low: 0.0, high: 1.0 } } else { data.drawable() };
        self.range.unwrap_or_else(|| match self.scale {
            Scale::Number => {
                let rounded = |range: Interval| {
                    let step = numbers::round_step(range.length() / count);
                    let (low, high) = (range.low / step + 1e-9, range.high / step - 1e-9);
                    Interval { low: low.floor() * step, high: high.ceil() * step }
                };
                // Rounding may lengthen the step, of which the ends must be multiples too.
                rounded(rounded(data)).union(data)
            }
            _ => data.padded(data.length() / 20.0),
        })
    }

    /// About `count` ticks in `range`, with their texts.
    pub(super) fn ticks(&self, ui: &Ui, range: Interval, count: f64) -> Vec<(f64, String)> {
        let rough = range.length() / count;
        let step = match self.scale {
            Scale::Number => numbers::round_step(rough),
            Scale::Time(_) => times::round_step(rough),
            Scale::Category => rough.ceil().max(1.0),
        };
        let values = match &self.scale {
            Scale::Time(zone) => times::ticks(zone, range, step),
            _ => numbers::multiples(range, step).collect(),
        };
        let text = |value| match (&self.tick_format, &self.scale, &self.format) {
            (Some(format), ..) => format(ui, AxisTick { value, step }),
            (_, Scale::Time(zone), _) => times::text(ui, zone, value, Some(step)),
            (.., Some(format)) => format(ui, value),
            _ => numbers::text(ui, value),
        };
        let ticks = Vec::from_iter(values.into_iter().map(|value| (value, text(value))));
        // A format that rounds, as to cents, would give steps that are too fine the wrong labels.
        let may_round = self.scale == Scale::Number && self.tick_format.is_none() && count > 1.0;
        let repeats = may_round && ticks.windows(2).any(|pair| pair[0].1 == pair[1].1);
        if repeats { self.ticks(ui, range, count * 0.7) } else { ticks }
    }

    /// Cuts a category's name to its share of the `room` for digits, but leaves enough to read.
    pub(super) fn cut_short(&self, name: String, room: f64, range: Interval) -> String {
        let most = (room / range.length().max(1.0) - 2.0).max(10.0) as usize;
        let end = name.grapheme_indices(true).nth(most).filter(|_| self.scale == Scale::Category);
        end.map_or(name.clone(), |(end, _)| format!("{}…", name[..end].trim_end()))
    }

    /// A value. A number has six significant digits, or two decimals if that is more.
    pub(super) fn text(&self, ui: &Ui, value: f64) -> String {
        match (&self.format, &self.scale, value.abs()) {
            (Some(format), ..) => format(ui, value),
            (_, Scale::Time(zone), _) => times::text(ui, zone, value, None),
            (.., 1e4..1e13) => numbers::text(ui, (value * 100.0).round() / 100.0),
            _ => numbers::text(ui, numbers::rounded(value, 6)),
        }
    }
}
