//! Fields for a number or an integer, which arrows also step.

mod notation;
mod number;
mod spin;

use std::ops::RangeInclusive;
use std::time::Duration;

use cloisonne_core::{AccessCx, Control, Cx, Event, EventType, MeasureCx, Measured, PaintCx};
use cloisonne_core::{Space, View, Widget};
use spin::Spin;

use crate::authoring::one_line;
use crate::sealed::Sealed;

/// A spin button. Its type in stylesheets is `number-input`, with the class `over-arrows` while
/// the pointer is on those. They are drawn in the `placeholder-color`.
///
/// Its value is the number that its whole text is, or while that is no number within the range,
/// the one from before the edit. It emits [`Changed`](cloisonne_core::Changed) for each. Text that is
/// no such number stays, with an [input error](cloisonne_core::Ui::set_input_error), until Escape.
/// It reads and writes numbers as the [locale](cloisonne_core::Ui::locale) does.
pub struct NumberInput {
    spin: Spin<f64>,
}

/// A [`NumberInput`] for whole numbers, with the same type in stylesheets. A fraction is invalid.
pub struct IntegerInput {
    spin: Spin<i64>,
}

/// A field for any number, which starts at 0 and steps by 1.
pub fn number_input() -> View<NumberInput> {
    one_line(NumberInput { spin: Spin::new() })
}

/// A field for any `i64`, which starts at 0 and steps by 1.
pub fn integer_input() -> View<IntegerInput> {
    one_line(IntegerInput { spin: Spin::new() })
}

/// The builder methods of a [`NumberInput`].
pub trait NumberInputView: Sealed {
    /// Refuses the numbers outside a range.
    fn range(self, range: RangeInclusive<f64>) -> Self;

    /// Sets how far an arrow moves the number. Page Up and Page Down move ten times as far.
    fn step(self, step: f64) -> Self;
}

impl NumberInputView for View<NumberInput> {
    fn range(mut self, range: RangeInclusive<f64>) -> Self {
        self.widget_mut().spin.start_with_range(range);
        self
    }

    fn step(mut self, step: f64) -> Self {
        if step.is_normal() {
            self.widget_mut().spin.step = step.abs();
        }
        self
    }
}

/// The builder methods of an [`IntegerInput`].
pub trait IntegerInputView: Sealed {
    /// Refuses the integers outside a range.
    fn range(self, range: RangeInclusive<i64>) -> Self;

    /// Sets how far an arrow moves the integer. Page Up and Page Down move ten times as far.
    fn step(self, step: i64) -> Self;
}

impl IntegerInputView for View<IntegerInput> {
    fn range(mut self, range: RangeInclusive<i64>) -> Self {
        self.widget_mut().spin.start_with_range(range);
        self
    }

    fn step(mut self, step: i64) -> Self {
        self.widget_mut().spin.step = step.saturating_abs().max(1);
        self
    }
}

impl NumberInput {
    /// The number. It never comes from parsing only a part of the text.
    pub fn value(&self) -> f64 {
        self.spin.value()
    }

    /// Sets the range. A number outside it stays, and is invalid.
    pub fn set_range(&mut self, cx: &mut Cx<'_>, range: RangeInclusive<f64>) {
        self.spin.set_range(cx, range);
    }
}

impl IntegerInput {
    /// The integer. It never comes from parsing only a part of the text.
    pub fn value(&self) -> i64 {
        self.spin.value()
    }

    /// Sets the range. An integer outside it stays, and is invalid.
    pub fn set_range(&mut self, cx: &mut Cx<'_>, range: RangeInclusive<i64>) {
        self.spin.set_range(cx, range);
    }
}

impl Control for NumberInput {
    type Value = f64;

    /// Setting the current number again leaves the text as typed. NaN shows as an empty field.
    fn set_value(&mut self, cx: &mut Cx<'_>, value: f64) {
        self.spin.set_value(cx, value);
    }
}

impl Control for IntegerInput {
    type Value = i64;

    /// Setting the current integer again leaves the text as it was typed.
    fn set_value(&mut self, cx: &mut Cx<'_>, value: i64) {
        self.spin.set_value(cx, value);
    }
}

macro_rules! widget_of_its_spin {
    ($input:ty) => {
        impl Widget for $input {
            fn name(&self) -> &'static str {
                self.spin.name()
            }

            fn emits(&self, event: EventType) -> bool {
                self.spin.emits(event)
            }

            fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
                self.spin.event(cx, event);
            }

            fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
                self.spin.measure(cx, space)
            }

            fn laid_out(&mut self, cx: &mut Cx<'_>) {
                self.spin.laid_out(cx);
            }

            fn paint(&mut self, cx: &mut PaintCx<'_>) {
                self.spin.paint(cx);
            }

            fn access(&mut self, cx: &mut AccessCx<'_>) {
                self.spin.access(cx);
            }

            fn animate(&mut self, cx: &mut Cx<'_>, elapsed: Duration) {
                self.spin.animate(cx, elapsed);
            }
        }
    };
}

widget_of_its_spin!(NumberInput);
widget_of_its_spin!(IntegerInput);
